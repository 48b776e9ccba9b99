//! What only a server asks of the studio: the players who come by a seat's link, and a saved game to begin with.

use std::path::{Path, PathBuf};

use sabretache_scenario::{Input, Report};
use sabretache_session::Save;

use crate::error::HttpResult;
use crate::folder::Folder;
use crate::games::{RoomName, SeatLink, input_of};
use crate::{Host, Studio};

/// A studio that has been opened on a saved game.
pub struct Resumed {
    pub studio: Studio,
    pub room: &'static str,
    /// Whether that save had been opened before, so that the game goes on from wherever it had got to.
    pub is_known: bool,
}

impl Studio {
    /// The game is kept in `root`, under `name`.
    pub fn of_save(host: &'static dyn Host, root: &Path, name: &str, save: Save) -> Result<Resumed, Report> {
        let mut input: Input = input_of(&save.bundle)?;
        input.name = sabretache_scenario::safe_name(name);
        let (studio, room) = (Studio::new(host, root, Some(input)), RoomName::of(save.setup().real_table));
        let folder = studio.workspace.open("").ok();
        let is_new = folder.map(|folder| studio.games.adopt(&folder, save)).transpose()?;
        Ok(Resumed { studio, room: room.word(), is_known: is_new == Some(false) })
    }

    /// A path that stands for what this studio was started on.
    pub fn home(&self) -> PathBuf {
        self.workspace.open("").map_or_else(|_| self.workspace.root.clone(), |folder| folder.state)
    }

    /// Refuses a token that is not the link to a seat.
    pub fn admit_guest(&self, token: &str) -> HttpResult<()> {
        let (folder, key) = self.follow(token)?;
        self.games.room_of(&folder, &key).map(drop).ok_or_else(SeatLink::refusal)
    }

    /// As [`Studio::answer`], but with only the routes of a game, and only as the link's seat knows it.
    pub fn answer_guest(&self, token: &str, route: &str, body: &[u8]) -> HttpResult<Vec<u8>> {
        let (folder, key) = self.follow(token)?;
        self.games.answer_guest(&folder, &key, route, body)
    }

    fn follow(&self, token: &str) -> HttpResult<(Folder, String)> {
        let SeatLink { key, scenario } = SeatLink::parse(token).ok_or_else(SeatLink::refusal)?;
        Ok((self.workspace.open(&scenario).map_err(|_| SeatLink::refusal())?, key))
    }
}
