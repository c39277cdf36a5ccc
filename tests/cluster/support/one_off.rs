//! `coroner diagnose` on a namespace, live and from what `kubectl get` saves of it.

use super::*;

impl Namespace {
    /// The reports from each way of diagnosing. `kinds` are saved beside Pods, their owners and Events.
    #[track_caller]
    pub fn diagnosed_both_ways(&self, kinds: &str, config: &Value) -> [Vec<Value>; 2] {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
        let kinds = format!("pods,events,replicasets,deployments,{kinds}");
        std::fs::write(path("saved.yaml"), self.kubectl(&["get", &kinds, "--show-managed-fields", "-o", "yaml"]))
            .unwrap();
        std::fs::write(path("config.yaml"), config.to_string()).unwrap();
        [vec![], vec![path("saved.yaml")]].map(|files| {
            let args = ["diagnose", "-o", "json", "-n", &self.name, "--config", &path("config.yaml")];
            let list: Value = serde_json::from_str(&run(command(BINARY).args(args).args(files), "")).unwrap();
            list["items"].as_array().unwrap().clone()
        })
    }
}
