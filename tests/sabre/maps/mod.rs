//! What is on a map, measured from its SVG.

mod sheet;

use std::collections::HashSet;
use std::path::Path;

use sabretache_disk::DISK;
use sabretache_print::{
    Format, Ground, Look, Map, MapOptions, Options, Pack, Piece, Shape, Terrain, TroopSymbol, map_svg, print,
};
use sabretache_scenario::{Changes, Input};

use self::sheet::{Point, Quad, Sheet, distance, distance_to_line, overlap};
use crate::harness::{Folder, folders_in, repository};

const MESNIL: &str = "tests/samples/maps/le-mesnil.sabre";
const FIELD: &str = r#"scenario "Field" { size: [48, 36] }
    army "Blue" { edge: south, command "Left" { leader "Marshal Ney", at: [10, 6], 2 "Foot" } }
    army "Red" { edge: north, 1 "Horse" }
"#;

fn pack_of(path: &Path, sheets: &str) -> Pack {
    Input::find(DISK, path, &Changes::default())
        .unwrap()
        .link()
        .unwrap()
        .pack(&sheets.parse().unwrap())
        .unwrap()
}

fn drawn(pack: &Pack) -> Sheet {
    Sheet::read(&map_svg(pack, &Options::default()).unwrap().unwrap().svg)
}

fn printed(folder: &Folder, flags: &str) -> Sheet {
    folder.sabre(&format!("print a.sabre -o map.svg {flags}")).succeeds();
    Sheet::read(&folder.read("map.svg"))
}

/// The ground that it stands on, less the gap that parts it from its neighbours.
fn footprint(sheet: &Sheet, map: &Map, unit: &Piece) -> Quad {
    let (sin, cos) = unit.facing.to_radians().sin_cos();
    let half = unit.size[0] / 2.0 - 0.7 * map.size[0] / sheet.size[0];
    [(-half, 0.0), (half, 0.0), (half, unit.size[1]), (-half, unit.size[1])].map(|(right, back)| {
        sheet.place(
            [unit.at[0] + right * cos - back * sin, unit.at[1] - right * sin - back * cos],
            map.size[0],
        )
    })
}

fn assert_legible(sheet: &Sheet, map: &Map, what: &str) {
    for (index, (words, ink)) in sheet.labels.iter().enumerate() {
        assert!(
            ink.iter().all(|it| (0..2).all(|axis| (0.0..sheet.size[axis]).contains(&it[axis]))),
            "{what}: {words}"
        );
        for (other, its) in &sheet.labels[..index] {
            assert!(!overlap(ink, its), "{what}: {words} covers {other}");
        }
        for unit in &map.units {
            assert!(!overlap(ink, &footprint(sheet, map, unit)), "{what}: {words} covers {}", unit.name);
        }
    }
}

#[test]
fn no_label_covers_a_unit_or_another_and_none_is_lost() {
    let examples = folders_in("examples").into_iter().map(|it| format!("examples/{it}"));
    let later = ["second", "third"].map(|it| format!("examples/salt-road/{it}.sabre"));
    let samples =
        ["newbury", "ravenna", "le-mesnil", "looks"].map(|it| format!("tests/samples/maps/{it}.sabre"));
    let mut maps = 0;
    for path in examples.chain(later).chain(samples) {
        let pack = pack_of(&repository(&path), "map");
        let Some(map) = &pack.map else { continue };
        for landscape in [false, true] {
            let options =
                Options { map: MapOptions { landscape, ..Default::default() }, ..Options::default() };
            let pages =
                print(&Pack { map: pack.map.clone(), ..Pack::default() }, &options, Format::Svg).unwrap();
            assert_eq!(pages.warnings, [], "{path}");
            let sheet = Sheet::read(str::from_utf8(&pages.files[0]).unwrap());
            assert_legible(&sheet, map, &path);
            let words = sheet.words().join(" ");
            let named = map.terrain.iter().filter(|it| it.label.words.is_none()).map(|it| &it.name);
            named
                .chain(map.objectives.iter().map(|it| &it.name))
                .for_each(|it| assert!(words.contains(it), "{path}: {it}"));
            assert_eq!(
                sheet.words().iter().filter(|it| it.parse::<u32>().is_ok()).count(),
                map.units.len(),
                "{path}"
            );
        }
        maps += 1;
    }
    assert!(maps >= 14, "{maps}");
}

#[test]
fn a_map_with_no_room_leaves_labels_off_and_says_so() {
    let unit = |n: u32| Piece {
        name: "Foot".into(),
        number: Some(n + 1),
        at: [f64::from(n % 9) * 8.0 + 4.0, f64::from(n / 9) * 8.0 + 8.0],
        size: [8.0; 2],
        ..Piece::default()
    };
    let map = Map { size: [72.0, 48.0], units: (0..53).map(unit).collect(), ..Map::default() };
    let preview =
        map_svg(&Pack { map: Some(map.clone()), ..Pack::default() }, &Options::default()).unwrap().unwrap();
    assert_legible(&Sheet::read(&preview.svg), &map, "crowded");
    assert_eq!(Vec::from_iter(preview.warnings.iter().map(|it| it.code.as_str())), ["map-crowded"]);
}

fn has_line(sheet: &Sheet, words: &str, to: Point, within: f64) -> bool {
    let mut lines = sheet.paths.iter().filter(|it| it.points.len() == 2).map(|it| &it.points);
    lines.any(|ends| distance(ends[0], sheet.middle_of(words)) < 14.0 && distance(ends[1], to) < within)
}

#[test]
fn a_label_can_be_reworded_placed_or_hidden_and_one_that_is_moved_has_a_line() {
    let more = r#"
        terrain "The Old Mill" { kind: building, at: [30, 20], size: [2, 2], map_label: "Mill", map_label_at: [40, 26] }
        terrain "Copse" { kind: woods, at: [8, 24], size: [6, 6], map_label: "" }
        terrain "Well" { kind: field, at: [24, 11], size: [1, 1] }
        amend army "Blue" { unit "Mass" { troop: "Foot", at: [24, 14], facing: north, stands: 1, frontage: 8, stand_depth: 6 } }"#;
    let sheet =
        printed(&Folder::of(FIELD.replace("Ney\",", "Ney\" { map_label: \"Ney\" },") + more), "--map-alone");
    let (words, inch) = (sheet.words(), sheet.size[0] / 48.0);
    assert!(
        words.contains(&"Ney") && !words.contains(&"Copse") && !words.join(" ").contains("Old"),
        "{words:?}"
    );
    assert!(distance(sheet.middle_of("Mill"), sheet.place([40.0, 26.0], 48.0)) < 1.0);
    assert!(has_line(&sheet, "Mill", sheet.place([30.0, 20.0], 48.0), 1.42 * inch));
    assert!(has_line(&sheet, "Well", sheet.place([24.0, 11.0], 48.0), 0.71 * inch));
}

#[test]
fn smoothing_moves_no_edge_by_more_than_three_quarters_of_an_inch() {
    let mut seed = 7_u32;
    let mut random = |most: f64| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(seed >> 8) / f64::from(1 << 24) * most
    };
    for case in 0..40 {
        let corners = 3 + case % 6;
        let corner = |n: usize| {
            let (angle, radius) =
                ((n as f64 + random(0.9)) / corners as f64 * std::f64::consts::TAU, 1.0 + random(20.0));
            [36.0 + radius * angle.cos(), 24.0 + radius * angle.sin()]
        };
        let points: Vec<Point> = (0..corners).map(corner).collect();
        let is_ring = case % 4 < 2;
        let shape = if is_ring {
            Shape::Polygon(points.clone())
        } else {
            Shape::Path { points: points.clone(), width: 3.0 }
        };
        let look = Look { ground: [Ground::Water, Ground::Road][case % 2], ..Look::default() };
        let map = Map {
            size: [72.0, 48.0],
            terrain: vec![Terrain { look, shape, ..Terrain::default() }],
            ..Map::default()
        };
        let sheet = drawn(&Pack { map: Some(map), ..Pack::default() });
        // The table is painted first, and then the feature's edge.
        let mut smooth = sheet.paths[1].points.clone();
        let mut played: Vec<Point> = points.iter().map(|it| sheet.place(*it, 72.0)).collect();
        assert!(smooth.len() > played.len() + 4);
        if is_ring {
            smooth.push(smooth[0]);
            played.push(played[0]);
        }
        for (from, to) in [(&smooth, &played), (&played, &smooth)] {
            let along = |ends: &[Point], share: f64| {
                [0, 1].map(|at| ends[0][at] + (ends[1][at] - ends[0][at]) * share)
            };
            let samples =
                from.windows(2).flat_map(|ends| (0..=8).map(|step| along(ends, f64::from(step) / 8.0)));
            let furthest =
                samples.map(|it| distance_to_line(it, to)).fold(0.0, f64::max) * 72.0 / sheet.size[0];
            assert!(furthest <= 0.75, "case {case}: {furthest}");
        }
    }
}

#[test]
fn kinds_that_share_a_look_differ_with_no_colour() {
    let square = Shape::Polygon(vec![[10.0, 10.0], [20.0, 10.0], [20.0, 20.0], [10.0, 20.0]]);
    let feature =
        |n: usize| Terrain { kind: format!("Kind {n}"), shape: square.clone(), ..Terrain::default() };
    let map = Map { size: [72.0, 48.0], terrain: (0..14).map(feature).collect(), ..Map::default() };
    let options = Options { low_ink: true, ..Options::default() };
    let svg = map_svg(&Pack { map: Some(map), ..Pack::default() }, &options).unwrap().unwrap().svg;
    // They lie one on another, so only their hatching can make a clipped path differ. The first has none.
    let hatchings = svg.split("<g clip-path").skip(2).filter_map(|it| it.lines().nth(1));
    assert_eq!(hatchings.collect::<HashSet<_>>().len(), 13);
}

#[test]
fn a_kind_has_the_colour_and_corners_that_it_declares() {
    let kind = r##"terrain_kind "Tarn" { look: "water", map_colour: "#102030", map_smooth: no }
        terrain "Blea" { kind: tarn, at: [30, 20], size: [8, 6] }"##;
    let sheet = printed(&Folder::of(format!("{FIELD}{kind}")), "--sheets map");
    assert_eq!((&*sheet.paths[1].stroke, sheet.paths[1].points.len()), ("#102030", 4));
    for (keys, code) in [
        ("troop \"T\" from \"Foot\" { map_symbol: \"hors\" }", "out-of-range"),
        (&kind.replace("#10", "#x"), "bad-colour"),
    ] {
        Folder::of(format!("{FIELD}{keys}")).sabre("check a.sabre").fails(code).says("a.sabre:4");
    }
}

#[test]
fn a_symbol_comes_from_the_unit_its_troop_or_its_last_tag_and_never_from_a_name() {
    use TroopSymbol::{Armour, Foot, Guns, Horse, LightFoot, Other, Ship};
    let folder = Folder::of(
        r#"tag "tracked" { map_symbol: "armour" }
        troop "Cavalry" from "Foot"
        troop "Jäger" from "Foot" { map_symbol: "Light Foot" }
        troop "Guard Jäger" from "Jäger"
        troop "Tank" from "Guns" { tags: +tracked }
        troop "Cannon Fodder" from "Foot" { tags: regular }
        army "A" { edge: south, 1 "Cavalry", 1 "Guard Jäger", 1 "Tank", 1 "Cannon Fodder", 1 "Jäger" { map_symbol: "ship" } }
        army "B" { edge: north, 1 "Horse", 1 "Guns" }"#,
    );
    let symbols =
        |path: &Path| Vec::from_iter(pack_of(path, "map").map.unwrap().units.iter().map(|it| it.symbol));
    assert_eq!(symbols(&folder.path("a.sabre")), [Foot, LightFoot, Armour, Other, Ship, Horse, Guns]);
    let old = symbols(&repository("tests/frozen/ford.bundle.json"));
    assert!(old.contains(&Foot) && !old.contains(&Other), "{old:?}");
}

#[test]
fn numbers_match_the_rosters_and_give_no_sign_of_hidden_units() {
    let pack = pack_of(&repository(MESNIL), "map,rosters");
    let listed = pack.rosters[0].commands.iter().flat_map(|it| &it.units);
    // Four hidden sections, the outpost, the hidden gun and the mortars.
    assert_eq!(Vec::from_iter(listed.filter_map(|it| it.number)), [3, 4, 5, 6, 1, 7, 2]);
    let numbers = pack.map.iter().flat_map(|it| &it.units).filter_map(|it| it.number);
    assert_eq!(Vec::from_iter(numbers), Vec::from_iter([3, 4, 5, 6, 1, 7, 2].into_iter().chain(1..=11)));

    // The enemy's sheet is the same, byte for byte, as if they had been hidden elsewhere under other names.
    let source = String::from_utf8(crate::harness::repository_file(MESNIL)).unwrap();
    let handout = |source: &str| {
        let folder = Folder::of(source);
        printed(&folder, "--army British --sheets map");
        folder.read("map.svg")
    };
    let other = source.replace("StuG", "Tiger").replace("[40, 38]", "[6, 26]");
    let other = other.replace("hidden: yes } }", "hidden: yes }, 2 \"Tank\" { at: [44, 44], hidden: yes } }");
    assert!(other.contains("2 \"Tank\"") && handout(&source) == handout(&other));
}

#[test]
fn a_map_can_be_landscape_or_without_troops_by_flag_or_by_setting() {
    let folder = Folder::of(FIELD);
    let page = |flags: &str| {
        let has_troops = printed(&folder, &format!("--sheets map {flags}")).words().contains(&"1");
        (folder.read("map.svg").contains("width=\"297mm\" height=\"210mm\""), has_troops)
    };
    assert_eq!([page(""), page("--landscape --no-troops")], [(false, true), (true, false)]);
    folder.write("sabre.toml", "[print]\nmap = { landscape = true, troops = false }");
    assert_eq!([page(""), page("--portrait --troops")], [(true, false), (false, true)]);
    folder.sabre("print a.sabre --map-alone -o alone.png").succeeds().says("1 page");
}

#[test]
fn a_picture_lies_under_the_map_and_a_bad_one_is_an_error_at_its_line() {
    let source = |keys: &str| {
        FIELD.replace("36] }", &format!("36], {keys} }}"))
            + r#"terrain "Mere" { kind: river, at: [30, 20], size: [8, 6] }"#
    };
    let picture = crate::harness::repository_file("crates/print/tests/print/sideways.jpg");
    let folder = Folder::of(source("image: \"field.jpg\"")).file("field.jpg", &picture);
    let over = printed(&folder, "--map-alone");
    assert!(folder.read("map.svg").contains("data:image/jpeg"));
    assert!(
        over.paths.iter().filter(|it| it.points.len() > 30).all(|it| it.fill == "none"),
        "no tint hides it"
    );
    folder.write("a.sabre", source("image: \"field.jpg\", map_terrain: no"));
    let bare = printed(&folder, "--map-alone");
    assert!(bare.paths.len() < over.paths.len() && bare.words().contains(&"Mere"));

    folder.write("field.jpg", &picture[..picture.len() - 20]);
    folder.sabre("check a.sabre").fails("bad-picture").says("a.sabre:1");
    Folder::of(source("image: \"lost.png\"")).sabre("print a.sabre").fails("missing-file").says("a.sabre:1");
}
