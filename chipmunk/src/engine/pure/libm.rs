//! Functions whose last bit differs between maths libraries, taken from the one that Chipmunk calls.

use chipmunk_sys::private as c;

#[inline]
pub(crate) fn cos_sin(angle: f64) -> [f64; 2] {
    // SAFETY: a pure function, defined for every number.
    let unit = unsafe { c::cprs_for_angle(angle) };
    [unit.x, unit.y]
}

#[inline]
pub(crate) fn sin(x: f64) -> f64 {
    // SAFETY: a pure function, defined for every number.
    unsafe { c::cprs_sin(x) }
}

#[inline]
pub(crate) fn acos(x: f64) -> f64 {
    // SAFETY: a pure function, defined for every number.
    unsafe { c::cprs_acos(x) }
}

#[inline]
pub(crate) fn atan2(y: f64, x: f64) -> f64 {
    // SAFETY: a pure function, defined for every number.
    unsafe { c::cprs_atan2(y, x) }
}

#[inline]
pub(crate) fn pow(base: f64, exponent: f64) -> f64 {
    // SAFETY: a pure function, defined for every number.
    unsafe { c::cprs_pow(base, exponent) }
}
