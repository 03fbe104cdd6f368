use super::*;

#[cfg(unix)]
fn pipe(path: &Path) {
    assert!(std::process::Command::new("mkfifo").arg(path).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_pipe_where_a_file_is_expected_is_never_opened() {
    for (marker, name) in [
        ("banrye.toml", "input.banrye"),
        (".cph/notes", ".cph/.a.py_1f.prob"),
        ("problem.yaml", "data/secret/1.yaml"),
    ] {
        let place = Place::with(&[&[(marker, "")], ONE_CASE]);
        pipe(&place.path(name));
        assert!(place.error("").ends_with(&format!("{name}: it is not an ordinary file")), "{name}");
    }
    let place = Place::with(&[&[("problem.yaml", "")], ONE_CASE]);
    pipe(&place.path(".timelimit"));
    pipe(&place.path("a.fail.in"));
    assert_eq!(place.open("").limits.time, Duration::from_secs(10));
    assert!(crate::saved::load(&place.path("a.py")).is_empty());
    assert_eq!(crate::saved::keep(&place.path("a.py"), "1\n"), Ok(place.path("a.fail.2.in")));
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    for (name, megabytes) in [("banrye.toml", 1), ("problem.yaml", 1), (".cph/.a.py_1f.prob", 256)] {
        let place = Place::with(&[&[(name, "")]]);
        // It holds NUL bytes, which reading it would complain of instead.
        File::create(place.path(name)).unwrap().set_len((megabytes << 20) + 1).unwrap();
        assert!(place.error("").ends_with(&format!("larger than {megabytes} MB")), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn endless_nesting_is_refused() {
    let brackets = "[".repeat(100_000);
    for (name, start) in [("banrye.toml", "a = "), ("problem.yaml", "name: "), (".cph/.a_1.prob", "{\"a\":")]
    {
        assert!(Place::with(&[&[(name, &format!("{start}{brackets}"))]]).error("").contains(name));
    }
    let place = Place::with(&[&[("problem.yaml", "")], ONE_CASE]);
    std::os::unix::fs::symlink(".", place.path("data/secret/again")).unwrap();
    assert!(place.error("").contains("16 folders deep"));
}
