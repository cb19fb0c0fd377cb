//! A solved position, as an answer.

use std::io::Write;

use serde_json::json;

use super::cells::Setting;
use super::search::Searcher;
use super::{CARRIER, MUST_PLAY, Positional, swap};
use crate::bits::Cell;
use crate::engine::{Request, Side, Solution, engine};
use graphgames_core::budget::Budget;
use graphgames_core::certificate::WholeGraph;
use graphgames_core::text::{counted, listed, made_by, printable};
use graphgames_core::{Graph, Move};
use graphgames_model::family::Findings;
use graphgames_model::{CertificateError, Known, Player, Question, Ruleset, Solver, Why};
use graphgames_scene::Scene;

pub(super) struct Solved {
    pub(super) game: Positional,
    pub(super) ruleset: &'static Ruleset,
    pub(super) mover: Player,
    pub(super) setting: Setting,
    pub(super) request: Request,
    pub(super) solution: Solution,
}

impl Solved {
    pub(super) fn starting(&self, player: Player) -> &Side {
        &self.solution.sides[self.game.role(player)]
    }

    pub(super) fn winner(&self, starter: Player) -> Option<Player> {
        self.starting(starter).winner.map(|role| self.game.player(role))
    }

    fn outcome(&self) -> Option<&'static str> {
        match Player::BOTH.map(|starter| self.winner(starter)) {
            [_, Some(Player::One)] => Some(self.ruleset.outcomes[0]),
            [Some(Player::Two), _] => Some(self.ruleset.outcomes[1]),
            [Some(_), Some(_)] => Some("first"),
            _ => None,
        }
    }

    fn names(&self, cells: &[Cell], graph: &Graph, most: usize) -> String {
        listed(cells.iter().map(|&cell| printable(graph.name(self.setting.cells.vertex(cell)))), most)
    }

    /// What is proved with one side to move, after the winner.
    fn details(&self, question: &Question, starter: Player, most: usize) -> Vec<String> {
        let (graph, found, side) = (&question.position.graph, self.starting(starter), self.ruleset.side(starter));
        let is_whole = question.options.all_moves && self.solution.stopped.is_none();
        let lead = if is_whole {
            "Winning moves"
        } else if found.winning_moves.len() > 1 {
            "Some winning moves"
        } else {
            "A winning move"
        };
        let mut lines = Vec::new();
        if !found.winning_moves.is_empty() {
            lines.push(format!("{lead} for {side}: {}.", self.names(&found.winning_moves, graph, most)));
        }
        if let (Some(winner), Some(moves)) = (self.winner(starter), found.moves_to_win) {
            lines.push(format!("If {side} starts, {} needs {}.", self.ruleset.side(winner), counted(moves, "move")));
        }
        lines
    }
}

impl Findings for Solved {
    fn known(&self) -> Known {
        let Solution { positions, stopped, ref unsaved, .. } = self.solution;
        let moves_to_win = Player::BOTH.map(|starter| self.starting(starter).moves_to_win.map(|moves| moves as u32));
        let (outcome, winner, unsaved) = (self.outcome(), self.winner(self.mover), unsaved.clone());
        Known { outcome, winner, moves_to_win, positions: Some(positions), stopped, unsaved, ..Known::default() }
    }

    fn winning_moves(&self, mover: Player) -> Box<dyn Iterator<Item = Move> + '_> {
        Box::new(self.starting(mover).winning_moves.iter().map(|&cell| Move::Vertex(self.setting.cells.vertex(cell))))
    }

    fn explain(&self, question: &Question, turn: Option<Player>, most: usize) -> Vec<String> {
        let side = |player| self.ruleset.side(player);
        if let Some(role) = engine(self.setting.rules.clone()).winner(&self.setting.claims) {
            return vec![format!("{} has won.", side(self.game.player(role)))];
        }
        let starters = turn.map_or(Player::BOTH.to_vec(), |mover| vec![mover]);
        let one = |starter| Some(format!("{} wins, with {} to move.", side(self.winner(starter)?), side(starter)));
        let mut lines = vec![match self.outcome().filter(|_| turn.is_none()) {
            Some("first") => "Whoever starts wins.".into(),
            Some(name) => format!("{} wins whoever starts.", self.ruleset.player(name).map_or(name, side)),
            None => starters.iter().copied().find_map(one).unwrap_or("The winner is unknown.".into()),
        }];
        if let Some(stop) = self.solution.stopped {
            let state =
                if self.solution.sides.iter().any(|side| side.winner.is_some()) { "incomplete" } else { "unknown" };
            let positions = counted(self.solution.positions as usize, "position");
            lines.push(format!("The answer is {state}: {stop} after {positions}. All that is said here is proved."));
        }
        lines.extend(starters.iter().flat_map(|&starter| {
            self.details(question, starter, if turn.is_some() { most.max(12) } else { usize::MAX })
        }));
        if let Some((mover, winner)) = turn.and_then(|mover| Some((mover, self.winner(mover)?))) {
            let carrier = &self.starting(mover).carrier;
            let names = self.names(carrier, &question.position.graph, most.max(12));
            lines.extend(
                (!carrier.is_empty())
                    .then(|| format!("{} needs no free vertex but these, the carrier: {names}.", side(winner))),
            );
        }
        lines
    }

    fn why(&self, question: &Question, solver: &mut Solver, budget: &Budget) -> Why {
        self.argue(&question.position, solver, budget)
    }

    fn overlay(&self, name: &str, mover: Player, scene: &mut Scene, _: &Budget) {
        let Setting { rules, cells, claims } = &self.setting;
        let (mut engine, side) = (engine(rules.clone()), |player| self.ruleset.side(player));
        if engine.winner(claims).is_some() {
            return;
        }
        let mut show = |list: &[Cell], group: usize, meaning: String| {
            list.iter().for_each(|&cell| scene.vertex_mut(cells.vertex(cell)).group = Some(group));
            scene.key_group(group, meaning);
        };
        if name == CARRIER.name {
            let whose = self.winner(mover).map(side).unwrap_or_default();
            return show(&self.starting(mover).carrier, 2, format!("all that {whose} needs"));
        }
        let glance = engine.glance(claims, self.game.role(mover));
        if name == MUST_PLAY.name {
            let found = self.starting(mover);
            let lost = (self.winner(mover) == Some(mover.other())).then(Vec::new);
            let regions = [glance.must_play, found.threat.clone()].into_iter().flatten();
            let region =
                regions.reduce(|one, other| one.into_iter().filter(|cell| other.contains(cell)).collect()).or(lost);
            let may_swap = self.game == Positional::Swap && mover == Player::Two && swap::stone(claims).is_some();
            let caption = match region.as_deref() {
                None => format!("No threat of {} is in sight", side(mover.other())),
                Some([]) => format!(
                    "No {}move stops all that {} threatens",
                    if may_swap { "other " } else { "" },
                    side(mover.other())
                ),
                Some(_) => format!("Any other free vertex loses for {}", side(mover)),
            };
            show(&region.unwrap_or_default(), 6, "where the reply must fall".into());
            return scene.caption = caption;
        }
        show(&glance.dead, 9, "dead".into());
        for (player, group) in Player::BOTH.into_iter().zip([0, 1]) {
            show(&glance.captured[self.game.role(player)], group, format!("as good as {}'s", side(player)));
        }
    }

    fn prove(
        &self,
        Question { position, options }: &Question,
        solver: &mut Solver,
        out: &mut (dyn Write + Send),
        budget: &Budget,
    ) -> Result<(), CertificateError> {
        let (graph, Setting { rules, cells, claims }) = (&position.graph, &self.setting);
        if self.game == Positional::Swap && (swap::stone(claims).is_some() || claims.iter().all(Vec::is_empty)) {
            return Err(CertificateError::Limit(
                "a position in which a swap may come has no certificate; prove its opening in vertex-shannon".into(),
            ));
        }
        let outcome = self
            .outcome()
            .ok_or_else(|| CertificateError::Limit("a certificate needs the winner for both starts".into()))?;
        let ids = |list: &[Cell]| Vec::from_iter(list.iter().map(|&cell| graph.id(cells.vertex(cell))));
        let (engine, found) =
            (solver.search::<Searcher>().engine(rules), Player::BOTH.map(|player| self.starting(player)));
        let game = if rules.terminals.is_some() { super::VERTEX_SHANNON.name } else { self.ruleset.name };
        let header = json!({"version": 3, "kind": "positional", "made_by": made_by(options.command.as_deref()), "game": game, "outcome": outcome,
            "terminals": position.start.terminals.map(|pair| pair.map(|end| graph.id(end))),
            "claimed": Player::BOTH.map(|player| ids(&claims[self.game.role(player)])),
            "winning_moves": found.map(|side| ids(&side.winning_moves)), "all_moves": self.request.all_moves,
            "moves_to_win": found.map(|side| side.moves_to_win), "faces": engine.faces(), "graph": WholeGraph(graph)});
        engine.prove(&self.request, &self.solution, header.to_string().as_bytes(), out, budget)
    }
}
