//! Counts what happens in the games that one thread plays.

use std::hash::Hasher;

use sabretache_engine::RuntimeError;
use sabretache_model::{FieldId, FunctionId, KindId, Program, Rule, Storage, Thing, Type, Value};
use sabretache_source::Diagnostic;

use super::uses::Counter;
use super::{Faulted, Measure, Plan, Playable, Runner, Script, Summary};

/// A rule whose name starts so, and which takes a seat or nothing, is worked out after each game.
const STATISTIC: &str = "statistic_";

pub(super) struct Worker {
    runner: Runner,
    /// How to read each of the summary's measures.
    gauges: Vec<Gauge>,
    counter: Counter,
    pub summary: Summary,
}

enum Gauge {
    Track(FieldId, Thing),
    Call(FunctionId, Option<Thing>),
}

pub(super) struct Finished {
    /// A side.
    pub winner: Option<String>,
    pub turns: u32,
}

impl Worker {
    pub fn new(shared: &Playable, plan: &Plan) -> Result<Worker, Vec<Diagnostic>> {
        let runner = Runner::new(shared, plan)?;
        let program = runner.program().clone();
        let (measures, gauges) = gauges(&program, plan).into_iter().unzip();
        let (counter, uses) = Counter::new(&program);
        let summary = Summary {
            scenario: program.title().to_owned(),
            wins: runner.sides.iter().map(|side| (side.clone(), 0)).collect(),
            muster: shared.muster.as_ref().map(|muster| muster.seed),
            printed_muster: shared.printed_muster(),
            turn_limit: runner.turn_limit,
            bots: program
                .things(KindId::SEAT)
                .map(|seat| (program.name(seat).to_owned(), runner.driver.bot(seat.index).name().to_owned()))
                .collect(),
            switches: program.switches.iter().map(|switch| program.name(switch.variant).to_owned()).collect(),
            fingerprint: fingerprint(&program),
            measures,
            uses,
            ..Summary::default()
        };
        Ok(Worker { runner, gauges, counter, summary })
    }

    /// Plays a game and counts it. It gives nothing if the game faults.
    pub fn play(&mut self, seed: u64) -> Option<Finished> {
        let played = self.try_playing(seed, true).or_else(|_| self.try_playing(seed, false));
        if let Err(fault) = &played {
            self.summary.faulted += 1;
            self.summary.count_fault(Faulted::new(self.runner.program(), fault, seed));
        }
        played.ok()
    }

    fn try_playing(&mut self, seed: u64, specializes: bool) -> Result<Finished, RuntimeError> {
        self.counter.begin_game();
        let script =
            Script { specializes, calls: &[], counter: Some(&mut |event| self.counter.count(event)) };
        let (mut game, winner) = self.runner.play(seed, script)?;
        let (actions, turns, driver) = (self.runner.actions(), game.turn(), &mut self.runner.driver);
        let read = |gauge: &Gauge| match *gauge {
            Gauge::Track(field, of) => Ok(game.slot(field, of).clone()),
            Gauge::Call(function, seat) => driver.call(&mut game, function, seat.map(Value::from).as_slice()),
        };
        let readings: Vec<Value> = self.gauges.iter().map(read).collect::<Result<_, RuntimeError>>()?;

        let (summary, program) = (&mut self.summary, game.program());
        let winner = winner.map(|seat| self.runner.sides[seat as usize].clone());
        *winner.as_ref().and_then(|side| summary.wins.get_mut(side)).unwrap_or(&mut summary.draws) += 1;
        summary.games += 1;
        summary.actions += actions;
        summary.turns.count(turns.into(), 1);
        *summary.lengths.entry(turns).or_default() += 1;
        for (measure, value) in summary.measures.iter_mut().zip(readings) {
            match (&value, value.ratio()) {
                (Value::Bool(yes), _) => measure.numbers.count((*yes).into(), 1),
                (Value::Length(length), _) => {
                    measure.numbers.count((*length).into(), program.measure.micrometres().into())
                }
                (_, Ok((top, bottom))) => measure.numbers.count(top, bottom),
                _ => measure.count_value(program.show(&value).chars().take(200).collect(), 1),
            }
        }
        self.counter.end_game(&mut summary.uses);
        Ok(Finished { winner, turns })
    }
}

/// Each rule that is a figure to work out after a game, with each seat that it takes.
pub(crate) fn statistics(program: &Program) -> impl Iterator<Item = (&Rule, Option<Thing>)> {
    program.rules.iter().filter(|rule| rule.name.starts_with(STATISTIC)).flat_map(|rule| {
        let seats = match &rule.params[..] {
            [] => vec![None],
            [(_, ty)] if *ty == Type::SEAT => program.things(KindId::SEAT).map(Some).collect(),
            _ => Vec::new(),
        };
        seats.into_iter().map(move |seat| (rule, seat))
    })
}

/// Labelled tracks of the game and its seats, the rules that are figures, and the author's own reports.
fn gauges(program: &Program, plan: &Plan) -> Vec<(Measure, Gauge)> {
    let measure = |name: &str, seat: Option<Thing>, ty: &Type| Measure {
        name: name.to_owned(),
        seat: seat.map(|seat| program.name(seat).to_owned()),
        is_yes_or_no: *ty == Type::Bool,
        ..Measure::default()
    };
    let mut gauges = Vec::new();
    for (rule, seat) in statistics(program) {
        let name = sabretache_source::heading(&rule.name[STATISTIC.len()..]);
        gauges.push((measure(&name, seat, &rule.gives), Gauge::Call(rule.function, seat)));
    }
    for (id, field) in (0..).map(FieldId).zip(&program.fields) {
        if let Some(label) = &field.label
            && field.storage == Storage::Track
            && matches!(field.kind, KindId::GAME | KindId::SEAT)
            && (field.ty.is_numeric() || matches!(field.ty, Type::Bool | Type::Length))
        {
            let owners = if field.kind == KindId::GAME {
                vec![Thing::GAME]
            } else {
                program.things(field.kind).collect()
            };
            let gauge = |of: Thing| {
                (measure(label, (of != Thing::GAME).then_some(of), &field.ty), Gauge::Track(id, of))
            };
            gauges.extend(owners.into_iter().map(gauge));
        }
    }
    let reports = plan.reports.iter().zip(&program.queries);
    gauges.extend(
        reports.map(|(name, query)| (measure(name, None, &query.ty), Gauge::Call(query.function, None))),
    );
    gauges
}

/// FNV-1a of every source's text, whatever its file is called and however its lines end.
fn fingerprint(program: &Program) -> String {
    let mut hasher = fnv::FnvHasher::default();
    let parts = program.sources.iter().flat_map(|(_, file)| file.text.split(['\r', '\n']));
    parts.for_each(|part| hasher.write(part.as_bytes()));
    format!("{:016x}", hasher.finish())
}
