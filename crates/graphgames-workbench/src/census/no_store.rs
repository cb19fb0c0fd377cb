//! What stands for the store in a build without SQLite: a type with no values, so that none can be opened.

use std::path::Path;
use std::time::Duration;

use super::CensusError;
use crate::service::batch::{Request, Solved};
use graphgames_core::text::printable;

pub(super) enum Store {}

impl Store {
    pub(super) fn open(path: &Path, _: &Request, _: Option<&Vec<std::ffi::OsString>>) -> Result<Self, CensusError> {
        let path = path.to_string_lossy();
        Err(CensusError(format!(
            "{}: a result store needs graphgames built with its feature `store`",
            printable(&path)
        )))
    }

    pub(super) fn recall<'a>(&mut self, _: impl Iterator<Item = &'a str>) -> Result<Vec<Option<Solved>>, CensusError> {
        match *self {}
    }

    pub(super) fn add(&mut self, _: &str, _: &Solved) {
        match *self {}
    }

    pub(super) fn is_due(&self) -> bool {
        match *self {}
    }

    pub(super) fn is_full(&self) -> bool {
        match *self {}
    }

    pub(super) fn take_warning(&mut self) -> Option<String> {
        match *self {}
    }

    pub(super) fn try_save(&mut self, _: Duration) -> Result<bool, CensusError> {
        match *self {}
    }

    pub(super) fn save(&mut self) -> Result<(), CensusError> {
        match *self {}
    }
}
