//! Waking what would move if it were awake. No step tests a sleeper against what is at rest, so
//! whatever changes there must wake it.

use crate::engine::broad_phase::{Region, Tier};
use crate::engine::joints::{Class, dispatch};
use crate::engine::memory::{ArbiterPtr, BodyPtr, ConstraintPtr, ShapePtr, WorldPtr};
use crate::math::{Bb, Vect};

impl WorldPtr {
    /// Whether corrections are on, and some body sleeps or is on its way to it.
    #[inline]
    pub fn minds_sleepers(self) -> bool {
        self.has_corrections()
            && (!self.island_roots().is_empty()
                || self.space().sleepTimeThreshold != f64::INFINITY
                    && !self.moving_bodies().is_empty())
    }

    /// For a change that any body may feel.
    pub fn disturb_all(self) {
        if self.minds_sleepers() {
            let roots: Vec<_> = self.island_roots().iter().collect();
            roots.into_iter().rev().for_each(BodyPtr::wake);
            self.moving_bodies().iter().for_each(BodyPtr::wake);
        }
    }

    /// Comes before a step adds `dt` to each body's time at rest, and has that come to zero for
    /// those that something drives, however slowly.
    pub fn keep_driven_awake(self, dt: f64) {
        if self.has_corrections() && self.space().sleepTimeThreshold != f64::INFINITY {
            let joints = self.awake_constraints().iter().filter(|joint| joint.drives());
            let contacts = self.listed_arbiters().iter().filter(|arbiter| arbiter.drives());
            let ends = joints.map(ConstraintPtr::bodies).chain(contacts.map(ArbiterPtr::bodies));
            for mut body in ends.flatten().filter(|body| body.is_dynamic() && !body.is_sleeping()) {
                body.sleeping.idleTime = -dt;
            }
        }
    }
}

impl ShapePtr {
    /// For a change of the shape: wakes its body, what it touched, and what it touches now.
    pub fn disturb(self) {
        let world = self.world();
        if !(world.minds_sleepers() && self.is_attached()) {
            return;
        }
        let touched = self.arbiters().filter(|it| !it.has_parted());
        let mut partners: Vec<_> = touched.map(|it| it.other_shape(self)).collect();
        // A shape that can move is awake from here on, and the next step finds what it meets.
        if self.body().is_static() {
            let near = Tier::BOTH.map(|tier| world.walk(tier, Region::Box(Bb::from_c(self.bb))));
            let movable = near.into_iter().flatten().filter(|other| other.body().is_dynamic());
            partners.extend(movable.filter(|&other| self.collide(other).is_some()));
        }
        // A copy of the space lists them in another order.
        partners.sort_unstable_by_key(|other| other.hashid);
        self.body().wake();
        partners.into_iter().for_each(|other| other.body().wake());
    }
}

impl BodyPtr {
    /// For a change of the body. If it is not dynamic, that wakes what rests or hangs on it.
    #[inline]
    pub fn disturb(self) {
        self.wake();
        if !self.is_dynamic() && self.world().minds_sleepers() {
            self.wake_touching(None);
            self.constraints().for_each(|joint| joint.other(self).wake());
        }
    }

    /// For a change of its type.
    pub fn disturb_with_shapes(self) {
        if self.world().minds_sleepers() {
            self.disturb();
            self.shapes().for_each(ShapePtr::disturb);
        }
    }

    fn is_moving(self) -> bool {
        Vect::from_c(self.v) != Vect::ZERO || self.w != 0.0
    }
}

impl ArbiterPtr {
    /// Whether it is a conveyor: a surface that slides, or a static body with a velocity.
    fn drives(self) -> bool {
        self.u > 0.0
            && (Vect::from_c(self.surface_vr) != Vect::ZERO
                || self.bodies().into_iter().any(|body| body.is_static() && body.is_moving()))
    }
}

impl ConstraintPtr {
    /// Whether it is a running motor, or a joint that closes its error at a limited speed.
    fn drives(self) -> bool {
        let [a, b] = self.bodies();
        let speed = || Vect::from_c(a.v).dist(Vect::from_c(b.v)).max((a.w - b.w).abs());
        let is_limited = self.maxBias > 0.0 && self.maxBias.is_finite();
        self.maxForce > 0.0
            && (dispatch!(self.kind(), C => self.fields::<C>().has_running_motor())
                || is_limited && speed() > self.maxBias / 2.0)
    }
}
