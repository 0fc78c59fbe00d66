use super::*;

fn add_lift(level: &mut Level) -> Result<BodyId, Error> {
    let lift = level.space.add_body(BodyDef::kinematic())?;
    level.space.add_shape(lift, level.rect(-60.0, -10.0, 60.0, 0.0))?;
    level.land_at(0.0, 1.0)?;
    Ok(lift)
}

fn add_crate(level: &mut Level, mass: f64) -> Result<BodyId, Error> {
    let body = level.space.add_body(BodyDef::from_shapes().position(level.flip([80.0, 20.0])))?;
    level.space.add_shape(body, ShapeDef::centered_rect(60.0, 40.0).mass(mass).friction(0.5))?;
    Ok(body)
}

#[test]
fn it_rides_a_platform_through_sharp_turns() -> Result<(), Error> {
    in_every_level(|level| {
        let lift = add_lift(level)?;
        for velocity in [[150.0, 0.0], [-150.0, 0.0], [0.0, 120.0], [0.0, -120.0], [90.0, 90.0]] {
            let velocity = level.flip(velocity);
            level.space[lift].set_velocity(velocity);
            for _ in 0..60 {
                level.play(IDLE, 1)?;
                assert!(level.is_grounded(), "at {velocity:?}");
            }
            let offset = level.feet() - level.flip(level.space[lift].position());
            assert!(offset.x.abs() < 3.0 && offset.y.abs() < 0.2, "{offset:?} at {velocity:?}");
            assert!(level.space[level.body].velocity().near(velocity, 1e-6));
        }
        Ok(())
    })
}

#[test]
fn a_jump_on_a_moving_platform_lands_where_it_began() -> Result<(), Error> {
    in_every_level(|level| {
        let lift = add_lift(level)?;
        level.space[lift].set_velocity([200.0, 0.0]);
        level.play(IDLE, 10)?;
        let offset = |level: &Level| level.feet().x - level.space[lift].position().x;
        let before = offset(level);
        assert!(level.peak(JUMP, 60)? > 75.0 && level.is_grounded());
        assert_near(offset(level), before, 1e-6);
        Ok(())
    })
}

#[test]
fn a_conveyor_carries_it() -> Result<(), Error> {
    in_every_level(|level| {
        level.add(level.rect(-500.0, -10.0, 500.0, 0.0).surface_velocity([70.0, 0.0]))?;
        level.land_at(0.0, 1.0)?;
        level.play(IDLE, 10)?;
        assert_near(level.velocity().x, 70.0, 1e-9);
        Ok(())
    })
}

#[test]
fn it_jumps_up_through_a_one_way_platform_stands_on_it_and_drops() -> Result<(), Error> {
    in_every_level(|level| {
        level.add(level.rect(-50.0, 45.0, 50.0, 50.0).collision_type(ONE_WAY))?;
        level.add_floor()?;
        assert_near(level.peak(JUMP, 60)?, 80.0, 0.5);
        assert_near(level.feet().y, 50.0, 0.2);
        level.assert_still(IDLE)?;
        level.play(IDLE.drop(true), 2)?;
        level.play(IDLE, 40)?;
        assert_near(level.feet().y, 0.0, 0.2);
        level.assert_never_sank();
        Ok(())
    })
}

#[test]
fn it_runs_through_one_way_platforms_sensors_and_rejected_shapes() -> Result<(), Error> {
    in_every_level(|level| {
        level.add(level.rect(50.0, 8.0, 90.0, 14.0).collision_type(ONE_WAY))?;
        level.add(level.rect(120.0, 0.0, 140.0, 50.0).sensor(true))?;
        level.add(level.rect(170.0, 0.0, 190.0, 50.0).collision_type(1))?;
        level.space.add_wildcard_handler(1).begin(|_, _| false);
        level.add_floor()?;
        assert!(level.peak(RIGHT, 60)? < 0.1);
        assert_near(level.feet().x, 224.0, 2.0);
        Ok(())
    })
}

#[test]
fn it_pushes_a_light_crate_but_not_a_heavy_one() -> Result<(), Error> {
    for (mass, moves) in [(1.0, true), (20.0, false)] {
        in_every_level(|level| {
            let load = add_crate(level, mass)?;
            level.add_floor()?;
            level.play(RIGHT, 90)?;
            let x = level.space[load].position().x;
            assert!(if moves { x > 250.0 } else { x < 82.0 }, "{x}");
            assert_near(x - level.feet().x, 40.0, 0.5);
            assert!(level.is_grounded() && level.hero().wall().is_none());
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn it_stands_on_a_crate_with_its_weight_and_jumps_off() -> Result<(), Error> {
    in_every_level(|level| {
        add_crate(level, 1.0)?;
        level.add_floor()?;
        level.land_at(80.0, 100.0)?;
        level.play(IDLE, 60)?;
        let impulse = level.space[level.body].contacts().next().unwrap().total_impulse;
        assert_near(impulse.length() / DT, 1500.0, 1.0);
        assert_near(level.feet().x, 80.0, 0.5);
        assert_near(level.peak(JUMP, 30)?, 120.0, 1.0);
        Ok(())
    })
}
