//! Writing that is whole or not at all. Each file is made under another name, and renamed once all are on the disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use sabretache_scenario::{Report, folder_of, reason};
use sabretache_source::{Code, Diagnostic};
use tempfile::TempPath;

use crate::DISK;

const DRAFT: &str = ".sabre-draft-";
/// A draft so old was left by a run that was killed.
const ABANDONED: Duration = Duration::from_secs(10 * 60);
/// Whatever is in the way for a moment is waited for so many times, so long each.
const TRIES: u32 = 100;
const PAUSE: Duration = Duration::from_millis(20);

/// Writes a file, making its folder if need be. A file that is replaced keeps its permissions.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Report> {
    write_files(&[(path, bytes)])
}

/// Writes some files of one folder, or none of them.
pub fn write_files(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<(), Report> {
    write(files, |_| Ok(()))
}

/// The same, unless any of them is there already.
pub fn create_files(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<(), Report> {
    write(files, |path| match path.symlink_metadata() {
        Err(_) => Ok(()),
        Ok(_) => {
            let message = format!("{} is there already, so nothing was written.", DISK.shown(path));
            Err(Diagnostic::error(Code::AlreadyExists, message).help("Choose another name.").into())
        }
    })
}

/// Adds to the end of a file that is there. If that fails, the file is cut back to what it was.
pub fn append(path: &Path, bytes: &[u8]) -> Result<(), Report> {
    require_replaceable(path)?;
    let add = || {
        let mut file = File::options().write(true).open(path)?;
        let end = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes)
            .and_then(|()| file.sync_data())
            .or_else(|error| file.set_len(end).and(Err(error)))
    };
    add().map_err(|error| failed(path, &error))
}

/// Deletes a file, if it is there.
pub fn remove(path: &Path) -> Result<(), Report> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(failed(path, &error)),
        _ => Ok(()),
    }
}

fn write(
    files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
    may_write: fn(&Path) -> Result<(), Report>,
) -> Result<(), Report> {
    let paths = || files.iter().map(|(path, _)| path.as_ref());
    let Some(folder) = paths().next().map(folder_of) else { return Ok(()) };
    paths().try_for_each(|path| may_write(path).and_then(|()| require_replaceable(path)))?;
    sweep(folder);
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        drafts.push(draft(path.as_ref(), bytes.as_ref()).map_err(|error| failed(path.as_ref(), &error))?);
    }

    let _turn = lock(folder);
    paths().try_for_each(may_write)?;
    for (path, draft) in paths().zip(&drafts) {
        rename(draft, path).map_err(|error| failed(path, &error))?;
    }
    Ok(())
}

/// Refuses a path that no file could be written to.
pub fn require_replaceable(path: &Path) -> Result<(), Report> {
    const OTHER_NAME: &str = "Give the name of an ordinary file.";
    let (why, help) = match path.symlink_metadata() {
        Ok(old) if old.is_dir() => ("it is a folder", OTHER_NAME),
        Ok(old) if old.is_symlink() => ("it is a link to another file", OTHER_NAME),
        Ok(old) if !old.is_file() => ("it is not an ordinary file", OTHER_NAME),
        Ok(old) if old.permissions().readonly() => {
            ("it is marked read-only", "Take that mark off, or use another name.")
        }
        _ if folder_of(path).ancestors().any(Path::is_file) => {
            ("a file stands where its folder should be", "Choose another folder.")
        }
        _ => return Ok(()),
    };
    Err(unwritable(path, why, help))
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    fs::create_dir_all(folder_of(path))?;
    // Made as any new file is, and not with the private permissions of a temporary one.
    let draft =
        tempfile::Builder::new().prefix(DRAFT).make_in(folder_of(path), |path| File::create_new(path));
    let (mut file, draft) = draft?.into_parts();
    if let Ok(old) = path.metadata() {
        // A memory stick has no permissions to set.
        file.set_permissions(old.permissions()).unwrap_or_default();
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(draft)
}

fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().as_encoded_bytes().starts_with(DRAFT.as_bytes()) && age() > Some(ABANDONED) {
            fs::remove_file(entry.path()).unwrap_or_default();
        }
    }
}

/// Keeps two runs from mixing their files, on a system that can lock a folder.
fn lock(folder: &Path) -> Option<File> {
    let folder = File::open(folder).ok()?;
    let is_taken = |_: &u32| matches!(folder.try_lock(), Err(TryLockError::WouldBlock));
    (0..TRIES).take_while(is_taken).for_each(|_| sleep(PAUSE));
    Some(folder)
}

/// On Windows a virus scanner or another run may have the old file open for a moment.
fn rename(draft: &Path, path: &Path) -> io::Result<()> {
    for _ in (0..TRIES).filter(|_| cfg!(windows)) {
        if fs::rename(draft, path).is_ok() {
            return Ok(());
        }
        sleep(PAUSE);
    }
    fs::rename(draft, path)
}

fn failed(path: &Path, error: &io::Error) -> Report {
    let help = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "Make room on the disk, and try again. Whatever was there is unchanged."
        }
        _ => "Close any program that has it open, and check that you may write in its folder.",
    };
    unwritable(path, &reason(error), help)
}

fn unwritable(path: &Path, why: &str, help: &str) -> Report {
    Diagnostic::error(Code::UnwritableFile, format!("{} cannot be written: {why}.", DISK.shown(path)))
        .help(help)
        .into()
}
