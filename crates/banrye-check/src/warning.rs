//! What the user should know beside the verdict. The words for each warning are the reporters'.

use std::mem::discriminant;
use std::path::PathBuf;
use std::time::Duration;

use banrye_text::Phrase;

use crate::report::{SizeReached, Verdict};

/// Something that the user should know, whatever the verdict.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Warning {
    /// A remark from building the program or reading the problem.
    Note(Phrase),
    /// The judge would refuse the program for this reason, whatever it prints.
    JudgeRefuses(Phrase),
    /// The program crashes only because the judge's stack has so few bytes.
    JudgeStack(u64),
    /// How a slow Python program does on PyPy.
    OnPypy {
        /// Its verdict there, or `None` if it passes.
        verdict: Option<Verdict>,
        /// The time that it took.
        took: Duration,
    },
    /// A wrong answer rests on this reference, which no sample vouches for.
    Unvouched(String),
    /// These two references disagree on some other input than the one shown.
    ReferencesDisagree(String, String),
    /// The checker does not take the reference's output for an answer file.
    AnswerRefused,
    /// The answer is wrong in its letter case alone.
    OnlyCaseWrong,
    /// An output passed only because the judge usually takes yes and no in any case.
    CaseForgiven,
    /// A function's answer is wrong in the order of its items alone: at the top level, or deeper too.
    OnlyOrderWrong {
        /// Whether the inner lists must be put in order too.
        deep: bool,
    },
    /// Each call is right alone, and one fails because of state that an earlier one left.
    StateKept,
    /// The function keeps state between calls, but its judge makes each in a new process.
    StateIsForgiven,
    /// Only the statement's examples ran. This says how to search further.
    OnlyExamples(Phrase),
    /// The output and the answer look like two answers to a problem that has several.
    SeveralAnswers,
    /// The program printed, flushed, and then waited for input that never came.
    MaybeInteractive,
    /// The tokens are right but their layout is not the reference's.
    Spacing,
    /// The answer is wrong in its spacing alone.
    OnlySpacingWrong,
    /// The answer is right but for some more lines that look like debug prints.
    StrayPrints,
    /// The answer is wrong only by a tiny error in its decimals, or in how they are written.
    NearlyEqual,
    /// The checker accepted nonsense.
    CheckerAcceptsAll,
    /// The program was denied something, perhaps by containment.
    Denied,
    /// The description gave no input of some kind, for this reason.
    NotGenerated(Phrase),
    /// Only this many inputs were compared.
    FewCases(u64),
    /// A size stayed far below its bound.
    FarBelowBound(SizeReached),
    /// Only one input came near the largest size that was run.
    OneLargeInput,
    /// A size stayed below its bound, because an input may hold only so many values.
    Capped {
        /// The size.
        size: SizeReached,
        /// The cap on values.
        values: usize,
    },
    /// The program left its input unread.
    InputUnread,
    /// The program printed nothing, and wrote this file.
    AnswerInFile(String),
    /// This many cases in one input are too slow, though each alone is not.
    SlowTogether(usize),
    /// There is no reference, so only samples were compared.
    NoReference,
    /// There is nothing to make inputs from, so only fixed ones ran.
    OnlyFixedInputs,
    /// The reference is too slow for big inputs.
    SlowReference {
        /// The most values in an input that it answered.
        values: usize,
        /// The largest number in an input that it answered.
        magnitude: u64,
    },
    /// The reference broke on a big input of this many values, so it was not asked about such inputs.
    ReferenceBreaks(usize),
    /// The solution is the reference.
    SameAsReference,
    /// The solution's file was changed or removed during the check.
    SolutionChanged,
    /// Nearly all random inputs have this one answer.
    SameAnswers {
        /// The answer.
        answer: String,
        /// Its share, in percent.
        percent: u64,
    },
    /// A generator prints the same few inputs.
    GeneratorRepeats {
        /// Its file.
        generator: PathBuf,
        /// How many different inputs it gave.
        distinct: usize,
        /// In how many runs.
        runs: usize,
    },
    /// Some inputs that were made broke the rules, and were not used.
    Illegal {
        /// How many passed.
        accepted: u64,
        /// How many were made.
        made: u64,
        /// Why the first was refused.
        cause: Phrase,
    },
    /// Some inputs that the validator took were not used, since a reference broke on them.
    Doubted {
        /// How many.
        count: u64,
        /// What happened on the first.
        cause: Phrase,
    },
    /// A saved failure is not a legal input of this problem.
    SavedIllegal(String),
    /// Nothing shows that a saved failure is a legal input of this problem.
    SavedUnknown(String),
    /// The program does not fail on the input given to shrink.
    GivenPasses {
        /// Whether the reference could answer it.
        compared: bool,
    },
    /// The failing input was made by a description that was learned from the validator, which may omit these
    /// promises of the statement.
    LearnedInput(Vec<String>),
    /// No input near the problem's bounds could be made.
    NoLargeInput,
    /// The description's bounds are guesses.
    GuessedBounds(String),
    /// A warm run and a fresh one differed, so the rest ran fresh.
    WentFresh,
    /// The program failed once in this way, and never again on the same input.
    FailedOnce(Verdict),
    /// The saved failure of this name had been mended, and fails again.
    CameBack(String),
    /// One input was run, and nothing gave its answer.
    NotCompared {
        /// Whether there is a reference, which then could not be believed or was too slow.
        has_reference: bool,
    },
    /// The growth was asked for, and could not be measured for this reason.
    NoGrowth(Phrase),
    /// The same for a hint.
    NoHint(Phrase),
    /// The failing input could not be written beside the program.
    NotSaved(Phrase),
}

impl Warning {
    /// A name for the kind of warning that stays the same when its sentence changes, such as `few-cases`.
    pub fn code(&self) -> &'static str {
        self.into()
    }
}

/// The first warning of each kind, and each different note.
#[derive(Default)]
pub(crate) struct Warnings(Vec<Warning>);

impl Warnings {
    pub(crate) fn add(&mut self, warning: Warning) {
        let repeats = |known: &Warning| match warning {
            Warning::Note(_) => *known == warning,
            _ => discriminant(known) == discriminant(&warning),
        };
        if !self.0.iter().any(repeats) {
            self.0.push(warning);
        }
    }

    pub(crate) fn into_vec(self) -> Vec<Warning> {
        self.0
    }
}
