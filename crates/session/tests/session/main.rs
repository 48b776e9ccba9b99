mod properties;
mod replies;
mod saves;
mod views;

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use sabretache_bots::{Bot, Dice};
use sabretache_compiler::{Address, Project, Request, Root, STACK, World};
use sabretache_model::Program;
use sabretache_session::{Player, Question, Reply, Session, Setup, Status};

/// Some files, and the bundled supplements.
struct Files(Vec<(&'static str, &'static [u8])>);

impl World for Files {
    fn read(&self, address: &Address) -> io::Result<Cow<'_, [u8]>> {
        let bundled = || self.bundled().into_iter().map(|(path, text)| (path, text.as_bytes())).collect();
        let files: Vec<(&str, &[u8])> =
            if address.root == Root::Bundled { bundled() } else { self.0.clone() };
        let found = files.into_iter().find(|(path, _)| *path == address.path);
        found.map(|(_, bytes)| bytes.into()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn name(&self, address: &Address) -> String {
        address.path.clone()
    }

    fn libraries(&self) -> usize {
        0
    }

    fn bundled(&self) -> Vec<(&str, &str)> {
        sabretache_supplements::files()
    }
}

fn compile(files: Vec<(&'static str, &'static [u8])>, extra: &str) -> Arc<Program> {
    let mut request = Request::new(Address::new(Root::Scenario, "scenario.sabre"));
    request.extra = Some(extra.to_owned());
    let link = move || Project::load(&Files(files), &request).link();
    let linked = std::thread::Builder::new().stack_size(STACK).spawn(link).unwrap().join().unwrap();
    assert!(linked.is_sound(), "{:#?}", linked.diagnostics);
    Arc::new(linked.program)
}

fn pairs(extra: &str) -> Arc<Program> {
    compile(vec![("scenario.sabre", include_bytes!("pairs.sabre"))], extra)
}

fn practice_field(extra: &str) -> Arc<Program> {
    compile(sabretache_examples::files("practice-field").unwrap(), extra)
}

fn duel() -> Arc<Program> {
    compile(sabretache_examples::files("en-garde-duel").unwrap(), "")
}

fn metz() -> Arc<Program> {
    compile(sabretache_examples::files("metz-1870").unwrap(), "")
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
