//! Each page, as a person uses it in a browser.

use super::{browser::Browser, path_of, reader, serve, site::MARKUP};
use crate::support::*;

/// Nothing ran, nothing was refused, and the page fits a phone in either scheme.
fn check_page(browser: &mut Browser) {
    let page = browser.evaluate("location.href");
    assert_eq!(browser.evaluate("[window.ran, document.images.length, document.scripts.length]"), json!([null, 1, 1]));
    let backgrounds = ["light", "dark"].map(|scheme| {
        browser.call(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        browser.evaluate("getComputedStyle(document.body).backgroundColor")
    });
    assert_ne!(backgrounds[0], backgrounds[1], "{page}");
    let phone = json!({"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": false});
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    browser.await_true("innerWidth === 360");
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true, "{page} is too wide");
    browser.call("Emulation.clearDeviceMetricsOverride", json!({}));
    browser.await_true("innerWidth > 360");
    assert_eq!(browser.complaints, [""; 0], "{page}");
}

/// A report that nothing acts on, since no operator watches its namespace.
fn store(namespace: &Namespace, name: &str, status: Value) {
    let now = jiff::Timestamp::now();
    namespace.create(&json!({
        "apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReport", "metadata": {"name": name},
        "spec": {"subject": {"kind": "Deployment", "name": name}, "class": "Exit", "count": 1, "firstSeen": now, "lastSeen": now},
    }));
    let usual = json!({"phase": "Active", "diagnosis": {"cause": "Unknown", "confidence": "Low", "summary": name}});
    let patch = json!({"status": merged(usual, status)}).to_string();
    namespace.kubectl(&["patch", "failurereport", name, "--subresource=status", "--type=merge", "-p", &patch]);
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_a_browser_goes_from_the_list_to_the_decisive_line() {
    let namespace = Namespace::new("ui-pages");
    let (site, mut browser) = (serve(&["-n", &namespace.name]), Browser::start());
    browser.open(&site.url);
    assert_eq!(browser.evaluate("location.search"), "", "the key is out of the address bar");
    browser.await_text("All is well");
    check_page(&mut browser);

    let script =
        format!("seq 150; printf '\\033[31mred\\033[0m %0300d\\n' 0; cat {}", shlex::try_quote(MARKUP).unwrap());
    namespace.create(&merged(job("import", &script), json!({"spec": {"backoffLimit": 1}})));
    namespace.create(&job("backup", "pg_dump"));
    let report = namespace.await_report("import", |report| report["spec"]["outcome"] == "Failed");
    browser.await_text("job/import");
    browser.await_text("job/backup");
    check_page(&mut browser);

    // By keyboard alone.
    browser.leaving(|browser| browser.press("/import\r"));
    assert!(browser.evaluate("location.search").as_str().unwrap().contains("q=import"));
    assert!(!browser.text(".incidents").contains("job/backup"));
    until("Tab reaches the report", || {
        browser.press("\t");
        browser.evaluate("document.activeElement.pathname") == path_of(&report)
    });
    browser.leaving(|browser| browser.press("\r"));
    assert!(browser.text("h1").starts_with("MissingFile"));
    assert!(browser.text("mark").contains(MARKUP), "{}", browser.text("main"));
    assert!(browser.text(".part-timeline").contains("Job failed"));
    assert_eq!(browser.copied_by(".step .command button"), browser.text(".step .command code"));
    let markdown = browser.copied_by("#copy-markdown");
    assert!(markdown.starts_with("## MissingFile: job/import") && markdown.contains(MARKUP), "{markdown}");
    check_page(&mut browser);

    browser.follow("a.primary");
    let target_is_in_view = "(box => box.top > 40 && box.bottom <= innerHeight)(document.querySelector('.line:target').getBoundingClientRect())";
    browser.await_true(target_is_in_view);
    assert!(browser.text(".line:target mark").contains(MARKUP));
    assert_eq!(browser.text("#L151 code"), format!("red {}", "0".repeat(300)));
    browser.click("#L7 a");
    browser.await_true("location.hash === '#L7' && document.querySelector(':target code').innerText === '7'");
    browser.click("#jump");
    browser.await_true(&format!("location.hash === '#L152' && {target_is_in_view}"));
    check_page(&mut browser);
    let latest = browser.text("figcaption span");
    browser.follow(".attempts a:not([aria-current])");
    assert_ne!(browser.text("figcaption span"), latest);
    let folder = tempfile::tempdir().unwrap();
    browser.call("Page.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder.path()}));
    browser.click("#download");
    let file = folder.path().join(browser.text("figcaption span").replace('/', "_") + ".log");
    until("the log is saved", || std::fs::read_to_string(&file).is_ok_and(|text| text.contains(MARKUP)));

    browser.follow(".top nav a:last-child");
    assert!(browser.text(".total").starts_with("3 failures"), "{}", browser.text("main"));
    assert!(browser.text("#reach").contains("reach back") && browser.text("#new").contains("CommandNotFound"));
    assert!(browser.text("#worst tbody tr").contains("job/import"));
    check_page(&mut browser);
    browser.follow(".chart rect.colour-1");
    assert!(browser.text(".incidents").contains("job/backup") && !browser.text(".incidents").contains("job/import"));

    browser.open(&format!("http://{}/reports/{namespace}/gone-0123456789", site.address));
    assert_eq!(browser.text("h1"), "This report has expired, or was deleted");
    check_page(&mut browser);
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_a_bad_rollout_is_shown_as_a_diff() {
    let namespace = Namespace::new("ui-rollout");
    namespace.create(&deployment("api", 1, "exec sleep 3600"));
    namespace.await_object("deployments", "api", |deployment| deployment["status"]["readyReplicas"] == 1);
    namespace.apply(&deployment("api", 1, "cat /etc/api/settings.yaml").to_string());
    let report = namespace.await_cause("api", "MissingFile");
    let (site, mut browser) = (serve(&["-n", &namespace.name]), Browser::start());
    browser.open(&site.url.replace("/?", &format!("{}?", path_of(&report))));
    browser.await_text("revision 1 → 2");
    assert!(browser.text("#changed del").contains("sleep 3600"), "{}", browser.text("main"));
    assert!(browser.text("#changed ins").contains("settings.yaml"));
    check_page(&mut browser);
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_the_list_updates_without_losing_the_readers_place() {
    let namespace = Namespace::solo("ui-place");
    let victim = json!({"root": {"namespace": namespace.name, "kind": "Deployment", "name": "db", "report": "db"}});
    store(&namespace, "db", json!({"impact": "None"}));
    store(&namespace, "api", merged(victim, json!({"impact": "None"})));
    (0..12).for_each(|index| store(&namespace, &format!("quiet-{index}"), json!({"impact": "None"})));
    let (site, mut browser) = (serve(&["-n", &namespace.name]), Browser::start());
    browser.open(&site.url);
    assert!(browser.text(".notice").contains("recorded"));
    assert!(!browser.text(".incidents").contains("deployment/api"), "a victim is folded away");
    browser.click("summary");
    browser.click("#search");
    browser.press("half a wor");
    browser.evaluate("window.held = document.querySelector('li:nth-child(6) a'); held.focus(); scrollTo(0, 400)");
    browser.evaluate("window.was = held.getBoundingClientRect().top");

    store(&namespace, "urgent", json!({"impact": "Down"}));
    browser.await_true("document.querySelector('.incidents li').innerText.includes('urgent')");
    // A page scrolls by whole pixels, and rows need not be so high.
    let place = "[Math.abs(held.getBoundingClientRect().top - was) <= 1, document.activeElement === held, \
                 search.value, document.querySelector('details').open]";
    assert_eq!(browser.evaluate(place), json!([true, true, "half a wor", true]));

    browser.follow("details a");
    assert!(browser.text("#chain").contains("deployment/db"));
    browser.follow("#chain a");
    assert!(browser.text("#victims").contains("deployment/api"));
    check_page(&mut browser);
    drop(site);
    browser.await_text("This page is out of date");
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_two_people_with_different_rights_share_a_browser() {
    let (shop, bank) = (Namespace::solo("ui-shop"), Namespace::solo("ui-bank"));
    let (ann, bob) = (reader(&shop, "ann", &shop), reader(&shop, "bob", &bank));
    store(&shop, "basket", json!({}));
    store(&bank, "ledger", json!({}));
    let (site, mut browser) = (serve(&["--visitor-tokens"]), Browser::start());
    browser.open(&site.url);
    assert_eq!(browser.text("h1"), "You are not signed in");

    browser.sign_in(&bob);
    browser.open(&site.url);
    assert_eq!(browser.text("h1"), "Which namespace?");
    check_page(&mut browser);
    browser.click("input");
    browser.leaving(|browser| browser.press(&format!("{bank}\r")));
    browser.follow(".incidents a");
    browser.follow(".top nav a:last-child");
    assert!(browser.text("#worst").contains("deployment/ledger"), "his namespace is remembered");

    browser.sign_in(&ann);
    browser.open(&site.url);
    assert!(browser.text("main").contains("basket") && !browser.text("main").contains("ledger"));
    browser.open(&format!("{}reports/{bank}/ledger", site.url));
    assert_eq!(browser.text("h1"), "You do not have permission");
    check_page(&mut browser);
}

mod alone {
    use super::*;

    #[test]
    #[ignore = "needs the test cluster: run make test-faults"]
    fn slow_the_page_outlasts_its_operator_its_api_server_and_its_crd() {
        let _alone = Alone::begin();
        let namespace = Namespace::solo("ui-faults");
        let mut operator = Operator::local(&namespace, json!({}), &kubeconfig());
        let (site, mut browser) = (serve(&["-n", &namespace.name]), Browser::start());
        browser.open(&site.url);
        browser.await_text("All is well");
        operator.signal("TERM");
        browser.await_text("Coroner is not running");
        assert!(!browser.text("main").contains("All is well"));

        hack(&["stop", "apiserver"]);
        browser.await_text("The cluster cannot be read. This page is out of date");
        browser.leaving(|browser| drop(browser.call("Page.reload", json!({}))));
        assert_eq!(browser.text("h1"), "The cluster cannot be read");
        hack(&["start", "apiserver"]);
        until("the API server is back", || api_text("/readyz").is_ok());
        store(&namespace, "afterwards", json!({}));
        browser.await_text("deployment/afterwards");

        kubectl(&["delete", "crd", "failurereports.coroner.dev"]);
        browser.await_text("Coroner is not installed");
        until("a report's page says so too", || site.get("/reports/shop/api").body.contains("is not installed"));
        install_crd();
        browser.await_true("stale.hidden && !document.querySelector('.incidents')");
    }
}
