//! The heap's peak, and allocations in a step, against raw C.

use anyhow::{Result, ensure};
use conformance::workloads::{self, DT, Figure, PLAIN, Workload};

use crate::engine::{ALL, Engine, Kind};
use crate::heap::watch;

/// The most bytes that a space holds while it steps, without the scene's names.
fn peak_bytes(kind: Kind, workload: &Workload) -> Result<isize> {
    type Step = Box<dyn FnMut() -> Result<(), chipmunk::Error>>;
    let (mut step, building) = watch(|| -> Result<Step> {
        Ok(match Engine::holding(kind, workload)? {
            Engine::Raw(mut space) => {
                space.forget_names();
                Box::new(move || {
                    space.step(DT);
                    Ok(())
                })
            }
            Engine::Safe(runner) => {
                let mut space = runner.into_space();
                Box::new(move || space.step(DT))
            }
        })
    })?;
    let ((), stepping) = watch(|| Ok((0..workload.steps).try_for_each(|_| step())?))?;
    Ok(building.held + stepping.peak)
}

pub fn peak() -> Result<()> {
    let pile = Workload { steps: 300, ..workloads::pile(200, 50, &[Figure::Circle]) };
    let [c, stock, tuned] = ALL.map(|kind| peak_bytes(kind, &pile));
    let [c, stock, tuned] = [c?, stock?, tuned?].map(|bytes| bytes as f64 / 1e6);
    ensure!(c > 0.0, "C's allocations were not seen");
    println!("The heap's peak with 10,000 circles, Rust's and C's together.\n");
    println!("| engine | megabytes | over raw C |\n|--------|----------:|-----------:|");
    for (name, size) in [("raw C", c), ("Stock", stock), ("Tuned", tuned)] {
        println!("| {name:<6} | {size:9.2} | {:10.2} |", size / c);
    }
    Ok(())
}

pub fn allocations() -> Result<()> {
    const STEPS: usize = 100;
    println!(
        "Allocations, Rust's and C's together, in {STEPS} steps after the end of each scene.\n"
    );
    println!("| scene        | raw C | Stock | Tuned |\n|--------------|------:|------:|------:|");
    for (name, make) in PLAIN {
        let workload = make();
        let [c, stock, tuned] = ALL.map(|kind| {
            let mut engine = Engine::holding(kind, &workload)?;
            engine.step(workload.steps, DT)?;
            watch(|| engine.step(STEPS, DT)).map(|((), usage)| usage.allocations)
        });
        println!("| {name:<12} | {:5} | {:5} | {:5} |", c?, stock?, tuned?);
    }
    Ok(())
}
