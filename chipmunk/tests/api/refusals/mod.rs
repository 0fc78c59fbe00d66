//! Bad numbers: each is refused by name, and the space is then as if the call had not been made.

mod definitions;
mod setters;

use std::fmt::{Debug, Display};
use std::panic::Location;
use std::sync::LazyLock;

use chipmunk::{
    BodyDef, BodyId, Constraint, ConstraintId, Error, ShapeDef, ShapeId, Space, Stepper,
};

use crate::fixtures::{Panic, assert_mentions, ball, bits, catch, every_joint, level, run, stack};

const NAN: f64 = f64::NAN;
const INFINITY: f64 = f64::INFINITY;

const NOT_A_NUMBER: &[f64] = &[NAN];
const NOT_FINITE: &[f64] = &[NAN, INFINITY, -INFINITY];
const NOT_A_FLOOR: &[f64] = &[NAN, INFINITY];
const NOT_A_CEILING: &[f64] = &[NAN, -INFINITY];
const NEGATIVE: &[f64] = &[NAN, -1e-9, -INFINITY];
const NOT_AN_AMOUNT: &[f64] = &[NAN, -1e-9, INFINITY, -INFINITY];
const NOT_A_DIVISOR: &[f64] = &[NAN, 0.0, -0.0, 1e-310, INFINITY, -INFINITY];
const NOT_A_COORDINATE: &[f64] = &[NAN, INFINITY, -INFINITY, 2e30];
const NOT_A_LENGTH: &[f64] = &[NAN, -1e-9, INFINITY, 2e30];

/// A stack that is awake, and a body with every kind of shape and joint that sleeps in mid-air,
/// so that it would fall if a refused call woke it.
struct Scene {
    space: Space,
    body: BodyId,
    partner: BodyId,
    circle: ShapeId,
    segment: ShapeId,
    polygon: ShapeId,
    joints: [ConstraintId; 10],
}

impl Scene {
    fn new() -> Self {
        let mut space = level(Stepper::Stock);
        stack::<_, 2>(&mut space, 50.0);
        let (body, circle) = ball(&mut space, 0.0, 9.0);
        let partner = space.add_body(BodyDef::dynamic(1.0, 1.0).position([3.0, 9.0])).unwrap();
        let segment = space.add_shape(body, ShapeDef::segment([0.0, 0.0], [2.0, 0.0])).unwrap();
        let polygon = space.add_shape(body, ShapeDef::centered_rect(1.0, 3.0)).unwrap();
        let joints = every_joint()
            .map(|def| space.add_constraint(body, partner, def.max_force(20.0)).unwrap());
        run(&mut space, 2);
        space.sleep_together(&[body, partner]).unwrap();
        Self { space, body, partner, circle, segment, polygon, joints }
    }

    /// The joint of the kind that `as_kind` picks.
    fn joint<J: ?Sized>(&mut self, as_kind: fn(&mut Constraint) -> Option<&mut J>) -> &mut J {
        self.space.constraints_mut().find_map(as_kind).unwrap()
    }

    /// The hidden state, all settings, the next id, and a hundred steps: half asleep, and half awake.
    fn future(mut self) -> impl PartialEq + Debug + use<> {
        let space = &mut self.space;
        let settings = (
            space.checksum(),
            space.to_def(),
            space.bodies().map(|body| body.to_def()).collect::<Vec<_>>(),
            space.shapes().map(|shape| shape.to_def()).collect::<Vec<_>>(),
            space.constraints().map(|joint| joint.to_def()).collect::<Vec<_>>(),
        );
        run(space, 50);
        let asleep = bits(space);
        space[self.body].activate();
        run(space, 50);
        (settings, asleep, bits(space), format!("{:?}", ball(space, 0.0, 0.0)))
    }

    /// Gives each value to `attempt`, which returns the message that refused it.
    #[track_caller]
    fn check(
        subject: &dyn Display,
        field: &str,
        values: &[f64],
        mut attempt: impl FnMut(&mut Self, f64) -> String,
    ) {
        let mut scene = Self::new();
        for &value in values {
            let complaint = format!("{subject}: {field} is {value:?}, but must be ");
            assert_mentions(&attempt(&mut scene, value), &[&complaint]);
        }
        assert_eq!(scene.future(), Self::new().future());
    }
}

/// For the names of its objects, which are the same in every scene.
static NAMES: LazyLock<Scene> = LazyLock::new(Scene::new);

#[track_caller]
fn assert_began_at_caller(panic: &Panic) {
    let (caller, (file, line)) = (Location::caller(), &panic.place);
    let closure = caller.line()..caller.line() + 6;
    assert!(file == caller.file() && closure.contains(line), "it panicked at {file}:{line}");
}

/// The call panics for each value, and blames its own line.
#[track_caller]
fn panics(subject: impl Display, field: &str, values: &[f64], call: fn(&mut Scene, f64)) {
    let mut caught = Vec::new();
    Scene::check(&subject, field, values, |scene, value| {
        caught.push(catch(|| call(scene, value)));
        caught[caught.len() - 1].message().into()
    });
    for panic in &caught {
        assert_began_at_caller(panic);
    }
}

/// The call returns an error for each value.
#[track_caller]
fn fails<T: Debug>(
    subject: impl Display,
    field: &str,
    values: &[f64],
    call: impl Fn(&mut Scene, f64) -> Result<T, Error>,
) {
    Scene::check(&subject, field, values, |scene, value| match call(scene, value) {
        Ok(_) => "accepted".into(),
        Err(error) => error.to_string(),
    });
}
