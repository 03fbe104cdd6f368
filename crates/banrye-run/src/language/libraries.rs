//! The libraries that some judges have. Lacking one is this machine's fault, and never the program's.

use std::path::{Path, PathBuf};

use banrye_text::{Phrase, phrase};

use crate::build::Platform;

/// Each library's name, and the name by which a program asks for it.
const PYTHON: &[(&str, &str)] = &[
    ("numpy", "numpy"),
    ("scipy", "scipy"),
    ("sortedcontainers", "sortedcontainers"),
    ("ac-library-python", "atcoder"),
    ("networkx", "networkx"),
    ("sympy", "sympy"),
    ("more-itertools", "more_itertools"),
    ("bitarray", "bitarray"),
    ("numba", "numba"),
    ("gmpy2", "gmpy2"),
];
const CPP: &[(&str, &str)] =
    &[("ac-library", "atcoder"), ("boost", "boost"), ("gmp", "gmpxx"), ("eigen", "Eigen")];
const RUST: &[(&str, &str)] = &[
    ("proconio", "proconio"),
    ("ac-library-rs", "ac_library"),
    ("itertools", "itertools"),
    ("rand", "rand"),
];

/// Modules that come with PyPy and cannot be installed into CPython.
const ONLY_IN_PYPY: [&str; 2] = ["pypyjit", "__pypy__"];

fn of(language: &str) -> &'static [(&'static str, &'static str)] {
    match language {
        "python" | "pypy" => PYTHON,
        "cpp" => CPP,
        "rust" => RUST,
        _ => &[],
    }
}

/// Whether a header that was not found is misspelt, since the folder of its library is in one of these.
pub(super) fn is_misspelt(folders: &[PathBuf], said: &str) -> bool {
    let Some(library) = pattern!(r"fatal error: '?(\w+)/").captures(said) else { return false };
    let system = ["/usr/include", "/usr/local/include"].map(Path::new);
    folders.iter().map(PathBuf::as_path).chain(system).any(|folder| folder.join(&library[1]).is_dir())
}

/// How to get a library, if what a compiler or a runtime `said` shows that one is missing.
pub(crate) fn missing(language: &str, tool: &Path, platform: &Platform, said: &str) -> Option<Phrase> {
    let unsupplied = pattern!(
        r"ReferenceError: (_|(?:Min|Max)?PriorityQueue|Queue|Deque) is not defined|(UT_hash_handle)"
    );
    if let Some(found) = unsupplied.captures(said).filter(|_| platform.libraries.contains(&"lodash")) {
        let (judge, name) = (platform.title(), found.iter().skip(1).flatten().next()?.as_str());
        return Some(phrase!(
            "the program uses `{name}`, from a library that {judge} supplies and banrye does not support; define it in the file",
            "프로그램이 쓰는 `{name}`은(는) {judge}이(가) 제공하는 라이브러리인데 banrye는 지원하지 않습니다. 파일 안에 직접 정의하세요"
        ));
    }
    let only_unix = pattern!(
        r"No module named '(?:fcntl|termios|pwd)'|module '(?:signal|os)' has no attribute '(?:alarm|SIGALRM|setitimer|fork)'"
    );
    if let Some(found) = only_unix.find(said).filter(|_| cfg!(windows)) {
        return Some(needs_linux(found.as_str()));
    }
    let absent = pattern!(
        r"No module named '(\w+)'|(?:fatal error: '?|C1083: [^']*')(\w+)[/.]|(?:unresolved import|crate(?: or module| for)?) `(\w+)`"
    );
    let mut asked = absent.captures_iter(said).filter_map(|found| found.iter().skip(1).flatten().next());
    asked.find_map(|asked| {
        let asked = asked.as_str();
        if language == "python" && ONLY_IN_PYPY.contains(&asked) {
            return Some(phrase!(
                "the program imports {asked}, which only PyPy has; install pypy3 and check with --language pypy3",
                "프로그램이 PyPy에만 있는 {asked}을(를) 불러옵니다. pypy3를 설치하고 --language pypy3로 검사하세요"
            ));
        }
        let &(name, _) = of(language).iter().find(|library| library.1 == asked)?;
        let remedy = remedy(language, tool, name, asked);
        let lacking = phrase!(
            "the program uses {name}, which is not installed on this machine. To get it:\n{remedy}",
            "프로그램이 쓰는 {name}이(가) 이 컴퓨터에 없습니다. 설치 방법:\n{remedy}"
        );
        Some(match doubt(platform, name) {
            Some(doubt) => phrase!("{lacking}\n{doubt}", "{lacking}\n{doubt}"),
            None => lacking,
        })
    })
}

/// For a program of which a compiler or a runtime on Windows `said` that it lacks a part of Linux.
pub(super) fn needs_linux(said: &str) -> Phrase {
    phrase!(
        "the program uses a part of Linux, which judges have and Windows lacks; do without it, or run banrye under WSL\n{said}",
        "프로그램이 채점 서버에는 있고 Windows에는 없는 Linux 기능을 씁니다. 그 기능을 빼거나 WSL에서 banrye를 실행하세요\n{said}"
    )
}

fn remedy(language: &str, tool: &Path, name: &str, asked: &str) -> Phrase {
    let with_setting = |command: &str, setting: &str| {
        phrase!(
            "  {command}\nThen add to banrye.toml:\n  [languages.{language}]\n  {setting}",
            "  {command}\n그다음 banrye.toml에 적으세요:\n  [languages.{language}]\n  {setting}"
        )
    };
    match (language, name) {
        ("cpp", "ac-library") => with_setting(
            "git clone https://github.com/atcoder/ac-library ~/ac-library",
            r#"include-dirs = ["~/ac-library"]"#,
        ),
        ("cpp", "gmp") => with_setting("sudo apt install libgmp-dev", r#"flags = ["-lgmpxx", "-lgmp"]"#),
        ("cpp", "eigen") => {
            with_setting("sudo apt install libeigen3-dev", r#"flags = ["-isystem", "/usr/include/eigen3"]"#)
        }
        ("cpp", _) => phrase!(
            "  sudo apt install lib{name}-dev, or brew install {name}",
            "  sudo apt install lib{name}-dev 또는 brew install {name}"
        ),
        ("rust", _) => {
            let built = std::env::home_dir().unwrap_or_default().join("crates/target/release/deps");
            with_setting(
                &format!("cargo new --lib ~/crates; cd ~/crates; cargo add {name}; cargo build --release"),
                &format!(r#"flags = ["-L", {built:?}, "--extern", "{asked}"]"#),
            )
        }
        // Another Python's pip would put it where this one does not look.
        _ => Phrase::verbatim(format!("  {} -m pip install {name}", tool.display())),
    }
}

/// A note for each library that the source uses and that its judge is not known to have.
pub(super) fn not_offered(language: &str, platform: &Platform, source: &str) -> Vec<Phrase> {
    let uses = pattern!(r#"(?m)^(?:import|from|use|extern crate|#\s*include)[ \t<"]+(\w+)"#);
    let used: Vec<_> = uses.captures_iter(source).collect();
    let libraries = of(language).iter().filter(|library| used.iter().any(|found| &found[1] == library.1));
    libraries.filter_map(|library| doubt(platform, library.0)).collect()
}

fn doubt(platform: &Platform, name: &str) -> Option<Phrase> {
    let judge = platform.title();
    (platform.is_known() && !platform.libraries.contains(&name)).then(|| {
        phrase!(
            "{judge} is not known to have {name}, so the program may not run there.",
            "{judge}에는 {name}이(가) 있다고 알려져 있지 않아, 그곳에서는 실행되지 않을 수 있습니다."
        )
    })
}
