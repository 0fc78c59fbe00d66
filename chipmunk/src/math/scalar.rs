//! Scalar functions, which differ from the standard library's on NaN and signed zeros.

/// The greater number. Unlike [`f64::max`], it gives `b` if either is NaN or both are zeros.
#[doc(alias = "cpfmax")]
#[inline]
#[must_use]
pub const fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The lesser number. Unlike [`f64::min`], it gives `b` if either is NaN or both are zeros.
#[doc(alias = "cpfmin")]
#[inline]
#[must_use]
pub const fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The magnitude. Unlike [`f64::abs`], it keeps the sign of a zero.
#[doc(alias = "cpfabs")]
#[inline]
#[must_use]
pub const fn abs(value: f64) -> f64 {
    if value < 0.0 { -value } else { value }
}

/// `value` kept within `low..=high`. NaN becomes `low`, and `high` wins if the bounds are reversed.
#[doc(alias = "cpfclamp")]
#[inline]
#[must_use]
pub const fn clamp(value: f64, low: f64, high: f64) -> f64 {
    min(max(value, low), high)
}

/// `value` kept within `0.0..=1.0`. NaN becomes 1.
#[doc(alias = "cpfclamp01")]
#[inline]
#[must_use]
pub const fn clamp01(value: f64) -> f64 {
    max(0.0, min(value, 1.0))
}

/// The number a fraction `t` of the way from `from` to `to`.
#[doc(alias = "cpflerp")]
#[inline]
#[must_use]
pub const fn lerp(from: f64, to: f64, t: f64) -> f64 {
    from * (1.0 - t) + to * t
}

/// `from` moved towards `to` by at most `max_step`.
#[doc(alias = "cpflerpconst")]
#[inline]
#[must_use]
pub const fn lerp_const(from: f64, to: f64, max_step: f64) -> f64 {
    from + clamp(to - from, -max_step, max_step)
}
