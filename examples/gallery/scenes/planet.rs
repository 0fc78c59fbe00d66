//! Gravity that points at a planet, from a velocity function.

use chipmunk::{BodyDef, BodyId, Error, ShapeDef, Space, Vect, vect};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{add_thing, block, regular, ring, solid};
use crate::painter::Painter;
use crate::palette::{AMBER, CHALK, CORAL, LILAC, SAGE, SKY, TEAL, glass};
use crate::scene::Scene;

const CENTER: Vect = vect(400.0, 310.0);
const RADIUS: f64 = 80.0;
/// The pull at a distance of one pixel.
const PULL: f64 = 2.5e6;

#[derive(Clone)]
pub struct Planet {
    towers: Vec<BodyId>,
    moons: Vec<BodyId>,
}

fn add_satellite(space: &mut Space, offset: Vect, shape: ShapeDef) -> Result<BodyId, Error> {
    let body = add_thing(space, CENTER + offset, shape)?;
    space.set_velocity_func(body, |body, _, damping, dt, _| {
        let down = CENTER - body.position();
        body.update_velocity(down * (PULL / down.length().max(RADIUS).powi(3)), damping, dt);
    })?;
    Ok(body)
}

impl Scene for Planet {
    type State = ();

    const ABOUT: &str = "each body's velocity function pulls it towards the centre";
    const KEYS: &str = "Space: brake the moons";
    const PICTURE_STEP: u32 = 400;

    fn build(space: &mut Space) -> Result<Self, Error> {
        let planet =
            space.add_body(BodyDef::kinematic().position(CENTER).angular_velocity(0.15))?;
        space.add_shape(planet, ShapeDef::circle(RADIUS).friction(1.0).user_data(TEAL.into()))?;

        let (mut towers, mut moons) = (Vec::new(), Vec::new());
        for up in ring(7, 1.0) {
            for (height, width, colour) in [(8.0, 26.0, SAGE), (24.0, 17.0, AMBER)] {
                let storey = add_satellite(
                    space,
                    up * (RADIUS + height),
                    solid(block(16.0, width), colour),
                )?;
                space[storey].set_angle(up.to_angle());
                towers.push(storey);
            }
        }
        for (count, distance, colour) in [(18, 165.0, CORAL), (26, 200.0, LILAC), (34, 235.0, SKY)]
        {
            for (i, offset) in (0..).zip(ring(count, distance)) {
                let rock = solid(regular(3 + i % 4, 5.0 + f64::from(i * 7 % 4)), colour);
                let moon = add_satellite(space, offset, rock)?;
                space[moon].set_velocity(offset.perp().normalize() * (PULL / distance).sqrt());
                space[moon].set_angular_velocity(f64::from(i % 5) - 2.0);
                moons.push(moon);
            }
        }
        Ok(Self { towers, moons })
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        if input.held.contains(&Key::Space) {
            for &moon in &self.moons {
                let moon = &mut space[moon];
                moon.set_velocity(moon.velocity() * 0.99);
            }
        }
        Ok(())
    }

    fn draw(&self, space: &Space, painter: &mut Painter<'_>) {
        for i in (1..90).map(f64::from) {
            let star = vect(i * i * 73.7 % 800.0, 60.0 + i * i * i * 13.3 % 500.0);
            painter.disc(star, 1.0, glass(CHALK, 170));
        }
        for halo in [20.0, 45.0] {
            painter.disc(CENTER, RADIUS + halo, glass(TEAL, 240));
        }
        painter.space(space);
    }

    fn status(&self, space: &Space) -> String {
        let aloft = |bodies: &[BodyId]| {
            bodies.iter().filter(|&&id| space[id].contacts().next().is_none()).count()
        };
        format!("{} moons and {} blocks aloft", aloft(&self.moons), aloft(&self.towers))
    }
}

#[test]
fn towers_stand_on_all_sides_and_moons_orbit_until_they_are_braked() {
    let mut run = crate::run::Run::<Planet>::after(300);
    let Planet { towers, moons } = run.scene().clone();
    let distance = |space: &Space, id: BodyId| space[id].position().dist(CENTER);
    assert!(towers.iter().all(|&id| (86.0..106.0).contains(&distance(&run.space, id))));
    assert!(moons.iter().all(|&id| (160.0..240.0).contains(&distance(&run.space, id))));
    run.repeat(300, &Input::holding(&[Key::Space]));
    assert!(moons.iter().all(|&id| distance(&run.space, id) < 160.0));
}
