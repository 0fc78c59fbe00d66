//! Water as a force: it pushes up at the middle of whatever part of a body lies under it.

use chipmunk::{Bb, Body, BodyId, Error, ShapeDef, ShapeId, Space, SpaceView, Vect, vect};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{DENSITY, FLOOR, add_room, add_thing, add_wall, block, solid};
use crate::painter::Painter;
use crate::palette::{SKY, glass, rainbow};
use crate::scene::Scene;

const SURFACE: f64 = 300.0;
/// The share of its velocity that a body keeps after a second under water.
const DRAG: f64 = 0.05;
/// As multiples of the water's.
const DENSITIES: [f64; 5] = [0.15, 0.3, 0.5, 0.8, 1.6];

#[derive(Clone)]
pub struct Buoyancy {
    water: ShapeId,
    floats: Vec<BodyId>,
}

/// The share of a body that is under water, and the middle of that part.
fn submerged(space: &SpaceView, body: &Body, water: ShapeId) -> Option<(f64, Vect)> {
    let shape = &space[body.shapes().next()?];
    shape.overlap(&space[water]).map(|wet| (wet.area / shape.area(), wet.centroid))
}

fn add_float(
    space: &mut Space,
    water: ShapeId,
    position: Vect,
    shape: ShapeDef,
    density: f64,
) -> Result<BodyId, Error> {
    let body = add_thing(space, position, shape.density(density * DENSITY))?;
    space.set_velocity_func(body, move |body, gravity, mut damping, dt, cx| {
        if let Some((share, middle)) = submerged(&cx.space, body, water) {
            let displaced = share * body.mass() / density;
            body.apply_force_at_world_point(-gravity * displaced, middle);
            damping *= DRAG.powf(dt * share / density);
        }
        body.update_velocity(gravity, damping, dt);
    })?;
    Ok(body)
}

impl Scene for Buoyancy {
    type State = ();

    const ABOUT: &str = "a body floats as deep as it is dense";
    const KEYS: &str = "Space: drop a stone at the mouse";
    const PICTURE_STEP: u32 = 200;

    fn build(space: &mut Space) -> Result<Self, Error> {
        add_room(space)?;
        let water = ShapeDef::rect(Bb::new(0.0, SURFACE, 800.0, FLOOR)).sensor(true);
        let water = add_wall(space, water.user_data(glass(SKY, 255).into()))?;
        let mut floats = Vec::new();
        for (i, density) in (0..).zip(DENSITIES) {
            let shape = solid(block(104.0, 56.0), rainbow(i));
            let body =
                add_float(space, water, vect(100.0 + 150.0 * f64::from(i), 170.0), shape, density)?;
            space[body].set_angle(0.5 - 0.22 * f64::from(i));
            floats.push(body);
        }
        Ok(Self { water, floats })
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        if input.pressed(Key::Space) {
            let place = vect(input.mouse.x.clamp(20.0, 780.0), 80.0);
            add_float(space, self.water, place, solid(ShapeDef::circle(15.0), rainbow(5)), 2.0)?;
        }
        Ok(())
    }

    fn script(&self, _: &Space, step: u32) -> Input {
        let mouse = vect(f64::from(step) * 5.0 - 275.0, 0.0);
        Input { mouse, ..Input::press_if([90, 120, 150].contains(&step), Key::Space) }
    }

    fn draw(&self, space: &Space, painter: &mut Painter<'_>) {
        painter.space(space);
        let water =
            [(0.0, SURFACE), (800.0, SURFACE), (800.0, FLOOR), (0.0, FLOOR)].map(Vect::from);
        painter.fill(&water, 0.0, glass(SKY, 195));
        painter.stroke(water[0], water[1], 0.75, glass(SKY, 60));
        for (&id, density) in self.floats.iter().zip(DENSITIES) {
            painter.label(space[id].position() - vect(0.0, 56.0), &format!("density {density}"));
        }
    }

    fn status(&self, space: &Space) -> String {
        let share =
            |&id: &BodyId| submerged(space, &space[id], self.water).map_or(0.0, |(share, _)| share);
        format!("under water: {:.2?}", Vec::from_iter(self.floats.iter().map(share)))
    }
}

#[test]
fn each_body_settles_as_deep_as_it_is_dense() {
    let mut run = crate::run::Run::<Buoyancy>::after(0);
    run.wait(600);
    for (&id, density) in run.scene().floats.iter().zip(DENSITIES) {
        let (share, _) = submerged(&run.space, &run.space[id], run.scene().water).unwrap();
        assert!((share - density.min(1.0)).abs() < 0.01, "{share} at density {density}");
    }
    assert!(run.space[run.scene().floats[4]].position().y > FLOOR - 53.0, "the densest sinks");
}
