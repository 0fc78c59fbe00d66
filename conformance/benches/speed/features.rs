//! What hooks, damping and hit events add to a step.

use std::time::Duration;

use anyhow::Result;
use chipmunk::{
    BodyDef, BodyId, CollisionPhase, Error, Shape, ShapeDef, Space, StepHooks, Stepper,
};
use conformance::timed;
use conformance::workloads::DT;

const SIDE: u32 = 30;
const STEPS: usize = 30;

/// They want everything, and do nothing.
struct Broad;

impl StepHooks for Broad {}

/// They want one body and one shape, in one phase.
struct Narrow([BodyId; 1]);

impl StepHooks for Narrow {
    fn wants_phase(&self, phase: CollisionPhase) -> bool {
        phase == CollisionPhase::Begin
    }

    fn wants_shape(&self, shape: &Shape) -> bool {
        shape.body() == self.0[0]
    }

    fn wanted_bodies(&self) -> Option<&[BodyId]> {
        Some(&self.0)
    }
}

/// Columns of balls at rest, so that no feature changes the number of contacts.
fn columns(stepper: Stepper) -> Result<(Space, BodyId), Error> {
    let mut space = Space::new();
    space.set_stepper(stepper);
    space.set_gravity([0.0, -100.0]);
    let mut last = space.static_body();
    space.add_shape(last, ShapeDef::segment([-20.0, -5.0], [400.0, -5.0]))?;
    for n in 0..SIDE * SIDE {
        let place = [f64::from(n % SIDE) * 12.0, f64::from(n / SIDE) * 9.9];
        last = space.add_body(BodyDef::from_shapes().position(place))?;
        space.add_shape(last, ShapeDef::circle(5.0).mass(1.0))?;
    }
    (0..STEPS).try_for_each(|_| space.step(DT))?;
    Ok((space, last))
}

/// A name, what is done to the space, and how it is stepped.
type Case = (&'static str, fn(&mut Space), fn(&mut Space, BodyId) -> Result<(), Error>);

const CASES: [Case; 5] = [
    ("none", |_| {}, |space, _| space.step(DT)),
    ("hooks for one body", |_| {}, |space, body| space.step_with(DT, &mut Narrow([body]))),
    ("hooks for everything", |_| {}, |space, _| space.step_with(DT, &mut Broad)),
    (
        "damping on every body",
        |space| space.bodies_mut().for_each(|body| body.set_linear_damping(0.1)),
        |space, _| space.step(DT),
    ),
    (
        "hits on every shape",
        |space| space.shapes_mut().for_each(|shape| shape.set_hit_threshold(50.0)),
        |space, _| space.step(DT),
    ),
];

fn ratios(stepper: Stepper, rounds: usize) -> Result<[f64; CASES.len()]> {
    let ((start, body), mut best) = (columns(stepper)?, [Duration::MAX; CASES.len()]);
    for _ in 0..rounds {
        for ((_, prepare, step), best) in CASES.iter().zip(&mut best) {
            let mut space = start.clone();
            prepare(&mut space);
            let (result, time) = timed(|| (0..STEPS).try_for_each(|_| step(&mut space, body)));
            result?;
            *best = time.min(*best);
        }
    }
    Ok(best.map(|time| time.div_duration_f64(best[0])))
}

pub fn table(rounds: usize) -> Result<()> {
    println!("A step of {} stacked balls, as a multiple of one that uses nothing.\n", SIDE * SIDE);
    println!("| feature               | Stock | Tuned |");
    println!("|-----------------------|------:|------:|");
    let both = ratios(Stepper::Stock, rounds)?.into_iter().zip(ratios(Stepper::Tuned, rounds)?);
    for ((name, ..), (stock, tuned)) in CASES.iter().zip(both) {
        println!("| {name:<21} | {stock:5.2} | {tuned:5.2} |");
    }
    Ok(())
}
