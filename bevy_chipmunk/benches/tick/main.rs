//! What the plugin adds to a step: `cargo bench`.
//!
//! A frame with one tick and smoothing is timed in turn with the step of a clone of its space.

mod scene;

use std::time::{Duration, Instant};

use bevy_app::App;
use bevy_chipmunk::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

use self::scene::{SIZE, Scene, TICKS, idle_places, median};

fn build(scene: Scene, idle: Option<RigidBody>) -> Result<App> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, ChipmunkPlugin::default()))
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
    let idlers =
        idle.into_iter().flat_map(|kind| idle_places().map(move |place| (kind, at(place))));
    let idlers: Vec<_> =
        idlers.map(|it| world.spawn((it, Collider::rectangle(SIZE, SIZE))).id()).collect();
    PreparePhysics.apply(world);

    let mut physics = world.resource_mut::<Physics>();
    physics.space_mut().set_sleep_time_threshold(1e9);
    for entity in idlers.into_iter().filter(|_| idle == Some(RigidBody::Dynamic)) {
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

/// The microseconds of a frame, and of the bare step.
fn measure(mut app: App) -> Result<(f64, f64)> {
    let tick = app.world().resource::<Time<Fixed>>().timestep();
    // Half a tick is left over from here on, so every frame is smoothed.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(tick / 2));
    (0..2).for_each(|_| app.update());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(tick));
    // The first tick wakes the new bodies, which a bare step would not.
    app.update();

    let mut bare = app.world().resource::<Physics>().space().clone();
    let (mut frames, mut steps, mut outcome) = (Vec::new(), Vec::new(), Ok(()));
    for _ in 0..TICKS {
        frames.push(time(|| app.update()));
        steps.push(time(|| outcome = bare.step(tick.as_secs_f64())));
    }
    outcome?;
    assert_eq!(app.world().resource::<Physics>().space().first_difference(&bare), None);
    Ok((median(frames), median(steps)))
}

fn main() -> Result {
    println!(
        "| 1,000 moving bodies | And 10,000 | Frame, µs | Bare step, µs | Ratio |\n|---|---|---|---|---|"
    );
    for scene in [Scene::Pile, Scene::Swarm] {
        for (name, idle) in
            [("", None), ("static", Some(RigidBody::Static)), ("asleep", Some(RigidBody::Dynamic))]
        {
            let (frame, step) = measure(build(scene, idle)?)?;
            println!("| {scene:?} | {name} | {frame:.0} | {step:.0} | {:.2} |", frame / step);
        }
    }
    Ok(())
}
