//! A pile of ragdolls. Raw C has no such joints, so this compares the two steppers, and sets their
//! gain beside the one on the same pile with a pivot and a rotary limit for each joint.

use anyhow::{Result, ensure};
use chipmunk::{
    Bb, BodyDef, BodyId, ConstraintDef, Error, ShapeDef, ShapeFilter, Space, Stepper, Vect, vect,
};
use conformance::timed;
use conformance::workloads::DT;

const STEPS: usize = 300;

/// The bone that each hangs on, and its two ends. The first is the trunk.
const BONES: [(usize, [f64; 2], [f64; 2]); 10] = [
    (0, [0.0, 0.0], [0.0, 14.0]),
    (0, [0.0, 17.0], [0.0, 21.0]),
    (0, [-1.0, 0.0], [-3.0, -10.0]),
    (2, [-3.0, -10.0], [-4.0, -20.0]),
    (0, [1.0, 0.0], [3.0, -10.0]),
    (4, [3.0, -10.0], [4.0, -20.0]),
    (0, [-1.0, 14.0], [-7.0, 8.0]),
    (6, [-7.0, 8.0], [-11.0, 1.0]),
    (0, [1.0, 14.0], [7.0, 8.0]),
    (8, [7.0, 8.0], [11.0, 1.0]),
];

type Join = fn(Vect) -> Vec<ConstraintDef>;

fn pile(join: Join) -> Result<Space, Error> {
    let mut space = Space::new();
    space.set_gravity([0.0, -100.0]);
    for bb in [
        Bb::new(-60.0, -40.0, 640.0, 0.0),
        Bb::new(-60.0, 0.0, -20.0, 400.0),
        Bb::new(600.0, 0.0, 640.0, 400.0),
    ] {
        space.add_shape(space.static_body(), ShapeDef::rect(bb).friction(0.6))?;
    }
    for doll in 0..100_u32 {
        let (row, column) = (f64::from(doll / 20), f64::from(doll % 20));
        let (at, mut bodies) =
            (vect(column * 30.0 + row * 3.0, 25.0 + row * 48.0), Vec::<BodyId>::new());
        for (parent, from, to) in BONES {
            let (joint, half) = (at + Vect::from(from), (Vect::from(to) - Vect::from(from)) / 2.0);
            let bone = space.add_body(BodyDef::from_shapes().position(joint + half))?;
            let capsule = ShapeDef::segment(-half, half).radius(2.5).mass(1.0).friction(0.6);
            space.add_shape(bone, capsule.filter(ShapeFilter::ALL.group(u64::from(doll) + 1)))?;
            if let Some(&parent) = bodies.get(parent) {
                join(joint)
                    .into_iter()
                    .try_for_each(|def| space.add_constraint(parent, bone, def).map(drop))?;
            }
            bodies.push(bone);
        }
    }
    Ok(space)
}

pub fn table(rounds: usize) -> Result<()> {
    let joints: [(&str, Join); 2] = [
        ("revolute", |point| {
            vec![ConstraintDef::revolute_at(point).limits(-1.0, 1.0).motor(0.0, 20.0)]
        }),
        ("pivot and limit", |point| {
            vec![ConstraintDef::pivot_at(point), ConstraintDef::rotary_limit(-1.0, 1.0)]
        }),
    ];
    println!("Microseconds a step, for 100 ragdolls of 10 bones. The steppers' checksums agree.\n");
    println!("| joints          |     Stock |     Tuned | Stock ÷ Tuned |");
    println!("|-----------------|----------:|----------:|--------------:|");
    for (name, join) in joints {
        let (start, mut best, mut checksums) = (pile(join)?, [f64::INFINITY; 2], [0; 2]);
        for _ in 0..rounds {
            for (side, stepper) in [Stepper::Stock, Stepper::Tuned].into_iter().enumerate() {
                let mut space = start.clone();
                space.set_stepper(stepper);
                let (stepped, time) = timed(|| (0..STEPS).try_for_each(|_| space.step(DT)));
                stepped?;
                best[side] = best[side].min(time.as_secs_f64() * 1e6 / STEPS as f64);
                checksums[side] = space.checksum();
            }
        }
        ensure!(checksums[0] == checksums[1], "the steppers disagree on the {name} pile");
        let [stock, tuned] = best;
        println!("| {name:<15} | {stock:9.1} | {tuned:9.1} | {:13.2} |", stock / tuned);
    }
    Ok(())
}
