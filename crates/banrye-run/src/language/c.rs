//! C.

use super::Language;
use super::cpp::CPP;
use crate::install::INSTALL_MINGW;

pub(super) const C: Language = Language {
    name: "c",
    title: "C",
    tags: &["gnu"],
    extensions: &["c"],
    commands: if cfg!(windows) { &["gcc", "clang", "cl"] } else { &["gcc", "cc", "clang"] },
    install: ["sudo apt install gcc", "xcode-select --install", INSTALL_MINGW],
    empty_program: Some(("trial.c", "int main(void) { return 0; }\n")),
    ..CPP
};
