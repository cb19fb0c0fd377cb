//! Text that splits into words is not thereby an edge list, and advice that is followed gives the right graph.

use crate::{advises, load, reads, refuses};

#[test]
fn numbers_beside_the_ends_are_weights() {
    let forms = [
        "1 2 0.5\n2 3\n3 4\n4 1\n1 3 {'w': 1}",
        "1 2 3\n2 3 1\n3 4 2\n4 1 3\n1 3 4",
        "1 2 1 1290\n2 3 1 1291\n3 4 1 1292\n4 1 1 1293\n1 3 1 1294",
        "1|2|-1\n2|3|0\n3|4|-1\n4|1|0\n1|3|0",
    ];
    reads("-", &forms.map(|form| (form, "1-2 2-3 3-4 4-1 1-3")));
    reads("a.csv", &[("A - North,B - South\nB - South,C - East\n", "A - North-B - South B - South-C - East")]);
    reads(
        "-",
        &[
            ("Smith (ret,Jones\nJones,Bob\n", "Smith (ret-Jones Jones-Bob"),
            ("1 2 10\n2 3 20\n3 4 15\n4 1 30\n", "1-2 2-3 3-4 4-1"),
            ("nodes edges\nedges links\n", "nodes-edges edges-links"),
            ("1.1 1.2\n1.2 1.3\n1.3 1.4\n", "1.1-1.2 1.2-1.3 1.3-1.4"),
            ("# edge list, no header\n3 2\n1 2\n2 3\n\ntotal 5\n", "3-2 1-2 2-3 total-5"),
        ],
    );
}

#[test]
fn any_other_cell_needs_a_flag() {
    let forms = [
        "1 2 3\n2 3\n3 4 1\n4 1\n1 3",
        "1 2 weight=3\n2 3\n3 4\n4 1\n1 3",
        "1,2,fibre\n2,3\n3,4,radio,3\n4,1\n1,3",
        "1 2 20 km\n2 3 30 km\n3 4 5 km\n4 1 5 km\n1 3 5 km",
    ];
    advises("-", &forms.map(|form| (form, "--columns 1,2", "1-2 2-3 3-4 4-1 1-3")));
}

#[test]
fn lists_of_neighbours() {
    let (lettered, numbered) = ("a-b a-c a-d b-c c-d", "1-2 1-3 1-4 2-3 3-4");
    let (plain, headed) = ("--format adjlist", "--format adjlist --skip-lines 1");
    advises(
        "-",
        &[
            ("a b c d\nb c\nc d\n", plain, lettered),
            ("a -> b, c, d\nb -> c\nc -> d\n", plain, lettered),
            ("a: b c d\nb: c\nc: d\n", plain, lettered),
            ("a\tb c d\nb\tc\nc\td\n", plain, lettered),
            ("1 2 3 4\n2 3\n3 4\n4\n", plain, numbered),
            ("1 2 3 4\n2 1 3\n3 1 2 4\n4 1 3\n", plain, numbered),
            ("1 2,3,4\n2 3\n3 4\n", plain, numbered),
            ("0 1 2\n1 3 4\n2 5 6\n", plain, "0-1 0-2 1-3 1-4 2-5 2-6"),
            ("1 2 4\n2 1 3\n3 2 4\n4 1 3\n", plain, "1-2 1-4 2-3 3-4"),
        ],
    );
    advises(
        "a.csv",
        &[
            ("a,b,c,d\nb,c,,\nc,d,,\nd,,,\n", plain, lettered),
            ("node,n1,n2,n3\na,b,c,d\nb,c,,\nc,d,,\n", headed, lettered),
            ("node,neighbours\na,\"b,c,d\"\nb,c\nc,d\n", headed, lettered),
            ("source,target\na,b;c;d\nb,c\nc,d\n", headed, lettered),
            ("from,to,,\na,b,c,d\nb,c,,\nc,d,,\n", headed, lettered),
        ],
    );
    refuses("-", &[("2 3 4\n1 3\n1 2 4\n1 3\n", "weights or vertices"), ("1\t2,5\t3,1\n2\t1,5\n3\t1,1\n", "line ")]);
}

#[test]
fn long_tables_in_which_no_two_rows_start_alike() {
    let tree: String = (1..=5000).map(|v| format!("{v} {} {}\n", v / 2, v % 97)).collect();
    assert_eq!(load("-", tree).graph.edge_count(), 5000);
    let cycle: String = (0..5000).map(|v| format!("{v} {} {}\n", (v + 1) % 5000, (v + 4999) % 5000)).collect();
    refuses("-", &[(&cycle, "--format adjlist")]);
}

#[test]
fn the_first_two_cells_are_not_the_ends() {
    advises(
        "-",
        &[
            ("a pp b\nb pd c\n", "--columns 1,3", "a-b b-c"),
            ("a knows b\nb likes c\n", "--columns 1,3", "a-b b-c"),
            ("a is joined to b\nb is joined to c\n", "--columns 1,5", "a-b b-c"),
            ("1. a - b\n2. b - c\n", "--columns 2,4", "a-b b-c"),
            ("a link b c\nb link c\n", "--format sif", "a-b a-c b-c"),
            ("L1 a b 20\nL2 b c 30\nL3 c a 5\n", "--columns 2,3", "a-b b-c c-a"),
            ("link a b\nlink b c\n", "--columns 2,3", "a-b b-c"),
            ("1 1 2 20\n2 2 3 30\n3 3 4 40\n4 4 1 50\n5 1 3 60\n", "--columns 2,3", "1-2 2-3 3-4 4-1 1-3"),
            ("0 0 1 0.2\n1 0 6 0.5\n2 1 2 0.1\n", "--columns 2,3", "0-1 0-6 1-2"),
            ("a b, b c, c d", "--format pairs", "a-b b-c c-d"),
            ("0 1 1 2 2 3", "--format pairs", "0-1 1-2 2-3"),
        ],
    );
    refuses(
        "-",
        &[
            ("Alder,60.1,10.2\nBirch,61.1,11.2\nCedar,62.5,9.1\n", "may be a vertex or a value"),
            ("Alder-Birch 20\nBirch-Cedar 30\nCedar-Dale 40\n", "may be a vertex or a value"),
            ("v 1 0\nv 2 0\nv 3 0\ne 1 2\n", "may be a vertex or a value"),
        ],
    );
}

#[test]
fn a_first_line_of_counts() {
    let (path, flag) = ("1-2 2-3 3-4", "--format counted");
    advises(
        "-",
        &[
            ("4 3\n1 2\n2 3\n3 4\n", flag, path),
            ("4 3\n1 2\n2 3\n3 4\n", "--header no", "4-3 1-2 2-3 3-4"),
            ("3 4\n1 2\n2 3\n3 4\n", flag, path),
            ("4 4 3\n1 2 7\n2 3 7\n3 4 7\n", flag, path),
            ("# a path\n4,6\n1,2\n2,1\n2,3\n3,2\n3,4\n4,3\n", flag, path),
            ("5 3\n1 2\n2 3\n3 4\n", flag, "1-2 2-3 3-4 5"),
            ("3 2\na b\nb c\n", flag, "a-b b-c"),
        ],
    );
    refuses("-", &[("4 6\n1 2\n2 3\n3 4\n4 1\n", "cut off"), ("4 nodes 3 edges\n1 2\n2 3\n3 4\n", "--drop-lines 1")]);
    reads("a.edgelist", &[("4 3\n1 2\n2 3\n3 4\n", "4-3 1-2 2-3 3-4")]);
}

#[test]
fn other_syntaxes() {
    refuses(
        "-",
        &[
            ("edge(a, b).\nedge(b, c).\n", "line 1: \"edge(a\" may be a name, or a piece of another syntax"),
            ("from=a to=b\nfrom=b to=c\n", "another syntax"),
            ("<edge from='a' to='b'/>\n", "neither an end nor a number"),
            ("graph TD\na --> b\n", "Mermaid"),
            ("1 Alder\n2 Birch\n#\n1 2\n", "Trivial Graph Format"),
            ("mpc.branch = [\n1 2 0.1;\n];\n", "MATPOWER"),
            ("SECTION Graph\nNodes 2\nE 1 2 1\nEND\n", "SteinLib"),
            ("NODES 2\na 1 2\nb 2 3\nEDGES 1\ne1 a b\n", "line "),
            ("links:\n  - endpoints: [a, b]\n", "line "),
        ],
    );
}
