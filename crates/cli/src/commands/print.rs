use std::path::{Path, PathBuf};

use sabretache_disk::{DISK, write_files};
use sabretache_print::{BackOffset, CardSet, Format, MapOptions, Options, Paper, ParseError, Sheet, Sheets};
use sabretache_scenario::{Changes, Input};
use sabretache_source::{Code, counted};

use crate::arguments::{CardArgs, ScenarioArgs};
use crate::error::{CliError, CliResult};
use crate::output;

/// Make the cards and sheets for the table, as PDF, SVG or PNG
#[derive(clap::Args)]
pub struct Args {
    /// The file to write. Its ending, .pdf, .svg or .png, says which sort [default: NAME.pdf]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Any of cards, decks, rosters, briefings, map, rules, quick, reference and markers, which are the default; and
    /// umpire, packing and labels
    #[arg(long, value_name = "A,B")]
    sheets: Vec<Sheets>,
    /// Print this player's handout: his army's briefing and map, a roster of his own commands, and the quick reference
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// a4 or letter [default: a4]
    #[arg(long)]
    paper: Option<Paper>,
    /// Follow each page of cards with their backs, to be turned on the long edge
    #[arg(long, overrides_with = "no_duplex")]
    duplex: bool,
    /// Print no backs, whatever sabre.toml says
    #[arg(long)]
    no_duplex: bool,
    /// Move the backs so many millimetres right and down
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    back_offset: Option<BackOffset>,
    /// Draw outlines in place of solid colour
    #[arg(long, overrides_with = "no_low_ink")]
    low_ink: bool,
    /// Draw solid colour, whatever sabre.toml says
    #[arg(long)]
    no_low_ink: bool,
    /// Turn the map's page on its side
    #[arg(long, overrides_with = "portrait")]
    landscape: bool,
    /// Keep the map's page upright, whatever sabre.toml says
    #[arg(long)]
    portrait: bool,
    /// Leave units and leaders off the map
    #[arg(long, overrides_with = "troops")]
    no_troops: bool,
    /// Show units and leaders on the map, whatever sabre.toml says
    #[arg(long)]
    troops: bool,
    /// Print only the map and a short key, cut to their size, to go in a page of your own
    #[arg(long, conflicts_with_all = ["sheets", "changed_since"])]
    map_alone: bool,
    /// Print only the cards that are new or changed since this bundle was built
    #[arg(long, value_name = "BUNDLE", conflicts_with = "cards")]
    changed_since: Option<PathBuf>,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Args {
    /// Flags come before what `sabre.toml` says.
    fn options(&self, usual: Options) -> Options {
        let usual = self.cards.options(usual);
        let named = self.sheets.iter().flat_map(|sheets| sheets.0.iter().copied());
        Options {
            sheets: match &self.changed_since {
                _ if self.map_alone => Sheets::from_iter([Sheet::Map]),
                _ if !self.sheets.is_empty() => named.collect(),
                Some(_) => Sheets::from_iter([Sheet::Cards]),
                None if self.cards.cards != CardSet::Own => Sheets::from_iter([Sheet::Decks, Sheet::Cards]),
                None if self.player.is_some() => {
                    Sheets::from_iter([Sheet::Briefings, Sheet::Map, Sheet::Rosters, Sheet::Quick])
                }
                None => usual.sheets,
            },
            player: self.player.clone(),
            paper: self.paper.unwrap_or(usual.paper),
            duplex: (self.duplex || usual.duplex) && !self.no_duplex,
            back_offset: self.back_offset.unwrap_or(usual.back_offset),
            low_ink: (self.low_ink || usual.low_ink) && !self.no_low_ink,
            map: MapOptions {
                landscape: (self.landscape || usual.map.landscape) && !self.portrait,
                no_troops: (self.no_troops || usual.map.no_troops) && !self.troops,
                alone: self.map_alone,
            },
            ..usual
        }
    }
}

pub fn run(args: Args) -> CliResult {
    let format = args.output.as_deref().map_or(Ok(Format::Pdf), format_of)?;
    let scenario = args.scenario.open()?;
    let mut options = args.options(scenario.print_options()?);
    if let Some(old) = &args.changed_since {
        let old = Input::find(DISK, old, &Changes::default())?.link()?;
        options.leave_out = old.pack(&Sheets::from_iter([Sheet::Cards]))?.holding();
    }
    let (printed, warnings) = match scenario.print_set(&options, args.cards.cards, format) {
        Err(report) if report.diagnostics.iter().all(|it| it.code == Code::NoChangedCards) => {
            note!("No card has changed or been added, so nothing was written.");
            return Ok(());
        }
        printed => printed?,
    };
    output::report(&warnings);
    let path = args.output.unwrap_or_else(|| format!("{}.pdf", scenario.input.name).into());
    let paths: Vec<PathBuf> = (1..=printed.files.len()).map(|page| page_path(&path, page)).collect();
    let inputs = scenario.paths();
    if let Some(picture) = paths.iter().find(|path| inputs.contains(&DISK.real(path))) {
        let message = format!("That would replace {}, which the scenario uses.", DISK.shown(picture));
        return Err(CliError::usage(message, "Give -o another name."));
    }
    write_files(&paths.iter().zip(&printed.files).collect::<Vec<_>>())?;
    let last = paths[1..].last().map_or(String::new(), |last| format!(" to {}", DISK.shown(last)));
    note!("Wrote {}{last}: {}", DISK.shown(&path), counted(printed.pages, "page"));
    Ok(())
}

fn format_of(path: &Path) -> CliResult<Format> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    ending.parse().map_err(|_: ParseError| {
        let message = format!("There is no telling what sort of file \"{}\" is to be.", path.display());
        CliError::usage(message, "Give -o a file name that ends in .pdf, .svg or .png.")
    })
}

/// The first page has the name that was asked for, and the others `name-2.png` and so on.
fn page_path(path: &Path, page: usize) -> PathBuf {
    if page == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{page}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}
