//! Failing inputs, kept beside the solution: `NAME.fail.in`, then `NAME.fail.2.in` and so on. None is ever
//! replaced, since the user may have edited it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use banrye_text::Phrase;

use crate::problem::{Content, Sample, parent, unwritable, write_new};

fn path(solution: &Path, number: u32) -> PathBuf {
    solution.with_extension(if number == 1 { "fail.in".to_owned() } else { format!("fail.{number}.in") })
}

/// Whether a file of this name is some solution's saved failure, and so none of a problem's own inputs.
pub(crate) fn is_saved(name: &str) -> bool {
    let Some((_, rest)) = name.rsplit_once(".fail.") else { return false };
    rest == "in" || rest.strip_suffix(".in").is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The numbers in use, highest and so newest first.
fn numbers(solution: &Path) -> Vec<u32> {
    let number = |name: &Path| {
        let number = name.with_extension("").extension()?.to_str()?.parse().unwrap_or(1);
        (path(solution, number).file_name()? == name).then_some(number)
    };
    let mut numbers: Vec<u32> = fs::read_dir(parent(solution))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| number(entry.file_name().as_ref()))
        .collect();
    numbers.sort_unstable_by(|a, b| b.cmp(a));
    numbers
}

fn read(path: &Path) -> Option<String> {
    // Opening a pipe could wait for ever.
    path.is_file().then(|| Content::File(path.to_owned()).read().ok())?
}

/// The solution's saved failures that can be read, newest first.
pub fn load(solution: &Path) -> Vec<Sample> {
    let sample =
        |path: PathBuf| Sample { name: path.display().to_string(), input: Content::File(path), answer: None };
    numbers(solution)
        .into_iter()
        .map(|number| path(solution, number))
        .filter(|path| read(path).is_some())
        .map(sample)
        .collect()
}

/// Keeps `input`, and gives the file that holds it.
pub fn keep(solution: &Path, input: &str) -> Result<PathBuf, Phrase> {
    let taken = numbers(solution);
    let holds_it = |path: &PathBuf| read(path).is_some_and(|text| text.trim_end() == input.trim_end());
    if let Some(path) = taken.iter().map(|&number| path(solution, number)).find(holds_it) {
        return Ok(path);
    }
    let first = taken.first().map_or(Some(1), |last| last.checked_add(1));
    let mut cause = ErrorKind::AlreadyExists.into();
    for path in
        iter::successors(first, |number| number.checked_add(1)).take(100).map(|number| path(solution, number))
    {
        match write_new(&path, input.as_bytes()) {
            Ok(()) => return Ok(path),
            // Another check may have saved the same input this instant.
            Err(error) if error.kind() == ErrorKind::AlreadyExists && holds_it(&path) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => {
                cause = error;
                break;
            }
        }
    }
    Err(unwritable(&path(solution, first.unwrap_or(1)), &cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_replaced_or_kept_twice() {
        let folder = tempfile::tempdir().unwrap();
        let solution = folder.path().join("a.b.cpp");
        fs::write(folder.path().join("a.b.fail.in"), "mine\r\n").unwrap();
        fs::write(folder.path().join("a.fail.7.in"), "another's").unwrap();
        assert_eq!(keep(&solution, "1\n"), Ok(folder.path().join("a.b.fail.2.in")));
        assert_eq!(keep(&solution, "1\n"), Ok(folder.path().join("a.b.fail.2.in")));
        let texts: Vec<_> = load(&solution).iter().map(|sample| sample.input.read().unwrap()).collect();
        assert_eq!(texts, ["1\n", "mine\n"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_named() {
        assert!(
            keep(Path::new("/no/such/folder/a.py"), "1\n")
                .unwrap_err()
                .english()
                .contains("/no/such/folder/a.fail.in")
        );
    }

    #[test]
    fn checks_that_save_at_once_lose_nothing_and_repeat_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let solution = &folder.path().join("a.py");
        std::thread::scope(|scope| {
            for input in ["1\n", "2\n", "3\n", "4\n"].repeat(2) {
                scope.spawn(move || assert_eq!(read(&keep(solution, input).unwrap()).unwrap(), input));
            }
        });
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    }

    #[test]
    fn any_solution_finds_its_own_failures_again() {
        let pieces =
            ["a", ".", ".fail", ".in", ".2", " ", "반례", if cfg!(windows) { "&" } else { "\n" }, "-"];
        for name in crate::fuzz::texts(&pieces, 5, 100) {
            let folder = tempfile::tempdir().unwrap();
            let solution = folder.path().join(format!("x{name}.py"));
            let kept = ["1\n", "2\n"].map(|input| keep(&solution, input).unwrap());
            assert!(kept.iter().all(|path| is_saved(path.file_name().unwrap().to_str().unwrap())), "{name}");
            assert_eq!(numbers(&solution), [2, 1], "{name}");
        }
    }
}
