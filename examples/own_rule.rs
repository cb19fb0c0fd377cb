//! A game of your own in Rust: `cargo run --example own_rule`.

use graphgames::boards;
use graphgames::budget::Budget;
use graphgames::impartial::{Moves, Piece, Rule, RuleError, Shortcut};
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Options, Solver, Start};

struct Pruning;

impl Rule for Pruning {
    fn id(&self) -> &str {
        "pruning"
    }

    fn about(&self) -> &str {
        "A move removes a leaf, alone or with its neighbour."
    }

    fn moves(&self, piece: &Piece, moves: &mut Moves) -> Result<(), RuleError> {
        for leaf in piece.vertices().filter(|&vertex| piece.degree(vertex) == 1) {
            moves.add([leaf])?;
            moves.add(piece.neighbours(leaf).chain([leaf]))?;
        }
        Ok(())
    }

    fn allows(&self, shortcut: Shortcut) -> Option<&str> {
        matches!(shortcut, Shortcut::Twins | Shortcut::Paths).then_some("a move depends on its component's shape alone")
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (pruning, budget) = (rulesets::register(Pruning)?, Budget::default());
    let board = boards::build("spider:3,4,5")?;
    for game in [pruning, pruning.misere()?] {
        let answer = Solver::new(game).solve(&board, &Start::default(), &Options::default(), &budget)?;
        println!("{}", answer.explain().join(" "));
    }

    let mut game = Record::new(Setup::new(pruning, &board))?;
    while let Some(choice) = game.choose(pruning.strongest(), &budget) {
        println!("{} takes {}", pruning.side(game.mover()), game.name_move(&choice.chosen));
        game.play(choice.chosen)?;
    }
    println!("{}", Record::from_json(game.to_json().as_bytes())?.status());
    Ok(())
}
