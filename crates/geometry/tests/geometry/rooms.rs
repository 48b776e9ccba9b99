use sabretache_geometry::{Body, INCH, Point, Shape, room_near};

use crate::{Dice, line, point};

#[test]
fn ties_go_sideways_then_backwards_then_forwards() {
    let square = Body::new(point(5.0, 5.0), 0, INCH, INCH);
    let mut placed = Vec::new();
    for (x, y) in [(5.0, 5.0), (6.0, 5.0), (4.0, 5.0), (5.0, 4.0), (5.0, 6.0)] {
        let body = room_near(&square, point(10.0, 10.0), placed.iter(), |_| true).unwrap();
        assert_eq!(body.at(), point(x, y));
        placed.push(body);
    }
}

#[test]
fn a_body_is_pulled_on_to_the_table_and_into_its_zone() {
    let (size, zone) = (point(40.0, 20.0), Shape::rectangle(point(30.0, 15.0), 6 * INCH, 2 * INCH));
    assert_eq!(room_near(&line(-9.0, 30.0, 0), size, [].iter(), |_| true), Some(line(2.0, 20.0, 0)));
    let in_zone = |body: &Body| body.corners().iter().all(|&corner| zone.contains(corner));
    assert!(room_near(&line(2.0, 1.0, 0), size, [].iter(), in_zone).is_some_and(|body| in_zone(&body)));
    assert_eq!(room_near(&line(2.0, 1.0, 0), size, [].iter(), |_| false), None);
    assert_eq!(room_near(&line(2.0, 1.0, 0), point(3.0, 20.0), [].iter(), |_| true), None);
}

#[test]
fn a_table_fills_completely() {
    let mut placed = Vec::new();
    while let Some(body) = room_near(&line(18.0, 10.0, 0), point(40.0, 60.0), placed.iter(), |_| true) {
        assert!(!placed.iter().any(|other| body.overlaps(other)));
        placed.push(body);
    }
    assert_eq!(placed.len(), 10 * 60);
}

#[test]
fn the_place_is_free_near_and_the_same_from_the_other_side() {
    let size = point(14.0, 12.0);
    let turned = |body: &Body| {
        let at = Point { x: size.x - body.at().x, y: size.y - body.at().y };
        Body::new(at, body.facing() + 180, body.width(), body.depth())
    };
    let mut dice = Dice(9);
    for _ in 0..300 {
        let (body, others) = (dice.body(), [(); 6].map(|()| dice.body()));
        let free = |body: &Body| body.inside(size) && !others.iter().any(|other| body.overlaps(other));
        let found = room_near(&body, size, others.iter(), |_| true).unwrap();
        assert!(free(&found) && found.facing() == body.facing());
        assert_eq!(
            room_near(&turned(&body), size, others.map(|it| turned(&it)).iter(), |_| true),
            Some(turned(&found))
        );
        if body.inside(size) {
            let distance = found.at().distance(body.at());
            let mut sideways = (0..distance - 2000).step_by(1000).flat_map(|step| [step, -step]);
            assert!(!sideways.any(|step| free(&body.moved(body.facing() + 90, step))));
        }
    }
}
