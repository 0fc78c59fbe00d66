//! What a frame costs when nothing is awake.

use std::time::Duration;

use anyhow::{Result, ensure};
use chipmunk::FixedStep;
use conformance::timed;
use conformance::workloads::{self, DT};

use crate::engine::{ALL, Engine, Kind};

/// The sides of two squares of sleepers: 400 and 40,000.
const SIDES: [u32; 2] = [20, 200];
/// Long enough for the crates to sleep, and then for their old contacts to be forgotten.
const SETTLING_STEPS: usize = 20;
const FRAMES: u32 = 100;

fn microseconds(rounds: usize, mut frame: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut best = Duration::MAX;
    for _ in 0..rounds {
        let (result, time) = timed(|| (0..FRAMES).try_for_each(|_| frame()));
        result?;
        best = best.min(time);
    }
    Ok(best.as_secs_f64() * 1e6 / f64::from(FRAMES))
}

/// Each call that the engine has, with its time.
fn calls(kind: Kind, side: u32, rounds: usize) -> Result<Vec<(&'static str, f64)>> {
    let mut engine = Engine::holding(kind, &workloads::crates_on_ledges(side))?;
    engine.step(SETTLING_STEPS, DT)?;
    let mut times = vec![("step", microseconds(rounds, || engine.step(1, DT))?)];
    if let Engine::Safe(runner) = &mut engine {
        let (space, mut clock) = (runner.space_mut(), FixedStep::new(DT));
        let advance = || {
            ensure!(clock.advance(space, DT)? == 1, "a frame was not one step");
            Ok(())
        };
        times.push(("advance", microseconds(rounds, advance)?));
        let sleepers = space.bodies().filter(|body| body.is_sleeping()).count();
        ensure!(sleepers == side.pow(2) as usize, "only {sleepers} crates are asleep");
    }
    Ok(times)
}

pub fn table(rounds: usize) -> Result<()> {
    println!("Microseconds for a step, and for `FixedStep::advance`, with nothing awake.\n");
    println!("| engine | call    | 400 asleep | 40,000 asleep |  ratio |");
    println!("|--------|---------|-----------:|--------------:|-------:|");
    for (name, kind) in ["raw C", "Stock", "Tuned"].into_iter().zip(ALL) {
        let [few, many] = SIDES.map(|side| calls(kind, side, rounds));
        for ((call, few), (_, many)) in few?.into_iter().zip(many?) {
            println!("| {name:<6} | {call:<7} | {few:10.3} | {many:13.3} | {:6.1} |", many / few);
        }
    }
    Ok(())
}
