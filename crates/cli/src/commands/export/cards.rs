//! `--to images` and `--to tts`.

use std::path::PathBuf;

use sabretache_disk::{DISK, write_files};
use sabretache_print::export::Destination;
use sabretache_print::{Bleed, Options};
use sabretache_source::counted;

use super::{Args, Target};
use crate::arguments::{keep_sources, open};
use crate::error::{CliError, CliResult};
use crate::output;

pub fn export(args: &Args) -> CliResult {
    let scenario = open(&args.path, &args.changes.changes())?;
    let is_images = args.to == Target::Images;
    let usual =
        || PathBuf::from(format!("{}-{}", scenario.input.name, if is_images { "images" } else { "tts" }));
    let folder = args.output.clone().unwrap_or_else(usual);
    if folder.is_file() {
        return Err(CliError::usage(
            format!("{} is a file.", DISK.shown(&folder)),
            "Give -o the name of a folder.",
        ));
    }
    let destination = match &args.url {
        _ if is_images => Destination::Images,
        Some(url) => Destination::TabletopSimulator { address: format!("{}/", url.trim_end_matches('/')) },
        // The program takes a path on its own computer as it stands, with no escapes.
        None => {
            let path = std::path::absolute(&folder)?.to_string_lossy().replace('\\', "/");
            Destination::TabletopSimulator { address: format!("file:///{}/", path.trim_matches('/')) }
        }
    };
    let usual = args.cards.options(scenario.print_options()?);
    let options = Options { bleed: args.cards.bleed.unwrap_or(Bleed::ON_DEMAND), low_ink: false, ..usual };
    let (exported, warnings) = scenario.export(&options, args.cards.cards, &destination)?;
    output::report(&warnings);

    let files: Vec<_> = exported.files.iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
    files.iter().try_for_each(|(path, _)| keep_sources(&scenario, path, "-o"))?;
    write_files(&files)?;
    if let Some(((list, _), pictures)) = files.split_last() {
        note!("Wrote {}, and {} beside it", DISK.shown(list), counted(pictures.len(), "picture"));
    }
    if !is_images {
        note!(
            "Copy that file to Tabletop Simulator's Saves/Saved Objects folder. It has not been tried in that program."
        );
    }
    Ok(())
}
