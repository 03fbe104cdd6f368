//! Reading people's files, and writing beside them without harm.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use banrye_run::fence;
use banrye_text::{Phrase, decode, phrase, tidy};
use tempfile::NamedTempFile;

/// The size past which a text file is refused.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;
/// The same for settings and other metadata.
pub(crate) const MAX_METADATA_BYTES: u64 = 1 << 20;

/// A text that is at hand, or that is read when it is needed.
#[derive(Clone, Debug)]
pub enum Content {
    /// The text itself.
    Text(String),
    /// A file that holds it.
    File(PathBuf),
}

impl Content {
    /// All of standard input.
    pub fn standard_input() -> Result<Self, Phrase> {
        read_named(Path::new("-"), MAX_FILE_BYTES).map(Self::Text)
    }

    /// As [`read`](Self::read), but `None` at once for a text of more than `most` bytes.
    pub fn read_short(&self, most: u64) -> Option<String> {
        let length = match self {
            Self::Text(text) => text.len() as u64,
            Self::File(path) => path.metadata().ok()?.len(),
        };
        (length <= most).then(|| self.read().ok())?
    }

    /// The text, clean however it was saved, with a last line break unless it is empty.
    pub fn read(&self) -> Result<String, Phrase> {
        let mut text = match self {
            Self::Text(text) => tidy(&text.replace("\r\n", "\n")).into_owned(),
            Self::File(path) => tidy(&read_text(path)?).into_owned(),
        };
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(text)
    }
}

/// Reads a text file in any usual encoding, or a pipe that the user named. The error names the file.
pub fn read_text(path: &Path) -> Result<String, Phrase> {
    read_path(path, MAX_FILE_BYTES)
}

/// Like [`read_text`], where `-` is standard input.
pub(crate) fn read_named(path: &Path, most: u64) -> Result<String, Phrase> {
    if path == Path::new("-") {
        read_stream(Ok(io::stdin()), &phrase!("standard input", "표준 입력"), most)
    } else {
        read_path(path, most)
    }
}

/// Like [`read_text`], for a file that we came across. A pipe is refused, as nobody may ever write to it.
pub(crate) fn read_found(path: &Path, most: u64) -> Result<String, Phrase> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        let cause = phrase!("it is not an ordinary file", "일반 파일이 아닙니다");
        return Err(unreadable(&Phrase::verbatim(path.display()), cause));
    }
    read_path(path, most)
}

fn read_path(path: &Path, most: u64) -> Result<String, Phrase> {
    let open = || {
        let file = fence::open(path)?;
        if file.metadata()?.len() > most { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(file) }
    };
    read_stream(open(), &Phrase::verbatim(path.display()), most)
}

fn read_stream(stream: io::Result<impl Read>, name: &Phrase, most: u64) -> Result<String, Phrase> {
    let mut bytes = Vec::new();
    // A pipe or a device has no length to ask for beforehand.
    match stream.and_then(|stream| stream.take(most + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 <= most => {
            Ok(decode(&bytes).map_err(|error| unreadable(name, error.message()))?.into_owned())
        }
        Err(error) if error.kind() != io::ErrorKind::FileTooLarge => {
            Err(unreadable(name, Phrase::verbatim(error)))
        }
        _ => {
            let megabytes = most >> 20;
            Err(unreadable(name, phrase!("it is larger than {megabytes} MB", "{megabytes} MB보다 큽니다")))
        }
    }
}

fn unreadable(name: &Phrase, cause: Phrase) -> Phrase {
    phrase!("cannot read {name}: {cause}", "{name}을(를) 읽을 수 없습니다: {cause}")
}

/// Makes a file whole or not at all. Fails with [`io::ErrorKind::AlreadyExists`] rather than replace one.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft(path, bytes)?.persist_noclobber(path).map(drop).map_err(|error| error.error)
}

/// Makes or replaces a file of banrye's own, whole or not at all. Its permissions and a link to it stay.
pub fn write_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = draft(&path, bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    // A power cut must not leave an empty file where a good one was.
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}

/// The bytes in a hidden file beside `path`, which is deleted unless it is persisted.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let draft =
        tempfile::Builder::new().prefix(".banrye").make_in(parent(path), |path| File::create_new(path))?;
    // Through the plain file, so that an error does not name the draft.
    draft.as_file().write_all(bytes)?;
    Ok(draft)
}

/// The message for a file or folder that could not be written.
pub fn unwritable(path: &Path, error: &io::Error) -> Phrase {
    let name = path.display();
    phrase!("cannot write {name}: {error}", "{name}에 쓸 수 없습니다: {error}")
}

/// A name that a problem gives its input or output file, which must lie in the working folder.
pub(crate) fn plain_file_name(name: &str) -> Result<String, Phrase> {
    let is_plain =
        Path::new(name).file_name().is_some_and(|own| own == name) && !name.contains(char::is_control);
    is_plain.then(|| name.to_owned()).ok_or_else(|| {
        phrase!(
            "`{name}` is not a plain file name; write one such as fence.in",
            "`{name}`은(는) 경로 없는 파일 이름이 아닙니다. fence.in처럼 쓰세요"
        )
    })
}

/// The folder that holds `path`, in a form that can be opened.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_new_file_replaces_nothing_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let [mine, dangling, away] = ["mine", "dangling", "away"].map(|name| folder.path().join(name));
        fs::write(&mine, "mine").unwrap();
        symlink(&away, &dangling).unwrap();
        for taken in [&mine, &dangling] {
            assert_eq!(write_new(taken, b"ours").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        }
        assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions_and_links() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        write_over(&file, b"old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        write_over(&link, b"new").unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
