//! What it costs to load a tile map, to change one tile, and to hide the seams of a level.

use chipmunk::{BodyDef, Error, ShapeDef, Space, Tile, TileLayer, TileMap, Transform};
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

/// Seconds for crates and balls to tumble about a row of tiled pits.
fn seconds_to_play(is_seamless: bool) -> Result<f64, Error> {
    let map = TileMap::from_fn(481, 8, |column, row| row < 3 || column % 24 == 0)?;
    let mut space = Space::new();
    space.set_gravity([0.0, -900.0]);
    let ground = space.static_body();
    let map = map.with_transform(Transform::scale(32.0, 32.0));
    map.add_to(&mut space, ground, |shape| shape.friction(0.3).seamless(is_seamless))?;
    let mut random = fastrand::Rng::with_seed(3);
    for column in (0..480).filter(|column| column % 24 != 0) {
        let at =
            [32.0 * f64::from(column) + 10.0 + 12.0 * random.f64(), 110.0 + 50.0 * random.f64()];
        let def = BodyDef::from_shapes().position(at).velocity([400.0 * random.f64() - 200.0, 0.0]);
        let body = space.add_body(def)?;
        let figure = if random.bool() {
            ShapeDef::circle(10.0)
        } else {
            ShapeDef::centered_rect(20.0, 20.0)
        };
        space.add_shape(body, figure.mass(1.0).friction(0.3))?;
    }
    let (result, time) = timed(|| (0..300).try_for_each(|_| space.step(1.0 / 60.0)));
    result.map(|()| time.as_secs_f64())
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
    report("chessboard", [500, 500], |column, row| (column + row) % 2 == 0)?;

    let ratios = (0..5).map(|_| Ok(seconds_to_play(true)? / seconds_to_play(false)?));
    let mut ratios = ratios.collect::<Result<Vec<_>, Error>>()?;
    ratios.sort_by(f64::total_cmp);
    println!(
        "\na step among seamless tiles takes {:.2} times as long as among plain ones",
        ratios[2]
    );
    Ok(())
}
