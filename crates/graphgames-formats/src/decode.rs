//! From bytes to text with plain spaces, whose lines end in LF.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

use super::{Fault, Setting, xml};
use graphgames_core::graph::check_room;

/// A text's encoding. It is parsed from its WHATWG label, such as `windows-1250`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl std::str::FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Self).ok_or("an encoding is a WHATWG label, such as utf-8, windows-1250 or shift_jis")
    }
}

impl std::fmt::Display for Encoding {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0.name().to_lowercase())
    }
}

/// The encoding of a text that starts with these bytes, and whether it is a guess. A byte-order mark comes first.
pub(super) fn encoding_of(bytes: &[u8], given: Option<Encoding>) -> (Encoding, bool) {
    let stated = encoding_rs::Encoding::for_bom(bytes).map(|(marked, _)| Encoding(marked)).or(given);
    let valid = || (encoding_rs::Encoding::utf8_valid_up_to(bytes) == bytes.len()).then_some(Encoding(UTF_8));
    stated.or_else(valid).or_else(|| xml::declared(bytes)).map(|known| (known, false)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        (Encoding(detector.guess(None, Utf8Detection::Deny)), true)
    })
}

/// The text, and its encoding if that was guessed.
pub fn decode(bytes: &[u8], given: Option<Encoding>) -> Result<(Cow<'_, str>, Option<Encoding>), Fault> {
    let (encoding, guessed) = encoding_of(bytes, given);
    check_room(if encoding.0 == UTF_8 { 0 } else { 4 * bytes.len() })?;
    let (mut text, _, damaged) = encoding.0.decode(bytes);
    if damaged {
        let before = text.split('\u{fffd}').next().unwrap_or_default();
        return Err(Fault::after(before, format!("this is not {} text", encoding.0.name())));
    }
    if memchr::memchr(0, text.as_bytes()).is_some() {
        let wide = Setting::Encoding.to(if bytes[0] == 0 { "utf-16be" } else { "utf-16le" });
        let fault = Fault::whole("the file holds binary data, not text");
        return Err(if encoding.0 == UTF_8 || guessed { fault.or(wide, "reads it if it is UTF-16") } else { fault });
    }
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = with_line_feeds(&text)?.into();
    }
    // No-break spaces come from pasting, and are meant as spaces. DOS ended a file with Ctrl-Z.
    if memchr::memmem::find(text.as_bytes(), "\u{a0}".as_bytes()).is_some() || text.ends_with('\x1a') {
        check_room(2 * text.len())?;
        text = text.trim_end_matches('\x1a').replace('\u{a0}', " ").into();
    }
    Ok((text, guessed.then_some(encoding)))
}

fn with_line_feeds(text: &str) -> Result<String, Fault> {
    let mut plain = String::new();
    plain.try_reserve_exact(text.len())?;
    let mut start = 0;
    for place in memchr::memchr_iter(b'\r', text.as_bytes()) {
        plain.push_str(&text[start..place]);
        start = place + 1;
        // CR CR LF is what Python's csv module writes on Windows.
        if !matches!(text.as_bytes()[start..], [b'\n', ..] | [b'\r', b'\n', ..]) {
            plain.push('\n');
        }
    }
    plain.push_str(&text[start..]);
    Ok(plain)
}
