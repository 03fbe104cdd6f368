//! The crate's front door.

use std::cmp::Ordering;
use std::sync::Arc;

use banrye_text::{phrase, tidy};

use crate::diagnostic::{Checked, mistake};
use crate::input::read;
use crate::limits::DESCRIPTION_BYTES;
use crate::model::{Model, Notation};
use crate::{
    Cases, Diagnostic, Dictionary, Enumeration, Figure, GenerateError, InputError, Neighbour, Outline, Phase,
    Probe, Rng, Scaling, Size, SizeBound,
};
use crate::{
    boundaries, enumerate, figures, generate, lower, mutate, neighbours, outline, satisfiable, shrink, syntax,
};

/// The legal inputs of a problem. Cloning is cheap.
///
/// Legal means legal by the description alone: running the programs of [`checks`](Self::checks) is left
/// to the caller.
#[derive(Clone, Debug)]
pub struct Description {
    pub(crate) model: Arc<Model>,
    pub(crate) cases: Option<Cases>,
}

impl Description {
    /// Reads a description, and refuses it if it can be shown quickly that no input satisfies it.
    pub fn parse(source: &str) -> Result<Self, Diagnostic> {
        Self::parse_in(source, Notation::Lines)
    }

    /// As [`parse`](Self::parse), for inputs that are written in this notation.
    pub fn parse_in(source: &str, notation: Notation) -> Result<Self, Diagnostic> {
        if source.len() > DESCRIPTION_BYTES {
            let kilobytes = DESCRIPTION_BYTES >> 10;
            let refusal = mistake(
                &(0..0),
                phrase!(
                    "a description holds at most {kilobytes} KB",
                    "설명은 {kilobytes} KB까지만 쓸 수 있습니다"
                ),
                phrase!(
                    "give the few lines that describe the input, not an input itself",
                    "입력 자체가 아니라 입력을 설명하는 몇 줄을 주세요"
                ),
            );
            return refusal.map_err(|mistake| Diagnostic::new("", mistake));
        }
        let source = tidy(source).replace("\r\n", "\n").replace('\r', "\n");
        Self::compile(&source, notation).map_err(|mistake| Diagnostic::new(&source, mistake))
    }

    fn compile(source: &str, notation: Notation) -> Checked<Self> {
        let statements = syntax::parse(source)?;
        let model = Arc::new(lower::lower(source, &statements, notation, None)?);
        satisfiable::check(&model)?;
        Ok(Self { cases: Cases::find(&model, &statements), model })
    }

    /// How its inputs are written.
    pub fn notation(&self) -> Notation {
        self.model.notation
    }

    /// The programs that `check` lines name.
    pub fn checks(&self) -> &[String] {
        &self.model.checks
    }

    /// Whether the text is a legal input. Stray spaces, blank lines and a missing last line break are
    /// forgiven.
    pub fn validate(&self, text: &str) -> Result<(), InputError> {
        read(&self.model, text).map(drop)
    }

    /// A legal input, printed cleanly.
    pub fn canonical(&self, text: &str) -> Result<String, InputError> {
        Ok(read(&self.model, text)?.text(&self.model))
    }

    /// A legal input, which depends only on the description, the state of `rng` and `size`.
    pub fn generate(&self, rng: &mut Rng, size: Size) -> Result<String, GenerateError> {
        self.generate_until(rng, size, &|| false)
    }

    /// The input that [`generate`](Self::generate) gives, unless `stop` returns true first. It is called
    /// many times in each millisecond, so it should be cheap.
    pub fn generate_until(
        &self,
        rng: &mut Rng,
        size: Size,
        stop: &dyn Fn() -> bool,
    ) -> Result<String, GenerateError> {
        generate::generate(&self.model, rng, size, stop)
    }

    /// A random input with special values in it: the dictionary's, and numbers at which programs often break.
    pub fn generate_special(
        &self,
        rng: &mut Rng,
        size: Size,
        dictionary: &Dictionary,
        stop: &dyn Fn() -> bool,
    ) -> Result<String, GenerateError> {
        let plain = self.generate_until(rng, size, stop)?;
        let edit = |input| mutate::mutate(&self.model, &input, mutate::SPECIAL, rng, dictionary);
        Ok(read(&self.model, &plain).ok().and_then(edit).unwrap_or(plain))
    }

    /// Another legal input, a few small edits away from a legal one. `None` if none was found.
    pub fn mutate(&self, text: &str, rng: &mut Rng, dictionary: &Dictionary) -> Option<String> {
        mutate::mutate(&self.model, &read(&self.model, text).ok()?, mutate::NEARBY, rng, dictionary)
    }

    /// The legal inputs that differ from a legal one in one value or by one item, the nearest first.
    pub fn neighbours(&self, text: &str) -> impl Iterator<Item = Neighbour> + use<'_> {
        read(&self.model, text).into_iter().flat_map(|input| neighbours::neighbours(&self.model, input))
    }

    /// The ways to make a legal input smaller while it keeps its shape.
    pub fn scaling(&self, text: &str) -> Result<Scaling<'_>, InputError> {
        Ok(Scaling::new(&self.model, read(&self.model, text)?))
    }

    /// The lists of one case of a legal input, by its place from 0. An input without cases is its own first.
    pub fn figures(&self, text: &str, case: usize) -> Vec<Figure> {
        read(&self.model, text)
            .map_or_else(|_| Vec::new(), |input| figures::figures(&self.model, &input, case))
    }

    /// Validates a text, and says how large it is.
    pub fn outline(&self, text: &str) -> Result<Outline, InputError> {
        Ok(outline::outline(&self.model, &read(&self.model, text)?))
    }

    /// The numbers that say how large an input is, each with its bound.
    pub fn size_bounds(&self) -> Vec<SizeBound> {
        outline::size_bounds(&self.model)
    }

    /// No legal input has fewer values than this.
    pub fn least_values(&self) -> usize {
        self.model.least_size
    }

    /// No legal input has more values than this.
    pub fn most_values(&self) -> usize {
        outline::most_values(&self.model)
    }

    /// Every legal input, small ones first.
    pub fn enumerate(&self) -> Enumeration {
        Enumeration::new(self.model.clone())
    }

    /// No more inputs than this are legal. `None` if that bound does not fit.
    pub fn count(&self) -> Option<u64> {
        enumerate::count(&self.model)
    }

    /// Small inputs with each range at and next to its ends, and at zero.
    pub fn boundaries(&self) -> impl Iterator<Item = String> + Send {
        boundaries::boundaries(&self.model)
    }

    /// The test cases, if any legal ones can be put together into a legal input: a count named `T` or
    /// followed by `times`, or an `until`, with no condition across the cases.
    pub fn cases(&self) -> Option<&Cases> {
        self.cases.as_ref()
    }

    /// The smallest input that is found to fail, starting from one that does. Every text that the oracle
    /// sees is legal, smaller than the last one that failed, and new.
    pub fn shrink(&self, text: &str, oracle: &mut dyn FnMut(&str) -> Probe) -> Result<String, InputError> {
        self.shrink_in_phases(text, &mut |text, _| oracle(text))
    }

    /// As [`shrink`](Self::shrink), and tells the oracle what kind of work each candidate is part of.
    pub fn shrink_in_phases(
        &self,
        text: &str,
        oracle: &mut dyn FnMut(&str, Phase) -> Probe,
    ) -> Result<String, InputError> {
        Ok(shrink::shrink(&self.model, read(&self.model, text)?, oracle))
    }

    /// Orders two legal inputs: fewest cases, then fewest values, then values nearest zero (1 before -1)
    /// and earliest letters, in reading order.
    pub fn compare(&self, a: &str, b: &str) -> Option<Ordering> {
        let measure = |text| read(&self.model, text).ok().map(|input| input.measure(&self.model));
        Some(measure(a)?.cmp(&measure(b)?))
    }
}
