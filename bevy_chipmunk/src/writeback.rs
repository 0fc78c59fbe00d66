//! Copying the results of a step to the components.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use chipmunk::{Body, Pose};

use crate::Physics;
use crate::components::*;
use crate::frame::{Frame, LocalPose, replace, to_vec2};
use crate::ledger::BodyRecord;
use crate::smoothing::Stride;

type Motion<'a> =
    (&'a mut Transform, Option<&'a mut LinearVelocity>, Option<&'a mut AngularVelocity>);
pub type MotionQuery = QueryState<Motion<'static>>;

pub fn write_back(world: &mut World) {
    let events = world.resource_scope(|world, mut physics: Mut<Physics>| {
        physics.show_true_poses(world);
        physics.smoother.forget_strides();
        let events = std::mem::take(&mut physics.has_stepped).then(|| {
            physics.write_motions(world);
            physics.write_characters(world);
            physics.collect_events(world)
        });
        physics.send_errors(world);
        events
    });
    // Observers may want `Physics`, so it is back in the world by now.
    if let Some(events) = events {
        events.send(world);
    }
}

/// Updates the record and the components, but no field that the game has written meanwhile. What
/// keeps its value is not marked as changed.
#[inline(always)]
fn write_motion(
    body: &Body,
    record: &mut BodyRecord,
    local: LocalPose,
    (mut transform, linear, angular): (
        Mut<Transform>,
        Option<Mut<LinearVelocity>>,
        Option<Mut<AngularVelocity>>,
    ),
) {
    if local != record.local {
        record.local.replace_in(&mut transform, local);
        record.local = local;
    }
    if record.settings.kind == RigidBody::Static {
        return;
    }
    let (velocity, spin) = (to_vec2(body.velocity()), body.angular_velocity() as f32);
    if let Some(mut linear) = linear.filter(|_| velocity != record.velocity) {
        let LinearVelocity(shown) = &mut *linear;
        replace(&mut shown.x, record.velocity.x, velocity.x);
        replace(&mut shown.y, record.velocity.y, velocity.y);
    }
    if let Some(mut angular) = angular.filter(|_| spin != record.spin) {
        replace(&mut angular.0, record.spin, spin);
    }
    (record.velocity, record.spin) = (velocity, spin);
}

/// Whether the components can hold its motion.
#[inline]
fn fits(body: &Body, Pose { position, angle }: Pose) -> bool {
    let velocity = body.velocity();
    let sum = position.x.abs() + position.y.abs() + velocity.x.abs() + velocity.y.abs();
    sum + body.angular_velocity().abs() <= f64::from(f32::MAX) && angle.is_finite()
}

impl Physics {
    fn write_motions(&mut self, world: &mut World) {
        self.watch.poses.catch_up(world);
        self.watch.velocities.catch_up(world);

        let (dt, mut diverged) = (self.space.current_time_step(), Vec::new());
        let mut query = self.motions.query_mut(&mut *world);
        for body in self.space.moved_bodies() {
            let Some((_, entity, record)) = self.ledger.find_body(body) else { continue };
            let pose = Pose::from(body);
            if !fits(body, pose) {
                diverged.push(body.id());
                continue;
            }
            if record.settings.nesting > 0 || record.settings.kind == RigidBody::Static {
                continue;
            }
            let Ok(components) = query.get_mut(entity) else { continue };
            let mut local = record.local;
            let moved = match &record.parent {
                Some(parent) => parent.localize(pose, local),
                None => LocalPose {
                    position: to_vec2(pose.position),
                    rotation: local.turned_to(body.rotation()),
                },
            };
            if pose.position != record.pose.position {
                local.position = moved.position;
            }
            if pose.angle != record.pose.angle {
                local.rotation = moved.rotation;
            }
            let stride = Stride::of(body, record, dt);
            record.pose = pose;
            write_motion(body, record, local, components);
            self.smoother.add(entity, record, stride);
        }
        diverged.into_iter().for_each(|id| self.stop_diverged(id));
        self.write_nested_motions(world, dt);

        self.watch.poses.skip_own_writes(world);
        self.watch.velocities.skip_own_writes(world);
    }

    /// A body below another has a new `Transform` when either moves.
    fn write_nested_motions(&mut self, world: &mut World, dt: f64) {
        for &(_, key) in &self.lists.nested {
            let Some(body) = self.ledger.body(key).and_then(|it| self.space.get(it.id)) else {
                continue;
            };
            let Some((_, entity, record)) = self.ledger.find_body(body) else { continue };
            let Some(parent) = Frame::above(world, entity) else { continue };
            let Ok(components) = self.motions.get_mut(&mut *world, entity) else { continue };
            let pose = Pose::from(body);
            let is_still = pose == record.pose && record.parent.as_deref() == Some(&parent);
            let local = if is_still { record.local } else { parent.localize(pose, record.local) };
            let stride = Stride::of(body, record, dt);
            record.pose = pose;
            **record.parent.get_or_insert_with(|| Box::new(parent)) = parent;
            write_motion(body, record, local, components);
            self.smoother.add_nested(entity, record, stride);
        }
    }

    fn write_characters(&self, world: &mut World) {
        for &key in self.lists.characters.keys() {
            if let Some(entity) = self.ledger.holder(key) {
                self.write_character(world, key, entity);
            }
        }
    }

    pub(crate) fn write_character(&self, world: &mut World, key: PhysicsKey, entity: Entity) {
        let Some(mut character) = world.get_mut::<Character>(entity) else { return };
        let translate = |footing: Option<chipmunk::Footing>| {
            let chipmunk::Footing { shape, normal, velocity, .. } = footing?;
            let collider = self.entity_of_shape(shape).unwrap_or(Entity::PLACEHOLDER);
            Some(Footing { collider, normal: to_vec2(normal), velocity: to_vec2(velocity) })
        };
        let state = self.lists.characters.get(&key).map_or((None, None, false), |(it, _)| {
            (translate(it.ground()), translate(it.wall()), it.is_clinging())
        });
        if state != (character.ground, character.wall, character.is_clinging) {
            let character = &mut *character;
            (character.ground, character.wall, character.is_clinging) = state;
        }
    }
}
