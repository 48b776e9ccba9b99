//! One number of a scenario, set to each of some values in turn.

use std::str::FromStr;

use sabretache_model::{KindId, Program, Storage, Thing, Type};
use sabretache_source::{Code, Diagnostic, Span, fold, nearest};
use sabretache_syntax::ast::{Item, ItemKind};
use sabretache_syntax::quote;

use crate::{Changes, Input, Report, Scenario};

/// How many values may be tried.
const MOST: usize = 25;

/// `French.chips=10..30`
#[derive(Clone, Debug, PartialEq)]
pub struct Vary {
    pub name: String,
    pub values: Vec<i64>,
}

impl FromStr for Vary {
    type Err = String;

    fn from_str(text: &str) -> Result<Vary, String> {
        let usage = || {
            "Write a name and some whole numbers, as in turns=4..12, French.chips=10..30:5 or phase_pool=12,20,30.".to_owned()
        };
        let (name, values) =
            text.rsplit_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or_else(usage)?;
        let number = |text: &str| text.trim().parse::<i32>().map(i64::from).map_err(|_| usage());
        let (range, step) =
            values.split_once(':').map_or((values, None), |(range, step)| (range, Some(step)));
        let mut values: Vec<i64> = match range.split_once("..") {
            Some((from, to)) => {
                let (from, to) = (number(from)?, number(to)?);
                let step = step.map_or(Ok((from.abs_diff(to).div_ceil(6) as i64).max(1)), number)?;
                let step = usize::try_from(step).ok().filter(|&step| step > 0).ok_or_else(usage)?;
                (from.min(to)..=from.max(to)).step_by(step).take(MOST + 1).chain([from.max(to)]).collect()
            }
            None => values.split(',').map(number).collect::<Result<_, _>>()?,
        };
        values.sort_unstable();
        values.dedup();
        if values.len() > MOST {
            return Err(format!("That is more than {MOST} values. Give a longer step, as in 10..100:15."));
        }
        Ok(Vary { name: name.trim().to_owned(), values })
    }
}

/// Where a number is set.
pub(crate) enum Knob {
    /// By source that has the value between these two texts.
    Source(String, String),
    /// By a switch, likewise.
    Option(String, String),
    /// By a count of units, which is written here.
    Count(Span),
}

impl Scenario {
    pub(crate) fn knob(&self, name: &str) -> Result<Knob, Report> {
        let program = &*self.program;
        let bare = |text: &str| text.trim().trim_matches(['"', '“', '”']).to_owned();
        let splits = name.rmatch_indices('.').map(|(at, _)| (bare(&name[..at]), bare(&name[at + 1..])));
        let of_a_thing = splits.clone().find_map(|(owner, key)| {
            let mut owners = program.played_kinds().filter_map(|kind| program.find(kind, &owner));
            owners.find_map(|owner| {
                self.option(owner, &key)
                    .or_else(|| key_of(program, owner, &key))
                    .or_else(|| self.count(owner, &key))
            })
        });
        let knob =
            of_a_thing.or_else(|| key_of(program, Thing::SCENARIO, name)).or_else(|| rule(program, name));
        knob.ok_or_else(|| {
            let rules = program.rules.iter().filter(|it| is_number(&it.gives)).map(|it| &*it.name);
            let guess = nearest(name, rules.chain(["turns"])).map(|it| format!("Did you mean {it}?\n")).unwrap_or_default();
            let help = "Name `turns`, a rule (phase_pool), a key (French.chips), an option (\"Surprise Attack\".cards) or a count of units (\"First Corps\".Foot).";
            Diagnostic::error(Code::WrongCall, format!("There is no number called {name} to vary.")).help(guess + help).into()
        })
    }

    /// The other options are given again just as they were written.
    fn option(&self, variant: Thing, key: &str) -> Option<Knob> {
        let program = &self.program;
        let switch = program.switches.iter().find(|switch| switch.variant == variant)?;
        let (own, others): (Vec<_>, Vec<_>) =
            switch.options.iter().partition(|&&id| fold(&program.field(id).name) == fold(key));
        let own = program.field(**own.first().filter(|&&&id| is_number(&program.field(id).ty))?);
        let given = others.into_iter().filter_map(|&id| {
            let span = *program.keys.get(&(id, 0))?;
            Some(format!("{}: {}, ", program.field(id).name, program.sources.text(span)))
        });
        Some(Knob::Option(
            format!("{} {{ {}{}: ", quote(program.name(variant)), given.collect::<String>(), own.name),
            " }".into(),
        ))
    }

    /// The number in the first `4 "Troop"` of an army or a command.
    fn count(&self, force: Thing, troop: &str) -> Option<Knob> {
        let program = &self.program;
        let troop = program.find(KindId::TROOP, troop)?;
        let is_inside = |unit: &Thing| {
            std::iter::successors(Some(*unit), |&it| program.declared(it).within).any(|it| it == force)
        };
        let units = program.things(KindId::UNIT).filter(is_inside);
        let mut places = units
            .filter(|&unit| program.declared_value(unit, "troop") == Some(&troop.into()))
            .map(|unit| program.declared(unit).span);
        places.find_map(|place| {
            let file = program.sources.get(place.file).filter(|_| !program.sources.is_bundled(place))?;
            count_at(&sabretache_syntax::parse(&file.text, place.file).0.items, place).map(Knob::Count)
        })
    }

    /// The scenario with a number changed, and some source added.
    pub(crate) fn turned(&self, knob: &Knob, value: i64, source: &str) -> Result<Input, Report> {
        let (mut input, mut changes) =
            (self.input.clone(), Changes { extra: Some(source.to_owned()), ..Changes::default() });
        match knob {
            Knob::Source(before, after) => changes.extra = Some(format!("{source}{before}{value}{after}\n")),
            Knob::Option(before, after) => changes.switches.push(format!("{before}{value}{after}")),
            Knob::Count(span) => {
                let address = self.project.addresses.iter().find(|(file, _)| *file == span.file);
                if let Some(((_, address), file)) = address.zip(self.project.sources.get(span.file)) {
                    let mut text = file.text.to_string();
                    text.replace_range(span.range(), &value.to_string());
                    input.files.hold(address.clone(), &text);
                }
            }
        }
        input.changed(&changes)
    }
}

fn is_number(ty: &Type) -> bool {
    ty.is_numeric() || *ty == Type::Length
}

fn key_of(program: &Program, thing: Thing, key: &str) -> Option<Knob> {
    // A troop sets the tracks of its units.
    let kinds = [thing.kind].into_iter().chain((thing.kind == KindId::TROOP).then_some(KindId::UNIT));
    let mut fields = kinds.flat_map(|kind| &program.kind(kind).fields).map(|&id| program.field(id));
    let field = fields.find(|it| {
        fold(&it.name) == fold(key) && is_number(&it.ty) && !it.built_in && it.storage != Storage::Option
    })?;
    let kind = program.kind(thing.kind).name.replace(' ', "_");
    Some(Knob::Source(
        format!("amend {kind} {} {{ {}: ", quote(program.name(thing)), field.name),
        " }".into(),
    ))
}

/// It mentions `previous`, so that it is no clash with an author's own replacement.
fn rule(program: &Program, name: &str) -> Option<Knob> {
    let rule =
        program.rules.iter().rfind(|it| fold(&it.name) == fold(name)).filter(|it| is_number(&it.gives))?;
    Some(Knob::Source(format!("replace rule {} = if yes then ", rule.name), " else previous".into()))
}

fn count_at(items: &[Item], place: Span) -> Option<Span> {
    items.iter().filter(|item| item.span.contains(place)).find_map(|item| match &item.kind {
        ItemKind::Count(count) => Some(count.count.span),
        ItemKind::Declaration(declaration) => count_at(&declaration.body, place),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_both_its_ends_and_seven_values_at_most_unless_a_step_is_given() {
        let values = |text: &str| text.parse::<Vary>().map(|vary| vary.values);
        assert_eq!(values("a=10..30"), Ok(vec![10, 14, 18, 22, 26, 30]));
        assert_eq!(values("a = 3..1"), Ok(vec![1, 2, 3]));
        assert_eq!(values("a=0..9:4"), Ok(vec![0, 4, 8, 9]));
        assert_eq!(values("a=5, -1, 5"), Ok(vec![-1, 5]));
        assert!(
            ["a", "=1", "a=1..", "a=1..5:0", "a=1.5", "a=1..100:1"].iter().all(|text| values(text).is_err())
        );
    }
}
