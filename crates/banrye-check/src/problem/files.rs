//! Reading people's files, and writing beside them without harm.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use banrye_text::{Phrase, decode, phrase, tidy};

/// The size past which a text file is refused.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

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
        read_stream(Ok(io::stdin()), &phrase!("standard input", "표준 입력")).map(Self::Text)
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

/// Reads a text file in any usual encoding. The error names the file.
pub fn read_text(path: &Path) -> Result<String, Phrase> {
    let open = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(file)
        }
    };
    read_stream(open(), &Phrase::verbatim(path.display()))
}

fn read_stream(stream: io::Result<impl Read>, name: &Phrase) -> Result<String, Phrase> {
    let unreadable =
        |cause: Phrase| phrase!("cannot read {name}: {cause}", "{name}을(를) 읽을 수 없습니다: {cause}");
    let mut bytes = Vec::new();
    // A pipe or a device has no length to ask for beforehand.
    match stream.and_then(|stream| stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 <= MAX_FILE_BYTES => {
            Ok(decode(&bytes).map_err(|error| unreadable(error.message()))?.into_owned())
        }
        Err(error) if error.kind() != io::ErrorKind::FileTooLarge => Err(unreadable(Phrase::verbatim(error))),
        _ => {
            let megabytes = MAX_FILE_BYTES >> 20;
            Err(unreadable(phrase!("it is larger than {megabytes} MB", "{megabytes} MB보다 큽니다")))
        }
    }
}

/// Makes a file whole or not at all. Fails with [`io::ErrorKind::AlreadyExists`] rather than replace one.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut draft =
        tempfile::Builder::new().prefix(".banrye").make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.persist_noclobber(path).map(drop).map_err(|error| error.error)
}
