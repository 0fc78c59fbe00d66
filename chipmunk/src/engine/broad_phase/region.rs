//! Where a search of the broad phase looks.

use crate::data::Ray;
use crate::geometry::swept_box::SweptBox;
use crate::math::{Bb, Vect};

/// One of the two indexes of a space.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tier {
    /// The shapes of static and sleeping bodies.
    #[default]
    Resting,
    Moving,
}

impl Tier {
    pub const BOTH: [Self; 2] = [Self::Resting, Self::Moving];
}

/// What a query covers.
#[derive(Clone, Copy)]
pub enum Region {
    Box(Bb),
    /// C's search along a ray's centre line, which misses some of what the ray meets.
    Segment(Vect, Vect),
    /// All that a ray may touch, with room for rounding.
    Swath(Ray),
    /// All that a moving box may touch.
    Sweep(SweptBox),
}

impl Ray {
    /// A fraction that is less than any at which it touches something in the box.
    #[inline]
    pub(super) fn entry_into(self, bb: Bb) -> f64 {
        let size = bb.l.abs() + bb.b.abs() + bb.r.abs() + bb.t.abs();
        let margin =
            self.radius + 1e-11 * (size + self.radius + self.start.x.abs() + self.start.y.abs());
        let grown = Bb::new(bb.l - margin, bb.b - margin, bb.r + margin, bb.t + margin);
        grown.segment_query(self.start, self.end).map_or(f64::INFINITY, f64::next_down)
    }
}
