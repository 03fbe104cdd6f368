//! What a learner is told of a program that built: all that a judge would treat differently.

use std::path::Path;

use banrye_text::phrase;

use super::{compiled_code, formats, microsoft, standard, unset};
use crate::build::{BuildFacts, BuildRequest, Runnable, Tool};
use crate::language::native;

pub(in crate::language) fn runnable(request: &BuildRequest<'_>, root: &Path, facts: &BuildFacts) -> Runnable {
    let Tool { maker, .. } = &*request.tool;
    let runtime = format!("{}{} ({maker} {})", request.language.title, facts.standard, request.tool.major());
    let mut runnable = native::runnable(request, root, facts, runtime);
    match standard::refusal(request, &facts.standard) {
        Some(refusal) => runnable.refusals.push(refusal),
        // The judges of functions offer no choice.
        None if request.source.call.is_some() => {}
        None => runnable.notes.extend(standard::note(request, &facts.standard)),
    }
    runnable.notes.extend(facts.lacks_header.then(|| {
        phrase!(
            "it uses a standard header that it does not include; the judge may or may not let that pass, so include it",
            "include하지 않은 표준 헤더를 씁니다. 채점 서버에서는 컴파일되지 않을 수 있으니 include하세요"
        )
    }));
    runnable.notes.extend(facts.has_narrow_long.then(|| {
        phrase!(
            "`long` has 32 bits here and 64 on most judges, so results may differ; write `long long`",
            "`long`은 여기서는 32비트이고 대부분의 채점 서버에서는 64비트여서 결과가 다를 수 있습니다. `long long`으로 쓰세요"
        )
    }));
    let code = compiled_code(request);
    runnable.notes.extend(formats::note(&request.tree.text, &code));
    if cfg!(windows) && !request.source.platform.windows_formats {
        let is_known = request.source.platform.is_known();
        let list = if is_known { &mut runnable.refusals } else { &mut runnable.notes };
        list.extend(microsoft::used_in(request, &code));
    }
    runnable.notes.extend(facts.unset_variables.iter().map(unset::note));
    runnable
}
