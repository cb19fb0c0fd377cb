//! JSON certificates against the checker, and the checker against false ones.

use serde_json::{Value, json};

use super::*;
use crate::certificate::ProofError;
use crate::impartial::proof::json::{self, LIMITS, Limits, Proof};

fn prove(
    rule: &AnyRule,
    position: &Position,
    options: &Options,
    memory: usize,
    limits: Limits,
) -> Result<Proof, ProofError> {
    json::prove(&mut Engine::default(), rule, position, options, &Budget::default().with_memory(memory), limits)
        .unwrap()
}

fn certificate(rules: &Rules, position: &Position, outcome_only: bool) -> Value {
    let (options, mut bytes) = (Options { misere: rules.misere, outcome_only, ..Options::default() }, Vec::new());
    prove(&rules.rule, position, &options, 1 << 30, LIMITS).unwrap().write_certificate(&mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

fn verify(certificate: &Value) -> Option<Value> {
    graphgames_check::verify(certificate.to_string().as_bytes()).ok().map(|claim| json!(claim))
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn proofs_hold((order, edges) in multigraph(1..14, 22), gone: [u64; 3], outcome_only: bool) {
        for rules in kayles_rules() {
            let case = Case::new(&rules, order, &edges, ((1 << order) - 1) & !(gone[0] & gone[1] & gone[2]));
            let claim = verify(&certificate(&rules, &case.position, outcome_only)).unwrap();
            prop_assert_eq!(&claim["outcome"], if case.grundy == 0 { "second" } else { "first" });
            prop_assert_eq!(&claim["grundy"], &json!((!outcome_only || case.grundy == 0).then_some(case.grundy)));
        }
    }

    /// A proof may survive a change to its graph or rules, but only if its claim is still true.
    #[test]
    fn a_proof_for_another_game_holds_only_if_true((order, edges) in multigraph(2..9, 12), other: [usize; 2], code: u64) {
        let (alive, changed) = ((1 << order) - 1, Rules::kayles(code >> 2));
        let case = Case::new(&Rules::kayles(code), order, &edges, alive);
        let mut proof = certificate(&Rules::kayles(code), &case.position, false);
        let edges: Edges = edges.into_iter().skip(1).chain([other.map(|end| end % order)]).collect();
        proof["graph"]["edges"] = edges.iter().map(|edge| json!(edge.map(|end| end.to_string()))).collect();
        proof["game"] = json!(changed.name);
        proof["misere"] = json!(changed.misere);
        prop_assert!(verify(&proof).is_none() || Case::new(&changed, order, &edges, alive).grundy == case.grundy);
    }
}

#[test]
fn every_altered_value_fails() {
    for rules in kayles_rules() {
        let proof = certificate(&rules, &board("grid:3x4"), false);
        assert!(verify(&proof).is_some());
        let count = proof["values"].as_array().unwrap().len();
        for pointer in (0..count).map(|place| format!("/values/{place}/1")).chain(["/grundy".into()]) {
            for change in 1..4 {
                let mut altered = proof.clone();
                let value = altered.pointer_mut(&pointer).unwrap();
                *value = json!(value.as_u64().unwrap() ^ change);
                assert_eq!(verify(&altered), None, "{rules:?} {pointer}");
            }
        }
        // Saying that a set lacks the value that it has.
        for fact in proof["values"].as_array().unwrap() {
            let mut altered = proof.clone();
            altered["excluded"].as_array_mut().unwrap().push(fact.clone());
            assert_eq!(verify(&altered), None, "{rules:?} {fact}");
        }
    }
}

#[test]
fn limits() {
    let refusal = |name, memory, limits| prove(&AnyRule::Arc, &board(name), &Options::default(), memory, limits).err();
    assert_eq!(refusal("path:129", 1 << 30, LIMITS), Some(ProofError::TooManyVertices(129)));
    assert_eq!(refusal("grid:5x6", 1 << 20, LIMITS), Some(ProofError::Stopped(crate::budget::Stop::Memory)));
    assert_eq!(refusal("grid:4x4", 1 << 30, (100, u64::MAX)), Some(ProofError::TooLong));
    assert_eq!(refusal("grid:8x8", 1 << 30, (usize::MAX, 1000)), Some(ProofError::TooLong));
    assert!(verify(&certificate(&Rules::kayles(0), &board("star:128"), false)).is_some());
}
