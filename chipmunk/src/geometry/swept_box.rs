//! A box that moves in a straight line.

use crate::math::{Bb, Vect, max, min};

/// The share of its coordinates by which the box is grown, so that no rounding loses a touch.
const PADDING: f64 = 1e-11;

#[derive(Clone, Copy)]
pub(crate) struct SweptBox {
    pub start: Bb,
    pub shift: Vect,
}

impl SweptBox {
    #[inline]
    pub fn new(start: Bb, shift: Vect) -> Self {
        let Bb { l, b, r, t } = start;
        let size = max(max(-l, r), max(-b, t)) + shift.x.abs() + shift.y.abs();
        Self { start: grown(start, PADDING * size), shift }
    }

    /// The box of all that it passes over.
    #[inline]
    pub fn cover(&self) -> Bb {
        self.start.merge(self.start.offset(self.shift))
    }

    /// The shares of its move between which it touches another box.
    #[inline]
    pub fn window(&self, other: Bb) -> Option<[f64; 2]> {
        let (own, Vect { x, y }) = (self.start, self.shift);
        let (mut enter, mut leave) = (0.0, 1.0);
        for (low, high, travel) in
            [(other.l - own.r, other.r - own.l, x), (other.b - own.t, other.t - own.b, y)]
        {
            if low > max(travel, 0.0) || high < min(travel, 0.0) {
                return None;
            }
            if travel != 0.0 {
                let (at_low, at_high) = (low / travel, high / travel);
                enter = max(enter, min(at_low, at_high));
                leave = min(leave, max(at_low, at_high));
            }
        }
        (enter <= leave).then_some([enter, leave])
    }

    /// Whether it touches another box no later than the share `exit` of its move.
    #[inline]
    pub fn reaches(&self, other: Bb, exit: f64) -> bool {
        self.window(other).is_some_and(|[enter, _]| enter <= exit)
    }
}

#[inline]
pub(crate) fn grown(Bb { l, b, r, t }: Bb, margin: f64) -> Bb {
    Bb::new(l - margin, b - margin, r + margin, t + margin)
}
