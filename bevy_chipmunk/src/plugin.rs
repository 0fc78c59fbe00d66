//! Putting the systems in their schedules.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_ecs::system::{SystemParam, SystemParamItem};
use bevy_math::Vec2;
use bevy_time::{Fixed, Time, Virtual};
use chipmunk::Space;

use crate::step::{step, step_with_hooks};
use crate::writeback::write_back;
use crate::{
    CollisionEnd, CollisionHooks, CollisionStart, Gravity, JointBroken, Physics, PhysicsError,
};

const PIXELS_PER_METER: f32 = 100.0;
/// In seconds. A sleeper keeps its overlap, which takes about this long to be pushed out.
const SLEEP_TIME: f64 = 1.0;

/// The stages of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PhysicsSystems {
    /// Brings the space into line with the components.
    Prepare,
    /// Takes one step, as long as the timestep of `Time<Fixed>`.
    Step,
    /// Writes the poses and velocities of the bodies that moved, and then sends events.
    Writeback,
}

/// Adds physics to an app. It needs `TimePlugin`, which Bevy's plugin groups have.
#[derive(Clone, Debug)]
pub struct ChipmunkPlugin {
    schedule: InternedScheduleLabel,
    length_unit: f32,
    corrections: bool,
    add_step: fn(&mut App, InternedScheduleLabel),
}

impl Default for ChipmunkPlugin {
    fn default() -> Self {
        Self {
            schedule: FixedPostUpdate.intern(),
            length_unit: PIXELS_PER_METER,
            corrections: true,
            add_step: |app, schedule| {
                app.add_systems(schedule, step.in_set(PhysicsSystems::Step));
            },
        }
    }
}

impl ChipmunkPlugin {
    /// Runs the [`PhysicsSystems`] in another schedule than `FixedPostUpdate`, such as that of a
    /// rollback session. Each run is one step of `Time<Fixed>`'s timestep.
    ///
    /// Outside Bevy's fixed schedules, poses are smoothed only if you call
    /// [`Physics::set_overstep`]. Run the schedule before `Update` then, while poses are true.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Sets how many units make a metre: 100 by default, for pixels. It scales the default
    /// [`Gravity`], the speed below which bodies sleep, and the overlap of a millimetre that resting
    /// bodies keep.
    #[must_use]
    pub fn with_length_unit(self, units_per_meter: f32) -> Self {
        Self { length_unit: units_per_meter, ..self }
    }

    /// Sets whether [Chipmunk's own bugs are mended](chipmunk::Space::set_corrections), as they are
    /// by default.
    #[must_use]
    pub fn with_corrections(self, corrections: bool) -> Self {
        Self { corrections, ..self }
    }

    /// Lets a system parameter [decide about contacts](CollisionHooks).
    #[must_use]
    pub fn with_collision_hooks<H: SystemParam + 'static>(self) -> Self
    where
        for<'w, 's> SystemParamItem<'w, 's, H>: CollisionHooks,
    {
        let add_step = |app: &mut App, schedule| {
            app.add_systems(schedule, step_with_hooks::<H>.in_set(PhysicsSystems::Step));
        };
        Self { add_step, ..self }
    }

    fn insert_resources(&self, world: &mut World) {
        let is_unit_good = self.length_unit.is_normal() && self.length_unit > 0.0;
        let unit = if is_unit_good { self.length_unit } else { PIXELS_PER_METER };
        let mut space = Space::new();
        space.set_units_per_meter(unit.into());
        space.set_sleep_time_threshold(SLEEP_TIME);
        space.set_corrections(self.corrections);

        let mut physics = Physics::new(world, space, unit.into());
        if !is_unit_good {
            let problem =
                format!("the length unit is {}, but must be above zero", self.length_unit);
            physics.errors.report(None, problem);
        }
        world.insert_resource(physics);
        world.get_resource_or_insert_with(|| Gravity(Vec2::NEG_Y * 9.81 * unit));
        world.init_resource::<Time<Fixed>>();
    }
}

impl Plugin for ChipmunkPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSystems::{Prepare, Step, Writeback};

        self.insert_resources(app.world_mut());
        #[cfg(feature = "reflect")]
        register_types(app);
        app.add_message::<CollisionStart>().add_message::<CollisionEnd>();
        app.add_message::<JointBroken>().add_message::<PhysicsError>();

        app.configure_sets(self.schedule, (Prepare, Step, Writeback).chain());
        app.add_systems(self.schedule, (prepare.in_set(Prepare), write_back.in_set(Writeback)));
        (self.add_step)(app, self.schedule);

        let fixed = [
            FixedPreUpdate.intern(),
            FixedUpdate.intern(),
            FixedPostUpdate.intern(),
            FixedLast.intern(),
        ];
        let is_fixed = fixed.contains(&self.schedule);
        if is_fixed {
            app.add_systems(FixedFirst, prepare.in_set(Prepare));
        }
        app.add_systems(First, begin_frame);
        let after_ticks = move |world: &mut World| after_ticks(world, is_fixed);
        app.add_systems(
            RunFixedMainLoop,
            after_ticks.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        );
    }
}

fn prepare(world: &mut World) {
    world.resource_scope(|world, mut physics: Mut<Physics>| physics.prepare(world));
}

fn begin_frame(world: &mut World) {
    world.resource_scope(|world, mut physics: Mut<Physics>| physics.show_true_poses(world));
}

fn after_ticks(world: &mut World, is_fixed: bool) {
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        let is_time_stopped = world.get_resource().is_some_and(Time::<Virtual>::is_paused);
        if physics.is_paused() || is_fixed && is_time_stopped {
            physics.prepare(world);
        }
        if is_fixed {
            physics.set_overstep(world.resource::<Time<Fixed>>().overstep_fraction());
        }
        physics.show_smoothed_poses(world);
    });
}

#[cfg(feature = "reflect")]
fn register_types(app: &mut App) {
    use crate::Smoothing;
    use crate::components::*;

    app.register_type::<(RigidBody, LinearVelocity, AngularVelocity, Mass, LockedRotation, Forces)>()
        .register_type::<(GravityScale, LinearDamping, AngularDamping, Bullet, DropThrough, Smoothing)>()
        .register_type::<(Collider, Friction, Restitution, ColliderDensity, Sensor, CollisionLayers)>()
        .register_type::<(OneWay, CollisionEventsEnabled, CollidingEntities, Joint, Gravity)>()
        .register_type::<(Character, CharacterInput)>();
}
