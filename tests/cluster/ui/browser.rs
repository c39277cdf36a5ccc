//! Headless Chromium, driven over its debugging pipe, so that it needs no driver and opens no port.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
};

use tempfile::TempDir;

use crate::support::*;

const FLAGS: &str = "--remote-debugging-pipe --disable-gpu --disable-quic --no-first-run --no-proxy-server \
                     --disable-background-networking --disable-component-update --disable-sync --window-size=1280,800";

/// One tab. Ended when dropped.
pub struct Browser {
    child: Child,
    replies: BufReader<ChildStdout>,
    session: Option<String>,
    last_id: u64,
    /// Uncaught exceptions, and whatever the content security policy refused.
    pub complaints: Vec<String>,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        need_tools(&["chromium"]);
        let profile = TempDir::new().unwrap();
        // Chromium does not start as root with its sandbox.
        let sandbox = if rustix::process::geteuid().is_root() { "--no-sandbox" } else { "" };
        let script = format!("exec chromium {FLAGS} {sandbox} --user-data-dir=\"$0\" 3<&0 4>&1 <>/dev/null >&0 2>&0");
        let mut shell = command("sh");
        let mut child = shell
            .args(["-c", &script])
            .arg(profile.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self { child, replies, session: None, last_id: 0, complaints: Vec::new(), _profile: profile };
        browser.call(
            "Browser.grantPermissions",
            json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
        );
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let session = browser.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = session["sessionId"].as_str().map(str::to_owned);
        for domain in ["Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser
    }

    /// Gives null for a call that fails, as one does while a page is being replaced.
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let request = json!({"id": self.last_id, "method": method, "params": parameters});
        write!(self.child.stdin.as_ref().unwrap(), "{}\0", merged(request, json!({"sessionId": self.session})))
            .unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has ended");
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"] == self.last_id {
                return message["result"].take();
            }
            if message["method"] == "Runtime.exceptionThrown"
                || message["params"]["entry"]["source"] == "security"
                || (message["method"] == "Runtime.consoleAPICalled" && message["params"]["type"] == "error")
            {
                self.complaints.push(message.to_string());
            }
        }
    }

    /// Null if it throws.
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let parameters = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        self.call("Runtime.evaluate", parameters)["result"]["value"].take()
    }

    #[track_caller]
    pub fn await_true(&mut self, expression: &str) {
        until(expression, || self.evaluate(&format!("document.readyState === 'complete' && !!({expression})")) == true);
    }

    #[track_caller]
    pub fn await_text(&mut self, text: &str) {
        self.await_true(&format!("document.body.innerText.includes({})", json!(text)));
    }

    /// The text of the first element that matches.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.evaluate(&format!("document.querySelector({}).innerText", json!(selector)));
        text.as_str().unwrap_or_else(|| panic!("nothing matches {selector}")).to_owned()
    }

    pub fn open(&mut self, url: &str) {
        self.leaving(|browser| drop(browser.call("Page.navigate", json!({"url": url}))));
    }

    /// Waits for the page that the action leads to.
    pub fn leaving(&mut self, action: impl FnOnce(&mut Self)) {
        self.evaluate("window.isLeft = true");
        action(self);
        self.await_true("!window.isLeft");
    }

    pub fn follow(&mut self, selector: &str) {
        self.leaving(|browser| browser.click(selector));
    }

    /// With the mouse, so that what is covered or hidden cannot be clicked.
    pub fn click(&mut self, selector: &str) {
        let centre = self.evaluate(&format!(
            "{{ const it = document.querySelector({}); it.scrollIntoView({{block: 'center'}}); \
               const box = it.getClientRects()[0]; [box.x + box.width / 2, box.y + box.height / 2] }}",
            json!(selector)
        ));
        assert!(centre.is_array(), "nothing visible matches {selector} in:\n{}", self.text("body"));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": centre[0], "y": centre[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// `\t` is Tab, and `\r` is Enter.
    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            let (name, code) = match key {
                '\t' => ("Tab".into(), 9),
                '\r' => ("Enter".into(), 13),
                key => (key.to_string(), 0),
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({"type": kind, "key": name, "text": key, "windowsVirtualKeyCode": code});
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    /// Adds the header that a sign-in proxy would.
    pub fn sign_in(&mut self, token: &str) {
        self.call("Network.setExtraHTTPHeaders", json!({"headers": {"Authorization": format!("Bearer {token}")}}));
    }

    /// Clicks a button that copies, and gives what it copied.
    pub fn copied_by(&mut self, selector: &str) -> String {
        self.evaluate("navigator.clipboard.writeText('')");
        self.click(selector);
        let read = |text: Value| text.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
        eventually("it is copied", || read(self.evaluate("navigator.clipboard.readText()")))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It ends, with its helpers, when its pipe closes.
        drop(self.child.stdin.take());
        std::io::copy(&mut self.replies, &mut std::io::sink()).ok();
        self.child.wait().ok();
    }
}
