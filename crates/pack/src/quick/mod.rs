//! The quick reference. Its blocks and their words are declared in Sabre, and the compiler says which are still true.

mod changes;
mod enquiry;
mod others;
mod tables;

use std::collections::{HashMap, HashSet};

use sabretache_engine::RuntimeError;
use sabretache_model::{Gist, Key, KindId, QuickKind, Subject, Thing};
use sabretache_print::{Entry, QuickBlock};
use sabretache_rosters::Scene;
use sabretache_source::{grouped, joined};

use crate::faces::gist;
use changes::Notes;
use enquiry::Enquiry;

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
        adjustments: crate::effects::by_purpose(scene),
        covered: HashSet::new(),
    };
    let gatherer = program.things(block_kind).find(|&it| scene.get(it, Key::Gathers).is_yes());
    let under = |line| scene.get(line, Key::Under).thing().ok().or(gatherer);
    let lines: HashMap<_, _> = grouped(in_order(scene, line_kind).into_iter().map(|it| (under(it), it))).into_iter().collect();

    // Those that are not chosen are filled last and thrown away, so that what they speak of is not gathered.
    let chosen = sheet.enquiry.call(choice, &[])?.unwrap_or_default();
    let chosen = Vec::from_iter(chosen.items().iter().flat_map(|it| it.thing()));
    let mut blocks = HashMap::new();
    for block in chosen.iter().copied().chain(program.things(block_kind)) {
        if blocks.contains_key(&block) {
            continue;
        }
        let mut filled = QuickBlock { heading: label(scene, block), ..QuickBlock::default() };
        for &line in lines.get(&Some(block)).into_iter().flatten() {
            sheet.add(&mut filled, line)?;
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
    fn add(&mut self, block: &mut QuickBlock, line: Thing) -> Result<(), RuntimeError> {
        let (scene, facts) = (self.scene, &self.scene.program().quick_lines[line.index as usize]);
        if is_silent(scene, line) || !self.enquiry.is_so(line, Key::When)? {
            return Ok(());
        }
        let name = scene.program().name(line);
        if !facts.changes.is_empty() {
            block.entries.push(Entry::new(name, self.notes.of_changes(&facts.changes)));
        } else if let (Some(says), Some(tables)) = (self.enquiry.key(line, Key::Says)?, self.tables(line)?) {
            say(block, label(scene, line), scene.show(&says));
            block.tables.extend(tables);
        } else {
            block.entries.push(Entry::new(name, "This has been changed, and is now settled only in play."));
        }
        for &subject in &facts.about {
            if self.covered.insert(subject) {
                let added = self.notes.of_handlers(subject).into_iter();
                block.entries.extend(added.map(|words| Entry::new("Also", words)));
            }
        }
        Ok(())
    }
}

/// Lines that follow one another with one label make one paragraph.
fn say(block: &mut QuickBlock, label: String, words: String) {
    match block.entries.last_mut() {
        Some(last) if last.label == label => last.text = joined([&last.text, &words], " "),
        _ if words.is_empty() => {}
        _ => block.entries.push(Entry::new(label, words)),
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

/// The lines as they are declared, but with each that is `after` an earlier one moved up behind it.
fn in_order(scene: &Scene, kind: KindId) -> Vec<Thing> {
    let mut followers: HashMap<Option<Thing>, Vec<Thing>> = HashMap::new();
    for line in scene.program().things(kind).collect::<Vec<_>>().into_iter().rev() {
        let leader = scene.get(line, Key::After).thing().ok().filter(|&it| it < line);
        followers.entry(leader).or_default().push(line);
    }
    let (mut ordered, mut pending) = (Vec::new(), followers.remove(&None).unwrap_or_default());
    while let Some(line) = pending.pop() {
        ordered.push(line);
        pending.extend(followers.remove(&Some(line)).unwrap_or_default());
    }
    ordered
}
