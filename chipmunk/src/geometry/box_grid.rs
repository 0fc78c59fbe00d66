//! A grid of boxes that is filled afresh for each round of searches.

use crate::math::{Bb, max};

/// It wraps round in both directions, so it needs no bounds, and far boxes cost nothing.
#[derive(Default)]
pub(crate) struct BoxGrid {
    cells_per_length: f64,
    /// The number of cells along a side, which is a power of two.
    side: u32,
    /// Each with its number, and its first cell.
    items: Vec<(Bb, u32, [i32; 2])>,
    /// For each cell, one more than the place of its last entry, or zero.
    heads: Vec<u32>,
    /// An item, and the cell's entry before it.
    entries: Vec<[u32; 2]>,
}

/// The cells under a box.
#[derive(Clone, Copy)]
struct Span {
    first: [i32; 2],
    count: [u32; 2],
}

impl BoxGrid {
    /// Empties it, for `count` boxes. `sample` is like those, and those that it is searched with.
    pub fn reset(&mut self, sample: &[Bb], count: usize) {
        // The mean of the bits is close to the geometric mean, which no giant spoils.
        let bits = |bb: &Bb| max(bb.width(), bb.height()).max(1e-9).to_bits() >> 32;
        let mean = sample.iter().map(bits).sum::<u64>() / sample.len().max(1) as u64;
        self.cells_per_length = 1.0 / (3.0 * f64::from_bits(mean << 32));
        self.side = ((2 * count).isqrt() as u32).next_power_of_two();
        self.heads.clear();
        self.heads.resize((self.side * self.side) as usize, 0);
        self.entries.clear();
        self.items.clear();
    }

    #[inline]
    pub fn insert(&mut self, bb: Bb, number: u32) {
        let Span { first, count } = self.span(bb);
        for column in 0..count[0] {
            for row in 0..count[1] {
                let cell = self.cell(first, [column, row]);
                self.entries.push([self.items.len() as u32, self.heads[cell]]);
                self.heads[cell] = self.entries.len() as u32;
            }
        }
        self.items.push((bb, number, first));
    }

    /// Shows `visit` the number of each item whose box touches `bb`, once.
    #[inline]
    pub fn search(&self, bb: Bb, mut visit: impl FnMut(u32)) {
        let Span { first, count } = self.span(bb);
        for column in 0..count[0] {
            for row in 0..count[1] {
                let cell = self.cell(first, [column, row]);
                let mut next = self.heads[cell];
                while let Some(&[item, before]) = self.entries.get(next.wrapping_sub(1) as usize) {
                    let (other, number, [x, y]) = self.items[item as usize];
                    // Of the cells that two boxes share, the first stands for all.
                    if other.intersects(bb)
                        && self.cell([x.max(first[0]), y.max(first[1])], [0, 0]) == cell
                    {
                        visit(number);
                    }
                    next = before;
                }
            }
        }
    }

    #[inline]
    fn span(&self, Bb { l, b, r, t }: Bb) -> Span {
        let index = |edge: f64| (edge * self.cells_per_length) as i32;
        let first = [index(l), index(b)];
        let count = |first: i32, edge| first.abs_diff(index(edge)).min(self.side - 1) + 1;
        Span { first, count: [count(first[0], r), count(first[1], t)] }
    }

    #[inline]
    fn cell(&self, [x, y]: [i32; 2], [column, row]: [u32; 2]) -> usize {
        let wrap =
            |first: i32, offset| first.cast_unsigned().wrapping_add(offset) & (self.side - 1);
        (wrap(x, column) * self.side + wrap(y, row)) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_each_touching_box_once() {
        let (mut random, mut grid) = (fastrand::Rng::with_seed(1), BoxGrid::default());
        for count in [0, 1, 2, 30, 200] {
            let mut length =
                |longest| (random.f64() - 0.5) * if random.u8(..20) == 0 { 1e14 } else { longest };
            let boxes: Vec<_> = (0..count + 20)
                .map(|_| {
                    Bb::for_extents(
                        [length(900.0), length(900.0)],
                        length(60.0).abs(),
                        length(60.0).abs(),
                    )
                })
                .collect();
            grid.reset(&boxes, count as usize);
            boxes.iter().zip(0..count).for_each(|(&bb, number)| grid.insert(bb, number));
            for &bb in &boxes {
                let mut found = Vec::new();
                grid.search(bb, |number| found.push(number));
                found.sort_unstable();
                let right = (0..count).filter(|&number| boxes[number as usize].intersects(bb));
                assert_eq!(found, right.collect::<Vec<_>>());
            }
        }
    }
}
