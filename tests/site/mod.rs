//! `coroner ui` as a child process, and a client for it. The command line's tests and the cluster's share these.

#![allow(dead_code, reason = "neither uses every helper")]

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::Duration,
};

/// What a workload might print that a browser could take for markup.
pub const MARKUP: &str = r#"</code></pre><script>window.ran=1</script><img src=x onerror=window.ran=1>"'&amp;"#;

/// Ended when dropped.
pub struct Site {
    /// The line that it printed.
    pub url: String,
    pub address: String,
    child: Child,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Site {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::inherit()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap_or_default().to_owned();
        let site = Self { url: line.trim().into(), address, child };
        assert!(site.url.starts_with("http://127.0.0.1:"), "it printed {line:?}");
        site
    }

    /// With exactly these headers, and a `Host` unless they have one.
    pub fn request(&self, path: &str, headers: &[&str]) -> Reply {
        let host = Some(format!("Host: {}", self.address)).filter(|_| !headers.iter().any(|it| it.starts_with("Host")));
        let headers: String = headers.iter().copied().chain(host.as_deref()).flat_map(|it| [it, "\r\n"]).collect();
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(180))).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n{headers}\r\n").unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head: head.into(), body: body.into() }
    }

    /// The header of a browser that has opened the printed link.
    pub fn cookie(&self) -> String {
        let reply = self.request(self.url.split_once(&self.address).unwrap().1, &[]);
        format!("Cookie: {}", reply.header("set-cookie").split(';').next().unwrap())
    }

    /// As that browser.
    pub fn get(&self, path: &str) -> Reply {
        self.request(path.split('#').next().unwrap(), &[&self.cookie()])
    }

    /// As a sign-in proxy would pass a request on.
    pub fn get_as(&self, token: &str, path: &str) -> Reply {
        self.request(path, &[&format!("Authorization: Bearer {token}")])
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }

    #[track_caller]
    pub fn says(&self, status: u16, words: &[&str]) -> &Self {
        assert_eq!(self.status, status, "{}", self.body);
        words.iter().for_each(|word| assert!(self.body.contains(word), "no {word:?} in:\n{}", self.body));
        self
    }

    #[track_caller]
    pub fn never_says(&self, words: &[&str]) -> &Self {
        words.iter().for_each(|word| assert!(!self.body.contains(word), "{word:?} is in:\n{}", self.body));
        self
    }

    /// Where its links lead within the site.
    pub fn links(&self) -> Vec<String> {
        let targets = self.body.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next());
        targets.filter(|link| link.starts_with('/')).map(|link| link.replace("&#38;", "&")).collect()
    }
}
