//! What the page can ask. Each `routes.d.ts` in `assets` gives the shapes of some requests and answers.

use std::path::Path;

use sabretache_scenario::Input;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{HttpError, HttpResult};
use crate::games::{self, Games};
use crate::workspace::Workspace;
use crate::{Host, figures, files, forms, gallery, manual, map, writing};

pub struct Studio {
    pub(crate) workspace: Workspace,
    pub(crate) games: Games,
}

impl Studio {
    /// New scenarios are made in `root`. With none `given`, the page opens on the gallery.
    pub fn new(host: &'static dyn Host, root: &Path, given: Option<Input>) -> Studio {
        Studio { workspace: Workspace { host, root: host.fs().real(root), given }, games: Games::default() }
    }

    /// `scenario` is the key of the one that the page has open: see [`Workspace::open`].
    pub fn answer(&self, scenario: &str, route: &str, body: &[u8]) -> HttpResult<Vec<u8>> {
        let workspace = &self.workspace;
        match route {
            "given" => json(workspace.given.is_some()),
            "gallery" => json(gallery::list(workspace)),
            "new" => json(gallery::new(workspace, read(body)?)?),
            "open" => json(gallery::open(workspace, read(body)?)?),
            "open-link" => json(gallery::open_link(workspace, read(body)?)?),
            "open-save" => json(games::import(workspace, &self.games, read(body)?)?),
            "manual" => json(manual::page(read(body)?)?),
            "differences" => json(files::differences(read(body)?)),
            _ => self.answer_about(scenario, route, body),
        }
    }

    fn answer_about(&self, scenario: &str, route: &str, body: &[u8]) -> HttpResult<Vec<u8>> {
        let (folder, games) = (&self.workspace.open(scenario)?, &self.games);
        match route {
            // Files.
            "files" => json(folder.list(read(body)?)?),
            "save" => json(folder.save(read(body)?)?),
            "contents" => json(folder.contents()),
            "add" => json(files::add(folder, read(body)?)?),
            "copy" => json(gallery::copy(&self.workspace, folder, read(body)?)?),
            "cover" => json(gallery::cover(folder)?),
            "printing" => json(files::choices(folder, read(body)?)?),
            "print" => json(files::print(folder, read(body)?)?),
            "export" => json(files::export(folder, read(body)?)?),
            "link" => json(files::link(folder, read(body)?)?),

            // The source.
            "check" => json(writing::check(folder, read(body)?)?),
            "examine" => json(writing::examine(folder, read(body)?)?),
            "title" => json(writing::title(folder, read(body)?)?),
            "complete" => json(writing::complete(folder, read(body)?)?),
            "hover" => json(writing::hover(folder, read(body)?)?),
            "format" => json(writing::format(read(body)?)?),

            // The map.
            "map" => json(map::contents(folder, read(body)?)?),
            "gesture" => json(map::gesture(folder, read(body)?)?),

            // Forms.
            "scenario_form" => json(forms::scenario::show(folder, read(body)?)?),
            "is_battle" => json(forms::armies::is_battle(folder, read(body)?)?),
            "armies" => json(forms::armies::show(folder, read(body)?)?),
            "cards" => json(forms::cards::show(folder, read(body)?)?),
            "emblems" => json(forms::cards::emblems()),
            "decks" => json(forms::decks::show(folder, read(body)?)?),
            "switches" => json(forms::switches::show(folder, read(body)?)?),
            "form_gesture" => json(forms::gesture(folder, read(body)?)?),

            // Odds and balance.
            "subjects" => json(figures::subjects(folder, read(body)?)?),
            "odds" => json(figures::odds(folder, read(body)?)?),
            "balance" => json(figures::balance(folder, read(body)?)?),
            "replay" => json(figures::replay(folder, read(body)?)?),
            "replay-page" => json(figures::replay_page(folder, read(body)?)?),

            // Games.
            "prepare" | "start" | "load" | "resume" | "discard" | "keep" | "invite" | "sit" | "vacate"
            | "lobby" | "game" | "act" | "query" => games.answer(folder, scenario, route, body),

            _ => Err(HttpError::with(404, "There is no such page.")),
        }
    }
}

pub fn read<T: DeserializeOwned>(body: &[u8]) -> HttpResult<T> {
    let message = "The studio could not understand that. Check what you typed, or load the page again.";
    serde_json::from_slice(body).map_err(|_| HttpError::with(400, message))
}

pub fn json(answer: impl Serialize) -> HttpResult<Vec<u8>> {
    serde_json::to_vec(&answer).map_err(|error| HttpError::with(500, error.to_string()))
}
