//! Reading C through its public functions, in the order in which [`Sight`] reads the safe crate.

use std::ffi::c_void;
use std::{fmt, mem, ptr};

use chipmunk::{SpaceView, Vect, vect};
use chipmunk_sys as sys;

use super::ToC;
use super::mirror::Mirror;
use crate::observe::Sight;
use crate::query::Query;
use crate::state::Entry;

fn ours(c: sys::cpVect) -> Vect {
    vect(c.x, c.y)
}

type Hit = (*const sys::cpShape, sys::cpVect, sys::cpVect, f64);

unsafe fn push<T>(list: *mut c_void, item: T) {
    // SAFETY: `collect` passes a list of that type.
    unsafe { (*list.cast::<Vec<T>>()).push(item) }
}

/// Lends a list to one of C's iterations, as its user data.
fn collect<T>(iterate: impl FnOnce(*mut c_void)) -> Vec<T> {
    let mut list = Vec::new();
    iterate((&raw mut list).cast());
    list
}

unsafe extern "C" fn object<T>(object: *mut T, list: *mut c_void) {
    // SAFETY: that of `push`.
    unsafe { push(list, object) }
}

unsafe extern "C" fn near(
    shape: *mut sys::cpShape,
    point: sys::cpVect,
    distance: f64,
    gradient: sys::cpVect,
    list: *mut c_void,
) {
    // SAFETY: that of `push`.
    unsafe { push::<Hit>(list, (shape, point, gradient, distance)) }
}

unsafe extern "C" fn met(
    shape: *mut sys::cpShape,
    point: sys::cpVect,
    normal: sys::cpVect,
    alpha: f64,
    list: *mut c_void,
) {
    // SAFETY: that of `push`.
    unsafe { push::<Hit>(list, (shape, point, normal, alpha)) }
}

unsafe extern "C" fn contact(_: *mut sys::cpBody, arbiter: *mut sys::cpArbiter, data: *mut c_void) {
    // SAFETY: MIRROR; `see_body` passes this pair.
    unsafe {
        let (mirror, sight) = &mut *data.cast::<(&Mirror, &mut Sight)>();
        mirror.see_contact(arbiter, sight);
    }
}

impl Mirror {
    pub unsafe fn see_contact<'a>(
        &self,
        it: *mut sys::cpArbiter,
        to: &'a mut Sight,
    ) -> &'a mut Sight {
        // SAFETY: MIRROR.
        unsafe {
            let (mut a, mut b) = (ptr::null_mut(), ptr::null_mut());
            sys::cpArbiterGetShapes(it, &raw mut a, &raw mut b);
            to.word(self.id(a)).word(self.id(b)).word(sys::cpArbiterIsFirstContact(it));
            let set = sys::cpArbiterGetContactPointSet(it);
            to.vects(&[ours(set.normal)]);
            for point in &set.points[..set.count as usize] {
                to.vects(&[point.pointA, point.pointB].map(ours)).numbers(&[point.distance]);
            }
            to.vects(
                &[sys::cpArbiterTotalImpulse(it), sys::cpArbiterGetSurfaceVelocity(it)].map(ours),
            );
            to.numbers(&[sys::cpArbiterGetRestitution(it), sys::cpArbiterGetFriction(it)]);
            to.word(sys::cpArbiterGetUserData(it) as u64)
        }
    }

    pub unsafe fn see_body<'a>(&self, it: *mut sys::cpBody, to: &'a mut Sight) -> &'a mut Sight {
        // SAFETY: MIRROR.
        unsafe {
            to.word(self.id(it)).word(sys::cpBodyIsSleeping(it));
            to.vects(&[sys::cpBodyGetPosition(it), (*it).v, (*it).f, (*it).cog].map(ours));
            to.numbers(&[(*it).a, (*it).w, (*it).t, (*it).m, (*it).i]);
            let mut data = (self, &mut *to);
            sys::cpBodyEachArbiter(it, Some(contact), (&raw mut data).cast());
        }
        to
    }

    unsafe fn answer(&self, query: &Query) -> Sight {
        let (space, mut sight) = (self.space, Sight::default());
        // SAFETY: MIRROR; zeroes are valid for C's structs.
        let hits: Vec<Hit> = unsafe {
            match *query {
                Query::Point(point, reach, filter) => collect(|list| {
                    sys::cpSpacePointQuery(
                        space,
                        point.to_c(),
                        reach,
                        filter.to_c(),
                        Some(near),
                        list,
                    );
                }),
                Query::Nearest(point, reach, filter) => {
                    let mut hit = mem::zeroed();
                    sys::cpSpacePointQueryNearest(
                        space,
                        point.to_c(),
                        reach,
                        filter.to_c(),
                        &raw mut hit,
                    );
                    vec![(hit.shape, hit.point, hit.gradient, hit.distance)]
                }
                Query::Segment(start, end, radius, filter) => collect(|list| {
                    let (start, end, filter) = (start.to_c(), end.to_c(), filter.to_c());
                    sys::cpSpaceSegmentQuery(space, start, end, radius, filter, Some(met), list);
                }),
                Query::First(start, end, radius, filter) => {
                    let (start, end, mut hit) = (start.to_c(), end.to_c(), mem::zeroed());
                    sys::cpSpaceSegmentQueryFirst(
                        space,
                        start,
                        end,
                        radius,
                        filter.to_c(),
                        &raw mut hit,
                    );
                    vec![(hit.shape, hit.point, hit.normal, hit.alpha)]
                }
                Query::Box(bb, filter) => {
                    let bb = sys::cpBB { l: bb.l, b: bb.b, r: bb.r, t: bb.t };
                    let shapes: Vec<*mut sys::cpShape> = collect(|list| {
                        sys::cpSpaceBBQuery(space, bb, filter.to_c(), Some(object), list)
                    });
                    return Sight(shapes.into_iter().map(|shape| self.id(shape)).collect());
                }
                _ => unreachable!("{query:?} is not compared with C"),
            }
        };
        for (shape, point, direction, measure) in hits.into_iter().filter(|hit| !hit.0.is_null()) {
            sight.hit(self.id(shape).into(), ours(point), ours(direction), measure);
        }
        sight
    }

    pub unsafe fn check_answer(&self, query: &Query) {
        // SAFETY: MIRROR.
        let theirs = unsafe { self.answer(query) };
        let Some(Entry::Answer(ours)) = self.next() else { unreachable!("a query has an answer") };
        // On an edge or at a centre C divides zero by zero, where the safe crate gives a number.
        let agree =
            |(ours, theirs): (&u64, &u64)| ours == theirs || f64::from_bits(*theirs).is_nan();
        if ours.0.len() != theirs.0.len() || !ours.0.iter().zip(&theirs.0).all(agree) {
            self.differs(format!("answers {query:?} with\n{theirs:?}\nin place of\n{ours:?}"));
        }
    }

    /// Compares the objects that C lists, in its order. The safe crate lists more after them.
    pub fn assert_like(&self, safe: &SpaceView, what: fmt::Arguments<'_>) {
        let (mut ours, mut theirs) = (Sight::default(), Sight::default());
        for body in safe.bodies().filter(|it| it.is_attached() && it.id() != safe.static_body()) {
            ours.body(body);
        }
        ours.body(&safe[safe.static_body()]);
        safe.shapes().filter(|it| it.is_attached()).for_each(|shape| _ = ours.shape(shape));
        // SAFETY: MIRROR.
        unsafe {
            let bodies = collect(|list| sys::cpSpaceEachBody(self.space, Some(object), list));
            for body in bodies.into_iter().chain([sys::cpSpaceGetStaticBody(self.space)]) {
                self.see_body(body, &mut theirs);
            }
            for it in collect::<*mut sys::cpShape>(|list| {
                sys::cpSpaceEachShape(self.space, Some(object), list)
            }) {
                let (mass, moment) = (sys::cpShapeGetMass(it), sys::cpShapeGetMoment(it));
                let sys::cpBB { l, b, r, t } = sys::cpShapeGetBB(it);
                theirs.word(self.id(it)).numbers(&[l, b, r, t, mass, moment]);
            }
            let joints: Vec<*mut sys::cpConstraint> =
                collect(|list| sys::cpSpaceEachConstraint(self.space, Some(object), list));
            for (it, joint) in joints.into_iter().zip(safe.constraints()) {
                ours.word(joint.id()).numbers(&[joint.impulse()]);
                theirs.word(self.id(it)).numbers(&[sys::cpConstraintGetImpulse(it)]);
            }
        }
        ours.assert_same(&theirs, what);
    }
}
