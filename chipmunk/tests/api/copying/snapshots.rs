//! Snapshots, and what a game needs around them. The random programs hold each to a full clone.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use chipmunk::{BodyDef, BodyId, ObjectId, Snapshot, Space, Stepper};

use super::showcase::{finish, run, showcase};
use crate::fixtures::{self, DT, STEPPERS, assert_refused, ball, level, pin, run_until_asleep};

fn moved(space: &Space) -> Vec<BodyId> {
    space.moved_bodies().map(|body| body.id()).collect()
}

#[test]
fn any_snapshot_restores_into_any_space_in_any_order() {
    let mut moments = Vec::new();
    for spatial_hash in [false, true] {
        let mut space = showcase(spatial_hash);
        for steps in [0, 1, 6, 33] {
            run(&mut space, steps);
            moments.push((space.snapshot(), space.checksum(), finish(&mut space.clone())));
        }
    }
    let (mut space, mut rng) = (Space::with_state(0), fastrand::Rng::with_seed(1));
    for _ in 0..24 {
        let (snapshot, checksum, outcome) = &moments[rng.usize(..moments.len())];
        space.restore(snapshot);
        assert_eq!((space.checksum(), space.snapshot().digest()), (*checksum, snapshot.digest()));
        assert_eq!(finish(&mut space), *outcome);
    }
}

#[test]
fn the_digest_does_not_depend_on_snapshots_the_stepper_or_copies() {
    let (mut often, mut never) = (showcase(false), showcase(false));
    often.set_stepper(Stepper::Tuned);
    never.set_stepper(Stepper::Stock);
    for _ in 0..40 {
        drop(often.snapshot());
        run(&mut often, 1);
    }
    run(&mut never, 40);
    let digest = often.snapshot().digest();
    assert_eq!([never.clone().snapshot().digest(), never.snapshot().digest()], [digest; 2]);
}

#[test]
fn the_digest_sees_signs_and_swaps() {
    let mut space: Space = level(Stepper::Stock);
    let [(a, skin), (b, _)] = [-5.0, 5.0].map(|x| ball(&mut space, x, 9.0));
    let start = space.snapshot();
    let mut digests = vec![start.digest()];
    for signs in 0..16 {
        let sign = |bit: u32| if signs >> bit & 1 == 0 { 1.0 } else { -1.0 };
        space[a].set_velocity([sign(0), sign(1)]);
        space[b].set_velocity([sign(2), sign(3)]);
        digests.push(space.snapshot().digest());
    }
    space.restore(&start);
    space[skin].set_user_data(7);
    assert_eq!(space.snapshot().digest(), start.digest());
    digests.sort_unstable();
    digests.dedup();
    assert_eq!(digests.len(), 17);
}

#[test]
fn a_snapshot_holds_the_closures_and_the_state_and_crosses_threads() {
    let (mut space, token) = (Space::with_state(0), Arc::new(()));
    let (body, held) = (space.add_body(BodyDef::kinematic()).unwrap(), token.clone());
    space.set_position_func(body, move |_, _, cx| cx.state += Arc::strong_count(&held)).unwrap();
    let snapshot: Snapshot<usize> = space.snapshot();
    drop(space);
    let states = std::thread::scope(|scope| {
        let play = || {
            let mut space = Space::with_state(99);
            space.restore(&snapshot);
            space.step(DT).map(|()| *space.state())
        };
        [scope.spawn(play), scope.spawn(play)].map(|thread| thread.join().unwrap())
    });
    assert_eq!(states, [Ok(2), Ok(2)]);
    drop(snapshot);
    assert_eq!(Arc::strong_count(&token), 1);
}

/// Each takes a copy of a space, and returns the way back to it.
type Rewinder = fn(&mut Space) -> Box<dyn Fn(&mut Space)>;

const REWINDERS: [Rewinder; 2] = [
    |space| {
        let snapshot = space.snapshot();
        Box::new(move |space| space.restore(&snapshot))
    },
    |space| {
        let clone = space.clone();
        Box::new(move |space| space.clone_from(&clone))
    },
];

#[test]
fn a_rewind_tells_what_vanished_returned_and_moved() {
    for (stepper, copy) in STEPPERS.into_iter().flat_map(|it| REWINDERS.map(|copy| (it, copy))) {
        let mut space: Space = level(stepper);
        let [kicked, removed, pooled, _] =
            [-9.0, -3.0, 3.0, 9.0].map(|x| ball(&mut space, x, 0.95));
        run_until_asleep(&mut space);
        let rewind = copy(&mut space);

        space[kicked.0].set_velocity([-50.0, 0.0]);
        space.detach(pooled.0).unwrap();
        let shot = ball(&mut space, 0.0, 50.0);
        let rope = space.add_constraint(shot.0, kicked.0, pin()).unwrap();
        space.remove(removed.0).unwrap();
        fixtures::run(&mut space, 3);
        rewind(&mut space);

        let changes = space.last_rewind();
        assert_eq!(changes.vanished, [shot.0.into(), shot.1.into(), ObjectId::from(rope)]);
        assert_eq!(changes.returned, [removed.0.into(), ObjectId::from(removed.1)]);
        let bodies = [kicked.0, pooled.0].map(ObjectId::from);
        assert_eq!(changes.moved, [bodies, [kicked.1, pooled.1].map(ObjectId::from)].concat());
        assert!(space[kicked.0].is_sleeping());
        for _ in 0..2 {
            assert_eq!(moved(&space), [kicked.0, removed.0, pooled.0]);
            space.step(DT).unwrap();
        }
        assert_eq!(moved(&space), []);
    }
}

#[test]
fn an_id_that_two_futures_gave_out_vanishes_and_returns() {
    for copy in REWINDERS {
        let mut space = Space::new();
        let to_start = copy(&mut space);
        let shot = space.add_body(BodyDef::kinematic()).unwrap();
        let to_shot = copy(&mut space);
        to_start(&mut space);
        let coin = space.add_body(BodyDef::kinematic()).unwrap();
        assert_eq!(coin, shot);
        to_shot(&mut space);
        let changes = space.last_rewind();
        assert_eq!([&changes.vanished[..], &changes.returned], [[shot.into()]; 2]);
    }
}

#[test]
fn peers_hash_ids_alike_and_can_choose_their_mark() {
    let ids = |mark: Option<u32>| {
        let mut space = Space::new();
        mark.into_iter().for_each(|mark| space.set_id_mark(mark).unwrap());
        let ids = (space.static_body(), ball(&mut space, 0.0, 0.0));
        assert!(space.contains(ids.0) && space.clone().contains(ids.1.1));
        assert_refused(space.set_id_mark(9), &["before you add anything"]);
        ids
    };
    let (ours, theirs, hasher) = (ids(None), ids(None), RandomState::new());
    assert!(ours != theirs && hasher.hash_one(ours) == hasher.hash_one(theirs));
    assert_eq!(ids(Some(1_048_575)), ids(Some(1_048_575)));
    assert_refused(Space::new().set_id_mark(0), &["mark", "above zero"]);
    assert_refused(Space::new().set_id_mark(1 << 20), &["mark", "1048575"]);
}

#[test]
fn the_first_difference_is_named() {
    let build = || {
        let mut space: Space = level(Stepper::Stock);
        let balls = fixtures::stack::<_, 2>(&mut space, 0.0);
        fixtures::run(&mut space, 3);
        (space, balls)
    };
    let (ours, [(body, skin), _]) = build();
    assert_eq!(ours.first_difference(&build().0), None);

    let differing = |change: &dyn Fn(&mut Space)| {
        let mut theirs = ours.clone();
        change(&mut theirs);
        ours.first_difference(&theirs).unwrap()
    };
    let friction = differing(&|space| space[skin].set_friction(0.25));
    assert_eq!(friction.object, Some(body.into()), "waking comes first: {friction}");
    let spin = differing(&|space| space[body].set_angular_velocity_without_waking(2.0));
    assert_eq!(
        spin.to_string(),
        "body 1v0: angular velocity is 0.0 in the one space, and 2.0 in the other"
    );
    let events = differing(&|space| space[skin].set_contact_events(true));
    assert_eq!((events.object, &*events.field), (Some(skin.into()), "contact_events"));
    let extra = differing(&|space| _ = ball(space, 50.0, 0.0));
    assert_eq!(
        (&*extra.subject, extra.values),
        ("body 3v0", ["absent", "present"].map(String::from))
    );
    let slop = differing(&|space| space.set_collision_slop(0.5));
    assert_eq!((&*slop.subject, &*slop.field), ("the settings", "settings.collision_slop"));
    let stamps = differing(&|space| space.reindex_static());
    assert_eq!((stamps.object, &*stamps.subject), (None, "the broad phase"));
}

#[test]
fn shrinking_changes_no_future() {
    for (spatial_hash, steps) in [(false, 0), (false, 7), (false, 40), (true, 40)] {
        let mut space = showcase(spatial_hash);
        run(&mut space, steps);
        let (mut other, before) = (space.clone(), space.snapshot());
        space.shrink_to_fit();
        assert_eq!(super::visible(&space), super::visible(&other));
        assert_eq!(space.snapshot().digest(), before.digest());
        for _ in 0..60 {
            [&mut space, &mut other].into_iter().for_each(|space| run(space, 1));
        }
        assert_eq!(fixtures::bits(&space), fixtures::bits(&other));
        assert_eq!(space.state(), other.state());
    }
}

#[test]
#[cfg(feature = "serde")]
fn a_space_that_was_crowded_gets_small_again() {
    use chipmunk::{Bb, ShapeDef, vect};

    let mut space = Space::new();
    let floor = ShapeDef::rect(Bb::new(-99.0, -9.0, 99.0, 0.0));
    space.add_shape(space.static_body(), floor).unwrap();
    let places = (0..900).map(|i| vect(f64::from(i % 30), f64::from(i / 30)) * 1.9);
    let crowd: Vec<_> = places.map(|place| ball(&mut space, place.x, place.y).0).collect();
    fixtures::run(&mut space, 5);
    crowd.into_iter().for_each(|body| space.remove(body).unwrap());
    let size = |space: &Space| postcard::to_allocvec(space).unwrap().len();
    assert!(size(&space) > 400_000);
    for _ in 0..2 {
        space.shrink_to_fit();
        fixtures::run(&mut space, 50);
        assert!(size(&space) < 8_000, "{} bytes", size(&space));
    }
}
