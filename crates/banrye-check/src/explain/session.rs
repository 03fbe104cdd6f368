//! What all explanations of one check share.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;

use banrye_edit::{Code, Dialect};
use banrye_run::{Cancel, Program};
use banrye_text::{Phrase, phrase};

use crate::programs::Programs;
use crate::report::Event;
use crate::search::Options;
use crate::search::jury::Jury;
use crate::search::worker::Worker;

#[derive(Clone, Copy)]
pub(crate) struct Session<'a> {
    pub(crate) jury: &'a Jury<'a>,
    pub(crate) programs: &'a Programs<'a>,
    pub(crate) solution: &'a Program,
    pub(crate) options: &'a Options,
    pub(crate) warm_is_trusted: &'a AtomicBool,
    pub(crate) cancel: &'a Cancel,
    pub(crate) events: &'a Sender<Event>,
}

impl<'a> Session<'a> {
    /// A worker on these programs. Nothing that it sees accuses the solution, so its warm runs are not audited.
    pub(super) fn worker<'w>(&self, programs: &'w Programs<'_>, number: usize) -> Worker<'w>
    where
        'a: 'w,
    {
        let mut worker = Worker::new(programs, number, self.warm_is_trusted).without_audits();
        worker.cancel = self.cancel.clone();
        worker
    }

    /// The solution's parsed source.
    pub(super) fn code(&self) -> Result<Code, Phrase> {
        let dialect = Dialect::named(&self.solution.language).ok_or_else(|| {
            phrase!(
                "lines can be ranked only in Python, Java, C, C++ and JavaScript",
                "Python, Java, C, C++, JavaScript에서만 줄을 찾을 수 있습니다"
            )
        })?;
        Code::parse(dialect, self.solution.source_text()).ok_or_else(|| {
            phrase!("the source has no statement that can be traced", "추적할 수 있는 문장이 소스에 없습니다")
        })
    }

    /// A line of the solution, by its number from 1.
    pub(super) fn line(&self, number: u32) -> String {
        line_of(self.solution.source_text(), number)
    }
}

pub(super) fn line_of(source: &str, number: u32) -> String {
    source.lines().nth((number as usize).saturating_sub(1)).unwrap_or_default().to_owned()
}
