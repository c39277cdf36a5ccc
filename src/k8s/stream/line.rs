//! One line of a watch.

use kube::core::Status;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Fate;

#[derive(Debug, PartialEq)]
pub enum Line<'a> {
    /// The text begins with the object.
    Object(Fate, &'a str),
    Bookmark(&'a str),
    Error(Box<Status>),
    Other,
}

/// How the API server begins nearly every line. Knowing it saves scanning the object to find where it is.
const USUAL_STARTS: [(&str, Fate); 3] = [
    (r#"{"type":"MODIFIED","object":"#, Fate::Applied),
    (r#"{"type":"ADDED","object":"#, Fate::Applied),
    (r#"{"type":"DELETED","object":"#, Fate::Deleted),
];

impl<'a> Line<'a> {
    pub fn of(text: &'a str) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Event<'a> {
            #[serde(rename = "type")]
            kind: String,
            #[serde(borrow)]
            object: &'a RawValue,
        }

        let usual = USUAL_STARTS.iter().find_map(|(start, fate)| Some(Self::Object(*fate, text.strip_prefix(start)?)));
        if let Some(line) = usual.or(text.trim_start().is_empty().then_some(Self::Other)) {
            return Ok(line);
        }
        let Event { kind, object } = serde_json::from_str(text)?;
        Ok(match kind.as_str() {
            "ADDED" | "MODIFIED" => Self::Object(Fate::Applied, object.get()),
            "DELETED" => Self::Object(Fate::Deleted, object.get()),
            "BOOKMARK" => Self::Bookmark(object.get()),
            "ERROR" => Self::Error(serde_json::from_str(object.get())?),
            _ => Self::Other,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_is_read_however_it_is_laid_out() {
        let usual = r#"{"type":"DELETED","object":{"a":1}}"#;
        assert_eq!(Line::of(usual).unwrap(), Line::Object(Fate::Deleted, r#"{"a":1}}"#));
        let unusual = r#"{"object": {"a":1}, "type": "DELETED"}"#;
        assert_eq!(Line::of(unusual).unwrap(), Line::Object(Fate::Deleted, r#"{"a":1}"#));
        assert_eq!(Line::of(r#"{"type":"BOOKMARK","object":{}}"#).unwrap(), Line::Bookmark("{}"));
        assert_eq!(Line::of(r#"{"type":"NEWER","object":{}}"#).unwrap(), Line::Other);
        assert_eq!(Line::of("\r\n").unwrap(), Line::Other);
        assert!(Line::of("<html>").is_err());
    }

    #[test]
    fn an_error_keeps_its_code() {
        let line = Line::of(r#"{"type":"ERROR","object":{"kind":"Status","reason":"Expired","code":410}}"#).unwrap();
        assert!(matches!(line, Line::Error(status) if status.code == 410));
    }
}
