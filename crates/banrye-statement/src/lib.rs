//! Reads a problem's statement, in English or Korean, by rules.
//!
//! ```
//! let statement = banrye_statement::Statement::parse(
//!     "Input\nThe first line contains an integer n (1 ≤ n ≤ 100). The second line contains n distinct \
//!      integers a_i (1 ≤ a_i ≤ 10^9). It is guaranteed that the answer exists.\nOutput\nPrint it.",
//! )?;
//! let reading = statement.read_input()?;
//! assert!(reading.description.contains("a[n] in 1..10^9 where a is distinct"));
//! assert_eq!(reading.unread, ["It is guaranteed that the answer exists."]);
//! # Ok::<(), banrye_text::Phrase>(())
//! ```
//!
//! | Module | Job |
//! | --- | --- |
//! | `page` | HTML, Markdown or copied text to lines in sections; the samples |
//! | `formula`, `sentence`, `exponents` | lines to sentences in which each formula is parsed and is one word |
//! | `template` | the notation of the tables of phrases |
//! | `layout` | the format: which values stand on which lines |
//! | `facts` | what is promised of those values, and which sentences were not understood |
//! | `write` | a layout and its facts as a description |
//! | `reading` | the path through all these, which keeps only what the samples allow |
//! | `judging` | limits, tolerances, and answers that may differ |
//!
//! Two things always hold. The description accepts every sample. And a sentence that may constrain the input
//! is either used or listed as unread, as is every bound that had to be guessed.
//!
//! A new phrase is a row in `layout::wording` or `facts::wording`.
//!
//! This crate is internal to banrye; its interface may change in any release.

#[macro_use(pattern)]
extern crate banrye_text;

#[macro_use]
mod template;

mod exponents;
mod facts;
mod formula;
mod judging;
mod layout;
mod page;
mod reading;
mod sentence;
mod write;

use std::time::Duration;

use banrye_call::Type;
use banrye_text::{Phrase, phrase};

pub use self::page::{Example, MAX_BYTES, Sample};
use self::page::{Page, Section};
pub use self::reading::{Reading, unread_in};

/// The text of a web page, or of a part of one, with its exponents and indices written as `10^5` and `a_i`.
pub fn plain_text(source: &str) -> Result<String, Phrase> {
    Ok(Page::parse(source)?.text)
}

/// A problem's statement.
pub struct Statement {
    page: Page,
    addresses: Vec<String>,
}

impl Statement {
    /// Takes a web page, Markdown or plain text. The error says why it is no statement.
    pub fn parse(source: &str) -> Result<Self, Phrase> {
        let page = Page::parse(source)?;
        let tells_input = page.lines.iter().any(|line| line.section == Section::Input);
        if !tells_input && page.samples.is_empty() && page.examples.is_empty() {
            return Err(phrase!(
                "it has no section headed Input or 입력, and no examples. Save or copy the whole of the problem's page",
                "입력(Input) 항목도 예제도 없습니다. 문제 페이지 전체를 저장하거나 복사해 주세요"
            ));
        }
        let starts = source.match_indices("http").map(|(at, _)| &source[at..]);
        let addresses = starts.filter_map(|text| pattern!(r#"^https?://[^\s"'<>)]{1,200}"#).find(text));
        Ok(Self { page, addresses: addresses.take(100).map(|found| found.as_str().to_owned()).collect() })
    }

    /// The description of its input. The error says why there is none.
    pub fn read_input(&self) -> Result<Reading, Phrase> {
        reading::read(&self.page)
    }

    /// The sentences in which it promises something of the input, whether or not they are understood.
    pub fn promises(&self) -> Vec<String> {
        let sentences = sentence::sentences(&self.page.lines, &formula::Dialect::default());
        sentences
            .into_iter()
            .filter(facts::makes_promise)
            .map(|promise| write::comment(&promise.source))
            .collect()
    }

    /// The problem's name, if the page begins with one.
    pub fn title(&self) -> Option<&str> {
        self.page.title.as_deref()
    }

    /// The first web addresses in the file, among which is often the problem's own.
    pub fn addresses(&self) -> &[String] {
        &self.addresses
    }

    /// The name of the judge whose wording it has.
    pub fn site(&self) -> Option<&'static str> {
        judging::site(&self.page)
    }

    /// The samples of a program that reads standard input.
    pub fn samples(&self) -> &[Sample] {
        &self.page.samples
    }

    /// The samples of a program, or the examples of a function with one JSON value on a line for each argument.
    pub fn samples_and_calls(&self) -> Vec<Sample> {
        let call = |example: &Example| {
            let line = |text: &str| {
                example.value(text, None).map_or(text.to_owned(), |value| value.to_string()) + "\n"
            };
            Sample {
                input: example.arguments.iter().map(|(_, text)| line(text)).collect(),
                output: line(&example.answer),
            }
        };
        self.samples().iter().cloned().chain(self.examples().iter().map(call)).collect()
    }

    /// The examples of a function.
    pub fn examples(&self) -> &[Example] {
        &self.page.examples
    }

    /// The stated limit on time.
    pub fn time_limit(&self) -> Option<Duration> {
        judging::time_limit(&self.page)
    }

    /// The stated limit on memory, in bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        judging::memory_limit(&self.page)
    }

    /// The error that it allows in a decimal.
    pub fn tolerance(&self) -> Option<f64> {
        judging::tolerance(&self.page)
    }

    /// Whether it takes an answer in either case of letters.
    pub fn ignores_case(&self) -> bool {
        judging::ignores_case(&self.page)
    }

    /// Its words, if it takes any of several outputs from a program.
    pub fn several_outputs(&self) -> Option<String> {
        judging::several_outputs(&self.page)
    }

    /// Its words, if it takes any of several answers from a function that returns this type.
    pub fn several_answers(&self, result: &Type) -> Option<String> {
        judging::several_answers(&self.page.text, result)
    }

    /// Its words, if it takes the items of a function's answer in any order.
    pub fn any_order(&self) -> Option<String> {
        judging::any_order(&self.page.text)
    }
}
