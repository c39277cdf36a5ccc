//! Bytes in, text out: gzip, byte-order marks, UTF-16 and line ends.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{MAX_BYTES, Problem};

/// Enough of a file to tell what it is.
const START_BYTES: u64 = 64 << 10;
/// More of a log than a diagnosis ever searches.
const END_BYTES: u64 = 32 << 20;
/// Enough for any byte-order mark, which the end of a log is read with.
const MARK_BYTES: u64 = 4;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Fewer only if there are no more.
pub fn first_bytes(reader: impl Read, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The bytes, with one layer of gzip taken off if they have one.
pub fn unpacked<'a>(mut reader: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let start = first_bytes(&mut reader, MARK_BYTES)?;
    let is_packed = start.starts_with(&GZIP_MAGIC);
    let whole = Cursor::new(start).chain(reader);
    Ok(if is_packed { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) })
}

/// A text of which the start has been read.
pub struct Opened<'a> {
    pub start: String,
    rest: Box<dyn Read + 'a>,
}

impl<'a> Opened<'a> {
    pub fn new(mut reader: impl Read + 'a) -> Result<Self, Problem> {
        let bytes = first_bytes(&mut reader, START_BYTES)?;
        Ok(Self {
            start: uncoloured(readable(decode(bytes.as_slice())?)?),
            rest: Box::new(Cursor::new(bytes).chain(reader)),
        })
    }

    pub fn whole(self) -> Result<String, Problem> {
        let mut limited = self.rest.take(MAX_BYTES + 1);
        let text = decode(&mut limited)?;
        if limited.limit() == 0 { Err(Problem::TooLarge) } else { Ok(uncoloured(text)) }
    }

    pub fn end(self) -> Result<String, Problem> {
        end_of_stream(self.rest).map(uncoloured)
    }
}

/// The end of a log of any size.
pub fn end_of_file(mut file: File) -> Result<String, Problem> {
    let length = file.metadata()?.len();
    let start = first_bytes(&mut file, MARK_BYTES)?;
    if start.starts_with(&GZIP_MAGIC) {
        return end_of_stream(MultiGzDecoder::new(start.as_slice().chain(file)));
    }
    // An even offset keeps UTF-16 in step.
    file.seek(SeekFrom::Start((length.saturating_sub(END_BYTES) & !1).max(MARK_BYTES)))?;
    decode(start.as_slice().chain(file.take(END_BYTES)))
}

pub fn end_of_stream(mut reader: impl Read) -> Result<String, Problem> {
    let (mut start, mut earlier) = (first_bytes(&mut reader, MARK_BYTES)?, Vec::new());
    loop {
        let later = first_bytes(&mut reader, END_BYTES / 2)?;
        if (later.len() as u64) < END_BYTES / 2 {
            start.extend(earlier);
            return decode(start.as_slice().chain(later.as_slice()));
        }
        earlier = later;
    }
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
    // Web pages and chat tools turn spaces into no-break ones.
    const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];
    if !text.is_ascii() && text.contains(NO_BREAK_SPACES) {
        text = text.replace(NO_BREAK_SPACES, " ");
    }
    if text.contains('\r') {
        let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
        text = text.replace("\r\r\n", "\n").replace(line_end, "\n");
    }
    // DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len().max(usize::from(text.starts_with('\0'))));
    text
}

/// What a terminal showed of output from kubecolor, `jq -C`, `script` or a CI job.
fn uncoloured(text: String) -> String {
    if text.contains("\x1b[") { crate::text::plain(&text).into_owned() } else { text }
}

/// Undoes what a word processor does to quotation marks. Programs print ‘such quotes’ too, but not such apostrophes.
pub fn straightened(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !["n’t", " ’", "“"].iter().any(|sign| text.contains(sign)) {
        return text.into();
    }
    text.replace(['‘', '’'], "'").replace(['“', '”'], "\"").into()
}

/// Refuses what is mostly not text. A log may hold a few stray bytes.
fn readable(text: String) -> Result<String, Problem> {
    let is_noise = |c: &char| matches!(*c, '\0'..='\u{6}' | '\u{e}'..='\u{19}' | char::REPLACEMENT_CHARACTER);
    let sample = || text.chars().take(4096);
    if sample().filter(is_noise).count() * 5 > sample().count() { Err(Problem::Binary) } else { Ok(text) }
}
