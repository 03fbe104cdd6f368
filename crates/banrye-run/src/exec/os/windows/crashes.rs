//! What the status with which Windows ended a program means. It takes the place of a signal.

use std::path::Path;

use banrye_text::{Phrase, phrase};
use windows_sys::Win32::Foundation as status;

use crate::exec::Ending;

pub(crate) const BAD_ADDRESS: i32 = status::STATUS_ACCESS_VIOLATION;
pub(crate) const BAD_ARITHMETIC: i32 = status::STATUS_INTEGER_DIVIDE_BY_ZERO;
pub(crate) const BAD_INSTRUCTION: i32 = status::STATUS_ILLEGAL_INSTRUCTION;
/// Despite its name, this is how Microsoft's C library carries out `abort`.
pub(crate) const ABORT: i32 = status::STATUS_STACK_BUFFER_OVERRUN;

/// The codes of C++ exceptions under MSVC and under GCC. They end in the letters `msc` and `GCC`.
const MSVC_EXCEPTION: i32 = 0xE06D_7363_u32 as i32;
const GCC_EXCEPTION: i32 = 0x2047_4343;

/// How a process with this exit code ended. A judge sees only the lowest byte of a program's own code.
pub(super) fn ending(code: i32) -> Ending {
    let is_system_error = code as u32 >> 24 == 0xC0;
    if is_system_error || words(code).is_some() {
        Ending::Signalled(code)
    } else {
        Ending::Exited(code & 0xff)
    }
}

fn words(status: i32) -> Option<&'static str> {
    Some(match status {
        BAD_ADDRESS | status::STATUS_GUARD_PAGE_VIOLATION => "access violation (segmentation fault)",
        status::STATUS_STACK_OVERFLOW => "stack overflow",
        BAD_ARITHMETIC => "integer division by zero",
        status::STATUS_INTEGER_OVERFLOW => "overflow in an integer division",
        BAD_INSTRUCTION | status::STATUS_PRIVILEGED_INSTRUCTION => "illegal instruction",
        status::STATUS_BREAKPOINT => "trap",
        status::STATUS_HEAP_CORRUPTION => "heap corruption (a write out of bounds, or a double free)",
        status::STATUS_DATATYPE_MISALIGNMENT => "misaligned access",
        ABORT | status::STATUS_FATAL_APP_EXIT => "aborted (an uncaught exception, or a failed check)",
        status::STATUS_INVALID_CRUNTIME_PARAMETER => "a bad argument to a library function",
        MSVC_EXCEPTION | GCC_EXCEPTION => "uncaught C++ exception",
        _ => return None,
    })
}

/// A status in words, with the code that people search for.
pub(crate) fn crash_name(status: i32) -> String {
    format!("{}, {status:#010X}", words(status).unwrap_or("ended by Windows"))
}

/// Only a sample or the run's end shows that a program wrote too much.
pub(in crate::exec) fn is_output_limit(_status: i32) -> bool {
    false
}

/// Why the status is no fault of the program.
pub(in crate::exec) fn machine_fault(status: i32) -> Option<Phrase> {
    match status {
        status::STATUS_DLL_NOT_FOUND
        | status::STATUS_ENTRYPOINT_NOT_FOUND
        | status::STATUS_INVALID_IMAGE_FORMAT => Some(phrase!(
            "a program could not start, as a DLL that it needs is missing or is another compiler's ({status:#010X}); put your compiler's `bin` folder first on PATH",
            "필요한 DLL이 없거나 다른 컴파일러의 것이어서 프로그램을 시작하지 못했습니다({status:#010X}). 컴파일러의 `bin` 폴더를 PATH의 맨 앞에 두세요"
        )),
        status::STATUS_DLL_INIT_FAILED | status::STATUS_ACCESS_DENIED | status::STATUS_VIRUS_INFECTED => {
            Some(phrase!(
                "Windows would not start a program ({status:#010X}); check your antivirus, or use fewer --jobs",
                "Windows가 프로그램을 시작해 주지 않았습니다({status:#010X}). 백신 설정을 확인하거나 --jobs를 줄이세요"
            ))
        }
        status::STATUS_CONTROL_C_EXIT => {
            Some(phrase!("a run was ended from the console", "실행이 콘솔에서 중단되었습니다"))
        }
        _ => None,
    }
}

/// Windows gives this status to a program whose static arrays it cannot make room for.
pub(in crate::exec) fn was_too_large_to_load(_executable: &Path, status: i32, _memory: u64) -> bool {
    status == status::STATUS_NO_MEMORY
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_of_the_programs_own_is_no_crash() {
        assert_eq!([0, 3, -1, 256].map(ending), [0, 3, 255, 0].map(Ending::Exited));
        assert_eq!(ending(BAD_ADDRESS), Ending::Signalled(BAD_ADDRESS));
        assert_eq!(crash_name(status::STATUS_STACK_OVERFLOW), "stack overflow, 0xC00000FD");
    }
}
