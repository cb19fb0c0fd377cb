//! Pajek (Batagelj and Mrvar): `*Vertices N`, then sections of edges, arcs, neighbour lists or matrix rows.

use super::error::MANY_GRAPHS;
use super::mirrored::Listing;
use super::sink::{Details, count, lines};
use super::{Fault, Sink};
use graphgames_core::VertexId;
use graphgames_core::text::{counted, quoted};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Start,
    Vertices,
    Pairs {
        arcs: bool,
    },
    Lists {
        arcs: bool,
    },
    Matrix,
    /// A partition, vector or the like in a project file. It has a `*Vertices` line of its own.
    Other,
}

struct Reader<'a, 'b> {
    sink: &'a mut Sink<'b>,
    section: Section,
    /// Which vertices have had their line, once `*Vertices` has been seen.
    described: Option<Vec<bool>>,
    /// The size of the first class in a two-mode network, whose matrix has a row for each and a column for the rest.
    first_class: Option<usize>,
    /// How many entries of the present matrix have been read.
    entries: usize,
}

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| !line.starts_with(['%', '#']))
}

fn keyword(line: &str) -> Option<String> {
    Some(line.strip_prefix('*')?.trim_start().split([' ', '\t', ':']).next()?.to_lowercase())
}

/// Splits at a label's closing quotation mark. NetworkX leaves the marks inside a label as they are.
fn label_in(text: &str) -> Option<(&str, &str)> {
    let splits = || text.match_indices('"').map(|(place, _)| (&text[..place], &text[place + 1..])).take(100);
    let ends_word = |rest: &str| rest.chars().next().is_none_or(char::is_whitespace);
    let before_point =
        |rest: &str| rest.split_whitespace().take(2).filter(|word| word.parse::<f64>().is_ok()).count() == 2;
    let paired = || splits().step_by(2).find(|(_, rest)| ends_word(rest));
    (paired().filter(|_| splits().count() % 2 == 1))
        .or_else(|| splits().find(|(_, rest)| ends_word(rest) && before_point(rest)))
        .or_else(paired)
        .or_else(|| splits().next())
}

pub(super) fn recognises(text: &str) -> bool {
    statements(text)
        .next()
        .and_then(|(_, line)| keyword(line))
        .is_some_and(|word| word == "vertices" || word == "network")
}

pub(super) fn read(text: &str, sink: &mut Sink) -> Result<(), Fault> {
    let mut reader = Reader { sink, section: Section::Start, described: None, first_class: None, entries: 0 };
    let mut last = 1;
    for (number, line) in statements(text) {
        last = number;
        match keyword(line) {
            Some(word) => reader.open(&word, line),
            None => reader.line(line),
        }
        .map_err(|cause| Fault::at(number, cause))?;
    }
    reader.close().map_err(|cause| Fault::at(last, cause))?;
    // A file that stops among its vertex lines has lost its edges.
    match reader.described {
        Some(described)
            if reader.section == Section::Vertices && described.contains(&true) && described.contains(&false) =>
        {
            Err(Fault::at(last, "the file ends among the vertices; is it cut off?"))
        }
        _ => Ok(()),
    }
}

impl Reader<'_, '_> {
    /// The matrix's numbers of rows and columns, and the vertex of its first column.
    fn shape(&self) -> (usize, usize, usize) {
        let order = self.sink.builder.vertex_count();
        self.first_class.map_or((order, order, 0), |rows| (rows, order - rows, rows))
    }

    fn close(&mut self) -> Result<(), Fault> {
        let (rows, columns, _) = self.shape();
        if self.section == Section::Matrix && std::mem::take(&mut self.entries) < rows * columns {
            return Err(format!("the matrix stops short of its {}", counted(rows, "row")).into());
        }
        Ok(())
    }

    fn open(&mut self, word: &str, line: &str) -> Result<(), Fault> {
        self.close()?;
        self.section = match word {
            "vertices" if self.section == Section::Other => Section::Other,
            "network" | "vertices" if self.described.is_some() => return Err(MANY_GRAPHS.into()),
            "network" => Section::Start,
            "vertices" => {
                let mut sizes = line[1..].split_whitespace().skip(1).map(count);
                let order = sizes.next().flatten().ok_or("*Vertices needs the number of vertices")?;
                self.sink.number_from_one(order, 0)?;
                self.first_class = sizes.next().flatten().filter(|size| (1..order).contains(size)).map(|s| s as usize);
                self.described = Some(vec![false; order as usize]);
                Section::Vertices
            }
            "partition" | "vector" | "permutation" | "cluster" | "hierarchy" => {
                self.sink.ignore(word);
                Section::Other
            }
            _ if self.described.is_none() => return Err("expected *Vertices first".into()),
            "edges" | "arcs" => Section::Pairs { arcs: word == "arcs" },
            "edgeslist" | "arcslist" => Section::Lists { arcs: word == "arcslist" },
            "matrix" => {
                self.sink.listing = Listing::Arcs;
                Section::Matrix
            }
            _ => return Err(format!("Pajek has no section {}", quoted(&format!("*{word}"))).into()),
        };
        Ok(())
    }

    fn line(&mut self, line: &str) -> Result<(), Fault> {
        let mut words = line.split_whitespace().peekable();
        match self.section {
            Section::Start => Err("expected *Vertices first".into()),
            Section::Other => Ok(()),
            Section::Vertices => self.vertex(line),
            Section::Pairs { arcs } => {
                // A line may start with the number of its relation, as in `2: 1 3`.
                words.next_if(|word| word.ends_with(':'));
                let ends = [self.sink.numbered(words.next())?, self.sink.numbered(words.next())?];
                if words.next().is_some() {
                    self.sink.ignore("weights");
                }
                self.sink.directed |= arcs;
                self.sink.entry(ends, 1.0)
            }
            Section::Lists { arcs } => {
                // A minus sign marks a line's direction or sign, and is no part of the vertex.
                let mut words = words.map(|word| word.strip_prefix('-').unwrap_or(word));
                let from = self.sink.numbered(words.next())?;
                self.sink.directed |= arcs;
                words.try_for_each(|word| self.sink.entry([from, self.sink.numbered(Some(word))?], 1.0))
            }
            Section::Matrix => words.try_for_each(|word| {
                let (rows, columns, first) = self.shape();
                if self.entries == rows * columns {
                    return Err("the matrix has too many entries".into());
                }
                let ends = [self.entries / columns, first + self.entries % columns].map(|end| VertexId(end as u32));
                self.entries += 1;
                self.sink.entry(ends, word.parse().map_err(|_| format!("{} is not a number", quoted(word)))?)
            }),
        }
    }

    fn vertex(&mut self, line: &str) -> Result<(), Fault> {
        let split = |text| str::split_once(text, char::is_whitespace).map_or((text, ""), |(a, b)| (a, b.trim_start()));
        let (number, rest) = split(line);
        let vertex = self.sink.numbered(Some(number))?;
        if self.described.as_mut().is_some_and(|seen| std::mem::replace(&mut seen[vertex.index()], true)) {
            return Err(format!("vertex {number} is listed twice; is the line *Edges missing?").into());
        }
        let (label, rest) = match rest.strip_prefix('"') {
            Some(inside) => label_in(inside).ok_or("the label's quotation mark is not closed")?,
            None => split(rest),
        };
        let mut numbers = rest.split_whitespace().map(|word| word.parse().ok());
        let mut details = Details::default();
        details.label = Some(label.into());
        // NetworkX writes 0 0 for a vertex that has no place.
        details.on_page = [numbers.next().flatten(), numbers.next().flatten()];
        details.on_page = Some(details.on_page).filter(|&point| point != [Some(0.0); 2]).unwrap_or_default();
        if numbers.next().is_some() {
            self.sink.ignore("vertex styles");
        }
        Ok(self.sink.describe(vertex, details)?)
    }
}
