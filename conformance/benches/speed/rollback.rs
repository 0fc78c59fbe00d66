//! The cost of rollback: a snapshot, its digest, a restore of four frames, and dropping it.

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use chipmunk::{Bb, BodyDef, BodyId, ShapeDef, ShapeId, Snapshot, Space, Stepper, vect};
use conformance::workloads::{self, DT};
use conformance::{Options, Runner, State, timed};

use crate::copies::settled;
use crate::heap::watch;

const UNDONE: usize = 4;
const FRAMES: usize = 120;

/// A level in play. What it adds, edits and removes follows from the frame alone.
struct Game {
    space: Space<State>,
    ledges: Vec<ShapeId>,
    extras: Extras,
}

/// What has been added to the level, oldest first.
#[derive(Clone, Default)]
struct Extras {
    shots: VecDeque<BodyId>,
    ledges: VecDeque<ShapeId>,
}

impl Game {
    fn new(ledges: u32) -> Result<Self> {
        let mut runner = Runner::new(Options::default());
        runner.run(&workloads::rollback_level(ledges).to_string(), &mut std::io::sink())?;
        let space = runner.into_space();
        let asleep = space.bodies().filter(|body| body.is_sleeping()).count();
        ensure!(asleep == ledges as usize / 25, "{asleep} crates sleep");
        let ledges = space[space.static_body()].shapes().collect();
        Ok(Self { space, ledges, extras: Extras::default() })
    }

    /// Returns the time of the step alone.
    fn play_frame(&mut self) -> Result<Duration> {
        let Self { space, ledges, extras } = self;
        let frame = space.step_count() as usize;
        let ledge = ledges[frame * 7919 % ledges.len()];
        let below = space[ledge].bb().center() - vect(0.0, 12.0);
        match frame % 4 {
            0 => {
                let shot = space
                    .add_body(BodyDef::dynamic(0.1, 1.0).position(below).velocity([50.0, 0.0]))?;
                space.add_shape(shot, ShapeDef::circle(1.0))?;
                extras.shots.push_back(shot);
            }
            1 => {
                let def = ShapeDef::rect(Bb::for_circle(below, 2.0));
                extras.ledges.push_back(space.add_shape(space.static_body(), def)?);
            }
            2 => space[ledge].set_friction(frame as f64 / 1e4),
            _ if extras.shots.len() > 3 => {
                extras.shots.pop_front().into_iter().try_for_each(|shot| space.remove(shot))?;
                extras.ledges.pop_front().into_iter().try_for_each(|ledge| space.remove(ledge))?;
            }
            _ => {}
        }
        let (result, time) = timed(|| space.step(DT));
        Ok(result.map(|()| time)?)
    }
}

fn micros(time: Duration, count: usize) -> f64 {
    time.as_secs_f64() * 1e6 / count as f64
}

/// In each frame: a snapshot, four frames ahead, back, and one frame for good. Returns the
/// microseconds of a step, and of the rollback.
fn play(game: &mut Game) -> Result<[f64; 2]> {
    let (mut step, mut cost) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..FRAMES {
        let (snapshot, taking) = timed(|| game.space.snapshot());
        let extras = game.extras.clone();
        (0..UNDONE).try_for_each(|_| game.play_frame().map(drop))?;
        cost += taking + timed(|| undo(&mut game.space, snapshot)).1;
        game.extras = extras;
        step += game.play_frame()?;
    }
    Ok([step, cost].map(|time| micros(time, FRAMES)))
}

fn undo(space: &mut Space<State>, snapshot: Snapshot<State>) {
    black_box(snapshot.digest());
    space.restore(&snapshot);
}

fn least<const N: usize>(
    rounds: usize,
    mut run: impl FnMut() -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    (0..rounds).try_fold([f64::INFINITY; N], |best, _| {
        let next = run()?;
        Ok(std::array::from_fn(|index| best[index].min(next[index])))
    })
}

fn levels(rounds: usize) -> Result<()> {
    println!(
        "| ledges | tuned step, µs | rollback, µs | ÷ step | ÷ that of 200 | 600 snapshots ÷ a clone's memory |"
    );
    println!(
        "|-------:|---------------:|-------------:|-------:|--------------:|---------------------------------:|"
    );
    let mut smallest = None;
    for ledges in [200, 5_000, 50_000] {
        let mut game = Game::new(ledges)?;
        let (_, clone) = watch(|| Ok(game.space.clone()))?;
        let (_, history) = watch(|| {
            let frames = (0..600).map(|_| game.play_frame().map(|_| game.space.snapshot()));
            frames.collect::<Result<Vec<_>>>()
        })?;
        let [step, cost] = least(3 * rounds, || play(&mut game))?;
        let (growth, memory) =
            (cost / *smallest.get_or_insert(cost), history.held as f64 / clone.held as f64);
        println!(
            "| {ledges:6} | {step:14.1} | {cost:12.1} | {:6.2} | {growth:13.2} | {memory:32.2} |",
            cost / step
        );
    }
    Ok(())
}

fn pile(rounds: usize) -> Result<()> {
    let mut space = settled(1_000)?;
    space.set_stepper(Stepper::Tuned);
    let (mut other, mut saved) = (space.clone(), space.clone());
    let run_ahead = |space: &mut Space<State>| (0..UNDONE).try_for_each(|_| space.step(DT));
    let [snapshots, clones] = least(20 * rounds, || {
        let (snapshot, taking) = timed(|| space.snapshot());
        run_ahead(&mut space)?;
        let restoring = timed(|| undo(&mut space, snapshot)).1;
        space.step(DT)?;

        saved.clone_from(&other);
        run_ahead(&mut other)?;
        let cloning = timed(|| (other.clone_from(&saved), black_box(other.checksum()))).1;
        other.step(DT)?;
        Ok([taking + restoring, cloning].map(|time| micros(time, 1)))
    })?;
    println!(
        "\nOn the pile `mixed`, where all moves: {snapshots:.0} µs, which is {:.2} of one `clone_from` and one `checksum`.",
        snapshots / clones
    );
    Ok(())
}

fn four_balls() -> Result<Space> {
    let mut space = Space::new();
    space.set_gravity([0.0, -100.0]);
    space.add_shape(space.static_body(), ShapeDef::segment([-99.0, 0.0], [99.0, 0.0]))?;
    for x in [-30.0, -10.0, 10.0, 30.0] {
        let ball = space.add_body(BodyDef::from_shapes().position([x, 6.0]))?;
        space.add_shape(ball, ShapeDef::circle(5.0).mass(1.0))?;
    }
    Ok(space)
}

fn small_spaces(rounds: usize) -> Result<()> {
    const SPACES: usize = 256;
    let episode = |space: &mut Space| (0..60).try_for_each(|_| space.step(DT));
    let (_, usage) =
        watch(|| four_balls().and_then(|mut space| Ok(episode(&mut space).map(|()| space)?)))?;
    println!("A space of four balls on a floor holds {:.1} KB.", usage.held as f64 / 1e3);

    let mut first = four_balls()?;
    let (start, mut spaces) = (first.snapshot(), vec![first.clone(); SPACES]);
    let [steps, restoring, cloning] = least(3 * rounds, || {
        let (result, steps) = timed(|| spaces.iter_mut().try_for_each(episode));
        result?;
        let cloning = timed(|| spaces.iter_mut().for_each(|space| space.clone_from(&first))).1;
        spaces.iter_mut().for_each(|space| space.restore(&start));
        spaces.iter_mut().try_for_each(episode)?;
        let restoring = timed(|| spaces.iter_mut().for_each(|space| space.restore(&start))).1;
        Ok([steps / 60, restoring, cloning].map(|time| micros(time, SPACES)))
    })?;
    println!(
        "Resetting {SPACES} of them to their first frame takes {restoring:.2} µs each, or {:.1} steps; by `clone_from`, {:.1} steps.",
        restoring / steps,
        cloning / steps
    );
    Ok(())
}

pub fn tables(rounds: usize) -> Result<()> {
    levels(rounds).and_then(|()| pile(rounds)).and_then(|()| small_spaces(rounds))
}
