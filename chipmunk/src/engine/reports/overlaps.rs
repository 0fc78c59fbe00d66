//! What a shape overlaps now.

use crate::engine::broad_phase::{Region, Tier};
use crate::engine::memory::{ArbiterPtr, ShapePtr};
use crate::id::ShapeId;
use crate::image::Report;
use crate::math::Bb;

fn is_open(arbiter: &ArbiterPtr) -> bool {
    match arbiter.extra().report {
        Report::Began => true,
        Report::Ended => false,
        // They may have met before anyone asked for events.
        Report::None => !arbiter.has_parted(),
    }
}

impl ShapePtr {
    /// In ascending order.
    pub fn overlaps(self) -> Vec<ShapeId> {
        if !self.is_attached() {
            return Vec::new();
        }
        let mut others: Vec<_> = if self.extra().contact_events {
            self.arbiters().filter(is_open).map(|it| it.other_shape(self).id()).collect()
        } else {
            // Without events to keep it, C forgets a pair for the step in which one of them wakes.
            let (world, region) = (self.world(), Region::Box(Bb::from_c(self.bb)));
            let near = Tier::BOTH.into_iter().flat_map(|tier| world.walk(tier, region));
            near.filter(|other| !(self.body().is_static() && other.body().is_static()))
                .filter(|other| Bb::from_c(self.bb).intersects(Bb::from_c(other.bb)))
                .filter(|&other| self.may_collide_with(other) && self.collide(other).is_some())
                .map(ShapePtr::id)
                .collect()
        };
        others.sort_unstable();
        others
    }
}
