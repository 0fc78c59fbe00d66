//! The entries that came out of a game, and that no builder can make.
//!
//! A hero ran along a conveyor into a wall, jumped, clung to the wall and jumped off it. Meanwhile
//! a crate landed on the conveyor.

use std::collections::BTreeMap;

use chipmunk::*;

use super::samples::{HIGH_ID, LOW_ID, handling};
use super::{Postcard, Release, open};

const CONVEYOR: u64 = 1;
const WALL: u64 = LOW_ID;

pub fn ids_keep_every_bit<R: Release>() {
    let ids: (BodyId, ShapeId, ConstraintId) = open::<R, _>("ids");
    assert_eq!(ids, (HIGH_ID.into(), LOW_ID.into(), (HIGH_ID + 2).into()));
    let keyed: BTreeMap<BodyId, u8> = open::<R, _>("id-keys");
    assert_eq!(keyed, [(HIGH_ID.into(), 1), (LOW_ID.into(), 2)].into());
}

pub fn an_event_is_whole<R: Release>() {
    let ContactEvent { kind, contact, shape_user_data, .. } = open::<R, _>("event");
    assert_eq!((kind, shape_user_data), (ContactEventKind::Began, [5, HIGH_ID]));
    assert_eq!(contact.shapes.map(u64::from), [3 << 40 | 1, CONVEYOR]);
    assert_eq!(contact.bodies.map(u64::from), [2 << 40 | 1, 1]);
    assert_eq!(contact.normal(), vect(0.0, -1.0));
    let depth = -0.6333333333333337;
    let points: Vec<_> =
        contact.points().iter().map(|it| (it.point_a, it.point_b, it.distance)).collect();
    assert_eq!(points, [-55.0, -65.0].map(|x| (vect(x, depth), vect(x, 0.0), depth)));
    assert_eq!(contact.total_impulse, vect(17.000000061524524, 68.0000002460981));
    assert_eq!(contact.total_ke, 1548.1067720084743);
    assert_eq!((contact.restitution, contact.friction), (0.125, 0.25));
    assert_eq!(contact.surface_velocity, vect(30.0, 0.0));
    assert_eq!((contact.is_first_contact, contact.user_data), (true, HIGH_ID + 8));
}

pub fn heroes_are_where_they_were<R: Release>() {
    let ground = Some((CONVEYOR, vect(0.0, 1.0), vect(30.0, 0.0)));
    let wall = Some((WALL, vect(-1.0, 0.0), Vect::ZERO));
    let parts = |footing: Footing| (u64::from(footing.shape), footing.normal, footing.velocity);
    for (name, expected) in [
        ("hero-cornered", (ground, wall, false)),
        ("hero-clinging", (None, wall, true)),
        ("hero-off-the-wall", (None, None, false)),
    ] {
        let hero: Platformer = open::<R, _>(name);
        assert_eq!(hero.def(), handling());
        let found = (hero.ground().map(parts), hero.wall().map(parts), hero.is_clinging());
        assert_eq!(found, expected, "{name}");
        assert_eq!(hero, open::<Postcard, Platformer>(name), "the private fields of {name}");
    }
}

pub fn a_game_carries_on<R: Release>() {
    let mut space: Space<(Platformer, PlatformerInput, BodyId)> = open::<R, _>("game");
    assert_eq!(space.checksum(), 18441287324526537352);
    let (hero, input, body) = space.state().clone();
    assert_eq!(hero, open::<R, Platformer>("hero-off-the-wall"));
    assert_eq!(input, PlatformerInput::IDLE.jump(true));
    assert_eq!(space[body].user_data(), 77);
    assert_eq!(space[body].velocity(), vect(-200.0, 316.9733192202055));
    assert_eq!(space[ShapeId::from(CONVEYOR)].user_data(), HIGH_ID);

    let begin = CallbackId::Collision(HandlerId::Default, CollisionPhase::Begin);
    assert_eq!(space.missing_callbacks(), [CallbackId::Velocity(body), begin]);
    space.clear_callback(begin).unwrap();
    space
        .set_velocity_func(body, |body, gravity, _, dt, cx| {
            cx.state.0.update(body, cx.state.1, gravity, dt, &cx.space);
        })
        .unwrap();

    // The hero remembers that it is in a jump, which letting go cuts to a half, and that it may
    // not steer for 13 more steps.
    space.state_mut().1 = PlatformerInput::IDLE.run(1.0);
    space.step(1.0 / 60.0).unwrap();
    assert_eq!(space[body].velocity().y.round(), 146.0);
    (0..12).for_each(|_| space.step(1.0 / 60.0).unwrap());
    assert_eq!(space[body].velocity().x, -200.0);
    space.step(1.0 / 60.0).unwrap();
    assert!(space[body].velocity().x > -200.0);
}
