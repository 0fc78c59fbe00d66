//! The gear joint.

use super::kind::kind;
use crate::check::{OrPanic, Rule};
use crate::data::{ConstraintDef, Joint};
use crate::engine::GearJoint;
use crate::error::{Error, Subject};

impl ConstraintDef {
    /// Makes the first body turn `ratio` times as far as the second: it holds the second's angle
    /// times `ratio`, less the first's, at `phase`. With a ratio of 1 it is a servo.
    #[doc(alias = "cpGearJointNew")]
    #[must_use]
    pub fn gear(phase: f64, ratio: f64) -> Self {
        Joint::Gear { phase, ratio }.into()
    }
}

pub(super) fn check(def: Subject, phase: f64, ratio: f64) -> Result<(), Error> {
    def.number("phase", phase, Rule::Finite)?;
    def.number("ratio", ratio, Rule::Invertible)?;
    Ok(())
}

kind! {
    GearJoint("cpConstraintIsGearJoint") by as_gear, as_gear_mut;

    /// What it holds the second body's angle times the ratio, less the first's, at. In radians.
    ["cpGearJointGetPhase", "cpGearJointSetPhase"]
    phase, set_phase: f64, Finite;
}

impl GearJoint {
    /// How many turns the first body makes for each of the second.
    #[doc(alias = "cpGearJointGetRatio")]
    #[must_use]
    pub fn ratio(&self) -> f64 {
        self.raw.ratio()
    }

    /// Sets [`ratio`](Self::ratio), and wakes both bodies.
    ///
    /// # Panics
    ///
    /// Unless the ratio is finite, and not zero.
    #[doc(alias = "cpGearJointSetRatio")]
    #[track_caller]
    pub fn set_ratio(&mut self, ratio: f64) {
        self.subject().number("ratio", ratio, Rule::Invertible).or_panic();
        self.raw.set_ratio(ratio);
    }
}
