//! Tables of candidate links, which go through the same reader as tables of edges.

use graphgames::formats::ReadOptions;
use graphgames::network::{Candidates, read_candidates};

use crate::field::sample;
use crate::{flags, following, load};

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
        "site1,site2,cost\nAlder,Birch,1250\nBirch,Cedar,900\n",
        "Option,A End,Z End,km,Build cost\n1,Alder,Birch,5,\"$1,250\"\n2,Birch,Cedar,7,$900\n",
        "From;To;Cost\nAlder;Birch;1.250,00 €\nBirch;Cedar;900,00 €\n",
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
        ("from,to,cost\nAlder,Birch,1,250\n", "line 2: expected two sites and a cost, and found"),
        ("Alder,Birch,$5\nBirch,Cedar,€5\n", "line 2: the costs are in both"),
        ("Alder,Birch,5\nBirch,Cedar,$5k\n", "line 2: "),
        ("Alder,Birch,5\nBirch,Cedar,-$5\n", "line 2: "),
        ("Alder,Birch,5\nBirch,Cedar,7\n\nAldr,Cedr,9\n", "line 4: "),
    ] {
        assert!(outcome(text).contains(reason), "{}", outcome(text));
    }
}

#[test]
fn the_cost_is_taken_only_where_it_is_plain() {
    let graph = load("-", "a b\nb c\n").graph;
    let read = |text: &str, options: &ReadOptions| Candidates::read(text.as_bytes(), "a.csv", &graph, options);
    let taken = |found: Candidates| (found[0].cost().unwrap(), found.cost_column);
    for (header, row, cost, column) in [
        ("km,Cost per km,Cost (EUR)", "5,2,10", 10.0, Some("Cost (EUR)")),
        ("Build cost,Distance", "7,3", 7.0, Some("Build cost")),
        ("weight,Remarks", "4,checked", 4.0, Some("weight")),
        ("Remarks", "checked", 1.0, None),
    ] {
        let found = read(&format!("From,To,{header}\na,c,{row}\n"), &ReadOptions::default()).unwrap();
        assert_eq!(taken(found), (cost, column.map(String::from)), "{header}");
    }
    for (header, row, wanted, cost) in [
        ("Capacity", "400", "--cost none", 1.0),
        ("km,Cost per km,Total", "5,2,10", "--cost Total", 10.0),
        ("Cost/km", "2", "--cost 3", 2.0),
        ("Distance,CAPEX", "5,70", "--cost CAPEX", 70.0),
        ("Cost,Price", "5,6", "--cost Price", 6.0),
        ("Unit cost,Units", "5,6", "--cost 3", 5.0),
    ] {
        let text = format!("From,To,{header}\na,c,{row}\n");
        let error = read(&text, &ReadOptions::default()).unwrap_err();
        let remedy = error.fault().remedies.iter().find(|remedy| flags(remedy) == wanted).expect(header);
        assert_eq!(taken(read(&text, &following(remedy, &ReadOptions::default())).unwrap()).0, cost);
    }
}

#[test]
fn a_title_is_reported_and_a_total_needs_a_flag() {
    let (graph, text) = (load("-", "a b\nb c\n").graph, b"Offers\nfrom,to,cost\nsite,site,EUR\na,c,5\nTotal,,5\n");
    let error = read_candidates(text, "-", &graph).unwrap_err();
    assert_eq!(flags(&error.fault().remedies[0]), "--drop-lines 3,5");
    let found =
        Candidates::read(text, "-", &graph, &following(&error.fault().remedies[0], &ReadOptions::default())).unwrap();
    assert_eq!((found.len(), found.notices[0].to_string()), (1, "line 1 was skipped as a title".into()));
    assert_eq!(read_candidates(b"from,to,cost\na,x,5\n", "-", &graph).unwrap_err().fault().remedies, []);
}
