//! Which shapes may meet.

use chipmunk_sys as sys;

use crate::property::builders;

/// Decides which shapes collide, and which a query finds, before any geometry is tested.
///
/// ```
/// use chipmunk::ShapeFilter;
///
/// const PLAYER: u32 = 1 << 0;
/// const SHOT: u32 = 1 << 1;
///
/// let player = ShapeFilter::ALL.categories(PLAYER);
/// let own_shot = ShapeFilter::ALL.categories(SHOT).mask(!PLAYER);
/// assert!(player.rejects(own_shot));
/// ```
#[doc(alias = "cpShapeFilter")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ShapeFilter {
    /// Shapes of the same group never meet. Zero, the default, is no group.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole"))]
    pub group: u64,
    /// One bit for each category that the shape is in. All by default.
    pub categories: u32,
    /// One bit for each category that the shape meets. All by default.
    pub mask: u32,
}

impl ShapeFilter {
    /// Meets everything. The default.
    #[doc(alias = "CP_SHAPE_FILTER_ALL")]
    pub const ALL: Self = Self::new(0, u32::MAX, u32::MAX);

    /// Meets nothing.
    #[doc(alias = "CP_SHAPE_FILTER_NONE")]
    pub const NONE: Self = Self::new(0, 0, 0);

    /// A filter from its fields.
    #[doc(alias = "cpShapeFilterNew")]
    #[must_use]
    pub const fn new(group: u64, categories: u32, mask: u32) -> Self {
        Self { group, categories, mask }
    }

    builders!(group: u64, categories: u32, mask: u32);

    /// Whether the two never meet: they share a group, or either is outside the other's mask.
    #[inline]
    #[must_use]
    pub const fn rejects(self, other: Self) -> bool {
        let grouped = self.group != 0 && self.group == other.group;
        grouped || self.categories & other.mask == 0 || other.categories & self.mask == 0
    }

    #[inline]
    pub(crate) fn from_c(c: sys::cpShapeFilter) -> Self {
        Self::new(c.group, c.categories, c.mask)
    }

    pub(crate) fn to_c(self) -> sys::cpShapeFilter {
        sys::cpShapeFilter { group: self.group, categories: self.categories, mask: self.mask }
    }
}

impl Default for ShapeFilter {
    fn default() -> Self {
        Self::ALL
    }
}
