//! C's spatial hash.

use std::iter::successors;

use chipmunk_sys::private::{self as c, cpHandle, cpSpaceHash, cpSpaceHashBin};
use rustc_hash::FxHashSet;

use super::region::Region;
use super::set::SetPtr;
use crate::data::Ray;
use crate::engine::memory::links::links;
use crate::engine::memory::{Ptr, ShapePtr};
use crate::geometry::swept_box::SweptBox;
use crate::limits::MAX_OBJECTS;
use crate::math::{Bb, Vect};

pub type HashPtr = Ptr<cpSpaceHash>;
pub type HandlePtr = Ptr<cpHandle>;
pub type EntryPtr = Ptr<cpSpaceHashBin>;

/// The farthest cell that C can number, with a margin for rounding.
const MAX_CELL: f64 = i32::MAX as f64 - 16.0;

links!(HandlePtr {
    shape: obj => ShapePtr;
});

links!(EntryPtr {
    handle: handle -> HandlePtr;
    next_in_slot: next => EntryPtr;
});

impl HashPtr {
    pub fn handles(self) -> SetPtr<cpHandle> {
        // SAFETY: LIVE; this set holds handles.
        unsafe { SetPtr::new(self.handleSet.cast()) }
    }

    /// In C's order.
    pub fn shapes(self) -> impl Iterator<Item = ShapePtr> {
        self.handles().iter().filter_map(|handle| handle.shape())
    }

    /// Adds a shape that is attached, but in no index. `unswept` counts the cells that have been
    /// filled since the last entries of removed shapes were dropped.
    pub fn insert(self, shape: ShapePtr, unswept: &mut usize) {
        let base = self.raw().cast();
        // SAFETY: LIVE and CHECKED; a hash starts with its base, whose class has every function.
        unsafe {
            *unswept += c::cprs_hash_sweep_under(self.raw(), shape.raw());
            if *unswept > self.numcells as usize + self.handles().0.entries as usize {
                c::cprs_hash_sweep(self.raw());
                *unswept = 0;
            }
            (*self.spatialIndex.klass).insert.unwrap_unchecked()(
                base,
                shape.raw().cast(),
                shape.hashid,
            );
        }
    }

    pub fn remove(self, shape: ShapePtr) {
        let (base, object) = (self.raw().cast(), shape.raw().cast());
        // SAFETY: LIVE; a hash starts with its base, whose class has every function.
        unsafe { (*self.spatialIndex.klass).remove.unwrap_unchecked()(base, object, shape.hashid) }
    }

    pub fn reindex_all(self) {
        // SAFETY: LIVE and CHECKED; a hash starts with its base, whose class has every function.
        unsafe { (*self.spatialIndex.klass).reindex.unwrap_unchecked()(self.raw().cast()) }
    }

    /// A step uses up a stamp for each moving shape, and no stamp may come round again.
    pub fn make_stamps_last_a_step(self) {
        if self.stamp > u32::MAX - 2 * MAX_OBJECTS as u32 {
            // SAFETY: LIVE.
            unsafe { c::cprs_hash_restart_stamps(self.raw()) }
        }
    }

    fn first_in_slot(self, slot: usize) -> Option<EntryPtr> {
        assert!(slot < self.numcells as usize);
        // SAFETY: LIVE; the table has `numcells` slots.
        unsafe { Ptr::nullable(*self.table.add(slot)) }
    }

    /// Some entries are left over from shapes that have gone or moved; their handles have no shape.
    pub fn entries(self, slot: usize) -> impl Iterator<Item = EntryPtr> {
        successors(self.first_in_slot(slot), |entry| entry.next_in_slot())
    }

    fn first_in_cell(self, [x, y]: [i64; 2]) -> Option<EntryPtr> {
        // SAFETY: it only does arithmetic, and a table is never empty.
        let slot = unsafe { c::cprs_hash_slot(x as u64, y as u64, self.numcells as u64) };
        self.first_in_slot(slot as usize)
    }

    /// Shows at least the shapes in a region, some more than once. It allocates nothing.
    #[inline]
    pub fn visit_near(self, region: Bb, mut visit: impl FnMut(ShapePtr)) {
        let mut cells = Cells::under(region, self);
        if !cells.is_few(self) {
            return self.shapes().for_each(visit);
        }
        while let Some(cell) = cells.advance() {
            let entries = successors(self.first_in_cell(cell), |entry| entry.next_in_slot());
            entries.filter_map(|entry| entry.handle().shape()).for_each(&mut visit);
        }
    }

    /// The most cells worth visiting one by one.
    fn budget(self) -> f64 {
        (32.0 * f64::from(self.numcells)).max(f64::from(1 << 20))
    }
}

/// The cells under a box, column by column.
struct Cells {
    next: [i64; 2],
    bottom: i64,
    last: [i64; 2],
}

impl Cells {
    fn under(bb: Bb, hash: HashPtr) -> Self {
        let [l, b, r, t] = [bb.l, bb.b, bb.r, bb.t]
            .map(|edge| (edge / hash.celldim).floor().clamp(-MAX_CELL, MAX_CELL) as i64);
        // A box that is upside down has no cells, however wide.
        Self { next: [l, b], bottom: b, last: [if b <= t { r } else { l - 1 }, t] }
    }

    fn is_few(&self, hash: HashPtr) -> bool {
        let [columns, rows] =
            [0, 1].map(|axis| (self.last[axis] - self.next[axis] + 1).unsigned_abs().max(1) as f64);
        columns * rows <= hash.budget()
    }

    fn advance(&mut self) -> Option<[i64; 2]> {
        let [x, y] = self.next;
        self.next = if y < self.last[1] { [x, y + 1] } else { [x + 1, self.bottom] };
        (x <= self.last[0]).then_some([x, y])
    }
}

/// A segment's progress along one axis, in cells and in fractions of the segment.
struct Axis {
    cell: i64,
    direction: i64,
    next_crossing: f64,
    per_cell: f64,
}

impl Axis {
    fn new(from: f64, to: f64) -> Self {
        let (direction, to_edge) =
            if to > from { (1, (from + 1.0).floor() - from) } else { (-1, from - from.floor()) };
        let per_cell = 1.0 / (to - from).abs();
        let next_crossing = if to_edge == 0.0 { per_cell } else { to_edge * per_cell };
        Self { cell: from.floor() as i64, direction, next_crossing, per_cell }
    }
}

/// The cells along a segment.
struct Line {
    axes: [Axis; 2],
    entered_at: f64,
}

impl Line {
    fn new(start: Vect, end: Vect, hash: HashPtr) -> Option<Self> {
        let (start, end) = (start * (1.0 / hash.celldim), end * (1.0 / hash.celldim));
        let near = [start.x, start.y, end.x, end.y].iter().all(|cell| cell.abs() < MAX_CELL);
        let short = (end.x - start.x).abs() + (end.y - start.y).abs() <= hash.budget();
        (near && short).then(|| Self {
            axes: [Axis::new(start.x, end.x), Axis::new(start.y, end.y)],
            entered_at: 0.0,
        })
    }

    fn advance(&mut self, exit: f64) -> Option<[i64; 2]> {
        let cell =
            (self.entered_at < exit.min(1.0)).then(|| [self.axes[0].cell, self.axes[1].cell])?;
        let vertical = self.axes[1].next_crossing < self.axes[0].next_crossing;
        let axis = &mut self.axes[usize::from(vertical)];
        axis.cell += axis.direction;
        self.entered_at = axis.next_crossing;
        axis.next_crossing += axis.per_cell;
        Some(cell)
    }
}

/// The cells that a ray may touch, in rows across the axis along which it travels farther.
/// Lengths are in cells, and that axis is `x`.
struct Swath {
    is_steep: bool,
    start: Vect,
    travel: Vect,
    reach: f64,
    /// The next row, and how many are left with it.
    row: i64,
    rows: i64,
    cells: Cells,
}

impl Swath {
    fn new(ray: Ray, hash: HashPtr) -> Option<Self> {
        let is_steep = (ray.end.y - ray.start.y).abs() > (ray.end.x - ray.start.x).abs();
        let [start, end] = [ray.start, ray.end].map(|Vect { x, y }| {
            let (along, across) = if is_steep { (y, x) } else { (x, y) };
            Vect::new(along / hash.celldim, across / hash.celldim)
        });
        // More than rounding comes to in the farthest cell.
        let reach = ray.radius.abs() / hash.celldim + 0.01;
        let near = [start.x, start.y, end.x, end.y].iter().all(|it| it.abs() + reach < MAX_CELL);
        let travel = end - start;
        let few = (travel.x.abs() + 2.0 * reach) * (1.0 + 4.0 * reach) <= hash.budget();
        (near && few).then(|| {
            let ahead = reach.copysign(travel.x);
            let [row, last] = [start.x - ahead, end.x + ahead].map(|it| it.floor() as i64);
            let cells = Cells { next: [1, 0], bottom: 0, last: [0, 0] };
            Self { is_steep, start, travel, reach, row, rows: (last - row).abs() + 1, cells }
        })
    }

    fn advance(&mut self, exit: f64) -> Option<[i64; 2]> {
        loop {
            if let Some([x, y]) = self.cells.advance() {
                return Some(if self.is_steep { [y, x] } else { [x, y] });
            }
            let row = self.row;
            let borders = [row as f64 - self.reach, row as f64 + 1.0 + self.reach];
            let fractions = borders.map(|border| match self.travel.x {
                0.0 => 0.0,
                travel => ((border - self.start.x) / travel).clamp(0.0, 1.0),
            });
            if self.rows == 0 || fractions[0].min(fractions[1]) > exit {
                return None;
            }
            let [from, to] = fractions.map(|fraction| self.start.y + self.travel.y * fraction);
            let [bottom, top] =
                [from.min(to) - self.reach, from.max(to) + self.reach].map(|it| it.floor() as i64);
            self.cells = Cells { next: [row, bottom], bottom, last: [row, top] };
            (self.row, self.rows) = (row + self.travel.x.signum() as i64, self.rows - 1);
        }
    }
}

enum Path {
    Swath(Swath),
    Cells(Cells),
    Line(Line),
}

impl Path {
    fn swept(swept: SweptBox, hash: HashPtr) -> Option<Self> {
        let (start, radius) =
            (swept.start.center(), swept.start.width().max(swept.start.height()) / 2.0);
        if swept.shift.length() > radius {
            return Swath::new(Ray { start, end: start + swept.shift, radius }, hash)
                .map(Self::Swath);
        }
        let cells = Cells::under(swept.cover(), hash);
        cells.is_few(hash).then_some(Self::Cells(cells))
    }
}

pub struct HashWalk {
    hash: HashPtr,
    path: Path,
    entry: Option<EntryPtr>,
    /// The slots of the shapes met so far, where C would stamp their handles.
    seen: FxHashSet<u32>,
}

impl HashWalk {
    /// `None` if the region is so large or far that a scan of all shapes is better.
    pub fn new(hash: HashPtr, region: Region) -> Option<Self> {
        let path = match region {
            Region::Box(bb) => {
                Path::Cells(Some(Cells::under(bb, hash)).filter(|cells| cells.is_few(hash))?)
            }
            Region::Segment(start, end) => Path::Line(Line::new(start, end, hash)?),
            Region::Swath(ray) => Path::Swath(Swath::new(ray, hash)?),
            Region::Sweep(swept) => Path::swept(swept, hash)?,
        };
        Some(Self { hash, path, entry: None, seen: FxHashSet::default() })
    }

    pub fn next_before(&mut self, exit: f64) -> Option<ShapePtr> {
        // A large region goes round the table many times, and soon has nothing left to find.
        if self.seen.len() == self.hash.handles().0.entries as usize {
            return None;
        }
        loop {
            while let Some(entry) = self.entry {
                self.entry = entry.next_in_slot();
                if let Some(shape) =
                    entry.handle().shape().filter(|shape| self.seen.insert(shape.slot()))
                {
                    return Some(shape);
                }
            }
            let cell = match &mut self.path {
                Path::Cells(cells) => cells.advance(),
                Path::Line(line) => line.advance(exit),
                Path::Swath(swath) => swath.advance(exit),
            }?;
            self.entry = self.hash.first_in_cell(cell);
        }
    }
}
