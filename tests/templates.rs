//! The Alertmanager templates, as amtool renders them.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

use std::process::Command;

use serde_json::json;

const REPO: &str = env!("CARGO_MANIFEST_DIR");

/// A victim and then its root, whose log holds markup.
fn render(template: &str, kind: &str, status: &str, ending: Option<&str>) -> String {
    let victim =
        json!({"summary": "deployment/api in shop is down: DependencyUnreachable", "root": "statefulset/db in shop"});
    let root = json!({
        "summary": "statefulset/db in shop is failing: MissingFile", "description": "It cannot open /data.",
        "line": "``` <img src=x> *bold* https://evil.example", "extent": "0 of 1 Ready", "change": "revision 6 → 7",
        "next_step": "Mount it.", "next_command": "kubectl get pvc", "command": "kubectl coroner -n shop explain db-1",
        "link": "https://coroner.example.com/reports/shop/db-1", "runbook_url": "https://wiki.example.com/?a=1&b=2",
    });
    let alerts = [victim, root].map(|mut annotations| {
        if let Some(ending) = ending {
            annotations["ending"] = json!(ending);
        }
        json!({"status": status, "labels": {"impact": "Down"}, "annotations": annotations})
    });
    let data = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&data, json!({"status": status, "alerts": alerts, "commonLabels": {"cluster": "prod"}}).to_string())
        .unwrap();

    let tools = Command::new("hack/tools").arg("amtool").current_dir(REPO).output().unwrap();
    let output = Command::new(format!("{}/amtool", String::from_utf8_lossy(&tools.stdout).trim()))
        .args(["template", "render", "--template.glob=deploy/monitoring/coroner.tmpl", "--template.type", kind])
        .args(["--template.text", &format!("{{{{ template \"{template}\" . }}}}"), "--template.data"])
        .arg(data.path())
        .current_dir(REPO)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_group_is_one_message_about_its_root_in_which_a_workloads_text_stays_text() {
    let messages = [("firing", None), ("resolved", Some("Recovered"))].map(|(status, ending)| {
        let templates = [("coroner.title", "text"), ("coroner.slack.text", "text"), ("coroner.email.html", "html")];
        templates.map(|(template, kind)| render(template, kind, status, ending)).join("\n\n")
    });
    assert!(!messages[0].contains("<img"), "{}", messages[0]);
    insta::assert_snapshot!(messages.join("\n\n---\n\n"));
}

#[test]
fn only_a_real_end_is_called_over() {
    let unknown = "No longer alerting, and not known to be mended";
    for (ending, words) in [
        (Some("Removed"), "Over"),
        (Some("Changed"), "Goes on as another alert"),
        (Some("Lapsed"), unknown),
        (Some("Silenced"), unknown),
        (None, unknown),
    ] {
        let title = render("coroner.title", "text", "resolved", ending);
        assert!(title.starts_with(&format!("[prod] {words}: statefulset/db")), "{title}");
    }
}
