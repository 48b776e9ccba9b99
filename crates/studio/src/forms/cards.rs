//! The cards' faces, and the form of one of them.

use std::collections::{BTreeMap, HashSet};

use sabretache_model::{Field, Key, KindId, Origin, Thing, Type};
use sabretache_print::{Deck, EMBLEMS, Options, Pack, Sheet, card_svg};
use sabretache_rosters::Scene;
use sabretache_syntax::quote;
use serde::{Deserialize, Serialize};

use super::Step;
use super::decks::{self, Holding};
use super::draft::{Draft, Target};
use super::effects::{self, Effects};
use super::inputs::{Choice, Input};
use super::keys::{self, Control, More};
use crate::error::HttpResult;
use crate::folder::{Folder, Texts, stamp};
use crate::rewrite::{entries, things};

const DEALT: [KindId; 3] = [KindId::CARD, KindId::CHARACTERIZATION, KindId::STRATAGEM];
const EMBLEM: &str = "emblem";
const MAIN: [&str; 5] = ["text", "once", "lasts", EMBLEM, "image"];
const PICTURES: [&str; 4] = ["png", "jpg", "jpeg", "svg"];

#[derive(Deserialize)]
pub struct CardsRequest {
    texts: Texts,
    /// The keys of the faces whose pictures the page has.
    #[serde(default)]
    known: HashSet<String>,
    /// The card whose form is wanted, in place of all the faces.
    open: Option<Open>,
}

/// A card is known by its name or, if that has just been changed, by its place.
#[derive(Deserialize)]
struct Open {
    target: Target,
    name: String,
}

#[derive(Serialize)]
pub struct Cards {
    cards: Vec<Card>,
    form: Option<CardForm>,
}

#[derive(Serialize)]
struct Card {
    target: Target,
    name: String,
    kind: String,
    /// Whether the author declared it.
    is_own: bool,
    /// Whether he has amended it, if not.
    is_changed: bool,
    /// Each deck that has it, and how many.
    counts: Vec<(String, u32)>,
    /// None while the game cannot be set up.
    face: Option<Face>,
}

#[derive(Serialize)]
struct Face {
    /// Stands for all that goes into its picture.
    key: String,
    /// None if the page has it.
    svg: Option<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct CardForm {
    controls: Vec<Control>,
    effects: Option<Effects>,
    decks: Vec<Holding>,
    more: More,
}

/// The pack's cards, ready to be drawn.
struct Press<'a> {
    scene: &'a Scene,
    pack: Pack,
    options: Options,
}

pub fn show(folder: &Folder, CardsRequest { texts, known, open }: CardsRequest) -> HttpResult<Cards> {
    let draft = &Draft::sound(folder, &texts)?;
    let (Draft { scenario, .. }, program) = (draft, draft.program());
    let press = draft.scene().map(|scene| {
        let pack = sabretache_pack::pack(scene, &[Sheet::Cards].into_iter().collect(), &scenario.pictures);
        HttpResult::Ok(Press {
            scene,
            pack: pack.map_err(|faults| scenario.faults(faults))?,
            options: scenario.print_options()?,
        })
    });
    let press = press.transpose()?;
    let open = open.and_then(|Open { target, name }| {
        let placed = draft.find(&target).ok().map(|subject| subject.thing);
        program.find(target.kind(), &name).or(placed).filter(|thing| DEALT.contains(&thing.kind))
    });

    let mut cards = Vec::new();
    for thing in DEALT
        .into_iter()
        .flat_map(|kind| program.things(kind))
        .filter(|&it| open.is_none_or(|open| open == it))
    {
        let declared = program.declared(thing);
        let is_own = draft.is_own(declared.span)
            && declared.versions.first().is_some_and(|it| !matches!(it.origin, Origin::Supplement(_)));
        let is_changed = !is_own && !things::declarations(scenario, thing).is_empty();
        let copies = press.iter().flat_map(|press| &press.pack.decks).filter_map(|deck| {
            let at = deck.cards.iter().position(|card| card.face.span == Some(declared.span))?;
            let own = deck.cards.iter().filter(|card| card.face.span == Some(declared.span) && !card.spare);
            Some((deck, at, own.map(|card| card.count).sum::<u32>()))
        });
        let copies: Vec<_> = copies.collect();
        if copies.is_empty() && !is_own && !is_changed && open.is_none() {
            continue;
        }
        let title = |deck: &Deck| {
            deck.owner.clone().filter(|_| thing.kind != KindId::CARD).unwrap_or(deck.name.clone())
        };
        let face = |press: &Press| match copies.first() {
            Some(&(deck, at, _)) => press.face(draft, deck, at, &known),
            None => press.face(
                draft,
                &sabretache_pack::specimen(press.scene, &scenario.pictures, thing),
                0,
                &known,
            ),
        };
        cards.push(Card {
            target: Target::of(thing),
            name: declared.name.clone(),
            kind: program.kind(thing.kind).name.clone(),
            is_own,
            is_changed,
            counts: copies
                .iter()
                .filter(|(.., count)| *count > 0)
                .map(|&(deck, _, count)| (title(deck), count))
                .collect(),
            face: press.as_ref().map(face).transpose()?,
        });
    }
    Ok(Cards { cards, form: open.map(|card| form(draft, card)) })
}

impl Press<'_> {
    fn face(&self, draft: &Draft, deck: &Deck, at: usize, known: &HashSet<String>) -> HttpResult<Face> {
        let Press { pack, options, .. } = self;
        let deck = &Deck { cards: deck.cards.iter().skip(at).take(1).cloned().collect(), ..deck.clone() };
        let looks = format!("{:?}", (&pack.seats, options.card_size, options.low_ink, &options.palette));
        let key = stamp(&(looks, &deck.name, pack.fingerprints(deck)));
        let Some(card) = deck.cards.first().filter(|_| !known.contains(&key)) else {
            return Ok(Face { key, svg: None, warnings: Vec::new() });
        };
        let drawn =
            card_svg(pack, deck, &card.face, options).map_err(|faults| draft.scenario.faults(faults))?;
        let warnings = draft.scenario.faults(drawn.warnings).diagnostics;
        let warnings =
            warnings.iter().map(|warning| format!("{} {}", warning.message, warning.help)).collect();
        Ok(Face { key, svg: Some(drawn.svg), warnings })
    }
}

fn form(draft: &Draft, card: Thing) -> CardForm {
    let effects = effects::of(draft, card);
    let is_effect = |item: &_| effects.is_some() && effects::read(draft, item).is_some();
    CardForm {
        controls: keys::controls(draft, &card.into(), &MAIN),
        more: keys::more(draft, &card.into(), &MAIN, is_effect),
        decks: if card.kind == KindId::CARD { decks::holding(draft, card) } else { Vec::new() },
        effects,
    }
}

pub(super) fn add(draft: &Draft) -> Step {
    let name = draft.fresh_name(KindId::CARD, "New Card");
    let entry = format!("card {} {{\n  text: \"\"\n}}", quote(&name));
    Step::Add(name, vec![entries::appended(draft.project(), things::root(&draft.scenario), &entry)])
}

/// The built-in emblems, as SVG.
pub fn emblems() -> BTreeMap<&'static str, String> {
    EMBLEMS.iter().map(|(name, image)| (*name, String::from_utf8_lossy(&image.bytes).into_owned())).collect()
}

/// Whether a field names a picture, and if so the control for it, unless there are none to choose from.
pub fn picture_input(draft: &Draft, thing: Thing, field: &Field) -> Option<Option<Input>> {
    let is_emblem = field.name == EMBLEM;
    let is_ours = field.ty == Type::Text && draft.program().sources.is_bundled(field.span);
    (is_ours && (is_emblem || field.name == Key::Image.name())).then(|| {
        let mut names = pictures_beside(draft, thing);
        if is_emblem {
            names.splice(0..0, EMBLEMS.keys().map(|name| (*name).to_owned()));
        }
        let given = draft.program().declared_value(thing, &field.name).and_then(|value| value.as_str());
        names.extend(given.filter(|given| !names.iter().any(|name| name == given)).map(String::from));
        let choices: Vec<Choice> = names.iter().map(|name| Choice::text(name)).collect();
        if is_emblem {
            Some(Input::Emblem { choices })
        } else {
            (!choices.is_empty()).then_some(Input::Choice { choices })
        }
    })
}

/// The pictures beside the file in which a thing is given its keys.
fn pictures_beside(draft: &Draft, thing: Thing) -> Vec<String> {
    let files = &draft.scenario.input.files;
    let file = things::declarations(&draft.scenario, thing)
        .first()
        .map_or(things::root(&draft.scenario), |it| it.span.file);
    let Some(address) = draft.project().address(file) else { return Vec::new() };
    let folder = files.path(address).and_then(|path| draft.folder.host.fs().entries(path.parent()?).ok());
    let names = folder.into_iter().flatten().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
    let is_picture = |name: &String| {
        name.rsplit_once('.').is_some_and(|(_, ending)| PICTURES.contains(&&*ending.to_lowercase()))
    };
    names.filter(is_picture).collect()
}
