//! Two lanes on 64-bit Arm.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Lanes, instructions};

#[derive(Clone, Copy)]
pub struct Neon(float64x2_t);

#[derive(Clone, Copy)]
pub struct Mask(uint64x2_t);

instructions! {
    Neon:
    Add { fn add(self, other: Self) -> Self { Self(vaddq_f64(self.0, other.0)) } }
    Sub { fn sub(self, other: Self) -> Self { Self(vsubq_f64(self.0, other.0)) } }
    Mul { fn mul(self, other: Self) -> Self { Self(vmulq_f64(self.0, other.0)) } }
    Div { fn div(self, other: Self) -> Self { Self(vdivq_f64(self.0, other.0)) } }
    Neg { fn neg(self) -> Self { Self(vnegq_f64(self.0)) } }
}

instructions! {
    Mask:
    BitAnd { fn bitand(self, other: Self) -> Self { Self(vandq_u64(self.0, other.0)) } }
    BitOr { fn bitor(self, other: Self) -> Self { Self(vorrq_u64(self.0, other.0)) } }
    Not { fn not(self) -> Self { Self(veorq_u64(self.0, vdupq_n_u64(!0))) } }
}

// Arm's own minimum and maximum treat zeroes and NaN otherwise than C's comparisons do.
impl Lanes for Neon {
    const WIDTH: usize = 2;
    type Mask = Mask;

    instructions! {
        fn splat(value: f64) -> Self { Self(vdupq_n_f64(value)) }
        fn lane(self, index: usize) -> f64 { transmute::<float64x2_t, [f64; 2]>(self.0)[index] }
        fn sqrt(self) -> Self { Self(vsqrtq_f64(self.0)) }
        fn lt(self, other: Self) -> Mask { Mask(vcltq_f64(self.0, other.0)) }
        fn le(self, other: Self) -> Mask { Mask(vcleq_f64(self.0, other.0)) }
        fn eq(self, other: Self) -> Mask { Mask(vceqq_f64(self.0, other.0)) }
        fn select(mask: Mask, yes: Self, no: Self) -> Self { Self(vbslq_f64(mask.0, yes.0, no.0)) }

        fn bits(mask: Mask) -> u32 {
            (vgetq_lane_u64::<0>(mask.0) & 1 | vgetq_lane_u64::<1>(mask.0) & 2) as u32
        }

        fn gather(lane: impl Fn(usize) -> f64) -> Self {
            Self(transmute::<[f64; 2], float64x2_t>([lane(0), lane(1)]))
        }

        fn gather_pairs(lane: impl Fn(usize) -> [f64; 2]) -> [Self; 2] {
            let [even, odd] = transmute::<[[f64; 2]; 2], [float64x2_t; 2]>([lane(0), lane(1)]);
            [Self(vzip1q_f64(even, odd)), Self(vzip2q_f64(even, odd))]
        }

        fn scatter_pairs([x, y]: [Self; 2], mut lane: impl FnMut(usize, [f64; 2])) {
            lane(0, transmute::<float64x2_t, [f64; 2]>(vzip1q_f64(x.0, y.0)));
            lane(1, transmute::<float64x2_t, [f64; 2]>(vzip2q_f64(x.0, y.0)));
        }
    }
}
