//! Parses a run of YAML or JSON documents, keeping the file's own line numbers for errors.

use serde::de::IgnoredAny;

use super::{
    MAX_BYTES, MAX_NESTING, Problem,
    json::{Transcoded, structure},
    sniff,
};

/// Gives the documents as a stream of valid JSON. `lines_above` is how far down its file the text begins.
pub fn parse(text: &str, lines_above: usize) -> Result<String, Problem> {
    // YAML that opens with a key of its own choosing has no preamble to skip.
    let is_key = |line: &str| line.split_once(':').is_some_and(|(key, _)| key.chars().all(char::is_alphanumeric));
    let start = match sniff::start_of_objects(text) {
        Some((start, preamble)) if preamble == 0 || !text.starts_with(char::is_lowercase) || !is_key(text) => start,
        _ => 0,
    };
    let (above, body) = text.split_at_checked(start).unwrap_or(("", text));
    let lines_above = lines_above + above.matches('\n').count();
    if !body.trim_start().starts_with(['{', '[']) {
        return yaml(body, lines_above);
    }
    // YAML's flow style opens as JSON does.
    json(body, lines_above).or_else(|problem| {
        let is_quoted = body.trim_start_matches(['{', '[', ' ', '\t', '\n']).starts_with('"');
        if is_quoted { Err(problem) } else { yaml(body, lines_above).map_err(|_| problem) }
    })
}

fn json(text: &str, lines_above: usize) -> Result<String, Problem> {
    let mut cleaned = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.trim_end() == "---" || (!line.starts_with(['{', '}']) && sniff::is_terminal_noise(line)) {
            cleaned.push('\n');
        } else {
            cleaned.push_str(line);
        }
    }
    check_json_nesting(&cleaned, lines_above)?;
    let mut documents = serde_json::Deserializer::from_str(&cleaned).into_iter::<IgnoredAny>();
    documents.try_for_each(|document| document.map(drop)).map_err(|error| {
        let message = error.to_string();
        let reason = match message.split_once(" at line ") {
            _ if error.is_eof() => "the file ends in the middle of an object",
            Some((reason, _)) => reason,
            None => &message,
        };
        let reason = format!("not valid JSON: {reason}");
        Problem::Syntax { line: lines_above + error.line(), column: error.column().max(1), reason }
    })?;
    Ok(cleaned)
}

fn check_json_nesting(text: &str, lines_above: usize) -> Result<(), Problem> {
    let mut depth = 0_usize;
    for (row, line) in text.lines().enumerate() {
        for (column, byte) in structure(line) {
            match byte {
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > MAX_NESTING {
                return Err(Problem::Syntax { line: lines_above + row + 1, column: column + 1, reason: too_deep() });
            }
        }
    }
    Ok(())
}

fn too_deep() -> String {
    format!("nested more deeply than the limit of {MAX_NESTING} levels")
}

/// Besides `---`, a prompt ends a document, and so does a second `apiVersion`, which `kubectl get >> FILE` leaves.
fn yaml(text: &str, lines_above: usize) -> Result<String, Problem> {
    let mut stream = String::new();
    let mut add = |document: &str, first_line| {
        for Transcoded(json) in yaml_document(document, first_line)? {
            stream.push_str(&String::from_utf8_lossy(&json));
            stream.push('\n');
        }
        Ok::<_, Problem>(())
    };
    let (mut document, mut first_line, mut has_version) = (String::new(), lines_above, false);
    for (row, line) in text.split_inclusive('\n').enumerate() {
        let is_separator = line.starts_with("---") || sniff::is_terminal_noise(line);
        let is_version = line.starts_with("apiVersion:");
        if is_separator || (is_version && has_version) {
            add(&std::mem::take(&mut document), first_line)?;
            (first_line, has_version) = (lines_above + row, false);
        }
        has_version |= is_version;
        document.push_str(if is_separator && !line.starts_with("---") { "\n" } else { line });
    }
    add(&document, first_line)?;
    Ok(stream)
}

fn yaml_document(text: &str, lines_above: usize) -> Result<Vec<Transcoded>, Problem> {
    // The size of the file bounds what is written out; aliases, which multiply it, keep the parser's own limits.
    let written_out = usize::try_from(MAX_BYTES).unwrap_or(usize::MAX).min(text.len().saturating_mul(2) + (1 << 20));
    let options = serde_saphyr::options! {
        strict_booleans: true,
        budget: serde_saphyr::budget! {
            max_depth: MAX_NESTING,
            max_events: written_out,
            max_nodes: written_out,
            max_total_scalar_bytes: written_out.saturating_mul(2),
        },
    };
    serde_saphyr::from_multiple_with_options(text, options).map_err(|error| {
        let position = |number| usize::try_from(number).unwrap_or(1).max(1);
        let (line, column) = error.location().map_or((1, 1), |at| (position(at.line()), position(at.column())));
        let message = error.without_snippet().to_string();
        let reason = match message.split(" at line ").next().unwrap_or_default() {
            reason if reason.contains("Depth") || reason.contains("recursion") || reason.contains("nesting") => {
                too_deep()
            }
            reason if reason.contains("alias") && reason.contains("limit") || reason.contains("budget") => {
                "its aliases expand beyond the limit".to_owned()
            }
            reason => format!("not valid YAML: {}", reason.split(", set ").next().unwrap_or(reason)),
        };
        Problem::Syntax { line: lines_above + line, column, reason }
    })
}
