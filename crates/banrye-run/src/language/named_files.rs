//! The files that a program opens by name, where a judge would have it use its standard streams.

use std::ops::Range;
use std::path::{Component, Path};

use banrye_text::{Phrase, phrase};

use super::lexer::{Code, Syntax};
use crate::build::BuildRequest;

/// Each note costs the learner a line, and each input costs every run a file.
const MAX_FILES: usize = 4;

/// The file that stands for `/dev/stdin` on Windows.
const STANDARD_INPUT: &str = "banrye-stdin";

/// The files that a program's main file reads and writes.
#[derive(Debug, Default)]
pub(crate) struct NamedFiles {
    pub(crate) inputs: Vec<NamedFile>,
    pub(crate) outputs: Vec<NamedFile>,
}

#[derive(Debug)]
pub(crate) struct NamedFile {
    /// Its name in the scratch folder.
    pub(crate) name: String,
    /// What the source calls it.
    written: String,
    line: usize,
}

impl NamedFiles {
    fn add(&mut self, is_output: bool, name: &str, written: &str, line: usize) {
        let is_new = !self.inputs.iter().chain(&self.outputs).any(|file| file.name == name);
        let list = if is_output { &mut self.outputs } else { &mut self.inputs };
        if is_new && list.len() < MAX_FILES {
            list.push(NamedFile { name: name.to_owned(), written: written.to_owned(), line });
        }
    }

    /// A note for each line that opens one of the files that were `used`.
    pub(crate) fn notes(&self, used: impl Fn(&str) -> bool) -> Vec<Phrase> {
        let [inputs, outputs] = [&self.inputs, &self.outputs].map(|files| {
            let mut files: Vec<_> =
                files.iter().filter(|file| file.name != STANDARD_INPUT && used(&file.name)).collect();
            files.dedup_by_key(|file| file.line);
            files.into_iter()
        });
        let inputs = inputs.map(|NamedFile { written, line, .. }| {
            phrase!(
                "line {line} reads the file {written}: the input was put there too, but a judge gives only standard input",
                "{line}번째 줄에서 {written} 파일을 읽습니다. 여기서는 입력을 그 파일에도 넣었지만, 채점 서버는 표준 입력만 줍니다"
            )
        });
        inputs
            .chain(outputs.map(|NamedFile { written, line, .. }| {
                phrase!(
                    "line {line} writes to the file {written}, but a judge reads only standard output",
                    "{line}번째 줄에서 {written} 파일에 씁니다. 채점 서버는 표준 출력만 읽습니다"
                )
            }))
            .collect()
    }
}

/// Fills in the request's files, in a language without a preprocessor.
pub(super) fn gather(request: &mut BuildRequest<'_>) {
    let code = Code::scan(&request.tree.text, request.language.syntax);
    request.files = find(&mut request.tree.text, &code, request.language.syntax);
}

/// Finds the files, and changes names that lead out of the scratch folder into ones that lie in it.
pub(super) fn find(text: &mut String, code: &Code, syntax: Syntax) -> NamedFiles {
    let mut files = NamedFiles::default();
    let mut changes: Vec<(Range<usize>, String)> = Vec::new();
    let opens = pattern!(r"open|Open|File|fstream|Paths?\.(?:get|of)|Path\(|read_to_string|os\.Create|fs::");
    let takes_files =
        !code.strings.is_empty() && opens.is_match(&code.bare) && !asks_first(text, code, syntax);
    for string in &code.strings {
        let written = &text[string.clone()];
        let written = written.strip_prefix("${__dirname}/").unwrap_or(written);
        // The last two work on judges that start a program in the root folder.
        if matches!(written, "/dev/stdin" | "dev/stdin" | "./dev/stdin") {
            changes.push(standard_input(string, code, syntax, &mut files));
        }
        let Some(is_output) = takes_files.then(|| direction(written, text, code, string)).flatten() else {
            continue;
        };
        if pattern!(r"^\.\w+$").is_match(written) {
            // USACO's habit is `name + ".in"`, with the name given elsewhere.
            let names = stems(text, code).map(|stem| format!("{stem}{written}"));
            names
                .take(MAX_FILES)
                .for_each(|name| files.add(is_output, &name, &name, code.line_at(string.start)));
            continue;
        }
        // After `__dirname +`, a name starts with a slash.
        let is_appended = code.bare[..string.start - 1].trim_end().ends_with('+');
        let name =
            match written.strip_prefix('/').filter(|_| is_appended).map_or_else(|| inside(written), inside) {
                Some(name) => name,
                None => {
                    let base = written.rsplit(['/', '\\']).next().unwrap_or(written).to_owned();
                    changes
                        .push((string.clone(), if is_appended { format!("/{base}") } else { base.clone() }));
                    base
                }
            };
        files.add(is_output, &name, written, code.line_at(string.start));
    }
    for (string, name) in changes.into_iter().rev() {
        text.replace_range(string, &name);
    }
    files
}

/// What takes the place of a string that names standard input. Windows has no such name.
fn standard_input(
    string: &Range<usize>,
    code: &Code,
    syntax: Syntax,
    files: &mut NamedFiles,
) -> (Range<usize>, String) {
    if !cfg!(windows) {
        return (string.clone(), "/dev/stdin".to_owned());
    }
    // Python's `open` and node's `readFileSync` take a descriptor too, which saves making a file for each run.
    let needs_name = pattern!(r"\b(?:openSync|createReadStream|Path|(?:os|fs)\.open)\s*\(");
    let has_prefix = code.bare[..string.start - 1].ends_with(char::is_alphabetic);
    if syntax != Syntax::C && !has_prefix && !needs_name.is_match(&code.bare) {
        return (string.start - 1..string.end + 1, "0".to_owned());
    }
    files.add(false, STANDARD_INPUT, STANDARD_INPUT, 0);
    (string.clone(), STANDARD_INPUT.to_owned())
}

/// The words that are passed or assigned by themselves, any of which may be the stem of a file's name.
fn stems<'t>(text: &'t str, code: &'t Code) -> impl Iterator<Item = &'t str> {
    let stands_alone = |string: &&Range<usize>| {
        let before = code.bare[..string.start - 1].trim_end();
        before.ends_with(['(', '=']) && !before.ends_with("==")
    };
    let words = code.strings.iter().filter(stands_alone).map(|string| &text[string.clone()]);
    words.filter(|word| pattern!(r"^[a-z]\w{1,40}$").is_match(word))
}

/// Whether the program uses its files only where they exist, or only away from the judge. Such a
/// program is right as it is, and giving it the file would send it down its other path.
fn asks_first(text: &str, code: &Code, syntax: Syntax) -> bool {
    let looks = pattern!(
        r"(?i)(?:\.|::)(?:exists|is_?file)\s*\(|existsSync|\baccess\s*\(\s*\x22|if\s*\(\s*(?:std::)?fopen|FileNotFoundError|except\s*\(?(?:IO|OS)Error"
    );
    // A program that asks which system it is on takes its own file anywhere but on Linux.
    let is_as_on_linux =
        cfg!(target_os = "linux") || (cfg!(windows) && !pattern!(r"platform|os\.name").is_match(&code.bare));
    let names_judge = |string: &Range<usize>| {
        matches!(&text[string.clone()], "ONLINE_JUDGE" | "BOJ")
            || (is_as_on_linux && text[string.clone()].ends_with("dev/stdin"))
    };
    let tries = syntax == Syntax::Python && pattern!(r"try:\s*sys\.stdin\s*=\s*open").is_match(&code.bare);
    tries || looks.is_match(&code.bare) || code.strings.iter().any(names_judge)
}

/// Whether the string names a file that is written, or one that is read. `None` if it names no file.
fn direction(written: &str, text: &str, code: &Code, string: &Range<usize>) -> Option<bool> {
    let base = written.rsplit(['/', '\\']).next()?;
    let is_device = written.contains("dev/") || written.starts_with("/proc/");
    if written.len() > 300
        || matches!(base, "" | "." | "..")
        || is_device
        || written.contains(['\n', '%', '{'])
    {
        return None;
    }
    let nearby = &code.bare[code.bare.floor_char_boundary(string.start.saturating_sub(120))..string.start];
    let before = nearby.rsplit(['\n', ';']).next()?;
    let after = &text[string.end..text.floor_char_boundary(string.end + 24)];
    let is_opened = pattern!(
        r#"(?:\bf?(?:re)?open(?:_s|Sync)?|\bOpen|\bCreate|File\w*|File::create|fstream\s*\w*|read_to_string|Paths?\.\w+)\s*\(\s*(?:&\w+\s*,\s*)?r?["'`]$"#
    );
    let is_data = pattern!(r"(?i)\.(?:txt|text|in|inp|input|dat|out|output|ans)$").is_match(base);
    // A judge ignores standard error, wherever that is sent.
    let takes_errors = pattern!(r"^.\s*,\s*.[wa]\w?.\s*,\s*stderr").is_match(after)
        || pattern!(r"setErr|sys\.stderr\s*=").is_match(before);
    if takes_errors || (!is_data && !is_opened.is_match(before)) {
        return None;
    }
    let writes =
        pattern!(r"ofstream|Writer|OutputStream|PrintStream|(?:write|append)File|[Cc]reate|\bf?out\.open");
    let reads = pattern!(r"ifstream|Reader|InputStream|Scanner|read|\bOpen|File::open|\bopen\s*\(");
    match pattern!(r#"^["'`]\s*,\s*(?:mode\s*=\s*)?["']([rwa])[bt+]*["']"#).captures(after) {
        Some(mode) => Some(&mode[1] != "r"),
        None if writes.is_match(before) => Some(true),
        None if reads.is_match(before) => Some(false),
        None if pattern!(r"(?i)print|puts|cout|cerr|console\.").is_match(before) => None,
        None => Some(pattern!(r"(?i)out|\.ans$").is_match(base)),
    }
}

/// The name without any `./`, if it leads to a place in the working folder.
fn inside(written: &str) -> Option<String> {
    let parts = Path::new(written).components().filter(|part| *part != Component::CurDir);
    let names = parts.map(|part| match part {
        Component::Normal(name) => name.to_str().filter(|name| !name.contains(['\\', ':'])),
        _ => None,
    });
    Some(names.collect::<Option<Vec<_>>>()?.join("/"))
}

#[cfg(test)]
mod tests {
    use super::Syntax::{C, JavaScript, Python};
    use super::*;

    /// The inputs, then the outputs after a `>`.
    fn files(text: &str, syntax: Syntax) -> String {
        let files = find(&mut text.to_owned(), &Code::scan(text, syntax), syntax);
        let inputs = files.inputs.into_iter().map(|file| file.name);
        inputs
            .chain(files.outputs.into_iter().map(|file| format!(">{}", file.name)))
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn files_are_told_apart_by_how_they_are_opened() {
        let programs = [
            (r#"freopen("a.txt", "r", stdin); freopen("b.txt", "w", stdout);"#, C, "a.txt >b.txt"),
            (r#"freopen_s(&f, "data", "rt", stdin);"#, C, "data"),
            ("ifstream fin(\"x.in\");\nofstream fout(\"x.res\");", C, "x.in >x.res"),
            (r#"System.setIn(new FileInputStream("./src/input.txt"));"#, C, "src/input.txt"),
            (r#"new BufferedReader(new FileReader("C:\\x\\입력.txt"))"#, C, "입력.txt"),
            (r#"new PrintWriter(new File("answer.txt"))"#, C, ">answer.txt"),
            ("sys.stdin = open('../about.txt')", Python, "about.txt"),
            ("name = 'sample input.txt'\nsys.stdin = open(name)", Python, "sample input.txt"),
            (
                "bool exists(int n); ifstream a(\"a.txt\"); ofstream b(\"b.txt\"); ifstream c(\"c.txt\");",
                C,
                "a.txt c.txt >b.txt",
            ),
            (
                r#"open((s + ".in").c_str()); ofstream((s + ".out")); io("cow"); puts("NO");"#,
                C,
                "cow.in >cow.out",
            ),
            ("open('r.txt', mode='w')", Python, ">r.txt"),
            ("fs.readFileSync(__dirname + '/in.txt', 'utf8')", JavaScript, "in.txt"),
        ];
        for (text, syntax, expected) in programs {
            assert_eq!(files(text, syntax), expected, "{text}");
        }
    }

    #[test]
    fn what_a_judge_would_accept_is_left_alone() {
        let programs = [
            ("// freopen(\"input.txt\", \"r\", stdin);", C),
            ("puts(\"input.txt\");", C),
            (r#"freopen("debug.txt", "w", stderr);"#, C),
            (r#"System.setErr(new PrintStream("log.txt"));"#, C),
            ("sys.stderr = open('log.txt', 'w')", Python),
            ("if (fopen(\"in.txt\", \"r\")) freopen(\"in.txt\", \"r\", stdin);", C),
            ("if os.path.exists('in.txt'):\n  sys.stdin = open('in.txt')", Python),
            ("data = open(0).read()\nprint('a.txt')", Python),
            ("fs.readFileSync('/dev/stdin', 'utf8')", JavaScript),
        ];
        for (text, syntax) in programs {
            assert_eq!(files(text, syntax), "", "{text}");
        }
    }

    #[test]
    fn a_path_that_leaves_the_scratch_folder_is_brought_back() {
        let mut text = "open('/Users/me/in.txt')\nopen('src/more.txt')".to_owned();
        let code = Code::scan(&text, Python);
        find(&mut text, &code, Python);
        assert_eq!(text, "open('in.txt')\nopen('src/more.txt')");
    }
}
