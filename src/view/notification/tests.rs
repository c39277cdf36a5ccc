use super::*;

const HOSTILE: &str = "<!channel> <@U123> @here <https://evil.example|click> *bold* in <module>, me@all.example";

fn notice(line: &str, runbook: &str) -> Notice {
    let report = json!({
        "metadata": {"namespace": "shop", "name": "db-1"},
        "spec": {"subject": {"kind": "StatefulSet", "name": "db"}},
        "status": {"replicas": {"ready": 0, "wanted": 1}, "diagnosis": {
            "cause": "MissingFile", "confidence": "High", "summary": format!("It says: {line}"), "runbook": runbook,
            "evidence": [
                {"origin": "status", "quote": "reason: Error, exit code 1 after 2s"},
                {"origin": "log of db-0/db", "quote": line},
            ],
            "suggestions": [{"text": "Mount it.", "command": "kubectl get pvc"}, {"text": "Or do not."}],
        }},
    });
    let db = Named::new(["shop", "StatefulSet", "db"]);
    Notice {
        event: "Firing",
        workload: db.clone(),
        cause: Inline::new("MissingFile"),
        impact: Inline::new("Down"),
        since: Some(Timestamp::UNIX_EPOCH),
        root: db,
        victims: vec![Named::new(["shop", "Deployment", "api"])],
        report: Inline::new("db-1"),
        link: Inline::new("https://coroner.example.com/reports/shop/db-1"),
        answer: Answer::new(&serde_json::from_value(report).unwrap(), Timestamp::UNIX_EPOCH),
        ..Notice::default()
    }
}

#[test]
fn each_form_holds_the_answer() {
    let notices = [notice("open /data/PG_VERSION: no such file", "https://wiki.example.com/db?a=1&b=2")];
    let labels = [("cluster".into(), "prod".into())].into();
    let forms = [json(&notices, &labels), slack(&notices, &labels), json!(notices[0].annotations())];
    insta::assert_snapshot!(forms.map(|form| serde_saphyr::to_string(&form).unwrap()).join("---\n"));
}

#[test]
fn a_workloads_text_makes_no_mention_link_or_markup() {
    let notices = [notice(HOSTILE, "javascript:alert(1)")];
    let harmless = "‹!channel> ‹@U123> ＠here ‹https://evil.example|click> *bold* in <module>, me@all.example";
    assert_eq!(notices[0].annotations()["line"], harmless);
    assert_eq!(json(&notices, &BTreeMap::new())["incidents"][0]["line"], HOSTILE);
    let message = slack(&notices, &BTreeMap::new());
    assert_eq!(
        message["blocks"][1]["text"],
        json!({"type": "plain_text", "emoji": false, "text": format!("It says: {harmless}")})
    );
    assert_eq!(message["blocks"][2]["elements"][0]["elements"], json!([{"type": "text", "text": harmless}]));
    assert!(!message["text"].to_string().contains("bold") && !message.to_string().contains("javascript"), "{message}");
}

#[test]
fn what_a_node_explains_is_not_called_over() {
    let notice = Notice { event: "Resolved", reason: Some("Superseded"), ..notice("", "") };
    assert_eq!(notice.title(), "Closed: a node's failure explains MissingFile of statefulset/db in shop");
}

#[test]
fn a_digest_counts_all_and_fits_slacks_limits() {
    let mut notices = vec![notice(&"é".repeat(9000), ""); 200];
    notices[199] = Notice { event: "Resolved", reason: Some("Recovered"), ..notices[0].clone() };
    let message = slack(&notices, &BTreeMap::new());
    assert_eq!(message["text"], "200 incidents: 199 failing, 1 over");
    let blocks = message["blocks"].as_array().unwrap();
    let length = |block: &Value| block["text"]["text"].as_str().map_or(0, |text| text.chars().count());
    assert!(blocks.len() <= 50 && blocks.iter().all(|block| length(block) <= 3000));
    assert!(blocks.last().unwrap().to_string().contains("And 190 more"));
    assert_eq!(json(&notices, &BTreeMap::new())["incidents"].as_array().unwrap().len(), 200);
}
