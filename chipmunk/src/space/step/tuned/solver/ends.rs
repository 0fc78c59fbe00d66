//! The two bodies of each contact or joint in a batch.

use super::schedule::Place;
use super::seats::Motion;
use crate::space::step::tuned::lanes::{Lanes, Vects};

/// From the centres of gravity of A and B to where an impulse acts.
pub type Arms<L> = [Vects<L>; 2];

/// The inverse masses and moments of A and B.
#[derive(Clone, Copy)]
pub struct Inverses<L> {
    pub mass: [L; 2],
    pub moment: [L; 2],
}

impl<L: Lanes> Inverses<L> {
    #[inline(always)]
    pub fn load<T>(motions: &[Motion], batch: &[Place<T>]) -> Self {
        let a = L::gather_pairs(|lane| motions[batch[lane].seats[0] as usize].inverses);
        let b = L::gather_pairs(|lane| motions[batch[lane].seats[1] as usize].inverses);
        Self { mass: [a[0], b[0]], moment: [a[1], b[1]] }
    }

    /// The impulse along `axis` that changes the relative velocity along it by one.
    #[inline(always)]
    pub fn effective_mass(&self, arms: Arms<L>, axis: Vects<L>) -> L {
        let (a, b) = (arms[0].cross(axis), arms[1].cross(axis));
        let Self { mass, moment } = *self;
        L::one() / ((mass[0] + moment[0] * a * a) + (mass[1] + moment[1] * b * b))
    }
}

/// The velocities of A and B.
#[derive(Clone, Copy)]
pub struct Ends<L> {
    pub linear: [Vects<L>; 2],
    pub angular: [L; 2],
}

impl<L: Lanes> Ends<L> {
    #[inline(always)]
    fn velocity_at(&self, side: usize, arm: Vects<L>) -> Vects<L> {
        let (linear, angular) = (self.linear[side], self.angular[side]);
        Vects { x: linear.x - arm.y * angular, y: linear.y + arm.x * angular }
    }

    /// Of B's point, seen from A's.
    #[inline(always)]
    pub fn relative_velocity(&self, arms: Arms<L>) -> Vects<L> {
        self.velocity_at(1, arms[1]) - self.velocity_at(0, arms[0])
    }

    /// Gives B the impulse, and A its opposite.
    #[inline(always)]
    pub fn push(&mut self, inverses: &Inverses<L>, arms: Arms<L>, impulse: Vects<L>) {
        let (Self { linear, angular }, Inverses { mass, moment }) = (*self, *inverses);
        self.linear = [linear[0] - impulse * mass[0], linear[1] + impulse * mass[1]];
        // Subtracting A's torque instead would give some zeroes the other sign.
        self.angular = [
            angular[0] + moment[0] * impulse.cross(arms[0]),
            angular[1] + moment[1] * arms[1].cross(impulse),
        ];
    }

    /// Goes back to `before` in the lanes that are not `kept`.
    #[inline(always)]
    pub fn keep(&mut self, kept: L::Mask, before: &Self) {
        for side in 0..2 {
            self.linear[side] = Vects::select(kept, self.linear[side], before.linear[side]);
            self.angular[side] = L::select(kept, self.angular[side], before.angular[side]);
        }
    }
}

/// All that the solver changes in the bodies of a batch.
#[derive(Clone, Copy)]
pub struct Bodies<L> {
    pub velocity: Ends<L>,
    pub drift: Ends<L>,
}

impl<L: Lanes> Bodies<L> {
    #[inline(always)]
    pub fn load<T>(motions: &[Motion], batch: &[Place<T>]) -> Self {
        let (a, b) = (Self::load_side(motions, batch, 0), Self::load_side(motions, batch, 1));
        Self {
            velocity: Ends { linear: [a.0, b.0], angular: [a.2[0], b.2[0]] },
            drift: Ends { linear: [a.1, b.1], angular: [a.2[1], b.2[1]] },
        }
    }

    #[inline(always)]
    fn load_side<T>(
        motions: &[Motion],
        batch: &[Place<T>],
        side: usize,
    ) -> (Vects<L>, Vects<L>, [L; 2]) {
        let motion = |lane: usize| &motions[batch[lane].seats[side] as usize];
        let [x, y] = L::gather_pairs(|lane| motion(lane).velocity);
        let drift = L::gather_pairs(|lane| motion(lane).drift);
        let spins = L::gather_pairs(|lane| motion(lane).spins);
        (Vects { x, y }, Vects { x: drift[0], y: drift[1] }, spins)
    }

    /// Without `DRIFTED`, the linear drift is taken to be as it was.
    #[inline(always)]
    pub fn store<const DRIFTED: bool, T>(&self, motions: &mut [Motion], batch: &[Place<T>]) {
        self.store_side::<DRIFTED, T>(motions, batch, 0);
        self.store_side::<DRIFTED, T>(motions, batch, 1);
    }

    #[inline(always)]
    fn store_side<const DRIFTED: bool, T>(
        &self,
        motions: &mut [Motion],
        batch: &[Place<T>],
        side: usize,
    ) {
        let seat = |lane: usize| batch[lane].seats[side] as usize;
        let (velocity, drift) = (self.velocity.linear[side], self.drift.linear[side]);
        let spins = [self.velocity.angular[side], self.drift.angular[side]];
        L::scatter_pairs([velocity.x, velocity.y], |lane, new| motions[seat(lane)].velocity = new);
        L::scatter_pairs(spins, |lane, new| motions[seat(lane)].spins = new);
        if DRIFTED {
            L::scatter_pairs([drift.x, drift.y], |lane, new| motions[seat(lane)].drift = new);
        }
    }
}
