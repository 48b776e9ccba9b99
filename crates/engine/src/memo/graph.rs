//! The results that are kept, and what each was worked out from.

use sabretache_model::Value;

use super::gauges::{Condition, Gauges};
use crate::table::Region;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EntryId(u32);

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
    Entry(EntryId),
}

/// The end of a list that is linked by places in an arena. The first place of each arena is left unused.
const END: u32 = 0;

#[derive(Clone, Debug, Default)]
struct Entry {
    /// None until it is known, and once it is out of date.
    value: Option<Value>,
    /// The result that the same call gave before, under other conditions.
    older: u32,
    /// The first edge to a result that was worked out from this one.
    dependants: u32,
    conditions: std::ops::Range<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    to: u32,
    next: u32,
}

/// Nothing is taken out of the arenas. When they are full, all is forgotten.
#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    entries: Vec<Entry>,
    edges: Vec<Edge>,
    conditions: Vec<Condition>,
    /// The first edge from each track, from each body, from each unit's contacts, and from each of the other cells.
    heads: Vec<u32>,
    tracks: usize,
    units: usize,
    /// For each side, the results that depend on which of its units are in a region.
    regions: [Vec<(Region, u32)>; 2],
    /// For each side, how long that list may grow before those that are out of date are dropped from it.
    room: [usize; 2],
    /// The lists of edges that an invalidation has yet to follow.
    pending: Vec<u32>,
}

impl Graph {
    pub fn clear(&mut self, tracks: usize, units: usize) {
        (self.tracks, self.units, self.room) = (tracks, units, [0; 2]);
        self.entries.clear();
        self.entries.push(Entry::default());
        self.edges.clear();
        self.edges.push(Edge::default());
        self.conditions.clear();
        self.regions.iter_mut().for_each(Vec::clear);
        self.heads.clear();
        self.heads.resize(tracks + 2 * units + 2, END);
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.edges.len() + self.conditions.len() + self.entries.len() > 200_000 + 2_000 * self.units
    }

    pub fn add(&mut self) -> EntryId {
        self.entries.push(Entry::default());
        EntryId(self.entries.len() as u32 - 1)
    }

    #[inline(always)]
    fn head(&mut self, cell: Cell) -> &mut u32 {
        match cell {
            Cell::Track(slot) => &mut self.heads[slot as usize],
            Cell::Body(unit) => &mut self.heads[self.tracks + unit as usize],
            Cell::Contacts(unit) => &mut self.heads[self.tracks + self.units + unit as usize],
            Cell::Piles => &mut self.heads[self.tracks + 2 * self.units],
            Cell::Disclosures => &mut self.heads[self.tracks + 2 * self.units + 1],
            Cell::Entry(entry) => &mut self.entries[entry.0 as usize].dependants,
        }
    }

    #[inline(always)]
    pub fn depend(&mut self, entry: EntryId, on: Cell) {
        let next = *self.head(on);
        if self.edges[next as usize].to != entry.0 {
            *self.head(on) = self.edges.len() as u32;
            self.edges.push(Edge { to: entry.0, next });
        }
    }

    pub fn settle(
        &mut self,
        entry: EntryId,
        value: Value,
        older: Option<EntryId>,
        conditions: impl Iterator<Item = Condition>,
        regions: [Region; 2],
    ) {
        let first = self.conditions.len() as u32;
        self.conditions.extend(conditions);
        self.entries[entry.0 as usize] = Entry {
            value: Some(value),
            older: older.map_or(END, |older| older.0),
            dependants: END,
            conditions: first..self.conditions.len() as u32,
        };
        for (watching, region) in self.regions.iter_mut().zip(regions) {
            watching.extend((region != Region::NOWHERE).then_some((region, entry.0)));
        }
    }

    pub fn value(&self, entry: EntryId) -> &Value {
        self.entries[entry.0 as usize].value.as_ref().unwrap_or(&Value::None)
    }

    #[inline(always)]
    pub fn conditions(&self, entry: EntryId) -> &[Condition] {
        let range = &self.entries[entry.0 as usize].conditions;
        &self.conditions[range.start as usize..range.end as usize]
    }

    /// Which of a call's newest results holds now, if any does. Those that are out of date are unlinked on the way.
    #[inline(always)]
    pub fn find(&mut self, newest: &mut EntryId, most: usize, gauges: &Gauges) -> Option<EntryId> {
        let (mut at, mut newer, mut seen) = (newest.0, END, 0);
        while at != END && seen < most {
            let entry = &self.entries[at as usize];
            let older = entry.older;
            match entry.value {
                Some(_) if gauges.meet(self.conditions(EntryId(at))) => return Some(EntryId(at)),
                Some(_) => (newer, seen) = (at, seen + 1),
                None if newer == END => newest.0 = older,
                None => self.entries[newer as usize].older = older,
            }
            at = older;
        }
        None
    }

    /// Gives whether anything had read the cell.
    #[inline(always)]
    pub fn invalidate(&mut self, cell: Cell) -> bool {
        let first = std::mem::take(self.head(cell));
        if first != END {
            self.pending.push(first);
            self.spread();
        }
        first != END
    }

    /// A unit of a side has left one place and come to another.
    pub fn invalidate_regions(&mut self, side: usize, [from, to]: [Region; 2]) {
        let Graph { entries, regions, pending, room, .. } = self;
        let (watching, both) = (&mut regions[side], from.with(to));
        if watching.len() > room[side] {
            watching.retain(|&(_, entry)| entries[entry as usize].value.is_some());
            room[side] = watching.len() * 3 / 2 + 16;
        }
        for (region, entry) in watching {
            if region.meets(&both) && (region.meets(&from) || region.meets(&to)) {
                *region = Region::NOWHERE;
                pending.extend(drop_value(&mut entries[*entry as usize]));
            }
        }
        self.spread();
    }

    fn spread(&mut self) {
        while let Some(mut at) = self.pending.pop() {
            while at != END {
                let Edge { to, next } = self.edges[at as usize];
                self.pending.extend(drop_value(&mut self.entries[to as usize]));
                at = next;
            }
        }
    }
}

/// Gives the first edge to what was worked out from it, unless that has been followed already.
#[inline(always)]
fn drop_value(entry: &mut Entry) -> Option<u32> {
    entry.value.take().map(|_| entry.dependants).filter(|&first| first != END)
}
