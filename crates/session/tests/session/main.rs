mod cards_only;
mod corrections;
mod hiding;
mod journals;
mod making;
mod properties;
mod replies;
mod saves;
mod umpiring;
mod views;

use std::sync::Arc;

use sabretache_bots::{Bot, Dice};
use sabretache_compiler::STACK;
use sabretache_model::Program;
use sabretache_scenario::{Changes, Depth, Input, NoFiles};
use sabretache_session::{Player, Question, Reply, Session, Setup, Status};

fn compile(input: Input, extra: &str) -> Arc<Program> {
    let input = input.changed(&Changes { extra: Some(extra.to_owned()), ..Changes::default() }).unwrap();
    let link =
        move || input.examine(Depth::Names).sound().unwrap_or_else(|report| panic!("{report}")).program;
    std::thread::Builder::new().stack_size(STACK).spawn(link).unwrap().join().unwrap()
}

fn example(name: &str, extra: &str) -> Arc<Program> {
    compile(Input::find(&NoFiles, name.as_ref(), &Changes::default()).unwrap(), extra)
}

fn pairs(extra: &str) -> Arc<Program> {
    compile(Input::text(include_str!("pairs.sabre")), extra)
}

fn practice_field(extra: &str) -> Arc<Program> {
    example("practice-field", extra)
}

/// A person in the first seat, against a bot.
fn against(bot: Bot, seed: u64) -> Setup {
    Setup { muster: 1, seed, players: vec![Player::Person, Player::Bot(bot)], ..Setup::default() }
}

fn hot_seat(seed: u64) -> Setup {
    Setup { muster: seed, seed, players: vec![Player::Person; 2], ..Setup::default() }
}

/// Any reply that fits the question, or none if the game is over.
fn any_reply(session: &Session, whims: &mut Dice) -> Option<Reply> {
    let question = match session.status() {
        Status::Asking(question) => question,
        Status::Over(_) => return None,
        Status::Faulted(fault) => panic!("{:?}: {fault:#?}", session.setup()),
    };
    Some(match question {
        Question::Decision { groups, .. } => {
            let offers = &groups[whims.whim(groups.len())].offers;
            let offer = &offers[whims.whim(offers.len())];
            let distance = offer.furthest.map(|most| most * whims.whim(5) as f64 / 4.0);
            let turn = offer.sharpest.map(|most| whims.whim(2 * most as usize + 1) as i64 - most);
            Reply::Choice { choice: offer.choice, distance, turn }
        }
        Question::Measurement { answers, .. } if answers.is_empty() => {
            Reply::Length(whims.whim(40) as f64 / 2.0)
        }
        Question::Measurement { answers, .. } => whims.whim(answers.len()).into(),
        Question::Die { sides, .. } => {
            Reply::Die(Some(whims.whim(usize::from(*sides) + 1) as u16).filter(|&n| n > 0))
        }
    })
}

/// Gives so many replies, or as many as the game lasts for.
fn play(session: &mut Session, replies: usize, whims: &mut Dice) {
    for _ in 0..replies {
        let Some(reply) = any_reply(session, whims) else { return };
        session.reply(reply).unwrap();
    }
}

#[track_caller]
fn assert_same(a: &Session, b: &Session) {
    assert_eq!(a.story(), b.story());
    assert_eq!(a.status(), b.status());
    assert_eq!(a.game().describe(), b.game().describe());
    assert!(a.game().state() == b.game().state());
}
