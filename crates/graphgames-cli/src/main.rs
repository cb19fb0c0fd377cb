//! The `graphgames` command.

use std::process::ExitCode;

use graphgames_cli::Reporting;

// It asks for huge pages and reuses freed ones, which matters at a million edges.
#[global_allocator]
static ALLOCATOR: Reporting<mimalloc::MiMalloc> = Reporting(mimalloc::MiMalloc, graphgames_cli::end_command);

fn main() -> ExitCode {
    let no_cluster = |_: &str| {
        Err("a cluster needs the command that comes with the Python package and its `cluster` extra; \
            docs/research.md says how to install it"
            .into())
    };
    graphgames_cli::run(std::env::args_os(), &no_cluster).into()
}
