use super::*;

#[test]
fn a_jump_is_higher_the_longer_it_is_held_and_does_not_repeat() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_floor()?;
        let mut heights = Vec::new();
        for held in [1, 5, 10, 60] {
            heights.push(level.peak(JUMP, held)?.max(level.peak(IDLE, 60)?));
        }
        assert!(
            heights[0] < 25.0 && heights.windows(2).all(|pair| pair[0] + 10.0 < pair[1]),
            "{heights:?}"
        );
        assert_near(heights[3], 80.0, 0.5);
        level.play(JUMP, 60)?;
        level.assert_still(JUMP)
    })
}

#[test]
fn it_steers_in_the_air_but_cannot_jump_there() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_floor()?;
        level.play(JUMP, 1)?;
        level.play(LEFT, 3)?;
        assert_near(level.velocity().x, -70.0, 1e-9);
        assert!(!level.is_grounded() && level.peak(JUMP, 10)? < 25.0);
        Ok(())
    })
}

#[test]
fn it_can_jump_shortly_after_a_ledge() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_block(-100.0, -5.0, 50.0, 0.0)?;
        for (late, jumps) in [(4, true), (6, false)] {
            level.land_at(0.0, 1.0)?;
            level.play_until(RIGHT, |level| !level.is_grounded())?;
            level.play(RIGHT, late)?;
            assert_eq!(level.peak(JUMP, 30)? > 50.0, jumps);
        }
        Ok(())
    })
}

#[test]
fn a_jump_pressed_shortly_before_landing_waits() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_floor()?;
        for (height, jumps) in [(40.0, true), (120.0, false)] {
            level.put(0.0, 200.0)?;
            level.play_until(IDLE, |level| level.feet().y < height)?;
            level.play(JUMP, 20)?;
            assert_eq!(level.peak(JUMP, 20)? > 75.0, jumps);
        }
        Ok(())
    })
}

#[test]
fn a_ceiling_ends_a_jump() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_block(-50.0, 50.0, 50.0, 52.0)?;
        level.add_floor()?;
        assert_near(level.peak(JUMP, 20)?, 50.0 - 2.0 * level.half_height, 0.2);
        assert!(level.is_grounded());
        Ok(())
    })
}

#[test]
fn an_impulse_throws_it_off_the_ground() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_floor()?;
        let blow = level.flip([0.0, 600.0]);
        level.space[level.body].apply_impulse_at_local_point(blow, Vect::ZERO);
        assert_near(level.peak(IDLE, 60)?, 125.0, 1.0);
        Ok(())
    })
}
