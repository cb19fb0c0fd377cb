//! SNDlib and GEXF, and what a file's points are taken to be.

use graphgames::formats::Coordinates;
use graphgames::graph::Geometry;

use crate::field::sample;
use crate::{load, read_with, reads, refuses};

#[test]
fn sndlib() {
    let network =
        |nodes: &str, links: &str| format!("?SNDlib native format\nNODES (\n{nodes}\n)\nLINKS (\n{links}\n)\n");
    let paths = "# PATHS\nADMISSIBLE_PATHS (\n D1 (\n P_0 ( L1 )\n )\n)\n";
    reads(
        "-",
        &[
            (&network("a\nb\nc ( )", "L1 ( a b ) 0 0 0 0 ( )\nL2 (b a)"), "a-b b-a c"),
            (&(network("a ( 1 2 ) # remark\nb ( 3 4 )", "L1 ( a b )") + paths), "a-b"),
        ],
    );
    refuses(
        "-",
        &[
            (&network("a", "L1 ( a b )"), "line 6: no node has the id \"b\""),
            (&network("a\na", ""), "line 4: two nodes"),
            (&network("a\nb", "L1 ( a b a )"), "line 7: expected one link"),
            ("?SNDlib native format\nNODES (\na\nb\n)\n", "no section LINKS"),
            ("NODES (\na\nb\n)\nLINKS (\nL1 ( a b )\n", "line 5: the section \"LINKS\" is not closed"),
            ("<network><links/></network>", "not SNDlib's"),
        ],
    );
}

#[test]
fn gexf() {
    let graph = |nodes: &str, edges: &str| {
        format!("<gexf><graph>\n<nodes>{nodes}</nodes>\n<edges>{edges}</edges></graph></gexf>")
    };
    let link = "<edge source='0' target='1'/>";
    reads(
        "a.gexf",
        &[
            (&graph("<node id='0' label='a'/><node id='1'/><node id='2'/>", &link.repeat(2)), "a-1 a-1 2"),
            (&graph("<node id='g'><nodes><node id='0'/><node id='1'/></nodes></node>", link), "0-1 g"),
        ],
    );
    refuses(
        "a.gexf",
        &[
            (&graph("<node id='0'/>", link), "line 3: no node has the id \"1\""),
            (&graph("<node id='0'/>", "<Edge source='0' target='0'/>"), "expected <edge>"),
            (&graph("<node id='0'/>", "<edge source='0'/>"), "no target"),
            ("<gexf><graph/><graph/></gexf>", "more than one graph"),
        ],
    );
    let arc = graph("<node id='0'/><node id='1'/>", "<edge source='0' target='1' type='directed'/>");
    assert!(crate::notices(&load("-", arc)).contains("directed"));
}

#[test]
fn points_are_on_the_plane_unless_the_file_or_the_caller_says_otherwise() {
    let outcome = |text: &[u8], coordinates| {
        let loaded = read_with("-", text, |options| options.coordinates = coordinates).unwrap();
        let first = loaded.graph.point(loaded.graph.vertices().next().unwrap()).unwrap();
        (loaded.graph.geometry(), first, crate::notices(&loaded).contains("--coordinates geographic"))
    };
    let (degrees, native) = (sample("pos_lon_lat.json"), sample("sndlib_native.txt"));
    assert_eq!(outcome(&degrees, None), (Geometry::Plane, [10.0, -70.0], true));
    assert_eq!(outcome(&degrees, Some(Coordinates::Plane)), (Geometry::Plane, [10.0, -70.0], false));
    assert_eq!(outcome(&degrees, Some(Coordinates::Geographic)), (Geometry::Geographic, [10.0, 70.0], false));
    assert_eq!(outcome(&native, None), (Geometry::Geographic, [10.0, 60.0], false));
    assert_eq!(outcome(&native, Some(Coordinates::Plane)), (Geometry::Plane, [10.0, 60.0], false));
    assert_eq!(outcome(&sample("sndlib.xml"), None), (Geometry::Geographic, [10.0, 60.0], false));
    assert_eq!(outcome(b"NODES (\na ( 400 300 )\n)\nLINKS (\n)\n", None), (Geometry::Plane, [400.0, 300.0], false));
    assert_eq!(outcome(b"graph { a [pos=\"0.3,-0.9\"] }", None), (Geometry::Plane, [0.3, 0.9], false));

    let geographic =
        |options: &mut graphgames::formats::ReadOptions| options.coordinates = Some(Coordinates::Geographic);
    let message = read_with("-", "graph { a [pos=\"35,139\"] }", geographic).unwrap_err().to_string();
    assert!(message.contains("not a longitude and then a latitude"), "{message}");
}
