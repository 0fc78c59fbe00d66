//! What the plugin adds to a step: `cargo bench`, or `cargo bench -- Swarm` for one scene.
//!
//! A frame with one tick is timed in turn with the step of a clone of its space. The tick is the
//! fixed schedules. The frame adds smoothing, and Bevy's other schedules.

mod scene;

use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_chipmunk::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

use self::scene::{Idlers, SIZE, Scene, TICKS, idle_places, median};

#[derive(Resource)]
struct Stopwatch {
    start: Instant,
    lap: Duration,
}

fn time_ticks(app: &mut App) {
    use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop, FixedMainLoop};

    let start = |mut watch: ResMut<Stopwatch>| watch.start = Instant::now();
    let stop = |mut watch: ResMut<Stopwatch>| watch.lap = watch.start.elapsed();
    app.insert_resource(Stopwatch { start: Instant::now(), lap: Duration::ZERO })
        .add_systems(RunFixedMainLoop, start.in_set(BeforeFixedMainLoop))
        .add_systems(RunFixedMainLoop, stop.after(FixedMainLoop).before(AfterFixedMainLoop));
}

fn build(scene: Scene, idlers: Idlers) -> Result<App> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, ChipmunkPlugin::default(), time_ticks))
        .insert_resource(Gravity(scene.gravity()));
    let world = app.world_mut();
    let at = |place: bevy_math::Vec2| Transform::from_translation(place.extend(0.0));
    for (center, size) in scene.walls() {
        world.spawn((Collider::rectangle(size.x, size.y), at(center)));
    }
    for piece in scene.pieces() {
        let collider = if piece.is_disc {
            Collider::circle(SIZE / 2.0)
        } else {
            Collider::rectangle(SIZE, SIZE)
        };
        let motion = (LinearVelocity(piece.velocity), AngularVelocity(piece.spin));
        world.spawn((RigidBody::Dynamic, collider, at(piece.position), motion));
    }
    let kind = if idlers == Idlers::Asleep { RigidBody::Dynamic } else { RigidBody::Static };
    let places = idle_places().filter(|_| idlers != Idlers::None);
    let entities: Vec<_> = places
        .map(|it| world.spawn((kind, Collider::rectangle(SIZE, SIZE), at(it))).id())
        .collect();
    PreparePhysics.apply(world);

    let mut physics = world.resource_mut::<Physics>();
    physics.space_mut().set_sleep_time_threshold(1e9);
    for entity in entities.into_iter().filter(|_| idlers == Idlers::Asleep) {
        let body = physics.body_id(entity).ok_or("a body is missing")?;
        physics.space_mut().sleep(body)?;
    }
    Ok(app)
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The microseconds of the bare step, of a tick and of a frame.
fn measure(mut app: App) -> Result<[f64; 3]> {
    let tick = app.world().resource::<Time<Fixed>>().timestep();
    // Half a tick is left over from here on, so every frame is smoothed.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(tick / 2));
    (0..2).for_each(|_| app.update());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(tick));
    // The first tick wakes the new bodies, which a bare step would not.
    app.update();

    let mut bare = app.world().resource::<Physics>().space().clone();
    let ([mut steps, mut ticks, mut frames], mut outcome) = (<[Vec<_>; 3]>::default(), Ok(()));
    for _ in 0..TICKS {
        frames.push(time(|| app.update()));
        ticks.push(app.world().resource::<Stopwatch>().lap);
        steps.push(time(|| outcome = bare.step(tick.as_secs_f64())));
    }
    outcome?;
    assert_eq!(app.world().resource::<Physics>().space().first_difference(&bare), None);
    Ok([steps, ticks, frames].map(median))
}

fn main() -> Result {
    println!("| Scene | Idlers | Bare step, µs | Tick, µs | Ratio | Frame, µs | Ratio |");
    println!("|---|---|---|---|---|---|---|");
    let name = std::env::args().skip(1).find(|it| !it.starts_with('-')).unwrap_or_default();
    for scene in
        [Scene::Pile, Scene::Swarm].into_iter().filter(|it| format!("{it:?}").contains(&name))
    {
        for idlers in Idlers::ALL {
            let [step, tick, frame] = measure(build(scene, idlers)?)?;
            let [tick, frame] = [tick, frame].map(|it| format!("{it:.0} | {:.2}", it / step));
            println!("| {scene:?} | {idlers:?} | {step:.0} | {tick} | {frame} |");
        }
    }
    Ok(())
}
