//! The results that are kept, and what each was worked out from.

use sabretache_model::Value;
use smallvec::SmallVec;

use super::gauges::{Condition, Gauges};
use crate::registers::copy_to;
use crate::table::Region;

/// How many results one call may keep.
const VERSIONS: usize = 24;

/// An entry, for as long as it holds one result. Entries are used over again, so that they stay in the processor's cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp {
    entry: u32,
    generation: u32,
}

/// Something that a result can depend on.
#[derive(Clone, Copy)]
pub(super) enum Cell {
    Track(u32),
    /// Where a unit stands.
    Body(u32),
    /// The enemies that it touches.
    Contacts(u32),
    /// Where any card lies, and who has seen it.
    Piles,
    /// Who has been shown or told which secrets.
    Disclosures,
}

/// The newest entry of one call, which leads to the older ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Versions(u32);

/// The end of those. The first entry is left unused, and no stamp of it is current.
const END: u32 = 0;

/// The results that were worked out from something. Some may have gone out of date since.
#[derive(Clone, Debug, Default)]
#[repr(align(32))]
struct Readers {
    /// There are none if its entry is [`END`].
    newest: Stamp,
    older: Vec<Stamp>,
}

impl Readers {
    #[inline(always)]
    fn add(&mut self, reader: Stamp, generations: &[u32]) {
        let before = std::mem::replace(&mut self.newest, reader);
        if before != reader && is_current(before, generations) {
            if self.older.len() == self.older.capacity() {
                make_room(&mut self.older, generations, |&reader| reader);
            }
            self.older.push(before);
        }
    }

    /// Moves them all to a list, and says whether there were any.
    #[inline(always)]
    fn move_to(&mut self, pending: &mut Vec<Stamp>) -> bool {
        let has_any = self.newest.entry != END;
        if has_any {
            pending.push(std::mem::take(&mut self.newest));
            while let Some(reader) = self.older.pop() {
                pending.push(reader);
            }
        }
        has_any
    }
}

#[inline(always)]
fn is_current(stamp: Stamp, generations: &[u32]) -> bool {
    generations[stamp.entry as usize] == stamp.generation
}

/// All that a hit needs lies in two lines of the processor's cache.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
struct Entry {
    /// No until it is worked out, and once it is out of date.
    is_known: bool,
    value: Value,
    /// The result that the same call gave before, under other conditions.
    older: u32,
    conditions: SmallVec<[Condition; 5]>,
    readers: Readers,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    entries: Vec<Entry>,
    /// For each entry, how often it has gone out of date.
    generations: Vec<u32>,
    /// The entries that belong to no call.
    spare: Vec<u32>,
    /// What was worked out from each track, from each body, from each unit's contacts, and from each of the other cells.
    readers: Vec<Readers>,
    tracks: usize,
    units: usize,
    /// For each side, the results that depend on which of its units are in a region.
    regions: [Vec<(Region, Stamp)>; 2],
    /// The results that an invalidation has yet to come to.
    pending: Vec<Stamp>,
}

impl Graph {
    pub fn new(tracks: usize, units: usize) -> Graph {
        let (entries, readers) = (vec![Entry::default()], vec![Readers::default(); tracks + 2 * units + 2]);
        Graph { entries, generations: vec![1], readers, tracks, units, ..Graph::default() }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.entries.len() > 20_000 + 400 * self.units
    }

    /// Where in `readers` a cell's are.
    #[inline(always)]
    fn place(&self, cell: Cell) -> usize {
        match cell {
            Cell::Track(slot) => slot as usize,
            Cell::Body(unit) => self.tracks + unit as usize,
            Cell::Contacts(unit) => self.tracks + self.units + unit as usize,
            Cell::Piles => self.tracks + 2 * self.units,
            Cell::Disclosures => self.tracks + 2 * self.units + 1,
        }
    }

    #[inline(always)]
    pub fn depend(&mut self, reader: Stamp, on: Cell) {
        let place = self.place(on);
        self.readers[place].add(reader, &self.generations);
    }

    #[inline(always)]
    pub fn depend_on_result(&mut self, reader: Stamp, on: Stamp) {
        self.entries[on.entry as usize].readers.add(reader, &self.generations);
    }

    /// Which of a call's results holds now or, failing that, where to keep a new one. Those that are out of date are dropped on the way.
    #[inline(always)]
    pub fn find(&mut self, Versions(newest): &mut Versions, gauges: &Gauges) -> Result<Stamp, Stamp> {
        let (mut at, mut newer, mut seen) = (*newest, END, 0);
        while at != END {
            let Entry { is_known, older, ref conditions, .. } = self.entries[at as usize];
            if is_known && gauges.meet(conditions) {
                return Ok(self.stamp(at));
            }
            if is_known && seen < VERSIONS {
                (newer, seen) = (at, seen + 1);
            } else {
                *if newer == END { &mut *newest } else { &mut self.entries[newer as usize].older } = older;
                self.free(at);
            }
            at = older;
        }
        let entry = self.spare.pop().unwrap_or_else(|| self.add());
        self.entries[entry as usize].older = std::mem::replace(newest, entry);
        Err(self.stamp(entry))
    }

    #[inline(always)]
    fn stamp(&self, entry: u32) -> Stamp {
        Stamp { entry, generation: self.generations[entry as usize] }
    }

    fn add(&mut self) -> u32 {
        self.entries.push(Entry::default());
        self.generations.push(0);
        self.entries.len() as u32 - 1
    }

    #[inline(always)]
    fn free(&mut self, entry: u32) {
        if self.expire(entry) {
            self.spread();
        }
        self.spare.push(entry);
    }

    /// Keeps a result. It says no if something that was read has changed already.
    pub fn settle(
        &mut self,
        stamp: Stamp,
        value: &Value,
        conditions: impl Iterator<Item = Condition>,
        regions: &[Region; 2],
    ) -> bool {
        if !is_current(stamp, &self.generations) {
            return false;
        }
        let entry = &mut self.entries[stamp.entry as usize];
        entry.is_known = true;
        copy_to!(&mut entry.value, value);
        entry.conditions.clear();
        entry.conditions.extend(conditions);
        for (watching, &region) in
            self.regions.iter_mut().zip(regions).filter(|(_, it)| **it != Region::NOWHERE)
        {
            if watching.len() == watching.capacity() {
                make_room(watching, &self.generations, |&(_, reader)| reader);
            }
            watching.push((region, stamp));
        }
        true
    }

    pub fn value(&self, stamp: Stamp) -> &Value {
        &self.entries[stamp.entry as usize].value
    }

    #[inline(always)]
    pub fn conditions(&self, stamp: Stamp) -> &[Condition] {
        &self.entries[stamp.entry as usize].conditions
    }

    /// Gives whether anything had read the cell.
    #[inline(always)]
    pub fn invalidate(&mut self, cell: Cell) -> bool {
        let place = self.place(cell);
        let was_read = self.readers[place].move_to(&mut self.pending);
        if was_read {
            self.spread();
        }
        was_read
    }

    /// A unit of a side has left one place and come to another.
    pub fn invalidate_regions(&mut self, side: usize, [from, to]: [Region; 2]) {
        let (watching, both) = (&mut self.regions[side], from.with(to));
        let mut at = 0;
        while let Some(ahead) = watching[at..].iter().position(|(region, _)| region.meets(&both)) {
            at += ahead;
            if watching[at].0.meets(&from) | watching[at].0.meets(&to) {
                self.pending.push(watching.swap_remove(at).1);
            } else {
                at += 1;
            }
        }
        self.spread();
    }

    fn spread(&mut self) {
        while let Some(stamp) = self.pending.pop() {
            if is_current(stamp, &self.generations) {
                self.expire(stamp.entry);
            }
        }
    }

    /// Puts an entry out of date, and says whether that leaves others pending.
    #[inline(always)]
    fn expire(&mut self, entry: u32) -> bool {
        let (generation, entry) = (&mut self.generations[entry as usize], &mut self.entries[entry as usize]);
        (*generation, entry.is_known) = (generation.wrapping_add(1), false);
        entry.readers.move_to(&mut self.pending)
    }
}

/// Drops the readers that are out of date from a full list, and leaves it room for as many again as are left.
#[cold]
fn make_room<T>(readers: &mut Vec<T>, generations: &[u32], stamp: impl Fn(&T) -> Stamp) {
    readers.retain(|it| is_current(stamp(it), generations));
    readers.reserve(readers.len() + 8);
}
