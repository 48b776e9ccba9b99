//! A decision as numbered lists: first who, then what.

use sabretache_model::Measure;
use sabretache_session::{Group, Offer, View};

use super::map::codes;

/// So few choices are shown in one list.
const FEW: usize = 6;

pub enum Entry<'a> {
    /// It leads to a list of its own.
    Group(usize),
    Offer(&'a Offer),
}

pub struct Menu<'a> {
    pub entries: Vec<Entry<'a>>,
    /// What each entry may be typed as.
    pub names: Vec<String>,
    /// What is shown after each name.
    notes: Vec<String>,
}

impl<'a> Menu<'a> {
    /// The first list or, once one has been opened, a group's own.
    pub fn new(view: &View, measure: Measure, groups: &'a [Group], opened: Option<usize>) -> Menu<'a> {
        let (mut menu, codes) = (Menu { entries: vec![], names: vec![], notes: vec![] }, codes(view));
        let is_short = groups.iter().map(|group| group.offers.len()).sum::<usize>() <= FEW;
        let mut shown: Vec<_> = groups.iter().enumerate().collect();
        shown.retain(|(at, _)| opened.is_none_or(|opened| opened == *at));
        shown.sort_by_key(|(_, group)| (group.who.is_some(), group.unit.is_none(), group.unit));
        for (at, group) in shown {
            let code = group.unit.map(|unit| format!("{} ", codes[unit as usize])).unwrap_or_default();
            let who = group.who.as_ref().filter(|_| opened.is_none()).map(|who| format!("{code}{who}"));
            match who {
                Some(who) if !is_short && group.offers.len() > 1 => {
                    menu.add(Entry::Group(at), who, verbs(group))
                }
                who => {
                    for offer in &group.offers {
                        let who = who.as_ref().map(|who| format!("{who}: ")).unwrap_or_default();
                        let target = offer.target.map(|unit| format!(" [{}]", codes[unit as usize]));
                        let name = format!("{who}{}{}", offer.what, target.unwrap_or_default());
                        menu.add(Entry::Offer(offer), name, freedom(offer, measure));
                    }
                }
            }
        }
        menu
    }

    fn add(&mut self, entry: Entry<'a>, name: String, note: String) {
        self.entries.push(entry);
        self.names.push(name);
        self.notes.push(note);
    }

    pub fn text(&self) -> String {
        let line = |(at, (name, note)): (usize, (&String, &String))| match note.is_empty() {
            true => format!("{:>3}. {name}\n", at + 1),
            false => format!("{:>3}. {name}  ({note})\n", at + 1),
        };
        self.names.iter().zip(&self.notes).enumerate().map(line).collect()
    }
}

/// What a group's choices come to, without their targets and amounts.
fn verbs(group: &Group) -> String {
    let mut verbs: Vec<String> = Vec::new();
    for offer in &group.offers {
        let verb = offer.what.split(|c: char| c == ':' || c == '(' || c.is_ascii_digit()).next();
        let verb = verb.unwrap_or_default().trim().to_lowercase();
        if !verb.is_empty() && !verbs.contains(&verb) {
            verbs.push(verb);
        }
    }
    verbs.join(", ")
}

/// The amounts that may be typed after a choice's number.
fn freedom(offer: &Offer, measure: Measure) -> String {
    let length = |most: f64| measure.show((most * measure.micrometres() as f64).round() as i64);
    let limits = [offer.furthest.map(length), offer.sharpest.map(|most| format!("{most}°"))];
    let limits: Vec<String> = limits.into_iter().flatten().collect();
    if limits.is_empty() { String::new() } else { format!("up to {}", limits.join(" and ")) }
}
