//! Linking in the best way that this machine allows.

use std::path::PathBuf;

use banrye_text::phrase;

use super::windows::msvc;
use super::{MSVC, flags};
use crate::build::{BuildDir, BuildError, BuildRequest, Flavour};
use crate::language::native::{self, EXECUTABLE, HostObject};

#[derive(Clone, Copy, PartialEq)]
struct LinkOptions<'a> {
    linker: Option<&'a str>,
    /// A static program starts twice as fast.
    is_static: bool,
    hosted: bool,
}

/// Gives whether the host is linked in.
pub(super) fn link(
    request: &BuildRequest<'_>,
    dir: BuildDir<'_>,
    objects: &[PathBuf],
    host: Option<&HostObject>,
) -> Result<bool, BuildError> {
    if request.tool.maker == MSVC {
        return msvc::link(request, dir, objects).map(|_| false);
    }
    let (linker, linux) = (native::fast_linker(), cfg!(target_os = "linux"));
    // gdb learns how to show a vector from the shared standard library.
    let is_static = cfg!(windows) || (linux && request.flavour != Flavour::Debug);
    let best = LinkOptions { linker: linker.as_deref(), is_static, hosted: host.is_some() };
    let mut ways = vec![
        best,
        LinkOptions { linker: None, ..best },
        LinkOptions { linker: None, is_static: false, ..best },
        LinkOptions { linker: None, is_static: false, hosted: false },
    ];
    ways.dedup();
    let sanitized = request.flavour.is_sanitized() && request.tool.has_sanitizers;
    let linked = first_that_builds(ways, |way| {
        let mut call = request.tool.call().args(objects).args(way.linker);
        call = call.args(host.filter(|_| way.hosted).map(HostObject::object));
        call = match (sanitized, way.is_static) {
            (true, _) => call.args(flags::sanitizers(request)).args(linux.then_some("-no-pie")),
            (false, true) => call.arg("-static"),
            (false, false) => call,
        };
        if sanitized && way.is_static && request.tool.maker == super::GCC {
            call = call.args(["-static-libasan", "-static-libubsan"]);
        }
        let own = flags::own_flags(request).filter(|flag| !(sanitized && *flag == "-static"));
        // Compilers for Windows link both by themselves, and some refuse the flags.
        let libraries = ["-pthread", "-lm"].into_iter().filter(|_| !cfg!(windows));
        dir.run(call.args(own).args(libraries).arg("-o").arg(dir.root.join(EXECUTABLE)))
    });
    match linked {
        Err(BuildError::Compile { output, .. })
            if sanitized
                && pattern!(r"(?i)(cannot (find|open)|not found).*(asan|ubsan)").is_match(&output) =>
        {
            Err(BuildError::Unable(phrase!(
                "the compiler's sanitizer libraries are missing; install libasan and libubsan (for Clang, compiler-rt) to find undefined behaviour",
                "컴파일러의 새니타이저 라이브러리가 없습니다. 정의되지 않은 동작을 찾으려면 libasan과 libubsan(Clang은 compiler-rt)을 설치하세요"
            )))
        }
        Err(BuildError::Compile { output, hints }) => {
            let object = super::objects::object("0", &request.tool, dir).display().to_string();
            Err(BuildError::Compile { output: output.replace(&object, &request.tree.staged_name), hints })
        }
        linked => linked.map(|way| way.hosted),
    }
}

/// The first of `ways` that builds, or the failure of the last, which is the plainest.
fn first_that_builds<'a>(
    ways: Vec<LinkOptions<'a>>,
    build: impl Fn(&LinkOptions<'a>) -> Result<String, BuildError>,
) -> Result<LinkOptions<'a>, BuildError> {
    let mut failure = BuildError::Cancelled;
    for way in ways {
        match build(&way) {
            Ok(_) => return Ok(way),
            Err(error @ BuildError::Compile { .. }) => failure = error,
            Err(error) => return Err(error),
        }
    }
    Err(failure)
}
