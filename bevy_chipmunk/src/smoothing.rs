//! Drawing bodies between ticks. Nothing here reaches the space.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2};
use bevy_transform::components::Transform;
use chipmunk::{Body, Pose, Vect};

use crate::Physics;
use crate::components::components;
use crate::frame::{Frame, LocalPose, to_vec2};
use crate::ledger::BodyRecord;

components! {
    /// Where a body is drawn between ticks. Its `Transform` has that pose from `Update` on, so
    /// cameras follow what is drawn, and the true pose in the fixed schedules. A teleport is never
    /// smoothed.
    #[derive(Copy, Default, Eq, Hash)]
    #[component(summary_tick)]
    #[doc(alias = "interpolation", alias = "extrapolation")]
    pub enum Smoothing {
        /// On its way to where the next step will put it, so it adds no delay. Chipmunk knows that
        /// place already, apart from the small push that parts overlapping shapes. The default.
        #[default]
        Ahead,
        /// Between its last two poses, and so a tick late. The default for a
        /// [`Bullet`](crate::Bullet), whose next step may be cut short.
        Behind,
        /// At its true pose.
        Off,
    }
}

/// The move of one tick, along which a body is drawn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stride {
    shift: Vect,
    turn: f64,
    /// Where the true pose is on it: 0 for its start, and 1 for its end.
    lag: f32,
}

impl Stride {
    /// For a body that has been stepped, and whose record has not.
    #[inline]
    pub fn of(body: &Body, record: &BodyRecord, dt: f64) -> Self {
        match record.settings.smoothing {
            Smoothing::Ahead if !body.is_sleeping() => {
                let (spin, arm) =
                    (body.angular_velocity(), body.center_of_gravity().rotate(body.rotation()));
                Self {
                    shift: (body.velocity() - arm.perp() * spin) * dt,
                    turn: spin * dt,
                    lag: 0.0,
                }
            }
            Smoothing::Behind => {
                let Pose { position, angle } = record.pose;
                Self { shift: body.position() - position, turn: body.angle() - angle, lag: 1.0 }
            }
            _ => Self::default(),
        }
    }
}

/// A body's stride in the coordinates of its `Transform`.
struct Mover {
    entity: Entity,
    pose: LocalPose,
    shown: LocalPose,
    shift: Vec2,
    turn: f32,
    lag: f32,
}

/// A body below another, whose frame is only known once that has been smoothed.
struct NestedMover {
    mover: Mover,
    pose: Pose,
    stride: Stride,
}

pub(crate) struct Smoother {
    pub overstep: Option<f32>,
    movers: Vec<Mover>,
    nested: Vec<NestedMover>,
    is_shown: bool,
    transforms: QueryState<&'static mut Transform>,
}

impl Mover {
    fn at_rest(entity: Entity, pose: LocalPose) -> Self {
        Self { entity, pose, shown: pose, shift: Vec2::ZERO, turn: 0.0, lag: 0.0 }
    }

    /// Leaves alone a position or rotation that the game has written.
    #[inline]
    fn show(&mut self, transform: &mut Transform, mut shown: LocalPose) {
        if transform.translation.truncate() != self.pose.position {
            shown.position = self.pose.position;
        }
        if transform.rotation != self.pose.rotation {
            shown.rotation = self.pose.rotation;
        }
        self.pose.replace_in(transform, shown);
        self.shown = shown;
    }
}

impl Smoother {
    pub fn new(world: &mut World) -> Self {
        let transforms = world.query();
        Self { overstep: None, movers: Vec::new(), nested: Vec::new(), is_shown: false, transforms }
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn forget_strides(&mut self) {
        self.movers.clear();
        self.nested.clear();
        self.is_shown = false;
    }

    #[inline]
    pub fn add(&mut self, entity: Entity, record: &BodyRecord, stride: Stride) {
        let Stride { mut shift, mut turn, lag } = stride;
        if let Some(parent) = &record.parent {
            (shift, turn) = (parent.matrix.inverse().vect(shift), turn * parent.handedness());
        }
        if shift != Vect::ZERO || turn != 0.0 {
            let (shift, turn) = (to_vec2(shift), turn as f32);
            self.movers.push(Mover { shift, turn, lag, ..Mover::at_rest(entity, record.local) });
        }
    }

    pub fn add_nested(&mut self, entity: Entity, record: &BodyRecord, stride: Stride) {
        let mover = Mover::at_rest(entity, record.local);
        self.nested.push(NestedMover { mover, pose: record.pose, stride });
    }

    fn show(&mut self, world: &mut World, overstep: f32) {
        let mut transforms = self.transforms.query_mut(&mut *world);
        for mover in &mut self.movers {
            let Ok(mut transform) = transforms.get_mut(mover.entity) else { continue };
            let (share, mut shown) = (overstep - mover.lag, mover.pose);
            shown.position += mover.shift * share;
            if mover.turn != 0.0 {
                shown.rotation = Quat::from_rotation_z(mover.turn * share) * shown.rotation;
            }
            mover.show(&mut transform, shown);
        }
        for NestedMover { mover, pose, stride } in &mut self.nested {
            let Some(parent) = Frame::above(world, mover.entity) else { continue };
            let Ok(mut transform) = self.transforms.get_mut(&mut *world, mover.entity) else {
                continue;
            };
            let share = f64::from(overstep - stride.lag);
            let (position, angle) =
                (pose.position + stride.shift * share, pose.angle + stride.turn * share);
            let shown = parent.localize(Pose { position, angle }, mover.pose);
            if shown.position.is_finite() {
                mover.show(&mut transform, shown);
            }
        }
    }

    fn hide(&mut self, world: &mut World) {
        let mut disabled = Vec::new();
        let mut transforms = self.transforms.query_mut(&mut *world);
        for mover in self.movers.iter_mut().chain(self.nested.iter_mut().map(|it| &mut it.mover)) {
            let shown = std::mem::replace(&mut mover.shown, mover.pose);
            match transforms.get_mut(mover.entity) {
                Ok(mut transform) => shown.replace_in(&mut transform, mover.pose),
                Err(_) => disabled.push((mover.entity, shown, mover.pose)),
            }
        }
        for (entity, shown, pose) in disabled {
            if let Some(mut transform) = world.get_mut::<Transform>(entity) {
                shown.replace_in(&mut transform, pose);
            }
        }
    }
}

impl Physics {
    pub(crate) fn show_smoothed_poses(&mut self, world: &mut World) {
        self.show_true_poses(world);
        let has_movers = !self.smoother.movers.is_empty() || !self.smoother.nested.is_empty();
        if let Some(overstep) = self.smoother.overstep.filter(|_| has_movers && !self.is_paused()) {
            self.watch.poses.catch_up(world);
            self.smoother.show(world, overstep);
            self.smoother.is_shown = true;
            self.watch.poses.skip_own_writes(world);
        }
    }

    pub(crate) fn show_true_poses(&mut self, world: &mut World) {
        if std::mem::take(&mut self.smoother.is_shown) {
            self.watch.poses.catch_up(world);
            self.smoother.hide(world);
            self.watch.poses.skip_own_writes(world);
        }
    }
}
