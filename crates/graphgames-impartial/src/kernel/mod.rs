//! From a graph and its moves to the components that they leave, each with a hash and a key. It knows no game.

pub(crate) mod batch;
pub(crate) mod bits;
mod colours;
pub(crate) mod compact;
pub(crate) mod key;
pub(crate) mod lanes;
pub(crate) mod moves;
pub(crate) mod stencil;
