//! Sorting contacts and joints into batches whose members share no body.
//!
//! An item's level is one more than that of the last item on either of its bodies. So a level's
//! items can be solved in any order, or at once, and each body still meets its own in C's order.

use super::make_room;
use super::motions::Start;
use super::solver_bodies::SolverBodies;
use crate::engine::memory::prefetch::{looking_ahead, prefetch};
use crate::engine::memory::{BodyPtr, Ptr};

/// Levels start afresh after this many items. Neighbours in C's list are neighbours in space, so
/// this keeps the bodies of a level in the processor's cache.
const WINDOW: usize = 4096;

/// The most batches in a run.
pub const MAX_RUN: usize = 8;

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
    /// The lengths of the runs into which the batches fall. A run lies within one level.
    pub runs: Vec<u8>,
    /// The solver bodies and the group of each item, in C's order. A group is one kind on one level.
    ranks: Vec<([u32; 2], u32)>,
    /// The size of each group, and later its next free place.
    groups: Vec<u32>,
}

impl<T> Default for Schedule<T> {
    fn default() -> Self {
        Self { places: Vec::new(), runs: Vec::new(), ranks: Vec::new(), groups: Vec::new() }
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
        total
    }

    /// Lays the items that were ranked out in batches of `width`, a power of two.
    pub fn lay_out(&mut self, items: &[Ptr<T>], width: usize) {
        self.runs.clear();
        let Some(&item) = items.first() else { return self.places.clear() };
        let whole_batches = |places: usize| (places + width - 1) & !(width - 1);

        let mut end = 0;
        for groups in self.groups.chunks_exact_mut(T::KINDS_PER_BATCH) {
            // A level holds few of the kinds.
            if T::KINDS_PER_BATCH == 1 && groups[0] == 0 {
                continue;
            }
            let start = end;
            for group in groups {
                end += std::mem::replace(group, end as u32) as usize;
            }
            end = whole_batches(end);
            let mut batches = (end - start) >> width.trailing_zeros();
            while batches > 0 {
                self.runs.push(batches.min(MAX_RUN) as u8);
                batches = batches.saturating_sub(MAX_RUN);
            }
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
