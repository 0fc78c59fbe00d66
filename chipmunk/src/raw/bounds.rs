//! What the broad phase is told of shapes: their own boxes and velocities, unless these would
//! break it. One NaN would spread to every box of a tree, and a far or huge shape would send the
//! spatial hash over billions of cells. Collisions are still tested against the true boxes.

use std::ffi::c_void;

use chipmunk_sys as sys;

use super::hash::{Cells, MAX_CELL};
use super::index::Index;
use super::{Ptr, ShapePtr};
use crate::math::Bb;

/// Beyond any real use, and far enough from infinity to be padded.
const FAR: f64 = 1e300;

/// Zero loses its sign too, so that the order in which boxes are merged never shows.
#[inline]
fn tame(value: f64) -> f64 {
    if value.abs() <= FAR {
        value + 0.0
    } else if value.is_nan() {
        FAR
    } else {
        FAR.copysign(value)
    }
}

#[inline]
pub fn tame_box(sys::cpBB { l, b, r, t }: sys::cpBB) -> sys::cpBB {
    sys::cpBB { l: tame(l), b: tame(b), r: tame(r), t: tame(t) }
}

#[inline]
pub fn tame_velocity(sys::cpVect { x, y }: sys::cpVect) -> sys::cpVect {
    sys::cpVect { x: tame(x), y: tame(y) }
}

pub unsafe extern "C" fn for_tree(shape: *mut c_void) -> sys::cpBB {
    // SAFETY: LIVE; an index holds shapes.
    tame_box(unsafe { ShapePtr::new(shape.cast()) }.bb)
}

pub unsafe extern "C" fn velocity(shape: *mut c_void) -> sys::cpVect {
    // SAFETY: LIVE; an index holds shapes.
    tame_velocity(unsafe { ShapePtr::new(shape.cast()) }.body().v)
}

pub unsafe extern "C" fn for_hash(shape: *mut c_void) -> sys::cpBB {
    // SAFETY: LIVE; an index holds shapes.
    let shape: ShapePtr = unsafe { Ptr::new(shape.cast()) };
    let Index::Hash(hash) = shape.world().static_index() else { return shape.bb };

    let edge = MAX_CELL * hash.celldim;
    let Bb { l, b, r, t } = Bb::from_c(tame_box(shape.bb));
    let [l, b, r, t] = [l, b, r, t].map(|value| value.clamp(-edge, edge));
    let near = Bb { l, b, r, t };
    if Cells::under(near, hash).is_few(hash) {
        return near.to_c();
    }
    // So large a shape lands in every slot of the table. A row as long as the table does too,
    // since the table's length is a prime.
    let half = hash.celldim / 2.0;
    sys::cpBB { l: half, b: half, r: f64::from(hash.numcells) * hash.celldim - half, t: half }
}
