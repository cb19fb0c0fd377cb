//! The subcommands, one file each.

mod batch;
mod boards;
mod choose;
mod classic;
mod contest;
mod convert;
mod distance;
mod draw;
mod files;
mod game;
mod info;
mod manual;
mod matroid;
mod merge;
mod network;
mod play;
mod reinforce;
mod sequence;
mod serve;
mod solve;
pub(crate) mod verify;
mod worksheet;

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use graphgames_core::files::Roster;

use crate::output::{Exit, Output};
use crate::question::Connect;
use crate::terminal;

/// Play and exactly solve games on graphs. With no command, it shows a menu of games.
#[derive(Parser)]
#[command(name = "graphgames", bin_name = "graphgames", version, max_term_width = 110)]
#[command(after_help = "Example:\n  graphgames solve shannon risk --terminals Alaska Brazil")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON object instead of sentences
    #[arg(long, global = true)]
    pub(crate) json: bool,
    #[arg(skip)]
    files: [Roster; 2],
}

#[derive(Subcommand)]
enum Command {
    /// Say who wins a game, with which moves, and why
    #[command(subcommand, after_help = "Example:\n  graphgames solve shannon petersen")]
    Solve(Solve),
    /// Solve every graph6 or sparse6 line of a file, on all cores. --timeout is each graph's
    #[command(after_help = "Example:\n  geng -c 7 | graphgames batch arc-kayles - --summary")]
    Batch(batch::Args),
    /// Combine the result stores of `batch`
    #[command(after_help = "Example:\n  graphgames merge shard-0.db shard-1.db -o all.db")]
    Merge(merge::Args),
    /// Tabulate a family of boards, and prove or observe a period. --timeout is each board's
    // In help, clap turns `{n}` into a line break.
    #[command(after_help = "Example:\n  graphgames sequence arc-kayles 'spider:1,2,{k}' --range 1..400")]
    Sequence(sequence::Args),
    /// Check a certificate with the independent checker
    #[command(after_help = "Example:\n  graphgames verify proof.json --graph backbone.gml")]
    Verify(verify::Args),
    /// Play a game in the terminal
    #[command(after_help = "Example:\n  graphgames play shannon puzzle:12,1 --as cut --level perfect")]
    Play(play::Args),
    /// Open the browser app: play, analyse, learn, edit and explore the world map
    #[command(after_help = "Example:\n  graphgames serve petersen --port 8000")]
    Serve(serve::Args),
    /// Ask an opponent for one move, and its reason
    #[command(after_help = "Example:\n  graphgames move shannon lesson --deleted 2 --as short --level perfect")]
    Move(choose::Args),
    /// Let two levels play each other, and count the wins
    #[command(after_help = "Example:\n  graphgames match shannon bridgit:4 analog minimax --games 20")]
    Match(contest::Args),
    /// Play the Shannon game by the four numbers of the classic engine
    #[command(after_help = "Example:\n  graphgames classic 2 3 2 2")]
    Classic(classic::Args),
    /// Draw a graph or a position, as SVG, PNG or TikZ
    #[command(after_help = "Example:\n  graphgames draw lesson --deleted 2 --overlay trees -o lesson.svg")]
    Draw(draw::Args),
    /// Make puzzles for a class, with a page to print, an answer key and a link for each
    #[command(after_help = "Example:\n  graphgames worksheet arc-kayles --difficulty easy -o sheet.html")]
    Worksheet(worksheet::Args),
    /// Find which sites of a network can be kept connected under sabotage
    #[command(after_help = "Example:\n  graphgames network risk")]
    Network(network::Args),
    /// Find the fewest or cheapest new links that make a network safe
    #[command(after_help = "Example:\n  graphgames reinforce petersen")]
    Reinforce(reinforce::Args),
    /// List the vertices at distance exactly N from a vertex
    #[command(after_help = "Example:\n  graphgames shell risk Alaska 2")]
    Shell(distance::RadiusArgs),
    /// List the vertices at distance below N from a vertex
    #[command(after_help = "Example:\n  graphgames kernel risk Alaska 2")]
    Kernel(distance::RadiusArgs),
    /// List every shell around a vertex
    #[command(after_help = "Example:\n  graphgames layers risk Alaska")]
    Layers(distance::CentreArgs),
    /// Count a graph's vertices, edges, loops and components
    #[command(after_help = "Example:\n  graphgames info petersen")]
    Info(info::Args),
    /// Write a graph in another format
    #[command(after_help = "Example:\n  graphgames convert petersen --to graphml")]
    Convert(convert::Args),
    /// List the built-in boards
    #[command(after_help = "Example:\n  graphgames boards")]
    Boards,
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  graphgames completions bash > graphgames.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  graphgames man > graphgames.1")]
    Man,
    /// Print the licence, and the notices for the font and the map
    #[command(after_help = "Example:\n  graphgames licences", alias = "licenses")]
    Licences,
}

#[derive(Subcommand)]
enum Solve {
    #[command(flatten)]
    Game(game::Game),
    /// The switching game on the columns of a 0/1 matrix
    #[command(after_help = "Example:\n  graphgames solve matroid fano.txt --element 7")]
    Matroid(matroid::Args),
}

impl Cli {
    /// Exits on bad usage, and after help.
    pub(crate) fn read(words: Vec<OsString>) -> Self {
        let mut command = Self::command().mut_subcommand("solve", |solve| game::admit_code(solve, &words));
        let bound = crate::terminals::bind_list(&words).and_then(|words| command.try_get_matches_from_mut(words).ok());
        let matches =
            bound.unwrap_or_else(|| command.try_get_matches_from_mut(words).unwrap_or_else(|error| error.exit()));
        let cli = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut command).exit());
        Self { files: files::rosters(&matches), ..cli }
    }

    pub(crate) fn run(self, connect: Connect, out: &mut Output) -> Result<Exit> {
        match self.command {
            Some(command) => command.run(self.files, connect, out),
            None => terminal::menu(out).map(|()| Exit::Answered),
        }
    }
}

impl Command {
    fn run(self, mut files: [Roster; 2], connect: Connect, out: &mut Output) -> Result<Exit> {
        if let Self::Sequence(args) = &self {
            args.add_members(&mut files[0], out)?;
        }
        files.iter().try_for_each(Roster::check)?;
        match self {
            Self::Solve(Solve::Game(game)) => solve::run(&game, connect, out),
            Self::Solve(Solve::Matroid(args)) => matroid::run(&args, out),
            Self::Network(args) => network::run(&args, out),
            Self::Reinforce(args) => reinforce::run(&args, out),
            Self::Convert(args) => convert::run(&args, out),
            Self::Play(args) => play::run(args, out),
            Self::Serve(args) => serve::run(&args, out),
            Self::Move(args) => choose::run(&args, out),
            Self::Match(args) => contest::run(&args, out),
            Self::Classic(args) => classic::run(&args, out),
            Self::Draw(args) => draw::run(&args, out),
            Self::Worksheet(args) => worksheet::run(&args, out),
            Self::Batch(args) => batch::run(&args, connect, out),
            Self::Merge(args) => merge::run(&args, out),
            Self::Sequence(args) => sequence::run(&args, out),
            Self::Verify(args) => verify::run(&args, out),
            Self::Shell(args) => distance::shell(&args, out),
            Self::Kernel(args) => distance::kernel(&args, out),
            Self::Layers(args) => distance::layers(&args, out),
            Self::Info(args) => info::run(&args, out),
            Self::Boards => boards::run(out),
            Self::Completions { shell } => manual::completions(Cli::command(), shell, out),
            Self::Man => manual::man(Cli::command(), out),
            Self::Licences => manual::licences(out),
        }
    }
}
