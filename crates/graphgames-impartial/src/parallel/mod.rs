//! Several threads on one search.
//!
//! Every thread runs the whole search, and the first to finish answers. They meet only through the table and a list of
//! the positions being searched, which the others put off (Weill's ABDADA, 1996). A thread whose position is solved by
//! another unwinds to it.

pub(crate) mod busy;
pub(crate) mod crew;
pub(crate) mod threads;
