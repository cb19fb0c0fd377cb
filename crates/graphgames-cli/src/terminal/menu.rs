//! The menu. It always shows every current choice, so Enter alone starts a game.

use anyhow::{Context, Result};
use graphgames::play::Record;
use graphgames::rulesets::{self, Feature, Player, Position, Ruleset};
use graphgames::{boards, source};
use graphgames_core::text::printable;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::screen::{Input, Screen, wrap};
use crate::position::setup_at;
use crate::seats::{fresh_seed, opponent_budget, seat};
use crate::session::Session;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Game,
    Code,
    Ending,
    Board,
    Terminals,
    Players,
    Level,
    OtherLevel,
    Side,
    Starts,
}

const PLAYERS: [&str; 3] = ["me against the computer", "two people", "watch two levels"];
/// The first stands for the octal games in the other rows, since a code that is half typed names no game.
const CODES: [&str; 5] = ["0.33", "0.007", "0.137", "0.77", "0.03"];
const ALONE: usize = 0;
const WATCH: usize = 2;
const MISERE: usize = 1;

#[derive(Default)]
pub(super) struct Menu {
    /// The place of each row's value among its choices. `None` is its default.
    picks: [Option<usize>; 10],
    /// A typed octal code, which replaces the picked one.
    code: String,
    /// A typed board, which replaces the picked one.
    board: String,
    terminals: String,
    cursor: usize,
    error: Option<String>,
}

fn octal(code: &str) -> Result<&'static Ruleset> {
    Ok(rulesets::find(&format!("octal:{}", code.trim()))?)
}

impl Menu {
    /// Returns the next game, or `None` to leave.
    pub(super) fn run(&mut self, screen: &mut Screen) -> Result<Option<Session>> {
        loop {
            screen.terminal.draw(|frame| self.draw(frame))?;
            let (rows, input) = (self.rows(), screen.input(None)?);
            let row = rows[self.cursor];
            // A refusal is about the text as it was.
            if matches!(input, Some(Input::Key(KeyCode::Char(_) | KeyCode::Backspace) | Input::ClearLine)) {
                self.error = None;
            }
            let text = match row {
                Row::Code => Some(&mut self.code),
                Row::Board => Some(&mut self.board),
                Row::Terminals => Some(&mut self.terminals),
                _ => None,
            };
            match (input, text) {
                (Some(Input::Leave | Input::Key(KeyCode::Esc)), _) | (Some(Input::Key(KeyCode::Char('q'))), None) => {
                    return Ok(None);
                }
                (Some(Input::Key(KeyCode::Enter)), _) => match self.session() {
                    Ok(session) => {
                        self.error = None;
                        return Ok(Some(session));
                    }
                    Err(error) => self.error = Some(format!("{error:#}")),
                },
                (Some(Input::Key(KeyCode::Up | KeyCode::BackTab)), _) => {
                    self.cursor = (self.cursor + rows.len() - 1) % rows.len()
                }
                (Some(Input::Key(KeyCode::Down | KeyCode::Tab)), _) => self.cursor = (self.cursor + 1) % rows.len(),
                (Some(Input::Key(KeyCode::Left)), _) => self.turn(row, -1),
                (Some(Input::Key(KeyCode::Right)), _) | (Some(Input::Key(KeyCode::Char(' '))), None) => {
                    self.turn(row, 1)
                }
                (Some(Input::Key(KeyCode::Char(letter))), Some(text)) => text.push(letter),
                (Some(Input::Key(KeyCode::Backspace)), Some(text)) => _ = text.pop(),
                (Some(Input::ClearLine), Some(text)) => text.clear(),
                _ => {}
            }
        }
    }

    /// The game that the current choices describe.
    pub(super) fn session(&self) -> Result<Session> {
        let (ruleset, seed) = (self.chosen()?, fresh_seed());
        let name = if self.board.is_empty() {
            self.value(Row::Board).replace("SEED", &(seed % 10_000).to_string())
        } else {
            self.board.trim().into()
        };
        let loaded = source::open_for(ruleset, &name, &Default::default())?;
        let mut setup = setup_at(Position::new(ruleset, &loaded.graph), &name);
        if self.rows().contains(&Row::Terminals) && !self.terminals.trim().is_empty() {
            let pair = self.terminals.split_once(',').or_else(|| self.terminals.trim().split_once(' '));
            let (s, t) = pair.context("give two terminals, with a comma between them")?;
            setup.position.start.terminals = Some([loaded.graph.find(s.trim())?, loaded.graph.find(t.trim())?]);
        }
        setup.pick_terminals();
        setup.seed = seed;
        let level = |row| ruleset.level(self.value(row)).map(Some);
        let (mine, theirs) = match self.pick(Row::Players) {
            ALONE => (None, level(Row::Level)?),
            WATCH => (level(Row::Level)?, level(Row::OtherLevel)?),
            _ => (None, None),
        };
        let side = if self.rows().contains(&Row::Side) {
            Player::BOTH.get(self.pick(Row::Side)).copied()
        } else {
            Some(Player::One)
        };
        let i_start = if self.rows().contains(&Row::Starts) {
            [true, false].get(self.pick(Row::Starts)).copied()
        } else {
            Some(true)
        };
        seat(&mut setup, side, i_start, [mine, theirs]);
        let mut session = Session::new(Record::new(setup)?, opponent_budget(None));
        session.notices = loaded.notices.iter().map(ToString::to_string).collect();
        Ok(session)
    }

    /// The game, unless it is the octal one that follows the listed games.
    fn listed(&self) -> Option<&'static Ruleset> {
        rulesets::all().get(self.picks[Row::Game as usize].unwrap_or(0)).copied()
    }

    /// The game whose boards and levels are offered.
    fn ruleset(&self) -> &'static Ruleset {
        self.listed().unwrap_or_else(|| octal(CODES[0]).expect("the listed codes are well formed"))
    }

    /// The game to play.
    fn chosen(&self) -> Result<&'static Ruleset> {
        let game = self.listed().map_or_else(|| octal(self.value(Row::Code)), Ok)?;
        Ok(game.misere().ok().filter(|_| self.pick(Row::Ending) == MISERE).unwrap_or(game))
    }

    fn rows(&self) -> Vec<Row> {
        let (ruleset, players) = (self.ruleset(), self.pick(Row::Players));
        let rows = [
            (Row::Game, true),
            (Row::Code, self.listed().is_none()),
            (Row::Board, true),
            (Row::Terminals, ruleset.has(Feature::Terminals)),
            (Row::Players, true),
            (Row::Level, players == ALONE || players == WATCH),
            (Row::OtherLevel, players == WATCH),
            (Row::Side, players == ALONE && ruleset.has(Feature::Starter)),
            (Row::Starts, players == ALONE || ruleset.has(Feature::Starter)),
            (Row::Ending, ruleset.has(Feature::Misere)),
        ];
        rows.into_iter().filter(|&(_, is_shown)| is_shown).map(|(row, _)| row).collect()
    }

    fn choices(&self, row: Row) -> Vec<&'static str> {
        let ruleset = self.ruleset();
        match row {
            Row::Game => rulesets::all().iter().map(|ruleset| ruleset.title).chain(["Octal game"]).collect(),
            Row::Code => CODES.to_vec(),
            Row::Ending => vec!["wins (normal play)", "loses (misère play)"],
            Row::Board => ruleset.boards.to_vec(),
            Row::Terminals => vec!["automatic"],
            Row::Players => PLAYERS.to_vec(),
            Row::Level | Row::OtherLevel => ruleset.levels.iter().map(|level| level.name).collect(),
            Row::Starts if self.pick(Row::Players) == ALONE => vec!["me", "computer", "random"],
            Row::Side | Row::Starts => vec![ruleset.sides[0], ruleset.sides[1], "random"],
        }
    }

    fn pick(&self, row: Row) -> usize {
        let medium = || self.ruleset().levels.iter().position(|level| level.alias == Some("medium"));
        self.picks[row as usize].or_else(|| matches!(row, Row::Level | Row::OtherLevel).then(medium)?).unwrap_or(0)
    }

    fn value(&self, row: Row) -> &str {
        match row {
            Row::Code if !self.code.is_empty() => &self.code,
            Row::Board if !self.board.is_empty() => &self.board,
            Row::Terminals if !self.terminals.is_empty() => &self.terminals,
            _ => self.choices(row)[self.pick(row)],
        }
    }

    fn turn(&mut self, row: Row, step: isize) {
        let count = self.choices(row).len() as isize;
        self.picks[row as usize] = Some((self.pick(row) as isize + step).rem_euclid(count) as usize);
        self.error = None;
        match row {
            Row::Game => {
                [Row::Board, Row::Level, Row::OtherLevel].iter().for_each(|&row| self.picks[row as usize] = None)
            }
            Row::Code => self.code.clear(),
            Row::Board => (self.board, self.terminals) = Default::default(),
            _ => {}
        }
    }

    fn label(&self, row: Row) -> &'static str {
        match row {
            Row::Game => "Game",
            Row::Code => "Code",
            Row::Ending => "Last move",
            Row::Board => "Board",
            Row::Terminals => "Terminals",
            Row::Players => "Players",
            Row::Level if self.pick(Row::Players) == WATCH => self.ruleset().sides[0],
            Row::Level => "Level",
            Row::OtherLevel => self.ruleset().sides[1],
            Row::Side => "My side",
            Row::Starts => "Who starts",
        }
    }

    fn about(&self, row: Row) -> String {
        match row {
            Row::Board => {
                let family =
                    |name: &str| name.split_once(':').map_or(name.to_owned(), |(family, _)| format!("{family}:"));
                let board = boards::all().iter().find(|board| family(board.pattern()) == family(self.value(row)));
                let about = board.map(|board| format!("{}. ", board.about())).unwrap_or_default();
                format!("{about}Type to give a file or any other board.")
            }
            Row::Terminals => "The vertices s and t, or else a fair pair. Type two names to choose others.".into(),
            Row::Level | Row::OtherLevel => format!("{}.", self.ruleset().levels[self.pick(row)].about),
            Row::Code if self.code.is_empty() => format!("{} Type to give any other code.", self.rules()),
            _ => self.rules(),
        }
    }

    /// The rules, or what is wrong with the code.
    fn rules(&self) -> String {
        self.chosen().map_or_else(|error| error.to_string(), |ruleset| ruleset.rules.into())
    }

    fn draw(&self, frame: &mut Frame) {
        let area = frame.area().centered(Constraint::Max(62), Constraint::Max(21));
        let mut lines = vec![
            Line::from_iter([
                "(s)".reversed(),
                "━━━".light_blue(),
                "●".into(),
                "╌╌╌".red(),
                "(t)".reversed(),
                "  graphgames".bold().cyan(),
            ]),
            Line::default(),
        ];
        let rows = self.rows();
        for (place, &row) in rows.iter().enumerate() {
            let (value, is_current) =
                (printable(self.value(row)).replace(",SEED", " (a new one each game)"), place == self.cursor);
            let tail: String = value.chars().skip(value.chars().count().saturating_sub(42)).collect();
            let (pointer, value, style) = match is_current {
                true => ("›", format!("‹ {tail} ›"), Style::new().cyan().reversed()),
                false => (" ", format!("  {tail}"), Style::new().green()),
            };
            lines.push(Line::from_iter([
                format!("{pointer} {:<12}", self.label(row)).bold(),
                Span::styled(value, style),
            ]));
        }
        lines.resize(11, Line::default());
        lines.push(Line::from_iter([
            "Enter".bold().yellow(),
            " play   ↑↓ choose a row   ←→ change it   Esc quit".into(),
        ]));
        lines.push(Line::default());
        let (text, style) = match &self.error {
            Some(error) => (error.clone(), Style::new().light_red()),
            None => (self.about(rows[self.cursor]), Style::new().dim()),
        };
        lines.extend(wrap(&text, area.width.into()).into_iter().map(|row| Line::styled(row, style)));
        frame.render_widget(Paragraph::new(lines), area);
    }
}
