//! The web page, against the real cluster.

mod browser;
mod chart;
mod pages;
#[path = "../site/mod.rs"]
mod site;

use site::Site;

use crate::support::*;

/// With the administrator's kubeconfig, which `--visitor-tokens` must leave unused.
fn serve(arguments: &[&str]) -> Site {
    Site::start(command(BINARY).arg("ui").args(arguments))
}

/// The token of a new service account in `home`, which may read the reports in `allowed` and nothing else.
fn reader(home: &Namespace, name: &str, allowed: &Namespace) -> String {
    let metadata = |namespace: &Namespace| json!({"name": name, "namespace": namespace.name});
    let rbac = "rbac.authorization.k8s.io";
    let rule =
        json!({"apiGroups": ["coroner.dev"], "resources": ["failurereports"], "verbs": ["get", "list", "watch"]});
    let items = json!([
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata(home)},
        {"apiVersion": format!("{rbac}/v1"), "kind": "Role", "metadata": metadata(allowed), "rules": [rule]},
        {
            "apiVersion": format!("{rbac}/v1"), "kind": "RoleBinding", "metadata": metadata(allowed),
            "roleRef": {"apiGroup": rbac, "kind": "Role", "name": name},
            "subjects": [{"kind": "ServiceAccount", "name": name, "namespace": home.name}],
        },
    ]);
    apply(&json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string());
    home.kubectl(&["create", "token", name]).trim().to_owned()
}

fn path_of(report: &Value) -> String {
    let [namespace, name] = ["namespace", "name"].map(|field| report["metadata"][field].as_str().unwrap());
    format!("/reports/{namespace}/{name}")
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn each_visitor_sees_what_their_own_token_allows() {
    let (shop, bank) = (Namespace::new("ui-shop"), Namespace::new("ui-bank"));
    bank.create(&job("ledger", "cat /vault/ledger.csv"));
    let (ann, bob) = (reader(&shop, "ann", &shop), reader(&shop, "bob", &bank));
    let (site, own) = (serve(&["--visitor-tokens"]), serve(&[]));
    let (in_shop, in_bank) = (format!("/?namespace={shop}"), format!("/?namespace={bank}"));

    // The shared operator runs, which the administrator can see and Ann cannot.
    until("all is well", || own.get(&in_shop).body.contains("All is well"));
    own.get("/?namespace=solo-none").says(200, &["Coroner does not watch namespace solo-none"]).never_says(&["All is"]);
    own.get("/?namespace=shpo").says(200, &["The cluster has no namespace shpo"]).never_says(&["All is well"]);
    until("Ann has her rights", || site.get_as(&ann, "/").status == 200);
    site.get_as(&ann, "/").says(200, &["cannot tell whether it is running", &shop.name]).never_says(&["All is well"]);

    shop.create(&job("basket", "cat /data/basket.csv"));
    let ledger = path_of(&bank.await_cause("ledger", "MissingFile"));
    until("the watch brings Ann's report", || site.get_as(&ann, "/").body.contains("/data/basket.csv"));
    until("Bob sees his", || site.get_as(&bob, &in_bank).body.contains("/vault/ledger.csv"));
    site.get_as(&bob, &ledger).says(200, &["<mark>cat: can&#39;t open &#39;/vault/ledger.csv"]);

    // Bob's list is kept, and is still no answer for anyone else.
    for path in [&in_bank, &format!("/trends?namespace={bank}"), &ledger, &format!("{ledger}/log.txt")] {
        site.get_as(&ann, path).says(403, &["You do not have permission"]).never_says(&["/vault", "job/ledger"]);
        site.request(path, &[]).says(401, &["You are not signed in"]);
        site.get_as("nobody", path).says(401, &["does not accept your credentials"]);
    }
    let remembered = format!("Cookie: coroner-namespace={bank}");
    let with_cookie = |token: &str| site.request("/", &[&format!("Authorization: Bearer {token}"), &remembered]);
    site.get_as(&bob, "/").says(403, &["Which namespace?"]);
    with_cookie(&bob).says(200, &["job/ledger"]);
    with_cookie(&ann).says(200, &["job/basket"]).never_says(&["job/ledger"]);

    // Cat shares the list that Bob's token watches, which does not keep it open to him.
    let cat = reader(&shop, "cat", &bank);
    until("Cat sees it too", || site.get_as(&cat, &in_bank).body.contains("job/ledger"));
    bank.kubectl(&["delete", "rolebinding", "bob"]);
    until("Bob is refused", || site.get_as(&bob, &ledger).status == 403);
    site.get_as(&bob, &in_bank).says(403, &[]).never_says(&["job/ledger"]);
    site.get_as(&cat, &in_bank).says(200, &["job/ledger"]);
    own.get(&format!("/reports/{bank}/ledger-0123456789")).says(404, &["This report has expired"]);
}
