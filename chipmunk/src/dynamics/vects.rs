//! A vector in each lane, with the arithmetic of [`Vect`].

use std::ops::{Add, Mul, Neg, Sub};

use chipmunk_sys::cpVect;

use super::Lanes;
use crate::math::Vect;

#[derive(Clone, Copy)]
pub struct Vects<L> {
    pub x: L,
    pub y: L,
}

impl<L: Lanes> Vects<L> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self { x: L::zero(), y: L::zero() }
    }

    #[inline(always)]
    pub fn gather(lane: impl Fn(usize) -> cpVect) -> Self {
        let [x, y] = L::gather_pairs(
            #[inline(always)]
            |index| {
                let cpVect { x, y } = lane(index);
                [x, y]
            },
        );
        Self { x, y }
    }

    #[inline(always)]
    pub fn lane(self, index: usize) -> cpVect {
        cpVect { x: self.x.lane(index), y: self.y.lane(index) }
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self { x: L::select(mask, yes.x, no.x), y: L::select(mask, yes.y, no.y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> L {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// `along` times this vector, plus `across` times its perpendicular.
    #[inline(always)]
    pub fn combine(self, along: L, across: L) -> Self {
        Self { x: self.x * along - self.y * across, y: self.x * across + self.y * along }
    }

    #[inline(always)]
    pub fn length(self) -> L {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * (L::one() / (self.length() + L::splat(f64::MIN_POSITIVE)))
    }

    #[inline(always)]
    pub fn clamp(self, max_length: L) -> Self {
        let long = (max_length * max_length).lt(self.dot(self));
        if L::any(long) { Self::select(long, self.normalize() * max_length, self) } else { self }
    }
}

impl From<Vect> for Vects<f64> {
    #[inline]
    fn from(Vect { x, y }: Vect) -> Self {
        Self { x, y }
    }
}

impl Vects<f64> {
    #[inline]
    pub fn to_vect(self) -> Vect {
        Vect { x: self.x, y: self.y }
    }
}

impl<L: Lanes> Add for Vects<L> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<L: Lanes> Sub for Vects<L> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<L: Lanes> Mul<L> for Vects<L> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: L) -> Self {
        Self { x: self.x * scale, y: self.y * scale }
    }
}

impl<L: Lanes> Neg for Vects<L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}
