//! Each die of a roll: whose it is, what made it that size, and what it needs. All of it is as the rules have noted it,
//! so rules that note nothing have nothing shown.

use sabretache_engine::{Event, Game, Source};
use sabretache_model::{DICE_CAST, DICE_READ, DIE_MADE, Die, Key, KindId, Thing, Value};
use serde::Serialize;

use crate::Session;

/// How many rolls are kept, and how many of those are shown.
const KEPT: usize = 8;
const SHOWN: usize = 3;
/// No die with more sides has each face explained.
const MOST_FACES: u16 = 100;

/// One die against another, or against a number.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Roll {
    pub purpose: String,
    pub sides: [Throw; 2],
    pub needs: Option<String>,
    /// What has come of it, in a few words.
    pub result: Option<String>,
    /// Which side's die is being asked for.
    pub asked: Option<usize>,
    /// What each face of that die would mean, if that is known.
    pub faces: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Throw {
    pub who: Option<String>,
    pub seat: Option<u32>,
    /// None where there is only a number.
    pub die: Option<String>,
    /// The die that it started from, if that is known.
    pub base: Option<String>,
    pub modifiers: Vec<Modifier>,
    pub total: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Modifier {
    /// None for what the viewer may not know, or no adjustment accounts for.
    pub name: Option<String>,
    pub text: String,
    /// None for a rule that has put another die in its place.
    pub steps: Option<i64>,
}

/// What the rules have noted of the latest rolls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rolls {
    applied: Vec<Applied>,
    made: Vec<Made>,
    cast: Vec<Cast>,
}

#[derive(Clone, Debug)]
struct Applied {
    adjustment: Thing,
    steps: i64,
    /// A bit for each seat that may know of it.
    known_to: u64,
}

#[derive(Clone, Debug)]
struct Made {
    /// The check, whose die it is, and against whom.
    occasion: [Value; 3],
    base: Die,
    steps: i64,
    die: Die,
    applied: Vec<Applied>,
}

#[derive(Clone, Debug)]
pub(crate) struct Cast {
    /// How long the record was, and the turn.
    step: usize,
    turn: u32,
    check: Value,
    sides: [Side; 2],
    needs: Option<String>,
    pub result: Option<String>,
}

#[derive(Clone, Debug)]
struct Side {
    who: Value,
    die: Option<Die>,
    made: Option<Made>,
    faces: Vec<u16>,
    number: Option<i64>,
}

impl Side {
    fn total(&self) -> Option<i64> {
        let Some(die) = self.die else { return self.number };
        let sum: i64 = self.faces.iter().copied().map(i64::from).sum();
        (self.faces.len() == usize::from(die.count)).then(|| sum + i64::from(die.bonus))
    }

    fn show(&self, game: &Game, viewer: Option<u32>) -> Throw {
        let (program, who) = (game.program(), self.who.thing().ok());
        let mut modifiers = Vec::new();
        if let Some(made) = &self.made {
            let is_known = |it: &&Applied| viewer.is_none_or(|seat| it.known_to & (1 << seat) != 0);
            modifiers.extend(made.applied.iter().filter(is_known).map(|it| Modifier {
                name: Some(program.name(it.adjustment).to_owned()),
                text: game.get(it.adjustment, Key::Text).as_str().unwrap_or_default().to_owned(),
                steps: Some(it.steps),
            }));
            let rest = modifiers.iter().filter_map(|it| it.steps).fold(made.steps, i64::saturating_sub);
            let other = |steps| Modifier { name: None, text: String::new(), steps };
            modifiers.extend((rest != 0).then(|| other(Some(rest))));
            modifiers.extend((self.die != Some(made.die)).then(|| other(None)));
        }
        let shown = |die| program.show(&Value::Die(die));
        Throw {
            who: who.map(|who| program.name(who).to_owned()),
            seat: who.and_then(|who| program.seat_of(who)),
            die: self.die.map(shown),
            base: self.made.as_ref().map(|made| shown(made.base)),
            modifiers,
            total: self.total(),
        }
    }
}

impl Cast {
    /// The side whose die is next.
    fn next(&self) -> Option<usize> {
        self.sides.iter().position(|side| side.die.is_some() && side.total().is_none())
    }

    fn awaits(&self, sides: u16) -> Option<usize> {
        self.next().filter(|&at| self.sides[at].die.is_some_and(|die| die.sides == sides))
    }

    /// It is none if one of the two is hidden from the viewer.
    pub fn show(&self, game: &Game, viewer: Option<u32>) -> Option<Roll> {
        let is_hidden =
            |side: &Side| side.who.thing().is_ok_and(|it| viewer.is_some() && game.is_hidden(it, viewer));
        (!self.sides.iter().any(is_hidden)).then(|| Roll {
            purpose: game.program().show(&self.check),
            sides: self.sides.each_ref().map(|side| side.show(game, viewer)),
            needs: self.needs.clone(),
            result: self.result.clone(),
            asked: None,
            faces: Vec::new(),
        })
    }

    /// What each face of a side's die would mean, if it is the last to be rolled.
    fn faces(&self, game: &Game, viewer: Option<u32>, at: usize) -> Option<Vec<String>> {
        self.sides[1 - at].total()?;
        self.sides[at].die.filter(|die| die.count == 1 && die.sides <= MOST_FACES)?;
        let [mine, theirs] = &self.sides;
        let dice = [mine, theirs].map(|side| side.die.map(Value::Die).into());
        let totals = [mine, theirs].map(|side| side.total().map(Value::Whole).into());
        let args = [&[self.check.clone(), mine.who.clone(), theirs.who.clone()][..], &dice, &totals].concat();
        let known = viewer.map(|seat| game.as_known_by(seat));
        let words = known
            .as_ref()
            .unwrap_or(game)
            .enquire(game.program().bundled_rule("meanings_of_faces")?, &args)?;
        words.items().iter().map(|it| it.as_str().map(str::to_owned)).collect()
    }
}

impl Rolls {
    /// `step` is how long the record is.
    pub fn hear(&mut self, game: &Game, step: usize, event: &Event) {
        match event {
            &Event::Roll { sides, value } => {
                self.cast.retain(|cast| cast.next().is_none() || cast.turn == game.turn());
                let Some(at) = self.cast.iter().rposition(|cast| cast.next().is_some()) else { return };
                match self.cast[at].awaits(sides) {
                    Some(side) => self.cast[at].sides[side].faces.push(value),
                    None => drop(self.cast.remove(at)),
                }
            }
            &Event::Noted { what: Value::Thing(adjustment), amount: Value::Whole(steps) }
                if adjustment.kind == KindId::ADJUSTMENT && steps != 0 =>
            {
                keep(
                    &mut self.applied,
                    Applied { adjustment, steps, known_to: audience(game, adjustment) },
                    256,
                );
            }
            Event::Noted { what, amount } => {
                let parts = if let Value::Record(record) = amount { &record.parts[..] } else { &[] };
                match (what.as_str(), self.cast.last_mut()) {
                    (Some(DIE_MADE), _) => _ = self.note_made(game, parts),
                    (Some(DICE_CAST), _) => _ = self.note_cast(game, step, parts),
                    (Some(DICE_READ), Some(cast)) if cast.result.is_none() => {
                        cast.result = amount.as_str().map(Into::into)
                    }
                    _ => {}
                }
            }
            Event::Say { .. } | Event::Report { .. } => {}
        }
    }

    fn note_made(&mut self, game: &Game, parts: &[Value]) -> Option<()> {
        let mut applied = std::mem::take(&mut self.applied);
        let [check, who, target, base, steps, die] = parts else { return None };
        applied.retain(|it| game.get(it.adjustment, Key::To).items().contains(check));
        let (base, steps, die) = (base.die().ok()?, steps.whole().ok()?, die.die().ok()?);
        // A rule may have added up some adjustments for a purpose of its own.
        if applied.iter().map(|it| it.steps).fold(0, i64::saturating_add) != steps {
            applied.clear();
        }
        let occasion = [check, who, target].map(Value::clone);
        self.made.retain(|other| other.occasion != occasion);
        keep(&mut self.made, Made { occasion, base, steps, die, applied }, KEPT);
        Some(())
    }

    fn note_cast(&mut self, game: &Game, step: usize, parts: &[Value]) -> Option<()> {
        let [check, who, target, my_die, their_die, mine, theirs, needs] = parts else { return None };
        let is_mutual = game.get(check.thing().ok()?, Key::Mutual).is_yes();
        let mut side = |who: &Value, against: &Value, die: &Value, number: &Value, is_own: bool| {
            let occasion = [check, who, against].map(Value::clone);
            let at = self.made.iter().position(|made| is_own && made.occasion == occasion);
            let made = at.map(|at| self.made.remove(at)).filter(|_| !die.is_none());
            Side {
                who: who.clone(),
                die: die.die().ok(),
                made,
                faces: Vec::new(),
                number: number.whole().ok(),
            }
        };
        let sides = [side(who, target, my_die, mine, true), side(target, who, their_die, theirs, is_mutual)];
        let needs = needs.as_str().map(Into::into);
        keep(
            &mut self.cast,
            Cast { step, turn: game.turn(), check: check.clone(), sides, needs, result: None },
            KEPT,
        );
        Some(())
    }

    /// Which roll the game's next die is for, and for whom: `Fire, for Red Pikes`.
    pub fn awaited(&self, game: &Game) -> Option<String> {
        let Source::Die(sides) = game.chance()?.source else { return None };
        let cast = self.cast.iter().rfind(|cast| cast.next().is_some() && cast.turn == game.turn())?;
        let at = cast.awaits(sides)?;
        let whose = |at: usize, way| Some((way, game.program().name(cast.sides[at].who.thing().ok()?)));
        let (way, who) = whose(at, "for").or_else(|| whose(1 - at, "against"))?;
        Some(format!("{}, {way} {who}", game.program().show(&cast.check)))
    }

    pub fn first(&self) -> Option<&Cast> {
        self.cast.first()
    }
}

fn keep<T>(list: &mut Vec<T>, item: T, most: usize) {
    if list.len() >= most {
        list.remove(0);
    }
    list.push(item);
}

/// A bit for each seat that may be told that an adjustment has applied.
fn audience(game: &Game, adjustment: Thing) -> u64 {
    let program = game.program();
    if program.adjustments.get(adjustment.index as usize).is_none_or(|it| it.is_secret) {
        return 0;
    }
    let Some(holder) = program.declared(adjustment).within.filter(|it| KindId::HOLDERS.contains(&it.kind))
    else {
        return u64::MAX;
    };
    let entries = Vec::from_iter(game.in_force().filter(|[what, ..]| what.thing() == Ok(holder)));
    let knows = |seat| match entries.is_empty() {
        true => game.knows_in_force(seat, &holder.into(), &Value::None),
        false => entries.iter().all(|[what, owner, _]| game.knows_in_force(seat, what, owner)),
    };
    (0..u64::BITS).filter(|&seat| knows(seat)).fold(0, |bits, seat| bits | 1 << seat)
}

impl Session {
    /// The rolls since a person last decided anything, as a viewer may know them. The last may be waiting for a die.
    pub fn rolls(&self, viewer: Option<u32>) -> Vec<Roll> {
        let game = self.game();
        let since = self.record.iter().rposition(|step| step.asked && step.is_deliberate()).unwrap_or(0);
        let wanted =
            game.chance().and_then(|it| if let Source::Die(sides) = it.source { Some(sides) } else { None });
        let show = |cast: &Cast| {
            let asked = wanted.and_then(|sides| cast.awaits(sides)).filter(|_| cast.turn == game.turn());
            let roll = cast
                .show(game, viewer)
                .filter(|_| asked.is_some() || cast.next().is_none() && cast.step > since)?;
            let faces = asked.and_then(|at| cast.faces(game, viewer, at)).unwrap_or_default();
            Some(Roll { asked, faces, ..roll })
        };
        let mut rolls: Vec<Roll> =
            self.noted_rolls().cast.iter().rev().filter_map(show).take(SHOWN).collect();
        rolls.reverse();
        rolls
    }
}
