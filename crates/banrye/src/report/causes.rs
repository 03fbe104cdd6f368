//! The words and the plot for a failure's cause: how the time grows, and the suspect lines.

use std::time::Duration;

use banrye_check::Report;
use banrye_check::explanation::{Evidence, Fit, Growth, Law, Point, Suspect};
use banrye_text::{grouped, tr, visible};

use super::page::{Block, QuotedLine};
use super::words;

const PLOTTED_POINTS: usize = 7;
const LONGEST_BAR: f64 = 30.0;
/// A measured power this near to a whole or a half is called by that name.
const NEAR: f64 = 0.2;

/// "N²", "N^1.7" or "2^N".
pub(super) fn law(law: Law, name: &str) -> String {
    let power = match law {
        Law::Exponential(base) => return format!("{}^{name}", format!("{base:.1}").trim_end_matches(".0")),
        Law::Power(power) => power,
    };
    let names = [(1.0, "#"), (2.0, "#²"), (3.0, "#³"), (4.0, "#⁴"), (0.5, "√#"), (1.5, "#√#")];
    let named = names.into_iter().find(|(whole, _)| (power - whole).abs() <= NEAR);
    named.map_or_else(|| format!("{name}^{power:.1}"), |(_, pattern)| pattern.replace('#', name))
}

/// In a browser, a `picture` of the ladder comes before its times.
pub(super) fn growth(report: &Report, picture: Option<Block>) -> Vec<Block> {
    let mut blocks = Vec::new();
    if let Some(Growth { name, points, fit }) = &report.explanation.growth {
        let words = match fit.map(|fit| (law(fit.law, name), fit.law)) {
            Some((law, _)) if law == *name => {
                tr!("about {law}, or {law} log {law}", "약 {law} 또는 {law} log {law}")
            }
            Some((law, Law::Exponential(_))) => tr!("about {law}: exponential", "약 {law}: 지수 시간"),
            Some((law, Law::Power(_))) => tr!("about {law}", "약 {law}"),
            None => tr!(
                "these times are too short or too uneven to show a law",
                "시간이 너무 짧거나 고르지 않아 규칙을 말할 수 없습니다"
            ),
        };
        blocks.push(Block::Remark(tr!("growth", "증가율"), words));
        let has_bars = picture.is_none();
        blocks.extend(picture);
        blocks.push(Block::Quote(tr!("measured", "잰 시간"), plot(name, points, has_bars)));
        blocks.extend(fit.iter().flat_map(|fit| estimates(name, fit, report.limits.time)));
    }
    if let Some(hot) = &report.explanation.hottest {
        let (line, percent) = (hot.line, (hot.share * 100.0).round());
        let share = tr!("line {line}, with {percent}% of the time", "{line}번째 줄, 실행 시간의 {percent}%");
        blocks.push(Block::Quote(
            tr!("hottest", "가장 느린 줄"),
            vec![QuotedLine::Text(source(&hot.text), None), QuotedLine::Aside(share)],
        ));
    }
    blocks
}

fn plot(name: &str, points: &[Point], has_bars: bool) -> Vec<QuotedLine> {
    let points = &points[points.len().saturating_sub(PLOTTED_POINTS)..];
    let longest = points.iter().map(|point| point.time).fold(Duration::from_millis(10), Duration::max);
    let digits = points.last().map_or(0, |point| grouped(point.size).len());
    let row = |point: &Point| {
        let bar = "█".repeat((point.time.div_duration_f64(longest) * LONGEST_BAR).round() as usize);
        let (name, size, millis) = (visible(name), grouped(point.size), point.time.as_secs_f64() * 1e3);
        let bar = if has_bars { format!(" │{bar}") } else { String::new() };
        QuotedLine::Text(format!("{name} = {size:>digits$} {millis:>7.1} ms{bar}"), None)
    };
    points.iter().map(row).collect()
}

fn estimates(name: &str, fit: &Fit, limit: Duration) -> Vec<Block> {
    let limit = words::duration(limit);
    let in_time = fit.largest_in_time.map(|size| {
        let size = grouped(two_digits(size as f64));
        Block::Remark(
            tr!("in time", "제한 안"),
            tr!(
                "up to about {name} = {size}, within {limit}",
                "{limit} 안에 끝나는 크기는 약 {name} = {size}까지"
            ),
        )
    });
    let at_bound = fit.at_bound.map(|(bound, seconds)| {
        let (bound, time) = (grouped(bound), estimated(seconds));
        Block::Remark(
            tr!("at the bound", "상한에서"),
            tr!("{name} = {bound} would take {time}", "{name} = {bound}이면 {time}"),
        )
    });
    in_time.into_iter().chain(at_bound).collect()
}

/// An estimate has no more digits than it deserves.
fn two_digits(number: f64) -> u64 {
    let unit = 10f64.powf((number.log10().floor() - 1.0).max(0.0));
    (number / unit).round() as u64 * unit as u64
}

fn estimated(seconds: f64) -> String {
    let amount = |unit: f64| two_digits(seconds / unit);
    let time = match seconds {
        ..100.0 => words::duration(Duration::from_millis(amount(0.001))),
        ..7_200.0 => format!("{}{}", amount(60.0), tr!(" min", "분")),
        ..172_800.0 => format!("{}{}", amount(3_600.0), tr!(" hours", "시간")),
        ..31_536_000.0 => format!("{}{}", amount(86_400.0), tr!(" days", "일")),
        _ => return tr!("more than a year", "1년 넘게"),
    };
    tr!("about {time}", "약 {time}")
}

fn source(line: &str) -> String {
    visible(line.trim()).into_owned()
}

pub(super) fn hint(suspects: &[Suspect]) -> Vec<Block> {
    let opening = suspects.first().map(|first| match first.evidence {
        Evidence::Fix { .. } => tr!(
            "One edit makes the program pass. That is no proof, so see why it works. Your file is unchanged.",
            "한 곳을 고치면 통과합니다. 증명은 아니니 왜 맞는지 생각해 보세요. 파일은 바꾸지 않았습니다."
        ),
        _ => tr!(
            "No single edit was shown to mend it. These lines are guesses, the likeliest first.",
            "한 곳만 고쳐서 통과하는 방법은 찾지 못했습니다. 다음은 가능성이 높은 순서로 추측한 줄입니다."
        ),
    });
    let opening = opening.map(|words| Block::Remark(tr!("hint", "힌트"), words));
    opening.into_iter().chain(suspects.iter().map(suspect)).collect()
}

fn suspect(Suspect { line, text, evidence }: &Suspect) -> Block {
    let mut lines = match evidence {
        Evidence::Fix { text: mended, .. } => {
            vec![QuotedLine::Removed(source(text)), QuotedLine::Added(source(mended))]
        }
        _ => vec![QuotedLine::Text(source(text), None)],
    };
    lines.push(QuotedLine::Aside(match evidence {
        Evidence::Fix { cases, elapsed, .. } => {
            let (cases, time) = (words::cases(*cases), words::duration(*elapsed));
            tr!(
                "passed this input and a new search of {cases} ({time})",
                "이 반례와, 새로 찾아본 {cases}를 통과했습니다 ({time})"
            )
        }
        Evidence::EditHelps { mended, of, breaks } => {
            let but = if *breaks {
                tr!(", but breaks passing ones", ". 대신 맞던 입력이 틀립니다")
            } else {
                String::new()
            };
            tr!(
                "an edit here mends {mended} of {of} failing inputs{but}",
                "여기를 바꾸면 틀린 입력 {of}개 중 {mended}개를 맞힙니다{but}"
            )
        }
        Evidence::Crash => tr!("the failure shows here", "여기서 문제가 드러납니다"),
        Evidence::Hot(share) => {
            let percent = (share * 100.0).round();
            tr!("takes {percent}% of the time", "실행 시간의 {percent}%를 씁니다")
        }
        Evidence::Executed { of: 0, .. } => tr!("failing inputs run it", "틀린 입력이 지나갑니다"),
        Evidence::Executed { passing, of } => {
            tr!(
                "failing inputs run it, and so do {passing} of {of} passing ones",
                "틀린 입력과, 맞은 입력 {of}개 중 {passing}개가 지나갑니다"
            )
        }
    }));
    Block::Quote(tr!("line {line}", "{line}번째 줄"), lines)
}
