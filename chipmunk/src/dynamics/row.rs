//! One degree of freedom between two bodies, and a law that holds it.

use super::lanewise::lanewise;
use super::softness::{Softness, Tuning};
use super::{Ends, Inverses, Lanes, Vects};

lanewise! {
    /// A way in which two bodies move against each other: a row of the Jacobian.
    pub struct Axis<L> {
        pub direction: Vects<L>,
        pub levers: [L; 2],
    }
}

impl<L: Lanes> Axis<L> {
    #[inline(always)]
    pub fn speed(&self, Ends { linear: [a, b], angular }: &Ends<L>) -> L {
        (*b - *a).dot(self.direction) + (self.levers[1] * angular[1] - self.levers[0] * angular[0])
    }

    #[inline(always)]
    pub fn push(&self, ends: &mut Ends<L>, Inverses { mass, moment }: &Inverses<L>, impulse: L) {
        let (Ends { linear, angular }, along) = (*ends, self.direction * impulse);
        ends.linear = [linear[0] - along * mass[0], linear[1] + along * mass[1]];
        ends.angular = [
            angular[0] - self.levers[0] * moment[0] * impulse,
            angular[1] + self.levers[1] * moment[1] * impulse,
        ];
    }
}

/// Where two bodies are along an axis.
#[derive(Clone, Copy)]
pub struct Coordinate {
    pub axis: Axis<f64>,
    pub position: f64,
}

impl Coordinate {
    #[inline]
    pub fn angle(position: f64) -> Self {
        Self { axis: Axis { direction: Vects::zero(), levers: [1.0; 2] }, position }
    }

    /// The speed along it that a unit of impulse along `other` gives.
    #[inline]
    fn coupling(&self, other: &Self, Inverses { mass, moment }: &Inverses<f64>) -> f64 {
        let (own, other) = (self.axis, other.axis);
        (mass[0] + mass[1]) * own.direction.dot(other.direction)
            + moment[0] * own.levers[0] * other.levers[0]
            + moment[1] * own.levers[1] * other.levers[1]
    }

    #[inline]
    pub fn response(&self, inverses: &Inverses<f64>) -> f64 {
        self.coupling(self, inverses)
    }

    /// Zero if neither body can move that way.
    #[inline]
    pub fn mass(&self, inverses: &Inverses<f64>) -> f64 {
        let response = self.response(inverses);
        if response >= f64::MIN_POSITIVE { 1.0 / response } else { 0.0 }
    }

    /// What is left of it while `held` is held. Impulses along the two do not disturb each other,
    /// so solving one after the other solves both, and its mass is the one that a user would feel.
    #[inline]
    pub fn holding(self, held: &Self, inverses: &Inverses<f64>) -> Self {
        let share = self.coupling(held, inverses) * held.mass(inverses);
        let [a, b] = [0, 1].map(|side| self.axis.levers[side] - held.axis.levers[side] * share);
        let direction = self.axis.direction - held.axis.direction * share;
        Self {
            axis: Axis { direction, levers: [a, b] },
            position: self.position - held.position * share,
        }
    }

    /// `max_force` must cap what the bodies really get, so such a joint has its rows unmixed.
    #[inline]
    pub fn or_plain(self, plain: Self, tuning: &Tuning) -> Self {
        if tuning.max_force == f64::INFINITY { self } else { plain }
    }
}

lanewise! {
    /// How a total impulse answers a speed.
    pub struct Law<L> {
        pub mass: L,
        /// What it adds at no speed.
        pub push: L,
        pub leak: L,
        pub max_impulse: L,
    }
}

impl Law<f64> {
    #[inline]
    pub fn new(mass: f64, error: f64, softness: Softness, max_impulse: f64) -> Self {
        // Where nothing can move, nothing is carried over.
        let leak = if mass == 0.0 { 1.0 } else { softness.leak };
        Self {
            mass: mass * softness.share(),
            push: -mass * softness.rate * error,
            leak,
            max_impulse,
        }
    }

    #[inline]
    pub fn motor(mass: f64, speed: f64, max_force: f64, tuning: &Tuning) -> Self {
        let max_impulse = max_force.min(tuning.max_force) * tuning.dt;
        Self { push: mass * speed, ..Self::new(mass, 0.0, Softness::NONE, max_impulse) }
    }
}

impl<L: Lanes> Law<L> {
    /// The total that it would come to without its push.
    #[inline(always)]
    pub fn resist(&self, speed: L, total: L) -> L {
        total - self.leak * total - self.mass * speed
    }

    /// Caps the total that is `wanted`, and returns the change.
    #[inline(always)]
    pub fn settle(&self, wanted: L, total: &mut L) -> L {
        let capped = wanted.clamp(-self.max_impulse, self.max_impulse);
        capped - std::mem::replace(total, capped)
    }

    /// Returns the change of the total.
    #[inline(always)]
    pub fn answer(&self, speed: L, total: &mut L) -> L {
        self.settle(self.resist(speed, *total) + self.push, total)
    }
}

lanewise! {
    pub struct Row<L> {
        pub axis: Axis<L>,
        pub law: Law<L>,
    }
}

impl Row<f64> {
    /// Holds a coordinate at zero.
    #[inline]
    pub fn new(
        held: Coordinate,
        softness: Softness,
        inverses: &Inverses<f64>,
        tuning: &Tuning,
    ) -> Self {
        let law = Law::new(held.mass(inverses), held.position, softness, tuning.max_impulse());
        Self { axis: held.axis, law }
    }

    #[inline]
    pub fn rigid(held: Coordinate, inverses: &Inverses<f64>, tuning: &Tuning) -> Self {
        Self::new(held, tuning.rigid(held.position), inverses, tuning)
    }
}

impl<L: Lanes> Row<L> {
    #[inline(always)]
    pub fn warm_start(&self, ends: &mut Ends<L>, inverses: &Inverses<L>, total: &mut L, scale: L) {
        *total = *total * scale;
        self.axis.push(ends, inverses, *total);
    }

    #[inline(always)]
    pub fn iterate(&self, ends: &mut Ends<L>, inverses: &Inverses<L>, total: &mut L) {
        let change = self.law.answer(self.axis.speed(ends), total);
        self.axis.push(ends, inverses, change);
    }
}
