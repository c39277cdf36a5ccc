//! Tests of the readers.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::model::{Change, ContainerInstance, Observation};

const POD: &str = "apiVersion: v1
kind: Pod
metadata:
  name: web-0
  labels: {version: 2}
spec:
  containers:
  - {name: app, image: app, args: [--port, 80], resources: {limits: {cpu: 1}}}
status:
  conditions: [{type: Ready, status: False}]
  containerStatuses:
  - name: app
    restartCount: 3
    state: {waiting: {reason: CrashLoopBackOff}}
    lastState: {terminated: {exitCode: 1, finishedAt: 2026-03-10T09:58:09Z}}
";

const JSON_POD: &str = "{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"Pod\",\n  \"metadata\": {\"name\": \"web-0\"}\n}\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Input, String> {
    let mut input = Input::default();
    let added = text::read(bytes.as_ref()).and_then(|text| input.add_text("file", None, text));
    added.map(|()| input).map_err(|problem| problem.at("file").to_string())
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    read(text).err().expect("it is refused")
}

fn pods(bytes: impl AsRef<[u8]>) -> Vec<std::sync::Arc<crate::model::Pod>> {
    let decoded = read(bytes).unwrap().objects.decode();
    assert!(decoded.errors.is_empty(), "{:?}", decoded.errors);
    let pod = |seen| if let Observation::Pod(Change::Applied(pod)) = seen { Some(pod) } else { None };
    decoded.observations.into_iter().filter_map(pod).collect()
}

#[test]
fn a_hand_written_pod_gets_what_the_api_server_would_give_it() {
    let [first, again] = [POD; 2].map(|text| pods(text).remove(0));
    assert_eq!((&*first.metadata.namespace, &*first.spec.restart_policy), ("default", "Always"));
    assert!(!first.metadata.uid.is_empty() && first.metadata.uid == again.metadata.uid);
    let status = &first.status.container_statuses[0];
    assert!(!status.container_id.is_empty());
    assert_eq!(status.container_id, status.last_state.terminated.as_ref().unwrap().container_id);
    assert_eq!(first.full_spec().unwrap().containers[0].args.as_deref().unwrap(), ["--port", "80"]);
}

#[test]
fn an_event_without_a_uid_finds_its_pod_by_name() {
    let text = format!("{POD}---\nkind: Event\napiVersion: events.k8s.io/v1\nregarding: {{kind: Pod, name: web-0}}");
    let decoded = read(text).unwrap().objects.decode();
    let Some(Observation::Event(Change::Applied(event))) = decoded.observations.last() else { panic!("no event") };
    assert_eq!(event.involved_object.uid, pods(POD)[0].metadata.uid);
}

#[test]
fn pasted_text_is_found_among_prompts_fences_and_warnings() {
    let surroundings = [
        ("$ kubectl get pod web-0 -o yaml\n", "$ "),
        ("kubectl -n shop get pods -o json\n", ""),
        ("ann@laptop:~/src$ k get po -oyaml\n", "ann@laptop:~/src$ \n"),
        ("[root@master ~]# oc get pod web-0 -o yaml\n", "[root@master ~]# "),
        ("PS C:\\Users\\ann> kubectl get pod web-0 -o yaml\n", "PS C:\\Users\\ann> "),
        ("➜  ~ kubectl get pod web-0 -o yaml\nWarning: this API is deprecated\n", ""),
        ("Here is the Pod:\n\n```yaml\n", "```\n"),
    ];
    for (above, below) in surroundings {
        for object in [POD, JSON_POD] {
            assert_eq!(pods(format!("{above}{object}{below}")).len(), 1, "{above}{object}");
        }
    }
}

#[test]
fn documents_may_be_joined_in_any_of_the_usual_ways() {
    for separator in ["", "---\n", "$ kubectl get pod web-1 -o yaml\n"] {
        for object in [POD, JSON_POD] {
            let text = format!("{object}{separator}{}", object.replace("web-0", "web-1"));
            assert_eq!(pods(&text).len(), 2, "{text}");
        }
    }
    assert_eq!(pods(format!("{POD}---\n{POD}")).len(), 1);
    assert_eq!(pods(format!("[{JSON_POD}]")).len(), 1);
    assert_eq!(pods(r#"{"kind":"PodList","items":[{"metadata":{"name":"a"}}]}"#).len(), 1);
    assert_eq!(pods(format!(r#"{{"type":"MODIFIED","object":{JSON_POD}}}"#)).len(), 1);
}

#[test]
fn another_groups_job_is_unrelated() {
    let input =
        read("apiVersion: batch.volcano.sh/v1alpha1\nkind: Job\nmetadata: {name: a}\nstatus: {failed: []}").unwrap();
    assert!(!input.objects.saw_none() && input.objects.count("Job") == 0);
}

#[test]
fn a_log_that_prints_yaml_or_json_is_still_a_log() {
    let logs = [
        "{\"level\":\"info\",\"kind\":\"Pod\",\"apiVersion\":\"v1\"}\n{\"level\":\"fatal\",\"msg\":\"no\"}\n",
        "loaded configuration:\napiVersion: v1\nkind: Settings\nfatal: cannot open: /data: gone\n",
        "[INFO] starting\n[ERROR] stopping\n",
    ];
    for log in logs {
        let input = read(log).unwrap();
        assert!(input.objects.saw_none() && !input.logs.is_empty(), "{log}");
    }
}

#[test]
fn errors_give_the_files_own_line() {
    let yaml = format!("$ kubectl get pods -o yaml\n{POD}---\nkind: Pod\nmetadata:\n  name: a\n bad: indent\n");
    assert!(refusal(&yaml).starts_with("file, line 21, column 2: not valid YAML: "), "{}", refusal(&yaml));
    let json = format!("$ kubectl get pods -o json\n{}", JSON_POD.trim_end_matches(['}', '\n']));
    assert_eq!(refusal(json), "file, line 5, column 30: not valid JSON: the file ends in the middle of an object");
}

#[test]
fn nesting_and_aliases_are_limited() {
    let deep = "[".repeat(100_000);
    for text in [
        format!("{{\"kind\": {deep}"),
        format!("kind: Pod\nspec: {deep}"),
        format!("kind: Pod\nspec:\n{}a", "- ".repeat(9999)),
    ] {
        assert!(refusal(&text).ends_with("nested more deeply than the limit of 64 levels"), "{}", refusal(&text));
    }
    let levels = (1..12).map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9)));
    let laughs = format!("kind: Pod\na0: &a0 [x]\n{}", levels.collect::<String>());
    assert!(refusal(&laughs).ends_with("its aliases expand beyond the limit"), "{}", refusal(&laughs));
}

#[test]
fn what_kubectl_prints_for_people_gets_the_command_to_run() {
    let described = refusal("$ kubectl describe pod web-0\nName:         web-0\nNamespace:    shop\nPriority:     0\n");
    assert!(described.contains("kubectl get pods,jobs,events,nodes -n shop -o yaml"), "{described}");
    assert!(
        refusal("NAME    READY   STATUS   RESTARTS   AGE\nweb-0   0/1     Error    3          1m\n")
            .contains("-o yaml")
    );
}

/// The file that an instance of `shop/web-0`'s `app` is given.
fn log_for(files: &[&str], is_named: bool, superseded: bool, has_ended: bool) -> Option<String> {
    let mut logs = SavedLogs::default();
    for file in files {
        if is_named {
            logs.add_text(file, Some(Path::new(file)), "text".into())
        } else {
            logs.add_file(Path::new(file), false)
        }
    }
    let instance = ContainerInstance {
        namespace: "shop".into(),
        pod: "web-0".into(),
        container: "app".into(),
        container_id: "id".into(),
        superseded,
        finished_at: has_ended.then(Default::default),
        ..ContainerInstance::default()
    };
    logs.assign(&[instance]).unwrap().0.remove("id").map(|log| log.origin)
}

#[test]
fn a_running_instances_log_is_never_taken_for_the_failed_ones() {
    let [current, previous] = ["logs/shop/web-0/app.log", "logs/shop/web-0/app.previous.log"];
    assert_eq!(log_for(&[current, previous], false, true, true).as_deref(), Some(previous));
    assert_eq!(log_for(&[current], false, true, true), None);
    assert_eq!(log_for(&[current], true, true, true), None);
    assert_eq!(log_for(&["web-0.log"], true, true, true), None);
    assert_eq!(log_for(&[previous], false, false, false), None);
    assert_eq!(log_for(&["logs/shop/web-1/app.log"], false, false, true), None);
}

#[test]
fn a_waiting_container_takes_either_log_and_one_named_beside_it() {
    for file in ["logs/shop/web-0/app.log", "logs/shop/web-0/app.previous.log", "web-0_app.log", "crash.txt"] {
        assert_eq!(log_for(&[file], true, false, true).as_deref(), Some(file));
    }
}

fn survive(bytes: &[u8]) {
    if let Ok(input) = read(bytes) {
        input.objects.decode();
        input.logs.assign(&[ContainerInstance::default()]).unwrap();
    }
}

fn any_json() -> impl Strategy<Value = serde_json::Value> {
    let words = "kind metadata name items spec status ownerReferences involvedObject containerStatuses state lastState \
                 terminated uid Pod Event List FailureReport type object";
    let words = prop::sample::select(words.split(' ').collect::<Vec<_>>());
    let word = words.clone().prop_map(serde_json::Value::from);
    let leaf = prop_oneof![word, any::<i8>().prop_map(Into::into), Just(().into())];
    leaf.prop_recursive(5, 48, 5, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Into::into),
            prop::collection::vec((words.clone(), inner), 0..6).prop_map(serde_json::Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_bytes_panic(start in prop::sample::select(vec![&b""[..], b"\xff\xfe", b"\x1f\x8b", b"kind: ", b"{"]), rest: Vec<u8>) {
        survive(&[start, &rest].concat());
    }

    #[test]
    fn no_damage_panics(cut in 0..POD.len(), length in 0_usize..30, patch in "[-:&*!|>{}\\[\\]\"'#\n\r\té0-9 ]{0,8}") {
        let dump = format!("{JSON_POD}==== START logs for container app of pod a/b ====\n{POD}");
        for text in [POD, &dump] {
            let rest = text.get(cut + length..).unwrap_or_default();
            survive(format!("{}{patch}{rest}", &text[..cut]).as_bytes());
        }
    }

    #[test]
    fn no_shape_panics(kind in "Pod|Job|Event|Node|List|FailureReport", fields in prop::array::uniform4(any_json())) {
        let [metadata, spec, status, items] = fields;
        let object = serde_json::json!({"kind": kind, "metadata": metadata, "spec": spec, "status": status, "items": items, "regarding": items});
        survive(object.to_string().as_bytes());
    }
}
