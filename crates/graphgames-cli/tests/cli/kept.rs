//! What an earlier run left is not lost to a later one.

use std::os::unix::fs::PermissionsExt;

use crate::support::Folder;
use crate::support::terms;

#[test]
fn no_output_replaces_work_of_another_kind_or_a_read_only_file() {
    let folder = Folder::new();
    folder.text("sequence arc-kayles path:{n} --range 1..5 --store store");
    folder.text("solve arc-kayles grid:3x3 --checkpoint checkpoint --certificate certificate");
    folder.pipe("1\nquit\n", "play arc-kayles grid:3x3 --save game");
    folder.write("fixed", "mine");
    std::fs::set_permissions(folder.path("fixed"), PermissionsExt::from_mode(0o444)).unwrap();
    // The searches would never end, so a refusal comes before any work.
    let outputs = [
        "sequence arc-kayles grid:12x{n} --range 12..13 --csv",
        "sequence arc-kayles grid:12x{n} --range 12..13 --b-file",
        "solve arc-kayles grid:11x11 --certificate",
        "solve arc-kayles grid:12x12 --draw",
        "solve arc-kayles grid:12x12 --checkpoint",
        "convert k4 --to gml -o",
        "reinforce k4 --to gml -o",
        "play arc-kayles k4 --save",
    ];
    for (name, own, words) in [
        ("store", "--store", "holds a result store"),
        ("checkpoint", "--checkpoint", "holds a checkpoint"),
        ("certificate", "--certificate", "holds a certificate"),
        ("game", "--save", "holds a saved game"),
        ("fixed", "nothing", "is read-only"),
    ] {
        let (before, file) = (std::fs::read(folder.path(name)).unwrap(), format!("{name}.svg"));
        std::fs::rename(folder.path(name), folder.path(&file)).unwrap();
        for line in outputs.iter().filter(|line| !line.ends_with(own)) {
            folder.refuses(&format!("{line} {file}"), words);
        }
        assert_eq!(std::fs::read(folder.path(&file)).unwrap(), before);
    }
    folder.text("solve arc-kayles path:2 --certificate certificate.svg");
    assert_eq!(folder.json("verify certificate.svg")["vertices"], 2);
}

#[test]
fn a_graph_is_written_over_its_own_file_only_if_nothing_is_lost() {
    let folder = Folder::new();
    for (name, text, words) in [
        ("links.csv", "from,to,owner\na,b,x\nb,c,y\n", "lose \"owner\""),
        ("titled.csv", "Our links\nfrom,to\na,b\nb,c\n", "passed over"),
        ("weights.edgelist", "a b 1.5\nb c 2.5\n", "column 3"),
        ("noted.edgelist", "# surveyed in May\na b\nb c\n", "its comments"),
        ("net.gml", "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 speed 10 ] ]", "speed"),
        ("net.dot", "graph { a -- b [color=red] }", "color"),
    ] {
        folder.write(name, text);
        for command in ["reinforce", "convert"] {
            folder.refuses(&format!("{command} {name} -o ./{name}"), words);
        }
        assert_eq!(folder.read(name), text);
    }
    folder.write("plain.csv", "from,to\na,b\nb,c\n");
    folder.text("reinforce plain.csv -o plain.csv");
    folder.text("convert plain.csv -o plain.csv");
    assert_eq!(folder.json("info plain.csv")["edges"], 4);
}

#[test]
fn a_sequence_that_ends_early_never_shrinks_a_file() {
    let folder = Folder::new();
    let (line, names) = ("sequence arc-kayles grid:4x{n} --b-file b --csv c --latex t --range", ["b", "c", "t"]);
    folder.text(&format!("{line} 1..6"));
    let finished = names.map(|name| folder.read(name));
    let ran = folder.run(&format!("{line} 1..6 --timeout 0"));
    assert!(ran.code == 3 && ran.err.contains("b was left as it is"), "{}", ran.err);
    assert_eq!(names.map(|name| folder.read(name)), finished);
    folder.text(&format!("{line} 1..3"));
    assert_eq!(terms(&folder.read("b")), terms(&finished[0]).split_inclusive('\n').take(3).collect::<String>());
}

#[test]
fn a_draft_that_a_kill_left_is_removed() {
    let folder = Folder::new();
    let drafts = || {
        let names = std::fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        names.filter(|name| name.as_encoded_bytes().starts_with(b".")).count()
    };
    let running = folder.start("solve arc-kayles path:4000 --no-tables --certificate p.ggproof");
    crate::support::until(|| drafts() == 1);
    folder.text("convert k4 -o a.gml");
    assert_eq!(drafts(), 1);
    drop(running);
    folder.text("convert k4 -o a.gml");
    assert_eq!(drafts(), 0);
}

#[test]
fn the_graph_of_one_vertex_reads_back_from_a_census() {
    for flags in ["", "--summary"] {
        let table = Folder::new().pipe("@\n", &format!("batch arc-kayles --csv {flags}")).out;
        assert!(table.lines().nth(1).unwrap().split(',').any(|cell| cell == "@"), "{table}");
    }
}
