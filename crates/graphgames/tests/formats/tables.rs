//! Edge lists, CSV and matrices as people save them.

use graphgames::formats::Mirrored;

use crate::{advises, drawn, load, read_with, reads, refuses};

#[test]
fn sheets() {
    let forms = [
        "Source,Target\nNew York,Oslo\nOslo,Rome\n",
        "New York,Oslo\nOslo,Rome",
        "Our network\n\nSOURCE;TARGET;Weight\nNew York;Oslo;1,5\n;;\nOslo;Rome;2,5;\n",
        "Links, as of May,\nExported:,today\nfrom , to ,\n New York\u{a0}, \"Oslo\" ,\n\nOslo,Rome,\n",
        ",,\n,New York,Oslo\n,Oslo,Rome\n",
        "New\u{a0}York,Oslo\nOslo,Rome\n",
        "sep=;\nNew York;Oslo\nOslo;Rome\n",
        "to\tnote\tfrom\nOslo\t\"two\nlines\"\tNew York\nRome\t\tOslo\n",
        ",source,target\n0,New York,Oslo\n1,Oslo,Rome\n",
        ",,\n,Source ID,Target ID\n,New York,Oslo\n,Oslo,Rome\n",
        "from_date,to_date,src,dst\n1,2,New York,Oslo\n3,4,Oslo,Rome\n",
        "link|Router A|Router B\nx|New York|Oslo\ny|Oslo|Rome\n",
        "New York;Oslo;1,5\nOslo;Rome;2,5\n",
        "| from | to |\n|:--|--:|\n| New York | Oslo |\n| Oslo | Rome |\n",
        " from | to\n------+-----\n New York | Oslo\n Oslo | Rome\n",
        "id#from#to\n1#New York#Oslo\n2#Oslo#Rome\n",
        "source,target,km\nNew York,Oslo,1\n\u{feff}source,target,km\nOslo,Rome,2\n",
        "# a remark, of sorts\n#source,target\nNew York,Oslo\nOslo,Rome\n",
    ];
    for name in ["a.csv", "-"] {
        reads(name, &forms.map(|form| (form, "New York-Oslo Oslo-Rome")));
    }
    reads(
        "a.csv",
        &[
            ("\"Smith, J\",\"a \"\"b\"\"\"\n", "Smith, J-a \"b\""),
            ("node1,node2\nnode2,node3\n", "node1-node2 node2-node3"),
            ("node1,node2\nnode3,node4\n", "node1-node2 node3-node4"),
            ("node1,node2\na,b\n", "a-b"),
            ("v1,v2\nv3,v4\n", "v1-v2 v3-v4"),
            ("(0, 0),(0, 1)\n", "(0, 0)-(0, 1)"),
            ("a, \"b, c\"\n", "a-b, c"),
            ("#1,#2\n#2,a\n", "#1-#2 #2-a"),
            ("'=1,'a\n", "=1-'a"),
            ("1,2,5\n2,3,1\n1,3,2\n", "1-2 2-3 1-3"),
            ("Zürich,a\nZu\u{308}rich,b\n", "Zürich-a Zürich-b"),
        ],
    );
}

#[test]
fn edge_lists() {
    reads(
        "a.txt",
        &[
            ("  a   b  \n\tb\t\tc # remark\n% more\n// more\n", "a-b b-c"),
            ("a b\nc d\n", "a-b c-d"),
            ("0 1\n\n2 3\n3 4\n\n5 6\n", "0-1 2-3 3-4 5-6"),
            ("Links from Oslo to Rome\nfrom to\na b\n", "a-b"),
            ("u v\n1 2\n", "1-2"),
            ("source a\na target\nsource target\n", "source-a a-target source-target"),
            ("New York\tLos Angeles\n", "New York-Los Angeles"),
            ("1\t2 1 99\n2\t3 1 98\n1\t3 1 97\n", "1-2 2-3 1-3"),
            ("a\tb\nb c\n", "a-b b-c"),
            ("a b 1,5\nb c 2,5\n", "a-b b-c"),
            ("a, b\nb, c\n", "a-b b-c"),
            ("a b;\nb c;\n", "a-b b-c"),
            ("a -- b\nb -> c\n", "a-b b-c"),
            ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {'w': 1, 'x': 2}\n", "(0, 0)-(0, 1) (0, 1)-(1, 1)"),
            ("1 2 0.5\n2 3\n", "1-2 2-3"),
            ("fe80:: ::1\n", "fe80::-::1"),
            ("0 1\n1 0\n", "0-1"),
        ],
    );
}

#[test]
fn the_fast_lane_reads_what_the_slow_one_does() {
    let names = ["0", "7", "007", "00", "1234567", "12345678", "99999999", "123456789", "1x", "-1", "1.0", "9:0", "1é"];
    let pairs = || names.iter().flat_map(|a| names.iter().map(move |b| [*a, *b]));
    let long = (0..5000).map(|n| [n * 7 % 1999, n * n % 3001].map(|end| end.to_string()));
    let lines: Vec<_> = long.chain(pairs().map(|pair| pair.map(String::from))).collect();
    for separator in [" ", "\t", ",", ";"] {
        let text: String = lines.iter().map(|line| line.join(separator) + "\n").collect();
        let keep = |options: &mut graphgames::formats::ReadOptions| options.mirrored = Mirrored::Keep;
        let graph = read_with("a.edgelist", &text, keep).unwrap().graph;
        assert!(graph.edges().map(|edge| graph.ends(edge).map(|end| graph.id(end).to_owned())).eq(lines.clone()));
        let plain = graphgames::Graph::from_edges(lines.iter().map(|[a, b]| (a, b))).unwrap();
        assert!(graph.vertices().map(|v| graph.id(v)).eq(plain.vertices().map(|v| plain.id(v))));
        assert_eq!(read_with("a.edgelist", text + "5", |_| {}).unwrap_err().line(), Some(lines.len() + 1));
    }
}

#[test]
fn matrices() {
    reads(
        "-",
        &[
            ("  a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n", "a-b b-c"),
            ("\ta\tb\tc\na\t0\t1\t0\nb\t1\t0\t1\nc\t0\t1\t0\n", "a-b b-c"),
            ("Our network, 2 links\nName;a;b;c\nb;1;;1\na;;1;\nc;;1;\n", "b-a b-c"),
            (",A,B\na,0,1\nb,1,0\n", "A-B"),
            (",,,\n,,a,b\n,a,0,1\n,b,1,0\n", "a-b"),
            (",1,2\n1,1,1\n2,1,0\n", "1-1 1-2"),
            (",a,b,c\na,0,1,1\nb,1,0,0\nc,0,0,0\n", "a-b a-c b-a"),
        ],
    );
    refuses(
        "a.csv",
        &[
            (",a,b,c\na,0,1,0\nb,1,0,1\n", "3 columns but 2 rows"),
            (",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1", "line 4: this row has 2 values"),
            (",a,b\na,0,1\nc,1,0\n", "line 1: "),
            (",a,b,c\na,0,1,0\nb,1,0,x\nc,0,1,0\n", "line 3: \"x\" is not a number"),
            ("0,1,0\n1,0,n/a\n0,1,0\n", "--format matrix --missing n/a"),
            ("0,2,0,5\n2,0,3,0\n0,3,0,7\n", "may be an adjacency matrix"),
            ("0,1,0,0\n1,0,1,0\n0,1,0,1\n", "may be an adjacency matrix"),
        ],
    );
}

#[test]
fn an_ambiguous_file_names_the_flags_that_settle_it() {
    advises(
        "-",
        &[
            ("New York,Oslo\n", "--separator comma", "New York-Oslo"),
            ("A, B;C, D\n", "--separator semicolon", "A, B-C, D"),
            ("source target\nsource a\n", "--header no", "source-target source-a"),
            ("source,target\nsource,a\na,target\n", "--header yes", "source-a a-target"),
            ("Von,Nach\na,b\nb,c\n", "--header yes", "a-b b-c"),
            ("Von;Nach;Länge\nOslo;Bern;1,5\nBern;Rome;2\n", "--columns Von,Nach", "Oslo-Bern Bern-Rome"),
            ("A,B\n1,2\n2,3\n", "--header yes", "1-2 2-3"),
            ("s,t\n1,2\n", "--header no", "s-t 1-2"),
            ("u,v\ns,a\n", "--header yes", "s-a"),
            ("0,1\n0,1\n1,2\n", "--header yes", "0-1 1-2"),
            ("0,1,2\n0,1,0.5\n1,2,7\n0,2,3\n", "--header yes", "0-1 1-2 0-2"),
            ("id,Von,Nach\n1,a,b\n2,b,c\n", "--columns Von,Nach", "a-b b-c"),
            ("1,a,b\n2,b,c\n", "--columns 2,3", "a-b b-c"),
            ("a b red\nb c blue\n", "--columns 1,2", "a-b b-c"),
            ("a b c\nb c\n", "--format adjlist", "a-b a-c b-c"),
            ("Network\na b\n", "--drop-lines 1", "a-b"),
            ("My small network\na b\nb c\nc d\n", "--drop-lines 1", "a-b b-c c-d"),
            ("\"from\" \"to\"\n\"1\" 5 7\n\"2\" 7 9\n", "--columns 2,3", "5-7 7-9"),
            ("1 2 5 6\n2 3 1 7\n3 4 2 8\n4 1 1 9\n", "--columns 1,2", "1-2 2-3 3-4 4-1"),
            ("a b\nb a\nb c\nc b\nc d\n", "--mirrored fold", "a-b b-c c-d"),
            ("a-b, b-c", "--format pairs", "a-b b-c"),
            ("0-0 0-1\n0-1 1-1\n", "--format edgelist", "0-0-0-1 0-1-1-1"),
        ],
    );
}

#[test]
fn a_square_of_numbers_needs_a_flag() {
    let path = "0-1 1-2";
    advises(
        "-",
        &[
            ("0 1 0\n1 0 1\n0 1 0\n", "--format matrix", path),
            ("Title\n0,1,0\n0,0,1\n0,0,0\n", "--format matrix", path),
            ("0.0e+00 2.5 0\n2.5 0 1\n0 1 0\n", "--format matrix", path),
            ("a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "--format matrix", "a-b b-c"),
            ("0,1,2\n0,1,0\n1,0,1\n0,1,0\n", "--format matrix", path),
            ("a 0 1 0\nb 1 0 1\nc 0 1 0\n", "--format matrix", "a-b b-c"),
            ("0 4 inf\n4 0 4\ninf 4 0\n", "--format matrix --missing inf", path),
            ("- 4 -\n4 - 4\n- 4 -\n", "--format matrix --missing -", path),
            ("0 4 999\n4 0 4\n999 4 0\n", "--format matrix --missing 999", path),
            (",a,b,c\na,0,2,-1\nb,2,0,3\nc,-1,3,0\n", "--missing -1", "a-b b-c"),
            (",a,b,c\na,0,2,-1\nb,2,0,3\nc,-1,3,0\n", "--missing nothing", "a-b a-c b-c"),
            (",a,b,c\na,0,1,1\nb,1,0,1\nc,0,1,0\n", "--mirrored fold", "a-b a-c b-c"),
        ],
    );
}

#[test]
fn broken_rows() {
    refuses(
        "a.txt",
        &[
            ("a b\nc", "line 2: an edge needs two vertices, and \"c\" has one"),
            ("from,to\na,b\n,c\n", "line 3: an edge needs two"),
            ("from,to\na,b\nSmith, J,c\n", "line 3: \"c\" is in a column that the header does not name"),
            ("from,to\n\"a\nb\",c\nd,\"e\n", "line 4: a quoted name is not closed"),
            ("from,to\n\"a,b\n\"c\",d\n", "line 2: a quoted name is not closed"),
            ("from,to\n", "only a header"),
            ("from,to,from\na,b,c\n", "more than one pair of columns"),
            ("a b\nb: c\n", "line 2: \"b:\" may be a name, or a piece of another syntax"),
            ("a b\nb c\nc d\nd, e\n", "line 4: "),
            ("# nothing\n", "only comments"),
            ("Links\nfrom,to\n", "only a header"),
            ("Oslo New York\nOslo Rome\n", "line 1: \"York\" in \"Oslo New York\" is neither an end nor a number"),
            ("Network links, 2024\na,b\nb,c\n", "--header yes"),
            ("name,x,y\na,1,2\nb,3,4\n", "--columns"),
        ],
    );
}

#[test]
fn mirrored_lines() {
    let count = |text: &str, mirrored| {
        let loaded = read_with("-", text, |options| options.mirrored = mirrored).unwrap();
        (loaded.graph.edge_count(), loaded.notices.len())
    };
    assert_eq!(count("a b\nb a\na b\nb a\nc c", Mirrored::Auto), (3, 1));
    assert_eq!(count("a b\nb a", Mirrored::Keep), (2, 0));
    assert_eq!(count("a b\nb a\nb c", Mirrored::Auto), (3, 1));
    assert_eq!(count("a b\nb a\nb c", Mirrored::Fold), (2, 0));
    assert_eq!(count("a a", Mirrored::Auto), (1, 0));
    assert_eq!(count("digraph { a -> b -> a }", Mirrored::Auto), (2, 1));
    assert_eq!(count("digraph { a -> b -> a }", Mirrored::Fold), (1, 0));
}

#[test]
fn entries_are_weights_unless_they_count_edges() {
    let text = ",a,b\na,0,2\nb,2,0\n";
    let loaded = load("-", text);
    assert!(drawn(&loaded.graph) == "a-b" && crate::notices(&loaded).contains("--multiplicities"));
    assert_eq!(drawn(&read_with("-", text, |options| options.multiplicities = true).unwrap().graph), "a-b a-b");
}

#[test]
fn what_was_read_is_reported() {
    let loaded = load("a.csv", "Links\nid,To,From\n1,a,b\n");
    assert_eq!(loaded.summary(), "2 vertices and 1 edge, from the columns \"From\" and \"To\"");
    assert_eq!(crate::notices(&loaded), "line 1 was skipped as a title\n");
    assert_eq!(load("-", "a b\n").summary(), "2 vertices and 1 edge, from the columns 1 and 2");
}

#[test]
fn a_long_list_that_is_mirrored_but_for_one_line_is_refused() {
    let both: String = (0..20_000).map(|v| format!("{v} {0}\n{0} {v}\n", v + 1)).collect();
    assert_eq!(load("-", &both).graph.edge_count(), 20_000);
    refuses("-", &[(&format!("{both}7 70\n"), "from \"7\" to \"70\"; --mirrored fold reads 20,001 edges")]);
}
