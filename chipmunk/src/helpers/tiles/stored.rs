//! Maps and layers in files.

use std::iter::repeat_n;
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::grid::Grid;
use super::{Tile, TileLayer, TileMap};
use crate::{BodyId, ShapeDef, ShapeId, Transform};

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileMap", deny_unknown_fields)]
struct StoredMap {
    columns: u32,
    rows: u32,
    transform: Transform,
    materials: Vec<(u8, ShapeDef)>,
    /// Row by row, each after the number of times that it repeats.
    tiles: Vec<(u32, Tile)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileLayer", deny_unknown_fields)]
struct StoredLayer {
    map: TileMap,
    body: BodyId,
    shapes: Vec<ShapeId>,
}

impl Serialize for TileMap {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut tiles = Vec::new();
        for tile in self.grid.tiles() {
            match tiles.last_mut() {
                Some((count, last)) if *last == tile => *count += 1,
                _ => tiles.push((1, tile)),
            }
        }
        let materials = self.materials.iter().map(|(&number, def)| (number, def.clone())).collect();
        let (columns, rows) = (self.columns() as u32, self.rows() as u32);
        StoredMap { columns, rows, transform: self.transform, materials, tiles }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for TileMap {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredMap { columns, rows, transform, materials, tiles } =
            StoredMap::deserialize(from)?;
        let count: u64 = tiles.iter().map(|&(count, _)| u64::from(count)).sum();
        if count != u64::from(columns) * u64::from(rows) {
            let problem = format!("a tile map of {columns} by {rows} has {count} tiles");
            return Err(D::Error::custom(problem));
        }
        let mut tiles = tiles.into_iter().flat_map(|(count, tile)| repeat_n(tile, count as usize));
        let grid = Grid::new(columns as usize, rows as usize, |_| tiles.next().unwrap_or_default());
        let materials = Arc::new(materials.into_iter().collect());
        Ok(Self { grid: grid.map_err(D::Error::custom)?, transform, materials })
    }
}

impl Serialize for TileLayer {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (map, shapes) = (self.map().clone(), self.shapes().collect());
        StoredLayer { map, body: self.body(), shapes }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for TileLayer {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredLayer { map, body, shapes } = StoredLayer::deserialize(from)?;
        let problem = "a tile layer has more or fewer shapes than its map needs";
        Self::with_shapes(map, body, &shapes).ok_or_else(|| D::Error::custom(problem))
    }
}
