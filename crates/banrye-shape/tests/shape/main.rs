//! Shrinking and drafting, against validators written without any of the crate's inference.

mod drafts;
mod shrinking;
mod support;
