//! Continuous collision: a pass between a step's integration and its search for contacts.
//!
//! It retraces the move of each guarded body, and ends it just inside what is in its way. The step
//! then finds an ordinary contact there, for the handlers and the solver. Its stages are:
//!
//! 1. [`resting`] traces each guarded body among static and sleeping shapes, which gives its path.
//! 2. [`moving`] plays the meetings of moving shapes in the order of time, and changes paths.
//! 3. [`sensors`] finds the sensors that the final paths cross.
//!
//! Times are shares of the step. Ties go by id, so the order of the broad phase decides nothing.
//! Nothing but spare memory is kept from one step to the next.

mod collider;
mod encounter;
mod moving;
mod path;
mod resting;
mod sensors;
mod stretch;

use self::collider::Collider;
use self::moving::Meetings;
use self::path::Path;
pub(crate) use self::path::Place;
use self::resting::{Tracer, TracerRoom};
pub(crate) use self::sensors::Crossing;
use crate::engine::{Body, MidStep};
use crate::id::BodyId;

/// The moving bodies of a step, and their shapes.
#[derive(Default)]
struct Movers {
    paths: Vec<Path>,
    /// Those of one body lie together.
    colliders: Vec<Collider>,
}

#[derive(Default)]
pub(crate) struct Continuous {
    movers: Movers,
    room: TracerRoom,
    meetings: Meetings,
    /// What the last pass found, in the order of time.
    pub crossings: Vec<Crossing>,
}

impl Continuous {
    /// Takes back as much of each move as it must, given where the guarded bodies started. A move
    /// that nothing hinders keeps its bits.
    pub fn run(&mut self, step: &MidStep<'_>, starts: &[(BodyId, Place)]) {
        self.crossings.clear();
        self.gather(step, starts);
        let Self { movers, room, meetings, crossings, .. } = self;

        for path in movers.paths.iter_mut().filter(|path| path.is_guarded) {
            Tracer::new(step, &movers.colliders[path.colliders.clone()], room).trace(path);
        }
        meetings.play(step, movers, room);
        sensors::find(step, movers, meetings.sensor_pairs(), room, crossings);

        for path in movers.paths.iter().filter(|path| path.changes > 0) {
            let mut tracer = Tracer::new(step, &movers.colliders[path.colliders.clone()], room);
            step.put(path.body, path.end, |velocity| tracer.steer(path, velocity));
        }
    }

    /// Writes over the last pass's paths.
    fn gather(&mut self, step: &MidStep<'_>, starts: &[(BodyId, Place)]) {
        self.movers.colliders.clear();
        let mut count = 0;
        let mut add = |this: &mut Self, body: &Body, start| {
            this.set_path(count, step, body, start);
            count += 1;
        };
        for &(id, start) in starts {
            if let Some(body) = step.world.body(id).filter(|body| body.tunneling_guard()) {
                add(self, body, start);
            }
        }
        // Others are taken to have moved by their velocity, so that a position function which
        // wraps one round the screen sweeps nothing up.
        let dt = step.world.time_step();
        let start_of = |body: &Body| {
            let speed = Place { center: body.velocity(), angle: body.angular_velocity() };
            step.place(body).advanced(speed, -dt)
        };
        for body in step.moving_bodies().filter(|it| !it.tunneling_guard()) {
            add(self, body, start_of(body));
        }
        if self.movers.colliders.len() < step.moving_shape_count() {
            step.detached_bodies().for_each(|body| add(self, body, start_of(body)));
        }
        self.movers.paths.truncate(count);
    }

    fn set_path(&mut self, index: usize, step: &MidStep<'_>, body: &Body, start: Place) {
        let Movers { paths, colliders } = &mut self.movers;
        if index == paths.len() {
            paths.push(Path::default());
        }
        let (path, figure) = (&mut paths[index], &mut self.room.figures.own);
        path.renew(body, start, step.place(body));
        let first = colliders.len();
        for shape in step.shapes_of(body) {
            if let Some(collider) = Collider::new(shape, body, (index as u32, path), figure) {
                colliders.push(collider);
            }
        }
        path.colliders = first..colliders.len();
    }
}
