use sabretache_geometry::{Aspect, Body, INCH, Point, Shape, clear_run, room_near, turn};

use crate::{Dice, inches, line, point, slow};

#[test]
fn headings_agree_with_trigonometry() {
    for heading in -360..720 {
        let (sin, cos) = f64::from(heading).to_radians().sin_cos();
        let end = Point::default().moved(heading, 2_000_000_000);
        assert_eq!(slow::place(end), ((sin * 2e9).round(), (cos * 2e9).round()));
        assert_eq!(Point::default().bearing(end), heading.rem_euclid(360));
    }
    assert_eq!(point(1.0, 1.0).bearing(point(1.0, 1.0)), 0);
    assert_eq!(point(1.0, 1.0).distance(point(4.0, 5.0)), 5 * INCH);
    assert_eq!(
        [turn(350, 10), turn(10, 350), turn(0, 180), turn(180, 0), turn(0, 181)],
        [20, -20, 180, 180, -179]
    );
}

#[test]
fn wheels_keep_a_corner_and_pivots_the_centre() {
    assert_eq!(line(10.0, 10.0, 0).wheeled(90), line(12.0, 12.0, 90));
    assert_eq!(line(10.0, 10.0, 0).wheeled(-90), line(8.0, 12.0, 270));
    assert_eq!(line(10.0, 10.0, 0).pivoted(180), line(10.0, 9.0, 180));
    let mut dice = Dice(1);
    for _ in 0..500 {
        let (body, degrees) = (dice.body(), dice.heading());
        assert!(body.wheeled(degrees).corners()[1].distance(body.corners()[1]) <= 2);
        assert!(body.wheeled(-degrees).corners()[0].distance(body.corners()[0]) <= 2);
        assert!(body.pivoted(degrees).centre().distance(body.centre()) <= 2);
    }
}

#[test]
fn distances_agree_with_sampling() {
    let mut dice = Dice(2);
    for _ in 0..500 {
        let (a, b, from, to) = (dice.body(), dice.body(), dice.point(), dice.point());
        let (gap, distance) = (slow::gap(&a, &b), a.distance(&b));
        assert_eq!(distance, b.distance(&a));
        assert!(a.within(&b, distance) && !a.within(&b, distance - 1));
        if gap > 510.0 {
            assert!((gap - distance as f64).abs() < 3.0 && !a.touches(&b) && !a.overlaps(&b), "{a:?} {b:?}");
        } else if gap < -210.0 {
            assert!(a.touches(&b) && a.overlaps(&b), "{a:?} {b:?}");
        }
        assert!((a.distance_to(to) as f64 - slow::signed_distance(&a, slow::place(to)).max(0.0)).abs() < 1.0);
        let miss = slow::nearest(&a, &slow::along(&[from, to]));
        assert!(miss.abs() < slow::STEP || a.blocks(from, to) == (miss < 0.0), "{a:?} {from:?} {to:?}");
    }
}

#[test]
fn arcs_agree_with_sampling() {
    let mut dice = Dice(3);
    for _ in 0..1000 {
        let (a, b, degrees) = (dice.body(), dice.body(), dice.pick(&[0, 10, 45, 89, 90, 91, 135, 170]));
        let seen = |place: slow::Place, margin: f64| {
            let (x, y) = slow::view(&a, place);
            let (aside, y) = (x.abs() - a.width() as f64 / 2.0 + margin, y - margin);
            if aside <= 0.0 { y > 0.0 } else { aside.atan2(y).to_degrees() <= f64::from(degrees) }
        };
        let edge = slow::round(&b.corners());
        let [surely, perhaps] = [2000.0, -2000.0].map(|margin| edge.iter().any(|&place| seen(place, margin)));
        assert!(surely != perhaps || a.in_arc(&b, degrees) == surely, "{a:?} {b:?} {degrees}");
        assert_eq!(a.point_in_arc(b.at(), degrees), seen(slow::place(b.at()), 0.0));
        assert!(a.in_arc(&b, 180));
    }
}

#[test]
fn neighbours_in_a_line_stay_out_of_each_others_way() {
    for facing in 0..360 {
        let mut left = line(0.0, 0.0, facing);
        let mut right = left.moved(facing + 90, 4 * INCH);
        for step in 1..60 {
            assert_eq!(left.run_to(facing, INCH, &right), None);
            left = left.moved(facing, 2 * step * 37);
            right = right.moved(facing, step * 37).moved(facing, step * 37);
            assert!(left.touches(&right) && !left.overlaps(&right));
            assert!(!left.front_touches(&right) && !right.front_touches(&left) && !left.in_arc(&right, 90));
        }
        assert!(!left.front_touches(&right.moved(facing, INCH / 2)));
    }
}

#[test]
fn m3_fronts_touch_squarely_or_by_a_corner() {
    let red = line(10.0, 10.0, 0);
    assert_eq!(red.frontage_touching(&line(10.0, 10.0, 180)), 4 * INCH);
    assert_eq!(red.frontage_touching(&line(13.0, 10.0, 180)), INCH);
    assert_eq!(red.frontage_touching(&line(10.0, 12.0, 90)), INCH);
    assert_eq!(red.frontage_touching(&line(10.0, 10.1, 180)), 0);
    assert!(!red.front_touches(&line(14.0, 10.0, 180)), "corner to corner");
    assert!(!line(10.0, 12.0, 90).front_touches(&line(8.0, 10.0, 0).moved(270, INCH)));
    assert!(!red.front_touches(&line(10.0, 9.0, 0)) && line(10.0, 9.0, 0).front_touches(&red));
    let slanting = line(10.0, 10.0, 180).wheeled(-30).moved(0, 3 * INCH);
    let (run, _) = slanting.run_to(150, 9 * INCH, &red).unwrap();
    assert!(slanting.moved(150, run).front_touches(&red));
}

#[test]
fn m6_aspect_follows_the_centre_and_the_angle() {
    let defender = Body::new(point(0.0, 0.0), 0, 4 * INCH, 8 * INCH);
    let attack = |target: Point, facing: i32| {
        let start = Body::new(target.moved(facing, -20 * INCH), facing, INCH, INCH);
        let contact = start.moved(facing, start.run_to(facing, 30 * INCH, &defender).unwrap().0);
        assert!(contact.front_touches(&defender));
        contact.aspect(&defender)
    };
    for side in [1, -1] {
        let flank = point(-2.0 * f64::from(side), -4.0);
        let aspects = [44, 45, 90, 135, 136].map(|facing| attack(flank, facing * side));
        assert_eq!(aspects, [Aspect::Rear, Aspect::Flank, Aspect::Flank, Aspect::Flank, Aspect::Front]);
    }
    assert_eq!(attack(point(0.0, 0.0), 180), Aspect::Front);
    assert_eq!(attack(point(0.0, -8.0), 0), Aspect::Rear);
    let by_the_corner = [0.1, 0.0, -0.1].map(|y| attack(point(-2.0, y), 90));
    assert_eq!(by_the_corner, [Aspect::Front, Aspect::Front, Aspect::Flank]);
    let far_off = [line(30.0, 1.0, 180), line(30.0, -4.0, 0), line(0.0, -30.0, 180)];
    assert_eq!(far_off.map(|body| body.aspect(&defender)), [Aspect::Front, Aspect::Flank, Aspect::Rear]);
}

#[test]
fn slides_agree_with_small_steps() {
    let mut dice = Dice(4);
    for _ in 0..3000 {
        let (a, b, length) = (dice.body(), dice.body(), dice.below(10 * INCH));
        let heading = if dice.below(2) == 0 { a.facing() } else { dice.heading() };
        let run = a.run_to(heading, length, &b);
        for step in (0..length).step_by(3000).chain([length]) {
            let overlaps = a.moved(heading, step).overlaps(&b);
            assert!(
                !overlaps || run.is_some_and(|(meets, clear)| (meets..clear).contains(&step)),
                "{a:?} {b:?}"
            );
        }
        let Some((meets, clear)) = run else { continue };
        let (near, far) = (a.moved(heading, meets), a.moved(heading, clear));
        assert!(meets <= length && far.touches(&b) && !far.overlaps(&b));
        if !a.overlaps(&b) {
            assert!(near.touches(&b) && !near.overlaps(&b));
            assert!(near.run_to(heading, length, &b).is_some_and(|(again, _)| again < 100));
            assert_eq!(near.run_to(heading + 180, length, &b), None);
            assert!(heading != a.facing() || near.front_touches(&b), "{near:?} {b:?}");
        }
    }
}

#[test]
fn a_body_can_back_away_from_any_depth_that_is_not_an_overlap() {
    let (enemy, wood) = (line(0.0, 0.0, 180), Shape::rectangle(point(0.0, 1.0), 4 * INCH, 2 * INCH));
    for depth in 0..=200 {
        let body = line(0.0, 0.0, 0).moved(0, depth);
        assert_eq!((body.run_to(180, INCH, &enemy), wood.run_to(&body, 180, INCH)), (None, None), "{depth}");
        assert_eq!((body.run_to(0, INCH, &enemy).unwrap().0, wood.run_to(&body, 0, INCH)), (0, Some(0)));
    }
}

#[test]
fn the_table_has_edges() {
    let (size, body) = (point(20.0, 10.0), line(2.0, 1.0, 0));
    assert!(body.inside(size) && !body.moved(270, 300).inside(size));
    assert_eq!([0, 90, 180, 270].map(|way| body.run_to_edge(way, size)), [9 * INCH, 16 * INCH, 0, 0]);
    assert_eq!(body.run_to_edge(60, size), 18 * INCH);
}

#[test]
fn a_run_passes_through_friends_but_does_not_end_on_them() {
    let (enemy, friends) = ([line(0.0, 9.5, 180)], [line(0.0, 3.0, 0), line(1.0, 4.5, 0), line(0.0, 9.0, 0)]);
    let run = |length| clear_run(&line(0.0, 0.0, 0), 0, inches(length), enemy.iter(), friends.iter());
    assert_eq!(
        [-1.0, 1.0, 2.5, 5.0, 5.5, 7.0, 20.0].map(run),
        [0.0, 1.0, 2.0, 2.0, 5.5, 7.0, 8.0].map(inches)
    );
}

#[test]
fn a_mirror_changes_nothing() {
    let flip = |point: Point| Point { x: 254_001 - point.x, y: point.y };
    let mirror = |body: &Body| Body::new(flip(body.at()), -body.facing(), body.width(), body.depth());
    let measure = |a: &Body, b: &Body, heading| {
        (a.distance(b), a.aspect(b), a.in_arc(b, 30), a.frontage_touching(b), a.run_to(heading, 9 * INCH, b))
    };
    let mut dice = Dice(5);
    for _ in 0..3000 {
        let (a, b, heading, length) = (dice.body(), dice.body(), dice.heading(), dice.below(INCH));
        assert_eq!(mirror(&a.moved(heading, length)), mirror(&a).moved(-heading, length));
        assert_eq!(mirror(&a.wheeled(heading)), mirror(&a).wheeled(-heading));
        assert_eq!(mirror(&a.pivoted(heading)), mirror(&a).pivoted(-heading));
        assert_eq!(turn(a.at().bearing(b.at()), -flip(a.at()).bearing(flip(b.at()))), 0);
        assert_eq!(measure(&a, &b, heading), measure(&mirror(&a), &mirror(&b), -heading));
    }
}

#[test]
fn extreme_values_saturate() {
    let (small, large) = ([i32::MIN, -1, 0, 1, 45, 500_000, i32::MAX], [i64::MIN, -1, 0, 1, INCH, i64::MAX]);
    let mut dice = Dice(6);
    for round in 0..2000 {
        let [p, q, size] = [(); 3].map(|()| Point { x: dice.pick(&small), y: dice.pick(&small) });
        let [a, b] = [p, q].map(|at| Body::new(at, dice.pick(&small), dice.pick(&large), dice.pick(&large)));
        let (angle, length) = (dice.pick(&small), dice.pick(&large));
        assert!((-179..=180).contains(&turn(p.x, q.x)) && (0..360).contains(&p.bearing(q)));
        assert_eq!(a.moved(angle, length).wheeled(angle).pivoted(angle).width(), a.width());
        assert!(
            a.distance(&b).min(a.distance_to(q)).min(a.frontage_touching(&b)).min(a.run_to_edge(angle, size))
                >= 0
        );
        assert!((0..=length.max(0)).contains(&clear_run(&a, angle, length, [].iter(), [b].iter())));
        let _ = (a.aspect(&b), a.in_arc(&b, angle), a.within(&b, length), a.blocks(q, size));
        let points = &[p, q, size][..round % 4];
        for shape in
            [Shape::outline(points), Shape::path(points, length), Shape::rectangle(p, length, length)]
        {
            assert!(shape.distance(&a).min(shape.distance_to(q)).min(shape.distance_to_shape(&shape)) >= 0);
            let _ = (shape.run_to(&a, angle, length), shape.crosses(q, size));
        }
        if round % 10 == 0 {
            assert!(room_near(&a, size, [b].iter(), |_| true).is_none_or(|body| body.inside(size)));
        }
    }
}
