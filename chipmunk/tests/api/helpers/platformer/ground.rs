use chipmunk::TileMap;

use super::*;

#[test]
fn it_runs_up_to_speed_and_stops() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_floor()?;
        level.play(RIGHT, 3)?;
        assert_near(level.velocity().x, 120.0, 1e-9);
        level.play(IDLE.run(7.0), 20)?;
        assert_near(level.velocity().x, 240.0, 1e-9);
        level.play(IDLE, 7)?;
        assert!(level.hero().ground().unwrap().normal.near(level.flip([0.0, 1.0]), 1e-9));
        level.assert_still(IDLE.run(f64::NAN))
    })
}

#[test]
fn it_does_not_sink_running_or_falling_at_600() -> Result<(), Error> {
    in_every_level(|level| {
        level.tune(|def| def.run_speed(600.0).max_fall_speed(600.0))?;
        level.add_block(300.0, 0.0, 302.0, 500.0)?;
        level.add_floor()?;
        for offset in (0..8).map(|eighth| f64::from(eighth) * 1.3) {
            level.put(offset, 200.0 + offset)?;
            level.play_until(IDLE, |level| level.velocity().y <= -600.0 + 1e-6)?;
            level.play_until(IDLE, Level::is_grounded)?;
            level.play_until(RIGHT, |level| level.velocity().x >= 600.0 - 1e-6)?;
            level.play(RIGHT, 30)?;
            assert!(level.feet().near(vect(290.0, 0.0), 0.2), "{:?}", level.feet());
        }
        level.assert_never_sank();
        Ok(())
    })
}

#[test]
fn it_does_not_sink_under_random_input_among_tiles_and_slopes() -> Result<(), Error> {
    in_every_level(|level| {
        let mut random = fastrand::Rng::with_seed(11);
        let border = |at: usize, count: usize| at == 0 || at == count - 1;
        let tiles = TileMap::from_fn(20, 10, |x, y| {
            border(x, 20) || border(y, 10) || (x > 8 && random.u8(..6) == 0)
        })?;
        let ground = level.space.static_body();
        let tiles = tiles.with_transform(Transform::scale(40.0, 40.0 * level.up));
        tiles.add_to(&mut level.space, ground, |segment| segment)?;
        level.add_chain(&[
            [40.0, 150.0],
            [80.0, 60.0],
            [150.0, 40.0],
            [200.0, 80.0],
            [230.0, 85.0],
            [300.0, 40.0],
        ])?;
        level.add(ShapeDef::circle(25.0).offset(level.flip([150.0, 150.0])))?;
        level.tune(|def| def.run_speed(600.0).air_acceleration(4000.0).jump_height(120.0))?;
        level.put(250.0, 200.0)?;
        for _ in 0..200 {
            level.play(random_input(&mut random), random.u32(1..25))?;
            level.assert_never_sank();
            assert!(Bb::new(40.0, 39.0, 760.0, 360.0).contains_vect(level.feet()));
        }
        Ok(())
    })
}

#[test]
fn it_stands_still_on_a_corner() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_block(-100.0, -50.0, 0.0, 0.0)?;
        for overhang in [0.5, 3.0, 7.0] {
            level.land_at(overhang, 20.0)?;
            level.assert_still(IDLE)?;
            assert!(level.is_grounded());
            assert_near(level.feet().x, overhang, 1e-6);
        }
        Ok(())
    })
}

/// Chipmunk gives a round shape a sideways contact there, which shifts it by a tenth of its radius.
#[test]
fn it_lands_exactly_in_line_with_the_side_of_a_block() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_block(-100.0, -50.0, 0.0, 0.0)?;
        level.land_at(0.0, 20.0)?;
        assert_near(level.feet().x, 0.0, 1.0);
        assert_near(level.feet().y, 0.0, 0.2);
        level.assert_still(IDLE)
    })
}

#[test]
fn it_stands_on_slopes_up_to_the_set_angle_and_slides_down_steeper_ones() -> Result<(), Error> {
    for degrees in [10.0, -30.0, 45.0, 50.0, -55.0, 65.0_f64] {
        in_every_level(|level| {
            let rise = 2000.0 * degrees.to_radians().tan();
            level.add_chain(&[[-2000.0, -rise], [2000.0, rise]])?;
            level.put(0.0, 40.0)?;
            level.play(IDLE, 40)?;
            if degrees.abs() <= 50.0 {
                assert_near(level.feet().x, 0.0, 1e-6);
                return level.assert_still(IDLE);
            }
            let height = level.feet().y;
            level.play(JUMP.run(degrees.signum()), 30)?;
            assert!(!level.is_grounded() && level.feet().y < height - 10.0);
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn it_keeps_its_feet_and_its_pace_over_hills() -> Result<(), Error> {
    in_every_level(|level| {
        let hills =
            [[50.0, 0.0], [150.0, 90.0], [250.0, 0.0], [300.0, 30.0], [350.0, 30.0], [400.0, 0.0]];
        level.add_chain(&hills)?;
        level.add_floor()?;
        for step in 0..120 {
            level.play(RIGHT, 1)?;
            assert!(level.is_grounded(), "step {step}, at {:?}", level.feet());
        }
        assert_near(level.feet().x, 466.0, 5.0);
        level.assert_never_sank();
        Ok(())
    })
}

#[test]
fn it_gets_over_the_seams_of_square_tiles() -> Result<(), Error> {
    in_every_level(|level| {
        for left in (-1..20).map(|column| f64::from(column) * 32.0) {
            level.add_block(left, -32.0, left + 32.0, 0.0)?;
        }
        level.land_at(0.01, 1.0)?;
        assert!(level.peak(RIGHT, 130)? < 0.2);
        assert!(level.feet().x > 440.0 && level.is_grounded(), "{:?}", level.feet());
        level.assert_never_sank();
        Ok(())
    })
}

#[test]
fn it_cannot_run_up_what_is_too_steep() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_chain(&[[50.0, 0.0], [150.0, 170.0]])?;
        level.add_floor()?;
        assert!(level.peak(RIGHT, 60)? < 0.1);
        level.assert_still(RIGHT)
    })
}

#[test]
fn it_can_jump_out_of_a_steep_notch() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_chain(&[[-100.0, 200.0], [0.0, 0.0], [100.0, 200.0]])?;
        level.land_at(3.0, 60.0)?;
        let bottom = level.feet().y;
        assert_near(level.peak(JUMP, 40)? - bottom, 80.0, 1.0);
        Ok(())
    })
}

#[test]
fn it_runs_round_a_planet() -> Result<(), Error> {
    in_every_level(|level| {
        level.add(ShapeDef::circle(200.0))?;
        level.space.set_velocity_func(level.body, |body, _, _, dt, cx| {
            let gravity = body.position().normalize() * -1500.0;
            cx.state.hero.update(body, cx.state.input, gravity, dt, &cx.space);
        })?;
        level.land_at(0.0, 210.0)?;
        level.play_until(RIGHT, |level| level.feet().x < -50.0)?;
        assert!(level.is_grounded() && level.feet().y < -150.0);
        Ok(())
    })
}
