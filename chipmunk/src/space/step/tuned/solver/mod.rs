//! The solver: the same impulses on each body in the same order, many bodies at a time.

mod contacts;
mod ends;
mod joints;
mod schedule;
mod seats;

use chipmunk_sys as sys;

use self::contacts::Contacts;
pub use self::contacts::Correction;
use self::joints::Joints;
use self::schedule::Schedule;
use self::seats::Seats;
use super::lanes::{Lanes, in_lanes};
use crate::raw::WorldPtr;

/// With fewer items than this on the average level, one lane is the fastest.
const ITEMS_WORTH_LANES: usize = 2;

/// Empties a list that is about to get `len` items. It grows by less than a `Vec` would.
fn make_room<T>(list: &mut Vec<T>, len: usize) {
    list.clear();
    if len > list.capacity() {
        *list = Vec::new();
        list.reserve_exact(len + len / 4 + 4);
    }
}

#[derive(Clone, Copy)]
pub struct Pace {
    pub dt: f64,
    /// What the last step's impulses are multiplied by to start from.
    pub carry_over: f64,
    pub iterations: i32,
}

#[derive(Default)]
struct Plan {
    seats: Seats,
    contacts: Schedule<sys::cpArbiter>,
    joints: Schedule<sys::cpConstraint>,
}

/// The batches of a step, in lanes of some width.
trait Batches {
    fn width(&self) -> usize;
    fn prepare(&mut self, plan: &Plan, correction: Correction);
    /// Changes nothing in C unless it returns `true`.
    fn solve(&mut self, plan: &mut Plan, pace: Pace) -> bool;
}

impl<L: Lanes> Batches for (Contacts<L>, Joints<L>) {
    fn width(&self) -> usize {
        L::WIDTH
    }

    fn prepare(&mut self, plan: &Plan, correction: Correction) {
        in_lanes!(L, self.0.prepare(&plan.contacts.places, correction));
    }

    fn solve(&mut self, plan: &mut Plan, Pace { dt, carry_over, iterations }: Pace) -> bool {
        let (contacts, joints) = self;
        let (arbiters, constraints) = (&*plan.contacts.places, &*plan.joints.places);
        let motions = plan.seats.load();
        in_lanes!(L, contacts.warm_start(arbiters, motions, carry_over));
        in_lanes!(L, joints.warm_start(constraints, motions, carry_over, dt));
        for _ in 0..iterations {
            in_lanes!(L, contacts.relax(arbiters, motions));
            in_lanes!(L, joints.relax(constraints, motions));
        }
        let exact = plan.seats.copies_held();
        if exact {
            plan.seats.store();
            in_lanes!(L, contacts.store(arbiters));
            in_lanes!(L, joints.store(constraints));
        }
        exact
    }
}

pub struct Solver {
    plan: Plan,
    /// In one lane, and in the processor's lanes.
    batches: [Box<dyn Batches>; 2],
    wide: bool,
}

impl Solver {
    pub fn new<L: Lanes>() -> Self {
        let narrow = Box::<(Contacts<f64>, Joints<f64>)>::default();
        let wide = Box::<(Contacts<L>, Joints<L>)>::default();
        Self { plan: Plan::default(), batches: [narrow, wide], wide: false }
    }

    /// Plans the step, and takes the contacts' measure before the bodies' velocities change.
    pub fn prepare(&mut self, world: WorldPtr, correction: Correction) {
        let (arbiters, constraints) = (world.listed_arbiters(), world.awake_constraints());
        let (arbiters, constraints) = (arbiters.as_slice(), constraints.as_slice());
        let Plan { seats, contacts, joints } = &mut self.plan;

        seats.clear(world.bodies.slots.len());
        let levels = contacts.rank(arbiters, seats, 0);
        let levels = joints.rank(constraints, seats, levels);
        self.wide = arbiters.len() + constraints.len() >= ITEMS_WORTH_LANES * levels as usize;

        let batches = &mut self.batches[usize::from(self.wide)];
        contacts.lay_out(arbiters, batches.width());
        joints.lay_out(constraints, batches.width());
        batches.prepare(&self.plan, correction);
    }

    pub fn solve(&mut self, world: WorldPtr, pace: Pace) {
        if !self.batches[usize::from(self.wide)].solve(&mut self.plan, pace) {
            solve_in_c(world, pace);
        }
    }
}

/// For a step in which an impulse has changed a body of infinite mass, as by overflow.
#[cold]
fn solve_in_c(world: WorldPtr, Pace { dt, carry_over, iterations }: Pace) {
    let arbiters = || world.listed_arbiters().iter().map(|arbiter| arbiter.raw());
    let joints = || world.awake_constraints().iter().map(|joint| (joint.class(), joint.raw()));
    // SAFETY: LIVE. Every class has these functions, and none of them calls back.
    unsafe {
        arbiters().for_each(|arbiter| sys::cpArbiterApplyCachedImpulse(arbiter, carry_over));
        joints().for_each(|(class, joint)| {
            class.applyCachedImpulse.unwrap_unchecked()(joint, carry_over)
        });
        for _ in 0..iterations {
            arbiters().for_each(|arbiter| sys::cpArbiterApplyImpulse(arbiter));
            joints().for_each(|(class, joint)| class.applyImpulse.unwrap_unchecked()(joint, dt));
        }
    }
}
