//! Guarded bodies on curves, seams and one-way platforms.

use std::f64::consts::TAU;

use chipmunk::{Bb, BodyDef, BodyId, Error, ShapeDef, Space, Vect, vect};

use super::{DT, figures, fire, run};
use crate::fixtures::rounds;

fn chain(points: &[Vect], has_neighbors: bool) -> Result<Space, Error> {
    let mut space = Space::new();
    space.set_gravity([0.0, -900.0]);
    for (index, ends) in points.windows(2).enumerate() {
        let piece = ShapeDef::segment(ends[0], ends[1]);
        let (before, after) =
            (points[index.saturating_sub(1)], *points.get(index + 2).unwrap_or(&ends[1]));
        let piece = if has_neighbors { piece.neighbors(before, after) } else { piece };
        space.add_shape(space.static_body(), piece)?;
    }
    Ok(space)
}

fn launch(space: &mut Space, figure: ShapeDef, at: Vect, velocity: Vect) -> Result<BodyId, Error> {
    let body = fire(space, figure, velocity)?;
    space[body].set_position(at);
    Ok(body)
}

/// Runs, and returns the steps' worth of its way that the body has lost.
fn lost_steps(space: &mut Space, body: BodyId, steps: u32) -> Result<f64, Error> {
    let mut lost = 0.0;
    for _ in 0..steps {
        let (from, due) = (space[body].position(), space[body].velocity().length() * DT);
        space.step(DT)?;
        lost += (1.0 - space[body].position().dist(from) / due).max(0.0);
    }
    Ok(lost)
}

#[test]
fn it_goes_up_a_ramp_as_far_as_without_the_guard() -> Result<(), Error> {
    for case in rounds(48) {
        let rise = [50.0, 5.0, 300.0][case % 3];
        let mut space = chain(&[vect(-200.0, 0.0), Vect::ZERO, vect(1000.0, rise)], case % 4 != 3)?;
        let start = vect(-55.0 - 0.13 * case as f64 % 50.0, 9.9);
        let ball = launch(&mut space, ShapeDef::circle(10.0), start, vect(600.0, 0.0))?;
        let mut unguarded = space.clone();
        unguarded[ball].set_tunneling_guard(false);
        [&mut space, &mut unguarded].into_iter().try_for_each(|space| run(space, 60))?;
        let [x, right] = [&space, &unguarded].map(|space| space[ball].position().x);
        assert!((x - right).abs() < 5.0, "case {case}: {x}, not {right}");
    }
    Ok(())
}

#[test]
fn it_keeps_its_way_over_hills() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    for case in rounds(20) {
        let (width, height) = (5.0 + random.f64() * 40.0, 5.0 + random.f64() * 25.0);
        let hill = |x: f64| vect(x, height * (1.0 - (x / 120.0).cos()));
        let points: Vec<_> =
            (-3..(1500.0 / width) as i32).map(|it| hill(f64::from(it) * width)).collect();
        let mut space = chain(&points, case % 2 == 0)?;
        let velocity = vect(400.0 + random.f64() * 800.0, 0.0);
        let ball = launch(&mut space, ShapeDef::circle(10.0), vect(0.0, 9.95), velocity)?;
        let mut lost = 0.0;
        for _ in 0..40 {
            let before = space[ball].velocity();
            let share = lost_steps(&mut space, ball, 1)?;
            // A hard landing after a jump is an impact.
            let is_impact = space[ball].velocity().dist(before) * DT > 9.0;
            lost += if is_impact { 0.0 } else { share };
        }
        assert!(lost < 1.5, "case {case}: {lost}");
    }
    Ok(())
}

#[test]
fn it_runs_round_a_loop_at_any_speed() -> Result<(), Error> {
    for (pieces, speed) in [(64, 1500.0), (64, 6000.0), (200, 6000.0), (200, 20_000.0)] {
        for has_neighbors in [false, true] {
            let corner =
                |index| Vect::for_angle(f64::from(index) * TAU / f64::from(pieces)) * 400.0;
            let mut space = chain(&(0..=pieces).map(corner).collect::<Vec<_>>(), has_neighbors)?;
            space.set_gravity(Vect::ZERO);
            let out = (corner(0) + corner(1)) * 0.5;
            let (at, along) = (out - out.normalize() * 9.9, out.normalize().perp());
            let ball = launch(&mut space, ShapeDef::circle(10.0), at, Vect::ZERO)?;
            space.step(DT)?;
            space[ball].set_velocity(along * speed);
            let lost = lost_steps(&mut space, ball, 10)?;
            let (radius, left) = (space[ball].position().length(), space[ball].velocity().length());
            assert!(lost < 0.5 && radius < 390.5, "{pieces} at {speed}: {lost}, {radius}");
            assert!(left > 0.75 * speed, "{pieces} at {speed}: {left}");
        }
    }
    Ok(())
}

#[test]
fn it_stays_in_the_inner_corner_of_a_chain() -> Result<(), Error> {
    for case in rounds(24) {
        let mut space = chain(&[vect(-100.0, 100.0), Vect::ZERO, vect(100.0, 100.0)], true)?;
        space.set_corrections(case % 2 == 0);
        let at = vect(2.0 - 0.37 * (case % 24) as f64, 50.0);
        let body =
            launch(&mut space, figures()[1].clone(), at, vect(0.0, -20.0 * (case / 2) as f64))?;
        run(&mut space, 90)?;
        let (at, speed) = (space[body].position(), space[body].velocity().length());
        assert!(at.y > at.x.abs() && speed < 600.0, "case {case}: {at:?}, {speed}");
    }
    Ok(())
}

#[test]
fn it_slides_over_seamless_tiles_however_deep_it_lies() -> Result<(), Error> {
    for case in rounds(24) {
        let mut space = Space::new();
        space.set_gravity([0.0, -900.0]);
        for x in (-1..40).map(|tile| f64::from(tile) * 32.0) {
            let tile = ShapeDef::rect(Bb::new(x, -32.0, x + 32.0, 0.0)).seamless(true);
            space.add_shape(space.static_body(), tile)?;
        }
        let (speed, depth) = (200.0 + 97.0 * (case % 24) as f64, [0.05, 0.3, 2.0][case % 3]);
        let figure =
            [ShapeDef::circle(10.0), ShapeDef::centered_rect(20.0, 20.0)][case % 2].clone();
        let body = launch(&mut space, figure, vect(0.0, 10.0 - depth), vect(speed, 0.0))?;
        run(&mut space, 30)?;
        assert!((space[body].position().x - speed / 2.0).abs() < 1.0, "{case}: {:?}", &space[body]);
    }
    Ok(())
}

#[test]
fn a_one_way_platform_stops_it_from_the_front_alone() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(2);
    for case in rounds(90) {
        let mut space = Space::new();
        let (is_from_above, drops) = (case % 3 != 0, case % 3 == 2);
        let lift = BodyDef::kinematic().velocity([0.0, 100.0]);
        let holder = space.add_body(if random.bool() { lift } else { BodyDef::fixed() })?;
        for x in [-900.0, 0.0] {
            let ledges = [
                ShapeDef::rect(Bb::new(x, -4.0, x + 900.0, 0.0)),
                ShapeDef::segment([x, 0.0], [x + 900.0, 0.0]),
            ];
            space.add_shape(holder, ledges[case / 3 % 2].clone().one_way([0.0, 1.0]))?;
        }
        let side = if is_from_above { 1.0 } else { -1.0 };
        let at = vect(random.f64() * 20.0 - 10.0, side * (30.0 + random.f64() * 60.0));
        let velocity = vect(random.f64() * 200.0 - 100.0, -side * (1500.0 + random.f64() * 2e4));
        let body = launch(&mut space, figures()[random.usize(..4)].clone(), at, velocity)?;
        space[body].set_angle(random.f64());
        if random.bool() {
            space.add_shape(body, ShapeDef::circle(2.0).offset([0.0, 5.0]))?;
        }
        space[body].set_drops_through(drops);
        let lost = lost_steps(&mut space, body, 5)?;
        if is_from_above && !drops {
            assert!(space[body].position().y > space[holder].position().y, "case {case}");
        } else {
            assert!(lost < 1e-9 && space[body].velocity() == velocity, "case {case}");
        }
    }
    Ok(())
}

#[test]
fn a_tiny_bullet_does_not_slip_through_a_seam() -> Result<(), Error> {
    let mut space = Space::new();
    for bottom in [-1.0, 0.0] {
        let block = ShapeDef::rect(Bb::new(5.0, bottom, 6.0, bottom + 1.0));
        space.add_shape(space.static_body(), block)?;
    }
    let shot = fire(&mut space, ShapeDef::centered_rect(0.04, 0.04), vect(600.0, 0.0))?;
    run(&mut space, 3)?;
    assert!(space[shot].position().x < 5.0);
    Ok(())
}
