//! A game with people and bots in its seats.

use std::sync::Arc;

use sabretache_bots::{Bot, Driver, Muster, MusterRecord, start};
use sabretache_engine::{Attention, Game, Milestone, RuntimeError, Source, Stop};
use sabretache_model::{Field, FieldId, Key, KindId, Program, Storage, Thing, Value};
use sabretache_source::Diagnostic;

use crate::correction::corrected;
use crate::facts::Waiver;
use crate::history::History;
use crate::journal::Record;
use crate::record::{Input, Step};
use crate::rolls::Rolls;
use crate::{Correction, Line, LineKind, Mode, Player, Question, Reply, Setup, View, question};

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Asking(Question),
    /// With the winning seat.
    Over(Option<u32>),
    /// A rule has gone wrong. The game cannot go on, but can be undone or saved.
    Faulted(RuntimeError),
}

/// Everything that changes as a game is played, bar its record.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub game: Game,
    driver: Driver,
    rolls: Rolls,
}

/// The start of the game or of a turn, or a bookmark.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    pub position: Position,
    /// How long the record and the story were.
    pub steps: usize,
    lines: usize,
}

#[derive(Clone, Debug)]
pub struct Session {
    setup: Setup,
    now: Position,
    status: Status,
    story: Vec<Line>,
    pub(crate) record: Record,
    pub(crate) snapshots: Vec<Snapshot>,
    pub(crate) history: History,
    pub(crate) waivers: Vec<Waiver>,
}

impl Session {
    /// Musters the armies, sets the table up, and plays until a person is needed.
    pub fn new(program: Arc<Program>, setup: Setup) -> Session {
        Session::with_muster(program, setup, None)
    }

    /// The same, with the armies as a bundle says that they fell.
    pub fn with_muster(program: Arc<Program>, setup: Setup, record: Option<Arc<MusterRecord>>) -> Session {
        let mut session = Session::unstarted(program, setup, record);
        session.play_on();
        session
    }

    pub(crate) fn unstarted(
        program: Arc<Program>,
        mut setup: Setup,
        record: Option<Arc<MusterRecord>>,
    ) -> Session {
        setup.players.resize(program.sides.len(), Player::Bot(Bot::General));
        let (mut game, driver) =
            start(&program, &Muster { seed: setup.muster, record }, setup.seed, Vec::new());
        let settings = game.settings_mut();
        (settings.listening, settings.noting, settings.turns) = (true, true, setup.turns);
        // Every seat is treated as a person's, so that what is asked does not depend on who plays.
        settings.attention.fill(Attention::Browsing);
        let now = Position { game, driver, rolls: Rolls::default() };
        let snapshots = vec![Snapshot { position: now.clone(), steps: 0, lines: 0 }];
        Session {
            setup,
            now,
            status: Status::Over(None),
            story: Vec::new(),
            record: Record::default(),
            snapshots,
            history: History::default(),
            waivers: Vec::new(),
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game itself, secrets and all. What is shown to a player should come from [`Session::view`].
    pub fn game(&self) -> &Game {
        &self.now.game
    }

    pub(crate) fn noted_rolls(&self) -> &Rolls {
        &self.now.rolls
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The seat whose eyes the question is for: the one that decides, or the owner of a hidden unit that it names.
    pub fn asked(&self) -> Option<u32> {
        match &self.status {
            Status::Asking(Question::Decision { seat, .. }) => Some(*seat),
            Status::Asking(Question::Die { purpose, .. }) => self.game().keeper_of(purpose),
            Status::Asking(Question::Measurement { text, answers }) => {
                self.game().keeper_of(&format!("{text}\n{}", answers.join("\n")))
            }
            _ => None,
        }
    }

    /// The game as one seat knows it or, with none, as it is.
    pub fn view(&self, viewer: Option<u32>) -> View {
        View::of(self.game(), viewer)
    }

    /// The game when its first turn began, with every position: how to set a real table up.
    pub fn opening(&self) -> Option<Game> {
        let mut game = self.snapshots.get(1)?.position.game.clone();
        game.settings_mut().real_table = false;
        Some(game)
    }

    pub fn opening_view(&self, viewer: Option<u32>) -> Option<View> {
        Some(View::of(&self.opening()?, viewer))
    }

    /// Whether either of two seats knows something that the other does not.
    pub fn has_secrets(&self, [a, b]: [u32; 2]) -> bool {
        let (game, program) = (self.game(), self.game().program());
        let is_secret = |(id, field): (FieldId, &Field)| {
            let is_lopsided = |&of: &Thing| game.knows(a, id, of) != game.knows(b, id, of);
            let is_blank = |value: &Value| *value == field.default || *value == Value::list([]);
            let mut lopsided = program.things(field.kind).filter(is_lopsided);
            field.storage == Storage::Track && lopsided.any(|of| !is_blank(game.slot(id, of)))
        };
        (0..).map(FieldId).zip(&program.fields).any(is_secret)
            || self.story.iter().any(|line| line.is_for(Some(a)) != line.is_for(Some(b)))
            || self.view(Some(a)) != View { viewer: Some(a), ..self.view(Some(b)) }
    }

    /// All that has been told so far, to anybody: see [`Line::is_for`]. Undo shortens it.
    pub fn story(&self) -> &[Line] {
        &self.story
    }

    /// The choice that the rules think best, from what the deciding seat knows. They cannot judge a
    /// real table.
    pub fn hint(&self) -> Option<usize> {
        self.game().decision().filter(|_| !self.setup.real_table)?.best(|_| true)
    }

    /// Puts other players in the seats, and plays on if a bot is now to decide.
    pub fn seat(&mut self, players: &[Player]) {
        self.setup.players.iter_mut().zip(players).for_each(|(seat, player)| *seat = *player);
        if matches!(self.status, Status::Asking(_)) {
            self.play_on();
        }
    }

    /// Answers the question, and plays on to the next. A reply that does not fit changes nothing,
    /// and is refused with a sentence that says why.
    pub fn reply(&mut self, reply: impl Into<Reply>) -> Result<(), String> {
        let Status::Asking(asked) = &self.status else { return Err("The game is over.".into()) };
        let game = &self.now.game;
        let input = match (asked, reply.into()) {
            (Question::Decision { .. }, Reply::Choice { choice, distance, turn }) => {
                Some(Input::Answer(question::answer(game, choice, distance, turn)?))
            }
            (Question::Measurement { .. }, Reply::Choice { choice, .. }) => {
                let answer = game.measurement().and_then(|asked| asked.answers.get(choice));
                Some(Input::Measure(answer.ok_or("There is no such answer.")?.clone()))
            }
            (Question::Measurement { answers, .. }, Reply::Length(number)) if answers.is_empty() => {
                Some(Input::Measure(Value::Length(question::length(game.program(), number)?)))
            }
            (Question::Die { .. }, Reply::Die(None)) => None,
            (Question::Die { sides, .. }, Reply::Die(Some(value))) => match (1..=*sides).contains(&value) {
                true => Some(Input::Outcome(usize::from(value) - 1)),
                false => return Err(format!("A d{sides} shows from 1 to {sides}.")),
            },
            _ => return Err("That does not answer the question.".into()),
        };
        self.step(input, true);
        self.forget_undone();
        self.play_on();
        Ok(())
    }

    /// Takes the only choice, if that is the question, and has dice rolled until something comes of them.
    pub(crate) fn roll(&mut self) -> Result<(), String> {
        let is_die = |status: &Status| matches!(status, Status::Asking(Question::Die { .. }));
        let is_formality = self.game().decision().is_some_and(|decision| decision.choices.len() == 1);
        if !is_die(&self.status) && !is_formality {
            return Err("There is no die to roll.".into());
        }
        let (turn, mut told) = (self.game().turn(), self.story.len());
        self.reply(if is_formality { 0.into() } else { Reply::Die(None) })?;
        told = if is_formality { self.story.len() } else { told };
        while is_die(&self.status)
            && self.game().turn() == turn
            && self.story[told..].iter().all(|line| line.kind == LineKind::Roll)
        {
            self.step(None, false);
            self.play_on();
        }
        Ok(())
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot { position: self.now.clone(), steps: self.record.len(), lines: self.story.len() }
    }

    /// Goes back to a snapshot, in all but the record.
    pub(crate) fn restore(&mut self, Snapshot { position, lines, .. }: Snapshot) {
        self.now = position;
        self.story.truncate(lines);
    }

    /// Makes a correction and records it. One that is refused changes nothing.
    pub(crate) fn take_correction(
        &mut self,
        correction: Correction,
        by: Option<u32>,
        again: Vec<String>,
    ) -> Result<(), String> {
        let (game, lines) = corrected(self.game(), &correction, by, &again)?;
        self.note_answer();
        self.record.push(Step::correction(&game, correction, by, again));
        self.now.game = game;
        self.story.extend(lines);
        Ok(())
    }

    /// Takes recorded steps, or gives the place in the record of the first that does not fit.
    pub(crate) fn replay(&mut self, steps: &[Step]) -> Result<(), usize> {
        for step in steps {
            let is_waiting = matches!(self.run(), Ok(Stop::Chance | Stop::Decision | Stop::Measurement));
            let is_taken = is_waiting
                && match step.corrects() {
                    Some((correction, again)) => self
                        .take_correction(correction.clone(), step.seat(self.game()), again.to_vec())
                        .is_ok(),
                    None => step.input(self.game()).is_some_and(|input| self.step(Some(input), step.asked)),
                };
            if !is_taken {
                return Err(self.record.len());
            }
        }
        Ok(())
    }

    pub(crate) fn play_on(&mut self) {
        let began = self.record.iter().rposition(|step| step.asked).unwrap_or(0);
        self.status = loop {
            match self.run() {
                Err(fault) => break Status::Faulted(fault),
                Ok(Stop::End(winner)) => {
                    self.story.push(Line::result(self.game(), winner));
                    break Status::Over(winner);
                }
                Ok(_) => {}
            }
            let Position { game, driver, .. } = &self.now;
            if let Some(question) = self.needs_a_person().then(|| Question::of(game, &self.story)).flatten() {
                let Some(waived) = self.waived(&question) else { break Status::Asking(question) };
                self.step(Some(waived), false);
                continue;
            }
            let unattended =
                self.record.len() - self.snapshots.last().map_or(0, |last| last.steps).max(began);
            if unattended as u64 > driver.patience {
                break Status::Faulted(driver.never_ends(game));
            }
            self.step(None, false);
        };
    }

    /// Runs until the game needs something or is over, keeping its story and a snapshot of each turn.
    pub(crate) fn run(&mut self) -> Result<Stop, RuntimeError> {
        loop {
            let stop = self.now.game.run();
            for event in Vec::from_iter(self.now.game.events()) {
                self.now.rolls.hear(&self.now.game, self.record.len(), &event);
                self.story.extend(Line::of(event));
            }
            match stop? {
                Stop::Reached(Milestone::Turn) => {
                    self.story.push(Line::turn(self.game()));
                    self.snapshots.push(self.snapshot());
                }
                stop @ (Stop::Reached(_) | Stop::Returned(_)) => {
                    // Until the first turn, even a real table looks as the scenario says that it does.
                    if stop == Stop::Reached(Milestone::SetUp) {
                        self.go_to_the_table();
                    }
                    if let Some(error) = self.game().complaints().iter().find(|said| said.is_error()) {
                        return Err(Box::new(Diagnostic::clone(error)));
                    }
                }
                stop => return Ok(stop),
            }
        }
    }

    fn go_to_the_table(&mut self) {
        let game = &mut self.now.game;
        game.settings_mut().real_table = self.setup.real_table;
        let cards_only = game.program().find_field(KindId::GAME, Key::CardsOnly);
        if let Some(track) = cards_only.filter(|_| self.setup.real_table && self.setup.mode == Mode::Cards) {
            game.set_track(track, Thing::GAME, true.into());
        }
    }

    fn needs_a_person(&self) -> bool {
        let game = self.game();
        match (game.chance(), game.decision()) {
            (Some(chance), _) => {
                self.setup.real_table && game.is_in_play() && matches!(chance.source, Source::Die(_))
            }
            (_, Some(decision)) => {
                !game.is_mustering() && self.setup.players[decision.seat as usize] == Player::Person
            }
            _ => true,
        }
    }

    /// Gives the game an input or, with none, what the dice or the seat's bot say. They have their say
    /// either way, so that after a replay they stand where they stood in the original game.
    pub(crate) fn step(&mut self, input: Option<Input>, asked: bool) -> bool {
        if asked {
            self.note_answer();
        }
        let Position { game, driver, rolls, .. } = &mut self.now;
        let own = match game.decision() {
            Some(decision) => {
                let player = self.setup.players[decision.seat as usize];
                let bot = if let Player::Bot(bot) = player { bot } else { Bot::General };
                driver.bots = vec![bot; decision.seat as usize + 1];
                Input::Answer(driver.choose(game).into())
            }
            // Only a queue of dice can fail, and a session has none.
            None => Input::Outcome(driver.fall(game).unwrap_or(0)),
        };
        let input = input.unwrap_or(own);
        let Some(step) = Step::of(game, &input, asked) else { return false };
        if let (true, Input::Outcome(outcome), Some(chance)) = (asked, &input, game.chance()) {
            let purpose = rolls.awaited(game).unwrap_or_else(|| question::purpose(game));
            let text = format!("{purpose}. The d{} shows {}.", chance.size, outcome + 1);
            self.story.push(Line { kind: LineKind::Roll, only_to: game.keeper_of(&text), text });
        }
        let is_taken = input.give(game);
        if is_taken {
            self.record.push(step);
        }
        is_taken
    }
}
