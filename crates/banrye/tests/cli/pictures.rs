//! `explain --svg`: the pictures in the docs, and the files that it may replace.

use std::fs;
use std::path::Path;

use crate::command::{Finished, banrye, finish};

const IN_THE_DOCS: [(&str, &str); 6] = [
    ("triple-win", "triple 123345777 RRRRRRGGG"),
    ("triple-continue", "triple 123357789 RRRRRGGBB"),
    ("matchsticks", "matchsticks 15"),
    ("matchsticks-long", "matchsticks 70000003"),
    ("dice-cube", "dice 3 1 2 3 4 5 6"),
    ("dice-wall", "dice 9x1x4 1 2 3 4 5 6"),
];

fn draw(args: &str, path: &Path) -> Finished {
    finish(banrye().arg("explain").args(args.split(' ')).arg("--svg").arg(path), "")
}

#[test]
fn the_pictures_in_the_docs_are_what_the_binary_draws() {
    let images = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/images");
    if !images.exists() && std::env::var_os("CI").is_none() {
        return eprintln!("skipped: the docs are not part of the packaged crate");
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, args) in IN_THE_DOCS {
        let fresh = folder.path().join(name);
        assert_eq!(draw(args, &fresh).code, 0);
        assert!(
            fs::read(fresh).unwrap() == fs::read(images.join(format!("{name}.svg"))).unwrap(),
            "draw it again: banrye explain {args} --svg docs/images/{name}.svg"
        );
    }
}

#[test]
fn only_an_unchanged_picture_or_an_empty_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    fs::write(&path, "").unwrap();
    assert_eq!(draw("matchsticks 15", &path).code, 0);
    assert_eq!(draw("matchsticks 16 --json", &path).code, 0);
    let picture = fs::read_to_string(&path).unwrap();
    assert!(picture.contains("exactly 16 sticks"));

    for theirs in
        ["int main() {}\n", "<svg/>\n", &picture.replace("Smallest", "My note"), &format!("{picture}more")]
    {
        fs::write(&path, theirs).unwrap();
        let finished = draw("matchsticks 15", &path);
        assert!(finished.code == 2 && finished.stderr.contains("left alone"), "{finished:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_picture_keeps_its_link_and_gets_the_permissions_of_any_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let [picture, link, plain] = ["picture", "link", "plain"].map(|name| folder.path().join(name));
    assert_eq!(draw("matchsticks 15", &picture).code, 0);
    std::os::unix::fs::symlink(&picture, &link).unwrap();
    assert_eq!(draw("matchsticks 16", &link).code, 0);
    assert!(link.is_symlink() && fs::read_to_string(&picture).unwrap().contains("exactly 16 sticks"));
    fs::write(&plain, "").unwrap();
    assert_eq!(fs::metadata(picture).unwrap().permissions(), fs::metadata(plain).unwrap().permissions());
}

#[test]
fn a_place_that_takes_no_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for (path, cause) in
        [(folder.path().into(), "is a folder"), (folder.path().join("a/b.svg"), "folder does not exist")]
    {
        let finished = draw("matchsticks 15", &path);
        assert!(finished.code == 2 && finished.stderr.contains(cause), "{finished:?}");
    }
}
