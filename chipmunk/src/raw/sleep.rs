//! Waking bodies.

use chipmunk_sys as sys;

use super::{ArbiterPtr, BodyPtr, ShapePtr};

impl BodyPtr {
    /// What nearly every setter of C's starts with. Calling it first leaves C's nothing to do.
    #[inline]
    pub fn wake(self) {
        // SAFETY: LIVE and GRAPH; STACK, since only a sleeper enters a tree.
        let activate = || unsafe { sys::private::cprs_activate(self.raw()) };
        if !self.is_sleeping() {
            return activate();
        }
        let mut world = self.world();
        if world.is_locked() {
            // C lists the sleeper's arbiters again as it unlocks, still linked into the graph.
            world.relink = true;
            activate();
        } else {
            world.with_stack(activate);
        }
    }

    /// Wakes what touches this static body, or only its shape `through`.
    pub fn wake_touching(self, through: Option<ShapePtr>) {
        if let Some(shape) = through {
            // The order of waking matters only between groups. With one or none, this spares a
            // walk over every contact of a body that may carry the whole level.
            let touches = |arbiter: &ArbiterPtr| arbiter.bodies().contains(&self);
            let touching =
                || shape.arbiters().filter(touches).filter(|arbiter| arbiter.is_in_graph());
            let mut groups = touching().filter_map(|arbiter| arbiter.other(self).group_root());
            if groups.next().is_none_or(|first| groups.all(|root| root == first)) {
                return touching().for_each(|arbiter| arbiter.other(self).wake());
            }
        }
        self.arbiters()
            .filter(|arbiter| through.is_none_or(|shape| arbiter.shapes().contains(&shape)))
            .for_each(|arbiter| arbiter.other(self).wake());
    }
}
