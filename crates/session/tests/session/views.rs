use sabretache_bots::Bot;
use sabretache_session::{PileView, Session, View};

use crate::{against, hot_seat, pairs, practice_field};

fn hand(view: &View, seat: usize) -> &PileView {
    view.seats[seat].piles.iter().find(|pile| pile.name == "hand").unwrap()
}

fn labels(view: &View, seat: usize) -> Vec<&str> {
    view.seats[seat].tracks.iter().map(|reading| &*reading.label).collect()
}

#[test]
fn a_seat_sees_its_own_secrets_and_counts_the_others_cards() {
    let session = Session::new(pairs(""), hot_seat(1));
    let seen = |view: &View, seat| hand(view, seat).cards.iter().map(|card| card.count).sum::<usize>();
    let (anne, ben, umpire) = (session.view(Some(0)), session.view(Some(1)), session.view(None));
    assert_eq!([seen(&anne, 0), seen(&anne, 1), seen(&umpire, 0), seen(&umpire, 1)], [3, 0, 3, 3]);
    assert_eq!(hand(&anne, 1).count, Some(3));
    assert_eq!((labels(&anne, 0), labels(&anne, 1)), (vec!["Score", "Wager"], vec!["Score"]));
    assert_eq!((anne.seats[0].briefing.as_deref(), &ben.seats[0].briefing), (Some("Play high."), &None));
    assert_eq!((anne.piles[0].count, anne.piles[0].cards.len()), (Some(24 - 6), 0));
    assert_eq!(anne.size, None);
    assert!(session.has_secrets([0, 1]));
}

#[test]
fn a_secret_count_is_not_shown() {
    let program = pairs("amend pile hand { count_seen_by: owner }");
    let view = Session::new(program, hot_seat(1)).view(Some(0));
    assert_eq!((hand(&view, 0).count, hand(&view, 1).count), (Some(3), None));
}

#[test]
fn a_private_line_is_told_to_one_seat() {
    let session = Session::new(pairs(""), hot_seat(1));
    let wagers = |viewer| {
        session.story().iter().filter(|line| line.is_for(viewer) && line.text.contains("wager")).count()
    };
    assert_eq!([wagers(Some(0)), wagers(Some(1)), wagers(None)], [1, 1, 2]);
}

#[test]
fn units_stand_where_the_scenario_puts_them() {
    let mut setup = against(Bot::Idle, 1);
    let view = Session::new(practice_field(""), setup.clone()).view(Some(0));
    assert_eq!(view.size, Some([48.0, 36.0]));
    let blue = view.units.iter().find(|unit| unit.name == "Blue Foot 1").unwrap();
    let [left, right, ..] = blue.corners.unwrap();
    assert_eq!((blue.facing, (left[0] + right[0]) / 2.0, left[1]), (Some(180), 12.0, 30.0));
    assert!(left[0] > right[0], "facing south, its left is to the east");

    setup.real_table = true;
    let view = Session::new(practice_field(""), setup).view(Some(0));
    assert!(view.size.is_none() && view.units.iter().all(|unit| unit.on_table && unit.corners.is_none()));
}
