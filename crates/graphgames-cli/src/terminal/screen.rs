//! The full screen and the keyboard. Dropping the screen, or a panic, puts the terminal back as it was.

use std::time::Duration;

use anyhow::{Context, Result};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

pub(super) struct Screen {
    pub(super) terminal: DefaultTerminal,
}

pub(super) enum Input {
    Key(KeyCode),
    /// Ctrl-C or Ctrl-D.
    Leave,
    /// Ctrl-U.
    ClearLine,
    /// Nothing that needs more than a redraw.
    Other,
}

impl Screen {
    pub(super) fn open() -> Result<Self> {
        let terminal = ratatui::try_init().context("cannot use this terminal")?;
        Ok(Self { terminal })
    }

    /// The next input, or `None` if there is none within `wait`.
    pub(super) fn input(&self, wait: Option<Duration>) -> Result<Option<Input>> {
        if !wait.map_or(Ok(true), event::poll)? {
            return Ok(None);
        }
        Ok(Some(match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => match (key.code, key.modifiers) {
                (KeyCode::Char('c' | 'd'), KeyModifiers::CONTROL) => Input::Leave,
                (KeyCode::Char('u'), KeyModifiers::CONTROL) => Input::ClearLine,
                (KeyCode::Char('j'), KeyModifiers::CONTROL) => Input::Key(KeyCode::Enter),
                (KeyCode::Char('h'), KeyModifiers::CONTROL) => Input::Key(KeyCode::Backspace),
                (_, KeyModifiers::CONTROL) => Input::Other,
                (code, _) => Input::Key(code),
            },
            _ => Input::Other,
        }))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        ratatui::restore();
    }
}

/// Breaks text into lines of at most `width` columns, at spaces where it can.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(&graphgames_core::text::printable(text), width.max(1)).into_iter().map(Into::into).collect()
}
