//! The game screen: the board, what has been said, and a line to type on.

use std::time::Duration;

use anyhow::Result;
use graphgames::MoveKind;
use graphgames::scene::Scene;
use graphgames_core::text::{counted, printable};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Padding, Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use super::screen::{Input, Screen, wrap};
use super::text_board;
use crate::session::Session;

/// The time between moves when two levels are watched.
const PACE: Duration = Duration::from_millis(700);

#[derive(PartialEq)]
pub(super) enum Exit {
    Game,
    Program,
}

#[derive(Default)]
struct View {
    log: Vec<String>,
    /// Where the replies to the last command begin.
    latest: usize,
    /// Rows scrolled away from those replies.
    scroll: isize,
    typed: String,
    /// `None` when the board has changed.
    scene: Option<Result<Scene>>,
    is_paused: bool,
}

pub(super) fn play(screen: &mut Screen, session: &mut Session, opening: Vec<String>) -> Result<Exit> {
    let mut view = View { log: opening, ..View::default() };
    let is_watching = !session.record.setup().seats.contains(&None);
    loop {
        screen.terminal.draw(|frame| view.draw(frame, session))?;
        let is_due = session.computer().is_some() && !view.is_paused;
        let input = match (is_due, is_watching) {
            (true, false) => None,
            _ => screen.input(Some(PACE).filter(|_| is_due && view.typed.is_empty()))?,
        };
        match input {
            None => view.say(session.computer_move()?, is_watching),
            Some(Input::Leave) => return Ok(Exit::Program),
            Some(Input::ClearLine) => view.typed.clear(),
            Some(Input::Key(KeyCode::Enter)) => match std::mem::take(&mut view.typed).trim() {
                "" if session.record.winner().is_some() => return Ok(Exit::Game),
                "" => view.is_paused = is_watching && !view.is_paused,
                line => {
                    let Some(reply) = session.command(line) else { return Ok(Exit::Game) };
                    view.is_paused = is_watching;
                    view.say(reply, true);
                }
            },
            Some(Input::Key(KeyCode::Esc)) => view.typed.clear(),
            Some(Input::Key(KeyCode::Backspace)) => _ = view.typed.pop(),
            Some(Input::Key(KeyCode::Char(letter))) => view.typed.push(letter),
            Some(Input::Key(KeyCode::Up)) => view.scroll -= 1,
            Some(Input::Key(KeyCode::Down)) => view.scroll += 1,
            Some(Input::Key(KeyCode::PageUp)) => view.scroll -= 12,
            Some(Input::Key(KeyCode::PageDown)) => view.scroll += 12,
            Some(_) => {}
        }
    }
}

impl View {
    fn say(&mut self, lines: Vec<String>, is_new_turn: bool) {
        if is_new_turn {
            self.log.push(String::new());
            self.latest = self.log.len();
        }
        self.log.extend(lines);
        (self.scroll, self.scene) = (0, None);
    }

    fn draw(&mut self, frame: &mut Frame, session: &mut Session) {
        let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
        let [title, body, prompt, keys] = Layout::vertical(rows).areas(frame.area());
        let side = (body.width * 3 / 8).clamp(20, 56);
        let [board, log] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(side)]).areas(body);
        frame.render_widget(Line::from(format!(" {}", printable(&session.title()))).bold().reversed(), title);
        let hidden = self.draw_board(frame, board, session);
        let has_more = self.draw_log(frame, log);

        let is_watching = !session.record.setup().seats.contains(&None);
        let status = match session.computer() {
            Some(_) if is_watching && self.is_paused => format!(" Paused; {} > ", session.record.status()),
            Some(level) if !is_watching => format!(" {} is thinking… ", level.name),
            _ => format!(" {} > ", session.record.status()),
        };
        let overflow = (status.width() + self.typed.width() + 1).saturating_sub(prompt.width.into());
        let typed: String = printable(&self.typed).chars().skip(overflow).collect();
        let line = Line::from_iter([status.bold().cyan(), typed.into()]);
        frame.set_cursor_position(((line.width() as u16).min(prompt.width.saturating_sub(1)), prompt.y));
        frame.render_widget(line, prompt);
        let mut hints = match session.record.winner() {
            Some(_) => " Enter: done · undo · review · save".to_owned(),
            None if is_watching => " Enter: pause or go on · why · undo · save · quit".into(),
            None if hidden > 0 => {
                format!(" No room for {}: moves · hint · why · help · quit", counted(hidden, "label"))
            }
            None if session.record.ruleset().moves == MoveKind::Set => {
                " Type vertices: a b c · moves · hint · why · undo · help · quit".into()
            }
            None => " hint · why · undo · save · help · quit".into(),
        };
        hints += if has_more { " · ↓ more text" } else { "" };
        frame.render_widget(Line::from(hints).dim(), keys);
    }

    /// Returns how many labels had no room.
    fn draw_board(&mut self, frame: &mut Frame, area: Rect, session: &mut Session) -> usize {
        let scene = match self.scene.get_or_insert_with(|| session.scene()) {
            _ if area.is_empty() => return 0,
            Ok(scene) => scene,
            Err(error) => {
                let message = format!("\n No board is shown, because {error}. You can still play.");
                frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: false }), area);
                return 0;
            }
        };
        text_board::draw(scene, session.record.ruleset().moves == MoveKind::Edge, area, frame.buffer_mut())
    }

    /// Shows the end of the log, or the start of the latest reply if that is longer. Says whether more lies below.
    fn draw_log(&mut self, frame: &mut Frame, area: Rect) -> bool {
        let block = Block::new().borders(Borders::LEFT).border_style(Style::new().dim()).padding(Padding::left(1));
        let inner = block.inner(area);
        let (mut rows, mut first_latest) = (Vec::new(), 0);
        for (place, text) in self.log.iter().enumerate().skip(self.latest.saturating_sub(400)) {
            first_latest = if place == self.latest { rows.len() } else { first_latest };
            let style = match () {
                () if place < self.latest => Style::new().dim(),
                () if text.ends_with(" WINS") => Style::new().bold().yellow(),
                () if text.starts_with("Sorry") => Style::new().light_red(),
                () => Style::new(),
            };
            rows.extend(wrap(text, inner.width.into()).into_iter().map(|row| Line::styled(row, style)));
        }
        let last_top = rows.len().saturating_sub(inner.height.into());
        let home = last_top.min(first_latest) as isize;
        self.scroll = self.scroll.clamp(-home, last_top as isize - home);
        let top = (home + self.scroll) as usize;
        frame.render_widget(Paragraph::new(rows.split_off(top)).block(block), area);
        top < last_top
    }
}
