//! Starting each iteration before the last has ended.
//!
//! The levels of a small pile hold a batch or so each, and each waits for the one before. But a
//! body's contacts lie on a few levels that are close together. So an iteration can follow the last
//! at that distance, the period, and the levels that are a period apart are solved together.

use std::ops::Range;

/// The levels as a table. A row has those that are a period apart, and its batches lie together.
#[derive(Clone, Copy, Default)]
pub struct Stagger {
    period: u32,
    columns: u32,
}

impl Stagger {
    pub fn new(levels: u32, period: u32) -> Self {
        Self { period, columns: levels.div_ceil(period) }
    }

    /// Each iteration waits for the end of the last.
    pub fn none(levels: u32) -> Self {
        Self { period: levels, columns: 1 }
    }

    pub fn cells(self) -> usize {
        (self.period * self.columns) as usize
    }

    /// The cell of each level, in their order.
    pub fn cells_by_level(self) -> impl Iterator<Item = u32> {
        let Self { period, columns } = self;
        (0..columns).flat_map(move |column| (0..period).map(move |row| row * columns + column))
    }

    /// The cells that are solved together, turn after turn, in one iteration or more.
    #[inline(always)]
    pub fn turns(self, iterations: u32) -> Turns {
        Turns { stagger: self, iterations, round: 0, row: 0 }
    }
}

pub struct Turns {
    stagger: Stagger,
    iterations: u32,
    /// The column that the first iteration has reached.
    round: u32,
    row: u32,
}

impl Iterator for Turns {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let Stagger { period, columns } = self.stagger;
        if self.row == period {
            (self.round, self.row) = (self.round + 1, 0);
        }
        let begun = self.round + 1;
        let (from, to) = (begun.saturating_sub(self.iterations), begun.min(columns));
        let start = self.row * columns;
        self.row += 1;
        (from < to && period > 0).then_some((start + from) as usize..(start + to) as usize)
    }
}

/// The levels of a solver body's first and last contact, as far as they are known.
#[derive(Clone, Copy)]
pub struct Span {
    first: u32,
    last: u32,
}

impl Span {
    pub const EMPTY: Self = Self { first: u32::MAX, last: 0 };

    #[inline]
    pub fn levels(self) -> u32 {
        self.last - self.first + 1
    }
}

/// Puts an item off until just before the next on either body, which keeps their spans short.
/// Items come in the reverse of C's order. Returns its new level.
#[inline]
pub fn put_off(spans: &mut [Span], pair: [u32; 2], level: u32) -> u32 {
    let [a, b] = pair.map(|body| body as usize);
    let next = spans[a].first.min(spans[b].first);
    let level = if next == Span::EMPTY.first { level } else { next - 1 };
    for body in [a, b] {
        spans[body] = Span { first: level, last: spans[body].last.max(level) };
    }
    level
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_iteration_takes_the_levels_in_order_a_period_after_the_last() {
        for (levels, period) in (1..20).flat_map(|levels| (1..=levels).map(move |it| (levels, it)))
        {
            let stagger = Stagger::new(levels, period);
            for iterations in 1..6 {
                let mut turns_by_cell = vec![Vec::new(); stagger.cells()];
                for (cells, turn) in stagger.turns(iterations).zip(0..) {
                    cells.for_each(|cell| turns_by_cell[cell].push(turn));
                }
                for (level, cell) in (0..levels).zip(stagger.cells_by_level()) {
                    let expected: Vec<_> = (0..iterations).map(|it| level + it * period).collect();
                    assert_eq!(turns_by_cell[cell as usize], expected);
                }
            }
        }
        assert_eq!(Stagger::none(0).turns(3).count(), 0);
    }
}
