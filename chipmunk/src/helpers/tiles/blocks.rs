//! Which shapes make up a map.
//!
//! Each tile that a body can touch is a shape of its own, so that changing one disturbs nothing
//! that rests on another. The rock behind them is merged into rectangles, chunk by chunk. A stored
//! `TileLayer` lists its shapes in this order, so the order must stay as it is.

use std::ops::Range;

use super::Tile;
use super::grid::Grid;

/// In tiles.
const CHUNK: usize = 16;

/// A tile, or a rectangle of equal ones.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Block {
    pub row: u32,
    pub column: u32,
    pub columns: u8,
    pub rows: u8,
    pub tile: Tile,
}

impl Block {
    pub fn holds(self, column: usize, row: usize) -> bool {
        let spans = |first: u32, count: u8, at: usize| {
            (first as usize..first as usize + usize::from(count)).contains(&at)
        };
        spans(self.column, self.columns, column) && spans(self.row, self.rows, row)
    }
}

impl Grid {
    fn chunks_across(&self) -> usize {
        self.columns.div_ceil(CHUNK)
    }

    pub fn chunks(&self) -> Range<u32> {
        0..(self.chunks_across() * self.rows.div_ceil(CHUNK)) as u32
    }

    /// The tile must be in the grid.
    pub fn chunk_of(&self, column: usize, row: usize) -> u32 {
        (row / CHUNK * self.chunks_across() + column / CHUNK) as u32
    }

    /// The chunks whose blocks depend on a tile of the grid.
    pub fn chunks_near(&self, column: usize, row: usize) -> impl Iterator<Item = u32> + use<> {
        let near = |at: usize, count: usize| {
            at.saturating_sub(1) / CHUNK..=(at + 1).min(count - 1) / CHUNK
        };
        let (columns, across) = (near(column, self.columns), self.chunks_across());
        near(row, self.rows)
            .flat_map(move |y| columns.clone().map(move |x| (y * across + x) as u32))
    }

    /// In the order of their first tiles.
    pub fn blocks(&self, chunk: u32) -> Vec<Block> {
        let (chunk, across) = (chunk as usize, self.chunks_across());
        let (left, top) = (chunk % across * CHUNK, chunk / across * CHUNK);
        // The chunk, with a border of one tile.
        let mut window = [[Tile::EMPTY; CHUNK + 2]; CHUNK + 2];
        let first_column = left.saturating_sub(1);
        for row in top.saturating_sub(1)..self.rows.min(top + CHUNK + 1) {
            self.read(first_column, row, &mut window[row + 1 - top][first_column + 1 - left..]);
        }
        let enclosed_filling = |x: usize, y: usize| {
            let filling = window[y + 1][x + 1].filling()?;
            let mut around = window[y..y + 3].iter().flat_map(|row| &row[x..x + 3]);
            around.all(|tile| tile.filling() == Some(filling)).then_some(filling)
        };

        let mut blocks = Vec::new();
        let mut taken = [[false; CHUNK]; CHUNK];
        for y in 0..CHUNK.min(self.rows - top) {
            for x in 0..CHUNK {
                let mut tile = window[y + 1][x + 1];
                if tile.is_empty() || taken[y][x] {
                    continue;
                }
                let (mut columns, mut rows) = (1, 1);
                if let Some(filling) = enclosed_filling(x, y) {
                    let joins =
                        |x: usize, y: usize| !taken[y][x] && enclosed_filling(x, y).is_some();
                    columns += (x + 1..CHUNK).take_while(|&x| joins(x, y)).count();
                    let row_joins = |&y: &usize| (x..x + columns).all(|x| joins(x, y));
                    rows += (y + 1..CHUNK).take_while(row_joins).count();
                    taken[y..y + rows].iter_mut().for_each(|row| row[x..x + columns].fill(true));
                    tile = Tile::SOLID.with_material(filling);
                }
                let (column, row) = ((left + x) as u32, (top + y) as u32);
                blocks.push(Block { row, column, columns: columns as u8, rows: rows as u8, tile });
            }
        }
        blocks
    }
}
