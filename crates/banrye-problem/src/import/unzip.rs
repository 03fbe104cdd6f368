//! Unpacking a zipped package into the cache, within its own folder and within bounds.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use banrye_text::{Phrase, decode, grouped, phrase};
use zip::ZipArchive;

use super::files::{Folder, MAX_DEPTH};
use crate::problem::unwritable;

const MAX_ENTRIES: usize = 50_000;
const MAX_UNPACKED_BYTES: u64 = 4 << 30;
/// Unpacked packages that are kept for the next check.
const KEPT: usize = 8;

/// The folder that holds the zip's problem.
pub(super) fn unpacked(zip: &Path, cache_dir: &Path) -> Result<PathBuf, Phrase> {
    let name = zip.display();
    let mut folder = unpack_once(zip, &cache_dir.join(super::UNPACKED)).map_err(|cause| {
        phrase!("cannot unpack {name}: {cause}", "{name} 파일의 압축을 풀 수 없습니다: {cause}")
    })?;
    // Most zips hold one folder, and the problem is in there.
    loop {
        let found = Folder::read(&folder)?;
        match (found.files().next(), &found.folders().collect::<Vec<_>>()[..]) {
            (None, [only]) if !matches!(*only, "test" | "tests") => folder.push(only),
            _ => return Ok(folder),
        }
    }
}

fn unpack_once(zip: &Path, packages: &Path) -> Result<PathBuf, Phrase> {
    let open = || banrye_run::fence::open(zip).map_err(Phrase::verbatim);
    let mut archive = ZipArchive::new(BufReader::new(open()?)).map_err(Phrase::verbatim)?;
    check_table(&mut archive)?;
    let title = zip
        .file_stem()
        .filter(|stem| !stem.as_encoded_bytes().starts_with(b"."))
        .unwrap_or("package".as_ref());
    let mut hasher = blake3::Hasher::new();
    hasher.update(title.as_encoded_bytes()).update_reader(open()?).map_err(Phrase::verbatim)?;
    let home = packages.join(&hasher.finalize().to_hex()[..32]);
    if home.is_dir() {
        // Its age decides what is forgotten first.
        let _ = File::open(&home).and_then(|folder| folder.set_modified(SystemTime::now()));
        return Ok(home);
    }
    fs::create_dir_all(packages).map_err(|error| unwritable(packages, &error))?;
    forget_oldest(packages);
    let draft =
        tempfile::Builder::new().prefix("unpacking").tempdir_in(packages).map_err(Phrase::verbatim)?;
    unpack(&mut archive, &draft.path().join(title))?;
    match fs::rename(draft.path(), &home) {
        // Another check may have unpacked the same zip meanwhile.
        Err(error) if !home.is_dir() => Err(Phrase::verbatim(error)),
        _ => Ok(home),
    }
}

/// Refuses what the table of contents already gives away.
fn check_table(archive: &mut ZipArchive<impl Read + Seek>) -> Result<(), Phrase> {
    if archive.len() > MAX_ENTRIES {
        let most = grouped(MAX_ENTRIES);
        return Err(phrase!("it holds more than {most} files", "파일이 {most}개보다 많습니다"));
    }
    let mut total = 0_u64;
    for index in 0..archive.len() {
        total = total.saturating_add(archive.by_index_raw(index).map_err(Phrase::verbatim)?.size());
    }
    if total > MAX_UNPACKED_BYTES { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> Phrase {
    let gigabytes = MAX_UNPACKED_BYTES >> 30;
    phrase!("it unpacks to more than {gigabytes} GB", "압축을 풀면 {gigabytes} GB보다 큽니다")
}

fn unpack(archive: &mut ZipArchive<impl Read + Seek>, root: &Path) -> Result<(), Phrase> {
    fs::create_dir(root).map_err(Phrase::verbatim)?;
    let mut links = Vec::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(Phrase::verbatim)?;
        // Korean Windows writes names in CP949, which the format's own rule would read as CP437.
        let name = decode(entry.name_raw()).map_err(|error| error.message())?.replace('\\', "/");
        let failed = |error: io::Error| phrase!("{name}: {error}", "{name}: {error}");
        let relative = inside(Path::new(&name)).ok_or_else(|| outside(&name))?;
        if entry.is_dir() || name.ends_with('/') {
            continue;
        }
        let path = root.join(&relative);
        fs::create_dir_all(path.parent().unwrap_or(root)).map_err(failed)?;
        if entry.is_symlink() {
            let mut target = String::new();
            entry.take(4096).read_to_string(&mut target).map_err(failed)?;
            let target = inside(&relative.with_file_name("").join(target)).ok_or_else(|| outside(&name))?;
            links.push((root.join(target), path));
            continue;
        }
        // The table was within bounds, so it is enough to hold each file to its word.
        let promised = entry.size();
        let mut file = File::create_new(&path).map_err(failed)?;
        if io::copy(&mut (&mut entry).take(promised + 1), &mut file).map_err(failed)? > promised {
            return Err(phrase!(
                "{name} is larger than the zip says",
                "{name} 파일이 zip에 적힌 크기보다 큽니다"
            ));
        }
    }
    link_files(links, root)
}

/// Links become second names of their files, so that nothing unpacked can lead out of the folder.
fn link_files(mut links: Vec<(PathBuf, PathBuf)>, root: &Path) -> Result<(), Phrase> {
    for _ in 0..MAX_DEPTH {
        links.retain(|(target, path)| fs::hard_link(target, path).is_err());
    }
    let Some((_, path)) = links.first() else { return Ok(()) };
    let name = path.strip_prefix(root).unwrap_or(path).display();
    Err(phrase!(
        "{name} is a link to no file in the zip; unpack the zip yourself and give its folder",
        "{name} 링크가 zip 안의 파일을 가리키지 않습니다. 직접 압축을 풀고 그 폴더를 지정하세요"
    ))
}

/// The path without `.` and `..`, unless it leads out of the folder that it starts in or too deep into it.
fn inside(path: &Path) -> Option<PathBuf> {
    let mut kept = PathBuf::new();
    for component in path.components() {
        match component {
            // On Windows, a later part such as `C:x` would start the path anew.
            Component::Normal(name) if cfg!(windows) && name.as_encoded_bytes().contains(&b':') => {
                return None;
            }
            Component::Normal(name) => kept.push(name),
            Component::CurDir => {}
            Component::ParentDir => kept.pop().then_some(())?,
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    (kept.components().count() <= MAX_DEPTH).then_some(kept)
}

fn outside(name: &str) -> Phrase {
    phrase!(
        "{name} leads out of the package, or lies more than {MAX_DEPTH} folders deep",
        "{name} 경로가 패키지 밖을 가리키거나 폴더 {MAX_DEPTH}단계보다 깊습니다"
    )
}

fn forget_oldest(packages: &Path) {
    let mut folders: Vec<_> = fs::read_dir(packages).into_iter().flatten().flatten().collect();
    folders.sort_by_cached_key(|entry| entry.metadata().and_then(|found| found.modified()).ok());
    for entry in folders.iter().rev().skip(KEPT - 1) {
        // Moved aside first, so that no check finds half a package. One that stays is only wasted space.
        let aside = entry.path().with_extension("old");
        let _ = fs::rename(entry.path(), &aside).and_then(|()| fs::remove_dir_all(&aside));
    }
}
