use super::*;

#[test]
fn a_legacy_package_passes_its_flags_down_its_groups() {
    let place = Place::with(&[&[
        (
            "problem.yaml",
            "name: Sum\nvalidator_flags: case_sensitive\nlimits:\n  memory: 512\n  time_multiplier: 3\n",
        ),
        (".timelimit", "1.5\n"),
        (
            "data/testdata.yaml",
            "output_validator_flags: float_absolute_tolerance 1e-3\ninput_validator_flags: --max 9",
        ),
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "2\n"),
        ("data/secret/g/testdata.yaml", "input_validator_flags:\n  name: check\n  flags: --max 99\n"),
        ("data/secret/g/a.in", "3\n"),
        ("data/secret/g/a.ans", "4\n"),
        ("data/secret/g/.hidden.in", "5\n"),
        ("input_format_validators/check/main.cpp", ""),
        ("input_format_validators/check/lib.cc", ""),
        ("input_format_validators/check/lib.h", ""),
        ("output_validators/unused.py", ""),
        ("submissions/accepted/a_old.py", "#!/usr/bin/env python2\n"),
        ("submissions/accepted/b.hs", ""),
        ("submissions/accepted/c.py", ""),
    ]]);
    let problem = place.open("");
    assert_eq!(
        (problem.limits.time, problem.limits.memory, problem.allowance),
        (Duration::from_millis(1500), 512 << 20, false)
    );
    assert_eq!(samples(&problem), ["data/sample/1.in: 1 -> 2", "data/secret/g/a.in: 3 -> 4"]);
    let wrong = |expected: &str, actual: &str| {
        comparison(&problem).first_difference(expected.as_bytes(), actual.as_bytes()).is_some()
    };
    assert_eq!(
        [wrong("YES", "yes"), wrong("1.0", "1.0009"), wrong("1000.0", "1000.1"), wrong("a  b", "a\nb")],
        [true, false, true, false]
    );
    let validator = &problem.validators[0];
    assert_eq!((validator.convention, validator.args.join(" ")), (Convention::Icpc, "--max 99".to_owned()));
    assert!(
        validator.source.path.ends_with("main.cpp") && validator.source.extra_files[0].ends_with("lib.cc")
    );
    assert!(reference(&problem).path.ends_with("c.py"));
    assert_eq!(place.beside("submissions/wrong_answer/x.py").unwrap().title.english(), "Sum");
}

#[test]
fn the_default_validator_ignores_case_and_lets_a_tolerance_cover_integers() {
    let place = Place::with(&[&[("problem.yaml", "validator_flags: float_tolerance 1e-6")], ONE_CASE]);
    let problem = place.open("");
    assert_eq!(comparison(&problem).first_difference(b"YES 1000000000", b"yes 1000000001"), None);
    assert!(problem.unstated_limits.unwrap().english().contains("no time limit"));
}

#[test]
fn a_2025_package_gets_its_constants_and_its_checker() {
    let metadata = "problem_format_version: 2025-09\ntype: [pass-fail]\nname: {en: Sum, ko: 합}\nlimits: {time_limit: 3}\nconstants:\n  most: {value: 50, tex: fifty}\n  eps: 0.5\n";
    let place = Place::with(&[
        &[
            ("problem.yaml", metadata),
            (
                "data/secret/test_group.yaml",
                "output_validator_args: [slack, {{eps}}]\ninput_validator_args: {bounds: [--strict]}\n",
            ),
            ("data/invalid_input/bad.in", "-1\n"),
            ("input_validators/bounds.py", "assert n <= {{most}}  # {{most.tex}} {{other}}\n"),
            ("output_validator/__init__.py", ""),
            ("output_validator/__main__.py", ""),
        ],
        ONE_CASE,
    ]);
    let problem = place.open("");
    assert_eq!(
        (problem.title.korean(), problem.limits.time, samples(&problem).len()),
        ("합", Duration::from_secs(3), 1)
    );
    assert_eq!(
        fs::read_to_string(&problem.validators[0].source.path).unwrap(),
        "assert n <= 50  # fifty {{other}}\n"
    );
    assert_eq!(problem.validators[0].args, ["--strict"]);
    let Judging::Checker { source, convention, args } = problem.judging else { panic!("no checker") };
    assert_eq!(
        (source.path.ends_with("__main__.py"), convention, args.join(" ")),
        (true, Convention::Icpc, "slack 0.5".to_owned())
    );
}

#[test]
fn a_validator_that_cannot_run_stops_shrinking_rather_than_being_skipped() {
    let place = Place::with(&[
        &[("problem.yaml", ""), ("input_validators/a.py", ""), ("input_validators/b.ctd", "")],
        ONE_CASE,
    ]);
    let problem = place.open("");
    assert!(!problem.has_rules() && problem.notes.iter().any(|note| note.english().contains("b.ctd")));
}

#[test]
fn what_we_cannot_do_is_refused_by_name() {
    let new = "problem_format_version: 2025-09\n";
    let refused: [(&str, Files, &str); 14] = [
        ("validation: custom interactive", &[], "interactive"),
        ("type: scoring", &[], "scoring"),
        ("", &[("domjudge-problem.ini", "special_compare = 'float'")], "(special_compare)"),
        ("problem_format_version: 2025-09\ntype: [pass-fail, multi-pass]", &[], "multi-pass"),
        ("problem_format_version: 2025-09\ntype: submit-answer", &[], "submit-answer"),
        ("problem_format_version: 2031-01", &[], "package format 2031-01"),
        (new, &[("data/secret/1.yaml", "args: [x]")], "command-line arguments"),
        (new, &[("data/secret/1.files/map", "")], "extra files"),
        (new, &[("include/cpp/driver.cpp", "")], "include/"),
        (new, &[("output_validator/build", ""), ("output_validator/v.cpp", "")], "build script"),
        (
            "validation: custom",
            &[("output_validators/a.py", ""), ("output_validators/b.py", "")],
            "several output validators",
        ),
        ("validator_flags: float_tolerance", &[], "`float_tolerance`"),
        ("limits: {memory: -1}", &[], "limit of -1 MB"),
        ("name: [unclosed\n", &[], "problem.yaml"),
    ];
    for (metadata, files, named) in refused {
        let error = Place::with(&[&[("problem.yaml", metadata)], ONE_CASE, files]).error("");
        assert!(error.contains(named), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn test_data_cannot_link_out_of_its_package() {
    let place = Place::with(&[&[("p/problem.yaml", ""), ("p/data/secret/1.ans", ""), ("private", "secret")]]);
    std::os::unix::fs::symlink(place.path("private"), place.path("p/data/secret/1.in")).unwrap();
    assert!(place.error("p").contains("leads out of the package"));
}

#[test]
fn words_that_older_yaml_takes_for_booleans_stay_words() {
    let place = Place::with(&[
        &[
            ("problem.yaml", "problem_format_version: 2025-09\nname: No"),
            ("domjudge-problem.ini", "special_run=\ntimelimit = '3'"),
            ("data/secret/test_group.yaml", "input_validator_args: [n, 10, on]"),
            ("input_validators/bounds.py3", ""),
        ],
        ONE_CASE,
    ]);
    let problem = place.open("");
    assert_eq!((problem.title.english(), problem.limits.time.as_secs()), ("No", 3));
    let validator = &problem.validators[0];
    assert_eq!(validator.args.join(" "), "n 10 on");
}

#[test]
fn constants_are_filled_in_once_and_within_bounds() {
    let package = |value: &str, validator: &str| {
        let metadata = format!("problem_format_version: 2025-09\nconstants: {{a: '{value}', b: 7}}");
        Place::with(&[&[("problem.yaml", &metadata), ("input_validators/v.cpp", validator)], ONE_CASE])
    };
    let place = package("{{b}}", "{{a}} {{{b}}} {{1, 2}}} {{b.value}}{{b.tex}} {{b");
    let filled = fs::read_to_string(&place.open("").validators[0].source.path).unwrap();
    assert_eq!(filled, "{{b}} {7} {{1, 2}}} 7{{b.tex}} {{b");
    assert!(package(&"x".repeat(20_000), &"{{a}}".repeat(1000)).error("").contains("16 MB longer"));
}
