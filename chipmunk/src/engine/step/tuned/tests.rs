//! Every width that this processor has, against the stock step. Scenes are crowded, so that the
//! solver takes to its lanes.

use fastrand::Rng;

use super::{Scratch, lanes};
use crate::{
    BodyDef, BodyId, ConstraintDef, Error, ShapeDef, ShapeFilter, ShapeId, Space, Stepper, Vect,
    vect,
};

const DT: f64 = 1.0 / 60.0;

/// What callbacks have seen, in order.
type Log = Vec<u64>;
type Scene = Space<Log>;

/// Steps copies of a scene in every width beside the stock step, with `disturb` before each step.
/// Returns the stock step's space.
fn assert_same_bits(scene: &Scene, steps: usize, disturb: impl Fn(&mut Scene, usize)) -> Scene {
    let mut stock = scene.clone();
    stock.set_stepper(Stepper::Stock);
    let mut copies: Vec<_> = lanes::available::<Box<Scratch>>()
        .map(|scratch| {
            let mut copy = scene.clone();
            copy.set_stepper(Stepper::Tuned);
            copy.engine.world().scratch.tuned = Some(scratch());
            copy
        })
        .collect();
    let mut steps_in_lanes = 0;
    for step in 0..steps {
        let advance = |space: &mut Scene| {
            disturb(space, step);
            let result = space.step(if step % 7 == 6 { DT / 2.0 } else { DT });
            (result, space.checksum(), std::mem::take(space.state_mut()))
        };
        let expected = advance(&mut stock);
        for (rank, copy) in copies.iter_mut().enumerate() {
            assert_eq!(advance(copy), expected, "in step {step}, with type {rank} of lanes");
        }
        let in_lanes =
            copies[0].engine.world().scratch.tuned.as_ref().is_some_and(|own| own.solver.in_lanes);
        steps_in_lanes += usize::from(in_lanes);
    }
    assert!(steps_in_lanes > steps / 3, "only {steps_in_lanes} steps were solved in lanes");
    stock
}

fn spread(rng: &mut Rng, most: f64) -> f64 {
    (rng.f64() * 2.0 - 1.0) * most
}

fn any_shape(rng: &mut Rng) -> ShapeDef {
    let regular = |corners: u32| {
        let turn = std::f64::consts::TAU / f64::from(corners);
        ShapeDef::polygon(
            (0..corners).map(|corner| Vect::for_angle(f64::from(corner) * turn) * 5.0),
        )
    };
    let shape = match rng.u32(..8) {
        0 | 1 => ShapeDef::circle(5.0).offset([spread(rng, 1.0), 0.0]),
        2 | 3 => ShapeDef::centered_rect(9.0, 9.0),
        4 => ShapeDef::segment([-3.0, 0.0], [3.0, 0.0]).radius(3.0),
        5 => regular(rng.u32(3..7)).radius(0.5),
        _ => regular(rng.u32(5..11)),
    };
    shape.friction(rng.f64()).elasticity(f64::from(rng.u8(..3)) / 4.0).collision_type(rng.u64(..3))
}

/// Three rows of bodies, a little too close, on a moving belt.
fn pile(seed: u64, shape: fn(&mut Rng) -> ShapeDef) -> Result<(Scene, Vec<BodyId>), Error> {
    let (mut rng, mut space) = (Rng::with_seed(seed), Space::default());
    space.set_gravity([0.0, -100.0]);
    space.set_iterations(3);
    let belt = ShapeDef::segment([-100.0, -6.0], [400.0, -6.0]).radius(1.5).friction(1.0);
    space.add_shape(space.static_body(), belt.elasticity(0.5).surface_velocity([3.0, 0.0]))?;

    let mut bodies = Vec::new();
    for place in 0..60 {
        let position = vect(f64::from(place % 20) * 10.5, f64::from(place / 20) * 8.8);
        let def =
            BodyDef::dynamic(1.0 + rng.f64(), if place % 9 == 0 { f64::INFINITY } else { 20.0 });
        let def = def.center_of_gravity([0.0, f64::from(place % 2) / 4.0]).position(position);
        let body = space.add_body(def.velocity([-0.0, f64::from(place % 3) * -0.0]))?;
        space.add_shape(body, shape(&mut rng))?;
        bodies.push(body);
    }
    Ok((space, bodies))
}

#[test]
fn piles_of_every_shape() -> Result<(), Error> {
    for (seed, persistence) in [(1, 3), (2, 1), (3, 2)] {
        let (mut scene, _) = pile(seed, any_shape)?;
        scene.set_collision_persistence(persistence);
        assert!(assert_same_bits(&scene, 40, |_, _| {}).contacts().count() > 40);
    }
    Ok(())
}

#[test]
fn iterations_that_overlap() -> Result<(), Error> {
    for (seed, iterations) in (20..).zip([1, 2, 5, 11]) {
        let (mut scene, _) = pile(seed, any_shape)?;
        scene.set_iterations(iterations);
        assert!(assert_same_bits(&scene, 12, |_, _| {}).contacts().count() > 40);
    }
    Ok(())
}

#[test]
fn boxes_whose_sides_and_corners_tie() -> Result<(), Error> {
    let (scene, _) = pile(4, |_| ShapeDef::centered_rect(10.5, 9.0))?;
    assert!(assert_same_bits(&scene, 30, |_, _| {}).contacts().count() > 40);
    Ok(())
}

/// Short segments through the lowest row: level or jagged, thin or thick, and some with neighbours.
fn add_terrain(scene: &mut Scene, rng: &mut Rng, roughness: f64) -> Result<Vec<ShapeId>, Error> {
    let skyline = (-2..62).map(|i| vect(f64::from(i) * 3.5, spread(rng, roughness) - 4.0));
    let skyline: Vec<_> = skyline.collect();
    let pieces = skyline.windows(4).map(|points| {
        let def = ShapeDef::segment(points[1], points[2]).radius(f64::from(rng.u8(..2)));
        let piece = scene.add_shape(scene.static_body(), def.friction(0.7))?;
        if rng.bool() {
            scene[piece].set_neighbors(points[0], points[3])?;
        }
        Ok(piece)
    });
    pieces.collect()
}

#[test]
fn terrain_of_segments() -> Result<(), Error> {
    let square: fn(&mut Rng) -> ShapeDef = |_| ShapeDef::centered_rect(7.0, 8.0);
    for (seed, roughness, shape) in [(11, 0.0, square), (12, 2.0, square), (13, 3.0, any_shape)] {
        let (mut scene, _) = pile(seed, shape)?;
        add_terrain(&mut scene, &mut Rng::with_seed(seed), roughness)?;
        assert!(assert_same_bits(&scene, 25, |_, _| {}).contacts().count() > 40);
    }
    Ok(())
}

#[test]
fn the_spatial_hash() -> Result<(), Error> {
    // In the smaller table, the cells of one shape share slots.
    for (cell_size, cells) in [(12.0, 200), (3.0, 7)] {
        let (mut scene, bodies) = pile(5, any_shape)?;
        scene.use_spatial_hash(cell_size, cells)?;
        let terrain = add_terrain(&mut scene, &mut Rng::with_seed(5), 2.0)?;
        let end = assert_same_bits(&scene, 20, |space, step| {
            space.remove(terrain[3 * step]).unwrap();
            space.remove(bodies[40 + step]).unwrap();
        });
        assert!(end.contacts().count() > 40);
    }
    Ok(())
}

#[test]
fn kinematic_bodies_whose_zeroes_are_negative() -> Result<(), Error> {
    let (mut scene, _) = pile(6, any_shape)?;
    let mut paddle = |x: f64| {
        let paddle = scene.add_body(BodyDef::kinematic().position([x, 22.0]))?;
        scene.add_shape(paddle, ShapeDef::centered_rect(90.0, 4.0).friction(1.0))?;
        Ok::<_, Error>(paddle)
    };
    let (early, late) = (paddle(50.0)?, paddle(150.0)?);
    // This one's signs come too late for the plan, so that the solver has to start again in C.
    scene.set_velocity_func(late, |body, _, _, _, cx| {
        if cx.space.current_time_step() < DT {
            body.set_velocity([-0.0, -5.0]);
        }
    })?;
    assert_same_bits(&scene, 30, |space, _| {
        space[early].set_velocity([-0.0, -5.0]);
        space[early].set_angular_velocity(-0.0);
    });
    Ok(())
}

fn any_joint(kind: u32, rng: &mut Rng) -> ConstraintDef {
    let [a, b] = [(); 2].map(|()| vect(spread(rng, 4.0), spread(rng, 4.0)));
    let joint = match kind % 15 {
        0 => ConstraintDef::pin(a, b),
        1 => ConstraintDef::slide(a, b, 8.0, 12.0),
        2 => ConstraintDef::pivot(a, b),
        3 => ConstraintDef::groove(a, a + vect(9.0, 1.0), b),
        4 => ConstraintDef::damped_spring(a, b, 8.0, 30.0, 2.0),
        5 => ConstraintDef::damped_rotary_spring(0.3, 200.0, 20.0),
        6 => ConstraintDef::rotary_limit(-0.1, 0.1),
        7 => ConstraintDef::ratchet(0.1, if rng.bool() { 0.2 } else { -0.3 }),
        8 => ConstraintDef::gear(0.1, 1.5 + rng.f64()),
        9 => ConstraintDef::simple_motor(spread(rng, 3.0)),
        10 => ConstraintDef::weld(a, b).spring(f64::from(rng.u8(..2)), 0.5),
        11 => ConstraintDef::revolute(a, b)
            .limits(-0.1, 0.2)
            .motor(a.x, 90.0)
            .spring(b.x.max(0.0), 0.2),
        12 => ConstraintDef::prismatic(a, b, a).limits(f64::NEG_INFINITY, 1.0).motor(b.x, 90.0),
        13 => ConstraintDef::wheel(a, b, b).limits(-1.0, 1.0).motor(a.x, 90.0),
        _ => ConstraintDef::mouse(a, b),
    };
    let limit = |rng: &mut Rng| [f64::INFINITY, 500.0, 20.0, 0.0][rng.usize(..4)];
    joint
        .max_force(limit(rng))
        .max_bias(limit(rng))
        .error_bias([0.001, 0.1][rng.usize(..2)])
        .collide_bodies(rng.bool())
}

#[test]
fn every_kind_of_joint() -> Result<(), Error> {
    let ((mut scene, bodies), mut rng) = (pile(7, any_shape)?, Rng::with_seed(7));
    for (index, pair) in (0..).zip(bodies.chunks(2)) {
        scene[pair[0]].set_angular_velocity(spread(&mut rng, 5.0));
        scene[pair[1]].set_moment(25.0)?;
        for (kind, other) in
            [(index, pair[0]), (index + 3, scene.static_body()), (index / 3, pair[0])]
        {
            let def = any_joint(kind, &mut rng);
            let def = if other == pair[0] { def } else { def.max_force(30.0) };
            let joint = scene.add_constraint(other, pair[1], def)?;
            if rng.u32(..8) == 0 {
                let body = pair[0];
                scene.set_pre_solve_func(joint, move |_, cx| cx.space[body].set_torque(9.0))?;
                scene.set_post_solve_func(joint, |joint, cx| {
                    cx.state.push(joint.impulse().to_bits())
                })?;
                scene.set_velocity_func(body, move |body, gravity, damping, dt, cx| {
                    body.update_velocity(gravity, damping, dt);
                    cx.space[joint].set_max_force(body.angle().abs() * 300.0);
                })?;
            }
        }
    }
    let mut end = assert_same_bits(&scene, 40, |_, _| {});
    assert!(end.step(DT).is_ok() && !end.state().is_empty());
    Ok(())
}

#[test]
fn sleeping_waking_and_removal() -> Result<(), Error> {
    let (mut scene, bodies) = pile(8, any_shape)?;
    scene.set_sleep_time_threshold(0.05);
    scene.set_idle_speed_threshold(15.0);
    let slept = std::cell::Cell::new(0);
    assert_same_bits(&scene, 60, |space, step| {
        let body = bodies[step];
        slept.set(slept.get() + usize::from(space[body].is_sleeping()));
        match step % 8 {
            3 => space[body].set_velocity([40.0, 20.0]),
            7 => space.remove(body).unwrap(),
            _ if step == 50 => space.set_sleep_time_threshold(f64::INFINITY),
            _ => {}
        }
    });
    assert!(slept.get() > 0);
    Ok(())
}

#[test]
fn callbacks_that_write_what_later_pairs_read() -> Result<(), Error> {
    let (mut scene, bodies) = pile(9, any_shape)?;
    let shapes: Vec<_> = bodies.iter().flat_map(|&body| scene[body].shapes()).collect();
    scene
        .add_collision_handler(2, 1)
        .begin(|arbiter, _| arbiter.normal().x < 0.9)
        .pre_solve(move |arbiter, cx| {
            let pick = arbiter.normal().x.to_bits() as usize % shapes.len();
            let group = cx.state.len() as u64 % 4;
            cx.space[shapes[pick]].set_filter(ShapeFilter::new(group, !0, !0));
            let body = &mut cx.space[arbiter.bodies()[0]];
            body.set_position(body.position() + vect(0.01, 0.0));
            arbiter.set_surface_velocity([1.0, -0.0]);
            cx.state.push(body.contacts().count() as u64);
            !pick.is_multiple_of(5)
        })
        .separate(|arbiter, cx| cx.state.push(arbiter.normal().y.to_bits()));
    scene
        .add_wildcard_handler(0)
        .post_solve(|arbiter, cx| cx.state.push(arbiter.total_ke().to_bits()));
    for &body in bodies.iter().step_by(7) {
        scene.set_velocity_func(body, |body, gravity, damping, dt, cx| {
            body.update_velocity(gravity, damping, dt);
            body.set_mass(body.mass() * 1.01).unwrap();
            cx.state.extend(body.contacts().map(|contact| contact.total_ke.to_bits()));
            cx.space.set_iterations(1 + cx.state.len() as u32 % 3);
        })?;
    }
    assert_same_bits(&scene, 40, |_, _| {});
    Ok(())
}

#[test]
fn an_overflow_that_reaches_the_ground() -> Result<(), Error> {
    let (scene, bodies) = pile(10, any_shape)?;
    let mut end = assert_same_bits(&scene, 8, |space, step| {
        if step == 4 {
            space
                .set_velocity_func(bodies[5], |body, _, _, _, _| {
                    body.set_velocity([0.0, -f64::MAX])
                })
                .unwrap();
            space[bodies[5]].set_mass(1e6).unwrap();
        }
    });
    assert!(matches!(end.step(DT), Err(Error::Diverged(_))));
    Ok(())
}

#[test]
fn a_rewind_or_a_stock_step_between_two_steps() -> Result<(), Error> {
    let (scene, _) = pile(11, any_shape)?;
    let other = assert_same_bits(&pile(12, any_shape)?.0, 5, |_, _| {});
    assert_same_bits(&scene, 20, |space, step| {
        let stepper = space.stepper();
        if step == 10 {
            space.clone_from(&other);
        } else if step % 3 == 0 {
            space.set_stepper(Stepper::Stock);
            space.step(DT).unwrap();
        }
        space.set_stepper(stepper);
    });
    Ok(())
}
