//! Turning a grid of tiles into walls without seams.

use std::fmt;

use crate::geometry::Polyline;
use crate::limits::MAX_TILES;
use crate::{BodyId, Error, ShapeDef, ShapeId, Space, Subject, Transform, Vect, vect};

const SUBJECT: Subject = Subject::Named("tile map");

/// A column and a row, or a step between two.
type Cell = [i32; 2];

/// A grid of solid and empty tiles, from which to build a level.
///
/// A box catches on the seams of a floor of square shapes. A tile map gives only the outlines of
/// its solid areas instead, with one segment for each straight run, so there are no seams. Being
/// outlines, they are hollow: give fast bodies the [guard](crate::Body::tunneling_guard).
///
/// ```
/// use chipmunk::{Space, TileMap, Transform};
///
/// let level = ["#....#",
///              "######"];
/// let tiles = TileMap::from_fn(6, 2, |column, row| level[row].as_bytes()[column] == b'#')?
///     .with_transform(Transform::scale(32.0, 32.0));
///
/// let mut space = Space::new();
/// let ground = space.static_body();
/// let walls = tiles.add_to(&mut space, ground, |segment| segment.friction(1.0))?;
/// assert_eq!(walls.len(), 8);
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct TileMap {
    columns: usize,
    rows: usize,
    /// Row by row.
    solid: Vec<bool>,
    transform: Transform,
}

impl TileMap {
    /// A map whose tile in each column and row is solid if `is_solid` says so. All around the map
    /// is empty.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_TILES`] tiles, columns or rows.
    pub fn from_fn(
        columns: usize,
        rows: usize,
        mut is_solid: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let tiles = columns.max(1) as f64 * rows.max(1) as f64;
        SUBJECT.at_most("the number of tiles", tiles, MAX_TILES as f64)?;
        let solid = (0..columns * rows).map(|at| is_solid(at % columns, at / columns)).collect();
        Ok(Self { columns, rows, solid, transform: Transform::IDENTITY })
    }

    /// Sets how the grid lies on its body. By default a tile is the unit square from
    /// `(column, row)`. Scale by the size of a tile; where y points up, a negative height puts the
    /// first row on top.
    #[must_use]
    pub fn with_transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Whether a tile is solid. None outside the map is.
    #[must_use]
    pub fn is_solid(&self, column: usize, row: usize) -> bool {
        column < self.columns && row < self.rows && self.solid[row * self.columns + column]
    }

    /// A closed line round each solid area, counter-clockwise, and round each hole, clockwise. A
    /// transform that mirrors swaps those. Tiles that touch only diagonally are not joined.
    #[must_use]
    pub fn outlines(&self) -> Vec<Polyline> {
        let place =
            |ring: Vec<Vect>| Polyline::closed(ring.into_iter().map(|at| self.transform.point(at)));
        self.rings().into_iter().map(place).collect()
    }

    /// A segment for each side of the [`outlines`](Self::outlines), with its neighbours set.
    ///
    /// They come in a scattered order that is always the same. Add them in that order: shapes
    /// added in a row make Chipmunk's tree lopsided, and slow to build and to search.
    #[must_use]
    pub fn segments(&self) -> Vec<ShapeDef> {
        let mut segments = Vec::new();
        for ring in self.rings() {
            for side in 0..ring.len() {
                let [before, a, b, after] = [0, 1, 2, 3].map(|at| ring[(side + at) % ring.len()]);
                // Nothing can catch on an inner corner, and a neighbour there would have C reject
                // the contact of a box that stands in it.
                let previous = if (a - before).cross(b - a) > 0.0 { before } else { a };
                let next = if (b - a).cross(after - b) > 0.0 { after } else { b };
                segments.push([previous, a, b, next].map(|at| self.transform.point(at)));
            }
        }
        scatter(&mut segments);
        let define =
            |[previous, a, b, next]: [Vect; 4]| ShapeDef::segment(a, b).neighbors(previous, next);
        segments.into_iter().map(define).collect()
    }

    /// Adds the [`segments`](Self::segments) to a body, each as `style` returns it.
    ///
    /// # Errors
    ///
    /// As for [`Space::add_shape`]. The segments added until then are removed again.
    pub fn add_to<S>(
        &self,
        space: &mut Space<S>,
        body: BodyId,
        mut style: impl FnMut(ShapeDef) -> ShapeDef,
    ) -> Result<Vec<ShapeId>, Error> {
        let mut shapes = Vec::new();
        for segment in self.segments() {
            match space.add_shape(body, style(segment)) {
                Ok(shape) => shapes.push(shape),
                Err(error) => {
                    return shapes
                        .into_iter()
                        .rev()
                        .try_for_each(|shape| space.remove(shape))
                        .and(Err(error));
                }
            }
        }
        Ok(shapes)
    }

    /// The outlines in the grid's coordinates, each with the solid on its left when y points up.
    fn rings(&self) -> Vec<Vec<Vect>> {
        // Every ring runs along the low side of some tile, so marking those finds each ring once.
        let mut traced = vec![false; self.solid.len()];
        let mut rings = Vec::new();
        for at in 0..self.solid.len() {
            let start = [(at % self.columns) as i32, (at / self.columns) as i32];
            if self.solid[at] && !traced[at] && !self.holds([start[0], start[1] - 1]) {
                rings.push(self.trace(start, &mut traced));
            }
        }
        rings
    }

    /// Walks over solid tiles from `start`, with the empty on its right, until it is back.
    fn trace(&self, start: Cell, traced: &mut [bool]) -> Vec<Vect> {
        const EAST: Cell = [1, 0];
        let (mut tile, mut heading, mut corners) = (start, EAST, Vec::new());
        loop {
            let ([x, y], [dx, dy]) = (tile, heading);
            if heading == EAST {
                traced[y as usize * self.columns + x as usize] = true;
            }
            let (ahead, ahead_right) = ([x + dx, y + dy], [x + dx + dy, y + dy - dx]);
            (tile, heading) = match (self.holds(ahead), self.holds(ahead_right)) {
                (false, _) => (tile, [-dy, dx]),
                (true, false) => (ahead, heading),
                (true, true) => (ahead_right, [dy, -dx]),
            };
            if heading != [dx, dy] {
                corners.push(vect((x + (1 + dx + dy) / 2).into(), (y + (1 + dy - dx) / 2).into()));
            }
            if (tile, heading) == (start, EAST) {
                return corners;
            }
        }
    }

    fn holds(&self, [x, y]: Cell) -> bool {
        x >= 0 && y >= 0 && self.is_solid(x as usize, y as usize)
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileMap")
            .field("columns", &self.columns)
            .field("rows", &self.rows)
            .field("transform", &self.transform)
            .finish_non_exhaustive()
    }
}

/// Shuffles by Knuth's linear congruential generator. The order shapes a simulation, so it must
/// not change with a dependency's version.
fn scatter<T>(items: &mut [T]) {
    let mut state = 0_u64;
    for last in 1..items.len() {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        items.swap(last, (state >> 33) as usize % (last + 1));
    }
}
