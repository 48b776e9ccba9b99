//! Lists, values and signatures, as every sheet gives them.

use std::collections::HashMap;
use std::hash::Hash;

use sabretache_model::{Origin, Program, Type, Value};

/// The parts that are not empty.
pub(crate) fn joined<S: AsRef<str>>(parts: impl IntoIterator<Item = S>, separator: &str) -> String {
    let parts: Vec<S> = parts.into_iter().collect();
    parts.iter().map(S::as_ref).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// Each different item with how often it comes, in the order in which they first come.
pub(crate) fn tally<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<(T, u32)> {
    grouped(items.into_iter().map(|item| (item, ())))
        .into_iter()
        .map(|(item, copies)| (item, copies.len() as u32))
        .collect()
}

/// The values under each key, with the keys in the order in which they first come.
pub(crate) fn grouped<K: Clone + Eq + Hash, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut groups, mut places) = (Vec::<(K, Vec<V>)>::new(), HashMap::new());
    for (key, value) in pairs {
        let place = *places.entry(key.clone()).or_insert(groups.len());
        match groups.get_mut(place) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// A value for a cell: nothing for `none`, and a list of cards with counts in place of repeats.
pub(crate) fn shown(program: &Program, value: &Value) -> String {
    match value {
        Value::None => String::new(),
        Value::List(items) if matches!(items.first(), Some(Value::Card(_))) => {
            let faces = tally(items.iter().flat_map(Value::card).map(|card| card.face()));
            joined(
                faces.into_iter().map(|(card, count)| format!("{count} {}", program.card_name(card))),
                ", ",
            )
        }
        _ => program.show(value),
    }
}

/// A rule's or an event's name with its parameters, as it is declared.
pub(crate) fn signature(program: &Program, name: &str, params: &[(String, Type)], gives: &Type) -> String {
    let typed = params.iter().map(|(name, ty)| format!("{name}: {}", program.type_name(ty)));
    let brackets = if params.is_empty() { String::new() } else { format!("({})", joined(typed, ", ")) };
    match gives {
        Type::Nothing => format!("{name}{brackets}"),
        gives => format!("{name}{brackets}: {}", program.type_name(gives)),
    }
}

/// Whether the author wrote it or switched it on, as opposed to its coming with a supplement.
pub(crate) fn is_chosen(origin: &Origin) -> bool {
    !matches!(origin, Origin::Supplement(_))
}
