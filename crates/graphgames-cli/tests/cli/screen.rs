//! The full screen, through a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BINARY, Folder, words};

const DOWN: &str = "\x1b[B";
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    /// Everything written so far, and the screen that it makes.
    raw: Vec<u8>,
    parser: vt100::Parser,
    modes: String,
}

impl Terminal {
    fn start(folder: &Folder, line: &str, size: PtySize, environment: &[(&str, &str)]) -> Self {
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(words(line));
        command.cwd(folder.path(""));
        command.env_clear();
        [("TERM", "xterm-256color")].iter().chain(environment).for_each(|(name, value)| command.env(name, value));
        let modes = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let [rows, columns] = [size.rows, size.cols].map(|cells| cells.try_into().unwrap());
        let (keyboard, parser) = (pair.master.take_writer().unwrap(), vt100::Parser::new(rows, columns, 0));
        Self { child, master: pair.master, keyboard, output, raw: Vec::new(), parser, modes }
    }

    fn plain(folder: &Folder, line: &str) -> Self {
        Self::start(folder, line, PtySize::default(), &[])
    }

    /// Reads until `is_done`, or the end of the output.
    fn read(&mut self, is_done: impl Fn(&Self) -> bool) -> bool {
        while !is_done(self) {
            let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(60)) else { return false };
            self.parser.process(&bytes);
            self.raw.extend(bytes);
        }
        true
    }

    #[track_caller]
    fn expect(&mut self, keys: &str, text: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        assert!(
            self.read(|this| this.parser.screen().contents().contains(text)),
            "no {text}:\n{}",
            self.parser.screen().contents()
        );
    }

    fn has_written(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.raw).contains(text)
    }

    #[track_caller]
    fn leaves_cleanly(mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.read(|_| false);
        assert!(self.child.wait().unwrap().success());
        assert!(!self.parser.screen().alternate_screen() && !self.parser.screen().hide_cursor());
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap().local_flags), self.modes);
    }
}

#[test]
fn a_game_from_the_menu_and_back() {
    let folder = Folder::new();
    folder.write("square.txt", "s a\na t\ns b\nb t\n");
    let mut terminal = Terminal::plain(&folder, "");
    terminal.expect("", "bridgit:4");
    terminal.expect(&format!("{DOWN}square.tx\r"), "no such file or board");
    terminal.expect("t\r", "Short to move >");
    terminal.expect("1.9\r", "is not a move");
    terminal.expect("s a\r", "[e2]");
    terminal.expect("2\r", "e2 is already");
    terminal.expect("e3\r", "With best play Cut wins");
    terminal.expect("", "CUT WINS");
    terminal.expect("\r", "Who starts");
    terminal.leaves_cleanly("\x03");
}

#[test]
fn two_people_and_two_levels() {
    let folder = Folder::new();
    let mut terminal = Terminal::plain(&folder, "");
    terminal.expect("", "Who starts");
    terminal.expect(&format!("{RIGHT}{RIGHT}{DOWN}path:4{DOWN}{RIGHT}\r"), "First to move >");
    terminal.expect("0\r", "Second to move >");
    terminal.expect("3\r", "SECOND WINS");
    terminal.expect(&format!("\r{RIGHT}"), "watch two levels");
    terminal.expect("\r", "SECOND WINS");
    terminal.leaves_cleanly("\x04");
}

#[test]
fn an_octal_game_with_a_typed_code() {
    let folder = Folder::new();
    let mut terminal = Terminal::plain(&folder, "");
    terminal.expect("", "Who starts");
    terminal.expect(LEFT, "Code");
    terminal.expect(&format!("{DOWN}0.009\r"), "octal:0.");
    terminal.expect(&format!("\x7f7{DOWN}path:7{DOWN}{RIGHT}\r"), "Type vertices: a b c");
    terminal.expect("hint\r", "Hint: 2+3+4");
    [">2<", ">3<", ">4<"].into_iter().for_each(|mark| terminal.expect("", mark));
    terminal.expect("0 1 3\r", "Sorry");
    terminal.expect("4 2 3\r", "FIRST WINS");
    terminal.leaves_cleanly("\x03");
}

#[test]
fn any_size_of_terminal_and_no_colour() {
    for (rows, cols) in [(1, 1), (5, 22), (24, 80), (60, 200)] {
        let folder = Folder::new();
        for game in ["shannon risk --terminals Peru Siam", "arc-kayles grid:9x9", "shannon bridgit:30"] {
            let size = PtySize { rows, cols, ..PtySize::default() };
            let mut terminal =
                Terminal::start(&folder, &format!("play {game} --level easy"), size, &[("NO_COLOR", "1")]);
            assert!(terminal.read(|terminal| terminal.has_written("\x1b[?25h")));
            terminal.keyboard.write_all(b"1\rquit\r").unwrap();
            assert!(terminal.read(|terminal| terminal.has_written("\x1b[?1049l")) && !terminal.has_written("38;5;"));
            terminal.leaves_cleanly("");
        }
    }
}

#[test]
fn ctrl_c_stops_a_solve_with_what_was_proved() {
    let folder = Folder::new();
    let mut terminal = Terminal::plain(&folder, "solve arc-kayles grid:9x9");
    terminal.expect("", "positions");
    terminal.expect("\x03", "interrupted");
    assert_eq!(terminal.child.wait().unwrap().exit_code(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn the_viewer_gets_a_picture_that_is_then_removed() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("xdg-open", "#!/bin/sh\ncp \"$1\" draft && mv draft seen.svg\n");
    std::fs::set_permissions(folder.path("xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    std::fs::create_dir(folder.path("scratch")).unwrap();
    let (path, scratch) = (format!("{}:/usr/bin:/bin", folder.path("").display()), folder.path("scratch"));
    let environment = [("PATH", path.as_str()), ("TMPDIR", scratch.to_str().unwrap())];
    let mut terminal = Terminal::start(&folder, "play shannon k4 --view", PtySize::default(), &environment);
    terminal.expect("", "Short to move >");
    let mut waits = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(waits.any(|_| folder.path("seen.svg").exists()) && folder.read("seen.svg").starts_with("<svg"));
    terminal.leaves_cleanly("\x03");
    assert_eq!(std::fs::read_dir(scratch).unwrap().count(), 0);
}
