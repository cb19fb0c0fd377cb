//! Bonnet's reduction (2026) from the positive CNF game to Arc Kayles.
//!
//! Two players claim variables in turn, and the first wins if she gets one in every clause. She does so exactly when
//! the first player wins Arc Kayles on this board.

use std::collections::BTreeSet;

use super::Made;
use super::sketch::Sketch;
use graphgames_core::graph::check_size;
use graphgames_core::text::{counted, quoted};

/// Variables count from 1.
struct Formula {
    variables: usize,
    clauses: Vec<BTreeSet<usize>>,
}

pub(super) fn cnf(path: &str) -> Made {
    let bytes = std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", quoted(path)))?;
    board(parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'))?)
}

/// Reads DIMACS. The last clause may lack its 0, and a line `%` ends the file, as in the SATLIB collection.
fn parse(text: &str) -> Result<Formula, String> {
    let (mut header, mut clauses, mut clause) = (None, Vec::new(), BTreeSet::new());
    for (number, line) in (1..).zip(text.lines().map(str::trim)).take_while(|&(_, line)| line != "%") {
        let fault = |cause: String| format!("line {number}: {cause}");
        let words: Vec<_> = line.split_whitespace().collect();
        match (header, &words[..]) {
            _ if line.is_empty() || line.starts_with('c') => {}
            (None, ["p", "cnf", variables, count]) => {
                let sizes = variables.parse::<usize>().ok().zip(count.parse::<usize>().ok());
                let (variables, count) = sizes.ok_or_else(|| fault("the sizes must be whole numbers".into()))?;
                header = Some((number, variables, count));
            }
            (None, _) => return Err(fault("expected the header \"p cnf VARIABLES CLAUSES\"".into())),
            (Some((_, variables, _)), _) => {
                for word in words {
                    match word.parse::<i128>() {
                        Err(_) => return Err(fault(format!("{} is not a variable's number", quoted(word)))),
                        Ok(..0) => return Err(fault(format!("{word} is negated, and the formula must be positive"))),
                        Ok(0) if clause.is_empty() => return Err(fault("a clause is empty".into())),
                        Ok(0) => clauses.push(std::mem::take(&mut clause)),
                        Ok(variable) if variable <= variables as i128 => _ = clause.insert(variable as usize),
                        Ok(_) => {
                            return Err(fault(format!(
                                "{word} is past the header's {}",
                                counted(variables, "variable")
                            )));
                        }
                    }
                }
            }
        }
    }
    clauses.extend((!clause.is_empty()).then_some(clause));
    let (line, variables, count) = header.ok_or("there is no header \"p cnf VARIABLES CLAUSES\"")?;
    if count != clauses.len() {
        return Err(format!(
            "line {line}: the header gives {}, and the file has {}",
            counted(count, "clause"),
            clauses.len()
        ));
    }
    if count == 0 {
        return Err(format!("line {line}: the formula needs at least one clause"));
    }
    Ok(Formula { variables, clauses })
}

fn board(Formula { variables, mut clauses }: Formula) -> Made {
    if clauses.len().is_multiple_of(2) {
        clauses.extend(clauses.last().cloned());
    }
    let literals: usize = clauses.iter().map(BTreeSet::len).sum();
    let [n, m, literals] = [variables, clauses.len(), literals].map(|count| count as u128);
    let (r, k) = (m + 2 * n + 2, 4 * n + 6);
    let edges = (m + 1).saturating_mul(r).saturating_add(1 + 2 * m + n + literals + 2 * k);
    check_size(13 * n + 4 * m + 18, edges).map_err(|error| error.to_string())?;
    let [n, m, r, k] = [n, m, r, k].map(|count| count as u32);

    // Each kind of vertex is a row of the drawing, and comes with the number of its first member.
    let mut vertices = vec![("s".to_owned(), [0.0, 0.0]), ("t".to_owned(), [-f64::from(k) / 2.0, 0.0])];
    let rows =
        [("a", m, 1.0), ("b", m, 2.0), ("v", r, 4.0), ("t", r, 5.0), ("f", n, 3.0), ("y", k, -1.0), ("z", k, -2.0)];
    let [a, b, v, leaves, f, y, z] = rows.map(|(letter, count, row)| {
        let (first, width) = (vertices.len() as u32, f64::from(k.max(r)));
        let point = |place| [width * ((f64::from(place) - 0.5) / f64::from(count) - 0.5), row * width / 8.0];
        vertices.extend((1..=count).map(|place| (format!("{letter}{place}"), point(place))));
        first
    });
    let mut edges = vec![(0, 1)];
    for (j, clause) in (0..).zip(&clauses) {
        edges.extend([(0, a + j), (a + j, b + j)]);
        edges.extend((0..r).map(|i| (b + j, v + i)));
        edges.extend(clause.iter().map(|&variable| (b + j, f + variable as u32 - 1)));
    }
    edges.extend((0..r).map(|i| (v + i, leaves + i)));
    edges.extend((0..n).map(|i| (v + i, f + i)));
    edges.extend((0..k).flat_map(|i| [(0, y + i), (y + i, z + i)]));
    Sketch::named(vertices)?.joined(edges)
}
