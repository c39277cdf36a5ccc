//! Turns a container's output into a bounded, readable, redacted tail.
//!
//! Bytes go into a ring untouched, which is what makes a fast writer cheap. Only what is left at the end is decoded
//! and masked, and only then is it cut.

mod excerpt;
#[cfg(test)]
mod tests;

use std::{collections::VecDeque, io, ops::Range};

use crate::{
    api::{Log, LogSource, Secrets},
    config,
    engine::diagnose::Catalogue,
    model::Sink,
    text::{
        plain,
        redact::{CONTEXT_BYTES, Redactor},
    },
};

/// How much of a line that is drawn again and again may pile up before the old drawings are dropped.
const OLD_DRAWINGS_BYTES: usize = 1024;
/// The longest remnant of a cut line that is dropped for the sake of starting on a whole one.
const REMNANT_BYTES: usize = 1024;

const ALARMS: [&str; 6] = ["panic: ", "panicked at", "fatal error", "FATAL", "Exception in thread", "terminate called"];

/// The last bytes of a stream.
#[derive(Clone)]
pub struct Ring {
    bytes: VecDeque<u8>,
    capacity: usize,
    /// How many bytes at the front only serve to recognise a secret that began before them.
    context: usize,
    truncated: bool,
    /// The length of the unfinished line, and of its part since the last carriage return.
    line: usize,
    drawing: usize,
}

impl Ring {
    pub fn new(config: &config::Logs) -> Self {
        let capacity = config.search_bytes.0.saturating_add(CONTEXT_BYTES);
        Self { bytes: VecDeque::new(), capacity, context: 0, truncated: false, line: 0, drawing: 0 }
    }

    /// The memory that it holds.
    pub fn size(&self) -> usize {
        self.bytes.capacity()
    }

    /// Adds a line of Coroner's own.
    pub fn push_line(&mut self, line: &str) {
        if self.line > 0 {
            self.append(b"\n");
        }
        self.append(line.as_bytes());
    }

    fn append(&mut self, bytes: &[u8]) {
        match memchr::memrchr(b'\n', bytes) {
            Some(newline) => (self.line, self.drawing) = (bytes.len() - newline - 1, bytes.len() - newline - 1),
            None => (self.line, self.drawing) = (self.line + bytes.len(), self.drawing + bytes.len()),
        }
        let excess = (self.bytes.len() + bytes.len()).saturating_sub(self.capacity);
        let evicted = excess.min(self.bytes.len());
        if excess > 0 {
            self.bytes.drain(..evicted);
            (self.context, self.truncated) = (CONTEXT_BYTES, true);
        }
        let bytes = bytes.get(excess - evicted..).unwrap_or_default();
        let needed = self.bytes.len() + bytes.len();
        if needed > self.bytes.capacity() {
            self.bytes.reserve_exact(needed.saturating_mul(2).min(self.capacity) - self.bytes.len());
        }
        self.bytes.extend(bytes);
        (self.line, self.drawing) = (self.line.min(needed), self.drawing.min(needed));
    }

    /// Keeps a progress bar from pushing the lines before it out of the ring.
    fn carriage_return(&mut self) {
        if self.line - self.drawing > OLD_DRAWINGS_BYTES && self.drawing > 0 {
            let start = self.bytes.len() - self.line;
            self.bytes.drain(start..self.bytes.len() - self.drawing);
            (self.context, self.line) = (self.context.min(start), self.drawing);
        }
        self.append(b"\r");
        self.drawing = 0;
    }

    /// All that it holds, plain and masked, and whether more was printed. `secrets` gain what is masked.
    pub fn window(mut self, redactor: &Redactor, secrets: &mut Secrets) -> (String, bool) {
        let bytes = &*self.bytes.make_contiguous();
        let context = plain(&String::from_utf8_lossy(bytes.get(..self.context).unwrap_or(bytes))).into_owned();
        let decoded = String::from_utf8_lossy(bytes);
        let text = plain(&decoded);
        // The line on which the context ends may have been drawn again since, and so be shorter in the whole.
        let line = context.rfind('\n').map_or(0, |newline| newline + 1);
        let next_line = text.get(line..).and_then(|rest| rest.find('\n')).map(|newline| line + newline + 1);
        let start = match next_line {
            _ if line == context.len() => line,
            Some(next) if next <= context.len() + REMNANT_BYTES && next < text.len() => next,
            _ if context.len() + 1 >= text.len() => line,
            _ => text.ceil_char_boundary(context.len()),
        };
        (redactor.part(&text, start..text.len(), secrets), self.truncated)
    }

    /// The stored form, without the Pod's `secrets`.
    pub fn into_log(self, config: &config::Logs, redactor: &Redactor, secrets: &Secrets, catalogue: &Catalogue) -> Log {
        let mut secrets = redactor.starting_from(secrets);
        let (text, truncated) = self.window(redactor, &mut secrets);
        let mut log = Log { text, truncated, secrets, ..Log::default() };
        shorten(&mut log, config.tail_bytes.0, catalogue);
        log
    }
}

impl Sink for Ring {
    fn push(&mut self, mut bytes: &[u8]) {
        while let Some((before, after)) = memchr::memchr(b'\r', bytes).and_then(|at| bytes.split_at_checked(at)) {
            self.append(before);
            self.carriage_return();
            bytes = after.get(1..).unwrap_or_default();
        }
        self.append(bytes);
    }

    fn started_late(&mut self) {
        // The first line may be the second half of one, without the key that shows its value to be secret.
        if !std::mem::replace(&mut self.truncated, true) {
            let first_line = self.bytes.iter().take(CONTEXT_BYTES).position(|byte| *byte == b'\n');
            self.context = first_line.map_or(CONTEXT_BYTES, |newline| newline + 1).min(self.bytes.len() - self.line);
        }
    }
}

/// The stored form of a log that is read from a file.
pub fn from_reader(
    mut reader: impl io::Read,
    config: &config::Logs,
    redactor: &Redactor,
    secrets: &Secrets,
    catalogue: &Catalogue,
) -> io::Result<Log> {
    let mut ring = Ring::new(config);
    let mut buffer = vec![0; 64 << 10];
    loop {
        match reader.read(&mut buffer) {
            Ok(0) => {
                return Ok(Log {
                    source: Some(LogSource::File),
                    ..ring.into_log(config, redactor, secrets, catalogue)
                });
            }
            Ok(length) => ring.push(buffer.get(..length).unwrap_or_default()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

/// Cuts a stored log from the front to at most `max_bytes`, keeping its decisive lines.
pub fn shorten(log: &mut Log, max_bytes: usize, catalogue: &Catalogue) {
    if log.text.len() > max_bytes {
        // The last of these have the first claim to the room.
        let wanted: Vec<_> = last_alarm(&log.text).into_iter().chain(catalogue.decisive_lines(&log.text)).collect();
        log.text = excerpt::excerpt(&log.text, max_bytes, &wanted);
        log.truncated = true;
    }
}

/// Where the program last announced a crash. It is kept even when no rule knows the dump that follows it.
fn last_alarm(text: &str) -> Option<Range<usize>> {
    let last = |alarm: &&str| memchr::memmem::rfind(text.as_bytes(), alarm.as_bytes());
    ALARMS.iter().filter_map(last).max().map(|start| start..start + 1)
}
