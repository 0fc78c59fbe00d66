//! Where two convex figures touch.

use chipmunk_sys::cpHashValue;

use crate::math::Vect;

/// A point on the surface of each figure, in world coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ManifoldPoint {
    pub on_a: Vect,
    pub on_b: Vect,
    /// A point inherits the impulse of the last step's point with the same number.
    pub feature: cpHashValue,
}

/// Up to two points. Without any, the figures are apart and the normal means nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manifold {
    /// From the first figure to the second.
    pub normal: Vect,
    points: [ManifoldPoint; 2],
    count: usize,
}

impl Manifold {
    #[inline]
    pub fn new(normal: Vect) -> Self {
        Self { normal, ..Self::default() }
    }

    #[inline]
    pub fn points(&self) -> &[ManifoldPoint] {
        &self.points[..self.count]
    }

    /// The same, with the second figure first.
    #[inline]
    pub fn swapped(self) -> Self {
        let swap = |it: ManifoldPoint| ManifoldPoint { on_a: it.on_b, on_b: it.on_a, ..it };
        // `map` is not always inlined, and this runs for most corrected contacts.
        Self { normal: -self.normal, points: [swap(self.points[0]), swap(self.points[1])], ..self }
    }

    /// There must be room for it.
    #[inline]
    pub fn push(&mut self, point: ManifoldPoint) {
        self.points[self.count] = point;
        self.count += 1;
    }
}
