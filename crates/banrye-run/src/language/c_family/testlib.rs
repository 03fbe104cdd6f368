//! Compiling testlib once instead of into every generator, validator and checker.
//!
//! `testlib.h` defines all its functions, which take ten times as long to compile as a program that
//! uses it. So the header as it is becomes an object, and programs see only its declarations. A header
//! that we misread fails to compile or to link, and the program is then built the ordinary way.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::flags;
use super::opening::pragmas_before;
use crate::build::{BuildError, BuildRequest, Call, Entry, Flavour, Key};
use crate::language::lexer::{Code, Syntax};

pub(super) const NAME: &str = "testlib.h";

/// The only private variables that each half may have its own copy of: they hold nothing between calls.
const SCRATCH_VARIABLES: &str = "__testlib_format_buffer";

/// A program's `testlib.h`.
pub(super) struct Testlib<'a> {
    /// Where it lies, from the main file's folder.
    pub(super) place: PathBuf,
    pub(super) whole: &'a str,
    /// The header without the definitions that the object supplies.
    pub(super) declarations: String,
}

impl<'a> Testlib<'a> {
    /// `None` unless the program is one file that includes testlib before anything that could change it.
    pub(super) fn of(request: &'a BuildRequest<'_>) -> Option<Self> {
        let suits = super::is_cpp(request)
            && request.tool.maker != super::MSVC
            && !request.flavour.is_sanitized()
            && request.extra_units().is_empty();
        let (path, whole) = request.tree.others.iter().find(|(path, _)| suits && path.ends_with(NAME))?;
        pragmas_before(&request.tree.text, NAME).filter(String::is_empty)?;
        Some(Self { place: request.tree.relative(path), whole, declarations: declarations(whole)? })
    }

    /// The entry that holds the object. It is optimised for every flavour, so one serves them all.
    pub(super) fn compiled(&self, request: &BuildRequest<'_>, standard: &str) -> Result<Entry, BuildError> {
        let flags = flags::meaning(request, Flavour::Plain, standard);
        let key = Key::of((NAME, request.tool.identity(), &flags, self.whole));
        let made = request.toolbox.cache().get_or_make(key, request.runner, |dir| {
            fs::write(dir.root.join(NAME), self.whole)?;
            let call =
                Call::new(&request.tool.path).args(&flags).args(["-O1", "-c", "-x", "c++", NAME, "-o"]);
            dir.run(call.arg(object(dir.root))).map(drop)
        });
        made.map(|(entry, ())| entry)
    }
}

pub(super) fn object(folder: &Path) -> PathBuf {
    folder.join("testlib.o")
}

/// The header with each definition that has external linkage turned into a declaration. Lines keep their
/// numbers. `None` if the two halves might not share all their state.
fn declarations(header: &str) -> Option<String> {
    let mut code = Code::scan(header, Syntax::C);
    let directives = directive_lines(&code.bare);
    directives.iter().for_each(|line| code.erase(line.clone()));
    let (mut result, mut done) = (String::new(), 0);
    while let Some(item) = Item::at(&code.bare, done) {
        let Item { start, neck, end, .. } = item;
        let (prefix, cut, insertion) = match item.treatment(&code.bare)? {
            Treatment::Keep => ("", end..end, ""),
            Treatment::Drop => ("", start..end, ""),
            Treatment::DropBody => ("", neck..end, ";"),
            Treatment::MakeExtern if header[neck..].starts_with('=') => ("extern ", neck..end, ";"),
            Treatment::MakeExtern => ("extern ", end..end, ""),
        };
        result.extend([&header[done..start], prefix, &header[start..cut.start]]);
        result += insertion;
        let kept = |at: usize| {
            directives
                .get(directives.partition_point(|line| line.end <= at))
                .is_some_and(|line| line.contains(&at))
        };
        let letters = header[cut.clone()].char_indices();
        result.extend(
            letters.filter(|&(at, letter)| letter == '\n' || kept(cut.start + at)).map(|(_, letter)| letter),
        );
        done = end;
    }
    code.bare[done..].trim().is_empty().then(|| result + &header[done..])
}

fn directive_lines(bare: &str) -> Vec<Range<usize>> {
    let (mut lines, mut at, mut is_continued) = (Vec::new(), 0, false);
    for line in bare.split_inclusive('\n') {
        if is_continued || line.trim_start().starts_with('#') {
            lines.push(at..at + line.len());
            is_continued = line.trim_end().ends_with('\\');
        }
        at += line.len();
    }
    lines
}

/// One declaration or definition at the top level.
struct Item {
    start: usize,
    /// Where its first `{`, `=` or `;` is, outside parentheses.
    neck: usize,
    end: usize,
    /// What comes before the neck, without attributes.
    head: String,
}

impl Item {
    fn at(bare: &str, from: usize) -> Option<Self> {
        let start = bare.len() - bare[from..].trim_start().len();
        let is_template = bare[start..].starts_with("template");
        let (mut depth, mut neck) = (0_usize, None);
        for (at, byte) in bare.bytes().enumerate().skip(start) {
            if depth == 0 && neck.is_none() && (matches!(byte, b'{' | b';') || byte == b'=' && !is_template) {
                let attribute =
                    pattern!(r"(?s)__(?:attribute__|declspec)\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)");
                let head = attribute.replace_all(&bare[start..at], "");
                // The parentheses of `function<void()> callback` do not make it a function.
                neck = Some((at, pattern!(r"<[\w: ]+\([^()]*\)>").replace_all(head.trim(), "").into_owned()));
            }
            match byte {
                b'(' | b'{' => depth += 1,
                b')' | b'}' => depth = depth.checked_sub(1)?,
                _ => {}
            }
            let is_body =
                |(neck, head): &mut (usize, String)| head.contains('(') && bare[*neck..].starts_with('{');
            if let Some((neck, head)) =
                neck.take_if(|neck| depth == 0 && (byte == b';' || byte == b'}' && is_body(neck)))
            {
                return Some(Self { start, neck, end: at + 1, head });
            }
        }
        None
    }

    /// What to do so that the item defines nothing that the object does. `None` if it cannot be done.
    fn treatment(&self, bare: &str) -> Option<Treatment> {
        let (name, parameters) = self.head.split_once('(').unwrap_or((&self.head, "0"));
        // `int seed(1)` is a variable.
        let is_function = !parameters.starts_with(|c: char| c.is_ascii_digit() || c == '"');
        let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let has = |keywords: &[&str]| keywords.iter().any(|keyword| words.contains(keyword));
        let is_type = has(&["class", "struct", "enum"]);
        let is_member = !is_type && name.split([' ', '\n', '*', '&', '>']).next_back()?.contains("::");
        let is_generic = has(&["template"]) && !pattern!(r"^template\s*<\s*>").is_match(&self.head);
        let is_declaration = is_function && bare[self.neck..].starts_with(';');
        let after_body = bare[self.neck..self.end].rsplit_once('}').map_or("", |(_, after)| after);
        let names_no_object = is_type && after_body.trim_matches([' ', '\n', ';']).is_empty();
        let is_private =
            has(&["static"]) || (has(&["const"]) && !is_function && !is_member && !name.contains('*'));
        let defines_nothing = name.is_empty() || has(&["typedef", "using", "extern", "inline"]);

        if has(&["namespace"]) && !has(&["using"]) {
            None
        } else if has(&["static"]) && !is_function && !has(&["const"]) {
            name.contains(SCRATCH_VARIABLES).then_some(Treatment::Keep)
        } else if is_generic || is_declaration || is_private || names_no_object || defines_nothing {
            Some(Treatment::Keep)
        } else if is_member {
            Some(Treatment::Drop)
        } else {
            Some(if is_function { Treatment::DropBody } else { Treatment::MakeExtern })
        }
    }
}

enum Treatment {
    Keep,
    /// A member, which its class declares already.
    Drop,
    DropBody,
    MakeExtern,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::fuzz::{MARKS, texts};

    #[test]
    fn any_header_keeps_its_lines_in_place() {
        let words = "int f()¦{}¦;¦;¦A::b¦ = 1;¦template<>¦static ¦const ¦struct ¦\n#if 반\n";
        for text in texts(5000, &[MARKS, words, words]) {
            if let Some(declared) = declarations(&text) {
                assert_eq!(declared.matches('\n').count(), text.matches('\n').count(), "{text:?}");
            }
        }
    }

    #[test]
    fn definitions_become_declarations() {
        let items = [
            (
                "std::string name(int n = 1) {\n#if A\nreturn \"}\";\n#endif\n}",
                "std::string name(int n = 1) ;\n#if A\n\n#endif\n",
            ),
            ("template<> int opt<int>(int i) { return i; }", "template<> int opt<int>(int i) ;"),
            ("__attribute__((format(printf, 2, 3)))\nvoid In::quit(const char *f, ...) {}", "\n"),
            ("std::function<int(int)> score;", "extern std::function<int(int)> score;"),
            ("const int In::LIMIT = 1 << 3;", ""),
            (
                "std::map<int, std::string> seen; int count = f(1);",
                "extern std::map<int, std::string> seen; extern int count ;",
            ),
            ("const char *names[] = {\"a\"};", "extern const char *names[] ;"),
            ("class Guard { int n = 0; } guard;", "extern class Guard { int n = 0; } guard;"),
        ];
        for (definition, declaration) in items {
            assert_eq!(declarations(definition).as_deref(), Some(declaration));
        }
    }

    #[test]
    fn what_each_half_may_define_stays() {
        let header = "#define BODY \\\n {\ntemplate<class T = int> T id(T t) { return t; }\nstatic int two() { return 2; }\n\
                      inline int one() { return 1; }\nconst int N = 1;\nenum E { A };\nclass Later;\nvoid f();\n";
        assert_eq!(declarations(header).as_deref(), Some(header));
    }

    #[test]
    fn state_that_would_be_split_stops_it() {
        for header in
            ["static int seed = 1;", "static int seed(1);", "namespace { int seed; }", "void unfinished() {"]
        {
            assert_eq!(declarations(header), None, "{header}");
        }
    }
}
