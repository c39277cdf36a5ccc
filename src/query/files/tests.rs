//! What is, and is not, evidence in a paste.

use std::sync::LazyLock;

use serde_json::json;

use super::*;
use crate::config::Config;

const POD: &str = include_str!("../../../tests/cli/printed/pod.txt");
const REFUSED: &str = "starting\ndial tcp 10.0.0.5:5432: connect: connection refused\n";
const LOGS: &str = "kubectl logs web-7c565b4f7f-qrw75";

struct Quiet;

impl Notes for Quiet {
    fn note(&self, _: &str) {}
    fn progress(&self, _: &str) {}
}

/// The Pod, with no termination message to stand in for its log.
fn silent() -> String {
    format!("{}{}", POD.split("      Message:").next().unwrap(), from(POD, "      Exit Code"))
}

fn killed() -> String {
    silent().replace("Reason:    Error", "Reason:    OOMKilled").replace("Code:    1", "Code:    137")
}

fn from<'a>(text: &'a str, start: &str) -> &'a str {
    &text[text.find(start).unwrap()..]
}

fn read(text: &str) -> Result<Input, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Input::read(&[file.path().into()])
}

fn findings(text: &str) -> Findings {
    static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::new(Config::default()).unwrap());
    examine(&RULES, read(text).unwrap(), None, None, &Quiet).unwrap()
}

/// Each report's cause and confidence, and a word for each error.
fn found(text: &str) -> Vec<String> {
    let Findings { reports, errors, .. } = findings(text);
    let mains = reports.iter().filter_map(FailureReport::diagnosis);
    mains
        .map(|main| format!("{:?} {:?}", main.cause, main.confidence))
        .chain(errors.iter().map(|_| "error".into()))
        .collect()
}

#[test]
fn kubectls_own_error_is_no_log() {
    let forbidden = "Error from server (Forbidden): pods \"a\" is forbidden: User \"ann\" cannot get resource \"pods/log\" in API group \"\" in the namespace \"shop\"";
    for error in [
        forbidden,
        "Error from server: Get \"https://10.200.0.12:10250/containerLogs/a\": dial tcp 10.200.0.12:10250: i/o timeout",
        "The connection to the server localhost:8080 was refused - did you specify the right host or port?\n\nHelp",
        "error: You must be logged in to the server (Unauthorized)",
    ] {
        assert_eq!(found(&format!("{}$ {LOGS}\n{error}\n", silent())), ["Unknown Low"], "{error}");
    }
    let own = forbidden.replace("ann", "system:serviceaccount:shop:default").replace("pods/log", "pods");
    assert_eq!(found(&format!("{}$ {LOGS}\n{own}\n", silent())), ["RbacDenied High"]);
}

#[test]
fn another_commands_output_is_no_log() {
    for (prompt, command) in [
        ("$", "curl db"),
        (">", "kubectl exec web -- nc db"),
        ("ann@laptop:~$", "helm list"),
        ("[prod] src >", "helm list"),
    ] {
        let paste = format!("{}{prompt} {LOGS}\nbye\n{prompt} {command}\n{REFUSED}", silent());
        assert_eq!(found(&paste), ["Unknown Low"], "{prompt} {command}");
    }
    assert_eq!(found(&format!("{}$ curl db\n{REFUSED}", silent())), ["Unknown Low"]);
    let yarn = format!("{}$ {LOGS}\nyarn run v1.22.19\n$ node server.js\n{REFUSED}", silent());
    assert_eq!(found(&yarn), ["DependencyUnreachable High"]);
}

#[test]
fn a_persons_words_are_no_sure_cause() {
    let pod = silent();
    assert_eq!(found(&format!("{pod}\nCould this be a permission denied problem?\n")), ["Unknown Low"]);
    assert_eq!(found(&format!("```\n{pod}```\nIt is not permission denied or out of memory.\n")), ["Unknown Low"]);
    assert_eq!(found(&format!("{pod}{REFUSED}")), ["DependencyUnreachable Low"]);
    let saved = serde_json::to_string(&findings(&format!("{pod}{REFUSED}")).reports[0]).unwrap();
    assert_eq!(found(&saved), ["DependencyUnreachable Low"]);
    assert_eq!(found(&format!("{}{REFUSED}", killed())), ["OutOfMemory High"]);
    assert_eq!(found(&format!("{POD}\nLast week it was permission denied.\n")), ["MissingFile High"]);
}

#[test]
fn a_description_is_read_without_its_head_and_however_it_is_wrapped() {
    let pod = killed();
    let each_line = |start: &str| pod.lines().map(|line| format!("{start}{line}\n")).collect::<String>();
    let slack = format!("```{}```", pod.trim_end());
    for paste in [
        from(&pod, "Containers:"),
        from(&pod, "Containers:").split("Conditions:").next().unwrap(),
        from(&pod, "Labels:"),
        from(&pod, "Status:"),
        from(&each_line("    "), "Containers:"),
        &each_line("> "),
        &each_line("2026-12-30T07:23:00.1234567Z "),
        &slack,
    ] {
        assert_eq!(found(paste), ["OutOfMemory High"], "{paste}");
    }
    assert_eq!(found(&format!("{slack}\nand {}", slack.replace("web", "other"))), ["OutOfMemory High"; 2]);
}

#[test]
fn a_description_that_is_cut_is_an_error_and_no_log() {
    let pod = silent();
    let elided = format!("{}...\n{}", pod.split("    State:").next().unwrap(), from(&pod, "Events:"));
    assert_eq!(found(&elided), ["Unknown Low", "error"]);
    assert_eq!(found(from(&pod, "QoS Class:")), ["Unknown Low", "error"]);
    assert_eq!(found(from(&pod, "Tolerations:")), ["Unknown Low"]);
    let piece = from(&pod, "    State:").split("Events:").next().unwrap();
    assert!(read(piece).err().unwrap().to_string().contains("a piece of a Pod's description"));
}

#[test]
fn bare_pods_earn_no_room_by_what_is_filled_in() {
    let items: Vec<_> = (0..30_000).map(|number| json!({"metadata": {"name": format!("p{number}")}})).collect();
    let input = read(&json!({"kind": "PodList", "items": items}).to_string()).unwrap();
    assert!(input.objects.count("Pod") < 25_000 && input.omissions.error_count() > 0);
}

#[test]
fn the_first_event_of_a_large_dump_is_kept() {
    let event = |number: usize| {
        json!({"apiVersion": "v1", "kind": "Event", "metadata": {"name": format!("e{number}")}, "type": "Warning",
            "involvedObject": {"kind": "Pod", "name": format!("p{number}")}, "reason": "FailedMount",
            "lastTimestamp": "2026-03-10T09:58:09Z", "message": "no ".repeat(300)})
    };
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p0"},
        "spec": {"nodeName": "a", "restartPolicy": "Never", "containers": [{"name": "app", "image": "app"}]},
        "status": {"phase": "Failed", "containerStatuses": [{"name": "app",
            "state": {"terminated": {"exitCode": 1, "finishedAt": "2026-03-10T09:58:10Z"}}}]}});
    let items: Vec<_> = (0..8000).map(event).chain([pod]).collect();
    let reports = findings(&json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()).reports;
    assert_eq!(reports[0].spec.occurrences[0].events.len(), 1);
}
