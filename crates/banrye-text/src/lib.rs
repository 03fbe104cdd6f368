//! Text on its way in from people and on its way out to them.
//!
//! - [`decode()`] and [`tidy`] make a file read the same however it was saved.
//! - [`visible`], [`width`] and [`pad`] put other people's text on a terminal as text.
//! - [`Phrase`] holds a message in English and Korean, so that a missing translation does not compile. Korean
//!   particles are written with both their forms, and chosen when the message is made.
//!
//! This crate is internal to banrye; its interface may change in any release.

mod decode;
mod display;
mod particles;
mod phrase;

pub use decode::{DecodeError, decode, tidy};
pub use display::{clip, grouped, pad, visible, width};
#[doc(hidden)]
pub use particles::with_particles;
pub use phrase::{Language, Phrase};

/// A regular expression that is compiled once. The crate that uses this depends on `regex-lite`.
#[macro_export]
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($text).expect("the pattern is valid"));
        &*PATTERN
    }};
}
