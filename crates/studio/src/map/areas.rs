//! Terrain, zones and objectives: their shapes, and their declarations.

use sabretache_engine::Game;
use sabretache_ide::{Analysis, Edit};
use sabretache_model::{Key, KindId, Origin, Program, Thing, Value};
use sabretache_scenario::Scenario;
use sabretache_source::{Span, capitalised};
use sabretache_syntax::ast::{Item, ItemKind};
use sabretache_syntax::quote;
use serde::{Deserialize, Serialize};

use super::draft::edited;
use super::{Keys, Spot, fields, is_given, spot, written};
use crate::error::{HttpError, HttpResult};
use crate::rewrite::{entries, things};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Terrain,
    Zone,
    Objective,
}

impl Sort {
    pub fn kind(self) -> KindId {
        KindId::AREAS[self as usize]
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "form", rename_all = "lowercase")]
pub enum Shape {
    /// It has no middle if a player is to place it.
    Box {
        at: Option<Spot>,
        size: Spot,
    },
    Outline {
        points: Vec<Spot>,
    },
    Path {
        points: Vec<Spot>,
    },
}

impl Shape {
    pub fn of(game: &Game, area: Thing) -> Shape {
        let point = |value: &Value| Some(spot(game.program(), value.point().ok()?));
        let points = |key| game.get(area, key).items().iter().filter_map(point).collect::<Vec<_>>();
        match (points("outline"), points("path")) {
            (points, _) if !points.is_empty() => Shape::Outline { points },
            (_, points) if !points.is_empty() => Shape::Path { points },
            _ => Shape::Box {
                at: point(game.get(area, Key::At)),
                size: point(game.get(area, Key::Size)).unwrap_or_default(),
            },
        }
    }

    /// The keys that give it, each of which has a value.
    fn keys(&self) -> Keys {
        let listed = |points: &[Spot]| {
            Some(format!("[{}]", points.iter().copied().map(written).collect::<Vec<_>>().join(", ")))
        };
        match self {
            Shape::Box { at: None, size } => vec![("size", Some(written(*size)))],
            Shape::Box { at: Some(at), size } => {
                vec![("at", Some(written(*at))), ("size", Some(written(*size)))]
            }
            Shape::Outline { points } => vec![("outline", listed(points))],
            Shape::Path { points } => vec![("path", listed(points))],
        }
    }

    fn points(&self) -> &[Spot] {
        match self {
            Shape::Box { at, .. } => at.as_slice(),
            Shape::Outline { points } | Shape::Path { points } => points,
        }
    }

    fn middle(&self) -> Option<Spot> {
        let (points, count) = (self.points(), self.points().len() as f64);
        (count > 0.0).then(|| [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / count))
    }

    fn checked(&self) -> HttpResult<&Shape> {
        match self {
            Shape::Box { size, .. } if size.iter().any(|&side| side < 0.01) => {
                Err(HttpError::new("Its width and its depth must both be more than nothing."))
            }
            _ => Ok(self),
        }
    }
}

/// `Woods 2`
pub fn fresh_name(program: &Program, sort: Sort, kind: Option<&str>) -> String {
    let stem = capitalised(kind.unwrap_or(&program.kind(sort.kind()).name));
    let is_free = |name: &String| program.kind_ids().all(|kind| program.find(kind, name).is_none());
    (1..).map(|number| format!("{stem} {number}")).find(is_free).unwrap_or(stem)
}

pub fn drawn(
    scenario: &Scenario,
    sort: Sort,
    name: &str,
    kind: Option<&str>,
    shape: &Shape,
) -> HttpResult<Vec<Edit>> {
    let program = &scenario.program;
    let mut keys = shape.checked()?.keys();
    if let Some((field, kind)) = program.find_field(sort.kind(), Key::Kind).zip(kind) {
        keys.insert(0, ("kind", Some(fields::source(program, program.field(field), kind)?)));
    }
    let body: Vec<_> =
        keys.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?))).collect();
    let head = format!("{} {}", program.kind(sort.kind()).name, quote(name));
    Ok(on_top(scenario, sort.kind(), &entries::holder(&head, &body)))
}

/// Declares an area after the others of its kind.
fn on_top(scenario: &Scenario, kind: KindId, entry: &str) -> Vec<Edit> {
    let Scenario { project, program, .. } = scenario;
    let firsts = program.things(kind).filter_map(|area| program.declared(area).versions.first());
    let last =
        firsts.filter(|it| it.origin == Origin::Scenario && things::is_own(scenario, it.span.file)).last();
    let is_area = |item: &Item| match &item.kind {
        ItemKind::Declaration(it) => {
            program.find_kind(&it.kind.key).is_some_and(|it| KindId::AREAS.contains(&it))
        }
        _ => false,
    };
    let path = last.map_or(Vec::new(), |last| entries::path_to(project, last.span));
    match (&path[..], things::declarations(scenario, Thing::SCENARIO).first()) {
        ([.., holder, last], _) => entries::with_item(project, holder, entry, |item| item.span == last.span),
        ([last], _) => vec![entries::after(project, last.span, entry)],
        ([], Some(holder)) => entries::with_item(project, holder, entry, is_area),
        ([], None) => vec![entries::appended(project, things::root(scenario), entry)],
    }
}

/// Only the keys that differ are written, and a label that has been given a place goes along.
pub fn shaped(scenario: &Scenario, area: Thing, shape: &Shape) -> HttpResult<Vec<Edit>> {
    let (program, (game, _)) = (&scenario.program, scenario.start(scenario.muster.seed, Vec::new())?);
    let old = Shape::of(&game, area);
    let (before, after) = (old.keys(), shape.checked()?.keys());
    let gone = before.iter().filter(|(key, _)| after.iter().all(|(other, _)| key != other));
    let mut keys: Keys = gone.map(|&(key, _)| (key, None)).collect();
    keys.extend(after.into_iter().filter(|key| !before.contains(key)));
    match (old.middle(), shape.middle(), game.get(area, Key::MapLabelAt).point()) {
        (None, Some(_), _) if is_given(program, area, Key::PlacedBy) => {
            keys.push((Key::PlacedBy.name(), None))
        }
        (Some(from), Some(to), Ok(label)) if written(from) != written(to) => {
            let label = spot(program, label);
            keys.push((
                Key::MapLabelAt.name(),
                Some(written([0, 1].map(|axis| label[axis] + to[axis] - from[axis]))),
            ));
        }
        _ => {}
    }
    Ok(things::with_keys(scenario, area, &keys))
}

/// Its declaration, if that is the author's to take away.
fn own_declaration(scenario: &Scenario, area: Thing) -> Option<Span> {
    let first = scenario.program.declared(area).versions.first()?;
    things::is_own(scenario, first.span.file).then_some(first.span)
}

pub fn raised(scenario: &Scenario, area: Thing) -> HttpResult<Vec<Edit>> {
    let Scenario { project, program, .. } = scenario;
    if program.things(area.kind).last() == Some(area) {
        return Ok(Vec::new());
    }
    let span = own_declaration(scenario, area).ok_or_else(|| {
        HttpError::new(format!("\"{}\" is declared outside the scenario's folder.", program.name(area)))
    })?;
    let text = project.sources.get(span.file).map_or("", |file| &file.text);
    let mut edits = on_top(scenario, area.kind, &sabretache_source::unindented(text, span));
    let gone = entries::removed(project, span);
    // Where a line is unfolded, the gap beside the declaration is already spoken for.
    let is_clear = edits.iter().all(|it| it.span.file != span.file || it.span.start >= gone.span.end);
    edits.push(if is_clear { gone } else { Edit { span, text: String::new() } });
    Ok(edits)
}

pub fn deleted(scenario: &Scenario, area: Thing) -> HttpResult<Scenario> {
    let Scenario { project, program, input, .. } = scenario;
    let declared = program.declared(area);
    let spans: Vec<Span> = things::declarations(scenario, area).iter().map(|item| item.span).collect();
    let spans = [spans, own_declaration(scenario, area).into_iter().collect()].concat();
    let uses =
        Analysis::new(&input.files, &input.request).references(declared.span.file, declared.span.start);
    if let Some(&used) = uses.iter().find(|&&used| !spans.iter().any(|span| span.contains(used))) {
        let place = project.sources.place(used);
        return Err(HttpError::new(format!(
            "\"{}\" cannot be deleted while it is used, at {place}.",
            declared.name
        )));
    }
    let edits = match own_declaration(scenario, area) {
        Some(_) => entries::removed_all(project, &spans),
        None => {
            let entry = format!("drop {} {}", program.kind(area.kind).name, quote(&declared.name));
            vec![entries::appended(project, things::root(scenario), &entry)]
        }
    };
    edited(scenario, &edits)
}
