//! How long a tile map takes to load, and how much its scattered order saves.

use chipmunk::{Error, Geometry, ShapeDef, Space, TileMap, Transform};
use conformance::timed;

fn seconds_to_add(segments: impl FnOnce() -> Vec<ShapeDef>) -> Result<f64, Error> {
    let mut space = Space::new();
    let ground = space.static_body();
    let (added, time) =
        timed(|| segments().into_iter().try_for_each(|def| space.add_shape(ground, def).map(drop)));
    added.map(|()| time.as_secs_f64())
}

fn row_by_row(tiles: &TileMap) -> Vec<ShapeDef> {
    let mut segments = tiles.segments();
    segments.sort_by_key(|segment| match segment.geometry {
        Geometry::Segment { a, .. } => (a.y as i64, a.x as i64),
        _ => unreachable!("a tile map has only segments"),
    });
    segments
}

fn report(
    name: &str,
    columns: usize,
    is_solid: impl FnMut(usize, usize) -> bool,
) -> Result<(), Error> {
    let rows = 500 * 500 / columns;
    let tiles =
        TileMap::from_fn(columns, rows, is_solid)?.with_transform(Transform::scale(32.0, 32.0));
    let (count, scattered) = (tiles.segments().len(), seconds_to_add(|| tiles.segments())?);
    let ratio = seconds_to_add(|| row_by_row(&tiles))? / scattered;
    println!("{name:<10} {columns:>7} {rows:>4} {count:>8} {scattered:>7.3} s {ratio:>10.1}×");
    Ok(())
}

pub fn table() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    let platforms = |column, row| row % 5 == 0 && (column + row) % 12 < 8;
    println!("map        columns rows segments scattered  row by row");
    report("platforms", 500, platforms)?;
    report("platforms", 50_000, platforms)?;
    report("noise", 500, |_, _| random.bool())?;
    report("chessboard", 500, |column, row| (column + row) % 2 == 0)
}
