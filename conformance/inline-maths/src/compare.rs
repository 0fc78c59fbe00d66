//! Runs a function of ours and its C namesake on the same random numbers.

use std::ffi::{CString, c_char};
use std::slice::Iter;

use chipmunk::math::Mat2x2;
use chipmunk::{Bb, Transform, Vect};
use fastrand::Rng;

const ROUNDS: usize = 10_000;

unsafe extern "C" {
    fn call_inline(name: *const c_char, inputs: &[f64; 12], outputs: &mut [f64; 6]) -> usize;
}

pub fn assert_same_bits<R: Outcome>(name: &str, ours: impl Fn(&mut Iter<'_, f64>) -> R) {
    let c_name = CString::new(name).unwrap();
    let mut rng = Rng::with_seed(7);
    for round in 0..ROUNDS {
        let (inputs, mut outputs) = (inputs(&mut rng, round), [0.0; 6]);
        // SAFETY: the name ends in a nul, and the arrays are as long as C declares them.
        let count = unsafe { call_inline(c_name.as_ptr(), &inputs, &mut outputs) };
        let (ours, theirs) = (ours(&mut inputs.iter()).numbers(), &outputs[..count]);
        assert!(
            bits(&ours).eq(bits(theirs)),
            "{name} of {inputs:?} gives {ours:?}, but {theirs:?} in C"
        );
    }
}

/// All NaNs count as one, since Rust does not say which it makes.
fn bits(numbers: &[f64]) -> impl Iterator<Item = Option<u64>> {
    numbers.iter().map(|number| (!number.is_nan()).then(|| number.to_bits()))
}

/// Rounds take turns to look at rounding, ties, nearly parallel vectors, special values and all magnitudes.
fn inputs(rng: &mut Rng, round: usize) -> [f64; 12] {
    const SPECIAL: [f64; 8] =
        [0.0, -0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 5e-324, -1e-160];
    std::array::from_fn(|_| match round % 5 {
        0 => rng.f64() * 20.0 - 10.0,
        1 => rng.choice([-2.0, -1.0, -0.0, 0.0, 1.0, 2.0]).unwrap(),
        2 => 0.7 + rng.f64() * 3e-3,
        3 if rng.u8(..4) == 0 => rng.choice(SPECIAL).unwrap(),
        3 => rng.f64() * 4.0 - 2.0,
        _ => f64::from_bits(rng.u64(..)),
    })
}

pub trait Argument {
    fn take(numbers: &mut Iter<'_, f64>) -> Self;
}

pub trait Outcome {
    fn numbers(self) -> Vec<f64>;
}

impl Argument for f64 {
    fn take(numbers: &mut Iter<'_, f64>) -> Self {
        *numbers.next().unwrap()
    }
}

impl Outcome for f64 {
    fn numbers(self) -> Vec<f64> {
        vec![self]
    }
}

impl Outcome for bool {
    fn numbers(self) -> Vec<f64> {
        vec![self.into()]
    }
}

/// C reports a miss as infinity.
impl Outcome for Option<f64> {
    fn numbers(self) -> Vec<f64> {
        vec![self.unwrap_or(f64::INFINITY)]
    }
}

macro_rules! field_by_field {
    ($($type:ident { $($field:ident),* })*) => {$(
        impl Argument for $type {
            fn take(numbers: &mut Iter<'_, f64>) -> Self {
                Self { $($field: f64::take(numbers)),* }
            }
        }

        impl Outcome for $type {
            fn numbers(self) -> Vec<f64> {
                vec![$(self.$field),*]
            }
        }
    )*};
}

field_by_field! {
    Vect { x, y }
    Bb { l, b, r, t }
    Mat2x2 { a, b, c, d }
    Transform { a, b, c, d, tx, ty }
}
