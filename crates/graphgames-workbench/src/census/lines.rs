//! From a stream of bytes to numbered lines, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use flate2::bufread::MultiGzDecoder;

use graphgames_formats::graph6::without_header;

/// graph6 for 14,000 vertices.
pub(super) const LONGEST: usize = 16 << 20;

/// Undoes gzip and UTF-16. It reads no further ahead than it must, so that a slow pipe is answered as it goes.
pub(super) fn unpacked(stream: Box<dyn Read + Send>) -> io::Result<Box<dyn Read + Send>> {
    let mut stream = BufReader::new(stream);
    // No graph starts with gzip's first byte.
    if stream.fill_buf()?.first() == Some(&0x1f) {
        stream = BufReader::new(Box::new(MultiGzDecoder::new(stream)) as Box<dyn Read + Send>);
    }
    // The decoder waits for three bytes, and a graph's line may have two.
    let plain = stream.fill_buf()?.first().is_none_or(u8::is_ascii);
    Ok(if plain { Box::new(stream) } else { Box::new(DecodeReaderBytes::new(stream)) })
}

/// Lines may end in LF, CRLF or CR.
#[derive(Debug, Default)]
pub(super) struct Splitter {
    /// The line so far, up to one byte past the limit.
    partial: Vec<u8>,
    ended: u64,
    was_return: bool,
}

impl Splitter {
    /// Calls `take` with the number and the text of each line that `bytes` completes, unless it is blank.
    pub(super) fn push(&mut self, mut bytes: &[u8], mut take: impl FnMut(u64, &str)) {
        loop {
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let piece = &bytes[..end.unwrap_or(bytes.len())];
            self.partial.extend(&piece[..piece.len().min(LONGEST + 1 - self.partial.len())]);
            self.was_return &= piece.is_empty();
            let Some(end) = end else { return };
            if !(self.was_return && bytes[end] == b'\n') {
                self.ended += 1;
                let text = String::from_utf8_lossy(&self.partial);
                let is_cut = self.partial.len() > LONGEST;
                match if is_cut { &text } else { without_header(text.trim_start_matches('\u{feff}').trim()) } {
                    "" => {}
                    text => take(self.ended, text),
                }
                self.partial.clear();
            }
            (self.was_return, bytes) = (bytes[end] == b'\r', &bytes[end + 1..]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_may_end_anywhere() {
        let text = "\u{feff}>>graph6<<A_\r\n\r\n Bw \rCh\n\n>>sparse6<<\n:An\n".as_bytes();
        for size in 1..text.len() {
            let (mut splitter, mut lines) = (Splitter::default(), Vec::new());
            text.chunks(size).for_each(|block| splitter.push(block, |line, text| lines.push(format!("{line} {text}"))));
            assert_eq!(lines, ["1 A_", "3 Bw", "4 Ch", "7 :An"], "{size}");
        }
    }
}
