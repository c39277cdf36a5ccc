//! The names and values of metrics' and alerts' labels.

/// As kube-state-metrics names them, so that none can collide with a label that Prometheus or Coroner sets.
pub fn label_name(key: &str) -> String {
    format!("label_{}", key.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
}

/// Anyone who can create a report chooses these values, and alerts put them into commands that people paste.
pub fn label_value(text: &str) -> String {
    const LONGEST_NAME: usize = 253;
    let plain = |c: char| if c.is_ascii_alphanumeric() || matches!(c, '-' | '.') { c } else { '_' };
    text.chars().take(LONGEST_NAME).map(plain).collect()
}
