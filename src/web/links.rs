//! Reading a request's address and cookies, and writing addresses.

use axum::http::{HeaderMap, Uri, header::COOKIE};
use url::form_urlencoded;

/// Stands in a path for the namespace of a report that has none, such as one on a saved log.
pub const NO_NAMESPACE: &str = "-";

#[derive(Default)]
pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn of(uri: &Uri) -> Self {
        Self(form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).into_owned().collect())
    }

    /// Empty if it is not given.
    pub fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value.trim())
    }

    /// The path with this query, after the changes. An empty value removes its parameter.
    pub fn link(&self, path: &str, changes: &[(&str, &str)]) -> String {
        let own = self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let kept = own.filter(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
        let pairs = kept.chain(changes.iter().copied()).filter(|(_, value)| !value.is_empty());
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        if query.is_empty() { path.to_owned() } else { format!("{path}?{query}") }
    }
}

pub fn to(path: &str, parameters: &[(&str, &str)]) -> String {
    Query::default().link(path, parameters)
}

pub fn report(namespace: &str, name: &str) -> String {
    format!("/reports/{}/{}", segment(if namespace.is_empty() { NO_NAMESPACE } else { namespace }), segment(name))
}

/// `attempt` is an occurrence's ID which, unlike its number, stays the same as others come and go.
pub fn log(report: &str, attempt: &str, line: Option<usize>) -> String {
    to(&format!("{report}/log"), &[("attempt", attempt)]) + &line.map(|line| format!("#L{line}")).unwrap_or_default()
}

pub fn segment(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}

pub fn cookies<'a>(headers: &'a HeaderMap, name: &'a str) -> impl Iterator<Item = &'a str> {
    // Another program on the same host may have set cookies that are not ASCII.
    let all = headers.get_all(COOKIE).iter().flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    all.filter_map(move |cookie| str::from_utf8(cookie).ok()?.trim().strip_prefix(name)?.strip_prefix('='))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_within_their_part_of_an_address() {
        assert_eq!(report("", "a/b c?#+"), "/reports/-/a%2Fb%20c%3F%23%2B");
        let query = Query::of(&Uri::from_static("/?q=a%26b&page=3&cause="));
        assert_eq!(query.link("/", &[("page", ""), ("state", "x&y")]), "/?q=a%26b&state=x%26y");
    }
}
