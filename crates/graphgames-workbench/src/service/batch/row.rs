//! The answer to one line, as JSON and as CSV.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};

use graphgames::rulesets::fields::{Fields, WinningMoves};
use graphgames::rulesets::{Feature, Ruleset};
use graphgames_formats::csv_field;

/// One line of the input, with what became of it. It is serialised as the object that `batch` prints.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its number, from 1.
    pub line: u64,
    /// Its text, without a header or spaces.
    pub graph: String,
    /// The answer, or why the line is bad.
    pub result: Result<Solved, String>,
}

/// A graph's size and answer.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Solved {
    /// How many vertices it has.
    pub vertices: u32,
    /// How many edges it has.
    pub edges: u32,
    /// As in [`Answer`](graphgames::rulesets::Answer).
    pub outcome: Cow<'static, str>,
    /// As in [`Answer`](graphgames::rulesets::Answer).
    pub grundy: Option<u32>,
    /// The whole answer. A brief census leaves it out, and moves its small rows the faster.
    pub answer: Option<Box<Fields>>,
}

impl Solved {
    /// Whether the budget ran out.
    pub fn is_unknown(&self) -> bool {
        self.outcome == "unknown"
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Written<'a> {
    Solved {
        line: u64,
        graph: &'a str,
        vertices: u32,
        edges: u32,
        #[serde(flatten)]
        answer: Option<&'a Fields>,
    },
    Bad {
        line: u64,
        graph: &'a str,
        error: &'a str,
    },
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (line, graph) = (self.line, self.graph.as_str());
        let written = match self.result {
            Ok(Solved { vertices, edges, ref answer, .. }) => {
                Written::Solved { line, graph, vertices, edges, answer: answer.as_deref() }
            }
            Err(ref error) => Written::Bad { line, graph, error },
        };
        written.serialize(serializer)
    }
}

impl Row {
    /// Why it has no answer, if it has none.
    pub fn failure(&self) -> Option<&str> {
        match &self.result {
            Ok(solved) => solved.is_unknown().then_some("the budget ran out"),
            Err(why) => Some(why),
        }
    }

    /// The names of the columns of [`Row::to_csv`].
    pub fn csv_header(ruleset: &Ruleset, counts_moves: bool) -> String {
        let [one, two] = ruleset.sides.map(str::to_lowercase);
        let answer = match ruleset.has(Feature::Starter) {
            true => format!("winning_moves_{one},winning_moves_{two}"),
            false => "grundy,winning_moves".into(),
        };
        let counts = if counts_moves { format!(",moves_to_win_{one},moves_to_win_{two}") } else { String::new() };
        format!("line,graph,vertices,edges,outcome,{answer}{counts},error")
    }

    /// One record, from a census that is not brief. Moves stand apart by spaces.
    pub fn to_csv(&self, counts_moves: bool) -> String {
        let (line, graph) = (self.line, graph_field(&self.graph));
        let Solved { vertices, edges, outcome, grundy, answer } = match &self.result {
            Ok(solved) => solved,
            Err(error) => {
                return format!("{line},{graph},,,,,,{}{}", if counts_moves { ",," } else { "" }, csv_field(error));
            }
        };
        let value = || grundy.map(|value| value.to_string()).unwrap_or_default();
        let [first, second] = match answer.as_deref().map(|fields| &fields.winning_moves) {
            Some(WinningMoves::BySide(sides)) => sides.each_ref().map(|(_, moves)| moves.to_string()),
            Some(WinningMoves::Shared(moves)) => [value(), moves.to_string()],
            None => [value(), String::new()],
        };
        let count = |fields: &Fields, side| {
            fields.moves_to_win.as_ref().map(|all| all[side].map_or(",".into(), |count| format!("{count},")))
        };
        let counts = match answer.as_deref() {
            Some(fields @ Fields { winning_moves: WinningMoves::BySide(sides), .. }) => {
                sides.iter().filter_map(|(side, _)| count(fields, side)).collect()
            }
            _ => String::new(),
        };
        format!("{line},{graph},{vertices},{edges},{outcome},{},{},{counts}", csv_field(&first), csv_field(&second))
    }
}

/// The graph with one vertex is a lone `@`. That is no formula, and behind an apostrophe it would be no graph.
pub(super) fn graph_field(line: &str) -> Cow<'_, str> {
    if line == "@" { line.into() } else { csv_field(line) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_answer_is_written_as_it_was_read() {
        for (answer, columns) in [
            (r#"{"outcome":"first","grundy":2,"winning_moves":[2,5],"move_values":[{"move":2,"grundy":0}]}"#, "2,2 5"),
            (r#"{"outcome":"first","grundy":2,"winning_moves":["0",["1","2","3"]]}"#, "2,0 1+2+3"),
            (r#"{"outcome":"first","winning_moves":{"short":[1,2],"cut":[]},"terminals":["0","1"]}"#, "1 2,"),
        ] {
            let fields = Some(serde_json::from_str(answer).unwrap());
            let solved = Solved { vertices: 4, edges: 3, outcome: "first".into(), grundy: Some(2), answer: fields };
            let row = Row { line: 7, graph: "Ch".into(), result: Ok(solved) };
            let expected = answer.replacen('{', r#"{"line":7,"graph":"Ch","vertices":4,"edges":3,"#, 1);
            assert_eq!(serde_json::to_string(&row).unwrap(), expected);
            assert_eq!(row.to_csv(false), format!("7,Ch,4,3,first,{columns},"));
        }
    }
}
