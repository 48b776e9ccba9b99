//! Which tracks the players may set, and to what. It all follows from how they are declared.

use sabretache_model::{Card, Die, Field, FieldId, KindId, Origin, Program, Storage, Thing, Type, Value};
use sabretache_source::fold;

/// More than any table has counters for, and far short of what would overflow a rule.
const MOST: i64 = 1_000_000;
const DICE: [u16; 6] = [4, 6, 8, 10, 12, 20];

/// Whether a track is the players' business: it has a `label`, or it belongs to a scenario or a variant.
pub(crate) fn is_offered(program: &Program, field: &Field) -> bool {
    let is_own = !field.built_in && !matches!(field.origin, Origin::Supplement(_));
    (field.label.is_some() || is_own || !program.sources.is_bundled(field.span)) && is_settable(field)
}

fn is_settable(field: &Field) -> bool {
    let is_plain = match field.ty {
        Type::Thing(kind) => !matches!(kind, KindId::CARD | KindId::ACTION) && !kind.is_placed(),
        Type::Bool | Type::Whole | Type::Class | Type::Die => true,
        _ => false,
    };
    is_plain && field.storage == Storage::Track && field.kind != KindId::CARD
}

/// Its name or, if an earlier field has that, its name and where it comes from.
pub(crate) fn name(program: &Program, id: FieldId) -> String {
    let field = program.field(id);
    match program.find_field(field.kind, &field.name) == Some(id) {
        true => field.name.clone(),
        false => format!("{} of {}", field.name, field.origin),
    }
}

pub(crate) fn find(program: &Program, kind: KindId, wanted: &str) -> Option<FieldId> {
    let mut fields = program.kind(kind).fields.iter().copied();
    fields.find(|&id| is_settable(program.field(id)) && name(program, id) == wanted)
}

/// The least and the greatest that a number may be set to.
pub(crate) fn bounds(field: &Field) -> [i64; 2] {
    match &field.range {
        Value::Range(ends) => [ends[0].whole().unwrap_or(-MOST), ends[1].whole().unwrap_or(MOST)],
        _ => [-MOST, MOST],
    }
}

/// What a track that is no number may be set to. A name may be none if it starts so, and names a seat.
pub(crate) fn values(program: &Program, field: &Field) -> Vec<Value> {
    match field.ty {
        Type::Bool => vec![false.into(), true.into()],
        Type::Class => (1..=5).map(Value::Class).collect(),
        Type::Die => DICE.map(|sides| Value::Die(Die { count: 1, sides, bonus: 0 })).into(),
        Type::Thing(kind) => {
            let nobody = (kind == KindId::SEAT && field.default.is_none()).then_some(Value::None);
            program.things(kind).map(Value::from).chain(nobody).collect()
        }
        _ => Vec::new(),
    }
}

/// The value that some words stand for in a track.
pub(crate) fn read(program: &Program, field: &Field, words: &str) -> Result<Value, String> {
    if field.ty == Type::Whole {
        let [least, most] = bounds(field);
        let number = words.trim().parse().ok().filter(|number| (least..=most).contains(number));
        return number
            .map(Value::Whole)
            .ok_or_else(|| format!("{} is a whole number from {least} to {most}.", field.heading()));
    }
    let values = values(program, field);
    let found = values.iter().find(|value| fold(&program.show(value)) == fold(words));
    found.cloned().ok_or_else(|| {
        let names = values.iter().map(|value| program.show(value));
        format!("{} can be {}.", field.heading(), sabretache_source::listed(names, "or"))
    })
}

/// Every card as it is printed: one that takes a parameter, once for each thing that it could take.
pub(crate) fn faces(program: &Program) -> impl Iterator<Item = Card> {
    program.things(KindId::CARD).filter(|it| it.index != program.known.unseen_card).flat_map(|it| {
        let arguments =
            program.declared(it).takes.map_or(0..=0, |kind| 1..=program.things(kind).len() as u32);
        arguments.map(move |argument| Card { argument, ..Card::named(it.index) })
    })
}

pub(crate) fn seat_name(program: &Program, index: u32) -> &str {
    program.name(Thing { kind: KindId::SEAT, index })
}
