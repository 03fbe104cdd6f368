//! Internal to banrye: building programs and running them under limits.

mod exec;

pub use exec::{
    Canceller, Ending, Job, Launch, Limits, Run, RunError, Runner, RunnerOptions, catch_interrupt, contain_builds,
    containment_gaps, interrupted,
};
