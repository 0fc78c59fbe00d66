//! The two bodies of each contact or joint in a batch.

use super::motions::{BIAS, INVERSES, SPINS, Start, VELOCITY};
use super::schedule::Place;
pub use crate::dynamics::{Arms, Ends, Inverses};
use crate::dynamics::{Lanes, MAX_WIDTH, Vects};

impl<L: Lanes> Inverses<L> {
    #[inline(always)]
    pub(super) fn load<T>(motions: &[f64], batch: &[Place<T>]) -> Self {
        let [a, b] = load(motions, starts_of::<L, T>(batch), INVERSES);
        Self { mass: [a.x, b.x], moment: [a.y, b.y] }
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
