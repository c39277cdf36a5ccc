//! Separates a response into the container's output, its timestamps and the kubelet's own words.

use jiff::Timestamp;

use crate::model::Sink;

/// `2006-01-02T15:04:05.000000000+07:00 `
const LONGEST_STAMP: usize = 36;
const REMARK_BYTES: usize = 512;
/// The runtime stores a longer line as several records, and `tailLines` counts records.
const RECORD_BYTES: usize = 16 << 10;
/// How the errors begin that the kubelet appends to a log, even to an unfinished line.
const TRAILERS: [&str; 4] = [
    "rpc error: code = NotFound desc = an error occurred when try to find container",
    "rpc error: code = NotFound desc = could not find container",
    "failed to create fsnotify watcher: ",
    "failed to watch directory \"/var/log/pods/",
];

#[derive(Clone, Copy, PartialEq)]
enum Position {
    Stamp,
    Output,
    Remark,
}

/// What has come of one response.
#[derive(Clone)]
pub struct Received<S> {
    sink: S,
    position: Position,
    stamp: Vec<u8>,
    last_stamp: Vec<u8>,
    first: Option<Timestamp>,
    /// The end of the unfinished line, held back in case it is the kubelet's.
    held: Vec<u8>,
    remark: Vec<u8>,
    lines: usize,
    bytes: usize,
}

impl<S: Sink> Received<S> {
    pub fn new(sink: S) -> Self {
        let (stamp, last_stamp, held, remark) = Default::default();
        Self { sink, position: Position::Stamp, stamp, last_stamp, first: None, held, remark, lines: 0, bytes: 0 }
    }

    pub fn push(&mut self, chunk: &[u8]) {
        self.bytes = self.bytes.saturating_add(chunk.len());
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', chunk).map(|newline| newline + 1).chain([chunk.len()]) {
            self.push_within_line(chunk.get(start..end).unwrap_or_default());
            start = end;
        }
    }

    fn push_within_line(&mut self, mut piece: &[u8]) {
        let ends_line = piece.ends_with(b"\n");
        if self.position == Position::Stamp {
            let room = LONGEST_STAMP.saturating_sub(self.stamp.len()).min(piece.len());
            let space = memchr::memchr(b' ', piece).filter(|space| *space < room);
            let (stamp, rest) = piece.split_at(space.map_or(room, |space| space + 1));
            self.stamp.extend_from_slice(stamp);
            piece = rest;
            if space.is_some() || ends_line || self.stamp.len() == LONGEST_STAMP {
                self.end_stamp();
            }
        }
        match self.position {
            Position::Stamp => {}
            Position::Remark => self.remark.extend(piece.iter().take(REMARK_BYTES.saturating_sub(self.remark.len()))),
            Position::Output if ends_line && self.held.is_empty() => self.sink.push(piece),
            Position::Output => {
                self.held.extend_from_slice(piece);
                let passed = self.held.len().saturating_sub(if ends_line { 0 } else { REMARK_BYTES });
                self.sink.push(self.held.get(..passed).unwrap_or_default());
                self.held.drain(..passed);
            }
        }
        if ends_line {
            self.position = Position::Stamp;
        }
    }

    fn end_stamp(&mut self) {
        // Only the first is parsed now. The shape tells the others from an error.
        if matches!(self.stamp.as_slice(), [b'0'..=b'9', _, _, _, b'-', _, _, b'-', _, _, b'T', .., b' ']) {
            self.first = self.first.or_else(|| parse(&self.stamp));
            std::mem::swap(&mut self.stamp, &mut self.last_stamp);
            self.remark.clear();
            (self.position, self.lines) = (Position::Output, self.lines.saturating_add(1));
        } else {
            self.remark.extend(self.stamp.iter().take(REMARK_BYTES.saturating_sub(self.remark.len())));
            self.position = Position::Remark;
        }
        self.stamp.clear();
    }

    /// When the first and the last line were printed, by the node's clock.
    pub fn span(&self) -> Option<(Timestamp, Timestamp)> {
        self.first.zip(parse(&self.last_stamp))
    }

    /// What the kubelet said after the last of the container's output.
    pub fn remark(&self) -> Option<String> {
        let remark = self.trailer().and_then(|start| self.held.get(start..)).unwrap_or(&self.remark);
        (!remark.is_empty()).then(|| String::from_utf8_lossy(remark).trim().to_owned())
    }

    fn trailer(&self) -> Option<usize> {
        TRAILERS.iter().find_map(|trailer| memchr::memmem::rfind(&self.held, trailer.as_bytes()))
    }

    pub fn sink(&self) -> &S {
        &self.sink
    }

    /// The container's output, given how many lines were asked for.
    pub fn into_sink(mut self, tail_lines: usize) -> S {
        self.held.truncate(self.trailer().unwrap_or(self.held.len()));
        self.sink.push(&self.held);
        if self.lines.saturating_add(self.bytes / RECORD_BYTES) >= tail_lines {
            self.sink.started_late();
        }
        self.sink
    }
}

fn parse(stamp: &[u8]) -> Option<Timestamp> {
    str::from_utf8(stamp).ok()?.trim_end().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Sink for Vec<u8> {
        fn push(&mut self, bytes: &[u8]) {
            self.extend_from_slice(bytes);
        }

        fn started_late(&mut self) {
            self.insert(0, b'~');
        }
    }

    #[test]
    fn tells_output_from_the_kubelets_words_in_chunks_of_any_size() {
        let error = "unable to retrieve container logs for containerd://abc";
        let trailer = "failed to create fsnotify watcher: too many open files";
        let long = "x".repeat(2000);
        for (body, output, remark) in [
            ("@ one\n@ \n@ two".to_owned(), "one\n\ntwo".to_owned(), None),
            (error.to_owned(), String::new(), Some(error)),
            (format!("@ {error}\n"), format!("{error}\n"), None),
            (format!("@ one\n{trailer}"), "one\n".to_owned(), Some(trailer)),
            (format!("@ {long}{trailer}"), long.clone(), Some(trailer)),
            ("@ a\n@ b\n@ c\n@ d\n".to_owned(), "~a\nb\nc\nd\n".to_owned(), None),
        ] {
            let body = body.replace('@', "2026-01-02T17:04:05.500000000+02:00");
            for size in 1..80 {
                let mut received = Received::new(Vec::new());
                body.as_bytes().chunks(size).for_each(|chunk| received.push(chunk));
                assert_eq!(received.remark().as_deref(), remark);
                let at = "2026-01-02T15:04:05.5Z".parse().unwrap();
                assert_eq!(received.span(), (!output.is_empty()).then_some((at, at)));
                assert_eq!(String::from_utf8(received.into_sink(4)).unwrap(), output);
            }
        }
    }
}
