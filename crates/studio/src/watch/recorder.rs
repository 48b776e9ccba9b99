//! Takes a frame whenever the story has gone on.

use std::collections::HashMap;

use sabretache_engine::Game;
use sabretache_scenario::{Scenario, Troop};
use sabretache_session::{AreaView, Line, LineKind, View};
use serde_json::{Map, Value as Json, json};

use super::figures::figures;
use super::patch::patch;
use super::{Frame, Replay};
use crate::chart::Chart;

pub struct Recorder<'a> {
    scenario: &'a Scenario,
    viewer: Option<u32>,
    replay: Replay,
    /// Those that are in no frame yet.
    lines: Vec<Json>,
    /// The game at the last frame, and all that was shown of it.
    view: Option<View>,
    state: Json,
    /// Each picture's place among the replay's symbols.
    symbols: HashMap<String, usize>,
}

impl<'a> Recorder<'a> {
    pub fn new(scenario: &'a Scenario, viewer: Option<u32>) -> Recorder<'a> {
        let (replay, lines, symbols) = Default::default();
        Recorder { scenario, viewer, replay, lines, view: None, state: json!({}), symbols }
    }

    /// Hears what has happened since the last stop. All that is said in setting up goes into the first frame.
    pub fn watch(&mut self, game: &mut Game) {
        let viewer = self.viewer;
        self.lines
            .extend(game.events().filter(|event| event.is_for(viewer)).filter_map(Line::of).map(compact));
        if !self.lines.is_empty() && self.view.is_some() {
            self.shoot(game);
        }
    }

    pub fn tell(&mut self, game: &Game, line: Line) {
        self.lines.push(compact(line));
        self.shoot(game);
    }

    pub fn shoot(&mut self, game: &Game) {
        let (view, last) = (View::of(game, self.viewer), self.view.take());
        let mut state = json!({ "turn": view.turn, "figures": figures(&view) });
        if view.size.is_some() {
            if last.as_ref().is_none_or(|last| !ground(last).eq(ground(&view))) {
                self.replay.grounds.push(self.scenario.ground_in_play(game).ok().flatten().map(Chart::from));
            }
            state["ground"] = json!(self.replay.grounds.len().saturating_sub(1));
            state["troops"] =
                match last.is_some_and(|last| last.units == view.units && last.leaders == view.leaders) {
                    true => self.state["troops"].clone(),
                    false => self.troops(game).into(),
                };
        }
        self.replay.frames.push(Frame(std::mem::take(&mut self.lines), patch(&self.state, &state)));
        (self.replay.size, self.view, self.state) = (view.size, Some(view), state);
    }

    fn troops(&mut self, game: &Game) -> Map<String, Json> {
        let entry = |Troop { standing, counter }| {
            let symbol = *self.symbols.entry(counter.svg).or_insert_with_key(|svg| {
                self.replay.symbols.push(svg.clone());
                self.replay.symbols.len() - 1
            });
            let mut troop = json!(standing);
            troop["symbol"] = json!(symbol);
            troop["facing"] = json!(hundredths(counter.facing));
            [troop["at"], troop["size"]] = [counter.at, counter.size].map(|pair| json!(pair.map(hundredths)));
            (format!("{} {}", standing.sort, standing.index), troop)
        };
        self.scenario.troops_in_play(game, self.viewer).unwrap_or_default().into_iter().map(entry).collect()
    }

    /// There is always a frame, even of a game that could not be set up.
    pub fn finish(mut self, game: &Game) -> Replay {
        if self.view.is_none() {
            self.shoot(game);
        }
        self.replay
    }
}

/// All of a view that bears on how the ground is drawn.
fn ground(view: &View) -> impl Iterator<Item = impl PartialEq> {
    view.areas.iter().map(|AreaView { name, kind, points, width, .. }| (name, kind, points, width))
}

/// Most lines are plain text that all may read, and are kept as just that.
fn compact(line: Line) -> Json {
    match line {
        Line { kind: LineKind::Report | LineKind::Say, only_to: None, text, .. } => text.into(),
        line => json!(line),
    }
}

/// A length that is short when it is written.
fn hundredths(length: f32) -> f64 {
    (f64::from(length) * 100.0).round() / 100.0
}
