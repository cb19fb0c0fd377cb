//! A game in progress and the commands that a player types. The full screen and plain lines both show it.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use graphgames::budget::Budget;
use graphgames::play::Record;
use graphgames::play::SaveError;
use graphgames::rulesets::{Answer, Certainty, Level, Player};
use graphgames::scene::Scene;
use graphgames::{Move, MoveKind};
use graphgames_core::text::listed;

use crate::picture::LivePicture;

const HELP: [&str; 9] = [
    "hint: a good move",
    "why: who wins, and the proof",
    "moves: the legal moves",
    "undo, redo: step back or on",
    "review: the mistakes so far",
    "save [FILE]: save the game",
    "share: the game as a code",
    "play MOVE: a move named like a command",
    "quit: leave the game",
];

pub(crate) struct Session {
    pub(crate) record: Record,
    budget: Budget,
    pub(crate) picture: Option<LivePicture>,
    /// Where `save` writes.
    pub(crate) file: Option<PathBuf>,
    pub(crate) saves_every_move: bool,
    /// Whether the computer's reasons and the review are left out.
    pub(crate) is_terse: bool,
    /// What the player should hear before the first move.
    pub(crate) notices: Vec<String>,
    /// What the board shows until the position changes.
    hint: Option<Move>,
    shows_proof: bool,
}

impl Session {
    pub(crate) fn new(record: Record, budget: Budget) -> Self {
        Self {
            record,
            budget,
            picture: None,
            file: None,
            saves_every_move: false,
            is_terse: false,
            notices: Vec::new(),
            hint: None,
            shows_proof: false,
        }
    }

    /// Writes the first picture and save. If either cannot be written, there is no point in starting.
    pub(crate) fn open(&mut self) -> Result<Vec<String>> {
        self.write_files()?;
        let setup = self.record.setup();
        let mut lines: Vec<_> = self.notices.iter().map(|notice| format!("Note: {notice}.")).collect();
        lines.push(setup.position.ruleset.rules.into());
        let terminals = setup.position.start.all_terminals().into_iter().map(|end| setup.position.graph.name(end));
        lines.extend(
            setup
                .position
                .start
                .terminals
                .map(|_| format!("The terminals are {}.", graphgames_core::text::conjoined(terminals, usize::MAX))),
        );
        if let history @ [_, ..] = &self.record.line()[..] {
            lines.push(format!(
                "Moves so far: {}.",
                listed(history.iter().map(|made| self.record.name_move(made)), 200)
            ));
        }
        lines.push(format!("{} Type help for more.", self.how_to_move()));
        lines.extend(self.ending());
        Ok(lines)
    }

    /// The game, the board and who plays each side.
    pub(crate) fn title(&self) -> String {
        let setup = self.record.setup();
        let person = if setup.seats == [None; 2] { "a person" } else { "you" };
        let seat = |player: Player| {
            format!(
                "{}: {}",
                setup.position.ruleset.side(player),
                setup.seats[player.index()].map_or(person, |level| level.name)
            )
        };
        format!("{} on {}. {}. {}.", setup.position.ruleset.title, setup.name, seat(Player::One), seat(Player::Two))
    }

    pub(crate) fn scene(&mut self) -> Result<Scene> {
        let overlay = self.record.ruleset().overlays.first().filter(|_| self.shows_proof);
        let mut scene = match overlay {
            Some(overlay) => self.record.scene_with(overlay.name, &self.budget)?,
            None => self.record.scene()?,
        };
        self.hint.iter().for_each(|hint| scene.suggest(hint));
        Ok(scene)
    }

    /// The level whose turn it is, if the game is on and no person is to move.
    pub(crate) fn computer(&self) -> Option<&'static Level> {
        self.record.setup().seats[self.record.mover().index()].filter(|_| self.record.winner().is_none())
    }

    pub(crate) fn computer_move(&mut self) -> Result<Vec<String>> {
        let choice = self.computer().and_then(|level| self.record.choose(level, &self.budget));
        let choice = choice.context("it is not the computer's turn")?;
        self.make(choice.chosen, Some(choice.reason).filter(|_| !self.is_terse))
    }

    /// Carries out one typed line and returns the reply, or `None` to quit. A mistake is explained in the reply.
    pub(crate) fn command(&mut self, line: &str) -> Option<Vec<String>> {
        let line = line.trim().trim_start_matches('\u{feff}');
        let (word, rest) = line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let reply = match (word.to_lowercase().as_str(), rest) {
            ("", _) => Ok(Vec::new()),
            ("quit" | "exit", "") => return None,
            ("help" | "?", "") => Ok([self.how_to_move()].into_iter().chain(HELP).map(Into::into).collect()),
            ("hint", "") => self.hint(),
            ("why", "") => Ok(self.why()),
            ("moves", "") => Ok(vec![self.moves()]),
            ("undo", "") => self.step(Record::undo, Record::redo, "take back", "Took back"),
            ("redo", "") => self.step(Record::redo, Record::undo, "play again", "Played again"),
            ("review", "") => Ok(self.record.review(&self.budget).lines),
            ("save", name) => self.save_as(name),
            ("share", "") => Ok(vec!["Open this with graphgames play --load CODE:".into(), self.record.to_code()]),
            ("play", text) if !text.is_empty() => self.typed_move(text),
            _ => self.typed_move(line),
        };
        Some(reply.unwrap_or_else(|error| vec![format!("Sorry: {error:#}.")]))
    }

    fn how_to_move(&self) -> &'static str {
        match self.record.ruleset().moves {
            MoveKind::Edge => "To move, type an edge's number or its two vertices.",
            MoveKind::Set => "To move, type the vertices to delete, as in a b c or a+b+c.",
            MoveKind::Vertex => "To move, type a vertex's name.",
        }
    }

    fn typed_move(&mut self, text: &str) -> Result<Vec<String>> {
        ensure!(self.computer().is_none(), "it is the computer's turn");
        self.make(self.record.parse_move(text)?, None)
    }

    fn make(&mut self, made: Move, reason: Option<String>) -> Result<Vec<String>> {
        let side = self.record.ruleset().side(self.record.mover());
        self.record.play(made.clone())?;
        let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        let mut lines = vec![format!("{side} plays {}{reason}.", self.record.name_move(&made))];
        lines.extend(self.changed());
        lines.extend(self.ending());
        Ok(lines)
    }

    fn ending(&mut self) -> Vec<String> {
        let Some(winner) = self.record.winner() else { return Vec::new() };
        let mut lines = vec![format!("{} WINS", self.record.ruleset().side(winner).to_uppercase())];
        if !self.is_terse {
            lines.extend(self.record.review(&self.budget).lines);
        }
        lines
    }

    fn hint(&mut self) -> Result<Vec<String>> {
        let choice = self.record.choose(self.record.ruleset().strongest(), &self.budget);
        let choice = choice.context("the game is over")?;
        self.hint = Some(choice.chosen.clone());
        let lead = if choice.certainty == Certainty::Proved { "Hint" } else { "Hint (not proved)" };
        let line = format!("{lead}: {}, because {}.", self.record.name_move(&choice.chosen), choice.reason);
        Ok([line].into_iter().chain(self.trouble_writing()).collect())
    }

    fn why(&mut self) -> Vec<String> {
        self.shows_proof = true;
        let lines = self.record.analyse(&self.budget).map(Answer::explain_turn);
        let lines = lines.unwrap_or_else(|error| vec![format!("The winner is unknown: {error}.")]);
        lines.into_iter().chain(self.trouble_writing()).collect()
    }

    fn moves(&self) -> String {
        format!(
            "Legal moves: {}.",
            listed(self.record.legal_moves().into_iter().map(|made| self.record.name_move(&made)), 60)
        )
    }

    /// Steps through the record until it is a person's turn again.
    fn step(&mut self, on: Step, back: Step, verb: &str, done: &str) -> Result<Vec<String>> {
        let has_person = self.record.setup().seats.contains(&None);
        let mut moves = Vec::new();
        while moves.is_empty() || (has_person && self.computer().is_some()) {
            let Some(made) = on(&mut self.record) else { break };
            moves.push(self.record.name_move(&made));
        }
        // Taking back only the computer's opening would just make it play that again.
        if has_person && self.computer().is_some() && self.record.line().is_empty() {
            moves.drain(..).for_each(|_| _ = back(&mut self.record));
        }
        ensure!(!moves.is_empty(), "there is no move to {verb}");
        Ok([format!("{done} {}.", moves.join(" and "))].into_iter().chain(self.changed()).collect())
    }

    fn changed(&mut self) -> Option<String> {
        (self.hint, self.shows_proof) = (None, false);
        self.trouble_writing()
    }

    /// A full disk should not end the game.
    fn trouble_writing(&mut self) -> Option<String> {
        self.write_files().err().map(|error| format!("Sorry: {error:#}."))
    }

    fn write_files(&mut self) -> Result<()> {
        if let (Some(path), true) = (&self.file, self.saves_every_move) {
            save_game(&self.record, path)?;
        }
        let scene = self.picture.is_some().then(|| self.scene()).transpose()?;
        self.picture.as_mut().zip(scene).map_or(Ok(()), |(picture, scene)| picture.show(&scene))
    }

    fn save_as(&mut self, name: &str) -> Result<Vec<String>> {
        let unused = || (1..).map(|number| PathBuf::from(format!("game-{number}.json"))).find(|path| !path.exists());
        let path = if name.is_empty() { self.file.clone().or_else(unused).unwrap_or_default() } else { name.into() };
        save_game(&self.record, &path)?;
        let line = format!("Saved. To go on later: graphgames play --load {}", shell_word(&path.to_string_lossy()));
        self.file.get_or_insert(path);
        Ok(vec![line])
    }
}

type Step = fn(&mut Record) -> Option<Move>;

fn save_game(record: &Record, path: &std::path::Path) -> Result<()> {
    record.save(path).map_err(|error| match error {
        SaveError::AnotherGame(..) => {
            let word = shell_word(&path.to_string_lossy());
            anyhow::anyhow!("{error}, or go on with that game by graphgames play --load {word} --save {word}")
        }
        error => error.into(),
    })
}

/// A file's name as it must be typed.
fn shell_word(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "._-/:+".contains(c));
    if is_plain { name.into() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
