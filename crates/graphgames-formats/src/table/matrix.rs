//! Adjacency matrices, with labels above, beside, both or neither.

use super::rows::Row;
use super::{Table, number};
use crate::mirrored::Listing;
use crate::options::NO_MARK;
use crate::spellings::is_mark;
use crate::{Fault, Format, Remedy, Setting, Sink};
use graphgames_core::VertexId;
use graphgames_core::text::{counted, quoted};

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The index among the top rows of the matrix's first, which holds the column labels if there are any.
    top: usize,
    /// The first column that is in use.
    left: usize,
    above: bool,
    beside: bool,
}

fn entry(cell: &str) -> Option<f64> {
    match cell {
        "" | "0" => Some(0.0),
        "1" => Some(1.0),
        _ if cell.eq_ignore_ascii_case("false") => Some(0.0),
        _ if cell.eq_ignore_ascii_case("true") => Some(1.0),
        _ => number(cell).filter(|value| value.is_finite()),
    }
}

/// Whether an entry is one that people write for no edge: a mark, infinity, a negative number or a row of nines.
fn may_be_no_edge(cell: &str) -> bool {
    let is_nines = cell.len() > 1 && cell.bytes().all(|digit| digit == b'9');
    entry(cell).map_or_else(
        || is_mark(cell) || cell == "∞" || cell.parse::<f64>().is_ok(),
        |value| !(0.0..1e9).contains(&value) || is_nines,
    )
}

fn is_entry(cell: &str) -> bool {
    entry(cell).is_some() || may_be_no_edge(cell)
}

impl Table<'_> {
    /// The shape of a table whose rows have the names of its columns. That makes it a matrix, under any title.
    pub(super) fn labelled_matrix(&self) -> Option<Shape> {
        (0..self.top.len().min(10)).find_map(|top| {
            let (head, body) = self.top[top..].split_first()?;
            let left = body.first()?.cells.iter().position(|cell| !cell.is_empty())?;
            let labels = head.cells.get(left + usize::from(body[0].width <= head.width)..)?;
            let is_label = |row: &Row| labels.iter().any(|label| label.to_lowercase() == row.cell(left).to_lowercase());
            // `1,2,3` above `2,3,5` and `3,1,4` is three weighted edges.
            let is_header = head.cell(left).is_empty()
                || labels.iter().any(|label| !is_entry(label))
                || (!is_entry(head.cell(left)) && labels.len() > 2);
            let fits = labels.len() > usize::from(!head.cell(left).is_empty())
                && (body.len() <= labels.len())
                && body
                    .iter()
                    .all(|row| is_label(row) && row.cells.iter().skip(left + 1).take(2).all(|cell| is_entry(cell)));
            let is_square = head.cell(left).is_empty() || body.len() == labels.len() || !self.complete;
            let is_titled = self.top[..top].iter().all(|title| title.cells.len() < head.cells.len());
            (is_header && fits && is_square && is_titled).then_some(Shape { top, left, above: true, beside: true })
        })
    }

    /// The shape of a table that is said to be a matrix. Labels are words, or a row or column too many for a square.
    pub(super) fn matrix_shape(&self) -> Shape {
        let left = self.ends[0];
        let top =
            self.top.iter().position(|row| row.width > left + 1).filter(|&top| self.top.len() - top > 1).unwrap_or(0);
        let (head, body) = (&self.top[top], &self.top[top + 1..]);
        let width = self.top[top..].iter().map(|row| row.cells.len()).max().unwrap_or(0).saturating_sub(left);
        let counts = |cells: &mut dyn Iterator<Item = &str>| {
            let cells: Vec<_> = cells.collect();
            cells.len() > 2
                && [0, 1].iter().any(|&first| cells.iter().zip(first..).all(|(cell, n)| *cell == n.to_string()))
        };
        let corner = head.cell(left).is_empty() && counts(&mut head.cells.iter().skip(left + 1).map(|cell| &**cell));
        let numbered_above =
            (body.len() == width || !self.complete) && counts(&mut head.cells.iter().skip(left).map(|cell| &**cell));
        let numbered_beside = (body.len() + 2 == width || !self.complete)
            && counts(&mut self.top[top..].iter().map(|row| row.cell(left)));
        let above = corner || numbered_above || head.cells.iter().skip(left + 1).any(|cell| !is_entry(cell));
        let beside = corner || (!above && numbered_beside) || body.iter().any(|row| !is_entry(row.cell(left)));
        self.labelled_matrix().unwrap_or(Shape { top, left, above, beside })
    }

    /// Refuses a square of numbers, which may be a matrix or edges with further columns.
    pub(super) fn check_square(&self) -> Result<(), Fault> {
        let shape = self.matrix_shape();
        let (body, skip) = (&self.top[shape.top + usize::from(shape.above)..], shape.left + usize::from(shape.beside));
        let order =
            body.iter().map(|row| row.cells.len()).max().unwrap_or(0).saturating_sub(skip).max(if shape.above {
                self.top[shape.top].cells.len().saturating_sub(skip)
            } else {
                0
            });
        let cells = || body.iter().flat_map(|row| row.cells.iter().skip(skip)).map(|cell| &**cell);
        let at = |a: usize, b: usize| body[a].cell(skip + b);
        let is_full = body.iter().all(|row| row.width >= skip + order);
        let is_square = is_full && (body.len() == order || (!self.complete && body.len() < order));
        // Three weighted edges make a square too, but hardly a symmetric one or one with an even diagonal.
        let is_typical = || {
            order > 3 || (0..3).all(|a| at(a, a) == at(0, 0)) || (0..3).all(|a| (0..a).all(|b| at(a, b) == at(b, a)))
        };
        let is_bits = || body.len() > 2 && cells().all(|cell| matches!(entry(cell), Some(0.0 | 1.0)));
        let is_cut_off = || is_full && (3..order).contains(&body.len()) && (0..body.len()).all(|a| at(a, a) == "0");
        if order < 3 || !cells().all(is_entry) || !((is_square && is_typical()) || is_bits() || is_cut_off()) {
            return Ok(());
        }
        let mark = cells().find(|cell| may_be_no_edge(cell));
        let effect = format!(
            "reads it as a matrix{}",
            mark.map(|mark| format!(" with no edge for {}", quoted(mark))).unwrap_or_default()
        );
        let as_matrix =
            [Setting::Format.to(Format::Matrix)].into_iter().chain(mark.map(|mark| Setting::Missing.to(mark)));
        let fault = Fault::at(
            self.top[shape.top].line,
            "these numbers may be an adjacency matrix, or edges with further columns",
        );
        Err(fault.or_any([
            Remedy::new(as_matrix, effect),
            self.taking(self.likeliest_ends().filter(|_| shape.above).unwrap_or(self.ends)),
        ]))
    }

    pub(super) fn read_matrix(&self, shape: Shape, sink: &mut Sink) -> Result<(), Fault> {
        let (head, skip) = (&self.top[shape.top], shape.left + usize::from(shape.beside));
        let body = || self.rows_after(shape.top + usize::from(shape.above));
        let (mut rows, mut row) = (body()?, Row::default());
        if shape.above {
            let is_cornerless = self.top.get(shape.top + 1).is_some_and(|next| next.width > head.width)
                && !head.cell(shape.left).is_empty();
            for label in head.cells.iter().skip(if is_cornerless { shape.left } else { skip }) {
                if label.is_empty() || sink.existing(label).is_some() {
                    return Err(Fault::at(
                        head.line,
                        format!("the column label {} is empty or repeated", quoted(label)),
                    ));
                }
                sink.vertex(label)?;
            }
        } else if shape.beside {
            let mut labels = body()?;
            while labels.next(&mut row)? {
                sink.declare(row.cell(shape.left)).map_err(|cause| Fault::at(row.line, cause))?;
            }
        } else {
            let widest = self.top.iter().map(|row| row.cells.len()).max().unwrap_or(0).saturating_sub(skip);
            sink.builder
                .number(0, widest.max(head.width.saturating_sub(skip).min(self.top.len() - shape.top)) as u128)?;
        }
        let order = sink.builder.vertex_count();
        let (mut seen, mut count) = (vec![false; order], 0);
        while rows.next(&mut row)? {
            let (label, next) = (row.cell(shape.left), (count < order).then_some(VertexId(count as u32)));
            let recased = || next.filter(|&next| sink.builder.id(next).to_lowercase() == label.to_lowercase());
            let from = match shape.beside {
                true => sink
                    .existing(label)
                    .or_else(recased)
                    .ok_or_else(|| format!("no column is labelled {}", quoted(label))),
                false => next.ok_or_else(|| format!("the matrix has more rows than its {}", counted(order, "column"))),
            };
            let from = from.map_err(|cause| Fault::at(row.line, cause))?;
            if std::mem::replace(&mut seen[from.index()], true) {
                return Err(Fault::at(row.line, format!("two rows are labelled {}", quoted(label))));
            }
            if row.width < order + skip || row.cells.len() > order + skip {
                let (found, order) = (counted(row.cells.len().saturating_sub(skip), "value"), counted(order, "column"));
                return Err(Fault::at(row.line, format!("this row has {found}, and the matrix {order}")));
            }
            for (cell, to) in row.cells.iter().skip(skip).zip(0..).filter(|(cell, _)| *cell != "0") {
                add(cell, [from, VertexId(to)], sink).map_err(|cause| Fault::at(row.line, cause))?;
            }
            count += 1;
        }
        if count < order {
            let (columns, rows) = (counted(order, "column"), counted(count, "row"));
            return Err(Fault::at(head.line, format!("the matrix has {columns} but {rows}")));
        }
        sink.listing = Listing::Entries;
        Ok(())
    }
}

fn add(cell: &str, ends: [VertexId; 2], sink: &mut Sink) -> Result<(), Fault> {
    let missing = sink.options.missing.as_deref();
    let or_missing = |cause: &str| {
        let marks = [missing.unwrap_or_default(), &[cell.into()]].concat().join(",");
        Fault::whole(format!("{} {cause}", quoted(cell))).or(Setting::Missing.to(marks), "reads no edge there")
    };
    match entry(cell) {
        _ if sink.options.is_missing(cell) => Ok(()),
        None if ends[0] == ends[1] && may_be_no_edge(cell) => Ok(()),
        None if may_be_no_edge(cell) => Err(or_missing("is not a number")),
        None => Err(format!("{} is not a number", quoted(cell)).into()),
        Some(_) if missing.is_none() && may_be_no_edge(cell) => {
            Err(or_missing("may be a weight or may mark no edge")
                .or(Setting::Missing.to(NO_MARK), "reads it as a weight"))
        }
        Some(value) => sink.entry(ends, value),
    }
}
