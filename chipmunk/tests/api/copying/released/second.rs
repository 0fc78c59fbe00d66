//! What 0.2 added: its fields, joints, tiles and events, and a game that is using them all.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use chipmunk::*;

use super::samples::{self, Check, HIGH_ID, handling};
use super::{Json, Opens, Postcard, Release, assert_same, open};

/// A format, with the entries of this release.
struct Second<R>(PhantomData<R>);

impl<R: Release> Release for Second<R> {
    const ENTRIES: &str = if R::IS_TEXT {
        include_str!("version-2/json.txt")
    } else {
        include_str!("version-2/postcard.txt")
    };
    const IS_TEXT: bool = R::IS_TEXT;

    fn read<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
        R::read(bytes)
    }
}

fn each_sample(check: &mut impl Check) {
    samples::each(check);
    check.sample("new-body", body());
    check.sample("new-shapes", shapes());
    check.sample("new-constraints", joints());
    check.sample("new-space", settings());
    check.sample("new-platformer-def", handling().step_height(6.5));
    let turned = Tile::LOW_SLOPE.flip_x().transpose().with_material(3);
    let tiles = [Tile::EMPTY, Tile::SOLID, Tile::HALF.one_way(), Tile::HIGH_SLOPE.flip_y(), turned];
    check.sample("tiles", tiles);
}

fn body() -> BodyDef {
    let slowed = BodyDef::dynamic(1.0, 50.0).linear_damping(0.25).angular_damping(2.0);
    slowed.gravity_scale(0.5).drops_through(true).tunneling_guard(true)
}

fn shapes() -> [ShapeDef; 2] {
    [
        ShapeDef::centered_rect(40.0, 4.0).one_way([0.0, 1.0]).seamless(true).hit_threshold(30.0),
        ShapeDef::circle(9.0).sensor(true).senses_tunneling(true),
    ]
}

fn joints() -> Vec<ConstraintDef> {
    let (a, b, axis) = (vect(1.0, 2.0), vect(-3.0, 4.5), vect(0.0, 1.0));
    [
        ConstraintDef::weld(a, b).spring(8.0, 0.9).break_force(1e9).break_torque(2e9),
        ConstraintDef::weld_at(a),
        ConstraintDef::revolute(a, b).limits(-0.5, f64::INFINITY).motor(2.0, 300.0),
        ConstraintDef::revolute_at(b).spring_towards(0.25, 3.0, 0.5),
        ConstraintDef::prismatic(a, b, axis).limits(-4.0, 4.0),
        ConstraintDef::prismatic_at(a, axis).motor(-1.0, 50.0).spring(2.0, 0.1),
        ConstraintDef::wheel(a, b, axis).motor(5.0, 100.0),
        ConstraintDef::wheel_at(b, axis).limits(-2.0, 3.0),
        ConstraintDef::mouse(a, b).max_force(5000.0),
        ConstraintDef::mouse_at(a),
    ]
    .map(|def| def.error_bias(0.002))
    .into()
}

fn settings() -> SpaceDef {
    let plain = SpaceDef::default().collision_bias(0.002).stepper(Stepper::Auto);
    plain.corrections(true).gravity([0.0, -900.0]).sleep_time_threshold(0.25)
}

/// A floor of two materials with a slope, under a one-way ledge.
fn map() -> TileMap {
    let tile = |column, row| match (column, row) {
        (_, 3) => Tile::SOLID.with_material(u8::from(column > 9)),
        (12, 2) => Tile::SLOPE,
        (2..=4, 0) => Tile::SOLID.one_way(),
        _ => Tile::EMPTY,
    };
    let map = TileMap::from_tiles(16, 4, tile).unwrap();
    map.with_transform(Transform::new(32.0, 0.0, 0.0, -32.0, 0.0, 128.0))
        .with_material(1, |it| it.friction(0.9))
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Game {
    hero: (Platformer, BodyId),
    ground: TileLayer,
    /// The first of each that came.
    events: (Option<HitEvent>, Option<SleepEvent>, Option<BreakEvent>),
}

/// The objects of the game as they were added. Each joint holds a body of its own.
fn level() -> Result<Space<Option<Game>>, Error> {
    let mut space = Space::from_def(settings(), None)?;
    let fixed = space.static_body();
    let mut ground = TileLayer::new(&mut space, fixed, map())?;
    ground.set_tile(&mut space, 7, 2, Tile::HALF)?;
    for shape in shapes() {
        space.add_shape(fixed, shape)?;
    }
    for def in joints() {
        let bob = space.add_body(body())?;
        space.add_constraint(fixed, bob, def)?;
    }
    let load = space.add_body(BodyDef::dynamic(1.0, 70.0).position([464.0, 120.0]).user_data(5))?;
    space.add_shape(load, ShapeDef::centered_rect(20.0, 20.0).friction(1.0).hit_threshold(50.0))?;
    let rope = ConstraintDef::pin([464.0, 200.0], [0.0, 0.0]).error_bias(0.002);
    space.add_constraint(fixed, load, rope.break_force(100.0).user_data(HIGH_ID))?;

    let hero = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([112.0, 145.0]))?;
    space.add_shape(hero, ShapeDef::centered_rect(20.0, 30.0).seamless(true))?;
    let hero = (Platformer::new(handling().step_height(6.5))?, hero);
    *space.state_mut() = Some(Game { hero, ground, events: (None, None, None) });
    Ok(space)
}

fn play(space: &mut Space<Option<Game>>, input: PlatformerInput, steps: u32) -> Result<(), Error> {
    let hero = space.state().as_ref().unwrap().hero.1;
    space.set_velocity_func(hero, move |body, gravity, _, dt, cx| {
        cx.state.as_mut().unwrap().hero.0.update(body, input, gravity, dt, &cx.space);
    })?;
    for _ in 0..steps {
        space.step(1.0 / 60.0)?;
        let hit = space.hit_events().next();
        let sleep = space.sleep_events().find(|event| event.user_data == 5);
        let broken = space.break_events().next();
        let events = &mut space.state_mut().as_mut().unwrap().events;
        *events = (events.0.or(hit), events.1.or(sleep), events.2.or(broken));
    }
    Ok(())
}

/// All that a user set and that playing does not change, in the order of adding.
fn settings_of(space: &Space<Option<Game>>) -> impl std::fmt::Debug {
    fn in_order<I: Ord, T>(all: impl Iterator<Item = (I, T)>) -> Vec<T> {
        BTreeMap::from_iter(all).into_values().collect()
    }
    let tiles: Vec<_> = space.state().as_ref().unwrap().ground.shapes().collect();
    let bodies = space.bodies().map(|it| {
        let slowing = (it.linear_damping(), it.angular_damping(), it.gravity_scale());
        (it.id(), (slowing, it.drops_through()))
    });
    let shapes = space.shapes().filter(|it| !tiles.contains(&it.id()));
    let lasting = space.constraints().filter(|it| it.user_data() != HIGH_ID);
    (
        space.to_def(),
        in_order(bodies),
        in_order(shapes.map(|it| (it.id(), it.to_def()))),
        in_order(lasting.map(|it| (it.id(), it.to_def()))),
    )
}

/// It was saved after two idle seconds.
fn a_game_carries_on<R: Release>() -> Result<(), Error> {
    let (mut space, fresh): (Space<Option<Game>>, _) = (open::<R, _>("game"), level()?);
    assert_eq!(space.checksum(), 14038231855377970986);
    assert_same(&settings_of(&space), &settings_of(&fresh));

    let Game { hero: (hero, body), mut ground, events } = open::<R, _>("state");
    let (Some(hit), Some(sleep), Some(broken)) = events else { panic!("{events:?}") };
    assert_eq!((hit.point, hit.normal, hit.speed), (vect(464.0, 30.375), vect(0.0, -1.0), 375.0));
    assert_eq!(hit.bodies, [sleep.body, space.static_body()]);
    assert_eq!(Some(hit.shapes[1]), ground.shape_at(14, 3));
    assert_eq!((sleep.kind, space[sleep.body].user_data()), (SleepEventKind::FellAsleep, 5));
    assert_eq!((broken.force, broken.torque, broken.user_data), (vect(0.0, 900.0), 0.0, HIGH_ID));
    assert_eq!(broken.bodies, [space.static_body(), sleep.body]);
    assert_eq!(ground.map(), fresh.state().as_ref().unwrap().ground.map());
    assert_eq!(hero.ground().map(|it| it.shape), ground.shape_at(3, 0));
    assert!(space[sleep.body].is_sleeping());

    // The hero drops through the ledge, and then through a hole that is dug in the floor.
    play(&mut space, PlatformerInput::IDLE.drop(true), 60)?;
    assert_eq!(space[body].position().y.round(), 47.0);
    ground.set_tile(&mut space, 3, 3, Tile::EMPTY)?;
    play(&mut space, PlatformerInput::IDLE, 60)?;
    assert!(space[body].position().y < 0.0);
    Ok(())
}

fn everything_opens<R: Release>() -> Result<(), Error> {
    each_sample(&mut Opens::<R>(PhantomData));
    assert_eq!(open::<R, TileMap>("tile-map"), map());
    a_game_carries_on::<R>()
}

#[test]
fn what_the_second_release_wrote_in_postcard_opens() -> Result<(), Error> {
    everything_opens::<Second<Postcard>>()
}

#[test]
fn what_the_second_release_wrote_in_json_opens() -> Result<(), Error> {
    everything_opens::<Second<Json>>()
}
