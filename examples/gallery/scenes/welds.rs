//! A gate of welded blocks. Each weld has a force and a torque at which it breaks.

use chipmunk::{ConstraintDef, Error, ShapeDef, Space, Vect, vect};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{DENSITY, FLOOR, add_room, add_thing, block, solid};
use crate::painter::Painter;
use crate::palette::{AMBER, CORAL, SKY, TEAL, glass};
use crate::scene::Scene;

const SIDE: f64 = 40.0;
const PLAN: [&str; 8] =
    ["# # # #", "#######", "##   ##", "#     #", "#     #", "#     #", "#     #", "##   ##"];
const BREAK_FORCE: f64 = 8e4;
const BREAK_TORQUE: f64 = 1.6e6;
/// The steps for which a spark shows.
const SPARK_LIFE: u8 = 24;

#[derive(Clone)]
pub struct Welds {
    broken: usize,
    /// Where a weld broke, and how long ago.
    sparks: Vec<(Vect, u8)>,
}

impl Scene for Welds {
    type State = ();

    const ABOUT: &str = "welds that break under a force or a torque, and tell of it";
    const KEYS: &str = "Space: fire";
    const PICTURE_STEP: u32 = 100;

    fn build(space: &mut Space) -> Result<Self, Error> {
        // More iterations make welds stiffer.
        space.set_iterations(30);
        add_room(space)?;
        let mut blocks = Vec::new();
        for (row, line) in (0..).zip(PLAN.iter().rev()) {
            for (column, _) in (0..).zip(line.chars()).filter(|&(_, cell)| cell == '#') {
                let center =
                    vect(400.0 + SIDE * f64::from(column), FLOOR - SIDE * (f64::from(row) + 0.5));
                let colour = if (row + column) % 2 == 0 { TEAL } else { SKY };
                let new = add_thing(space, center, solid(block(SIDE - 1.0, SIDE - 1.0), colour))?;

                let beside = blocks.iter().filter(|&&(_, place)| center.dist(place) < 1.1 * SIDE);
                let ground = (row == 0).then(|| (space.static_body(), center + vect(0.0, SIDE)));
                for (other, place) in beside.copied().chain(ground) {
                    let weld = ConstraintDef::weld_at(center.lerp(place, 0.5));
                    space.add_constraint(
                        other,
                        new,
                        weld.break_force(BREAK_FORCE).break_torque(BREAK_TORQUE),
                    )?;
                }
                blocks.push((new, center));
            }
        }
        Ok(Self { broken: 0, sparks: Vec::new() })
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        self.sparks.iter_mut().for_each(|(_, age)| *age += 1);
        self.sparks.retain(|&(_, age)| age < SPARK_LIFE);
        for event in space.break_events() {
            self.broken += 1;
            self.sparks.push((space[event.bodies[1]].position(), 0));
        }
        if input.pressed(Key::Space) {
            let shot = solid(ShapeDef::circle(20.0), CORAL).density(8.0 * DENSITY);
            let ball = add_thing(space, [30.0, 420.0], shot)?;
            space[ball].set_velocity([800.0, -170.0]);
        }
        Ok(())
    }

    fn script(&self, _: &Space, step: u32) -> Input {
        Input::press_if(step == 60, Key::Space)
    }

    fn draw(&self, space: &Space, painter: &mut Painter<'_>) {
        painter.space(space);
        for &(place, age) in &self.sparks {
            painter.disc(place, 6.0 + f64::from(age), glass(AMBER, 60 + 8 * age));
        }
    }

    fn status(&self, _: &Space) -> String {
        format!("{} welds broken", self.broken)
    }
}

#[test]
fn the_gate_stands_until_it_is_hit() {
    let mut run = crate::run::Run::<Welds>::after(60);
    let whole = run.space.constraints().len();
    assert_eq!(run.scene().broken, 0);
    assert!(run.space.bodies().all(|body| body.angle().abs() < 0.02));
    run.follow_script(60);
    let broken = run.scene().broken + run.space.break_events().len();
    assert!(broken > 1 && broken < whole * 3 / 4, "{broken} of {whole}");
    assert_eq!(run.space.constraints().len(), whole - broken);
}
