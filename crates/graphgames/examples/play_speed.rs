//! The opponents' speed beside the solver's, in one process. `bench/run.py play` runs this.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use graphgames::boards;
use graphgames::budget::Budget;
use graphgames::play::{Record, Setup};
use graphgames::rulesets::{self, Level, Player};
use graphgames::shannon::{self, Position};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64()
}

fn game(board: &str, first: Player) -> Outcome<Record> {
    let mut setup = Setup::new(rulesets::find("shannon")?, &boards::build(board)?);
    setup.position.mover = first;
    Ok(Record::new(setup)?)
}

/// Plays to the end, with `levels[0]` starting. Returns the seconds that each move took.
fn play_out(record: &mut Record, levels: [&Level; 2]) -> Vec<f64> {
    let (budget, mut times) = (Budget::default(), Vec::new());
    while record.winner().is_none() {
        let level = levels[times.len() % 2];
        times.push(seconds(|| record.choose(level, &budget).map(|choice| record.play(choice.chosen))));
    }
    times
}

/// The seconds that a fresh solve takes before each move of a finished game.
fn solve_each(record: &mut Record) -> Outcome<Vec<f64>> {
    let mut times = Vec::new();
    while record.undo().is_some() {
        let start = record.position().start;
        let [s, t] = start.terminals.ok_or("no terminals")?;
        let edge = |made| if let graphgames::Move::Edge(edge) = made { Some(edge) } else { None };
        let [secured, deleted] =
            [start.secured, start.deleted].map(|moves| Vec::from_iter(moves.into_iter().filter_map(edge)));
        let position = Position::new(record.graph(), s, t)?.with_edges(&secured, &deleted)?;
        times.push(seconds(|| shannon::solve(&position)));
    }
    times.reverse();
    Ok(times)
}

fn main() -> Outcome<()> {
    let ruleset = rulesets::find("shannon")?;
    let (perfect, random) = (ruleset.level("perfect")?, ruleset.level("random")?);

    println!(
        "\n| Board | `perfect` wins as | Moves | A reply, in solves | The game, as a share of solving each position |"
    );
    println!("| --- | --- | --- | --- | --- |");
    for (board, first) in
        ["bridgit:30", "bridgit:100"].into_iter().flat_map(|board| Player::BOTH.map(|first| (board, first)))
    {
        let mut record = game(board, first)?;
        let moves = play_out(&mut record, [perfect, random]);
        let solves = solve_each(&mut record)?;
        let sum = |times: &[f64], step| times.iter().step_by(step).sum::<f64>();
        let (reply, share) = (sum(&moves, 2) / sum(&solves, 2), sum(&solves, 1) / sum(&moves, 1));
        println!("| `{board}` | {} | {} | {reply:.2} | 1/{share:.1} |", ruleset.side(first), moves.len());
    }

    println!("\n| Level | Slowest of 40 moves against `perfect` on `bridgit:30` (s) |\n| --- | --- |");
    for level in ruleset.levels {
        let (mut record, mut slowest) = (game("bridgit:30", Player::One)?, 0.0);
        for level in [perfect, level].into_iter().cycle().take(80) {
            let is_measured = record.mover() == Player::Two;
            let time = seconds(|| record.choose(level, &Budget::default()).map(|choice| record.play(choice.chosen)));
            slowest = if is_measured { time.max(slowest) } else { slowest };
        }
        println!("| `{}` | {slowest:.3} |", level.name);
    }
    Ok(())
}
