//! The narrow phase: from pairs that are near to arbiters, with their callbacks.
//!
//! No callback can move a shape's world coordinates, so polygons are tested ahead, in lanes.
//! All that a callback can change is read when the pair's turn comes.

use chipmunk_sys as sys;

use super::broad_phase::Candidate;
use super::hulls::{self, Manifold, Test};
use super::lanes::Lanes;
use crate::engine::memory::links::ShapeKind;
use crate::engine::memory::prefetch::{prefetch, prefetch_past};
use crate::engine::memory::{ArbiterPtr, Ptr, ShapePtr, WorldPtr};
use crate::id::CollisionPhase;
use crate::math::{Bb, Vect};

/// For fewer than this, C's own routine is the faster.
const TESTS_WORTH_LANES: usize = 2;

type ContactPtr = Ptr<sys::cpContact>;

pub struct NarrowPhase {
    /// Of a polygon with a circle, with a segment, and with another polygon.
    tests: [Vec<Test>; 3],
    run_tests: fn(&[Test], &mut [Option<Manifold>]),
    /// For each candidate, what a test ahead has found.
    found: Vec<Option<Manifold>>,
}

impl NarrowPhase {
    pub fn new<L: Lanes>() -> Self {
        Self { tests: Default::default(), run_tests: hulls::run_tests::<L>, found: Vec::new() }
    }

    /// With `links`, arbiters join the contact graph as they are listed.
    pub fn run(&mut self, world: WorldPtr, candidates: &mut [Candidate], links: bool) {
        let candidates = keep_close(candidates);
        if candidates.is_empty() {
            return;
        }
        for candidate in &*candidates {
            candidate.shapes.into_iter().for_each(prefetch_shape);
        }
        self.test_ahead(world, candidates);

        for (index, &candidate) in candidates.iter().enumerate() {
            let shapes = candidate.shapes;
            if is_filtered(shapes) || shapes[0].body().is_kept_from(shapes[1].body()) {
                continue;
            }
            let room = world.contact_room();
            let found = if world.corrects(shapes) {
                world.find_corrected_contacts(shapes, room)
            } else {
                touch(candidate, self.found[index].as_ref(), room).unwrap_or_default()
            };
            if let (normal, count @ 1..) = found {
                let arbiter = world.recent().arbiter_of(world, shapes);
                update(arbiter, shapes, normal, &room[..count]);
                if admit(world, arbiter) && links && !world.relink {
                    arbiter.link_to(arbiter.body_a());
                    arbiter.link_to(arbiter.body_b());
                }
            }
        }
    }

    /// Also puts the simpler shape of each pair first.
    fn test_ahead(&mut self, world: WorldPtr, candidates: &mut [Candidate]) {
        self.found.clear();
        self.found.resize_with(candidates.len(), || None);
        for (index, candidate) in candidates.iter_mut().enumerate() {
            let [a, b] = candidate.shapes;
            candidate.shapes = if a.class().type_ > b.class().type_ { [b, a] } else { [a, b] };
            if !world.corrects([a, b])
                && let Some(test) = Test::new(candidate.shapes, candidate.gjk_cache(), index)
                && !is_filtered(candidate.shapes)
            {
                self.tests[test.kind()].push(test);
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

impl Candidate {
    /// The vertices at which the last search for the closest points ended, or zero.
    #[inline]
    fn gjk_cache(self) -> u32 {
        self.gjk_cache.map_or(0, |cache| *cache)
    }

    #[inline]
    fn keep_gjk_cache(self, gjk_cache: u32) {
        if let Some(mut cache) = self.gjk_cache {
            *cache = gjk_cache;
        }
    }
}

/// Those whose own boxes overlap, and that are on two bodies. Many are judged before any is moved,
/// so that no branch or address waits for a verdict.
#[inline]
fn keep_close(candidates: &mut [Candidate]) -> &mut [Candidate] {
    const AT_ONCE: usize = u64::BITS as usize;
    let mut kept = 0;
    for start in (0..candidates.len()).step_by(AT_ONCE) {
        let mut verdicts = 0;
        for (bit, candidate) in candidates[start..].iter().take(AT_ONCE).enumerate() {
            let [a, b] = candidate.shapes;
            let is_close = Bb::from_c(a.bb).intersects(Bb::from_c(b.bb)) & (a.body != b.body);
            verdicts |= u64::from(is_close) << bit;
        }
        while verdicts != 0 {
            candidates[kept] = candidates[start + verdicts.trailing_zeros() as usize];
            kept += 1;
            verdicts &= verdicts - 1;
        }
    }
    &mut candidates[..kept]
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

/// Writes where the shapes touch into `room`. Returns the normal and the number of points.
#[inline]
fn touch(
    candidate: Candidate,
    found: Option<&Manifold>,
    room: [ContactPtr; 2],
) -> Option<(Vect, usize)> {
    let [a, b] = candidate.shapes;
    let (normal, count) = if let Some(manifold) = found {
        candidate.keep_gjk_cache(manifold.gjk_cache);
        if let ShapeKind::Segment(segment) = a.kind()
            && manifold.is_left_to_neighbor(segment)
        {
            return None;
        }
        for (mut contact, point) in room.into_iter().zip(&manifold.points[..manifold.count]) {
            (contact.r1, contact.r2, contact.hash) = (point.on_a, point.on_b, point.feature);
        }
        (manifold.normal, manifold.count)
    } else if let (ShapeKind::Circle(a), ShapeKind::Circle(b)) = (a.kind(), b.kind()) {
        return touch_circles(&a, &b, room[0]).map(|normal| (normal, 1));
    } else {
        // SAFETY: LIVE; there is room for two contacts, and C recurses to a fixed depth.
        let info =
            unsafe { sys::cpCollide(a.raw(), b.raw(), candidate.gjk_cache(), room[0].raw()) };
        candidate.keep_gjk_cache(info.id);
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
fn admit(world: WorldPtr, mut arbiter: ArbiterPtr) -> bool {
    arbiter.swapped = 0;
    world.touched(arbiter);
    world.claim_contacts(arbiter.count);

    let is_ignored = |arbiter: ArbiterPtr| arbiter.state == sys::CP_ARBITER_STATE_IGNORE;
    if world.listeners.hear_any(CollisionPhase::Begin)
        && arbiter.state == sys::CP_ARBITER_STATE_FIRST_COLLISION
        && !world.call_handler(arbiter, CollisionPhase::Begin)
    {
        arbiter.state = sys::CP_ARBITER_STATE_IGNORE;
    }
    let collides = !is_ignored(arbiter)
        && world.call_handler(arbiter, CollisionPhase::PreSolve)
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
