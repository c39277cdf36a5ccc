//! Bytes in, text out: gzip, byte-order marks, UTF-16 and line ends.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
};

use flate2::read::MultiGzDecoder;

use super::{MAX_BYTES, Problem, read_at_most};

/// Enough of a file to tell what it is.
const START_BYTES: u64 = 64 << 10;
/// More of a log than a diagnosis ever searches.
const END_BYTES: u64 = 32 << 20;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// The whole text.
pub fn read(reader: impl Read) -> Result<String, Problem> {
    let (mut bytes, mut is_cut) = read_at_most(reader, MAX_BYTES)?;
    if bytes.starts_with(&GZIP_MAGIC) && !is_cut {
        (bytes, is_cut) = read_at_most(MultiGzDecoder::new(bytes.as_slice()), MAX_BYTES)?;
    }
    if is_cut { Err(Problem::TooLarge) } else { readable(decode(encoding(&bytes), bytes)) }
}

pub fn read_start(reader: impl Read) -> Result<String, Problem> {
    let (mut bytes, _) = read_at_most(reader, START_BYTES)?;
    if bytes.starts_with(&GZIP_MAGIC) {
        let packed = std::mem::take(&mut bytes);
        // The stream is cut short on purpose, so its error says nothing.
        let _ = MultiGzDecoder::new(packed.as_slice()).take(START_BYTES).read_to_end(&mut bytes);
    }
    readable(decode(encoding(&bytes), bytes))
}

/// The end of a log of any size.
pub fn read_end(mut file: File) -> Result<String, Problem> {
    let length = file.metadata()?.len();
    let (start, _) = read_at_most(&mut file, 64)?;
    let is_packed = start.starts_with(&GZIP_MAGIC);
    // An even offset keeps UTF-16 in step.
    file.seek(SeekFrom::Start(if is_packed { 0 } else { length.saturating_sub(END_BYTES) & !1 }))?;
    if is_packed { read(file) } else { Ok(decode(encoding(&start), read_at_most(file, END_BYTES)?.0)) }
}

fn encoding(bytes: &[u8]) -> Encoding {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Encoding::Utf16(u16::from_be_bytes),
        _ => Encoding::Utf8,
    }
}

fn decode(encoding: Encoding, bytes: Vec<u8>) -> String {
    let mut text = match encoding {
        Encoding::Utf8 => {
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
        }
        Encoding::Utf16(unit) => char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
            .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect(),
    };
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
