//! `play` with piped input, `classic`, `move` and `match`.

use serde_json::json;

use crate::support::Folder;

fn moves_of<'a>(side: &str, output: &'a str) -> Vec<&'a str> {
    output.lines().filter_map(|line| line.strip_prefix(&format!("{side} plays "))?.split(' ').next()).collect()
}

#[test]
fn the_classic_game() {
    let folder = Folder::new();
    let ran = folder.pipe("e2\n1.9\nE2\n99\n\nu\n3\r\nx t\ne10\n", "classic 2 3 2 2");
    assert_eq!(
        (ran.code, moves_of("Short", &ran.out), ran.out.lines().last()),
        (0, vec!["e6", "e4", "e9"], Some("CUT WINS"))
    );
    for reason in ["\"1.9\" is not a move", "e2 is already deleted", "there is no edge e99"] {
        assert!(ran.out.contains(reason), "{}", ran.out);
    }
    assert!(folder.read("current_shannon_board.svg").contains("Cut wins"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);

    let quiet = folder.pipe(b"\xff\xfe\n".to_vec(), "classic");
    assert!(
        quiet.code == 0
            && quiet.err.is_empty()
            && quiet.out.starts_with("Shannon switching on w5. Short: you. Cut: minimax.")
    );
    assert_eq!(folder.run("classic 4 1 1 1").code, 2);
}

#[test]
fn commands_and_the_review() {
    let out =
        Folder::new().pipe("1\n2\nhint\nwhy\n3\nundo\nredo\nhelp\n4\n", "play shannon bridgit:2 --level human").out;
    for expected in [
        "Hint: e4",
        "Winning moves for Short: e4 (3–t)",
        "Took back e3",
        "Played again e3",
        "quit: leave",
        "CUT WINS",
        "Move 3: Short's e3 (s–3) gave up the win. What would have won: e4 (3–t).",
    ] {
        assert!(out.contains(expected), "{expected}: {out}");
    }
    assert!(!out.contains('\x1b'));
}

#[test]
fn a_seed_repeats_a_game() {
    let folder = Folder::new();
    for game in ["shannon bridgit:5", "arc-kayles grid:4x5", "node-kayles grid:4x5"] {
        let play = |seed| folder.text(&format!("play {game} --level easy --watch easy --first random --seed {seed}"));
        assert!(play(1).contains(" WINS\n") && play(1) == play(1) && play(1) != play(2), "{game}");
    }
}

#[test]
fn a_saved_game_reopens_with_its_history() {
    let folder = Folder::new();
    let first =
        folder.pipe("6\nshare\n", "play shannon bridgit:4 --as cut --level hard --save game.json --svg board.svg");
    assert!(folder.read("board.svg").contains("edge deleted"));
    let code = first.out.lines().find(|line| line.starts_with("gg1_")).unwrap();
    for source in ["game.json", code] {
        let again = folder.pipe("undo\nquit\n", &format!("play --load {source}")).out;
        assert!(again.contains("Short: perfect. Cut: you.") && again.contains("Moves so far: e6 (5–6), e"), "{again}");
        assert!(again.contains("and e6 (5–6).\nCut to move"), "{again}");
    }
    let wins = folder.json(&format!("solve shannon {code}"))["winning_moves"]["cut"].as_array().unwrap().clone();
    assert!(!wins.contains(&json!(6)) && wins.contains(&folder.json(&format!("move shannon {code}"))["move"]));

    let damaged = &folder.read("game.json")[..150];
    folder.write("game.json", damaged);
    folder.refuses("play --load game.json", "game.json: the saved game is damaged");
    folder.refuses("play shannon k4 --save game.json", "game.json was left as it is");
    assert!(folder.pipe("save game.json\nsave\n", "play shannon k4").out.contains("--load game-1.json"));
    assert_eq!(folder.read("game.json"), damaged);
}

#[test]
fn single_moves() {
    let folder = Folder::new();
    let answer = folder.json("move shannon lesson --deleted 3 --as short --level perfect");
    assert_eq!((&answer["move"], &answer["proved"]), (&json!(6), &json!(true)));
    assert!(answer["reason"].as_str().unwrap().ends_with("e6 rejoins it"), "{answer}");
    assert_eq!(folder.json("move shannon resilient --deleted 2 --level medium")["move"], 6);
    assert_eq!(folder.json("move node-kayles path:5 --level hard")["move"], "2");
    folder.refuses("move shannon k4 --secured 3 --as cut", "the game is over");
    folder.refuses("move arc-kayles k4 --secured 3", "nothing to secure or delete");
    assert_eq!(folder.run("move shannon k4 --level sly").code, 2);
}

#[test]
fn matches() {
    let answer = Folder::new().json("match shannon bridgit:4 perfect hard --games 8 --seed 1");
    let tally = json!({"games": 4, "wins": 2});
    assert_eq!(answer["levels"][1], json!({"level": "perfect", "wins": 4, "sides": {"short": tally, "cut": tally}}));
    assert_eq!(
        Folder::new().json("match shannon petersen easy hard --games 6")["levels"][1]["sides"]["cut"]["wins"],
        3
    );
}

#[test]
fn why_and_solve_name_the_same_winner() {
    let folder = Folder::new();
    let out = folder.pipe("1\nwhy\nshare\n", "play arc-kayles path:6 --level human").out;
    let solved =
        folder.text(&format!("solve arc-kayles {}", out.lines().find(|line| line.starts_with("gg1_")).unwrap()));
    assert!(out.contains("Second wins"), "{out}");
    assert!(solved.starts_with("In this game Second is to move.\nThe player to move wins."), "{solved}");
}

#[test]
fn misere_play_is_saved_shared_and_solved() {
    let folder = Folder::new();
    let played = folder.pipe("2\nshare\n", "play arc-kayles path:4 --misere --level human --save g.json").out;
    assert!(played.contains("SECOND WINS"), "{played}");
    assert!(folder.run("play --load g.json").out.contains("misère"));
    assert_eq!(folder.json("move arc-kayles path:4 --misere")["move"], 1);
    let shared = folder.pipe("share\n", "play arc-kayles path:4 --misere --level human").out;
    let code = shared.split_whitespace().find(|word| word.starts_with("gg1_")).unwrap();
    let answer = folder.json(&format!("solve arc-kayles {code} --all-moves --certificate p"));
    assert_eq!((&answer["winning_moves"], &folder.json("verify p")["misere"]), (&vec![1, 3].into(), &true.into()));
    assert_eq!(folder.run("play shannon --misere").code, 2);
}
