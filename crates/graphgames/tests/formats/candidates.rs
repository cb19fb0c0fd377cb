//! Tables of candidate links, which go through the same reader as tables of edges.

use graphgames::network::{read_candidates, read_candidates_noting};

use crate::field::sample;
use crate::load;

fn outcome(text: impl AsRef<[u8]>) -> String {
    let graph = load("-", "Alder,Birch\nBirch,Cedar\nCedar,New Dale\n").graph;
    let shown = |link: &graphgames::network::Link| {
        format!("{} {}", link.ends().map(|end| graph.name(end)).join("-"), link.cost().unwrap())
    };
    match read_candidates(text.as_ref(), "a.csv", &graph) {
        Ok(links) => links.iter().map(shown).collect::<Vec<_>>().join(", "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn sheets_as_they_are_saved() {
    assert_eq!(outcome(sample("candidates_thousands.csv")), "Alder-Birch 1250.5, Birch-Cedar 900");
    assert_eq!(outcome(sample("candidates_title.csv")), "Alder-Birch 1250, Birch-Cedar 900");
    for text in [
        "Alder Birch 1250\nBirch Cedar 900\n",
        "Offers, May\n\nAlder,Birch,1250\nBirch,Cedar,900\n",
        "Option,A End,Z End,km,Build cost\n1,Alder,Birch,5,\"$1,250\"\n2,Birch,Cedar,7,$900\nTotal,,,12,\"$2,150\"\n",
        "From;To;Cost\nsite;site;EUR\nAlder;Birch;1.250,00 €\nBirch;Cedar;900,00 €\n\nPrices exclude tax\n",
        ",,,\n,from,to,price\n,Alder,Birch,CHF 1'250\n,Birch,Cedar,CHF 900\n",
        "from\tto\tcost\nAlder\tBirch\t1 250\nBirch\tCedar\t900\n",
    ] {
        assert_eq!(outcome(text), "Alder-Birch 1250, Birch-Cedar 900", "{text}");
    }
}

#[test]
fn a_doubtful_cost_or_site_is_refused() {
    for (text, reason) in [
        ("Alder;Birch;1.250\n", "line 1: the point in \"1.250\" may mark thousands or decimals"),
        ("Alder\tBirch\t1,250\n", "line 1: the comma in \"1,250\" may mark thousands or decimals"),
        ("from,to,cost\nAlder,Birch,1,250\n", "line 2: expected two sites and a cost, and found 4 cells"),
        ("Alder,Birch,$5\nBirch,Cedar,€5\n", "line 2: the costs are in both"),
        ("Alder,Birch,5\nBirch,Cedar,$5k\n", "line 2: "),
        ("Alder,Birch,5\nBirch,Cedar,-$5\n", "line 2: "),
        ("Alder,Birch,5\nBirch,Cedar,7\n\nAldr,Cedr,9\n", "line 4: "),
    ] {
        assert!(outcome(text).contains(reason), "{}", outcome(text));
    }
}

#[test]
fn what_is_passed_over_is_reported() {
    let (graph, mut notices) = (load("-", "a b\nb c\n").graph, Vec::new());
    read_candidates_noting(b"Offers\nfrom,to,cost\na,c,5\nTotal,,5\n", "-", &graph, &mut notices).unwrap();
    assert_eq!(notices, ["line 1 was skipped as a title", "line 4 was skipped as a note or total below the table"]);
}
