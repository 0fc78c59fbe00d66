//! Ground made of pieces acts as the one solid that they form.

use std::f64::consts::{FRAC_PI_2, TAU};

use chipmunk::{Bb, BodyDef, BodyId, Error, ShapeDef, ShapeFilter, Space, Stepper, Vect, vect};
use fastrand::Rng;

use crate::fixtures::{between, seeded};

const DT: f64 = 1.0 / 60.0;

/// Either stepper, and either broad phase.
pub fn any_space(random: &mut Rng) -> Result<Space, Error> {
    let mut space = Space::new();
    space.set_stepper(if random.bool() { Stepper::Stock } else { Stepper::Tuned });
    if random.bool() {
        space.use_spatial_hash(32.0, 200)?;
    }
    Ok(space)
}

/// A ball, a box, a rounded box or an upright capsule, which reaches `size` down from its middle.
pub fn any_figure(random: &mut Rng, size: f64) -> ShapeDef {
    match random.u8(..4) {
        0 => ShapeDef::circle(size),
        1 => ShapeDef::centered_rect(2.0 * size, 2.0 * size),
        2 => ShapeDef::centered_rect(size, size).radius(size / 2.0),
        _ => ShapeDef::segment([0.0, -size / 2.0], [0.0, size / 2.0]).radius(size / 2.0),
    }
}

fn rect(l: f64, b: f64, r: f64, t: f64) -> ShapeDef {
    ShapeDef::rect(Bb::new(l, b, r, t))
}

pub fn play(space: &mut Space, steps: u32) -> Result<(), Error> {
    (0..steps).try_for_each(|_| space.step(DT))
}

fn add_upright(space: &mut Space, figure: ShapeDef, at: Vect, v: Vect) -> Result<BodyId, Error> {
    let body = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position(at).velocity(v))?;
    space.add_shape(body, figure).map(|_| body)
}

/// Pieces whose tops are flush at y = 0, from x = -200 to 200 at least.
fn flush_floor(random: &mut Rng) -> Vec<ShapeDef> {
    let width = [9.0, 16.0, 32.0, 50.0][random.usize(..4)];
    let (style, radius) = (random.u8(..7), between(random, 0.5, 4.0));
    let mut pieces = Vec::new();
    for l in (-25..25).map(|at| f64::from(at) * width).filter(|l| l.abs() < 260.0) {
        let r = l + width;
        match if style == 6 { random.u8(..6) } else { style } {
            0 => pieces.push(rect(l, -32.0, r, 0.0)),
            1 => pieces.push(rect(l, -32.0, r, -radius).radius(radius)),
            2 => pieces.push(ShapeDef::segment([l, 0.0], [r, 0.0])),
            3 => pieces.push(ShapeDef::segment([r, -radius], [l, -radius]).radius(radius)),
            4 => pieces.push(rect(l - 3.0 * random.f64(), between(random, -40.0, -2.0), r, 0.0)),
            _ => pieces.extend([
                ShapeDef::polygon([[l, 0.0], [l, -32.0], [r, 0.0]]),
                ShapeDef::polygon([[r, -32.0], [l, -32.0], [r, 0.0]]),
            ]),
        }
    }
    random.shuffle(&mut pieces);
    pieces
}

#[test]
fn what_slides_over_a_flush_floor_keeps_its_speed() -> Result<(), Error> {
    for (seed, mut random) in seeded(600) {
        let mut space = any_space(&mut random)?;
        let tilt = [0.0, FRAC_PI_2, between(&mut random, 0.0, TAU)][random.usize(..3)];
        let (along, up) = (Vect::for_angle(tilt), Vect::for_angle(tilt).perp());
        space.set_gravity(up * -900.0);
        let [by_switch, by_ground, by_figure] = [0, 1, 2].map(|way| seed % 3 == way);
        space.set_corrections(by_switch);
        let ground = space.add_body(BodyDef::fixed().angle(tilt))?;
        for piece in flush_floor(&mut random) {
            space.add_shape(ground, piece.seamless(by_ground))?;
        }

        let size = between(&mut random, 8.0, 20.0);
        let speed = between(&mut random, 10.0, 200.0) * if random.bool() { 1.0 } else { -1.0 };
        let height = size + if random.bool() { -0.1 } else { between(&mut random, 0.0, 30.0) };
        let start = along * between(&mut random, -30.0, 30.0) + up * height;
        let def = BodyDef::dynamic(1.0, f64::INFINITY).position(start).angle(tilt);
        let body = space.add_body(def.velocity(along * speed))?;
        space.add_shape(body, any_figure(&mut random, size).seamless(by_figure))?;
        play(&mut space, 40)?;

        let (at, velocity) = (space[body].position(), space[body].velocity());
        assert!(velocity.near(along * speed, 1e-3), "seed {seed}: {velocity}, from {speed}");
        assert!((at.dot(up) - size).abs() < 0.6, "seed {seed}: {} deep", size - at.dot(up));
    }
    Ok(())
}

#[test]
fn solid_ground_and_one_way_platforms_make_one_floor() -> Result<(), Error> {
    for (seed, mut random) in seeded(200) {
        let mut space = any_space(&mut random)?;
        space.set_gravity([0.0, -900.0]);
        for piece in flush_floor(&mut random) {
            let piece = if random.bool() { piece.one_way(Vect::Y) } else { piece };
            space.add_shape(space.static_body(), piece.seamless(true))?;
        }
        let height = if random.bool() { 9.9 } else { between(&mut random, 10.0, 40.0) };
        let (start, speed) = (vect(random.f64(), height), between(&mut random, -200.0, 200.0));
        let body = add_upright(&mut space, any_figure(&mut random, 10.0), start, Vect::X * speed)?;
        play(&mut space, 40)?;
        let velocity = space[body].velocity();
        assert!(velocity.near(Vect::X * speed, 1e-3), "seed {seed}: {velocity}, from {speed}");
    }
    Ok(())
}

#[test]
fn a_low_step_is_still_a_step() -> Result<(), Error> {
    for (seed, mut random) in seeded(100) {
        let mut space = any_space(&mut random)?;
        space.set_gravity([0.0, -900.0]);
        space.set_corrections(true);
        let (height, bottom) =
            ([1.0, 0.25, 0.05][random.usize(..3)], -32.0 * f64::from(seed as u8 % 2));
        for piece in flush_floor(&mut random).into_iter().chain([rect(40.0, bottom, 72.0, height)])
        {
            space.add_shape(space.static_body(), piece)?;
        }
        // Slowly enough that it is never deeper in the step than the step is high.
        let start = vect(between(&mut random, 29.5, 30.0), 9.9);
        let figure = ShapeDef::centered_rect(20.0, 20.0);
        let body = add_upright(&mut space, figure, start, vect(40.0 * height, 0.0))?;
        play(&mut space, 30)?;
        assert!(space[body].velocity().x.abs() < 1e-3, "seed {seed}");
    }
    Ok(())
}

#[test]
fn what_lies_deep_in_blocks_comes_out_as_from_one() -> Result<(), Error> {
    for (seed, mut random) in seeded(100) {
        let (tilt, size) = (between(&mut random, 0.0, TAU), between(&mut random, 2.0, 20.0));
        let side = [16.0, 32.0, 64.0][random.usize(..3)];
        let figure = any_figure(&mut random, size);
        // Nearer to the top than to any other side.
        let start = vect(between(&mut random, -20.0, 20.0), between(&mut random, -50.0, 0.0));
        let end = |side: f64| -> Result<Vect, Error> {
            let mut space = any_space(&mut random.clone())?;
            let ground = space.add_body(BodyDef::fixed().angle(tilt))?;
            let places = (0..(192.0 / side) as u32).map(|at| f64::from(at) * side - 96.0);
            for (x, y) in places.clone().flat_map(|x| places.clone().map(move |y| (x, y - 96.0))) {
                space.add_shape(ground, rect(x, y, x + side, y + side).seamless(true))?;
            }
            let def = BodyDef::dynamic(1.0, f64::INFINITY).angle(tilt);
            let body = space.add_body(def.position(start.rotate(Vect::for_angle(tilt))))?;
            space.add_shape(body, figure.clone())?;
            play(&mut space, 30).map(|()| space[body].position())
        };
        let (blocks, one) = (end(side)?, end(192.0)?);
        assert!(blocks.near(one, 1e-3), "seed {seed}: {blocks}, but {one} from one block");
    }
    Ok(())
}

/// Where two lines meet at the origin, as segments, thick segments, or polygons that overlap.
fn bend(random: &mut Rng, left: Vect, right: Vect) -> [ShapeDef; 2] {
    let style = random.u8(..3);
    [(left, -1.0), (right, 1.0)].map(|(end, side)| match style {
        0 => ShapeDef::segment(Vect::ZERO, end),
        1 => ShapeDef::segment(Vect::ZERO, end).radius(3.0).offset([0.0, -3.0]),
        _ => ShapeDef::polygon([Vect::ZERO, end, vect(end.x, -300.0), vect(-side * 20.0, -300.0)]),
    })
}

#[test]
fn nothing_falls_through_the_bottom_of_a_valley() -> Result<(), Error> {
    for (seed, mut random) in seeded(100) {
        let mut space = any_space(&mut random)?;
        space.set_gravity([0.0, -900.0]);
        let [left, right] = [-100.0, 100.0].map(|x| vect(x, between(&mut random, 5.0, 150.0)));
        for piece in bend(&mut random, left, right) {
            space.add_shape(space.static_body(), piece.friction(0.5).seamless(true))?;
        }
        let def = BodyDef::from_shapes().angle(between(&mut random, 0.0, TAU));
        let body = space.add_body(def.position([between(&mut random, -3.0, 3.0), 25.0]))?;
        space.add_shape(body, any_figure(&mut random, 8.0).mass(1.0).friction(0.5))?;
        play(&mut space, 90)?;
        assert!(space[body].position().y > 3.0, "seed {seed}: {}", space[body].position());
    }
    Ok(())
}

#[test]
fn the_foot_of_a_ramp_is_no_wall() -> Result<(), Error> {
    for (seed, mut random) in seeded(200) {
        let mut space = any_space(&mut random)?;
        space.set_gravity([0.0, -900.0]);
        let top = vect(100.0, between(&mut random, 10.0, 100.0));
        let ramp = match random.u8(..3) {
            0 => ShapeDef::segment(Vect::ZERO, top),
            1 => ShapeDef::polygon([Vect::ZERO, top, vect(100.0, 0.0)]),
            _ => ShapeDef::polygon([Vect::ZERO, top, vect(100.0, -20.0), vect(0.0, -20.0)]),
        };
        for piece in flush_floor(&mut random).into_iter().chain([ramp]) {
            space.add_shape(space.static_body(), piece)?;
        }
        let (start, speed) =
            (vect(between(&mut random, -16.0, -12.0), 9.9), between(&mut random, 5.0, 60.0));
        let figure = any_figure(&mut random, 10.0).seamless(true);
        let body = add_upright(&mut space, figure, start, Vect::ZERO)?;
        for _ in 0..(30.0 / speed / DT) as u32 {
            space[body].set_velocity(top.normalize() * speed);
            space.step(DT)?;
        }
        assert!(space[body].position().x > -5.0, "seed {seed}: {}", space[body].position());
    }
    Ok(())
}

#[test]
fn what_lets_a_body_through_does_not_cover_a_wall() -> Result<(), Error> {
    const WATER: u64 = 1;
    let ghostly = ShapeFilter::NONE;
    let water = || rect(-100.0, -100.0, 0.0, 0.0);
    let (sensor, ledge) = (water().sensor(true), water().one_way(Vect::Y));
    for filling in [sensor, ledge, water().filter(ghostly), water().collision_type(WATER)] {
        let mut space = Space::new();
        space.set_corrections(true);
        space.add_wildcard_handler(WATER).pre_solve(|_, _| false);
        space.add_shape(space.static_body(), filling)?;
        space.add_shape(space.static_body(), rect(0.0, -100.0, 100.0, 0.0))?;
        let fish =
            add_upright(&mut space, ShapeDef::circle(4.0), vect(-20.0, -30.0), vect(60.0, 0.0))?;
        play(&mut space, 60)?;
        assert!(space[fish].position().near(vect(-4.0, -30.0), 0.2), "{}", space[fish].position());
    }
    Ok(())
}

#[test]
fn the_pieces_of_a_moving_platform_are_one_solid() -> Result<(), Error> {
    for (seed, mut random) in seeded(60) {
        let mut space = any_space(&mut random)?;
        space.set_gravity([0.0, -900.0]);
        let ferry = space
            .add_body(BodyDef::kinematic().velocity([between(&mut random, 20.0, 90.0), 0.0]))?;
        for piece in flush_floor(&mut random) {
            space.add_shape(ferry, piece.seamless(seed % 2 == 0))?;
        }
        let figure = any_figure(&mut random, 10.0).seamless(seed % 2 == 1);
        let body = add_upright(&mut space, figure, vect(random.f64(), 9.9), Vect::ZERO)?;
        play(&mut space, 60)?;
        assert!(space[body].velocity().near(Vect::ZERO, 1e-3), "seed {seed}");
    }
    Ok(())
}

/// Pieces of every kind on whole numbers, which touch and overlap.
fn heap(random: &mut Rng) -> Vec<ShapeDef> {
    let piece = |_| {
        let [x, y] = [(); 2].map(|()| 8.0 * f64::from(random.i8(-3..2)));
        let [width, height] = [(); 2].map(|()| 8.0 * f64::from(random.u8(1..4)));
        let block = rect(x, y, x + width, y + height);
        match random.u8(..8) {
            0 => ShapeDef::circle(width / 2.0).offset([x, y]),
            1 => ShapeDef::segment([x, y], [x + width, y + height - 16.0]).radius(2.0),
            2 => ShapeDef::polygon([[x, y], [x + width, y], [x, y + height]]),
            3 => block.radius(2.0),
            _ => block,
        }
    };
    (1..=12).map(piece).zip(1..).map(|(def, number)| def.user_data(number).seamless(true)).collect()
}

fn add_to_heap(space: &mut Space, pieces: &[ShapeDef], random: &mut Rng) -> Result<BodyId, Error> {
    pieces.iter().try_for_each(|it| space.add_shape(space.static_body(), it.clone()).map(drop))?;
    let [x, y] = [(); 2].map(|()| between(random, -30.0, 30.0));
    let def = match random.bool() {
        true => BodyDef::from_shapes().position([x.round(), y.round()]),
        false => BodyDef::from_shapes().position([x, y]).angle(between(random, 0.0, TAU)),
    };
    let (body, size) = (space.add_body(def)?, f64::from(random.u8(2..12)));
    space.add_shape(body, any_figure(random, size).mass(1.0)).map(|_| body)
}

#[test]
fn neither_the_index_nor_the_order_of_the_pieces_changes_a_contact() -> Result<(), Error> {
    for (seed, mut random) in seeded(300) {
        let (mut pieces, start) = (heap(&mut random), random.clone());
        let mut contacts = || -> Result<Vec<(u64, Vect)>, Error> {
            let mut space = any_space(&mut random)?;
            random.shuffle(&mut pieces);
            let body = add_to_heap(&mut space, &pieces, &mut start.clone())?;
            space.step(DT)?;
            let found =
                space[body].contacts().map(|it| (space[it.shapes[1]].user_data(), it.normal()));
            let mut found: Vec<_> = found.collect();
            found.sort_by_key(|&(piece, _)| piece);
            Ok(found)
        };
        let (one, other) = (contacts()?, contacts()?);
        let is_same = one.iter().zip(&other).all(|(a, b)| a.0 == b.0 && a.1.near(b.1, 1e-9));
        assert!(is_same && one.len() == other.len(), "seed {seed}: {one:?} and {other:?}");
    }
    Ok(())
}

#[test]
fn what_overlaps_a_heap_is_never_left_in_it() -> Result<(), Error> {
    for (seed, mut random) in seeded(40) {
        let (mut space, pieces) = (any_space(&mut random)?, heap(&mut random));
        let body = add_to_heap(&mut space, &pieces, &mut random)?;
        let own = space[body].shapes().next().unwrap();
        for _ in 0..15 {
            play(&mut space, 3)?;
            let ground = space.shapes().filter(|it| it.id() != own);
            let overlaps = ground.filter_map(|it| it.collide(&space[own]));
            let depths = overlaps.flat_map(|it| it.points().to_vec()).map(|it| -it.distance);
            let overlap = depths.fold(0.0, f64::max);
            let points = space[body].contacts().flat_map(|it| it.points().to_vec());
            let is_pushed = points.map(|it| -it.distance).any(|depth| depth > 0.15);
            assert!(overlap < 1.0 || is_pushed, "seed {seed}: left {overlap} deep");
        }
    }
    Ok(())
}
