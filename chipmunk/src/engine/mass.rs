//! How a body comes by its mass.
//!
//! C sums a body's shapes whenever one that has mass joins, leaves or changes, and so forgets what
//! was set by hand. That is kept for what users ask of it. But joining and leaving can also be
//! deferred, or be part of detaching a body, and must then lose nothing. And the shapes that wait
//! for a detached body count already, so that it answers an impulse like any other.

use std::cmp::Reverse;

use chipmunk_sys as sys;

use super::memory::{BodyPtr, ShapePtr};
use super::structure::Part;
use super::validation;
use crate::data::ShapeMass;
use crate::error::Error;
use crate::image::ByHand;
use crate::math::{Transform, Vect};

#[derive(Clone, Copy, Default)]
struct Inertia {
    mass: f64,
    moment: f64,
    center: Vect,
}

impl Inertia {
    #[cfg(feature = "serde")]
    fn of(body: BodyPtr) -> Self {
        Self { mass: body.m, moment: body.i, center: Vect::from_c(body.cog) }
    }

    /// With C's bits, if the shapes come in the order of a body's list.
    fn sum(shapes: impl Iterator<Item = sys::cpShapeMassInfo>) -> Self {
        shapes.filter(|shape| shape.m > 0.0).fold(Self::default(), |so_far, shape| {
            let (mass, center) = (so_far.mass + shape.m, Vect::from_c(shape.cog));
            let apart = so_far.center.dist_sq(center) * (shape.m * so_far.mass) / mass;
            let moment = so_far.moment + (shape.m * shape.i + apart);
            Self { mass, moment, center: so_far.center.lerp(center, shape.m / mass) }
        })
    }
}

impl BodyPtr {
    /// Whether its shapes wait for it, and its mass is ours to keep up.
    #[inline]
    pub fn is_on_standby(self) -> bool {
        !self.is_attached() && self.is_dynamic()
    }

    fn set_inertia(mut self, mass: f64, moment: f64) {
        (self.m, self.m_inv, self.i, self.i_inv) = (mass, 1.0 / mass, moment, 1.0 / moment);
    }

    /// For when a user asks for something that sums the shapes, now or later.
    pub fn forget_what_was_set(self) {
        self.edit().extra().by_hand = ByHand::default();
    }

    /// A save of version 1 does not say what was set: it is what differs from the shapes' sum.
    #[cfg(feature = "serde")]
    pub fn infer_what_was_set(self) {
        let (own, sum) = (Inertia::of(self), Inertia::sum(self.shapes().map(|it| it.massInfo)));
        if self.is_dynamic() && sum.mass > 0.0 {
            self.edit().extra().by_hand = ByHand {
                mass: own.mass != sum.mass,
                moment: own.moment != sum.moment,
                center: own.center != sum.center,
            };
        }
    }

    /// Has `sum` give it a new mass, and keeps what has been set by hand since that was asked for.
    fn keeping_what_was_set(self, sum: impl FnOnce()) {
        let (mut body, by_hand) = (self.edit(), self.extra().by_hand);
        let before = *body;
        sum();
        if by_hand.mass {
            (body.m, body.m_inv) = (before.m, before.m_inv);
        }
        if by_hand.moment {
            (body.i, body.i_inv) = (before.i, before.i_inv);
        }
        if by_hand.center {
            (body.cog, body.p, body.transform) = (before.cog, before.p, before.transform);
        }
    }

    /// Runs a call of C's that sums the attached shapes, if `shape` has mass.
    pub fn summing(self, shape: ShapePtr, call: impl FnOnce()) {
        if !(self.is_dynamic() && shape.massInfo.m > 0.0) {
            return call();
        }
        self.keeping_what_was_set(call);
        self.after_sum();
    }

    /// C's sum has left out the fresh shapes whose attachment is still queued.
    fn after_sum(self) {
        if std::mem::take(&mut self.extra().shapes_counted) > 0 {
            self.waiting_shapes().for_each(|shape| shape.edit().extra().counted_as = 0);
        }
        validation::watch_body(self);
    }

    /// The detached shapes that count towards its mass, in the order that its list will have.
    fn waiting_shapes(self) -> impl Iterator<Item = ShapePtr> {
        let parts = self.world().returning_parts(self, |shape| shape.extra().counted_as > 0);
        let mut shapes: Vec<_> = parts.into_iter().rev().filter_map(Part::shape).collect();
        shapes.retain(|shape| shape.counts_while_detached());
        shapes.sort_by_key(|shape| Reverse(shape.extra().counted_as));
        shapes.into_iter()
    }

    /// The rank for a fresh shape that starts to count.
    pub fn next_count(self) -> u32 {
        let mut extra = self.edit().extra();
        extra.shapes_counted = extra.shapes_counted.saturating_add(1);
        extra.shapes_counted
    }

    /// Whether shapes that have left it will place its centre again when they return.
    fn awaits_its_center(self) -> bool {
        self.is_on_standby()
            && !self.extra().by_hand.center
            && self.waiting_shapes().any(|shape| !shape.extra().fresh && shape.massInfo.m > 0.0)
    }

    /// Gives a body on standby the mass of the shapes that wait for it.
    pub fn weigh_waiting_shapes(mut self) {
        let sum = Inertia::sum(self.waiting_shapes().map(|shape| shape.massInfo));
        let origin = Transform::from_c(self.transform).point(Vect::ZERO);
        self.keeping_what_was_set(move || {
            self.set_inertia(sum.mass, sum.moment);
            self.cog = sum.center.to_c();
            if self.awaits_its_center() {
                self.p = Transform::from_c(self.transform).point(sum.center).to_c();
            } else {
                // SAFETY: LIVE; a detached body wakes nothing.
                unsafe { sys::cpBodySetPosition(self.raw(), origin.to_c()) };
            }
        });
    }

    /// Runs a call of C's that moves it. A pooled body moves as in C, where it has no shapes then.
    #[inline]
    pub fn placing(mut self, call: impl FnOnce()) {
        if !self.awaits_its_center() {
            return call();
        }
        let center = std::mem::replace(&mut self.cog, Vect::ZERO.to_c());
        self.p = sys::cpVect { x: self.transform.tx, y: self.transform.ty };
        call();
        (self.cog, self.p) =
            (center, Transform::from_c(self.transform).point(Vect::from_c(center)).to_c());
    }
}

impl ShapePtr {
    /// Whether it is detached, and its mass is part of its body's while that is on standby.
    pub fn counts_while_detached(self) -> bool {
        if self.extra().fresh {
            self.extra().counted_as > 0
        } else {
            Part::Shape(self).place(self.body()) > 0
        }
    }

    /// Runs a setter of C's that gives it another mass or outline, and sums the shapes if `sums`.
    pub fn changing_mass(self, sums: bool, call: impl FnOnce()) {
        let (mut shape, body) = (self.edit(), self.body());
        if sums {
            body.forget_what_was_set();
        }
        if !(shape.extra().fresh || body.is_on_standby()) {
            if sums {
                body.wake();
            }
            call();
            if sums && body.is_dynamic() {
                body.after_sum();
            }
            return;
        }
        // Without a body, C sums nothing.
        shape.body = std::ptr::null_mut();
        call();
        shape.body = body.raw();
        if sums && body.is_on_standby() && (shape.counts_while_detached() || !shape.extra().fresh) {
            body.weigh_waiting_shapes();
        }
    }

    pub fn set_mass(self, mass: ShapeMass) -> Result<(), Error> {
        let (body, figure) = (self.body(), self.massInfo);
        let mass = mass.of(self.id().into(), &figure)?;
        if body.is_dynamic() && !self.extra().fresh {
            let changed = sys::cpShapeMassInfo { m: mass, ..figure };
            let sum = Inertia::sum(
                body.shapes().map(|it| if it == self { changed } else { it.massInfo }),
            );
            validation::admit_inertia(body, sum.mass, sum.moment)?;
        }
        // SAFETY: LIVE and CHECKED.
        self.changing_mass(true, || unsafe { sys::cpShapeSetMass(self.raw(), mass) });
        Ok(())
    }
}
