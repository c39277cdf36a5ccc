//! Quotations for a finding's evidence, cut to size around the part that matters.

use crate::api::Evidence;

pub const MAX_QUOTE_BYTES: usize = 560;

pub fn quote(origin: impl Into<String>, text: &str) -> Evidence {
    quote_around(origin, text, text.len())
}

/// Quotes a text, or as much of a long one as fits around the byte at `focus`.
pub fn quote_around(origin: impl Into<String>, text: &str, focus: usize) -> Evidence {
    let room = MAX_QUOTE_BYTES - 2 * '…'.len_utf8();
    let start = if text.len() <= MAX_QUOTE_BYTES { 0 } else { focus.saturating_sub(room / 2).min(text.len() - room) };
    let shown = text.get(text.ceil_char_boundary(start)..).unwrap_or_default().trim();
    let quote = if start == 0 { shown.to_owned() } else { format!("…{shown}") };
    Evidence { origin: origin.into(), quote: clip(&quote, MAX_QUOTE_BYTES) }
}

/// The start of a text, with an ellipsis if there was more.
pub fn clip(text: &str, max_bytes: usize) -> String {
    if text.len() <= max_bytes {
        return text.to_owned();
    }
    let end = text.floor_char_boundary(max_bytes.saturating_sub('…'.len_utf8()));
    format!("{}…", text.get(..end).unwrap_or_default())
}
