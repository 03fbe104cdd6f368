//! The shape of an input, inferred from examples, for problems that have no description.
//!
//! - `text` splits an input into lines and tokens, and orders inputs by size.
//! - `infer` finds which numbers count which lines, values and letters, and which values they bound.
//! - `shrink` lays a shape over a failing input and makes it smaller, with the validator as the guard.
//! - `draft` writes a shape down in the description language.
//!
//! This crate is internal to banrye; its interface may change in any release.

mod draft;
mod infer;
mod shrink;
mod text;

pub use draft::draft;
pub use shrink::{Probe, shrink};
