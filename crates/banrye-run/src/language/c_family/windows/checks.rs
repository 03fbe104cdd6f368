//! What stands in for sanitizers where the compiler has none, as MinGW's GCC never does.
//!
//! The standard library checks its own indices. The compiler still adds UBSan's checks, which call a few
//! functions of ours in place of its library. Only reads and writes through bare pointers go unseen.

use std::fs;
use std::path::PathBuf;

use banrye_text::{Phrase, phrase};

use super::super::{GCC, MSVC, objects};
use super::msvc;
use crate::build::{BuildDir, BuildError, BuildRequest, Call, Tool, ToolRunner};

pub(in crate::language) const SOURCE: &str = include_str!("../../../../checks/checks.c");
pub(in crate::language::c_family) const HEADER: &str = include_str!("../../../../checks/checks.h");
const HEADER_NAME: &str = "banrye-checks.h";

/// Whether the compiler can build a program under its sanitizers, and that program starts.
pub(in crate::language::c_family) fn has_sanitizers(tool: &Tool, runner: ToolRunner<'_>) -> bool {
    let attempt = || -> Result<String, BuildError> {
        let folder = tempfile::tempdir()?;
        let dir = BuildDir { root: folder.path(), cwd: folder.path(), runner };
        fs::write(dir.root.join("trial.c"), "int main(void) { return 0; }\n")?;
        let flags = match &*tool.maker {
            MSVC => ["/nologo", "/fsanitize=address", "/Fetrial.exe"],
            _ => ["-fsanitize=address,undefined", "-o", "trial.exe"],
        };
        dir.run(tool.call().args(flags).arg("trial.c"))?;
        dir.run(
            Call::new(dir.root.join("trial.exe"))
                .env("PATH", std::env::join_paths(&tool.dll_folders).unwrap_or_default()),
        )
    };
    tool.maker != GCC && attempt().is_ok()
}

/// The flags of GCC and Clang that add the checks which `checks.c` reports.
pub(in crate::language::c_family) fn flags(tool: &Tool) -> &'static [&'static str] {
    match tool.major() {
        ..5 => &[],
        5..7 => &["-fsanitize=signed-integer-overflow,integer-divide-by-zero,bounds,return"],
        _ => &["-fsanitize=signed-integer-overflow,integer-divide-by-zero,bounds,return,null,shift-exponent"],
    }
}

/// The header that sends the checks of Microsoft's and LLVM's libraries to `checks.c`. GCC's needs none.
pub(in crate::language::c_family) fn header(
    request: &BuildRequest<'_>,
    dir: BuildDir<'_>,
) -> Option<PathBuf> {
    (cfg!(windows) && request.flavour.is_sanitized() && request.tool.maker != GCC)
        .then(|| dir.root.join(HEADER_NAME))
}

/// Compiles our functions, and gives the object.
pub(in crate::language::c_family) fn object(
    request: &BuildRequest<'_>,
    dir: BuildDir<'_>,
) -> Result<PathBuf, BuildError> {
    let (source, object) =
        (dir.root.join("banrye-checks.c"), objects::object("banrye-checks", &request.tool, dir));
    fs::write(&source, SOURCE)?;
    let only_library = request.tool.has_sanitizers.then_some("-DBANRYE_HAS_UBSAN");
    let call = match &*request.tool.maker {
        MSVC => msvc::plain_c(&request.tool),
        _ => request.tool.call().args(["-x", "c", "-c"]),
    };
    dir.run(objects::to_object(call.args(only_library).arg(source), &request.tool, &object))?;
    Ok(object)
}

/// What a learner should know of a compiler without sanitizers.
pub(in crate::language) fn gap(tool: &Tool) -> Phrase {
    let maker = &tool.maker;
    let remedy = match &**maker {
        MSVC => phrase!(
            "add \"C++ AddressSanitizer\" in the Visual Studio Installer",
            "Visual Studio Installer에서 \"C++ AddressSanitizer\"를 추가하세요"
        ),
        _ => phrase!(
            "install llvm-mingw (winget install MartinStorsjo.LLVM-MinGW.UCRT) and name its clang++ as `compiler` under [languages.cpp]",
            "llvm-mingw를 설치하고(winget install MartinStorsjo.LLVM-MinGW.UCRT) 그 clang++를 [languages.cpp]의 `compiler`에 지정하세요"
        ),
    };
    phrase!(
        "this {maker} has no sanitizers, so lighter checks stand in, which miss bad memory access through pointers; to get them, {remedy}",
        "이 {maker}에는 새니타이저가 없어 가벼운 검사로 대신합니다. 포인터를 통한 잘못된 메모리 접근은 놓칩니다. 새니타이저를 쓰려면 {remedy}"
    )
}
