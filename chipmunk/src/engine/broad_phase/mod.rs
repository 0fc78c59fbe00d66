//! The two spatial indexes of a space, whichever kind they are.

pub mod hash;
mod region;
mod set;
#[cfg(test)]
mod tests;
pub mod tree;

use chipmunk_sys as sys;
use sys::private as c;

use self::hash::{HashPtr, HashWalk};
pub use self::region::{Region, Tier};
use self::tree::{Node, TreeWalk, TreesPtr};
use super::memory::{Ptr, ShapePtr, WorldPtr};
use crate::data::BroadPhase;

/// The shapes that an index offers for a region, in C's order. Unlike C's own queries, a walk
/// writes nothing and does not recurse.
pub(in crate::engine) enum Walk {
    Tree(TreeWalk),
    Hash(HashWalk),
    Scan(std::vec::IntoIter<ShapePtr>),
}

impl Walk {
    /// Along a segment, it skips what starts at or past the fraction `exit`. Along a sweep, what
    /// starts past it.
    #[inline]
    pub fn next_before(&mut self, exit: f64) -> Option<ShapePtr> {
        loop {
            let shape = match self {
                Self::Tree(walk) => walk.next_before(exit),
                Self::Hash(walk) => walk.next_before(exit),
                Self::Scan(shapes) => shapes.next(),
            }?;
            if !shape.extra().leaving {
                return Some(shape);
            }
        }
    }
}

impl Iterator for Walk {
    type Item = ShapePtr;

    #[inline]
    fn next(&mut self) -> Option<ShapePtr> {
        self.next_before(1.0)
    }
}

impl WorldPtr {
    /// They are empty while the space uses the spatial hash.
    #[inline]
    pub fn trees(self) -> TreesPtr {
        // SAFETY: LIVE; a field of the world.
        unsafe { Ptr::new(&raw mut (*self.raw()).shared.trees) }
    }

    #[inline]
    pub fn hash(self, tier: Tier) -> Option<HashPtr> {
        let index = match tier {
            Tier::Resting => self.space().staticShapes,
            Tier::Moving => self.space().dynamicShapes,
        };
        // SAFETY: LIVE; `uses_hash` tells the kind of both of C's indexes.
        self.shared.uses_hash.then(|| unsafe { Ptr::new(index.cast()) })
    }

    pub fn broad_phase(self) -> BroadPhase {
        self.hash(Tier::Resting).map_or(BroadPhase::Tree, |hash| BroadPhase::SpatialHash {
            cell_size: hash.celldim,
            cells: hash.numcells as u32,
        })
    }

    /// In C's order.
    pub fn shapes_in(self, tier: Tier) -> impl Iterator<Item = ShapePtr> {
        let trees = self.trees();
        let in_tree = trees.chained(tier).filter_map(move |slot| trees.shape(slot));
        in_tree.chain(self.hash(tier).into_iter().flat_map(HashPtr::shapes))
    }

    pub fn walk(self, tier: Tier, region: Region) -> Walk {
        self.walk_in(tier, region, Vec::new())
    }

    /// A walk of a tree keeps its way back in `room`.
    #[inline]
    pub fn walk_in(self, tier: Tier, region: Region, room: Vec<(Node, f64)>) -> Walk {
        let Some(hash) = self.hash(tier) else {
            return Walk::Tree(TreeWalk::new(self.trees(), tier, region, room));
        };
        let is_half_built = self.colliding && tier == Tier::Moving;
        match HashWalk::new(hash, region).filter(|_| !is_half_built) {
            Some(walk) => Walk::Hash(walk),
            None => Walk::Scan(hash.shapes().collect::<Vec<_>>().into_iter()),
        }
    }

    /// Indexes a shape that is attached, but in no index.
    pub fn enter(mut self, shape: ShapePtr, tier: Tier) {
        shape.edit().extra().tier = tier;
        if let Some(hash) = self.hash(tier) {
            let mut unswept = self.unswept_cells[tier as usize];
            hash.insert(shape, &mut unswept);
            self.unswept_cells[tier as usize] = unswept;
            return;
        }
        let trees = self.trees();
        // SAFETY: LIVE; the slot is in neither tree.
        unsafe {
            c::cprs_tree_insert(trees.raw(), trees.tree(tier).raw(), shape.slot(), shape.raw())
        }
    }

    /// Takes a shape out of the index that it is in.
    pub fn leave(self, shape: ShapePtr) {
        let (trees, tier) = (self.trees(), shape.extra().tier);
        match self.hash(tier) {
            Some(hash) => hash.remove(shape),
            // SAFETY: LIVE; the slot is in that tree.
            None => unsafe {
                c::cprs_tree_remove(trees.raw(), trees.tree(tier).raw(), shape.slot())
            },
        }
    }

    pub fn transfer(self, shape: ShapePtr, tier: Tier) {
        self.leave(shape);
        self.enter(shape, tier);
    }

    /// Has the index follow the box of a shape that is in it.
    pub fn reindex(self, shape: ShapePtr) {
        let (trees, tier) = (self.trees(), shape.extra().tier);
        if self.shared.uses_hash {
            return self.transfer(shape, tier);
        }
        // SAFETY: LIVE; the slot is in that tree.
        unsafe { c::cprs_tree_reindex(trees.raw(), trees.tree(tier).raw(), shape.slot()) }
    }

    pub fn reindex_all_resting(self) {
        let trees = self.trees();
        match self.hash(Tier::Resting) {
            Some(hash) => hash.reindex_all(),
            // SAFETY: LIVE.
            None => unsafe {
                c::cprs_tree_reindex_all(trees.raw(), trees.tree(Tier::Resting).raw())
            },
        }
    }

    /// Replaces both indexes with empty ones of a kind that has been checked.
    pub fn replace_indexes(mut self, kind: BroadPhase) {
        // SAFETY: LIVE and CHECKED; nothing points into an index but its twin.
        unsafe {
            let make = |twin| match kind {
                BroadPhase::Tree => sys::cpBBTreeNew(None, twin),
                BroadPhase::SpatialHash { cell_size, cells } => {
                    sys::cpSpaceHashNew(cell_size, cells as i32, Some(c::cprs_hash_box), twin)
                }
            };
            let mut space = self.space();
            sys::cpSpatialIndexFree(space.staticShapes);
            sys::cpSpatialIndexFree(space.dynamicShapes);
            space.staticShapes = make(std::ptr::null_mut());
            space.dynamicShapes = make(space.staticShapes);
        }
        self.forget_marks();
        self.trees().reset();
        self.shared.uses_hash = kind != BroadPhase::Tree;
    }

    /// Moves all shapes to new indexes, in C's order.
    pub fn switch_indexes(self, kind: BroadPhase) {
        let shapes = Tier::BOTH.map(|tier| self.shapes_in(tier).collect::<Vec<_>>());
        self.replace_indexes(kind);
        for (tier, shapes) in Tier::BOTH.into_iter().zip(shapes) {
            shapes.into_iter().for_each(|shape| self.enter(shape, tier));
        }
    }
}
