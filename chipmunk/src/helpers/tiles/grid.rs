//! The tiles of a map. A copy costs nothing, and shares all that neither side changes.

use super::{SUBJECT, Tile};
use crate::error::Error;
use crate::limits::MAX_TILES;
use crate::trie::Trie;

/// Tiles are kept row by row, in pages of this many.
const PAGE: usize = 256;

type Page = [Tile; PAGE];

const BLANK: Page = [Tile::EMPTY; PAGE];

#[derive(Clone)]
pub(super) struct Grid {
    pub columns: usize,
    pub rows: usize,
    /// Blank ones are left out.
    pages: Trie<Page>,
}

impl Grid {
    /// `next` gives the tiles row by row.
    pub fn new(
        columns: usize,
        rows: usize,
        mut next: impl FnMut(usize) -> Tile,
    ) -> Result<Self, Error> {
        let tiles = columns.max(1) as f64 * rows.max(1) as f64;
        SUBJECT.at_most("the number of tiles", tiles, MAX_TILES as f64)?;
        let mut grid = Self { columns, rows, pages: Trie::default() };
        for first in (0..columns * rows).step_by(PAGE) {
            let mut page = BLANK;
            page.iter_mut().zip(first..columns * rows).for_each(|(tile, at)| *tile = next(at));
            grid.set_page(first, page);
        }
        Ok(grid)
    }

    fn page(&self, at: usize) -> &Page {
        self.pages.get((at / PAGE) as u32).unwrap_or(&BLANK)
    }

    fn set_page(&mut self, at: usize, page: Page) {
        self.pages.set((at / PAGE) as u32, (page != BLANK).then_some(page));
    }

    /// All around the grid is empty.
    pub fn get(&self, column: usize, row: usize) -> Tile {
        if column >= self.columns || row >= self.rows {
            return Tile::EMPTY;
        }
        let at = row * self.columns + column;
        self.page(at)[at % PAGE]
    }

    /// Fills `tiles` from a row, as far as that goes. The column is in the grid.
    pub fn read(&self, column: usize, row: usize, tiles: &mut [Tile]) {
        let (mut at, count) = (row * self.columns + column, tiles.len().min(self.columns - column));
        let mut tiles = &mut tiles[..count];
        while !tiles.is_empty() {
            let page = &self.page(at)[at % PAGE..];
            let (part, rest) = tiles.split_at_mut(page.len().min(tiles.len()));
            part.copy_from_slice(&page[..part.len()]);
            (at, tiles) = (at + part.len(), rest);
        }
    }

    pub fn set(&mut self, column: usize, row: usize, tile: Tile) -> Result<(), Error> {
        SUBJECT.at_most("the column", column as f64, self.columns as f64 - 1.0)?;
        SUBJECT.at_most("the row", row as f64, self.rows as f64 - 1.0)?;
        let at = row * self.columns + column;
        let mut page = *self.page(at);
        page[at % PAGE] = tile;
        self.set_page(at, page);
        Ok(())
    }

    /// The cells in which a grid of the same size differs, row by row.
    pub fn differences(&self, other: &Self) -> Vec<(usize, usize)> {
        let mut places = Vec::new();
        self.pages.compare(&other.pages, |page| {
            let first = page as usize * PAGE;
            let tiles = self.page(first).iter().zip(other.page(first)).zip(first..);
            places.extend(tiles.filter(|((ours, theirs), _)| ours != theirs).map(|(_, at)| at));
        });
        places.sort_unstable();
        places.into_iter().map(|at| (at % self.columns, at / self.columns)).collect()
    }

    /// Row by row.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let count = self.columns * self.rows;
        (0..count).step_by(PAGE).flat_map(|first| *self.page(first)).take(count)
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.columns, self.rows) == (other.columns, other.rows) && self.pages == other.pages
    }
}
