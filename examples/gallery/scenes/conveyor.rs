//! Parcels go round for ever: thrown up through one-way belts, and carried down again.

use chipmunk::{Bb, Error, ShapeDef, ShapeId, Space, vect};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{FLOOR, add_room, add_thing, add_wall, block, solid};
use crate::painter::Painter;
use crate::palette::{CORAL, MIST, glass, rainbow};
use crate::scene::{DT, Scene};

const ONE_WAY: u64 = 1;
const LAUNCHER: u64 = 2;

/// The two ends, the height, and the speed of the top side.
const BELTS: [(f64, f64, f64, f64); 4] = [
    (230.0, 790.0, 190.0, -130.0),
    (110.0, 540.0, 310.0, 130.0),
    (230.0, 790.0, 430.0, -130.0),
    (10.0, 790.0, FLOOR - 8.0, 130.0),
];

#[derive(Clone)]
pub struct Conveyor {
    belts: Vec<ShapeId>,
    running: bool,
    /// How long the belts have run, for their marks.
    seconds: f64,
}

impl Scene for Conveyor {
    /// The number of launches.
    type State = u32;

    const ABOUT: &str = "belts with a surface velocity, which parcels pass from below";
    const KEYS: &str = "Space: stop or start the belts";
    const PICTURE_STEP: u32 = 500;

    fn build(space: &mut Space<u32>) -> Result<Self, Error> {
        add_room(space)?;
        let mut belts = Vec::new();
        for (row, (left, right, y, _)) in (0..).zip(BELTS) {
            let belt = ShapeDef::segment([left, y], [right, y]).radius(8.0);
            belts.push(add_wall(space, belt.collision_type(ONE_WAY))?);
            for i in 0..4 {
                let parcel = solid(block(28.0 + 4.0 * f64::from(i), 28.0), rainbow(4 * row + i));
                add_thing(space, [left + 50.0 + 105.0 * f64::from(i), y - 24.0], parcel)?;
            }
        }
        // The normal points away from the belt. A pair that is ignored stays so until it parts.
        space
            .add_wildcard_handler(ONE_WAY)
            .pre_solve(|arbiter, _| arbiter.normal().y < -0.3 || arbiter.ignore());

        let pad = ShapeDef::rect(Bb::new(730.0, FLOOR - 46.0, 785.0, FLOOR - 18.0)).sensor(true);
        add_wall(space, pad.collision_type(LAUNCHER).user_data(glass(CORAL, 120).into()))?;
        space.add_wildcard_handler(LAUNCHER).begin(|arbiter, cx| {
            let [_, parcel] = arbiter.bodies();
            cx.space[parcel].set_velocity([-15.0, -710.0]);
            cx.state += 1;
            true
        });
        Ok(Self { belts, running: true, seconds: 0.0 })
    }

    fn update(&mut self, space: &mut Space<u32>, input: &Input) -> Result<(), Error> {
        self.running ^= input.pressed(Key::Space);
        let power = f64::from(self.running);
        self.seconds += power * DT;
        for (&belt, (.., speed)) in self.belts.iter().zip(BELTS) {
            space[belt].set_surface_velocity([power * speed, 0.0]);
        }
        Ok(())
    }

    fn draw(&self, space: &Space<u32>, painter: &mut Painter<'_>) {
        painter.space(space);
        painter.label(vect(755.0, FLOOR - 60.0), "launcher");
        for (left, right, y, speed) in BELTS {
            let first = left + (speed * self.seconds).rem_euclid(30.0);
            for x in (0..).map(|i| first + 30.0 * f64::from(i)).take_while(|&x| x < right) {
                for side in [-4.0, 4.0] {
                    painter.stroke(vect(x, y), vect(x - 4.0 * speed.signum(), y + side), 0.9, MIST);
                }
            }
        }
    }

    fn status(&self, space: &Space<u32>) -> String {
        format!("{} launches", space.state())
    }
}

#[test]
fn a_parcel_rides_to_the_launcher_passes_two_belts_from_below_and_lands_on_top() {
    let mut run = crate::run::Run::<Conveyor>::after(1);
    let on_floor = run.space.bodies().filter(|body| body.position().y > 500.0);
    let parcel = on_floor.max_by(|a, b| a.position().x.total_cmp(&b.position().x)).unwrap().id();
    run.wait(300);
    let body = &run.space[parcel];
    assert!(body.position().y < 190.0 && body.velocity().near(vect(-130.0, 0.0), 1.0), "{body:?}");
    run.press(Key::Space);
    run.wait(30);
    assert!(run.space[parcel].velocity().length() < 1.0);
}
