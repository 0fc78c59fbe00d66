//! Turning a grid of tiles into solid ground without seams.

mod blocks;
mod grid;
mod layer;
mod outline;
#[cfg(feature = "serde")]
mod stored;
mod tile;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use self::blocks::Block;
use self::grid::Grid;
pub use self::layer::TileLayer;
pub use self::tile::Tile;
use crate::geometry::Polyline;
use crate::limits::{MAX_OBJECTS, MAX_TILE_SHAPES};
use crate::{Bb, BodyId, Error, ShapeDef, ShapeId, Space, Subject, Transform, Vect, vect};

const SUBJECT: Subject = Subject::Named("tile map");

/// A grid of tiles, from which to build a level.
///
/// In a space it acts as one solid: nothing catches on the seams between tiles, and what gets into
/// the rock is pushed out by the shortest way. To change tiles there, add it as a [`TileLayer`].
/// A clone shares its tiles, and costs the same for a map of any size.
///
/// ```
/// use chipmunk::{ShapeFilter, Space, TileMap, Transform};
///
/// let level = ["#....#",
///              "######"];
/// let tiles = TileMap::from_fn(6, 2, |column, row| level[row].as_bytes()[column] == b'#')?
///     .with_transform(Transform::scale(32.0, 32.0));
///
/// let mut space = Space::new();
/// let ground = space.static_body();
/// tiles.add_to(&mut space, ground, |shape| shape.friction(1.0))?;
/// assert!(space.point_query_nearest([80.0, 48.0], 0.0, ShapeFilter::ALL).is_some());
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct TileMap {
    grid: Grid,
    transform: Transform,
    /// Of their geometry, only the radius counts.
    materials: Arc<BTreeMap<u8, ShapeDef>>,
}

impl TileMap {
    /// A map whose tile in each column and row is [solid](Tile::SOLID) if `is_solid` says so.
    ///
    /// # Errors
    ///
    /// As for [`from_tiles`](Self::from_tiles).
    pub fn from_fn(
        columns: usize,
        rows: usize,
        mut is_solid: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        Self::from_tiles(columns, rows, |column, row| is_solid(column, row).into())
    }

    /// A map with the tile that `tile_at` gives for each column and row. All around it is empty.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_TILES`](crate::limits::MAX_TILES) tiles, columns or rows.
    pub fn from_tiles(
        columns: usize,
        rows: usize,
        mut tile_at: impl FnMut(usize, usize) -> Tile,
    ) -> Result<Self, Error> {
        let grid = Grid::new(columns, rows, |at| tile_at(at % columns, at / columns))?;
        Ok(Self { grid, transform: Transform::IDENTITY, materials: Arc::default() })
    }

    /// Sets how the grid lies on its body. By default a tile is the unit square from
    /// `(column, row)`. Scale by the size of a tile; where y points up, a negative height puts the
    /// first row on top.
    #[must_use]
    pub fn with_transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Sets what the tiles of one [material](Tile::with_material) are made of. `style` gets a
    /// default definition, and may set any property and the radius, but no other geometry.
    ///
    /// ```
    /// # let map = chipmunk::TileMap::from_fn(1, 1, |_, _| true)?;
    /// const ROCK: u8 = 0;
    /// const LAVA: u8 = 1;
    /// let map = map
    ///     .with_material(ROCK, |shape| shape.friction(1.0))
    ///     .with_material(LAVA, |shape| shape.sensor(true).contact_events(true));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[must_use]
    pub fn with_material(mut self, material: u8, style: impl FnOnce(ShapeDef) -> ShapeDef) -> Self {
        Arc::make_mut(&mut self.materials).insert(material, style(plain_material()));
        self
    }

    /// What a material has been [set](Self::with_material) to, if it has.
    #[must_use]
    pub fn material(&self, material: u8) -> Option<&ShapeDef> {
        self.materials.get(&material)
    }

    /// The column and row of each tile that is another in `earlier`, row by row. `None` if the maps
    /// also differ in size, transform or materials. Between a map and its clone, the work follows
    /// the changes.
    ///
    /// ```
    /// use chipmunk::{Tile, TileMap, Transform};
    ///
    /// let untouched = TileMap::from_fn(300, 200, |_, row| row > 50)?;
    /// let mut map = untouched.clone();
    /// map.set_tile(7, 150, Tile::EMPTY)?;
    /// map.set_tile(299, 0, Tile::SLOPE)?;
    /// map.set_tile(8, 150, Tile::SOLID)?;
    /// assert_eq!(map.changed_tiles(&untouched), Some(vec![(299, 0), (7, 150)]));
    /// assert_eq!(map.with_transform(Transform::scale(2.0, 2.0)).changed_tiles(&untouched), None);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[must_use]
    pub fn changed_tiles(&self, earlier: &Self) -> Option<Vec<(usize, usize)>> {
        let layout = |map: &Self| (map.columns(), map.rows(), map.transform);
        let is_alike = layout(self) == layout(earlier) && self.materials == earlier.materials;
        is_alike.then(|| self.grid.differences(&earlier.grid))
    }

    /// Its width in tiles.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.grid.columns
    }

    /// Its height in tiles.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.grid.rows
    }

    /// From columns and rows to the coordinates of its body.
    #[must_use]
    pub fn transform(&self) -> Transform {
        self.transform
    }

    /// One tile. All outside the map are empty.
    #[must_use]
    pub fn tile(&self, column: usize, row: usize) -> Tile {
        self.grid.get(column, row)
    }

    /// Changes a tile of this map alone. For one in a space, see [`TileLayer::set_tile`].
    ///
    /// # Errors
    ///
    /// If the tile is outside the map.
    pub fn set_tile(&mut self, column: usize, row: usize, tile: Tile) -> Result<(), Error> {
        self.grid.set(column, row, tile)
    }

    /// Whether a tile is neither empty nor one-way. None outside the map is.
    #[must_use]
    pub fn is_solid(&self, column: usize, row: usize) -> bool {
        let tile = self.tile(column, row);
        !tile.is_empty() && !tile.is_one_way()
    }

    /// The column and row at a point in the coordinates of its body, if that is on the map.
    #[must_use]
    pub fn cell_at(&self, point: impl Into<Vect>) -> Option<(usize, usize)> {
        let Vect { x, y } = self.transform.inverse().point(point);
        let index =
            |at: f64, count: usize| (0.0..count as f64).contains(&at).then_some(at as usize);
        index(x, self.columns()).zip(index(y, self.rows()))
    }

    /// A closed line round each [solid](Self::is_solid) area, counter-clockwise, and round each
    /// hole, clockwise. A transform that mirrors swaps those. Tiles that touch only at a point are
    /// not joined.
    #[must_use]
    pub fn outlines(&self) -> Vec<Polyline> {
        let place =
            |ring: Vec<Vect>| Polyline::closed(ring.into_iter().map(|at| self.transform.point(at)));
        self.grid.rings().into_iter().map(place).collect()
    }

    /// A segment for each side of the [`outlines`](Self::outlines), with its neighbours set. They
    /// are hollow and have no material, so they suit a sensor or a shadow better than a level.
    ///
    /// They come in a scattered order that is always the same. Add them in that order: shapes
    /// added in a row make Chipmunk's tree lopsided, and slow to build and to search.
    #[must_use]
    pub fn segments(&self) -> Vec<ShapeDef> {
        let mut segments = Vec::new();
        for ring in self.grid.rings() {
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

    /// Adds the map to a body as [seamless](crate::Shape::is_seamless) polygons: one for each tile
    /// at a surface, and larger ones for the rock behind. `style` gets each with its
    /// [material](Self::with_material), and has the last word.
    ///
    /// # Errors
    ///
    /// If that takes more than [`MAX_TILE_SHAPES`], or more than the space has room for; or as for
    /// [`Space::add_shape`]. The shapes added until then are removed again.
    pub fn add_to<S>(
        &self,
        space: &mut Space<S>,
        body: BodyId,
        mut style: impl FnMut(ShapeDef) -> ShapeDef,
    ) -> Result<Vec<ShapeId>, Error> {
        let blocks = || self.grid.chunks().flat_map(|chunk| self.grid.blocks(chunk));
        let room = MAX_TILE_SHAPES.min(MAX_OBJECTS - space.shapes().len());
        SUBJECT.at_most("the number of shapes", blocks().count() as f64, room as f64)?;

        let mut blocks: Vec<_> = blocks().zip(0_u32..).collect();
        scatter(&mut blocks);
        let defs = blocks.iter().map(|&(block, _)| style(self.shape_of(block)));
        let added = add_all(space, body, defs)?;
        let mut in_order = added.clone();
        blocks.iter().zip(added).for_each(|(&(_, place), shape)| in_order[place as usize] = shape);
        Ok(in_order)
    }

    fn shape_of(&self, Block { row, column, columns, rows, tile }: Block) -> ShapeDef {
        let place = |first: u32, count: u8, halves: i32| {
            f64::from(first) + f64::from(count) * f64::from(halves) / 2.0
        };
        let corners =
            tile.corners().map(|[x, y]| vect(place(column, columns, x), place(row, rows, y)));
        let mut def = self.materials.get(&tile.material()).cloned().unwrap_or_else(plain_material);
        let polygon = ShapeDef::polygon(corners.map(|corner| self.transform.point(corner)));
        def.geometry = polygon.radius(def.geometry.radius()).geometry;
        if tile.is_one_way() {
            // A transform that shears does not keep the top square to the way up.
            let up = Vect::from(tile.up().map(f64::from));
            let normal = self.transform.vect(up.perp()).rperp();
            def.one_way = Some(normal.normalize() * normal.dot(self.transform.vect(up)).signum());
        }
        def
    }
}

fn plain_material() -> ShapeDef {
    ShapeDef::rect(Bb::new(0.0, 0.0, 1.0, 1.0)).seamless(true)
}

/// Adds all the shapes, or none.
fn add_all<S>(
    space: &mut Space<S>,
    body: BodyId,
    defs: impl Iterator<Item = ShapeDef>,
) -> Result<Vec<ShapeId>, Error> {
    let mut shapes = Vec::new();
    for def in defs {
        match space.add_shape(body, def) {
            Ok(shape) => shapes.push(shape),
            Err(error) => {
                return shapes
                    .into_iter()
                    .rev()
                    .try_for_each(|it| space.remove(it))
                    .and(Err(error));
            }
        }
    }
    Ok(shapes)
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileMap")
            .field("columns", &self.columns())
            .field("rows", &self.rows())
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
