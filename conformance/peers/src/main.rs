//! Times Rapier and Box2D beside Chipmunk on the benchmark scenes. Run it from this folder:
//!
//! ```text
//! cargo run --release [--features avx2] -- [--rounds N] [SCENE... | rollback]
//! ```
//!
//! The peers keep their default solvers, with four substeps, never sweep, and sleep only where
//! Chipmunk does. Their results differ from Chipmunk's, so only the bodies' mean heights are
//! compared.

mod box2d;
mod rapier;
#[expect(dead_code, reason = "shared with the benchmarks, which use all of it")]
#[path = "../../benches/speed/raw.rs"]
mod raw;

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, ensure};
use chipmunk::Space;
use conformance::workloads::{BLOCK, DT, GAME_LIKE, PLAIN, Workload, rollback_level};
use conformance::{Options, Runner, State, timed};
use lexopt::prelude::*;

use crate::raw::RawSpace;

/// The peers are tuned for bodies of about a metre, which is ten of a scene's units.
const METRES_PER_UNIT: f64 = 0.1;
/// How far a mean height may be from Chipmunk's, as a fraction of it.
const HEIGHT_TOLERANCE: f64 = 0.1;

trait Engine {
    fn step(&mut self);
    /// Of the moving bodies, in the scene's units.
    fn mean_height(&self) -> f64;
    /// Records this moment, takes some steps, and returns to it. Gives the time of all but the steps.
    fn roll_back(&mut self, _steps: usize) -> Option<Duration> {
        None
    }
}

type Builder = fn(&Workload) -> Box<dyn Engine>;

const ENGINES: [(&str, Builder); 5] = [
    ("raw C", raw_c),
    ("Tuned", tuned),
    ("rapier2d-f64", rapier::double::build),
    ("rapier2d", rapier::single::build),
    ("Box2D 3", box2d::build),
];

fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, count), number| (sum + number, count + 1.0));
    sum / count
}

fn setup_lines(workload: &Workload) -> String {
    Workload { steps: 0, ..workload.clone() }.to_string()
}

fn raw_c(workload: &Workload) -> Box<dyn Engine> {
    let mut space = RawSpace::new();
    setup_lines(workload).lines().for_each(|line| space.execute(line).expect("a plain scene"));
    Box::new(space)
}

impl Engine for RawSpace {
    fn step(&mut self) {
        RawSpace::step(self, DT);
    }

    fn mean_height(&self) -> f64 {
        mean(self.states().map(|body| body.numbers[1]))
    }
}

fn tuned(workload: &Workload) -> Box<dyn Engine> {
    let mut runner = Runner::new(Options::default());
    runner.run(&setup_lines(workload), &mut std::io::sink()).expect("a plain scene");
    Box::new(runner.into_space())
}

impl Engine for Space<State> {
    fn step(&mut self) {
        Space::step(self, DT).expect("a plain scene");
    }

    fn mean_height(&self) -> f64 {
        let moving = self.bodies().filter(|body| body.id() != self.static_body());
        mean(moving.map(|body| body.position().y))
    }

    fn roll_back(&mut self, steps: usize) -> Option<Duration> {
        let (snapshot, taking) = timed(|| self.snapshot());
        (0..steps).for_each(|_| Engine::step(self));
        Some(taking + timed(move || self.restore(&{ snapshot })).1)
    }
}

type Row = [f64; ENGINES.len()];

/// Each engine's milliseconds a step, with every block of steps at its best, and its mean height.
fn race(workload: &Workload, rounds: usize) -> (Row, Row) {
    let mut best = ENGINES.map(|_| vec![Duration::MAX; workload.steps / BLOCK]);
    let mut heights = Row::default();
    for _ in 0..rounds {
        let mut engines = ENGINES.map(|(_, build)| build(workload));
        for block in 0..workload.steps / BLOCK {
            for (engine, best) in engines.iter_mut().zip(&mut best) {
                let ((), time) = timed(|| (0..BLOCK).for_each(|_| engine.step()));
                best[block] = best[block].min(time);
            }
        }
        heights = engines.map(|engine| engine.mean_height());
    }
    let total = |times: Vec<Duration>| times.iter().sum::<Duration>().as_secs_f64();
    (best.map(|times| total(times) * 1e3 / workload.steps as f64), heights)
}

/// Each engine's microseconds for a snapshot and a restore of four frames. C has neither.
fn race_rollback(ledges: u32, rounds: usize) -> Row {
    let workload = rollback_level(ledges);
    ENGINES.map(|(_, build)| {
        let mut engine = build(&workload);
        (0..workload.steps).for_each(|_| engine.step());
        let times = (0..10 * rounds).filter_map(|_| (engine.step(), engine.roll_back(4)).1);
        times.min().map_or(f64::NAN, |time| time.as_secs_f64() * 1e6)
    })
}

fn print_table(title: &str, rows: &[(&str, Row)]) {
    println!("\n{title}\n");
    println!("| scene        |{}", ENGINES.map(|(name, _)| format!(" {name:>12} |")).concat());
    println!("|--------------|{}", "-------------:|".repeat(ENGINES.len()));
    for (scene, row) in rows {
        println!("| {scene:<12} |{}", row.map(|number| format!(" {number:12.2} |")).concat());
    }
}

fn main() -> Result<()> {
    let mut scenes: Vec<_> =
        PLAIN.into_iter().chain(GAME_LIKE).map(|(name, make)| (name, make())).collect();
    // The peers have no spatial hash.
    scenes.retain(|(_, workload)| workload.spatial_hash.is_none());

    let (mut rounds, mut chosen) = (3, Vec::new());
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("rounds") => rounds = parser.value()?.parse::<NonZeroUsize>()?.get(),
            Value(name) if scenes.iter().any(|&(scene, _)| name == scene) => chosen.push(name),
            Value(name) if name == "rollback" => chosen.push(name),
            _ => return Err(argument.unexpected().into()),
        }
    }

    if chosen.iter().any(|name| name == "rollback") {
        let levels = [("200 ledges", 200), ("5,000", 5_000), ("50,000", 50_000)];
        let rows = levels.map(|(name, ledges)| (name, race_rollback(ledges, rounds)));
        print_table("Microseconds for a snapshot, and a restore of four frames.", &rows);
        return Ok(());
    }

    let (mut times, mut heights) = (Vec::new(), Vec::new());
    for (scene, workload) in scenes {
        if chosen.is_empty() || chosen.iter().any(|name| name == scene) {
            let (time, height) = race(&workload, rounds);
            times.push((scene, time));
            heights.push((scene, height));
        }
    }
    let mut gains: Vec<_> =
        times.iter().map(|&(scene, row)| (scene, row.map(|time| row[0] / time))).collect();
    let is_plain = |scene: &str| PLAIN.iter().any(|&(plain, _)| plain == scene);
    let plain: Vec<_> =
        gains.iter().filter(|(scene, _)| is_plain(scene)).map(|&(_, row)| row).collect();
    if plain.len() == PLAIN.len() {
        let geometric_mean = |engine: usize| mean(plain.iter().map(|row| row[engine].ln())).exp();
        gains.insert(PLAIN.len(), ("geom. mean", std::array::from_fn(geometric_mean)));
    }
    print_table("Milliseconds a step.", &times);
    print_table("Speed, as a multiple of raw C's.", &gains);
    print_table("The bodies' mean height at the end.", &heights);

    for (scene, row) in heights {
        let agree = row.iter().all(|height| (height / row[0] - 1.0).abs() < HEIGHT_TOLERANCE);
        ensure!(agree, "the engines' mean heights disagree on {scene}");
    }
    Ok(())
}
