//! Operators on vectors.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{Vect, vect};

impl Add for Vect {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        vect(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vect {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        vect(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vect {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        vect(-self.x, -self.y)
    }
}

impl Mul<f64> for Vect {
    type Output = Self;

    #[inline]
    fn mul(self, scale: f64) -> Self {
        vect(self.x * scale, self.y * scale)
    }
}

impl Mul<Vect> for f64 {
    type Output = Vect;

    #[inline]
    fn mul(self, vector: Vect) -> Vect {
        vector * self
    }
}

/// Divides each component. C has no such function: it writes `v * (1.0 / divisor)`, which can round differently.
impl Div<f64> for Vect {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f64) -> Self {
        vect(self.x / divisor, self.y / divisor)
    }
}

macro_rules! assign_through {
    ($($trait:ident::$method:ident($operand:ty) => $operator:tt;)*) => {$(
        impl $trait<$operand> for Vect {
            #[inline]
            fn $method(&mut self, operand: $operand) {
                *self = *self $operator operand;
            }
        }
    )*};
}

assign_through! {
    AddAssign::add_assign(Vect) => +;
    SubAssign::sub_assign(Vect) => -;
    MulAssign::mul_assign(f64) => *;
    DivAssign::div_assign(f64) => /;
}

impl Sum for Vect {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Vect {
    fn sum<I: Iterator<Item = &'a Self>>(vectors: I) -> Self {
        vectors.copied().sum()
    }
}
