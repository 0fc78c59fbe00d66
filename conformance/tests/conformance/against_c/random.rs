//! Seeded values, and a heap to try things on.

use std::f64::consts::TAU;

use chipmunk::{BodyDef, ShapeDef, Vect, vect};
use fastrand::Rng;

use super::Twin;

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

pub fn point(rng: &mut Rng, reach: f64) -> Vect {
    vect(between(rng, -reach, reach), between(rng, -reach, reach))
}

/// The corners of a convex polygon, anticlockwise.
pub fn corners(rng: &mut Rng) -> Vec<Vect> {
    let (count, radius) = (rng.u32(3..10), between(rng, 5.0, 9.0));
    let turn = |corner| (f64::from(corner) + rng.f64() * 0.4) / f64::from(count) * TAU;
    (0..count).map(turn).map(|angle| Vect::for_angle(angle) * radius).collect()
}

pub fn figure(rng: &mut Rng) -> ShapeDef {
    let def = match rng.u32(..5) {
        0 => ShapeDef::circle(between(rng, 3.0, 8.0)).offset(point(rng, 2.0)),
        1 => ShapeDef::segment(point(rng, 8.0), point(rng, 8.0)).radius(between(rng, 2.0, 3.0)),
        2 => ShapeDef::polygon(corners(rng)).radius(rng.f64()),
        3 => ShapeDef::polygon_raw(corners(rng)),
        _ => ShapeDef::centered_rect(between(rng, 5.0, 14.0), between(rng, 5.0, 14.0)),
    };
    def.friction(rng.f64()).elasticity(rng.f64() * 0.3)
}

/// A trough around the origin, of collision type 0.
pub fn trough() -> Twin {
    let mut twin = Twin::new();
    let rim = [vect(-90.0, 200.0), vect(-40.0, -40.0), vect(40.0, -40.0), vect(90.0, 200.0)];
    for ends in rim.windows(2) {
        twin.add_shape(
            twin.ground(),
            ShapeDef::segment(ends[0], ends[1]).radius(4.0).friction(1.0),
        );
    }
    twin
}

/// Bodies that fall into a trough. They weigh what their shapes do, whose types are 1 to 3.
pub fn heap(rng: &mut Rng, count: usize) -> Twin {
    let mut twin = trough();
    for _ in 0..count {
        let body =
            twin.add_body(BodyDef::from_shapes().position(point(rng, 28.0)).angle(rng.f64()));
        for _ in 0..rng.u32(1..3) {
            twin.add_shape(body, figure(rng).density(0.02).collision_type(rng.u64(1..4)));
        }
    }
    twin
}
