//! A game as plain lines: one command in, and its reply out.

use std::io::{BufRead, stdin};
use std::sync::mpsc;

use anyhow::{Context, Result};

use crate::output::Output;
use crate::session::Session;

/// Ends with the game, or quietly at the end of input or on Ctrl-C.
pub(crate) fn play(mut session: Session, out: &mut Output) -> Result<()> {
    let mut reply = [vec![session.title()], session.open()?].concat();
    let typed = typed_lines().context("cannot start a thread")?;
    loop {
        reply.iter().try_for_each(|line| out.line(line))?;
        if session.record.winner().is_some() {
            return Ok(());
        }
        if session.computer().is_some() {
            out.finish()?;
            reply = session.computer_move()?;
            if typed.interrupt.try_recv().is_ok() {
                return Ok(());
            }
            continue;
        }
        out.line(format_args!("{}:", session.record.status()))?;
        out.finish()?;
        match typed.lines.recv().ok().flatten().and_then(|line| session.command(&line)) {
            Some(lines) => reply = lines,
            None => return Ok(()),
        }
    }
}

struct Typed {
    /// `None` ends the input.
    lines: mpsc::Receiver<Option<String>>,
    interrupt: mpsc::Receiver<()>,
}

/// Reading on a thread of its own lets Ctrl-C end the wait, so that the game unwinds and cleans up.
fn typed_lines() -> std::io::Result<Typed> {
    let ((sender, lines), (alarm, interrupt)) = (mpsc::sync_channel(1), mpsc::channel());
    let on_interrupt = sender.clone();
    // Without a handler Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || _ = alarm.send(()).ok().and(on_interrupt.send(None).ok()));
    std::thread::Builder::new().spawn(move || {
        let lines = stdin().lock().split(b'\n').map_while(Result::ok);
        lines
            .map(|line| Some(String::from_utf8_lossy(&line).into_owned()))
            .chain([None])
            .try_for_each(|line| sender.send(line))
    })?;
    Ok(Typed { lines, interrupt })
}
