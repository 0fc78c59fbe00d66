//! The groove joint.

use super::kind::kind;
use crate::check::{OrPanic, Rule};
use crate::data::{ConstraintDef, Joint};
use crate::engine::GrooveJoint;
use crate::error::{Error, Subject};
use crate::math::Vect;

impl ConstraintDef {
    /// A rail on the first body, along which an anchor of the second slides.
    #[doc(alias = "cpGrooveJointNew")]
    #[must_use]
    pub fn groove(
        groove_a: impl Into<Vect>,
        groove_b: impl Into<Vect>,
        anchor_b: impl Into<Vect>,
    ) -> Self {
        Joint::Groove {
            groove_a: groove_a.into(),
            groove_b: groove_b.into(),
            anchor_b: anchor_b.into(),
        }
        .into()
    }
}

pub(super) fn check(
    def: Subject,
    groove_a: Vect,
    groove_b: Vect,
    anchor_b: Vect,
) -> Result<(), Error> {
    check_ends(def, groove_a, groove_b)?;
    def.vect("anchor_b", anchor_b)?;
    Ok(())
}

fn check_ends(subject: Subject, a: Vect, b: Vect) -> Result<(), Error> {
    let length = subject.vect("groove_a", a)?.dist(subject.vect("groove_b", b)?);
    subject.number("the length of the groove", length, Rule::Positive).map(drop)
}

kind! {
    GrooveJoint("cpConstraintIsGrooveJoint") by as_groove, as_groove_mut;

    /// The anchor on the second body, in its coordinates.
    ["cpGrooveJointGetAnchorB", "cpGrooveJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect;
}

impl GrooveJoint {
    /// One end of the groove, in the first body's coordinates.
    #[doc(alias = "cpGrooveJointGetGrooveA")]
    #[must_use]
    pub fn groove_a(&self) -> Vect {
        self.raw.groove_a()
    }

    /// The other end of the groove.
    #[doc(alias = "cpGrooveJointGetGrooveB")]
    #[must_use]
    pub fn groove_b(&self) -> Vect {
        self.raw.groove_b()
    }

    /// Moves both ends of the groove, and wakes both bodies.
    ///
    /// # Panics
    ///
    /// Unless the ends are finite and apart.
    #[doc(alias = "cpGrooveJointSetGrooveA", alias = "cpGrooveJointSetGrooveB")]
    #[track_caller]
    pub fn set_groove(&mut self, groove_a: impl Into<Vect>, groove_b: impl Into<Vect>) {
        let (a, b) = (groove_a.into(), groove_b.into());
        check_ends(self.subject(), a, b).or_panic();
        self.raw.set_groove(a, b);
    }
}
