//! Refusing a certificate.

use serde::Deserialize;

/// Why a certificate does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Rejection(pub(crate) String);

impl Rejection {
    pub(crate) fn because(reason: &str) -> Self {
        Self(reason.into())
    }
}

/// Why a certificate was not accepted. Only [`Failure::Rejected`] says anything against it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// It does not hold.
    #[error("{0}")]
    Rejected(Rejection),
    /// Checking it would take more memory than was allowed.
    #[error("the memory ran out")]
    Memory,
    /// The caller asked to stop.
    #[error("it was interrupted")]
    Stopped,
    /// It could not be read.
    #[error("{0}")]
    Io(std::io::Error),
}

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl Failure {
    /// Says where a rejection happened.
    pub(crate) fn at(self, place: &str) -> Self {
        if let Self::Rejected(why) = self { Rejection(format!("{place}: {why}")).into() } else { self }
    }
}

/// It is out of line, so that a check that passes costs only its test.
#[cold]
#[inline(never)]
pub(crate) fn reject(reason: std::fmt::Arguments) -> Rejection {
    Rejection(reason.to_string())
}

/// Rejects the certificate with a formatted reason unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::rejection::reject(format_args!($($reason)+)).into());
        }
    };
}
pub(crate) use ensure;

pub(crate) fn parse<'a, T: Deserialize<'a>>(certificate: &'a [u8]) -> Result<T, Rejection> {
    serde_json::from_slice(certificate).map_err(|error| {
        let state = if error.is_eof() { "cut off" } else { "damaged" };
        Rejection(format!("the certificate is {state}: {error}"))
    })
}
