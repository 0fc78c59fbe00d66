//! The processor's vector types, as [`Lanes`].
//!
//! Code that is generic over [`Lanes`] is `#[inline(always)]` and entered through
//! [`in_lanes`], which is how it comes to be compiled for the vector instructions.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[allow(unused_unsafe, reason = "WebAssembly's instructions are safe")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use crate::dynamics::{Lanes, MAX_WIDTH, Vects};

pub const HAS_VECTORS: bool = cfg!(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
));

/// Evaluates an expression with the instructions of a type of lanes switched on.
macro_rules! in_lanes {
    ($lanes:ty, $work:expr) => {
        <$lanes>::enable(
            #[inline(always)]
            || $work,
        )
    };
}

pub(super) use in_lanes;

/// Something to be made for a type of lanes that is known only at run time.
pub trait ForLanes {
    fn new<L: Lanes>() -> Self;
}

/// A maker for each type of lanes that this processor has, the widest first. It is the only way
/// to the vector types, and so vouches for their instructions.
pub fn available<T: ForLanes>() -> impl Iterator<Item = fn() -> T> {
    let makers: [Option<fn() -> T>; _] = [
        #[cfg(target_arch = "x86_64")]
        is_x86_feature_detected!("avx2").then_some(T::new::<x86::Avx2>),
        #[cfg(target_arch = "x86_64")]
        Some(T::new::<x86::Sse2>),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        Some(T::new::<neon::Neon>),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Some(T::new::<simd128::Simd128>),
        Some(T::new::<f64>),
    ];
    makers.into_iter().flatten()
}

/// Writes methods of [`Lanes`], or operators, whose bodies are vector instructions.
#[allow(unused_macros, reason = "some targets have no vector type")]
macro_rules! instructions {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: `available` offers a type only where the processor has its instructions.
            // None of them touches memory, and any bits make a vector or a number.
            unsafe { $body }
        }
    )*};
    ($type:ty: $($operator:ident { $($method:tt)* })*) => {$(
        impl std::ops::$operator for $type {
            type Output = Self;
            instructions!($($method)*);
        }
    )*};
}

#[allow(unused_imports, reason = "some targets have no vector type")]
use instructions;
