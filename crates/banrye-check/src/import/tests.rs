//! Each layout, on small packages made here.

use std::fs::{self, File};
use std::io::Write;
use std::time::Duration;

use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;
use crate::judge::Comparison;
use crate::problem::{Allowance, Convention, Judge, Reference};

type Files<'a> = &'a [(&'a str, &'a str)];

const USES_TESTLIB: &str = "#include \"testlib.h\"\nint main() {}\n";
const ONE_CASE: Files = &[("data/secret/1.in", "1\n"), ("data/secret/1.ans", "2\n")];

struct Place(TempDir);

impl Place {
    fn with(files: &[Files]) -> Self {
        let place = Self(TempDir::new().unwrap());
        for (name, text) in files.concat() {
            fs::create_dir_all(place.path(name).parent().unwrap()).unwrap();
            fs::write(place.path(name), text).unwrap();
        }
        place
    }

    fn with_zip(fill: impl FnOnce(&mut ZipWriter<File>)) -> Self {
        let place = Self::with(&[]);
        let mut zip = ZipWriter::new(File::create(place.path("sum.zip")).unwrap());
        fill(&mut zip);
        zip.finish().unwrap();
        place
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn context(&self) -> Context {
        Context { cache_dir: self.path(".cache"), data_dir: self.path(".data"), testlib: None }
    }

    fn open(&self, name: &str) -> Problem {
        open(&self.path(name), &self.context()).unwrap().expect("a known layout")
    }

    fn error(&self, name: &str) -> String {
        open(&self.path(name), &self.context()).err().expect("an error").english().to_owned()
    }

    fn beside(&self, name: &str) -> Option<Problem> {
        beside(&self.path(name), &self.context()).unwrap()
    }
}

fn add(zip: &mut ZipWriter<File>, name: &str, text: &str) {
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(text.as_bytes()).unwrap();
}

/// `name: input -> answer` for each sample.
fn samples(problem: &Problem) -> Vec<String> {
    let line = |sample: &crate::problem::Sample| {
        let answer = sample.answer.as_ref().map_or("?".to_owned(), |answer| answer.read().unwrap());
        format!("{}: {} -> {}", sample.name, sample.input.read().unwrap().trim(), answer.trim())
    };
    problem.samples.iter().map(line).collect()
}

fn comparison(problem: &Problem) -> Comparison {
    let Judge::Compare(comparison) = problem.judge else { panic!("a checker") };
    comparison
}

fn reference(problem: &Problem) -> &banrye_run::Source {
    let Some(Reference::Accepted(source)) = &problem.reference else { panic!("no accepted solution") };
    source
}

#[test]
fn testcase_ac_files_get_their_roles() {
    let metadata = "\u{feff}title: 1234\r\ntimeLimitMs: '500'\r\nmemoryLimitMb: 128\r\nisSpecialJudge: true\r\ncodes:\r\n  correct_old.cpp: cpp14\r\n";
    let place = Place::with(&[&[
        ("third_party/testlib/testlib.h", ""),
        ("testcase/boj/7/metadata.yaml", metadata),
        ("testcase/boj/7/correct_a.py", ""),
        ("testcase/boj/7/correct_old.cpp", ""),
        ("testcase/boj/7/corrected.cpp", ""),
        ("testcase/boj/7/generator_small.cpp", USES_TESTLIB),
        ("testcase/boj/7/singlegen_max.py", ""),
        ("testcase/boj/7/singlegen_max.py.out", "9\n"),
        ("testcase/boj/7/validator.cpp", USES_TESTLIB),
        ("testcase/boj/7/checker.cpp", USES_TESTLIB),
        ("testcase/boj/7/additional_1.in", "5\n"),
        ("testcase/boj/7/sample_1.in", "1\n"),
        ("testcase/boj/7/sample_1.out", "2\n"),
        ("testcase/boj/7/testcase_1.txt", "6\n"),
        ("testcase/boj/7/testcase_2.in.txt", "3\n"),
        ("testcase/boj/7/testcase_2.out.txt", "4\n"),
    ]]);
    let problem = place.open("testcase/boj/7");
    assert_eq!((problem.title.english(), problem.id.as_deref()), ("1234", Some("boj/7")));
    assert_eq!((problem.limits.time, problem.limits.memory), (Duration::from_millis(500), 128 << 20));
    assert_eq!(
        samples(&problem),
        [
            "sample_1.in: 1 -> 2",
            "testcase_1.txt: 6 -> ?",
            "additional_1.in: 5 -> ?",
            "testcase_2.in.txt: 3 -> 4"
        ]
    );
    assert_eq!(reference(&problem).language.as_deref(), Some("cpp14"));
    let generators: Vec<_> =
        problem.generators.iter().map(|generator| (generator.seeded, generator.answer.is_some())).collect();
    assert_eq!(generators, [(true, false), (false, true)]);
    assert!(problem.validators[0].source.include_dirs[0].ends_with("third_party/testlib"));
    assert!(matches!(problem.judge, Judge::Checker { convention: Convention::Testlib, .. }));
    assert_eq!(place.beside("testcase/boj/7/rejected.cpp").unwrap().id, problem.id);
}

#[test]
fn only_baekjoon_problems_get_its_allowance_and_output_only_ones_get_an_empty_input() {
    let place = Place::with(&[&[
        ("testcase/koi/2020/1/metadata.yaml", "outputOnly: true"),
        ("testcase/koi/2020/1/correct.py", ""),
    ]]);
    let problem = place.open("testcase/koi/2020/1");
    assert_eq!((problem.allowance, samples(&problem)), (Allowance::None, vec!["-:  -> ?".to_owned()]));
}

#[test]
fn a_missing_checker_or_testlib_is_named() {
    let unjudgeable = Place::with(&[&[("metadata.yaml", "isSpecialJudge: true"), ("correct.py", "")]]);
    assert!(unjudgeable.error("").contains("no checker.cpp"));
    let place = Place::with(&[&[
        ("p/correct.py", ""),
        ("p/generator.cpp", USES_TESTLIB),
        ("elsewhere/testlib.h", ""),
    ]]);
    assert!(place.error("p").contains("generator.cpp includes testlib.h"));
    let context = Context { testlib: Some(place.path("elsewhere")), ..place.context() };
    assert_eq!(
        open(&place.path("p"), &context).unwrap().unwrap().generators[0].source.include_dirs,
        [place.path("elsewhere")]
    );
}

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
        (Duration::from_millis(1500), 512 << 20, Allowance::None)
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
    assert!(problem.notes[0].english().contains("no time limit"));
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
    let Judge::Checker { source, convention, args } = problem.judge else { panic!("no checker") };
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
    let refused: [(&str, Files, &str); 13] = [
        ("validation: custom interactive", &[], "interactive"),
        ("type: scoring", &[], "scoring"),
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

#[test]
fn test_data_cannot_link_out_of_its_package() {
    let place = Place::with(&[&[("p/problem.yaml", ""), ("p/data/secret/1.ans", ""), ("private", "secret")]]);
    std::os::unix::fs::symlink(place.path("private"), place.path("p/data/secret/1.in")).unwrap();
    assert!(place.error("p").contains("leads out of the package"));
}

#[test]
fn a_zip_reads_like_its_folder_with_its_links() {
    let place = Place::with_zip(|zip| {
        add(zip, "__MACOSX/sum/._problem.yaml", "");
        add(zip, "sum/problem.yaml", "");
        zip.add_symlink("sum/data/sample/1.in", "../secret/1.in", SimpleFileOptions::default()).unwrap();
        add(zip, "sum/data/secret/1.in", "1\n");
        add(zip, "sum\\data\\secret\\1.ans", "2\n");
    });
    for _ in 0..2 {
        let problem = place.open("sum.zip");
        assert_eq!(
            (problem.title.english(), samples(&problem)),
            ("sum", vec!["data/sample/1.in: 1 -> ?".to_owned(), "data/secret/1.in: 1 -> 2".to_owned()])
        );
    }
    assert_eq!(fs::read_dir(place.path(".cache/packages")).unwrap().count(), 1);
}

#[test]
fn a_zip_cannot_write_or_point_outside_its_folder() {
    let escapes: [fn(&mut ZipWriter<File>); 3] = [
        |zip| add(zip, "a/../../../../../escaped", "x"),
        |zip| zip.add_symlink("1.in", "../../../../sum.zip", SimpleFileOptions::default()).unwrap(),
        |zip| add(zip, &"deep/".repeat(20), ""),
    ];
    for escape in escapes {
        let place = Place::with_zip(escape);
        assert!(place.error("sum.zip").contains("leads out of the package"));
        assert!(
            !place.path("escaped").exists()
                && fs::read_dir(place.path(".cache/packages")).unwrap().count() == 0
        );
    }
}

#[test]
fn a_zip_cannot_unpack_without_bound() {
    // Rewrites the unpacked size of every file in the zip's table of contents.
    let claiming = |size: u32| {
        let place = Place::with_zip(|zip| {
            ["1.in", "1.ans"].iter().for_each(|name| add(zip, name, &"0".repeat(100_000)))
        });
        let mut bytes = fs::read(place.path("sum.zip")).unwrap();
        for at in 0..bytes.len() {
            if bytes[at..].starts_with(b"PK\x01\x02") {
                bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
            }
        }
        fs::write(place.path("sum.zip"), bytes).unwrap();
        place.error("sum.zip")
    };
    assert!(claiming(3 << 30).contains("more than 4 GB"));
    assert!(claiming(10).contains("1.in"));
    assert!(Place::with(&[&[("sum.zip", "not a zip")]]).error("sum.zip").starts_with("cannot unpack"));
}

#[test]
fn an_oj_folder_belongs_to_a_solution_unless_it_is_shared() {
    let tests: Files =
        &[("test/random-1.in", "3\n"), ("test/sample-1.in", "1\n"), ("test/sample-1.out", "2\n")];
    let place = Place::with(&[tests, &[("main.py", ""), ("brute.py", "")]]);
    assert_eq!(samples(&place.beside("main.py").unwrap()), ["sample-1.in: 1 -> 2", "random-1.in: 3 -> ?"]);
    assert_eq!(samples(&place.open("test")).len(), 2);
    assert!(Place::with(&[tests, &[("A.cpp", ""), ("B.cpp", "")]]).beside("A.cpp").is_none());
}

#[test]
fn cph_keeps_a_problem_for_each_solution() {
    let stored = |name: &str, more: &str| {
        format!(
            r#"{{"name":"{name}","url":"https://codeforces.com/contest/1/problem/A","timeLimit":1500,"memoryLimit":64{more},"tests":[{{"id":1,"input":"1\r\n","output":"2"}},{{"input":"3","output":""}},{{"input":"","output":""}}]}}"#
        )
    };
    let place = Place::with(&[&[
        (".cph/.a.py_0f3c.prob", &stored("A", "")),
        (".cph/.a.py_old.py_77.prob", &stored("Old", r#","customCheckerPath":"judge.py""#)),
        (".cph/.c.py_ab.prob", &stored("Guess", r#","interactive":true"#)),
    ]]);
    let problem = place.beside("a.py").unwrap();
    assert_eq!(
        (problem.title.english(), problem.limits.time.as_millis(), problem.allowance),
        ("A", 1500, Allowance::None)
    );
    assert_eq!(samples(&problem), ["#1: 1 -> 2", "#2: 3 -> ?"]);
    assert!(matches!(
        place.beside("a.py_old.py").unwrap().judge,
        Judge::Checker { convention: Convention::Cph, .. }
    ));
    assert!(place.beside("b.py").is_none());
    assert!(place.error("").contains("3 problems of cph"));
    assert!(place.error(".cph/.c.py_ab.prob").contains("interactive"));
}

#[test]
fn loose_pairs_are_found_by_any_of_their_usual_names() {
    let place = Place::with(&[&[
        ("10.in", "5\n"),
        ("10.ans", "6\n"),
        ("2.in", "1\n"),
        ("2.out", "2\n"),
        ("input3.txt", "3\n"),
        ("output3.txt", "4\n"),
        ("main.fail.in", "0\n"),
        ("a.in", "7\n"),
        ("a.out", "\x7fELF"),
        ("checker.py", ""),
    ]]);
    let problem = place.open("");
    assert_eq!(samples(&problem), ["2.in: 1 -> 2", "a.in: 7 -> ?", "10.in: 5 -> 6", "input3.txt: 3 -> 4"]);
    assert!(matches!(problem.judge, Judge::Checker { convention: Convention::Testlib, .. }));
}

#[test]
fn a_programs_own_output_is_not_taken_for_an_answer() {
    let place = Place::with(&[&[("input.txt", "1\n"), ("output.txt", "stale\n"), ("main.cpp", "")]]);
    assert!(place.beside("main.cpp").is_none());
}

#[test]
fn subtasks_are_one_problem_but_a_contest_is_not() {
    let pairs: Files = &[("a/1.in", "1\n"), ("a/1.out", "2\n"), ("b/1.in", "3\n"), ("b/1.out", "4\n")];
    assert_eq!(samples(&Place::with(&[pairs]).open("")), ["a/1.in: 1 -> 2", "b/1.in: 3 -> 4"]);
    let contest = Place::with(&[pairs, &[("a/main.py", "")]]);
    assert!(open(&contest.path(""), &contest.context()).unwrap().is_none());
}
