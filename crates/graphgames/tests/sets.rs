//! Files of winning sets.

use graphgames::Graph;
use graphgames::formats::{self, Format, ReadOptions};
use graphgames::{rulesets, source};

fn read(text: &str, name: &str) -> Result<Graph, String> {
    let options = source::reading_for(rulesets::find("maker-breaker").unwrap(), name.as_ref(), &ReadOptions::default());
    formats::read(text.as_bytes(), name, &options).map(|loaded| loaded.graph).map_err(|error| error.to_string())
}

fn sets(graph: &Graph) -> Vec<String> {
    let members = |set| Vec::from_iter(graph.neighbours(set).map(|(member, _)| graph.name(member))).join("+");
    graph.vertices().filter(|&vertex| graph.is_set(vertex)).map(members).collect()
}

#[test]
fn sets_are_read_as_people_write_them() {
    for text in [
        "a b c\nc d\nd\n",
        "\u{feff}# three sets\r\na  b c # the first\r\n\r\nc d c\r\nd",
        "a,b,c\nc,d,\nd,,\n",
        "a; b; c\nc; d\nd\n",
        "a\tb\tc\nc\td\nd\n",
        "top: a b c\nnext: c d\nlast: d\n",
        "top: a, b, c\nnext: c, d\nlast: d\n",
        "{a, b, c}\n{c, d}\n{d}\n",
        "[['a', 'b', 'c'], ('c', \"d\"),\n ['d']]",
        "(a b c) (c d) (d)",
    ] {
        assert_eq!(
            read(text, "sets.txt").map(|graph| sets(&graph)),
            Ok(["a+b+c", "c+d", "d"].map(String::from).into()),
            "{text}"
        );
    }
    assert_eq!(
        sets(&read("New York, Boston\nBoston, Salem", "sets.csv").unwrap()),
        ["New York+Boston", "Boston+Salem"]
    );
}

#[test]
fn an_export_opens_as_the_same_sets() {
    let graph = read("a b c\nc d\n", "sets").unwrap();
    for format in [Format::EdgeList, Format::Csv, Format::Tsv, Format::Gml, Format::Json] {
        let mut bytes = Vec::new();
        formats::write(&graph, format, &mut bytes).unwrap();
        for extension in [format.extension()].into_iter().chain((format == Format::EdgeList).then_some("txt")) {
            assert_eq!(
                sets(&read(str::from_utf8(&bytes).unwrap(), &format!("out.{extension}")).unwrap()),
                sets(&graph),
                "{format}"
            );
        }
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, cause) in [
        ("a,b,c\nc d e\n", "line 2"),
        ("first,second,third\na,b,c\nc,d,e\n", "may be a header"),
        ("Lines,,\na,b,c\nc,d,e\n", "--keep-lines 1"),
        ("```text\na b c\nc d\n```\n", "--drop-lines 1,4"),
        ("My lines\na b c\nc d e\nend of list\n", "--drop-lines 1,4"),
        ("{a, b}\n{c, d", "never closed"),
        ("{a, b} c", "outside"),
        ("a b\n{c d}\n", "has a bracket"),
        ("# nothing\n", "no vertices"),
    ] {
        let why = read(text, "sets.txt").unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}
