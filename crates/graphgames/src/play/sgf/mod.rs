//! Games of Hex in the Smart Game Format, where Black is Short. `docs/positional.md` says what is read.

mod syntax;

use std::path::Path;

use super::{PlayError, Record, Setup};
use crate::rulesets::{Player, Position};
use graphgames_core::graph::Rhombus;
use graphgames_core::text::quoted;
use graphgames_core::{Graph, Move};
use graphgames_positional::{HEX_SWAP, VERTEX_SHANNON};
use syntax::Node;

const COLOURS: [&str; 2] = ["B", "W"];
const SWAP: &str = "swap-pieces";

/// Whether a file's name says that it holds SGF.
pub fn is_sgf(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["sgf", "hsgf"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn moves_of(node: &Node) -> impl Iterator<Item = (Player, String)> {
    Player::BOTH.into_iter().flat_map(|player| node.values(COLOURS[player.index()]).map(move |text| (player, text)))
}

/// A cell is `c5`, or on Little Golem `ce`.
fn cell(graph: &Graph, text: &str) -> Result<Move, String> {
    let id = match *text.as_bytes() {
        [column, row @ b'a'..=b'z'] => format!("{}{}", char::from(column), row - b'a' + 1),
        _ => text.into(),
    };
    let found = graph.vertices().take(graph.vertex_count() - 2).find(|&cell| graph.id(cell) == id);
    found.map(Move::Vertex).ok_or_else(|| format!("the board has no cell {}", quoted(text)))
}

/// The board with the stones that are set up before the first move, and whether the file has the colours reversed.
fn set_up(nodes: &[Node]) -> Result<(Setup, bool), String> {
    let (root, first) = (&nodes[0], nodes.iter().position(|node| moves_of(node).next().is_some()));
    let is_golem = root.values("EV").any(|event| event.starts_with("hex")) && root.values("GM").next().is_none();
    if !is_golem && !root.values("GM").eq(["11"]) {
        return Err("this is not a game of Hex, which has GM[11]".into());
    }
    let size = root.values("SZ").next().unwrap_or("11".into());
    let name = match size.split_once(':').filter(|(columns, rows)| columns != rows) {
        Some((columns, rows)) => format!("hex:{rows}x{columns}"),
        None => format!("hex:{}", size.split(':').next().unwrap_or_default()),
    };
    let graph = graphgames_boards::build_contained(&name).map_err(|error| error.to_string())?;
    let swaps = nodes.iter().flat_map(moves_of).any(|(_, text)| text == SWAP || text == "swap");
    let ruleset = if swaps || root.values("RU").any(|rules| rules == SWAP) { &HEX_SWAP } else { &VERTEX_SHANNON };
    let mut position = Position::new(ruleset, &graph);
    for node in nodes[..first.map_or(nodes.len(), |first| first + 1)]
        .iter()
        .enumerate()
        .take_while(|(place, node)| node.parent == place.checked_sub(1))
    {
        for (key, text) in
            ["AE", "AB", "AW"].into_iter().flat_map(|key| node.1.values(key).map(move |text| (key, text)))
        {
            let stone = cell(&graph, &text)?;
            for (own, stones) in [("AB", &mut position.start.secured), ("AW", &mut position.start.deleted)] {
                stones.retain(|other| *other != stone);
                stones.extend((key == own).then(|| stone.clone()));
            }
        }
        node.1.values("PL").for_each(|colour| position.mover = Player::BOTH[usize::from(colour == "w")]);
    }
    if let Some((player, _)) = first.and_then(|first| moves_of(&nodes[first]).next()) {
        position.mover = if is_golem { player.other() } else { player };
    }
    Ok((Setup { name, ..Setup::at(position) }, is_golem))
}

impl Record {
    /// Opens a game with its variations, at the end of its main line.
    pub(super) fn from_sgf(text: &str) -> Result<Self, PlayError> {
        let at = |line: usize, cause: &dyn std::fmt::Display| PlayError(format!("line {line}: {cause}"));
        let nodes = syntax::parse(text).map_err(|(line, cause)| at(line, &cause))?;
        let (setup, is_reversed) = set_up(&nodes).map_err(|cause| at(nodes[0].line, &cause))?;
        let (mut record, mut reached, mut is_set_up) = (Self::new(setup)?, Vec::new(), false);
        let mut main = 0;
        for (place, node) in nodes.iter().enumerate() {
            record.go_to(node.parent.map_or(0, |parent| reached[parent]))?;
            main += usize::from(node.parent == Some(main) && place == main + 1);
            if (is_set_up || place > main) && ["AB", "AW", "AE"].iter().any(|key| node.values(key).next().is_some()) {
                return Err(at(node.line, &"stones can be set up only before the first move"));
            }
            for (player, text) in moves_of(node) {
                is_set_up = true;
                let played = record.play_sgf(if is_reversed { player.other() } else { player }, &text);
                played.map_err(|cause| at(node.line, &cause))?;
            }
            reached.push(record.current());
        }
        record.go_to(reached[main]).map(|()| record)
    }

    fn play_sgf(&mut self, player: Player, text: &str) -> Result<(), String> {
        let stones = self.position().start;
        let made = match text {
            // These change nothing on the board.
            "resign" | "forfeit" | "swap-sides" => return Ok(()),
            _ if player != self.mover() || matches!(text, "" | "pass") => {
                return Err("the sides must take turns".into());
            }
            SWAP | "swap" => stones.secured.first().cloned().ok_or("there is no stone to swap")?,
            _ => Some(cell(self.graph(), text)?)
                .filter(|made| !stones.secured.contains(made))
                .ok_or(format!("{text} is already taken"))?,
        };
        self.play(made).map_err(|error| error.0)
    }

    /// A game of Hex as SGF, with every variation. The current line is the main one.
    pub fn to_sgf(&self) -> Result<String, PlayError> {
        let Position { ruleset, graph, start, mover } = &self.setup().position;
        let is_hex = [VERTEX_SHANNON.name, HEX_SWAP.name].contains(&ruleset.name);
        let board =
            is_hex.then(|| Rhombus::of(graph)).flatten().filter(|board| start.terminals == Some(board.terminals()));
        let Rhombus { rows, columns } =
            board.ok_or_else(|| PlayError("SGF holds only Hex, on a board hex:N or hex:RxC".into()))?;
        let size = if rows == columns { rows.to_string() } else { format!("{columns}:{rows}") };
        let rules = if ruleset.name == HEX_SWAP.name { format!("RU[{SWAP}]") } else { String::new() };
        let mut text = format!("(;FF[4]GM[11]AP[graphgames:1]SZ[{size}]{rules}");
        for (key, stones) in
            [("AB", &start.secured), ("AW", &start.deleted)].into_iter().filter(|(_, stones)| !stones.is_empty())
        {
            text.extend([key.into()].into_iter().chain(stones.iter().map(|stone| format!("[{}]", stone.name(graph)))));
        }
        text += if *mover == Player::Two { "PL[W]" } else { "" };
        self.write_moves(0, &mut text);
        Ok(text + ")\n")
    }

    /// It recurses once for each move of a line, and a board has few cells.
    fn write_moves(&self, from: usize, text: &mut String) {
        let Position { graph, start, mover, .. } = &self.setup().position;
        let (node, mut children) = (&self.nodes[from], self.nodes[from].children.clone());
        let is_current = self.path_to(self.current).contains(&from);
        children.sort_by_key(|&child| !(is_current && node.ahead == Some(child)));
        let [open, close] = if children.len() > 1 { ["\n(", ")"] } else { [""; 2] };
        for (child, made) in children.iter().filter_map(|&child| Some((child, self.nodes[child].made()?))) {
            let is_swap = if from == 0 {
                start.secured.contains(made)
            } else {
                node.made() == Some(made) && node.ply == 1 && start.secured.is_empty()
            };
            let name = if is_swap { SWAP.into() } else { made.name(graph) };
            *text += &format!("{open};{}[{name}]", COLOURS[(mover.index() + node.ply) % 2]);
            self.write_moves(child, text);
            *text += close;
        }
    }
}
