//! Real Prometheus and Alertmanager, with the chart's rules and the example's routes, and a webhook that they notify.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    os::unix::net::{UnixListener, UnixStream},
    sync::{Arc, Mutex},
};

use jiff::Timestamp;
use tempfile::TempDir;

use super::*;

const TARGETS: &str = "targets.json";

/// One alert of one notification.
#[derive(Clone, Debug)]
pub struct Notified {
    pub arrived: Timestamp,
    pub receiver: String,
    pub alert: Value,
}

/// Stopped when dropped.
pub struct Monitoring {
    folder: TempDir,
    /// Prometheus's. Alertmanager, the relay to a local operator and the webhook have those 3, 8 and 9 above it.
    port: u16,
    received: Arc<Mutex<Vec<Notified>>>,
}

impl Monitoring {
    /// Tests that run side by side need ports that are ten apart. `more_rules` are whole files.
    pub fn start(operator: &Operator, port: u16, more_rules: &[Value]) -> Self {
        Self::start_with(operator, port, more_rules, |routes| routes)
    }

    /// The same, with an edit to the example's routes.
    pub fn start_with(operator: &Operator, port: u16, more_rules: &[Value], edit: fn(String) -> String) -> Self {
        let monitoring = Self { folder: TempDir::new().unwrap(), port, received: Arc::default() };
        let received = monitoring.received.clone();
        monitoring.serve("webhook", port + 9, move |body| {
            let (mut notification, arrived): (Value, _) = (serde_json::from_slice(body).unwrap(), Timestamp::now());
            let receiver = notification["receiver"].as_str().unwrap().to_owned();
            let alerts: Vec<Value> = serde_json::from_value(notification["alerts"].take()).unwrap();
            let notified = alerts.into_iter().map(|alert| Notified { arrived, receiver: receiver.clone(), alert });
            received.lock().unwrap().extend(notified);
            String::new()
        });
        let example = |name| fs::read_to_string(format!("{REPO}/deploy/monitoring/{name}")).unwrap();
        let routes = edit(example("alertmanager.yaml")).replace(":9099/", &format!(":{}/", port + 9));
        hack(&["serve", "alertmanager", &monitoring.write("alertmanager.yaml", &routes), &(port + 3).to_string()]);

        let mut rules = vec![chart_rules(operator).to_string(), example("inhibition.yaml")];
        rules.extend(more_rules.iter().map(Value::to_string));
        let files: Vec<_> = rules
            .iter()
            .zip(1..)
            .map(|(text, number)| monitoring.write(&format!("rules-{number}.yaml"), text))
            .collect();
        let config = json!({
            "global": {"scrape_interval": "15s", "external_labels": {"cluster": "test"}},
            "rule_files": files,
            "alerting": {"alertmanagers": [{"static_configs": [{"targets": [format!("{GATEWAY}:{}", port + 3)]}]}]},
            "scrape_configs": [{"job_name": "pods", "honor_labels": true, "file_sd_configs": [{"files": [TARGETS]}]}],
        });
        if let Some(address) = operator.local_address() {
            monitoring.serve("relay", port + 8, move |_| http_get(address, "/metrics").unwrap_or_default());
            let labels = json!({"job": operator.name(), "namespace": operator.namespace});
            let targets = json!([{"targets": [format!("127.0.0.1:{}", port + 8)], "labels": labels}]);
            monitoring.write(TARGETS, &targets.to_string());
        }
        hack(&["serve", "prometheus", &monitoring.write("prometheus.yaml", &config.to_string()), &port.to_string()]);
        monitoring
    }

    fn write(&self, name: &str, text: &str) -> String {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    }

    /// Answers HTTP on the cluster's loopback, which a Unix socket joins to this process.
    fn serve(&self, name: &str, port: u16, answer: impl Fn(&[u8]) -> String + Send + 'static) {
        let socket = self.folder.path().join(name);
        let listener = UnixListener::bind(&socket).unwrap();
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| drop(exchange(&stream, &answer))));
        let listen = format!("TCP-LISTEN:{port},bind=127.0.0.1,fork,reuseaddr");
        hack(&["start", &format!("{name}-{port}"), "socat", &listen, &format!("UNIX:{}", socket.display())]);
    }

    /// Debian's Prometheus has no Kubernetes discovery, so this lists the targets that the ServiceMonitor would give.
    pub fn discover(&self, release: &Operator) {
        let target = |pod: &Value| {
            let labels = json!({"job": release.name(), "namespace": release.namespace, "pod": pod["metadata"]["name"]});
            json!({"targets": [format!("{}:8080", pod["status"]["podIP"].as_str().unwrap())], "labels": labels})
        };
        self.write(TARGETS, &release.pods().iter().map(target).collect::<Value>().to_string());
        until("Prometheus scrapes the new replicas", || {
            let is_scraped =
                |pod: &Value| !self.query(&format!("coroner_ready{{pod={}}}", pod["metadata"]["name"])).is_empty();
            release.pods().iter().all(is_scraped)
        });
    }

    /// What the webhook has heard of the alerts that `wanted` picks, in order.
    pub fn received(&self, wanted: impl Fn(&Value) -> bool) -> Vec<Notified> {
        self.received.lock().unwrap().iter().filter(|notified| wanted(&notified.alert)).cloned().collect()
    }

    /// The series that a query gives. Prometheus refusing it fails the test.
    pub fn query(&self, expression: &str) -> Vec<Value> {
        let url = format!("http://{GATEWAY}:{}/api/v1/query", self.port);
        let reply = curl(&[&url, "--data-urlencode", &format!("query={expression}")]).unwrap();
        serde_json::from_value(serde_json::from_str::<Value>(&reply).unwrap()["data"]["result"].take()).unwrap()
    }

    /// The alerts that Alertmanager inhibits.
    pub fn inhibited(&self) -> Vec<Value> {
        let reply = curl(&[&format!("http://{GATEWAY}:{}/api/v2/alerts?active=false", self.port + 3)]).unwrap();
        serde_json::from_str(&reply).unwrap()
    }
}

impl Drop for Monitoring {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let line = |Notified { arrived, receiver, alert }: &Notified| {
                format!("{arrived:.0} {receiver} {} {}", alert["status"], alert["labels"])
            };
            print_section("alerts received", &self.received(|_| true).iter().map(line).collect::<Vec<_>>().join("\n"));
        }
        for (service, above) in [("prometheus", 0), ("alertmanager", 3), ("relay", 8), ("webhook", 9)] {
            attempt(command("hack/cluster").args(["stop", &format!("{service}-{}", self.port + above)]), "").ok();
        }
    }
}

fn exchange(mut stream: &UnixStream, answer: impl Fn(&[u8]) -> String) -> std::io::Result<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let reply = answer(&body);
    let head = "HTTP/1.1 200 OK\r\nContent-Type: text/plain; version=0.0.4\r\nConnection: close";
    write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{reply}", reply.len())
}

fn chart_rules(operator: &Operator) -> Value {
    let values = "--set=prometheusRule.enabled=true,config.metrics.teamLabels={team}";
    let args = ["template", operator.name(), "charts/coroner", values, "--show-only=templates/prometheusrule.yaml"];
    serde_saphyr::from_str::<Value>(&run(command("helm").args(args), "")).unwrap()["spec"].take()
}
