//! Playing in a terminal: a full screen for people, and plain lines for pipes.

mod game;
mod hex_board;
pub(crate) mod lines;
mod menu;
mod screen;
mod text_board;

use std::io::{IsTerminal, stdin, stdout};

use anyhow::Result;

use crate::output::Output;
use crate::session::Session;
use screen::Screen;

fn is_interactive() -> bool {
    stdin().is_terminal() && stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Plays one game.
pub(crate) fn play(mut session: Session, out: &mut Output) -> Result<()> {
    if !is_interactive() {
        return lines::play(session, out);
    }
    let opening = session.open()?;
    game::play(&mut Screen::open()?, &mut session, opening)?;
    // The screen is gone, so leave the result and a way back in the scrollback.
    out.line(format_args!("{} {}.", session.title(), session.record.status()))?;
    match session.record.to_code() {
        code if code.len() < 600 => out.line(format_args!("To open it again: graphgames play --load {code}")),
        _ => Ok(()),
    }
}

/// Shows the menu, and returns to it after each game. With piped input it plays the menu's first game.
pub(crate) fn menu(out: &mut Output) -> Result<()> {
    let mut menu = menu::Menu::default();
    if !is_interactive() {
        return lines::play(menu.session()?, out);
    }
    let mut screen = Screen::open()?;
    while let Some(mut session) = menu.run(&mut screen)? {
        let opening = session.open()?;
        if game::play(&mut screen, &mut session, opening)? == game::Exit::Program {
            break;
        }
    }
    Ok(())
}
