//! What a scenario looks like on paper.

use sabretache_engine::Game;
use sabretache_model::Thing;
use sabretache_pack::Standing;
use sabretache_print::export::{Destination, Exported, export};
use sabretache_print::{CardSet, Counter, Format, MapPreview, Options, Pack, Printed, Sheet, Sheets};
use sabretache_rosters::Scene;
use sabretache_source::Diagnostic;
use serde::Serialize;

use crate::{Report, Scenario};

/// A unit or a leader on the map of a game in play.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Troop {
    #[serde(flatten)]
    pub standing: Standing,
    #[serde(flatten)]
    pub counter: Counter,
}

impl Scenario {
    /// A scenario with no name of its own goes by its folder's or its file's.
    pub fn title(&self) -> &str {
        let is_named = !self.program.declared(Thing::SCENARIO).versions.is_empty();
        if is_named { self.program.title() } else { &self.input.name }
    }

    /// The armies as they are mustered, and the table as it is set up.
    pub fn scene(&self) -> Result<Scene, Report> {
        let (game, _) = self.start(self.muster.seed, Vec::new())?;
        Scene::new(&game, self.muster.seed).map_err(|fault| self.fault(*fault))
    }

    pub fn pack(&self, sheets: &Sheets) -> Result<Pack, Report> {
        let pack = sabretache_pack::pack(&self.scene()?, sheets, &self.pictures);
        Ok(Pack { title: self.title().to_owned(), ..pack.map_err(|faults| self.faults(faults))? })
    }

    /// The map of a game as it stands, for a screen, with no troops. It changes only when an area does.
    pub fn ground_in_play(&self, game: &Game) -> Result<Option<MapPreview>, Report> {
        let pack = sabretache_pack::ground_in_play(game, &self.pictures);
        self.on_screen(&pack.map_err(|faults| self.faults(faults))?)
    }

    /// What stands on that ground, as a seat or the umpire sees it.
    pub fn troops_in_play(&self, game: &Game, viewer: Option<u32>) -> Result<Vec<Troop>, Report> {
        let (pack, standings) =
            sabretache_pack::troops_in_play(game, viewer).map_err(|it| self.faults(it))?;
        let counters = sabretache_print::map_counters(&pack, &self.screen_options()?);
        let counters = counters.map_err(|faults| self.faults(faults))?;
        Ok(standings
            .into_iter()
            .zip(counters)
            .map(|(standing, counter)| Troop { standing, counter })
            .collect())
    }

    fn screen_options(&self) -> Result<Options, Report> {
        Ok(Options { low_ink: false, map: Default::default(), ..self.print_options()? })
    }

    /// A pack's map with no key, for a screen.
    pub fn on_screen(&self, pack: &Pack) -> Result<Option<MapPreview>, Report> {
        sabretache_print::map_svg(pack, &self.screen_options()?).map_err(|faults| self.faults(faults))
    }

    /// The pages, and the warnings about them. One that `sabre.toml` denies is a failure.
    pub fn print(&self, options: &Options, format: Format) -> Result<(Printed, Report), Report> {
        self.print_set(options, CardSet::Own, format)
    }

    pub fn print_set(
        &self,
        options: &Options,
        set: CardSet,
        format: Format,
    ) -> Result<(Printed, Report), Report> {
        let (pack, options) = self.pack_of(set, options)?;
        self.judged(sabretache_print::print(&pack, &options, format), |printed| &printed.warnings)
    }

    /// The cards, as pictures for another program.
    pub fn export(
        &self,
        options: &Options,
        set: CardSet,
        to: &Destination,
    ) -> Result<(Exported, Report), Report> {
        let (pack, options) =
            self.pack_of(set, &Options { sheets: Sheets::from_iter([Sheet::Cards]), ..options.clone() })?;
        self.judged(export(&pack, &options, to), |exported| &exported.warnings)
    }

    pub(crate) fn judged<T>(
        &self,
        made: Result<T, Vec<Diagnostic>>,
        warnings: impl Fn(&T) -> &[Diagnostic],
    ) -> Result<(T, Report), Report> {
        let made = made.map_err(|faults| self.faults(faults))?;
        let warnings = self.faults(warnings(&made).to_vec());
        if warnings.has_errors() { Err(warnings) } else { Ok((made, warnings)) }
    }

    fn pack_of(&self, set: CardSet, options: &Options) -> Result<(Pack, Options), Report> {
        let own = || self.pack(&options.sheets);
        Ok(match set {
            CardSet::Own => (own()?, options.clone()),
            CardSet::Universal => (self.universal()?, options.clone()),
            CardSet::Added => {
                let own = sabretache_print::visible(&own()?, options)
                    .map_err(|faults| self.faults(faults))?
                    .into_owned();
                let (pack, leave_out) = sabretache_pack::among_universal(own, &self.universal()?);
                (pack, Options { leave_out, seat: None, ..options.clone() })
            }
        })
    }

    /// It depends only on the supplements, so every scenario that uses them has the same.
    fn universal(&self) -> Result<Pack, Report> {
        let mut input = self.input.clone();
        let supplements = input.supplements()?;
        let game = input.only_using(&supplements).link()?;
        Ok(sabretache_pack::universal(&game.scene()?, &game.pictures))
    }
}
