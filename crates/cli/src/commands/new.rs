use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use sabretache_disk::{DISK, create_files};
use sabretache_exchange::templates::{SCENARIO, SUPPLEMENT, filled};

use crate::error::CliResult;
use crate::output::quoted;

/// Start a scenario or a supplement in a new folder
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    name: PathBuf,
    /// Start from a copy of an example
    #[arg(long, value_name = "EXAMPLE", value_parser = PossibleValuesParser::new(sabretache_examples::names()))]
    from: Option<String>,
    /// Start a supplement: troops, cards and house rules for several scenarios
    #[arg(long, conflicts_with = "from")]
    supplement: bool,
}

pub fn run(args: Args) -> CliResult {
    let files: Vec<(&str, Vec<u8>)> = match args.from.as_deref().and_then(sabretache_examples::files) {
        Some(files) => files.into_iter().map(|(name, bytes)| (name, bytes.to_vec())).collect(),
        None => {
            let folder = std::path::absolute(&args.name).unwrap_or_else(|_| args.name.clone());
            let template = if args.supplement { SUPPLEMENT } else { SCENARIO };
            let files = filled(template, &folder.file_name().unwrap_or_default().to_string_lossy());
            files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect()
        }
    };
    let files: Vec<_> = files.into_iter().map(|(name, bytes)| (args.name.join(name), bytes)).collect();
    create_files(&files)?;
    files.iter().try_for_each(|(path, _)| outln!("Wrote {}", DISK.shown(path)))?;
    note!("Edit it in any text editor, then: sabre build {}", quoted(&DISK.shown(&args.name)));
    Ok(())
}
