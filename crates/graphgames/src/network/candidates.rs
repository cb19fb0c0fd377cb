//! Reading a table of links that could be built: two sites and a cost on each line.

use super::Link;
use super::money::Costs;
use crate::Graph;
use crate::formats::table::{self, Habits, PUNCTUATION, Row, Rows, SPREADSHEET_ERRORS, Sample, is_number};
use crate::formats::{Fault, ReadError, Separator, with_table};
use crate::graph::Finder;
use crate::text::{counted, quoted};

/// What a header may call the two sites and the cost. An earlier name wins.
const HEADINGS: [&[&str]; 3] = [
    &["source", "from", "src", "site1", "node1", "a", "u"],
    &["target", "to", "dst", "destination", "site2", "node2", "b", "v"],
    &["cost", "price", "weight", "length", "distance", "km"],
];

/// Reads candidate links between the sites of `graph`. `name` appears in errors.
///
/// Cells stand apart by commas, semicolons, tabs or spaces, and may be quoted. A header is optional, and `#` starts a
/// comment line. In a table with no costs every link costs 1. Titles, totals and notes are passed over as in a graph's
/// file, a cost may have a currency and separated thousands, and the file may be a workbook.
///
/// ```
/// let map = graphgames::boards::build("risk")?;
/// let links = graphgames::network::read_candidates(b"from,to,cost\nPeru,New Guinea,7.5\n", "offers.csv", &map)?;
/// assert_eq!((map.name(links[0].ends()[0]), links[0].cost()), ("Peru", Some(7.5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_candidates(bytes: &[u8], name: &str, graph: &Graph) -> Result<Vec<Link>, ReadError> {
    read_candidates_noting(bytes, name, graph, &mut Vec::new())
}

/// [`read_candidates`], which adds to `notices` what it passed over or guessed.
pub fn read_candidates_noting(
    bytes: &[u8],
    name: &str,
    graph: &Graph,
    notices: &mut Vec<String>,
) -> Result<Vec<Link>, ReadError> {
    let read = |text: &str, separator, notices: &mut _| parse(text, separator, &graph.finder(), notices);
    with_table(bytes, notices, read).map_err(|fault| fault.in_file(name))
}

fn parse(
    text: &str,
    separator: Option<Separator>,
    sites: &Finder,
    notices: &mut Vec<String>,
) -> Result<Vec<Link>, Fault> {
    // These would pass for comments, and hide their rows.
    let is_error = |row: &str| SPREADSHEET_ERRORS.iter().any(|error| row.starts_with(error));
    if let Some(place) = text.lines().position(is_error) {
        return Err(Fault::at(place + 1, "this line starts with a spreadsheet's error, not a site"));
    }
    let known = |name: &str| !name.is_empty() && sites.get(name).is_some();
    let sample = sample(text, separator.or(table::stated_separator(text)), &known);
    let Layout { mut first, header, ends, cost } = layout(&sample, &known)?;
    let titles = &sample.rows[..first - usize::from(header.is_some())];
    notices.extend(titles.iter().map(|row| format!("line {} was skipped as a title", row.line)));
    if let Some((row, below)) = sample.rows[first..].split_first()
        && header.is_some()
        && !ends.iter().any(|&end| known(row.cell(end)))
        && table::is_units(row, ends, below)
    {
        notices.push(format!("line {} was skipped as a row of units", row.line));
        first += 1;
    }
    let habits = Habits::of(&sample.rows[first..], ends);
    let (mut table, mut row, mut rows) = (sample.table.clone(), Row::default(), Vec::<Row>::new());
    (0..first).try_for_each(|_| table.next(&mut row).map(drop))?;
    while table.next(&mut row)? {
        let footer = |last: &Row| habits.footer(&row, row.apart && !last.apart, &table, known, 0);
        // A misspelt link after a blank row still has its cost.
        let priced = cost.is_some_and(|cost| row.cell(cost).contains(char::is_numeric))
            && !ends.map(|end| row.cell(end)).contains(&"");
        if let Some(notice) = rows.last().filter(|_| !priced || table::is_total(row.cell(0))).and_then(footer) {
            notices.push(notice);
            break;
        }
        if header.is_none_or(|header| header.cells != row.cells) {
            rows.try_reserve(1)?;
            rows.push(row.clone());
        }
    }
    if rows.is_empty() && header.is_none() {
        return Err(Fault::whole("the file lists no candidates"));
    }
    let mut costs = Costs::of(rows.iter().filter_map(|row| Some(row.cell(cost?))), table.separator);
    let needed = ends.into_iter().chain(cost).max().unwrap_or(0) + 1;
    let link = |row: &Row| {
        let found = row.cells.len();
        if found < needed || found > header.map_or(needed, |header| header.cells.len()) {
            let wanted = if cost.is_some() { "two sites and a cost" } else { "two sites" };
            let hint =
                if found > needed { "; put quotes around a name or number that has a separator in it" } else { "" };
            return Err(Fault::at(row.line, format!("expected {wanted}, and found {}{hint}", counted(found, "cell"))));
        }
        let [a, b] = ends.map(|end| sites.find(row.cell(end)).map_err(|cause| Fault::at(row.line, cause)));
        let price = cost.map_or("1", |cost| row.cell(cost));
        let link = Link::new(a?, b?, costs.read(price).map_err(|cause| Fault::at(row.line, cause))?);
        link.map_err(|cause| Fault::at(row.line, format!("{cause}, not {}", quoted(price))))
    };
    rows.iter().map(link).collect()
}

/// The top of the table, under the separator that makes the most cells into sites.
fn sample<'a>(text: &'a str, separator: Option<Separator>, known: &impl Fn(&str) -> bool) -> Sample<'a> {
    let with = |separator| Sample::new(Rows::new(text, separator)).without_margin().without_notes();
    let merit = |sample: &Sample| {
        let sites = |row: &Row| row.cells.iter().take(200).filter(|cell| known(cell)).take(2).count();
        (sample.rows.iter().map(sites).sum::<usize>(), sample.rows.iter().any(|row| row.cells.len() > 1))
    };
    let choices = PUNCTUATION.into_iter().rev().filter(|_| separator.is_none()).map(with);
    choices.fold(with(separator.unwrap_or(Separator::Space)), |best, next| {
        if merit(&next) >= merit(&best).max((0, true)) { next } else { best }
    })
}

struct Layout<'s, 'a> {
    /// The index in the sample of the first link.
    first: usize,
    header: Option<&'s Row<'a>>,
    ends: [usize; 2],
    cost: Option<usize>,
}

fn layout<'s, 'a>(sample: &'s Sample<'a>, known: &impl Fn(&str) -> bool) -> Result<Layout<'s, 'a>, Fault> {
    let rows = &sample.rows;
    let sites = |row: &Row| row.cells.iter().take(200).filter(|cell| known(cell)).count();
    // The header is above the first link, and a site may have a header's name.
    let link = rows.iter().position(|row| sites(row) >= 2).unwrap_or(0);
    let named = table::named_ends(sample);
    for (place, row) in rows.iter().enumerate().take(link + 1).rev() {
        let ends = named.filter(|&(at, _)| at == place).map(|(_, ends)| ends);
        if let Some((ends, cost)) = header(row, ends, known)? {
            return Ok(Layout { first: place + 1, header: Some(row), ends, cost });
        }
    }
    // Anything less sure is read as a link, so that a slip in the first line is reported and not skipped.
    let priced = rows.get(link).is_some_and(|row| row.cells.len() > 2);
    let is_title = |row: &&Row| {
        sites(row) == 0
            && (row.cells.len() == 1 || (priced && !row.cells.iter().any(|cell| cell.contains(char::is_numeric))))
    };
    let first = rows[..link.min(rows.len())].iter().take_while(is_title).count();
    let cost = rows.get(first).and_then(|row| (row.cells.len() > 2).then_some(2));
    Ok(Layout { first, header: None, ends: [0, 1], cost })
}

type Columns = ([usize; 2], Option<usize>);

/// The columns of the sites and the cost, if the row is a header. `named` are the ends as in a graph's file.
fn header(row: &Row, named: Option<[usize; 2]>, known: &impl Fn(&str) -> bool) -> Result<Option<Columns>, Fault> {
    let cells = &row.cells;
    let words = |cell: &str| cell.to_lowercase().split(|c: char| !c.is_alphanumeric()).map(String::from).collect();
    let words: Vec<Vec<String>> = cells.iter().map(|cell| words(cell)).collect();
    let column = |heading: &&str| {
        words.iter().position(|cell| cell.concat() == *heading || (heading.len() > 1 && cell[0] == *heading))
    };
    let [from, to, cost] = HEADINGS.map(|headings| headings.iter().find_map(column));
    let within = |heading: &&str| words.iter().position(|cell| cell.iter().any(|word| word == heading));
    // `Build cost` is the cost, and not `Length` beside it.
    let priced = || HEADINGS[2][..2].iter().find_map(column).or_else(|| HEADINGS[2][..2].iter().find_map(within));
    let (ends, cost) = (named.or(from.zip(to).map(Into::into)), priced().or(cost));
    let has_sites = cells.len() > 1 && cells[..2].iter().all(|cell| known(cell));
    let is_header = if has_sites { cost.is_some_and(|cost| cost > 1) } else { ends.is_some() || cost.is_some() };
    if !is_header || cells.len() < 2 || cells.iter().any(|cell| is_number(cell)) {
        return Ok(None);
    }
    let mut others = (0..cells.len()).filter(|&column| Some(column) != cost);
    match (ends.or_else(|| others.next().zip(others.next()).map(Into::into).filter(|_| cells.len() <= 3)), cost) {
        (Some([0, 1]), None) if cells.len() == 3 => Ok(Some(([0, 1], Some(2)))),
        (Some(ends), _) if cost.is_some() || cells.len() == 2 => Ok(Some((ends, cost))),
        _ => Err(Fault::at(row.line, "cannot tell which columns to use; name them source, target and cost")),
    }
}
