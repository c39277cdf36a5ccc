//! What every page has around it.

use askama::Template;
use axum::{
    http::{StatusCode, header::SET_COOKIE},
    response::{AppendHeaders, Html, IntoResponse, Response},
};

use super::{
    links,
    source::{self, Visitor},
};
use crate::view::Inline;

#[derive(Default)]
pub struct Frame {
    pub title: Inline,
    /// The tab that is open, if any.
    pub tab: &'static str,
    /// The namespace that the tabs keep to.
    pub namespace: String,
    /// What the page shows, and as of when.
    pub as_of: String,
    /// Whether the script keeps the page current.
    pub is_live: bool,
}

impl Frame {
    pub fn new(title: impl AsRef<str>, tab: &'static str, visitor: &Visitor) -> Self {
        let now = visitor.context.now;
        let as_of = match visitor.files() {
            Some(_) if now == jiff::Timestamp::default() => "Saved files".into(),
            Some(_) => format!("Saved files, as of {}", crate::view::moment(now)),
            None => format!("As of {} UTC", now.strftime("%H:%M:%S")),
        };
        Self { title: Inline::new(title), tab, namespace: visitor.query.get("namespace").into(), as_of, is_live: false }
    }

    /// For a page that changes as the cluster does.
    pub fn live(self, visitor: &Visitor) -> Self {
        Self { is_live: visitor.files().is_none(), ..self }
    }

    pub fn tabs(&self) -> [(&'static str, String); 2] {
        [("Now", "/"), ("Trends", "/trends")]
            .map(|(tab, path)| (tab, links::to(path, &[("namespace", &self.namespace)])))
    }
}

/// `namespace` is the one that the page showed, if it showed only one.
pub fn respond(page: &impl Template, namespace: &str) -> Response {
    match page.render() {
        Ok(html) => {
            (AppendHeaders(source::remembering(namespace).map(|it| (SET_COOKIE, it))), Html(html)).into_response()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}
