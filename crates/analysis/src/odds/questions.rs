//! What can be asked. A question about the game is a probe: rules in Sabre, which are compiled with the author's own.

use std::sync::Arc;

use sabretache_bots::{Bot, Driver, Muster, start};
use sabretache_engine::{Game, Milestone, RuntimeError, Scope};
use sabretache_model::{Arithmetic, Card, FunctionId, KindId, Program, Thing, Value};
use sabretache_source::{Code, Diagnostic, fold, listed, nearest, thousands};
use serde::Deserialize;

use super::experiment::{Experiment, Reading, until_first_chance};
use super::probe::rule;
use super::{Distribution, Odds, muster};

macro_rules! sabre {
    ($($name:literal),*) => { concat!($(include_str!(concat!("questions/", $name, ".sabre"))),*) };
}

/// Armies, units and cards go by name.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// Any expression, worked out after set-up.
    Of(String),
    /// The pips that an army is granted in the first phase.
    Impetus(String),
    /// The chips that the muster may give an army.
    Chips(String),
    /// Whether a card is among the first so many that an army turns, or that a seat is dealt.
    Card {
        army: String,
        card: String,
        within: u32,
    },
    /// `range` is an expression for a length.
    Fire {
        unit: String,
        target: String,
        range: Option<String>,
    },
    Melee {
        unit: String,
        target: String,
    },
    /// A few questions about the pace of the game.
    Report,
}

impl Question {
    /// The probe's source. If a game does not compile with it, the question is put with an empty one.
    pub fn probe(&self) -> &'static str {
        match self {
            Question::Of(_) => "",
            Question::Impetus(_) => sabre!("stop", "impetus"),
            Question::Chips(_) => sabre!("chips"),
            Question::Card { .. } => sabre!("stop", "card"),
            Question::Fire { .. } | Question::Melee { .. } => sabre!("combat"),
            Question::Report => sabre!("stop", "impetus", "card", "report"),
        }
    }

    /// A probe that may be compiled with only the rules that it can come to. It faults if a game needs more.
    pub fn narrow_probe(&self) -> Option<String> {
        match self {
            // What is said of an expression depends on whether any rule at all can change it.
            Question::Of(_) => None,
            // Its short cuts are proved from all that the muster might do.
            Question::Chips(_) => Some(self.probe().to_owned()),
            Question::Impetus(_) | Question::Report => Some([self.probe(), sabre!("idle", "pool")].concat()),
            _ => Some([self.probe(), sabre!("idle")].concat()),
        }
    }

    /// Whether the probe's replacements lie beneath those of house rules.
    pub fn lies_beneath(&self) -> bool {
        matches!(self, Question::Fire { .. } | Question::Melee { .. })
    }

    /// An expression to compile as the program's last query.
    pub fn query(&self) -> Option<String> {
        match self {
            Question::Of(expression) => Some(expression.clone()),
            Question::Fire { range, .. } => range.clone(),
            _ => None,
        }
    }

    /// The first answer is the main one.
    pub fn answer(&self, program: &Arc<Program>, muster: &Muster) -> Result<Vec<Odds>, RuntimeError> {
        let (mut game, mut driver) = start(program, muster, 1, Vec::new());
        driver.advance_to(&mut game, Milestone::Declared)?;
        let declared = game.clone();
        driver.advance_to(&mut game, Milestone::Mustered)?;
        let setting = Setting::new(game)?;

        let mut is_of_armies = true;
        let mut answers = match self {
            Question::Of(expression) => {
                let mut experiment = setting.experiment(setting.query(), &[], Reading::Value);
                let values = experiment.measure()?;
                is_of_armies = experiment.explorer.reads_state();
                let remark = unrolled(program, &experiment, &values);
                vec![Odds {
                    remarks: Vec::from_iter(remark),
                    ..Odds::new(program, expression.trim(), values)
                }]
            }
            Question::Impetus(army) => setting.impetus(army)?,
            Question::Chips(army) => {
                rule(program, "odds_chips")?;
                let army = find(program, KindId::SEAT, army)?;
                let title = format!("Chips that {} may be mustered with", program.name(army));
                return Ok(vec![Odds::new(program, title, muster::chips(declared, army)?)]);
            }
            Question::Card { army, card, within } => setting.card(army, card, *within)?,
            Question::Fire { unit, target, range } => {
                let range = if range.is_some() { setting.range()? } else { Value::None };
                setting.combat("odds_fire", [unit, target], range, &["hits", "stands lost"])?
            }
            Question::Melee { unit, target } => {
                let parts = [
                    "hits given less hits taken",
                    "stands lost by the target",
                    "stands lost by the attacker",
                    "result",
                ];
                setting.combat("odds_melee", [unit, target], Value::None, &parts)?
            }
            Question::Report => setting.report()?,
        };
        if let Some(first) = answers.first_mut().filter(|_| is_of_armies)
            && until_first_chance(declared, Milestone::Mustered)?.chance().is_some()
        {
            first
                .remarks
                .push(format!("They are for one roll of the armies: the muster with seed {}.", muster.seed));
        }
        Ok(answers)
    }
}

/// A word for somebody who has asked about dice, and may have meant their rolls.
fn unrolled(program: &Program, experiment: &Experiment, values: &Distribution) -> Option<String> {
    let is_rolled = experiment.matters_in_set_up || experiment.matters_in_question;
    match &values.chances.first()?.0 {
        die @ Value::Die(_) => {
            Some(format!("This is a die, and not what it rolls. For that, put it inside roll(…), as in roll({}).", program.show(die)))
        }
        value if !is_rolled && (matches!(value, Value::Bool(_)) || !experiment.explorer.reads_state()) => {
            Some("Nothing is rolled for this. A die is rolled only inside roll(…), as in roll(d10) > roll(d6).".to_owned())
        }
        _ => None,
    }
}

/// A mustered game, at three points of its set-up.
pub(super) struct Setting {
    /// Where experiments start: at the first chance, or at the end if there is none.
    pub start: Game,
    pub end: Milestone,
    /// As seed 1 has it. These two serve to refuse a question or to say what it means, and give no odds.
    pub checked: Game,
    pub ready: Game,
}

impl Setting {
    fn new(mustered: Game) -> Result<Setting, RuntimeError> {
        // With nobody to play, there is nothing to set up.
        let end = if mustered.program().sides.is_empty() { Milestone::Checked } else { Milestone::Turn };
        let checked = advanced(mustered.clone(), Milestone::Checked)?;
        if let Some(error) = checked.complaints().iter().find(|complaint| complaint.is_error()) {
            return Err(Box::new(error.clone()));
        }
        let start = until_first_chance(mustered, end)?;
        let ready = if start.chance().is_some() { advanced(start.clone(), end)? } else { start.clone() };
        Ok(Setting { start, end, checked, ready })
    }

    pub fn program(&self) -> &Program {
        self.start.program()
    }

    fn query(&self) -> FunctionId {
        self.program().queries.last().map(|query| query.function).unwrap_or_default()
    }

    pub fn experiment(&self, function: FunctionId, args: &[Value], reading: Reading) -> Experiment {
        Experiment::new(self.start.clone(), self.end, Scope { function, ..Scope::default() }, args, reading)
    }

    fn impetus(&self, army: &str) -> Result<Vec<Odds>, RuntimeError> {
        let program = self.program();
        let (function, army) = (rule(program, "odds_impetus")?, find(program, KindId::SEAT, army)?);
        let pips = self.experiment(function, &[army.into()], Reading::Tally).measure()?;
        let title = format!("Impetus that {} is granted in the first phase", program.name(army));
        let is_nothing = pips.chances.iter().all(|(pips, _)| *pips == Value::Whole(0));
        let remark = "Only the pips that an army has as the rule `initiative` starts are counted.";
        Ok(vec![Odds {
            remarks: Vec::from_iter(is_nothing.then(|| remark.to_owned())),
            ..Odds::new(program, title, pips)
        }])
    }

    fn card(&self, army: &str, card: &str, within: u32) -> Result<Vec<Odds>, RuntimeError> {
        let program = self.program();
        let seat = find(program, KindId::SEAT, army)?;
        let card = Card::named(find(program, KindId::CARD, card)?.index);
        let (pile, reading, when) = match self.shared_pile(card).filter(|_| self.own_deck(seat).is_none()) {
            Some(pile) => (pile, Reading::CardsBeforeDealing, "before any is dealt"),
            None => {
                (self.ready.deck(seat.index).unwrap_or_default(), Reading::Cards, "as the first turn starts")
            }
        };
        let among = match within {
            1 => "on top of".to_owned(),
            _ => format!("among the top {} cards of", thousands(within.into())),
        };
        let the = if program.piles[pile as usize].of == Thing::GAME { "the " } else { "" };
        let title =
            format!("\"{}\" {among} {the}{}, {when}", program.name(card.thing()), program.pile_name(pile));
        let is_within = |place: &Value| place.whole().is_ok_and(|place| place <= within.into()).into();
        Ok(vec![Odds::new(program, title, self.first_place(pile, vec![card], reading)?.map(is_within))])
    }

    /// The length that the query gives. A bare number is in the scenario's measure.
    fn range(&self) -> Result<Value, RuntimeError> {
        let range = idle(self.program()).call(&mut self.ready.clone(), self.query(), &[])?;
        let measure = Value::Length(self.program().measure.micrometres());
        let scaled = Arithmetic::Multiply.apply(&range, &measure).ok();
        [range].into_iter().chain(scaled).find(|range| range.length().is_ok()).ok_or_else(|| {
            let fault = Diagnostic::error(Code::WrongType, "The range should be a length.");
            Box::new(fault.help("Give a number, as in --range 9."))
        })
    }

    /// The probe's rule gives the fight in words, and then each of its parts.
    fn combat(
        &self,
        name: &str,
        units: [&String; 2],
        range: Value,
        parts: &[&str],
    ) -> Result<Vec<Odds>, RuntimeError> {
        let program = self.program();
        let function = rule(program, name)?;
        let [unit, target] = units.map(|unit| find(program, KindId::UNIT, unit));
        let (unit, target) = (unit?, target?);
        let (args, mut tried) = ([unit.into(), target.into(), range], self.ready.clone());
        idle(program).call(&mut tried, function, &args)?;
        if let Some(error) = tried.complaints().iter().find(|complaint| complaint.is_error()) {
            return Err(Box::new(Diagnostic {
                code: Code::QuestionDoesNotApply,
                labels: Vec::new(),
                ..error.clone()
            }));
        }
        let fights = self.experiment(function, &args, Reading::Value).measure()?;
        let mut titles = fights.chances.iter().filter_map(|(fight, _)| fight.items().first());
        let title = match titles.next().filter(|&first| titles.all(|other| other == first)) {
            Some(title) => program.show(title),
            None => format!("{} against {}", program.name(unit), program.name(target)),
        };
        Ok(self.by_part(&title, 1, parts, &fights))
    }

    /// The odds of each item of a list, from the one at `first`.
    pub fn by_part(&self, title: &str, first: usize, parts: &[&str], lists: &Distribution) -> Vec<Odds> {
        let odds = |(at, part): (usize, &&str)| {
            let items = lists.map(|list| list.items().get(at).cloned().into());
            Odds::new(self.program(), format!("{title}: {part}"), items)
        };
        (first..).zip(parts).map(odds).collect()
    }
}

pub(super) fn idle(program: &Program) -> Driver {
    Driver::new(1, vec![Bot::Idle; program.sides.len()])
}

fn advanced(mut game: Game, milestone: Milestone) -> Result<Game, RuntimeError> {
    idle(game.program()).advance_to(&mut game, milestone)?;
    Ok(game)
}

fn find(program: &Program, kind: KindId, name: &str) -> Result<Thing, RuntimeError> {
    // A name may end in a quote of its own.
    let (whole, name) = (fold(name), name.trim().trim_matches(['"', '“', '”']));
    let what = if kind == KindId::SEAT { "army or seat" } else { &program.kind(kind).name };
    let full_name = |thing: Thing| {
        let seat =
            program.seat_of(thing).map_or("", |index| program.name(Thing { kind: KindId::SEAT, index }));
        format!("{seat}/{}", program.name(thing))
    };
    let is_meant = |its: &str| [&whole, &fold(name)].contains(&&fold(its));
    let is_it = |&thing: &Thing| is_meant(program.name(thing)) || is_meant(&full_name(thing));
    let found: Vec<Thing> = program.things(kind).filter(is_it).collect();
    if found.len() > 1 && kind == KindId::UNIT {
        let choices = listed(found.into_iter().map(|thing| format!("\"{}\"", full_name(thing))), "or");
        let fault =
            Diagnostic::error(Code::AmbiguousName, format!("More than one {what} is called \"{name}\"."));
        return Err(Box::new(fault.help(format!("Put its army first: {choices}."))));
    }
    found.last().copied().or_else(|| program.find(kind, name)).ok_or_else(|| {
        let names = || program.things(kind).map(|thing| program.name(thing));
        let help = match nearest(name, names()) {
            Some(meant) => format!("Did you mean \"{meant}\"?"),
            None if names().len() == 0 => "Name a scenario before the question.".to_owned(),
            None if names().len() <= 12 => {
                format!("It could be {}.", listed(names().map(|name| format!("\"{name}\"")), "or"))
            }
            None => "`sabre muster` lists the units, and `sabre decks` the cards.".to_owned(),
        };
        Box::new(
            Diagnostic::error(Code::UnknownName, format!("There is no {what} called \"{name}\".")).help(help),
        )
    })
}
