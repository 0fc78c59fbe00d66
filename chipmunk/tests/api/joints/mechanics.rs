//! Against what can be worked out by hand.

use std::f64::consts::{PI, TAU};

use chipmunk::{BodyDef, Constraint, ConstraintDef, Joint, Space, Vect};

use super::{Rig, assert_near, rigs};
use crate::fixtures::{DT, run};

#[test]
fn a_reaction_is_what_changes_the_second_bodys_momentum() {
    for mut rig in rigs() {
        let (first, second, anchor) = (rig.add_body(), rig.body, rig.offset(0.0, 0.5));
        for body in [first, second] {
            let (velocity, spin) = (rig.offset(0.0, 3.0), rig.between(-3.0, 3.0));
            rig.space[body].set_velocity(velocity);
            rig.space[body].set_angular_velocity(spin);
        }
        for def in rig.every_kind(anchor) {
            let mut space = rig.space.clone();
            let joint = space.add_constraint(first, second, def).unwrap();
            assert_eq!(space[joint].reaction_force(), Vect::ZERO);
            run(&mut space, 2);
            let (velocity, spin) = (space[second].velocity(), space[second].angular_velocity());
            run(&mut space, 1);

            let (copy, body) = (space.clone(), &space[second]);
            let (force, torque) = (copy[joint].reaction_force(), copy[joint].reaction_torque());
            let arm = body.local_to_world(anchor) - body.local_to_world(body.center_of_gravity());
            let pushed = (body.velocity() - velocity) * (body.mass() / DT);
            let turned = (body.angular_velocity() - spin) * body.moment() / DT;
            let error =
                1e-7 * (pushed.length() + turned.abs() / rig.metre + body.mass() * rig.metre);
            assert!(force.near(pushed, error), "{def:?}: {force:?} is not {pushed:?}");
            assert!(
                (torque + arm.cross(force) - turned).abs() < error * rig.metre,
                "{def:?}: {torque}"
            );
        }
    }
}

#[test]
fn a_weld_and_joints_that_are_locked_bear_the_weight_and_its_moment() {
    for rig in rigs().map(Rig::with_gravity) {
        let (point, axis) = (rig.point, rig.axis);
        for def in [
            ConstraintDef::weld_at(point),
            ConstraintDef::revolute_at(point).limits(0.0, 0.0),
            ConstraintDef::revolute_at(point).motor(0.0, f64::INFINITY),
            ConstraintDef::prismatic_at(point, axis).limits(0.0, 0.0),
        ] {
            let mut rig = Rig { rng: rig.rng.clone(), space: rig.space.clone(), ..rig };
            let (lever, angle) = (rig.lever(), rig.space[rig.body].angle());
            let joint = rig.hang(def);
            run(&mut rig.space, 120);

            let (joint, weight) = (&rig.space[joint], rig.weight());
            assert!(joint.reaction_force().near(-weight, 1e-4 * weight.length()), "{def:?}");
            assert_near(
                joint.reaction_torque(),
                -rig.lever().cross(weight),
                2e-3 * weight.length() * rig.metre,
            );
            assert_near(rig.space[rig.body].angle(), angle, 0.006);
            assert!(rig.lever().near(lever, 0.003 * rig.metre), "{def:?}");
        }
    }
}

/// The time of a swing, and how much of its height the next one has.
fn swing(space: &mut Space, mut offset: impl FnMut(&Space) -> f64, dt: f64) -> (f64, f64) {
    let (mut crossings, mut peaks, mut last) = (Vec::new(), [0.0_f64; 4], offset(space));
    for step in 0..2000 {
        space.step(dt).unwrap();
        let now = offset(space);
        if now * last < 0.0 {
            crossings.push((f64::from(step) + last / (last - now)) * dt);
        }
        if let [first, _, third, _] = crossings[..] {
            return (third - first, peaks[3] / peaks[1]);
        }
        peaks[crossings.len()] = peaks[crossings.len()].max(now.abs());
        last = now;
    }
    panic!("it does not swing")
}

#[test]
fn springs_have_their_period_and_their_decay() {
    for mut rig in rigs() {
        let (point, axis, stretch) = (rig.point, rig.axis, 0.02 * rig.metre);
        let (frequency, ratio, dt) =
            (rig.between(1.0, 2.0), rig.between(0.0, 0.15), DT / rig.between(1.0, 2.0));
        type Offset<'a> = &'a dyn Fn(&Constraint) -> f64;
        let angle: Offset = &|it| it.as_revolute().unwrap().angle() - 0.05;
        let hinge = ConstraintDef::revolute_at(point).spring_towards(0.05, frequency, ratio);
        let hub = point + rig.lever();
        let held = rig.space[rig.body].world_to_local(point);
        let cases: [(ConstraintDef, Offset); 4] = [
            (hinge, angle),
            (
                ConstraintDef::prismatic_at(point, axis).spring_towards(stretch, frequency, ratio),
                &|it| it.as_prismatic().unwrap().translation() - stretch,
            ),
            (ConstraintDef::wheel_at(hub, axis).spring_towards(stretch, frequency, ratio), &|it| {
                it.as_wheel().unwrap().translation() - stretch
            }),
            (
                ConstraintDef::mouse(held, point + axis * stretch * 0.01).spring(frequency, ratio),
                &|it| it.as_mouse().unwrap().translation().dot(axis),
            ),
        ];
        for (def, offset) in cases {
            let mut rig = Rig { rng: rig.rng.clone(), space: rig.space.clone(), ..rig };
            let joint = rig.hang(def);
            let (period, decay) = swing(&mut rig.space, |space| offset(&space[joint]), dt);
            let slowing = (1.0 - ratio * ratio).sqrt();
            println!("{def:?}");
            assert_near(period * frequency * slowing, 1.0, 0.02);
            assert_near(decay, (-TAU * ratio / slowing).exp(), 0.03);
        }
    }
}

#[test]
fn a_soft_weld_and_a_mouse_joint_sag_as_their_frequency_says() {
    for mut rig in rigs().map(Rig::with_gravity) {
        let (center, frequency) = (rig.point + rig.lever(), rig.between(2.0, 20.0));
        let def = if rig.rng.bool() {
            ConstraintDef::weld_at(center)
        } else {
            ConstraintDef::mouse_at(center)
        };
        rig.hang(def.spring(frequency, 1.0));
        run(&mut rig.space, 120);
        let sag = rig.space.gravity() * (TAU * frequency).powi(-2);
        assert!((rig.point + rig.lever()).near(center + sag, 1e-4 * sag.length()));
    }
}

#[test]
fn motors_stall_at_their_limit_and_keep_their_speed_below_it() {
    for mut rig in rigs().map(Rig::with_gravity) {
        let (point, axis, speed) = (rig.point, rig.axis, rig.between(0.2, 1.0));
        let (mass, moment) = (rig.space[rig.body].mass(), rig.moment_about_point());
        let (torque, force) = (-rig.lever().cross(rig.weight()), -rig.weight().dot(axis));
        let copy = || Rig { rng: rig.rng.clone(), space: rig.space.clone(), ..rig };
        for share in [0.5, 0.99, 1.01] {
            let lacking = (1.0_f64 - share).max(0.0);
            let mut arm = copy();
            let joint =
                arm.hang(ConstraintDef::revolute_at(point).motor(0.0, share * torque.abs()));
            run(&mut arm.space, 1);
            let hinge = arm.space[joint].as_revolute().unwrap();
            let slack = 0.02 * rig.weight().length() * rig.lever().length();
            assert_near(hinge.motor_torque(), (1.0 - lacking) * torque, 1e-6 * slack);
            assert_near(
                hinge.angular_speed(),
                -lacking * torque / moment * DT,
                slack / rig.space[rig.body].moment() * DT,
            );

            let mut lift = copy();
            let joint = lift.hang(
                ConstraintDef::prismatic_at(point, axis * 3.0).motor(0.0, share * force.abs()),
            );
            run(&mut lift.space, 30);
            let slider = lift.space[joint].as_prismatic().unwrap();
            assert_near(
                slider.motor_force(),
                (1.0 - lacking) * force,
                1e-6 * rig.weight().length(),
            );
            assert_near(slider.speed(), -lacking * force / mass * 0.5, 1e-3 * rig.metre);
        }

        let mut arm = copy();
        let joint = arm.hang(ConstraintDef::revolute_at(point).motor(speed, f64::INFINITY));
        run(&mut arm.space, 121);
        assert_near(arm.space[joint].as_revolute().unwrap().angle(), 2.0 * speed, 0.01);

        let (mut wheel, most) = (copy(), rig.space[rig.body].moment() * 3.0);
        let joint =
            wheel.hang(ConstraintDef::wheel_at(point + rig.lever(), axis).motor(-5.0, most));
        for expected in [-3.0, -5.0] {
            run(&mut wheel.space, 60);
            let axle = wheel.space[joint].as_wheel().unwrap();
            assert_near(axle.angular_speed(), expected, 1e-6);
            assert_near(
                axle.motor_torque(),
                if expected == -3.0 { -most } else { 0.0 },
                1e-6 * most,
            );
        }
    }
}

#[test]
fn no_motor_or_fling_takes_a_joint_past_its_limit() {
    for mut rig in rigs().map(Rig::with_gravity) {
        let (point, axis, metre) = (rig.point, rig.axis, rig.metre);
        let (end, speed) = (rig.between(0.2, PI), rig.between(2.0, 6.0));
        let sign = if rig.rng.bool() { 1.0 } else { -1.0 };
        for (def, unit) in [
            (ConstraintDef::revolute_at(point), 1.0),
            (ConstraintDef::prismatic_at(point, axis), metre),
        ] {
            let def = def.limits(-end * unit, end * unit).motor(sign * speed * unit, f64::INFINITY);
            let mut rig = Rig { rng: rig.rng.clone(), space: rig.space.clone(), ..rig };
            let joint = rig.hang(def);
            let place = |space: &Space| {
                let slid = space[joint].as_prismatic().map(|it| it.translation() / metre);
                sign * slid.unwrap_or_else(|| space[joint].as_revolute().unwrap().angle())
            };
            // On an arc the anchors drift apart by (ω·dt)²/2 of the radius in each step, of which
            // a step corrects a tenth. The angle can be out by as much until they have closed up.
            let drift = 0.005 + 5.0 * (speed * DT).powi(2);
            for _ in 0..180 {
                run(&mut rig.space, 1);
                assert!(place(&rig.space) < end + drift, "{def:?}");
            }
            assert_near(place(&rig.space), end, 0.003);
            assert!(
                rig.space[joint].reaction_force().near(-rig.weight(), 0.01 * rig.weight().length())
            );
        }

        // A limit yields by a fiftieth of a step's travel at most.
        rig.space[rig.body].set_velocity(axis * (sign * 100.0 * metre));
        let joint =
            rig.hang(ConstraintDef::prismatic_at(point, axis).limits(-2.0 * metre, 2.0 * metre));
        for _ in 0..10 {
            run(&mut rig.space, 1);
            assert!(
                rig.space[joint].as_prismatic().unwrap().translation().abs()
                    < (2.0 + 100.0 * DT / 50.0) * metre
            );
        }
    }
}

#[test]
fn max_force_caps_the_force_and_the_torque() {
    for mut rig in rigs().map(Rig::with_gravity) {
        let (point, axis, most) = (rig.point, rig.axis, 0.3 * rig.weight().length());
        let def = match rig.rng.u8(..3) {
            0 => ConstraintDef::weld_at(point),
            1 => ConstraintDef::revolute_at(point).limits(0.0, 0.0),
            _ => ConstraintDef::mouse_at(point + axis),
        };
        let joint = rig.hang(def.max_force(most));
        for _ in 0..60 {
            run(&mut rig.space, 1);
            let joint = &rig.space[joint];
            assert!(
                joint.reaction_force().length().max(joint.reaction_torque().abs())
                    < most * 1.000_001
            );
        }
        assert_near(rig.space[joint].reaction_force().length(), most, 1e-6 * most);
    }
}

/// Pieces of 1 kg and 0.5 by 0.1 m, from a wall. Returns the tip's height and the energy at the end,
/// and checks that it never has more energy than it starts with.
fn cantilever(
    pieces: u32,
    iterations: u32,
    dt: f64,
    joint: fn(Vect) -> ConstraintDef,
) -> (f64, f64) {
    let mut space = Space::new();
    space.set_gravity([0.0, -9.8]);
    space.set_iterations(iterations);
    let mut last = space.static_body();
    for start in (0..pieces).map(|piece| f64::from(piece) * 0.5) {
        let next = space
            .add_body(BodyDef::dynamic(1.0, 0.26 / 12.0).position([start + 0.25, 0.0]))
            .unwrap();
        space.add_constraint(last, next, joint([start, 0.0].into())).unwrap();
        last = next;
    }
    let moving =
        |space: &Space| space.bodies().skip(1).map(|it| it.kinetic_energy() / 2.0).sum::<f64>();
    let seconds = std::env::var("SEEDS").map_or(8.0, |_| 120.0);
    for _ in 0..(seconds / dt) as u32 {
        space.step(dt).unwrap();
        let height: f64 = space.bodies().map(|it| it.position().y).sum();
        assert!(
            moving(&space) + 9.8 * height < f64::from(pieces),
            "{pieces} pieces, {iterations} iterations"
        );
    }
    (space[last].local_to_world([0.25, 0.0]).y, moving(&space))
}

#[test]
fn a_cantilever_sags_and_comes_to_rest() {
    let (tip, energy) = cantilever(5, 10, DT, ConstraintDef::weld_at);
    assert!((-0.6..-0.3).contains(&tip) && energy < 1e-3, "{tip}, {energy}");
    let (stiffer, _) = cantilever(5, 40, DT / 2.0, ConstraintDef::weld_at);
    assert_near(stiffer, tip / 16.0, 0.005);

    let joints: [fn(Vect) -> ConstraintDef; 4] = [
        ConstraintDef::weld_at,
        |point| ConstraintDef::weld_at(point).spring(1000.0, 0.0),
        |point| ConstraintDef::revolute_at(point).limits(-0.02, 0.02),
        |point| ConstraintDef::prismatic_at(point, [1.0, 1.0]).limits(0.0, 0.0),
    ];
    for joint in joints {
        for (pieces, iterations) in [(3, 1), (8, 3), (20, 10), (8, 20)] {
            cantilever(pieces, iterations, DT, joint);
        }
    }
}

#[test]
fn a_joint_at_a_point_keeps_the_pose_that_it_finds() {
    for mut rig in rigs() {
        let (first, point, axis) = (rig.add_body(), rig.point, rig.axis);
        for def in [
            ConstraintDef::weld_at(point),
            ConstraintDef::revolute_at(point).spring(3.0, 1.0),
            ConstraintDef::prismatic_at(point, axis).limits(0.0, 0.0),
            ConstraintDef::wheel_at(point, axis),
            ConstraintDef::mouse_at(point),
        ] {
            let mut space = rig.space.clone();
            let joint = space.add_constraint(first, rig.body, def).unwrap();
            run(&mut space, 5);
            assert!(space[rig.body].velocity().length() < 1e-9, "{def:?}");
            if let Joint::Prismatic { axis: local, .. } = space[joint].joint() {
                assert!(space[first].transform().vect(local).near(axis, 1e-9));
            }
            let def = space[joint].to_def();
            let again = space.add_constraint(first, rig.body, def).unwrap();
            assert_eq!(space[again].to_def(), def);
        }
    }
}
