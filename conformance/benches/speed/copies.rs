//! The cost of copying a space, against one stock step of it.

use std::time::Duration;

use anyhow::Result;
use chipmunk::{Space, Stepper};
use conformance::workloads::{self, DT, Workload};
use conformance::{Options, Runner, State, timed};

use crate::heap::watch;

/// The scene `mixed` with a settled pile, widened to `count` bodies.
pub fn settled(count: usize) -> Result<Space<State>> {
    const ROWS: usize = 25;
    let scene = Workload { steps: 200, ..workloads::mixed(count / ROWS, ROWS) }.to_string();
    let mut runner = Runner::new(Options::default());
    runner.run(&scene, &mut std::io::sink())?;
    Ok(runner.into_space())
}

pub fn table(rounds: usize) -> Result<()> {
    println!("Milliseconds on the scene `mixed`, widened. `clone_from` undoes two steps.\n");
    println!(
        "| bodies | stock step |    clone | ÷ step | clone_from | ÷ step | a clone's bytes a body |"
    );
    println!(
        "|-------:|-----------:|---------:|-------:|-----------:|-------:|-----------------------:|"
    );
    for count in [1_000, 10_000, 100_000] {
        let mut saved = settled(count)?;
        saved.set_stepper(Stepper::Stock);
        let (mut space, usage) = watch(|| Ok(saved.clone()))?;

        let [mut step, mut clone, mut rewind] = [Duration::MAX; 3];
        for _ in 0..rounds * (200_000 / count) {
            // A copy's first step may have to grow buffers, so the second counts too.
            for _ in 0..2 {
                let (result, time) = timed(|| space.step(DT));
                result?;
                step = step.min(time);
            }
            rewind = rewind.min(timed(|| space.clone_from(&saved)).1);
            clone = clone.min(timed(|| saved.clone()).1);
        }
        let [step, clone, rewind] = [step, clone, rewind].map(|time| time.as_secs_f64() * 1e3);
        println!(
            "| {count:6} | {step:10.3} | {clone:8.3} | {:6.2} | {rewind:10.3} | {:6.2} | {:22} |",
            clone / step,
            rewind / step,
            usage.held / count.cast_signed()
        );
    }
    Ok(())
}
