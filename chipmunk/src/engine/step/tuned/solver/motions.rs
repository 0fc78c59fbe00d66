//! The numbers of the solver bodies, packed a cache line to each.

use std::ops::Range;

use super::make_room;
use crate::engine::memory::BodyPtr;

pub const VELOCITY: usize = 0;
/// The hidden velocity that only parts overlapping shapes.
pub const BIAS: usize = 1;
/// The angular counterparts of those two.
pub const SPINS: usize = 2;
/// Of the mass and the moment.
pub const INVERSES: usize = 3;

/// Those four pairs of numbers. Lanes load a pair at a time.
pub type Motion = [[f64; 2]; 4];

const NUMBERS: usize = size_of::<Motion>() / size_of::<f64>();

/// As many as a [`Start`] can tell apart.
pub const MAX_SOLVER_BODIES: usize = u32::MAX as usize / NUMBERS;

#[inline]
pub fn motion_of(body: BodyPtr) -> Motion {
    let (velocity, bias) = ([body.v.x, body.v.y], [body.v_bias.x, body.v_bias.y]);
    [velocity, bias, [body.w, body.w_bias], [body.m_inv, body.i_inv]]
}

/// Where a solver body's numbers start. The kernels index with it, which saves them a multiplication.
#[derive(Clone, Copy, Default)]
pub struct Start(u32);

impl Start {
    #[inline(always)]
    pub fn of(index: u32) -> Self {
        Self(index * NUMBERS as u32)
    }

    /// Checked against the last start, which is the same for all and so is worked out only once.
    #[inline(always)]
    fn range(self, motions: &[f64]) -> Range<usize> {
        let start = self.0 as usize;
        assert!(motions.len() >= NUMBERS && start <= motions.len() - NUMBERS);
        start..start + NUMBERS
    }

    #[inline(always)]
    pub fn pair(self, motions: &[f64], pair: usize) -> [f64; 2] {
        motions[self.range(motions)].as_chunks().0[pair]
    }

    #[inline(always)]
    pub fn set_pair(self, motions: &mut [f64], pair: usize, new: [f64; 2]) {
        let range = self.range(motions);
        motions[range].as_chunks_mut().0[pair] = new;
    }
}

#[derive(Default)]
pub struct Motions {
    numbers: Vec<f64>,
}

impl Motions {
    /// How many numbers come before the first cache line.
    fn skipped(&self) -> usize {
        self.numbers.as_ptr().addr().wrapping_neg() % size_of::<Motion>() / size_of::<f64>()
    }

    pub fn load(&mut self, bodies: impl ExactSizeIterator<Item = BodyPtr>) -> &mut [f64] {
        let wanted = (bodies.len() + 1) * NUMBERS;
        if wanted > self.numbers.capacity() {
            make_room(&mut self.numbers, wanted);
        }
        self.numbers.resize(wanted, 0.0);
        let skipped = self.skipped();
        let numbers = &mut self.numbers[skipped..];
        for (motion, body) in numbers.as_chunks_mut().0.as_chunks_mut().0.iter_mut().zip(bodies) {
            *motion = motion_of(body);
        }
        numbers
    }

    pub fn by_body(&self) -> &[Motion] {
        self.numbers[self.skipped()..].as_chunks().0.as_chunks().0
    }
}
