//! What a problem is, and where it comes from.
//!
//! A [`Choice`] holds what the user said about the problem. With a solution's place and the settings of its
//! [`Environment`], it gives one [`Problem`]. That may be [`builtin`], a [`folder`] of ours, another tool's
//! package that we [`import`], or an entry of an [`archive`]; [`locate`] decides which is meant. A statement's
//! [`Page`] supplies what these lack, and the solution's [`Memory`] may stand in for flags. Nothing later asks where a problem came from.
//!
//! This crate is internal to banrye; its interface may change in any release.

#[macro_use(pattern)]
extern crate banrye_text;

pub mod archive;
pub mod builtin;
mod calls;
mod choice;
pub mod compare;
mod environment;
#[cfg(test)]
mod fuzz;
pub mod import;
pub mod judges;
pub mod locate;
mod memory;
mod page;
mod problem;
mod recall;
pub mod saved;
pub mod settings;
mod shell;

pub use banrye_statement::plain_text;
pub use calls::Calls;
pub use choice::Choice;
pub use environment::Environment;
pub use memory::{Memory, PastFailure};
pub use page::Page;
pub use problem::*;
