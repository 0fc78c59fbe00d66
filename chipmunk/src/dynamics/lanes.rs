//! Several numbers side by side. Each lane rounds just as one of C's doubles does.
//!
//! Code that is generic over [`Lanes`] is `#[inline(always)]`, which is how it comes to be compiled
//! for the vector instructions that the engine switches on around it.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

pub const MAX_WIDTH: usize = 4;

pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + 'static
{
    const WIDTH: usize;
    /// A truth value for each lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// Runs `work`, which must be inlined, with this type's instructions switched on.
    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    fn splat(value: f64) -> Self;
    fn gather(lane: impl Fn(usize) -> f64) -> Self;
    /// Two gathers in one, of numbers that are neighbours in memory.
    fn gather_pairs(lane: impl Fn(usize) -> [f64; 2]) -> [Self; 2];
    fn scatter_pairs(pairs: [Self; 2], lane: impl FnMut(usize, [f64; 2]));
    fn lane(self, index: usize) -> f64;

    fn sqrt(self) -> Self;
    fn lt(self, other: Self) -> Self::Mask;
    fn le(self, other: Self) -> Self::Mask;
    fn eq(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// One bit for each lane, the first lane lowest.
    fn bits(mask: Self::Mask) -> u32;

    /// As in C, `other` wins a tie and a NaN.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(self.lt(other), self, other)
    }

    /// As in C, `other` wins a tie and a NaN.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(other.lt(self), self, other)
    }

    #[inline(always)]
    fn clamp(self, low: Self, high: Self) -> Self {
        self.max(low).min(high)
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    #[inline(always)]
    fn one() -> Self {
        Self::splat(1.0)
    }

    #[inline(always)]
    fn mask(lane: impl Fn(usize) -> bool) -> Self::Mask {
        Self::zero().lt(Self::gather(|index| f64::from(u8::from(lane(index)))))
    }

    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        Self::bits(mask) != 0
    }
}

impl Lanes for f64 {
    const WIDTH: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn splat(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn gather(lane: impl Fn(usize) -> f64) -> Self {
        lane(0)
    }

    #[inline(always)]
    fn gather_pairs(lane: impl Fn(usize) -> [f64; 2]) -> [Self; 2] {
        lane(0)
    }

    #[inline(always)]
    fn scatter_pairs(pairs: [Self; 2], mut lane: impl FnMut(usize, [f64; 2])) {
        lane(0, pairs);
    }

    #[inline(always)]
    fn lane(self, _: usize) -> f64 {
        self
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f64::sqrt(self)
    }

    #[inline(always)]
    fn lt(self, other: Self) -> bool {
        self < other
    }

    #[inline(always)]
    fn le(self, other: Self) -> bool {
        self <= other
    }

    #[inline(always)]
    fn eq(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        mask.into()
    }
}
