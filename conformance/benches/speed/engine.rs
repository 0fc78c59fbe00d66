//! Races raw C and the two steppers through one scene.

use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, ensure};
use conformance::workloads::{DT, Workload};
use conformance::{Fnv, Options, Runner, Stepping, Words, timed};

use crate::raw::RawSpace;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    RawC,
    Stock,
    Tuned,
    Auto,
}

pub const ALL: [Kind; 3] = [Kind::RawC, Kind::Stock, Kind::Tuned];

pub const NAMED: [(&str, Kind); 3] =
    [("c", Kind::RawC), ("stock", Kind::Stock), ("tuned", Kind::Tuned)];

pub enum Engine {
    Raw(Box<RawSpace>),
    Safe(Box<Runner>),
}

impl Engine {
    pub fn new(kind: Kind) -> Self {
        let stepping = match kind {
            Kind::RawC => return Self::Raw(Box::new(RawSpace::new())),
            Kind::Stock => Stepping::Stock,
            Kind::Tuned => Stepping::Tuned,
            Kind::Auto => Stepping::Auto,
        };
        Self::Safe(Box::new(Runner::new(Options { stepping, ..Options::default() })))
    }

    /// With the workload built, and no step taken.
    pub fn holding(kind: Kind, workload: &Workload) -> Result<Self> {
        let mut engine = Self::new(kind);
        engine.execute(&Workload { steps: 0, ..workload.clone() }.to_string())?;
        Ok(engine)
    }

    /// Carries out lines, none of them a step.
    pub fn execute(&mut self, lines: &str) -> Result<()> {
        match self {
            Self::Raw(space) => lines.lines().try_for_each(|line| space.execute(line)),
            Self::Safe(runner) => Ok(runner.run(lines, &mut std::io::sink())?),
        }
    }

    pub fn step(&mut self, count: usize, dt: f64) -> Result<()> {
        match self {
            Self::Raw(space) => (0..count).for_each(|_| space.step(dt)),
            Self::Safe(runner) => (0..count).try_for_each(|_| runner.space_mut().step(dt))?,
        }
        Ok(())
    }

    pub fn hash(&self) -> Fnv {
        match self {
            Self::Raw(space) => Fnv::of_bodies(space.states()),
            Self::Safe(runner) => runner.hash(),
        }
    }
}

/// A `step` line, and the lines that lead up to it.
struct Block {
    lines: String,
    count: usize,
    dt: f64,
}

fn blocks(scene: &str) -> Result<Vec<Block>> {
    let (mut blocks, mut lines) = (Vec::new(), String::new());
    for line in scene.lines() {
        if let Some(arguments) = line.strip_prefix("step ") {
            let mut words = Words::new(arguments);
            let (count, dt) = (words.integer("the count")?, words.number("the time step")?);
            blocks.push(Block { lines: std::mem::take(&mut lines), count, dt });
        } else {
            lines.extend([line, "\n"]);
        }
    }
    Ok(blocks)
}

/// Never inlined, so that a profiler can be told to count this alone.
#[inline(never)]
fn counted_step(engine: &mut Engine, dt: f64) -> Result<()> {
    engine.step(1, dt)
}

/// Plays a scene on one engine, to the end of `counted` steps, and gives the hash. Steps past the
/// end of the scene just carry on.
pub fn solo(scene: &str, kind: Kind, counted: Range<usize>) -> Result<Fnv> {
    let (mut engine, mut taken) = (Engine::new(kind), 0);
    let sequel = Block { lines: String::new(), count: usize::MAX, dt: DT };
    for block in blocks(scene)?.into_iter().chain([sequel]) {
        if taken == counted.end {
            break;
        }
        engine.execute(&block.lines)?;
        for _ in 0..block.count.min(counted.end - taken) {
            if counted.contains(&taken) {
                counted_step(&mut engine, block.dt)?;
            } else {
                engine.step(1, block.dt)?;
            }
            taken += 1;
        }
    }
    Ok(engine.hash())
}

/// The mean seconds of a step on each engine.
///
/// The engines take turns at each `step` line, and each line counts with its best time over the
/// rounds. Fails as soon as two engines' hashes differ.
pub fn race<const N: usize>(scene: &str, kinds: [Kind; N], rounds: usize) -> Result<[f64; N]> {
    let blocks = blocks(scene)?;
    let mut best = vec![[Duration::MAX; N]; blocks.len()];
    for round in 0..rounds {
        let (mut engines, mut steps) = (kinds.map(Engine::new), 0);
        for (block, best) in blocks.iter().zip(&mut best) {
            for turn in (round..round + N).map(|turn| turn % N) {
                engines[turn].execute(&block.lines)?;
                let (result, time) = timed(|| engines[turn].step(block.count, block.dt));
                result?;
                best[turn] = best[turn].min(time);
            }
            steps += block.count;
            let hashes = engines.each_ref().map(Engine::hash);
            ensure!(
                hashes == [hashes[0]; N],
                "after {steps} steps the hashes of {kinds:?} are {:?}",
                hashes.map(|hash| hash.to_string())
            );
        }
    }
    let steps: usize = blocks.iter().map(|block| block.count).sum();
    let total = |turn: usize| best.iter().map(|times| times[turn]).sum::<Duration>();
    Ok(std::array::from_fn(|turn| total(turn).as_secs_f64() / steps as f64))
}
