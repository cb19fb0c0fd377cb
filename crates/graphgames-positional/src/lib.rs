//! Maker–Breaker games, and the one engine that solves them all.
//!
//! Two players claim free cells in turn. Maker wins by owning a whole winning set, and Breaker by stopping that. Every
//! win has a *carrier*, the free cells that its strategy uses, and holds whatever becomes of the others.

mod bits;
mod board;
mod checkpoint;
mod cluster;
mod engine;
mod family;
mod lookahead;
mod paths;
mod proof;
mod race;
mod rules;
mod search;
mod sets;
mod table;
mod tactics;

pub use family::{HEX_SWAP, RULESETS, VERTEX_SHANNON};
