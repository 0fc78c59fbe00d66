//! Small scenes, and ways to look at them, for the tests of the core.

use std::any::Any;
use std::cell::Cell;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use chipmunk::{BodyDef, BodyId, ConstraintDef, Error, ShapeDef, ShapeId, Space, Stepper, Vect};

pub const DT: f64 = 1.0 / 60.0;
pub const STEPPERS: [Stepper; 2] = [Stepper::Stock, Stepper::Tuned];

/// A state in which callbacks write down what they see.
pub type Log = Vec<String>;

pub fn floor_def() -> ShapeDef {
    ShapeDef::segment([-1000.0, 0.0], [1000.0, 0.0]).friction(1.0)
}

/// Gravity, and a floor along the x axis. Bodies sleep after half a second at rest.
pub fn level<S: Default>(stepper: Stepper) -> Space<S> {
    let mut space = Space::default();
    space.set_stepper(stepper);
    space.set_gravity([0.0, -100.0]);
    space.set_sleep_time_threshold(0.5);
    space.add_shape(space.static_body(), floor_def()).unwrap();
    space
}

/// Empty spaces: each stepper, with the trees and with a spatial hash of cells this large.
pub fn every_engine<S: Default>(cell_size: f64) -> impl Iterator<Item = Space<S>> {
    STEPPERS.into_iter().flat_map(move |stepper| {
        let [mut tree, mut hash] = [(); 2].map(|()| Space::default());
        tree.set_stepper(stepper);
        hash.set_stepper(stepper);
        hash.use_spatial_hash(cell_size, 200).unwrap();
        [tree, hash]
    })
}

/// The seeds of a property test. `SEEDS=1000..5000` runs others.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("SEEDS") else { return 0..count };
    let (first, end) = range.split_once("..").expect("SEEDS is a range, such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Those seeds, each with its generator.
pub fn seeded(count: u64) -> impl Iterator<Item = (u64, fastrand::Rng)> {
    seeds(count).map(|seed| (seed, fastrand::Rng::with_seed(seed)))
}

/// As many as those seeds, for a test that draws all its cases from one generator.
pub fn rounds(count: usize) -> std::ops::Range<usize> {
    0..seeds(count as u64).count()
}

pub fn between(random: &mut fastrand::Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

pub fn point_within(random: &mut fastrand::Rng, reach: f64) -> Vect {
    Vect::new(between(random, -reach, reach), between(random, -reach, reach))
}

/// A circle, a box or a capsule about the origin, which reaches from half of `size` to all of it.
pub fn any_shape(random: &mut fastrand::Rng, size: f64) -> ShapeDef {
    let [a, b] = [(); 2].map(|()| between(random, size / 2.0, size));
    match random.u8(..3) {
        0 => ShapeDef::circle(a),
        1 => ShapeDef::centered_rect(1.4 * a, 1.4 * b),
        _ => ShapeDef::segment([-a / 2.0, 0.0], [a / 2.0, 0.0]).radius(b / 2.0),
    }
}

/// A ball of radius one. At a height of 0.95 it lies on the floor.
pub fn ball<S>(space: &mut Space<S>, x: f64, y: f64) -> (BodyId, ShapeId) {
    let body = space.add_body(BodyDef::dynamic(1.0, 1.0).position([x, y])).unwrap();
    (body, space.add_shape(body, ShapeDef::circle(1.0).friction(1.0)).unwrap())
}

/// Balls, one on top of the other on the floor.
pub fn stack<S, const N: usize>(space: &mut Space<S>, x: f64) -> [(BodyId, ShapeId); N] {
    std::array::from_fn(|row| ball(space, x, 0.95 + 1.95 * row as f64))
}

pub fn pin() -> ConstraintDef {
    ConstraintDef::pin(Vect::ZERO, Vect::ZERO)
}

/// One definition of each kind. The first five pull, and the others turn.
pub fn every_joint() -> [ConstraintDef; 10] {
    let (a, b) = ([0.5, 0.0], [0.0, 0.25]);
    [
        ConstraintDef::pin(a, b),
        ConstraintDef::slide(a, b, 1.0, 9.0),
        ConstraintDef::pivot(a, b),
        ConstraintDef::groove([-9.0, 0.0], [9.0, 0.0], b),
        ConstraintDef::damped_spring(a, b, 2.0, 3.0, 0.5),
        ConstraintDef::damped_rotary_spring(0.5, 3.0, 0.25),
        ConstraintDef::rotary_limit(0.25, 1.0),
        ConstraintDef::ratchet(0.25, 0.5),
        ConstraintDef::gear(0.5, 2.0),
        ConstraintDef::simple_motor(1.5),
    ]
}

#[track_caller]
pub fn run<S>(space: &mut Space<S>, steps: usize) {
    for _ in 0..steps {
        space.step(DT).unwrap();
    }
}

#[track_caller]
pub fn run_until_asleep<S>(space: &mut Space<S>) {
    run(space, 60);
    assert!(space.bodies().all(|body| body.is_sleeping() || body.mass().is_infinite()));
}

/// The exact motion of every body.
pub fn bits<S>(space: &Space<S>) -> Vec<[u64; 7]> {
    let motion = space.bodies().map(|body| {
        let (p, v, asleep) = (body.position(), body.velocity(), u8::from(body.is_sleeping()));
        [p.x, p.y, body.angle(), v.x, v.y, body.angular_velocity(), asleep.into()]
    });
    motion.map(|numbers| numbers.map(f64::to_bits)).collect()
}

#[track_caller]
pub fn assert_mentions(message: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(message.contains(phrase), "{message:?} does not mention {phrase:?}");
    }
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T, Error>, phrases: &[&str]) {
    assert_mentions(&result.unwrap_err().to_string(), phrases);
}

pub struct Panic {
    pub payload: Box<dyn Any + Send>,
    /// The file and line of the last panic that began.
    pub place: (String, u32),
}

impl Panic {
    pub fn message(&self) -> &str {
        let formatted = self.payload.downcast_ref::<String>().map(String::as_str);
        formatted.or_else(|| self.payload.downcast_ref().copied()).expect("a panic with a message")
    }
}

thread_local! {
    /// Set while the thread expects a panic.
    static PLACE: Cell<Option<(String, u32)>> = const { Cell::new(None) };
}

/// Runs work that must panic, and prints nothing.
#[track_caller]
pub fn catch<R>(work: impl FnOnce() -> R) -> Panic {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| match PLACE.take().and(info.location()) {
            Some(place) => PLACE.set(Some((place.file().into(), place.line()))),
            None => usual(info),
        }));
    });
    let outer = PLACE.replace(Some(Default::default()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let place = PLACE.replace(outer).unwrap_or_default();
    Panic { payload: outcome.err().expect("the call did not panic"), place }
}
