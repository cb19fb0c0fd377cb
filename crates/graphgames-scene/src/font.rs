//! The font that labels are measured in. It is wider than the usual fallbacks, so they fit too.

use std::sync::LazyLock;

use ttf_parser::{Face, RawFaceTables};

/// DejaVu Sans, as TrueType. Rendering SVG with it gives the same picture on every machine.
pub static FONT: &[u8] = include_bytes!("DejaVuSans.ttf");

/// A table of the font. After 12 bytes come entries of 16: a tag, a checksum, an offset and a length.
const fn table(tag: [u8; 4]) -> &'static [u8] {
    let (words, mut entry) = (FONT.as_chunks().0, 3);
    while u32::from_be_bytes(words[entry]) != u32::from_be_bytes(tag) {
        entry += 4;
    }
    let (offset, length) = (u32::from_be_bytes(words[entry + 2]), u32::from_be_bytes(words[entry + 3]));
    FONT.split_at(offset as usize).1.split_at(length as usize).0
}

/// Copies a table at compile time, so a program that only measures, as the site does, leaves out the 700 kB of outlines.
macro_rules! copied {
    ($tag:literal) => {{
        static COPY: [u8; table(*$tag).len()] = *table(*$tag).first_chunk().unwrap();
        &COPY
    }};
}

static FACE: LazyLock<Face> = LazyLock::new(|| {
    let tables = RawFaceTables {
        head: copied!(b"head"),
        hhea: copied!(b"hhea"),
        maxp: copied!(b"maxp"),
        cmap: Some(copied!(b"cmap")),
        hmtx: Some(copied!(b"hmtx")),
        ..RawFaceTables::default()
    };
    Face::from_raw_tables(tables).expect("the embedded font is valid")
});

/// A character that the font lacks counts as a full square.
pub fn width(text: &str, size: f64) -> f64 {
    let advance =
        |c| FACE.glyph_index(c).and_then(|glyph| FACE.glyph_hor_advance(glyph)).unwrap_or(FACE.units_per_em());
    size * text.chars().map(|c| f64::from(advance(c))).sum::<f64>() / f64::from(FACE.units_per_em())
}

/// Breaks text at spaces into lines of at most `most` pixels, where it can.
pub fn wrap(text: &str, size: f64, most: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= most => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copied_tables_measure_as_the_whole_font_does() {
        let whole = Face::parse(FONT, 0).unwrap();
        let advance = |face: &Face, c| face.glyph_index(c).and_then(|glyph| face.glyph_hor_advance(glyph));
        assert!(advance(&FACE, 'W') > advance(&FACE, 'i'));
        assert!(('\0'..'\u{20000}').all(|c| advance(&FACE, c) == advance(&whole, c)));
    }
}
