//! The narrow phase: from pairs that are near to arbiters, with their callbacks.
//!
//! No callback can move a shape's world coordinates, so polygons are tested ahead, in lanes.
//! All that a callback can change is read when the pair's turn comes.

use std::ffi::c_void;

use chipmunk_sys as sys;

use super::hulls::{self, Manifold, Test};
use super::lanes::Lanes;
use super::tree::Offer;
use crate::id::CollisionPhase;
use crate::math::{Bb, Vect};
use crate::raw::cache::{prefetch, prefetch_past};
use crate::raw::links::ShapeKind;
use crate::raw::{ArbiterPtr, BodyPtr, Ptr, ShapePtr, WorldPtr};
use crate::space::CorePtr;

/// For fewer than this, C's own routine is the faster.
const TESTS_WORTH_LANES: usize = 2;

type ContactPtr = Ptr<sys::cpContact>;

pub struct Collider {
    /// Of a circle and a polygon, and of two polygons.
    tests: [Vec<Test>; 2],
    run_tests: fn(&[Test], &mut [Option<Manifold>]),
    /// For each offer, what a test ahead has found.
    found: Vec<Option<Manifold>>,
}

impl Collider {
    pub fn new<L: Lanes>() -> Self {
        Self { tests: Default::default(), run_tests: hulls::run_tests::<L>, found: Vec::new() }
    }

    /// With `links`, arbiters join the contact graph as they are listed.
    pub fn run(&mut self, mut core: CorePtr, offers: &mut [Offer], links: bool) {
        let mut close = 0;
        for index in 0..offers.len() {
            let offer @ Offer { shapes: [a, b], .. } = offers[index];
            offers[close] = offer;
            close +=
                usize::from(Bb::from_c(a.bb).intersects(Bb::from_c(b.bb)) & (a.body != b.body));
        }
        let offers = &mut offers[..close];
        if offers.is_empty() {
            return;
        }
        for offer in &*offers {
            offer.shapes.into_iter().for_each(prefetch_shape);
        }
        self.test_ahead(offers);

        let world = core.world();
        for (index, &offer) in offers.iter().enumerate() {
            let shapes = offer.shapes;
            if is_filtered(shapes) || are_joined(shapes[0].body(), shapes[1].body()) {
                continue;
            }
            let room = world.contact_room();
            if let Some((normal, count)) = touch(offer, self.found[index].as_ref(), room) {
                let arbiter = core.recent.arbiter_of(world, shapes);
                update(arbiter, shapes, normal, &room[..count]);
                if admit(core, arbiter) && links && !world.relink {
                    arbiter.link_to(arbiter.body_a());
                    arbiter.link_to(arbiter.body_b());
                }
            }
        }
    }

    /// Also puts the simpler shape of each pair first.
    fn test_ahead(&mut self, offers: &mut [Offer]) {
        self.found.clear();
        self.found.resize_with(offers.len(), || None);
        for (index, offer) in offers.iter_mut().enumerate() {
            let [a, b] = offer.shapes;
            offer.shapes = if a.class().type_ > b.class().type_ { [b, a] } else { [a, b] };
            if let Some(test) = Test::new(offer.shapes, offer.notes(), index)
                && !is_filtered(offer.shapes)
            {
                self.tests[usize::from(!test.is_round())].push(test);
            }
        }
        for tests in self.tests.iter_mut().filter(|tests| !tests.is_empty()) {
            if tests.len() >= TESTS_WORTH_LANES {
                (self.run_tests)(tests, &mut self.found);
            }
            tests.clear();
        }
    }
}

impl Offer {
    /// The vertices at which the last search for the closest points ended, or zero.
    #[inline]
    fn notes(self) -> u32 {
        self.pair.map_or(0, |pair| pair.id)
    }

    #[inline]
    fn keep_notes(self, notes: u32) {
        if let Some(mut pair) = self.pair {
            pair.id = notes;
        }
    }
}

#[inline]
fn prefetch_shape(shape: ShapePtr) {
    let body = shape.body();
    prefetch(&shape.filter);
    prefetch_past(&*shape);
    prefetch(&body.m);
    prefetch(&body.p);
    prefetch(&body.constraintList);
}

#[inline]
fn is_filtered([a, b]: [ShapePtr; 2]) -> bool {
    let (a, b) = (a.filter, b.filter);
    (a.group != 0) & (a.group == b.group)
        | (a.categories & b.mask == 0)
        | (b.categories & a.mask == 0)
}

/// Whether a joint keeps the bodies from colliding.
#[inline]
fn are_joined(a: BodyPtr, b: BodyPtr) -> bool {
    if a.constraintList.is_null() || b.constraintList.is_null() {
        return false;
    }
    // The ground may carry any number of joints.
    let (own, other) = if a.is_dynamic() { (a, b) } else { (b, a) };
    own.constraints().any(|joint| joint.collideBodies == 0 && joint.other(own) == other)
}

/// Writes where the shapes touch into `room`. Returns the normal and the number of points.
#[inline]
fn touch(offer: Offer, found: Option<&Manifold>, room: [ContactPtr; 2]) -> Option<(Vect, usize)> {
    let [a, b] = offer.shapes;
    let (normal, count) = if let Some(manifold) = found {
        offer.keep_notes(manifold.notes);
        for (mut contact, point) in room.into_iter().zip(&manifold.points[..manifold.count]) {
            (contact.r1, contact.r2, contact.hash) = (point.on_a, point.on_b, point.feature);
        }
        (manifold.normal, manifold.count)
    } else if let (ShapeKind::Circle(a), ShapeKind::Circle(b)) = (a.kind(), b.kind()) {
        return touch_circles(&a, &b, room[0]).map(|normal| (normal, 1));
    } else {
        // SAFETY: LIVE; there is room for two contacts, and C recurses to a fixed depth.
        let info = unsafe { sys::cpCollide(a.raw(), b.raw(), offer.notes(), room[0].raw()) };
        offer.keep_notes(info.id);
        (info.n, info.count as usize)
    };
    (count > 0).then_some((Vect::from_c(normal), count))
}

#[inline]
fn touch_circles(
    a: &sys::cpCircleShape,
    b: &sys::cpCircleShape,
    mut contact: ContactPtr,
) -> Option<Vect> {
    let (from, to, reach) = (Vect::from_c(a.tc), Vect::from_c(b.tc), a.r + b.r);
    let offset = to - from;
    (offset.length_sq() < reach * reach).then(|| {
        let distance = offset.length();
        let normal = if distance == 0.0 { Vect::X } else { offset * (1.0 / distance) };
        (contact.r1, contact.r2) = ((from + normal * a.r).to_c(), (to - normal * b.r).to_c());
        contact.hash = 0;
        normal
    })
}

/// Gives an arbiter its new contacts, which inherit the impulses of old ones with their features.
#[inline]
fn update(mut arbiter: ArbiterPtr, [a, b]: [ShapePtr; 2], normal: Vect, contacts: &[ContactPtr]) {
    for mut contact in contacts.iter().copied() {
        contact.r1 = (Vect::from_c(contact.r1) - Vect::from_c(a.body().p)).to_c();
        contact.r2 = (Vect::from_c(contact.r2) - Vect::from_c(b.body().p)).to_c();
        // The old contacts may lie in recycled memory, even in these very slots.
        (contact.jnAcc, contact.jtAcc) = (0.0, 0.0);
        for old in arbiter.contacts() {
            if old.hash == contact.hash {
                (contact.jnAcc, contact.jtAcc) = (old.jnAcc, old.jtAcc);
            }
        }
    }
    (arbiter.contacts, arbiter.count) = (contacts[0].raw(), contacts.len() as i32);
    (arbiter.a, arbiter.b) = (a.raw(), b.raw());
    (arbiter.body_a, arbiter.body_b) = (a.body, b.body);
    (arbiter.n, arbiter.e, arbiter.u) = (normal.to_c(), a.e * b.e, a.u * b.u);
    let slide = Vect::from_c(b.surfaceV) - Vect::from_c(a.surfaceV);
    arbiter.surface_vr = (slide - normal * slide.dot(normal)).to_c();
    if arbiter.state == sys::CP_ARBITER_STATE_CACHED {
        arbiter.state = sys::CP_ARBITER_STATE_FIRST_COLLISION;
    }
}

/// Asks the handlers about a pair that touches, and lists it for the solver if all agree.
#[inline]
fn admit(core: CorePtr, mut arbiter: ArbiterPtr) -> bool {
    let world = core.world();
    (arbiter.handler, arbiter.swapped) = (world.only_handler(), 0);
    core.touched(arbiter);
    world.claim_contacts(arbiter.count);

    let is_ignored = |arbiter: ArbiterPtr| arbiter.state == sys::CP_ARBITER_STATE_IGNORE;
    if core.listeners.hear_any(CollisionPhase::Begin)
        && arbiter.state == sys::CP_ARBITER_STATE_FIRST_COLLISION
        && !core.call_handler(arbiter, CollisionPhase::Begin)
    {
        arbiter.state = sys::CP_ARBITER_STATE_IGNORE;
    }
    let collides = !is_ignored(arbiter)
        && core.call_handler(arbiter, CollisionPhase::PreSolve)
        && !is_ignored(arbiter)
        && arbiter.shape_a().sensor | arbiter.shape_b().sensor == 0
        && (arbiter.body_a().is_dynamic() || arbiter.body_b().is_dynamic());
    if collides {
        world.listed_arbiters().push(arbiter);
    } else {
        world.claim_contacts(-arbiter.count);
        (arbiter.contacts, arbiter.count) = (std::ptr::null_mut(), 0);
        if !is_ignored(arbiter) {
            arbiter.state = sys::CP_ARBITER_STATE_NORMAL;
        }
    }
    arbiter.stamp = world.space().stamp;
    collides
}

/// Both phases as the stock step runs them, for a space that uses the spatial hash.
pub fn in_c(world: WorldPtr) {
    unsafe extern "C" fn follow_body(shape: *mut c_void, _: *mut c_void) {
        // SAFETY: LIVE; an index holds shapes.
        super::shapes::follow_body(unsafe { Ptr::new(shape.cast()) });
    }
    unsafe extern "C" fn collide(
        a: *mut c_void,
        b: *mut c_void,
        notes: u32,
        space: *mut c_void,
    ) -> u32 {
        // SAFETY: LIVE, LOCKED and NO UNWIND; an index holds shapes, and passes our space on.
        unsafe { sys::private::cprs_collide_shapes(a.cast(), b.cast(), notes, space.cast()) }
    }

    let (index, space) = (world.moving_index().base(), world.space().raw().cast());
    // SAFETY: LIVE, CHECKED and STACK; an index's class has every function.
    unsafe {
        (*index.klass).each.unwrap_unchecked()(index.raw(), Some(follow_body), space);
        (*index.klass).reindexQuery.unwrap_unchecked()(index.raw(), Some(collide), space);
    }
}
