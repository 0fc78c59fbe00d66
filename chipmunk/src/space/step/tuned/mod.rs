//! [`Stepper::Tuned`](super::Stepper::Tuned): the phases of C's step in C's order, with the same
//! callbacks and the same bits. `docs/performance.md` tells how.
//!
//! C's structures remain the only state. What is kept here from one step to the next is spare
//! room and guesses, so nothing that happens between steps needs to know of it.

mod bodies;
mod collide;
mod graph;
mod hulls;
mod joints;
mod lanes;
mod shapes;
mod solver;
#[cfg(test)]
mod tests;
mod tree;

use self::collide::Collider;
use self::lanes::{ForLanes, Lanes};
use self::solver::{Correction, Pace, Solver};
use self::tree::Sweep;
use crate::id::CollisionPhase;
use crate::math;
use crate::raw::index::Index;
use crate::space::CorePtr;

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
    sweep: Sweep,
    collider: Collider,
    solver: Solver,
    overlap_left: Power,
    joint_error_left: Power,
    velocity_left: Power,
}

impl ForLanes for Box<Scratch> {
    fn new<L: Lanes>() -> Self {
        Box::new(Scratch {
            sweep: Sweep::default(),
            collider: Collider::new::<L>(),
            solver: Solver::new::<L>(),
            overlap_left: Power::default(),
            joint_error_left: Power::default(),
            velocity_left: Power::default(),
        })
    }
}

pub fn step(mut core: CorePtr, dt: f64) {
    let widest = || lanes::available::<Box<Scratch>>().next().expect("one lane is always there")();
    let mut scratch = core.scratch.take().unwrap_or_else(widest);
    let mut world = core.world();
    let mut space = world.space();
    space.stamp = space.stamp.wrapping_add(1);
    let last_dt = std::mem::replace(&mut space.curr_dt, dt);

    graph::take_apart(core);
    let is_linked = world.locked(|| {
        bodies::advance_positions(world, dt);
        scratch.collide(core)
    });
    if is_linked {
        world.colliding = false;
    } else {
        world.link_contacts(dt);
    }
    world.locked(|| {
        core.part_contacts();
        scratch.solve(core, dt, last_dt);
    });
    core.scratch = Some(scratch);
}

impl Scratch {
    /// Returns whether it has built the contact graph as well.
    fn collide(&mut self, core: CorePtr) -> bool {
        let world = core.world();
        world.start_contact_buffer();
        let (Index::Tree(moving), Index::Tree(resting)) =
            (world.moving_index(), world.static_index())
        else {
            collide::in_c(world);
            return false;
        };
        let links = graph::may_link_early(core);
        self.sweep.refresh(moving);
        self.sweep.offer_pairs(moving, resting, |offers| self.collider.run(core, offers, links));
        links && !world.relink
    }

    /// Any callback may change the space's settings, so each is read when C reads it.
    fn solve(&mut self, core: CorePtr, dt: f64, last_dt: f64) {
        let (world, space) = (core.world(), core.world().space());
        let is_idle = world.listed_arbiters().is_empty() && world.awake_constraints().is_empty();
        if !is_idle {
            let share = 1.0 - self.overlap_left.of(space.collisionBias, dt);
            self.solver.prepare(world, Correction { slop: space.collisionSlop, share, dt });
            joints::prepare(world, dt, &mut self.joint_error_left);
        }
        bodies::advance_velocities(world, self.velocity_left.of(space.damping, dt), dt);
        if is_idle {
            return;
        }

        let carry_over = if last_dt == 0.0 { 0.0 } else { dt / last_dt };
        self.solver.solve(world, Pace { dt, carry_over, iterations: space.iterations });
        joints::report(world);
        if core.listeners.hear_any(CollisionPhase::PostSolve) {
            for arbiter in world.listed_arbiters().iter() {
                core.call_handler(arbiter, CollisionPhase::PostSolve);
            }
        }
    }
}
