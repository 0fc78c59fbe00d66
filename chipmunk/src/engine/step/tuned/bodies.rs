//! Integrating positions and velocities.

use std::ptr::fn_addr_eq;

use chipmunk_sys as sys;

use crate::engine::memory::prefetch::{look_ahead, prefetch};
use crate::engine::memory::{BodyPtr, WorldPtr};
use crate::math::{Transform, Vect};

type PositionFunc = unsafe extern "C" fn(*mut sys::cpBody, f64);
type VelocityFunc = unsafe extern "C" fn(*mut sys::cpBody, sys::cpVect, f64, f64);

/// Below this, an angle's cosine rounds to one and its sine to itself, with much to spare.
const SLIGHT_ANGLE: f64 = 1e-9;

/// It reads the array afresh for each body, as BRIEF demands across callbacks.
#[inline(always)]
fn moving_bodies(world: WorldPtr, ask: impl Fn(BodyPtr)) -> impl Iterator<Item = BodyPtr> {
    world.moving_bodies().iter().enumerate().map(move |(index, body)| {
        look_ahead(world.moving_bodies().as_slice(), index, &ask, |_| {});
        body
    })
}

pub fn advance_positions(world: WorldPtr, dt: f64) {
    for body in moving_bodies(world, |body| prefetch(&*body)) {
        match body.position_func {
            Some(own) if !fn_addr_eq(own, sys::cpBodyUpdatePosition as PositionFunc) => {
                // SAFETY: LIVE, LOCKED and NO UNWIND; it is our trampoline.
                unsafe { own(body.raw(), dt) }
            }
            _ => advance_position(body, dt),
        }
    }
}

#[inline]
fn advance_position(mut body: BodyPtr, dt: f64) {
    let angle = body.a + (body.w + body.w_bias) * dt;
    let facing =
        if angle.abs() < SLIGHT_ANGLE { Vect::new(1.0, angle) } else { Vect::for_angle(angle) };
    let center = Vect::from_c(body.p) + (Vect::from_c(body.v) + Vect::from_c(body.v_bias)) * dt;
    let origin = center - Vect::from_c(body.cog).rotate(facing);

    (body.p, body.a) = (center.to_c(), angle);
    body.transform =
        Transform::new(facing.x, facing.y, -facing.y, facing.x, origin.x, origin.y).to_c();
    (body.v_bias, body.w_bias) = (Vect::ZERO.to_c(), 0.0);
}

pub fn advance_velocities(world: WorldPtr, damping: f64, dt: f64) {
    let gravity = world.space().gravity;
    let ask = |body: BodyPtr| {
        prefetch(&body.velocity_func);
        prefetch(&body.p);
        prefetch(&body.t);
    };
    for body in moving_bodies(world, ask) {
        match body.velocity_func {
            Some(own) if !fn_addr_eq(own, sys::cpBodyUpdateVelocity as VelocityFunc) => {
                // SAFETY: LIVE, LOCKED and NO UNWIND; it is a function of ours.
                unsafe { own(body.raw(), gravity, damping, dt) }
            }
            _ if body.is_dynamic() => body.accelerate(Vect::from_c(gravity), [damping; 2], dt),
            _ => {}
        }
    }
}
