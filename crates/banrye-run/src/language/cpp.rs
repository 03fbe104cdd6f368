//! C++.

use super::{Language, Syntax, c_family};
use crate::Flavour;
use crate::exec::hosts::NATIVE_SOURCE;
use crate::install::INSTALL_MINGW;

pub(super) const CPP: Language = Language {
    name: "cpp",
    title: "C++",
    tags: &["c++", "cxx", "gnu++"],
    extensions: &["cpp", "cc", "cxx", "c++"],
    commands: if cfg!(windows) { &["g++", "clang++", "cl"] } else { &["g++", "c++", "clang++"] },
    install: ["sudo apt install g++", "xcode-select --install", INSTALL_MINGW],
    flavours: &[Flavour::Quick, Flavour::Plain, Flavour::Sanitized, Flavour::Zeroed, Flavour::Debug],
    linked_source: if cfg!(windows) { c_family::CHECKS_SOURCE } else { NATIVE_SOURCE },
    syntax: Syntax::C,
    empty_program: Some(("trial.cpp", "#include <cstdio>\nint main() { delete new int; }\n")),
    identify: c_family::identify,
    gather: c_family::gather,
    compile: c_family::compile,
    advice: c_family::advice,
    runnable: c_family::runnable,
    diagnose: c_family::diagnose,
};
