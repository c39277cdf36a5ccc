//! `coroner diagnose` on a namespace, live and from what `kubectl` saves of it.

use std::{fs, path::Path};

use super::*;

/// A run of `coroner diagnose`, and what is saved for it.
#[derive(Default)]
pub struct OneOff<'a> {
    /// Saved beside Pods, Deployments, their ReplicaSets and Events.
    pub kinds: &'a str,
    /// Namespaces whose objects are saved too.
    pub others: &'a [&'a str],
    pub config: Option<Value>,
    pub args: &'a [&'a str],
}

impl Namespace {
    /// The reports from the cluster and from files, once `lacks` finds nothing amiss in each. A container that restarts
    /// while it is being saved or read can be caught with no log, so it may take another try.
    #[track_caller]
    pub fn diagnosed_both_ways(&self, how: &OneOff, lacks: impl Fn(&[Value]) -> Option<String>) -> [Vec<Value>; 2] {
        let attempt = |from_files: bool| {
            let folder = tempfile::tempdir().unwrap();
            let (config, saved) = (folder.path().join("config.yaml"), folder.path().join("saved"));
            fs::write(&config, how.config.clone().unwrap_or(json!({})).to_string()).unwrap();
            let mut diagnose = command(BINARY);
            diagnose.args(["diagnose", "-o", "json", "-n", &self.name]).args(how.args).arg("--config").arg(config);
            if from_files {
                self.save(how, &saved);
                diagnose.arg(saved);
            }
            let mut list: Value = serde_json::from_str(&run(&mut diagnose, "")).unwrap();
            let reports: Vec<Value> = serde_json::from_value(list["items"].take()).unwrap();
            let Some(lack) = lacks(&reports) else { return Some(reports) };
            println!("diagnose (from files: {from_files}) lacks {lack} in:");
            for report in &reports {
                let (spec, status) = (&report["spec"], &report["status"]);
                let (name, summary) = (&spec["subject"]["name"], &status["diagnosis"]["summary"]);
                println!("  {name} {summary} {} {}", status["root"]["name"], spec["change"]);
            }
            None
        };
        [eventually("diagnose agrees", || attempt(false)), eventually("diagnose agrees from files", || attempt(true))]
    }

    fn save(&self, how: &OneOff, folder: &Path) {
        fs::create_dir(folder).unwrap();
        let kinds = format!("pods,events,replicasets,deployments,{}", how.kinds);
        for namespace in [self.name.as_str()].iter().chain(how.others) {
            let objects = kubectl(&["-n", namespace, "get", &kinds, "--show-managed-fields", "-o", "yaml"]);
            fs::write(folder.join(format!("{namespace}.yaml")), objects).unwrap();
        }
        for pod in self.list("pods").iter().map(|pod| pod["metadata"]["name"].as_str().unwrap()) {
            if let Ok(log) = api_text(&format!("/api/v1/namespaces/{self}/pods/{pod}/log")) {
                fs::write(folder.join(format!("{pod}.log")), log).unwrap();
            }
        }
    }
}
