//! C and C++ on Windows, made to mean what they mean on a judge.
//!
//! Most judges run GCC on Linux. Here `long` is half as wide, some of the C library is missing, and there may be no
//! sanitizers, while Microsoft's additions compile although a judge would refuse them. None of these differences
//! may pass for a fault of the program, nor hide one in silence.

pub(super) mod checks;
pub(super) mod msvc;
pub(super) mod wide_long;

use banrye_text::{Phrase, phrase};

use crate::build::Tool;
use crate::install::INSTALL_MINGW;
use crate::language::libraries::needs_linux;

/// What glibc has, and fast input often uses, in terms of what Windows has.
const UNLOCKED: [&str; 8] = [
    "getchar_unlocked=getchar",
    "putchar_unlocked=putchar",
    "getc_unlocked=getc",
    "putc_unlocked=putc",
    "fgets_unlocked=fgets",
    "fputs_unlocked=fputs",
    "fread_unlocked=fread",
    "fwrite_unlocked=fwrite",
];

const MACROS: [&str; 5] = [
    "_USE_MATH_DEFINES=",
    "_CRT_SECURE_NO_WARNINGS=",
    "NOMINMAX=",
    // MinGW's own `printf` knows `%Lf` and `%zu`, and prints exponents as C says.
    "__USE_MINGW_ANSI_STDIO=1",
    // Without this, a validator that uses testlib wants every line to end in `\r\n`.
    "FOR_LINUX=",
];

/// The macros that make a source compile as on a judge. One that supplies the missing functions itself keeps its own.
pub(super) fn macros(text: &str) -> impl Iterator<Item = &str> {
    let has_its_own = pattern!(r"\b(?:int|void|char|size_t)\s+\w+_unlocked\s*\(").is_match(text);
    MACROS.iter().chain(UNLOCKED.iter().filter(move |_| !has_its_own)).copied()
}

/// The flags that make MinGW's GCC compute as a judge's does.
pub(super) fn gcc_flags(tool: &Tool) -> impl Iterator<Item = &'static str> {
    // GCC misaligns the stack for AVX here (its bug 54412). Assemblers as old as GCC 12 can make up for that.
    let unaligned = (tool.major() >= 12).then_some("-Wa,-muse-unaligned-vector-move");
    // A 32-bit compiler would otherwise round doubles in the x87's way.
    ["-msse2", "-mfpmath=sse"].into_iter().chain(unaligned)
}

/// The text without `system("pause")` and `system("cls")`, which print here and do nothing on a judge.
pub(super) fn without_console_commands(text: &str) -> String {
    pattern!(r#"(?i)\b(system *\( *)"(?:pause|cls)\b[^"\n]*""#).replace_all(text, "${1}0").into_owned()
}

/// Why this compiler, and not the program, is to blame for these errors, if that is so.
pub(in crate::language) fn lacking(output: &str) -> Option<Phrase> {
    let only_unix = pattern!(
        r"\bsys/(?:mman|resource|wait|syscall|uio)\.h|\b(?:u_int\d+_t|uint|ulong|drand48|getrusage)['’] (?:was not|does not|has not)|find `(?:unix|fd)` in `os`"
    );
    // Each compiler's way to say that it does not know a name. Visual Studio's words may be translated.
    let is_unknown = pattern!(
        r"undeclared|unknown|no member|not found|not supported|was not declared|does not name|before .__int128|\bC(?:1083|2039|2065|2146|3861|4235)\b"
    );
    let only_gcc =
        pattern!(r"\b(?:__u?int128|__builtin_\w+|__gcd|__lg|__gnu_\w+|__attribute__|ext/\w+|unistd\.h)");
    // An array whose length is a variable.
    let is_variable_array = pattern!(r"\bC(?:2131|2057)\b");
    output.lines().filter(|line| line.contains("error")).find_map(|said| {
        if only_unix.is_match(said) {
            return Some(needs_linux(said));
        }
        ((only_gcc.is_match(said) && is_unknown.is_match(said)) || is_variable_array.is_match(said)).then(|| {
            phrase!(
                "the program seems to use something that a judge's GCC has and this compiler lacks; install a 64-bit GCC: {INSTALL_MINGW}\n{said}",
                "프로그램이 채점 서버의 GCC에는 있고 이 컴파일러에는 없는 기능을 쓰는 것 같습니다. 64비트 GCC를 설치하세요: {INSTALL_MINGW}\n{said}"
            )
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_judge_would_take_is_blamed_on_the_compiler() {
        let cases = [
            ("a.cpp:1:10: fatal error: sys/mman.h: No such file or directory", Some("WSL")),
            ("a.cpp:3:1: error: '__int128' is not supported on this target", Some("64-bit GCC")),
            ("a.cpp:3:9: error: use of undeclared identifier '__gcd'", Some("64-bit GCC")),
            ("a.cpp(3): error C3861: '__builtin_popcount': 식별자를 찾을 수 없습니다.", Some("64-bit GCC")),
            ("a.cpp(4): error C2131: expression did not evaluate to a constant", Some("64-bit GCC")),
            ("a.cpp:3:9: error: no matching function for call to '__gcd(int&, long long int&)'", None),
            (
                "a.cpp:4:8: error: ambiguous overload for 'operator<<' (operand types are 'std::ostream' and '__int128')",
                None,
            ),
            ("a.cpp:4:8: error: 'cnt' was not declared in this scope", None),
        ];
        for (said, remedy) in cases {
            let found = lacking(said).map(|advice| advice.english().to_owned());
            assert_eq!(found.is_some(), remedy.is_some(), "{said}");
            assert!(found.unwrap_or_default().contains(remedy.unwrap_or_default()), "{said}");
        }
    }
}
