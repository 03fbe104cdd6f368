//! The words for warnings. Each names its remedy, where there is one.

use banrye_check::Warning;
use banrye_text::{grouped, tr};

use super::words;

pub(super) fn warning(warning: &Warning) -> String {
    match warning {
        Warning::Note(note) | Warning::NotGenerated(note) | Warning::JudgeRefuses(note) => note.to_string(),
        Warning::CameBack(name) => tr!(
            "This bug has come back: {name} passed in an earlier check, and fails again. Look at what you changed since.",
            "고쳤던 버그가 다시 생겼습니다. 앞선 검사에서 통과한 {name}에서 또 실패합니다. 그 뒤에 바꾼 곳을 살펴보세요."
        ),
        Warning::NotCompared { has_reference: false } => tr!(
            "Nothing says what the right output is. Give a correct program with --reference.",
            "정답을 알 수 없어 비교하지 않았습니다. --reference로 정답 코드를 주세요."
        ),
        Warning::NotCompared { has_reference: true } => tr!(
            "The reference gave no answer that can be trusted on this input, so the output was not compared.",
            "이 입력에서는 정답 코드가 믿을 만한 답을 내지 못해 출력을 비교하지 않았습니다."
        ),
        Warning::NoGrowth(cause) => {
            tr!("No growth is shown: {cause}.", "시간 증가율을 재지 못했습니다: {cause}.")
        }
        Warning::NoHint(cause) => tr!("There is no hint: {cause}.", "힌트가 없습니다: {cause}."),
        Warning::JudgeStack(bytes) => {
            let stack = words::megabytes(*bytes);
            tr!(
                "This overflows the judge's stack of {stack}; with more stack the program does not crash. Recurse less deeply, or use a loop.",
                "채점 서버의 스택 {stack}가 넘칩니다. 스택이 더 크면 정상 종료합니다. 재귀를 얕게 하거나 반복문으로 바꾸세요."
            )
        }
        Warning::OnPypy { verdict: None, took } => {
            let took = words::duration(*took);
            tr!(
                "On PyPy this input takes {took}, within the limit. Try submitting as PyPy, and check that with --language pypy3.",
                "PyPy에서는 이 입력이 {took} 걸려 제한 안에 듭니다. PyPy로 제출해 보세요. --language pypy3로 미리 검사할 수 있습니다."
            )
        }
        Warning::OnPypy { verdict: Some(verdict), .. } => {
            let verdict = words::verdict(*verdict);
            tr!(
                "PyPy does not help on this input: {verdict}.",
                "PyPy로 실행해도 이 입력에서 '{verdict}'입니다."
            )
        }
        Warning::Unvouched(name) => tr!(
            "No sample vouches for the reference {name}, so it may be the one that is wrong. Work this input out by hand, or give a second --reference.",
            "정답 코드 {name}을(를) 예제로 확인하지 못해, 그쪽이 틀렸을 수도 있습니다. 이 입력을 직접 풀어 보거나 --reference를 하나 더 주세요."
        ),
        Warning::ReferencesDisagree(first, other) => tr!(
            "The references {first} and {other} disagree on some other inputs, which were left out.",
            "정답 코드 {first}와(과) {other}의 답이 서로 다른 입력도 있어, 그런 입력은 뺐습니다."
        ),
        Warning::AnswerRefused => tr!(
            "The problem's output validator refuses the reference's output as an answer file. Inputs without an answer file of their own could not be judged, so a failure is not shrunk.",
            "문제의 출력 검증기가 정답 코드의 출력을 정답 파일로 받지 않습니다. 정답 파일이 없는 입력은 채점할 수 없어 반례도 줄이지 못합니다."
        ),
        Warning::OnlyCaseWrong => tr!(
            "Only the letter case differs. If the problem takes either, check with --ignore-case.",
            "대소문자만 다릅니다. 대소문자를 구분하지 않는 문제라면 --ignore-case로 검사하세요."
        ),
        Warning::OnlyOrderWrong { deep } => {
            let flag = if *deep { "--any-order=deep" } else { "--any-order" };
            tr!(
                "Only the order of the items differs. If the problem takes any order, check with {flag}.",
                "원소의 순서만 다릅니다. 순서가 상관없는 문제라면 {flag}(으)로 검사하세요."
            )
        }
        Warning::StateKept => tr!(
            "Each call is right alone, so the function keeps state from one call to the next, and the judge makes all its calls in one process. Look for a global, a static or class variable, a cache or a default argument, and reset it at the start of each call.",
            "호출을 하나씩 하면 모두 맞으므로, 앞선 호출의 상태가 남아 있습니다. 채점 서버는 모든 호출을 한 프로세스에서 합니다. 전역 변수, static 변수나 클래스 변수, 캐시, 기본 인자를 찾아 호출이 시작될 때 초기화하세요."
        ),
        Warning::StateIsForgiven => tr!(
            "The function keeps state from one call to the next. This judge starts each test in a new process, so that does no harm; --judge leetcode shows where it would.",
            "앞선 호출의 상태가 함수에 남습니다. 이 사이트는 테스트마다 새 프로세스를 띄우므로 문제가 없습니다. --judge leetcode로 어디서 문제가 되는지 볼 수 있습니다."
        ),
        Warning::OnlyExamples(advice) => {
            tr!("Only the examples were tried. {advice}", "예제만 시험했습니다. {advice}")
        }
        Warning::CaseForgiven => tr!(
            "A yes or no is in another letter case than the answer's. Most problems on this judge take that; see that the statement says so.",
            "yes나 no의 대소문자가 정답과 다릅니다. 이 사이트의 문제는 대부분 허용하지만, 문제에 그렇게 적혀 있는지 확인하세요."
        ),
        Warning::SeveralAnswers => tr!(
            "Both outputs may be valid, if the problem takes any of several answers. Comparing cannot tell; give a program that judges outputs with --checker.",
            "답이 여러 개인 문제라면 두 출력이 모두 맞을 수 있습니다. 비교만으로는 알 수 없으니 출력을 채점하는 프로그램을 --checker로 주세요."
        ),
        Warning::MaybeInteractive => tr!(
            "The program printed, and then read past the end of its input. If it is waiting for a reply, the problem is interactive, which banrye does not support.",
            "프로그램이 출력한 뒤 입력의 끝을 넘어 읽었습니다. 응답을 기다리는 인터랙티브 문제라면 banrye는 지원하지 않습니다."
        ),
        Warning::Spacing => tr!(
            "Only the spacing differs from the right answer. Some judges refuse that; --exact shows where.",
            "정답과 공백만 다릅니다. 출력 형식 오류를 받을 수 있습니다. --exact로 어디인지 볼 수 있습니다."
        ),
        Warning::StrayPrints => tr!(
            "The answer is there, among other lines. If those are debug prints, send them to standard error, which judges ignore.",
            "답은 맞는데 다른 줄이 섞여 있습니다. 디버그 출력이라면 채점하지 않는 표준 오류(stderr)로 보내세요."
        ),
        Warning::OnlySpacingWrong => tr!(
            "Every token is right. Only spaces or line breaks differ, and they count in this problem.",
            "값은 모두 맞고 공백이나 줄바꿈만 다릅니다. 이 문제에서는 그것도 채점합니다."
        ),
        Warning::NearlyEqual => tr!(
            "The numbers differ only in their last digits, or in how they are written. If the problem allows an error, give it, as in --tolerance 1e-6.",
            "수의 끝자리나 표기만 다릅니다. 오차를 허용하는 문제라면 --tolerance 1e-6처럼 알려 주세요."
        ),
        Warning::CheckerAcceptsAll => tr!(
            "The checker accepts even nonsense, so its approval shows nothing. It must reject with its exit code, such as 1, not by printing.",
            "채점기가 엉터리 출력도 정답으로 처리해 통과에 의미가 없습니다. 오답은 출력이 아니라 종료 코드(예: 1)로 알려야 합니다."
        ),
        Warning::Denied => tr!(
            "The program was denied something. banrye lets it start no process, use no network and write only in its own folder; if your judge allows that, check with --no-containment.",
            "프로그램이 어떤 작업을 거부당했습니다. banrye는 프로세스 생성, 네트워크, 작업 폴더 밖 쓰기를 막습니다. 채점 서버가 허용하는 일이라면 --no-containment로 검사하세요."
        ),
        Warning::FewCases(inputs) => {
            let inputs = words::counted(*inputs, "input", "입력");
            tr!(
                "This pass is thin: it rests on only {inputs}. A longer --time or more --cases tries more; --verbose shows where the time went.",
                "{inputs}만 시험해 이 통과는 근거가 약합니다. --time이나 --cases를 늘리면 더 시험하고, --verbose로 시간이 어디에 쓰였는지 볼 수 있습니다."
            )
        }
        Warning::FarBelowBound(size) => {
            let (name, run, bound) =
                (words::size_name(size), grouped(size.run), grouped(size.bound.unwrap_or(0)));
            tr!(
                "This pass is thin: {name} reached only {run} of {bound}, so speed and overflow near that bound were not tested. A longer --time may get there; --from tries a large input of your own.",
                "{name}이(가) 상한 {bound} 중 {run}까지만 커져, 상한 근처의 속도와 오버플로는 시험하지 못했습니다. --time을 늘리거나 --from으로 큰 입력을 직접 주세요."
            )
        }
        Warning::OneLargeInput => tr!(
            "This pass is thin: only one input came near the largest size, and the program may be slow or wrong on others. A longer --time or more --cases tries more.",
            "가장 큰 크기에 가까운 입력을 하나만 시험해 이 통과는 근거가 약합니다. 다른 큰 입력에서는 느리거나 틀릴 수 있습니다. --time이나 --cases를 늘리면 더 시험합니다."
        ),
        Warning::Capped { size, values } => {
            let (name, run, bound) =
                (words::size_name(size), grouped(size.run), grouped(size.bound.unwrap_or(0)));
            let values = grouped(values);
            tr!(
                "Inputs are capped at {values} values, so {name} reached only {run} of {bound}. To go further, raise `largest-values` in banrye.toml.",
                "입력 하나에 값을 {values}개까지만 넣기 때문에 {name}이(가) 상한 {bound} 중 {run}까지만 커졌습니다. 더 키우려면 banrye.toml의 `largest-values`를 올리세요."
            )
        }
        Warning::InputUnread => tr!(
            "Your program never read its input. A judge gives it on standard input; is a sample written into the source?",
            "프로그램이 입력을 전혀 읽지 않았습니다. 채점기는 표준 입력으로 줍니다. 예제를 소스에 직접 적지 않았나요?"
        ),
        Warning::AnswerInFile(file) => tr!(
            "Your program printed nothing, and wrote the file {file} instead. A judge reads standard output.",
            "프로그램이 아무것도 출력하지 않고 {file} 파일에 썼습니다. 채점기는 표준 출력을 읽습니다."
        ),
        Warning::SlowTogether(cases) => {
            let cases = grouped(cases);
            tr!(
                "{cases} cases in one input exceed the time limit, though none that was tried alone did. Judges rarely fill both bounds.",
                "케이스 {cases}개를 한 입력에 넣으면 시간 초과지만 하나씩 시험한 것은 괜찮았습니다. 채점 데이터가 두 한도를 모두 채우는 일은 드뭅니다."
            )
        }
        Warning::NoReference => tr!(
            "With no reference, answers were compared only on samples; the rest looked for crashes, time and memory. Give a brute force with --reference.",
            "정답 코드가 없어 답은 예제에서만 비교했고, 나머지는 런타임 에러와 시간, 메모리만 보았습니다. --reference로 완전 탐색 코드를 주세요."
        ),
        Warning::OnlyFixedInputs => tr!(
            "Only fixed inputs were tried. Describe the input with --input to search for more.",
            "정해진 입력만 시험했습니다. --input으로 입력을 설명하면 더 찾아봅니다."
        ),
        Warning::SlowReference { values, magnitude } => {
            let (values, magnitude) = (words::counted(*values as u64, "value", "값"), grouped(magnitude));
            tr!(
                "The reference is too slow for big inputs, so answers were compared only up to {values} and numbers up to {magnitude}. Bigger inputs ran without it, for crashes, time and memory.",
                "정답 코드가 큰 입력에는 너무 느려, 답은 {values} 이하, 수 {magnitude} 이하에서만 비교했습니다. 더 큰 입력은 런타임 에러와 시간, 메모리만 보았습니다."
            )
        }
        Warning::ReferenceBreaks(values) => {
            let values = grouped(values);
            tr!(
                "The reference breaks on an input of {values} values, so inputs that big were not compared.",
                "정답 코드가 값 {values}개짜리 입력에서 고장 나, 그만큼 큰 입력은 비교하지 않았습니다."
            )
        }
        Warning::SameAsReference => tr!(
            "The solution is identical to the reference, so their agreeing shows nothing.",
            "풀이가 정답 코드와 똑같아, 둘이 일치해도 아무 의미가 없습니다."
        ),
        Warning::SolutionChanged => tr!(
            "The file changed during the check, so this report is about the version before. Check again, or use --watch.",
            "검사하는 동안 파일이 바뀌어, 이 결과는 바뀌기 전의 것입니다. 다시 검사하거나 --watch를 쓰세요."
        ),
        Warning::SameAnswers { answer, percent } => {
            let answer = answer.replace('\n', " / ");
            tr!(
                "{percent}% of random inputs have the same answer, `{answer}`, so they test little. Narrow the ranges, or add a --generator of other cases.",
                "무작위 입력의 {percent}%가 같은 답(`{answer}`)이어서 시험한 것이 적습니다. 범위를 좁히거나 다른 경우를 만드는 --generator를 추가하세요."
            )
        }
        Warning::GeneratorRepeats { generator, distinct, runs } => {
            let (name, runs, distinct) = (
                generator.display(),
                grouped(runs),
                words::counted(*distinct as u64, "different input", "서로 다른 입력"),
            );
            tr!(
                "The generator {name} repeats itself: {distinct} in {runs} runs. If the problem has more, seed it with its first argument.",
                "생성기 {name}이(가) 같은 입력을 되풀이합니다. {runs}번 실행에 {distinct}뿐입니다. 입력이 더 있는 문제라면 첫 번째 인자를 시드로 쓰세요."
            )
        }
        Warning::Illegal { accepted, made, cause } => {
            let (accepted, made) = (grouped(accepted), grouped(made));
            tr!(
                "Of {made} inputs that were made, {accepted} were legal and used. The first that was not: {cause}",
                "만든 입력 {made}개 중 올바른 {accepted}개만 썼습니다. 올바르지 않은 첫 입력: {cause}"
            )
        }
        Warning::Doubted { count, cause } => {
            let count = grouped(count);
            tr!(
                "Inputs that the validator took, but that were skipped: {count}. The first: {cause}",
                "검증기는 통과했지만 건너뛴 입력이 {count}개 있습니다. 첫 입력: {cause}"
            )
        }
        Warning::SavedIllegal(name) => tr!(
            "{name} is not a legal input of this problem, and was skipped.",
            "{name}은(는) 이 문제의 올바른 입력이 아니어서 건너뛰었습니다."
        ),
        Warning::SavedUnknown(name) => tr!(
            "{name} was not tried, as nothing shows that it is a legal input of this problem. If it is, give it with --from.",
            "{name}은(는) 이 문제의 올바른 입력인지 알 수 없어 시험하지 않았습니다. 올바른 입력이라면 --from으로 주세요."
        ),
        Warning::GivenPasses { compared: true } => tr!(
            "Your program does not fail on the input given with --from.",
            "--from으로 준 입력에서는 프로그램이 틀리지 않습니다."
        ),
        Warning::GivenPasses { compared: false } => tr!(
            "Your program does not crash on the input given with --from, and no reference could say whether its answer is right.",
            "--from으로 준 입력에서 프로그램은 정상 종료했고, 그 답이 맞는지는 정답 코드로 확인하지 못했습니다."
        ),
        Warning::LearnedInput(promises) => {
            let promises: String = promises.iter().map(|promise| format!(" “{promise}”")).collect();
            tr!(
                "banrye made this input by rules that it learned from the validator. The validator accepts it and every reference answers it, but see that it keeps the statement's promises too.{promises}",
                "이 입력은 검증기에서 알아낸 조건으로 banrye가 만들었습니다. 검증기와 모든 정답 코드를 통과했지만, 문제의 조건도 지키는지 확인하세요.{promises}"
            )
        }
        Warning::NoLargeInput => tr!(
            "No input near the problem's bounds could be made, so speed and overflow were not tested. --from tries a large input of your own, and --statement or --input gives the bounds.",
            "문제의 제한에 가까운 입력을 만들지 못해 속도와 오버플로는 시험하지 못했습니다. --from으로 큰 입력을 직접 주거나, --statement나 --input으로 범위를 알려 주세요."
        ),
        Warning::GuessedBounds(origin) => tr!(
            "The bounds in {origin} are guesses from the samples, so an input may break the statement's rules. Correct them, then delete the comment that says so.",
            "{origin}의 범위는 예제로 추측한 것이라 입력이 문제의 조건을 어길 수 있습니다. 범위를 고친 뒤 추측이라는 주석을 지우세요."
        ),
        Warning::WentFresh => tr!(
            "A warm run and a fresh one differed, so the rest ran in fresh processes, which is slower.",
            "미리 띄운 프로세스와 새 프로세스의 결과가 달라, 나머지는 더 느린 새 프로세스로 실행했습니다."
        ),
        Warning::FailedOnce(verdict) => {
            let verdict = words::verdict(*verdict);
            tr!(
                "One run ended in {verdict}, but the same input never failed again. The program may depend on chance.",
                "한 번 '{verdict}'가 나왔지만 같은 입력에서 다시는 나오지 않았습니다. 프로그램이 우연에 좌우될 수 있습니다."
            )
        }
        Warning::NotSaved(cause) => {
            tr!("The input was not saved: {cause}", "반례를 저장하지 못했습니다: {cause}")
        }
    }
}
