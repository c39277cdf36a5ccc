//! Keeps out other sites and other users of the machine, and tells the browser to trust nothing in a page.

use std::{io, net::IpAddr, sync::Arc};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{
        HeaderMap, HeaderValue, Uri,
        header::{HOST, SET_COOKIE},
        uri::Authority,
    },
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use ring::{
    digest::{SHA256, digest},
    rand::{SystemRandom, generate},
};
use tokio::sync::Semaphore;

use super::{
    links::{self, Query},
    peer::Connection,
    problem::Problem,
};

const REQUESTS_AT_ONCE: usize = 128;
const HEADERS: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

pub struct Guard {
    key: Option<Key>,
    requests: Semaphore,
}

/// A secret of this run, which the printed link exchanges for a cookie.
struct Key {
    secret: String,
    /// Cookies take no notice of ports, so their names must, or two runs would sign each other out.
    cookie: String,
}

impl Guard {
    /// For a server with no credentials of its own, where each request's token decides.
    pub fn open() -> Self {
        Self { key: None, requests: Semaphore::new(REQUESTS_AT_ONCE) }
    }

    pub fn with_key(port: u16) -> io::Result<Self> {
        let random = generate::<[u8; 16]>(&SystemRandom::new()).map_err(|_| io::Error::other("no random numbers"))?;
        let secret = format!("{:032x}", u128::from_be_bytes(random.expose()));
        Ok(Self { key: Some(Key { secret, cookie: format!("coroner-key-{port}") }), ..Self::open() })
    }

    pub fn query(&self) -> String {
        self.key.as_ref().map(|key| format!("?key={}", key.secret)).unwrap_or_default()
    }
}

pub async fn check(
    State(guard): State<Arc<Guard>>,
    ConnectInfo(connection): ConnectInfo<Connection>,
    request: Request,
    next: Next,
) -> Response {
    let key = guard.key.as_ref().filter(|_| !request.uri().path().starts_with("/assets/"));
    let turned_back = key.and_then(|key| key.intercept(request.uri(), request.headers()));
    let mut response = match (turned_back, guard.requests.try_acquire()) {
        (Some(response), _) => response,
        (None, Ok(_turn)) if key.is_some() && is_from_another_user(connection).await => {
            Problem::another_user().into_response()
        }
        (None, Ok(_turn)) => next.run(request).await,
        (None, Err(_)) => Problem::busy().into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn is_from_another_user(connection: Connection) -> bool {
    tokio::task::spawn_blocking(move || connection.is_from_another_user()).await.unwrap_or(true)
}

impl Key {
    /// The answer to a request that may not go on to its page.
    fn intercept(&self, uri: &Uri, headers: &HeaderMap) -> Option<Response> {
        if !headers.get(HOST).and_then(|host| host.to_str().ok()).is_some_and(cannot_be_rebound) {
            return Some(Problem::wrong_host().into_response());
        }
        let query = Query::of(uri);
        if self.is(query.get("key")) {
            let cookie = format!("{}={}; Path=/; HttpOnly; SameSite=Lax", self.cookie, self.secret);
            let page = query.link(&format!("/{}", uri.path().trim_start_matches(['/', '\\'])), &[("key", "")]);
            return Some(([(SET_COOKIE, cookie)], Redirect::to(&page)).into_response());
        }
        let is_known = links::cookies(headers, &self.cookie).any(|value| self.is(value));
        (!is_known).then(|| Problem::no_key().into_response())
    }

    /// Comparing digests takes a time that says nothing about the secret.
    fn is(&self, given: &str) -> bool {
        digest(&SHA256, given.as_bytes()).as_ref() == digest(&SHA256, self.secret.as_bytes()).as_ref()
    }
}

/// Another site can point a name of its own at this address. It cannot do that with an address, or with `localhost`.
fn cannot_be_rebound(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host();
    name.eq_ignore_ascii_case("localhost") || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_and_localhost_are_hosts() {
        for host in ["127.0.0.1:8080", "localhost:1", "LOCALHOST", "[::1]:8080", "192.0.2.7"] {
            assert!(cannot_be_rebound(host), "{host}");
        }
        for host in ["", "example.com:8080", "127.0.0.1.example.com", "localhost.example.com", "localhost@example.com"]
        {
            assert!(!cannot_be_rebound(host), "{host}");
        }
    }
}
