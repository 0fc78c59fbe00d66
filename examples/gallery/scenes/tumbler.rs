//! A thousand bodies in a turning drum.

use chipmunk::{BodyDef, BodyId, Error, ShapeDef, Space, Vect, vect};

use crate::input::Input;
use crate::kit::{add_thing, block, ring, solid};
use crate::palette::rainbow;
use crate::scene::{DT, Scene};

const CENTER: Vect = vect(400.0, 310.0);
const RADIUS: f64 = 246.0;
const COUNT: usize = 1000;

#[derive(Clone)]
pub struct Tumbler {
    drum: BodyId,
    grains: Vec<BodyId>,
}

impl Tumbler {
    fn inside(&self, space: &Space) -> usize {
        self.grains.iter().filter(|&&id| space[id].position().near(CENTER, RADIUS)).count()
    }
}

impl Scene for Tumbler {
    type State = ();

    const ABOUT: &str = "a thousand bodies in a kinematic drum";
    const KEYS: &str = "Left, Right: change its speed";
    const PICTURE_STEP: u32 = 230;

    fn build(space: &mut Space) -> Result<Self, Error> {
        space.set_gravity([0.0, 300.0]);
        space.set_collision_slop(0.3);
        let drum = space.add_body(BodyDef::kinematic().position(CENTER).angular_velocity(0.5))?;
        let corners: Vec<_> = ring(12, RADIUS).collect();
        for (i, &corner) in corners.iter().enumerate() {
            let side = ShapeDef::segment(corner, corners[(i + 1) % 12]);
            let paddle = (i % 3 == 0).then(|| ShapeDef::segment(corner, corner * 0.84));
            for part in [side].into_iter().chain(paddle) {
                space.add_shape(drum, part.radius(8.0).friction(1.0))?;
            }
        }

        let cells = (-18..=18).rev().flat_map(|y| (-18..=18).map(move |x| (x, y)));
        let mut grains = Vec::new();
        for (x, y) in cells.filter(|(x, y)| x * x + y * y <= 18 * 18).take(COUNT) {
            let shape = if (x + y) % 2 == 0 { ShapeDef::circle(5.0) } else { block(9.0, 9.0) };
            let shape = solid(shape, rainbow((x + 18) as u32 * 6 / 37));
            grains.push(add_thing(space, CENTER + vect(x.into(), y.into()) * 10.5, shape)?);
        }
        Ok(Self { drum, grains })
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        let drum = &mut space[self.drum];
        drum.set_angular_velocity((drum.angular_velocity() + input.keys().x * DT).clamp(-1.2, 1.2));
        Ok(())
    }

    fn status(&self, space: &Space) -> String {
        let spin = space[self.drum].angular_velocity();
        format!("{} bodies inside, at {spin:.2} radians a second", self.inside(space))
    }
}

#[test]
fn the_drum_carries_all_its_bodies_up_one_side() {
    let run = crate::run::Run::<Tumbler>::after(150);
    assert_eq!(run.scene().inside(&run.space), COUNT);
    let sum: f64 = run.scene().grains.iter().map(|&id| run.space[id].position().x - CENTER.x).sum();
    assert!(sum / 1000.0 < -20.0, "{sum}");
}
