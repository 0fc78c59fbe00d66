//! Shapes that are solid from one side only.
//!
//! A pair that passes gets no arbiter. So the only state is whether the pair has one: a body is
//! held while it was held before, or if it was clear of the platform before this step's move.

use chipmunk_sys as sys;

use super::Request;
use crate::data::ShapeFilter;
use crate::engine::memory::{ArbiterPtr, BodyPtr, ShapePtr, WorldPtr};
use crate::geometry::manifold::Manifold;
use crate::geometry::one_way::{STEEPEST_CORNER, WayUp, has_entered_sideways};
use crate::math::{Bb, Transform, Vect};

/// The share of its size by which a shape may lie in a platform and still be on top of it.
const MARGIN: f64 = 1.0 / 16.0;

impl ShapePtr {
    pub fn set_one_way(self, direction: Option<Vect>) {
        self.extra().one_way = direction;
        self.set_request(Request::OneWay, direction.is_some());
    }

    /// The way that its solid side faces in the world, if it is one-way for the other shape.
    pub fn one_way_for(self, other: Self) -> Option<Vect> {
        let applies = other.body().is_dynamic() && self.sensor | other.sensor == 0;
        let direction = self.extra().one_way.filter(|_| applies)?;
        Some(Transform::from_c(self.body().transform).vect(direction.normalize()))
    }
}

impl ArbiterPtr {
    /// Does for a handler what the property does before there is an arbiter. The platform is the
    /// shape that the handler sees first, and the number of contacts stays.
    pub fn hold_from(mut self, up: Vect) -> bool {
        let ([a, b], is_swapped) = (self.shapes(), self.swapped != 0);
        let turned = |manifold: Manifold| if is_swapped { manifold.swapped() } else { manifold };
        let was_held = self.state != sys::CP_ARBITER_STATE_FIRST_COLLISION;
        let found = turned(Manifold::new(Vect::from_c(self.n)));
        let shapes = if is_swapped { [b, a] } else { [a, b] };
        let Some(held) = self.world().hold(shapes, up, was_held, found).map(turned) else {
            return false;
        };
        for (mut contact, point) in self.contacts().zip(held.points().iter().cycle()) {
            contact.r1 = (point.on_a - Vect::from_c(a.body().p)).to_c();
            contact.r2 = (point.on_b - Vect::from_c(b.body().p)).to_c();
        }
        self.n = held.normal.to_c();
        true
    }

    /// Whether the second shape is no deeper in the first than one that rests on it may be.
    pub fn is_shallow(self, up: Vect) -> bool {
        let [a, b] = self.shapes();
        let [platform, rider] = if self.swapped != 0 { [b, a] } else { [a, b] };
        let resting = self.world().resting_depth([platform, rider]);
        let way_up = WayUp::of(rider.geometry(true), platform.geometry(true), up);
        !rider.body().extra().drops_through
            && way_up.is_some_and(|way| way.depth <= resting * way.normal.dot(up))
    }

    fn depth(self) -> f64 {
        let apart = Vect::from_c(self.body_b().p) - Vect::from_c(self.body_a().p);
        let gaps = self.contacts().map(|it| Vect::from_c(it.r2) - Vect::from_c(it.r1) + apart);
        gaps.map(|gap| -gap.dot(Vect::from_c(self.n))).fold(0.0, f64::max)
    }
}

impl BodyPtr {
    /// How deep it lies in all else that it touches. It may meet the next piece of a floor that
    /// deep, and being pushed out of one thing may have taken it into another.
    fn deepest_contact(self, apart_from: [ShapePtr; 2]) -> f64 {
        let touching = self.shapes().flat_map(ShapePtr::arbiters).filter(|it| !it.has_parted());
        touching.filter(|it| !it.joins(apart_from)).map(ArbiterPtr::depth).fold(0.0, f64::max)
    }

    fn velocity_at(self, point: Vect) -> Vect {
        Vect::from_c(self.v) + (point - Vect::from_c(self.p)).perp() * self.w
    }
}

impl WorldPtr {
    /// Empties the manifold of a pair that passes, and has any other push towards the solid side.
    pub(super) fn correct_one_way(self, [a, b]: [ShapePtr; 2], manifold: &mut Manifold) {
        let sides = [a.one_way_for(b), b.one_way_for(a)];
        if manifold.points().is_empty() || sides == [None; 2] {
            return;
        }
        let was_held = self.known_arbiter([a, b]).is_some_and(|arbiter| !arbiter.has_parted());
        let b_on_a = sides[0].and_then(|up| self.hold([a, b], up, was_held, *manifold));
        let a_on_b = || self.hold([b, a], sides[1]?, was_held, manifold.swapped());
        *manifold = b_on_a.or_else(|| Some(a_on_b()?.swapped())).unwrap_or_default();
    }

    /// The contact with which a platform holds a shape that it overlaps, unless that passes.
    pub(in crate::engine) fn hold(
        self,
        [platform, rider]: [ShapePtr; 2],
        up: Vect,
        was_held: bool,
        found: Manifold,
    ) -> Option<Manifold> {
        if rider.body().extra().drops_through {
            return None;
        }
        if was_held && found.normal.dot(up) >= STEEPEST_CORNER {
            return Some(found);
        }
        let way_up = WayUp::of(rider.geometry(true), platform.geometry(true), up)?;
        let manifold = way_up.manifold();
        let holds = way_up.is_through_top(up, was_held)
            && (was_held || self.has_come_from_above([platform, rider], up, &way_up, &manifold));
        holds.then_some(manifold)
    }

    /// How deep a shape may lie in a platform and still be on top of it.
    fn resting_depth(self, [platform, rider]: [ShapePtr; 2]) -> f64 {
        let bb = Bb::from_c(rider.bb);
        let margin = (MARGIN * bb.width().min(bb.height())).max(2.0 * self.space().collisionSlop);
        margin + rider.body().deepest_contact([platform, rider])
    }

    /// All of the rider's body must have, or it could hang by its head.
    fn has_come_from_above(
        self,
        [platform, rider]: [ShapePtr; 2],
        up: Vect,
        way_up: &WayUp,
        manifold: &Manifold,
    ) -> bool {
        let body = rider.body();
        let dt = self.space().curr_dt;
        let path = |at| (body.velocity_at(at) - platform.body().velocity_at(at)) * dt;
        let paths = manifold.points().iter().map(|point| path(point.on_b));
        let path = paths.min_by(|a, b| a.dot(way_up.normal).total_cmp(&b.dot(way_up.normal)));
        let path = path.unwrap_or_default();
        let resting = self.resting_depth([platform, rider]);
        // What has been lifted just onto the platform, as by a stair, is on it too.
        let allowed = (resting - path.dot(way_up.normal)).max(self.space().collisionSlop);
        if way_up.depth > resting
            && way_up.is_at_corner()
            && has_entered_sideways([rider, platform].map(|it| it.geometry(true)), path, up)
        {
            return false;
        }

        let filter = ShapeFilter::from_c(platform.filter);
        let is_solid =
            |it: &ShapePtr| it.sensor == 0 && !filter.rejects(ShapeFilter::from_c(it.filter));
        let others = body.shapes().filter(|&shape| shape != rider).filter(is_solid);
        let mut ways =
            others.filter_map(|it| WayUp::of(it.geometry(true), platform.geometry(true), up));
        way_up.depth <= allowed && ways.all(|other| other.depth <= allowed)
    }
}
