//! How the costs of adding, removing and dropping grow with the size of a space.

pub mod growth;

use std::time::Duration;

use anyhow::Result;
use chipmunk::{BodyDef, BodyId, ShapeDef, Space, Vect, vect};
use conformance::timed;
use conformance::workloads::DT;
use fastrand::Rng;

const SIZES: [u32; 3] = [2_000, 8_000, 32_000];

/// Places, row by row, at which circles overlap their neighbours a little.
fn grid(count: u32, columns: u32) -> Vec<Vect> {
    (0..count).map(|i| vect((i % columns).into(), (i / columns).into()) * 9.9).collect()
}

fn shuffled<T>(mut items: Vec<T>) -> Vec<T> {
    Rng::with_seed(703).shuffle(&mut items);
    items
}

fn filled(places: &[Vect]) -> Result<(Space, Vec<BodyId>)> {
    let (mut space, mut bodies) = (Space::new(), Vec::new());
    for &place in places {
        let body = space.add_body(BodyDef::dynamic(1.0, 12.5).position(place))?;
        space.add_shape(body, ShapeDef::circle(5.0))?;
        bodies.push(body);
    }
    Ok((space, bodies))
}

/// The least seconds that `measure` gives.
fn best_of(rounds: usize, measure: impl Fn() -> Result<Duration>) -> Result<f64> {
    (0..rounds).try_fold(f64::INFINITY, |best, _| Ok(best.min(measure()?.as_secs_f64())))
}

fn print_row(count: u32, seconds: [Result<f64>; 3]) -> Result<()> {
    let [a, b, c] = seconds.map(|seconds| seconds.map(|seconds| seconds * 1e6 / f64::from(count)));
    println!("| {count:6} | {:12.2} | {:12.2} | {:12.2} |", a?, b?, c?);
    Ok(())
}

pub fn adding(rounds: usize) -> Result<()> {
    println!("Microseconds to add a body with a circle.\n");
    println!("| bodies |     shuffled |   row by row |   in one row |");
    println!("|-------:|-------------:|-------------:|-------------:|");
    SIZES.into_iter().try_for_each(|count| {
        let square = grid(count, count.isqrt());
        let orders = [shuffled(square.clone()), square, grid(count, count)];
        let add = |places: Vec<Vect>| {
            best_of(rounds, || {
                let (space, time) = timed(|| filled(&places));
                space.map(|_| time)
            })
        };
        print_row(count, orders.map(add))
    })
}

pub fn removal(rounds: usize) -> Result<()> {
    println!("Microseconds a body to empty a packed pile of circles, with their contacts.\n");
    println!("| bodies | oldest first |     shuffled |         drop |");
    println!("|-------:|-------------:|-------------:|-------------:|");
    SIZES.into_iter().try_for_each(|count| {
        let pile = || {
            let (mut space, bodies) = filled(&grid(count, count.isqrt()))?;
            space.step(DT)?;
            anyhow::Ok((space, bodies))
        };
        let remove = |order: fn(Vec<BodyId>) -> Vec<BodyId>| {
            best_of(rounds, || {
                let (mut space, bodies) = pile()?;
                let bodies = order(bodies);
                let (result, time) =
                    timed(|| bodies.iter().try_for_each(|&body| space.remove(body)));
                Ok(result.map(|()| time)?)
            })
        };
        let dropping = best_of(rounds, || pile().map(|(space, _)| timed(|| drop(space)).1));
        print_row(count, [remove(|bodies| bodies), remove(shuffled), dropping])
    })
}
