//! A stack that stands until it is hit.

use chipmunk::{BodyId, Error, ShapeDef, Space, Vect, vect};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{DENSITY, FLOOR, add_room, add_thing, block, solid};
use crate::palette::{CHALK, darker, rainbow};
use crate::scene::Scene;

const ROWS: u32 = 16;
const SIZE: f64 = 26.0;

#[derive(Clone)]
pub struct Pyramid {
    /// Each box, and where it started.
    boxes: Vec<(BodyId, Vect)>,
}

impl Pyramid {
    fn in_place(&self, space: &Space) -> usize {
        self.boxes.iter().filter(|&&(id, home)| space[id].position().near(home, SIZE / 3.0)).count()
    }
}

impl Scene for Pyramid {
    type State = ();

    const ABOUT: &str = "a tall stack stands still";
    const KEYS: &str = "Space: fire a cannonball";
    const PICTURE_STEP: u32 = 166;

    fn build(space: &mut Space) -> Result<Self, Error> {
        space.set_iterations(30);
        space.set_collision_slop(0.3);
        add_room(space)?;
        let mut boxes = Vec::new();
        for row in 0..ROWS {
            for column in 0..ROWS - row {
                let across = f64::from(column) - f64::from(ROWS - row - 1) / 2.0;
                let home =
                    vect(400.0 + across * (SIZE + 3.0), FLOOR - (f64::from(row) + 0.5) * SIZE);
                let colour = darker(rainbow(5 - row * 6 / ROWS), 10 * ((row + column) % 3));
                let shape = solid(block(SIZE, SIZE), colour);
                boxes.push((add_thing(space, home, shape)?, home));
            }
        }
        Ok(Self { boxes })
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        if input.pressed(Key::Space) {
            let iron = solid(ShapeDef::circle(22.0), CHALK).density(12.0 * DENSITY);
            let ball = add_thing(space, [30.0, 300.0], iron)?;
            space[ball].set_velocity([750.0, -170.0]);
        }
        Ok(())
    }

    fn script(&self, _: &Space, step: u32) -> Input {
        Input::press_if(step == 115, Key::Space)
    }

    fn status(&self, space: &Space) -> String {
        format!("{} of {} boxes in place", self.in_place(space), self.boxes.len())
    }
}

#[test]
fn it_stands_until_the_cannonball_comes() {
    let mut run = crate::run::Run::<Pyramid>::after(115);
    assert_eq!(run.scene().in_place(&run.space), 136);
    run.follow_script(90);
    assert!(run.scene().in_place(&run.space) < 120);
}
