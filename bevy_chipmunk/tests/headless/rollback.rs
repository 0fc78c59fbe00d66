//! A game under the sync test of `ggrs`, which plays every frame several times over.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy_ecs::schedule::ScheduleLabel;
use ggrs::{GgrsError, GgrsRequest, SessionBuilder};

use crate::prelude::*;

const FRAMES: i32 = 220;
const RIGHT: u8 = 1;
const LEFT: u8 = 2;
const JUMP: u8 = 4;
const FIRE: u8 = 8;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
enum Role {
    Level,
    Hero(usize),
    Shield,
    Crate,
    Shot,
    Rope,
}

#[derive(Resource, Clone, Debug, Default)]
struct Rules {
    frame: u32,
    inputs: [u8; 2],
    hits: u32,
    partings: u32,
}

impl Role {
    fn equip(self, entity: &mut EntityWorldMut) {
        let touches = CollidingEntities::default();
        match self {
            Self::Hero(_) => entity.insert((Character::default(), Mass(2000.0), touches)),
            Self::Crate => entity.insert((RigidBody::Dynamic, touches)),
            Self::Shot => entity.insert((RigidBody::Dynamic, Bullet, CollisionEventsEnabled)),
            Self::Level | Self::Shield | Self::Rope => entity,
        };
        entity.insert(self);
    }
}

fn spawn(world: &mut World, role: Role, bundle: impl Bundle) -> Entity {
    let mut entity = world.spawn(bundle);
    role.equip(&mut entity);
    entity.id()
}

fn build_level(world: &mut World) {
    let map = TileMap::from_fn(20, 8, |column, row| row > 5 || column % 19 == 0).unwrap();
    spawn(world, Role::Level, (Collider::tiles(map, Vec2::splat(32.0)), at(-320.0, 192.0)));
    for (player, x) in [-150.0, 150.0].into_iter().enumerate() {
        let hero = spawn(world, Role::Hero(player), (Collider::rectangle(20.0, 30.0), at(x, 15.0)));
        spawn(world, Role::Shield, (Collider::circle(4.0), at(12.0, 8.0), ChildOf(hero)));
    }
    let places = [(-11.0, 10.0), (11.0, 10.0), (0.0, 30.0), (50.0, 10.0), (270.0, 10.0)];
    let crates = places.map(|(x, y)| spawn(world, Role::Crate, block(x, y)));
    spawn(
        world,
        Role::Rope,
        Joint::new(crates[1], crates[3], ConstraintDef::pivot_at([30.0, 10.0])),
    );
}

/// In the order of keys, and with the disabled.
fn cast(world: &mut World) -> Vec<(PhysicsKey, Entity, Role)> {
    let mut query = world.query_filtered::<(&PhysicsKey, Entity, &Role), Allow<Disabled>>();
    let mut cast: Vec<_> =
        query.iter(world).map(|(&key, entity, &role)| (key, entity, role)).collect();
    cast.sort_by_key(|it| it.0);
    cast
}

fn play(world: &mut World) {
    world.resource_mut::<Rules>().frame += 1;
    let Rules { frame, inputs, .. } = *world.resource();
    for (key, entity, role) in cast(world) {
        let mut it = world.entity_mut(entity);
        match role {
            Role::Hero(player) => {
                let held = |button| inputs[player] & button != 0;
                let run = f32::from(held(RIGHT)) - f32::from(held(LEFT));
                it.insert(CharacterInput { run, jump: held(JUMP), ..Default::default() });
                let mut transform = it.get_mut::<Transform>().unwrap();
                transform.scale.x = if run == 0.0 { transform.scale.x } else { run };
                let Vec3 { x, y, .. } = transform.translation;
                if held(FIRE) && frame % 7 == 0 {
                    let aim = LinearVelocity(vec2(-900.0 * x.signum(), 0.0));
                    spawn(
                        world,
                        Role::Shot,
                        (Collider::circle(3.0), at(x - 30.0 * x.signum(), y), aim),
                    );
                }
            }
            Role::Crate | Role::Shield => match (u64::from(frame) + key.0 % 16 * 9) % 190 {
                150 => _ = it.insert(Disabled),
                160 => _ = it.remove::<Disabled>(),
                _ => {}
            },
            Role::Level if frame == 120 => {
                let mut level = it.get_mut::<Collider>().unwrap();
                level.as_tiles_mut().unwrap().set_tile(18, 6, Tile::EMPTY).unwrap();
            }
            _ => {}
        }
    }
}

/// What this does is not in the space yet when the snapshot is taken.
fn hit(
    event: On<CollisionStart>,
    mut bodies: Query<(&Role, Option<&mut LinearVelocity>)>,
    mut rules: ResMut<Rules>,
    mut commands: Commands,
) {
    if matches!(bodies.get(event.entity), Ok((Role::Shot, _))) {
        rules.hits += 1;
        commands.entity(event.entity).try_despawn();
        if let Ok((_, Some(mut velocity))) = bodies.get_mut(event.other_collider) {
            velocity.y += 120.0;
        }
    }
}

#[derive(Clone, Debug)]
struct SavedEntity {
    role: Role,
    is_disabled: bool,
    transform: Option<Transform>,
    velocities: Option<(LinearVelocity, AngularVelocity)>,
    collider: Option<Collider>,
    parent: Option<PhysicsKey>,
    joint: Option<([PhysicsKey; 2], ConstraintDef)>,
}

#[derive(Clone)]
struct Saved {
    physics: PhysicsSnapshot,
    rules: Rules,
    entities: BTreeMap<PhysicsKey, SavedEntity>,
}

fn save(world: &mut World) -> (Saved, u128) {
    let (physics, cast) = (PhysicsSnapshot::take(world), cast(world));
    let key_of = |entity| world.get::<PhysicsKey>(entity).copied();
    let (mut entities, mut outputs) = (BTreeMap::new(), String::new());
    for (key, entity, role) in cast {
        let it = world.entity(entity);
        let saved = SavedEntity {
            role,
            is_disabled: it.contains::<Disabled>(),
            transform: it.get().copied(),
            velocities: it.get().copied().zip(it.get().copied()),
            collider: it.get().cloned(),
            parent: it.get::<ChildOf>().and_then(|link| key_of(link.parent())),
            joint: it
                .get::<Joint>()
                .map(|it| ([it.body_a, it.body_b].map(|it| key_of(it).unwrap()), *it.def())),
        };
        let touches = it
            .get::<CollidingEntities>()
            .map(|it| it.iter().map(|&it| key_of(it)).collect::<Vec<_>>());
        let ground = it.get::<Character>().and_then(|it| key_of(it.ground()?.collider));
        outputs += &format!("{touches:?} {ground:?}");
        entities.insert(key, saved);
    }
    let rules = world.resource::<Rules>().clone();
    let rest = BuildHasherDefault::<DefaultHasher>::new()
        .hash_one(format!("{rules:?} {entities:?} {outputs}"));
    let checksum = u128::from(physics.digest()) << 64 | u128::from(rest);
    (Saved { physics, rules, entities }, checksum)
}

fn insert_some(entity: &mut EntityWorldMut, bundle: Option<impl Bundle>) {
    if let Some(bundle) = bundle {
        entity.insert(bundle);
    }
}

/// With `renews`, no entity keeps its id, and they are spawned in another order.
fn load(world: &mut World, saved: &Saved, renews: bool) {
    let mut ids = BTreeMap::new();
    for (key, entity, role) in cast(world) {
        if !renews && saved.entities.get(&key).is_some_and(|it| it.role == role) {
            ids.insert(key, entity);
        } else {
            _ = world.try_despawn(entity);
        }
    }
    for (&key, it) in saved.entities.iter().rev() {
        ids.entry(key).or_insert_with(|| spawn(world, it.role, key));
    }
    for (key, it) in saved.entities.clone() {
        let mut entity = world.entity_mut(ids[&key]);
        insert_some(&mut entity, it.transform);
        insert_some(&mut entity, it.velocities);
        insert_some(&mut entity, it.collider);
        insert_some(&mut entity, it.parent.map(|parent| ChildOf(ids[&parent])));
        insert_some(&mut entity, it.joint.map(|([a, b], def)| Joint::new(ids[&a], ids[&b], def)));
        if it.is_disabled {
            entity.insert(Disabled)
        } else {
            entity.remove::<Disabled>()
        };
    }
    world.insert_resource(saved.rules.clone());
    saved.physics.restore(world);
}

struct Session;

impl ggrs::Config for Session {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Saved;
    type Address = usize;
}

fn new_peer(spare_entities: usize) -> Game {
    let mut game = Game::with(ChipmunkPlugin::default().in_schedule(Tick));
    game.0.init_resource::<Rules>().add_systems(Tick, play.before(PhysicsSystems::Prepare));
    game.0.add_observer(hit);
    game.0.add_observer(|_: On<CollisionEnd>, mut rules: ResMut<Rules>| rules.partings += 1);
    (0..spare_entities).for_each(|_| _ = game.spawn(Transform::IDENTITY));
    build_level(game.world());
    game
}

/// Stands in for players, who wait for the crates to sleep.
fn inputs_of(frame: i32) -> [u8; 2] {
    let keys = [FIRE, RIGHT | FIRE, LEFT | JUMP, FIRE, LEFT | FIRE, JUMP | FIRE, RIGHT];
    [0, 1].map(
        |player| if frame < 85 { 0 } else { keys[frame as usize / (13 + 6 * player) % keys.len()] },
    )
}

fn advance(game: &mut Game, inputs: [u8; 2]) {
    game.world().resource_mut::<Rules>().inputs = inputs;
    game.world().run_schedule(Tick);
}

/// Returns the checksum of each frame. `tamper` may disturb the game after each rewind.
fn sync_test(
    mut game: Game,
    renews: bool,
    mut tamper: impl FnMut(&mut Game),
) -> Result<Vec<u128>, GgrsError> {
    let mut session =
        SessionBuilder::<Session>::new().with_check_distance(4).start_synctest_session()?;
    let mut checksums = BTreeMap::new();
    for frame in 0..FRAMES {
        for (player, input) in inputs_of(frame).into_iter().enumerate() {
            session.add_local_input(player, input)?;
        }
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let (saved, checksum) = save(game.world());
                    checksums.insert(frame, checksum);
                    cell.save(frame, Some(saved), Some(checksum));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    load(game.world(), &cell.load().unwrap(), renews);
                    tamper(&mut game);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    advance(&mut game, [inputs[0].0, inputs[1].0])
                }
            }
        }
        // A frame is drawn, with smoothed poses, and the next begins.
        game.physics().set_overstep(0.6);
        game.frame(0.0);
        game.world().run_schedule(First);
    }
    assert_eq!(game.take::<PhysicsError>(), []);
    Ok(checksums.into_values().collect())
}

fn play_straight() -> Vec<u128> {
    let (mut game, mut most_asleep) = (new_peer(0), 0);
    let checksums = (0..FRAMES).map(|frame| {
        let (_, checksum) = save(game.world());
        advance(&mut game, inputs_of(frame));
        most_asleep = most_asleep.max(game.space().bodies().filter(|it| it.is_sleeping()).count());
        checksum
    });
    let checksums = checksums.collect();
    let rules = game.world().resource::<Rules>();
    assert!(rules.hits > 10 && rules.partings > 30 && most_asleep > 2, "{rules:?} {most_asleep}");
    checksums
}

#[test]
fn peers_that_rewind_and_have_other_ids_agree_with_one_that_does_not() {
    let straight = play_straight();
    for (spare_entities, renews) in [(3, false), (17, true)] {
        let checksums = sync_test(new_peer(spare_entities), renews, |_| {}).unwrap();
        assert_eq!(checksums.len(), straight.len());
        assert_eq!(checksums.iter().zip(&straight).position(|(a, b)| a != b), None);
    }
}

#[test]
fn the_sync_test_notices_a_change_that_one_replay_has() {
    let mut rewinds = 0;
    let outcome = sync_test(new_peer(0), false, |game| {
        rewinds += 1;
        if rewinds == 10 {
            game.physics()
                .space_mut()
                .bodies_mut()
                .for_each(|body| body.apply_impulse([1e-6, 0.0]));
        }
    });
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })));
}

#[test]
fn restoring_wakes_nothing_and_sends_no_events() {
    let mut game = new_peer(0);
    (0..67).for_each(|_| advance(&mut game, [0, 0]));
    let (saved, checksum) = save(game.world());
    let sleepers = |game: &Game| game.space().bodies().filter(|it| it.is_sleeping()).count();
    let before = sleepers(&game);

    // Another world, as that of a player who joins late.
    let mut other = new_peer(5);
    load(other.world(), &saved, true);
    assert_eq!(save(other.world()).1, checksum);
    advance(&mut other, [0, 0]);
    other.frame(0.0);
    assert!(before > 2 && sleepers(&other) >= before);
    assert_eq!((other.take::<CollisionStart>(), other.take::<CollisionEnd>()), (vec![], vec![]));
}

#[test]
fn with_keys_of_its_own_a_game_may_spawn_in_any_order() {
    let digests = [[0, 1, 2, 3], [3, 1, 0, 2]].map(|order| {
        let mut game = Game::with_floor();
        for key in order {
            game.spawn((block(key as f32 * 7.0, 15.0 + key as f32 * 25.0), PhysicsKey(key)));
        }
        game.run(60);
        PhysicsSnapshot::take(game.world()).digest()
    });
    assert_eq!(digests[0], digests[1]);
}

#[test]
fn the_digest_tells_apart_peers_whose_spaces_are_alike() {
    type Change = fn(&mut Game, Entity);
    let changes: [(&str, Change); 5] = [
        ("nothing", |game, _| game.run(2)),
        ("a buffered jump", |game, hero| {
            for jump in [true, false] {
                game.edit::<CharacterInput>(hero).jump = jump;
                game.run(1);
            }
        }),
        ("a waiting impulse", |game, hero| {
            game.run(2);
            game.edit::<Forces>(hero).apply_impulse(Vec2::X);
            PreparePhysics.apply(game.world());
        }),
        ("a waiting velocity", |game, hero| {
            game.run(2);
            game.edit::<LinearVelocity>(hero).x = 1.0;
            PreparePhysics.apply(game.world());
        }),
        ("the next key", |game, _| {
            game.world().spawn(Collider::circle(1.0)).despawn();
            game.run(2);
        }),
    ];
    let play = |key, change: Change| {
        let mut game = Game::new();
        let hero = (Character::default(), Collider::circle(10.0), Forces::default());
        let hero = game.spawn((hero, PhysicsKey(key)));
        change(&mut game, hero);
        (PhysicsSnapshot::take(game.world()).digest(), game.space().checksum())
    };
    let (digest, space) = play(0, changes[0].1);
    for (name, change) in changes {
        let other = play(0, change);
        assert_eq!((other.0 == digest, other.1), (name == "nothing", space), "{name}");
    }
    let renamed = play(1, changes[0].1);
    assert_eq!((renamed.0 == digest, renamed.1), (false, space));
}

#[test]
fn the_digest_leaves_out_how_a_peer_draws() {
    let digests = [Smoothing::Ahead, Smoothing::Behind, Smoothing::Off].map(|smoothing| {
        let mut game = Game::with_floor();
        game.spawn((Character::default(), Collider::circle(10.0), at(0.0, 30.0), smoothing));
        (0..40).for_each(|_| game.frame(0.75));
        PhysicsSnapshot::take(game.world()).digest()
    });
    assert_eq!(digests, [digests[0]; 3]);
}
