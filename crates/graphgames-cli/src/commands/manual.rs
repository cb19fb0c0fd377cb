//! `completions`, `man` and `licences`: what the command says of itself.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::output::{Exit, Output};

const EXIT_CODES: [&str; 4] = [
    "0: answered.",
    "1: bad input, or a certificate that does not hold.",
    "2: bad usage.",
    "3: the time or the memory ran out, or Ctrl-C, SIGTERM or SIGHUP stopped a search.",
];

pub(super) fn completions(mut root: Command, shell: Shell, out: &mut Output) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "graphgames", &mut script);
    out.raw(script).map(|()| Exit::Answered)
}

/// One page, with a section for each command.
pub(super) fn man(root: Command, out: &mut Output) -> Result<Exit> {
    let (mut root, mut page) = (root.disable_help_subcommand(true), Vec::new());
    root.build();
    let man = Man::new(root.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut roff = Roff::new();
    root.get_subcommands().for_each(|command| describe(command, &mut roff));
    roff.control("SH", ["EXIT STATUS"]);
    EXIT_CODES.iter().for_each(|&code| _ = roff.control("PP", []).text([roman(code)]));
    roff.to_writer(&mut page)?;
    out.raw(page).map(|()| Exit::Answered)
}

fn describe(command: &Command, roff: &mut Roff) {
    if command.has_subcommands() {
        return command.get_subcommands().for_each(|command| describe(command, roff));
    }
    roff.control("SH", [command.get_bin_name().unwrap_or_default().to_uppercase().as_str()]).control("nf", []);
    let help = command.clone().term_width(72).next_line_help(true).render_help().to_string();
    help.lines().for_each(|line| _ = roff.text([roman(line)]));
    roff.control("fi", []);
}

pub(super) fn licences(out: &mut Output) -> Result<Exit> {
    out.line(concat!("graphgames is licensed under ", env!("CARGO_PKG_LICENSE"), "."))?;
    out.raw(graphgames::scene::notices()).map(|()| Exit::Answered)
}
