//! Counts and durations, as sentences have them.

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `45s`, `3m20s` or `2h5m`.
pub fn duration(seconds: i64) -> String {
    let (large, small) = match seconds {
        ..120 => return format!("{}s", seconds.max(0)),
        120..3600 => ((seconds / 60, 'm'), (seconds % 60, 's')),
        _ => ((seconds / 3600, 'h'), (seconds % 3600 / 60, 'm')),
    };
    let parts = [large, small].into_iter().filter(|(count, _)| *count > 0);
    parts.map(|(count, unit)| format!("{count}{unit}")).collect()
}
