//! Ways to search less. Each is off until a rule [allows](super::Rule::allows) it.

pub(crate) mod heaps;
pub(crate) mod leaves;
pub(crate) mod pairing;
pub(crate) mod paths;
pub(crate) mod twins;
