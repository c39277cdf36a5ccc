//! What went wrong, and what to do about it.

use askama::Template;
use axum::{
    http::{HeaderValue, StatusCode, header::WWW_AUTHENTICATE},
    response::{Html, IntoResponse, Response},
};

use super::links;
use crate::{
    query::cluster::{self, Error},
    view::{Inline, shell_word},
};

pub struct Problem(Box<Page>);

#[derive(Default, Template)]
#[template(path = "problem.html", config = "src/web/askama.toml")]
struct Page {
    status: StatusCode,
    title: &'static str,
    paragraphs: Vec<Inline>,
    command: Inline,
    /// In the API server's or the client's own words.
    detail: Inline,
    way_on: Option<(&'static str, String)>,
    asks_for_namespace: bool,
    /// Whether the script loads the page again once that works.
    retries: bool,
}

impl Page {
    fn new(status: StatusCode, title: &'static str, paragraphs: &[&str]) -> Self {
        Self { status, title, paragraphs: paragraphs.iter().map(Inline::new).collect(), ..Self::default() }
    }

    fn not_found(title: &'static str, paragraphs: &[&str]) -> Self {
        Self {
            way_on: Some(("See what is failing now", "/".into())),
            ..Self::new(StatusCode::NOT_FOUND, title, paragraphs)
        }
    }
}

impl From<Page> for Problem {
    fn from(page: Page) -> Self {
        Self(Box::new(page))
    }
}

impl Problem {
    pub fn no_such_page() -> Self {
        Page::not_found("There is no such page", &["Check that the whole link was copied."]).into()
    }

    pub fn not_in_the_files() -> Self {
        Page::not_found("The files hold no such report", &["The link may be from other files, or from a cluster."])
            .into()
    }

    pub fn expired(namespace: &str, name: &str) -> Self {
        let text = format!(
            "Namespace {namespace} has no report called {name}. A report is deleted with its namespace, 7 days after \
             its last failure unless reports.retention says otherwise, or sooner to make room for others."
        );
        let archive = "If Coroner has an archive, a copy of the report is there, beside its logs.";
        let stem = name.rsplit_once('-').map_or(name, |(stem, _)| stem);
        let others = links::to("/", &[("namespace", namespace), ("state", "all"), ("q", stem)]);
        let page = Page::not_found("This report has expired, or was deleted", &[&text, archive]);
        Page { way_on: Some(("Look for other reports on the same workload", others)), ..page }.into()
    }

    pub fn no_log(text: &str, report: String) -> Self {
        Page { way_on: Some(("Back to the incident", report)), ..Page::not_found("This log is not kept", &[text]) }
            .into()
    }

    pub fn bad_parameter(text: &str) -> Self {
        Page { status: StatusCode::BAD_REQUEST, ..Page::not_found("This link is not valid", &[text]) }.into()
    }

    pub fn busy() -> Self {
        let text = "Too many requests are waiting for the API server. This page tries again by itself.";
        Page { retries: true, ..Page::new(StatusCode::SERVICE_UNAVAILABLE, "Coroner's page is busy", &[text]) }.into()
    }

    pub fn wrong_host() -> Self {
        let text = "So that other sites cannot read it, this page answers only to an IP address or to localhost. \
                    Open the link that was printed in the terminal.";
        Page::new(StatusCode::FORBIDDEN, "This page does not answer to that name", &[text]).into()
    }

    pub fn no_key() -> Self {
        let text = "The link that was printed in the terminal holds a key, which keeps out other sites and other \
                    users of this machine. Each run has a new one. Open that link, with cookies allowed.";
        Page::new(StatusCode::FORBIDDEN, "Open the link from your terminal", &[text]).into()
    }

    pub fn another_user() -> Self {
        let text = "This page answers only to the user of this machine who started it. Run it as the user that your \
                    browser runs as.";
        Page::new(StatusCode::FORBIDDEN, "This page belongs to another user", &[text]).into()
    }

    pub fn no_token() -> Self {
        let text = "This page has no rights of its own, and your request brought no bearer token for the cluster. \
                    Open it through your sign-in proxy, or run it with your own kubeconfig:";
        let page = Page::new(StatusCode::UNAUTHORIZED, "You are not signed in", &[text]);
        Page { command: Inline::new("kubectl coroner ui"), ..page }.into()
    }

    pub fn which_namespace() -> Self {
        let text = "You may not list reports in all namespaces. Name one in which you may, and this browser will \
                    remember it. The built-in role view is enough.";
        Page { asks_for_namespace: true, ..Page::new(StatusCode::FORBIDDEN, "Which namespace?", &[text]) }.into()
    }

    pub fn of_cluster(error: &Error, is_visitors_token: bool, program: &str) -> Self {
        let lost = |text: String, detail: &str| {
            let next =
                "This says nothing about your workloads. The page comes back by itself when the API server does.";
            let page = Page::new(StatusCode::SERVICE_UNAVAILABLE, "The cluster cannot be read", &[&text, next]);
            Page { detail: Inline::new(detail), retries: true, ..page }
        };
        let page = match error {
            Error::Name(name) => return Self::bad_parameter(&format!("{} is not a valid name.", shell_word(name))),
            Error::NotInstalled => {
                let text = "This cluster has no FailureReport resource (failurereports.coroner.dev), which Coroner's \
                            Helm chart installs. To look at what is failing now, with nothing installed:";
                let page = Page::new(StatusCode::SERVICE_UNAVAILABLE, "Coroner is not installed", &[text]);
                Page { command: Inline::new(format!("{program} diagnose")), retries: true, ..page }
            }
            Error::Forbidden { action, said } => {
                let text = format!(
                    "You may not {action}. Ask an administrator for the built-in role view there, or for get, list \
                     and watch on failurereports.coroner.dev."
                );
                let page = Page::new(StatusCode::FORBIDDEN, "You do not have permission", &[&text]);
                Page { detail: Inline::new(said), asks_for_namespace: true, ..page }
            }
            Error::Unauthorised { .. } => {
                let text = if is_visitors_token {
                    "Sign in again. If that does not help, ask an administrator whether the API server trusts the \
                     issuer and the audience of the sign-in proxy's tokens."
                } else {
                    "Log in to the cluster again, and then start this page again from your terminal."
                };
                Page::new(StatusCode::UNAUTHORIZED, "The cluster does not accept your credentials", &[text])
            }
            Error::Unreachable { server, reason } => {
                lost(format!("The API server at {server} cannot be reached. Check the network and any VPN."), reason)
            }
            Error::Timeout { server, timeout, .. } => lost(format!("{server} did not answer within {timeout}."), ""),
            Error::Failed { action, source } => {
                lost(format!("The request to {action} failed."), &cluster::reason(source))
            }
            Error::Kubeconfig(reason) => lost("The kubeconfig cannot be used.".into(), reason),
        };
        page.into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = (self.0.status, Html(self.0.render().unwrap_or_default())).into_response();
        if self.0.status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
