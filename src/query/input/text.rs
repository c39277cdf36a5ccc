//! Bytes in, text out: gzip, byte-order marks, UTF-16 and line ends.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{MAX_BYTES, Problem, read_at_most};

/// Enough of a file to tell what it is.
const START_BYTES: u64 = 64 << 10;
/// More of a log than a diagnosis ever searches.
const END_BYTES: u64 = 32 << 20;
/// Enough for any byte-order mark, which the end of a log is read with.
const MARK_BYTES: u64 = 4;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The whole text.
pub fn read(reader: impl Read) -> Result<String, Problem> {
    let (mut bytes, mut is_cut) = read_at_most(reader, MAX_BYTES)?;
    if bytes.starts_with(&GZIP_MAGIC) && !is_cut {
        (bytes, is_cut) = read_at_most(MultiGzDecoder::new(bytes.as_slice()), MAX_BYTES)?;
    }
    if is_cut { Err(Problem::TooLarge) } else { readable(decode(bytes.as_slice())?) }
}

pub fn read_start(reader: impl Read) -> Result<String, Problem> {
    let (mut bytes, _) = read_at_most(reader, START_BYTES)?;
    if bytes.starts_with(&GZIP_MAGIC) {
        let packed = std::mem::take(&mut bytes);
        // The stream is cut short on purpose, so its error says nothing.
        let _ = MultiGzDecoder::new(packed.as_slice()).take(START_BYTES).read_to_end(&mut bytes);
    }
    readable(decode(bytes.as_slice())?)
}

/// The end of a log of any size.
pub fn read_end(mut file: File) -> Result<String, Problem> {
    let length = file.metadata()?.len();
    let mut start = Vec::new();
    (&mut file).take(MARK_BYTES).read_to_end(&mut start)?;
    if start.starts_with(&GZIP_MAGIC) {
        return read(start.as_slice().chain(file));
    }
    // An even offset keeps UTF-16 in step.
    file.seek(SeekFrom::Start((length.saturating_sub(END_BYTES) & !1).max(MARK_BYTES)))?;
    decode(start.as_slice().chain(file.take(END_BYTES)))
}

/// Reads UTF-8, or what a byte-order mark names. Malformed bytes become U+FFFD.
fn decode(bytes: impl Read) -> Result<String, Problem> {
    let mut text = String::new();
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes)
        .read_to_string(&mut text)?;
    // Taken for binary, such a file would be passed over without a word.
    if matches!(text.as_bytes(), [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] | [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..]) {
        return Err(Problem::UnmarkedUtf16);
    }
    Ok(tidy(text))
}

/// Gives every line the same end, and removes what editors and shells leave behind.
fn tidy(mut text: String) -> String {
    // Joining saved files leaves marks in the middle too.
    if text.contains('\u{feff}') {
        text = text.replace('\u{feff}', "");
    }
    if text.contains('\r') {
        let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
        text = text.replace("\r\r\n", "\n").replace(line_end, "\n");
    }
    // DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len().max(usize::from(text.starts_with('\0'))));
    text
}

/// Refuses what is mostly not text. A log may hold a few stray bytes.
fn readable(text: String) -> Result<String, Problem> {
    let is_noise = |c: &char| matches!(*c, '\0'..='\u{6}' | '\u{e}'..='\u{19}' | char::REPLACEMENT_CHARACTER);
    let sample = || text.chars().take(4096);
    if sample().filter(is_noise).count() * 5 > sample().count() { Err(Problem::Binary) } else { Ok(text) }
}
