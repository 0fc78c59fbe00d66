//! Seeded runs of the random programs. `SEEDS=1000..5000` runs others.

use std::collections::BTreeMap;
use std::ops::Range;

use chipmunk::{CallbackId, Error, Space};

use crate::call::Call;
use crate::dice::EXTREMES;
use crate::perform::Outcome;
use crate::program::Player;
use crate::state::{Entry, State};
use crate::{Dialect, Liberties, Program, load_and_use};

fn seeds(count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("SEEDS") else { return 0..count };
    let ends = range.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
    ends.expect("SEEDS is a range, such as 0..100")
}

fn for_programs(count: u64, dialects: &[Dialect], mut check: impl FnMut(&Program)) {
    for (seed, &dialect) in seeds(count).flat_map(|seed| dialects.iter().map(move |it| (seed, it)))
    {
        println!("seed {seed}, {dialect:?}");
        check(&Program::seeded(seed, dialect));
    }
}

fn compare_with_twins(count: u64, liberties: Liberties) {
    for_programs(count, &[Dialect::Tame, Dialect::Wild], |it| it.compare_with_twin(liberties));
}

#[test]
fn a_refused_call_changes_nothing() {
    compare_with_twins(15, Liberties { skips_refused: true, ..Liberties::default() });
}

#[test]
fn the_tuned_step_gives_the_stock_steps_bits_and_callbacks() {
    compare_with_twins(60, Liberties { tuned: true, ..Liberties::default() });
}

#[test]
fn cloning_rewinding_and_reloading_leave_a_run_unchanged() {
    compare_with_twins(15, Liberties { copies: true, ..Liberties::default() });
}

#[test]
fn a_restored_snapshot_carries_on_as_a_clone_does() {
    compare_with_twins(20, Liberties { snapshots: true, tuned: true, ..Liberties::default() });
}

#[test]
fn a_snapshot_has_every_change_to_what_is_at_rest() {
    for_programs(20, &[Dialect::Tame], Program::compare_with_snapshots_asleep);
}

/// Each of these programs fails without some mark that the first seeds never need.
#[test]
fn a_snapshot_has_the_rare_changes_too() {
    for seed in [24, 31, 58, 61, 65, 77, 165, 868] {
        Program::seeded(seed, Dialect::Tame).compare_with_snapshots_asleep();
    }
    let liberties = Liberties { snapshots: true, tuned: true, ..Liberties::default() };
    Program::seeded(689, Dialect::Wild).compare_with_twin(liberties);
}

#[test]
fn valid_programs_give_the_bits_of_raw_c() {
    let (mut programs, mut steps) = (0, 0);
    for_programs(100, &[Dialect::C], |program| {
        programs += 1;
        steps += program.compare_with_c();
    });
    assert!(steps > 40 * programs, "only {steps} steps of {programs} programs were compared");
}

#[test]
fn a_save_loads_and_a_damaged_one_is_refused_or_sound() {
    let mut rng = fastrand::Rng::with_seed(1);
    for_programs(8, &[Dialect::Tame], |program| {
        let saved = program.save();
        assert!(load_and_use(&saved));
        assert!(!load_and_use(&saved[..rng.usize(..saved.len())]));
        for _ in 0..10 {
            let mut damaged = saved.clone();
            let bytes = &mut damaged[rng.usize(..saved.len() - 8)..][..8];
            match EXTREMES.get(rng.usize(..2 * EXTREMES.len())) {
                Some(extreme) => bytes.copy_from_slice(&extreme.to_le_bytes()),
                None => bytes[0] ^= 1 << rng.u8(..8),
            }
            load_and_use(&damaged);
        }
    });
}

/// Counts what happens in programs.
struct Census<'a> {
    space: Space<State>,
    counts: &'a mut BTreeMap<String, usize>,
}

fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

fn kind(error: &Error) -> &'static str {
    match error {
        Error::NotFound(_) => "NotFound",
        Error::NotAllowed { .. } => "NotAllowed",
        Error::InvalidValue { .. } => "InvalidValue",
        Error::Massless { .. } => "Massless",
        Error::Unsolvable(_) => "Unsolvable",
        Error::Diverged(_) => "Diverged",
        _ => "another error",
    }
}

impl Player for Census<'_> {
    fn space(&self) -> &Space<State> {
        &self.space
    }

    fn play(&mut self, call: &Call) -> Outcome {
        let sleepers = |space: &Space<State>| space.bodies().filter(|it| it.is_sleeping()).count();
        let before = sleepers(&self.space);
        let outcome = self.space.play(call);
        let mut count = |name: String, happened: bool| {
            *self.counts.entry(name).or_default() += usize::from(happened);
        };
        if matches!(call, Call::Step(_)) && !outcome.is_refusal() {
            count("step".into(), true);
            count("touching".into(), self.space.bodies().any(|it| it.contacts().next().is_some()));
            count("sleeping".into(), before > 0);
            count("falling asleep".into(), sleepers(&self.space) > before);
            count("waking".into(), sleepers(&self.space) < before);
            count("breaks".into(), self.space.break_events().len() > 0);
            count("hits".into(), self.space.hit_events().len() > 0);
            count("events".into(), self.space.contact_events().len() > 0);
        }
        match &outcome.result {
            Err(_) => count("panic".into(), true),
            Ok(Err(error)) => count(kind(error).into(), true),
            Ok(Ok(())) => {}
        }
        for entry in &outcome.journal {
            match entry {
                Entry::Call(Call::AddConstraint(.., def)) => count(variant(&def.joint), true),
                Entry::Call(call) => count(variant(call), true),
                Entry::Enter(Some(CallbackId::Collision(_, phase)), _) => {
                    count(format!("in handler {phase:?}"), true);
                }
                Entry::Enter(Some(place), _) => count(format!("in {}", variant(place)), true),
                _ => {}
            }
        }
        outcome
    }
}

#[test]
fn programs_are_dense_and_reach_every_kind_of_thing() {
    let mut counts = BTreeMap::new();
    for_programs(60, &[Dialect::Tame, Dialect::Wild], |program| {
        program.run(|space| Census { space, counts: &mut counts });
    });
    let count = |name: &str| counts.get(name).copied().unwrap_or(0);
    let shares =
        [("touching", 80), ("sleeping", 20), ("falling asleep", 2), ("waking", 1), ("events", 10)];
    for (name, percent) in shares {
        assert!(100 * count(name) >= percent * count("step"), "too little {name}: {counts:?}");
    }
    let wanted = "Pin, Slide, Pivot, PivotAt, Groove, DampedSpring, DampedRotarySpring, \
        RotaryLimit, Ratchet, Gear, SimpleMotor, Weld, Revolute, Prismatic, Wheel, Mouse, breaks, \
        in handler Begin, in handler PreSolve, \
        in handler PostSolve, in handler Separate, in Velocity, in Position, in PreSolve, \
        in PostSolve, in SpringForce, in SpringTorque, Sleep, SetType, SetVertices, Defer, Panic, \
        UseSpatialHash, SetHooks, Explode, SetShapeBody, hits, Attach, NotFound, NotAllowed, InvalidValue, Massless, Unsolvable, Diverged";
    for name in wanted.split(", ") {
        assert!(count(name) > 0, "no {name}: {counts:?}");
    }
}
