//! The files of one program, and their copies in a build folder.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use banrye_text::phrase;

use super::{BuildError, Snapshot, Source};

/// The most files that one program may have. All of the AtCoder Library is 40.
const MAX_FILES: usize = 2000;

/// The folder of a build that holds the copies.
const COPIES: &str = "src";

/// A program's files. The copies lie to each other as the originals do, so relative includes work and
/// compilers print the user's own names.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    snapshot: Snapshot,
    /// The main file's folder.
    home: PathBuf,
    /// How many leading parts of `home` no route to another file leaves. The copies lie below the rest.
    shared: usize,
    /// The main file's name, as the user knows it.
    pub(crate) name: String,
    /// The name of the main file's copy, which some languages dictate.
    pub(crate) staged_name: String,
    /// The main file as it was saved.
    pub(crate) original: Arc<str>,
    /// The main file as it is compiled. Changes keep every line at its number.
    pub(crate) text: String,
    /// The other files, by absolute path.
    pub(crate) others: BTreeMap<PathBuf, Arc<str>>,
    /// What a judge would put at the start of the main file's first line, such as its imports.
    pub(crate) opening: String,
    /// What follows the main file's last line when it runs.
    pub(crate) ending: String,
    /// Files of ours that lie beside the main file's copy, by name.
    pub(crate) supplied: BTreeMap<String, String>,
    /// The one among those that is compiled or started in place of the main file.
    entry: Option<String>,
}

impl Tree {
    pub(crate) fn read(source: &Source) -> Result<Self, BuildError> {
        let snapshot = source.snapshot.clone();
        let original = snapshot.read(&source.path).map_err(BuildError::Unable)?;
        let name = source.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        // A compiler takes `-x` for a flag and `@x` for a file of flags.
        let mut staged_name = name.trim_start_matches(['-', '@']).replace(char::is_control, "_");
        // Compilers on Windows pass names through the code page, which may lack these letters.
        if cfg!(windows) && !staged_name.is_ascii() {
            let extension = source.path.extension().unwrap_or_default().display();
            staged_name = format!("banrye-solution.{extension}");
        }
        let home = snapshot.folder(source.path.parent().unwrap_or(Path::new(".")));
        let (text, shared) = (original.to_string(), home.components().count());
        let (others, opening, ending, supplied, entry) = Default::default();
        let mut tree = Self {
            snapshot,
            home,
            shared,
            name,
            staged_name,
            original,
            text,
            others,
            opening,
            ending,
            supplied,
            entry,
        };
        for path in &source.extra_files {
            let path = tree.snapshot.locate(path);
            tree.snapshot.read(&path).map_err(BuildError::Unable)?;
            tree.add(&path)?;
        }
        Ok(tree)
    }

    pub(crate) fn home(&self) -> &Path {
        &self.home
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.snapshot.read(&normalised(path)).is_ok()
    }

    /// Takes in the file at this absolute path. Gives its text if it exists and is new to the tree.
    fn add(&mut self, route: &Path) -> Result<Option<Arc<str>>, BuildError> {
        let path = normalised(route);
        let Ok(text) = self.snapshot.read(&path) else { return Ok(None) };
        // `../../boj/common.h` may climb above the folder in which it ends.
        let turns = route.ancestors().filter(|turn| turn.ends_with("..")).chain([route]);
        self.shared =
            turns.map(|turn| shared_depth(&self.home, &normalised(turn))).fold(self.shared, usize::min);
        if self.others.contains_key(&path) || path == self.home.join(&self.name) {
            return Ok(None);
        }
        if self.others.len() >= MAX_FILES {
            let name = &self.name;
            return Err(BuildError::Unable(phrase!(
                "{name} draws in more than {MAX_FILES} files, which is the most that a program may have",
                "{name}이(가) 불러오는 파일이 한도인 {MAX_FILES}개를 넘습니다"
            )));
        }
        self.others.insert(path, Arc::clone(&text));
        Ok(Some(text))
    }

    /// Takes in all that the program reaches. `imports` gives the paths that one file's text may mean,
    /// knowing that file's folder.
    pub(crate) fn follow(
        &mut self,
        mut imports: impl FnMut(&Self, &Path, &str) -> Vec<PathBuf>,
    ) -> Result<(), BuildError> {
        let mut unread: Vec<_> = self.others.clone().into_iter().collect();
        unread.push((self.home.join(&self.name), Arc::clone(&self.original)));
        while let Some((path, text)) = unread.pop() {
            for import in imports(self, path.parent().unwrap_or(&path), &text) {
                unread.extend(self.add(&import)?.map(|text| (normalised(&import), text)));
            }
        }
        Ok(())
    }

    /// How to get from the main file's folder to this absolute path.
    pub(crate) fn relative(&self, path: &Path) -> PathBuf {
        let shared = shared_depth(&self.home, path);
        let up = self.home.components().skip(shared).map(|_| Component::ParentDir);
        let route: PathBuf = up.chain(path.components().skip(shared)).collect();
        if route.as_os_str().is_empty() { ".".into() } else { route }
    }

    /// The folder of the main file's copy, in the build folder `root`.
    pub(crate) fn staged_home(&self, root: &Path) -> PathBuf {
        let mut home = root.join(COPIES);
        home.extend(self.home.components().skip(self.shared));
        home
    }

    pub(crate) fn supply(&mut self, name: &str, text: impl Into<String>) {
        self.supplied.insert(name.to_owned(), text.into());
    }

    /// Supplies a file that is compiled or started in place of the main file.
    pub(crate) fn start_from(&mut self, name: &str, text: String) {
        self.supply(name, text);
        self.entry = Some(name.to_owned());
    }

    /// The name of the file that is compiled or started.
    pub(crate) fn entry_name(&self) -> &str {
        self.entry.as_ref().unwrap_or(&self.staged_name)
    }

    pub(crate) fn entry_text(&self) -> &str {
        self.entry.as_ref().map_or(&self.text, |name| &self.supplied[name])
    }

    /// That file, in the build folder `root`.
    pub(crate) fn staged_entry(&self, root: &Path) -> PathBuf {
        self.staged_home(root).join(self.entry_name())
    }

    /// Each copy's place, from the main file's folder, and its text.
    pub(crate) fn copies(&self) -> impl Iterator<Item = (PathBuf, Cow<'_, str>)> {
        let others = self.others.iter().map(|(path, text)| (self.relative(path), Cow::from(&**text)));
        let supplied = self.supplied.iter().map(|(name, text)| (name.into(), text.into()));
        let main = [&*self.opening, &self.text, &self.ending].concat();
        others.chain(supplied).chain([(PathBuf::from(&self.staged_name), main.into())])
    }

    /// Writes the copies into the build folder `root`.
    pub(crate) fn stage(&self, root: &Path) -> io::Result<()> {
        self.stage_changed(root, |_, _| None)
    }

    /// The same, with another text for each copy for which `change` gives one.
    pub(crate) fn stage_changed(
        &self,
        root: &Path,
        change: impl Fn(&Path, &str) -> Option<String>,
    ) -> io::Result<()> {
        let home = self.staged_home(root);
        self.copies().try_for_each(|(place, text)| {
            let text = change(&place, &text).map_or(text, Cow::from);
            let path = normalised(&home.join(place));
            fs::create_dir_all(path.parent().unwrap_or(root))?;
            fs::write(path, text.as_bytes())
        })
    }

    /// A tool's words, with the user's name for the main file and no build folder in `roots` before it.
    pub(crate) fn in_users_terms(&self, roots: &[PathBuf], words: &str) -> String {
        let mut words = words.to_owned();
        for root in roots {
            let home = format!("{}{MAIN_SEPARATOR}", self.staged_home(root).display());
            let slashed = home.replace(MAIN_SEPARATOR, "/");
            let address = format!("file:///{}", slashed.trim_start_matches('/'));
            words = words.replace(&address, "").replace(&home, "").replace(&slashed, "");
        }
        if !self.opening.is_empty() {
            words = words.replace(&self.opening, "");
        }
        if let Some(entry) = &self.entry {
            let is_route = |line: &&str| line.contains(&format!("from {entry}:"));
            words = words.split_inclusive('\n').filter(|line| !is_route(line)).collect();
        }
        if self.staged_name == self.name { words } else { words.replace(&self.staged_name, &self.name) }
    }
}

fn shared_depth(one: &Path, other: &Path) -> usize {
    one.components().zip(other.components()).take_while(|(one, other)| one == other).count()
}

/// The absolute path without `.` and `..`.
fn normalised(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = clean.pop(),
            part => clean.push(part),
        }
    }
    clean
}
