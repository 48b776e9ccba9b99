//! Takes the cycles out of a graph, and shortens it, without changing any chance.

use dashu_int::ops::{BitTest, Gcd};

use super::Inexact;
use super::graph::{Edge, Graph, Target, merge, sum};

/// The budget for solving cycles, in edges looked at and words multiplied.
const MOST_WORK: usize = 20_000_000;

impl Graph {
    fn targets(&self, position: usize) -> impl Iterator<Item = usize> {
        self.edges[position].iter().filter_map(|edge| edge.to.position())
    }

    /// A position from which no end can be reached, if there is one.
    pub fn trap(&self) -> Option<usize> {
        let mut component = vec![usize::MAX; self.edges.len()];
        self.components().into_iter().find_map(|members| {
            members.iter().for_each(|&member| component[member] = members[0]);
            let stays = |edge: &Edge| edge.to.position().is_some_and(|to| component[to] == members[0]);
            members.iter().all(|&member| self.edges[member].iter().all(stays)).then_some(members[0])
        })
    }

    /// Leaves a graph with no cycle, and gives its positions with each before all that it leads to.
    pub fn untangle(&mut self) -> Result<Vec<usize>, Inexact> {
        let (mut order, mut work) = (Vec::new(), 0);
        for members in self.components() {
            if members.len() > 1 || self.targets(members[0]).any(|to| to == members[0]) {
                self.solve_cycle(&members, &mut work)?;
            }
            order.extend(members);
        }
        self.shorten(&order);
        order.reverse();
        Ok(order)
    }

    /// Gauss-Jordan elimination: afterwards each member leads straight out of the cycle.
    fn solve_cycle(&mut self, members: &[usize], work: &mut usize) -> Result<(), Inexact> {
        for &member in members {
            let itself = Target::Position(member as u32);
            if self.edges[member].iter().any(|edge| edge.to == itself && edge.total != 0) {
                return Err(Inexact::Unbounded);
            }
            // Going round again changes nothing, so the other edges share its chance.
            self.edges[member].retain(|edge| edge.to != itself);
            for &other in members {
                *work += 1;
                if self.edges[other].binary_search_by_key(&itself, |edge| edge.to).is_ok() {
                    self.bypass(other, member);
                    *work +=
                        self.edges[other].iter().map(|edge| 4 + edge.weight.bit_len() / 8).sum::<usize>();
                }
                if *work > MOST_WORK {
                    return Err(Inexact::TooLarge);
                }
            }
        }
        Ok(())
    }

    /// Puts, in the place of each edge from one position to another, the edges that leave that other.
    fn bypass(&mut self, from: usize, via: usize) {
        let (direct, scale) = (std::mem::take(&mut self.edges[from]), sum(&self.edges[via]));
        let mut edges = Vec::new();
        for edge in direct {
            match edge.to.position() == Some(via) {
                true => edges.extend(self.edges[via].iter().map(|next| edge.then(next))),
                false => edges.push(Edge { weight: edge.weight * &scale, ..edge }),
            }
        }
        merge(&mut edges);
        let mut weights = edges.iter().map(|edge| &edge.weight);
        if let Some(first) = weights.next() {
            let common = weights.fold(first.clone(), |common, weight| (&common).gcd(weight));
            edges.iter_mut().for_each(|edge| edge.weight /= &common);
        }
        self.edges[from] = edges;
    }

    /// Joins two chances in a row into one, as with two dice, where that needs only small weights.
    /// Fewer edges then have to carry large ones.
    fn shorten(&mut self, last_first: &[usize]) {
        let mut entrances = vec![0_u32; self.edges.len()];
        (0..self.edges.len()).flat_map(|position| self.targets(position)).for_each(|to| entrances[to] += 1);
        for &position in last_first {
            let inner = |edge: &Edge| edge.to.position().filter(|&to| entrances[to] == 1);
            let Some(scale) = self.edges[position].iter().find_map(inner).map(|to| sum(&self.edges[to]))
            else {
                continue;
            };
            if (sum(&self.edges[position]) * &scale).bit_len() > 24 {
                continue;
            }
            let mut edges = Vec::new();
            for edge in std::mem::take(&mut self.edges[position]) {
                match inner(&edge).filter(|&to| sum(&self.edges[to]) == scale) {
                    Some(to) => {
                        edges.extend(std::mem::take(&mut self.edges[to]).iter().map(|next| edge.then(next)))
                    }
                    None => edges.push(Edge { weight: edge.weight * &scale, ..edge }),
                }
            }
            merge(&mut edges);
            self.edges[position] = edges;
        }
    }

    /// Tarjan's strongly connected components, each after all that it leads to, and with the members
    /// that were found last coming first.
    fn components(&self) -> Vec<Vec<usize>> {
        const UNSEEN: usize = 0;
        const DONE: usize = usize::MAX;
        let mut low = vec![UNSEEN; self.edges.len()];
        let (mut components, mut open) = (Vec::new(), vec![0]);
        // A position, its place in `open` counted from 1, and the edges still to follow.
        let mut path = vec![(0, 1, self.targets(0))];
        low[0] = 1;
        while let Some((position, place, targets)) = path.last_mut() {
            let (position, place) = (*position, *place);
            match targets.next() {
                Some(to) if low[to] == UNSEEN => {
                    open.push(to);
                    low[to] = open.len();
                    path.push((to, open.len(), self.targets(to)));
                }
                Some(to) => low[position] = low[position].min(low[to]),
                None => {
                    path.pop();
                    if low[position] == place {
                        let members: Vec<usize> = open.drain(place - 1..).rev().collect();
                        members.iter().for_each(|&member| low[member] = DONE);
                        components.push(members);
                    } else if let Some(&(parent, ..)) = path.last() {
                        low[parent] = low[parent].min(low[position]);
                    }
                }
            }
        }
        components
    }
}

impl Edge {
    fn then(&self, next: &Edge) -> Edge {
        Edge {
            to: next.to,
            total: self.total.saturating_add(next.total),
            weight: &self.weight * &next.weight,
        }
    }
}
