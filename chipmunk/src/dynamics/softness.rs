//! How the joints that we add to C yield.
//!
//! A rigid chain whose solver starts from the last step's impulses, and stops before it has
//! converged, feeds its own swings until it flies apart. So every row of these joints is a spring
//! and a damper, and even a rigid one is only as stiff as the iterations can hold.

use std::f64::consts::TAU;

use crate::data::JointSpring;
use crate::math;

/// The most that (ω·dt)² may be for each iteration. A total lags `damping / iterations` steps behind
/// the motion, and damping leads it by `damping / (ω·dt)²`, so beyond 1 a long chain gains energy.
const STIFFNESS_PER_ITERATION: f64 = 0.8;

/// What a joint's equation depends on, besides the joint and its bodies.
#[derive(Clone, Copy)]
pub struct Tuning {
    pub dt: f64,
    pub iterations: f64,
    /// The share of an error that a step corrects.
    pub correction: f64,
    pub max_bias: f64,
    pub max_force: f64,
}

/// A spring and a damper, as shares of the impulse that would stop a motion dead.
#[derive(Clone, Copy)]
pub struct Softness {
    /// Of its total, what a row gives back in each iteration.
    pub leak: f64,
    /// The speed that it asks for, for each unit of error.
    pub rate: f64,
}

impl Softness {
    pub const NONE: Self = Self { leak: 0.0, rate: 0.0 };

    /// Of the speed, what a row takes away in each iteration.
    #[inline]
    pub fn share(self) -> f64 {
        1.0 - self.leak
    }
}

impl Tuning {
    /// For where only the directions of an equation matter.
    pub fn nominal(max_force: f64) -> Self {
        Self { dt: 1.0, iterations: 1.0, correction: 0.0, max_bias: 0.0, max_force }
    }

    #[inline]
    pub fn max_impulse(&self) -> f64 {
        self.max_force * self.dt
    }

    #[inline]
    fn stiffest(&self) -> f64 {
        STIFFNESS_PER_ITERATION * self.iterations
    }

    /// The share of this error that the step corrects.
    #[inline]
    pub fn correction_of(&self, error: f64) -> f64 {
        let (share, most) = (math::clamp01(self.correction), self.max_bias * self.dt);
        if share * error.abs() > most { most / error.abs() } else { share }
    }

    /// The stiffest that is stable, and so damped that it corrects as C's joints do.
    #[inline]
    pub fn rigid(&self, error: f64) -> Softness {
        let correction = self.correction_of(error);
        let leak = correction / (correction + self.stiffest());
        Softness { leak, rate: (1.0 - leak) * correction / self.dt }
    }

    #[inline]
    pub fn spring(&self, JointSpring { frequency, damping_ratio, .. }: JointSpring) -> Softness {
        if frequency == 0.0 {
            return Softness { leak: 1.0, rate: 0.0 };
        }
        let phase = math::min(TAU * frequency * self.dt, self.stiffest().sqrt());
        let stiffness = phase * phase;
        // A slow spring keeps its energy. One that the step can hardly follow must be implicit.
        let damping = math::max(2.0 * phase * damping_ratio, stiffness * math::min(stiffness, 1.0));
        let leak = 1.0 / (1.0 + damping);
        Softness { leak, rate: stiffness * leak / self.dt }
    }
}
