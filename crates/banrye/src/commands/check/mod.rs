//! `banrye check`: the smallest input on which each solution fails.

mod args;
pub(super) mod targets;
mod watch;

use std::path::PathBuf;

use banrye_check::report::CheckError;
use banrye_problem::{Choice, Environment};
use banrye_run::Cancel;
use banrye_text::Phrase;

pub(crate) use self::args::Args;
use self::targets::Target;
use super::shown::shown;
use crate::failure::{Failure, Outcome, Status};
use crate::report::{Format, Progress};

pub(crate) fn run(args: &Args) -> Outcome {
    args.output.start_log();
    let interrupt = banrye_run::cancel_on_interrupt();
    if !args.search.watch {
        return check_all(args, &interrupt, &interrupt, &mut |_| {});
    }
    // The files that a check will read are known only afterwards, but those that say what the problem is are
    // known now.
    let known = || {
        let solutions = targets(args).unwrap_or_default().into_iter().map(|target| target.path);
        solutions
            .flat_map(|file| args.request(&file).problem.files(&file).into_iter().chain([file]))
            .collect()
    };
    let clear = args.output.format() == Format::Text;
    watch::watch(&interrupt, known, clear, |stale, follow| check_all(args, &interrupt, stale, follow))
}

/// Checks every solution. `cancel` descends from `interrupt`, and if it is cancelled alone, nothing is shown.
fn check_all(
    args: &Args,
    interrupt: &Cancel,
    cancel: &Cancel,
    follow: &mut dyn FnMut(Vec<PathBuf>),
) -> Outcome {
    let targets = targets(args)?;
    let several = targets.len() > 1 || targets.iter().any(|target| target.optional);
    let mut reporter = args.output.reporter(several);
    let (mut status, mut untold, mut unprepared) = (None, Vec::new(), None);
    for (at, Target { path, optional }) in targets.iter().enumerate() {
        if interrupt.is_cancelled() {
            status = Some(Status::Unable);
            break;
        }
        let check = |events: &_| banrye_check::check(&args.request(path), &args.effort(), cancel, events);
        let mut checked = Progress::during(path, !args.output.verbose, check);
        follow(std::mem::take(&mut checked.files));
        unprepared = checked.unprepared.take().or(unprepared);
        if cancel.is_cancelled() && !interrupt.is_cancelled() {
            return Ok(Status::Fine);
        }
        if *optional && matches!(checked.result, Err(CheckError::UnknownProblem(_))) {
            untold.push(path.clone());
            continue;
        }
        let shown = shown(path, args.search.seed, checked);
        status = status.max(Some(shown.status()));
        if let Err(error) = reporter.report(&shown) {
            let unchecked = at + 1 < targets.len() && status == Some(Status::Fine);
            return cut_off(error.into(), if unchecked { Some(Status::Unable) } else { status }, args);
        }
    }
    let Some(status) = status else {
        let file = untold.first().unwrap_or(&args.files[0]);
        return Err(Choice::no_problem(file, &Environment::around(file, None)?).into());
    };
    if let Err(error) = reporter.finish(&untold) {
        return cut_off(error.into(), Some(status), args);
    }
    // This comes after every report, so that Ctrl-C skips nothing else.
    if let Some(toolbox) = unprepared.filter(|_| !cancel.is_cancelled()) {
        let _progress = Progress::precompiling();
        toolbox.prepare(cancel);
    }
    Ok(status)
}

/// A closed pipe ends quietly, but must not turn a failure into a pass.
fn cut_off(failure: Failure, status: Option<Status>, args: &Args) -> Outcome {
    match (failure, status) {
        (Failure::ClosedPipe, Some(status)) if !args.search.watch => Ok(status),
        (failure, _) => Err(failure),
    }
}

fn targets(args: &Args) -> Result<Vec<Target>, Phrase> {
    let Some(folder) = args.files.iter().find(|path| path.is_dir()) else {
        return Ok(args.files.iter().map(|path| Target { path: path.clone(), optional: false }).collect());
    };
    targets::expand(&args.files, &Environment::around(&folder.join("_"), None)?.toolbox)
}
