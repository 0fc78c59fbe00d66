//! Plays a small game for a million frames, and fails unless the heap and the time of a frame
//! level off. `--short` plays fewer, and does not judge the time.

mod game;
#[expect(dead_code, reason = "shared with the benchmarks, which use all of it")]
#[path = "../../benches/speed/heap.rs"]
mod heap;

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use chipmunk::Stepper;
use conformance::timed;
use lexopt::prelude::*;

use crate::game::{Game, Setup};

/// Each game's name, whether it uses the spatial hash, and whether it rewinds.
const GAMES: [(&str, bool, bool); 4] = [
    ("tree", false, false),
    ("tree-rewinding", false, true),
    ("hash", true, false),
    ("hash-rewinding", true, true),
];
const STEPPERS: [Stepper; 3] = [Stepper::Stock, Stepper::Tuned, Stepper::Auto];

const FRAMES: u32 = 1_000_000;
const SHORT_FRAMES: u32 = 10_000;
/// A run is measured in so many equal parts.
const PARTS: usize = 20;
/// In KiB. Pools grow by blocks of 32, and a late frame may be the busiest so far.
const HEAP_SLACK: isize = 96;
/// In KiB, far more than the game needs. A leak ends the run here, before it makes the run crawl.
const HEAP_CEILING: isize = 4096;
/// How much slower the last frames may be. A shared machine accounts for this much.
const TIME_SLACK: f64 = 1.5;

struct Outcome {
    /// The most KiB held, by the middle of the run and by its end.
    peaks: [isize; 2],
    /// The microseconds of a frame in the best part of the first quarter, and of the last.
    times: [f64; 2],
    checksum: u64,
}

fn soak(setup: Setup, frames: u32) -> Result<Outcome> {
    let frames_a_part = frames / PARTS as u32;
    let (mut game, building) = heap::watch(|| Game::new(setup))?;
    let (mut held, mut peak) = (building.held, building.peak / 1024);
    let (mut peaks, mut times) = ([0; PARTS], [0.0; PARTS]);
    for part in 0..PARTS {
        let play = || (0..frames_a_part).try_for_each(|_| game.play_frame());
        let (watched, time) = timed(|| heap::watch(play));
        let ((), usage) = watched?;
        peak = peak.max((held + usage.peak) / 1024);
        held += usage.held;
        let played = (part as u32 + 1) * frames_a_part;
        ensure!(peak < HEAP_CEILING, "the heap holds {peak} KiB after {played} frames");
        (peaks[part], times[part]) = (peak, time.as_secs_f64() * 1e6 / f64::from(frames_a_part));
    }
    let best = |times: &[f64]| times.iter().copied().fold(f64::INFINITY, f64::min);
    Ok(Outcome {
        peaks: [peaks[PARTS / 2 - 1], peak],
        times: [best(&times[..PARTS / 4]), best(&times[PARTS - PARTS / 4..])],
        checksum: game.checksum(),
    })
}

/// Prints a run's row, and returns its checksum if all levelled off.
fn judge(name: &str, setup: Setup, short: bool) -> Result<u64> {
    let Outcome { peaks: [middle, end], times: [first, last], checksum } =
        soak(setup, if short { SHORT_FRAMES } else { FRAMES })?;
    let stepper = format!("{:?}", setup.stepper);
    println!("| {name:<14} | {stepper:<7} | {middle:12} | {end:10} | {first:8.1} | {last:7.1} |");
    ensure!(end - middle <= HEAP_SLACK, "the heap grew by {} KiB in the second half", end - middle);
    ensure!(short || last <= first * TIME_SLACK, "a frame became {:.1} times slower", last / first);
    Ok(checksum)
}

fn main() -> Result<()> {
    let (mut short, mut chosen) = (false, Vec::new());
    let names = GAMES.map(|(name, ..)| name);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("short") => short = true,
            Value(name) if names.iter().any(|&known| name == known) => chosen.push(name),
            _ => bail!("{}\nusage: soak [--short] [{}]...", argument.unexpected(), names.join("|")),
        }
    }

    println!("| game           | stepper | KiB, halfway | at the end | first µs | last µs |");
    println!("|----------------|---------|-------------:|-----------:|---------:|--------:|");
    let mut faults = Vec::new();
    for (name, hashed, rewinds) in GAMES {
        if !chosen.is_empty() && !chosen.iter().any(|choice| choice == name) {
            continue;
        }
        let checksums = STEPPERS.map(|stepper| {
            judge(name, Setup { stepper, hashed, rewinds }, short)
                .map_err(|fault| faults.push(format!("{name}, {stepper:?}: {fault:#}")))
                .ok()
        });
        if checksums.into_iter().flatten().collect::<HashSet<_>>().len() > 1 {
            faults.push(format!("{name}: the steppers' checksums differ"));
        }
    }
    ensure!(faults.is_empty(), "the soak failed\n{}", faults.join("\n"));
    Ok(())
}
