//! The Shannon switching game, for playing.

mod answer;

use std::sync::OnceLock;

use super::answer::{GameAnswer, Question};
use super::{Analysis, Certainty, Choice, Family, Game, Level, Player, Ruleset, SolveError, Start, level};
use graphgames_core::budget::Budget;
use graphgames_core::random::Random;
use graphgames_core::{EdgeId, Graph, Move, MoveKind};
use graphgames_impartial::Engine;
use graphgames_scene::{Layout, Role, Scene};
use graphgames_shannon::shannon::strategy::perfect::Perfect;
use graphgames_shannon::shannon::strategy::referee::Referee;
use graphgames_shannon::shannon::strategy::{analog, minimax, paths, simple};
use graphgames_shannon::shannon::{self, EdgeState, Position, PositionError, Side, Solution};

pub(super) static SHANNON: Ruleset = Ruleset {
    name: "shannon",
    title: "Shannon switching",
    rules: "Short secures an edge each turn, and wins by joining the two terminals. Cut deletes one, and wins when no \
            path is left.",
    sides: ["Short", "Cut"],
    is_partisan: true,
    has_terminals: true,
    is_searched: false,
    moves: MoveKind::Edge,
    is_misere: false,
    certificate: "json",
    levels: &[
        level("random", Some("easy"), "Any free edge"),
        level("greedy", None, "Stays near the terminals and its own edges"),
        level("tactical", None, "Wins or blocks at once when it can"),
        level("minimax", Some("medium"), "Looks two moves ahead"),
        level("analog", None, "Shannon's machine: the edge with the most current"),
        level("perfect", Some("hard"), "Lehman's strategy: never gives up a won game"),
    ],
    boards: &[
        "bridgit:4",
        "bridgit:6",
        "puzzle:14,SEED",
        "puzzle:24,SEED",
        "lesson",
        "k4",
        "w5",
        "resilient",
        "petersen",
        "risk",
    ],
    overlays: &[("proof", "Why"), ("trees", "Trees"), ("parts", "Parts"), ("currents", "Currents")],
    has_search_options: false,
    family: &Switching,
    misere: OnceLock::new(),
};

struct Shannon {
    position: Position,
    mover: Side,
    history: Vec<EdgeId>,
    /// The opponent's last edge in the set-up, which a reason may treat as its last move.
    prelude: Option<EdgeId>,
    referee: Referee,
    perfect: [Perfect; 2],
}

fn player(side: Side) -> Player {
    if side == Side::Short { Player::One } else { Player::Two }
}

fn position(graph: &Graph, start: &Start) -> Result<Position, String> {
    if !start.removed.is_empty() {
        return Err("the Shannon game removes no vertices; delete edges instead".into());
    }
    let [s, t] = start.terminals.or_else(|| graph.default_terminals()).ok_or("the Shannon game needs two terminals")?;
    let position = Position::new(graph, s, t).and_then(|position| position.with_edges(&start.secured, &start.deleted));
    position.map_err(|error| error.to_string())
}

#[derive(Debug)]
struct Switching;

impl Family for Switching {
    fn solve(&self, question: &Question, _: &mut Engine) -> Result<Box<dyn GameAnswer>, SolveError> {
        Ok(Box::new(shannon::solve(&position(question.graph, question.start).map_err(SolveError::Position)?)))
    }

    fn start(&self, graph: &Graph, start: &Start, first: Player) -> Result<Box<dyn Game>, String> {
        let position = position(graph, start)?;
        let (mover, theirs) =
            if first == Player::One { (Side::Short, &start.deleted) } else { (Side::Cut, &start.secured) };
        let (referee, prelude) = (Referee::new(&position), theirs.last().copied());
        Ok(Box::new(Shannon { position, mover, history: Vec::new(), prelude, referee, perfect: Default::default() }))
    }
}

impl Game for Shannon {
    fn mover(&self) -> Player {
        player(self.mover)
    }

    fn winner(&self) -> Option<Player> {
        self.referee.winner().map(player)
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.position.legal_moves().into_iter().map(Move::Edge).collect()
    }

    fn play(&mut self, made: &Move) -> Result<Move, String> {
        let &Move::Edge(edge) = made else { return Err(MoveKind::Edge.expected().into()) };
        let allowed = self.referee.winner().map_or(Ok(()), |winner| Err(PositionError::GameOver(winner)));
        allowed.and_then(|()| self.position.take(self.mover, edge)).map_err(|error| error.to_string())?;
        self.referee.follow(&self.position, edge);
        self.perfect.iter_mut().for_each(|perfect| perfect.follow(&self.position, self.mover, edge));
        self.history.push(edge);
        self.mover = self.mover.opponent();
        Ok(Move::Edge(edge))
    }

    fn undo(&mut self) {
        self.history.pop().inspect(|&edge| self.position.set(edge, EdgeState::Free));
        self.mover = self.mover.opponent();
        (self.referee, self.perfect) = (Referee::new(&self.position), Default::default());
    }

    fn position(&self) -> Start {
        let [secured, deleted] =
            [EdgeState::Secured, EdgeState::Deleted].map(|state| self.position.edges(state).collect());
        Start { terminals: Some(self.position.terminals()), secured, deleted, ..Start::default() }
    }

    fn verdict(&mut self, _: &Budget) -> Option<Player> {
        Some(player(shannon::solve(&self.position).outcome().winner(self.mover)))
    }

    fn analyse(&mut self, _: &Budget) -> Analysis {
        let solution = shannon::solve(&self.position);
        Analysis {
            certainty: Certainty::Proved,
            winner: Some(player(solution.outcome().winner(self.mover))),
            grundy: None,
            winning_moves: solution.winning_moves(self.mover).iter().map(|&edge| Move::Edge(edge)).collect(),
            lines: solution.explain_turn(self.mover, 8),
        }
    }

    fn choose(&mut self, level: &Level, random: &mut Random, budget: &Budget) -> Choice {
        let (position, side, last) = (&self.position, self.mover, self.history.last().copied().or(self.prelude));
        let pick = match level.name {
            "random" => simple::random(position, random),
            "greedy" => simple::greedy(position, side, random),
            "tactical" => simple::tactical(position, side, random),
            "minimax" => minimax::choose(position, side),
            "analog" => analog::choose(position, side, random, budget),
            _ => self.perfect[player(side).index()].choose(position, side, last, budget),
        };
        let certainty = if level == SHANNON.strongest() { Certainty::Proved } else { Certainty::Heuristic };
        Choice { chosen: Move::Edge(pick.edge), reason: pick.reason, certainty }
    }

    fn scene(&self, layout: &Layout) -> Scene {
        picture(&self.position, self.referee.winner(), layout)
    }

    fn overlay(&mut self, name: &str, scene: &mut Scene, budget: &Budget) {
        if self.referee.winner().is_some() {
            return;
        }
        if name == "currents" {
            return show_currents(&self.position, scene, budget);
        }
        show_solution(scene, &shannon::solve(&self.position), self.mover, name);
    }
}

fn picture(position: &Position, winner: Option<Side>, layout: &Layout) -> Scene {
    let mut scene = Scene::blank(layout);
    scene.mark_vertices(position.terminals(), Role::Terminal);
    scene.mark_edges(position.edges(EdgeState::Secured), Role::Secured);
    scene.mark_edges(position.edges(EdgeState::Deleted), Role::Deleted);
    scene.key(Role::Secured, "secured by Short");
    scene.key(Role::Deleted, "deleted by Cut");
    if let Some(winner) = winner {
        let (edges, meaning) = match winner {
            Side::Short => (paths::shortest_path(position).unwrap_or_default(), "the winning path"),
            Side::Cut => (paths::winning_cut(position), "the winning cut"),
        };
        scene.mark_edges(edges, Role::Decisive);
        scene.key(Role::Decisive, meaning);
    }
    scene
}

/// Adds the overlay `proof`, `trees` or `parts`.
fn show_solution(scene: &mut Scene, solution: &Solution, mover: Side, name: &str) {
    let winner = solution.outcome().winner(mover);
    let shows = |side| if name == "proof" { winner == side } else { (name == "trees") == (side == Side::Short) };
    scene.caption = solution.explain_turn(mover, 0).swap_remove(0);
    if let Some(proof) = shows(Side::Short).then(|| solution.trees()).flatten() {
        show_proof(scene, &proof.trees, "tree", proof.opening, "Short's repair");
    }
    if let Some(proof) = shows(Side::Cut).then(|| solution.forests()).flatten() {
        show_proof(scene, &proof.forests, "forest", proof.opening, "Cut's repair");
        proof
            .parts(solution.position())
            .iter()
            .enumerate()
            .for_each(|(number, part)| scene.group(part, number, number + 1));
    }
    scene.mark_edges(solution.winning_moves(mover).iter().copied(), Role::Winning);
    scene.key(Role::Winning, format!("wins for {mover}"));
}

fn show_proof(scene: &mut Scene, lists: &[Vec<EdgeId>; 2], noun: &str, opening: Option<EdgeId>, repair: &str) {
    for (list, (role, which)) in lists.iter().zip([(Role::FirstTree, "first"), (Role::SecondTree, "second")]) {
        scene.mark_edges(list.iter().copied(), role);
        scene.key(role, format!("{which} {noun}"));
    }
    scene.mark_edges(opening, Role::Suggested);
    scene.key(Role::Suggested, repair);
}

fn show_currents(position: &Position, scene: &mut Scene, budget: &Budget) {
    let currents = match analog::currents(position, budget) {
        Ok(currents) => currents,
        Err(stop) => return scene.caption = format!("No currents were found, because {stop}"),
    };
    let most = currents.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    for edge in position.edges(EdgeState::Free) {
        let (mark, current) = (scene.edge_mut(edge), currents[edge.index()]);
        (mark.flow, mark.note) = (current / most, Some(format!("{current:.2}")));
    }
    scene.caption = "Currents in amperes, at 1 V and 1 Ω an edge".into();
}
