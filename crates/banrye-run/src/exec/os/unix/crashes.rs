//! What the signal that ended a program means.

use std::path::Path;

use banrye_text::{Phrase, phrase};

use super::elf;

pub(crate) const BAD_ADDRESS: i32 = libc::SIGSEGV;
pub(crate) const BAD_ARITHMETIC: i32 = libc::SIGFPE;
pub(crate) const BAD_INSTRUCTION: i32 = libc::SIGILL;
pub(crate) const ABORT: i32 = libc::SIGABRT;

/// Any machine can reserve this much for a program's static arrays.
const ALWAYS_LOADABLE: u64 = 2 << 30;

/// A signal as people search for it.
pub(crate) fn crash_name(signal: i32) -> String {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV (segmentation fault)",
        libc::SIGABRT => "SIGABRT (aborted)",
        libc::SIGFPE => "SIGFPE (integer division by zero, or its overflow)",
        libc::SIGBUS => "SIGBUS (bus error)",
        libc::SIGILL => "SIGILL (illegal instruction)",
        libc::SIGTRAP => "SIGTRAP (trap)",
        libc::SIGSYS => "SIGSYS (forbidden system call)",
        libc::SIGKILL => "SIGKILL (killed)",
        libc::SIGTERM => "SIGTERM (terminated)",
        libc::SIGPIPE => "SIGPIPE (broken pipe)",
        _ => return format!("signal {signal}"),
    };
    name.to_owned()
}

pub(in crate::exec) fn is_output_limit(signal: i32) -> bool {
    signal == libc::SIGXFSZ
}

/// Why the signal is no fault of the program. Whenever we kill a program, its ending names a limit instead.
pub(in crate::exec) fn machine_fault(signal: i32) -> Option<Phrase> {
    (signal == libc::SIGKILL).then(killed)
}

/// For a program or its warden, which are the first that the kernel kills when memory runs out.
pub(super) fn killed() -> Phrase {
    phrase!(
        "a run was killed (SIGKILL), most likely because the machine is out of memory; close other programs, or use fewer --jobs",
        "실행이 강제로 종료되었습니다(SIGKILL). 컴퓨터의 메모리가 부족한 것 같습니다. 다른 프로그램을 닫거나 --jobs를 줄이세요"
    )
}

/// The kernel kills a program whose static arrays it cannot reserve, before it can read.
pub(in crate::exec) fn was_too_large_to_load(executable: &Path, signal: i32, memory: u64) -> bool {
    signal == libc::SIGSEGV
        && elf::memory_size(executable).is_some_and(|size| size > memory.max(ALWAYS_LOADABLE))
}
