//! A map that is in a space, and can be changed there.

use std::fmt;

use super::blocks::Block;
use super::{Tile, TileMap, add_all};
use crate::trie::Trie;
use crate::{BodyId, Error, Shape, ShapeFilter, ShapeId, Space};

/// A [`TileMap`] in a space, whose tiles can be changed there one by one.
///
/// It is plain data that names the map's shapes. A clone costs the same for a map of any size, so
/// keep it in the space's state, or clone it with each snapshot: it must be rewound and saved with
/// its space. Dropping it leaves the shapes in the space.
///
/// ```
/// use chipmunk::{ShapeFilter, Space, Tile, TileLayer, TileMap, Transform};
///
/// let map = TileMap::from_fn(512, 256, |_, row| row >= 100)?;
/// let map = map.with_transform(Transform::scale(32.0, 32.0));
/// let mut space = Space::new();
/// let ground = space.static_body();
/// let mut level = TileLayer::new(&mut space, ground, map)?;
///
/// // Dig out the tile that a ray hits.
/// let (shape, _) = space.segment_query_first([80.0, 0.0], [80.0, 5000.0], 0.0, ShapeFilter::ALL).unwrap();
/// let (column, row) = level.cell_of(&space[shape]).unwrap();
/// assert_eq!((column, row), (2, 100));
/// level.set_tile(&mut space, column, row, Tile::EMPTY)?;
/// assert!(!level.map().is_solid(2, 100));
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct TileLayer {
    map: TileMap,
    body: BodyId,
    /// For each chunk that has any.
    shapes: Trie<Vec<(Block, ShapeId)>>,
}

impl TileLayer {
    /// Adds a map to a body, as [`TileMap::add_to`] does.
    ///
    /// # Errors
    ///
    /// As for [`TileMap::add_to`].
    pub fn new<S>(space: &mut Space<S>, body: BodyId, map: TileMap) -> Result<Self, Error> {
        let shapes = map.add_to(space, body, |shape| shape)?;
        Ok(Self::with_shapes(map, body, &shapes).expect("each block has become a shape"))
    }

    /// `None` unless there is one shape for each block.
    pub(super) fn with_shapes(map: TileMap, body: BodyId, mut ids: &[ShapeId]) -> Option<Self> {
        let mut shapes = Trie::default();
        for chunk in map.grid.chunks() {
            let blocks = map.grid.blocks(chunk);
            let own = ids.split_off(..blocks.len())?.iter().copied();
            shapes.set(chunk, (!blocks.is_empty()).then(|| blocks.into_iter().zip(own).collect()));
        }
        ids.is_empty().then_some(Self { map, body, shapes })
    }

    /// The tiles as they are now.
    #[must_use]
    pub fn map(&self) -> &TileMap {
        &self.map
    }

    /// The body that carries it.
    #[must_use]
    pub fn body(&self) -> BodyId {
        self.body
    }

    fn chunk(&self, chunk: u32) -> &[(Block, ShapeId)] {
        self.shapes.get(chunk).map_or(&[], Vec::as_slice)
    }

    /// All its shapes. Remove them to take it out of the space.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> {
        self.map.grid.chunks().flat_map(|chunk| self.chunk(chunk)).map(|&(_, shape)| shape)
    }

    /// The shape of a tile, unless that is empty. Tiles deep in the rock share one.
    #[must_use]
    pub fn shape_at(&self, column: usize, row: usize) -> Option<ShapeId> {
        if self.map.tile(column, row).is_empty() {
            return None;
        }
        let mut blocks = self.chunk(self.map.grid.chunk_of(column, row)).iter();
        blocks.find(|(block, _)| block.holds(column, row)).map(|&(_, shape)| shape)
    }

    /// The column and row of one of its shapes, as from a contact or a query. `None` for any other
    /// shape. Deep in the rock, it is a tile in the middle of the shape.
    #[must_use]
    pub fn cell_of(&self, shape: &Shape) -> Option<(usize, usize)> {
        let cell = self.map.cell_at(shape.center_of_gravity());
        cell.filter(|&(column, row)| self.shape_at(column, row) == Some(shape.id()))
    }

    /// Changes one tile, and wakes what touches it. The work does not grow with the map, and what
    /// rests on other tiles is not disturbed. From a callback, [defer](crate::Context::defer) it.
    ///
    /// # Errors
    ///
    /// If the tile is outside the map, the body is not in the space, or the tile's material is one
    /// that [`Space::add_shape`] refuses. Otherwise the tile is changed, and any error is the first
    /// of the work that `separate` deferred.
    ///
    /// # Panics
    ///
    /// As for [`Space::remove`].
    pub fn set_tile<S>(
        &mut self,
        space: &mut Space<S>,
        column: usize,
        row: usize,
        tile: Tile,
    ) -> Result<(), Error> {
        let mut map = self.map.clone();
        map.set_tile(column, row, tile)?;
        if !space.contains(self.body) {
            return Err(Error::NotFound(self.body.into()));
        }
        if tile == self.map.tile(column, row) {
            return Ok(());
        }

        let (mut chunks, mut stale) = (Vec::new(), Vec::new());
        for chunk in map.grid.chunks_near(column, row) {
            let (old, new) = (self.chunk(chunk), map.grid.blocks(chunk));
            let mut new: Vec<_> = new.into_iter().map(|block| (block, None)).collect();
            for &(block, shape) in old {
                let start = |it: Block| (it.row, it.column);
                match new.binary_search_by_key(&start(block), |&(it, _)| start(it)) {
                    Ok(at) if new[at].0 == block => new[at].1 = Some(shape),
                    _ => stale.push(shape),
                }
            }
            chunks.push((chunk, new));
        }
        let missing = chunks.iter().flat_map(|(_, blocks)| blocks).filter(|it| it.1.is_none());
        let defs = missing.map(|&(block, _)| map.shape_of(block));
        let mut added = add_all(space, self.body, defs)?.into_iter();

        self.map = map;
        for (chunk, blocks) in chunks {
            let with_shape =
                |(block, kept): (_, Option<_>)| Some((block, kept.or_else(|| added.next())?));
            let blocks: Vec<_> = blocks.into_iter().filter_map(with_shape).collect();
            self.shapes.set(chunk, (!blocks.is_empty()).then_some(blocks));
        }
        if let Some(shape) = self.shape_at(column, row) {
            wake_what_meets(space, shape);
        }
        let mut result = Ok(());
        for shape in stale {
            if space.contains(shape) {
                result = result.and(space.remove(shape));
            }
        }
        result
    }
}

/// A new static shape wakes nothing by itself.
fn wake_what_meets<S>(space: &mut Space<S>, shape: ShapeId) {
    let Some(bb) = space.get(shape).map(Shape::bb) else { return };
    let mut met: Vec<_> = space.bb_query(bb, ShapeFilter::ALL).map(|it| space[it].body()).collect();
    met.sort_unstable();
    met.into_iter().for_each(|body| space[body].activate());
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileLayer")
            .field("map", &self.map)
            .field("body", &self.body)
            .finish_non_exhaustive()
    }
}
