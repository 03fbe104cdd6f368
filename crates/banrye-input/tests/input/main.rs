//! The crate as its callers use it.

mod arguments;
mod cases;
mod chains;
mod corpus;
mod diagnostics;
mod docs;
mod enumerate;
mod figures;
mod fixes;
mod fuzz;
mod generate;
mod large;
mod mistakes;
mod mutate;
mod nearby;
mod properties;
mod shrink;
mod stop;
mod validate;

use banrye_input::{Description, Rng, Size};

#[track_caller]
fn parse(source: &str) -> Description {
    Description::parse(source).unwrap_or_else(|mistake| panic!("{}", mistake.render("test", false)))
}

/// An input written on one line, with `/` for each line break.
fn lines(input: &str) -> String {
    input.replace('/', "\n") + "\n"
}

#[track_caller]
fn random(description: &Description, seed: u64, values: usize) -> String {
    description.generate(&mut Rng::new(seed, 0), Size::UpTo(values)).unwrap()
}

fn integers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}
