//! Tests of the readers.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{
    engine::enrich::Lookups,
    model::{Change, ContainerInstance, Observation, lookup},
};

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
    let added = input.add_piped("file", None, bytes.as_ref(), &Progress::new(&Silence, String::new()));
    added.map(|()| input).map_err(|problem| problem.at("file").to_string())
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    read(text).err().expect("it is refused")
}

fn observations(bytes: impl AsRef<[u8]>) -> Vec<Observation> {
    let (mut input, mut all) = (read(bytes).unwrap(), Vec::new());
    input.convert_printed(None);
    input.objects.decode(&mut input.omissions, &mut |seen| all.push(seen));
    assert_eq!(input.omissions.error_count(), 0, "{:?}", input.omissions.into_errors());
    all
}

fn pods(bytes: impl AsRef<[u8]>) -> Vec<std::sync::Arc<crate::model::Pod>> {
    let pod = |seen| if let Observation::Pod(Change::Applied(pod)) = seen { Some(pod) } else { None };
    observations(bytes).into_iter().filter_map(pod).collect()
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
    let Some(Observation::Event(Change::Applied(event))) = observations(text).pop() else { panic!("no event") };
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
fn a_table_of_pods_gets_the_command_to_run() {
    let refusal = refusal(
        "$ kubectl get pods\nNAME    READY   STATUS   RESTARTS   AGE\nweb-0   0/1     Error    3          1m\n",
    );
    assert!(refusal.contains("kubectl get pods,jobs,events,nodes -n NAMESPACE -o yaml"), "{refusal}");
}

const DESCRIBED: &str = include_str!("../../../tests/cli/printed/pod.txt");
const KINDS: &str = include_str!("../../../tests/cli/printed/kinds.txt");
const EVENTS: &str = include_str!("../../../tests/cli/printed/events.txt");

#[test]
fn a_description_gives_back_the_pod() {
    let pod = pods(DESCRIBED).remove(0);
    let container = serde_json::to_value(&pod.full_spec().unwrap().containers[0]).unwrap();
    assert_eq!(container["command"], serde_json::json!(["sh", "-c", "echo starting\n\ncat /etc/app/config.yaml"]));
    assert_eq!(container["env"][1], serde_json::json!({"name": "MULTI", "value": "a\nb: c"}));
    assert_eq!(container["ports"], serde_json::json!([{"containerPort": 8080, "name": "http", "protocol": "TCP"}]));
    let status = &pod.status.container_statuses[0];
    let ended = status.last_state.terminated.as_ref().unwrap();
    assert_eq!((status.restart_count, ended.exit_code, &*pod.spec.node_name), (3, 1, "node-2"));
    assert_eq!(ended.message, "starting\ncat: can't open '/etc/app/config.yaml': No such file or directory");
    assert_eq!(ended.finished_at.unwrap().to_string(), "2026-12-30T07:22:40Z");
    // Its last start was at 07:22:40, which an event puts 33 seconds ago.
    assert_eq!(read(DESCRIBED).unwrap().convert_printed(None).at.unwrap().to_string(), "2026-12-30T07:23:13Z");
}

#[test]
fn each_described_kind_is_told_from_the_others() {
    let mut input = read(KINDS).unwrap();
    input.convert_printed(None);
    let kinds = ["Pod", "Job", "ReplicaSet", "Deployment", "Service", "PersistentVolumeClaim", "Node"];
    assert_eq!(kinds.map(|kind| input.objects.count(kind)), [4, 1, 1, 1, 1, 1, 1]);
    let node = |seen| if let Observation::Node(Change::Applied(node)) = seen { Some(node) } else { None };
    let node = observations(KINDS).into_iter().find_map(node).unwrap();
    let ready = node.ready().unwrap();
    assert_eq!((&*ready.reason, &*ready.message), ("KubeletReady", "kubelet is posting ready status"));
    assert_eq!(node.status.allocatable["cpu"].0, 2.0);
}

#[test]
fn a_service_keeps_its_selector_unless_a_pod_that_serves_it_was_not_described() {
    for (endpoints, is_kept) in [("", true), ("10.201.2.25:8080", true), ("10.201.2.25:8080,10.201.2.26:8080", false)] {
        let service =
            format!("Name: db\nNamespace: shop\nSelector: app=db\nTargetPort: 80/TCP\nEndpoints: {endpoints}\n");
        let mut input = read(format!("{DESCRIBED}{service}")).unwrap();
        input.convert_printed(None);
        let get = |lookups: &Lookups| lookups.get::<serde_json::Value>(&lookup::SERVICES, "shop", "db");
        let service = input.objects.for_lookups().settle(&mut Lookups::from_files(), get).unwrap().found().unwrap();
        assert_eq!(service["spec"]["selector"]["app"] == "db", is_kept, "{service}");
    }
}

#[test]
fn printed_output_inside_an_object_stays_there() {
    assert_eq!(pods(POD.replace("status:\n", "# kubectl logs web-0\nstatus:\n"))[0].status.container_statuses.len(), 1);
    let quoted: String = DESCRIBED.lines().map(|line| format!("      {line}\n")).collect();
    let pods = pods(POD.replace("  labels:", &format!("  annotations:\n    a: |\n{quoted}  labels:")));
    assert_eq!(pods.iter().map(|pod| &*pod.metadata.name).collect::<Vec<_>>(), ["web-0"]);
}

/// The file that an instance of `shop/web-0`'s `app` is given.
fn log_for(files: &[&str], is_named: bool, superseded: bool, has_ended: bool) -> Option<String> {
    let mut logs = SavedLogs::default();
    for file in files {
        if is_named {
            logs.add_text(file, Some(Path::new(file)), true, "text".into())
        } else {
            logs.add_found(file, Path::new(file), Content::File(file.into()))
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
    logs.assign(&[instance], &Objects::default(), &mut Omissions::default()).0.remove("id").map(|log| log.origin)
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
    read_bytes(bytes);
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
    fn no_damage_to_printed_text_panics(
        text in prop::sample::select(vec![DESCRIBED, DESCRIBED, EVENTS, KINDS]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0_usize..60, "[-:=/(){}<>`$x \n\té0-9]{0,6}"), 1..8),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (place, length, patch) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..(start + length).min(bytes.len()), patch.bytes());
        }
        survive(&bytes);
    }

    #[test]
    fn a_termination_message_is_read_whole_whatever_it_holds(
        lines in prop::collection::vec(prop::sample::select(vec![
            "Events:", "Name: a", "Labels: b", "      Reason: c", "$ kubectl logs a", "```", "", "Started: d", "Exit Code: 9",
        ]), 0..8),
    ) {
        let pods = pods(DESCRIBED.replace("starting\ncat:", &format!("starting\n{}\ncat:", lines.join("\n"))));
        let ended = pods[0].status.container_statuses[0].last_state.terminated.as_ref().unwrap();
        prop_assert_eq!((pods.len(), ended.exit_code, &*ended.reason), (1, 1, "Error"));
        let start = format!("starting\n{}\ncat:", lines.join("\n"));
        prop_assert!(ended.message.starts_with(&start));
    }

    #[test]
    fn no_damage_to_a_bundle_panics(is_zip: bool, edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..6)) {
        let (mut zip, mut tar) = (zip::ZipWriter::new(io::Cursor::new(Vec::new())), tar::Builder::new(Vec::new()));
        for (name, text) in [("pod.yaml", POD), ("default/web-0/app.log", "no")] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
            let mut header = tar::Header::new_gnu();
            header.set_size(text.len() as u64);
            tar.append_data(&mut header, name, text.as_bytes()).unwrap();
        }
        let mut bytes = if is_zip { zip.finish().unwrap().into_inner() } else { tar.into_inner().unwrap() };
        prop_assert!(read_bytes(&bytes));
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        survive(&bytes);
    }

    #[test]
    fn yaml_is_read_as_its_json_is(value in any_json()) {
        let object = serde_json::json!({"kind": "Pod", "spec": value});
        let stream = documents::parse(&serde_saphyr::to_string(&object).unwrap(), 0).unwrap();
        prop_assert_eq!(serde_json::from_str::<serde_json::Value>(&stream).unwrap(), object);
    }

    #[test]
    fn no_shape_panics(kind in "Pod|Job|Event|Node|List|FailureReport", fields in prop::array::uniform4(any_json())) {
        let [metadata, spec, status, items] = fields;
        let object = serde_json::json!({"kind": kind, "metadata": metadata, "spec": spec, "status": status, "items": items, "regarding": items});
        survive(object.to_string().as_bytes());
    }
}
