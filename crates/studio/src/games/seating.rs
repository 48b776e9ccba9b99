//! Which seats have devices of their own, and so what each device may see.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Game;
use crate::Host;

pub const KEY_LENGTH: usize = 32;

/// Who is looking at a game.
#[derive(Clone, Copy)]
pub struct Eyes {
    /// The only seat that the device may act for. There is none while every player shares it.
    pub seat: Option<u32>,
    /// The seat whose secrets may be shown. There is none only if no person plays.
    pub viewer: Option<u32>,
    /// Whether it is a shared screen, and another player must not see what the viewer knows.
    pub secret: bool,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Seating(BTreeMap<u32, Ticket>);

#[derive(Deserialize, Serialize)]
struct Ticket {
    key: String,
    /// Until a device has used it, the seat is still played at the shared screen.
    taken: bool,
}

impl Seating {
    pub fn seat_of(&self, key: &str) -> Option<u32> {
        self.0.iter().find(|(_, ticket)| is_same(&ticket.key, key)).map(|(&seat, _)| seat)
    }

    pub fn is_taken(&self, seat: u32) -> bool {
        self.0.get(&seat).is_some_and(|ticket| ticket.taken)
    }

    /// The key to a seat, which is made if it has none.
    pub fn key(&mut self, host: &dyn Host, seat: u32) -> &str {
        let part = |_| format!("{:08x}", host.seed() as u32);
        let new = || Ticket { key: (0..KEY_LENGTH / 8).map(part).collect(), taken: false };
        &self.0.entry(seat).or_insert_with(new).key
    }

    pub fn take(&mut self, seat: u32) {
        self.0.entry(seat).and_modify(|ticket| ticket.taken = true);
    }

    /// The keys of the other seats stop working.
    pub fn retain(&mut self, stays: impl Fn(u32) -> bool) {
        self.0.retain(|&seat, _| stays(seat));
    }

    pub fn own_eyes(&self, key: &str) -> Option<Eyes> {
        let seat = self.seat_of(key).filter(|&seat| self.is_taken(seat))?;
        Some(Eyes { seat: Some(seat), viewer: Some(seat), secret: false })
    }

    /// A shared screen is for the people who have no device, and follows whichever of them was last asked.
    pub fn shared_eyes(&self, game: &mut Game, peek: Option<u32>) -> Option<Eyes> {
        let (away, here): (Vec<u32>, Vec<u32>) = game.people().partition(|&seat| self.is_taken(seat));
        if here.is_empty() && !away.is_empty() {
            return None;
        }
        let likely = [game.session.asked(), game.viewer, here.first().copied()];
        game.viewer = likely.into_iter().flatten().find(|seat| here.contains(seat));
        let peek = peek.filter(|seat| here.contains(seat));
        if let Some(onlooker) = game.session.onlooker().filter(|_| peek.is_none() && away.is_empty()) {
            return Some(Eyes { seat: None, viewer: Some(onlooker), secret: false });
        }
        let viewer = peek.or(game.viewer);
        let is_kept_from =
            |&other| viewer.is_some_and(|it| it != other && game.session.has_secrets([it, other]));
        let seat = viewer.filter(|_| peek.is_some() || !away.is_empty());
        Some(Eyes { seat, viewer, secret: here.iter().chain(&away).any(is_kept_from) })
    }
}

/// It takes as long however much of the key is right.
fn is_same(key: &str, given: &str) -> bool {
    let difference = key.bytes().zip(given.bytes()).fold(0, |difference, (a, b)| difference | (a ^ b));
    key.len() == given.len() && difference == 0
}
