use std::path::{Path, PathBuf};

use sabretache_disk::{DISK, write_file, write_files};
use sabretache_print::Options;
use sabretache_print::book::{Medium, PageSize};
use sabretache_scenario::Input;
use sabretache_source::counted;

use crate::arguments::{ChangeArgs, keep_sources};
use crate::error::{CliError, CliResult};
use crate::output;

/// Make a supplement or a scenario into a book, as PDF, HTML or Markdown
#[derive(clap::Args)]
pub struct Args {
    /// A supplement or a scenario: a .sabre file, a folder, a bundle, or a bundled one's name
    path: PathBuf,
    /// The file to write. Its ending, .pdf, .html or .md, says which sort [default: NAME-book.pdf]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// a4, letter or a5 [default: a4]
    #[arg(long)]
    paper: Option<PageSize>,
    /// Draw outlines in place of solid colour
    #[arg(long, overrides_with = "no_low_ink")]
    low_ink: bool,
    /// Draw solid colour, whatever sabre.toml says
    #[arg(long)]
    no_low_ink: bool,
    #[command(flatten)]
    changes: ChangeArgs,
}

pub fn run(args: Args) -> CliResult {
    let scenario = Input::find_book(DISK, &args.path, &args.changes.changes())?.link()?;
    output::report(&scenario.report());
    let usual = scenario.print_options()?;
    let path = args.output.unwrap_or_else(|| format!("{}-book.pdf", scenario.input.name).into());
    let medium = medium_of(&path, args.paper.unwrap_or(PageSize::Whole(usual.paper)))?;
    let options = Options { low_ink: (args.low_ink || usual.low_ink) && !args.no_low_ink, ..usual };
    let (book, warnings) = scenario.publish(&options, &medium)?;
    output::report(&warnings);
    output::report(&scenario.numbers_warning("The book"));

    let folder = path.with_file_name(folder_for(&path));
    let pictures: Vec<_> = book.pictures.iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
    pictures
        .iter()
        .map(|(path, _)| path)
        .chain([&path])
        .try_for_each(|path| keep_sources(&scenario, path, "-o"))?;
    write_files(&pictures)?;
    write_file(&path, &book.file)?;
    match medium {
        Medium::Pdf(_) => note!("Wrote {}: {}", DISK.shown(&path), counted(book.pages, "page")),
        _ if pictures.is_empty() => note!("Wrote {}", DISK.shown(&path)),
        _ => note!(
            "Wrote {}, with {} in {}",
            DISK.shown(&path),
            counted(pictures.len(), "picture"),
            DISK.shown(&folder)
        ),
    }
    Ok(())
}

fn medium_of(path: &Path, size: PageSize) -> CliResult<Medium> {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "pdf" => Ok(Medium::Pdf(size)),
        "html" | "htm" => Ok(Medium::Html),
        "md" | "markdown" => Ok(Medium::Markdown(folder_for(path))),
        _ => {
            let message = format!("There is no telling what sort of file \"{}\" is to be.", path.display());
            Err(CliError::usage(message, "Give -o a file name that ends in .pdf, .html or .md."))
        }
    }
}

/// Where Markdown's pictures go.
fn folder_for(path: &Path) -> String {
    format!("{}-pictures", path.file_stem().unwrap_or_default().to_string_lossy())
}
