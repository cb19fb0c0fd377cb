//! The proof of a period, as `docs/certificates.md` specifies it.

use serde_json::{Value, json};

use super::{Repeat, Strip, Table};

fn record(file: &mut Vec<u8>, content: Value) {
    let text = content.to_string();
    let mut length = text.len();
    while length > 127 {
        file.push(length as u8 | 128);
        length >>= 7;
    }
    file.push(length as u8);
    file.extend(text.bytes());
}

impl Table {
    /// It holds no more terms than the bound needs.
    pub fn proof(&self, game: &str, family: &str, strip: &Strip, Repeat { period, start }: Repeat) -> Vec<u8> {
        let (mut file, sample) = (b"graphgames-proof\n".to_vec(), self.recurrence.sample);
        let header = json!({"version": 2, "kind": "period", "game": game, "family": family, "strip": strip,
            "period": period, "start": start});
        record(&mut file, header);
        let values = self.slice(0..2 * start.max(sample) + 2 * period + sample);
        for (kind, values) in self.recurrence.types.iter().zip(values) {
            record(&mut file, json!({"ends": kind.ends, "values": values}));
        }
        file
    }
}
