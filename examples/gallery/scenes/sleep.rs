//! Bodies at rest fall asleep in groups, and cost nothing until something wakes them.

use chipmunk::{BodyId, Error, ShapeDef, Space, vect};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{DENSITY, FLOOR, add_room, add_thing, block, solid};
use crate::palette::{CHALK, rainbow};
use crate::scene::Scene;

#[derive(Clone)]
pub struct Sleep {
    towers: Vec<Vec<BodyId>>,
}

impl Sleep {
    fn asleep(&self, space: &Space) -> Vec<bool> {
        self.towers.iter().map(|tower| tower.iter().all(|&id| space[id].is_sleeping())).collect()
    }
}

impl Scene for Sleep {
    type State = ();

    const ABOUT: &str = "what rests for half a second is dimmed, and left out of the step";
    const KEYS: &str = "Space: drop a ball at the mouse";
    const PICTURE_STEP: u32 = 182;

    fn build(space: &mut Space) -> Result<Self, Error> {
        space.set_sleep_time_threshold(0.5);
        space.set_iterations(20);
        space.set_collision_slop(0.3);
        add_room(space)?;
        let mut towers = Vec::new();
        for (i, storeys) in (0..).zip([3, 5, 4, 5, 3]) {
            let (x, mut tower) = (100.0 + 150.0 * f64::from(i), Vec::new());
            for base in (0..storeys).map(|storey| FLOOR - 60.0 * f64::from(storey)) {
                let post = |side| (vect(x + side, base - 23.0), block(16.0, 46.0));
                for (place, shape) in
                    [post(-28.0), post(28.0), (vect(x, base - 53.0), block(88.0, 14.0))]
                {
                    tower.push(add_thing(space, place, solid(shape, rainbow(i)))?);
                }
            }
            towers.push(tower);
        }
        Ok(Self { towers })
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        if input.pressed(Key::Space) {
            let ball = solid(ShapeDef::circle(18.0), CHALK).density(2.0 * DENSITY);
            add_thing(space, [input.mouse.x.clamp(20.0, 780.0), 80.0], ball)?;
        }
        Ok(())
    }

    fn script(&self, _: &Space, step: u32) -> Input {
        Input { mouse: vect(443.0, 0.0), ..Input::press_if(step == 110, Key::Space) }
    }

    fn status(&self, space: &Space) -> String {
        let count = self.asleep(space).into_iter().filter(|&asleep| asleep).count();
        format!("{count} of {} towers asleep", self.towers.len())
    }
}

#[test]
fn all_towers_fall_asleep_and_the_ball_wakes_only_the_one_that_it_hits() {
    let mut run = crate::run::Run::<Sleep>::after(10);
    assert_eq!(run.scene().asleep(&run.space), [false; 5]);
    run.follow_script(100);
    assert_eq!(run.scene().asleep(&run.space), [true; 5]);
    run.follow_script(58);
    assert_eq!(run.scene().asleep(&run.space), [true, true, false, true, true]);
}
