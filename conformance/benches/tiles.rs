//! How long a tile map takes to load, and how much its scattered order saves.

use std::time::Instant;

use chipmunk::{Error, Geometry, ShapeDef, Space, TileMap, Transform};

fn map(side: usize, is_solid: impl FnMut(usize, usize) -> bool) -> Result<TileMap, Error> {
    Ok(TileMap::from_fn(side, side, is_solid)?.with_transform(Transform::scale(32.0, 32.0)))
}

fn seconds_to_add(segments: impl FnOnce() -> Vec<ShapeDef>) -> Result<f64, Error> {
    let (mut space, start) = (Space::new(), Instant::now());
    for segment in segments() {
        space.add_shape(space.static_body(), segment)?;
    }
    Ok(start.elapsed().as_secs_f64())
}

fn row_by_row(tiles: &TileMap) -> Vec<ShapeDef> {
    let mut segments = tiles.segments();
    segments.sort_by_key(|segment| match segment.geometry {
        Geometry::Segment { a, .. } => (a.y as i64, a.x as i64),
        _ => unreachable!("a tile map has only segments"),
    });
    segments
}

fn main() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    let maps = [
        ("platforms", map(500, |column, row| row % 5 == 0 && (column + row) % 12 < 8)?),
        ("noise", map(500, |_, _| random.bool())?),
        ("chessboard", map(500, |column, row| (column + row) % 2 == 0)?),
    ];
    println!("500 by 500   segments  scattered  row by row");
    for (name, tiles) in maps {
        let count = tiles.segments().len();
        let scattered = seconds_to_add(|| tiles.segments())?;
        let ratio = seconds_to_add(|| row_by_row(&tiles))? / scattered;
        println!("{name:<12} {count:>8} {scattered:>8.2} s {ratio:>10.1}×");
    }
    Ok(())
}
