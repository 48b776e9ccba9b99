//! A card's simple effects: the adjustments that can be put together from pickers.

use sabretache_ide::Edit;
use sabretache_model::{Key, KindId, Thing, Value};
use sabretache_source::fold;
use sabretache_syntax::ast::{Item, ItemKind, Mode};
use sabretache_syntax::normalized;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::forces;
use super::inputs::{Choice, things_of};
use crate::error::{HttpError, HttpResult};
use crate::rewrite::{entries, things};

/// Each is a key, its value, and that in words.
const STEPS: [[&str; 3]; 6] = [
    ["by", "-1", "down one die"],
    ["by", "-2", "down two dice"],
    ["by", "-3", "down three dice"],
    ["by", "+1", "up one die"],
    ["by", "+2", "up two dice"],
    ["by", "+3", "up three dice"],
];
const LENGTHS: [[&str; 3]; 3] =
    [["times", "1/2", "halved"], ["times", "3/2", "half as much again"], ["times", "2", "doubled"]];
/// Each is a condition, and that in words.
const WHOSE: [[&str; 2]; 3] = [
    ["", "of both sides"],
    ["unit.army == owner", "of its own army"],
    ["not same_side(unit.army, owner)", "of its enemies"],
];

/// The value of each picker.
#[derive(Serialize, Deserialize)]
pub struct Effect {
    to: String,
    amount: String,
    whose: String,
    /// A tag, or empty for all troops.
    troops: String,
}

#[derive(Serialize)]
pub struct Effects {
    /// Each check, with the amounts that suit it.
    checks: Vec<(Choice, Vec<Choice>)>,
    whose: Vec<Choice>,
    troops: Vec<Choice>,
    given: Vec<Effect>,
}

fn amounts(draft: &Draft, check: &str) -> &'static [[&'static str; 3]] {
    let measured = draft
        .program()
        .find(KindId::CHECK, check)
        .and_then(|it| draft.program().declared_value(it, Key::Measured));
    if measured.is_some_and(Value::is_yes) { &LENGTHS } else { &STEPS }
}

/// The tags that some troop has.
fn tags(draft: &Draft) -> Vec<Choice> {
    let program = draft.program();
    let had = program
        .things(KindId::TROOP)
        .filter_map(|troop| program.declared_value(troop, Key::Tags))
        .flat_map(Value::items);
    let had: Vec<String> = had.map(|tag| program.show(tag)).collect();
    things_of(program, KindId::TAG).into_iter().filter(|tag| had.contains(&tag.value)).collect()
}

fn condition(whose: &str, tag: Option<&Choice>) -> String {
    let parts = [whose.to_owned()].into_iter().chain(tag.map(|tag| format!("unit is {}", tag.source)));
    sabretache_source::joined(parts, " and ")
}

/// None unless the pickers can say all that it does.
pub fn read(draft: &Draft, item: &Item) -> Option<Effect> {
    let ItemKind::Declaration(it) = &item.kind else { return None };
    (it.kind.key == "adjustment" && it.mode == Mode::New && it.parent.is_none()).then_some(())?;
    let plain = |source: &str| -> Vec<String> {
        normalized(source).iter().map(|word| word.trim_matches('"').to_owned()).collect()
    };
    let written = |key| {
        entries::key(item, key)
            .and_then(entries::value_span)
            .map(|span| plain(draft.project().sources.text(span)))
    };
    let (to, when) = (written("to")?, written("when"));
    let to =
        things_of(draft.program(), KindId::CHECK).into_iter().find(|check| to == [fold(&check.value)])?.value;
    let [_, amount, _] =
        amounts(draft, &to).iter().find(|[key, value, _]| written(key) == Some(plain(value)))?;
    (it.body.len() == 2 + usize::from(when.is_some())).then_some(())?;
    let (tags, when) = (tags(draft), when.unwrap_or_default());
    let mut ways =
        WHOSE.iter().flat_map(|[whose, _]| tags.iter().map(Some).chain([None]).map(move |tag| (*whose, tag)));
    let (whose, tag) = ways.find(|&(whose, tag)| plain(&condition(whose, tag)) == when)?;
    let troops = tag.map(|tag| tag.value.clone()).unwrap_or_default();
    Some(Effect { to, amount: (*amount).to_owned(), whose: whose.to_owned(), troops })
}

fn simple<'a>(draft: &'a Draft, card: Thing) -> impl Iterator<Item = (&'a Item, &'a Item, Effect)> {
    let holders = things::declarations(&draft.scenario, card).into_iter();
    holders.flat_map(move |holder| {
        entries::body(holder).iter().filter_map(move |item| Some((holder, item, read(draft, item)?)))
    })
}

/// None for a game that has no rolls to adjust.
pub fn of(draft: &Draft, card: Thing) -> Option<Effects> {
    let with_amounts = |check: Choice| {
        let amounts =
            amounts(draft, &check.value).iter().map(|[_, value, words]| Choice::new(value, words, value));
        (check, amounts.collect())
    };
    let mut checks = things_of(draft.program(), KindId::CHECK);
    // Those that a card is likeliest to change are those that the most rules do.
    let adjusted = draft
        .program()
        .things(KindId::ADJUSTMENT)
        .filter_map(|it| draft.program().declared_value(it, Key::To));
    let adjusted: Vec<String> = adjusted.flat_map(Value::items).map(|it| draft.program().show(it)).collect();
    checks.sort_by_key(|check| std::cmp::Reverse(adjusted.iter().filter(|it| **it == check.value).count()));
    (!checks.is_empty() && draft.has_troops()).then(|| Effects {
        checks: checks.into_iter().map(with_amounts).collect(),
        whose: WHOSE.iter().map(|[value, words]| Choice::new(value, words, value)).collect(),
        troops: tags(draft),
        given: simple(draft, card).map(|(_, _, effect)| effect).collect(),
    })
}

/// Changes the effect at `index`, or takes it out, or with no index adds one.
pub fn change(
    draft: &Draft,
    card: Thing,
    index: Option<usize>,
    effect: Option<Effect>,
) -> HttpResult<Vec<Edit>> {
    let unknown = || HttpError::conflict("That effect is no longer on offer.");
    let old = index.map(|index| simple(draft, card).nth(index).ok_or_else(unknown)).transpose()?;
    let Some(Effect { to, amount, whose, troops }) = effect else {
        return Ok(old
            .map(|(holder, item, _)| entries::without(draft.project(), holder, &[item.span]))
            .unwrap_or_default());
    };
    let check = things_of(draft.program(), KindId::CHECK)
        .into_iter()
        .find(|check| check.value == to)
        .ok_or_else(unknown)?;
    let [key, amount, _] =
        amounts(draft, &to).iter().find(|[_, value, _]| *value == amount).ok_or_else(unknown)?;
    let [whose, _] = WHOSE.iter().find(|[value, _]| *value == whose).ok_or_else(unknown)?;
    let when = Some(condition(whose, tags(draft).iter().find(|tag| tag.value == troops)))
        .filter(|when| !when.is_empty());
    let amount = |name: &str| (*key == name).then(|| (*amount).to_owned());
    let keys = [("to", Some(check.source)), ("by", amount("by")), ("times", amount("times")), ("when", when)];
    Ok(match old {
        Some((_, item, _)) => entries::with_keys(draft.project(), item, &keys),
        None => {
            let body = keys.iter().filter_map(|(key, value)| Some(format!("{key}: {}", value.as_ref()?)));
            forces::with_entry(draft, card, &entries::holder("adjustment", &body.collect::<Vec<_>>()), |_| {
                true
            })
        }
    })
}
