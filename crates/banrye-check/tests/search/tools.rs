//! Generators, validators and checkers.

use banrye_check::Warning;
use banrye_check::report::{Rejection, Shrinking};
use banrye_check::search::Role;
use banrye_problem::{Convention, Generator, Judging, Validator};
use banrye_run::{Ending, Job, Run, Source, Symptoms};

use crate::stand_in::{ARRAY, Bench, ends, prints, right, sample, unless, values};

fn forty_values(job: &Job<'_>) -> Run {
    let seed: i64 = job.args[0].parse().unwrap();
    prints(format!(
        "40\n{}",
        (1..=40).map(|at| ((seed * 31 + at * at * 17) % 90 + 1).to_string()).collect::<Vec<_>>().join(" ")
    ))
}

fn generated<'a>(description: &str, generator: impl Fn(&Job<'_>) -> Run + Sync + 'a) -> Bench<'a> {
    let mut bench = Bench::new(description).with(Role::Generator(0), generator);
    bench.problem.generators.push(Generator { source: Source::new("gen.py"), seeded: true, answer: None });
    bench
}

fn validated(mut bench: Bench<'_>, convention: Convention, legal: fn(usize, &[i64]) -> bool) -> Bench<'_> {
    bench.problem.validators.push(Validator {
        source: Source::new("valid.py"),
        convention,
        args: Vec::new(),
    });
    let (yes, no) = if convention == Convention::Icpc { (42, 0) } else { (0, 3) };
    bench.with(Role::Validator(0), move |job| {
        let count =
            str::from_utf8(job.input).unwrap().split_whitespace().next().and_then(|word| word.parse().ok());
        ends(Ending::Exited(if count.is_some_and(|count| legal(count, &values(job))) { yes } else { no }))
    })
}

fn has_descent(values: &[i64]) -> bool {
    values.windows(2).any(|pair| pair[0] > pair[1])
}

#[test]
fn a_validator_alone_guards_shrinking_in_either_convention() {
    for convention in [Convention::Testlib, Convention::Icpc] {
        let bench = validated(generated("", forty_values), convention, |count, values| {
            count == values.len() && values.iter().all(|&value| value >= 1)
        });
        assert_eq!(bench.with(Role::Solution, unless(has_descent, prints("no"))).fails().input, "2\n2 1\n");
    }
}

#[test]
fn with_no_rules_no_input_is_made_up() {
    let found = generated("", forty_values).with(Role::Solution, unless(has_descent, prints("no"))).fails();
    assert_eq!((found.size.values, found.shrinking), (41, Shrinking::NoRules));
}

#[test]
fn an_input_that_a_validator_refuses_is_never_run_or_shown() {
    let even = || validated(Bench::new(ARRAY), Convention::Testlib, |count, _| count % 2 == 0);
    let findings = even().with(Role::Solution, unless(|values| values.len() % 2 == 1, prints("no"))).passes();
    assert!(
        matches!(findings.warnings[..], [Warning::Illegal { accepted, made, .. }] if 0 < accepted && accepted < made)
    );
    assert_eq!(
        even().with(Role::Solution, unless(|values| values.len() >= 3, prints("no"))).fails().input,
        "4\n0 0 0 0\n"
    );
}

#[test]
fn a_generators_input_is_changed_only_to_make_it_legal() {
    let untidy = |_: &Job<'_>| Run { stdout: b"2 \r\n4 5 \n\n".to_vec(), ..prints("") };
    let fails_if_untidy =
        |job: &Job<'_>| if job.input.ends_with(b" \n\n") { prints("no") } else { right(job) };
    assert_eq!(generated("", untidy).with(Role::Solution, fails_if_untidy).fails().input, "2 \n4 5 \n\n");
    generated(ARRAY, untidy).with(Role::Solution, fails_if_untidy).passes();
    let strict = validated(generated("", untidy), Convention::Testlib, |_, _| true)
        .with(Role::Validator(0), |job| ends(Ending::Exited(job.input.ends_with(b"\n\n").into())));
    assert_eq!(strict.with(Role::Solution, fails_if_untidy).passes().tried.cases, 1_500);
}

#[test]
fn a_useless_generator_beside_a_description_is_only_a_warning() {
    assert!(matches!(
        generated(ARRAY, |_| prints("0")).passes().warnings[..],
        [.., Warning::Illegal { accepted: 0, .. }]
    ));
}

#[test]
fn a_generator_of_illegal_inputs_is_no_pass() {
    assert!(
        validated(generated("", forty_values), Convention::Testlib, |_, _| false)
            .error()
            .0
            .starts_with("none of the inputs")
    );
}

#[test]
fn a_generator_that_repeats_itself_or_crashes_is_named() {
    let warnings = generated("", |_| prints("1\n4")).passes().warnings;
    assert!(
        warnings
            .iter()
            .any(|warning| matches!(warning, Warning::GeneratorRepeats { distinct: 1, runs: 1_500, .. })),
        "{warnings:?}"
    );
    assert_eq!(
        generated("", |_| ends(Ending::Exited(4))).error().0,
        "the generator gen.py failed with seed 1: exit code 4"
    );
}

fn checked(convention: Convention, checker: impl Fn(&Job<'_>) -> Run + Sync + 'static) -> Bench<'static> {
    let mut bench = Bench::new(ARRAY).with(Role::Checker, checker);
    bench.problem.judging =
        Judging::Checker { source: Source::new("checker.cpp"), convention, args: Vec::new() };
    bench
        .with(Role::Reference, |_| prints(" fine"))
        .with(Role::Solution, |job| prints(if values(job).len() < 3 { "fine" } else { "bad" }))
}

#[test]
fn each_convention_of_checker_is_called_and_read_its_own_way() {
    let refusal = |code| Run { stderr: b"not fine\n".to_vec(), ..ends(Ending::Exited(code)) };
    let testlib = checked(Convention::Testlib, move |job| {
        let output = job.files.iter().find(|(name, _)| *name == job.args[1]).unwrap().1;
        if output.trim_ascii() == b"fine" { prints("") } else { refusal(1) }
    });
    let icpc = checked(Convention::Icpc, move |job| {
        if job.input.trim_ascii() == b"fine" { ends(Ending::Exited(42)) } else { refusal(43) }
    });
    for found in [testlib.fails(), icpc.fails()] {
        assert_eq!(found.input, "3\n0 0 0\n");
        assert!(matches!(found.rejection, Some(Rejection::Checker(said)) if said == "not fine"));
    }
}

#[test]
fn a_checker_that_breaks_accuses_no_one() {
    let traceback =
        Run { symptoms: Symptoms { threw: true, ..Symptoms::default() }, ..ends(Ending::Exited(1)) };
    for (convention, run) in [
        (Convention::Testlib, ends(Ending::Exited(3))),
        (Convention::Icpc, prints("")),
        (Convention::Testlib, traceback),
    ] {
        assert!(
            checked(convention, move |_| run.clone()).error().0.starts_with("the checker checker.cpp failed")
        );
    }
}

#[test]
fn only_testcase_acs_checkers_see_outputs_without_their_trailing_spaces() {
    let strict = |job: &Job<'_>| {
        let file = |arg: usize| job.files.iter().find(|(name, _)| *name == job.args[arg]).unwrap().1;
        ends(Ending::Exited(if file(1) == file(2) || (file(1) == b"so\nfine" && !file(2).ends_with(b"\n")) {
            0
        } else {
            2
        }))
    };
    let untidy = |convention| checked(convention, strict).with(Role::Solution, |_| prints("so \nfine "));
    untidy(Convention::TestcaseAc).passes();
    assert_eq!(untidy(Convention::Testlib).fails().input, "1\n0\n");
}

#[test]
fn a_given_input_that_is_illegal_only_in_its_spacing_is_tidied() {
    let mut bench = validated(Bench::new(""), Convention::Testlib, |_, _| true)
        .with(Role::Validator(0), |job| ends(Ending::Exited((job.input != b"1\n7\n").into())))
        .with(Role::Solution, |_| prints("no"));
    bench.options.given = Some(sample("1 \n7", None));
    assert_eq!(bench.fails().input, "1\n7\n");
    bench.options.given = Some(sample("1 \n8", None));
    assert!(bench.error().0.starts_with("1.in is not a legal input: valid.py refuses it"));
}

/// Seed s gives 1 to 50 copies of s.
fn copies_of_the_seed(job: &Job<'_>) -> Run {
    let seed: usize = job.args[0].parse().unwrap();
    let count = 50 - seed % 50;
    prints(format!("{count}\n{}", vec![(seed % 10).to_string(); count].join(" ")))
}

#[test]
fn with_no_rules_the_generators_shortest_failure_is_shown_but_a_given_one_stays() {
    let mut bench = generated("", copies_of_the_seed)
        .with(Role::Solution, unless(|values| values.len() > 6, prints("no")));
    assert_eq!(bench.fails().input, "7\n3 3 3 3 3 3 3\n");
    bench.options.given = Some(sample("8\n9 9 9 9 9 9 9 9\n", None));
    assert_eq!(bench.fails().size.values, 9);
}

#[test]
fn a_generator_that_prints_no_text_is_named() {
    let (message, _) = generated("", |_| prints("1\n4\0\0")).error();
    assert!(message.starts_with("the generator gen.py failed with seed 1: line 2 holds a NUL"), "{message}");
}

#[test]
fn without_a_reference_only_a_checker_that_stands_alone_is_asked() {
    let mut bench = checked(Convention::Cph, |job| {
        assert_eq!(job.args, ["input", "output"]);
        ends(Ending::Exited(if job.files.contains(&("output", b"fine\n")) { 0 } else { 77 }))
    });
    bench.problem.reference = None;
    let tried = bench.passes().tried;
    assert_eq!(tried.unjudged, tried.cases);
    bench.problem.checker_stands_alone = true;
    let found = bench.fails();
    assert_eq!((found.input.as_str(), found.expected), ("3\n0 0 0\n", None));
}

#[test]
fn the_references_own_output_needs_no_checker() {
    let bench = checked(Convention::Testlib, |_| ends(Ending::Exited(1)));
    bench.with(Role::Reference, right).with(Role::Solution, right).passes();
}

#[test]
fn a_checker_that_accepts_anything_makes_a_pass_hollow() {
    let warnings = |rejects: i32| {
        let checker = move |job: &Job<'_>| {
            ends(Ending::Exited(if job.files[2].1.contains(&b'?') { rejects } else { 0 }))
        };
        checked(Convention::Testlib, checker).with(Role::Reference, right).passes().warnings
    };
    assert_eq!([warnings(0), warnings(1), warnings(3)], [vec![Warning::CheckerAcceptsAll], vec![], vec![]]);
}
