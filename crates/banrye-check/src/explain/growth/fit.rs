//! The law that a ladder's times follow, if they clearly follow one.

use std::time::Duration;

use crate::explanation::{Fit, Law, Point};

/// A smaller difference between two runs is noise.
pub(super) const MEASURABLE: Duration = Duration::from_micros(400);
/// A power needs this many measurable points, and the last must take this many times as long as the first.
const LEAST_POINTS: usize = 4;
const LEAST_SPAN: f64 = 5.0;
/// A law is looked for in the points down to this many times as quick as the last. The wide window evens out caches
/// and predicted branches, and the narrow one leaves out a start that follows another law.
const WINDOWS: [f64; 2] = [80.0, 12.0];
/// Reading is set apart from the method once each value takes this many times as long as at best.
const BEYOND_READING: f64 = 5.0;
/// Three points in four must lie this near the law, in natural logarithms. This is a factor of about 1.3.
const NEAR: f64 = 0.27;
/// The last must lie within a factor of two, or else the law ends before it.
const LAST_NEAR: f64 = 0.7;
/// No program of a learner's is a polynomial of a higher degree.
const STEEPEST_POWER: f64 = 5.0;
/// The law must explain at least this part of the limit at a size that is known to exceed it.
const LEAST_EXPLAINED: f64 = 0.4;

fn startup(points: &[Point]) -> Duration {
    points.iter().map(|point| point.time).min().unwrap_or_default()
}

/// Whether the top of the ladder takes clearly longer than starting the program does.
pub(super) fn has_risen(points: &[Point]) -> bool {
    points.last().is_some_and(|top| top.time > startup(points) * 3 / 2 + MEASURABLE * 5)
}

/// `slow_size` is a size at which the program is known to exceed the `limit`.
pub(super) fn fit(
    points: &[Point],
    bound: Option<u64>,
    limit: Duration,
    slow_size: Option<u64>,
) -> Option<Fit> {
    let startup = startup(points);
    let (top, least) = (points.last()?, MEASURABLE.max(startup / 4).as_secs_f64());
    let reading = reading_time(points, startup, least);
    let net =
        |point: &Point| point.time.saturating_sub(startup).as_secs_f64() - reading * point.values as f64;
    let from =
        |least: f64| &points[points.iter().rposition(|point| net(point) < least).map_or(0, |at| at + 1)..];
    let line = |points: &[Point], across: fn(&Point) -> f64| {
        let is_wide = net(top) >= net(points.first()?) * LEAST_SPAN;
        slope(&points.iter().map(|point| (across(point), net(point).ln())).collect::<Vec<_>>())
            .filter(|_| is_wide)
    };
    let measurable = from(least);
    let windows = WINDOWS.map(|window| {
        let count = from(least.max(net(top) / window)).len().max(LEAST_POINTS);
        &measurable[measurable.len().saturating_sub(count)..]
    });
    let power_in = |upper| Some((line(upper, |point| (point.size as f64).ln())?, upper));
    let mut powers = windows.into_iter().filter(|upper| upper.len() >= LEAST_POINTS).filter_map(power_in);
    let (law, exponent) = match powers.next().filter(|(power, _)| *power <= STEEPEST_POWER) {
        Some((power, upper)) => {
            // If the values grow far more slowly than the size, they are not what the time depends on.
            let grows =
                (top.values as f64 / upper[0].values as f64).powi(3) > top.size as f64 / upper[0].size as f64;
            let of_values = grows.then(|| line(upper, |point| (point.values as f64).ln()));
            (Law::Power(power), of_values.unwrap_or(Some(power)))
        }
        None => {
            let upper = windows[1];
            let rate = line(upper, |point| point.size as f64).filter(|_| upper.len() >= 3)?;
            (rate * upper[0].size as f64 > STEEPEST_POWER).then_some((Law::Exponential(rate.exp()), None))?
        }
    };

    let (size, startup, limit) = (top.size as f64, top.time.as_secs_f64() - net(top), limit.as_secs_f64());
    let seconds = |at: u64| match law {
        Law::Power(power) => startup + net(top) * (at as f64 / size).powf(power),
        Law::Exponential(base) => startup + net(top) * base.powf(at as f64 - size),
    };
    let room = (limit - startup).max(0.0) / net(top);
    let in_time = match law {
        Law::Power(power) => size * room.powf(1.0 / power),
        Law::Exponential(base) => size + room.log(base),
    };
    slow_size.is_none_or(|slow| seconds(slow) >= limit * LEAST_EXPLAINED).then(|| Fit {
        law,
        exponent,
        largest_in_time: Some(in_time as u64).filter(|&size| size < slow_size.or(bound).unwrap_or(u64::MAX)),
        at_bound: bound.map(|bound| (bound, seconds(bound))),
    })
}

/// The seconds that each value costs whatever is done with it, if the method costs far more at the top. Left in,
/// a slow reader such as Java's `Scanner` would flatten the curve.
fn reading_time(points: &[Point], startup: Duration, least: f64) -> f64 {
    let each = |point: &Point| point.time.saturating_sub(startup).as_secs_f64() / point.values.max(1) as f64;
    let measurable = || points.iter().filter(|point| each(point) * point.values as f64 >= least);
    let best = measurable().map(each).fold(f64::INFINITY, f64::min);
    // Only a stretch of sizes at about the best rate shows reading. One point may be all method.
    let level = || measurable().filter(|point| each(point) <= best * 1.6).map(|point| point.values);
    let is_seen = level().max().zip(level().min()).is_some_and(|(most, least)| most >= least * 4);
    // Even the best point holds some of the method's own time.
    measurable()
        .next_back()
        .filter(|top| is_seen && each(top) >= best * BEYOND_READING)
        .map_or(0.0, |_| best * 0.7)
}

/// The slope of the line through some points, if it rises and passes near them. It is the median of the slopes between
/// any two (Theil and Sen's), which one disturbed run does not move.
fn slope(points: &[(f64, f64)]) -> Option<f64> {
    let median = |mut numbers: Vec<f64>| {
        numbers.retain(|number| number.is_finite());
        numbers.sort_by(f64::total_cmp);
        Some(numbers.get(numbers.len() / 2)?.midpoint(numbers[(numbers.len() - 1) / 2]))
    };
    let pairs =
        points.iter().enumerate().flat_map(|(at, one)| points[..at].iter().map(move |other| (one, other)));
    let slope = median(pairs.map(|(one, other)| (one.1 - other.1) / (one.0 - other.0)).collect())?;
    let height = median(points.iter().map(|(x, y)| y - slope * x).collect())?;
    let miss = |(x, y): &(f64, f64)| (height + slope * x - y).abs();
    let near = points.iter().filter(|point| miss(point) <= NEAR).count();
    let is_supported = near * 4 >= points.len() * 3 && near >= LEAST_POINTS.min(points.len());
    (slope > 0.0 && is_supported && miss(points.last()?) <= LAST_NEAR).then_some(slope)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_secs(2);

    fn ladder(sizes: impl Iterator<Item = u64>, seconds: impl Fn(f64) -> f64) -> Vec<Point> {
        let time = |size| Duration::from_secs_f64(0.003 + seconds(size as f64));
        sizes.map(|size| Point { size, values: size * size, time: time(size) }).collect()
    }

    fn doubling() -> impl Iterator<Item = u64> {
        (0..=12).map(|power| 1 << power)
    }

    #[test]
    fn a_power_gives_its_exponent_the_size_that_fits_and_the_time_at_the_bound() {
        let fit = fit(&ladder(doubling(), |n| n * n * 2e-8), Some(100_000), LIMIT, Some(50_000)).unwrap();
        assert!(matches!(fit.law, Law::Power(power) if (power - 2.0).abs() < 0.01), "{fit:?}");
        assert!((fit.exponent.unwrap() - 1.0).abs() < 0.01, "the values are the square of the size");
        assert!((9_950..=10_000).contains(&fit.largest_in_time.unwrap()), "{fit:?}");
        assert!((fit.at_bound.unwrap().1 - 200.0).abs() < 2.0, "{fit:?}");
    }

    #[test]
    fn slow_reading_does_not_flatten_a_square() {
        let time = |size: u64| Duration::from_secs_f64(size as f64 * 1.5e-6 + (size * size) as f64 * 4e-10);
        let points: Vec<_> = (0..=15)
            .map(|power| 1 << power)
            .map(|size| Point { size, values: size, time: time(size) })
            .collect();
        assert!((fit(&points, None, LIMIT, None).unwrap().exponent.unwrap() - 2.0).abs() < 0.1);
    }

    #[test]
    fn a_lone_number_has_no_reading_and_one_disturbed_run_moves_nothing() {
        let sizes = (0..=24).map(|half| (f64::from(half) / 2.0).exp2() as u64);
        let mut points = ladder(sizes, |n| n * n * 2e-8 * if n == 1024.0 { 1.9 } else { 1.0 });
        points.iter_mut().for_each(|point| point.values = 1);
        assert!((fit(&points, None, LIMIT, None).unwrap().exponent.unwrap() - 2.0).abs() < 0.01);
    }

    #[test]
    fn doubling_with_each_unit_is_no_power() {
        let fit = fit(&ladder(1..=18, |n| n.exp2() * 1e-6), Some(40), LIMIT, None).unwrap();
        assert!(matches!(fit.law, Law::Exponential(base) if (base - 2.0).abs() < 0.05), "{fit:?}");
        assert_eq!((fit.exponent, fit.largest_in_time), (None, Some(20)));
    }

    #[test]
    fn points_that_follow_no_law_get_none() {
        type Seconds = fn(f64) -> f64;
        let laws: [(&str, Seconds); 5] = [
            ("flat", |_| 0.0),
            ("a step", |n| if n > 100.0 { 0.2 } else { 0.0 }),
            ("a knee", |n| n * 1e-5 * if n > 3_000.0 { 9.0 } else { 1.0 }),
            ("too few points", |n| n * 3e-7),
            ("ragged", |n| n * 1e-4 * if n.log2() % 2.0 == 0.0 { 1.0 } else { 0.3 }),
        ];
        for (name, seconds) in laws {
            assert_eq!(fit(&ladder(doubling(), seconds), None, LIMIT, None), None, "{name}");
        }
    }

    #[test]
    fn a_law_that_does_not_explain_the_verdict_is_not_claimed() {
        let points = ladder(doubling(), |n| n * 1e-5);
        assert!(fit(&points, None, LIMIT, None).is_some());
        assert_eq!(fit(&points, None, LIMIT, Some(10_000)), None);
    }
}
