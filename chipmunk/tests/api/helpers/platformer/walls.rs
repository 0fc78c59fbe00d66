use super::*;

const CLING: PlatformerInput = IDLE.cling(true);

fn meet_wall(level: &mut Level) -> Result<(), Error> {
    level.add_block(30.0, -2000.0, 50.0, 2000.0)?;
    level.play_until(RIGHT, |level| level.hero().wall().is_some())?;
    assert!(level.hero().wall().unwrap().normal.near(vect(-1.0, 0.0), 1e-9));
    Ok(())
}

#[test]
fn it_slides_slowly_down_a_wall_only_while_pushing_against_it() -> Result<(), Error> {
    in_every_level(|level| {
        meet_wall(level)?;
        level.play(RIGHT, 30)?;
        assert_near(level.velocity().y, -90.0, 1e-9);
        level.play(IDLE, 10)?;
        assert_near(level.velocity().y, -340.0, 1e-9);
        Ok(())
    })
}

#[test]
fn it_clings_until_it_lets_go() -> Result<(), Error> {
    in_every_level(|level| {
        meet_wall(level)?;
        level.play(CLING, 1)?;
        level.assert_still(CLING)?;
        assert!(level.hero().is_clinging() && !level.is_grounded());
        level.play(IDLE, 5)?;
        assert!(!level.hero().is_clinging() && level.velocity().y < -100.0);
        Ok(())
    })
}

#[test]
fn it_jumps_away_from_a_wall_unless_that_is_turned_off() -> Result<(), Error> {
    for height in [70.0, 0.0] {
        in_every_level(|level| {
            level.tune(|def| def.wall_jump_height(height))?;
            meet_wall(level)?;
            level.play(CLING, 2)?;
            let (start, input) = (level.feet(), CLING.run(1.0).jump(true));
            level.play(input, 8)?;
            assert_eq!(level.feet().x < start.x - 25.0, height > 0.0);
            assert_near(level.peak(input, 20)? - start.y, height, 0.5);
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn it_climbs_a_shaft() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_block(-60.0, -2000.0, -40.0, 2000.0)?;
        meet_wall(level)?;
        for run in [-1.0, 1.0].repeat(4) {
            level.play(IDLE.run(run), 1)?;
            level.play_until(JUMP.run(run), |level| {
                level.hero().wall().is_some_and(|wall| wall.normal.x * run < 0.0)
            })?;
        }
        assert!(level.feet().y > 400.0, "{:?}", level.feet());
        level.assert_never_sank();
        Ok(())
    })
}
