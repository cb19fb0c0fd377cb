//! Proofs of a period, made by hand from the known recurrences, and then forged.

use graphgames_check::oracle::verify_and_keep as verify;
use graphgames_check::{Failure, verify_stream};
use serde_json::{Value, json};

/// Node Kayles on paths, where a move takes three vertices, or two at an end.
fn paths(terms: usize) -> Vec<u32> {
    let mut values = vec![0, 1];
    for n in 2..terms {
        let options = Vec::from_iter((0..n - 2).map(|left| values[left] ^ values[n - 3 - left]).chain([values[n - 2]]));
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    values
}

fn bare() -> Value {
    json!([{"order": 0, "edges": []}, {"order": 0, "edges": []}])
}

/// Node Kayles on paths: the header, and the one type.
fn dawson() -> Vec<Value> {
    let strip = json!({"link": {"order": 1, "edges": [[0, 1]]}, "ends": bare(), "offset": 0, "first": 0});
    let header = json!({"version": 2, "kind": "period", "game": "node-kayles", "family": "paths", "strip": strip,
        "period": 34, "start": 52});
    vec![header, json!({"ends": bare(), "values": paths(179)})]
}

/// Node Kayles on cycles, where a move leaves a path.
fn cycles() -> Vec<Value> {
    let (mut records, paths) = (dawson(), paths(200));
    let values = Vec::from_iter((0..200usize).map(|n| u32::from(n > 0 && paths[n.saturating_sub(3)] == 0)));
    (records[0]["strip"]["ends"], records[0]["start"], records[1]["values"]) = (Value::Null, json!(55), json!(paths));
    records.insert(1, json!({"ends": null, "values": values}));
    records
}

fn file(records: &[Value]) -> Vec<u8> {
    let record = |record: &Value| {
        let text = record.to_string();
        [text.len() as u8 | 128, (text.len() >> 7) as u8].into_iter().chain(text.into_bytes())
    };
    b"graphgames-proof\n".iter().copied().chain(records.iter().flat_map(record)).collect()
}

fn refuses(records: &[Value], reason: &str) {
    let why = verify(&file(records)).unwrap_err().to_string();
    assert!(why.contains(reason), "{why}");
}

fn changed(mut records: Vec<Value>, record: usize, pointer: &str, value: Value) -> Vec<Value> {
    *records[record].pointer_mut(pointer).unwrap() = value;
    records
}

#[test]
fn true_periods_hold() {
    let claim = json!(verify(&file(&dawson())).unwrap());
    assert_eq!(
        json!([claim["period"], claim["from"], claim["exceptions"]]),
        json!([34, 52, [0, 14, 16, 17, 31, 34, 51]])
    );
    assert_eq!(json!(verify(&file(&cycles())).unwrap())["period"], 34);

    // The theorem is the least that the table shows, whatever the header says.
    let loose = changed(changed(dawson(), 0, "/period", json!(68)), 1, "/values", json!(paths(300)));
    assert_eq!(json!(verify(&file(&changed(loose, 0, "/start", json!(70)))).unwrap()), claim);
}

#[test]
fn too_few_terms() {
    refuses(&changed(dawson(), 1, "/values", json!(paths(178))), "too few terms: 178");
    refuses(&changed(cycles(), 2, "/values", json!(paths(190))), "has 190 terms");
    refuses(&changed(dawson(), 0, "/start", json!(u32::MAX)), "too few terms");
}

#[test]
fn a_false_period() {
    refuses(&changed(dawson(), 0, "/start", json!(51)), "does not repeat");
    refuses(&changed(dawson(), 0, "/period", json!(17)), "does not repeat");
    refuses(&changed(dawson(), 0, "/period", json!(0)), "the period is 0");
}

#[test]
fn a_missing_type() {
    refuses(&cycles()[..2], "not listed");
    refuses(&dawson()[..1], "the first type");
    refuses(&changed(dawson(), 0, "/strip/ends", Value::Null), "the first type");
}

/// The table is periodic and its initial values are true, but it obeys a recurrence that has no move in the middle.
#[test]
fn a_missing_move() {
    let mut values = paths(7);
    for n in 7..179 {
        values.push(u32::from(values[n - 2] == 0));
    }
    let forged = changed(changed(dawson(), 0, "/period", json!(4)), 1, "/values", json!(values));
    refuses(&forged, "type 0 does not repeat with the period 4");
}

#[test]
fn any_false_value() {
    for links in 0..52 {
        let value = dawson()[1]["values"][links].as_u64().unwrap() ^ 1;
        refuses(&changed(dawson(), 1, &format!("/values/{links}"), json!(value)), &format!("with {links} links"));
    }
}

#[test]
fn a_family_that_is_not_thin() {
    let ladder = json!({"order": 2, "edges": [[0, 1], [0, 2], [1, 3]]});
    let petersen = json!({"order": 2, "edges": [[0, 1], [0, 2], [1, 5]]});
    for (game, link, ends) in [("arc-kayles", ladder, bare()), ("node-kayles", petersen, Value::Null)] {
        let header = json!({"version": 2, "kind": "period", "game": game, "family": "", "period": 2, "start": 0,
            "strip": {"link": link, "ends": ends, "offset": 0, "first": 0}});
        refuses(&[header, json!({"ends": ends, "values": Vec::from_iter((0..99).map(|n| n % 2))})], "not thin");
    }
    refuses(&changed(dawson(), 0, "/strip/link/edges", json!([[0, 2]])), "one connected strip");
}

#[test]
fn malformed_strips() {
    for (pointer, value, reason) in [
        ("/strip/link", json!({"order": 0, "edges": []}), "no vertex"),
        ("/strip/link/order", json!(u64::MAX), "more than 1024"),
        ("/strip/link/edges", json!([[0, u64::MAX]]), "too far"),
        ("/strip/link/edges", json!([[0, 1], [0, 1]]), "out of order"),
        ("/strip/link/edges", json!([[0, 1], [0, 900]]), "too few terms"),
        ("/strip/offset", json!(1), "fewer than no links"),
        ("/version", json!(3), "version 3"),
        ("/game", json!("shannon"), "no proofs"),
    ] {
        refuses(&changed(dawson(), 0, pointer, value), reason);
    }
    let far = json!([{"order": 1, "edges": [[0, 2]]}, {"order": 0, "edges": []}]);
    refuses(&changed(changed(dawson(), 0, "/strip/ends", far.clone()), 1, "/ends", far), "too far");
}

#[test]
fn a_cut_file_and_a_spent_budget() {
    let proof = file(&cycles());
    (0..proof.len()).for_each(|end| assert!(verify(&proof[..end]).is_err(), "{end}"));
    assert!(matches!(verify_stream(&proof[..], 1000, |_| true), Err(Failure::Memory)));
    assert!(matches!(verify_stream(&proof[..], 1 << 30, |_| false), Err(Failure::Stopped)));
}

/// Version 4, for the octal game 0.33 on a hub with two legs. That is a path, whose value is its order modulo 3.
fn two_legs() -> Vec<Value> {
    let arm = json!({"link": {"order": 1, "edges": [[0, 1]]}, "head": [[0, 0]], "tail": [], "ring": false});
    let repeat = json!({"period": 3, "start": 0});
    let header = json!({"version": 4, "kind": "period", "game": "octal:0.33", "family": "legs",
        "shape": {"core": {"order": 1, "edges": []}, "arms": [arm, arm]}, "repeats": [repeat, repeat],
        "parameters": [{"name": "m", "first": 0}, {"name": "n", "first": 2}],
        "lengths": [{"constant": 0, "factors": [1, 0]}, {"constant": -1, "factors": [0, 6]}]});
    vec![header, json!([1, 2, 0, 2, 0, 1, 0, 1, 2])]
}

#[test]
fn a_theorem_in_two_parameters() {
    let claim = verify(&file(&two_legs())).unwrap();
    assert_eq!(json!(claim)["theorem"], json!({"period": {"m": 3, "n": 1}, "from": {"m": 0, "n": 2}}));
    assert!(claim.to_string().contains("G(m + 3, n) = G(m, n) for every m ≥ 0 and n ≥ 2"), "{claim}");
    let proof = file(&two_legs());
    (0..proof.len()).for_each(|end| assert!(verify(&proof[..end]).is_err(), "{end}"));
    (0..9).for_each(|at| refuses(&changed(two_legs(), 1, &format!("/{at}"), json!(7)), "not 7"));
    for (pointer, value, reason) in [
        ("/game", json!("arc-kayles"), "does not repeat"),
        ("/repeats/1", json!({"period": 2, "start": 1}), "does not repeat"),
        ("/repeats/1", json!({"period": 0, "start": 3}), "the period is 0"),
        ("/repeats/1/start", json!(u32::MAX), "its periods need"),
        ("/repeats", json!([]), "each arm"),
        ("/parameters/1/first", json!(0), "fewer than no links"),
        ("/parameters/1/name", json!("m"), "letters of its own"),
        ("/parameters/1/name", json!("n ≥ 0"), "letters of its own"),
        ("/lengths/0/constant", json!(i64::MAX), "small constant"),
        ("/shape/arms/0/head", json!([[0, 1]]), "too far"),
        ("/shape/arms/0/ring", json!(true), "the whole shape"),
        ("/shape/arms", json!([]), "from 1 to 4 arms"),
    ] {
        refuses(&changed(two_legs(), 0, pointer, value), reason);
    }
}
