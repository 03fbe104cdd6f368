//! The examples that a first visit offers. Each fills the page's fields, and has a bug to find.

use banrye_text::Language;
use serde::Deserialize;
use toml::Table;

#[derive(Deserialize)]
struct Examples {
    example: Vec<Written>,
}

#[derive(Deserialize)]
struct Written {
    en: Table,
    ko: Table,
    #[serde(flatten)]
    fields: Table,
}

/// The fields of each, in the current language, with its `title` and its `about`.
pub(super) fn all() -> Vec<Table> {
    let Examples { example } = toml::from_str(include_str!("examples.toml")).expect("the examples are valid");
    let is_korean = Language::current() == Language::Korean;
    let fields =
        |Written { en, ko, fields }| fields.into_iter().chain(if is_korean { ko } else { en }).collect();
    example.into_iter().map(fields).collect()
}
