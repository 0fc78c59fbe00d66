//! A second index, for steps in which many leaves have moved.
//!
//! C never rebalances its tree, so a search of a large one wanders. A grid finds the same leaves
//! at once, and they are then put in the order in which that search would have met them.

use crate::math::Bb;

/// Past these, a search of the tree is the better bet.
const MOST_LARGE_LEAVES: usize = 32;
const MOST_IN_A_CELL: u32 = 48;
const MOST_CELLS_SEARCHED: usize = 64;

#[derive(Clone, Copy, Default)]
struct Axis {
    origin: f64,
    cells_per_unit: f64,
    last: usize,
}

impl Axis {
    fn new(from: f64, to: f64, cell: f64) -> Self {
        let cells_per_unit = 1.0 / cell;
        Self { origin: from, cells_per_unit, last: ((to - from) * cells_per_unit) as usize }
    }

    /// It never falls as `at` rises, however it rounds. Nothing else is assumed of it.
    #[inline]
    fn cell(self, at: f64) -> usize {
        (((at - self.origin) * self.cells_per_unit) as u32 as usize).min(self.last)
    }
}

/// Leaves are named by their places from left to right in the tree.
#[derive(Default)]
pub struct Grid {
    pub boxes: Vec<Bb>,
    /// For each leaf, where the internal node starts whose right branch starts with that leaf.
    pub node_starts: Vec<u32>,
    axes: [Axis; 2],
    /// Row by row, where each cell's leaves start in `filed`.
    cell_starts: Vec<u32>,
    /// Leaves that reach at most one cell past that of their lower left corner, under that cell.
    filed: Vec<u32>,
    large: Vec<u32>,
}

impl Grid {
    #[inline]
    fn cells_under(&self, bb: Bb) -> [usize; 4] {
        let [x, y] = self.axes;
        [x.cell(bb.l), y.cell(bb.b), x.cell(bb.r), y.cell(bb.t)]
    }

    #[inline]
    fn home(&self, bb: Bb) -> Option<usize> {
        let [l, b, r, t] = self.cells_under(bb);
        (r <= l + 1 && t <= b + 1).then(|| b * (self.axes[0].last + 1) + l)
    }

    /// Cells that fit all but outsize leaves, and no more of them than a few for each leaf.
    fn choose_cells(&mut self, whole: Bb) -> Option<usize> {
        let count = self.boxes.len() as f64;
        let [mut width, mut height] = [Bb::width, Bb::height].map(|side| {
            let sides = self.boxes.iter().map(|&bb| side(bb));
            let (sum, most) = sides
                .fold((0.0, 0.0), |(sum, most), side| (sum + side, crate::math::max(most, side)));
            1.01 * most.min(4.0 * sum / count)
        });
        let crowding =
            (whole.width() / width * (whole.height() / height) / (2.0 * count)).sqrt().max(1.0);
        (width, height) = (width * crowding, height * crowding);
        self.axes = [Axis::new(whole.l, whole.r, width), Axis::new(whole.b, whole.t, height)];
        let [columns, rows] = self.axes.map(|axis| axis.last.saturating_add(1));
        columns.checked_mul(rows).filter(|&cells| cells <= 4 * self.boxes.len())
    }

    /// Files the boxes, which `whole` holds. `false` if they are too uneven for a grid.
    pub fn build(&mut self, whole: Bb) -> bool {
        let Some(cells) = self.choose_cells(whole) else { return false };
        self.large.clear();
        self.large.reserve(MOST_LARGE_LEAVES + 1);
        self.cell_starts.clear();
        self.cell_starts.reserve(4 * self.boxes.len() + 1);
        self.cell_starts.resize(cells + 1, 0);
        for (place, &bb) in (0..).zip(&self.boxes) {
            match self.home(bb) {
                Some(cell) if self.cell_starts[cell] < MOST_IN_A_CELL => {
                    self.cell_starts[cell] += 1
                }
                None if self.large.len() < MOST_LARGE_LEAVES => self.large.push(place),
                _ => return false,
            }
        }

        // Each cell's count becomes its end, and falls to its start as the cell is filled.
        let mut end = 0;
        for count in &mut self.cell_starts {
            end += *count;
            *count = end;
        }
        self.filed.resize(self.boxes.len(), 0);
        for (place, &bb) in (0..).zip(&self.boxes) {
            if let Some(cell) = self.home(bb) {
                self.cell_starts[cell] -= 1;
                self.filed[self.cell_starts[cell] as usize] = place;
            }
        }
        true
    }

    /// Lists the other leaves that overlap one: those to its left in the order of a search that
    /// climbs the tree from it, and then those to its right. `false` if it covers too many cells.
    pub fn neighbors(&self, place: u32, found: &mut Vec<u32>) -> bool {
        let bounds = self.boxes[place as usize];
        let [l, b, r, t] = self.cells_under(bounds);
        let (l, b, columns) = (l.saturating_sub(1), b.saturating_sub(1), self.axes[0].last + 1);
        if r < l || t < b || (r - l + 1) * (t - b + 1) > MOST_CELLS_SEARCHED {
            return false;
        }
        let rows = (b..=t).map(|row| {
            let [from, to] =
                [l, r + 1].map(|column| self.cell_starts[row * columns + column] as usize);
            &self.filed[from..to]
        });
        found.clear();
        for run in rows.chain([&self.large[..]]) {
            found.extend(run.iter().filter(|&&other| {
                bounds.intersects(self.boxes[other as usize]) & (other != place)
            }));
        }
        found.sort_unstable();
        let left = found.partition_point(|&other| other < place);
        self.order_as_climbed(place, &mut found[..left]);
        true
    }

    /// The climb meets the left branch of one internal node after another, each from left to right.
    fn order_as_climbed(&self, mut start: u32, mut ascending: &mut [u32]) {
        while let [_, .., nearest] = *ascending {
            while start > nearest {
                start = self.node_starts[start as usize];
            }
            let in_branch = ascending.len() - ascending.partition_point(|&other| other < start);
            ascending.rotate_right(in_branch);
            ascending = &mut ascending[in_branch..];
        }
    }
}
