//! Cloning, rewinding and checksums.

#[cfg(feature = "serde")]
mod damage;
#[cfg(feature = "serde")]
mod definitions;
mod in_deferred_work;
#[cfg(feature = "serde")]
mod released;
#[cfg(feature = "serde")]
mod saving;
mod showcase;
mod snapshots;

use std::sync::Arc;

use chipmunk::{BodyDef, BodyId, Rewind, ShapeDef, Space, Stepper, vect};

use self::showcase::{finish, run, showcase};

/// What a user can see of a space, found without its checksum.
fn visible<S>(space: &Space<S>) -> (String, Vec<BodyId>) {
    let bodies: Vec<_> = space
        .bodies()
        .map(|body| (body.id(), body.to_def(), body.contacts().collect::<Vec<_>>()))
        .collect();
    let shapes: Vec<_> =
        space.shapes().map(|shape| (shape.id(), shape.to_def(), shape.bb())).collect();
    let joints: Vec<_> =
        space.constraints().map(|joint| (joint.id(), joint.to_def(), joint.impulse())).collect();
    let moved: Vec<_> = space.moved_bodies().map(|body| body.id()).collect();
    let events: Vec<_> = space.contact_events().collect();
    (format!("{:?}", (space.to_def(), bodies, shapes, joints, events)), moved)
}

#[test]
fn the_showcase_has_sleepers_contacts_and_events() {
    let mut space = showcase(false);
    let events: usize =
        (0..40).map(|_| (space.step(1.0).unwrap(), space.contact_events().len()).1).sum();
    assert!(events > 3);
    assert!(
        space
            .bodies()
            .filter(|body| body.is_sleeping())
            .map(|body| body.contacts().count())
            .sum::<usize>()
            >= 3
    );
    assert!(space.contacts().count() > 3);
}

#[test]
fn a_clone_carries_on_as_its_original_from_any_step() {
    for spatial_hash in [false, true] {
        for steps in [0, 1, 2, 7, 25, 40] {
            let mut original = showcase(spatial_hash);
            run(&mut original, steps);
            let mut clone = original.clone();
            assert_eq!(visible(&clone), visible(&original));
            assert_eq!(finish(&mut clone), finish(&mut original));
            assert_eq!(visible(&clone), visible(&original));
        }
    }
}

#[test]
fn rewinding_overwrites_any_other_space() {
    let aged = |spatial_hash, steps| {
        let mut space = showcase(spatial_hash);
        run(&mut space, steps);
        space
    };
    let spaces =
        || [Space::with_state(0), aged(false, 0), aged(false, 40), aged(true, 40), aged(true, 9)];
    for source in spaces() {
        let expected = finish(&mut source.clone());
        for mut target in spaces() {
            finish(&mut target);
            target.clone_from(&source);
            let [(seen, moved), (wanted, stepped)] = [&target, &source].map(visible);
            assert_eq!(seen, wanted);
            let Rewind { returned, moved: displaced, .. } = target.last_rewind();
            let is_rewound =
                |id: BodyId| returned.iter().chain(displaced).any(|&it| it == id.into());
            let all = source.bodies().map(|body| body.id());
            let listed = all.filter(|&id| stepped.contains(&id) || is_rewound(id));
            assert!(listed.into_iter().all(|id| moved.contains(&id)));
            assert_eq!(finish(&mut target), expected);
        }
    }
}

#[test]
fn a_clone_outlives_and_does_not_disturb_its_original() {
    let mut original = showcase(false);
    run(&mut original, 40);
    let before = (original.checksum(), visible(&original));
    let mut clone = original.clone();
    let outcome = finish(&mut clone);
    assert_eq!((original.checksum(), visible(&original)), before);

    let mut heir = original.clone();
    drop((original, clone));
    assert_eq!(finish(&mut heir), outcome);
}

#[test]
fn a_tumbling_pile_that_is_cloned_at_every_step_keeps_its_bits() {
    let mut pile = Space::new();
    pile.set_gravity([0.0, -200.0]);
    pile.add_shape(
        pile.static_body(),
        ShapeDef::segment([-500.0, 0.0], [500.0, 0.0]).friction(0.8),
    )
    .unwrap();
    for index in 0..400 {
        let place = vect(
            f64::from(index % 20) * 10.5 + f64::from(index / 20),
            f64::from(index / 20) * 10.2 + 6.0,
        );
        let body = pile.add_body(BodyDef::from_shapes().position(place)).unwrap();
        pile.add_shape(body, ShapeDef::centered_rect(10.0, 10.0).mass(1.0).friction(0.5)).unwrap();
    }
    let mut copy = pile.clone();
    for _ in 0..60 {
        pile.step(1.0 / 60.0).unwrap();
        copy.step(1.0 / 60.0).unwrap();
        copy = copy.clone();
    }
    assert_eq!(visible(&copy), visible(&pile));
}

#[test]
fn clones_share_closures_and_the_last_drops_them() {
    let token = Arc::new(());
    let mut space = Space::new();
    let (body, held) = (space.add_body(BodyDef::kinematic()).unwrap(), token.clone());
    space.set_position_func(body, move |_, _, _| drop(held.clone())).unwrap();
    let mut clone = space.clone();
    drop(space);
    assert_eq!(Arc::strong_count(&token), 2);
    clone.clone_from(&Space::new());
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn the_checksum_ignores_the_mark_the_stepper_and_user_data() {
    let (mut first, mut second) = (showcase(false), showcase(false));
    assert_ne!(first.static_body(), second.static_body());
    second.set_stepper(Stepper::Tuned);
    second.bodies_mut().for_each(|body| body.set_user_data(body.id().into()));
    for _ in 0..50 {
        run(&mut first, 1);
        run(&mut second, 1);
        assert_eq!(first.checksum(), second.checksum());
    }
}

#[test]
fn the_checksum_sees_state_that_is_hidden_or_tiny() {
    let mut space = showcase(false);
    run(&mut space, 3);
    let body = space.bodies().next().unwrap().id();
    let resting = space.bodies().find(|body| body.position().x == 80.0).unwrap().id();
    let shape = space.shapes().next().unwrap().id();
    type Change<'a> = &'a dyn Fn(&mut Space<u64>);
    let changes: [Change; 5] = [
        &|space| space[body].set_torque(-0.0),
        &|space| space[resting].activate(),
        &|space| space.reindex_shape(shape).unwrap(),
        &|space| space.set_iterations(11),
        &|space| space.add_body(BodyDef::fixed()).and_then(|body| space.remove(body)).unwrap(),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut changed = space.clone();
        change(&mut changed);
        assert_ne!(changed.checksum(), space.checksum(), "change {index}");
    }
}

#[test]
fn a_copy_of_a_large_polygon_shrinks_as_the_original_does() {
    let corners = |count: u8| -> Vec<_> {
        (0..count).map(|index| chipmunk::Vect::for_angle(f64::from(index) * 0.7)).collect()
    };
    let mut space = Space::new();
    let shape = space.add_shape(space.static_body(), ShapeDef::polygon(corners(4))).unwrap();
    space.set_polygon_vertices(shape, corners(8), chipmunk::Outline::Convex).unwrap();

    let mut copy = space.clone();
    for space in [&mut space, &mut copy] {
        space.set_polygon_vertices(shape, corners(5), chipmunk::Outline::Convex).unwrap();
    }
    assert_eq!(space[shape].world_geometry(), copy[shape].world_geometry());
    assert_eq!(space.checksum(), copy.checksum());
}
