//! Running the command in a scratch folder.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Output, Stdio};
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_graphgames");

pub(crate) struct Folder(tempfile::TempDir);

pub(crate) struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    fn of(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }

    pub(crate) fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

/// A command that is under way. Dropping it kills it.
pub(crate) struct Running {
    pub child: Child,
    err: BufReader<ChildStderr>,
}

impl Running {
    pub(crate) fn signal(&self, name: &str) {
        Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.child.id())).assert().success();
    }

    /// Waits for a notice.
    #[track_caller]
    pub(crate) fn expect(&mut self, text: &str) {
        assert!(self.err.by_ref().lines().any(|line| line.unwrap().contains(text)), "it never said: {text}");
    }

    /// Waits for its end, and leaves its input open until then. A kill gives the code -1.
    pub(crate) fn finish(mut self) -> Ran {
        let (_input, mut stdout, mut stderr) = (self.child.stdin.take(), Vec::new(), Vec::new());
        self.child.stdout.take().unwrap().read_to_end(&mut stdout).unwrap();
        self.err.read_to_end(&mut stderr).unwrap();
        Ran::of(Output { status: self.child.wait().unwrap(), stdout, stderr })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Waits for something that is sure to come.
#[track_caller]
pub(crate) fn until(mut condition: impl FnMut() -> bool) {
    let look = |_| {
        std::thread::sleep(Duration::from_millis(2));
        condition()
    };
    assert!((0..60_000).any(look));
}

/// Splits at spaces, except inside single quotes.
pub(crate) fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('\'').enumerate();
    pieces
        .flat_map(|(place, piece)| if place % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() })
        .collect()
}

/// The graph6 line and the edges of graphs on 2 to `most` vertices, the same on every call.
pub(crate) fn graphs(count: usize, most: u64) -> Vec<(String, usize, Vec<[usize; 2]>)> {
    let mut state = 1u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    let graph = |_| {
        let order = 2 + below(most - 1) as usize;
        let pairs: Vec<_> = (0..order).flat_map(|b| (0..b).map(move |a| [a, b])).map(|e| (e, below(3) == 0)).collect();
        let byte = |six: &[(_, bool)]| six.iter().zip(0..).map(|(&(_, is_on), bit)| u8::from(is_on) << (5 - bit)).sum();
        let line = [order as u8].into_iter().chain(pairs.chunks(6).map(byte)).map(|byte| char::from(byte + 63));
        (line.collect(), order, pairs.iter().filter(|pair| pair.1).map(|pair| pair.0).collect())
    };
    (0..count).map(graph).collect()
}

pub(crate) fn graph_lines(count: usize, most: u64) -> String {
    graphs(count, most).into_iter().map(|(line, ..)| line + "\n").collect()
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn pipe(&self, input: impl Into<Vec<u8>>, line: &str) -> Ran {
        Ran::of(Command::new(BINARY).current_dir(&self.0).args(words(line)).write_stdin(input).output().unwrap())
    }

    /// Runs a shell script, in which `$0` is the command.
    pub(crate) fn shell(&self, script: &str) -> Ran {
        Ran::of(Command::new("sh").current_dir(&self.0).args(["-c", script, BINARY]).output().unwrap())
    }

    /// Starts the command with every signal at its default, whatever started the tests.
    pub(crate) fn start(&self, line: &str) -> Running {
        self.start_under(&[], line)
    }

    /// Starts it through another program, such as `nohup`.
    pub(crate) fn start_under(&self, wrapper: &[&str], line: &str) -> Running {
        let mut command = std::process::Command::new("env");
        command.args(cfg!(target_os = "linux").then_some("--default-signal")).args(wrapper).arg(BINARY);
        command.current_dir(&self.0).args(words(line));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Running { err: BufReader::new(child.stderr.take().unwrap()), child }
    }

    pub(crate) fn size(&self, name: &str) -> u64 {
        self.path(name).metadata().map_or(0, |file| file.len())
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.pipe("", line)
    }

    /// The output of a command that must succeed.
    pub(crate) fn text(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, 0, "{line}: {}", ran.err);
        ran.out
    }

    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// Asserts that the input is refused with this reason, and with no answer.
    #[track_caller]
    pub(crate) fn refuses(&self, line: &str, reason: &str) {
        let ran = self.run(line);
        assert!(
            ran.code == 1 && ran.out.is_empty() && ran.err.contains(reason),
            "{line}: {} {}{}",
            ran.code,
            ran.out,
            ran.err
        );
    }
}

/// A b-file without its comments.
pub(crate) fn terms(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect()
}
