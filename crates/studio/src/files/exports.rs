//! What else can be made of a scenario. Each is what the command would write, in a zip if that is several files.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sabretache_exchange::{archive, numbers};
use sabretache_print::book::{Medium, PageSize};
use sabretache_print::export::Destination;
use sabretache_print::{Bleed, CardSet, Format, MapOptions, Options, Sheet, Sheets};
use sabretache_scenario::{Depth, Scenario, Source};
use serde::Deserialize;

use super::printing::parsed;
use crate::download::Download;
use crate::error::{HttpError, HttpResult};
use crate::folder::{Folder, Texts, TextsRequest};

/// Chromium opens no address of over 2 MiB, and Firefox none of over 1.
const LONGEST_LINK: usize = 1_000_000;
const PICTURES: &str = "pictures";

#[derive(Deserialize)]
pub struct ExportRequest {
    texts: Texts,
    #[serde(flatten)]
    export: Export,
}

#[derive(Deserialize)]
#[serde(tag = "to", rename_all = "lowercase")]
enum Export {
    Source,
    Bundle,
    Book { paper: Option<String> },
    Html,
    Markdown,
    Map { format: String },
    Images,
    Tts { address: String },
    Numbers,
}

pub fn export(folder: &Folder, ExportRequest { texts, export }: ExportRequest) -> HttpResult<Download> {
    let mut input = folder.input(&texts)?;
    match export {
        Export::Source => Ok(Download::new(&input.name, "zip", archive::zip(&folder.source(&texts)?)?)),
        Export::Bundle => {
            let scenario = input.check()?;
            let made = scenario.distribution()?;
            let download =
                Download::new(&input.name, "bundle.json", made.bundle.to_json()).warning_of(&made.warnings);
            Ok(if made.package.is_some() {
                download
            } else {
                download.warning_of(&scenario.numbers_warning("The bundle"))
            })
        }
        Export::Book { paper } => {
            let scenario = input.link()?;
            let usual = PageSize::Whole(scenario.print_options()?.paper);
            book(&scenario, &Medium::Pdf(parsed(paper, usual)?), "pdf")
        }
        Export::Html => book(&input.link()?, &Medium::Html, "html"),
        Export::Markdown => book(&input.link()?, &Medium::Markdown(PICTURES.to_owned()), "md"),
        Export::Map { format } => {
            let scenario = input.link()?;
            let usual = scenario.print_options()?;
            let map = MapOptions { alone: true, ..usual.map };
            let options = Options { sheets: Sheets::from_iter([Sheet::Map]), map, ..usual };
            let (printed, warnings) = scenario.print(&options, parsed(Some(format.clone()), Format::Png)?)?;
            let first = printed.files.into_iter().next().unwrap_or_default();
            Ok(Download::new(&format!("{}-map", input.name), &format, first).warning_of(&warnings))
        }
        Export::Images => cards(&input.link()?, &Destination::Images, "images"),
        Export::Tts { address } => {
            let address = format!("{}/", address.trim().trim_end_matches('/'));
            cards(&input.link()?, &Destination::TabletopSimulator { address }, "tts")
        }
        Export::Numbers => match input.supplements()? {
            supplements if supplements.is_empty() => Err(HttpError::new("This scenario uses no supplement.")),
            supplements => Ok(Download::new("numbers", "xlsx", numbers::as_workbook(&input, &supplements)?)),
        },
    }
}

fn book(scenario: &Scenario, medium: &Medium, ending: &str) -> HttpResult<Download> {
    let (book, warnings) = scenario.publish(&scenario.print_options()?, medium)?;
    let name = format!("{}-book", scenario.input.name);
    let download = if book.pictures.is_empty() {
        Download::new(&name, ending, book.file)
    } else {
        let pictures = book.pictures.into_iter().map(|(file, bytes)| (format!("{PICTURES}/{file}"), bytes));
        zipped(&name, pictures.chain([(format!("{name}.{ending}"), book.file)]))?
    };
    Ok(download.warning_of(&warnings).warning_of(&scenario.numbers_warning("The book")))
}

fn cards(scenario: &Scenario, destination: &Destination, sort: &str) -> HttpResult<Download> {
    let options = Options { bleed: Bleed::ON_DEMAND, low_ink: false, ..scenario.print_options()? };
    let (exported, warnings) = scenario.export(&options, CardSet::Own, destination)?;
    Ok(zipped(&format!("{}-{sort}", scenario.input.name), exported.files)?.warning_of(&warnings))
}

fn zipped(name: &str, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> HttpResult<Download> {
    Ok(Download::new(
        name,
        "zip",
        archive::zip(&Source { files: files.into_iter().collect(), ..Source::default() })?,
    ))
}

/// What follows `#link=`: a zip of just what the scenario uses.
pub fn link(folder: &Folder, TextsRequest { texts }: TextsRequest) -> HttpResult<String> {
    let source = folder.input(&texts)?.examine(Depth::Names).source();
    let link = BASE64_URL_SAFE_NO_PAD.encode(archive::zip(&source)?);
    let message = "With its pictures and fonts, this scenario is too large for a link. Send its source as a zip, or its bundle.";
    if link.len() > LONGEST_LINK { Err(HttpError::new(message)) } else { Ok(link) }
}
