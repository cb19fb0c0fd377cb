//! The flags that say how to read a file: one for each of the library's settings.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, Error};
use graphgames::formats::{Choice, Format, ReadOptions, Setting};
use graphgames::network::Candidates;
use graphgames_core::text::listed;

/// Each setting with the name of its value, and its help.
const FLAGS: [(Setting, &str, &str); 16] = [
    (Setting::Format, "FORMAT", "[default: from the extension, else the content]"),
    (Setting::Encoding, "LABEL", "The text's encoding, such as windows-1250 [default: UTF-8, else a guess]"),
    (Setting::Sheet, "NAME", "The sheet of a workbook, by name or by number from 1"),
    (
        Setting::Separator,
        "SEPARATOR",
        "What separates a table's columns: comma, semicolon, tab, bar, space or a punctuation mark",
    ),
    (Setting::Header, "yes|no", "Whether a table's first row names its columns"),
    (Setting::Columns, "A,B", "The two columns that hold the ends, by name or by number from 1"),
    (Setting::Cost, "COLUMN", "The column that holds the cost, by name or by number from 1, or none for a cost of 1"),
    (Setting::SkipLines, "N", "Pass over the first N lines of the file"),
    (Setting::DropLines, "LINES", "Leave out these lines, such as 2,7-9"),
    (Setting::KeepLines, "LINES", "Read these lines as edges, though they look like units, totals or notes"),
    (Setting::Isolated, "", "Read a row with one empty end as an isolated vertex"),
    (Setting::Missing, "MARKS", "What stands for no neighbour or no edge, such as NA,- or nothing"),
    (Setting::Spellings, "merge|keep", "Whether names such as Oslo and OSLO, or 2 and 2.0, are one vertex"),
    (
        Setting::Mirrored,
        "keep|fold",
        "What to do with lines `a b` and `b a` [default: fold them if every line has its mirror image]",
    ),
    (Setting::Multiplicities, "", "Read a matrix entry as a number of parallel edges, not as a weight"),
    (
        Setting::Coordinates,
        "plane|geographic",
        "How to take a file's points where it does not say: as places on a plane, or as longitude and latitude",
    ),
];

pub(crate) type GraphFlags = Flags<false>;
pub(crate) type CandidateFlags = Flags<true>;

pub(crate) struct Flags<const CANDIDATES: bool> {
    pub(crate) options: ReadOptions,
}

impl<const CANDIDATES: bool> Flags<CANDIDATES> {
    pub(crate) const HEADING: &str = if CANDIDATES { "Reading the candidates" } else { "Reading the graph" };

    fn prefix(setting: Setting) -> &'static str {
        if CANDIDATES && setting != Setting::Cost { "candidates-" } else { "" }
    }

    pub(crate) fn wording(choices: &[Choice]) -> String {
        choices.iter().map(|choice| choice.flag(Self::prefix(choice.setting))).collect::<Vec<_>>().join(" ")
    }

    fn each() -> impl Iterator<Item = (String, Setting, &'static str, &'static str)> {
        let applies =
            |setting| if CANDIDATES { Candidates::SETTINGS.contains(&setting) } else { setting != Setting::Cost };
        let flags = FLAGS.into_iter().filter(move |flag| applies(flag.0));
        flags.map(|(setting, value, help)| (Self::prefix(setting).to_owned() + setting.name(), setting, value, help))
    }
}

impl<const CANDIDATES: bool> clap::Args for Flags<CANDIDATES> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::each().map(|(name, setting, value, help)| {
            let help = if setting == Setting::Format {
                format!("{} {help}", listed(Format::ALL, usize::MAX))
            } else {
                help.into()
            };
            let arg =
                Arg::new(name.clone()).long(name.clone()).help(help).help_heading(Self::HEADING).overrides_with(name);
            let arg = if CANDIDATES { arg.requires("candidates") } else { arg };
            let checked = move |text: &str| ReadOptions::default().set(setting, text).map(|()| text.to_owned());
            match setting.is_switch() {
                true => arg.action(ArgAction::Set).num_args(0).default_missing_value("yes"),
                false => arg.value_name(value).value_parser(checked).allow_hyphen_values(setting == Setting::Missing),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const CANDIDATES: bool> clap::FromArgMatches for Flags<CANDIDATES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut flags = Self { options: ReadOptions::default() };
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        let mut given =
            Self::each().filter_map(|(name, setting, ..)| Some((setting, matches.get_one::<String>(&name)?)));
        given
            .try_for_each(|(setting, value)| self.options.set(setting, value))
            .map_err(|why| Error::raw(ErrorKind::InvalidValue, why))
    }
}
