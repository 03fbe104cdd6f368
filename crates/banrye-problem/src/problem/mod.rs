//! What a problem is: limits, samples, sources of inputs, a judge of outputs and a reference.

mod described;
mod files;
pub mod folder;
mod programs;
mod units;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use banrye_call::Order;
use banrye_input::{Notation, Rng};
use banrye_run::{Limits, Program, Source};
use banrye_shape::Grasp;
use banrye_statement::Statement;
use banrye_text::Phrase;

pub use described::Described;
pub use files::{Content, read_text, unwritable, write_new, write_over};
pub(crate) use files::{MAX_FILE_BYTES, MAX_METADATA_BYTES, parent, plain_file_name, read_found, read_named};
pub use programs::{Convention, Generator, Judging, Reference, Validator};
pub use units::{parse_duration, parse_memory, parse_tolerance};

use crate::Calls;
use crate::compare::{Comparison, LetterCase, Spacing};
use crate::judges::{self, OnlineJudge};

/// How many values the largest input holds, unless a setting says otherwise.
pub const DEFAULT_LARGEST_VALUES: usize = 2_000_000;

/// A problem, wherever it came from. The search never asks which one it is.
#[derive(Clone)]
pub struct Problem {
    /// The name shown to people.
    pub title: Phrase,
    /// The judge's id, such as `boj/1041`.
    pub id: Option<String>,
    /// Its name among the built-in problems, if it is one.
    pub builtin: Option<&'static str>,
    /// The limits of one run, before any allowance.
    pub limits: Limits,
    /// Whether its settings state the limit on time.
    pub states_time_limit: bool,
    /// Whether they state the one on memory.
    pub states_memory_limit: bool,
    /// Whether it states its own limit on output, which then stands whatever the judge.
    pub states_output_limit: bool,
    /// What to say unless the user gives a time limit, where the problem's files state none.
    pub unstated_limits: Option<Phrase>,
    /// Limits of its own for some languages.
    pub language_limits: Vec<LanguageLimits>,
    /// Whether slower languages get what the judge adds for them.
    pub allowance: bool,
    /// The site whose rules apply.
    pub judge: &'static OnlineJudge,
    /// The files that it names for input and output. `None` if that is not known.
    pub files: Option<NamedFiles>,
    /// Fixed inputs, tried first and in this order.
    pub samples: Vec<Sample>,
    /// The input's description, which validates, generates and shrinks.
    pub described: Option<Described>,
    /// The text of the statement that lies beside the solution, where a validator gives the rules.
    pub statement: Option<String>,
    /// Why its statement's description is held back, and what would let it be used.
    pub lacks_rules_because: Option<Phrase>,
    /// How its programs are called, if they are functions.
    pub calls: Option<Calls>,
    /// Where the user says that the order of a function's answer is free.
    pub order: Option<Order>,
    /// What gives the right answers.
    pub reference: Option<Reference>,
    /// More references, which are asked before the solution is accused.
    pub other_references: Vec<Reference>,
    /// Programs that print inputs.
    pub generators: Vec<Generator>,
    /// Programs that must all accept an input.
    pub validators: Vec<Validator>,
    /// How an output is judged.
    pub judging: Judging,
    /// Groups of samples with their own ways of judging, where these differ. They replace `judging`.
    pub groups: Vec<Group>,
    /// The statement's words, if it takes any of several answers and nothing can judge them.
    pub several_answers: Option<String>,
    /// Whether the checker can judge an output with an empty answer file, when there is no reference.
    pub checker_stands_alone: bool,
    /// Whether its generators, validators and checker came with a published problem. They are then not the
    /// learner's to mend: the checker is trusted, and a check goes on without one of the others that breaks.
    pub published: bool,
    /// The address of the page that it was copied from, if so. A page shows only samples and limits.
    pub copied_from: Option<String>,
    /// Lists of cases that random testing would hardly find.
    pub sources: Vec<CaseSource>,
    /// Every legal case, where that is shorter than all that the description allows.
    pub domain: Option<Domain>,
    /// The most values in a generated input.
    pub largest_values: usize,
    /// Macros that it defines for solutions, beyond those of its judge.
    pub defines: Vec<String>,
    /// What the user should know about how the problem was read.
    pub notes: Vec<Phrase>,
}

impl Problem {
    /// A problem with default limits and nothing to check against yet.
    pub fn new(title: Phrase) -> Self {
        Self {
            title,
            id: None,
            builtin: None,
            limits: Limits::default(),
            states_time_limit: false,
            states_memory_limit: false,
            calls: None,
            order: None,
            states_output_limit: false,
            unstated_limits: None,
            language_limits: Vec::new(),
            allowance: true,
            judge: &judges::UNKNOWN,
            files: None,
            other_references: Vec::new(),
            groups: Vec::new(),
            samples: Vec::new(),
            described: None,
            statement: None,
            lacks_rules_because: None,
            reference: None,
            generators: Vec::new(),
            validators: Vec::new(),
            judging: Judging::Compare(Comparison::default()),
            several_answers: None,
            checker_stands_alone: false,
            published: false,
            copied_from: None,
            sources: Vec::new(),
            domain: None,
            largest_values: DEFAULT_LARGEST_VALUES,
            defines: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Replaces the description, as when the user narrows the bounds. Inputs from outside it are dropped.
    pub fn redescribe(&mut self, described: Described) {
        if self.described.is_some() && described.description.notation() == Notation::Lines {
            let fits = |sample: &Sample| {
                sample.input.read().is_ok_and(|text| described.description.validate(&text).is_ok())
            };
            self.samples.retain(fits);
        }
        (self.sources, self.domain, self.described) = (Vec::new(), None, Some(described));
    }

    /// Makes this the reference, or else one of the others.
    pub(crate) fn add_reference(&mut self, reference: Reference) {
        match self.reference {
            None => self.reference = Some(reference),
            Some(_) => self.other_references.push(reference),
        }
    }

    /// Follows a judge's rules wherever the problem has none of its own.
    pub(crate) fn adopt(&mut self, judge: &'static OnlineJudge) {
        self.judge = judge;
        if let Some((time, memory)) = judge.fixed_limits {
            // The page that a problem was copied from states both.
            let is_copied = self.copied_from.is_some();
            self.limits.time = if self.states_time_limit || is_copied { self.limits.time } else { time };
            self.limits.memory =
                if self.states_memory_limit || is_copied { self.limits.memory } else { memory };
            self.unstated_limits = None;
        }
        if let Some(bytes) = judge.output_limit.filter(|_| !self.states_output_limit) {
            self.limits.output = bytes;
        }
        if let Judging::Compare(Comparison { letter_case: case @ LetterCase::Unstated, spacing, .. }) =
            &mut self.judging
            && *spacing != Spacing::Exact
        {
            *case = judge.letter_case;
        }
    }

    /// Whether a limit that its settings do not state is only the default.
    pub(crate) fn has_default_limits(&self) -> bool {
        self.copied_from.is_none()
            && self.builtin.is_none()
            && (!self.published || self.unstated_limits.is_some())
    }

    /// The sentences of its statement that its description does not keep, so that an input may be illegal.
    pub fn unread(&self) -> &[String] {
        self.described.as_ref().map_or(&[], |described| &described.unread)
    }

    /// The limits of one run of this program.
    pub fn limits_for(&self, program: &Program) -> Limits {
        let usual =
            if self.allowance { self.judge.with_allowance(self.limits, program) } else { self.limits };
        let own = self.language_limits.iter().find(|own| own.languages.contains(&&*program.language));
        Limits {
            time: own.and_then(|own| own.time).unwrap_or(usual.time),
            memory: own.and_then(|own| own.memory).unwrap_or(usual.memory),
            stack: self.judge.stack(&program.language),
            ..usual
        }
    }

    /// How the output for the sample of this name is judged. Any other input belongs to no group, so its
    /// output is wrong only if every way rejects it.
    pub fn judgings(&self, sample: Option<&str>) -> Vec<&Judging> {
        match self.groups.iter().find(|group| sample.is_some_and(|name| group.samples.contains(name))) {
            Some(group) => vec![&group.judging],
            None if self.groups.is_empty() => vec![&self.judging],
            None => self.groups.iter().map(|group| &group.judging).collect(),
        }
    }

    /// The validators, then the programs that the description's `check` lines name.
    pub fn all_validators(&self) -> impl Iterator<Item = &Validator> {
        self.validators.iter().chain(self.described.iter().flat_map(|described| &described.filters))
    }

    /// The reference's source, if it is a program.
    pub fn reference_source(&self) -> Option<&Source> {
        self.reference.as_ref()?.source()
    }

    /// Whether a judge accepted the reference.
    pub fn has_accepted_reference(&self) -> bool {
        self.reference.as_ref().is_some_and(Reference::is_accepted)
    }

    /// Whether it has nothing to judge other inputs than its samples by.
    pub(crate) fn is_only_tests(&self) -> bool {
        self.reference.is_none() && !self.has_rules()
    }

    /// Whether its description was learned from its validator.
    pub fn is_learned(&self) -> bool {
        self.grasp().is_some()
    }

    /// Whether it has a description that can make inputs at its bounds.
    pub fn knows_bounds(&self) -> bool {
        self.described.is_some() && self.grasp().is_none_or(|grasp| grasp == Grasp::Bounds)
    }

    /// The description in the statement beside it, if all of that was read.
    pub fn stated_description(&self) -> Option<String> {
        let reading = Statement::parse(self.statement.as_ref()?).ok()?.read_input().ok()?;
        reading.unread.is_empty().then_some(reading.description)
    }

    /// What the statement beside it promises of the input, which a validator may omit.
    pub fn stated_promises(&self) -> Vec<String> {
        let statement = self.statement.as_ref().and_then(|source| Statement::parse(source).ok());
        statement.map(|statement| statement.promises()).unwrap_or_default()
    }

    /// How well its description was learned, if it was.
    pub fn grasp(&self) -> Option<Grasp> {
        self.described.as_ref()?.learned
    }

    /// Whether it has a description or a generator.
    pub fn makes_inputs(&self) -> bool {
        self.described.is_some() || !self.generators.is_empty()
    }

    /// Whether anything can tell a legal input from an illegal one.
    pub fn has_rules(&self) -> bool {
        self.described.is_some() || !self.validators.is_empty()
    }
}

/// Limits that a problem sets for some languages. Each replaces the usual one, allowance and all.
#[derive(Clone, Copy, Debug)]
pub struct LanguageLimits {
    pub(crate) languages: &'static [&'static str],
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<u64>,
}

/// The files that a problem has its solutions use. `None` stands for the standard stream.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFiles {
    /// The file to read.
    pub input: Option<String>,
    /// The file to write.
    pub output: Option<String>,
}

/// Samples that are judged alike.
#[derive(Clone, Debug)]
pub struct Group {
    /// Their names.
    pub samples: HashSet<String>,
    /// How their outputs are judged.
    pub judging: Judging,
}

/// A fixed input, which is taken to be legal.
#[derive(Clone, Debug)]
pub struct Sample {
    /// What to call it, such as `samples/1.in`.
    pub name: String,
    /// The input.
    pub input: Content,
    /// The right output; without one the reference answers.
    pub answer: Option<Content>,
}

/// The bodies of single cases, without the count that opens an input.
pub type Bodies = Box<dyn Iterator<Item = String> + Send>;

/// A list of cases that random testing would hardly find.
#[derive(Clone)]
pub struct CaseSource {
    /// What the list holds, in the plural: "winning hands".
    pub name: Phrase,
    /// The list for a seed.
    pub cases: fn(u64) -> Bodies,
    /// Whether the list ends and comes smallest first, so that shrinking can walk it.
    pub ordered: bool,
    /// The same case written another way, such as with its cards shuffled.
    pub vary: fn(&str, &mut Rng) -> String,
}

/// Every legal case of a problem, up to a symmetry.
#[derive(Clone)]
pub struct Domain {
    /// In what sense it is every case: "each hand in one order".
    pub sense: Phrase,
    /// How many there are.
    pub count: u64,
    /// The cases, smallest first.
    pub cases: fn() -> Bodies,
}

/// Where things outside a problem's own files are found.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// Where packages may be unpacked; anything here may be deleted between checks.
    pub cache_dir: PathBuf,
    /// Where the list of archives and their clones are kept.
    pub data_dir: PathBuf,
    /// The folder that holds `testlib.h`, from the settings.
    pub testlib: Option<PathBuf>,
    /// Whether descriptions give the lines of an input, or the arguments of a function.
    pub notation: Notation,
}
