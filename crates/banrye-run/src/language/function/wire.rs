//! What banrye and a driver say to each other.
//!
//! Standard input is a header line, and then the calls as the user sees them, in JSON without spaces. The header
//! is `[class, is design, place of the answering argument or -1, [[name, [kinds], kind of result], …]]`. A kind
//! is `list`, `tree`, `float` or `nothing`, after a `[` for each list around it, or is empty if JSON says it all.
//! A driver that needs the right answers, to know how long an array is, finds them after a record separator.
//!
//! When all calls have returned, the driver writes one record to standard output: a separator and `banrye`, a
//! line for each call, and a separator. A line is the result, and after a tab the answering argument. All other
//! output is the solution's own, so no way of printing can be taken for an answer.

use std::sync::Arc;

use banrye_call::{Answer, Function, Interface, Type, Value};
use serde_json::json;

use crate::{Job, Run};

const SEPARATOR: u8 = 0x1e;
const RECORD: &[u8] = b"\x1ebanrye\n";

#[derive(Clone, Debug)]
pub(crate) struct Wire {
    interface: Arc<Interface>,
    header: String,
}

impl Wire {
    /// `outer_class` holds the functions that the source puts in no class.
    pub(super) fn new(interface: Arc<Interface>, outer_class: Option<&str>) -> Self {
        let signature = |function: &Function| {
            let kinds: Vec<_> = function.parameters.iter().map(|parameter| kind(&parameter.kind)).collect();
            json!([function.name, kinds, kind(&function.result.kind)])
        };
        let functions: Vec<_> =
            [&interface.entry].into_iter().chain(interface.methods.iter().flatten()).map(signature).collect();
        let answering = match interface.answer {
            Answer::Returned => -1,
            Answer::InArgument(place) | Answer::InStartOf(place) => place as i64,
        };
        let class = interface.class.as_deref().or(outer_class);
        Self {
            header: format!("{}\n", json!([class, interface.methods.is_some(), answering, functions])),
            interface,
        }
    }

    pub(crate) fn interface(&self) -> &Interface {
        &self.interface
    }

    /// The driver's standard input.
    pub(crate) fn feed(&self, job: &Job<'_>) -> Vec<u8> {
        match job.answer.filter(|_| self.interface.returns_bare_array()) {
            Some(answer) => [self.header.as_bytes(), job.input, &[SEPARATOR], answer].concat(),
            None => [self.header.as_bytes(), job.input].concat(),
        }
    }

    /// Leaves only the answers in a run's standard output, and moves the rest to what it printed.
    pub(crate) fn take_answers(&self, run: &mut Run) {
        run.printed = std::mem::take(&mut run.stdout);
        let Some(start) = memchr::memmem::rfind(&run.printed, RECORD) else { return };
        let Some(length) = memchr::memchr(SEPARATOR, &run.printed[start + 1..]) else { return };
        run.stdout = run.printed[start + RECORD.len()..=start + length].to_vec();
        run.printed.drain(start..start + length + 2);
        if self.interface.answer != Answer::Returned {
            let lines = String::from_utf8_lossy(&run.stdout);
            run.stdout =
                lines.lines().map(|line| self.answer_in(line) + "\n").collect::<String>().into_bytes();
        }
    }

    fn answer_in(&self, line: &str) -> String {
        let (result, argument) = line.split_once('\t').unwrap_or((line, line));
        let Answer::InStartOf(_) = self.interface.answer else { return argument.to_owned() };
        let start = || Some(Value::parse(argument).ok()?.items()?.get(..result.parse().ok()?)?.to_vec());
        start().map_or_else(|| result.to_owned(), |items| Value::List(items).to_string())
    }
}

fn kind(kind: &Type) -> String {
    let (item, depth) = kind.innermost();
    let name = match item {
        Type::LinkedList => "list",
        Type::Tree => "tree",
        Type::Float => "float",
        Type::Nothing => "nothing",
        _ => return String::new(),
    };
    "[".repeat(depth) + name
}
