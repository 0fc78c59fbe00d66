//! The handle of a space whose bodies a step has moved, but not yet their shapes.

use chipmunk_sys as sys;

use super::view::View;
use super::{Body, RawShape, RawWorld, Shape, SpaceView};
use crate::continuous::Place;
use crate::engine::broad_phase::tree::Node;
use crate::engine::broad_phase::{Region, Tier, Walk};
use crate::engine::corrections::Request;
use crate::engine::memory::links::ShapeKind;
use crate::engine::memory::{ArbiterPtr, BodyPtr, Ptr, ShapePtr, WorldPtr};
use crate::geometry::swept_box::SweptBox;
use crate::id::{BodyId, ShapeId};
use crate::image::BLANK;
use crate::math::{Bb, Transform, Vect};

/// Only a step makes one, so it may write through `&self`.
pub struct MidStep<'a> {
    pub world: &'a RawWorld,
    pointer: WorldPtr,
}

/// Memory that searches reuse.
#[derive(Default)]
pub struct SearchRoom(Vec<(Node, f64)>);

/// What the last step made of two shapes.
#[derive(Clone, Copy, PartialEq)]
pub enum LastContact {
    None,
    /// They touched, but a handler or a sensor kept them from the solver.
    Rejected,
    /// With the normal out of the other shape.
    Solved(Vect),
}

impl MidStep<'_> {
    pub(in crate::engine) fn with(pointer: WorldPtr, work: impl FnOnce(&MidStep<'_>)) {
        // SAFETY: LIVE and LOCKED until `work` returns.
        work(&MidStep { world: &unsafe { SpaceView::at(pointer) }.raw, pointer });
    }

    #[inline]
    fn lend(&self, shape: ShapePtr) -> &RawShape {
        // SAFETY: LIVE and LOCKED for as long as this is borrowed.
        &unsafe { Shape::at(shape) }.raw
    }

    /// Panics unless it is of this space.
    #[inline]
    pub fn shape(&self, id: ShapeId) -> &RawShape {
        &self.world.shape(id).expect("a step frees nothing").raw
    }

    #[inline]
    pub fn slop(&self) -> f64 {
        self.pointer.space().collisionSlop
    }

    pub fn moving_bodies(&self) -> impl Iterator<Item = &Body> {
        // SAFETY: LIVE and LOCKED for as long as this is borrowed.
        self.pointer.moving_bodies().iter().map(|body| &*unsafe { Body::at(body) })
    }

    pub fn moving_shape_count(&self) -> usize {
        let hashed = self.pointer.hash(Tier::Moving).map(|hash| hash.handles().0.entries);
        hashed.unwrap_or(self.pointer.trees().moving.count) as usize
    }

    /// Those that no step moves, but whose shapes are in the moving index all the same.
    pub fn detached_bodies(&self) -> impl Iterator<Item = &Body> {
        let firsts =
            self.pointer.shapes_in(Tier::Moving).filter(|it| it.previous_on_body().is_none());
        let bodies = firsts.map(ShapePtr::body).filter(|body| !body.is_attached());
        // SAFETY: LIVE and LOCKED for as long as this is borrowed.
        bodies.map(|body| &*unsafe { Body::at(body) })
    }

    #[inline]
    pub fn shapes_of<'b>(&'b self, body: &'b Body) -> impl Iterator<Item = &'b RawShape> {
        body.raw.read().shapes().map(|shape| self.lend(shape))
    }

    #[inline]
    pub fn place(&self, body: &Body) -> Place {
        body.raw.read().location()
    }

    /// Moves a body that is awake, and changes its velocity.
    pub fn put(&self, body: BodyId, place: Place, steer: impl FnOnce(Vect) -> Vect) {
        if let Some(mut body) = self.pointer.body(body).ok().filter(|body| !body.is_at_rest()) {
            let velocity = steer(Vect::from_c(body.v));
            (body.p, body.a, body.v) = (place.center.to_c(), place.angle, velocity.to_c());
            // SAFETY: LIVE. Moving for no time only renews the transform, and wakes nothing.
            unsafe { sys::cpBodyUpdatePosition(body.raw(), 0.0) };
        }
    }

    /// Whether a static or sleeping shape may touch a box. It is quicker than a search.
    #[inline]
    pub fn may_have_resting_in(&self, bb: Bb, SearchRoom(pending): &mut SearchRoom) -> bool {
        let trees = self.pointer.trees();
        let Some(mut node) = trees.root(Tier::Resting) else {
            return self.pointer.shared.uses_hash;
        };
        pending.clear();
        loop {
            if trees.bounds(node).intersects(bb) {
                let Some([left, right]) = trees.children(node) else { return true };
                pending.push((right, 0.0));
                node = left;
            } else {
                let Some((next, _)) = pending.pop() else { return false };
                node = next;
            }
        }
    }

    /// Shows `visit` the static and sleeping shapes whose boxes a moving box touches. It returns
    /// the share of the move past which it wants no more.
    #[inline]
    pub fn search_resting<'b>(
        &'b self,
        swept: SweptBox,
        room: &mut SearchRoom,
        mut visit: impl FnMut(&'b RawShape) -> f64,
    ) {
        let pending = std::mem::take(&mut room.0);
        let mut walk = self.pointer.walk_in(Tier::Resting, Region::Sweep(swept), pending);
        let mut exit = 1.0;
        while let Some(shape) = walk.next_before(exit) {
            if swept.reaches(Bb::from_c(shape.bb), exit) {
                exit = visit(self.lend(shape));
            }
        }
        if let Walk::Tree(walk) = walk {
            room.0 = walk.pending;
        }
    }

    /// The normal out of the second shape, if the step would find a contact with their bodies under
    /// these transforms. A shape without one stays where it is.
    pub fn contact_normal(&self, shapes: [(ShapeId, Option<Transform>); 2]) -> Option<Vect> {
        let (world, mut found) = (self.pointer, [BLANK; 2]);
        let placed @ [(a, _), (b, _)] = shapes.map(|(id, at)| (self.shape(id).read(), at));
        let shapes = if a.class().type_ > b.class().type_ { [b, a] } else { [a, b] };
        let first = found.as_mut_ptr();
        // SAFETY: LIVE; there is room for two contacts.
        let (normal, count) = world.displacing(placed, || unsafe {
            if world.corrects(shapes) {
                return world
                    .find_corrected_contacts(shapes, [first, first.add(1)].map(|it| Ptr::new(it)));
            }
            let info = sys::cpCollide(shapes[0].raw(), shapes[1].raw(), 0, first);
            (Vect::from_c(info.n), info.count as usize)
        });
        (count > 0).then_some(if shapes[0] == a { -normal } else { normal })
    }
}

impl BodyPtr {
    #[inline]
    pub fn location(self) -> Place {
        Place { center: Vect::from_c(self.p), angle: self.a }
    }
}

impl WorldPtr {
    /// In a step: runs `work` with moving shapes under other transforms than their bodies'.
    pub fn displacing<R>(
        self,
        shapes: [(ShapePtr, Option<Transform>); 2],
        work: impl FnOnce() -> R,
    ) -> R {
        // A one-way shape asks where all of a body is.
        let is_one_way = shapes.iter().any(|(shape, _)| shape.requests(Request::OneWay));
        let moving = shapes.into_iter().filter(|(it, _)| it.extra().tier == Tier::Moving);
        let moving = moving.filter_map(|(shape, at)| Some((shape, at?)));
        let each = |update: fn(ShapePtr, Transform)| {
            moving.clone().for_each(|(shape, at)| match is_one_way {
                true => shape.body().shapes().for_each(|it| update(it, at)),
                false => update(shape, at),
            })
        };
        // SAFETY: LIVE; no index hears of it.
        each(|shape, at| _ = unsafe { sys::cpShapeUpdate(shape.raw(), at.to_c()) });
        let result = work();
        // SAFETY: LIVE; the step does the same.
        each(|shape, _| _ = unsafe { sys::cpShapeCacheBB(shape.raw()) });
        result
    }
}

impl ArbiterPtr {
    fn as_last_contact(self, own: ShapePtr) -> LastContact {
        let normal = Vect::from_c(self.n);
        match (self.has_parted(), self.count) {
            (true, _) => LastContact::None,
            // C drops the points of a contact that it does not solve.
            (false, 0) => LastContact::Rejected,
            _ => LastContact::Solved(if self.shape_a() == own { -normal } else { normal }),
        }
    }
}

impl RawShape {
    #[inline]
    pub fn is_static(&self) -> bool {
        self.read().body().is_static()
    }

    #[inline]
    pub fn may_collide_with(&self, other: &Self) -> bool {
        self.read().may_collide_with(other.read())
    }

    #[inline]
    pub fn is_corrected_with(&self, other: &Self) -> bool {
        self.read().world().corrects([self.read(), other.read()])
    }

    #[inline]
    pub fn last_contact_with(&self, other: &Self) -> LastContact {
        let known = self.read().world().known_arbiter([self.read(), other.read()]);
        known.map_or(LastContact::None, |arbiter| arbiter.as_last_contact(self.read()))
    }

    /// The normals with which other shapes last pushed it, in an order that must decide nothing.
    pub fn supports(&self) -> impl Iterator<Item = Vect> {
        self.read().arbiters().filter_map(|arbiter| match arbiter.as_last_contact(self.read()) {
            LastContact::Solved(normal) => Some(normal),
            _ => None,
        })
    }

    /// For a segment: each end, with the way to its neighbour there, under a transform.
    pub fn ends_and_tangents(&self, at: Option<Transform>) -> Option<[(Vect, Vect); 2]> {
        let ShapeKind::Segment(it) = self.read().kind() else { return None };
        let at = at.unwrap_or(Transform::from_c(self.read().body().transform));
        let ends = [(it.a, it.a_tangent), (it.b, it.b_tangent)];
        Some(ends.map(|(end, way)| (at.point(Vect::from_c(end)), at.vect(Vect::from_c(way)))))
    }
}
