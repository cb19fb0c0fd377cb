//! Reading a table of links that could be built: two sites and a cost on each line.

use super::Link;
use super::money::{Costs, is_cost, is_currency};
use graphgames_core::Graph;
use graphgames_core::graph::Finder;
use graphgames_core::text::{counted, quoted};
use graphgames_formats::table::{self, Row, Table};
use graphgames_formats::{Fault, Notice, ReadError, ReadOptions, Setting, with_table};

/// The value of [`Setting::Cost`] that makes every link cost 1.
const NO_COST: &str = "none";

/// The links in a file of candidates, and how they were read. It dereferences to the links.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidates {
    /// The links, in the file's order.
    pub links: Vec<Link>,
    /// The column of the costs, by its header or else its number. Without one, each link costs 1.
    pub cost_column: Option<String>,
    /// What was passed over or guessed.
    pub notices: Vec<Notice>,
}

impl std::ops::Deref for Candidates {
    type Target = [Link];

    fn deref(&self) -> &[Link] {
        &self.links
    }
}

/// [`Candidates::read`] with the default options.
///
/// ```
/// let map = graphgames::boards::build("risk")?;
/// let links = graphgames::network::read_candidates(b"from,to,cost\nPeru,New Guinea,7.5\n", "offers.csv", &map)?;
/// assert_eq!((map.name(links[0].ends()[0]), links[0].cost()), ("Peru", Some(7.5)));
/// assert_eq!(links.cost_column.as_deref(), Some("cost"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_candidates(bytes: &[u8], name: &str, graph: &Graph) -> Result<Candidates, ReadError> {
    Candidates::read(bytes, name, graph, &ReadOptions::default())
}

impl Candidates {
    /// The settings that apply to a file of candidates.
    pub const SETTINGS: [Setting; 8] = [
        Setting::Cost,
        Setting::Sheet,
        Setting::Columns,
        Setting::Header,
        Setting::Separator,
        Setting::Encoding,
        Setting::SkipLines,
        Setting::DropLines,
    ];

    /// Reads a table or a workbook of links between the sites of `graph`. `name` appears in errors.
    ///
    /// A cost may have a currency and separated thousands. Its column is never guessed: see [`ReadOptions::cost`].
    pub fn read(bytes: &[u8], name: &str, graph: &Graph, options: &ReadOptions) -> Result<Self, ReadError> {
        let read = |table: Table, notices| parse(table, &graph.finder(), options, notices);
        with_table(bytes, name, options, read).map_err(|fault| fault.in_file(name))
    }

    /// A sentence for the report, which says where the costs came from.
    pub fn summary(&self, name: &str) -> String {
        let (links, name) = (counted(self.len(), "candidate"), graphgames_core::text::printable(name));
        match &self.cost_column {
            Some(column) => format!("Read {name} as {links}, with their costs from the column {}.", quoted(column)),
            None => format!("Read {name} as {links}, each with a cost of 1."),
        }
    }
}

fn parse(
    mut table: Table,
    sites: &Finder,
    options: &ReadOptions,
    mut notices: Vec<Notice>,
) -> Result<Candidates, Fault> {
    let has_site = |row: &Row, ends: [usize; 2]| ends.iter().any(|&end| sites.get(row.cell(end)).is_some());
    let is_link = |row: &Row, ends: [usize; 2]| ends.iter().all(|&end| sites.get(row.cell(end)).is_some());
    let first = &table.top[0];
    let names_cost = |cell: &str| {
        is_cost_header(cell)
            || options
                .cost
                .as_deref()
                .is_some_and(|name| table::plain(name) == table::plain(cell) && !table::is_number(cell))
    };
    if options.header.is_none() && table.header.is_none() && first.cells.iter().any(|cell| names_cost(cell)) {
        table.header = Some(0);
    }
    match table.head() {
        // Sites may be named like headers, and then a row with both ends is a link.
        Some(head)
            if options.header.is_none()
                && is_link(head, table.ends)
                && head.cells.iter().skip(2).all(|cell| is_cost(cell)) =>
        {
            return Err(table.header_or_edge(head));
        }
        Some(head) if options.columns.is_none() && !table.body().iter().any(|row| is_link(row, table.ends)) => {
            table.check_header(head)?
        }
        None if options.header.is_none() && !has_site(first, table.ends) && table.top.len() > 1 => {
            let ends = |row: &Row| {
                <[usize; 2]>::try_from(Vec::from_iter(
                    (0..row.cells.len().min(200)).filter(|&at| sites.get(row.cell(at)).is_some()),
                ))
                .ok()
            };
            let fault =
                Fault::at(first.line, format!("{} has no site, and no header that names the ends", first.shown()));
            let fault =
                fault.or_any(ends(&table.top[1]).filter(|&ends| ends != table.ends).map(|ends| table.taking(ends)));
            let fault =
                if first.has(table.ends) { fault.or(Setting::Header.to("yes"), "reads it as a header") } else { fault };
            return Err(fault.or(Setting::DropLines.to(options.drop_lines.and([first.lines()])), "leaves it out"));
        }
        _ => {}
    }
    if let Some(title) = table.top[..table.header.unwrap_or(0)].iter().find(|row| is_link(row, table.ends)) {
        let fault = Fault::at(title.line, format!("{} is a link above the header", title.shown()));
        return Err(fault.or(Setting::DropLines.to(options.drop_lines.and([title.lines()])), "leaves it out"));
    }
    notices.extend(table.titles());
    let cost = cost_column(&table, options)?;
    let (mut reader, mut row, mut rows) = (table.rows()?, Row::default(), Vec::new());
    while reader.next(&mut row)? {
        rows.try_reserve(1)?;
        rows.push(row.clone());
    }
    let mut costs = Costs::of(rows.iter().filter_map(|row| Some(row.cell(cost?))), table.dialect.separator);
    let width =
        table.head().map_or_else(|| table.body().first().map_or(0, |row| row.cells.len()), |head| head.cells.len());
    let link = |row: &Row| {
        table.ends.into_iter().chain(cost).try_for_each(|column| table::check_cell(row, row.cell(column)))?;
        let fault = |cause: String| {
            // A total or a note has no site. A misspelt link must be mended, and not left out.
            let strays = rows.iter().filter(|row| !has_site(row, table.ends)).take(30).map(Row::lines);
            let fault = Fault::at(row.line, cause);
            if has_site(row, table.ends) {
                fault
            } else {
                fault.or(Setting::DropLines.to(options.drop_lines.and(strays)), "leaves out the rows with no site")
            }
        };
        if !row.has(table.ends) || row.cells.len() > width || cost.is_some_and(|cost| row.cell(cost).is_empty()) {
            let wanted = if cost.is_some() { "two sites and a cost" } else { "two sites" };
            let hint = if row.cells.len() > width {
                "; put quotes around a name or number that has a separator in it"
            } else {
                ""
            };
            return Err(fault(format!("expected {wanted}, and found {}{hint}", row.shown())));
        }
        let [a, b] = table.ends.map(|end| sites.find(row.cell(end)).map_err(|cause| fault(cause.to_string())));
        let price = cost.map_or("1", |cost| row.cell(cost));
        Link::new(a?, b?, costs.read(price).map_err(fault)?)
            .map_err(|cause| fault(format!("{cause}, not {}", quoted(price))))
    };
    let links = rows.iter().map(link).collect::<Result<_, _>>()?;
    Ok(Candidates { links, cost_column: cost.map(|column| heading(&table, column)), notices })
}

fn heading(table: &Table, column: usize) -> String {
    let name = table.head().map(|head| head.cell(column)).filter(|name| !name.is_empty());
    name.map_or_else(|| (column + 1).to_string(), String::from)
}

/// Whether a header is `cost` or `price` and no more than says whose it is, or in what currency.
fn is_cost_header(header: &str) -> bool {
    let is_money = |word: &str| is_currency(&word.to_uppercase());
    let lower = header.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric() && c != '/').filter(|word| !word.is_empty());
    let mut rest = words.filter(|word| !matches!(*word, "total" | "build" | "link" | "in") && !is_money(word));
    matches!((rest.next(), rest.next()), (Some("cost" | "costs" | "price"), None))
}

/// The column that the caller names, or that plainly is the cost. There is none if no further column has numbers.
fn cost_column(table: &Table, options: &ReadOptions) -> Result<Option<usize>, Fault> {
    let (head, body) = (table.head(), table.body());
    let width = head.into_iter().chain(body).map(|row| row.cells.len()).max().unwrap_or(0).min(200);
    let further = || (0..width).filter(|column| !table.ends.contains(column));
    let name = |column: usize| head.map_or("", |head| head.cell(column));
    // pandas and R number the rows in a column with no name.
    let is_index = |column: usize| head.is_some() && name(column).is_empty() && column < table.ends[0];
    let has_numbers = |&column: &usize| {
        !is_index(column) && body.iter().any(|row| row.cell(column).contains(|c: char| c.is_ascii_digit()))
    };
    let (numeric, plain): (Vec<_>, Vec<_>) =
        (further().filter(has_numbers).collect(), further().filter(|&column| is_cost_header(name(column))).collect());
    let cause = match (options.cost.as_deref(), &plain[..], &numeric[..]) {
        (Some(NO_COST), ..) => return Ok(None),
        (None, [], []) if head.is_some() || further().next().is_none() => return Ok(None),
        (Some(wanted), ..) => {
            match table::column(head, wanted).filter(|&column| further().any(|other| other == column)) {
                Some(column) => return Ok(Some(column)),
                None => format!("there is no column {} beside the sites", quoted(wanted)),
            }
        }
        (None, &[column], _) => return Ok(Some(column)),
        (None, [], &[column]) if head.is_none() && column == table.ends[1] + 1 => return Ok(Some(column)),
        (None, [], &[column]) if ["weight", "length", "distance"].contains(&&*table::plain(name(column))) => {
            return Ok(Some(column));
        }
        (None, ..) => "no one column plainly is the cost".into(),
    };
    let fault = Fault::at(head.unwrap_or(&table.top[0]).line, cause);
    let choose = |fault: Fault, &column: &usize| {
        let is_word = name(column).chars().all(char::is_alphanumeric)
            && name(column) != NO_COST
            && table::column(head, name(column)) == Some(column);
        let (value, example) = (
            if is_word { name(column).into() } else { (column + 1).to_string() },
            body.first().map_or("", |row| row.cell(column)),
        );
        fault.or(Setting::Cost.to(value), format!("takes {}, such as {}", table.column_name(column), quoted(example)))
    };
    Err(numeric.iter().take(8).fold(fault, choose).or(Setting::Cost.to(NO_COST), "makes each link cost 1"))
}
