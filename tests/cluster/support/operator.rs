//! The operator under test: a Helm release in a Pod, or the binary as a child process.

use std::{
    fs::{self, File},
    io::{Read, Write},
    net::{SocketAddr, TcpListener, TcpStream},
    path::Path,
    process::{Child, ExitStatus},
    sync::OnceLock,
};

use tempfile::TempDir;

use super::*;

const CHART: &str = "charts/coroner";
const PORT: u16 = 8080;

static SHARED: OnceLock<Operator> = OnceLock::new();

/// Uninstalled or killed when dropped.
pub struct Operator {
    /// Its own namespace, which holds its Lease, its journal and its reports on Nodes.
    pub namespace: String,
    runner: Runner,
}

enum Runner {
    Helm { release: String, values: Value },
    Local { folder: TempDir, address: SocketAddr, child: Child },
}

/// Thresholds short enough to wait for, and Nodes left alone, since other tests' failures are on them too.
pub fn test_config() -> Value {
    json!({"watch": {"nodes": false}, "thresholds": {"recoveredAfter": "5s"}})
}

/// The values that run the binary under test.
pub fn test_values() -> Value {
    let built = fs::metadata(BINARY).unwrap().modified().unwrap();
    json!({
        "image": {"repository": "coroner", "tag": "dev", "pullPolicy": "Never"},
        "crds": {"enabled": false},
        // So that a release's metrics are its leader's.
        "replicas": 1,
        "nodeSelector": {"kubernetes.io/hostname": "node-1"},
        // A rebuilt binary has the same tag, so something else must restart the Pod.
        "podAnnotations": {"test/built": format!("{built:?}")},
        // An unoptimised binary is several times the size of a release.
        "resources": {"requests": {"cpu": "50m"}, "limits": {"memory": "512Mi"}},
        "config": test_config(),
    })
}

impl Operator {
    /// The release that most tests share. It watches every namespace but `solo-*`. Do not disturb it.
    pub fn shared() -> &'static Self {
        SHARED.get_or_init(|| {
            prepare_cluster();
            let config = json!({
                "watch": {"excludeNamespaces": ["solo-*"]},
                "metrics": {"teamLabels": ["team"]},
                // On a busy machine a healthy Pod can be Pending for most of a minute.
                "thresholds": {"stuckAfter": "100s"},
            });
            Self::release("coroner", "coroner", merged(test_values(), json!({"config": config})))
        })
    }

    pub(super) fn shared_if_started() -> Option<&'static Self> {
        SHARED.get()
    }

    /// A release of the test's own, in `home`, once it is ready. It watches only `home` unless `values` say otherwise.
    pub fn install(home: &Namespace, values: Value) -> Self {
        let scoped = merged(test_values(), json!({"config": {"watch": {"namespaces": [home.name]}}}));
        Self::release(&home.name, &unique("coroner"), merged(scoped, values))
    }

    fn release(namespace: &str, release: &str, values: Value) -> Self {
        let mut operator =
            Self { namespace: namespace.to_owned(), runner: Runner::Helm { release: release.to_owned(), values } };
        operator.upgrade(json!({}));
        operator
    }

    /// Changes a release's values, and waits until only its new Pods are left.
    pub fn upgrade(&mut self, changes: Value) {
        let Runner::Helm { release, values } = &mut self.runner else { panic!("only a release can be upgraded") };
        *values = merged(values.take(), changes);
        let args = ["upgrade", "--install", "--create-namespace", release, CHART, "-n", &self.namespace, "-f", "-"];
        run(command("helm").args(args), &values.to_string());
        self.await_ready();
    }

    /// The binary as a child process, once it is ready. It watches only `home` unless `config` says otherwise.
    /// Two with the same `home` are replicas of each other.
    pub fn local(home: &Namespace, config: Value, kubeconfig: &Path) -> Self {
        let operator = Self::spawn(home, config, kubeconfig);
        operator.await_ready();
        operator
    }

    /// The same, without waiting, for an operator that may never be ready.
    pub fn spawn(home: &Namespace, config: Value, kubeconfig: &Path) -> Self {
        let folder = TempDir::new().unwrap();
        let scoped = merged(test_config(), json!({"watch": {"namespaces": [home.name]}}));
        fs::write(folder.path().join("config.yaml"), merged(scoped, config).to_string()).unwrap();
        let copy = folder.path().join("kubeconfig");
        fs::copy(kubeconfig, &copy).unwrap();
        let args = ["config", "set-context", "--current", "--namespace", &home.name];
        run(command("kubectl").env("KUBECONFIG", &copy).args(args), "");
        let (address, child) = start_process(folder.path());
        Self { namespace: home.name.clone(), runner: Runner::Local { folder, address, child } }
    }

    /// The release's name, which is also its Deployment's, its ServiceAccount's and its Lease's.
    pub fn name(&self) -> &str {
        match &self.runner {
            Runner::Helm { release, .. } => release,
            Runner::Local { .. } => "coroner",
        }
    }

    /// The release's Pods.
    pub fn pods(&self) -> Vec<Value> {
        api_list(&format!("{}?labelSelector=app.kubernetes.io/instance%3D{}", self.pods_path(), self.name()))
    }

    fn pods_path(&self) -> String {
        format!("/api/v1/namespaces/{}/pods", self.namespace)
    }

    #[track_caller]
    pub fn await_ready(&self) {
        until("the operator is ready", || match &self.runner {
            Runner::Helm { release, .. } => self.is_rolled_out(release),
            Runner::Local { .. } => self.http("/readyz").is_ok(),
        });
    }

    fn is_rolled_out(&self, release: &str) -> bool {
        let path = format!("/apis/apps/v1/namespaces/{}/deployments/{release}", self.namespace);
        let Some(deployment) = api_get(&path) else { return false };
        let (status, wanted) = (&deployment["status"], deployment["spec"]["replicas"].as_u64().unwrap_or(0));
        let pods = self.pods();
        status["observedGeneration"] == deployment["metadata"]["generation"]
            && status["updatedReplicas"].as_u64().unwrap_or(0) == wanted
            && pods.len() as u64 == wanted
            && pods.iter().all(|pod| has_condition(pod, "Ready") && pod["metadata"]["deletionTimestamp"].is_null())
    }

    /// Replaces a release's Pods, or kills the process if it still runs and starts it again. Waits until it is ready.
    pub fn restart(&mut self) {
        match &mut self.runner {
            Runner::Helm { release, .. } => {
                let selector = format!("app.kubernetes.io/instance={release}");
                kubectl(&["-n", &self.namespace, "delete", "pods", "-l", &selector]);
            }
            Runner::Local { folder, address, child } => {
                end_process(child);
                (*address, *child) = start_process(folder.path());
            }
        }
        self.await_ready();
    }

    /// `kill -9`, for a local operator.
    pub fn kill(&mut self) {
        end_process(self.process());
    }

    /// Sends a signal, such as `TERM` or `STOP`, to a local operator.
    pub fn signal(&mut self, name: &str) {
        run(command("sh").args(["-c", &format!("kill -{name} {}", self.process().id())]), "");
    }

    /// Waits for a local operator to end.
    pub fn await_exit(&mut self) -> ExitStatus {
        eventually("the operator ends", || self.process().try_wait().unwrap())
    }

    /// Where a local operator listens, until it is restarted.
    pub fn local_address(&self) -> Option<SocketAddr> {
        let Runner::Local { address, .. } = &self.runner else { return None };
        Some(*address)
    }

    /// A local operator's process.
    pub fn process(&mut self) -> &mut Child {
        let Runner::Local { child, .. } = &mut self.runner else { panic!("only a local operator is a child process") };
        child
    }

    /// The body of a successful reply from the operator, or from a release's first Pod.
    pub fn http(&self, path: &str) -> Result<String, String> {
        match &self.runner {
            Runner::Helm { .. } => {
                let pods = self.pods();
                let pod = pods.first().and_then(|pod| pod["metadata"]["name"].as_str()).ok_or("it has no Pod")?;
                api_text(&format!("{}/{pod}:{PORT}/proxy{path}", self.pods_path()))
            }
            Runner::Local { address, .. } => http_get(*address, path),
        }
    }

    #[track_caller]
    pub fn metrics(&self) -> Metrics {
        Metrics(eventually("the operator serves its metrics", || self.http("/metrics").ok()))
    }

    /// All that a local operator has logged, restarts included, or the logs of a release's current Pods.
    pub fn log(&self) -> String {
        match &self.runner {
            Runner::Helm { release, .. } => {
                let selector = format!("app.kubernetes.io/instance={release}");
                try_kubectl(&["-n", &self.namespace, "logs", "--tail=-1", "-l", &selector])
                    .unwrap_or_else(|error| error)
            }
            Runner::Local { folder, .. } => fs::read_to_string(folder.path().join("log")).unwrap_or_default(),
        }
    }
}

impl Drop for Operator {
    fn drop(&mut self) {
        if std::thread::panicking() {
            print_section(&format!("the log of {} in {}", self.name(), self.namespace), &self.log());
        }
        match &mut self.runner {
            Runner::Helm { .. } if keep() => {}
            Runner::Helm { release, .. } => {
                attempt(command("helm").args(["uninstall", release, "-n", &self.namespace]), "").ok();
            }
            Runner::Local { child, .. } => end_process(child),
        }
    }
}

fn start_process(folder: &Path) -> (SocketAddr, Child) {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let log = File::options().create(true).append(true).open(folder.join("log")).unwrap();
    let child = command(BINARY)
        .args(["run", "--listen", &address.to_string(), "--config"])
        .arg(folder.join("config.yaml"))
        .env("KUBECONFIG", folder.join("kubeconfig"))
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn();
    (address, child.unwrap())
}

fn end_process(child: &mut Child) {
    child.kill().ok();
    child.wait().ok();
}

/// The body of a successful reply from a plain HTTP server on this machine.
pub fn http_get(address: SocketAddr, path: &str) -> Result<String, String> {
    let exchange = || {
        let mut stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(seconds(10)))?;
        stream.write_all(format!("GET {path} HTTP/1.0\r\nHost: {address}\r\n\r\n").as_bytes())?;
        let mut reply = String::new();
        stream.read_to_string(&mut reply).map(|_| reply)
    };
    let reply = exchange().map_err(|error| error.to_string())?;
    match reply.split_once("\r\n\r\n") {
        Some((head, body)) if head.split(' ').nth(1) == Some("200") => Ok(body.to_owned()),
        _ => Err(reply),
    }
}
