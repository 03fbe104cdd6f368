//! How the time is shared, and what a pass says of how far it went. The programs only claim to take time.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use banrye_check::Warning;
use banrye_check::report::{SizeReached, Stage, Verdict};
use banrye_check::search::{Budget, Role};
use banrye_run::Ending;

use crate::stand_in::{ARRAY, Bench, ends, prints, right, sample, takes, unless, values};

/// Costs are measured, as under any budget of time, but the count of cases ends the search.
fn measured(cases: u64) -> Budget {
    Budget { time: Some(Duration::from_secs(3600)), cases: Some(cases) }
}

#[test]
fn a_size_gets_tries_in_inverse_proportion_to_its_cost() {
    let tries: [AtomicU32; 5] = Default::default();
    let mut bench = Bench::new("N in 1..10^4; A[N] in 0..9").with(Role::Solution, |job| {
        tries[values(job).len().ilog10() as usize].fetch_add(1, Ordering::Relaxed);
        takes(|values| 0.01 + values.len() as f64 * 1e-4)(job)
    });
    (bench.problem.largest_values, bench.options.budget) = (20_000, measured(4_000));
    bench.passes();
    let [ones, tens, hundreds, thousands, largest] =
        tries.each_ref().map(|tries| tries.load(Ordering::Relaxed));
    assert!(
        ones > 1_500 && tens > hundreds && hundreds > thousands && thousands > 5 && largest > 5,
        "{tries:?}"
    );
}

#[test]
fn a_number_that_is_slow_at_its_bound_is_approached_from_below() {
    let dear_runs = AtomicU32::new(0);
    let mut bench = Bench::new("K in 1..1; n in 1..10^9").with(Role::Solution, |job| {
        dear_runs.fetch_add(u32::from(values(job)[0] > 100_000_000), Ordering::Relaxed);
        takes(|values| values[0] as f64 * 1.9e-9)(job)
    });
    bench.options.budget = measured(3_000);
    let tried = bench.passes().tried;
    assert_eq!(tried.sizes[0].run, 1_000_000_000);
    assert!(dear_runs.load(Ordering::Relaxed) < 30, "{dear_runs:?}");
}

#[test]
fn with_no_time_at_all_the_samples_still_run_and_the_pass_is_called_thin() {
    let mut bench = Bench::new(ARRAY);
    bench.problem.samples.extend([sample("1\n5\n", Some("5")), sample("2\n5 1\n", Some("6"))]);
    bench.options.budget = Budget { time: Some(Duration::ZERO), cases: None };
    let findings = bench.passes();
    let size = SizeReached { name: Some("N".to_owned()), run: 2, compared: 2, bound: Some(1_000) };
    assert_eq!(findings.tried.stages, [(Stage::Samples, 2)]);
    assert_eq!(findings.warnings, [Warning::FewCases(2), Warning::FarBelowBound(size)]);
}

#[test]
fn a_search_that_ends_early_still_tries_a_largest_input_whose_values_differ() {
    let mut bench = Bench::new("N in 1..1999; A[N] in 1..10^9").with(Role::Solution, |job| {
        let distinct: HashSet<i64> = values(job).into_iter().collect();
        if distinct.len() > 1_990 { ends(Ending::TimeLimit) } else { right(job) }
    });
    (bench.options.budget, bench.options.shrink_time) = (measured(5), Duration::ZERO);
    assert_eq!(bench.fails().verdict, Verdict::TimeLimit);
}

#[test]
fn a_pass_on_one_large_input_is_called_thin() {
    let warnings = |large: &[usize]| {
        let mut bench = Bench::new(ARRAY);
        let ones = |count: usize| sample(&format!("{count}\n{}\n", vec!["1"; count].join(" ")), None);
        bench.problem.samples.extend((1..=100).chain(large.iter().copied()).map(ones));
        bench.options.budget = Budget { time: Some(Duration::ZERO), cases: None };
        bench.passes().warnings
    };
    assert_eq!([warnings(&[1_000]), warnings(&[1_000, 300])], [vec![Warning::OneLargeInput], vec![]]);
}

#[test]
fn an_input_that_is_slow_to_make_is_given_up() {
    // Making the smallest of these takes minutes.
    let mut bench = Bench::new("N in 10^6..10^6; A[N] in 10^30..10^31 where all(A is prime)");
    bench.options.budget = Budget { time: Some(Duration::from_millis(50)), cases: None };
    assert!(bench.error().0.contains("no input"));
}

#[test]
fn a_pass_tells_the_largest_size_run_from_the_largest_compared() {
    let findings = Bench::new(ARRAY)
        .with(Role::Reference, unless(|values| values.len() > 40, ends(Ending::TimeLimit)))
        .passes();
    let SizeReached { run, compared, bound, .. } = findings.tried.sizes[0];
    assert!((run, bound) == (1_000, Some(1_000)) && (10..=40).contains(&compared), "{run} {compared}");
}

#[test]
fn a_bound_that_a_condition_lowers_is_not_missed() {
    let findings = Bench::new("K in 1..1; N in 1..10^9 where N <= 30; A[N] in 1..N").passes();
    assert_eq!((findings.tried.sizes[0].bound, findings.warnings), (Some(30), vec![]));
}

#[test]
fn a_reference_is_waited_for_as_long_as_the_solution_takes() {
    let slow = || takes(|values| if values.len() > 500 { 1.9 } else { 0.0 });
    assert_eq!(
        Bench::new(ARRAY).with(Role::Reference, slow()).with(Role::Solution, slow()).passes().tried.unjudged,
        0
    );
}

#[test]
fn a_large_input_that_is_too_slow_waits_for_a_small_one_that_is_wrong() {
    let was_slow = AtomicU32::new(0);
    let mut bench = Bench::new(ARRAY).with(Role::Solution, |job| match values(job).len() {
        500.. => (was_slow.fetch_add(1, Ordering::Relaxed), ends(Ending::TimeLimit)).1,
        3 if was_slow.load(Ordering::Relaxed) > 0 => prints("no"),
        _ => right(job),
    });
    (bench.options.budget, bench.options.shrink_time) = (measured(1_000_000), Duration::ZERO);
    assert_eq!(bench.fails().verdict, Verdict::WrongAnswer);
}

#[test]
fn cases_that_are_slow_together_do_not_keep_one_large_case_from_being_tried() {
    let mut bench =
        Bench::new("T in 1..50; T times: { N in 1..30; A[N] in 1..9 }").with(Role::Solution, |job| {
            let numbers = values(job);
            match numbers.len() {
                1_000.. => ends(Ending::TimeLimit),
                31 if numbers[0] == 30 && numbers[1..].is_sorted() && numbers[1] < numbers[30] => {
                    prints("no")
                }
                _ => takes(|values| values.len() as f64 * 1e-3)(job),
            }
        });
    (bench.options.budget, bench.options.shrink_time) = (measured(300_000), Duration::ZERO);
    assert_eq!(bench.fails().verdict, Verdict::WrongAnswer);
}

#[test]
fn a_few_numbers_are_tried_at_opposite_ends_however_slow_that_looks() {
    let mut bench = Bench::new("K in 1..1; a b in 1..10^12").with(Role::Solution, |job| {
        takes(|values| if values[0] - values[1] > 999_999_999_998 { 9.0 } else { values[0] as f64 * 1e-12 })(
            job,
        )
    });
    bench.options.budget = measured(200);
    assert_eq!(bench.fails().verdict, Verdict::TimeLimit);
}
