//! The constants of Chipmunk's headers that bindgen cannot carry over.

use crate::{cpBitmask, cpBool, cpCollisionType, cpGroup, cpShapeFilter, cpTransform, cpVect};

/// True, as a [`cpBool`].
pub const cpTrue: cpBool = 1;
/// False, as a [`cpBool`].
pub const cpFalse: cpBool = 0;

/// The zero vector.
pub const cpvzero: cpVect = cpVect { x: 0.0, y: 0.0 };
/// The transform that changes nothing.
pub const cpTransformIdentity: cpTransform =
    cpTransform { a: 1.0, b: 0.0, c: 0.0, d: 1.0, tx: 0.0, ty: 0.0 };

/// The group of a shape that is in none.
pub const CP_NO_GROUP: cpGroup = 0;
/// A mask with every category set.
pub const CP_ALL_CATEGORIES: cpBitmask = !0;
/// The collision type that stands for any type in a handler.
pub const CP_WILDCARD_COLLISION_TYPE: cpCollisionType = !0;

/// The filter that rejects nothing but [`CP_SHAPE_FILTER_NONE`].
pub const CP_SHAPE_FILTER_ALL: cpShapeFilter =
    cpShapeFilter { group: CP_NO_GROUP, categories: CP_ALL_CATEGORIES, mask: CP_ALL_CATEGORIES };
/// The filter that rejects everything.
pub const CP_SHAPE_FILTER_NONE: cpShapeFilter =
    cpShapeFilter { group: CP_NO_GROUP, categories: 0, mask: 0 };
