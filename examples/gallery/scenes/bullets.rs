//! A fast body can be before a wall or a target in one step and behind it in the next, unless it is guarded.

use chipmunk::{Bb, BodyDef, BodyId, ContactEventKind, Error, ShapeDef, Space, vect};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{add_wall, solid};
use crate::painter::Painter;
use crate::palette::{CHALK, CORAL, TEAL, glass};
use crate::scene::Scene;

const WALL: f64 = 470.0;
/// Where a paddle rises and falls, and a tripwire stands.
const PADDLE: f64 = 350.0;
const WIRE: f64 = 200.0;
const SPEEDS: [f64; 3] = [900.0, 3000.0, 20_000.0];
const LANES: [(&str, f64, u32); 2] = [("no guard", 290.0, CORAL), ("tunneling guard", 540.0, TEAL)];
const MAX_BULLETS: usize = 80;

#[derive(Clone, Default)]
pub struct Bullets {
    /// Those that have not yet passed the wall, oldest first.
    bullets: Vec<BodyId>,
    /// Those that have.
    escaped: Vec<BodyId>,
    /// For each lane.
    passed: [u32; 2],
    /// For each lane, with its events counted.
    paddles: Vec<(BodyId, u32)>,
    wires: Vec<(BodyId, u32)>,
    speed: usize,
    steps: u32,
}

impl Bullets {
    fn fire(&mut self, space: &mut Space) -> Result<(), Error> {
        // The guns nod and recoil, so that bullets meet the wall at every phase of a step.
        let time = f64::from(self.steps);
        let aim = vect(1.0, 0.1 * (time / 17.0).sin() - 0.06);
        for (lane, (_, floor, colour)) in LANES.into_iter().enumerate() {
            let def = BodyDef::from_shapes()
                .position([70.0 + time * 0.37 % 15.0, floor - 120.0])
                .velocity(aim.normalize() * SPEEDS[self.speed])
                .tunneling_guard(lane == 1);
            let bullet = space.add_body(def)?;
            space.add_shape(bullet, solid(ShapeDef::circle(4.0), colour).elasticity(0.1))?;
            self.bullets.push(bullet);
        }
        for list in [&mut self.bullets, &mut self.escaped] {
            list.drain(..list.len().saturating_sub(MAX_BULLETS))
                .try_for_each(|old| space.remove(old))?;
        }
        Ok(())
    }
}

impl Scene for Bullets {
    type State = ();

    const ABOUT: &str =
        "through a tripwire, at a paddle and a thin wall, without and with the guard";
    const KEYS: &str = "Space: change their speed";
    const PICTURE_STEP: u32 = 300;

    fn build(space: &mut Space) -> Result<Self, Error> {
        let mut scene = Self::default();
        for (_, floor, _) in LANES {
            let post = space.add_body(BodyDef::fixed().position([WIRE, floor - 90.0]))?;
            let wire = ShapeDef::segment([0.0, -90.0], [0.0, 90.0]).radius(0.5).sensor(true);
            space.add_shape(post, wire.senses_tunneling(true).contact_events(true))?;
            scene.wires.push((post, 0));

            let paddle = space.add_body(BodyDef::kinematic().position([PADDLE, floor - 120.0]))?;
            let blade = ShapeDef::centered_rect(5.0, 50.0).elasticity(1.0).contact_events(true);
            space.add_shape(paddle, blade.user_data(CHALK.into()))?;
            scene.paddles.push((paddle, 0));

            // A roof, since the paddle's corners send bullets upwards.
            let roof = ShapeDef::segment([-100.0, floor - 210.0], [900.0, floor - 210.0]);
            add_wall(space, roof.radius(1.0))?;
            let wall = ShapeDef::rect(Bb::new(WALL, floor - 210.0, WALL + 2.0, floor));
            add_wall(space, wall.user_data(CHALK.into()))?;
            add_wall(space, ShapeDef::rect(Bb::new(-100.0, floor, 900.0, floor + 20.0)))?;
            add_wall(space, ShapeDef::rect(Bb::new(760.0, floor - 210.0, 900.0, floor + 1.0)))?;
            add_wall(
                space,
                ShapeDef::segment([0.0, floor - 120.0], [50.0, floor - 120.0]).radius(10.0),
            )?;
        }
        Ok(scene)
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        if input.pressed(Key::Space) {
            self.speed = (self.speed + 1) % SPEEDS.len();
        }
        for bullet in self.bullets.extract_if(.., |&mut id| space[id].position().x > WALL + 6.0) {
            self.passed[usize::from(space[bullet].tunneling_guard())] += 1;
            self.escaped.push(bullet);
        }
        for event in space.contact_events().filter(|event| event.kind == ContactEventKind::Began) {
            for (body, count) in self.wires.iter_mut().chain(&mut self.paddles) {
                *count += u32::from(event.contact.bodies.contains(body));
            }
        }
        for &(paddle, _) in &self.paddles {
            space[paddle].set_velocity([0.0, 120.0 * (f64::from(self.steps) / 30.0).cos()]);
        }
        self.steps += 1;
        if self.steps % 8 == 1 { self.fire(space) } else { Ok(()) }
    }

    fn draw(&self, space: &Space, painter: &mut Painter<'_>) {
        for &id in self.bullets.iter().chain(&self.escaped) {
            let (.., colour) = LANES[usize::from(space[id].tunneling_guard())];
            let head = painter.clock.pose(&space[id]).position;
            painter.stroke(
                head,
                head - (space[id].velocity() * 0.04).clamp(50.0),
                2.0,
                glass(colour, 190),
            );
        }
        painter.space(space);
        for (lane, (name, floor, _)) in LANES.into_iter().enumerate() {
            let top = floor - 195.0;
            painter.label(vect(75.0, top), name);
            painter.label(vect(WIRE + 15.0, top), &format!("{} sensed", self.wires[lane].1));
            painter.label(vect(PADDLE, top), &format!("{} hit", self.paddles[lane].1));
            painter.label(vect(615.0, top), &format!("{} passed", self.passed[lane]));
        }
    }

    fn status(&self, _: &Space) -> String {
        let ([bare, guarded], speed) = (self.passed, SPEEDS[self.speed]);
        format!("at {speed} px/s; {bare} passed without the guard, and {guarded} with it")
    }
}

#[test]
fn only_unguarded_bullets_pass_the_wall_at_any_speed() {
    for presses in 0..SPEEDS.len() {
        let mut run = crate::run::Run::<Bullets>::after(0);
        (0..presses).for_each(|_| run.press(Key::Space));
        run.wait(240);
        let [bare, guarded] = run.scene().passed;
        assert!(bare > 5 && guarded == 0, "{}", run.scene().status(&run.space));
        let Bullets { wires, paddles, .. } = run.scene();
        assert!(wires[1].1 >= 29 && wires[0].1 < wires[1].1, "{wires:?}");
        assert!(paddles[1].1 >= 5, "{paddles:?}");
    }
}
