//! Puzzles for a class: positions from random games, each with one winning move up to symmetry.

mod page;

use serde_json::{Value, json};

use graphgames::play::{Record, Setup};
use graphgames::rulesets::fields::NamedMove;
use graphgames::rulesets::{Answer, Feature, Level, Options, Player, Position, Question, Solver};
use graphgames_core::Move;
use graphgames_core::budget::{Budget, Stop};
use graphgames_core::random::Random;

/// The fewest kinds of move in a puzzle, and the most moves.
const FEWEST_CLASSES: usize = 3;
const MOST_MOVES: usize = 22;
/// How many games in a row may give no puzzle.
const PATIENCE: usize = 10_000;
/// How many times out of as many an opponent must find the move.
const TRIALS: u64 = 4;

/// How hard a puzzle is, by the weakest opponent that finds its move and by the chance of a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// An opponent up to `medium` finds it, and at least a sixth of the moves win.
    Easy,
    /// Such an opponent finds it, and fewer win.
    Medium,
    /// Only a stronger one finds it.
    Hard,
}

struct Puzzle {
    /// Its game has the strongest opponent in the other seat.
    record: Record,
    /// With its argument.
    answer: Answer,
    winning: Vec<Move>,
    moves: usize,
    finder: &'static Level,
}

/// Puzzles of one game and one difficulty.
pub struct Worksheet {
    difficulty: Difficulty,
    seed: u64,
    puzzles: Vec<Puzzle>,
}

/// Why there is no sheet.
#[derive(Debug, thiserror::Error)]
pub enum WorksheetError {
    /// The budget ended first.
    #[error("{0} before the puzzles were found")]
    Stopped(#[from] Stop),
    /// The boards have too few.
    #[error(
        "only {0} different puzzles of that difficulty were found; ask for fewer, or for another difficulty or board"
    )]
    TooFew(usize),
    /// A board does not suit the game.
    #[error("{0}")]
    Board(String),
}

/// The position of a random game once at most so many moves are left.
fn wander(start: &Setup, most: usize, random: &mut Random) -> Result<(Position, Vec<Move>), WorksheetError> {
    let mut position = start.position.clone();
    let mut game = position.begin().map_err(WorksheetError::Board)?;
    let mut legal = game.legal_moves();
    while legal.len() > most {
        game.play(position.mover, &legal[random.below(legal.len())]).map_err(WorksheetError::Board)?;
        (position.mover, legal) = (position.mover.other(), game.legal_moves());
    }
    let mover = if position.ruleset.has(Feature::Starter) { position.mover } else { Player::One };
    Ok((Position { start: game.reached(), mover, ..position }, legal))
}

impl Puzzle {
    fn new(mut setup: Setup, legal: &[Move], wanted: Difficulty, budget: &Budget) -> Option<Self> {
        let (position, ruleset) = (setup.position.clone(), setup.position.ruleset);
        let ask = |options| Solver::new(ruleset).answer(Question { position: position.clone(), options }, budget).ok();
        let options = Options { turn_only: true, ..Options::default() };
        let winning = ask(Options { all_moves: true, ..options.clone() })
            .filter(|answer| answer.stopped().is_none())?
            .winning_moves();
        (!winning.is_empty() && 3 * winning.len() <= legal.len()).then_some(())?;
        let classes = position.classes(legal);
        (classes.len() >= FEWEST_CLASSES && classes.contains(&winning)).then_some(())?;
        let finds = |level: &&Level| {
            let choice = |seed| Record::new(Setup { seed, ..setup.clone() }).ok()?.choose(level, &Budget::default());
            (0..TRIALS).all(|seed| choice(seed).is_some_and(|choice| winning.contains(&choice.chosen)))
        };
        // The first level plays at random.
        let finder = ruleset.levels[1..].iter().find(finds)?;
        let rank = |level: &Level| ruleset.levels.iter().position(|other| other == level);
        let difficulty = match 6 * winning.len() >= legal.len() {
            _ if rank(finder) > ruleset.level("medium").ok().and_then(rank) => Difficulty::Hard,
            true => Difficulty::Easy,
            false => Difficulty::Medium,
        };
        let is_over =
            position.after(&winning[0]).and_then(|mut after| Ok(after.begin()?.winner(after.mover))).ok()?.is_some();
        (difficulty == wanted && (wanted == Difficulty::Easy || !is_over)).then_some(())?;
        setup.seats[position.mover.other().index()] = Some(ruleset.strongest());
        let answer = ask(Options { why: 1, ..options }).filter(|answer| answer.why().is_some())?;
        Some(Self { record: Record::new(setup).ok()?, answer, winning, moves: legal.len(), finder })
    }

    fn position(&self) -> &Position {
        &self.record.setup().position
    }

    /// What is still in play, as colours that isomorphic puzzles share.
    fn outline(position: &Position) -> Vec<u64> {
        let graph = position.coloured();
        let mut colours = Vec::from_iter(
            graph.refined().into_iter().zip(&graph.lists).filter(|(_, list)| !list.is_empty()).map(|pair| pair.0),
        );
        colours.sort_unstable();
        colours
    }

    fn link(&self, site: &str) -> String {
        format!("{site}#play/{}", self.record.to_code())
    }
}

impl Worksheet {
    /// Plays random games from these starts in turn. The same arguments give the same sheet.
    pub fn new(
        starts: &[Setup],
        count: usize,
        difficulty: Difficulty,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, WorksheetError> {
        let (mut random, meter, mut puzzles, mut tried) = (Random::new(seed), budget.start(), Vec::<Puzzle>::new(), 0);
        while puzzles.len() < count {
            if tried == PATIENCE {
                return Err(WorksheetError::TooFew(puzzles.len()));
            }
            let (start, most) = (&starts[random.below(starts.len())], 6 + random.below(MOST_MOVES - 5));
            let (position, legal) = wander(start, most, &mut random)?;
            let outline = Puzzle::outline(&position);
            let is_new = puzzles.iter().all(|puzzle| Puzzle::outline(puzzle.position()) != outline);
            let found = is_new
                .then(|| Puzzle::new(Setup { position, ..start.clone() }, &legal, difficulty, &meter.remainder()));
            // A puzzle that was cut short would change the sheet.
            meter.check()?;
            tried = found.flatten().map_or(tried + 1, |puzzle| (puzzles.push(puzzle), 0).1);
        }
        Ok(Self { difficulty, seed, puzzles })
    }

    /// The puzzles and their answers. `site` is the address of the page that the links open.
    pub fn to_json(&self, site: &str) -> Value {
        let one = |puzzle @ Puzzle { record, answer, winning, moves, finder }: &Puzzle| {
            let Position { ruleset, graph, mover, .. } = puzzle.position();
            json!({"board": record.setup().name, "code": record.to_code(), "link": puzzle.link(site),
                "to_move": ruleset.side(*mover).to_lowercase(), "legal_moves": moves, "found_by": finder.name,
                "winning_moves": Vec::from_iter(winning.iter().map(|made| NamedMove::new(made, graph))),
                "why": answer.why().map(|why| why.to_json())})
        };
        json!({"difficulty": self.difficulty, "seed": self.seed, "puzzles": Value::from_iter(self.puzzles.iter().map(one))})
    }
}
