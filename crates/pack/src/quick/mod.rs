//! The quick reference. Its blocks and their words are declared in Sabre, and the compiler says which are still true.

mod changes;
mod enquiry;
mod others;
mod tables;

use std::collections::{BTreeMap, HashMap, HashSet};

use sabretache_engine::RuntimeError;
use sabretache_model::{Gist, Key, KindId, QuickKind, Subject, Thing};
use sabretache_print::{Entry, QuickBlock};
use sabretache_rosters::Scene;
use sabretache_source::{grouped, joined};

use crate::faces::gist;
use changes::Notes;
use enquiry::Enquiry;

/// The label of what a house rule adds.
const ALSO: &str = "Also";

/// The blocks that the game chooses, filled in, less any that is empty. The game need have no armies.
/// There are none if it declares none, as one in an old bundle does not. It fails if an author's own line has a fault.
pub fn quick_reference(scene: &Scene) -> Result<Vec<QuickBlock>, RuntimeError> {
    let program = scene.program();
    let (Some(block_kind), Some(line_kind), Some(choice)) =
        (program.quick_kind(QuickKind::Block), program.quick_kind(QuickKind::Line), program.quick_blocks())
    else {
        return Ok(Vec::new());
    };
    let mut sheet = Sheet {
        scene,
        enquiry: Enquiry::new(scene),
        notes: Notes::new(scene, line_kind),
        adjustments: crate::effects::by_purpose(scene, &|_| true),
        covered: HashSet::new(),
    };
    let gatherer = program.things(block_kind).find(|&it| scene.get(it, Key::Gathers).is_yes());
    let under = |line| scene.get(line, Key::Under).thing().ok().or(gatherer);
    let lines: HashMap<_, _> =
        grouped(in_order(scene, line_kind).into_iter().map(|it| (under(it), it))).into_iter().collect();

    // Those that are not chosen are filled last and thrown away, so that what they speak of is not gathered.
    let chosen = sheet.enquiry.call(choice, &[])?.unwrap_or_default();
    let chosen = Vec::from_iter(chosen.items().iter().flat_map(|it| it.thing()));
    let mut blocks = HashMap::new();
    for block in chosen.iter().copied().chain(program.things(block_kind)) {
        if blocks.contains_key(&block) {
            continue;
        }
        let mut filled = QuickBlock { heading: label(scene, block), ..QuickBlock::default() };
        let lines = lines.get(&Some(block)).map_or(&[][..], Vec::as_slice);
        for paragraph in lines.chunk_by(|&a, &b| label(scene, a) == label(scene, b)) {
            sheet.add(&mut filled, paragraph)?;
        }
        blocks.insert(block, filled);
    }
    for &line in lines.values().flatten().filter(|&&it| is_silent(scene, it)) {
        sheet.covered.extend(&program.quick_lines[line.index as usize].about);
    }
    if let Some(block) = gatherer.and_then(|it| blocks.get_mut(&it)) {
        sheet.gather(block)?;
    }
    let filled = chosen.iter().filter_map(|block| blocks.remove(block));
    Ok(filled.filter(|it| !it.entries.is_empty() || !it.tables.is_empty()).collect())
}

/// Whether an adjustment, a check or a table can come up in this game. One that cannot be told is taken to.
pub(crate) fn arises(scene: &Scene, thing: Thing) -> bool {
    match gist(scene, thing, Key::Arises) {
        Gist::Constant(value) => value.is_none() || value.is_yes(),
        _ => Enquiry::new(scene).is_so(thing, Key::Arises).unwrap_or(true),
    }
}

/// A sheet as it is being filled.
struct Sheet<'a> {
    scene: &'a Scene,
    enquiry: Enquiry<'a>,
    notes: Notes<'a>,
    /// By what they adjust. They are taken out as they are printed.
    adjustments: Vec<(Thing, Vec<Thing>)>,
    /// What some line has spoken of.
    covered: HashSet<Subject>,
}

impl Sheet<'_> {
    /// Adds some lines that have one label. Those that still hold run together, and what has been added follows them.
    fn add(&mut self, block: &mut QuickBlock, lines: &[Thing]) -> Result<(), RuntimeError> {
        let (scene, mut added) = (self.scene, Vec::new());
        for &line in lines.iter().filter(|&&it| !is_silent(scene, it)) {
            if !self.enquiry.is_so(line, Key::When)? {
                self.modifiers(&scene.things(line, Key::Modifiers))?;
                continue;
            }
            let (name, facts) =
                (scene.program().name(line), &scene.program().quick_lines[line.index as usize]);
            if !facts.changes.is_empty() {
                run_on(block, name.to_owned(), self.notes.of_changes(&facts.changes));
            } else if let (Some(says), Some(tables)) =
                (self.enquiry.key(line, Key::Says)?, self.tables(line)?)
            {
                run_on(block, label(scene, line), scene.show(&says));
                block.tables.extend(tables);
            } else {
                block.entries.push(Entry::new(name, "This is settled only in play."));
            }
            let fresh = facts.about.iter().filter(|&&it| self.covered.insert(it));
            added.extend(fresh.flat_map(|&it| self.notes.of_handlers(it)));
        }
        block.entries.extend(added.into_iter().map(|words| Entry::new(ALSO, words)));
        Ok(())
    }
}

/// Adds words to the last paragraph if that has their label, and otherwise starts another.
fn run_on(block: &mut QuickBlock, label: String, words: String) {
    match block.entries.last_mut() {
        Some(last) if last.label == label => last.text = joined([&last.text, &words], " "),
        _ => block.entries.extend((!words.is_empty()).then(|| Entry::new(label, words))),
    }
}

fn label(scene: &Scene, of: Thing) -> String {
    scene.get(of, Key::Label).as_str().unwrap_or(scene.program().name(of)).to_owned()
}

/// A line with nothing to print is there to keep what it is about off the sheet.
fn is_silent(scene: &Scene, line: Thing) -> bool {
    let is_blank = |key| matches!(gist(scene, line, key), Gist::Constant(it) if it.is_none());
    [Key::Says, Key::Rows, Key::Prices, Key::Table].into_iter().all(is_blank)
        && scene.things(line, Key::Modifiers).is_empty()
}

/// The lines as they are declared, but with each that is `after` another moved behind it. Any in a circle come last.
fn in_order(scene: &Scene, kind: KindId) -> Vec<Thing> {
    let lines = scene.program().things(kind).map(|line| (scene.get(line, Key::After).thing().ok(), line));
    let mut followers = BTreeMap::from_iter(grouped(lines));
    let (mut ordered, mut pending) = (Vec::new(), Vec::new());
    while let Some((_, first)) = followers.pop_first() {
        pending.extend(first.into_iter().rev());
        while let Some(line) = pending.pop() {
            ordered.push(line);
            pending.extend(followers.remove(&Some(line)).into_iter().flatten().rev());
        }
    }
    ordered
}
