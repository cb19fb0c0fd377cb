//! `draw` and `--draw`.

use crate::support::Folder;

#[test]
fn every_command_draws() {
    let folder = Folder::new();
    for (line, expected) in [
        ("draw petersen -o", "class=\"vertex terminal\""),
        ("draw risk -o", "class=\"territory c5\""),
        ("draw bridgit:3 --overlay currents -o", "class=\"flow\""),
        ("draw grid:3x4 --moves 1,7 -o", "class=\"domino by-second last\""),
        ("draw path:5 --game node-kayles --overlay moves -o", ">→2<"),
        ("solve shannon lesson --draw", "class=\"edge second-tree\""),
        ("solve shannon petersen --draw", "second forest"),
        ("solve arc-kayles path:7 --removed 3 --draw", "class=\"vertex lit g1\""),
        ("solve node-kayles path:5 --draw", "class=\"vertex winning lit g0\""),
        ("shell risk Alaska 2 --draw", "The 2-shell of Alaska: 7 vertices"),
        ("kernel cycle:9 0 1 --draw", "The 1-kernel of 0: 1 vertex"),
        ("layers regular:400,3,1 0 --draw", "class=\"vertex lit d3\""),
        ("network k4 --draw", "1 safe region"),
        ("reinforce petersen --draw", "class=\"edge added doubling\""),
    ] {
        folder.text(&format!("{line} picture.svg"));
        let svg = folder.read("picture.svg");
        assert!(svg.contains(expected) && !svg.contains("NaN"), "{line}");
        folder.text(&format!("{line} picture.svg"));
        assert_eq!(folder.read("picture.svg"), svg, "{line}");
    }
    folder.text("draw lesson -o picture.PNG");
    assert!(std::fs::read(folder.path("picture.PNG")).unwrap().starts_with(b"\x89PNG"));
    folder.refuses("draw path:20000 -o picture.svg", "too large to draw");
    assert_eq!(folder.run("draw k4 -o picture.pdf").code, 2);
}

#[test]
fn odd_graphs_and_names_make_valid_pictures() {
    let folder = Folder::new();
    let node = |id: u32, rest: &str| format!("node [ id {id} {rest} ] ");
    for nodes in [
        node(0, "label \"<script>&lt;]]>\x07\u{ffff}\"") + &node(1, "label \"\""),
        node(0, "x 5 y 5") + &node(1, "x 5 y 5") + &node(2, "x 6 y 5"),
        node(0, "x 1e308 y 0") + &node(1, "x -1e308 y 0"),
        node(0, "x 0 y 0") + &node(1, "x 1e-300 y 0") + &node(2, ""),
        node(0, "longitude 3 latitude 90") + &node(1, "longitude 3 latitude 80") + &node(2, ""),
    ] {
        folder.write(
            "odd.gml",
            format!(
                "graph [ {nodes} edge [ source 0 target 1 ] edge [ source 1 target 0 ] edge [ source 0 target 0 ] ]"
            ),
        );
        // Making the PNG parses the SVG.
        folder.text("draw odd.gml -o odd.png");
        folder.text("draw odd.gml -o odd.svg");
        let svg = folder.read("odd.svg");
        assert!(!svg.contains("<script") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
    ["path:1", "g6:?", "g6:D??", "complete:40"]
        .iter()
        .for_each(|board| _ = folder.text(&format!("draw {board} -o odd.svg")));
}
