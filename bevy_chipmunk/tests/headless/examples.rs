//! The games of the windowed examples, played without their windows.

#[path = "../../examples/blog/game.rs"]
mod blog;
#[path = "../../examples/platformer/game.rs"]
mod platformer;

use crate::prelude::*;

fn start<Player: Component>(plugin: fn(&mut App)) -> (Game, Entity) {
    let mut game = Game::new();
    game.0.add_plugins(plugin);
    game.world().run_schedule(Startup);
    let player = game.world().query_filtered::<Entity, With<Player>>().single(game.world());
    (game, player.unwrap())
}

#[test]
fn the_blogs_ball_stops_at_the_pillar_and_floats_over_it() {
    let (mut game, ball) = start::<blog::Controls>(blog::plugin);
    game.run(300);
    game.edit::<blog::Controls>(ball).steer = 1.0;
    game.run(300);
    assert_near(game.position(ball), [-40.0, -140.0], 0.2);
    game.edit::<blog::Controls>(ball).float = true;
    game.run(80);
    game.edit::<blog::Controls>(ball).float = false;
    game.run(64);
    assert!(game.position(ball).x > 60.0);
}

#[test]
fn the_platformers_hero_takes_coins_and_gets_over_the_hill() {
    let (mut game, hero) = start::<Character>(platformer::plugin);
    for tick in 0..600 {
        let is_stuck = game.velocity(hero).x < 100.0 && tick > 20;
        let jump = is_stuck && tick % 40 < 30;
        *game.edit(hero) = CharacterInput { run: 1.0, jump, ..Default::default() };
        game.run(1);
    }
    assert!(game.position(hero).x > 19.0 * 32.0, "{}", game.position(hero));
    assert!(game.world().resource::<platformer::Score>().0 >= 2);
    assert_eq!(game.take::<PhysicsError>(), []);
}

#[test]
fn the_manual_shows_the_platformer_as_it_is() {
    let manual = include_str!("../../../docs/bevy.md");
    let blocks = manual.split("```rust,ignore\n").skip(1).filter_map(|it| it.split("```").next());
    let files = [
        include_str!("../../examples/platformer/game.rs"),
        include_str!("../../examples/platformer/main.rs"),
    ];
    assert_eq!(blocks.collect::<Vec<_>>(), files);
}
