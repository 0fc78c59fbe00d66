//! Reading and editing arbiters, and calling wildcards.

use std::ffi::c_void;
use std::ptr::null_mut;

use chipmunk::{Arbiter, Context, Vect};
use chipmunk_sys::*;

use super::random::heap;
use super::twin::{Log, c_log};
use super::{c_points, for_each_seed, from_c, points, to_c};

/// Logs which shapes meet, in the order that the callback sees them.
pub fn note(what: &str, arbiter: &Arbiter, cx: &mut Context<Log>) {
    let shapes = arbiter.shapes().map(|shape| cx.space[shape].user_data());
    cx.state.push(format!("{what} {shapes:?}"));
}

/// # Safety
/// TWIN, and the arbiter must be a callback's.
pub unsafe fn c_note(what: &str, arbiter: *mut cpArbiter, space: *mut cpSpace) {
    let (mut a, mut b) = (null_mut(), null_mut());
    // SAFETY: the caller's.
    unsafe {
        cpArbiterGetShapes(arbiter, &raw mut a, &raw mut b);
        let shapes = [a, b].map(|shape| cpShapeGetUserData(shape).addr());
        c_log(space).push(format!("{what} {shapes:?}"));
    }
}

fn read_all(arbiter: &mut Arbiter, cx: &mut Context<Log>) {
    note("solved", arbiter, cx);
    let each = (0..arbiter.count()).map(|i| {
        (arbiter.point_a(i).unwrap(), arbiter.point_b(i).unwrap(), arbiter.depth(i).unwrap())
    });
    let all = (
        (arbiter.normal(), each.collect::<Vec<_>>(), points(&arbiter.contact_point_set())),
        (arbiter.total_impulse(), arbiter.total_ke(), arbiter.is_first_contact()),
        (arbiter.friction(), arbiter.restitution(), arbiter.surface_velocity()),
    );
    cx.state.push(format!("{all:?}"));
}

unsafe extern "C" fn c_read_all(arb: *mut cpArbiter, space: *mut cpSpace, _: *mut c_void) {
    // SAFETY: TWIN.
    unsafe {
        c_note("solved", arb, space);
        let each = (0..cpArbiterGetCount(arb)).map(|i| {
            let (a, b) = (cpArbiterGetPointA(arb, i), cpArbiterGetPointB(arb, i));
            (from_c(a), from_c(b), cpArbiterGetDepth(arb, i))
        });
        let set = c_points(&cpArbiterGetContactPointSet(arb));
        let surface_velocity = from_c(cpArbiterGetSurfaceVelocity(arb));
        let all = (
            (from_c(cpArbiterGetNormal(arb)), each.collect::<Vec<_>>(), set),
            (
                from_c(cpArbiterTotalImpulse(arb)),
                cpArbiterTotalKE(arb),
                cpArbiterIsFirstContact(arb) != 0,
            ),
            (cpArbiterGetFriction(arb), cpArbiterGetRestitution(arb), surface_velocity),
        );
        c_log(space).push(format!("{all:?}"));
    }
}

fn tilted(normal: Vect) -> Vect {
    (normal + normal.perp() * 0.1).normalize()
}

unsafe extern "C" fn c_edit(arb: *mut cpArbiter, _: *mut cpSpace, _: *mut c_void) -> cpBool {
    // SAFETY: TWIN.
    unsafe {
        let mut set = cpArbiterGetContactPointSet(arb);
        let normal = from_c(set.normal);
        set.normal = to_c(tilted(normal));
        for point in &mut set.points[..set.count as usize] {
            point.pointA = to_c(from_c(point.pointA) - normal * 0.5);
        }
        cpArbiterSetContactPointSet(arb, &raw mut set);
        cpArbiterSetFriction(arb, cpArbiterGetFriction(arb) * 0.5);
        cpArbiterSetRestitution(arb, 0.2);
        cpArbiterSetSurfaceVelocity(arb, to_c(normal.perp() * 3.0));
    }
    cpTrue
}

#[test]
fn contacts_are_edited_before_the_solver_and_read_after_it() {
    for_each_seed(|rng| {
        let mut twin = heap(rng, 6);
        let handler = twin.ours.add_wildcard_handler(1).post_solve(read_all);
        handler.pre_solve(|arbiter, _| {
            let mut set = arbiter.contact_point_set();
            let normal = set.normal;
            set.normal = tilted(normal);
            set.points_mut().iter_mut().for_each(|point| point.point_a -= normal * 0.5);
            arbiter.set_contact_point_set(&set);
            arbiter.set_friction(arbiter.friction() * 0.5);
            arbiter.set_restitution(0.2);
            arbiter.set_surface_velocity(normal.perp() * 3.0);
            true
        });
        twin.ours.add_wildcard_handler(2).post_solve(read_all);
        // SAFETY: TWIN.
        unsafe {
            (*cpSpaceAddWildcardHandler(twin.c, 1)).preSolveFunc = Some(c_edit);
            (*cpSpaceAddWildcardHandler(twin.c, 1)).postSolveFunc = Some(c_read_all);
            (*cpSpaceAddWildcardHandler(twin.c, 2)).postSolveFunc = Some(c_read_all);
        }
        assert!(twin.step(70).len() > 20);
    });
}

/// Defines a callback for C from a block over its arbiter and its space.
macro_rules! c_callback {
    (|$arbiter:ident, $space:ident| $(-> $result:ty)? $body:block) => {{
        unsafe extern "C" fn callback(
            $arbiter: *mut cpArbiter,
            $space: *mut cpSpace,
            _: *mut c_void,
        ) $(-> $result)? {
            // SAFETY: TWIN.
            unsafe { $body }
        }
        Some(callback)
    }};
}

fn add_wildcards(twin: &mut super::Twin, collision_type: u64) {
    twin.ours
        .add_wildcard_handler(collision_type)
        .begin(|arbiter, cx| {
            note("begin", arbiter, cx);
            arbiter.normal().x < 0.9
        })
        .pre_solve(|arbiter, cx| {
            note("pre_solve", arbiter, cx);
            arbiter.normal().y < 0.99
        })
        .post_solve(|arbiter, cx| note("post_solve", arbiter, cx))
        .separate(|arbiter, cx| note("separate", arbiter, cx));

    // SAFETY: TWIN.
    let handler = unsafe { &mut *cpSpaceAddWildcardHandler(twin.c, collision_type) };
    handler.beginFunc = c_callback!(|arb, space| -> cpBool {
        c_note("begin", arb, space);
        (cpArbiterGetNormal(arb).x < 0.9).into()
    });
    handler.preSolveFunc = c_callback!(|arb, space| -> cpBool {
        c_note("pre_solve", arb, space);
        (cpArbiterGetNormal(arb).y < 0.99).into()
    });
    handler.postSolveFunc = c_callback!(|arb, space| { c_note("post_solve", arb, space) });
    handler.separateFunc = c_callback!(|arb, space| { c_note("separate", arb, space) });
}

#[test]
fn pair_and_default_handlers_call_wildcards_as_they_choose() {
    for_each_seed(|rng| {
        let mut twin = heap(rng, 10);
        add_wildcards(&mut twin, 1);
        add_wildcards(&mut twin, 2);
        // SAFETY: TWIN.
        let (handler, c_handler) = unsafe {
            if rng.bool() {
                (
                    twin.ours.add_collision_handler(2, 1),
                    &mut *cpSpaceAddCollisionHandler(twin.c, 2, 1),
                )
            } else {
                (
                    twin.ours.add_default_collision_handler(),
                    &mut *cpSpaceAddDefaultCollisionHandler(twin.c),
                )
            }
        };
        handler
            .begin(|_, cx| cx.call_wildcard_b() | cx.call_wildcard_a())
            .pre_solve(|_, cx| cx.call_wildcard_b() && cx.call_wildcard_a())
            .post_solve(|_, cx| _ = cx.call_wildcard_b())
            .separate(|_, cx| _ = cx.call_wildcard_a());
        c_handler.beginFunc = c_callback!(|arb, space| -> cpBool {
            cpArbiterCallWildcardBeginB(arb, space) | cpArbiterCallWildcardBeginA(arb, space)
        });
        c_handler.preSolveFunc = c_callback!(|arb, space| -> cpBool {
            let second = cpArbiterCallWildcardPreSolveB(arb, space) != 0;
            (second && cpArbiterCallWildcardPreSolveA(arb, space) != 0).into()
        });
        c_handler.postSolveFunc =
            c_callback!(|arb, space| { cpArbiterCallWildcardPostSolveB(arb, space) });
        c_handler.separateFunc =
            c_callback!(|arb, space| { cpArbiterCallWildcardSeparateA(arb, space) });

        let log = twin.step(70);
        for phase in ["begin", "pre_solve", "post_solve", "separate"] {
            assert!(log.iter().any(|line| line.starts_with(phase)), "no {phase}");
        }
    });
}
