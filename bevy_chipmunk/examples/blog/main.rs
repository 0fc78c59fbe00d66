//! The blog program. The arrows steer, and space floats.

mod game;

use bevy::prelude::*;
use bevy_chipmunk::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, ChipmunkPlugin::default(), PhysicsDebugPlugin, game::plugin))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_systems(FixedPreUpdate, read_keys)
        .run()
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut controls: Single<&mut game::Controls>) {
    let held = |key| f32::from(keys.pressed(key));
    controls.steer = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    controls.float = keys.pressed(KeyCode::Space);
}
