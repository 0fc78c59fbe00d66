//! Joints that remove themselves when they carry too much.

use chipmunk::{Bb, ConstraintDef, Error, ShapeDef, Space, vect};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{DENSITY, FLOOR, add_room, add_thing, add_wall, block, regular, solid};
use crate::palette::{AMBER, CORAL, SKY, TEAL};
use crate::scene::{DT, Scene};

const PLANKS: u32 = 14;
const DECK: f64 = 280.0;
/// The force at which a joint gives way.
const STRENGTH: f64 = 1.2e5;

#[derive(Clone)]
pub struct Bridge;

#[derive(Clone, Default)]
pub struct Strain {
    broken: u32,
    /// The largest force on a joint in the last step.
    peak: f64,
}

impl Scene for Bridge {
    type State = Strain;

    const ABOUT: &str = "each joint reads its own impulse, and breaks above a limit";
    const KEYS: &str = "Space: drop a boulder";
    const PICTURE_STEP: u32 = 184;

    fn build(space: &mut Space<Strain>) -> Result<Self, Error> {
        space.set_iterations(40);
        add_room(space)?;
        for left in [-20.0, 680.0] {
            add_wall(space, ShapeDef::rect(Bb::new(left, DECK - 6.0, left + 140.0, FLOOR + 1.0)))?;
        }

        // The deck starts with a sag: a taut one would need endless force to carry anything.
        let hinge = |i: u32| {
            let share = f64::from(i) / f64::from(PLANKS);
            vect(120.0 + 560.0 * share, DECK + 180.0 * share * (1.0 - share))
        };
        let mut bodies = vec![space.static_body()];
        for i in 0..PLANKS {
            let half = (hinge(i + 1) - hinge(i)) / 2.0;
            let plank = solid(ShapeDef::segment(half * -0.72, half * 0.72).radius(6.0), AMBER);
            bodies.push(add_thing(space, hinge(i) + half, plank.mass(2.0))?);
        }
        bodies.push(space.static_body());
        for (i, pair) in (0..).zip(bodies.windows(2)) {
            let pivot = ConstraintDef::pivot_at(hinge(i)).collide_bodies(false);
            let joint = space.add_constraint(pair[0], pair[1], pivot)?;
            space.set_post_solve_func(joint, |joint, cx| {
                let force = joint.impulse() / DT;
                cx.state.peak = cx.state.peak.max(force);
                if force > STRENGTH {
                    cx.state.broken += 1;
                    cx.space.remove(joint.id());
                }
            })?;
        }

        for (x, colour) in [(270.0, TEAL), (330.0, SKY), (480.0, SKY), (540.0, TEAL)] {
            add_thing(space, [x, DECK], solid(block(32.0, 32.0), colour))?;
        }
        Ok(Self)
    }

    fn update(&mut self, space: &mut Space<Strain>, input: &Input) -> Result<(), Error> {
        space.state_mut().peak = 0.0;
        if input.pressed(Key::Space) {
            add_thing(
                space,
                [405.0, 110.0],
                solid(regular(7, 42.0), CORAL).density(5.0 * DENSITY),
            )?;
        }
        Ok(())
    }

    fn script(&self, _: &Space<Strain>, step: u32) -> Input {
        Input::press_if(step == 120, Key::Space)
    }

    fn status(&self, space: &Space<Strain>) -> String {
        let Strain { broken, peak } = space.state();
        format!(
            "{broken} joints broken, and the worst load is {:.0}% of the limit",
            100.0 * peak / STRENGTH
        )
    }
}

#[test]
fn it_carries_the_crates_and_breaks_under_the_boulder() {
    let mut run = crate::run::Run::<Bridge>::after(120);
    assert_eq!(run.space.state().broken, 0);
    run.follow_script(180);
    let broken = run.space.state().broken;
    assert!(broken > 0);
    assert_eq!(run.space.constraints().len() as u32, PLANKS + 1 - broken);
    assert!(run.space.bodies().any(|body| body.mass() > 50.0 && body.position().y > 480.0));
}
