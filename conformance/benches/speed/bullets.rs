//! What continuous collision adds to a step.

use std::f64::consts::TAU;
use std::time::Duration;

use anyhow::Result;
use chipmunk::{Bb, BodyDef, BodyId, ShapeDef, ShapeFilter, Space, Stepper, Vect, vect};
use conformance::timed;
use conformance::workloads::DT;

use crate::heap::watch;

const STEPS: u32 = 30;
/// Half the side of the room.
const ROOM: f64 = 2000.0;

/// A space, and its guarded bodies.
type Scene = (Space, Vec<BodyId>);

fn add(space: &mut Space, body: BodyDef, shape: ShapeDef) -> Result<BodyId> {
    let body = space.add_body(body)?;
    space.add_shape(body, shape)?;
    Ok(body)
}

fn guarded(at: Vect, velocity: Vect) -> BodyDef {
    BodyDef::from_shapes().position(at).velocity(velocity).tunneling_guard(true)
}

/// Bullets that bounce about among drifting crates and balls, and pass each other.
fn firefight(bullets: usize, targets: usize, speed: f64) -> Result<Scene> {
    let (mut space, mut random) = (Space::new(), fastrand::Rng::with_seed(1));
    for side in 0..4 {
        let wall = ShapeDef::rect(Bb::new(ROOM, -ROOM, ROOM + 50.0, ROOM)).elasticity(1.0);
        add(&mut space, BodyDef::fixed().angle(f64::from(side) * TAU / 4.0), wall)?;
    }
    let mut somewhere = || {
        let at = vect(random.f64() - 0.5, random.f64() - 0.5) * (1.9 * ROOM);
        (at, Vect::for_angle(random.f64() * TAU))
    };
    for index in 0..targets {
        let (at, way) = somewhere();
        let shape =
            [ShapeDef::centered_rect(20.0, 20.0), ShapeDef::circle(10.0)][index % 2].clone();
        let body = BodyDef::from_shapes().position(at).velocity(way * 100.0);
        add(&mut space, body, shape.mass(1.0).elasticity(1.0))?;
    }
    let bullet =
        ShapeDef::circle(2.0).mass(0.001).elasticity(1.0).filter(ShapeFilter::ALL.group(1));
    let shots = (0..bullets).map(|_| {
        let (at, way) = somewhere();
        add(&mut space, guarded(at, way * speed), bullet.clone())
    });
    let shots = shots.collect::<Result<_>>()?;
    Ok((space, shots))
}

/// A plank that slides over a row of tiles, and touches them all.
fn plank(tiles: u32) -> Result<Scene> {
    let (mut space, length) = (Space::new(), 10.0 * f64::from(tiles));
    space.set_gravity([0.0, -900.0]);
    for x in (0..tiles).map(|index| 10.0 * f64::from(index * 7919 % tiles)) {
        space.add_shape(space.static_body(), ShapeDef::rect(Bb::new(x, -10.0, x + 10.0, 0.0)))?;
    }
    let body = guarded(vect(length / 2.0, 4.95), vect(6.0, 0.0));
    let plank = add(&mut space, body, ShapeDef::centered_rect(length - 10.0, 10.0).mass(1.0))?;
    Ok((space, vec![plank]))
}

/// Each step is taken twice from one state, so that both have the same work but for the guard.
fn row(name: &str, (scene, shots): &Scene, rounds: usize) -> Result<()> {
    for stepper in [Stepper::Stock, Stepper::Tuned] {
        let (mut best, mut allocations) = ([Duration::MAX; 2], 0);
        for _ in 0..rounds {
            let (mut space, mut times) = (scene.clone(), [Duration::ZERO; 2]);
            space.set_stepper(stepper);
            let mut twin = space.clone();
            for _ in 0..STEPS {
                for (time, is_guarded) in times.iter_mut().zip([false, true]) {
                    twin.clone_from(&space);
                    shots.iter().for_each(|&shot| twin[shot].set_tunneling_guard(is_guarded));
                    let (result, taken) = timed(|| twin.step(DT));
                    result?;
                    *time += taken;
                }
                space.step(DT)?;
            }
            best = [0, 1].map(|index| best[index].min(times[index]));
            allocations = watch(|| Ok(space.step(DT)?))?.1.allocations;
        }
        let [plain, guarded] = best.map(|time| time.as_secs_f64() * 1e3 / f64::from(STEPS));
        let ratio = guarded / plain;
        println!(
            "| {name:<46} | {stepper:?}   | {plain:7.3} | {guarded:7.3} | {ratio:5.2} | {allocations:11} |"
        );
    }
    Ok(())
}

pub fn table(rounds: usize) -> Result<()> {
    println!(
        "Milliseconds for a step without and with the guard, and the allocations of one with it.\n"
    );
    println!("| {:<46} | stepper | without |    with | ratio | allocations |", "scene");
    println!("|{:-<48}|---------|--------:|--------:|------:|------------:|", "");
    for speed in [1000.0, 3000.0, 20_000.0] {
        let name = format!("1,000 bullets at {speed} px/s among 1,000 bodies");
        row(&name, &firefight(1000, 1000, speed)?, rounds)?;
    }
    row("one bullet among 10,000 bodies", &firefight(1, 10_000, 20_000.0)?, rounds)?;
    row("10,000 guarded bodies at 60 px/s", &firefight(10_000, 0, 60.0)?, rounds)?;
    row("a plank on 1,000 tiles", &plank(1000)?, rounds)?;
    row("a plank on 10,000 tiles", &plank(10_000)?, rounds)
}
