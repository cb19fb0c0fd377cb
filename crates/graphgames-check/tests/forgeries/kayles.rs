//! JSON certificates of the two Kayles games, as they were released.

use serde_json::{Value, json};

const SAMPLES: [&str; 4] = [
    include_str!("../data/arc-kayles-v1.json"),
    include_str!("../data/arc-kayles-misere-v1.json"),
    include_str!("../data/node-kayles-v1.json"),
    include_str!("../data/node-kayles-misere-v1.json"),
];

fn holds(certificate: &Value) -> bool {
    graphgames_check::oracle::verify_and_keep(certificate.to_string().as_bytes()).is_ok()
}

#[test]
fn each_holds_until_any_value_is_altered() {
    for proof in SAMPLES.map(|text| serde_json::from_str::<Value>(text).unwrap()) {
        assert!(holds(&proof));
        let facts = proof["values"].as_array().unwrap();
        for pointer in (0..facts.len()).map(|place| format!("/values/{place}/1")).chain(["/grundy".into()]) {
            for change in 1..4 {
                let mut altered = proof.clone();
                let value = altered.pointer_mut(&pointer).unwrap();
                *value = json!(value.as_u64().unwrap() ^ change);
                assert!(!holds(&altered), "{pointer}");
            }
        }
        // Saying that a set lacks the value that it has.
        for fact in facts {
            let mut altered = proof.clone();
            altered["excluded"].as_array_mut().unwrap().push(fact.clone());
            assert!(!holds(&altered), "{fact}");
        }
    }
}
