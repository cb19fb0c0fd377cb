//! Matrix Market (Boisvert, Pozo and Remington, 1996): a square matrix, as coordinates or as a dense array.

use super::mirrored::Listing;
use super::sink::{count, lines};
use super::{Fault, Mirrored, Notice, Sink};
use graphgames_core::VertexId;
use graphgames_core::text::{grouped, quoted};

struct Banner {
    dense: bool,
    /// How many numbers make a value: 0 for a pattern, 2 for a complex number.
    numbers: usize,
    /// How far below the diagonal each stored column starts, unless the whole matrix is stored.
    triangle: Option<u32>,
}

fn banner(line: &str) -> Result<Banner, String> {
    let line = line.to_lowercase();
    let words: Vec<_> = line.trim_start_matches('%').split_whitespace().take(6).collect();
    let ["matrixmarket", "matrix", layout, field, symmetry] = words[..] else {
        return Err("expected a banner such as %%MatrixMarket matrix coordinate pattern symmetric".into());
    };
    let unknown = |word| format!("{} has no place in this banner", quoted(word));
    let dense = match layout {
        "coordinate" => false,
        "array" => true,
        _ => return Err(unknown(layout)),
    };
    let numbers = match field {
        "pattern" if !dense => 0,
        "real" | "double" | "integer" | "unsigned-integer" => 1,
        "complex" => 2,
        _ => return Err(unknown(field)),
    };
    let triangle = match symmetry {
        "general" => None,
        "symmetric" | "hermitian" => Some(0),
        "skew-symmetric" => Some(1),
        _ => return Err(unknown(symmetry)),
    };
    Ok(Banner { dense, numbers, triangle })
}

fn value<'a>(mut words: impl Iterator<Item = &'a str>, banner: &Banner) -> Result<f64, String> {
    let mut number = || {
        let word = words.next().ok_or("the entry has no value")?;
        // Fortran writes exponents with a D.
        let parsed = word.parse::<f64>().or_else(|_| word.replace(['d', 'D'], "e").parse());
        parsed.map_err(|_| format!("{} is not a number", quoted(word)))
    };
    let value = match banner.numbers {
        0 => return Ok(1.0),
        1 => number()?,
        _ => number()?.hypot(number()?),
    };
    if words.next().is_some() { Err("the entry has too many numbers".into()) } else { Ok(value) }
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut lines = lines(text);
    let (number, line) = lines.next().unwrap_or((1, ""));
    let banner = banner(line).map_err(|cause| Fault::at(number, cause))?;
    let mut lines = lines.filter(|(_, line)| !line.starts_with('%'));
    let (header, line) = lines.next().ok_or_else(|| Fault::whole("the size line is missing; is the file cut off?"))?;
    let sizes: Option<Vec<_>> = line.split_whitespace().take(4).map(count).collect();
    let (rows, columns, listed) = match (sizes.as_deref(), banner.dense) {
        (Some(&[rows, columns]), true) => (rows, columns, 0),
        (Some(&[rows, columns, entries]), false) => (rows, columns, entries),
        _ => return Err(Fault::at(header, "expected the numbers of rows, columns and, for coordinates, entries")),
    };
    if rows != columns {
        return Err(Fault::at(header, format!("an adjacency matrix is square, and this one is {rows} by {columns}")));
    }
    sink.number_from_one(rows, listed).map_err(|cause| Fault::at(header, cause))?;
    let promised = match banner.triangle {
        _ if !banner.dense => listed,
        None => rows * rows,
        Some(below) => rows * (rows + 1) / 2 - rows * u128::from(below),
    };
    let order = rows as u32;
    let first_row = |column: u32| banner.triangle.map_or(0, |below| column + below);
    let mut places = (0..order).flat_map(|column| (first_row(column)..order).map(move |row| [row, column]));
    let (mut found, mut zeros, mut halves) = (0, 0, [false; 2]);
    for (number, line) in lines {
        let mut take = || -> Result<(), Fault> {
            found += 1;
            if found > promised {
                return Err(
                    format!("this is past the {} entries that line {header} promises", grouped(promised)).into()
                );
            }
            let mut words = line.split_whitespace();
            let ends = match banner.dense {
                true => places.next().unwrap_or_default().map(VertexId),
                false => [sink.numbered(words.next())?, sink.numbered(words.next())?],
            };
            let value = value(words, &banner)?;
            zeros += usize::from(value == 0.0 && !banner.dense);
            halves[usize::from(ends[0] < ends[1])] |= ends[0] != ends[1];
            sink.entry(ends, value)
        };
        take().map_err(|cause| Fault::at(number, cause))?;
    }
    if found < promised {
        let (promised, found) = (grouped(promised), grouped(found));
        return Err(Fault::at(header, format!("this line promises {promised} entries, and the file has {found}")));
    }
    if zeros > 0 {
        let zeros = grouped(zeros);
        sink.notices.push(Notice::new(format!("entries whose value is 0 are not edges, and the file has {zeros}")));
    }
    // A symmetric file should store one triangle. If it stores both, an entry and its image are still one edge.
    sink.listing = match banner.triangle {
        None => Listing::Arcs,
        Some(_) if halves == [true; 2] && sink.options.mirrored == Mirrored::Auto => Listing::Neighbours,
        Some(_) => Listing::Declared,
    };
    Ok(())
}
