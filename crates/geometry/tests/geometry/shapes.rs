use sabretache_geometry::{INCH, Point, Shape};

use crate::{Dice, inches, line, point, slow};

fn horseshoe() -> Shape {
    let corners = [(0, 0), (10, 0), (10, 10), (8, 10), (8, 2), (2, 2), (2, 10), (0, 10)];
    Shape::outline(&corners.map(|(x, y)| point(x.into(), y.into())))
}

/// A star, which is usually concave, or a winding path.
fn any_shape(dice: &mut Dice) -> Shape {
    if dice.below(2) == 0 {
        return Shape::path(&[dice.point(), dice.point(), dice.point()], 2000 + dice.below(INCH));
    }
    let (middle, step) = (dice.point(), dice.pick(&[40, -40]));
    let points: Vec<Point> =
        (0..9).map(|index| middle.moved(index * step, 5000 + dice.below(4 * INCH))).collect();
    Shape::outline(&points)
}

#[test]
fn a_horseshoe_is_hollow() {
    let (wood, unit) = (horseshoe(), line(5.0, 8.0, 180));
    assert!(
        wood.contains(wood.centre()) && wood.contains(point(2.0, 5.0)) && !wood.contains(point(5.0, 5.0))
    );
    assert_eq!((wood.distance(&unit), wood.distance_to(point(5.0, 6.0))), (INCH, 3 * INCH));
    assert_eq!(
        [180, 90, 0].map(|way| wood.run_to(&unit, way, 20 * INCH)),
        [Some(6 * INCH), Some(INCH), None]
    );
    assert_eq!(wood.run_to(&unit.moved(90, INCH), 0, 20 * INCH), None, "sliding along its edge");
    assert!(
        !wood.crosses(point(5.0, 2.0), point(5.0, 20.0)) && !wood.crosses(point(0.0, -1.0), point(0.0, 11.0))
    );
    assert!(
        wood.crosses(point(2.0, 20.0), point(2.0, 0.0)) && wood.crosses(point(1.0, 3.0), point(3.0, 1.0))
    );
    assert_eq!(wood.distance_to_shape(&Shape::path(&[point(5.0, 6.0), point(5.0, 20.0)], INCH)), inches(2.5));
    assert_eq!(wood.distance_to_shape(&Shape::rectangle(point(5.0, 5.0), 30 * INCH, 30 * INCH)), 0);
}

#[test]
fn centres_and_bounds() {
    let field = Shape::rectangle(point(5.0, 6.0), 4 * INCH, 2 * INCH);
    assert_eq!((field.centre(), field.bounds()), (point(5.0, 6.0), (point(3.0, 5.0), point(7.0, 7.0))));
    let road = Shape::path(&[point(0.0, 0.0), point(6.0, 0.0), point(6.0, 2.0)], 2 * INCH);
    assert_eq!((road.centre(), road.bounds()), (point(4.0, 0.0), (point(-1.0, -1.0), point(7.0, 3.0))));
}

#[test]
fn measurements_agree_with_sampling() {
    let mut dice = Dice(7);
    for _ in 0..300 {
        let (shape, body, spot, end) = (any_shape(&mut dice), dice.body(), dice.point(), dice.point());
        let (edge, radius) = match shape.path_width() {
            Some(width) => (slow::along(shape.points()), width as f64 / 2.0),
            None => (slow::round(shape.points()), 0.0),
        };
        let within =
            |at: Point| shape.path_width().is_none() && slow::encloses(shape.points(), slow::place(at));
        let gap = if within(body.centre()) { -1e9 } else { slow::nearest(&body, &edge) - radius };
        assert!((shape.distance(&body) as f64 - gap.max(0.0)).abs() < 750.0, "{shape:?} {body:?}");
        assert!(gap.abs() < 500.0 || shape.overlaps(&body) == (gap < 0.0), "{shape:?} {body:?}");

        let (x, y) = slow::place(spot);
        let nearest = edge.iter().map(|place| (place.0 - x).hypot(place.1 - y)).fold(f64::INFINITY, f64::min);
        let expected = if within(spot) { 0.0 } else { (nearest - radius).max(0.0) };
        assert!((shape.distance_to(spot) as f64 - expected).abs() < slow::STEP);
        assert!(shape.contains(shape.centre()));

        let samples = slow::along(&[spot, end]).into_iter().map(|(x, y)| Point { x: x as i32, y: y as i32 });
        let inside = samples.filter(|&sample| shape.contains(sample)).count();
        assert!(
            (1..15).contains(&inside) || shape.crosses(spot, end) == (inside > 0),
            "{shape:?} {spot:?} {end:?}"
        );
    }
}

#[test]
fn slides_stop_at_the_edge() {
    let mut dice = Dice(8);
    for _ in 0..1500 {
        let (shape, body, heading, length) =
            (any_shape(&mut dice), dice.body(), dice.heading(), dice.below(9 * INCH));
        let run = shape.run_to(&body, heading, length);
        if shape.overlaps(&body) {
            assert_eq!(run, Some(0));
            continue;
        }
        let end = run.unwrap_or(length);
        assert!((0..end).step_by(4000).chain([end]).all(|step| !shape.overlaps(&body.moved(heading, step))));
        if run.is_some() {
            let stopped = body.moved(heading, end);
            assert!(end <= length && shape.distance(&stopped) == 0);
            assert_eq!(shape.run_to(&stopped, heading + 180, end), None);
        }
    }
}
