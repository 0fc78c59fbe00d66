//! The ratchet.

use super::kind::kind;
use crate::check::Rule;
use crate::data::{ConstraintDef, Joint};
use crate::engine::RatchetJoint;
use crate::error::{Error, Subject};

impl ConstraintDef {
    /// A socket wrench with teeth `ratchet` apart, the first at `phase`.
    #[doc(alias = "cpRatchetJointNew")]
    #[must_use]
    pub fn ratchet(phase: f64, ratchet: f64) -> Self {
        Joint::Ratchet { phase, ratchet, angle: None }.into()
    }
}

pub(super) fn check(
    def: Subject,
    phase: f64,
    ratchet: f64,
    angle: Option<f64>,
) -> Result<(), Error> {
    def.number("phase", phase, Rule::Finite)?;
    def.number("ratchet", ratchet, Rule::Invertible)?;
    def.number("angle", angle.unwrap_or(0.0), Rule::Finite)?;
    Ok(())
}

kind! {
    RatchetJoint("cpConstraintIsRatchetJoint") by as_ratchet, as_ratchet_mut;

    /// The angle of the tooth that it last passed, in radians.
    ["cpRatchetJointGetAngle", "cpRatchetJointSetAngle"]
    angle, set_angle: f64, Finite;

    /// The angle of the first tooth, in radians.
    ["cpRatchetJointGetPhase", "cpRatchetJointSetPhase"]
    phase, set_phase: f64, Finite;

    /// The angle between teeth, in radians. Its sign picks the free direction.
    ["cpRatchetJointGetRatchet", "cpRatchetJointSetRatchet"]
    ratchet, set_ratchet: f64, Invertible;
}
