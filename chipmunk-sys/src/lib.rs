//! Raw bindings to Chipmunk2D 7.0.3, which this crate compiles from its pinned source and links
//! statically. Most programs want the safe crate, `chipmunk`, instead.
//!
//! Every item has its C name and C's contract: a wrong argument can abort the process. The root
//! binds the public, unsafe, march, polyline, struct and private headers, apart from their
//! `static inline` functions. [`cpHashValue`], [`cpCollisionType`] and [`cpGroup`] have 64 bits on
//! every target.
//!
//! ```
//! use chipmunk_sys::*;
//!
//! // SAFETY: both objects are used only between their creation and their release.
//! unsafe {
//!     let space = cpSpaceNew();
//!     cpSpaceSetGravity(space, cpVect { x: 0.0, y: -10.0 });
//!     let body = cpSpaceAddBody(space, cpBodyNew(1.0, 1.0));
//!     cpSpaceStep(space, 0.5);
//!     assert_eq!(cpBodyGetVelocity(body).y, -5.0);
//!     cpSpaceFree(space);
//!     cpBodyFree(body);
//! }
//! ```
//!
//! # Features
//!
//! - `portable-math` makes the C call the `libm` crate for `sin`, `pow` and the like, so that
//!   results are the same on every platform. They then differ from a stock build's. On
//!   `wasm32-unknown-unknown`, which has no C library, this is always so.
//! - `bindgen` generates the bindings during the build, which needs libclang.
//!
//! # Compiling C against this library
//!
//! A dependant's build script finds the headers in `DEP_CHIPMUNK_INCLUDE`. It must define the
//! space-separated `NAME=VALUE` pairs of `DEP_CHIPMUNK_DEFINES`, which decide the types' layout.

#![no_std]
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]

#[cfg(not(fresh_bindings))]
macro_rules! include_bindings {
    ($file:literal) => {
        include!(concat!("generated/", $file));
    };
}

#[cfg(fresh_bindings)]
macro_rules! include_bindings {
    ($file:literal) => {
        include!(concat!(env!("OUT_DIR"), "/generated/", $file));
    };
}

mod constants;
#[cfg(any(freestanding, test))]
mod freestanding;
#[cfg(any(feature = "portable-math", freestanding, test))]
mod portable_math;

#[expect(missing_docs, reason = "Chipmunk's own manual documents its functions")]
#[allow(clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks, reason = "generated")]
mod public {
    #[cfg(freestanding)]
    pub(crate) use core::ffi as libc;

    include_bindings!("public.rs");
}

/// Our own C functions, and the types that upstream keeps inside its `.c` files. They are for the
/// `chipmunk` crate alone, and may change in any release.
#[doc(hidden)]
#[allow(missing_debug_implementations, reason = "a tree's node holds a union")]
pub mod private {
    use crate::public::*;

    include_bindings!("helpers.rs");
    include_bindings!("hash_set.rs");
    include_bindings!("spatial_hash.rs");
}

pub use constants::*;
pub use public::*;
