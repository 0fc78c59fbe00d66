//! The handle of an arbiter, which only callbacks get.

use std::ops::{Deref, DerefMut};

use chipmunk_sys as sys;

use super::view::{Address, accessors, view};
use crate::data::{Contact, ContactPointSet};
use crate::engine::memory::{ArbiterPtr, ShapePtr};
use crate::id::{BodyId, ShapeId};
use crate::math::Vect;

view! {
    /// Two shapes that touch, as a collision handler sees them.
    ///
    /// The shapes come in the order of the handler's types. It is lent for one call only; what
    /// must outlast that goes into the space's state, or the arbiter's user data.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, Space};
    ///
    /// const EGG: u64 = 1;
    ///
    /// let mut space = Space::with_state(0.0);
    /// space.add_shape(space.static_body(), ShapeDef::segment([-9.0, 0.0], [9.0, 0.0]))?;
    /// let egg = space.add_body(BodyDef::dynamic(1.0, 1.0).position([0.0, 2.0]).velocity([0.0, -30.0]))?;
    /// space.add_shape(egg, ShapeDef::circle(1.0).collision_type(EGG))?;
    ///
    /// space.add_wildcard_handler(EGG).post_solve(|arbiter, cx| {
    ///     cx.state = arbiter.total_impulse().length().max(cx.state);
    /// });
    /// for _ in 0..10 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert_eq!(*space.state(), 30.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "cpArbiter")]
    Arbiter(RawArbiter) of sys::cpArbiter
}

view! {
    /// An [`Arbiter`] in `begin` or `pre_solve`, when the collision can still be changed.
    ///
    /// Changes last for this step.
    EditableArbiter(RawEditableArbiter) of sys::cpArbiter
}

#[repr(transparent)]
pub struct RawArbiter(Address<sys::cpArbiter>);

/// Its state and its contacts may be changed only before it is listed.
#[repr(transparent)]
pub struct RawEditableArbiter(Address<sys::cpArbiter>);

impl RawArbiter {
    fn read(&self) -> ArbiterPtr {
        self.0.get()
    }

    fn edit(&mut self) -> ArbiterPtr {
        self.0.get().edit()
    }

    accessors! {
        restitution, set_restitution: f64 = [e];
        friction, set_friction: f64 = [u];
        user_data, set_user_data: u64 = [header().user_data];
    }

    fn ordered_shapes(&self) -> [ShapePtr; 2] {
        let [a, b] = self.read().shapes();
        if self.read().swapped == 0 { [a, b] } else { [b, a] }
    }

    pub fn shapes(&self) -> [ShapeId; 2] {
        self.ordered_shapes().map(|shape| shape.id())
    }

    pub fn bodies(&self) -> [BodyId; 2] {
        self.ordered_shapes().map(|shape| shape.body().id())
    }

    pub fn is_first_contact(&self) -> bool {
        self.read().state == sys::CP_ARBITER_STATE_FIRST_COLLISION
    }

    pub fn is_removal(&self) -> bool {
        self.read().state == sys::CP_ARBITER_STATE_INVALIDATED
    }

    fn ask<T>(&self, getter: unsafe extern "C" fn(*const sys::cpArbiter) -> T) -> T {
        // SAFETY: LIVE; C's getters only read.
        unsafe { getter(self.read().raw()) }
    }

    fn ask_of_point<T>(
        &self,
        index: usize,
        getter: unsafe extern "C" fn(*const sys::cpArbiter, i32) -> T,
    ) -> Option<T> {
        // SAFETY: LIVE, and CHECKED for the index.
        (index < self.count()).then(|| unsafe { getter(self.read().raw(), index as i32) })
    }

    pub fn count(&self) -> usize {
        self.ask(sys::cpArbiterGetCount) as usize
    }

    pub fn normal(&self) -> Vect {
        Vect::from_c(self.ask(sys::cpArbiterGetNormal))
    }

    pub fn total_impulse(&self) -> Vect {
        Vect::from_c(self.ask(sys::cpArbiterTotalImpulse))
    }

    pub fn total_ke(&self) -> f64 {
        self.ask(sys::cpArbiterTotalKE)
    }

    pub fn point_a(&self, index: usize) -> Option<Vect> {
        self.ask_of_point(index, sys::cpArbiterGetPointA).map(Vect::from_c)
    }

    pub fn point_b(&self, index: usize) -> Option<Vect> {
        self.ask_of_point(index, sys::cpArbiterGetPointB).map(Vect::from_c)
    }

    pub fn depth(&self, index: usize) -> Option<f64> {
        self.ask_of_point(index, sys::cpArbiterGetDepth)
    }

    pub fn surface_velocity(&self) -> Vect {
        // SAFETY: LIVE; it only reads.
        Vect::from_c(unsafe { sys::cpArbiterGetSurfaceVelocity(self.read().raw()) })
    }

    pub fn set_surface_velocity(&mut self, velocity: Vect) {
        // SAFETY: LIVE.
        unsafe { sys::cpArbiterSetSurfaceVelocity(self.edit().raw(), velocity.to_c()) };
    }

    pub fn point_set(&self) -> ContactPointSet {
        self.read().point_set()
    }

    pub fn to_contact(&self) -> Contact {
        self.read().to_contact(self.read().swapped != 0)
    }
}

impl RawEditableArbiter {
    pub fn ignore(&mut self) {
        self.0.get().edit().state = sys::CP_ARBITER_STATE_IGNORE;
    }

    /// Against the space's gravity, if there is any.
    pub fn up(&self) -> Option<Vect> {
        let gravity = Vect::from_c(self.0.get().world().space().gravity);
        gravity.length_sq().is_normal().then(|| -gravity.normalize())
    }

    /// Treats the first shape as one-way, and tells whether it holds the second.
    pub fn hold_from(&mut self, up: Vect) -> bool {
        self.0.get().edit().hold_from(up)
    }

    pub fn is_shallow(&self, up: Vect) -> bool {
        self.0.get().is_shallow(up)
    }

    /// Panics unless the set has as many points as the arbiter.
    pub fn set_point_set(&mut self, set: &ContactPointSet) {
        let arbiter = self.0.get().edit();
        // SAFETY: zeroes are valid for a C struct.
        let mut c: sys::cpContactPointSet = unsafe { std::mem::zeroed() };
        (c.count, c.normal) = (set.points().len() as i32, set.normal.to_c());
        assert_eq!(c.count, arbiter.count);
        for (c, point) in c.points.iter_mut().zip(set.points()) {
            (c.pointA, c.pointB) = (point.point_a.to_c(), point.point_b.to_c());
        }
        // SAFETY: LIVE, and CHECKED for the count.
        unsafe { sys::cpArbiterSetContactPointSet(arbiter.raw(), &raw mut c) };
    }
}

impl Deref for EditableArbiter {
    type Target = Arbiter;

    fn deref(&self) -> &Arbiter {
        self.raw.0.lend(self.raw.0.get())
    }
}

impl DerefMut for EditableArbiter {
    fn deref_mut(&mut self) -> &mut Arbiter {
        self.raw.0.lend_mut(self.raw.0.get())
    }
}
