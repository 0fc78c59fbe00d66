//! What a snapshot keeps of each object: its values as a save has them, and its links by slot.

use chipmunk_sys::cpBB;
use chipmunk_sys::private::cprsPair;

use crate::engine::broad_phase::Tier;
use crate::image::{ArbiterImage, BodyImage, ConstraintImage, ShapeImage};

pub type Link = Option<u32>;

/// A slot of an arena.
pub struct InSlot<T> {
    pub generation: u32,
    pub next_free: Link,
    pub object: Option<T>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Detached,
    /// The space's own static body is in no array.
    Awake {
        place: Link,
    },
    Asleep {
        root: u32,
        next: Link,
        place_as_root: Link,
    },
}

pub struct BodyRecord {
    pub values: BodyImage,
    /// Whether it has a velocity function, and a position function.
    pub closures: [bool; 2],
    pub standing: Standing,
    pub first_shape: Link,
    pub first_constraint: Link,
    pub first_arbiter: Link,
}

pub struct ShapeRecord {
    pub values: ShapeImage<'static>,
    /// `None` if it is detached.
    pub tier: Option<Tier>,
    pub next: Link,
}

pub struct ConstraintRecord {
    pub values: ConstraintImage,
    pub closures: [bool; 3],
    /// On each of its bodies. `None` if it is detached.
    pub next: Option<[Link; 2]>,
    /// Among those that are awake.
    pub place: Link,
}

pub struct ArbiterRecord {
    /// It names a buffer of the ring by its index.
    pub values: ArbiterImage<'static>,
    pub next: [Link; 2],
    /// Among those that are listed.
    pub place: Link,
    pub link_order: u64,
}

/// What the trees hold for the slot of a shape.
pub struct LeafRecord {
    /// That of a leaf that has gone still keeps pairs with it lapsed.
    pub stamp: u32,
    pub leaf: Option<Leaf>,
}

pub struct Leaf {
    pub bb: cpBB,
    /// The box and the children of the internal node that follows it, unless it is the last.
    pub after: Option<(cpBB, [u32; 2])>,
    pub next_in_chain: u32,
    pub is_first_in_chain: bool,
    pub pairs: Box<[cprsPair]>,
}
