//! Endings that are the machine's doing. They are errors, since a verdict would blame the program.

use banrye_text::{Phrase, clip, phrase, visible};

use super::{Ending, Launch, Limits, Run, os};

/// What a JVM says if it ends before it has loaded the program.
const JVM_DID_NOT_START: [&str; 2] =
    ["Error occurred during initialization of VM", "Error: Could not create the Java Virtual Machine"];

/// Why the run says nothing about the program, if that is so.
pub(super) fn of(launch: &Launch, run: &Run, limits: Limits) -> Option<Phrase> {
    match run.ending {
        Ending::Signalled(signal) => os::machine_fault(signal),
        // Only the bound on wall time ends a program that still has time left.
        Ending::TimeLimit if run.time <= limits.time => Some(phrase!(
            "a program waited so long for a core or a disk that it could not be timed; try again when the machine is less busy",
            "프로그램이 CPU나 디스크를 너무 오래 기다려서 시간을 잴 수 없었습니다. 컴퓨터가 덜 바쁠 때 다시 시도하세요"
        )),
        Ending::Exited(1) if matches!(launch, Launch::Java { .. }) => jvm_refusal(&run.stderr),
        _ => None,
    }
}

fn jvm_refusal(stderr: &[u8]) -> Option<Phrase> {
    let stderr = String::from_utf8_lossy(stderr);
    stderr.lines().find(|line| JVM_DID_NOT_START.iter().any(|sign| line.starts_with(sign)))?;
    let said =
        stderr.lines().filter(|line| !line.contains(" VM warning: ")).take(3).collect::<Vec<_>>().join("; ");
    let said = visible(&clip(&said, 300)).into_owned();
    Some(phrase!(
        "Java could not start ({said}); check the memory limit, `ulimit -v` and the JDK",
        "Java를 시작하지 못했습니다({said}). 메모리 제한, `ulimit -v`, JDK를 확인하세요"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A real run takes over a minute to get there.
    #[test]
    fn a_program_that_was_starved_of_its_time_is_not_too_slow() {
        let limits = Limits::default();
        let is_fault = |time| {
            let run = Run::new(Ending::TimeLimit, time);
            of(&Launch::Command { argv: Vec::new() }, &run, limits).is_some()
        };
        assert!(is_fault(limits.time / 2) && !is_fault(limits.time * 2));
    }
}
