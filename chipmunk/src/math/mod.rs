//! Vectors, boxes and transforms, with the arithmetic of Chipmunk's headers.
//!
//! Each function gives the bits that its C namesake gives, except that the sign and payload of a NaN are
//! unspecified, as everywhere in Rust. Nothing here checks its arguments or panics. Angles are in radians, and turn
//! from the x axis towards the y axis.
//!
//! ```
//! use chipmunk::{Bb, Transform, vect};
//!
//! let camera = Transform::scale(2.0, 2.0) * Transform::translate([-10.0, 0.0]);
//! let corner = camera.point(vect(13.0, 0.0) + vect(0.0, 2.0) * 2.0);
//! assert_eq!(corner.length(), 10.0);
//! assert!(Bb::for_circle([0.0, 0.0], 8.0).contains_vect(corner));
//! ```

mod bb;
mod convert;
#[cfg(feature = "mint")]
mod mint;
mod ops;
mod scalar;
mod transform;
mod vect;

pub(crate) use crate::engine::pure::libm::pow;
pub use bb::Bb;
pub use scalar::{abs, clamp, clamp01, lerp, lerp_const, max, min};
pub use transform::{Mat2x2, Transform};
pub use vect::{Vect, vect};
