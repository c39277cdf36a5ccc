//! The chart's web page, behind oauth2-proxy as the example has it.

use super::{path_of, reader};
use crate::support::*;

/// Stands in for an identity provider. It hands out a token that the cluster itself signed, so that the API server
/// trusts it as it would a real provider's.
const PROVIDER: &str = r#"
mkdir -p /tmp/www/.well-known /tmp/www/cgi-bin && cd /tmp/www
echo "$KEYS" >keys.json
echo "$DISCOVERY" | sed "s/SELF/$ADDRESS/g" >.well-known/openid-configuration
printf '#!/bin/sh\necho Content-Type: application/json; echo; echo "$GRANT"\n' >cgi-bin/token
chmod +x cgi-bin/token
exec httpd -f -p 80
"#;
const CLIENT: &str = "coroner";
const ISSUER: &str = "https://kubernetes.default.svc";

/// Gives its address.
fn start_provider(home: &Namespace, token: &str) -> String {
    let discovery = json!({
        "issuer": ISSUER, "authorization_endpoint": "http://SELF/authorize", "jwks_uri": "http://SELF/keys.json",
        "token_endpoint": "http://SELF/cgi-bin/token", "id_token_signing_alg_values_supported": ["ES256"],
    });
    let grant = json!({"access_token": "unused", "token_type": "Bearer", "expires_in": 3600, "id_token": token});
    let env = json!([
        {"name": "KEYS", "value": api_text("/openid/v1/jwks").unwrap()},
        {"name": "DISCOVERY", "value": discovery.to_string()},
        {"name": "GRANT", "value": grant.to_string()},
        {"name": "ADDRESS", "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}},
    ]);
    let probe = json!({"tcpSocket": {"port": 80}, "periodSeconds": 1});
    let main = merged(container("main", PROVIDER), json!({"env": env, "readinessProbe": probe}));
    home.create(&merged(pod("provider", ""), json!({"spec": {"containers": [main]}})));
    let pod = home.await_object("pods", "provider", |pod| has_condition(pod, "Ready"));
    pod["status"]["podIP"].as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_the_example_signs_a_person_in_and_shows_their_namespace() {
    let (home, shop) = (Namespace::solo("ui-chart"), Namespace::solo("ui-signed-in"));
    need_tools(&["oauth2-proxy"]);
    run(command("sh").args(["-c", "hack/dev-image \"$(command -v oauth2-proxy)\" oauth2-proxy:test"]), "");
    reader(&shop, "ann", &shop);
    let token = shop.kubectl(&["create", "token", "ann", "--audience", CLIENT, "--audience", ISSUER]);
    let provider = start_provider(&home, token.trim());
    let settings = json!({
        "OAUTH2_PROXY_OIDC_ISSUER_URL": format!("http://{provider}"),
        "OAUTH2_PROXY_CLIENT_ID": CLIENT,
        "OAUTH2_PROXY_CLIENT_SECRET": "unused",
        "OAUTH2_PROXY_COOKIE_SECRET": "0123456789abcdef0123456789abcdef",
        // The stand-in has no certificate, its tokens name the cluster as their issuer, and they have no address.
        "OAUTH2_PROXY_COOKIE_SECURE": "false",
        "OAUTH2_PROXY_INSECURE_OIDC_SKIP_ISSUER_VERIFICATION": "true",
        "OAUTH2_PROXY_OIDC_EMAIL_CLAIM": "sub",
    });
    home.create(
        &json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "coroner-sign-in"}, "stringData": settings}),
    );
    home.kubectl(&["label", "namespace", &home.name, "pod-security.kubernetes.io/enforce=restricted"]);
    let own = json!({
        "rbac": {"aggregate": false},
        "config": {"watch": {"namespaces": [shop.name]}},
        "ui": {"proxy": {"image": "oauth2-proxy:test"}, "resources": {"limits": {"memory": "512Mi"}}},
    });
    let files = ["-f", "charts/coroner/examples/ui-oauth2-proxy.yaml", "-f", "-"];
    let install = ["install", "coroner", "charts/coroner", "-n", &home.name];
    run(command("helm").args(install).args(files), &merged(test_values(), own).to_string());

    let is_ready = |pod: &Value| has_condition(pod, "Ready");
    let pod = eventually("the page is ready", || {
        home.select("pods", "app.kubernetes.io/name=coroner-ui").pop().filter(is_ready)
    });
    assert!(!pod["spec"].to_string().contains("serviceAccountToken"), "it has no token of its own");
    let address = pod["status"]["podIP"].as_str().unwrap();
    let target = home.get("services", "coroner-ui").unwrap()["spec"]["ports"][0]["targetPort"].take();
    let ports = pod["spec"]["containers"].as_array().unwrap().iter().map(|container| &container["ports"][0]);
    let port = ports.filter(|port| port["name"] == target).map(|port| &port["containerPort"]).next().unwrap();
    assert!(
        curl(&[&format!("http://{address}:8080/")]).unwrap_err().contains("401"),
        "going round the proxy shows nothing"
    );

    let jar = tempfile::NamedTempFile::new().unwrap();
    let jar = jar.path().to_str().unwrap();
    let visit = |path: &str, more: &[&str]| {
        curl(&[&["-b", jar, "-c", jar, &format!("http://{address}:{port}{path}")], more].concat())
    };
    let sent_to = url::Url::parse(&visit("/", &["-o", "/dev/null", "-w", "%{redirect_url}"]).unwrap()).unwrap();
    assert_eq!(sent_to.host_str(), Some(provider.as_str()));
    let (_, state) = sent_to.query_pairs().find(|(name, _)| name == "state").unwrap();
    visit("/oauth2/callback?code=granted", &["-G", "--data-urlencode", &format!("state={state}")]).unwrap();

    until("Ann can tell that Coroner runs", || visit("/", &[]).is_ok_and(|page| page.contains("All is well")));
    shop.create(&job("basket", "cat /data/basket.csv"));
    let report = path_of(&shop.await_cause("basket", "MissingFile"));
    until("she sees her failure", || visit("/", &[]).unwrap().contains(&report));
    assert!(visit(&report, &[]).unwrap().contains("/data/basket.csv"));
    assert!(visit(&format!("/?namespace={home}"), &[]).unwrap_err().contains("403"));
    run(command("helm").args(["uninstall", "coroner", "-n", &home.name]), "");
}
