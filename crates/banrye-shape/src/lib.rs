//! The shape of an input, inferred from examples, for problems that have no description.
//!
//! Each example is split into lines and tokens. From those we infer which numbers count which lines, values
//! and letters, and which values they bound. [`draft()`] writes that shape down in the description language. With
//! a validator to ask, [`learn()`] finds the real bounds and rules too. [`shrink()`] is for an input that no
//! description reads.
//!
//! A shape is only a guess, so the caller's oracle decides whether a candidate is legal. This crate starts no
//! process.
//!
//! This crate is internal to banrye; its interface may change in any release.

#[macro_use(pattern)]
extern crate banrye_text;

mod draft;
mod infer;
mod learn;
mod shrink;
mod text;

pub use draft::draft;
pub use learn::{Grasp, Learned, Reply, learn};
pub use shrink::shrink;
