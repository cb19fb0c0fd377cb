//! No output destroys what the user has.

use crate::support::Folder;

const GRAPH: &str = "s a\na t\ns t\n";

#[test]
fn an_input_is_never_an_output_by_any_name() {
    let folder = Folder::new();
    let files =
        [("e.txt", GRAPH), ("c.csv", "s,t,1\n"), ("f.cnf", "p cnf 1 1\n1 0\n"), ("in.g6", "Ch\n"), ("g1.txt", GRAPH)];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    assert_eq!(folder.shell("mkdir sub; ln -s e.txt soft.svg; ln e.txt hard; ln -s new later; ln -s . here").code, 0);
    for line in [
        "solve shannon e.txt --certificate ./e.txt",
        "solve shannon e.txt --certificate sub/../e.txt",
        "solve shannon here/e.txt --certificate hard",
        "solve shannon - --certificate e.txt < e.txt",
        "solve arc-kayles soft.svg --checkpoint e.txt",
        "solve arc-kayles cnf:f.cnf --certificate f.cnf",
        "solve arc-kayles k4 --checkpoint new --certificate later",
        "solve arc-kayles k4 --certificate new.svg --draw here/new.svg",
        "reinforce k4 --candidates c.csv -o c.csv",
        "reinforce e.txt -o new.svg --to csv --draw new.svg",
        "reinforce e.txt --draw soft.svg",
        "network e.txt --draw soft.svg",
        "layers e.txt s --draw soft.svg",
        "draw e.txt -o soft.svg",
        "play shannon e.txt --svg e.txt",
        "play shannon k4 --svg new --save ./new",
        "sequence shannon 'g{n}.txt' --range 1..2 --csv g1.txt",
        "sequence arc-kayles 'path:{n}' --range 1..2 --csv new --b-file ./new",
        "batch arc-kayles in.g6 --store in.g6",
        "batch arc-kayles in.g6 >> in.g6",
    ] {
        let ran = folder.shell(&format!("\"$0\" {line}"));
        assert!(ran.code == 1 && ran.out.is_empty() && ran.err.contains("need a file each"), "{line}: {}", ran.err);
        assert!(files.iter().all(|(name, text)| folder.read(name) == *text) && !folder.path("new").exists(), "{line}");
    }
}

#[test]
fn a_file_may_be_brought_up_to_date() {
    let folder = Folder::new();
    folder.write("e.txt", GRAPH);
    folder.text("convert e.txt -o ./e.txt --to csv");
    folder.text("reinforce e.txt -o e.txt --to csv");
    assert_eq!(folder.json("info e.txt")["edges"], 4);
    // A board is no file, and nothing in a device can be lost.
    folder.text("solve shannon k4 --certificate k4");
    folder.text("sequence arc-kayles path:{n} --range 1..2 --csv /dev/null --b-file /dev/./../dev/null");
}

#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    let folder = Folder::new();
    let table = folder.text("convert g6:Ch --to csv");
    for redirection in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        folder.write("log", "old\n");
        assert_eq!(folder.shell(&format!("\"$0\" convert g6:Ch --to csv -o {redirection}")).code, 0);
        assert_eq!(folder.read("log"), format!("old\n{table}"), "{redirection}");
    }
    folder.shell("{ echo old; \"$0\" solve shannon k4 --certificate /dev/stdout --json; echo end; } > log");
    let starts: Vec<_> = folder.read("log").lines().map(|line| line.chars().take(5).collect::<String>()).collect();
    assert_eq!(starts, ["old", "{\"for", "{\"out", "end"]);
}

#[test]
fn a_saved_game_is_replaced_only_by_its_own_sequel() {
    let folder = Folder::new();
    let begin = "play arc-kayles path:9 --level human --save 'my game.json'";
    // A game with no move in it is no loss.
    assert_eq!([folder.run(begin).code, folder.pipe("1\n4\n", begin).code], [0, 0]);
    let (saved, advice) = (folder.read("my game.json"), "play --load 'my game.json' --save 'my game.json'");
    folder.refuses(begin, advice);
    for (moves, board) in [("1\n5\n", "path:9"), ("1\n4\n", "path:10")] {
        let ran = folder.pipe(format!("{moves}save my game.json\n"), &format!("play arc-kayles {board} --level human"));
        assert!(ran.out.contains("holds a game of 2 moves"), "{}", ran.out);
    }
    assert_eq!(folder.read("my game.json"), saved);
    assert!(!folder.pipe("undo\n5\n", advice).out.contains("Sorry"));
    assert!(folder.run("play --load 'my game.json'").out.contains("Moves so far: e1 (0–1), e5"));

    folder.pipe("0 1\n", "play octal:0.33 path:9 --level human --save sets.json");
    assert!(!folder.pipe("8\n2\n", "play --load sets.json --save sets.json").out.contains("Sorry"));
}

#[test]
fn json_sends_a_terminal_no_control_character() {
    let folder = Folder::new();
    let name = "a\u{9b}2J\u{7f}\u{202e}é";
    folder.write("g.csv", format!("source,target\ns,{name}\n{name},t\n"));
    folder.write("in.g6", format!("{name}\n"));
    for line in [
        "layers g.csv s",
        "solve node-kayles g.csv",
        "shell g.csv s 1",
        "convert g.csv --to csv",
        "batch shannon in.g6",
    ] {
        let ran = folder.run(&format!("{line} --json"));
        assert!(
            ran.out.contains(r"a\u009b2J\u007f\u202eé") && ran.json().to_string().contains(name),
            "{line}: {}",
            ran.out
        );
    }
}
