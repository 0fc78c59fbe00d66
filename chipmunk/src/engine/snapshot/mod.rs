//! Snapshots, whose cost follows what has changed.
//!
//! Each object, arbiter and leaf has a record in a [`TieredTable`], which names its neighbours by
//! slot. By MARKED, whatever is not marked is as the world's [`Base`] has it. So taking a snapshot
//! reads just the marked, and restoring one writes just those and the ones in which it differs from
//! the base.
//!
//! Records count as different unless they are the same allocation. An object whose record is
//! shared has therefore never been written to since, and all that it points to is still in place.
//! Links that point back are not in records: they are set from the links that point forwards.

mod records;
mod restore;
mod ring;
mod take;

use chipmunk_sys::private::cprsTree;

use self::records::{ArbiterRecord, BodyRecord, ConstraintRecord, InSlot, LeafRecord, ShapeRecord};
use self::ring::FrozenRing;
use super::callbacks::Closures;
use super::handles::Engine;
use super::memory::WorldPtr;
use crate::image::table::{Cold, TieredTable};
use crate::image::{Image, IndexImage};

/// The cold records of the snapshot that was last taken or restored.
#[derive(Default)]
pub struct Base {
    bodies: Cold<InSlot<BodyRecord>>,
    shapes: Cold<InSlot<ShapeRecord>>,
    constraints: Cold<InSlot<ConstraintRecord>>,
    arbiters: Cold<ArbiterRecord>,
    leaves: Cold<LeafRecord>,
    ring: FrozenRing,
}

#[derive(Clone, Copy)]
struct ArenaSize {
    slots: u32,
    len: u32,
    first_free: Option<u32>,
}

#[derive(Clone, Copy)]
struct TreeSize {
    root: u32,
    count: u32,
    chain_count: u32,
}

impl From<cprsTree> for TreeSize {
    fn from(cprsTree { root, count, chain_count, .. }: cprsTree) -> Self {
        Self { root, count, chain_count }
    }
}

enum Indexes {
    Trees {
        sizes: [TreeSize; 2],
        stamp: u32,
        last_stamp: u32,
    },
    /// Its queries stamp static shapes, so it is copied whole.
    Hashes(Box<[IndexImage; 2]>),
}

/// All of a space but its closures and state. It holds no pointer.
struct FrozenWorld {
    /// An image without its objects.
    globals: Image<'static>,
    arenas: [ArenaSize; 3],
    /// Of the moving and the static bodies, the islands, the awake constraints, the listed arbiters.
    array_lengths: [u32; 5],
    indexes: Indexes,
    links_made: u64,
    bodies: TieredTable<InSlot<BodyRecord>>,
    shapes: TieredTable<InSlot<ShapeRecord>>,
    constraints: TieredTable<InSlot<ConstraintRecord>>,
    arbiters: TieredTable<ArbiterRecord>,
    leaves: TieredTable<LeafRecord>,
    ring: FrozenRing,
}

pub struct Frozen<S> {
    world: FrozenWorld,
    closures: Closures<S>,
    digest: u64,
}

impl<S> Frozen<S> {
    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub fn step_count(&self) -> u64 {
        u64::from(self.world.globals.laps) << 32 | u64::from(self.world.globals.stamp)
    }
}

impl WorldPtr {
    /// Unmarks everything, and returns the slots of the bodies, shapes, constraints, arbiters and
    /// leaves that were marked, each in ascending order. It keeps no marks until it is told to again.
    fn take_marks(mut self) -> [Vec<u32>; 5] {
        let (mut slots, mut trees) = (<[Vec<u32>; 5]>::default(), self.trees());
        let marked_leaves = trees.take_marks();
        if let Some(marks) = &mut self.marks {
            marks.iter_mut().zip(&mut slots).for_each(|(marks, slots)| marks.drain_into(slots));
            slots[4] = marked_leaves;
            slots.iter_mut().for_each(|slots| slots.sort());
        } else {
            let shapes = self.shapes.slots.len();
            let leaves = shapes.min(trees.slots as usize);
            let counts = [
                self.bodies.slots.len(),
                shapes,
                self.constraints.slots.len(),
                self.arbiters.slots(),
                leaves,
            ];
            slots = counts.map(|count| (0..count as u32).collect());
        }
        trees.keeps_marks = false;
        slots
    }

    /// Starts to keep marks, given that the world is just as this snapshot has it.
    fn mark_hot(mut self, frozen: &FrozenWorld) {
        let [bodies, shapes, constraints, arbiters] = &mut **self.marks.get_or_insert_default();
        frozen.bodies.hot_slots().for_each(|slot| bodies.add(slot));
        frozen.shapes.hot_slots().for_each(|slot| shapes.add(slot));
        frozen.constraints.hot_slots().for_each(|slot| constraints.add(slot));
        frozen.arbiters.hot_slots().for_each(|slot| arbiters.add(slot));
        (self.has_only_hot_marks, self.trees().keeps_marks) = (true, true);
        frozen.leaves.hot_slots().for_each(|slot| self.trees().mark(slot));
    }
}

impl<S> Engine<S> {
    pub fn freeze(&mut self) -> Frozen<S> {
        let closures = self.inner.closures.clone();
        let globals =
            self.world().capture_globals(closures.handler_ids(), self.inner.queue.changes());
        let (world, digest) = self.world().freeze(globals);
        Frozen { world, closures, digest }
    }

    /// Restores all but the state. A panic of the old closures' destructors is parked.
    pub fn thaw(&mut self, frozen: &Frozen<S>) {
        self.world().thaw(&frozen.world);
        self.inner.queue.inherit(&frozen.world.globals.pending);
        let old = std::mem::replace(&mut self.inner.closures, frozen.closures.clone());
        self.drop_safely(old);
    }
}
