//! What it costs to load a tile map, and to change one of its tiles.

use chipmunk::{Error, Space, Tile, TileLayer, TileMap, Transform};
use conformance::timed;

const EDITS: usize = 2000;

fn load(map: TileMap) -> Result<(Space, TileLayer), Error> {
    let mut space = Space::new();
    let ground = space.static_body();
    let layer =
        TileLayer::new(&mut space, ground, map.with_transform(Transform::scale(32.0, 32.0)))?;
    Ok((space, layer))
}

/// Seconds to turn a random tile over, alone or with a snapshot and a copy of the layer to keep.
fn seconds_to_change(space: &mut Space, layer: &mut TileLayer, keeps: bool) -> Result<f64, Error> {
    let mut random = fastrand::Rng::with_seed(keeps.into());
    let mut kept = keeps.then(|| (space.snapshot(), layer.clone()));
    let (result, time) = timed(|| {
        (0..EDITS / 2).try_for_each(|_| {
            let (column, row) =
                (random.usize(..layer.map().columns()), random.usize(..layer.map().rows()));
            let old = layer.map().tile(column, row);
            [Tile::from(old.is_empty()), old].into_iter().try_for_each(|tile| {
                layer.set_tile(space, column, row, tile)?;
                kept.iter_mut().for_each(|kept| *kept = (space.snapshot(), layer.clone()));
                Ok(())
            })
        })
    });
    result.map(|()| time.as_secs_f64() / EDITS as f64)
}

fn report(
    name: &str,
    [columns, rows]: [usize; 2],
    is_solid: impl FnMut(usize, usize) -> bool,
) -> Result<(), Error> {
    let map = TileMap::from_fn(columns, rows, is_solid)?;
    let (loaded, time) = timed(|| load(map));
    let (mut space, mut layer) = loaded?;
    let (shapes, loading) = (space.shapes().len(), time.as_secs_f64());
    let alone = seconds_to_change(&mut space, &mut layer, false)? * 1e6;
    let kept = seconds_to_change(&mut space, &mut layer, true)? * 1e6;
    println!(
        "{name:<10} {columns:>7} {rows:>4} {shapes:>7} {loading:>7.3} s {alone:>7.1} µs {kept:>11.1} µs"
    );
    Ok(())
}

pub fn table() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    let hills =
        |rows: usize| move |column: usize, row| row > rows / 3 + (column % 32).abs_diff(16) / 2;
    let platforms = |column, row| row % 5 == 0 && (column + row) % 12 < 8;
    println!("map        columns rows  shapes   loading   one tile  and a snapshot");
    report("hills", [64, 32], hills(32))?;
    report("hills", [4096, 2048], hills(2048))?;
    report("platforms", [500, 500], platforms)?;
    report("platforms", [50_000, 5], platforms)?;
    report("noise", [500, 500], |_, _| random.bool())?;
    report("chessboard", [500, 500], |column, row| (column + row) % 2 == 0)
}
