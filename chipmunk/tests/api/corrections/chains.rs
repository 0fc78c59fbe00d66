//! Chains of segments with neighbours hold at their inner corners, and are smooth at their joints.

use chipmunk::{BodyDef, Error, ShapeDef, Space, Vect, vect};
use fastrand::Rng;

use super::corrected;
use crate::fixtures::{between, run, seeded};

/// At this speed, a small figure moves by less than its radius in a step.
const STEADY: f64 = 120.0;

fn level(points: &[Vect], radius: f64, random: &mut Rng) -> Result<Space, Error> {
    let mut space = corrected();
    space.set_gravity([0.0, -900.0]);
    for index in 1..points.len() {
        let mut four = [index.max(2) - 2, index - 1, index, (index + 1).min(points.len() - 1)];
        if random.bool() {
            four.reverse();
        }
        let [previous, a, b, next] = four.map(|index| points[index]);
        let segment = ShapeDef::segment(a, b).radius(radius).neighbors(previous, next);
        space.add_shape(space.static_body(), segment)?;
    }
    Ok(space)
}

fn small_figure(random: &mut Rng) -> ShapeDef {
    let def = match random.u8(0..5) {
        0 => ShapeDef::circle(3.0),
        1 => ShapeDef::segment([-4.0, 0.0], [4.0, 0.0]).radius(3.0),
        2 => ShapeDef::centered_rect(5.0, 5.0).radius(1.0),
        _ => ShapeDef::centered_rect(6.0, 6.0),
    };
    def.mass(1.0)
}

#[test]
fn nothing_falls_through_the_bottom_of_a_v() -> Result<(), Error> {
    for (seed, mut random) in seeded(100) {
        let [left, right] = [(); 2].map(|()| [10.0, 40.0, 100.0, 100.0, 200.0][random.usize(0..5)]);
        let points = [[-100.0, 300.0], [-100.0, left], [0.0, 0.0], [100.0, right], [100.0, 300.0]];
        let points = points.map(Vect::from);
        let mut space = level(&points, f64::from(random.u8(0..2)), &mut random)?;
        let at = vect(random.i32(-6..=6).into(), random.i32(25..60).into());
        let angle = if random.bool() { 0.0 } else { random.f64() * 7.0 };
        let body = BodyDef::from_shapes().position(at).angle(angle).speed_limit(STEADY);
        let body = space.add_body(body)?;
        space.add_shape(body, small_figure(&mut random))?;
        run(&mut space, 100);
        let Vect { x, y } = space[body].position();
        assert!(y > (-x * left).max(x * right) / 100.0 + 2.0, "seed {seed}: at {x}, {y}");
    }
    Ok(())
}

#[test]
fn what_slides_along_a_straight_chain_keeps_its_speed() -> Result<(), Error> {
    for (seed, mut random) in seeded(40) {
        let along = Vect::for_angle(if random.bool() { 0.0 } else { random.f64() * 7.0 });
        let (piece, radius) = (f64::from(random.u8(2..30)), f64::from(random.u8(0..2)));
        let points: Vec<_> = (-5..90).map(|it| along * (f64::from(it) * piece)).collect();
        let mut space = level(&points, radius, &mut random)?;
        space.set_gravity(along.rperp() * 900.0);
        let speed = f64::from(random.u8(20..150));
        let body =
            BodyDef::from_shapes().position(along.perp() * (4.0 + radius)).angle(along.to_angle());
        let body = space.add_body(body.velocity(along * speed))?;
        space.add_shape(body, small_figure(&mut random))?;
        run(&mut space, 60);
        let (velocity, height) = (space[body].velocity(), along.cross(space[body].position()));
        assert!((velocity.dot(along) - speed).abs() < 0.01 * speed, "seed {seed}: {velocity}");
        assert!((2.5..3.6).contains(&(height - radius)), "seed {seed}: {height} high");
    }
    Ok(())
}

#[test]
fn nothing_falls_through_jagged_ground() -> Result<(), Error> {
    for (seed, mut random) in seeded(40) {
        let (piece, roughness) = (f64::from(random.u8(5..30)), random.i32(1..25));
        let mut points: Vec<_> = (-8..=8)
            .map(|it| vect(f64::from(it) * piece, random.i32(0..=roughness).into()))
            .collect();
        (points[0].y, points[16].y) = (300.0, 300.0);
        let mut space = level(&points, 0.0, &mut random)?;
        let body = BodyDef::from_shapes().position([random.i32(-20..20).into(), 40.0]);
        let body =
            space.add_body(body.velocity([random.i32(-99..99).into(), 0.0]).speed_limit(STEADY))?;
        space.add_shape(body, small_figure(&mut random))?;
        run(&mut space, 150);
        let at = space[body].position();
        let under = points.windows(2).find(|it| (it[0].x..it[1].x).contains(&at.x));
        assert!(
            under.is_some_and(|it| (it[1] - it[0]).cross(at - it[0]) > 0.0),
            "seed {seed}: at {at}"
        );
    }
    Ok(())
}

#[test]
fn a_box_that_lands_on_a_spike_is_not_drawn_into_it() -> Result<(), Error> {
    for (seed, mut random) in seeded(150) {
        let [left, right] = [(); 2].map(|()| between(&mut random, 4.0, 20.0));
        let points = [[-300.0, -40.0], [-left, -40.0], [0.0, 0.0], [right, -40.0], [300.0, -40.0]];
        let mut space = level(&points.map(Vect::from), 0.0, &mut random)?;
        // The first step takes it nearly as deep as a step can.
        let at = vect(between(&mut random, -1.5, 1.5), between(&mut random, 3.0, 3.5));
        let body = BodyDef::from_shapes().position(at).velocity([0.0, -STEADY]);
        let body = space.add_body(body.speed_limit(STEADY))?;
        space.add_shape(body, ShapeDef::centered_rect(6.0, 6.0).mass(1.0))?;
        run(&mut space, 50);
        let at = space[body].position();
        let ground = -40.0 * (-at.x / left).max(at.x / right).min(1.0);
        assert!(at.y > ground, "seed {seed}: at {at}");
    }
    Ok(())
}

#[test]
fn a_guarded_box_stays_in_a_v() -> Result<(), Error> {
    for (x, y) in (0..8).flat_map(|x| (0..6).map(move |y| (x, y))) {
        let points = [vect(-100.0, 100.0), Vect::ZERO, vect(100.0, 100.0)];
        let mut space = level(&points, 0.0, &mut Rng::with_seed(x))?;
        let body = BodyDef::from_shapes().position([x as f64, f64::from(20 + 10 * y)]);
        let body = space.add_body(body.tunneling_guard(true))?;
        space.add_shape(body, ShapeDef::centered_rect(6.0, 6.0).mass(1.0))?;
        run(&mut space, 90);
        let at = space[body].position();
        assert!(at.y > at.x.abs() + 3.0, "from {x}, {y} it comes to {at}");
    }
    Ok(())
}
