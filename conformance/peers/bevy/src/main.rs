//! Three physics plugins on the same scenes: `cargo run --release`.
//!
//! Each has its default solver settings. They take turns to play a frame of one tick, which is
//! timed by the thread's CPU time.

mod avian;
mod chipmunk;
mod rapier;
#[path = "../../../../bevy_chipmunk/benches/tick/scene.rs"]
mod scene;

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use cpu_time::ThreadTime;

use self::scene::{IDLE, Idlers, MOVING, Piece, SIZE, Scene, TICKS, idle_places, median};

const PIXELS_PER_METER: f32 = 100.0;
/// Three seconds, after which every engine has put an idle body to sleep.
const TICKS_TO_SLEEP: usize = 192;

/// What differs between the plugins.
trait Engine {
    fn install(&self, app: &mut App, gravity: Vec2);
    fn make_wall(&self, entity: EntityWorldMut, size: Vec2);
    /// A square that feels no gravity.
    fn make_idler(&self, entity: EntityWorldMut);
    fn make_piece(&self, entity: EntityWorldMut, piece: &Piece);
    fn count_sleepers(&self, world: &mut World) -> usize;
    /// For an engine that cannot keep single bodies awake.
    fn stop_sleep(&self, _: &mut World) {}
}

/// Where a moving body started.
#[derive(Component)]
struct Start(Vec2);

fn at(place: Vec2) -> Transform {
    Transform::from_translation(place.extend(0.0))
}

fn build(engine: &dyn Engine, scene: Scene, idlers: Idlers) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin));
    engine.install(&mut app, scene.gravity());
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    app.update();

    let world = app.world_mut();
    for (center, size) in scene.walls() {
        engine.make_wall(world.spawn(at(center)), size);
    }
    for place in idle_places() {
        match idlers {
            Idlers::None => {}
            Idlers::Static => engine.make_wall(world.spawn(at(place)), Vec2::splat(SIZE)),
            Idlers::Asleep => engine.make_idler(world.spawn(at(place))),
        }
    }
    (0..TICKS_TO_SLEEP).for_each(|_| app.update());

    let world = app.world_mut();
    engine.stop_sleep(world);
    for piece in scene.pieces() {
        engine.make_piece(world.spawn((at(piece.position), Start(piece.position))), &piece);
    }
    app
}

/// The mean height of a pile, or the mean distance that a swarm has flown.
fn outcome(world: &mut World, scene: Scene) -> f32 {
    let mut query = world.query::<(&Transform, &Start)>();
    let measures = query.iter(world).map(|(transform, start)| match scene {
        Scene::Pile => transform.translation.y,
        Scene::Swarm => transform.translation.truncate().distance(start.0),
    });
    measures.sum::<f32>() / MOVING as f32
}

fn time(app: &mut App) -> Duration {
    let start = ThreadTime::now();
    app.update();
    start.elapsed()
}

fn compare(scene: Scene, idlers: Idlers) {
    let engines: [&dyn Engine; 3] = [&chipmunk::Chipmunk, &avian::Avian, &rapier::Rapier];
    let mut apps = engines.map(|engine| build(engine, scene, idlers));
    let mut times = engines.map(|_| Vec::new());
    for _ in 0..TICKS {
        apps.iter_mut().zip(&mut times).for_each(|(app, times)| times.push(time(app)));
    }

    let outcomes = apps.each_mut().map(|app| outcome(app.world_mut(), scene));
    let [ours, avian, rapier] = times.map(median);
    println!("| {scene:?} | {idlers:?} | {ours:.0} | {avian:.0} | {rapier:.0} | {outcomes:.1?} |");
    assert!(outcomes.iter().all(|it| (it / outcomes[0] - 1.0).abs() < 0.05), "outcomes differ");
    for (engine, app) in engines.iter().zip(&mut apps) {
        let expected = if idlers == Idlers::Asleep { IDLE } else { 0 };
        assert_eq!(engine.count_sleepers(app.world_mut()), expected);
    }
}

fn main() {
    println!("| Scene | Idlers | bevy_chipmunk, µs | avian2d, µs | bevy_rapier2d, µs | Outcomes |");
    println!("|---|---|---|---|---|---|");
    for scene in [Scene::Pile, Scene::Swarm] {
        Idlers::ALL.into_iter().for_each(|idlers| compare(scene, idlers));
    }
}
