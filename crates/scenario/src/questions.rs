//! Compiles a scenario in the ways that odds and simulations need.

use sabretache_analysis::balance::{Balance, Varied, balance};
use sabretache_analysis::odds::{Odds, Question};
use sabretache_analysis::simulate::{Against, Plan, Playable, Progress, Summary, Workers, simulate};
use sabretache_compiler::Probe;
use sabretache_source::{Code, Diagnostic, fold};

use crate::input::variant_of;
use crate::{Changes, Depth, Input, Report, Scenario, Vary};

impl Input {
    /// The first answer is the main one.
    pub fn odds(&self, question: &Question) -> Result<Vec<Odds>, Report> {
        let link = |probe: Probe| {
            let mut input = self.clone();
            input.request.probe = Some(probe);
            input.request.queries.extend(question.query());
            input.examine(Depth::Names).sound()
        };
        let (source, is_beneath) = (question.probe().to_owned(), question.lies_beneath());
        let probe = Probe { source, is_beneath, is_bundled: true, is_partial: false };
        // Most questions come to little of the rules. One that meets any fault there is put again to them all.
        if let Some(source) = question.narrow_probe()
            && let Ok(part) = link(Probe { source, is_partial: true, ..probe })
            && let Ok(answers) = question.answer(&part.program, &part.muster)
        {
            return Ok(answers);
        }
        let scenario = link(probe.clone()).or_else(|faults| {
            // The probe may fit an author's own copy of the rules, or else this is not a game that it fits.
            match probe.source.is_empty() {
                true => Err(faults),
                false => link(Probe { is_bundled: false, ..probe.clone() })
                    .or_else(|_| link(Probe { source: String::new(), ..probe })),
            }
        })?;
        question.answer(&scenario.program, &scenario.muster).map_err(|fault| scenario.fault(*fault))
    }

    /// Links the scenario with a plan's reports as its queries, for [`Scenario::simulate`].
    pub fn link_for(&self, plan: &Plan) -> Result<Scenario, Report> {
        self.clone().changed(&Changes { queries: plan.reports.clone(), ..Changes::default() })?.link()
    }
}

impl Scenario {
    /// The same scenario with a switch the other way: off if it is on, and otherwise on.
    /// The flag says whether the one given back has it on.
    pub fn toggled(&self, switch: &str) -> Result<(Scenario, bool), Report> {
        let name = variant_of(switch);
        let variants = self.program.switches.iter().map(|on| self.program.declared(on.variant));
        let is_on =
            variants.flat_map(|it| it.aliases.iter().chain([&it.name])).any(|it| fold(it) == fold(name));
        let mut changes = Changes::default();
        match is_on {
            true if switch.contains('{') => {
                let message = format!("\"{name}\" is already switched on, with options of its own.");
                let help = "Give --against just its name. To try other options, give them with --switch.";
                return Err(Diagnostic::error(Code::AlreadyOn, message).help(help).into());
            }
            true => changes.no_switches.push(name.to_owned()),
            false => changes.switches.push(switch.to_owned()),
        }
        Ok((self.input.clone().changed(&changes)?.link()?, !is_on))
    }

    pub fn playable(&self, plan: &Plan) -> Playable {
        Playable {
            program: self.program.clone(),
            muster: self.input.muster.clone(),
            specialized: self.project.link_for_bots(&plan.attention(&self.program)),
        }
    }

    /// Armies are rolled afresh for each game, unless the caller or a bundle has fixed them.
    pub fn simulate(
        &self,
        against: Option<Against>,
        plan: &Plan,
        progress: &Progress,
        workers: Workers,
    ) -> Result<Summary, Report> {
        simulate(&self.playable(plan), against, plan, progress, workers).map_err(|faults| self.faults(faults))
    }

    /// Searches for the best plans, and then plays them at each value of a number if one is to be varied.
    pub fn balance(
        &self,
        plan: &Plan,
        vary: Option<&Vary>,
        progress: &Progress,
        workers: Workers,
    ) -> Result<Balance, Report> {
        let knob = vary.map(|vary| self.knob(&vary.name)).transpose()?;
        let values = || vary.iter().flat_map(|vary| &vary.values).zip(knob.iter().cycle());
        // A value that will not do is better refused now than after the search.
        values().try_for_each(|(&value, knob)| self.turned(knob, value, "")?.link().map(drop))?;
        if plan.turns.is_some() && vary.is_some_and(|vary| fold(&vary.name) == "turns") {
            return Err(Diagnostic::error(Code::WrongCall, "The turns cannot be both fixed and varied.")
                .help("Leave out --turns.")
                .into());
        }

        let mut found =
            balance(&self.playable(plan), plan, progress, workers).map_err(|faults| self.faults(faults))?;
        found.varied = vary
            .filter(|_| !found.interrupted)
            .map(|vary| Varied { name: vary.name.clone(), ..Varied::default() });
        let plan = Plan { seed: plan.seed.wrapping_add(2 * plan.games), ..plan.clone() };
        for (&value, knob) in values() {
            if !found.interrupted {
                let other = self.turned(knob, value, &found.source)?.link()?;
                found
                    .try_value(value, &other.playable(&plan), &plan, progress, workers)
                    .map_err(|faults| other.faults(faults))?;
            }
        }
        Ok(found)
    }
}
