//! Saving and loading.

use chipmunk::{Bb, BodyDef, CallbackId, Error, SavedSpace, ShapeFilter, Space};

use super::showcase::{Trace, finish, run, set_callback, showcase};
use super::visible;

fn with_callbacks(mut space: Space<Trace>) -> Space<Trace> {
    space.missing_callbacks().into_iter().for_each(|id| set_callback(&mut space, id));
    space
}

fn aged(spatial_hash: bool) -> Space<Trace> {
    let mut space = showcase(spatial_hash);
    run(&mut space, 40);
    space
}

#[test]
fn a_space_carries_on_from_bytes_and_from_json() {
    for spatial_hash in [false, true] {
        let mut original = aged(spatial_hash);
        let (bytes, json) =
            (postcard::to_allocvec(&original).unwrap(), serde_json::to_value(&original).unwrap());
        let (seen, outcome) = (visible(&original), finish(&mut original));
        for loaded in [postcard::from_bytes(&bytes).unwrap(), serde_json::from_value(json).unwrap()]
        {
            let mut loaded = with_callbacks(loaded);
            assert_eq!(visible(&loaded), seen);
            assert_eq!(postcard::to_allocvec(&loaded).unwrap(), bytes);
            assert_eq!(finish(&mut loaded), outcome);
        }
    }
}

/// Each format has the same two spaces. Every later release must pass this as it stands, with these files.
fn load_and_carry_on(tree: &[u8], hash: &str) {
    let (tree, hash) = (postcard::from_bytes(tree).unwrap(), serde_json::from_str(hash).unwrap());
    assert_eq!(finish(&mut with_callbacks(tree)), (9287243836560620613, 16652565024988334020));
    assert_eq!(finish(&mut with_callbacks(hash)), (8143172431202237628, 13870657668391847248));
}

#[test]
fn spaces_of_format_version_1_load_and_carry_on() {
    let tree = include_bytes!("saved/version-1-tree.postcard");
    load_and_carry_on(tree, include_str!("saved/version-1-hash.json"));
}

#[test]
fn spaces_of_format_version_2_load_and_carry_on() {
    let tree = include_bytes!("saved/version-2-tree.postcard");
    load_and_carry_on(tree, include_str!("saved/version-2-hash.json"));
}

#[test]
fn a_loaded_space_does_not_step_until_each_closure_is_set_or_waived() {
    let mut space = Space::new();
    let [steered, moved] =
        [(); 2].map(|()| space.add_body(BodyDef::kinematic().velocity([1.0, 0.0])).unwrap());
    space.set_velocity_func(steered, |_, _, _, _, _| {}).unwrap();
    space.set_position_func(moved, |_, _, _| {}).unwrap();
    let mut loaded: Space = postcard::from_bytes(&postcard::to_allocvec(&space).unwrap()).unwrap();

    assert_eq!(
        loaded.missing_callbacks(),
        [CallbackId::Velocity(steered), CallbackId::Position(moved)]
    );
    assert_eq!(loaded.clone().missing_callbacks(), loaded.missing_callbacks());
    let refusal = loaded.step(1.0).unwrap_err();
    assert!(
        refusal.to_string().contains(&format!("the velocity function of {steered}")),
        "{refusal}"
    );
    loaded.set_velocity_func(steered, |_, _, _, _, _| {}).unwrap();
    assert_eq!(loaded.step(1.0), Err(Error::MissingCallback(CallbackId::Position(moved))));
    assert_eq!(loaded.checksum(), space.checksum());

    loaded.clear_callback(CallbackId::Position(moved)).unwrap();
    loaded.step(1.0).unwrap();
    assert_eq!(loaded[moved].position().x, 1.0);
}

#[test]
fn setting_a_missing_spring_function_wakes_nothing() {
    let mut space = Space::with_state(0);
    space.set_sleep_time_threshold(1.0);
    let bob = space.add_body(BodyDef::dynamic(1.0, 1.0)).unwrap();
    let spring = chipmunk::ConstraintDef::damped_spring([0.0, 0.0], [1.0, 0.0], 1.0, 1.0, 0.0);
    let spring = space.add_constraint(space.static_body(), bob, spring).unwrap();
    set_callback(&mut space, CallbackId::SpringForce(spring));
    space.sleep(bob).unwrap();

    let loaded =
        with_callbacks(postcard::from_bytes(&postcard::to_allocvec(&space).unwrap()).unwrap());
    assert!(loaded[bob].is_sleeping());
}

#[test]
fn a_newer_version_is_named_in_any_format() {
    let error = serde_json::from_str::<Space>(r#"{"version": 3, "world": "AAAA", "state": null}"#)
        .unwrap_err()
        .to_string();
    assert!(error.contains("format version 3") && error.contains("upgrade"), "{error}");

    let mut bytes = postcard::to_allocvec(&Space::new()).unwrap();
    bytes[0] = 3;
    let error = postcard::from_bytes::<SavedSpace>(&bytes).unwrap().load().unwrap_err();
    assert!(matches!(error, Error::NewerFormat { version: 3, .. }), "{error}");
}

/// The version, the world's bytes and the state: a saved space as postcard lays it out.
type Parts = (u32, Vec<u8>, Trace);

/// Without the checksum at its end.
fn world_of(space: &Space<Trace>) -> Vec<u8> {
    let world = postcard::from_bytes::<Parts>(&postcard::to_allocvec(space).unwrap()).unwrap().1;
    world[..world.len() - 4].to_vec()
}

/// Gives the bytes their checksum, so that it is the other checks that must refuse them.
fn load(world: &[u8]) -> Option<Space<Trace>> {
    struct Bytes<'a>(&'a [u8]);
    impl serde::Serialize for Bytes<'_> {
        fn serialize<Z: serde::Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
            serializer.serialize_bytes(self.0)
        }
    }
    let sealed = [world, &crc32fast::hash(world).to_le_bytes()].concat();
    postcard::from_bytes(&postcard::to_allocvec(&(2_u32, Bytes(&sealed), 0_u64)).unwrap()).ok()
}

#[test]
fn a_save_that_is_cut_short_or_runs_on_is_refused() {
    let world = world_of(&aged(false));
    assert!(load(&world).is_some());
    assert!((0..world.len()).step_by(211).all(|length| load(&world[..length]).is_none()));
    assert!(load(&[&world[..], &[0]].concat()).is_none());
}

#[test]
fn a_list_that_claims_billions_of_items_reserves_nothing() {
    let world = world_of(&Space::with_state(0));
    for place in 0..world.len() {
        let inflated =
            [&world[..place], &[0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F], &world[place + 1..]]
                .concat();
        assert!(load(&inflated).is_none_or(|space| space.bodies().len() == 1));
    }
}

#[test]
fn an_altered_save_is_refused_or_sound() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut refused, mut used) = (0, 0);
    for world in [world_of(&aged(false)), world_of(&aged(true))] {
        // Orders and counts are small numbers among other small numbers. Most else is floats.
        let structural: Vec<_> = (1..world.len() - 1)
            .filter(|&at| world[at] > 0 && world[at - 1..=at + 1].iter().all(|&byte| byte < 40))
            .collect();
        for round in 0..200 {
            let mut altered = world.clone();
            match round % 4 {
                0 => altered[random.usize(..world.len())] = random.u8(..),
                _ => altered[structural[random.usize(..structural.len())]] = random.u8(..30),
            }
            let Some(mut space) = load(&altered) else {
                refused += 1;
                continue;
            };
            used += 1;
            space.missing_callbacks().into_iter().for_each(|id| space.clear_callback(id).unwrap());
            space.set_iterations(2);
            for _ in 0..3 {
                let _ = space.step(1.0);
                space.bodies_mut().for_each(|body| body.activate());
            }
            assert!(load(&world_of(&space)).is_some(), "what a sound space becomes is sound");

            let (ground, everywhere) = (space.static_body(), Bb::new(-1e9, -1e9, 1e9, 1e9));
            let bodies: Vec<_> =
                space.bodies().map(|body| body.id()).filter(|&body| body != ground).collect();
            bodies.into_iter().for_each(|body| space.remove(body).unwrap());
            assert!(
                space
                    .bb_query(everywhere, ShapeFilter::ALL)
                    .all(|shape| space[shape].body() == ground)
            );
        }
    }
    assert!(refused > 40 && used > 40, "{refused} refused, {used} used");
}
