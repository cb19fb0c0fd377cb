//! The columns of a 0/1 matrix, added modulo 2.

use super::{Matroid, Supports, sorted};
use graphgames_core::text::{counted, quoted};
use graphgames_formats::{Fault, ReadError, decode};

type Bits = Vec<u64>;

/// The columns of a matrix over GF(2). A set is independent unless some of its columns add up to zero.
#[derive(Clone, Debug)]
pub struct Binary {
    columns: Vec<Bits>,
}

impl Binary {
    /// The matrix whose entry in each row and column, from 0, is `is_one(row, column)`.
    pub fn from_fn(rows: usize, columns: usize, is_one: impl Fn(usize, usize) -> bool) -> Self {
        let column = |column: usize| {
            let mut bits = vec![0; rows.div_ceil(64)];
            (0..rows).for_each(|row| bits[row / 64] |= u64::from(is_one(row, column)) << (row % 64));
            bits
        };
        Self { columns: (0..columns).map(column).collect() }
    }

    /// Reads a matrix, one row a line. `name` appears in errors.
    ///
    /// Entries stand apart by spaces, tabs, commas or semicolons, or run together. Brackets and `#` comments are skipped.
    ///
    /// ```
    /// use graphgames::matroid::{Binary, Matroid};
    ///
    /// let triangle = Binary::read(b"1 0 1\n0 1 1\n", "triangle.txt")?;
    /// assert_eq!(triangle.fundamental_circuit(&[0, 1], 2), Some(vec![0, 1, 2]));
    /// assert_eq!(Binary::read(b"101\n01\n", "ragged.txt").unwrap_err().line(), Some(2));
    /// # Ok::<(), graphgames::formats::ReadError>(())
    /// ```
    pub fn read(bytes: &[u8], name: &str) -> Result<Self, ReadError> {
        let rows = rows(bytes).map_err(|fault| fault.in_file(name))?;
        Ok(Self::from_fn(rows.len(), rows[0].len(), |row, column| rows[row][column]))
    }
}

fn rows(bytes: &[u8]) -> Result<Vec<Vec<bool>>, Fault> {
    let mut rows: Vec<Vec<bool>> = Vec::new();
    for (number, line) in (1..).zip(decode(bytes, None)?.0.lines()) {
        let row = row(line).map_err(|cause| Fault::at(number, cause))?;
        match rows.first() {
            _ if row.is_empty() => {}
            Some(first) if first.len() != row.len() => {
                let found = counted(row.len(), "column");
                return Err(Fault::at(number, format!("this row has {found}, and the first has {}", first.len())));
            }
            _ => rows.push(row),
        }
    }
    if rows.is_empty() { Err(Fault::whole("the file holds no matrix")) } else { Ok(rows) }
}

fn row(line: &str) -> Result<Vec<bool>, String> {
    // A spreadsheet's `#REF!` is no comment, and must not hide its row.
    let comment = line.find('#').filter(|&at| !line[at + 1..].starts_with(|c: char| c.is_ascii_uppercase()));
    let line = line[..comment.unwrap_or(line.len())].replace(['[', ']', '(', ')', '{', '}', '|', '"'], " ");
    let line = line.trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';').trim_start();
    if line.bytes().all(|digit| matches!(digit, b'0' | b'1')) {
        return Ok(line.bytes().map(|digit| digit == b'1').collect());
    }
    // A spreadsheet's note of its separator.
    if line == "sep=" {
        return Ok(Vec::new());
    }
    if line.split([',', ';']).any(|cell| cell.trim().is_empty()) {
        return Err("an entry is missing; every entry must be 0 or 1".into());
    }
    let entry = |word: &str| match word.parse::<f64>() {
        Ok(value) if (value == 0.0 || value == 1.0) && (word.len() == 1 || word.contains(['.', 'e', 'E'])) => {
            Ok(value == 1.0)
        }
        _ => Err(format!("{} is not 0 or 1", quoted(word))),
    };
    line.split([',', ';']).flat_map(str::split_whitespace).map(entry).collect()
}

/// Gaussian elimination that remembers which of the columns given make up each reduced one.
struct Echelon {
    /// The lowest row of a reduced column, the column, and its recipe as places in `kept`.
    pivots: Vec<(usize, Bits, Bits)>,
    kept: Vec<usize>,
    recipe_words: usize,
}

fn has(bits: &[u64], place: usize) -> bool {
    bits[place / 64] >> (place % 64) & 1 == 1
}

fn lowest(bits: &[u64]) -> Option<usize> {
    bits.iter().position(|&word| word != 0).map(|at| 64 * at + bits[at].trailing_zeros() as usize)
}

impl Echelon {
    fn new(matrix: &Binary, set: &[usize]) -> Self {
        let recipe_words = set.len().div_ceil(64).min(matrix.columns.first().map_or(0, Vec::len));
        let mut echelon = Self { pivots: Vec::new(), kept: Vec::new(), recipe_words };
        for &element in set {
            let (rest, mut recipe) = echelon.reduce(&matrix.columns[element]);
            if let Some(row) = lowest(&rest) {
                recipe[echelon.kept.len() / 64] |= 1 << (echelon.kept.len() % 64);
                echelon.pivots.push((row, rest, recipe));
                echelon.kept.push(element);
            }
        }
        echelon
    }

    fn reduce(&self, column: &Bits) -> (Bits, Bits) {
        let (mut rest, mut recipe) = (column.clone(), vec![0; self.recipe_words]);
        for (row, pivot, made_of) in &self.pivots {
            if has(&rest, *row) {
                rest.iter_mut().zip(pivot).for_each(|(word, other)| *word ^= other);
                recipe.iter_mut().zip(made_of).for_each(|(word, other)| *word ^= other);
            }
        }
        (rest, recipe)
    }
}

impl Matroid for Binary {
    fn size(&self) -> usize {
        self.columns.len()
    }

    fn rank(&self, set: &[usize]) -> usize {
        self.base_of(set).len()
    }

    fn base_of(&self, set: &[usize]) -> Vec<usize> {
        Echelon::new(self, set).kept
    }

    fn supports<'a>(&'a self, independent: &[usize]) -> Supports<'a> {
        let echelon = Echelon::new(self, &sorted(independent.to_vec()));
        Box::new(move |element| {
            let (rest, recipe) = echelon.reduce(&self.columns[element]);
            let used = echelon.kept.iter().enumerate().filter(|&(place, _)| has(&recipe, place));
            lowest(&rest).is_none().then(|| used.map(|(_, &member)| member).collect())
        })
    }
}
