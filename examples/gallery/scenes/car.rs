//! A car on two wheel joints, each of which is a suspension and a motor in one.

use chipmunk::{
    BodyId, ConstraintDef, ConstraintId, Error, ShapeDef, ShapeFilter, Space, Vect, vect,
};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{add_line, add_thing, solid};
use crate::painter::Painter;
use crate::palette::{AMBER, CHALK, CORAL, MIST, SAGE, SHADOW, SKY, glass};
use crate::scene::Scene;

const FINISH: f64 = 3600.0;

/// Rolling hills, flat at both ends, between two steep banks.
fn height(x: f64) -> f64 {
    let hills = 55.0 * (x / 170.0).sin() + 14.0 * (x / 61.0).sin();
    let bank = (-x).max(x - FINISH - 400.0).max(0.0);
    440.0 + hills * ((x - 200.0).min(FINISH - x) / 400.0).clamp(0.0, 1.0) - bank * bank / 60.0
}

fn skyline(from: f64, to: f64, height: impl Fn(f64) -> f64) -> Vec<Vect> {
    let columns = (from / 20.0).floor() as i32..=(to / 20.0).ceil() as i32;
    columns.map(|i| f64::from(i) * 20.0).map(|x| vect(x, height(x))).collect()
}

#[derive(Clone)]
pub struct Car {
    chassis: BodyId,
    axles: Vec<ConstraintId>,
}

impl Scene for Car {
    type State = ();

    const ABOUT: &str = "wheel joints, with springs and motors, over the hills";
    const KEYS: &str = "Left, Right: drive   Space: brake";
    const PICTURE_STEP: u32 = 310;

    fn build(space: &mut Space) -> Result<Self, Error> {
        space.set_iterations(20);
        add_line(space, space.static_body(), &skyline(-240.0, FINISH + 640.0, height), SAGE)?;

        // Shapes of one group pass through each other.
        let part = |shape, colour| solid(shape, colour).filter(ShapeFilter::ALL.group(1));
        let start = vect(150.0, 385.0);
        let cabin = [(-38.0, -12.0), (-28.0, -32.0), (10.0, -32.0), (26.0, -12.0)];
        let hull = [(-58.0, -10.0), (44.0, -10.0), (60.0, -2.0), (60.0, 10.0), (-58.0, 10.0)];
        let chassis = add_thing(space, start, part(ShapeDef::polygon(hull).radius(4.0), CORAL))?;
        space.add_shape(chassis, part(ShapeDef::polygon(cabin).radius(3.0), SKY).mass(0.5))?;

        let mut axles = Vec::new();
        for x in [-42.0, 42.0] {
            let tyre = part(ShapeDef::circle(18.0), MIST).friction(1.4);
            let wheel = add_thing(space, start + vect(x, 36.0), tyre)?;
            let axle = ConstraintDef::wheel_at(space[wheel].position(), [0.0, 1.0]);
            let axle = axle.spring_towards(12.0, 1.9, 0.4).limits(-20.0, 8.0);
            axles.push(space.add_constraint(chassis, wheel, axle)?);
        }
        Ok(Self { chassis, axles })
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        let (throttle, brake) = (input.keys().x, input.keys().float);
        for &id in &self.axles {
            let axle = space[id].as_wheel_mut().expect("it was made a wheel joint");
            axle.set_motor_speed(if brake { 0.0 } else { 18.0 * throttle });
            axle.set_max_motor_torque(if brake || throttle != 0.0 { 6e4 } else { 2e3 });
        }
        Ok(())
    }

    fn script(&self, space: &Space, _: u32) -> Input {
        let arrived = space[self.chassis].position().x > FINISH;
        Input::holding(&[if arrived { Key::Space } else { Key::Right }])
    }

    fn camera(&self, _: &Space, position: impl Fn(BodyId) -> Vect) -> Vect {
        vect((position(self.chassis).x - 340.0).clamp(-100.0, FINISH - 300.0), 0.0)
    }

    fn draw(&self, space: &Space, painter: &mut Painter<'_>) {
        let left = painter.camera.x;
        painter.disc(vect(left + 650.0, 150.0), 38.0, glass(AMBER, 40));
        let far = |x: f64| {
            300.0 + 50.0 * ((x - 0.7 * left) / 110.0).sin() + 30.0 * ((x - 0.7 * left) / 47.0).cos()
        };
        let layers = [(&far as &dyn Fn(f64) -> f64, glass(SHADOW, 110)), (&height, 0x33463f)];
        for (height, colour) in layers {
            let mut land = skyline(left, left + 800.0, height);
            land.extend([vect(left + 820.0, 600.0), vect(left - 20.0, 600.0)]);
            painter.fill(&land, 0.0, colour);
        }
        let top = vect(FINISH, 340.0);
        painter.fill(&[top, top + vect(44.0, 15.0), top + vect(0.0, 30.0)], 0.0, AMBER);
        painter.stroke(top, vect(FINISH, 440.0), 1.5, CHALK);
        painter.space(space);
    }

    fn status(&self, space: &Space) -> String {
        let car = &space[self.chassis];
        format!(
            "{:.0} px to the flag, at {:.0} px/s",
            (FINISH - car.position().x).max(0.0),
            car.velocity().length()
        )
    }
}

#[test]
fn the_car_crosses_the_hills_and_stops_on_its_wheels() {
    let run = crate::run::Run::<Car>::after(1100);
    let car = &run.space[run.scene().chassis];
    assert!(car.position().x > FINISH && car.velocity().length() < 5.0, "{car:?}");
    assert!(car.angle().abs() < 0.1, "{car:?}");
}
