//! `banrye new`: making a problem folder.

pub(super) mod scaffold;

use std::io::Write;
use std::path::{Path, PathBuf};

use banrye_problem::compare::Comparison;
use banrye_problem::folder::{self, DESCRIPTION_FILE, SAMPLES_FOLDER};
use banrye_problem::locate::{self, as_argument};
use banrye_problem::settings::SETTINGS_FILE;
use banrye_problem::{Content, Context, Convention, Judging, Page, Problem, Sample, read_text};
use banrye_text::{Phrase, pad, phrase, tr, visible, width};

use self::scaffold::{Made, Scaffold};
use crate::failure::{Outcome, Status};
use banrye_problem::Environment;

const EXAMPLE_INPUT: &str = "3\n5 -2 4\n";
const EXAMPLE_ANSWER: &str = "7\n";

/// The example's reference in each language: its ending, the program that it needs, and its source.
const EXAMPLE_REFERENCES: [(&str, &str, &str); 4] = [
    ("py", "python3", include_str!("example/reference.py")),
    ("cpp", "c++", include_str!("example/reference.cpp")),
    ("java", "javac", include_str!("example/reference.java")),
    ("rs", "rustc", include_str!("example/reference.rs")),
];

#[derive(clap::Args)]
#[command(about = tr!(
    "Make a problem folder, with its input's description read from a statement or drafted from samples",
    "문제 폴더를 만듭니다. 입력 설명은 문제를 읽어서 쓰거나 예제로 초안을 만듭니다"
))]
pub(crate) struct Args {
    #[arg(value_name = "DIR", help = tr!("The folder; files already in it are kept", "만들 폴더. 이미 있는 파일은 그대로 둡니다"))]
    folder: PathBuf,
    #[arg(long, visible_alias = "samples", value_name = "FILE", num_args = 1.., help = tr!(
        "Sample inputs, each with its answer beside it or named right after it; or a folder of them",
        "예제 입력 파일. 출력 파일은 같은 폴더에 두거나 바로 뒤에 적습니다. 예제가 든 폴더도 됩니다"
    ))]
    sample: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = super::subject::statement_help())]
    statement: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = tr!("A correct solution to copy in; it may be slow", "복사해 넣을 정답 코드. 느려도 됩니다"))]
    reference: Option<PathBuf>,
    #[arg(long, value_parser = EXAMPLE_REFERENCES.map(|(ending, ..)| ending), help = tr!(
        "The language of the example's reference [default: the first that is installed]",
        "보기로 넣을 정답 코드의 언어 [기본값: 설치된 것 중 첫 번째]"
    ))]
    language: Option<String>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (context, dir) = (Environment::here()?.context, &args.folder);
    let name = dir.display();
    if dir.exists() && !dir.is_dir() {
        return Err(phrase!(
            "{name} is a file; name a folder",
            "{name}은(는) 파일입니다. 폴더 이름을 적으세요"
        )
        .into());
    }
    let title = std::path::absolute(dir)
        .ok()
        .and_then(|dir| Some(dir.file_name()?.to_string_lossy().into_owned()))
        .unwrap_or_default();
    let found = found_in(dir, &context)?;
    let hides_a_problem = found.is_some();
    let page = args.statement.as_deref().map(Page::open).transpose()?;
    let reading = page.as_ref().map(Page::read_input).transpose()?;
    let mut problem =
        found.or(page.as_ref().map(Page::problem)).unwrap_or_else(|| Problem::new(Phrase::verbatim(&title)));
    if page.as_ref().is_some_and(|page| page.statement.title().is_none()) && !hides_a_problem {
        problem.title = Phrase::verbatim(title);
    }
    // Of two samples with one input the first is kept, and a given one may bring its answer.
    problem.samples.splice(..0, given_samples(&args.sample, &context)?);
    let mut scaffold = Scaffold::of(&problem, dir)?;
    scaffold.description = reading.as_ref().map(|reading| reading.description.clone());
    scaffold.statement = page.map(|page| (page.usual_name(), page.source));
    let own_reference = folder::reference_in(dir);
    if let Some(path) = &args.reference {
        let file = match own_reference.as_ref().and_then(|own| own.file_name()) {
            Some(own) => own.display().to_string(),
            None => format!("reference.{}", path.extension().unwrap_or_default().display()),
        };
        scaffold.reference = Some((file, read_text(path)?));
    }
    let has_reference = own_reference.is_some() || scaffold.reference.is_some();
    let is_example = reading.is_none()
        && !has_reference
        && !scaffold.has_samples()
        && !dir.join(DESCRIPTION_FILE).exists();
    if is_example {
        fill_with_example(&mut scaffold, args.language.as_deref());
    }
    let made = scaffold.write(dir)?;

    let mut out = anstream::stdout().lock();
    show(&made, &mut out)?;
    let (description, samples) = (dir.join(DESCRIPTION_FILE), dir.join(SAMPLES_FOLDER));
    let (description, samples) = (description.display(), samples.display());
    let mut next = Vec::new();
    if is_example {
        next.push(tr!(
            "These files are an example, the sum of N numbers. Put your problem's description, reference and samples in their place.",
            "N개의 수를 더하는 보기 문제를 넣었습니다. 입력 설명, 정답 코드, 예제를 풀려는 문제의 것으로 바꾸세요."
        ));
    } else if let Some(draft) = made.iter().find_map(Made::draft) {
        writeln!(out, "\n{}", visible(&indented(draft)))?;
        match reading.map(|reading| reading.unread.len()) {
None => next.push(tr!( "The bounds in {description} are guesses: correct them from the statement.", "{description}의 범위는 추측입니다. 문제의 입력 조건대로 고치세요.")),
Some(0) => {}
Some(count) => next.push(tr!("{description} ends with what was not understood ({count}). Write each in, or see that it does not matter, and delete its line.", "{description} 끝에 읽지 못한 것 {count}개를 적었습니다. 입력 설명에 반영하거나 상관없는지 확인한 뒤 그 줄을 지우세요.")),
}
    } else if !dir.join(DESCRIPTION_FILE).exists() {
        next.push(tr!(
            "Describe the input in {description}, or put samples in {samples} and run this again for a draft.",
            "{description}에 입력 설명을 쓰세요. {samples}에 예제를 넣고 이 명령을 다시 실행하면 초안을 써 드립니다."
        ));
    }
    if let Some(settings) = made.iter().find_map(Made::unwritten_settings).filter(|_| hides_a_problem) {
        let lines = indented(settings);
        next.push(tr!(
            "{SETTINGS_FILE} was kept as it is. Add what it lacks of these at its top:\n{lines}",
            "{SETTINGS_FILE}은 그대로 두었습니다. 다음 중 빠진 것을 파일 맨 위에 적으세요:\n{lines}"
        ));
    }
    if let Some((given, own)) = args.reference.as_ref().zip(own_reference.as_ref()) {
        let (given, own) = (given.display(), own.display());
        next.push(tr!(
            "{given} was not copied, as {own} is there already. To replace that, delete it and run this again.",
            "{own} 파일이 이미 있어 {given} 파일은 복사하지 않았습니다. 바꾸려면 그 파일을 지우고 다시 실행하세요."
        ));
    }
    if !is_example && !has_reference {
        next.push(reference_hint(dir));
    }
    let argument = as_argument(dir);
    next.push(tr!(
        "Then: banrye check SOLUTION --problem {argument}",
        "그다음: banrye check 풀이파일 --problem {argument}"
    ));
    writeln!(out, "\n{}", visible(&next.join("\n")))?;
    Ok(Status::Fine)
}

pub(super) fn reference_hint(dir: &Path) -> String {
    let reference = dir.join("reference.py");
    let reference = reference.display();
    tr!(
        "To check answers beyond the samples, add a brute force as {reference} (or in any language).",
        "예제 밖의 답까지 검사하려면 느려도 정확한 풀이를 {reference}(으)로 넣으세요. 다른 언어도 됩니다."
    )
}

pub(super) fn indented(draft: &str) -> String {
    draft
        .lines()
        .filter(|line| !line.trim_start().starts_with('#') && !line.is_empty())
        .map(|line| format!("    {line}"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// What another tool has left in the folder. Our settings file will hide it, so its samples are copied.
fn found_in(dir: &Path, context: &Context) -> Result<Option<Problem>, Phrase> {
    if !dir.is_dir()
        || !matches!(folder::open(dir, context), Ok(None))
        || !folder::samples_in(&dir.join(SAMPLES_FOLDER))?.is_empty()
    {
        return Ok(None);
    }
    match locate::at(dir, context)? {
        Some(problem) if is_more_than_samples(&problem, dir) => {
            let (name, argument) = (dir.display(), as_argument(dir));
            Err(phrase!(
                "{name} already is a whole problem; use it with `banrye check SOLUTION --problem {argument}`",
                "{name} 폴더는 이미 완전한 문제입니다. `banrye check 풀이파일 --problem {argument}`처럼 쓰세요"
            ))
        }
        found => Ok(found),
    }
}

/// A testlib checker or validator keeps working, as does what a settings file already says; the rest would be lost.
fn is_more_than_samples(problem: &Problem, dir: &Path) -> bool {
    let judged_its_own_way = match &problem.judging {
        Judging::Compare(comparison) => {
            *comparison != Comparison::default() && !dir.join(SETTINGS_FILE).exists()
        }
        Judging::Checker { convention, .. } => *convention != Convention::Testlib,
    };
    judged_its_own_way || problem.reference.is_some() || !problem.generators.is_empty()
}

fn given_samples(paths: &[PathBuf], context: &Context) -> Result<Vec<Sample>, Phrase> {
    let is_answer = |path: &&PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut words = name.split(|c: char| !c.is_alphabetic());
        !path.is_dir()
            && words.any(|word| {
                matches!(word, "out" | "ans" | "output" | "answer" | "expected") || word.ends_with("출력")
            })
    };
    // `*.in *.out` names all the inputs first, and `*` may name an answer before its input.
    let is_named_for = |answer: &PathBuf, input: &PathBuf| {
        !is_answer(&input) && ["ans", "out"].iter().any(|ending| input.with_extension(ending) == *answer)
    };
    let is_claimed = |answer: &PathBuf| paths.iter().any(|input| is_named_for(answer, input));
    let (mut samples, mut paths) = (Vec::new(), paths.iter().peekable());
    while let Some(path) = paths.next() {
        let name = path.display();
        if let Some(problem) = locate::at(path, context)? {
            samples.extend(problem.samples);
        } else if path.is_dir() {
            let inputs = folder::samples_in(path)?;
            if inputs.is_empty() {
                return Err(phrase!(
                    "{name} holds no NAME.in files",
                    "{name} 폴더에 이름.in 파일이 없습니다"
                ));
            }
            samples.extend(inputs);
        } else if !is_answer(&path) {
            let follows =
                |next: &&PathBuf| is_answer(next) && (is_named_for(next, path) || !is_claimed(next));
            let answer =
                paths.next_if(follows).cloned().or_else(|| folder::answer_beside(path)).map(Content::File);
            samples.push(Sample { name: name.to_string(), input: Content::File(path.clone()), answer });
        } else if !is_claimed(path) {
            return Err(phrase!(
                "{name} looks like an answer; name its input right before it",
                "{name}은(는) 출력 파일 같습니다. 입력 파일을 바로 앞에 적으세요"
            ));
        }
    }
    Ok(samples)
}

fn fill_with_example(scaffold: &mut Scaffold, language: Option<&str>) {
    let wanted = |(ending, program, _): &(&str, &str, &str)| {
        language.map_or_else(|| which::which(program).is_ok(), |asked| asked == *ending)
    };
    let (ending, _, source) = EXAMPLE_REFERENCES.into_iter().find(wanted).unwrap_or(EXAMPLE_REFERENCES[0]);
    scaffold.reference = Some((format!("reference.{ending}"), source.to_owned()));
    scaffold.samples.push((EXAMPLE_INPUT.to_owned(), Some(EXAMPLE_ANSWER.to_owned())));
    let advice = tr!(
        "# One line here for each line of the statement's Input section.",
        "# 문제의 입력 조건을 입력 한 줄에 한 줄씩 적습니다."
    );
    scaffold.description = Some(format!("{advice}\nN in 1..1000\nA[N] in -1000..1000\n"));
}

fn show(made: &[Made], out: &mut impl Write) -> std::io::Result<()> {
    let (wrote, kept) = (tr!("wrote", "만듦"), tr!("kept", "그대로 둠"));
    let columns = width(&wrote).max(width(&kept));
    for Made { path, written, .. } in made {
        writeln!(
            out,
            "{}  {}",
            pad(if *written { &wrote } else { &kept }, columns),
            visible(&path.to_string_lossy())
        )?;
    }
    Ok(())
}
