//! The keys of things: of troops, weapons, adjustments, and any kind that a supplement declares.

use sabretache_model::{Field, FieldId, Gist, Key, KindId, Program, Storage, Type, Value};
use sabretache_source::{Span, capitalised, joined, listed};

use crate::provenance::Supplied;
use crate::{Entry, Notation, Number, fits_a_cell, is_figure};

/// Kinds whose other keys say how the rules work, and are not what a book gives a table of.
const FIGURES_ONLY: [KindId; 3] = [KindId::ACTION, KindId::CARD, KindId::CHECK];

/// None, unless the kind has some key that is a figure.
pub(crate) fn things(program: &Program, kind: KindId) -> Vec<Entry> {
    // A purpose that is measured, as a move is, has no dice.
    let is_measured = |it: &Supplied| program.declared_value(it.thing, "measured").is_some_and(Value::is_yes);
    let things = Supplied::all(program, kind).filter(|it| kind != KindId::CHECK || !is_measured(it));
    let things = Vec::from_iter(things);
    let columns = program.kind(kind).fields.iter().filter_map(|&id| Column::new(program, id, &things));
    let mut columns = Vec::from_iter(columns);
    // Lists of names are wide, and seldom changed.
    columns.sort_by_key(|column| matches!(column.field.ty.innermost(), (Type::Thing(_), 1)));
    if !columns.iter().any(|column| is_figure(&column.field.ty)) {
        return Vec::new();
    }
    let entry = |thing: &Supplied| {
        let entry = thing.entry().with(columns.iter().map(|column| column.number(thing)));
        if kind == KindId::LIMIT { limit(thing, entry) } else { Some(entry) }
    };
    things.iter().filter_map(entry).collect()
}

/// A limit is named after its list, and follows the limit of the list's parent unless the list gives it anew.
fn limit(limit: &Supplied, mut entry: Entry) -> Option<Entry> {
    let program = limit.program;
    let list = Supplied::new(program, program.declared(limit.thing).within?)?;
    let is_inherited = list.version_at(limit.versions[0].span).is_none();
    for number in entry.numbers.values_mut() {
        number.follows = is_inherited;
        number.supplements.extend(list.supplements([]));
    }
    let name = |list| format!("{}: {}", program.name(list), entry.name);
    Some(Entry { name: name(list.thing), parent: list.parent().map(name), ..entry })
}

struct Column<'p> {
    id: FieldId,
    field: &'p Field,
    notation: Notation,
}

impl<'p> Column<'p> {
    fn new(program: &'p Program, id: FieldId, things: &[Supplied]) -> Option<Column<'p>> {
        let field = program.field(id);
        let written = || {
            let spans = things.iter().filter_map(|it| program.keys.get(&(id, it.thing.index)));
            spans.map(|&span| program.sources.text(span))
        };
        let notation = match field.ty {
            Type::Whole if written().any(|text| text.starts_with(['+', '-'])) => Notation::Signed,
            Type::Range(_) if written().any(|text| text.contains('%')) => Notation::Percent,
            _ => Notation::Plain,
        };
        let column = Column { id, field, notation };
        let is_used = match field.storage {
            Storage::Property if is_figure(&field.ty) => true,
            Storage::Property | Storage::Track => written().next().is_some(),
            Storage::Formula => things.iter().any(|it| column.value(it).is_some_and(|it| !it.is_none())),
            _ => false,
        };
        let fits =
            if FIGURES_ONLY.contains(&field.kind) { is_figure(&field.ty) } else { fits_a_cell(&field.ty) };
        (is_used && fits && field.in_numbers && !field.built_in).then_some(column)
    }

    fn written_at(&self, of: &Supplied) -> Option<Span> {
        of.program.keys.get(&(self.id, of.thing.index)).copied()
    }

    /// None if it is not a constant.
    fn value(&self, of: &Supplied) -> Option<Value> {
        let (program, at) = (of.program, of.thing.index as usize);
        let slots = match self.field.storage {
            Storage::Formula => {
                return constant(program.gists.get(self.field.functions.get(at)?.0 as usize)?);
            }
            Storage::Track => &program.tracks,
            _ => &program.fixed,
        };
        let value = slots.get(self.field.base as usize + at)?;
        let is_none = |span| program.sources.text(span).eq_ignore_ascii_case("none");
        (!value.is_none() || self.written_at(of).is_none_or(is_none)).then(|| value.clone())
    }

    fn number(&self, of: &Supplied) -> Number {
        let (field, span) = (self.field, self.written_at(of));
        let giver = span.and_then(|span| of.version_at(span));
        let written = span.map(|span| of.program.sources.text(span)).unwrap_or_default();
        let is_relative = written.contains("previous")
            || (matches!(field.ty, Type::List(_)) && written.starts_with(['+', '-']));
        let supplements = of.supplements([&field.origin].into_iter().chain(giver.map(|it| &it.origin)));
        let number = Number {
            meaning: field.label.clone().filter(|_| field.text.is_empty()).unwrap_or(field.text.clone()),
            notation: self.notation,
            is_optional: (field.default.is_none() || field.default == Value::list([]))
                && field.storage != Storage::Formula,
            follows: of.parent().is_some() && (giver.is_none() || is_relative),
            ..Number::new(&field.name, field.ty.clone(), self.value(of), supplements)
        };
        // A list that may be given a number instead keeps that in a key of its own.
        match of.program.declared_value(of.thing, format!("{}_count", field.name)) {
            Some(count) if number.value.as_ref().is_some_and(|it| it == &Value::list([])) => {
                Number { ty: Type::Whole, value: Some(count.clone()), is_optional: false, ..number }
            }
            _ => number,
        }
    }
}

pub(crate) fn constant(gist: &Gist) -> Option<Value> {
    if let Gist::Constant(value) = gist { Some(value.clone()) } else { None }
}

/// Those that are by a fixed amount. The others only pass on a key of something else.
pub(crate) fn adjustments(program: &Program) -> Vec<Entry> {
    let entry = |it: Supplied| {
        let amounts = program.adjustments.get(it.thing.index as usize)?;
        let (by, times) = (constant(&amounts.by)?, constant(&amounts.times)?);
        let is_move = matches!(by, Value::Length(_));
        let supplements = it.supplements(it.versions.iter().map(|version| &version.origin));
        let by = Number {
            meaning: "Steps up or down for a die, or a length to add to a move.".into(),
            notation: Notation::Signed,
            ..Number::new(
                "by",
                if is_move { Type::Length } else { Type::Whole },
                Some(by),
                supplements.clone(),
            )
        };
        let times = (is_move || !it.words(Key::WrittenTimes).is_empty()).then(|| Number {
            meaning: "What a move is multiplied by, or how many times the steps count.".into(),
            ..Number::new("times", if is_move { Type::Number } else { Type::Whole }, Some(times), supplements)
        });
        Some(Entry { about: about_adjustment(&it), ..it.entry().with([by].into_iter().chain(times)) })
    };
    Supplied::all(program, KindId::ADJUSTMENT).filter_map(entry).collect()
}

/// `To fire and melee, with Smoke`, and then its text or, if it has none, its `when`.
fn about_adjustment(it: &Supplied) -> String {
    let program = it.program;
    let to = program.declared_value(it.thing, Key::To).map_or(&[][..], Value::items);
    let to = format!("to {}", listed(to.iter().map(|check| program.show(check).to_lowercase()), "and"));
    let holder = program.declared(it.thing).within.map(|holder| format!("with {}", program.name(holder)));
    let (text, when) = (it.words(Key::Text), it.words(Key::WrittenWhen));
    let when = (text.is_empty() && !when.is_empty()).then(|| format!("when {when}"));
    let parts = joined([Some(to), holder, when].into_iter().flatten(), ", ");
    joined([capitalised(&parts), text], ". ")
}
