//! An occurrence compressed for a long wait. A crash loop holds one for 15 minutes, and there can be hundreds.

use std::io::{Read, Write};

use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};

use crate::{api::Occurrence, engine::report::occurrences::weight_of};

pub struct Packed {
    deflated_json: Box<[u8]>,
    /// What it takes once unpacked, which it is for as long as its write keeps failing.
    pub weight: usize,
}

impl Packed {
    pub fn of(occurrence: &Occurrence) -> Option<Self> {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&serde_json::to_vec(occurrence).ok()?).ok()?;
        // Copied, since shrinking the buffer in place would leave a hole in the heap beside each.
        Some(Self { deflated_json: encoder.finish().ok()?.as_slice().into(), weight: weight_of(occurrence) })
    }

    pub fn unpack(self) -> Option<Occurrence> {
        let mut json = Vec::new();
        DeflateDecoder::new(&*self.deflated_json).read_to_end(&mut json).ok()?;
        serde_json::from_slice(&json).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Log;

    #[test]
    fn comes_back_whole_from_a_fraction_of_its_size() {
        let text: String =
            (0..400).map(|line| format!("é\t\"GET /orders/{}\" took {line} ms\n", line * 7919)).collect();
        let occurrence = Occurrence { log: Some(Log { text, ..Log::default() }), ..Occurrence::default() };
        let packed = Packed::of(&occurrence).unwrap();
        assert!(packed.deflated_json.len() < packed.weight / 4);
        assert_eq!(packed.unpack(), Some(occurrence));
    }
}
