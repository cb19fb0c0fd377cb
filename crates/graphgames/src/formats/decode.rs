//! From bytes to text with plain spaces, whose lines end in LF.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Fault;
use crate::graph::check_room;

pub(crate) fn decode<'a>(bytes: &'a [u8], notices: &mut Vec<String>) -> Result<Cow<'a, str>, Fault> {
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err(Fault::whole("the file is UTF-32; save it as UTF-8"));
    }
    let known = Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes).map(|encoding| (encoding, 0)));
    let (encoding, mark) = known.unwrap_or((UTF_8, 0));
    // DOS marked the end of a file with Ctrl-Z.
    let bytes = bytes[mark..].strip_suffix(b"\x1a").filter(|_| encoding == UTF_8).unwrap_or(&bytes[mark..]);
    if encoding != UTF_8 {
        check_room(2 * bytes.len())?;
    }
    let mut text = match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => text,
        None if encoding != UTF_8 => return Err(Fault::whole(format!("the {} text is damaged", encoding.name()))),
        None => legacy(bytes, known.is_some(), notices)?,
    };
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(Fault::whole("the file holds binary data, not text"));
    }
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = with_line_feeds(&text)?.into();
    }
    // No-break spaces come from pasting, look like spaces and are meant as spaces.
    if memchr::memmem::find(text.as_bytes(), "\u{a0}".as_bytes()).is_some() {
        check_room(2 * text.len())?;
        text = text.replace('\u{a0}', " ").into();
    }
    Ok(text)
}

/// chardetng never guesses UTF-16. Separators and digits are ASCII, so in it many of the bytes on one side are zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(512)];
    let zeros = |side: usize| start.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let (encoding, many, few) =
        if zeros(0) > zeros(1) { (UTF_16BE, zeros(0), zeros(1)) } else { (UTF_16LE, zeros(1), zeros(0)) };
    (many * 4 > start.len() && few * 8 < many).then_some(encoding)
}

/// The encoding that an XML declaration names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let value = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let encoding = Encoding::for_label_no_replacement(value.split(|byte| b"\"'".contains(byte)).nth(1)?)?;
    (encoding.output_encoding() != UTF_8).then_some(encoding)
}

/// Decodes text that is not UTF-8, unless much of it is: then one name could be read as two.
fn legacy<'a>(bytes: &'a [u8], marked: bool, notices: &mut Vec<String>) -> Result<Cow<'a, str>, Fault> {
    check_room(4 * bytes.len())?;
    let strictly = |encoding: &'static Encoding| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        text.ok_or_else(|| Fault::whole(format!("the {} text is damaged", encoding.name())))
    };
    if let Some(encoding) = declared(bytes).filter(|_| !marked) {
        return strictly(encoding);
    }
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    if (marked || good >= bad) && !bytes.contains(&0) {
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        return Err(Fault::after(valid, "the UTF-8 text is damaged here, or mixed with another encoding"));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A list of names is little to go on. Without a Western domain as its hint, the detector takes Tromsø for Baltic.
    let encoding = detector.guess(Some(b"fr"), Utf8Detection::Deny);
    notices.push(format!("the file is not UTF-8, so it was read as {}", encoding.name().replace("windows", "Windows")));
    strictly(encoding)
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
