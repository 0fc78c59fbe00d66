//! A platformer on tiles. The arrows run and drop, and space jumps.

mod game;

use bevy::prelude::*;
use bevy_chipmunk::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, ChipmunkPlugin::default(), PhysicsDebugPlugin, game::plugin))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_systems(FixedUpdate, read_keys)
        .add_systems(Update, (follow_hero, show_score.run_if(resource_changed::<game::Score>)))
        .run()
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut CharacterInput>) {
    let held = |key| f32::from(keys.pressed(key));
    input.run = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    input.jump = keys.pressed(KeyCode::Space);
    input.drop = keys.pressed(KeyCode::ArrowDown);
}

fn follow_hero(
    hero: Single<&Transform, With<Character>>,
    mut camera: Single<&mut Transform, (With<Camera2d>, Without<Character>)>,
) {
    camera.translation = hero.translation;
}

fn show_score(score: Res<game::Score>, mut window: Single<&mut Window>) {
    window.title = format!("Coins: {}", score.0);
}
