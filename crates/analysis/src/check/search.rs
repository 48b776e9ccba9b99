//! Plays the trial games, and then goes back to positions in them to try what did not happen.
//!
//! It only ever picks among the outcomes and the choices that the game itself offers. So every
//! position that it comes to, and every fault, is one that real play can reach.

use std::collections::VecDeque;

use sabretache_bots::{Bot, Dice};
use sabretache_engine::{Coverage, Milestone, RuntimeError, Stop};
use sabretache_model::{FunctionId, KindId, Program, Thing, Value};
use sabretache_source::{Code, Diagnostic};

use super::agenda::{Agenda, Fork, Job, Lane};
use super::forks::Forks;
use super::playthrough::Playthrough;
use super::steering::{Luck, Scope};
use super::targets::Targets;
use super::{TRIALS, Trials};
use crate::simulate::statistics;

// Work is counted in steps of rule code, so that the same faults are found on every computer.
// A game of 25 units between general bots is about three million.

/// What one trial game may take.
const TRIAL: u64 = 20_000_000;
/// What the trials and the search take between them even if every block has run, since one may fault only
/// at some times. The search has at least a fifth of it.
const LEAST: u64 = 12_000_000;
/// Rolls with no more combinations than this are all tried even then: two d20s, or four d6s.
const FEW_COMBINATIONS: usize = 1_300;
/// How long it goes on without coming to new code, while some block has not run.
const PATIENCE: u64 = 40_000_000;
/// How much more than that it may take, while it goes on coming to new code.
const MOST: u64 = 120_000_000;
/// How long one game is played on before another has its turn.
const SLICE: u64 = 400_000;
/// How many bundled chances are played after a fork, to see what comes of it.
const AFTERMATH: usize = 12;
/// A turn that has taken this many actions may be one that never ends, so it is not cut short as soon.
const LONG_TURN: u64 = 2_000;
/// How many values the positions in one lane of the agenda may hold.
const LANE_VALUES: usize = 200_000;

/// Who plays each whole game of the search, in rotation, and how the author's dice are loaded.
const GAMES: [(Bot, Option<usize>); 9] = [
    (Bot::Idle, Some(Luck::HIGHEST)),
    (Bot::Idle, Some(Luck::LOWEST)),
    (Bot::General, Some(Luck::HIGHEST)),
    (Bot::General, Some(Luck::LOWEST)),
    (Bot::Idle, None),
    (Bot::Random, None),
    (Bot::General, None),
    (Bot::Idle, None),
    (Bot::General, None),
];

pub(super) struct Search<'a> {
    trials: &'a Trials<'a>,
    pub coverage: Coverage,
    /// Each with the detours of the most direct game that came to it.
    faults: Vec<(Diagnostic, usize)>,
    targets: Targets,
    forks: Forks,
    agenda: Agenda,
    statistics: Vec<(FunctionId, Option<Thing>)>,
    whims: Dice,
    /// How many whole games have been begun.
    games: usize,
    /// Work that is not steps of rule code.
    overhead: u64,
    /// How many values a position holds, roughly.
    size: usize,
}

pub(super) enum Trial {
    /// To its end, or to a fault.
    Played,
    CutShort {
        turn: u32,
    },
    /// The rules would not let it begin.
    Refused,
}

/// Why a game is no longer being played.
#[derive(Clone, Copy, PartialEq)]
enum Halt {
    Paused,
    /// It has ended, faulted or been refused.
    Over,
}

#[derive(Clone, Copy)]
enum Horizon {
    /// Until so much work has been done in all.
    Work(u64),
    /// Until the author's code is finished with a fork, and the bundled rules come to a decision.
    Aftermath(Fork),
}

impl<'a> Search<'a> {
    pub fn new(trials: &'a Trials) -> Search<'a> {
        let program: &Program = trials.program;
        let cards: u32 = program.piles.iter().flat_map(|pile| &pile.cards).map(|copies| copies.count).sum();
        let size = program.tracks.len() + 6 * cards as usize + 500;
        let own = statistics(program)
            .filter(|(rule, _)| rule.versions.iter().any(|it| !program.sources.is_bundled(it.span)));
        Search {
            trials,
            coverage: Coverage::new(program),
            faults: Vec::new(),
            targets: Targets::new(program),
            forks: Forks::default(),
            agenda: Agenda::new((LANE_VALUES / size).max(2)),
            statistics: own.map(|(rule, seat)| (rule.function, seat)).collect(),
            whims: Dice::new(1),
            games: 0,
            overhead: 0,
            size,
        }
    }

    /// Measuring on the table is not counted in steps, and takes longer the more there is on it.
    fn work(&self) -> u64 {
        let program = self.trials.program;
        let pieces = program.unit_seats.len() + program.kind(KindId::TERRAIN).things.len();
        self.coverage.steps_taken() * (200 + pieces as u64) / 200 + self.overhead
    }

    /// Whether some rule never ends, which would use up every game that came to it.
    pub fn is_stuck(&self) -> bool {
        self.faults.iter().any(|(fault, _)| fault.code == Code::NeverEnds)
    }

    pub fn into_faults(self) -> Vec<Diagnostic> {
        self.faults.into_iter().map(|(fault, _)| fault).collect()
    }

    /// Plays a game as `sabre run` would.
    pub fn trial(&mut self, seed: u64, bot: Bot) -> Trial {
        let (mut play, start) = (self.trials.start(seed, bot, false), self.work());
        let allowed = if self.agenda.is_large && bot != Bot::Idle { TRIAL / 4 } else { TRIAL };
        let mut halt = self.play(&mut play, Horizon::Work(start + allowed));
        while halt == Halt::Paused && play.actions > LONG_TURN && self.work() < start + 10 * TRIAL {
            halt = self.play(&mut play, Horizon::Work(self.work() + SLICE));
        }
        let turn = match halt {
            Halt::Paused => play.game.turn(),
            Halt::Over if play.is_refused() => return Trial::Refused,
            Halt::Over => return Trial::Played,
        };
        self.agenda.is_large = true;
        self.bend(&mut play, None);
        self.agenda.push(Lane::Games, Job { from: play, forks: VecDeque::new() });
        Trial::CutShort { turn }
    }

    /// Works through the agenda until every block has run, or there is no more hope of that. It gives
    /// how many jobs it did.
    pub fn explore(&mut self) -> usize {
        let (start, mut jobs) = (self.work(), 0);
        // Each decision takes longer in a larger battle, and as many are needed.
        let patience = PATIENCE * (self.trials.program.unit_seats.len() as u64 / 40).clamp(1, 8);
        let (mut least, mut hope) = (LEAST.max(start + LEAST / 5), start + patience);
        while !self.is_stuck() && self.work() < start + patience + MOST {
            let (before, progress) = (self.work(), self.coverage.progress());
            let lane = match self.agenda.next_lane() {
                Lane::Own => Lane::Own,
                _ if before >= hope => break,
                lane if before < least || !self.targets.have_all_run(&self.coverage) => lane,
                _ if self.agenda.has_combinations(FEW_COMBINATIONS) => Lane::Combinations,
                _ => break,
            };
            let job = self.agenda.pop(lane).unwrap_or_else(|| self.new_game());
            self.work_on(lane, job);
            jobs += 1;
            let spent = self.work() - before;
            self.agenda.charge(lane, spent);
            if lane == Lane::Own {
                (least, hope) = (least + spent, hope + spent);
            }
            if self.coverage.progress() > progress {
                (least, hope) = (least.max(self.work() + LEAST / 5), self.work() + patience);
            }
        }
        jobs
    }

    fn new_game(&mut self) -> Job {
        let (bot, face) = GAMES[self.games % GAMES.len()];
        self.games += 1;
        self.overhead += self.size as u64;
        let mut from = self.trials.start((TRIALS.len() + self.games) as u64, bot, true);
        self.bend(&mut from, face);
        from.steering.fights_late = bot == Bot::Idle && face.is_none();
        Job { from, forks: VecDeque::new() }
    }

    /// Has a whole game seek out what is of interest, with the author's dice loaded to show a face.
    fn bend(&self, play: &mut Playthrough, face: Option<usize>) {
        play.steering.luck = face.map(|face| Luck { scope: Scope::Own, face });
        play.steering.is_eager = true;
        play.steering.vanguard =
            (self.agenda.is_large && play.driver.bot(0) == Bot::General).then(Default::default);
    }

    fn work_on(&mut self, lane: Lane, mut job: Job) {
        let Some(fork) = job.forks.pop_front() else {
            let progress = self.coverage.progress();
            if self.play(&mut job.from, Horizon::Work(self.work() + SLICE)) == Halt::Over {
                return;
            }
            return match lane {
                Lane::Games => self.agenda.push_front(lane, job),
                _ if self.coverage.progress() > progress => self.agenda.push_front(Lane::Promising, job),
                _ => self.agenda.push(lane, job),
            };
        };
        let play = self.copy(&job.from);
        match lane {
            _ if job.forks.is_empty() => {}
            // Pairs of rolls are finished with before any third is tried.
            Lane::Combinations => self.agenda.push_front(lane, job),
            _ => self.agenda.push(lane, job),
        }
        self.try_fork(lane, play, fork);
    }

    /// Takes a fork, and decides whether the game that comes of it is worth playing on.
    fn try_fork(&mut self, lane: Lane, mut play: Playthrough, fork: Fork) {
        let (site, progress, value) = (play.site(), self.coverage.progress(), play.value(fork.way));
        let is_own_thing = value.thing().is_ok_and(|thing| self.targets.is_own(thing));
        let (is_rolling, is_mustering) = (play.is_rolling(), play.game.is_mustering());
        let is_followed = lane == Lane::Own && (is_own_thing || (is_mustering && !site.is_own));
        // To list orders is most of the work of a game, and only a card is likely to change them.
        if !matches!(value, Value::Card(_)) {
            play.hand_to(Bot::Idle);
        }
        play.steering.luck = fork.then.map(|face| Luck { scope: Scope::Everywhere, face });
        play.steering.is_eager = is_own_thing && is_mustering;
        play.force(fork.way);
        if self.play(&mut play, Horizon::Aftermath(fork)) == Halt::Over {
            return;
        }
        play.steering.luck =
            (is_rolling && site.is_own).then_some(Luck { scope: Scope::At(site), face: fork.way });
        let (lane, bots): (_, &[Bot]) = match lane {
            _ if is_followed || self.coverage.progress() > progress => {
                (Lane::Promising, &[Bot::Idle, Bot::General])
            }
            Lane::Own if fork.then.is_none() => (Lane::Sequels, &[Bot::Idle, Bot::General]),
            Lane::Bundled if fork.then.is_none() && play.game.turn() == 0 => (Lane::Openings, &[Bot::Idle]),
            _ => return,
        };
        play.steering.is_eager = lane == Lane::Promising;
        for &bot in bots {
            let mut from = self.copy(&play);
            from.hand_to(bot);
            let job = Job { from, forks: VecDeque::new() };
            // An idle game is soon over.
            if bot == Bot::Idle && !self.agenda.is_full(lane) {
                self.agenda.push_front(lane, job)
            } else {
                self.agenda.push(lane, job)
            }
        }
    }

    fn copy(&mut self, play: &Playthrough) -> Playthrough {
        self.overhead += self.size as u64;
        play.clone()
    }

    fn play(&mut self, play: &mut Playthrough, horizon: Horizon) -> Halt {
        self.play_until(play, horizon).unwrap_or_else(|mut fault| {
            if play.is_refused() {
                return Halt::Over;
            }
            fault.help = format!("{}\n{}", fault.help, play.route());
            match self
                .faults
                .iter_mut()
                .find(|(other, _)| other.code == fault.code && other.span() == fault.span())
            {
                Some((_, detours)) if *detours <= play.detours() => {}
                Some(known) => *known = (*fault, play.detours()),
                None => self.faults.push((*fault, play.detours())),
            }
            Halt::Over
        })
    }

    fn play_until(&mut self, play: &mut Playthrough, horizon: Horizon) -> Result<Halt, RuntimeError> {
        let mut combinations = if let Horizon::Aftermath(fork) = horizon { fork.combinations } else { 0 };
        let (mut aftermath, start) = (0, self.work());
        while self.come_to_a_fork(play)? {
            let site = play.site();
            let is_fixed = self.trials.is_muster_fixed && play.game.is_mustering();
            self.overhead += 80 + 8 * play.ways() as u64;
            if !is_fixed && !self.trials.program.blocks.is_empty() {
                let copies = self.forks.plan(play, site, combinations, &self.targets, &mut self.agenda);
                self.overhead += (copies * self.size) as u64;
            }
            combinations = 0;
            aftermath += usize::from(!site.is_own);
            let has_arrived = match horizon {
                Horizon::Work(until) => self.work() >= until,
                Horizon::Aftermath(_) => {
                    let is_deciding = !site.is_own && play.game.decision().is_some();
                    is_deciding || aftermath > AFTERMATH || self.work() > start + SLICE / 8
                }
            };
            if has_arrived {
                return Ok(Halt::Paused);
            }
            if is_fixed {
                play.go_on(&self.targets);
            } else {
                play.steer(site, &self.targets, &self.coverage, &mut self.whims);
            }
            if play.actions > play.driver.patience {
                return Err(play.driver.never_ends(&play.game));
            }
        }
        Ok(Halt::Over)
    }

    /// Runs the rules until they wait for a chance or a decision, and says whether they do.
    fn come_to_a_fork(&mut self, play: &mut Playthrough) -> Result<bool, RuntimeError> {
        while play.ways() == 0 {
            let stop = play.game.run_recorded(&mut self.coverage)?;
            play.game.events().for_each(drop);
            match stop {
                Stop::Chance | Stop::Decision => {}
                Stop::Reached(Milestone::Checked | Milestone::SetUp) if play.is_refused() => {
                    return Ok(false);
                }
                Stop::Reached(_) => {
                    play.actions = 0;
                    play.driver.attend(&mut play.game);
                }
                Stop::End(_) | Stop::Returned(_)
                    if let Some(&(rule, seat)) = self.statistics.get(play.statistics) =>
                {
                    play.statistics += 1;
                    play.game.call(rule, seat.map(Value::from).as_slice());
                }
                Stop::End(_) | Stop::Returned(_) | Stop::Measurement => return Ok(false),
            }
        }
        Ok(true)
    }
}
