//! Doubts about which columns hold the ends. They only word refusals, and naming the columns silences them all.

use std::collections::HashSet;

use super::rows::Row;
use super::{Table, is_number, is_weight};
use crate::adjlist::split_list;
use crate::sink::count;
use crate::{Fault, Format, Remedy, Setting};
use graphgames_core::text::quoted;

/// How many columns are compared.
const WIDEST: usize = 40;

impl Table<'_> {
    fn values(&self, column: usize) -> HashSet<&str> {
        self.body().iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect()
    }

    /// The two columns that share the most names, as the ends of most graphs do. Words count before numbers.
    pub(crate) fn likeliest_ends(&self) -> Option<[usize; 2]> {
        let width = self.body().iter().map(|row| row.cells.len()).max()?.min(WIDEST);
        let values: Vec<_> = (0..width).map(|column| self.values(column)).collect();
        let merit = |&[a, b]: &[usize; 2]| {
            let shared = || values[a].intersection(&values[b]);
            let loops = self.body().iter().filter(|row| row.has([a, b]) && row.cell(a) == row.cell(b)).count();
            let is_graph = shared().next().is_some() && 2 * loops < self.body().len();
            is_graph.then(|| {
                (shared().any(|name| !is_number(name)), loops == 0, [a, b] == self.ends, a + 1 == b, shared().count())
            })
        };
        let pairs = (0..width).rev().flat_map(|a| (a + 1..width).map(move |b| [a, b]));
        pairs.filter_map(|pair| Some((merit(&pair)?, pair))).max_by_key(|found| found.0).map(|found| found.1)
    }

    /// The header, or else a first row of words that no other row has, which a remedy offers as one.
    fn likely_head(&self, ends: [usize; 2]) -> Option<&Row<'_>> {
        fn words<'r>(row: &'r Row) -> impl Iterator<Item = &'r str> {
            row.cells.iter().take(WIDEST).flat_map(|cell| split_list(cell, true))
        }
        let (first, below) = (&self.top[0], self.top[1..].iter().flat_map(words).collect::<HashSet<_>>());
        let is_new = words(first).all(|word| !below.contains(word)) && !first.cells.iter().any(|cell| is_number(cell));
        self.head().or(Some(first).filter(|_| self.may_have_header && is_new && self.is_unlike(first, ends)))
    }

    /// The way to take two columns for the ends.
    pub fn taking(&self, ends: [usize; 2]) -> Remedy {
        let (first, numbers) = (&self.top[0], Setting::Columns.to(format!("{},{}", ends[0] + 1, ends[1] + 1)));
        let head = self.likely_head(ends);
        let Some(head) = head.filter(|head| head.has(ends)) else {
            let [a, b] =
                ends.map(|end| quoted(self.body().iter().find(|row| row.has(ends)).unwrap_or(first).cell(end)));
            return Remedy::new([numbers], format!("joins {a} and {b}"));
        };
        let [a, b] = ends.map(|end| head.cell(end));
        let is_word = |end: usize| {
            head.cell(end).chars().all(|c| c.is_alphanumeric() || c == '_')
                && super::column(Some(head), head.cell(end)) == Some(end)
                && !is_number(head.cell(end))
        };
        let choices = match ends.into_iter().all(is_word) {
            true => vec![Setting::Columns.to(format!("{a},{b}"))],
            false => [numbers].into_iter().chain(self.header.is_none().then(|| Setting::Header.to("yes"))).collect(),
        };
        Remedy::new(choices, format!("takes the ends from under {} and {}", quoted(a), quoted(b)))
    }

    /// Refuses a row whose further cells could be read in several ways, and offers each that fits the table.
    pub(super) fn which_columns(&self, row: &Row, cause: String) -> Fault {
        let ([a, b], body) = (self.ends, self.body());
        let filled = |columns: &[usize; 2]| body.iter().filter(|row| row.has(*columns)).count() * 2 > body.len();
        let beside = [[a, b + 1], [b, b + 1]].into_iter().filter(filled);
        let others: Vec<_> = self.likeliest_ends().map_or_else(|| beside.collect(), |ends| vec![ends]);
        let ragged = body.iter().any(|other| other.cells.len() != row.cells.len());
        let relation = self.values(b).len() <= 2
            && (0..WIDEST).all(|other| other == b || self.values(other).is_disjoint(&self.values(b)));
        let list = match () {
            () if relation && ragged => {
                Some((Format::Sif, "reads a vertex, a relation and its neighbours from each row"))
            }
            () => (self.values(a).len() == body.len())
                .then_some((Format::AdjacencyList, "reads a vertex and its neighbours from each row")),
        };
        let headed = self.likely_head(self.ends).is_some();
        let skip = headed.then(|| Setting::SkipLines.to(self.head().unwrap_or(&self.top[0]).line));
        let list =
            list.map(|(format, effect)| Remedy::new([Setting::Format.to(format)].into_iter().chain(skip), effect));
        let first = Some(self.ends).filter(|_| !headed || self.likeliest_ends().is_none() || !self.pairs.is_empty());
        let columns = others.into_iter().chain(first).map(|ends| self.taking(ends));
        let is_run_on = |row: &Row| {
            row.text.split_whitespace().count() >= 4 && row.text.split_whitespace().count().is_multiple_of(2)
        };
        let pairs = (body.len() <= 2 && self.header.is_none() && body.iter().all(is_run_on))
            .then(|| Remedy::new([Setting::Format.to(Format::Pairs)], "reads each two words as an edge"));
        Fault::at(row.line, cause)
            .or_any(pairs)
            .or_any(list.clone().filter(|_| ragged))
            .or_any(columns)
            .or_any(list.filter(|_| !headed || ragged))
    }

    /// Refuses a header that leaves open which columns are the ends.
    pub fn check_header(&self, head: &Row) -> Result<(), Fault> {
        let is_date = |cell: &str| cell.starts_with(char::is_numeric) && cell.split(['-', '/', ':']).count() > 2;
        let is_sure = match &self.pairs[..] {
            [pair] if pair.is_usual() => !self.values(self.ends[0]).into_iter().all(is_date),
            [pair] => (1..3).contains(&pair.rank()),
            _ => false,
        };
        let mut rivals: Vec<_> = self.pairs.iter().map(|pair| pair.columns).collect();
        let likeliest = self.likeliest_ends();
        let is_ends = |[a, b]: [usize; 2]| [a, b] == self.ends || [b, a] == self.ends;
        rivals.extend(likeliest.filter(|&ends| !is_sure && !is_ends(ends)));
        let has_words =
            || self.body().iter().any(|row| row.cells.iter().skip(self.ends[1] + 1).any(|cell| !is_weight(cell)));
        let is_late = self.pairs.first().is_some_and(|pair| pair.rank() == 3 && self.ends[0].min(self.ends[1]) > 1);
        match self.pairs.len() {
            0 if !rivals.is_empty() || !head.has(self.ends) || (likeliest.is_none() && has_words()) => {
                Err(self.which_columns(head, "the header does not say which columns hold the ends".into()))
            }
            1.. if rivals.len() > 1 || (is_late && likeliest.is_none()) => {
                let fault = Fault::at(head.line, "more than one pair of columns may hold the ends");
                Err(fault.or_any(rivals.into_iter().chain(is_late.then_some([0, 1])).map(|ends| self.taking(ends))))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a second end that may be a list of the other vertices, such as `b;c;d`.
    pub(super) fn check_lists(&self) -> Result<(), Fault> {
        let [firsts, seconds] = self.ends.map(|end| self.values(end));
        let is_list = |cell: &str| {
            let is_vertex = |part: &&str| *part != cell && (firsts.contains(part) || seconds.contains(part));
            let (parts, vertices) = (split_list(cell, true).count(), split_list(cell, true).filter(is_vertex).count());
            !firsts.contains(cell)
                && !is_number(cell)
                && vertices > 0
                && (cell.contains([',', ';', '|', '[']) || vertices == parts)
        };
        let Some(row) = self.body().iter().find(|row| is_list(row.cell(self.ends[1]))) else { return Ok(()) };
        let skip = self.likely_head(self.ends);
        let lists = [Setting::Format.to(Format::AdjacencyList)]
            .into_iter()
            .chain(skip.map(|head| Setting::SkipLines.to(head.line)));
        let lists = (self.ends == [0, 1] && row.cells.len() == 2).then(|| Remedy::new(lists, "reads it as a list"));
        let fault =
            Fault::at(row.line, format!("{} may be one name or a list of neighbours", quoted(row.cell(self.ends[1]))));
        Err(fault.or_any(lists).or_any([Remedy { effect: "reads it as one name".into(), ..self.taking(self.ends) }]))
    }

    /// Refuses numbers that may be neighbours, ends or measures, where no header says what they are.
    pub(super) fn check_numbers(&self) -> Result<(), Fault> {
        let ([a, b], body) = (self.ends, self.body());
        let further = || body.iter().flat_map(|row| row.cells.iter().skip(b + 1));
        let wide = body.iter().find(|row| row.cells.len() > b + 1);
        let (firsts, seconds) = (self.values(a), self.values(b));
        let largest = firsts.iter().chain(&seconds).filter_map(|name| count(name)).max();
        let unique = firsts.len() == body.len() && body.len() > 1;
        let thirds = || body.iter().filter_map(|row| count(row.cell(b + 1)));
        let loops = |one, other| body.iter().any(|row| row.cell(one) == row.cell(other));
        // Weights repeat, or are past the last vertex, or are equal to an end here and there.
        let is_within =
            10 * thirds().filter(|third| Some(third.saturating_sub(1)) <= largest).count() >= 9 * body.len();
        let like_vertices = unique
            && thirds().count() == body.len()
            && !loops(b, b + 1)
            && (loops(a, b) || (is_within && self.values(b + 1).len() >= body.len().div_ceil(2).max(2)));
        let ragged = body.iter().any(|row| row.cells.len() != body[0].cells.len());
        let long = body.len() <= 2 && further().count() >= 2 * body.len();
        let is_listing = (ragged || long) && largest.is_some() && further().all(|cell| count(cell).is_some());
        if let Some(row) = wide.filter(|_| like_vertices || is_listing) {
            return Err(
                self.which_columns(row, format!("the further numbers in {} may be weights or vertices", row.shown()))
            );
        }
        let measured = !firsts.iter().any(|name| is_number(name)) && seconds.iter().all(|name| is_number(name));
        let joined = firsts.iter().all(|name| name.split_once('-').is_some_and(|(_, right)| !is_number(right)));
        let fractions = seconds.iter().any(|name| name.contains(['.', ',']));
        match body.first().filter(|row| row.has(self.ends) && measured && (joined || fractions || wide.is_some())) {
            Some(row) => Err(self.which_columns(row, format!("{} may be a vertex or a value", quoted(row.cell(b))))),
            None => Ok(()),
        }
    }
}
