//! The broad phase: the pairs that C's would offer, in its order, many at a time.

mod grid;
mod hash;
mod tree;

use self::hash::HashSearch;
use self::tree::TreeSearch;
use crate::engine::broad_phase::Tier;
use crate::engine::broad_phase::tree::TreesPtr;
use crate::engine::memory::{Ptr, ShapePtr, WorldPtr};

/// How many shapes' pairs go to the narrow phase at a time: enough to fill lanes, and to stay in cache.
const SHAPES_AT_ONCE: usize = 64;

/// Two shapes whose padded boxes overlap. It is laid out as C's.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Candidate {
    pub shapes: [ShapePtr; 2],
    /// There is none if the leaf has just moved.
    pub gjk_cache: Option<Ptr<u32>>,
}

#[derive(Default)]
pub struct PairSearch {
    tree: TreeSearch,
    hash: HashSearch,
}

impl PairSearch {
    /// Brings the moving shapes to their bodies, and hands over the pairs to be tested.
    pub fn run(&mut self, world: WorldPtr, take: impl FnMut(&mut [Candidate])) {
        match Tier::BOTH.map(|tier| world.hash(tier)) {
            [Some(resting), Some(moving)] => self.hash.run([resting, moving], world.trees(), take),
            _ => self.tree.run(world.trees(), take),
        }
    }
}

/// Empties the list that C's searches fill.
#[inline]
fn hand_over(mut list: TreesPtr, take: &mut impl FnMut(&mut [Candidate])) {
    let count = std::mem::take(&mut list.candidate_count) as usize;
    if count > 0 {
        // SAFETY: LIVE; C has made that many, which only its next search writes to.
        take(unsafe { std::slice::from_raw_parts_mut(list.candidates.cast(), count) });
    }
}
