//! The ladder's times, with the fitted law carried on to the bound.
//!
//! The time's axis is logarithmic, and so is the size's unless the law is exponential. Either way a law is a line.

use std::time::Duration;

use banrye_check::explanation::{Growth, Law, Point};
use banrye_text::{grouped, tr};
use maud::{Markup, html};

use super::{Drawing, Scale, label, line};
use crate::report::words;

const SIZE: [f64; 2] = [440.0, 220.0];
/// A run is never quicker than this, in seconds, whatever a coarse clock says.
const QUICKEST: f64 = 1e-4;
/// The law is drawn up to this many times the limit, so that the measured points keep their room.
const HIGHEST: f64 = 1e3;

pub(in crate::report) fn plot(Growth { name, points, fit }: &Growth, limit: Duration) -> Option<Markup> {
    let is_exponential = fit.is_some_and(|fit| matches!(fit.law, Law::Exponential(_)));
    let spread = |size: u64| if is_exponential { size as f64 } else { (size.max(1) as f64).log10() };
    let measured = |point: &Point| [spread(point.size), point.time.as_secs_f64().max(QUICKEST).log10()];
    let (first, last, allowed) = (points.first()?, points.last()?, limit.as_secs_f64().log10());
    let at_bound = fit.and_then(|fit| fit.at_bound).filter(|&(bound, _)| bound > last.size);
    let estimate = at_bound.map(|(bound, seconds)| {
        let ([x, y], top) = (measured(last), seconds.min(f64::MAX).log10());
        let part = ((allowed + HIGHEST.log10() - y) / (top - y)).clamp(0.0, 1.0);
        ([x + (spread(bound) - x) * part, y + (top - y) * part], if part < 1.0 { None } else { Some(bound) })
    });
    let all = || points.iter().map(measured).chain(estimate.map(|(end, _)| end));
    let (left, floor) = (62.0, SIZE[1] - 26.0);
    let across = Scale::fitting(all().map(|[x, _]| x), [left + 12.0, SIZE[0] - 44.0])?;
    let up = Scale::fitting(all().map(|[_, y]| y).chain([allowed]), [floor - 10.0, 20.0])?;
    let place = |[x, y]: [f64; 2]| [across.at(x), up.at(y)];
    let mut sizes = vec![first.size, last.size];
    sizes.extend(estimate.and_then(|(_, bound)| bound));
    sizes.reverse();
    sizes.dedup_by(|lower, upper| across.at(spread(*upper)) - across.at(spread(*lower)) < 70.0);
    let body = html! {
        @for power in (-3..=2).filter(|&power| (up.values[0]..=up.values[1]).contains(&power.into())) {
            @let (y, seconds) = (up.at(power.into()), 10u32.pow(power.max(0) as u32));
            (line("rule", [left, y], [SIZE[0], y]))
            (label("faint end", [left - 6.0, y], &match power {
                ..0 => words::duration(Duration::from_millis(10u64.pow((power + 3) as u32))),
                _ => tr!("{seconds} s", "{seconds}초"),
            }))
        }
        (line("axis", [left, floor], [SIZE[0], floor]))
        (label("faint end", [left - 6.0, floor + 14.0], name))
        @for size in sizes { (label("faint", [across.at(spread(size)), floor + 14.0], &grouped(size))) }
        (line("limit", [left, up.at(allowed)], [SIZE[0], up.at(allowed)]))
        (label("limit start", [left + 4.0, up.at(allowed) - 9.0], &tr!("time limit", "시간 제한")))
        @if let Some((end, _)) = estimate { (line("estimate", place(measured(last)), place(end))) }
        @for point in points {
            @let [x, y] = place(measured(point));
            circle.dot cx=(x.round()) cy=(y.round()) r="4" {
                title { (name) " = " (grouped(point.size)) ": " (words::duration(point.time)) }
            }
        }
    };
    let caption = match estimate {
        Some(_) => {
            tr!("Dots are measured; the dashed line is an estimate.", "점은 잰 값, 점선은 추정입니다.")
        }
        None => tr!("The time of a run against {name}", "{name}에 따른 실행 시간"),
    };
    Some(Drawing { size: SIZE, body }.captioned("growth", &caption))
}
