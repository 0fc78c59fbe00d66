//! Heroes and one-way platforms.

use crate::prelude::*;

fn hero(x: f32, y: f32) -> impl Bundle {
    (Character::default(), Collider::rectangle(20.0, 30.0), at(x, y))
}

fn ground(game: &Game, hero: Entity) -> Option<Entity> {
    game.get::<Character>(hero).ground().map(|ground| ground.collider)
}

#[test]
fn a_hero_knows_its_ground_from_its_spawn_or_teleport() {
    let mut game = Game::new();
    let hero = game.spawn(hero(0.0, 15.0));
    let floor = game.add_floor();
    PreparePhysics.apply(game.world());
    assert_eq!(ground(&game, hero), Some(floor));
    game.entity(hero).insert(at(0.0, 200.0));
    PreparePhysics.apply(game.world());
    assert_eq!(ground(&game, hero), None);
}

#[test]
fn a_hero_runs_over_tiles_into_a_wall_and_is_never_drawn_inside() {
    for collider in [Collider::rectangle(20.0, 30.0), Collider::capsule(10.0, 10.0)] {
        let mut game = Game::new();
        let map = TileMap::from_fn(12, 6, |column, row| row == 5 || column == 11).unwrap();
        let level = game.spawn((Collider::tiles(map, Vec2::splat(32.0)), at(0.0, 160.0)));
        let hero = game.spawn((Character::default(), collider, at(20.0, 120.0)));
        game.edit::<CharacterInput>(hero).run = 1.0;
        for _ in 0..300 {
            game.frame(0.45);
            let position = game.position(hero);
            assert!(position.x < 342.21 && position.y > 14.79, "{position}");
        }
        assert_near(game.position(hero), [342.0, 15.0], 0.3);
        assert_eq!(game.get::<Character>(hero).wall().map(|wall| wall.collider), Some(level));
    }
}

#[test]
fn a_hero_jumps_as_high_as_its_settings_say() {
    let mut game = Game::with_floor();
    let hero = game.spawn(hero(0.0, 15.0));
    for height in [80.0, 40.0] {
        game.edit::<Character>(hero).def_mut().jump_height = height;
        game.edit::<CharacterInput>(hero).jump = false;
        game.run(5);
        game.edit::<CharacterInput>(hero).jump = true;
        let top = (0..80).fold(0.0_f32, |top, _| {
            game.run(1);
            top.max(game.position(hero).y - 15.0)
        });
        assert!((f64::from(top) - height).abs() < 1.0, "{top}");
    }
}

#[test]
fn a_hero_rides_a_platform_and_can_be_knocked_off() {
    let mut game = Game::new();
    let platform =
        (RigidBody::Kinematic, Collider::rectangle(80.0, 10.0), LinearVelocity(vec2(64.0, 32.0)));
    let platform = game.spawn((platform, at(0.0, -5.0)));
    let hero = game.spawn((hero(0.0, 15.0), LinearVelocity(vec2(64.0, 32.0))));
    game.run(100);
    assert_near(game.position(hero) - game.position(platform), [0.0, 20.0], 0.5);
    game.edit::<LinearVelocity>(hero).y = 400.0;
    game.run(15);
    assert!(
        ground(&game, hero).is_none() && game.position(hero).y > game.position(platform).y + 50.0
    );
}

#[test]
fn a_one_way_platform_serves_each_hero_and_crate_by_itself() {
    let mut game = Game::new();
    let floor = game.add_floor();
    let ledge = game.spawn((Collider::rectangle(600.0, 6.0), OneWay::default(), at(0.0, 57.0)));
    let heroes = [-200.0, -100.0].map(|x| game.spawn(hero(x, 15.0)));
    let crates =
        [100.0, 200.0].map(|x| game.spawn((block(x, 10.0), LinearVelocity(vec2(0.0, 420.0)))));
    heroes.iter().for_each(|&hero| game.edit::<CharacterInput>(hero).jump = true);
    game.run(150);
    assert_eq!(heroes.map(|hero| ground(&game, hero)), [Some(ledge); 2]);

    game.edit::<CharacterInput>(heroes[0]).drop = true;
    game.entity(crates[0]).insert(DropThrough);
    game.run(1);
    game.edit::<CharacterInput>(heroes[0]).drop = false;
    game.run(80);
    assert_eq!(heroes.map(|hero| ground(&game, hero)), [Some(floor), Some(ledge)]);
    assert_eq!(crates.map(|it| game.position(it).y.round()), [10.0, 70.0]);
}
