//! C and C++ on Windows, made to mean what they mean on a judge.
//!
//! Most judges run GCC on Linux. Here `long` is half as wide, some of the C library is missing, and there may be no
//! sanitizers, while Microsoft's additions compile although a judge would refuse them. None of these differences
//! may pass for a fault of the program, nor hide one in silence.

pub(super) mod checks;
pub(super) mod msvc;
pub(super) mod wide_long;

use banrye_text::{Phrase, phrase};

use super::{GCC, MSVC};
use crate::build::BuildRequest;
use crate::install::INSTALL_MINGW;

/// What glibc has, and fast input often uses, in terms of what Windows has.
pub(super) const MACROS: [&str; 13] = [
    "getchar_unlocked=getchar",
    "putchar_unlocked=putchar",
    "getc_unlocked=getc",
    "putc_unlocked=putc",
    "fgets_unlocked=fgets",
    "fputs_unlocked=fputs",
    "fread_unlocked=fread",
    "fwrite_unlocked=fwrite",
    "_USE_MATH_DEFINES=",
    "_CRT_SECURE_NO_WARNINGS=",
    "NOMINMAX=",
    // MinGW's own `printf` knows `%Lf` and `%zu`, and prints exponents as C says.
    "__USE_MINGW_ANSI_STDIO=1",
    // Without this, a validator that uses testlib wants every line to end in `\r\n`.
    "FOR_LINUX=",
];

/// Why this compiler, and not the program, is to blame for these errors, if that is so.
pub(in crate::language) fn lacking(request: &BuildRequest<'_>, output: &str) -> Option<Phrase> {
    let errors: String =
        output.lines().filter(|line| line.contains("error")).flat_map(|line| [line, "\n"]).collect();
    let only_unix = pattern!(
        r"\bsys/(?:mman|resource|wait|syscall|uio)\.h|\b(?:u_int\d+_t|uint|ulong|drand48|getrusage)['’] (?:was not|does not|has not)|std::os::unix|could not find `(?:unix|fd)` in `os`"
    );
    if let Some(found) = only_unix.find(&errors) {
        let said = errors[..found.end()].lines().last().unwrap_or_default();
        return Some(phrase!(
            "the program uses a part of Linux, which judges have and Windows lacks ({said}); do without it, or run banrye under WSL",
            "프로그램이 채점 서버에는 있고 Windows에는 없는 Linux 기능을 씁니다({said}). 그 기능을 빼거나 WSL에서 banrye를 실행하세요"
        ));
    }
    let only_gcc =
        pattern!(r"__int128|__builtin_\w+|__gcd|__lg|__gnu_\w+|__attribute__|\bext/\w+|\bC2131\b|\bC2057\b");
    let is_narrow = errors.contains("__int128");
    let name = only_gcc.find(&errors).filter(|_| request.tool.maker != GCC || is_narrow)?.as_str();
    let name = if name.starts_with('C') { "int a[n]" } else { name };
    let maker = if request.tool.maker == MSVC { "Visual Studio" } else { &request.tool.maker };
    Some(phrase!(
        "the program uses `{name}`, which a judge's GCC has and this {maker} lacks; install a 64-bit GCC: {INSTALL_MINGW}",
        "프로그램이 쓰는 `{name}`은(는) 채점 서버의 GCC에는 있고 이 {maker}에는 없습니다. 64비트 GCC를 설치하세요: {INSTALL_MINGW}"
    ))
}
