//! Building and running a copy of the solution that has probes, and perhaps edits, in it.

use banrye_edit::{Code, Edit, EditKind, Owner, PROBE_FILE, ProbeMode};
use banrye_run::{BuildError, Job, Limits, Run};
use tracing::debug;

use super::session::Session;
use crate::programs::Programs;
use crate::search::Role;
use crate::search::input::Input;
use crate::search::worker::{Start, Stop, Worker};

/// A compiler reports its errors in stages, so it may take a few builds to be rid of them all.
const MAX_BUILDS: usize = 5;

/// A probed copy that has compiled.
pub(super) struct ProbedCopy<'a> {
    pub(super) programs: Programs<'a>,
    /// The edits that it holds, by their places in the list of all.
    pub(super) edits: Vec<usize>,
    /// The steps that could not take a probe.
    pub(super) left_out: Vec<usize>,
    role: Role,
    steps: usize,
}

impl<'a> ProbedCopy<'a> {
    /// Builds it in this role with as many of the `wanted` among `all` edits as will compile.
    pub(super) fn build(
        session: &Session<'a>,
        code: &Code,
        role: Role,
        (all, wanted): (&[Edit], &[usize]),
        left_out: &[usize],
    ) -> Option<Self> {
        let (mut edits, mut left_out) = (wanted.to_vec(), left_out.to_vec());
        for _ in 0..MAX_BUILDS {
            edits.retain(|&at| all[at].step.is_some_and(|step| !left_out.contains(&step)));
            let probed = code.probed(&edits.iter().map(|&at| &all[at]).collect::<Vec<_>>(), &left_out);
            let programs = session.programs.rewritten(&probed.text, probed.companion, session.cancel);
            let message = match programs.program(role)? {
                Ok(_) => return Some(Self { programs, edits, left_out, role, steps: code.steps().len() }),
                Err(BuildError::Compile { output, .. }) => output,
                Err(_) => return None,
            };
            let (mut broken_edits, mut broken_steps) = (Vec::new(), Vec::new());
            for owner in probed.blamed(message, &programs.solution_name()) {
                match owner {
                    Owner::Edit(at) => broken_edits.push(edits[at]),
                    Owner::Step(step) => broken_steps.push(step),
                }
            }
            let first = message.lines().find(|line| line.to_lowercase().contains("error"));
            debug!(edits = edits.len(), blamed = broken_edits.len(), first, "a probed copy did not compile");
            // An edit of the flow can leave a variable unset or a result missing, far from its own line.
            let moves_control = |at: &usize| matches!(all[*at].kind, EditKind::Flow | EditKind::Deletion);
            match () {
                () if !broken_edits.is_empty() => edits.retain(|at| !broken_edits.contains(at)),
                () if !broken_steps.is_empty() => left_out.extend(broken_steps),
                () if edits.iter().any(moves_control) => edits.retain(|at| !moves_control(at)),
                () if edits.len() > 1 => edits.truncate(edits.len() / 2),
                () => break,
            }
        }
        None
    }

    /// Makes one run on a worker of its [`programs`](Self::programs).
    pub(super) fn run(
        &self,
        worker: &mut Worker<'_>,
        input: &Input,
        orders: ProbeMode,
        limits: Limits,
    ) -> Result<Run, Stop> {
        let start = if matches!(orders, ProbeMode::Time(_)) { Start::Fresh } else { Start::Warm };
        let orders = orders.text(self.steps);
        worker.run(self.role, Job { files: &[(PROBE_FILE, orders.as_bytes())], ..input.job(limits) }, start)
    }
}
