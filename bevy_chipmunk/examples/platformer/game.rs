//! The level and its rules, which need no window.

use bevy::prelude::*;
use bevy_chipmunk::prelude::*;

const TILE: f32 = 32.0;
const LEVEL: [&str; 9] = [
    "#                      #",
    "#                o     #",
    "#               ---    #",
    "#       o              #",
    "#      ---       o     #",
    "#              /###    #",
    "# @   o    x  /#### x o#",
    "########################",
    "########################",
];

#[derive(Component)]
pub struct Coin;

#[derive(Resource, Default)]
pub struct Score(pub u32);

pub fn plugin(app: &mut App) {
    app.insert_resource(Gravity(Vec2::new(0.0, -1500.0)))
        .init_resource::<Score>()
        .add_systems(Startup, spawn_level)
        .add_observer(collect_coin);
}

fn spawn_level(mut commands: Commands) -> Result {
    let map = TileMap::from_tiles(LEVEL[0].len(), LEVEL.len(), |column, row| {
        match LEVEL[row].as_bytes()[column] {
            b'#' => Tile::SOLID,
            b'/' => Tile::SLOPE,
            b'-' => Tile::SOLID.one_way(),
            _ => Tile::EMPTY,
        }
    })?;
    commands.spawn(Collider::tiles(map, Vec2::splat(TILE)));

    for (row, line) in LEVEL.iter().enumerate() {
        for (column, letter) in line.char_indices() {
            let at =
                Transform::from_xyz((column as f32 + 0.5) * TILE, (row as f32 + 0.5) * -TILE, 0.0);
            match letter {
                '@' => commands.spawn((Character::default(), Collider::rectangle(20.0, 30.0), at)),
                'x' => commands.spawn((RigidBody::Dynamic, Collider::rectangle(24.0, 24.0), at)),
                'o' => commands.spawn((Coin, Sensor, Collider::circle(8.0), at)),
                _ => continue,
            };
        }
    }
    Ok(())
}

fn collect_coin(
    touch: On<CollisionStart>,
    coins: Query<&Coin>,
    heroes: Query<&Character>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) {
    if coins.contains(touch.collider) && heroes.contains(touch.other_collider) {
        score.0 += 1;
        commands.entity(touch.collider).despawn();
    }
}
