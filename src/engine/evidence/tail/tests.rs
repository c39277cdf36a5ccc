use proptest::{prelude::*, test_runner::RngSeed};

use super::{excerpt::excerpt, *};

const SEARCH_BYTES: usize = 4096;

fn config() -> config::Logs {
    config::Logs { tail_bytes: config::Bytes(1024), search_bytes: config::Bytes(SEARCH_BYTES), ..Default::default() }
}

fn redactor() -> &'static Redactor {
    static REDACTOR: std::sync::LazyLock<Redactor> =
        std::sync::LazyLock::new(|| Redactor::new(&config::Redaction::default()).unwrap());
    &REDACTOR
}

fn ring(bytes: &[u8], chunk: usize) -> Ring {
    let mut ring = Ring::new(&config());
    bytes.chunks(chunk).for_each(|chunk| ring.push(chunk));
    assert!(ring.size() <= SEARCH_BYTES + CONTEXT_BYTES);
    ring
}

fn window(bytes: impl AsRef<[u8]>) -> String {
    ring(bytes.as_ref(), 8192).window(redactor(), &mut Secrets::default()).0
}

fn lines_with(text: &str, needle: &str) -> Vec<Range<usize>> {
    text.match_indices(needle).map(|(start, _)| start..start + needle.len()).collect()
}

#[test]
fn a_short_log_is_kept_whole_and_readable() {
    let kept = ring(b"\x1b[31mred\x1b[0m \xff\xfe a\0b\r\nlast", 3).window(redactor(), &mut Secrets::default());
    assert_eq!(kept, ("red \u{fffd}\u{fffd} ab\nlast".to_owned(), false));
}

#[test]
fn a_progress_bar_pushes_nothing_out() {
    let bar: String = (0..=100_000).map(|step| format!("\r\x1b[K{step} of 100000")).collect();
    assert_eq!(window(format!("start\n{bar}\nfailed\n")), "start\n100000 of 100000\nfailed\n");
}

#[test]
fn a_huge_line_keeps_its_end_with_secrets_masked() {
    let line = format!("{} password=abc the end\n", "x".repeat(10 << 20));
    let log = from_reader(line.as_bytes(), &config(), redactor(), &Secrets::default(), &Catalogue::new(&[]).unwrap())
        .unwrap();
    assert!(log.truncated && log.text.len() == 1024);
    assert!(log.text.starts_with("…xxx") && log.text.ends_with("x password=[REDACTED] the end\n"));
}

#[test]
fn a_stream_that_started_late_loses_its_first_line() {
    let mut ring = ring(b"half-a-secret\nwhole\n", 5);
    ring.started_late();
    assert_eq!(ring.window(redactor(), &mut Secrets::default()), ("whole\n".to_owned(), true));
}

#[test]
fn a_decisive_line_outlasts_a_long_dump_and_a_second_cut() {
    let text = format!("{}panic: boom\n{}end\n", "noise\n".repeat(500), "\tframe\n".repeat(5000));
    let once = excerpt(&text, 4096, &lines_with(&text, "panic: boom"));
    let twice = excerpt(&once, 512, &lines_with(&once, "panic: boom"));
    for kept in [once, twice] {
        assert!(kept.contains("noise\npanic: boom\n\tframe\n") && kept.ends_with("\tframe\nend\n"), "{kept}");
        let omitted: usize = kept.split_once("[coroner: ").unwrap().1.split_once(' ').unwrap().0.parse().unwrap();
        assert_eq!(omitted + kept.matches("frame").count(), 5000);
    }
}

#[test]
fn a_crash_is_kept_even_when_no_rule_knows_the_dump_after_it() {
    let mut log = Log { text: format!("start\nFATAL odd\n{}", "slot 1 holds 2\n".repeat(999)), ..Log::default() };
    shorten(&mut log, 1024, &Catalogue::new(&[]).unwrap());
    assert!(log.text.contains("FATAL odd\n") && log.text.len() <= 1024, "{}", log.text);
}

fn secret_forms() -> Vec<String> {
    let material = "Zq8x".repeat(16);
    let marker = |edge: &str| format!("-----{edge} {} KEY-----", "PRIVATE");
    vec![
        format!("password={material}"),
        format!("{{\"token\": \"{material} {material}\"}}"),
        format!("postgres://app:{material}@db/app"),
        format!("\x1b[1mAuthorization\x1b[0m: Bearer {}", material.repeat(40)),
        format!("{}\n{}{}", marker("BEGIN"), format!("{material}\n").repeat(26), marker("END")),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_part_of_a_secret_survives_any_chunking_or_cut(
        secret in prop::sample::select(secret_forms()),
        filler in prop::sample::select(vec!["line\n", "word "]),
        cut in prop::sample::select(vec![1024, SEARCH_BYTES, SEARCH_BYTES + CONTEXT_BYTES]),
        inside in any::<prop::sample::Index>(),
        chunk in 7..3000_usize,
    ) {
        let after = cut.saturating_sub(inside.index(secret.len()));
        let text = format!("{}{secret} {}", filler.repeat(4200), &filler.repeat(after)[..after]);
        let (window, _) = ring(text.as_bytes(), chunk).window(redactor(), &mut Secrets::default());
        prop_assert!(!window.contains(['Z', '8']), "{window}");
    }

    #[test]
    fn chunking_does_not_change_the_result(
        pieces in prop::collection::vec((prop::collection::vec(prop::sample::select(b"ab\n\r\x1b[m\0\xc3\xa9\xff".to_vec()), 0..9), 1..900_usize), 0..14),
        chunk in 1..5000_usize,
    ) {
        let bytes: Vec<u8> = pieces.iter().flat_map(|(piece, times)| piece.repeat(*times)).chain(*b"\n\nend\n").collect();
        let chunked = ring(&bytes, chunk).window(redactor(), &mut Secrets::default());
        prop_assert!(chunked.0.ends_with("\nend\n") || chunked.0 == "end\n");
        prop_assert_eq!(plain(&chunked.0), chunked.0.as_str());
        prop_assert_eq!(chunked, ring(&bytes, usize::MAX).window(redactor(), &mut Secrets::default()));
    }

    #[test]
    fn an_excerpt_fits_and_keeps_the_end_and_the_last_decisive_line(
        lines in prop::collection::vec(prop_oneof![8 => "[a-zé]{0,60}", 1 => "é{200,900}", 1 => "FATAL [a-z]{8}"], 1..80),
        max_bytes in 0..3000_usize,
    ) {
        let text = lines.join("\n");
        let kept = excerpt(&text, max_bytes, &lines_with(&text, "FATAL"));
        prop_assert!(kept.len() <= max_bytes, "{} > {max_bytes}", kept.len());
        let end = text.ceil_char_boundary(text.len().saturating_sub((max_bytes / 4).saturating_sub(4)));
        prop_assert!(kept.ends_with(&text[end..]));
        if let Some(decisive) = lines.iter().rfind(|line| line.starts_with("FATAL")).filter(|_| max_bytes >= 200) {
            prop_assert!(kept.contains(decisive.as_str()), "{kept}");
        }
    }
}
