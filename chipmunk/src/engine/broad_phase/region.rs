//! Where a search of the broad phase looks.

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
    Segment(Vect, Vect),
}
