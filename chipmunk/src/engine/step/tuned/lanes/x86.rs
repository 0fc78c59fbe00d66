//! Two and four lanes on x86-64.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Lanes, instructions};

#[derive(Clone, Copy)]
pub struct Sse2(__m128d);

#[derive(Clone, Copy)]
pub struct Avx2(__m256d);

instructions! {
    Sse2:
    Add { fn add(self, other: Self) -> Self { Self(_mm_add_pd(self.0, other.0)) } }
    Sub { fn sub(self, other: Self) -> Self { Self(_mm_sub_pd(self.0, other.0)) } }
    Mul { fn mul(self, other: Self) -> Self { Self(_mm_mul_pd(self.0, other.0)) } }
    Div { fn div(self, other: Self) -> Self { Self(_mm_div_pd(self.0, other.0)) } }
    Neg { fn neg(self) -> Self { Self(_mm_xor_pd(self.0, _mm_set1_pd(-0.0))) } }
    BitAnd { fn bitand(self, other: Self) -> Self { Self(_mm_and_pd(self.0, other.0)) } }
    BitOr { fn bitor(self, other: Self) -> Self { Self(_mm_or_pd(self.0, other.0)) } }
    Not { fn not(self) -> Self { Self(_mm_xor_pd(self.0, _mm_set1_pd(f64::from_bits(!0)))) } }
}

instructions! {
    Avx2:
    Add { fn add(self, other: Self) -> Self { Self(_mm256_add_pd(self.0, other.0)) } }
    Sub { fn sub(self, other: Self) -> Self { Self(_mm256_sub_pd(self.0, other.0)) } }
    Mul { fn mul(self, other: Self) -> Self { Self(_mm256_mul_pd(self.0, other.0)) } }
    Div { fn div(self, other: Self) -> Self { Self(_mm256_div_pd(self.0, other.0)) } }
    Neg { fn neg(self) -> Self { Self(_mm256_xor_pd(self.0, _mm256_set1_pd(-0.0))) } }
    BitAnd { fn bitand(self, other: Self) -> Self { Self(_mm256_and_pd(self.0, other.0)) } }
    BitOr { fn bitor(self, other: Self) -> Self { Self(_mm256_or_pd(self.0, other.0)) } }
    Not { fn not(self) -> Self { Self(_mm256_xor_pd(self.0, _mm256_set1_pd(f64::from_bits(!0)))) } }
}

impl Lanes for Sse2 {
    const WIDTH: usize = 2;
    type Mask = Self;

    instructions! {
        fn splat(value: f64) -> Self { Self(_mm_set1_pd(value)) }
        fn gather(lane: impl Fn(usize) -> f64) -> Self { Self(_mm_setr_pd(lane(0), lane(1))) }
        fn lane(self, index: usize) -> f64 { transmute::<__m128d, [f64; 2]>(self.0)[index] }
        fn sqrt(self) -> Self { Self(_mm_sqrt_pd(self.0)) }
        fn min(self, other: Self) -> Self { Self(_mm_min_pd(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm_max_pd(self.0, other.0)) }
        fn lt(self, other: Self) -> Self { Self(_mm_cmplt_pd(self.0, other.0)) }
        fn le(self, other: Self) -> Self { Self(_mm_cmple_pd(self.0, other.0)) }
        fn eq(self, other: Self) -> Self { Self(_mm_cmpeq_pd(self.0, other.0)) }
        fn bits(mask: Self) -> u32 { _mm_movemask_pd(mask.0) as u32 }

        fn select(mask: Self, yes: Self, no: Self) -> Self {
            mask & yes | Self(_mm_andnot_pd(mask.0, no.0))
        }

        fn gather_pairs(lane: impl Fn(usize) -> [f64; 2]) -> [Self; 2] {
            let [even, odd] = transmute::<[[f64; 2]; 2], [__m128d; 2]>([lane(0), lane(1)]);
            [Self(_mm_unpacklo_pd(even, odd)), Self(_mm_unpackhi_pd(even, odd))]
        }

        fn scatter_pairs([x, y]: [Self; 2], mut lane: impl FnMut(usize, [f64; 2])) {
            lane(0, transmute::<__m128d, [f64; 2]>(_mm_unpacklo_pd(x.0, y.0)));
            lane(1, transmute::<__m128d, [f64; 2]>(_mm_unpackhi_pd(x.0, y.0)));
        }
    }
}

#[target_feature(enable = "avx2")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    // This aligns the stack frame. Otherwise a spilled vector straddles two pages in some
    // processes, and their every step is up to a third slower.
    std::hint::black_box(&_mm256_setzero_pd());
    work()
}

impl Lanes for Avx2 {
    const WIDTH: usize = 4;
    type Mask = Self;

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: `available` offers this type only where the processor has AVX2.
        unsafe { with_avx2(work) }
    }

    instructions! {
        fn splat(value: f64) -> Self { Self(_mm256_set1_pd(value)) }
        fn lane(self, index: usize) -> f64 { transmute::<__m256d, [f64; 4]>(self.0)[index] }
        fn sqrt(self) -> Self { Self(_mm256_sqrt_pd(self.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_pd(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_pd(self.0, other.0)) }
        fn lt(self, other: Self) -> Self { Self(_mm256_cmp_pd::<_CMP_LT_OQ>(self.0, other.0)) }
        fn le(self, other: Self) -> Self { Self(_mm256_cmp_pd::<_CMP_LE_OQ>(self.0, other.0)) }
        fn eq(self, other: Self) -> Self { Self(_mm256_cmp_pd::<_CMP_EQ_OQ>(self.0, other.0)) }
        fn bits(mask: Self) -> u32 { _mm256_movemask_pd(mask.0) as u32 }

        fn select(mask: Self, yes: Self, no: Self) -> Self {
            Self(_mm256_blendv_pd(no.0, yes.0, mask.0))
        }

        fn gather(lane: impl Fn(usize) -> f64) -> Self {
            Self(_mm256_setr_pd(lane(0), lane(1), lane(2), lane(3)))
        }

        fn gather_pairs(lane: impl Fn(usize) -> [f64; 2]) -> [Self; 2] {
            let pair = |index| transmute::<[f64; 2], __m128d>(lane(index));
            let even = _mm256_setr_m128d(pair(0), pair(2));
            let odd = _mm256_setr_m128d(pair(1), pair(3));
            [Self(_mm256_unpacklo_pd(even, odd)), Self(_mm256_unpackhi_pd(even, odd))]
        }

        fn scatter_pairs([x, y]: [Self; 2], mut lane: impl FnMut(usize, [f64; 2])) {
            let (even, odd) = (_mm256_unpacklo_pd(x.0, y.0), _mm256_unpackhi_pd(x.0, y.0));
            let numbers = |pair| transmute::<__m128d, [f64; 2]>(pair);
            lane(0, numbers(_mm256_castpd256_pd128(even)));
            lane(1, numbers(_mm256_castpd256_pd128(odd)));
            lane(2, numbers(_mm256_extractf128_pd::<1>(even)));
            lane(3, numbers(_mm256_extractf128_pd::<1>(odd)));
        }
    }
}
