//! Zips. That of a scenario's source has the path of its main file for a comment.

use std::io::{Cursor, Read, Write};

use sabretache_scenario::{Report, Source};
use sabretache_source::{Code, Diagnostic, limits, thousands};
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const MOST_FILES: usize = 2_000;

/// The same files always give the same bytes.
pub fn zip(Source { main, files }: &Source) -> Result<Vec<u8>, Report> {
    let write = || -> ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.set_comment(main.as_str())?;
        for (path, bytes) in files {
            writer.start_file(path, SimpleFileOptions::default().last_modified_time(Default::default()))?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().map_err(|error| {
        Diagnostic::error(Code::UnwritableFile, format!("The zip cannot be made: {error}.")).into()
    })
}

/// The files whose paths are `wanted`, as the zip names them. `what` is for messages.
pub fn unzip(bytes: &[u8], what: &str, wanted: impl Fn(&str) -> bool) -> Result<Source, Report> {
    let damaged = |error: ZipError| {
        let how = match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => "it has a password",
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                "it is packed in an unusual way"
            }
            _ => "it is damaged, or has been cut short",
        };
        Diagnostic::error(Code::UnreadableFile, format!("{what} cannot be opened: {how}."))
            .help("Ask for another copy.")
    };
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut source =
        Source { main: String::from_utf8_lossy(archive.comment()).into_owned(), ..Source::default() };
    let mut room = limits::SCENARIO_BYTES;
    for at in 0..archive.len() {
        let path =
            archive.by_index_raw(at).and_then(|file| Ok(file.name()?.replace('\\', "/"))).map_err(damaged)?;
        if !wanted(&path) {
            continue;
        }
        let (mut file, mut bytes) =
            (archive.by_index(at).map_err(damaged)?.take(room as u64 + 1), Vec::new());
        file.read_to_end(&mut bytes).map_err(|error| damaged(error.into()))?;
        if bytes.len() > room || source.files.len() == MOST_FILES {
            return Err(too_much(what));
        }
        room -= bytes.len();
        source.files.insert(path, bytes);
    }
    Ok(source)
}

pub fn too_much(what: &str) -> Report {
    let (files, size) = (thousands(MOST_FILES as u64), limits::SCENARIO_BYTES >> 20);
    Diagnostic::error(
        Code::Limit,
        format!("{what} holds more than the limit of {files} files or {size} MiB."),
    )
    .help("Open just the scenario's own folder.")
    .into()
}
