//! Two lanes on WebAssembly, where the build enables `simd128`.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{Lanes, instructions};

#[derive(Clone, Copy)]
pub struct Simd128(v128);

instructions! {
    Simd128:
    Add { fn add(self, other: Self) -> Self { Self(f64x2_add(self.0, other.0)) } }
    Sub { fn sub(self, other: Self) -> Self { Self(f64x2_sub(self.0, other.0)) } }
    Mul { fn mul(self, other: Self) -> Self { Self(f64x2_mul(self.0, other.0)) } }
    Div { fn div(self, other: Self) -> Self { Self(f64x2_div(self.0, other.0)) } }
    Neg { fn neg(self) -> Self { Self(f64x2_neg(self.0)) } }
    BitAnd { fn bitand(self, other: Self) -> Self { Self(v128_and(self.0, other.0)) } }
    BitOr { fn bitor(self, other: Self) -> Self { Self(v128_or(self.0, other.0)) } }
    Not { fn not(self) -> Self { Self(v128_not(self.0)) } }
}

impl Lanes for Simd128 {
    const WIDTH: usize = 2;
    type Mask = Self;

    instructions! {
        fn splat(value: f64) -> Self { Self(f64x2_splat(value)) }
        fn gather(lane: impl Fn(usize) -> f64) -> Self { Self(f64x2(lane(0), lane(1))) }
        fn lane(self, index: usize) -> f64 { transmute::<v128, [f64; 2]>(self.0)[index] }
        fn sqrt(self) -> Self { Self(f64x2_sqrt(self.0)) }
        // In these two, the first operand wins a tie and a NaN.
        fn min(self, other: Self) -> Self { Self(f64x2_pmin(other.0, self.0)) }
        fn max(self, other: Self) -> Self { Self(f64x2_pmax(other.0, self.0)) }
        fn lt(self, other: Self) -> Self { Self(f64x2_lt(self.0, other.0)) }
        fn le(self, other: Self) -> Self { Self(f64x2_le(self.0, other.0)) }
        fn eq(self, other: Self) -> Self { Self(f64x2_eq(self.0, other.0)) }
        fn select(mask: Self, yes: Self, no: Self) -> Self { Self(v128_bitselect(yes.0, no.0, mask.0)) }
        fn bits(mask: Self) -> u32 { i64x2_bitmask(mask.0).into() }

        fn gather_pairs(lane: impl Fn(usize) -> [f64; 2]) -> [Self; 2] {
            let [even, odd] = transmute::<[[f64; 2]; 2], [v128; 2]>([lane(0), lane(1)]);
            [Self(i64x2_shuffle::<0, 2>(even, odd)), Self(i64x2_shuffle::<1, 3>(even, odd))]
        }

        fn scatter_pairs([x, y]: [Self; 2], mut lane: impl FnMut(usize, [f64; 2])) {
            lane(0, transmute::<v128, [f64; 2]>(i64x2_shuffle::<0, 2>(x.0, y.0)));
            lane(1, transmute::<v128, [f64; 2]>(i64x2_shuffle::<1, 3>(x.0, y.0)));
        }
    }
}
