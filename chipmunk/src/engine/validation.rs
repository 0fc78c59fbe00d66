//! Whether bodies and their joints can be simulated. C checks this only in debug builds.

use super::memory::{BodyPtr, ConstraintPtr};
use crate::error::Error;

#[inline]
pub fn is_finite(body: BodyPtr) -> bool {
    let (p, v, bias) = (body.p, body.v, body.v_bias);
    // Zero times a number is zero, unless the number is not finite.
    let zero = |numbers: [f64; 3]| numbers.map(|number| number * 0.0).into_iter().sum::<f64>();
    zero([p.x, p.y, body.a]) + zero([v.x, v.y, body.w]) + zero([bias.x, bias.y, body.w_bias]) == 0.0
}

/// Finite arguments can still overflow. The next step then refuses before the damage spreads.
#[inline]
pub fn note_overflow(body: BodyPtr) {
    if !is_finite(body) {
        body.world().unvalidated.insert(body.id().into());
    }
}

fn check_inertia(body: BodyPtr, mass: f64, moment: f64) -> Result<(), Error> {
    if [mass, moment].iter().all(|inertia| (1.0 / inertia).is_finite()) {
        Ok(())
    } else {
        Err(Error::Massless { body: body.id(), mass, moment })
    }
}

fn check_joint(joint: ConstraintPtr, moment_of: impl Fn(BodyPtr) -> f64) -> Result<(), Error> {
    let yields = |body: BodyPtr| {
        body.is_dynamic() && (!joint.kind().is_angular() || moment_of(body).is_finite())
    };
    let mut pushed = joint.bodies().into_iter().skip(joint.kind().is_one_sided().into());
    if pushed.any(yields) { Ok(()) } else { Err(Error::Unsolvable(joint.id())) }
}

pub fn check_constraint(joint: ConstraintPtr) -> Result<(), Error> {
    check_joint(joint, |body| body.i)
}

/// Checks the body and its joints as if it had this mass and moment.
fn check_with(body: BodyPtr, mass: f64, moment: f64) -> Result<(), Error> {
    check_inertia(body, mass, moment)?;
    if moment.is_finite() {
        return Ok(());
    }
    body.constraints()
        .try_for_each(|joint| check_joint(joint, |end| if end == body { moment } else { end.i }))
}

pub fn check_body(body: BodyPtr) -> Result<(), Error> {
    check_with(body, body.m, body.i)?;
    if is_finite(body) { Ok(()) } else { Err(Error::Diverged(body.id())) }
}

/// Has the next step look at the body again if it could not be simulated now.
pub fn watch_body(body: BodyPtr) {
    if check_body(body).is_err() {
        body.world().unvalidated.insert(body.id().into());
    }
}

/// Lets a body take on a mass and moment. Between steps any will do, and the next step looks
/// again; in a callback there is no later chance.
pub fn admit_inertia(body: BodyPtr, mass: f64, moment: f64) -> Result<(), Error> {
    let verdict = if body.is_attached() { check_with(body, mass, moment) } else { Ok(()) };
    if verdict.is_err() && !body.world().is_locked() {
        body.world().unvalidated.insert(body.id().into());
        return Ok(());
    }
    verdict
}
