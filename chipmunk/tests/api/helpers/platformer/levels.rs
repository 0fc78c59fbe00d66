//! What once went wrong in real levels.

use chipmunk::{Body, Context, StepHooks};

use super::*;

/// Starts that are spread over a step's run.
fn starts(count: u8) -> impl Iterator<Item = f64> {
    (0..count).map(move |index| 4.0 * f64::from(index) / f64::from(count))
}

#[test]
fn it_crosses_the_seam_of_two_one_way_pieces_at_any_pace() -> Result<(), Error> {
    for (run, by_handler) in [(1.0, true), (1.0, false), (0.05, true), (0.05, false)] {
        in_every_level(|level| {
            for piece in [level.rect(-99.0, -6.0, 0.0, 0.0), level.rect(0.0, -6.0, 99.0, 0.0)] {
                let up = [0.0, level.up];
                level.add(if by_handler {
                    piece.collision_type(ONE_WAY)
                } else {
                    piece.one_way(up)
                })?;
            }
            // From these, a box's front meets the second piece by less than it is sunk in.
            for start in [0.02, 0.04] {
                level.land_at(start - if run == 1.0 { 28.0 } else { 11.0 }, 1.0)?;
                level.play_until(IDLE.run(run), |level| {
                    level.feet().x > 11.0 * run || level.feet().y < -1.0
                })?;
                assert!(level.is_grounded(), "{:?}", level.feet());
            }
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn it_slides_down_a_wall_of_tiles() -> Result<(), Error> {
    in_every_level(|level| {
        for bottom in (-3..5).map(|row| f64::from(row) * 32.0) {
            level.add_block(0.0, bottom, 32.0, bottom + 32.0)?;
        }
        for start in starts(10) {
            level.put(-16.0, 85.2 + start)?;
            level.play_until(RIGHT, |level| level.feet().y < 50.0 || level.is_grounded())?;
            assert!(!level.is_grounded(), "{:?}", level.feet());
        }
        Ok(())
    })
}

#[test]
fn it_climbs_a_ramp_that_stands_on_a_floor() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_chain(&[[32.0, 0.0], [288.0, 0.0]])?;
        level.add_chain(&[[256.0, 0.0], [288.0, 32.0]])?;
        for start in starts(10) {
            level.land_at(220.03 + start, 1.0)?;
            level.play_until(RIGHT, |level| level.feet().y > 25.0)?;
        }
        Ok(())
    })
}

#[test]
fn it_steps_up_as_high_as_it_is_set_to_and_no_higher() -> Result<(), Error> {
    for (setting, height, climbs) in [
        (None, 0.5, true),
        (None, 4.0, true),
        (None, 6.5, false),
        (Some(16.0), 16.0, true),
        (Some(16.0), 16.5, false),
        (Some(0.0), 4.0, false),
    ] {
        in_every_level(|level| {
            level.tune(|def| setting.map_or(def, |height| def.step_height(height)))?;
            level.add_block(30.0, 0.0, 900.0, height)?;
            level.add_floor()?;
            let (top, peak) = (if climbs { height } else { 0.0 }, level.peak(RIGHT, 30)?);
            assert_near(level.feet().y, top, 0.2);
            // A round hero leaves the edge along its tangent.
            assert!(peak < top + 1.0, "{peak}");
            assert_near(level.velocity().x, if climbs { 240.0 } else { 0.0 }, 1e-6);
            level.assert_never_sank();
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn it_keeps_its_place_on_a_seesaw() -> Result<(), Error> {
    in_every_level(|level| {
        let seesaw = level.space.add_body(BodyDef::kinematic())?;
        level.space.add_shape(seesaw, level.rect(-150.0, -10.0, 150.0, 0.0))?;
        level.land_at(100.0, 1.0)?;
        for step in 0..1200 {
            level.space[seesaw].set_angular_velocity(if (step + 60) / 120 % 2 == 0 {
                0.5
            } else {
                -0.5
            });
            level.play(IDLE, 1)?;
            let place = level.space[seesaw].world_to_local(level.space[level.body].position());
            assert!(level.is_grounded() && (place.x - 100.0).abs() < 1.0, "{place} in step {step}");
        }
        Ok(())
    })
}

#[test]
fn the_handler_knows_where_up_is_before_any_update() -> Result<(), Error> {
    in_every_level(|level| {
        level.space.remove(level.body)?;
        level.add(level.rect(-50.0, -5.0, 50.0, 0.0).collision_type(ONE_WAY))?;
        let ball =
            level.space.add_body(BodyDef::dynamic(1.0, 1.0).position(level.flip([0.0, 40.0])))?;
        level.space.add_shape(ball, ShapeDef::circle(5.0))?;
        (0..90).try_for_each(|_| level.space.step(DT))?;
        assert_near(level.flip(level.space[ball].position()).y, 5.0, 0.2);
        Ok(())
    })
}

/// A hero that lives outside the space, and has no closure.
struct Guest {
    body: [BodyId; 1],
    hero: Platformer,
    input: PlatformerInput,
}

impl StepHooks<Game> for Guest {
    fn wanted_bodies(&self) -> Option<&[BodyId]> {
        Some(&self.body)
    }

    fn velocity(
        &mut self,
        body: &mut Body,
        gravity: Vect,
        _: f64,
        dt: f64,
        cx: &mut Context<Game>,
    ) -> bool {
        self.hero.update(body, self.input, gravity, dt, &cx.space);
        false
    }
}

#[test]
fn a_second_hero_under_hooks_stands_from_the_start_and_drops_one_ledge_at_a_tap()
-> Result<(), Error> {
    for by_handler in [true, false] {
        in_every_level(|level| {
            for top in [0.0, -50.0] {
                let (ledge, up) = (level.rect(-99.0, top - 5.0, 99.0, top), [0.0, level.up]);
                level.add(if by_handler {
                    ledge.collision_type(ONE_WAY)
                } else {
                    ledge.one_way(up)
                })?;
            }
            level.land_at(0.0, 1.0)?;
            let def =
                level.space[level.body].to_def().position(level.flip([50.0, level.half_height]));
            let figure = level.space[level.space[level.body].shapes().next().unwrap()].to_def();
            let body = level.space.add_body(def)?;
            level.space.add_shape(body, figure)?;
            let mut guest =
                Guest { body: [body], hero: Platformer::new(level.hero().def())?, input: IDLE };
            guest.hero.reset(&level.space[body], level.space.gravity(), &level.space);
            for step in 0..60 {
                assert!(step > 5 || guest.hero.ground().is_some());
                guest.input.drop = step == 5;
                level.space.step_with(DT, &mut guest)?;
            }
            assert_near(level.flip(level.space[body].position()).y, level.half_height - 50.0, 0.2);
            assert_near(level.feet().y, 0.0, 0.2);
            Ok(())
        })?;
    }
    Ok(())
}
