//! The players are always right: what they may put right, by its meaning, and doing it.

use sabretache_engine::{Game, Stop, full_name};
use sabretache_model::{Card, FieldId, KindId, Program, SeenBy, Thing, Value};
use sabretache_source::capitalised;
use serde::{Deserialize, Serialize};

use crate::tracks::{self, seat_name};
use crate::{Line, LineKind, Session, Status, rulings};

/// Things go by their full names, as a [`Subject`](crate::Subject) gives them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Correction {
    /// A track is given another value, and nothing is paid for it.
    Set { of: String, track: String, to: String },
    /// A card changes piles. None is out of the game.
    Move { card: String, from: Option<String>, to: Option<String> },
    /// One of the game's `ruling`s is made, with all that follows from it.
    Ruling { of: String, ruling: String },
}

/// A correction whose names have been found.
enum Change {
    Set(Thing, FieldId, Value),
    Move(Card, [Option<u32>; 2]),
    Ruling(Thing, Thing),
}

impl Change {
    fn of(game: &Game, correction: &Correction) -> Result<Change, String> {
        let program = game.program();
        let missing = |name: &str| format!("This game has no {name}.");
        let thing = |name: &String| {
            let mut things = program.played_kinds().flat_map(|kind| program.things(kind));
            things.find(|&it| full_name(program, it) == *name).ok_or_else(|| missing(name))
        };
        let pile = |name: &Option<String>| {
            let find = |name: &String| {
                (0..program.piles.len() as u32)
                    .find(|&it| program.pile_name(it) == *name)
                    .ok_or_else(|| missing(name))
            };
            name.as_ref().map(find).transpose()
        };
        match correction {
            Correction::Set { of, track, to } => {
                let of = thing(of)?;
                let field = tracks::find(program, of.kind, track).ok_or_else(|| missing(track))?;
                Ok(Change::Set(of, field, tracks::read(program, program.field(field), to)?))
            }
            Correction::Move { card, from, to } => {
                let face = tracks::faces(program).find(|&it| program.card_name(it) == *card);
                Ok(Change::Move(face.ok_or_else(|| missing(card))?, [pile(from)?, pile(to)?]))
            }
            Correction::Ruling { of, ruling } => {
                let found = program.find_kind("ruling").and_then(|kind| program.find(kind, ruling));
                Ok(Change::Ruling(thing(of)?, found.ok_or_else(|| missing(ruling))?))
            }
        }
    }

    /// Why a seat, or with none the shared screen, may not make it. The reason gives away no secret.
    fn refusal(&self, game: &Game, by: Option<u32>) -> Option<String> {
        let program = game.program();
        match *self {
            // It is the answer for a name that nothing has, so guessing at names finds out nothing.
            Change::Set(of, ..) | Change::Ruling(of, _)
                if by.is_some() && game.is_hidden(of, by) || game.is_removed(of) =>
            {
                Some(format!("This game has no {}.", full_name(program, of)))
            }
            Change::Set(of, field, _) if by.is_some_and(|seat| !game.knows(seat, field, of)) => {
                Some("That is a secret, which only a player who knows it can put right.".into())
            }
            Change::Set(of, field, ref value) if game.slot(field, of) == value => {
                Some("It is so already.".into())
            }
            Change::Move(_, [from, to]) if from == to => Some("Choose another place for the card.".into()),
            Change::Move(_, piles) if !piles.into_iter().flatten().all(|it| may_handle(program, by, it)) => {
                Some("That pile is another player's secret.".into())
            }
            Change::Ruling(of, ruling) => {
                let is_open = rulings::about(game, of, by).iter().any(|it| it.ruling == program.name(ruling));
                (!is_open).then(|| format!("That cannot be said of {} just now.", program.name(of)))
            }
            _ => None,
        }
    }

    /// Makes it, and gives the lines that tell of it. What the rules have to do about it is left to be run.
    fn make(self, game: &mut Game, by: Option<u32>) -> Result<Vec<Line>, String> {
        let program = game.program().clone();
        let opening =
            by.map_or("Put right".into(), |seat| format!("Put right by {}", seat_name(&program, seat)));
        match self {
            Change::Set(of, id, value) => {
                let (field, was) = (program.field(id), program.show(game.slot(id, of)));
                let whose = if of == Thing::GAME { String::new() } else { format!("{}, ", program.name(of)) };
                let text =
                    format!("{opening}: {whose}{} from {was} to {}.", field.heading(), program.show(&value));
                let lines = told(game, text, &opening, |seat| {
                    game.knows(seat, id, of) && !game.is_hidden(of, Some(seat))
                });
                if let Some(rule) = program.bundled_rule("track_corrected") {
                    let is_bundled = program.sources.is_bundled(field.span);
                    game.interject(
                        rule,
                        &[of.into(), Value::text(if is_bundled { &field.name } else { "" })],
                    );
                }
                game.set_track(id, of, value);
                Ok(lines)
            }
            Change::Move(face, [from, to]) => {
                let name = program.card_name(face);
                let place =
                    |pile: Option<u32>| pile.map_or("out of the game".into(), |it| program.pile_name(it));
                let held = |pile| game.cards(pile, None).into_iter().find(|card| card.face() == face);
                // Since to be refused would be to look into a pile unnoticed, a vain search is told too.
                let Some(card) = from.map_or(Some(face), held) else {
                    let text = format!("{opening}: {} is searched, and has no {name}.", place(from));
                    return Ok(vec![Line::open(LineKind::Correction, text)]);
                };
                let copy = game.put_card(card, to).ok_or("That pile is full.")?;
                if let Some(rule) = program.bundled_rule("card_corrected") {
                    game.interject(rule, &[Value::Card(copy), from.map(Value::Pile).into()]);
                }
                let way = to.map_or(place(None), |_| format!("to {}", place(to)));
                let text = format!("{opening}: {name} goes from {} {way}.", place(from));
                let piles = [from, to].into_iter().flatten().map(|pile| &program.piles[pile as usize]);
                let is_open = piles.clone().any(|pile| pile.seen_by == SeenBy::All);
                let keeper = piles
                    .filter(|pile| pile.seen_by == SeenBy::Owner && !is_open)
                    .find_map(|pile| pile.owner);
                Ok(told(game, text, &opening, |seat| keeper.is_none_or(|it| it == seat)))
            }
            Change::Ruling(of, ruling) => {
                let rule = program.bundled_rule("make_ruling").ok_or("This game has no rulings.")?;
                game.interject(rule, &[ruling.into(), of.into()]);
                let text = capitalised(&format!("{}: {}.", program.name(of), program.name(ruling)));
                Ok(told(game, text, &opening, |seat| !game.is_hidden(of, Some(seat))))
            }
        }
    }
}

/// Whether a seat, or with none the shared screen, may take cards from a pile and put them there.
pub(crate) fn may_handle(program: &Program, by: Option<u32>, pile: u32) -> bool {
    let pile = &program.piles[pile as usize];
    by.is_none() || pile.seen_by == SeenBy::All || pile.owner.is_none() || pile.owner == by
}

/// A line for those who may know it. The others learn only that something has been changed.
fn told(game: &Game, text: String, opening: &str, knows: impl Fn(u32) -> bool) -> Vec<Line> {
    let seats = game.program().things(KindId::SEAT).map(|seat| seat.index);
    if seats.clone().all(&knows) {
        return vec![Line::open(LineKind::Correction, text)];
    }
    let own = |seat| Line { only_to: Some(seat), ..Line::open(LineKind::Correction, text.clone()) };
    let open = Line::open(LineKind::Correction, format!("{opening}: something secret."));
    [open].into_iter().chain(seats.filter(|&seat| knows(seat)).map(own)).collect()
}

/// A copy of a game with a correction made in it, and the lines that tell of that. `again` are the rules to begin again.
pub(crate) fn corrected(
    game: &Game,
    correction: &Correction,
    by: Option<u32>,
    again: &[String],
) -> Result<(Game, Vec<Line>), String> {
    let (change, mut game) = (Change::of(game, correction)?, game.clone());
    if !game.repeat(again) {
        return Err("The game is not where it was.".into());
    }
    let (asides, is_ruling) = (game.asides(), matches!(change, Change::Ruling(..)));
    let mut lines = change.make(&mut game, by)?;
    let mut trial = game.clone();
    while trial.asides() > asides {
        match trial.run() {
            Ok(Stop::Returned(_)) => {}
            Ok(_) => break,
            Err(fault) => return Err(format!("The rules cannot go on from that. {}", fault.message)),
        }
    }
    // A ruling that speaks for itself needs no line besides.
    if is_ruling && (trial.asides() > asides || trial.events().any(|event| Line::of(event).is_some())) {
        lines.clear();
    }
    Ok((game, lines))
}

impl Session {
    /// Puts something right, and asks the question afresh. `by` is as for [`Session::act`].
    pub(crate) fn correct(&mut self, by: Option<u32>, correction: Correction) -> Result<(), String> {
        match self.status() {
            Status::Asking(_) => {}
            _ => return Err("The game has stopped. Undo first, and then put that right.".into()),
        }
        if let Some(why) = Change::of(self.game(), &correction)?.refusal(self.game(), by) {
            return Err(why);
        }
        self.take_correction(correction, by, self.game().repeatable())?;
        self.forget_undone();
        self.play_on();
        Ok(())
    }
}
