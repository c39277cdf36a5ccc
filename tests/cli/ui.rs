//! `ui`, over saved files and over an API server that is not there.

#[path = "../site/mod.rs"]
mod site;

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
};

use serde_json::Value;
use site::{MARKUP, Site};

use super::{CORONER, command, run};

const REPORTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/reports");
const POST_DEPLOY: &str = "/reports/pinniped-supervisor/pinniped-post-deploy-job-ver-1-8a0ee0e5a4";

fn serve(arguments: &[&str]) -> Site {
    Site::start(command(CORONER, &["ui"]).args(arguments))
}

/// Follows every link from the first page, and gives each page that it reaches.
fn crawl(site: &Site) -> Vec<(String, site::Reply)> {
    let (mut next, mut seen, mut pages) = (vec!["/".to_owned()], BTreeSet::new(), Vec::new());
    while let Some(link) = next.pop() {
        let path = link.split('#').next().unwrap().to_owned();
        if !seen.insert(path.clone()) {
            continue;
        }
        let reply = site.get(&path);
        match reply.status {
            303 => next.push(reply.header("location").into()),
            // Filtered lists lead to each other in every combination.
            _ if path.contains('?') && !path.contains("/log") => {}
            _ => next.extend(reply.links()),
        }
        pages.push((path, reply));
    }
    pages
}

#[test]
fn only_the_printed_link_opens_the_page() {
    let (site, other) = (serve(&[REPORTS]), serve(&[REPORTS]));
    let key = site.url.split_once("?key=").unwrap().1;
    let others_cookie = other.cookie().replace(&other.address[10..], &site.address[10..]);
    for path in ["/", "/trends", POST_DEPLOY, &format!("{POST_DEPLOY}/log.txt"), "/?key=", "/?key=0123"] {
        for headers in [&[][..], &[others_cookie.as_str()], &["Authorization: Bearer anything"]] {
            site.request(path, headers)
                .says(403, &["Open the link from your terminal"])
                .never_says(&["concierge", key]);
        }
    }
    let exchange = site.request(&format!("{POST_DEPLOY}?key={key}"), &[]);
    assert_eq!((exchange.status, exchange.header("location")), (303, POST_DEPLOY));
    assert!(exchange.header("set-cookie").ends_with("; HttpOnly; SameSite=Lax"), "{exchange:?}");
    assert_eq!(site.request(&format!("//example.com/?key={key}"), &[]).header("location"), "/example.com/");

    let cookie = site.cookie();
    site.request("/", &[&cookie, "Host: example.com"]).says(403, &["does not answer to that name"]);
    assert_eq!(site.request(&format!("/?key={key}"), &["Host: example.com"]).status, 403);
    let page = site.request("/", &[&format!("{cookie}; other=café"), "Host: localhost:9"]);
    page.says(200, &["MissingFile"]);
    assert!(page.header("content-security-policy").starts_with("default-src 'none'; script-src 'self';"));
    assert_eq!(page.header("cache-control"), "no-store");
}

#[test]
fn every_link_leads_somewhere_and_every_bar_to_its_reports() {
    let site = serve(&[REPORTS]);
    let pages = crawl(&site);
    for (path, reply) in &pages {
        let is_absent = reply.body.contains("The files hold no such report");
        assert!(matches!(reply.status, 200 | 303) || is_absent, "{path}: {reply:?}");
    }
    let bars: Vec<_> = pages.iter().filter(|(path, _)| path.contains("from=")).collect();
    assert!(bars.len() >= 6, "{}", bars.len());
    for (_, list) in bars {
        list.says(200, &["class=\"report\""]);
    }

    let log = site.get(&format!("{POST_DEPLOY}/log"));
    assert!(log.header("location").ends_with("#L2"), "{log:?}");
    site.get(log.header("location")).says(200, &["<div id=\"L2\" class=\"line proof\">", "Attempt 1", "Attempt 2"]);
    let download = site.get(&format!("{POST_DEPLOY}/log.txt"));
    assert!(download.header("content-disposition").starts_with("attachment; filename=\"pinniped-post-deploy-job"));
    assert!(download.body.starts_with("waiting for the concierge\nwget: can't connect"));

    site.get("/?q=CONNECTIONS+post-deploy&state=all").says(200, &[POST_DEPLOY]).never_says(&["<strong>MissingFile"]);
    site.get("/?cause=Nothing").says(200, &["No report matches"]).never_says(&["class=\"nothing well"]);
    site.get(&format!("{POST_DEPLOY}/log?attempt=gone")).says(404, &["made room"]);
    for path in ["/?from=yesterday", "/?state=sad", "/trends?period=1y"] {
        site.get(path).says(400, &["This link is not valid"]);
    }
    for path in ["/reports/%ff/x", "/reports/x/%ff/log", "/reports/%ff/x/log.txt"] {
        site.get(path).says(404, &["There is no such page"]);
    }
    site.get("/?page=99999999999999999999999").says(200, &["MissingFile"]);
}

#[test]
fn text_from_reports_and_links_stays_text() {
    fn edit(value: &mut Value, key: &str) {
        const FREE: [&str; 9] = ["text", "message", "name", "namespace", "image", "reason", "pod", "id", "command"];
        match value {
            Value::String(text) if FREE.contains(&key) => *text = format!("{MARKUP}\u{202e}{text}"),
            Value::Array(items) => items.iter_mut().for_each(|item| edit(item, key)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| edit(field, key)),
            _ => {}
        }
    }
    let folder = tempfile::tempdir().unwrap();
    for name in ["post-deploy-job", "unresponsive-node"] {
        let text = std::fs::read_to_string(format!("{REPORTS}/{name}.yaml")).unwrap();
        let mut report: Value = serde_saphyr::from_str(&text).unwrap();
        report.as_object_mut().unwrap().remove("status");
        edit(&mut report, "");
        std::fs::write(folder.path().join(format!("{name}.json")), report.to_string()).unwrap();
    }
    let site = serve(&[folder.path().to_str().unwrap()]);
    let markup: String = url::form_urlencoded::byte_serialize(MARKUP.as_bytes()).collect();
    let asked = format!("?q={markup}&cause={markup}&namespace={markup}&workload={markup}");
    let mut pages = crawl(&site);
    pages.extend(["/", "/trends"].map(|path| (path.to_owned(), site.get(&format!("{path}{asked}")))));
    pages.retain(|(_, reply)| reply.header("content-type").starts_with("text/html"));
    assert!(pages.iter().any(|(path, _)| path.contains("/log?")));
    for (_, reply) in pages.iter().filter(|(path, _)| !path.starts_with("/trends?")) {
        reply.says(200, &["&#60;script&#62;"]).never_says(&["<script>", "<img src=x"]);
    }
}

#[test]
fn a_saved_log_and_a_dump_are_shown() {
    let case = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/python-module-missing");
    let log = format!("{case}/logs/flows/flows-web-c846f59878-4zt2g/web.log");
    for path in [case, &log] {
        let pages = crawl(&serve(&[path]));
        let is_marked = |(path, reply): &(String, site::Reply)| path.contains("/log?") && reply.body.contains("<mark>");
        assert!(pages.iter().any(is_marked), "{path}");
    }
    let ran = run(CORONER, &["ui", "/nonexistent/dump.yaml"], b"");
    assert!(ran.code == 1 && ran.stdout.is_empty() && ran.stderr.contains("dump.yaml"), "{}", ran.stderr);
}

#[test]
fn a_missing_crd_and_a_lost_api_server_each_say_what_to_do() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = format!("http://{}", listener.local_addr().unwrap());
    let site = serve(&["--server", &server]);
    // As an API server answers for a resource that it does not serve. Then it hangs up on everything.
    std::thread::spawn(move || {
        for (index, stream) in listener.incoming().enumerate() {
            let mut stream = stream.unwrap();
            BufReader::new(&stream).lines().take_while(|line| line.as_ref().is_ok_and(|it| !it.is_empty())).count();
            if index < 2 {
                stream.write_all(b"HTTP/1.1 404 Not Found\r\nconnection: close\r\n\r\n404 page not found\n").unwrap();
            }
        }
    });
    for path in ["/", "/reports/shop/api-1"] {
        site.get(path).says(503, &["Coroner is not installed", "coroner diagnose"]);
    }
    site.get("/trends").says(503, &["The cluster cannot be read", &server, "data-retry"]);

    let ran = run(CORONER, &["ui", "--visitor-tokens", "--server", &server], b"");
    assert!(ran.code == 1 && ran.stderr.contains("only over HTTPS"), "{}", ran.stderr);
}
