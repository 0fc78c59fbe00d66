//! Numbers that are far too large give an error, and never a panic.

use super::*;

type Change = fn(&mut Level, f64) -> Result<(), Error>;

const HUGE: [f64; 7] = [1e20, 1e30, 1e33, 1e100, 1e154, 1e200, f64::MAX];

/// Runs and jumps about, and tells whether the hero diverged.
fn diverges(level: &mut Level) -> bool {
    let inputs = [RIGHT, RIGHT.jump(true), RIGHT, LEFT.jump(true), LEFT, IDLE.cling(true)];
    inputs.into_iter().any(|input| {
        level.space.state_mut().input = input;
        match level.space.step(DT) {
            Ok(()) => false,
            Err(Error::Diverged(_)) => true,
            Err(other) => panic!("{other}"),
        }
    })
}

/// Runs a test on copies of a hero in a corner, for each huge number.
fn in_a_corner(test: impl Fn(&mut Level, f64) -> Result<(), Error>) -> Result<(), Error> {
    in_every_level(|level| {
        level.add_block(10.0, 0.0, 30.0, 500.0)?;
        level.add_floor()?;
        HUGE.into_iter()
            .try_for_each(|huge| test(&mut Level { space: level.space.clone(), ..*level }, huge))
    })
}

#[test]
fn a_height_or_speed_past_the_limit_is_refused() {
    let plain = PlatformerDef::default();
    for (name, def) in [
        ("run_speed", plain.run_speed(1e100)),
        ("jump_height", plain.jump_height(1e100)),
        ("wall_jump_height", plain.wall_jump_height(2e30)),
        ("wall_jump_speed", plain.wall_jump_speed(f64::MAX)),
    ] {
        for refusal in [Platformer::new(def).err(), Platformer::default().set_def(def).err()] {
            assert!(matches!(refusal, Some(Error::LimitExceeded { field, .. }) if field == name));
        }
    }
}

#[test]
fn a_hero_who_is_flung_out_of_reach_diverges_and_can_be_reset() -> Result<(), Error> {
    in_a_corner(|level, huge| {
        for way in 0..8 {
            let (body, way) = (level.body, Vect::for_angle(f64::from(way) * 0.785));
            level.space[body].set_velocity(way * huge);
            assert_eq!(diverges(level), huge > 1e32, "at {huge:e} along {way}");

            level.space.reset_body(body, level.flip([0.0, level.half_height + 1.0]), 0.0)?;
            if huge < 1e32 {
                level.put(0.0, 1.0)?;
            }
            level.play_until(IDLE, Level::is_grounded)?;
        }
        Ok(())
    })
}

#[test]
fn a_force_that_overflows_is_reported_in_its_step() -> Result<(), Error> {
    in_a_corner(|level, huge| {
        level.space[level.body].set_mass(1e-300)?;
        level.space[level.body].set_force([-huge, huge]);
        assert_eq!(level.space.step(DT), Err(Error::Diverged(level.body)));
        Ok(())
    })
}

#[test]
fn nothing_huge_around_a_hero_makes_it_panic() -> Result<(), Error> {
    let changes: [Change; 6] = [
        |level, huge| {
            level.space.set_gravity([huge, -huge]);
            Ok(())
        },
        |level, huge| {
            level.space.set_collision_slop(huge);
            Ok(())
        },
        |level, huge| level.space.teleport(level.body, [huge, -huge], 0.0),
        |level, huge| {
            level.space.shapes_mut().for_each(|shape| shape.set_surface_velocity([-huge, huge]));
            Ok(())
        },
        |level, huge| {
            let lift = level.space.add_body(BodyDef::kinematic().angular_velocity(huge))?;
            level.space.add_shape(lift, ShapeDef::circle(20.0)).map(drop)
        },
        |level, huge| {
            let most = huge.min(chipmunk::limits::MAX_EXTENT);
            level.tune(|def| {
                let def = def.run_speed(most).ground_acceleration(huge).air_acceleration(huge);
                def.jump_height(most).wall_jump_height(most).wall_jump_speed(most).grace_time(huge)
            })
        },
    ];
    for change in changes {
        in_a_corner(|level, huge| {
            change(level, huge)?;
            let diverged = diverges(level);
            assert_eq!(level.space[level.body].velocity().is_finite(), !diverged, "at {huge:e}");
            Ok(())
        })?;
    }
    Ok(())
}

#[cfg(feature = "serde")]
#[test]
fn a_hero_from_a_spoilt_file_diverges_once_at_most() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_floor()?;
        for field in ["up", "right", "carried", "given", "held_back"] {
            for number in ["nan", "inf", "1e300"] {
                level.put(0.0, 50.0)?;
                let spoilt = serde_json::json!({ field: [number, number] });
                level.space.state_mut().hero = serde_json::from_value(spoilt).unwrap();
                if diverges(level) {
                    level.space.reset_body(level.body, level.flip([0.0, 50.0]), 0.0)?;
                }
                level.play_until(IDLE, Level::is_grounded)?;
            }
        }
        Ok(())
    })
}
