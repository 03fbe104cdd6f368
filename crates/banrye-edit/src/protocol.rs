//! What banrye and a probe say to each other.
//!
//! A run finds its orders in a file of its working folder, as five numbers: the mode, the number of steps, the
//! edited step, the edit, and a budget. Under mode 0 the probe only switches the edit on. Under mode 1 it also
//! reports a step each time that its count doubles. In both the budget is a number of steps, which ends an
//! endless loop far sooner than a clock could. Under mode 2 the budget is in milliseconds, and the probe reports
//! each step's time at the end, in a unit of its own choosing.
//!
//! A report is a line of standard error: a record separator, the step, a space and the amount.

/// The name of the file that holds a run's orders.
pub const PROBE_FILE: &str = "banrye_probe";
/// The exit code of a run that has spent its budget.
pub const SPENT_EXIT_CODE: i32 = 113;

/// What a run of a probed copy is to do.
#[derive(Clone, Copy, Debug)]
pub enum ProbeMode {
    /// Run with one edit in force, by its place among those of the copy.
    Edit {
        /// The edit's step.
        step: usize,
        /// The edit.
        edit: usize,
        /// The most steps that the run may take.
        budget: u64,
    },
    /// Count the steps, up to this many in all.
    Count(u64),
    /// Time the steps, for at most this many milliseconds. It takes a fresh process.
    Time(u64),
}

impl ProbeMode {
    /// The text of the file, for a source of so many steps.
    pub fn text(self, steps: usize) -> String {
        match self {
            Self::Edit { step, edit, budget } => format!("0 {steps} {step} {edit} {budget}"),
            Self::Count(budget) => format!("1 {steps} -1 0 {budget}"),
            Self::Time(budget) => format!("2 {steps} -1 0 {budget}"),
        }
    }
}

/// What a run reported of each of so many steps: its time, or its count rounded down to a power of two.
pub fn readings(stderr: &[u8], steps: usize) -> Vec<u64> {
    let mut amounts = vec![0; steps];
    for report in String::from_utf8_lossy(stderr).split('\x1e').skip(1) {
        let read = |(step, amount): (&str, &str)| step.parse::<usize>().ok().zip(amount.parse().ok());
        let reading = report.lines().next().and_then(|line| line.split_once(' ')).and_then(read);
        if let Some((step, amount)) = reading.filter(|(step, _)| *step < steps) {
            amounts[step] = amount;
        }
    }
    amounts
}
