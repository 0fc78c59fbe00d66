//! Spaces that take months of play to reach, or that no play reaches, made by editing their images.

use crate::engine::{Engine, Space};
use crate::image::{Flaw, Image, Layout, LeafImage, PairImage};
use crate::{BodyDef, BodyId, ContactEventKind, ShapeDef, Stepper};

/// A floor with a sensor over it, a sleeper and a bouncing ball, on each stepper and broad phase.
fn scenes() -> impl Iterator<Item = Space> {
    let engines = [Stepper::Stock, Stepper::Tuned].map(|it| [(it, false), (it, true)]);
    engines.into_iter().flatten().map(|(stepper, uses_hash)| {
        let mut space = Space::new();
        space.set_stepper(stepper);
        space.set_gravity([0.0, -900.0]);
        space.set_sleep_time_threshold(0.2);
        if uses_hash {
            space.use_spatial_hash(4.0, 100).unwrap();
        }
        let zone = ShapeDef::centered_rect(99.0, 5.0).sensor(true).contact_events(true);
        for def in [ShapeDef::segment([-99.0, 0.0], [99.0, 0.0]).elasticity(1.0), zone] {
            space.add_shape(space.static_body(), def).unwrap();
        }
        drop_ball(&mut space, [0.0, 1.0], 0.0);
        drop_ball(&mut space, [9.0, 6.0], 1.0);
        play(&mut space, 20);
        space
    })
}

fn drop_ball(space: &mut Space, position: [f64; 2], elasticity: f64) -> BodyId {
    let body = space.add_body(BodyDef::dynamic(1.0, 1.0).position(position)).unwrap();
    space.add_shape(body, ShapeDef::circle(1.0).elasticity(elasticity)).unwrap();
    body
}

fn play(space: &mut Space, steps: usize) -> Vec<ContactEventKind> {
    space.with_frame(|space| (0..steps).for_each(|_| space.step(1.0 / 120.0).unwrap()));
    space.contact_events().map(|event| event.kind).collect()
}

fn edited(space: &Space, edit: impl FnOnce(&mut Image<'_>)) -> Result<Space, Flaw> {
    let mut image = space.engine.image();
    edit(&mut image);
    Engine::load(&image, ()).map(|engine| Space { engine })
}

#[track_caller]
fn sound(loaded: Result<Space, Flaw>) -> Space {
    loaded.unwrap_or_else(|Flaw(problem)| panic!("{problem}"))
}

fn leaves<'a>(image: &'a mut Image<'_>) -> impl Iterator<Item = &'a mut LeafImage> {
    image.indexes.iter_mut().flat_map(|index| match &mut index.layout {
        Layout::Tree { leaves } => &mut leaves[..],
        Layout::Hash { .. } => &mut [],
    })
}

/// Adds a ledge, drops balls on it and on the sleeper, and checks that each moment can be loaded.
#[track_caller]
fn assert_same_future(mut aged: Space, young: &Space) {
    let mut young = young.clone();
    for round in 0..30 {
        let [seen, right] = [&mut aged, &mut young].map(|space| {
            match round {
                1 => {
                    let ledge = ShapeDef::segment([20.0, 9.0], [30.0, 9.0]);
                    space.add_shape(space.static_body(), ledge).unwrap();
                }
                3 => _ = drop_ball(space, [25.0, 10.5], 0.0),
                5 => _ = drop_ball(space, [0.1, 4.0], 0.0),
                _ => {}
            }
            (play(space, 1), space.bodies().map(|body| body.to_def()).collect::<Vec<_>>())
        });
        assert_eq!(seen, right, "round {round}");
        assert_eq!(sound(edited(&aged, |_| {})).checksum(), aged.checksum());
    }
}

#[test]
fn the_broad_phase_runs_out_of_stamps_and_nothing_shows() {
    for space in scenes() {
        for left in (0..16).chain([1 << 23]) {
            let age = |image: &mut Image<'_>| {
                for (tier, index) in image.indexes.iter_mut().enumerate() {
                    match index.layout {
                        Layout::Hash { .. } => index.stamp = u32::MAX - left,
                        Layout::Tree { .. } if tier == 1 => index.stamp = u32::MAX - left,
                        Layout::Tree { .. } => {}
                    }
                }
            };
            assert_same_future(sound(edited(&space, age)), &space);
        }
    }
}

#[test]
fn trees_whose_stamps_wrapped_in_version_1_load_and_carry_on() {
    for space in scenes().step_by(2) {
        // Some leaves date from the level's start, and one from just before the wrap.
        for (now, old) in (0..8).flat_map(|now| (0..4).map(move |old| (now, old))) {
            let wrap = |image: &mut Image<'_>| {
                image.indexes[1].stamp = now;
                leaves(image).zip(0..).for_each(|(leaf, place)| {
                    leaf.stamp = if place == old { u32::MAX - 2 } else { place };
                });
            };
            assert_same_future(sound(edited(&space, wrap)), &space);
        }
    }
}

#[test]
fn the_count_of_steps_passes_32_bits_and_nothing_shows() {
    for space in scenes() {
        for left in 0..12 {
            let age = |image: &mut Image<'_>| {
                let shift = u32::MAX - left - image.stamp;
                image.stamp += shift;
                image.arbiters.iter_mut().for_each(|arbiter| arbiter.stamp += shift);
                image.ring.iter_mut().for_each(|buffer| buffer.stamp += shift);
            };
            let mut aged = sound(edited(&space, age));
            assert_same_future(aged.clone(), &space);
            play(&mut aged, 20);
            assert_eq!(sound(edited(&aged, |_| {})).step_count(), u64::from(u32::MAX - left) + 20);
        }
    }
}

#[test]
fn pairs_and_stamps_that_disagree_are_refused() {
    let space = scenes().next().unwrap();
    let refusal = |edit: &dyn Fn(&mut Image<'_>)| match edited(&space, edit) {
        Err(Flaw(problem)) => problem.to_string(),
        Ok(_) => panic!("it loads"),
    };
    for (leaf, lead) in (0..4).flat_map(|leaf| [0, 1, 999].map(|lead| (leaf, lead))) {
        let problem = refusal(&|image| {
            let now = image.indexes[1].stamp;
            leaves(image).nth(leaf).unwrap().stamp = now + lead;
        });
        assert!(problem.contains("stamped in the future"), "{problem}");
    }
    for (shapes, cause) in
        [([2, 0], "twice"), ([2, 2], "twice"), ([2, 3], "apart"), ([2, 9], "apart")]
    {
        let problem = refusal(&|image| image.pairs.push(PairImage { shapes, gjk_cache: 0 }));
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn whatever_pairs_and_stamps_load_can_be_saved_again() {
    let (random, mut loaded) = (&mut fastrand::Rng::with_seed(1), 0);
    for space in scenes().step_by(2) {
        for _ in 0..400 {
            let damage = |image: &mut Image<'_>| {
                let (now, pair) = (image.indexes[1].stamp, random.usize(..image.pairs.len()));
                let stamp = if random.bool() { random.u32(..now + 3) } else { random.u32(..) };
                match random.u8(..5) {
                    0 => image.indexes[1].stamp = stamp,
                    1 => leaves(image).nth(random.usize(..4)).unwrap().stamp = stamp,
                    2 => image.pairs[pair].shapes.reverse(),
                    3 => image.pairs[pair].shapes[random.usize(..2)] = random.u32(..4),
                    _ => _ = image.pairs.remove(pair),
                }
            };
            let Ok(mut space) = edited(&space, damage) else { continue };
            loaded += 1;
            for round in 0..8 {
                match round {
                    2 => space.reindex_static(),
                    4 => space.bodies_mut().for_each(|body| body.activate()),
                    _ => _ = play(&mut space, 2),
                }
                sound(edited(&space, |_| {}));
            }
        }
    }
    assert!(loaded > 200, "{loaded} loaded");
}

#[test]
fn a_save_of_version_1_keeps_the_mass_that_was_set_by_hand() {
    let mut space = Space::new();
    let body = space.add_body(BodyDef::from_shapes()).unwrap();
    space.add_shape(body, ShapeDef::circle(1.0).mass(1.0)).unwrap();
    space[body].set_mass(50.0).unwrap();
    let forget = |image: &mut Image<'_>| image.bodies.live[1].1.by_hand = Default::default();
    let mut loaded = sound(edited(&space, forget));
    loaded.engine.infer_masses_set_by_hand();
    loaded.detach(body).unwrap();
    loaded.attach(body).unwrap();
    assert_eq!(loaded[body].to_def(), space[body].to_def());
}
