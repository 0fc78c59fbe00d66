//! Sorting contacts and joints into batches whose members share no body.
//!
//! An item's level is one more than that of the last item on either of its bodies. So a level's
//! items can be solved in any order, or at once, and each body still meets its own in C's order.

use std::ops::Range;

use super::make_room;
use super::motions::Start;
use super::solver_bodies::SolverBodies;
use super::stagger::{Span, Stagger, put_off};
use crate::engine::memory::prefetch::{looking_ahead, prefetch};
use crate::engine::memory::{BodyPtr, Ptr};

/// Levels start afresh after this many items. Neighbours in C's list are neighbours in space, so
/// this keeps the bodies of a level in the processor's cache.
const WINDOW: usize = 4096;

/// What the solver works through: arbiters and constraints.
pub trait Item: Sized {
    const KINDS: usize;
    /// How many kinds in a row may share a batch.
    const KINDS_PER_BATCH: usize;

    fn bodies(item: Ptr<Self>) -> [BodyPtr; 2];
    fn kind(item: Ptr<Self>) -> usize;
    /// Asks for what the other two read.
    fn prefetch(item: Ptr<Self>);
}

/// One lane of a batch.
pub struct Place<T> {
    pub item: Ptr<T>,
    pub starts: [Start; 2],
}

impl<T> Clone for Place<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Place<T> {}

pub struct Schedule<T> {
    /// Batch after batch. Spare lanes repeat the lane before them, and so its result.
    pub places: Vec<Place<T>>,
    pub stagger: Stagger,
    /// By solver body.
    spans: Vec<Span>,
    /// By level.
    cells: Vec<u32>,
    /// The first batch of each cell of the stagger, and then the number of batches.
    firsts: Vec<u32>,
    /// The solver bodies and the group of each item, in C's order. A group is one kind on one level.
    ranks: Vec<([u32; 2], u32)>,
    /// The size of each group, and later its next free place.
    groups: Vec<u32>,
}

impl<T> Default for Schedule<T> {
    fn default() -> Self {
        let (places, stagger, spans, cells, firsts, ranks, groups) = Default::default();
        Self { places, stagger, spans, cells, firsts, ranks, groups }
    }
}

impl<T: Item> Schedule<T> {
    /// Finds the items' levels, which follow the `levels` there are already. Returns the new total.
    pub fn rank(&mut self, items: &[Ptr<T>], bodies: &mut SolverBodies, levels: u32) -> u32 {
        make_room(&mut self.ranks, items.len());
        self.groups.clear();
        let mut total = levels;
        for window in items.chunks(WINDOW) {
            let floor = total;
            let near = |item| T::bodies(item).iter().for_each(|body| prefetch(&body.header().key));
            for item in looking_ahead(window, T::prefetch, near) {
                let [a, b] = T::bodies(item);
                let pair = [bodies.of(a), bodies.of(b)];
                let level = bodies.next_level(pair, floor);
                if level == total {
                    total += 1;
                    self.groups.resize(self.groups.len() + T::KINDS, 0);
                }
                let group = (level - levels) as usize * T::KINDS + T::kind(item);
                self.groups[group] += 1;
                self.ranks.push((pair, group as u32));
            }
        }
        self.stagger = Stagger::none(total - levels);
        total
    }

    /// Regroups the items that were ranked, on these `levels`, so that iterations can overlap.
    pub fn overlap_iterations(&mut self, bodies: &SolverBodies, levels: u32) {
        let kinds = T::KINDS as u32;
        self.spans.clear();
        self.spans.resize(bodies.count(), Span::EMPTY);
        for (pair, group) in self.ranks.iter_mut().rev() {
            *group = put_off(&mut self.spans, *pair, *group / kinds) * kinds + *group % kinds;
        }
        let period = self.spans.iter().fold(1, |period, span| span.levels().max(period));
        self.stagger = Stagger::new(levels, period);
        self.cells.clear();
        self.cells.extend(self.stagger.cells_by_level());
        self.groups.clear();
        self.groups.resize(self.stagger.cells() * T::KINDS, 0);
        for (_, group) in &mut self.ranks {
            *group = self.cells[(*group / kinds) as usize] * kinds + *group % kinds;
            self.groups[*group as usize] += 1;
        }
    }

    /// The batches in some cells, for items whose kinds all may share a batch.
    #[inline(always)]
    pub fn batches_in(&self, cells: Range<usize>) -> Range<usize> {
        self.firsts[cells.start] as usize..self.firsts[cells.end] as usize
    }

    /// Lays the items that were ranked out in batches of `width`, a power of two.
    pub fn lay_out(&mut self, items: &[Ptr<T>], width: usize) {
        self.firsts.clear();
        self.firsts.push(0);
        let Some(&item) = items.first() else { return self.places.clear() };
        let whole_batches = |places: usize| (places + width - 1) & !(width - 1);

        let mut end = 0;
        for groups in self.groups.chunks_exact_mut(T::KINDS_PER_BATCH) {
            // A level holds few of the kinds.
            if T::KINDS_PER_BATCH == 1 && groups[0] == 0 {
                continue;
            }
            for group in groups {
                end += std::mem::replace(group, end as u32) as usize;
            }
            end = whole_batches(end);
            self.firsts.push((end >> width.trailing_zeros()) as u32);
        }
        if end > self.places.capacity() {
            make_room(&mut self.places, end);
        }
        self.places.resize(end, Place { item, starts: Default::default() });

        for (&item, &(pair, group)) in items.iter().zip(&self.ranks) {
            let next = &mut self.groups[group as usize];
            self.places[*next as usize] = Place { item, starts: pair.map(Start::of) };
            *next += 1;
        }
        for groups in self.groups.chunks_exact(T::KINDS_PER_BATCH) {
            let filled = groups[T::KINDS_PER_BATCH - 1] as usize;
            for spare in filled..whole_batches(filled) {
                self.places[spare] = self.places[filled - 1];
            }
        }
    }
}
