//! Functions whose last bit differs between maths libraries, taken from the one that Chipmunk calls.

use chipmunk_sys::private as c;

use super::Vect;

#[inline]
pub(super) fn cos_sin(angle: f64) -> Vect {
    // SAFETY: a pure function, defined for every number.
    Vect::from_c(unsafe { c::cprs_for_angle(angle) })
}

#[inline]
pub(super) fn sin(x: f64) -> f64 {
    // SAFETY: a pure function, defined for every number.
    unsafe { c::cprs_sin(x) }
}

#[inline]
pub(super) fn acos(x: f64) -> f64 {
    // SAFETY: a pure function, defined for every number.
    unsafe { c::cprs_acos(x) }
}

#[inline]
pub(super) fn atan2(y: f64, x: f64) -> f64 {
    // SAFETY: a pure function, defined for every number.
    unsafe { c::cprs_atan2(y, x) }
}

#[inline]
pub(crate) fn pow(base: f64, exponent: f64) -> f64 {
    // SAFETY: a pure function, defined for every number.
    unsafe { c::cprs_pow(base, exponent) }
}
