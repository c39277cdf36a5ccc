//! The plugin reaches a cluster in the ways that kubectl does: through a proxy, and with an OIDC token that has expired.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use tempfile::TempDir;

use crate::support::*;

/// A server that is killed when this is dropped.
pub struct Server(Child);

impl Server {
    pub fn start(command: &mut Command) -> Self {
        Self(command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn without_proxies(mut command: Command) -> Command {
    for name in ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    command
}

/// It runs on the cluster's network, where the API server has an address that is not loopback's.
#[test]
#[ignore = "needs the test cluster: run make test"]
fn the_proxy_is_used_when_kubectl_uses_it() {
    need_tools(&["tinyproxy"]);
    let (folder, namespace) = (TempDir::new().unwrap(), Namespace::solo("proxied"));
    let [settings, log, with_url] = ["settings", "log", "kubeconfig"].map(|name| folder.path().join(name));
    let text = format!("Listen 127.0.0.1\nPort 3128\nBasicAuth ann swordfish\nLogLevel Connect\nLogFile {log:?}\n");
    fs::write(&settings, text).unwrap();
    let _proxy = Server::start(command("hack/cluster").args(["exec", "tinyproxy", "-d", "-c"]).arg(&settings));
    let address = "ann:swordfish@127.0.0.1:3128";
    fs::copy(cluster_dir().join("inside.conf"), &with_url).unwrap();
    let set_url = ["config", "set-cluster", "test", &format!("--proxy-url=http://{address}")];
    run(command("kubectl").env("KUBECONFIG", &with_url).args(set_url), "");

    let tunnels = || fs::read_to_string(&log).unwrap_or_default().matches("CONNECT 10.96.0.1:443").count();
    let is_proxied = |variables: &str, program: &[&str]| {
        let (before, mut inside) = (tunnels(), without_proxies(command("hack/cluster")));
        inside.args(["exec", "env"]).args(variables.split(' ')).args(program).args(["-n", &namespace.name]);
        attempt(&mut inside, "").map(|_| tunnels() > before)
    };
    let (kubectl, plugin) = (["kubectl", "get", "--raw=/version"], [BINARY, "diagnose"]);
    until("the proxy listens", || is_proxied(&format!("HTTPS_PROXY={address}"), &kubectl).is_ok());
    let rows = [
        (format!("HTTPS_PROXY=http://{address}"), true),
        (format!("https_proxy={address} NO_PROXY=,corp.example,"), true),
        (format!("HTTPS_PROXY=http://{address} NO_PROXY=corp.example,10.96.0.0/12"), false),
        (format!("KUBECONFIG={} NO_PROXY=*", with_url.display()), true),
    ];
    for (variables, expected) in rows {
        for program in [&kubectl[..], &plugin] {
            assert_eq!(is_proxied(&variables, program), Ok(expected), "{program:?} with {variables}");
        }
    }
    let said = is_proxied("HTTPS_PROXY=http://ann:wrong@127.0.0.1:3128", &plugin).unwrap_err();
    let (_, message) = said.split_once("failed:\n").unwrap();
    assert!(message.contains("through the proxy 127.0.0.1:3128") && !message.contains("wrong"), "{message}");
}

fn token(name: &str, seconds_left: i64) -> String {
    let claims = json!({"sub": name, "exp": jiff::Timestamp::now().as_second() + seconds_left});
    format!("e30.{}.c2ln", BASE64_URL_SAFE_NO_PAD.encode(claims.to_string()))
}

/// Both an identity provider that takes each refresh token once, and an API server that takes only its latest token.
struct Provider {
    url: String,
    token: String,
    refreshes: usize,
}

impl Provider {
    fn answer(&mut self, request: &str) -> (u16, Value) {
        if request.starts_with("GET /.well-known/openid-configuration") {
            (200, json!({"token_endpoint": format!("{}/token", self.url)}))
        } else if request.starts_with("POST /token") && request.contains(&format!("refresh_token=r{}", self.refreshes))
        {
            self.refreshes += 1;
            self.token = token(&self.refreshes.to_string(), 3600);
            (200, json!({"access_token": "a", "id_token": self.token, "refresh_token": format!("r{}", self.refreshes)}))
        } else if request.contains(&format!("Bearer {}", self.token)) {
            (200, json!({"kind": "List", "apiVersion": "v1", "metadata": {}, "items": []}))
        } else {
            (401, json!({"kind": "Status", "status": "Failure", "code": 401, "error": "invalid_grant"}))
        }
    }
}

fn serve(provider: &Mutex<Provider>, mut stream: TcpStream) -> Option<()> {
    let (mut reader, mut request) = (BufReader::new(&stream), String::new());
    while !request.ends_with("\r\n\r\n") {
        reader.read_line(&mut request).ok().filter(|count| *count > 0)?;
    }
    let length = request.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut request).ok()?;
    let (code, body) = provider.lock().unwrap().answer(&request);
    let headers = format!("Content-Type: application/json\r\nContent-Length: {}", body.to_string().len());
    write!(stream, "HTTP/1.1 {code} X\r\n{headers}\r\nConnection: close\r\n\r\n{body}").ok()
}

fn write_kubeconfig(path: &Path, url: &str, refresh_token: &str) {
    let authority = cluster_dir().join("ca.crt");
    let settings = json!({
        "idp-issuer-url": url, "idp-certificate-authority": authority, "client-id": "public",
        "id-token": token("old", -60), "refresh-token": refresh_token,
    });
    let kubeconfig = json!({
        "apiVersion": "v1", "kind": "Config", "current-context": "a",
        "clusters": [{"name": "a", "cluster": {"server": url, "certificate-authority": authority}}],
        "users": [{"name": "a", "user": {"auth-provider": {"name": "oidc", "config": settings}}}],
        "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
    });
    fs::write(path, kubeconfig.to_string()).unwrap();
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn an_expired_oidc_token_is_refreshed_without_logging_kubectl_out() {
    let (folder, port, listener) = (TempDir::new().unwrap(), free_port(), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("https://127.0.0.1:{port}");
    let listen =
        format!("OPENSSL-LISTEN:{port},bind=127.0.0.1,fork,reuseaddr,verify=0,cert=apiserver.crt,key=apiserver.key");
    let forward = format!("TCP:{}", listener.local_addr().unwrap());
    let _tls = Server::start(command("socat").current_dir(cluster_dir()).args([listen, forward]).stderr(Stdio::null()));
    let provider = Arc::new(Mutex::new(Provider { url: url.clone(), token: "none".into(), refreshes: 0 }));
    let served = provider.clone();
    std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = serve(&served, stream)));
    until("the provider listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());

    let path = folder.path().join("kubeconfig");
    let plugin = || {
        let mut plugin = without_proxies(command(BINARY));
        plugin.args(["list", "--kubeconfig"]).arg(&path);
        plugin
    };
    write_kubeconfig(&path, &url, "r0");
    run(&mut plugin(), "");
    run(&mut plugin(), "");
    assert_eq!(provider.lock().unwrap().refreshes, 1);
    assert!(fs::read_to_string(&path).unwrap().contains("refresh-token: r1"));

    write_kubeconfig(&path, &url, "r1");
    run(plugin().env("PATH", "").env("SSL_CERT_FILE", cluster_dir().join("ca.crt")), "");
    assert_eq!(provider.lock().unwrap().refreshes, 2, "with no kubectl, it refreshes by itself");

    let said = attempt(&mut plugin(), "").unwrap_err();
    assert!(said.contains("Log in again"), "{said}");
}
