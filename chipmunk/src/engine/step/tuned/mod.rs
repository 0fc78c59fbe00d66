//! [`Stepper::Tuned`](crate::Stepper::Tuned): the phases of C's step in C's order, with the same
//! callbacks and the same bits. `docs/performance.md` tells how.
//!
//! C's structures remain the only state. What is kept here from one step to the next is
//! only memory to reuse, and guesses that are checked before they are used.

mod bodies;
mod broad_phase;
mod graph;
mod hulls;
mod joints;
mod lanes;
mod narrow_phase;
mod shapes;
mod solver;
#[cfg(test)]
mod tests;

use self::broad_phase::PairSearch;
use self::lanes::{ForLanes, Lanes};
use self::narrow_phase::NarrowPhase;
use self::solver::{Overlap, Solver, StepParameters};
use crate::engine::memory::WorldPtr;
use crate::id::CollisionPhase;
use crate::math;

/// A power that is worked out again only when its arguments change.
#[derive(Default)]
struct Power(Option<([u64; 2], f64)>);

impl Power {
    #[inline]
    fn of(&mut self, base: f64, exponent: f64) -> f64 {
        let arguments = [base.to_bits(), exponent.to_bits()];
        match self.0 {
            Some((known, power)) if known == arguments => power,
            _ => self.0.insert((arguments, math::pow(base, exponent))).1,
        }
    }
}

pub struct Scratch {
    pairs: PairSearch,
    narrow_phase: NarrowPhase,
    solver: Solver,
    overlap_left: Power,
    joint_error_left: Power,
    velocity_left: Power,
}

impl ForLanes for Box<Scratch> {
    fn new<L: Lanes>() -> Self {
        Box::new(Scratch {
            pairs: PairSearch::default(),
            narrow_phase: NarrowPhase::new::<L>(),
            solver: Solver::new::<L>(),
            overlap_left: Power::default(),
            joint_error_left: Power::default(),
            velocity_left: Power::default(),
        })
    }
}

/// Whether it is faster than the stock step for the world as it stands.
#[inline]
pub fn pays(world: WorldPtr) -> bool {
    const FEWEST_BODIES: usize = 4;
    cfg!(optimized) && lanes::HAS_VECTORS && world.moving_bodies().as_slice().len() >= FEWEST_BODIES
}

pub fn step(mut world: WorldPtr, dt: f64) {
    let widest = || lanes::available::<Box<Scratch>>().next().expect("one lane is always there")();
    let mut scratch = world.scratch.tuned.take().unwrap_or_else(widest);
    let mut space = world.space();
    space.stamp = space.stamp.wrapping_add(1);
    let last_dt = std::mem::replace(&mut space.curr_dt, dt);

    graph::take_apart(world);
    let is_linked = world.locked(|| {
        bodies::advance_positions(world, dt);
        world.start_contact_buffer();
        world.guarding(|| scratch.collide(world))
    });
    if is_linked {
        world.finish_linking();
    } else {
        world.link_contacts(dt);
    }
    world.locked(|| {
        world.before_solving();
        scratch.solve(world, dt, last_dt);
    });
    world.scratch.tuned = Some(scratch);
}

impl Scratch {
    /// Returns whether it has built the contact graph as well.
    fn collide(&mut self, world: WorldPtr) -> bool {
        let links = graph::may_link_early(world);
        self.pairs.run(world, |candidates| self.narrow_phase.run(world, candidates, links));
        links && !world.relink
    }

    /// Any callback may change the space's settings, so each is read when C reads it.
    fn solve(&mut self, world: WorldPtr, dt: f64, last_dt: f64) {
        let space = world.space();
        let is_idle = world.listed_arbiters().is_empty() && world.awake_constraints().is_empty();
        if !is_idle {
            let share = 1.0 - self.overlap_left.of(space.collisionBias, dt);
            self.solver.prepare(world, Overlap { slop: space.collisionSlop, share, dt });
            joints::prepare(world, dt, &mut self.joint_error_left);
        }
        bodies::advance_velocities(world, self.velocity_left.of(space.damping, dt), dt);
        if is_idle {
            return;
        }

        let dt_ratio = if last_dt == 0.0 { 0.0 } else { dt / last_dt };
        self.solver.solve(world, StepParameters { dt, dt_ratio, iterations: space.iterations });
        joints::report(world);
        if world.listeners.hear_any(CollisionPhase::PostSolve) {
            for arbiter in world.listed_arbiters().iter() {
                world.call_handler(arbiter, CollisionPhase::PostSolve);
            }
        }
    }
}
