//! What `set_corrections(true)` costs in a step, and what it saves when shapes come in a bad order.

use anyhow::Result;
use chipmunk::{
    Bb, BodyDef, ShapeDef, ShapeFilter, Space, Stepper, TileMap, Transform, Vect, vect,
};
use conformance::timed;
use fastrand::Rng;

const TILE: f64 = 32.0;
const COLUMNS: usize = 481;
const ROWS: usize = 8;

fn is_solid(column: usize, row: usize) -> bool {
    row < 3 || column.is_multiple_of(24)
}

fn tile(column: usize, row: usize) -> ShapeDef {
    let [left, bottom] = [column, row].map(|index| index as f64 * TILE);
    ShapeDef::rect(Bb::new(left, bottom, left + TILE, bottom + TILE))
}

/// Crates and balls that tumble about a row of pits, made of a tile map or of a box for each tile.
fn level(has_map: bool) -> Result<Space> {
    let (mut space, mut random) = (Space::new(), Rng::with_seed(3));
    space.set_gravity([0.0, -900.0]);
    let ground = space.static_body();
    if has_map {
        let map =
            TileMap::from_fn(COLUMNS, ROWS, is_solid)?.with_transform(Transform::scale(TILE, TILE));
        map.add_to(&mut space, ground, |shape| shape.friction(0.7))?;
    } else {
        let mut cells: Vec<_> =
            (0..COLUMNS * ROWS).map(|it| (it % COLUMNS, it / COLUMNS)).collect();
        random.shuffle(&mut cells);
        for (column, row) in cells.into_iter().filter(|&(column, row)| is_solid(column, row)) {
            space.add_shape(ground, tile(column, row).friction(0.7))?;
        }
    }
    for column in (0..COLUMNS).filter(|&column| !is_solid(column, 3)) {
        let at = vect(column as f64 + 0.5, 3.5 + 2.0 * random.f64()) * TILE;
        let velocity = Vect::X * (400.0 * random.f64() - 200.0);
        let body = space.add_body(BodyDef::from_shapes().position(at).velocity(velocity))?;
        let figure = [ShapeDef::circle(10.0), ShapeDef::centered_rect(20.0, 20.0)];
        space.add_shape(body, figure[column % 2].clone().mass(1.0).friction(0.7))?;
    }
    Ok(space)
}

fn seconds_to_play(level: &Space, stepper: Stepper, corrections: bool) -> Result<f64> {
    let mut space = level.clone();
    space.set_stepper(stepper);
    space.set_corrections(corrections);
    let (result, time) = timed(|| (0..300).try_for_each(|_| space.step(1.0 / 60.0)));
    Ok(result.map(|()| time.as_secs_f64())?)
}

/// Seconds to add the shapes, and to ask for what is at the middle of each.
fn seconds_to_load_and_query(shapes: &[ShapeDef], corrections: bool) -> Result<[f64; 2]> {
    let mut space = Space::new();
    space.set_corrections(corrections);
    let ground = space.static_body();
    let (added, loading) =
        timed(|| shapes.iter().try_for_each(|it| space.add_shape(ground, it.clone()).map(drop)));
    added?;
    let points: Vec<_> = space.shapes().map(|shape| shape.bb().center()).collect();
    let found =
        |&point: &Vect| space.bb_query(Bb::for_circle(point, 1.0), ShapeFilter::ALL).count();
    let (_, querying) = timed(|| std::hint::black_box(points.iter().map(found).sum::<usize>()));
    Ok([loading, querying].map(|time| time.as_secs_f64()))
}

pub fn tables(rounds: usize) -> Result<()> {
    println!("A step with corrections ÷ one without.\n");
    println!("| level          | Stock | Tuned |");
    println!("|----------------|------:|------:|");
    for (name, has_map) in [("a tile map", true), ("a box per tile", false)] {
        let level = level(has_map)?;
        print!("| {name:<14} |");
        for stepper in [Stepper::Stock, Stepper::Tuned] {
            let [mut off, mut on] = [f64::INFINITY; 2];
            for _ in 0..rounds {
                off = off.min(seconds_to_play(&level, stepper, false)?);
                on = on.min(seconds_to_play(&level, stepper, true)?);
            }
            print!(" {:5.2} |", on / off);
        }
        println!();
    }

    let grid: Vec<_> = (0..20_000).map(|it| tile(it % 200, it / 200)).collect();
    let mut shuffled = grid.clone();
    Rng::with_seed(1).shuffle(&mut shuffled);
    let sensor = [ShapeDef::rect(Bb::new(0.0, 0.0, 200.0 * TILE, 100.0 * TILE)).sensor(true)];
    let best = seconds_to_load_and_query(&[&shuffled[..], &sensor].concat(), false)?;
    println!("\n20,000 boxes with corrections ÷ the same shuffled, a sensor last, without.\n");
    println!("| order          | loading | a query |");
    println!("|----------------|--------:|--------:|");
    for (name, shapes) in [
        ("sensor last", [&shuffled[..], &sensor].concat()),
        ("sensor first", [&sensor, &shuffled[..]].concat()),
        ("row by row", grid),
        ("in one row", (0..20_000).map(|column| tile(column, 0)).collect()),
    ] {
        let [loading, query] = seconds_to_load_and_query(&shapes, true)?;
        println!("| {name:<14} | {:7.2} | {:7.2} |", loading / best[0], query / best[1]);
    }
    Ok(())
}
