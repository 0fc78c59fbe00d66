//! A game seen from above: no gravity, damping for the floor's friction, and events to poll.

use chipmunk::{Bb, BodyDef, BodyId, Error, ShapeDef, ShapeFilter, ShapeId, Space, Vect, vect};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{add_wall, block, solid};
use crate::painter::Painter;
use crate::palette::{AMBER, CHALK, CORAL, SAGE, SHADOW, SKY, glass};
use crate::scene::{DT, Scene};

const WALK_SPEED: f64 = 200.0;
const ACCELERATION: f64 = 1600.0;
const SHOCK_RADIUS: f64 = 170.0;
const BAY: Bb = Bb::new(590.0, 230.0, 770.0, 430.0);
const WALLS: [Bb; 6] = [
    Bb::new(-200.0, -200.0, 1000.0, 90.0),
    Bb::new(-200.0, 560.0, 1000.0, 800.0),
    Bb::new(-200.0, 90.0, 30.0, 560.0),
    Bb::new(770.0, 90.0, 1000.0, 560.0),
    Bb::new(440.0, 90.0, 470.0, 210.0),
    Bb::new(440.0, 450.0, 470.0, 560.0),
];
const CRATES: [[f64; 2]; 4] = [[230.0, 330.0], [330.0, 250.0], [330.0, 410.0], [150.0, 470.0]];
/// The seconds for which a ripple shows.
const RIPPLE_TIME: f64 = 0.3;

/// The mark of a hit or a shock wave.
#[derive(Clone)]
struct Ripple {
    center: Vect,
    radius: f64,
    age: f64,
}

#[derive(Clone)]
pub struct Warehouse {
    porter: BodyId,
    bay: ShapeId,
    crates: Vec<ShapeId>,
    ripples: Vec<Ripple>,
    hits: usize,
}

impl Warehouse {
    fn delivered(&self, space: &Space<Vect>) -> usize {
        space[self.bay].sensor_overlaps().filter(|shape| self.crates.contains(shape)).count()
    }
}

/// Adds a body that the floor slows down.
fn add_load(
    space: &mut Space<Vect>,
    at: Vect,
    drag: f64,
    shape: ShapeDef,
) -> Result<ShapeId, Error> {
    let body = BodyDef::from_shapes().position(at).linear_damping(drag).angular_damping(drag * 2.0);
    let body = space.add_body(body)?;
    space.add_shape(body, shape.hit_threshold(60.0))
}

impl Scene for Warehouse {
    /// The way that the player wants to go.
    type State = Vect;

    const ABOUT: &str = "seen from above: push the crates into the bay";
    const KEYS: &str = "Left, Right, Up, Down: walk   Space: shock wave";
    const PICTURE_STEP: u32 = 186;

    fn build(space: &mut Space<Vect>) -> Result<Self, Error> {
        space.set_gravity(Vect::ZERO);
        space.set_units_per_meter(40.0);
        space.set_sleep_time_threshold(1.0);
        for wall in WALLS {
            add_wall(space, ShapeDef::rect(wall).user_data(SHADOW.into()))?;
        }
        let bay =
            add_wall(space, ShapeDef::rect(BAY).sensor(true).user_data(glass(SAGE, 200).into()))?;

        let add_crate = |at| add_load(space, Vect::from(at), 5.0, solid(block(44.0, 44.0), AMBER));
        let crates = CRATES.into_iter().map(add_crate).collect::<Result<_, _>>()?;
        for i in 0..6 {
            let at = vect(520.0 + 34.0 * f64::from(i % 2), 255.0 + 30.0 * f64::from(i));
            add_load(space, at, 1.2, solid(ShapeDef::circle(13.0), CORAL).elasticity(0.7))?;
        }

        // It neither turns nor rubs, so it slides along walls. The shock wave spares its group.
        let porter =
            space.add_body(BodyDef::dynamic(6.0, f64::INFINITY).position([90.0, 330.0]))?;
        let skin = ShapeDef::circle(16.0).filter(ShapeFilter::ALL.group(1));
        space.add_shape(porter, skin.user_data(SKY.into()))?;
        space.set_velocity_func(porter, |body, gravity, damping, dt, cx| {
            body.update_velocity(gravity, damping, dt);
            body.set_velocity(body.velocity().lerp_const(cx.state * WALK_SPEED, ACCELERATION * dt));
        })?;
        Ok(Self { porter, bay, crates, ripples: Vec::new(), hits: 0 })
    }

    fn update(&mut self, space: &mut Space<Vect>, input: &Input) -> Result<(), Error> {
        let held = |key| f64::from(input.held.contains(&key));
        *space.state_mut() = vect(input.keys().x, held(Key::Down) - held(Key::Up)).clamp(1.0);

        self.ripples.iter_mut().for_each(|ripple| ripple.age += DT);
        self.ripples.retain(|ripple| ripple.age < RIPPLE_TIME);
        for hit in space.hit_events() {
            self.ripples.push(Ripple { center: hit.point, radius: hit.speed.sqrt(), age: 0.0 });
            self.hits += 1;
        }
        if input.pressed(Key::Space) {
            let center = space[self.porter].position();
            space.explode(center, SHOCK_RADIUS, 45.0, ShapeFilter::ALL.group(1));
            self.ripples.push(Ripple { center, radius: SHOCK_RADIUS, age: 0.0 });
        }
        Ok(())
    }

    fn script(&self, _: &Space<Vect>, step: u32) -> Input {
        match step {
            ..175 => Input::holding(&[Key::Right]),
            _ => Input::press_if(step == 176, Key::Space),
        }
    }

    fn draw(&self, space: &Space<Vect>, painter: &mut Painter<'_>) {
        painter.space(space);
        painter.label(vect(BAY.center().x, BAY.b - 14.0), "bay");
        for &Ripple { center, radius, age } in &self.ripples {
            let share = age / RIPPLE_TIME;
            painter.disc(center, radius * share.sqrt(), glass(CHALK, 190 + (65.0 * share) as u8));
        }
    }

    fn status(&self, space: &Space<Vect>) -> String {
        format!(
            "{} of {} crates in the bay, {} hits",
            self.delivered(space),
            CRATES.len(),
            self.hits
        )
    }
}

#[test]
fn the_porter_delivers_a_crate_which_counts_even_when_all_is_asleep() {
    let mut run = crate::run::Run::<Warehouse>::after(0);
    assert_eq!(run.scene().delivered(&run.space), 0);
    run.follow_script(700);
    assert!(run.scene().delivered(&run.space) == 1 && run.scene().hits > 3);
    let awake = run.space.bodies().filter(|body| body.mass().is_finite() && !body.is_sleeping());
    assert!(awake.map(|body| body.id()).eq([run.scene().porter]));
}

#[test]
fn the_porter_slides_along_a_wall_without_sinking_in() {
    let mut run = crate::run::Run::<Warehouse>::after(0);
    run.repeat(180, &Input::holding(&[Key::Left, Key::Up]));
    assert!(run.space[run.scene().porter].position().near(vect(46.0, 106.0), 0.1));
}
