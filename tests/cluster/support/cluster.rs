//! The test cluster, and the programs that drive it. The ambient kubeconfig is never read.

use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{LazyLock, Once},
    time::Duration,
};

use kube::config::{KubeConfigOptions, Kubeconfig};
use serde_json::Value;

pub const REPO: &str = env!("CARGO_MANIFEST_DIR");
pub const BINARY: &str = env!("CARGO_BIN_EXE_coroner");
/// Where Pods, and programs on the cluster's network, reach what `hack/cluster start` and `serve` run.
pub const GATEWAY: &str = "10.200.0.1";

/// What `hack/cluster env` exports, or why there is no cluster.
static ENVIRONMENT: LazyLock<Result<BTreeMap<String, String>, String>> = LazyLock::new(|| {
    let exports = attempt(Command::new("hack/cluster").arg("env").current_dir(REPO), "")?;
    let path = std::env::var("PATH").unwrap_or_default();
    let words = shlex::split(&exports).unwrap_or_default();
    let pairs = words.iter().filter_map(|word| word.split_once('='));
    Ok(pairs.map(|(name, value)| (name.to_owned(), value.replace("$PATH", &path))).collect())
});

fn environment() -> &'static BTreeMap<String, String> {
    ENVIRONMENT.as_ref().unwrap_or_else(|error| panic!("this test needs the test cluster: run `make test`\n{error}"))
}

/// The administrator's kubeconfig.
pub fn kubeconfig() -> PathBuf {
    PathBuf::from(&environment()["KUBECONFIG"])
}

/// The folder that holds the cluster's state and logs.
pub fn cluster_dir() -> &'static Path {
    Path::new(&environment()["CORONER_CLUSTER_DIR"])
}

/// A command that runs in the repository, with the cluster's kubeconfig and tools.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.envs(environment()).current_dir(REPO);
    command
}

/// Runs a command with the given input. Gives its output, or an error that quotes it.
pub fn attempt(command: &mut Command, input: &str) -> Result<String, String> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let name = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|error| format!("`{name}` did not start: {error}"))?;
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A command that stops reading has failed, and says why itself.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    if output.status.success() { Ok(stdout.into_owned()) } else { Err(format!("`{name}` failed:\n{stdout}{stderr}")) }
}

/// The same, for a command that must succeed.
#[track_caller]
pub fn run(command: &mut Command, input: &str) -> String {
    match attempt(command, input) {
        Ok(output) => output,
        Err(error) => panic!("{error}"),
    }
}

#[track_caller]
pub fn kubectl(args: &[&str]) -> String {
    run(command("kubectl").args(args), "")
}

pub fn try_kubectl(args: &[&str]) -> Result<String, String> {
    attempt(command("kubectl").args(args), "")
}

/// Applies YAML or JSON that names its own namespace, or needs none.
#[track_caller]
pub fn apply(manifest: &str) {
    run(command("kubectl").args(["apply", "--server-side", "--force-conflicts", "-f", "-"]), manifest);
}

/// Runs `hack/cluster`, as in `hack(&["reboot", "node-2"])`.
#[track_caller]
pub fn hack(args: &[&str]) -> String {
    run(command("hack/cluster").args(args), "")
}

/// Fetches programs by their names in `hack/lib/catalogue.sh`, so that [`command`] finds them.
#[track_caller]
pub fn need_tools(names: &[&str]) {
    run(command("hack/tools").args(names), "");
}

/// Installs the CRD, as the binary under test defines it.
pub fn install_crd() {
    apply(&run(command(BINARY).args(["generate", "crd"]), ""));
    super::until("reports are served", || api_get("/apis/coroner.dev/v1alpha1/failurereports?limit=1").is_some());
    super::until("rules are served", || api_get("/apis/coroner.dev/v1alpha1/failurerules?limit=1").is_some());
}

/// Puts the CRD and the image `coroner:dev` on the cluster, once for the whole run.
pub fn prepare_cluster() {
    static ONCE: Once = Once::new();
    environment();
    ONCE.call_once(|| {
        install_crd();
        run(command("hack/dev-image").arg(BINARY), "");
    });
}

/// Polling with kubectl would take more CPU than the cluster does, so reads go through one client.
static CLIENT: LazyLock<(tokio::runtime::Runtime, kube::Client)> = LazyLock::new(|| {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let client = runtime.block_on(async {
        let file = Kubeconfig::read_from(kubeconfig()).unwrap();
        let mut config = kube::Config::from_custom_kubeconfig(file, &KubeConfigOptions::default()).await.unwrap();
        config.proxy_url = None;
        kube::Client::try_from(config).unwrap()
    });
    (runtime, client)
});

/// The body at an API path.
pub fn api_text(path: &str) -> Result<String, String> {
    environment();
    let (runtime, client) = &*CLIENT;
    let request = http::Request::get(path).body(Vec::new()).unwrap();
    let reply =
        runtime.block_on(async { tokio::time::timeout(Duration::from_secs(30), client.request_text(request)).await });
    reply.map_err(|_| format!("GET {path} timed out"))?.map_err(|error| format!("GET {path} failed: {error}"))
}

/// The object at an API path, such as `/api/v1/nodes/node-2`, if it can be read.
pub fn api_get(path: &str) -> Option<Value> {
    serde_json::from_str(&api_text(path).ok()?).ok()
}

/// The items at an API path. Waits out an API server that is restarting, so an empty list always means "none".
#[track_caller]
pub fn api_list(path: &str) -> Vec<Value> {
    let mut list = super::eventually(&format!("{path} can be listed"), || api_get(path));
    serde_json::from_value(list["items"].take()).unwrap_or_default()
}

/// Fetches a URL on the cluster's network.
pub fn curl(args: &[&str]) -> Result<String, String> {
    attempt(command("hack/cluster").args(["exec", "curl", "-fsS", "--noproxy", "*", "--max-time", "20"]).args(args), "")
}

/// Whether an object has the condition with status `True`.
pub fn has_condition(object: &Value, condition: &str) -> bool {
    let mut conditions = object["status"]["conditions"].as_array().into_iter().flatten();
    conditions.any(|entry| entry["type"] == condition && entry["status"] == "True")
}
