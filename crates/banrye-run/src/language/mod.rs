//! What differs from one language to the next. To add one, write its file and put it in [`LANGUAGES`].
//!
//! A [`Language`] is a row of facts and functions, chosen by a source's tag or extension. A build calls
//! `identify` to learn about the compiler, `gather` to collect the source's local files, `compile` if the
//! cache lacks the result, and `runnable` to learn how to start it. After a crash, `diagnose` finds the line.
//!
//! A language may rewrite its copy of a source, but every line must keep its number.

mod c;
mod c_family;
mod choice;
mod cpp;
mod custom;
pub(crate) mod function;
#[cfg(test)]
mod fuzz;
mod go;
mod java;
mod javascript;
mod jvm;
mod kotlin;
mod lexer;
pub(crate) mod libraries;
mod named_files;
mod native;
mod python;
mod recognise;
mod rust;

use std::path::Path;

use banrye_text::{Phrase, phrase};

pub(crate) use self::c_family::PendingHeaders;
pub(crate) use self::choice::LanguageChoice;
use self::lexer::{Code, Syntax};
pub(crate) use self::named_files::{NamedFile, NamedFiles};
pub use self::recognise::recognise;
use crate::build::{
    BuildDir, BuildError, BuildFacts, BuildRequest, Crash, Flavour, Identify, Runnable, Tool,
};

/// The built-in languages. The first that lists an extension gets it.
const LANGUAGES: &[&Language] = &[
    &c::C,
    &cpp::CPP,
    &java::JAVA,
    &python::PYTHON,
    &python::PYPY,
    &rust::RUST,
    &javascript::JAVASCRIPT,
    &go::GO,
    &kotlin::KOTLIN,
];

/// All that we know of one language.
#[derive(Debug)]
pub(crate) struct Language {
    /// Its name in the settings.
    pub(crate) name: &'static str,
    title: &'static str,
    /// What judges call it. A number after a tag is a standard or a version: `cpp17`, `python3`.
    tags: &'static [&'static str],
    pub(crate) extensions: &'static [&'static str],
    /// The commands to look for, best first.
    commands: &'static [&'static str],
    /// How to install it, on Debian or Ubuntu, on macOS and on Windows.
    install: [&'static str; 3],
    pub(crate) flavours: &'static [Flavour],
    /// Our own source that is linked into its programs, and so is part of a build's key.
    pub(crate) linked_source: &'static str,
    syntax: Syntax,
    /// The name and text of a program that does nothing.
    pub(crate) empty_program: Option<(&'static str, &'static str)>,
    pub(crate) identify: Identify,
    /// Adds the local files that the program uses to the request's tree, and notes the files it opens.
    pub(crate) gather: fn(&mut BuildRequest<'_>) -> Result<(), BuildError>,
    /// Compiles the tree's copies, starting in the main file's folder.
    pub(crate) compile: fn(&BuildRequest<'_>, BuildDir<'_>) -> Result<BuildFacts, BuildError>,
    /// Likely causes of a compiler's message.
    advice: fn(&BuildRequest<'_>, &str) -> Vec<Phrase>,
    /// Says how to run the build that lies in this folder.
    pub(crate) runnable: fn(&BuildRequest<'_>, &Path, &BuildFacts) -> Runnable,
    /// Reads a dead program's standard error, given the name of its main file.
    pub(crate) diagnose: fn(&str, &str) -> Option<Crash>,
}

impl Language {
    /// Likely causes of a compile error: those of this language, and those of any.
    pub(crate) fn advice_for(&self, request: &BuildRequest<'_>, output: &str) -> Vec<Phrase> {
        let mut hints = (self.advice)(request, output);
        let code = Code::scan(&request.tree.original, self.syntax);
        let pasted = |c: char| {
            !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '‘'..='”' | '；'))
        };
        if let Some((at, c)) = code.bare.char_indices().find(|&(_, c)| pasted(c)) {
            let (line, number) = (code.line_at(at), u32::from(c));
            hints.push(phrase!(
                "line {line} has the character U+{number:04X}, which comes from pasting out of a web page; retype it",
                "{line}번째 줄에 웹 페이지에서 복사할 때 딸려 오는 문자 U+{number:04X}이(가) 있습니다. 직접 다시 입력하세요"
            ));
        }
        hints
    }

    /// How to get the library, if a compile error comes of lacking one that judges have.
    pub(crate) fn missing_library(&self, request: &BuildRequest<'_>, output: &str) -> Option<Phrase> {
        if let Some(lacking) = cfg!(windows).then(|| c_family::lacking_on_windows(output)).flatten() {
            return Some(lacking);
        }
        let remedy = libraries::missing(self.name, &request.tool.path, request.source.platform, output)?;
        (!libraries::is_misspelt(&c_family::include_dirs(request), output)).then_some(remedy)
    }

    /// What it means that this compiler has no sanitizers, in a language that usually has them.
    pub(crate) fn sanitizer_gap(&self, tool: &Tool) -> Option<Phrase> {
        (self.flavours.contains(&Flavour::Sanitized) && !tool.has_sanitizers)
            .then(|| c_family::sanitizer_gap(tool))
    }

    /// What the program relies on that its judge is not known to give.
    pub(crate) fn judge_notes(&self, request: &BuildRequest<'_>) -> Vec<Phrase> {
        let (platform, text) = (request.source.platform, &*request.tree.original);
        let mut notes = libraries::not_offered(self.name, platform, text);
        let asks = pattern!(r#"(?m)^\s*#\s*(?:el)?if.*\bONLINE_JUDGE\b|getProperty\s*\(\s*"ONLINE_JUDGE""#);
        if !platform.defines.contains(&"ONLINE_JUDGE") && asks.is_match(text) {
            let judge = platform.title();
            notes.push(phrase!(
                "{judge} does not define ONLINE_JUDGE, so the lines that it left out here will run there; remove any that open files or print",
                "{judge}은(는) ONLINE_JUDGE를 정의하지 않아, 여기서 건너뛴 줄이 그곳에서는 실행됩니다. 파일을 열거나 출력하는 줄은 지우세요"
            ));
        }
        notes
    }
}

/// The line in which a compiler says that it crashed, was killed, lacks memory or a part of itself, or was
/// given a flag that it does not know.
pub(crate) fn compilers_own_fault(output: &str) -> Option<&str> {
    let died = pattern!(r"(?i)internal compiler error|killed signal terminated|terminated with signal");
    let starved = pattern!(
        r"^virtual memory exhausted|^\S+: out of memory allocating|^Error occurred during initialization of VM|fork\b.*: [Rr]esource temporarily unavailable"
    );
    let incomplete = pattern!(r"fatal error: cannot execute|cannot (?:find|open) S?crt\w+\.o");
    let misused = pattern!(
        r"(?i)^(?:\S+: )?(?:error|javac): (?:unrecogni[sz]ed (?:command.line )?option|unknown argument|invalid flag|release version|argument for `--edition`)|^flag provided but not defined"
    );
    // Compilers quote the source after a bar, and it may say anything.
    let mut said = output.lines().map(str::trim).filter(|line| !pattern!(r"^\d*\s*\|").is_match(line));
    said.find(|line| [died, starved, incomplete, misused].iter().any(|fault| fault.is_match(line)))
}

fn no_advice(_: &BuildRequest<'_>, _: &str) -> Vec<Phrase> {
    Vec::new()
}

/// The line in a place like `/some/folder/FILE:12:5`, if it is in this file.
fn line_in(place: &str, file: &str) -> Option<u32> {
    place.match_indices(&format!("{file}:")).find_map(|(at, found)| {
        let starts_name = at == 0 || place[..at].ends_with(['/', '\\', '(', ' ', '\t']);
        let digits = place[at + found.len()..].split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse().ok().filter(|_| starts_name)
    })
}
