mod numbers;

use std::path::{Path, PathBuf};

use sabretache_disk::{DISK, write_file};
use sabretache_exchange::spreadsheet;
use sabretache_import::NumbersWorkbook;
use sabretache_scenario::{Report, folder_of};
use sabretache_source::limits;

use crate::error::{CliError, CliResult};
use crate::output;

/// Turn a spreadsheet of armies, decks, cards or your own numbers into source
#[derive(clap::Args)]
pub struct Args {
    /// A CSV, TSV, xlsx, xlsb, xls or ods file
    file: PathBuf,
    /// The .sabre file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A .sabre file or a supplement whose troops, cards and keys the sheet may name
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,
}

pub fn run(args: Args) -> CliResult {
    let bytes = DISK.read_file(&args.file, limits::FILE_BYTES)?;
    let target = DISK.real(args.output.as_deref().unwrap_or(Path::new("the imported source.sabre")));
    if let Some(input) = args.with.iter().chain([&args.file]).find(|input| DISK.real(input) == target) {
        let message = format!("The source would replace {}.", DISK.shown(input));
        return Err(CliError::usage(message, "After -o, give another name that ends in .sabre."));
    }
    let name = args.file.file_name().unwrap_or_default().to_string_lossy();
    if let Some(workbook) = NumbersWorkbook::read(&bytes, &name) {
        return numbers::run(&args, workbook, &target);
    }
    let uses: Vec<String> = args.with.iter().map(|with| as_used(with, &target)).collect();
    let imported = spreadsheet::import(DISK, &bytes, &name, &uses, &target)?;
    output::report(&Report { diagnostics: imported.diagnostics, ..Report::default() });
    let source = imported.source.ok_or(CliError::Reported)?;
    let Some(path) = args.output else { return output::write(&source) };
    write_file(&path, source.as_bytes())?;
    outln!("Wrote {}", DISK.shown(&path))
}

/// What follows `use` in the target: the way to a file from there, or a supplement's name.
fn as_used(with: &Path, target: &Path) -> String {
    if with.extension().is_none() {
        return with.to_string_lossy().into_owned();
    }
    let (file, folder) = (DISK.real(with), folder_of(target));
    let shared = file.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let down = file.iter().skip(shared).map(|part| part.to_string_lossy());
    folder.iter().skip(shared).map(|_| "..".into()).chain(down).collect::<Vec<_>>().join("/")
}
