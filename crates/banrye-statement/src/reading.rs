//! From a page to a description that its samples keep, and the list of what that leaves out.

use std::cell::Cell;

use banrye_call::{Answer, Function, Interface, Parameter, Type, Value};
use banrye_input::{Arguments, Description, Notation, Rng, Size};
use banrye_text::{Phrase, phrase, tr};

use crate::facts::{self, Fact};
use crate::formula::Dialect;
use crate::layout::{self, Kind, Layout};
use crate::page::{Example, Page, Section};
use crate::sentence::{self, Sentence};
use crate::{exponents, write};

/// The comment that marks an unread sentence in a description, in English and in Korean.
const UNREAD: [&str; 2] = ["# unread: ", "# 읽지 못함: "];
/// Generating one small input may ask this often whether to stop, which is a few milliseconds.
const PATIENCE: usize = 40;
/// Past this many sentences a text is no single problem's.
const MAX_SENTENCES: usize = 400;

/// What was read of a statement's input.
#[derive(Clone, Debug)]
pub struct Reading {
    /// A description that accepts the samples. It ends with a comment for each of `unread`.
    pub description: String,
    /// How the description's inputs are written.
    pub notation: Notation,
    /// How a function is called, as far as its examples show.
    pub interface: Option<Interface>,
    /// The sentences that may constrain the input and that the description does not keep, and its guesses.
    pub unread: Vec<String>,
}

/// The unread sentences that a description's comments list. Deleting such a line vouches for it.
pub fn unread_in(description: &str) -> Vec<String> {
    let unread =
        |line: &str| UNREAD.iter().find_map(|mark| line.trim().strip_prefix(mark)).map(str::to_owned);
    description.lines().filter_map(unread).collect()
}

pub(crate) fn read(page: &Page) -> Result<Reading, Phrase> {
    let parameters = parameters(&page.examples);
    let names =
        page.examples.first().map(|example| example.arguments.iter().map(|(name, _)| name.clone()).collect());
    let mut sentences = sentence::sentences(&page.lines, &Dialect { parameters: names });
    if sentences.len() > MAX_SENTENCES {
        return Err(phrase!(
            "it has more than {MAX_SENTENCES} sentences; give one problem's statement alone",
            "문장이 {MAX_SENTENCES}개를 넘습니다. 한 문제만 주세요"
        ));
    }
    let has_powers = sentences.iter().any(|sentence| sentence.source.contains('^'));
    let questions =
        if page.may_be_flattened && !has_powers { exponents::restore(&mut sentences) } else { Vec::new() };
    let layout = match &parameters {
        _ if page.examples.is_empty() => layout::of_program(&sentences, &page.samples),
        Some(parameters) => layout::of_function(&sentences, parameters),
        None => None,
    };
    let interface =
        layout.as_ref().zip(parameters.as_deref()).map(|(layout, parameters)| interface(layout, parameters));
    let read = layout.and_then(|layout| describe(layout, &sentences, page, parameters.as_deref()));
    let (text, notation, mut unread) = read.map_or_else(|| drafted(page, &sentences), Ok)?;
    if !questions.is_empty() {
        let asked =
            questions.iter().map(|(digits, power)| tr!("{digits} meant as {power}", "{digits} → {power}"));
        let asked = asked.collect::<Vec<_>>().join(", ");
        unread.push(tr!(
            "Copying loses exponents: is {asked}? It was read so.",
            "복사하면 지수가 사라지므로 이렇게 읽었습니다. 맞나요? {asked}"
        ));
    }
    let mut listed: Vec<String> = Vec::new();
    for sentence in unread.iter().map(|sentence| write::comment(sentence)) {
        listed.extend((!listed.contains(&sentence)).then_some(sentence));
    }
    let mark = UNREAD[usize::from(banrye_text::Language::current() == banrye_text::Language::Korean)];
    let comments: String = listed.iter().map(|sentence| format!("{mark}{sentence}\n")).collect();
    let gap = if listed.is_empty() { "" } else { "\n" };
    Ok(Reading { description: format!("{text}{gap}{comments}"), notation, interface, unread: listed })
}

type Parameters = [(String, Vec<Value>)];

/// Each parameter with its value in every example, if the examples are plain calls.
fn parameters(examples: &[Example]) -> Option<Vec<(String, Vec<Value>)>> {
    let names = examples.first()?.arguments.iter().map(|(name, _)| name).enumerate();
    let parameter = |(place, name): (usize, &String)| {
        let read = |is_text| {
            examples
                .iter()
                .map(|example| example.value(&example.arguments.get(place)?.1, is_text))
                .collect::<Option<Vec<_>>>()
        };
        let is_text = read(None)?.iter().any(|value| matches!(value, Value::Text(_)));
        Some((name.clone(), read(Some(is_text))?)).filter(|_| !name.is_empty())
    };
    names.map(parameter).collect()
}

fn describe(
    mut layout: Layout,
    sentences: &[Sentence],
    page: &Page,
    parameters: Option<&Parameters>,
) -> Option<(String, Notation, Vec<String>)> {
    let (mut facts, mut unread) = facts::read(&mut layout, sentences);
    let is_sound = |facts: &[Fact]| {
        let parsed = Description::parse_in(&write::write(&layout, facts, sentences).text, layout.notation);
        parsed.is_ok_and(|description| {
            generates(&description) && accepts(&description, &layout, page, parameters)
        })
    };
    if !is_sound(&facts) {
        // Some sentence was misread, or cannot be generated. Each is taken in turn, as long as all stays sound.
        let mut kept: Vec<Fact> = Vec::new();
        is_sound(&kept).then_some(())?;
        for own in facts.chunk_by(|one, next| one.sentence == next.sentence) {
            let tries = if is_sound(&[&kept, own].concat()) { own.len() } else { 1 };
            for part in own.chunks(tries) {
                let sentence = &sentences[part[0].sentence];
                if tries == own.len() && own.len() > 1 || is_sound(&[&kept, part].concat()) {
                    kept.extend_from_slice(part);
                } else if sentence.section != Section::Story
                    || facts::makes_promise(sentence)
                    || layout.notation == Notation::Values
                {
                    unread.push(part[0].sentence);
                }
            }
        }
        facts = kept;
    }
    unread.extend(&layout.doubts);
    unread.extend(
        layout
            .maybe_glued
            .iter()
            .filter(|(_, var)| !write::has_long_values(&layout, &facts, *var))
            .map(|(sentence, _)| sentence),
    );
    unread.sort_unstable();
    let written = write::write(&layout, &facts, sentences);
    let unread = unread.into_iter().map(|sentence| sentences[sentence].source.clone()).chain(written.guesses);
    Some((written.text, layout.notation, unread.collect()))
}

fn generates(description: &Description) -> bool {
    (0..3).any(|seed| {
        let asked = Cell::new(0);
        let stop = || asked.replace(asked.get() + 1) > PATIENCE;
        // An input that is large at its smallest runs out of patience without having failed.
        description.least_values() > 2_000
            || description.generate_until(&mut Rng::new(seed, 0), Size::UpTo(12), &stop).is_ok()
    })
}

fn accepts(description: &Description, layout: &Layout, page: &Page, parameters: Option<&Parameters>) -> bool {
    let Some(parameters) = parameters else {
        return page.samples.iter().all(|sample| description.validate(&sample.input).is_ok());
    };
    let interface = interface(layout, parameters);
    let call = |nth: usize| parameters.iter().map(|(_, values)| values[nth].clone()).collect::<Vec<_>>();
    Arguments::new(description, &[&interface])
        .is_ok_and(|arguments| (0..page.examples.len()).all(|nth| arguments.read(&call(nth)).is_ok()))
}

/// A function whose parameters have the types of their values in the examples.
fn interface(layout: &Layout, parameters: &Parameters) -> Interface {
    let parameter = |(name, values): &(String, Vec<Value>)| {
        let is_tree = layout.vars.iter().any(|var| var.name == *name && var.kind == Kind::Tree);
        let kind = values.iter().fold(Type::Any, |kind, value| kind.or(&Type::of(value)));
        Parameter::new(name, if is_tree { Type::Tree } else { kind }, "")
    };
    let entry = Function::new(
        "solution",
        parameters.iter().map(parameter).collect(),
        Parameter::new("", Type::Any, ""),
    );
    Interface { class: None, entry, methods: None, answer: Answer::Returned, implicit_imports: false }
}

/// Where the format is not understood, the samples may still show a shape. Then nothing of the statement is read.
fn drafted(page: &Page, sentences: &[Sentence]) -> Result<(String, Notation, Vec<String>), Phrase> {
    if !page.examples.is_empty() {
        return Err(phrase!(
            "its examples are not plain arguments of one function, such as numbers, strings, lists and trees",
            "예제가 함수 하나의 평범한 인자(수, 문자열, 배열, 트리)가 아닙니다"
        ));
    }
    let inputs: Vec<_> = page.samples.iter().map(|sample| &*sample.input).collect();
    let draft =
        banrye_shape::draft(&inputs).ok_or_else(|| match inputs.iter().all(|input| input.is_empty()) {
            true => phrase!(
                "the format of its input was not understood, and it has no sample input to guess from",
                "입력 형식을 이해하지 못했고, 형식을 추측할 예제 입력도 없습니다"
            ),
            false => phrase!(
                "the format of its input was not understood, and its samples show none",
                "입력 형식을 이해하지 못했고, 예제로도 알 수 없습니다"
            ),
        })?;
    let is_about_input = |sentence: &&Sentence| {
        !sentence.is_picture
            && (matches!(sentence.section, Section::Input | Section::Constraints)
                || facts::makes_promise(sentence))
    };
    let guess = tr!(
        "the format and the bounds above (a guess from the samples: the statement's format was not understood)",
        "위의 형식과 범위 (문제의 입력 형식을 이해하지 못해 예제만 보고 추측함)"
    );
    let unread =
        sentences.iter().filter(is_about_input).map(|sentence| sentence.source.clone()).chain([guess]);
    let lines = draft.lines().skip(1).map(|line| format!("{line}\n"));
    Ok((lines.collect(), Notation::Lines, unread.collect()))
}
