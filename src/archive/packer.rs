//! Masks and compresses a log as it arrives.
//!
//! Each block becomes a gzip member of its own. Members in a row are one valid gzip file, so the start of a log can
//! be cut at any time without decompressing it, and the log is never in memory as text.

use std::{
    collections::VecDeque,
    io::Write,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use bytes::Bytes;
use flate2::{Compression, write::GzEncoder};
use prometheus::IntCounter;

use crate::{
    api::Secrets,
    logs::ENDS_EARLY,
    model::Sink,
    text::{
        plain,
        redact::{CONTEXT_BYTES, Redactor},
    },
};

const BLOCK_BYTES: usize = 128 << 10;
pub const START_CUT: &str = "[coroner: the start of the log was cut]\n";

/// An object's content. Parts may be dropped from its front.
#[derive(Clone)]
pub struct Upload {
    pub parts: VecDeque<Bytes>,
    pub is_cut: bool,
}

impl Upload {
    pub fn whole(content: Bytes) -> Self {
        Self { parts: [content].into(), is_cut: false }
    }
}

/// The memory that all logs share between being read and being spooled.
pub struct Allowance {
    limit: usize,
    held: AtomicUsize,
    lost_blocks: IntCounter,
}

impl Allowance {
    pub fn new(limit: usize, lost_blocks: IntCounter) -> Arc<Self> {
        Arc::new(Self { limit, held: AtomicUsize::new(0), lost_blocks })
    }
}

struct Block {
    gzip: Bytes,
    text_bytes: usize,
    allowance: Option<Arc<Allowance>>,
}

impl Block {
    fn new(text: &str, allowance: Option<Arc<Allowance>>) -> Arc<Self> {
        let gzip = gzip(text);
        if let Some(allowance) = &allowance {
            allowance.held.fetch_add(gzip.len(), Relaxed);
        }
        Arc::new(Self { gzip, text_bytes: text.len(), allowance })
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if let Some(allowance) = &self.allowance {
            allowance.held.fetch_sub(self.gzip.len(), Relaxed);
        }
    }
}

pub fn gzip(text: &str) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
    // Writing to memory cannot fail.
    let compressed = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).unwrap_or_default();
    compressed.into_boxed_slice().into()
}

/// A masked, compressed log.
#[derive(Clone, Default)]
pub struct Packed {
    blocks: VecDeque<Arc<Block>>,
    text_bytes: usize,
    is_cut: bool,
}

impl Packed {
    /// The end of a text that is masked already.
    pub fn of_text(text: &str, is_cut: bool, max_bytes: usize) -> Self {
        let end = text.get(text.ceil_char_boundary(text.len().saturating_sub(max_bytes))..).unwrap_or_default();
        Self { blocks: [Block::new(end, None)].into(), text_bytes: end.len(), is_cut: is_cut || end.len() < text.len() }
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    pub fn text_bytes(&self) -> usize {
        self.text_bytes
    }

    pub fn into_upload(self) -> Upload {
        Upload { parts: self.blocks.iter().map(|block| block.gzip.clone()).collect(), is_cut: self.is_cut }
    }
}

pub struct Packer {
    redactor: Arc<Redactor>,
    /// The Pod's, and those recognised so far.
    secrets: Secrets,
    max_bytes: usize,
    allowance: Arc<Allowance>,
    undecoded: Vec<u8>,
    /// Plain text. Its first `packed_bytes` are packed already, and stay only as context for the rest.
    text: String,
    packed_bytes: usize,
    packed: Packed,
    has_dropped_a_block: bool,
}

impl Packer {
    pub fn new(redactor: Arc<Redactor>, secrets: &Secrets, max_bytes: usize, allowance: Arc<Allowance>) -> Self {
        let (undecoded, text, packed) = Default::default();
        let secrets = redactor.starting_from(secrets);
        Self {
            redactor,
            secrets,
            max_bytes,
            allowance,
            undecoded,
            text,
            packed_bytes: 0,
            packed,
            has_dropped_a_block: false,
        }
    }

    pub fn finish(mut self, is_complete: bool) -> Packed {
        self.decode(self.undecoded.len());
        if !is_complete {
            self.text.push_str(if self.text.ends_with('\n') { "" } else { "\n" });
            self.text.push_str(ENDS_EARLY);
        }
        self.pack(self.text.len());
        // The first line may be the second half of one, without the key that shows its value to be secret.
        if self.packed.is_cut && !self.has_dropped_a_block && self.packed.blocks.len() > 1 {
            self.drop_first_block();
        }
        self.packed
    }

    fn decode(&mut self, length: usize) {
        self.text.push_str(&plain(&String::from_utf8_lossy(self.undecoded.get(..length).unwrap_or_default())));
        self.undecoded.drain(..length);
    }

    /// Packs the text up to `end`.
    fn pack(&mut self, end: usize) {
        let masked = self.redactor.part(&self.text, self.packed_bytes..end, &mut self.secrets);
        let mut rest = masked.as_str();
        // A block is the unit of cutting, so under a small limit it must be small.
        let most = (self.max_bytes / 8).max(4);
        while let Some((block, after)) = rest.split_at_checked(rest.floor_char_boundary(most)) {
            self.packed.blocks.push_back(Block::new(block, Some(self.allowance.clone())));
            self.packed.text_bytes += block.len();
            rest = after;
            if rest.is_empty() {
                break;
            }
        }
        while self.packed.blocks.len() > 1
            && (self.packed.text_bytes > self.max_bytes || self.allowance.held.load(Relaxed) > self.allowance.limit)
        {
            if self.packed.text_bytes <= self.max_bytes {
                self.allowance.lost_blocks.inc();
            }
            self.drop_first_block();
        }
        let forgotten = self.text.floor_char_boundary(end.saturating_sub(CONTEXT_BYTES));
        self.text.drain(..forgotten);
        self.packed_bytes = end - forgotten;
    }

    fn drop_first_block(&mut self) {
        self.packed.text_bytes -= self.packed.blocks.pop_front().map_or(0, |block| block.text_bytes);
        (self.packed.is_cut, self.has_dropped_a_block) = (true, true);
    }
}

impl Sink for Packer {
    fn push(&mut self, bytes: &[u8]) {
        self.undecoded.extend_from_slice(bytes);
        if self.undecoded.len() < BLOCK_BYTES {
            return;
        }
        // Stopping at a line's end, or else before a word, splits no character and no colour code.
        let recent = self.undecoded.len() - BLOCK_BYTES / 2;
        let last = |test: fn(&u8) -> bool| self.undecoded.iter().rposition(test).filter(|at| *at >= recent);
        let line_end = last(|byte| *byte == b'\n').map(|newline| newline + 1);
        let length =
            line_end.or_else(|| last(|byte| b" \r\x1b".contains(byte))).or_else(|| last(|byte| byte >> 6 != 2));
        self.decode(length.unwrap_or(self.undecoded.len()));
        // The last of the text waits for what follows it, which may show that it is part of a secret.
        let limit = self.text.floor_char_boundary(self.text.len().saturating_sub(CONTEXT_BYTES));
        if let Some(ready) = self.text.get(self.packed_bytes..limit).filter(|ready| ready.len() >= BLOCK_BYTES / 2) {
            let whole_lines = ready.rfind('\n').map(|newline| newline + 1).filter(|length| *length >= ready.len() / 2);
            self.pack(self.packed_bytes + whole_lines.unwrap_or(ready.len()));
        }
    }

    fn started_late(&mut self) {
        self.packed.is_cut = true;
    }
}
