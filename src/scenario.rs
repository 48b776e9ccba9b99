//! A scenario, and all that can be asked of it.

use std::path::Path;
use std::{fmt, panic, thread};

use sabretache_analysis::odds::{Outcome, Question};
use sabretache_disk::DISK;
use sabretache_model::{KindId, Thing};
use sabretache_print::Format;
use sabretache_rosters::{DeckList, DeckLists, Line};
use sabretache_scenario::{Changes, Input, Report};

use crate::{Card, Chance, Deck, Diagnostic, Ending, Error};

/// A scenario that has passed all the checks of `sabre check`, with its armies rolled.
///
/// Later edits to its sources do not touch it. It can be shared between threads. Each call does its work on a
/// thread of its own, so the caller needs no large stack.
pub struct Scenario {
    inner: sabretache_scenario::Scenario,
    diagnostics: Vec<Diagnostic>,
}

impl Scenario {
    /// Opens whatever `sabre` takes as a `PATH`: a `.sabre` file, a folder, a bundle, or the name of an example.
    /// A `sabre.toml` applies as it does to the command.
    pub fn open(path: impl AsRef<Path>) -> Result<Scenario, Error> {
        let path = path.as_ref();
        Scenario::checked(|| Input::find(DISK, path, &Changes::default()))
    }

    /// Opens the text of a `.sabre` file. It can use the bundled supplements, and can read nothing on the disk.
    pub fn from_source(source: &str) -> Result<Scenario, Error> {
        Scenario::checked(|| Ok(Input::text(source)))
    }

    /// Opens the text of a bundle. It can read nothing on the disk.
    pub fn from_bundle(json: &str) -> Result<Scenario, Error> {
        Scenario::checked(|| Input::from_bundle(json))
    }

    fn checked(find: impl FnOnce() -> Result<Input, Report> + Send) -> Result<Scenario, Error> {
        let inner = with_stack(|| find()?.check())?;
        Ok(Scenario { diagnostics: Diagnostic::all(&inner.report()), inner })
    }

    /// Its warnings and notes.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Each army's deck, in the order of the armies, and any other piles that start with cards.
    pub fn decks(&self) -> Result<Vec<Deck>, Error> {
        let DeckLists(lists) = with_stack(|| Ok(DeckLists::of(&self.inner.scene()?)))?;
        let card = |line: Line| Card { count: line.count(), name: line.name };
        let deck =
            |list: DeckList| Deck { name: list.name, cards: list.cards.into_iter().map(card).collect() };
        Ok(lists.into_iter().map(deck).collect())
    }

    /// Has bots play one game, as `sabre run --seed` does. Within a release, a seed always gives the same game.
    pub fn play(&self, seed: u64) -> Result<Ending, Error> {
        with_stack(|| {
            self.inner.require_seats()?;
            let (mut game, mut driver) = self.inner.start(seed, Vec::new())?;
            let winner = driver.finish(&mut game).map_err(|fault| self.inner.fault(*fault))?;
            let name = |index| self.inner.program.name(Thing { kind: KindId::SEAT, index }).to_owned();
            Ok(Ending { winner: winner.map(name), turns: game.turn() })
        })
    }

    /// Each value that an expression may have once the table is set up, from the least, as `sabre odds --of` gives them.
    pub fn odds(&self, expression: &str) -> Result<Vec<Chance>, Error> {
        // The question is compiled with the sources, which on disk may have changed.
        let bundle = with_stack(|| Ok(self.inner.bundle()?.to_json()))?;
        let question = Question::Of(expression.to_owned());
        let answers = with_stack(|| Input::from_bundle(&bundle)?.odds(&question))?;
        let chance = |it: Outcome| Chance { value: it.label, probability: it.chance, exactly: it.p.fraction };
        Ok(answers.into_iter().take(1).flat_map(|odds| odds.outcomes).map(chance).collect())
    }

    /// The text of the bundle that `sabre build` writes. Any fonts that `sabre.toml` names are read now.
    pub fn bundle(&self) -> Result<String, Error> {
        with_stack(|| Ok(self.inner.distribution()?.bundle.to_json()))
    }

    /// The printable pack that `sabre build` writes. Any fonts that `sabre.toml` names are read now.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        with_stack(|| Ok(self.inner.print(&self.inner.print_options()?, Format::Pdf)?.0.files.concat()))
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Scenario").field("title", &self.inner.title()).finish_non_exhaustive()
    }
}

/// Does some work with the stack that the deepest source within the limits needs.
fn with_stack<T: Send>(work: impl FnOnce() -> Result<T, Report> + Send) -> Result<T, Error> {
    let outcome = thread::scope(|scope| {
        let worker =
            thread::Builder::new().stack_size(sabretache_compiler::STACK).spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    });
    outcome.map_err(Error::new)
}
