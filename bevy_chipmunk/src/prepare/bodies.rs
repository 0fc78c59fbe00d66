//! Adding, editing, teleporting and removing bodies.

use std::f64::consts::TAU;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use chipmunk::{BodyDef, BodyType, Error, Platformer, Pose};

use super::Agenda;
use crate::components::*;
use crate::error::{non_negative, require};
use crate::frame::{Frame, LocalPose, lineage, to_vec2};
use crate::ledger::{BodyRecord, BodySettings};
use crate::{Physics, Smoothing};

/// A body as its components describe it.
struct Wanted {
    settings: BodySettings,
    local: LocalPose,
    parent: Option<Frame>,
    pose: Pose,
}

pub(super) fn check_velocities(entity: EntityRef) -> Result<(), String> {
    let velocity = entity.get::<LinearVelocity>().map_or(Vec2::ZERO, |it| it.0);
    let spin = entity.get::<AngularVelocity>().map_or(0.0, |it| it.0);
    require(velocity.is_finite(), "LinearVelocity", velocity, "finite")?;
    require(spin.is_finite(), "AngularVelocity", spin, "finite").map(drop)
}

fn read_settings(
    world: &World,
    entity: EntityRef,
    kind: RigidBody,
) -> Result<BodySettings, String> {
    let mass = entity.get().map(|&Mass(mass)| {
        require(mass.is_finite() && mass > 0.0, "Mass", mass, "finite and above zero")
    });
    let gravity_scale = entity.get::<GravityScale>().map_or(1.0, |it| it.0);
    let linear_damping = entity.get::<LinearDamping>().map_or(0.0, |it| it.0);
    let angular_damping = entity.get::<AngularDamping>().map_or(0.0, |it| it.0);
    let is_bullet = entity.contains::<Bullet>();
    let smoothing = if is_bullet { Smoothing::Behind } else { Smoothing::Ahead };
    let is_body = |&ancestor: &Entity| world.get::<RigidBody>(ancestor).is_some();
    Ok(BodySettings {
        kind,
        mass: mass.transpose()?,
        gravity_scale: require(gravity_scale.is_finite(), "GravityScale", gravity_scale, "finite")?,
        linear_damping: non_negative("LinearDamping", linear_damping)?,
        angular_damping: non_negative("AngularDamping", angular_damping)?,
        is_locked: kind == RigidBody::Dynamic
            && (entity.contains::<LockedRotation>() || entity.contains::<Character>()),
        is_bullet,
        drops_through: entity.contains::<DropThrough>(),
        smoothing: entity.get().copied().unwrap_or(smoothing),
        nesting: lineage(world, entity.id()).skip(1).filter(is_body).count() as u16,
    })
}

fn read(world: &World, entity: EntityRef) -> Result<Option<Wanted>, String> {
    let (Some(&kind), Some(transform)) = (entity.get(), entity.get::<Transform>()) else {
        return Ok(None);
    };
    check_velocities(entity)?;
    if let Some(character) = entity.get::<Character>() {
        Platformer::new(*character.def()).map_err(|error| error.to_string())?;
    }
    let parent = Frame::above(world, entity.id());
    let frame = parent.unwrap_or(Frame::WORLD).then(transform);
    if !frame.matrix.is_finite() {
        return Err("its Transform, or an ancestor's, is not finite".into());
    }
    if parent.is_some_and(|parent| !parent.matrix.inverse().is_finite()) {
        return Err("an ancestor's scale is zero in x or y".into());
    }
    Ok(Some(Wanted {
        settings: read_settings(world, entity, kind)?,
        local: LocalPose::of(transform),
        parent,
        pose: Pose { position: frame.origin(), angle: frame.angle },
    }))
}

fn body_type(kind: RigidBody) -> BodyType {
    match kind {
        RigidBody::Dynamic => BodyType::Dynamic,
        RigidBody::Kinematic => BodyType::Kinematic,
        RigidBody::Static => BodyType::Static,
    }
}

impl Physics {
    pub(super) fn prepare_body(&mut self, world: &World, key: PhysicsKey, agenda: &mut Agenda) {
        let entity = self.ledger.holder(key);
        let wanted = entity.map_or(Ok(None), |entity| read(world, world.entity(entity)));
        let outcome = wanted.and_then(|wanted| {
            let Some(wanted) = wanted else { return Ok(false) };
            let outcome = match self.ledger.body(key).cloned() {
                Some(record) => self.edit_body(key, record, &wanted, agenda),
                None => self.add_body(key, &wanted, agenda),
            };
            outcome.map(|()| true).map_err(|error| error.to_string())
        });
        if outcome != Ok(true) {
            self.remove_body(key, agenda);
        }
        if let Err(problem) = outcome {
            self.errors.report(entity, problem);
        }
    }

    fn add_body(
        &mut self,
        key: PhysicsKey,
        wanted: &Wanted,
        agenda: &mut Agenda,
    ) -> Result<(), Error> {
        let &Wanted { settings, local, parent, pose } = wanted;
        let def = BodyDef::dynamic(1.0, 1.0)
            .body_type(body_type(settings.kind))
            .position(pose.position)
            .angle(pose.angle)
            .gravity_scale(settings.gravity_scale.into())
            .linear_damping(settings.linear_damping.into())
            .angular_damping(settings.angular_damping.into())
            .tunneling_guard(settings.is_bullet)
            .drops_through(settings.drops_through)
            .user_data(self.ledger.slot(key).unwrap_or_default() as u64);
        let (id, parent) = (self.space.add_body(def)?, parent.map(Box::new));
        let record =
            BodyRecord { id, local, velocity: Vec2::ZERO, spin: 0.0, pose, parent, settings };
        self.store_body(key, Some(record));
        agenda.to_weigh.insert(key);
        agenda.placed.insert(key);
        Ok(())
    }

    fn edit_body(
        &mut self,
        key: PhysicsKey,
        mut record: BodyRecord,
        wanted: &Wanted,
        agenda: &mut Agenda,
    ) -> Result<(), Error> {
        let is_carried = record.parent.as_deref() != wanted.parent.as_ref();
        let is_edited = record.settings != wanted.settings;
        if !is_carried && !is_edited && record.local == wanted.local {
            return Ok(());
        }
        let body = self.space.get(record.id).ok_or(Error::NotFound(record.id.into()))?;

        // What the game did not write keeps its full precision, and the angle its whole turns.
        let old = Pose { position: body.position(), angle: body.angle() };
        let mut pose = old;
        if is_carried || record.local.position != wanted.local.position {
            pose.position = wanted.pose.position;
        }
        if is_carried || record.local.rotation != wanted.local.rotation {
            pose.angle = wanted.pose.angle + ((old.angle - wanted.pose.angle) / TAU).round() * TAU;
        }
        if pose != old {
            self.space.teleport(record.id, pose.position, pose.angle)?;
        }
        if pose.position != old.position {
            agenda.placed.insert(key);
        }
        if is_edited {
            self.apply_settings(key, &mut record, wanted.settings, agenda)?;
        }
        let parent = wanted.parent.map(Box::new);
        self.store_body(key, Some(BodyRecord { local: wanted.local, pose, parent, ..record }));
        Ok(())
    }

    fn apply_settings(
        &mut self,
        key: PhysicsKey,
        record: &mut BodyRecord,
        new: BodySettings,
        agenda: &mut Agenda,
    ) -> Result<(), Error> {
        let old = std::mem::replace(&mut record.settings, new);
        if old.kind != new.kind {
            self.space.set_body_type(record.id, body_type(new.kind))?;
            // Whatever velocity the space has dropped, the components give back.
            let body = &self.space[record.id];
            (record.velocity, record.spin) =
                (to_vec2(body.velocity()), body.angular_velocity() as f32);
            agenda.placed.insert(key);
        }
        if (old.kind, old.mass, old.is_locked) != (new.kind, new.mass, new.is_locked) {
            agenda.to_weigh.insert(key);
        }
        let body = &mut self.space[record.id];
        if old.gravity_scale != new.gravity_scale {
            body.set_gravity_scale(new.gravity_scale.into());
        }
        if old.drops_through != new.drops_through {
            body.set_drops_through(new.drops_through);
        }
        body.set_linear_damping(new.linear_damping.into());
        body.set_angular_damping(new.angular_damping.into());
        body.set_tunneling_guard(new.is_bullet);
        Ok(())
    }

    fn remove_body(&mut self, key: PhysicsKey, agenda: &mut Agenda) {
        let Some(id) = self.ledger.body(key).map(|record| record.id) else { return };
        let joints = self.space.get(id).into_iter().flat_map(|body| body.constraints());
        agenda
            .joints
            .extend(joints.map(|id| PhysicsKey::from_user_data(self.space[id].user_data())));
        self.remove_from_space(id);
        self.store_body(key, None);
        self.lists.writes.remove(&key);
        self.lists.characters.remove(&key);
    }

    fn store_body(&mut self, key: PhysicsKey, body: Option<BodyRecord>) {
        let Some(record) = self.ledger.get_mut(key) else { return };
        if let Some(old) = std::mem::replace(&mut record.body, body) {
            self.lists.nested.remove(&(old.settings.nesting, key));
        }
        let nesting = record.body.as_ref().map(|new| new.settings.nesting);
        self.lists.nested.extend(nesting.filter(|&depth| depth > 0).map(|depth| (depth, key)));
    }

    /// It may have gone with its body already.
    pub(crate) fn remove_from_space(&mut self, id: impl Into<chipmunk::ObjectId> + Copy) {
        if self.space.contains(id)
            && let Err(error) = self.space.remove(id)
        {
            self.errors.report(None, error);
        }
    }
}
