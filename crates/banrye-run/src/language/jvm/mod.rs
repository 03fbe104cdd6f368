//! What the languages of the Java virtual machine share: classes, the warm host and stack traces.

mod class_file;
pub(super) mod sequenced;

use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use banrye_text::phrase;

use self::class_file::{Main, main_of};
use super::function::JAVA_DRIVER;
use super::line_in;
use crate::build::{BuildDir, BuildError, BuildRequest, Call, Entry, Key, Runnable, Tool, walk};
use crate::exec::hosts::{JAVA_DRIVER_SOURCES, JAVA_SOURCES};
use crate::{Crash, Launch};

/// The folder of a build that holds its classes.
pub(super) const CLASSES: &str = "classes";

/// The call that compiles into the build folder's classes, lacking only the sources.
pub(super) fn javac(jdk: &Tool, dir: BuildDir<'_>) -> Result<Call, BuildError> {
    let classes = dir.root.join(CLASSES);
    fs::create_dir_all(&classes)?;
    // A short run is quickest without the optimising compiler and the parallel collector.
    let quick =
        ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-Xmx1g", "-J-Xss64m"];
    let plain = ["-J-Duser.language=en", "-encoding", "UTF-8", "-proc:none", "-nowarn"];
    Ok(Call::new(&jdk.path).args(quick).args(plain).arg("-cp").arg(&classes).arg("-d").arg(&classes))
}

/// The compiled warm host and driver, made once for each JDK. `None` where they do not compile, which is
/// remembered too.
pub(super) fn host(request: &BuildRequest<'_>, jdk: &Tool) -> Option<Entry> {
    let sources = [JAVA_SOURCES, JAVA_DRIVER_SOURCES].concat();
    let key = Key::of(("java host", jdk.identity(), &sources));
    let made = request.toolbox.cache().get_or_make(key, request.runner, |dir| {
        sources.iter().try_for_each(|(name, text)| fs::write(dir.root.join(name), text))?;
        match dir.run(javac(jdk, dir)?.args(sources.iter().map(|(name, _)| name))) {
            Err(BuildError::Compile { output, .. }) if output.contains(".java:") => Ok(false),
            compiled => compiled.map(|_| true),
        }
    });
    made.ok().and_then(|(entry, compiles)| compiles.then_some(entry))
}

/// The class to start. Of several with a `main`, the `judges`, one that most judges start, or the file's `own`.
pub(super) fn main_class(
    request: &BuildRequest<'_>,
    dir: BuildDir<'_>,
    judges: Option<&str>,
    own: &str,
    jdk: &Tool,
) -> Result<String, BuildError> {
    if request.source.call.is_some() {
        return host(request, jdk).map(|_| JAVA_DRIVER.to_owned()).ok_or_else(|| {
            BuildError::Unable(phrase!(
                "banrye's own driver did not compile; it needs a JDK of version 8 or later",
                "banrye의 호출 코드가 컴파일되지 않았습니다. JDK 8 이상이 필요합니다"
            ))
        });
    }
    let (classes, mut found) = (dir.root.join(CLASSES), Vec::new());
    walk(&classes, &mut |path, _| {
        let main = fs::read(path).ok().and_then(|class| main_of(&class));
        if let (Some(main), Ok(place)) = (main, path.strip_prefix(&classes)) {
            found.push((main, place.with_extension("").to_string_lossy().replace(MAIN_SEPARATOR, ".")));
        }
    });
    found.retain(|(main, _)| *main == Main::Classic || jdk.major() >= 25);
    let best = found.into_iter().min_by_key(|(main, name)| {
        let simple = name.rsplit('.').next().unwrap_or(name);
        let rank = judges.into_iter().chain(["Main", "Solution", own]).position(|liked| liked == simple);
        (*main, rank.unwrap_or(usize::MAX), name.contains('$'), name.clone())
    });
    best.map(|(_, name)| name).ok_or_else(|| BuildError::Compile {
        output: "error: no class has a main method that Java can start".to_owned(),
        hints: vec![phrase!(
            "write `public static void main(String[] args)`, which reads the input and prints the answer",
            "입력을 읽고 답을 출력하는 `public static void main(String[] args)`를 작성하세요"
        )],
    })
}

pub(super) fn runnable(
    request: &BuildRequest<'_>,
    jdk: &Tool,
    mut classpath: Vec<PathBuf>,
    main_class: &str,
    runtime: String,
) -> Runnable {
    let extra_entry = host(request, jdk);
    let host = extra_entry.as_ref().map(|entry| entry.path.join(CLASSES));
    classpath.extend(host.clone().filter(|_| main_class == JAVA_DRIVER));
    let (main_class, properties) = (main_class.to_owned(), request.source.platform.java_properties);
    let launch = Launch::Java { java: java(jdk), classpath, main_class, properties, host };
    Runnable { extra_entry, ..Runnable::new(launch, runtime) }
}

/// The launcher that belongs to this `javac`.
pub(super) fn java(jdk: &Tool) -> PathBuf {
    jdk.path.parent().unwrap_or(Path::new("")).join("java").with_extension(EXE_EXTENSION)
}

pub(super) fn diagnose(stderr: &str, file: &str) -> Option<Crash> {
    let start = pattern!(r#"Exception in thread "[^"\n]*" "#).find(stderr)?.end();
    // The last cause is the first thing that went wrong.
    let cause = stderr[start..].rsplit("\nCaused by: ").next()?;
    let frame = cause.lines().chain(stderr[start..].lines()).find_map(|frame| {
        let (method, _) = frame.trim_start().strip_prefix("at ")?.split_once('(')?;
        Some((method.rsplit('.').next()?, line_in(frame, file)?))
    });
    Some(Crash {
        what: cause.lines().next()?.to_owned(),
        line: frame.map(|(_, line)| line),
        function: frame.map(|(method, _)| method.to_owned()),
        ..Crash::default()
    })
}
