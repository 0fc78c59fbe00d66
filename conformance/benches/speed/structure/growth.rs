//! Calls that involve many sleepers or contacts at once, each of which should take linear time.

use std::time::Duration;

use anyhow::{Result, ensure};
use chipmunk::{Bb, BodyDef, BodyId, Error, ShapeDef, Space, Vect, vect};
use conformance::timed;
use conformance::workloads::DT;

use super::{best_of, filled, grid, shuffled};

/// Sets up so many objects, and times one job on them.
type Job = fn(u32) -> Result<Duration>;

const JOBS: [(&str, u32, Job); 6] = [
    ("remove ledges, each under two sleepers", 2_000, remove_ledges),
    ("remove one floor from under sleepers", 5_000, remove_floor),
    ("remove a body of touching shapes", 2_000, |count| remove_rake(count, 0.0)),
    ("remove a body of touching shapes with mass", 2_000, |count| remove_rake(count, 1.0)),
    ("`sleep_together`, bodies apart", 5_000, |count| sleep_together(count, 2.0)),
    ("`sleep_together`, a packed pile", 5_000, |count| sleep_together(count, 1.0)),
];

fn time_of(job: impl FnOnce() -> Result<(), Error>) -> Result<Duration> {
    let (result, time) = timed(job);
    Ok(result.map(|()| time)?)
}

fn sleepers(space: &Space) -> usize {
    space.bodies().filter(|body| body.is_sleeping()).count()
}

/// Places for circles of radius 5 that touch the line `y = 0`, and not each other.
fn along_floor(count: u32) -> Vec<Vect> {
    shuffled((0..count).map(|i| vect(f64::from(i) * 20.0, 4.95)).collect())
}

fn floor_for(count: u32) -> ShapeDef {
    ShapeDef::rect(Bb::new(-20.0, -10.0, f64::from(count) * 20.0, 0.0))
}

/// Finds the contacts, and then puts each body to sleep in an island of its own.
fn lull(space: &mut Space, bodies: &[BodyId]) -> Result<()> {
    space.set_sleep_time_threshold(1.0);
    space.step(DT)?;
    ensure!(space.contacts().count() == bodies.len(), "each body should touch the ground alone");
    Ok(bodies.iter().try_for_each(|&body| space.sleep(body))?)
}

fn remove_ledges(count: u32) -> Result<Duration> {
    let tops = shuffled(grid(count, count.isqrt()).into_iter().map(|place| place * 5.0).collect());
    let pair = |&top: &Vect| [-10.0, 10.0].map(|x| top + vect(x, 4.95));
    let (mut space, bodies) = filled(&tops.iter().flat_map(pair).collect::<Vec<_>>())?;
    let ledge = |top: &Vect| {
        let outline = Bb::new(top.x - 20.0, top.y - 10.0, top.x + 20.0, top.y);
        space.add_shape(space.static_body(), ShapeDef::rect(outline))
    };
    let ledges = shuffled(tops.iter().map(ledge).collect::<Result<_, _>>()?);
    lull(&mut space, &bodies)?;
    let time = time_of(|| ledges.iter().try_for_each(|&ledge| space.remove(ledge)))?;
    ensure!(sleepers(&space) == 0, "a sleeper floats");
    Ok(time)
}

fn remove_floor(count: u32) -> Result<Duration> {
    let (mut space, bodies) = filled(&along_floor(count))?;
    let floor = space.add_shape(space.static_body(), floor_for(count))?;
    lull(&mut space, &bodies)?;
    let time = time_of(|| space.remove(floor))?;
    ensure!(sleepers(&space) == 0, "a sleeper floats");
    Ok(time)
}

/// One body, whose every shape has this mass and touches the floor.
fn remove_rake(count: u32, mass: f64) -> Result<Duration> {
    let mut space = Space::new();
    space.add_shape(space.static_body(), floor_for(count))?;
    let rake = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY))?;
    for place in along_floor(count) {
        space.add_shape(rake, ShapeDef::circle(5.0).offset(place).mass(mass))?;
    }
    space.step(DT)?;
    ensure!(space.contacts().count() == count as usize, "each shape should touch the floor");
    time_of(|| space.remove(rake))
}

/// With a `spread` of 1, neighbours touch.
fn sleep_together(count: u32, spread: f64) -> Result<Duration> {
    let places = grid(count, count.isqrt()).into_iter().map(|place| place * spread);
    let (mut space, bodies) = filled(&shuffled(places.collect()))?;
    space.set_sleep_time_threshold(1.0);
    space.step(DT)?;
    let time = time_of(|| space.sleep_together(&bodies))?;
    ensure!(sleepers(&space) == bodies.len(), "a body is still awake");
    Ok(time)
}

pub fn table(rounds: usize) -> Result<()> {
    println!(
        "Milliseconds for a job, and for one ten times as large. A linear job's ratio is 10.\n"
    );
    println!("| {:<42} |     n |    for n |  for 10 n | ratio |", "job");
    println!("|-{:-<42}-|------:|---------:|----------:|------:|", "");
    for (name, count, job) in JOBS {
        let [small, large] = [count, 10 * count].map(|count| best_of(rounds, || job(count)));
        let (small, large) = (small? * 1e3, large? * 1e3);
        println!("| {name:<42} | {count:5} | {small:8.2} | {large:9.2} | {:5.1} |", large / small);
    }
    Ok(())
}
