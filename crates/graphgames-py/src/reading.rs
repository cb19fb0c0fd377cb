//! The keywords that say how to read a file, and messages that name them.

use graphgames::formats::{Choice, Notice, ReadError, ReadOptions, Setting};
use pyo3::prelude::*;
use serde_json::{Map, Value, json};

use crate::calls::{bad_input, parse};

/// Keywords by name, as JSON. A list stands for its items, which may hold commas.
pub(crate) fn options(json: &str) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    for (name, value) in parse::<Map<String, Value>>(json)?.iter().filter(|(_, value)| !value.is_null()) {
        let wrong = |why: &str| bad_input(format_args!("{name}: {why}"));
        let setting = Setting::named(&name.replace('_', "-")).ok_or_else(|| wrong("there is no such option"))?;
        match (setting, value.as_array().map(|items| Vec::from_iter(items.iter().map(text)))) {
            (Setting::Columns, Some(two)) => options.columns = Some(two.try_into().map_err(|_| wrong("give two"))?),
            (Setting::Missing, Some(marks)) => options.missing = Some(marks),
            (_, Some(items)) if items.is_empty() => {}
            (_, items) => options
                .set(setting, &items.map_or_else(|| text(value), |items| items.join(",")))
                .map_err(|why| wrong(&why))?,
        }
    }
    Ok(options)
}

fn keyword(choice: &Choice) -> (String, Value) {
    let value = match choice.setting {
        Setting::Header | Setting::Isolated | Setting::Multiplicities => (choice.value == "yes").into(),
        Setting::SkipLines => choice.value.parse::<u64>().unwrap_or_default().into(),
        Setting::Columns => {
            choice.value.split(',').map(|name| name.parse::<u64>().map_or_else(|_| json!(name), Value::from)).collect()
        }
        _ => choice.value.as_str().into(),
    };
    (choice.setting.name().replace('-', "_"), value)
}

fn spelled(value: &Value) -> String {
    match value {
        Value::Bool(yes) => if *yes { "True" } else { "False" }.into(),
        Value::Array(items) => format!("({})", items.iter().map(spelled).collect::<Vec<_>>().join(", ")),
        Value::Object(items) => format!(
            "{{{}}}",
            items.iter().map(|(key, value)| format!("\"{key}\": {}", spelled(value))).collect::<Vec<_>>().join(", ")
        ),
        other => other.to_string(),
    }
}

/// The call whose keywords a message names.
#[derive(Clone, Copy)]
pub(crate) enum Call {
    Load,
    /// It takes `cost`, and the rest in `reading`.
    Reinforce,
}

impl Call {
    fn keywords(self, choices: &[Choice]) -> Map<String, Value> {
        let all: Map<_, _> = choices.iter().map(keyword).collect();
        match self {
            Self::Reinforce if !all.contains_key("cost") => Map::from_iter([("reading".into(), all.into())]),
            _ => all,
        }
    }

    fn wording(self, choices: &[Choice]) -> String {
        self.keywords(choices)
            .iter()
            .map(|(name, value)| format!("{name}={}", spelled(value)))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub(crate) fn notices(self, notices: &[Notice]) -> Vec<String> {
        notices.iter().map(|notice| notice.worded(&|choices| self.wording(choices))).collect()
    }

    /// An `InputError` whose `remedies` are the keywords for each way to read the file.
    pub(crate) fn refusal(self, error: &ReadError) -> PyErr {
        let raised = bad_input(error.worded(&|choices| self.wording(choices)));
        let remedies: Value =
            error.fault().remedies.iter().map(|remedy| Value::from(self.keywords(&remedy.choices))).collect();
        let noted = Python::try_attach(|py| {
            raised.value(py).setattr("remedies", py.import("json")?.call_method1("loads", (remedies.to_string(),))?)
        });
        noted.and_then(Result::err).unwrap_or(raised)
    }
}
