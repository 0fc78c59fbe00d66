//! The solver: the same impulses on each body in the same order, many bodies at a time.

mod contacts;
mod ends;
mod joints;
mod motions;
mod schedule;
mod solver_bodies;
mod stagger;

use chipmunk_sys as sys;

use self::contacts::Contacts;
pub use self::contacts::Overlap;
use self::joints::Joints;
use self::motions::MAX_SOLVER_BODIES;
use self::schedule::Schedule;
use self::solver_bodies::SolverBodies;
use super::lanes::{Lanes, in_lanes};
use crate::engine::memory::WorldPtr;

/// With fewer items than this on the average level, C's own routines are the faster.
const ITEMS_WORTH_LANES: usize = 2;

/// With fewer batches than this on the average level, the processor has time for a second iteration.
const BATCHES_THAT_KEEP_BUSY: usize = 4;

/// Empties a list that is about to get `len` items. It grows by less than a `Vec` would.
fn make_room<T>(list: &mut Vec<T>, len: usize) {
    list.clear();
    if len > list.capacity() {
        *list = Vec::new();
        list.reserve_exact(len + len / 4 + 4);
    }
}

#[derive(Clone, Copy)]
pub struct StepParameters {
    pub dt: f64,
    /// What the last step's impulses are multiplied by to start from.
    pub dt_ratio: f64,
    pub iterations: i32,
}

#[derive(Default)]
struct Plan {
    bodies: SolverBodies,
    contacts: Schedule<sys::cpArbiter>,
    joints: Schedule<sys::cpConstraint>,
}

impl Plan {
    /// Returns whether lanes are worth it.
    fn draw_up(&mut self, world: WorldPtr, width: usize) -> bool {
        let (arbiters, constraints) = (world.listed_arbiters(), world.awake_constraints());
        let (arbiters, constraints) = (arbiters.as_slice(), constraints.as_slice());
        let items = arbiters.len() + constraints.len();
        let most_levels = items / ITEMS_WORTH_LANES;
        if most_levels == 0 || items > MAX_SOLVER_BODIES / 2 {
            return false;
        }
        self.bodies.clear(world.bodies.slots.len());
        let levels = self.contacts.rank(arbiters, &mut self.bodies, 0);
        let levels = self.joints.rank(constraints, &mut self.bodies, levels);
        if levels as usize > most_levels {
            return false;
        }
        if constraints.is_empty() && items < levels as usize * width * BATCHES_THAT_KEEP_BUSY {
            self.contacts.overlap_iterations(&self.bodies, levels);
        }
        self.contacts.lay_out(arbiters, width);
        self.joints.lay_out(constraints, width);
        true
    }
}

/// The batches of a step, in lanes of some width.
trait Batches {
    fn width(&self) -> usize;
    fn prepare(&mut self, plan: &Plan, overlap: Overlap);
    /// Changes nothing in C unless it returns `true`.
    fn solve(&mut self, plan: &mut Plan, parameters: StepParameters) -> bool;
}

impl<L: Lanes> Batches for (Contacts<L>, Joints<L>) {
    fn width(&self) -> usize {
        L::WIDTH
    }

    fn prepare(&mut self, plan: &Plan, overlap: Overlap) {
        in_lanes!(L, self.0.prepare(&plan.contacts.places, overlap));
    }

    fn solve(
        &mut self,
        plan: &mut Plan,
        StepParameters { dt, dt_ratio, iterations }: StepParameters,
    ) -> bool {
        let (contacts, joints) = self;
        let (arbiters, constraints) = (&*plan.contacts.places, &*plan.joints.places);
        let motions = plan.bodies.load();
        in_lanes!(L, contacts.warm_start(&plan.contacts, motions, dt_ratio));
        in_lanes!(L, joints.warm_start(constraints, motions, dt_ratio, dt));
        // Joints come between one iteration's contacts and the next's.
        let iterations = iterations.unsigned_abs();
        let (passes, in_each) =
            if constraints.is_empty() { (1, iterations) } else { (iterations, 1) };
        for _ in 0..passes {
            in_lanes!(L, contacts.iterate(&plan.contacts, motions, in_each));
            in_lanes!(L, joints.iterate(constraints, motions));
        }
        let exact = plan.bodies.copies_held();
        if exact {
            plan.bodies.store();
            in_lanes!(L, contacts.store(arbiters));
            in_lanes!(L, joints.store(constraints));
        }
        exact
    }
}

pub struct Solver {
    plan: Plan,
    batches: Box<dyn Batches>,
    /// Whether this step's batches have been prepared.
    pub in_lanes: bool,
}

impl Solver {
    pub fn new<L: Lanes>() -> Self {
        let batches = Box::<(Contacts<L>, Joints<L>)>::default();
        Self { plan: Plan::default(), batches, in_lanes: false }
    }

    /// Plans the step, and takes the contacts' measure before the bodies' velocities change.
    pub fn prepare(&mut self, world: WorldPtr, overlap: Overlap) {
        self.in_lanes = self.plan.draw_up(world, self.batches.width());
        if self.in_lanes {
            return self.batches.prepare(&self.plan, overlap);
        }
        let Overlap { slop, share, dt } = overlap;
        for arbiter in world.listed_arbiters().iter() {
            // SAFETY: LIVE.
            unsafe { sys::cpArbiterPreStep(arbiter.raw(), dt, slop, share) };
        }
    }

    pub fn solve(&mut self, world: WorldPtr, parameters: StepParameters) {
        if !(self.in_lanes && self.batches.solve(&mut self.plan, parameters)) {
            solve_in_c(world, parameters);
        }
    }
}

/// For a step too narrow for lanes, or one in which an impulse changes a body of infinite mass.
fn solve_in_c(world: WorldPtr, StepParameters { dt, dt_ratio, iterations }: StepParameters) {
    let arbiters = || world.listed_arbiters().iter().map(|arbiter| arbiter.raw());
    let joints = || world.awake_constraints().iter().map(|joint| (joint.class(), joint.raw()));
    // SAFETY: LIVE. Every class has these functions, and none of them calls back.
    unsafe {
        arbiters().for_each(|arbiter| sys::cpArbiterApplyCachedImpulse(arbiter, dt_ratio));
        joints().for_each(|(class, joint)| {
            class.applyCachedImpulse.unwrap_unchecked()(joint, dt_ratio)
        });
        for _ in 0..iterations {
            arbiters().for_each(|arbiter| sys::cpArbiterApplyImpulse(arbiter));
            joints().for_each(|(class, joint)| class.applyImpulse.unwrap_unchecked()(joint, dt));
        }
    }
}
