//! An HTTP server that keeps what is posted to it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    os::unix::net::UnixListener,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use tempfile::TempDir;

use super::*;

#[derive(Default)]
struct State {
    /// Each request's path and body.
    received: Mutex<Vec<(String, Value)>>,
    is_stalled: AtomicBool,
}

/// It answers 503 under `/dead`, and 200 elsewhere.
pub struct Receiver {
    pub url: String,
    state: Arc<State>,
    /// What joins it to the cluster's network.
    service: Option<(String, TempDir)>,
}

impl Receiver {
    /// For a local operator.
    pub fn local() -> Self {
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<State>::default());
        let (url, shared) = (format!("http://{}", listener.local_addr().unwrap()), state.clone());
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| shared.take(stream)));
        Self { url, state, service: None }
    }

    /// For Pods, and programs on the cluster's network. Tests that run side by side need different ports.
    pub fn in_cluster(port: u16) -> Self {
        let (folder, name, state) = (TempDir::new().unwrap(), format!("receiver-{port}"), Arc::<State>::default());
        let socket = folder.path().join("socket");
        let (listener, shared) = (UnixListener::bind(&socket).unwrap(), state.clone());
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| shared.take(stream)));
        let listen = format!("TCP-LISTEN:{port},bind={GATEWAY},fork,reuseaddr");
        hack(&["start", &name, "socat", &listen, &format!("UNIX:{}", socket.display())]);
        Self { url: format!("http://{GATEWAY}:{port}"), state, service: Some((name, folder)) }
    }

    /// While it is stalled, it keeps each request and does not answer.
    pub fn set_stalled(&self, is_stalled: bool) {
        self.state.is_stalled.store(is_stalled, Ordering::Relaxed);
    }

    /// The bodies that were posted to a path, in order.
    pub fn received(&self, path: &str) -> Vec<Value> {
        let all = self.state.received.lock().unwrap();
        all.iter().filter(|(own, _)| own == path).map(|(_, body)| body.clone()).collect()
    }

    /// Each incident of Coroner's JSON messages to a path.
    pub fn incidents(&self, path: &str) -> Vec<Value> {
        self.received(path).iter().flat_map(|message| message["incidents"].as_array().unwrap().clone()).collect()
    }
}

impl State {
    fn take(self: &Arc<Self>, mut stream: impl Read + Write + Send + 'static) {
        let state = self.clone();
        std::thread::spawn(move || {
            let mut reader = BufReader::new(&mut stream);
            let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
            let length =
                head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
            let mut body = vec![0; length?];
            reader.read_exact(&mut body).ok()?;
            let (path, is_stalled) = (head[0].split(' ').nth(1)?, state.is_stalled.load(Ordering::Relaxed));
            state.received.lock().unwrap().push((path.to_owned(), serde_json::from_slice(&body).unwrap()));
            if is_stalled {
                return reader.read_to_end(&mut body).ok().map(drop);
            }
            let status = if path.starts_with("/dead") { "503 Service Unavailable" } else { "200 OK" };
            write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: 2\r\n\r\nok").ok()
        });
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let all = self.state.received.lock().unwrap();
            let lines =
                all.iter().filter(|(path, _)| !path.starts_with("/dead")).map(|(path, body)| format!("{path} {body}"));
            println!("--- received\n{}", lines.collect::<Vec<_>>().join("\n"));
        }
        if let Some((name, _)) = &self.service {
            attempt(command("hack/cluster").args(["stop", name]), "").ok();
        }
    }
}
