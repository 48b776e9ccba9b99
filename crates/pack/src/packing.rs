//! What to bring to a game: the figures of each army, and the terrain.

use sabretache_model::{Key, KindId, Thing, Value};
use sabretache_print::{Checklist, LookupTable};
use sabretache_rosters::Scene;
use sabretache_source::{capitalised, grouped, joined};

use crate::reference::{headings, table};

pub(crate) fn checklists(scene: &Scene) -> Vec<Checklist> {
    let program = scene.program();
    let armies = program
        .things(KindId::SEAT)
        .map(|seat| Checklist { owner: Some(program.name(seat).to_owned()), table: figures(scene, seat) });
    armies
        .chain([Checklist { owner: None, table: terrain(scene) }])
        .filter(|it| !it.table.rows.is_empty())
        .collect()
}

/// A row for each troop and size of stand. Units are counted at full strength.
fn figures(scene: &Scene, seat: Thing) -> LookupTable {
    let whole = |unit, key| scene.get(unit, key).whole().unwrap_or(0);
    let sort = |unit| {
        let base = joined([Key::Frontage, Key::StandDepth].map(|key| scene.text(unit, key)), " × ");
        (scene.text(unit, Key::Troop), base)
    };
    let counts = |units: &[Thing]| {
        let stands = |&unit: &Thing| whole(unit, Key::FullStands);
        let figures = units.iter().map(|unit| stands(unit) * whole(*unit, Key::Figures));
        [units.len() as i64, units.iter().map(stands).sum(), figures.sum()]
    };
    let row = |name: String, counts: [i64; 3], base: String| {
        let counts = counts.map(|count| if count > 0 { count.to_string() } else { String::new() });
        [name].into_iter().chain(counts).chain([base]).collect()
    };
    let (units, leaders) = (scene.things(seat, Key::Units), scene.things(seat, Key::Leaders).len() as i64);
    let troops = grouped(units.iter().map(|&unit| (sort(unit), unit))).into_iter();
    let mut rows: Vec<Vec<String>> =
        troops.map(|((troop, base), units)| row(troop, counts(&units), base)).collect();
    if !units.is_empty() {
        let [units, stands, figures] = counts(&units);
        rows.push(row("Leaders".into(), [0, leaders, leaders], String::new()));
        rows.push(row("In all".into(), [units, stands + leaders, figures + leaders], String::new()));
    }
    table(scene.program().name(seat), &headings(["Troop", "Units", "Stands", "Figures", "Each stand"]), rows)
}

fn terrain(scene: &Scene) -> LookupTable {
    let feature = |it: Thing| {
        let kind = if it.kind == KindId::TERRAIN {
            capitalised(&scene.text(it, Key::Kind))
        } else {
            "Objective marker".into()
        };
        vec![
            scene.name(it).to_owned(),
            kind,
            if it.kind == KindId::TERRAIN { size(scene, it) } else { String::new() },
        ]
    };
    let whole = scene.get(Thing::SCENARIO, Key::Size).point().ok().filter(|_| crate::map::has_table(scene));
    let whole =
        whole.map(|it| vec!["The table".to_owned(), String::new(), by(scene, [it.x, it.y].map(f64::from))]);
    let features =
        [KindId::TERRAIN, KindId::OBJECTIVE].into_iter().flat_map(|kind| scene.mapped(kind)).map(feature);
    table("Terrain", &headings(["Feature", "Kind", "Size"]), whole.into_iter().chain(features).collect())
}

/// A path's length and width, or the rectangle that holds any other shape.
fn size(scene: &Scene, feature: Thing) -> String {
    let Some(shape) = scene.first_with(feature).shape(feature) else {
        return scene
            .get(feature, Key::Size)
            .point()
            .map_or(String::new(), |it| by(scene, [it.x, it.y].map(f64::from)));
    };
    let points = Vec::from_iter(shape.points().iter().map(|it| [it.x, it.y].map(f64::from)));
    let reach = |axis: usize| {
        let along = || points.iter().map(move |point| point[axis]);
        along().fold(f64::MIN, f64::max) - along().fold(f64::MAX, f64::min)
    };
    let step =
        |ends: &[[f64; 2]]| ((ends[0][0] - ends[1][0]).powi(2) + (ends[0][1] - ends[1][1]).powi(2)).sqrt();
    match shape.path_width() {
        Some(width) => {
            by(scene, [points.windows(2).map(step).sum(), width as f64]).replace(" ×", " long,") + " wide"
        }
        None => by(scene, [reach(0), reach(1)]),
    }
}

/// Two lengths in micrometres, each rounded up to half an inch or half a centimetre.
fn by(scene: &Scene, lengths: [f64; 2]) -> String {
    let half = scene.program().measure.micrometres() / 2;
    joined(
        lengths.map(|length| scene.show(&Value::Length((length / half as f64 - 0.01).ceil() as i64 * half))),
        " × ",
    )
}
