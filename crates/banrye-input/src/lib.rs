//! The input description language: a few lines that describe a problem's input give its validator,
//! generator, enumerator and shrinker.
//!
//! ```
//! use banrye_input::{Description, Probe, Rng, Size};
//!
//! let description = Description::parse("N in 1..10^5; A[N] in -1000..1000")?;
//! let input = description.generate(&mut Rng::new(1, 0), Size::UpTo(50))?;
//! description.validate(&input)?;
//!
//! let mut has_negative = |text: &str| if text.contains('-') { Probe::Fails } else { Probe::Passes };
//! assert_eq!(description.shrink("4\n17 -250 3 -8\n", &mut has_negative)?, "1\n-1\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job |
//! | --- | --- |
//! | `syntax` | a description's text to its syntax tree |
//! | `lower` | the syntax tree to the `model`, which everything below runs |
//! | `satisfiable` | refuses a description that nothing satisfies |
//! | `input` | an input as columns of values; reading (the validator), printing and ordering |
//! | `walk` | builds a legal input value by value, looking ahead; a chooser picks the values |
//! | `generate`, `enumerate`, `boundaries` | the choosers that make inputs |
//! | `draft` | an edited input, and the chooser that makes it legal again |
//! | `mutate` | edits that stay near an input, or put special values into it |
//! | `neighbours` | the legal inputs that are a single edit away from one |
//! | `scale` | an input at smaller sizes, in the same shape |
//! | `figures` | what an input's lists are, for drawing them |
//! | `outline` | the sizes of an input, and their bounds |
//! | `shrink` | small passes that edit a failing input |
//! | `cases` | packing and splitting independent test cases |
//! | `arguments`, `tree` | an input as the JSON arguments of a function; the shapes of binary trees |
//! | `math`, `rng`, `limits` | integers of any size and their intervals; seeds; what is refused as too large |
//! | `stop` | ending long work early, when the caller asks |
//!
//! A new property of lists goes through `syntax::expression`, `lower::property`, `walk::property` and,
//! to be generated at any size, `generate::proposal`. A new way to shrink is one function and one line in
//! the table of `shrink`.
//!
//! This crate is internal to banrye; its interface may change in any release.

mod arguments;
mod boundaries;
mod cases;
mod description;
mod diagnostic;
mod draft;
mod enumerate;
mod figures;
mod generate;
mod input;
mod limits;
mod lower;
mod math;
mod model;
mod mutate;
mod neighbours;
mod outline;
mod rng;
mod satisfiable;
mod scale;
mod shrink;
mod stop;
mod syntax;
mod tree;
mod walk;

pub use arguments::{Arguments, Unbound};
pub use cases::Cases;
pub use description::Description;
pub use diagnostic::Diagnostic;
pub use enumerate::Enumeration;
pub use figures::{Content, Figure};
pub use generate::{CORNER_SHAPES, GenerateError, LARGEST_SHAPES, Size};
pub use input::InputError;
pub use model::Notation;
pub use mutate::Dictionary;
pub use neighbours::{Change, Neighbour};
pub use outline::{Outline, SizeBound};
pub use rng::Rng;
pub use scale::{Axis, Scaling};
pub use shrink::{Phase, Probe};
pub use syntax::is_keyword;
