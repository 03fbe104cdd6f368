//! Java.

use std::env::consts::EXE_EXTENSION;
use std::path::Path;
use std::{fs, thread};

use banrye_text::{Phrase, phrase};

use super::jvm::sequenced;
use super::lexer::Code;
use super::{Language, Syntax, jvm, named_files};
use crate::build::{
    BuildDir, BuildError, BuildFacts, BuildRequest, Call, Flavour, Runnable, Tool, ToolRunner, version_in,
};

pub(super) const JAVA: Language = Language {
    name: "java",
    title: "Java",
    tags: &[],
    extensions: &["java"],
    commands: &["javac"],
    install: [
        "sudo apt install default-jdk",
        "brew install openjdk",
        "winget install EclipseAdoptium.Temurin.21.JDK",
    ],
    flavours: &[Flavour::Plain, Flavour::Debug],
    linked_source: "",
    syntax: Syntax::C,
    empty_program: Some(("Main.java", "class Main { public static void main(String[] args) {} }\n")),
    identify,
    gather,
    compile,
    advice,
    runnable,
    diagnose: jvm::diagnose,
};

fn identify(found: &Path, runner: ToolRunner<'_>) -> Result<Tool, BuildError> {
    let said = runner.ask(Call::new(found).args([
        "-J-XshowSettings:properties",
        "-J-XX:-UsePerfData",
        "-version",
    ]))?;
    let property = |name| said.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "));
    // Java 8 calls the `jre` folder inside the JDK its home, and itself 1.8.
    let home = Path::new(property("java.home").unwrap_or_default());
    let mut places =
        home.ancestors().take(2).map(|folder| folder.join("bin").join("javac").with_extension(EXE_EXTENSION));
    let path = places.find(|path| path.is_absolute() && path.is_file()).unwrap_or_else(|| found.to_owned());
    let version = version_in(property("java.version").unwrap_or(&said));
    let version = version.strip_prefix("1.").unwrap_or(&version).to_owned();
    Ok(Tool {
        path,
        maker: "JDK".to_owned(),
        version,
        parts: vec![home.join("lib/modules")],
        ..Tool::default()
    })
}

fn public_class(text: &str) -> Option<String> {
    let public = pattern!(
        r"\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*(?:class|interface|enum|record)\s+((?:[\w$]|[^\x00-\x7f])+)"
    );
    public.captures(&Code::scan(text, Syntax::C).outermost()).map(|class| class[1].to_owned())
}

/// `javac` insists that a file is named after its public class, so the copy is.
fn gather(request: &mut BuildRequest<'_>) -> Result<(), BuildError> {
    if let Some(class) = public_class(&request.tree.text) {
        request.tree.staged_name = format!("{class}.java");
    } else if !pattern!(r"^[A-Za-z_]\w*\.java$").is_match(&request.tree.staged_name) {
        request.tree.staged_name = "Main.java".to_owned();
    }
    named_files::gather(request);
    Ok(())
}

fn compile(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<BuildFacts, BuildError> {
    let too_new = thread::scope(|scope| {
        scope.spawn(|| jvm::host(request, &request.tool));
        compile_classes(request, dir)
    })?;
    let own = request.tree.staged_name.trim_end_matches(".java");
    let main_class = jvm::main_class(request, dir, request.source.platform.java_class, own, &request.tool)?;
    Ok(BuildFacts { main_class, too_new, ..BuildFacts::default() })
}

/// Compiles for the judge's release, or failing that for this JDK's. Gives the first error of the former.
fn compile_classes(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<Option<String>, BuildError> {
    let javac = |release: Option<&str>| {
        let call =
            jvm::javac(&request.tool, dir)?.args(release.iter().flat_map(|release| ["--release", release]));
        let call = call.args((request.flavour == Flavour::Debug).then_some("-g"));
        dir.run(
            call.args(request.settings.flags()).arg(&request.tree.staged_name).args(request.extra_units()),
        )
    };
    let is_ours_to_choose = request.standard.is_none() && request.settings.flags().is_empty();
    let judges = request.source.platform.java_release.filter(|&release| release < request.tool.major());
    let Some(release) = judges.filter(|_| is_ours_to_choose) else {
        let mut outcome = javac(request.standard.as_deref());
        let is_behind = request.tool.major() < sequenced::RELEASE
            && request.source.platform.java_release >= Some(sequenced::RELEASE);
        // A call on the result of another shows only once that one is mended.
        while let (true, Err(BuildError::Compile { output, .. })) = (is_behind, &outcome) {
            let copy = dir.cwd.join(&request.tree.staged_name);
            let Some(mended) = sequenced::with_helpers(&fs::read_to_string(&copy)?, output) else { break };
            fs::write(copy, mended)?;
            outcome = javac(request.standard.as_deref());
        }
        return outcome.map(|_| None);
    };
    let output = match javac(Some(&release.to_string())) {
        Err(BuildError::Compile { output, .. }) => output,
        compiled => return compiled.map(|_| None),
    };
    javac(None)?;
    // A JDK that has dropped the release says so without naming a line, and proves nothing.
    let error = pattern!(r"(?m):(\d+): error: (.*)\n(?:.*\n.*\n\s+symbol:\s+(.*))?").captures(&output);
    Ok(error
        .map(|error| error.iter().skip(1).flatten().map(|part| part.as_str()).collect::<Vec<_>>().join(": ")))
}

fn advice(request: &BuildRequest<'_>, output: &str) -> Vec<Phrase> {
    let package = pattern!(r"error: package (\S+) does not exist").captures(output);
    let hint = package.map(|found| {
        let package = &found[1];
        phrase!(
            "a judge compiles this one file with the standard library only; remove the import of {package}, or copy what it needs into the file",
            "채점 서버는 이 파일 하나만 표준 라이브러리와 함께 컴파일합니다. {package} import를 지우거나 필요한 코드를 파일에 옮기세요"
        )
    });
    let (judge, own) = (request.source.platform.title(), request.tool.major());
    let may_be_new =
        pattern!(r"cannot find symbol|preview feature|not supported in -source").is_match(output);
    let newer = request.source.platform.java_release.filter(|&release| release > own && may_be_new).map(|release| {
        phrase!(
            "{judge} has Java {release}, and this machine Java {own}; if the program compiles there, install a newer JDK",
            "{judge}은(는) Java {release}인데 이 컴퓨터는 Java {own}입니다. 그곳에서는 컴파일된다면 더 새로운 JDK를 설치하세요"
        )
    });
    hint.into_iter().chain(newer).collect()
}

fn runnable(request: &BuildRequest<'_>, root: &Path, facts: &BuildFacts) -> Runnable {
    let (runtime, name) = (format!("Java {}", request.tool.major()), facts.main_class.as_str());
    let mut runnable = jvm::runnable(request, &request.tool, vec![root.join(jvm::CLASSES)], name, runtime);
    if request.source.call.is_some() {
        return runnable;
    }
    let (package, class) = name.rsplit_once('.').unwrap_or(("", name));
    let (platform, judge) = (request.source.platform, request.source.platform.title());
    if !package.is_empty() {
        let notes = if platform.java_class.is_some() { &mut runnable.refusals } else { &mut runnable.notes };
        notes.push(phrase!(
            "remove `package {package};` before you submit: judges do not take it",
            "제출하기 전에 `package {package};`를 지우세요. 채점 서버에서는 실행되지 않습니다"
        ));
    }
    if let Some(wanted) = platform.java_class {
        // The judge saves the source under the name that it wants, which a public class must then have too.
        let mut classes = [class.to_owned()].into_iter().chain(public_class(&request.tree.text));
        runnable.refusals.extend(classes.find(|class| class != wanted).map(|class| {
            phrase!(
                "{judge} refuses a class that is not `{wanted}`; rename the class {class} before you submit",
                "{judge}은(는) `{wanted}`이(가) 아닌 클래스를 받지 않습니다. 제출하기 전에 클래스 {class}의 이름을 바꾸세요"
            )
        }));
    } else if !platform.is_known() && !matches!(class, "Main" | "Solution") {
        runnable.notes.push(phrase!(
            "rename the class {class} before you submit: Baekjoon insists on `Main`, and SWEA on `Solution`",
            "제출하기 전에 클래스 {class}의 이름을 바꾸세요. 백준은 `Main`, SWEA는 `Solution`이어야 합니다"
        ));
    }
    runnable.refusals.extend(platform.java_release.zip(facts.too_new.as_ref()).map(|(release, error)| {
        phrase!(
            "{judge}'s Java {release} does not compile it (line {error}); do without that, unless you can choose a newer Java there",
            "{judge}의 Java {release}에서는 컴파일되지 않습니다(줄 {error}). 더 새로운 Java를 고를 수 없다면 그 기능을 빼세요"
        )
    }));
    runnable
}
