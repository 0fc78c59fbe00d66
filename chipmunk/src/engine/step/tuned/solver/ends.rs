//! The two bodies of each contact or joint in a batch.

use super::motions::{BIAS, INVERSES, SPINS, Start, VELOCITY};
use super::schedule::Place;
use crate::engine::step::tuned::lanes::{Lanes, MAX_WIDTH, Vects};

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
    pub fn load<T>(motions: &[f64], batch: &[Place<T>]) -> Self {
        let [a, b] = load(motions, starts_of::<L, T>(batch), INVERSES);
        Self { mass: [a.x, b.x], moment: [a.y, b.y] }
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
    pub bias: Ends<L>,
}

impl<L: Lanes> Bodies<L> {
    #[inline(always)]
    pub fn load<T>(motions: &[f64], batch: &[Place<T>]) -> Self {
        let starts = starts_of::<L, T>(batch);
        let [a, b] = load(motions, starts, SPINS);
        Self {
            velocity: Ends { linear: load(motions, starts, VELOCITY), angular: [a.x, b.x] },
            bias: Ends { linear: load(motions, starts, BIAS), angular: [a.y, b.y] },
        }
    }

    #[inline(always)]
    pub fn store<T>(&self, motions: &mut [f64], batch: &[Place<T>]) {
        let starts = starts_of::<L, T>(batch);
        self.store_velocities(motions, batch);
        store(motions, starts, BIAS, self.bias.linear);
    }

    /// For when the bias velocity has not changed.
    #[inline(always)]
    pub fn store_velocities<T>(&self, motions: &mut [f64], batch: &[Place<T>]) {
        let ([a, b], bias) = (self.velocity.angular, self.bias.angular);
        let starts = starts_of::<L, T>(batch);
        store(motions, starts, VELOCITY, self.velocity.linear);
        store(motions, starts, SPINS, [Vects { x: a, y: bias[0] }, Vects { x: b, y: bias[1] }]);
    }
}

/// The solver bodies of each lane, copied so that the compiler checks their bounds only once.
type Starts = [[Start; 2]; MAX_WIDTH];

#[inline(always)]
fn starts_of<L: Lanes, T>(batch: &[Place<T>]) -> Starts {
    let mut starts = Starts::default();
    for lane in 0..L::WIDTH {
        starts[lane] = [batch[lane].starts[0], batch[lane].starts[1]];
    }
    starts
}

/// One pair of numbers from each A, and from each B.
#[inline(always)]
fn load<L: Lanes>(motions: &[f64], starts: Starts, pair: usize) -> [Vects<L>; 2] {
    let a = L::gather_pairs(|lane| starts[lane][0].pair(motions, pair));
    let b = L::gather_pairs(|lane| starts[lane][1].pair(motions, pair));
    [Vects { x: a[0], y: a[1] }, Vects { x: b[0], y: b[1] }]
}

#[inline(always)]
fn store<L: Lanes>(motions: &mut [f64], starts: Starts, pair: usize, [a, b]: [Vects<L>; 2]) {
    L::scatter_pairs([a.x, a.y], |lane, new| starts[lane][0].set_pair(motions, pair, new));
    L::scatter_pairs([b.x, b.y], |lane, new| starts[lane][1].set_pair(motions, pair, new));
}
