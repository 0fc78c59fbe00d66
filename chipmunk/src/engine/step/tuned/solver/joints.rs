//! Solving joints, one to a lane.

use chipmunk_sys as sys;

use super::ends::{Bodies, Inverses};
use super::make_room;
use super::schedule::Item;
use crate::dynamics::Lanes;
use crate::engine::joints::{Batch, Batches, JointKind, Listed, dispatch};
use crate::engine::memory::prefetch::prefetch;
use crate::engine::memory::{BodyPtr, ConstraintPtr};

type Place = super::schedule::Place<sys::cpConstraint>;

impl Item for sys::cpConstraint {
    const KINDS: usize = JointKind::COUNT;
    const KINDS_PER_BATCH: usize = 1;

    #[inline]
    fn bodies(joint: ConstraintPtr) -> [BodyPtr; 2] {
        joint.bodies()
    }

    #[inline]
    fn kind(joint: ConstraintPtr) -> usize {
        joint.kind() as usize
    }

    #[inline]
    fn prefetch(joint: ConstraintPtr) {
        prefetch(&joint.extra().kind);
        prefetch(&joint.b);
    }
}

pub struct Joints<L: Lanes> {
    /// The kind of each batch, and its place among those of that kind.
    order: Vec<(JointKind, u32)>,
    batches: Batches<L>,
}

impl<L: Lanes> Default for Joints<L> {
    fn default() -> Self {
        Self { order: Vec::new(), batches: Batches::default() }
    }
}

impl<L: Lanes> Joints<L> {
    #[inline(always)]
    pub fn warm_start(&mut self, places: &[Place], motions: &mut [f64], scale: f64, dt: f64) {
        if !self.order.is_empty() {
            self.batches.clear();
        }
        make_room(&mut self.order, places.len() / L::WIDTH);
        for places in places.chunks_exact(L::WIDTH) {
            let (kind, inverses) = (places[0].item.kind(), Inverses::load(motions, places));
            let mut bodies = Bodies::load(motions, places);
            dispatch!(kind, C => {
                let mut batch = Batch::<C, L>::load(|lane| places[lane].item, inverses, dt);
                batch.warm_start(&mut bodies.velocity, L::splat(scale));
                let list = C::list(&mut self.batches);
                self.order.push((kind, list.len() as u32));
                list.push(batch);
            });
            bodies.store_velocities(motions, places);
        }
    }

    #[inline(always)]
    pub fn iterate(&mut self, places: &[Place], motions: &mut [f64]) {
        for (&(kind, index), places) in self.order.iter().zip(places.chunks_exact(L::WIDTH)) {
            let mut bodies = Bodies::load(motions, places);
            dispatch!(kind, C => C::list(&mut self.batches)[index as usize].iterate(&mut bodies.velocity));
            bodies.store_velocities(motions, places);
        }
    }

    #[inline(always)]
    pub fn store(&mut self, places: &[Place]) {
        for (&(kind, index), places) in self.order.iter().zip(places.chunks_exact(L::WIDTH)) {
            dispatch!(kind, C => C::list(&mut self.batches)[index as usize].store(|lane| places[lane].item));
        }
    }
}
