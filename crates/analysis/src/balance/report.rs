//! A balance in sentences and tables, for the terminal. The page is made of the same.

use sabretache_source::{counted, harmless, listed, one_line, thousands};

use super::{Balance, Fault, Order, Side, Tally, Varied};
use crate::simulate::how_played;
use crate::statistics::sign_test;
use crate::tables::{aligned, bar, percent, wrapped};

impl Tally {
    /// A side's wins, with their margin.
    pub(super) fn shown(&self, side: usize) -> String {
        format!("{} ± {:.0}", percent(self.share(self.wins[side]), 0), (self.margin(side) * 100.0).ceil())
    }

    /// Whether the difference between the sides' wins is more than luck would often make.
    fn is_uneven(&self) -> bool {
        let [most, least] = self.extremes();
        sign_test(self.wins[most], self.wins[least]) < 0.05
    }

    fn in_words(&self) -> String {
        format!("{}: {}.", self.wins_in_words(), self.judgment())
    }

    /// `the wins are Red 60% ± 7 and Blue 40% ± 7`
    pub fn wins_in_words(&self) -> String {
        let wins = self.wins.keys().enumerate().map(|(at, side)| format!("{side} {}", self.shown(at)));
        let draws = (self.draws > 0).then(|| format!(", with {} drawn", percent(self.share(self.draws), 0)));
        format!("the wins are {}{}", listed(wins, "and"), draws.unwrap_or_default())
    }

    /// `it favours Red`
    pub fn judgment(&self) -> String {
        let favoured = self.wins.get_index(self.extremes()[0]).map_or("", |(side, _)| side);
        match self.gap() {
            _ if 2 * self.draws > self.games => "most games decide nothing".to_owned(),
            _ if !self.is_uneven() => format!("it is as fair as {} can show", counted(self.games, "game")),
            ..0.2 => format!("it leans a little to {favoured}"),
            ..0.5 => format!("it favours {favoured}"),
            _ => format!("it is one-sided, for {favoured}"),
        }
    }
}

impl Balance {
    pub(super) fn conclusion(&self) -> String {
        match (self.best.games, self.as_written.games) {
            (0, 0) => "No game was played to its end.".to_owned(),
            (0, _) => {
                format!("The search was not finished. With no plan changed, {}", self.as_written.in_words())
            }
            _ if self.sides.is_empty() => {
                format!("These rules have no plans to try. As the bots play, {}", self.best.in_words())
            }
            _ => format!("Between the best plans found, {}", self.best.in_words()),
        }
    }

    /// What was played, in a few sentences.
    pub(super) fn preamble(&self) -> String {
        let mut text =
            format!("{} games between general bots, from seed {}.", thousands(self.games), self.seed);
        text += &how_played(self.muster, self.printed_muster, &self.switches, self.interrupted);
        if self.faulted > 0 {
            text += &format!(
                " Not counted, since they stopped at a fault: {}.",
                counted(self.faulted, "more game")
            );
        }
        text
    }

    /// The games that the verdict is from.
    pub fn judged(&self) -> &Tally {
        if self.best.games > 0 { &self.best } else { &self.as_written }
    }

    pub(super) fn method(&self) -> String {
        let Tally { games, seed, .. } = self.judged();
        format!(
            "That is from {}, from seed {seed}, which took no part in the search. Margins are of 95%.",
            counted(*games, "game")
        )
    }

    /// A row for each way of winning, and its share of the games.
    pub fn ways(&self) -> impl Iterator<Item = (Vec<String>, f64)> {
        let tally = self.judged();
        tally.ways.iter().map(|way| {
            let share = tally.share(way.games);
            (vec![way.side.clone(), way.how.clone(), percent(share, 0)], share)
        })
    }

    /// How each side does with other plans against the enemy's best, under a heading.
    pub fn alternatives(&self) -> Vec<Vec<String>> {
        let row = |(at, side): (usize, &Side)| {
            let cell = |tally: &Tally, is_best: bool| match tally.games {
                0 if is_best => "the same".to_owned(),
                0 => "not played".to_owned(),
                _ => tally.shown(at),
            };
            let (written, worst) = (side.orders.is_empty(), side.orders == side.worst_orders);
            vec![
                side.name.clone(),
                cell(&self.best, false),
                cell(&side.as_written, written),
                cell(&side.worst, worst),
            ]
        };
        let heading = ["", "best plans", "as written", "worst tried"].map(String::from).to_vec();
        let rows = Vec::from_iter(self.sides.iter().enumerate().filter(|_| self.best.games > 0).map(row));
        if rows.is_empty() { rows } else { [vec![heading], rows].concat() }
    }

    pub fn what_plans_are_worth(&self) -> String {
        let span = |(at, side): (usize, &Side)| {
            let others = [&side.as_written, &side.worst].into_iter().filter(|tally| tally.games > 0);
            let worst = others.min_by(|a, b| a.share(a.wins[at]).total_cmp(&b.share(b.wins[at])))?;
            let gain = self.best.share(self.best.wins[at]) - worst.share(worst.wins[at]);
            Some(match self.best.margin(at).hypot(worst.margin(at)) {
                margin if gain <= margin => format!(
                    "For {}, the choice of plan makes no difference that these games can show.",
                    side.name
                ),
                margin => format!(
                    "For {}, the choice of plan is worth {:.0} ± {:.0} games in 100.",
                    side.name,
                    gain * 100.0,
                    margin * 100.0
                ),
            })
        };
        let mut sentences = Vec::from_iter(self.sides.iter().enumerate().filter_map(span));
        sentences.push(format!("With neither side's plans changed, {}", self.as_written.in_words()));
        sentences.join(" ")
    }

    /// A row for each command that the best plans change.
    pub fn orders(&self) -> Vec<Vec<String>> {
        let rows = |side: &Side| {
            let row =
                |Order { command, text }: &Order| vec![side.name.clone(), command.clone(), text.clone()];
            let unchanged = vec![
                side.name.clone(),
                String::new(),
                "Nothing was found to better what it does already.".into(),
            ];
            Vec::from_iter(side.orders.iter().map(row).chain(side.orders.is_empty().then_some(unchanged)))
        };
        self.sides.iter().flat_map(rows).collect()
    }

    pub(super) fn fault_lines(&self) -> Vec<String> {
        let line = |Fault { faulted, value, .. }: &Fault| {
            let setting = value
                .zip(self.varied.as_ref())
                .map(|(value, varied)| format!(" with {} at {value}", varied.name));
            let (games, seed) = (counted(faulted.games, "game"), faulted.seeds.first().unwrap_or(&0));
            format!(
                "{games}{} at {}: {} The first had seed {seed}.",
                setting.unwrap_or_default(),
                faulted.place,
                faulted.message
            )
        };
        self.faults.iter().map(line).collect()
    }
}

impl Varied {
    pub(super) fn conclusion(&self) -> String {
        let Some(fairest) = self.points.iter().find(|point| Some(point.value) == self.fairest) else {
            return "No value was played.".to_owned();
        };
        let others =
            self.points.iter().filter(|point| point.value != fairest.value && !point.tally.is_uneven());
        let others = Vec::from_iter(others.map(|point| point.value.to_string()));
        let rest = match fairest.tally.is_uneven() {
            true => " No value that was tried is fair.".to_owned(),
            false if others.is_empty() => String::new(),
            false => format!(" For all that these games show, {} may be fair too.", listed(others, "and")),
        };
        format!(
            "The fairest value of {} is {}, where {}{rest}",
            self.name,
            fairest.value,
            fairest.tally.in_words()
        )
    }

    /// A heading, and then a row for each value with the first side's share of the games that were won.
    pub(super) fn rows(&self) -> (Vec<String>, Vec<(Vec<String>, &Tally)>) {
        let sides = self.points.iter().take(1).flat_map(|point| point.tally.wins.keys().cloned());
        let rows = self.points.iter().map(|point| {
            let wins = (0..point.tally.wins.len()).map(|side| point.tally.shown(side));
            ([point.value.to_string()].into_iter().chain(wins).collect(), &point.tally)
        });
        ([self.name.clone()].into_iter().chain(sides).collect(), rows.collect())
    }
}

/// The first side's share as a bar, with a mark at one half.
fn against_half(tally: &Tally) -> String {
    let share = tally.share(tally.wins[0]);
    format!("{:20}|{}", bar(2.0 * share, 20), bar(2.0 * share - 1.0, 20))
}

pub fn as_text(balance: &Balance) -> String {
    let mut text = format!("{}\n{}", one_line(&balance.scenario), wrapped(&balance.preamble(), ""));
    let mut section = |title: &str, body: String| {
        if !body.is_empty() {
            text += &format!("\n{}\n{body}", one_line(title));
        }
    };
    let method = if balance.judged().games > 0 { wrapped(&balance.method(), "  ") } else { String::new() };
    section("How fair it is", wrapped(&balance.verdict, "  ") + &method);
    let ways = balance.ways().map(|(cells, share)| [cells, vec![bar(share, 30)]].concat());
    section("How the games were won", aligned(ways, "llrl"));
    if !balance.alternatives().is_empty() {
        let body =
            aligned(balance.alternatives(), "lr") + "\n" + &wrapped(&balance.what_plans_are_worth(), "  ");
        section("How much the plans matter: each side's wins against the other's best", body);
    }
    if let Some(varied) = &balance.varied {
        let (heading, rows) = varied.rows();
        let sides = format!("{}l", "r".repeat(heading.len()));
        let rows = rows.into_iter().map(|(cells, tally)| [cells, vec![against_half(tally)]].concat());
        let body =
            aligned([heading].into_iter().chain(rows), &sides) + "\n" + &wrapped(&varied.conclusion(), "  ");
        section(&format!("Varying {}, with the same plans and the same dice", varied.name), body);
    }
    section(
        if balance.best.games > 0 { "The best plans" } else { "The best plans so far" },
        aligned(balance.orders(), "l"),
    );
    section(
        "The same as source, for --with or for the scenario's own file",
        balance.source.lines().map(|line| format!("  {}\n", harmless(line))).collect(),
    );
    section("Faults", balance.fault_lines().iter().map(|line| wrapped(line, "  ")).collect());
    text
}
