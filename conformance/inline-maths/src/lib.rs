//! Tests `chipmunk::math` against the inline functions of Chipmunk's headers, bit for bit.
//!
//! It is a package of its own so that users of the crates never compile its C.
//!
//! Having the headers at hand, it also tests `docs/c-api.md`, which names these items:
//!
#![doc = include_str!(concat!(env!("OUT_DIR"), "/mapped_items.md"))]
#![cfg(test)]

mod compare;
mod function_map;

use std::collections::BTreeSet;
use std::fs;
use std::ops::{Add, Mul, Neg, Sub};

use chipmunk::math::{self, Mat2x2};
use chipmunk::{Bb, Transform, Vect, vect};

use compare::{Argument, assert_same_bits};

macro_rules! same_bits {
    ($($name:ident($($argument:ty),*) = $ours:expr;)*) => {
        const COMPARED: &[&str] = &[$(stringify!($name)),*];

        #[test]
        fn each_function_gives_the_bits_of_its_namesake() {
            $(
                let ours: fn($($argument),*) -> _ = $ours;
                assert_same_bits(stringify!($name), |numbers| ours($(<$argument>::take(numbers)),*));
            )*
        }
    };
}

same_bits! {
    cpfmax(f64, f64) = math::max;
    cpfmin(f64, f64) = math::min;
    cpfabs(f64) = math::abs;
    cpfclamp(f64, f64, f64) = math::clamp;
    cpfclamp01(f64) = math::clamp01;
    cpflerp(f64, f64, f64) = math::lerp;
    cpflerpconst(f64, f64, f64) = math::lerp_const;
    cpv(f64, f64) = vect;
    cpveql(Vect, Vect) = |a, b| a == b;
    cpvadd(Vect, Vect) = Vect::add;
    cpvsub(Vect, Vect) = Vect::sub;
    cpvneg(Vect) = Vect::neg;
    cpvmult(Vect, f64) = Vect::mul;
    cpvdot(Vect, Vect) = Vect::dot;
    cpvcross(Vect, Vect) = Vect::cross;
    cpvperp(Vect) = Vect::perp;
    cpvrperp(Vect) = Vect::rperp;
    cpvproject(Vect, Vect) = Vect::project;
    cpvforangle(f64) = Vect::for_angle;
    cpvtoangle(Vect) = Vect::to_angle;
    cpvrotate(Vect, Vect) = Vect::rotate;
    cpvunrotate(Vect, Vect) = Vect::unrotate;
    cpvlengthsq(Vect) = Vect::length_sq;
    cpvlength(Vect) = Vect::length;
    cpvlerp(Vect, Vect, f64) = Vect::lerp;
    cpvnormalize(Vect) = Vect::normalize;
    cpvslerp(Vect, Vect, f64) = Vect::slerp;
    cpvslerpconst(Vect, Vect, f64) = Vect::slerp_const;
    cpvclamp(Vect, f64) = Vect::clamp;
    cpvlerpconst(Vect, Vect, f64) = Vect::lerp_const;
    cpvdist(Vect, Vect) = Vect::dist;
    cpvdistsq(Vect, Vect) = Vect::dist_sq;
    cpvnear(Vect, Vect, f64) = Vect::near;
    cpClosetPointOnSegment(Vect, Vect, Vect) = Vect::closest_point_on_segment;
    cpMat2x2New(f64, f64, f64, f64) = Mat2x2::new;
    cpMat2x2Transform(Mat2x2, Vect) = Mat2x2::transform;
    cpBBNew(f64, f64, f64, f64) = Bb::new;
    cpBBNewForExtents(Vect, f64, f64) = Bb::for_extents;
    cpBBNewForCircle(Vect, f64) = Bb::for_circle;
    cpBBIntersects(Bb, Bb) = Bb::intersects;
    cpBBContainsBB(Bb, Bb) = Bb::contains_bb;
    cpBBContainsVect(Bb, Vect) = Bb::contains_vect;
    cpBBMerge(Bb, Bb) = Bb::merge;
    cpBBExpand(Bb, Vect) = Bb::expand;
    cpBBCenter(Bb) = Bb::center;
    cpBBArea(Bb) = Bb::area;
    cpBBMergedArea(Bb, Bb) = Bb::merged_area;
    cpBBSegmentQuery(Bb, Vect, Vect) = Bb::segment_query;
    cpBBIntersectsSegment(Bb, Vect, Vect) = Bb::intersects_segment;
    cpBBClampVect(Bb, Vect) = Bb::clamp_vect;
    cpBBWrapVect(Bb, Vect) = Bb::wrap_vect;
    cpBBOffset(Bb, Vect) = Bb::offset;
    cpTransformNew(f64, f64, f64, f64, f64, f64) = Transform::new;
    cpTransformNewTranspose(f64, f64, f64, f64, f64, f64) = Transform::new_transpose;
    cpTransformInverse(Transform) = Transform::inverse;
    cpTransformMult(Transform, Transform) = Transform::mul;
    cpTransformPoint(Transform, Vect) = Transform::point;
    cpTransformVect(Transform, Vect) = Transform::vect;
    cpTransformbBB(Transform, Bb) = Transform::bb;
    cpTransformTranslate(Vect) = Transform::translate;
    cpTransformScale(f64, f64) = Transform::scale;
    cpTransformRotate(f64) = Transform::rotate;
    cpTransformRigid(Vect, f64) = Transform::rigid;
    cpTransformRigidInverse(Transform) = Transform::rigid_inverse;
    cpTransformWrap(Transform, Transform) = Transform::wrap;
    cpTransformWrapInverse(Transform, Transform) = Transform::wrap_inverse;
    cpTransformOrtho(Bb) = Transform::ortho;
    cpTransformBoneScale(Vect, Vect) = Transform::bone_scale;
    cpTransformAxialScale(Vect, Vect, f64) = Transform::axial_scale;
}

#[test]
fn every_inline_function_of_the_headers_is_compared() {
    let headers =
        ["chipmunk.h", "chipmunk_types.h", "cpVect.h", "cpBB.h", "cpTransform.h"].map(|name| {
            fs::read_to_string(format!("{}/chipmunk/{name}", env!("CHIPMUNK_INCLUDE"))).unwrap()
        });
    let declared: BTreeSet<&str> = headers
        .iter()
        .flat_map(|text| text.split("\nstatic inline").skip(1))
        .filter_map(|declaration| declaration.split('(').next()?.split_whitespace().last())
        // The rest of chipmunk.h's are C++ operators.
        .filter(|name| name.starts_with("cp"))
        .collect();
    assert_eq!(declared, COMPARED.iter().copied().collect());
}
