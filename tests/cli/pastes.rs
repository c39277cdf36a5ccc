//! `coroner diagnose` on what people paste into a ticket. The files in `printed/` are from kubectl 1.34.

use serde_json::Value;

use super::diagnose::*;

const POD: &str = include_str!("printed/pod.txt");
const KINDS: &str = include_str!("printed/kinds.txt");
const EVENTS: &str = include_str!("printed/events.txt");
const REFUSED: &str = "starting\ndial tcp 10.0.0.5:5432: connect: connection refused\n";

/// The Pod, with no termination message to stand in for its log.
fn silent_pod() -> String {
    let (above, rest) = POD.split_once("      Message:").unwrap();
    format!("{above}{}", &rest[rest.find("      Exit Code").unwrap()..])
}

fn name() -> &'static str {
    POD.split_whitespace().nth(1).unwrap()
}

/// Each report's subject, cause and confidence.
#[track_caller]
fn found(text: &str) -> Vec<String> {
    let ran = piped(text, JSON);
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    let list: Value = serde_json::from_str(&ran.stdout).unwrap();
    let row = |report: &Value| {
        let main = &report["status"]["diagnosis"];
        [&report["spec"]["subject"]["name"], &main["cause"], &main["confidence"]]
            .map(|it| it.as_str().unwrap())
            .join(" ")
    };
    let mut rows: Vec<_> = list["items"].as_array().unwrap().iter().map(row).collect();
    rows.sort();
    rows
}

#[test]
fn a_description_gives_its_cause_however_it_was_pasted() {
    let each_line = |edit: &dyn Fn(&str) -> String| POD.lines().map(|line| edit(line) + "\n").collect::<String>();
    let pastes = [
        format!("Hi, my Pod keeps crashing:\n\n```\n$ kubectl describe pod x\n{POD}```\nAny ideas?\n"),
        each_line(&|line| format!("    {line}")).trim_start().to_owned(),
        each_line(&|line| line.trim_end().to_owned()),
        each_line(&|line| line.split_whitespace().collect::<Vec<_>>().join(" ")),
        POD.replace(' ', "\u{a0}").replace('\n', "\r\n"),
        POD.split("Events:").next().unwrap().to_owned(),
    ];
    for paste in pastes.iter().map(String::as_str).chain([POD]) {
        assert_eq!(found(paste), ["web MissingFile High"], "{paste}");
    }
}

#[test]
fn a_log_is_its_pods_however_it_was_pasted() {
    let (pod, name) = (silent_pod(), name());
    let prefixed: String =
        REFUSED.lines().map(|line| format!("[pod/{name}/main] {line}\n[pod/other/main] fine\n")).collect();
    let pastes = [
        format!("{pod}{REFUSED}"),
        format!("{REFUSED}\n{pod}"),
        format!("{pod}{prefixed}"),
        format!("{pod}ann@laptop:~$ kubectl logs -n shop {name} --previous\n{REFUSED}ann@laptop:~$ \n"),
        format!(
            "$ k logs deploy/web\n{REFUSED}$ k get pods\nNAME  READY  AGE\nweb   0/1    2m\n$ k describe po\n{pod}"
        ),
        format!("Is it permission denied?\n```\n{pod}```\nThe log:\n```\n{REFUSED}```\nOr is it out of memory?\n"),
    ];
    for paste in pastes {
        assert_eq!(causes(&piped(&paste, JSON)), ["DependencyUnreachable"], "{paste}");
        assert!(found(&paste)[0].starts_with("web "), "{paste}");
    }
    let files = folder(&[("describe.txt", pod.as_bytes()), ("logs.txt", REFUSED.as_bytes())]);
    assert_eq!(causes(&diagnose(&files, JSON)), ["DependencyUnreachable"]);
}

#[test]
fn another_pods_log_and_a_persons_words_are_not_its_log() {
    let pod = silent_pod();
    assert_eq!(
        causes(&piped(format!("{pod}$ kubectl logs db-0\n{REFUSED}"), JSON)),
        ["Unknown", "DependencyUnreachable"]
    );
    let asked = piped(format!("{pod}\nAny ideas?\n"), &[]).stdout;
    assert!(asked.contains("its log is not available") && !asked.contains("ideas"), "{asked}");
}

#[test]
fn a_described_secret_is_masked_in_any_log_beside_it() {
    for command in ["", "$ kubectl logs db-0\n"] {
        let ran = piped(format!("{}{command}fatal: marmalade: connection refused\n", silent_pod()), JSON);
        assert!(ran.stdout.contains("fatal: [REDACTED]") && !ran.stdout.contains("marmalade"), "{}", ran.stdout);
    }
}

#[test]
fn what_is_not_printed_lowers_confidence_and_is_not_quoted_as_absent() {
    let expected = [
        "job-deadline DeadlineExceeded High",
        "liveness LivenessProbeFailed Medium",
        "no-account AdmissionDenied High",
        "no-such-node NodeSelectorMismatch Medium",
        "oom OutOfMemory High",
        "private-image RegistryUnreachable High",
    ];
    assert_eq!(found(KINDS), expected);
    let flattened: String =
        KINDS.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect();
    assert_eq!(found(&flattened), expected);
    let denied = piped(KINDS.replace("connect: connection refused", "401 Unauthorized"), JSON).stdout;
    assert!(denied.contains("does not show imagePullSecrets") && !denied.contains("no imagePullSecrets"), "{denied}");
    assert_eq!(found(&piped(KINDS, JSON).stdout), expected, "a saved report stays as unsure");
}

#[test]
fn events_alone_name_what_they_show_and_make_up_no_exit_code() {
    let expected = [
        "liveness LivenessProbeFailed Medium",
        "no-configmap MissingConfigMap Medium",
        "no-image ImageNotFound Medium",
        "no-secret MissingSecret Medium",
        "over-quota QuotaExceeded Medium",
        "overfull Evicted Medium",
        "too-large InsufficientResources Medium",
        "web Unknown Low",
    ];
    assert_eq!(found(EVENTS), expected);
    assert!(!piped(EVENTS, JSON).stdout.to_lowercase().replace(' ', "").contains("exitcode"));
    let (_, only_events) = POD.split_once("\nEvents:").unwrap();
    assert_eq!(causes(&piped(format!("Events:{only_events}{REFUSED}"), JSON)), ["DependencyUnreachable"]);
}

#[test]
fn a_log_may_have_prefixes_timestamps_or_an_editors_punctuation() {
    let each_line = |start: &str| LOG.lines().map(|line| format!("{start} {line}\n")).collect::<String>();
    let clean = piped(LOG, &[]).stdout;
    assert_eq!(piped(LOG.replace(' ', "\u{a0}"), &[]).stdout, clean);
    assert_eq!(piped(LOG.replace('\'', "’"), &[]).stdout, clean);
    assert_eq!(piped(each_line("2026-03-10T09:58:08.000000001Z"), &[]).stdout, clean);
    let several = each_line("[pod/loader/main]") + "[pod/web/app] listening\n";
    assert_eq!(found(&several), ["standard input (loader/main) MissingFile High"]);
    let beside = format!("{}\n$ kubectl logs -l app --prefix\n{several}", failed_pod());
    assert_eq!(found(&beside), ["loader MissingFile High"]);
}

#[test]
fn what_was_meant_as_an_object_is_never_skipped_without_a_word() {
    let yaml = serde_saphyr::to_string(&failed_pod()).unwrap();
    let texts = [
        (yaml.replace("kind: Pod", "kind: Pod."), "Kubernetes has no kind \"Pod.\""),
        (yaml.replace("kind: Pod", "kind: Pods"), "Kubernetes has no kind \"Pods\""),
        (yaml.replace("kind: Pod\n", ""), "loader is left out: it has no kind"),
        (yaml.replace("v1", "apps/v1"), "not of apiVersion apps/v1"),
        ("apiVersion: v1\nkind: List\nitems: [3]".into(), "it has no kind"),
        ("apiVersion: v1\nkind: PodList\nitems: {a: b}".into(), "its items are not a list"),
        (format!("See this:\n{}", yaml.replace("  name:", " name:")), "not valid YAML"),
        (POD.split("Containers:").next().unwrap().into(), "its description is cut short"),
        (POD.split("      Exit Code").next().unwrap().into(), "the state of its container main is cut short"),
    ];
    for (text, reason) in texts {
        let ran = piped(&text, &["--check"]);
        assert!(ran.code == 2 && ran.stderr.contains(reason), "{text}\n{}", ran.stderr);
        assert!(
            !ran.stdout.starts_with("No failures") || ran.stdout.contains("not everything could be read"),
            "{}",
            ran.stdout
        );
    }
    let other = piped("apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: a}", &["--check"]);
    assert_eq!((other.code, &*other.stderr), (0, "Passed over 1 object that Coroner does not read: Ingress.\n"));
}

#[test]
fn a_terminals_colours_make_no_difference() {
    let pod = serde_json::to_string_pretty(&failed_pod()).unwrap();
    for text in [include_str!("printed/pod.txt"), include_str!("printed/events.txt"), &pod] {
        let coloured: String = text.lines().map(|line| format!("\x1b[?2004l\r\x1b[1;33m{line}\x1b[0m\r\n")).collect();
        let flags = ["--at", "2026-12-30T07:23:14Z"];
        let (plain, ran) = (piped(text, &flags), piped(coloured, &flags));
        assert!(plain.stdout.contains("Proof"), "{}", plain.stderr);
        assert_eq!((ran.code, ran.stdout), (0, plain.stdout), "{}", ran.stderr);
    }
}

#[test]
fn a_log_from_another_namespace_is_not_a_namesakes() {
    let namespace = POD.lines().find_map(|line| line.strip_prefix("Namespace:")).unwrap().trim();
    let pasted =
        |namespace: &str| found(&format!("{}$ kubectl -n {namespace} logs {}\n{REFUSED}", silent_pod(), name()));
    assert_eq!(pasted(namespace), ["web DependencyUnreachable High"]);
    assert!(pasted("staging").contains(&"web Unknown Low".into()), "{:?}", pasted("staging"));
}

#[test]
fn a_job_that_shows_no_pod_takes_its_own_log_and_no_other() {
    let job = "Name: train\nNamespace: ml\nSelector: job-name=train\nParallelism: 1\nCompletions: 1\nPods Statuses: 0 Active / 0 Succeeded / 4 Failed\n\
        Events:\n  Type     Reason                Age   From            Message\n  ----     ------                ----  ----            -------\n  \
        Warning  BackoffLimitExceeded  5m    job-controller  Job has reached the specified backoff limit\n";
    let pasted = |words: &str| found(&format!("{job}$ kubectl {words}\n{REFUSED}"));
    for own in ["-n ml logs job/train", "logs job/train", "logs train-x7k2p"] {
        assert_eq!(pasted(own), ["train DependencyUnreachable High"], "{own}");
    }
    for other in ["-n staging logs job/train", "logs job/serve", "logs train-big-x7k2p"] {
        assert!(pasted(other).contains(&"train Unknown Low".into()), "{other}");
    }
}

#[test]
fn a_claim_that_cannot_be_bound_is_named_though_no_pod_is_shown() {
    let claim = |phase: &str| {
        format!(
            "Name: data\nNamespace: shop\nStorageClass: fast\nStatus: {phase}\nVolumeMode: Filesystem\nEvents:\n  \
            Type     Reason              Age  From                         Message\n  ----     ------              ---  ----                         -------\n  \
            Warning  ProvisioningFailed  5s   persistentvolume-controller  storageclass \"fast\" not found\n"
        )
    };
    let warning = "PersistentVolumeClaim data in shop could not be bound: storageclass \"fast\" not found.";
    for (phase, is_named) in [("Pending", true), ("Bound", false)] {
        let ran = piped(claim(phase), &[]);
        assert_eq!(ran.stderr.contains(warning), is_named, "{}", ran.stderr);
    }
}
