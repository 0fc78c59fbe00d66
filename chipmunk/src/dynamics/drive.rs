//! A spring, a motor and limits on the one way in which a joint is free to move.

use super::lanewise::lanewise;
use super::row::{Axis, Coordinate, Law};
use super::softness::Tuning;
use super::{Ends, Inverses, Lanes};
use crate::data::{ConstraintDef, JointLimits, JointMotor, JointSpring};
use crate::math;

/// A motor that a limit has slowed to this share of its speed has arrived, and lets its bodies sleep.
const ARRIVED: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct DriveSettings {
    pub limits: JointLimits,
    pub motor: JointMotor,
    pub spring: JointSpring,
}

impl DriveSettings {
    pub fn new(def: &ConstraintDef, default_spring: JointSpring) -> Self {
        Self {
            limits: def.limits.unwrap_or(JointLimits::NONE),
            motor: def.motor.unwrap_or(JointMotor::OFF),
            spring: def.spring.unwrap_or(default_spring),
        }
    }

    pub fn describe(&self, def: &mut ConstraintDef) {
        (def.limits, def.motor, def.spring) =
            (Some(self.limits), Some(self.motor), Some(self.spring));
    }
}

impl JointMotor {
    #[inline]
    pub(super) fn is_running(self) -> bool {
        self.speed != 0.0 && self.max_force > 0.0
    }
}

lanewise! {
    pub struct Drive<L> {
        axis: Axis<L>,
        response: L,
        spring: Law<L>,
        motor: Law<L>,
        /// Its push is the lower limit's. One total serves both, with either sign.
        limits: Law<L>,
        upper_push: L,
    }
}

impl Drive<f64> {
    /// `free` is what the rest of the joint leaves of `plain`. Also tells whether the motor runs.
    #[inline]
    pub fn new(
        &DriveSettings { limits, motor, mut spring }: &DriveSettings,
        [plain, free]: [Coordinate; 2],
        inverses: &Inverses<f64>,
        tuning: &Tuning,
    ) -> (Self, bool) {
        let used = free.or_plain(plain, tuning);
        let (response, mass, most) =
            (used.response(inverses), used.mass(inverses), tuning.max_impulse());
        if tuning.max_force < f64::INFINITY {
            // The spring keeps the stiffness and damping that suit the mass that it really moves.
            let scale = (response * free.mass(inverses)).sqrt();
            (spring.frequency, spring.damping_ratio) =
                (spring.frequency * scale, spring.damping_ratio * scale);
        }

        // A limit lets the joint come right up to it within the step, rather than wait for it to pass.
        let room = [used.position - limits.min, limits.max - used.position];
        let overshoot = math::min(math::min(room[0], room[1]), 0.0);
        let (softness, correction) = (tuning.rigid(overshoot), tuning.correction_of(overshoot));
        let [down, up] =
            room.map(|room| if room > 0.0 { room } else { room * correction } / tuning.dt);
        let stop = Law::new(mass, 0.0, softness, most);

        // A motor that pressed on against a limit would wind both totals up without end.
        let speed = math::clamp(motor.speed, -down, up);
        let drive = Self {
            axis: used.axis,
            response,
            spring: Law::new(mass, used.position - spring.target, tuning.spring(spring), most),
            motor: Law::motor(mass, speed, motor.max_force, tuning),
            limits: Law { push: stop.mass * -down, ..stop },
            upper_push: stop.mass * up,
        };
        (drive, motor.is_running() && speed / motor.speed > ARRIVED)
    }
}

/// Its totals are the spring's, the motor's and the limits'.
impl<L: Lanes> Drive<L> {
    #[inline(always)]
    pub fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        totals: &mut [L; 3],
        scale: L,
    ) {
        *totals = [totals[0] * scale, totals[1] * scale, totals[2] * scale];
        self.axis.push(ends, inverses, totals[0] + totals[1] + totals[2]);
    }

    /// The limits come last, and so have the last word.
    #[inline(always)]
    pub fn iterate(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        [spring, motor, limits]: &mut [L; 3],
    ) {
        let (speed, zero) = (self.axis.speed(ends), L::zero());
        let change = self.spring.answer(speed, spring);
        let change = change + self.motor.answer(speed + change * self.response, motor);
        let resisted = self.limits.resist(speed + change * self.response, *limits);
        let wanted =
            (resisted + self.limits.push).max(zero) + (resisted + self.upper_push).min(zero);
        self.axis.push(ends, inverses, change + self.limits.settle(wanted, limits));
    }
}
