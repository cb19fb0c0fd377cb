//! The words by which a header names the two ends.

use super::rows::Row;
use crate::formats::sink::composed;

pub(super) const PAIRS: &[[&str; 2]] = &[
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["src", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["origin", "destination"],
    ["origin", "dest"],
    ["tail", "head"],
    ["parent", "child"],
    ["sender", "receiver"],
    ["start", "end"],
];
/// What may stand before or after one of those words, best first.
const AFFIXES: &[&str] = &["", "id", "node", "nodeid", "vertex", "name", "nodename", "label", "site"];

pub(super) fn plain(cell: &str) -> String {
    composed(cell).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// More words that tell the two ends apart.
const PARTNERS: &[[&str; 2]] = &[
    ["local", "remote"],
    ["near", "far"],
    ["left", "right"],
    ["upstream", "downstream"],
    ["sending", "receiving"],
    ["begin", "end"],
    ["start", "finish"],
    ["source", "sink"],
    ["orig", "dest"],
    ["init", "term"],
    ["first", "second"],
    ["hv", "lv"],
];
/// Letters and digits that do so, with the one that would make the pair a longer series.
const LETTERS: &[[&str; 3]] = &[
    ["a", "b", "c"],
    ["a", "z", "b"],
    ["0", "1", "2"],
    ["1", "2", "3"],
    ["f", "t", "-"],
    ["i", "j", "k"],
    ["u", "v", "w"],
];
/// What a vertex is called, which decides between several pairs.
const PLACES: &[&str] =
    &["node", "vertex", "bus", "site", "device", "router", "switch", "host", "station", "city", "junction", "location"];
/// What describes one end of a link without being it.
const ATTRIBUTES: &[&str] = &[
    "date",
    "time",
    "year",
    "port",
    "interface",
    "if",
    "intf",
    "type",
    "role",
    "status",
    "lat",
    "latitude",
    "lon",
    "lng",
    "longitude",
    "x",
    "y",
    "kv",
    "voltage",
    "rate",
    "rating",
    "cost",
    "weight",
    "capacity",
    "km",
    "slot",
    "phase",
    "neighbor",
    "neighbour",
    "valid",
    "min",
    "max",
];

/// Two headers that differ by a word and its partner.
pub(super) struct Pair {
    pub(super) columns: [usize; 2],
    /// What they have in common, in plain form.
    pub(super) stem: String,
    /// Whether they differ only by a letter or a digit, as names of vertices do too.
    pub(super) lettered: bool,
    pub(super) place: bool,
    pub(super) attribute: bool,
}

pub(super) fn is_attribute(header: &str, stem: &str) -> bool {
    let bare = PLACES.iter().chain(&["side", "end"]).fold(stem.to_owned(), |stem, word| stem.replacen(word, "", 1));
    let words = header.split(|c: char| !c.is_alphabetic());
    words.chain([&*bare]).any(|word| ATTRIBUTES.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// Every pair among some headers, from left to right.
pub(super) fn pairs<'a>(headers: impl Iterator<Item = &'a str>) -> Vec<Pair> {
    let headers: Vec<_> = headers.take(200).map(|header| if header.len() <= 80 { header } else { "" }).collect();
    let cells: Vec<_> = headers.iter().map(|header| plain(header)).collect();
    let words = PAIRS.iter().chain(PARTNERS).map(|&[a, b]| [a, b, "-"]).chain(LETTERS.iter().copied());
    let mut found: Vec<Pair> = Vec::new();
    for (first, cell) in cells.iter().enumerate() {
        for ([word, partner, third], (at, _)) in
            words.clone().flat_map(|w| cell.match_indices(w[0]).map(move |at| (w, at)))
        {
            let with = |other: &str| [&cell[..at], other, &cell[at + word.len()..]].concat();
            let find = |name: String| cells.iter().position(|cell| *cell == name);
            let Some(second) = find(with(partner)).filter(|_| find(with(third)).is_none()) else { continue };
            let (stem, lettered) = (with(""), word.len() == 1);
            let place = PLACES.iter().any(|place| stem.contains(place));
            let wordy = stem.chars().all(char::is_alphabetic) && (place || stem.len() >= 4 || stem == "end");
            let series = word == "1" && find(with("0")).is_some();
            if (wordy || !lettered) && !series && !found.iter().any(|pair| pair.columns == [first, second]) {
                let attribute = is_attribute(headers[first], &stem);
                found.push(Pair { columns: [first, second], stem, lettered, place, attribute });
            }
        }
    }
    found
}

/// The pairs whose partners are not known: two headers, and no third, that differ in one word, as `Inlet Node` and
/// `Outlet Node` do. Lone letters count if they are partners.
pub(super) fn loose_pairs(row: &Row) -> Vec<Pair> {
    let split = |cell: &str| {
        let words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.take(8).map(str::to_lowercase).collect::<Vec<_>>()
    };
    let headers: Vec<_> = row.cells.iter().take(200).map(|cell| split(cell)).collect();
    let mut found = Vec::new();
    for (first, words) in headers.iter().enumerate() {
        for place in 0..words.len() {
            let lone = |other: &[String]| LETTERS.iter().any(|[a, b, _]| *a == words[place] && *b == other[place]);
            let differs = |other: &[String]| {
                other.len() == words.len() && (0..words.len()).all(|at| (words[at] == other[at]) != (at == place))
            };
            let mut others = (0..headers.len())
                .filter(|&other| differs(&headers[other]) && (words.len() > 1 || lone(&headers[other])));
            if let (Some(second), None) = (others.next().filter(|&second| second > first), others.next()) {
                let stem = [&words[..place], &words[place + 1..]].concat().concat();
                let attribute = [first, second].iter().any(|&column| is_attribute(row.cell(column), &stem));
                let place = PLACES.iter().any(|place| stem.contains(place));
                found.push(Pair { columns: [first, second], stem, lettered: false, place, attribute });
            }
        }
    }
    found
}

/// The two of some keys that are named like a table's ends. With `numbers` below them, `u` and `v` are too.
pub(in crate::formats) fn paired_words(keys: &[&str], numbers: bool) -> Option<[usize; 2]> {
    let find = |name: &str| keys.iter().position(|&key| key == name);
    let lettered = || [["u", "v"], ["i", "j"]].iter().find_map(|[a, b]| Some([find(a)?, find(b)?])).filter(|_| numbers);
    let fits = |pair: &Pair| !pair.lettered || (numbers && pair.place);
    pairs(keys.iter().copied()).into_iter().find(fits).map(|pair| pair.columns).or_else(lettered)
}

/// The columns that a row gives the usual names of the two ends.
pub(super) fn known_columns(row: &Row) -> Option<[usize; 2]> {
    let cells: Vec<_> = row.cells.iter().take(200).map(|cell| plain(cell)).collect();
    let find = |word: &str, affix: &str| {
        let fits = |cell: &String| cell.strip_prefix(word) == Some(affix) || cell.strip_suffix(word) == Some(affix);
        cells.iter().position(fits)
    };
    AFFIXES.iter().find_map(|affix| PAIRS.iter().find_map(|[a, b]| Some([find(a, affix)?, find(b, affix)?])))
}

/// Whatever follows `from` and `to`, they are the ends when they lead a table that has no better pair.
pub(super) fn leading_columns(row: &Row) -> Option<[usize; 2]> {
    let [first, second] = [0, 1].map(|column| plain(row.cell(column)));
    let fits = |[a, b]: &[&str; 2]| first.strip_prefix(a).is_some_and(|rest| second.strip_prefix(b) == Some(rest));
    PAIRS[..7].iter().any(fits).then_some([0, 1])
}
