//! Making and editing joints.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use chipmunk::{BodyId, Constraint, ConstraintDef, ConstraintId, Error, Joint as Kind};

use crate::ledger::{Freedom, JointRecord};
use crate::{Joint, Physics, PhysicsKey, RigidBody};

/// Changes a joint in place, if only its motor or target is new and that is good. Games change those
/// in every tick, and a joint that is made anew sags, since it forgets the load that it bore.
fn drive(joint: &mut Constraint, mut old: ConstraintDef, new: ConstraintDef) -> bool {
    match (&mut old.joint, new.joint) {
        (Kind::SimpleMotor { rate }, Kind::SimpleMotor { rate: new }) => *rate = new,
        (Kind::Mouse { target, .. }, Kind::Mouse { target: new, .. }) if new.is_finite() => {
            *target = new
        }
        _ => {}
    }
    let has_parts = joint.as_revolute().is_some()
        || joint.as_prismatic().is_some()
        || joint.as_wheel().is_some();
    let (speed, max_force) = new.motor.map_or((0.0, 0.0), |motor| (motor.speed, motor.max_force));
    let spring_target = new.spring.map_or(0.0, |spring| spring.target);
    if has_parts && speed.is_finite() && max_force >= 0.0 && spring_target.is_finite() {
        old.motor = new.motor;
        old.spring.iter_mut().for_each(|spring| spring.target = spring_target);
    }
    if old != new {
        return false;
    }

    macro_rules! set_parts {
        ($($as_kind:ident, $set_max:ident;)*) => {$(
            if let Some(joint) = joint.$as_kind() {
                joint.set_motor_speed(speed);
                joint.$set_max(max_force);
                joint.set_spring_target(spring_target);
            }
        )*};
    }
    set_parts! {
        as_revolute_mut, set_max_motor_torque;
        as_wheel_mut, set_max_motor_torque;
        as_prismatic_mut, set_max_motor_force;
    }
    match new.joint {
        Kind::SimpleMotor { rate } => _ = joint.as_simple_motor_mut().map(|it| it.set_rate(rate)),
        Kind::Mouse { target, .. } => _ = joint.as_mouse_mut().map(|it| it.set_target(target)),
        _ => {}
    }
    true
}

impl Physics {
    pub(super) fn prepare_joint(&mut self, world: &mut World, key: PhysicsKey) {
        let entity = self.ledger.holder(key);
        let joint = entity.and_then(|entity| world.get::<Joint>(entity));
        let wanted = joint.and_then(|joint| {
            let [a, b] =
                [joint.body_a, joint.body_b].map(|end| self.end_of_joint(world, entity, end));
            Some(([a?, b?], *joint.def()))
        });
        let is_joint = joint.is_some();

        let old = self.ledger.joint(key).cloned();
        let is_same = old.as_ref().is_some_and(|old| {
            wanted == Some((old.bodies, old.def))
                && old.unsolvable_for.is_none_or(|freedom| freedom == self.freedom(old.bodies))
        });
        if !is_same && (old.is_some() || wanted.is_some()) {
            let new = self.replace_joint(key, old, wanted).unwrap_or_else(|error| {
                self.errors.report(entity, format_args!("its Joint is refused: {error}"));
                None
            });
            if let Some((new, mut joint)) =
                new.as_ref().zip(entity.and_then(|it| world.get_mut::<Joint>(it)))
            {
                *joint.def_mut() = new.def;
            }
            if let Some(record) = self.ledger.get_mut(key) {
                record.joint = new.map(Arc::new);
            }
        }
        self.watch
            .waiting
            .extend(entity.filter(|&it| is_joint && self.constraint_id(it).is_none()));
    }

    /// A body that is disabled or despawned is no mistake, but an entity that is not one is.
    fn end_of_joint(
        &mut self,
        world: &World,
        joint: Option<Entity>,
        end: Entity,
    ) -> Option<BodyId> {
        if world.get_entity(end).is_ok_and(|end| !end.contains::<RigidBody>()) {
            self.errors.report(
                joint,
                format_args!("its Joint names entity {end}, which has no RigidBody"),
            );
        }
        self.body_id(end)
    }

    fn replace_joint(
        &mut self,
        key: PhysicsKey,
        old: Option<JointRecord>,
        wanted: Option<([BodyId; 2], ConstraintDef)>,
    ) -> Result<Option<JointRecord>, Error> {
        if let Some(old) = old {
            if let Some((_, def)) = wanted.filter(|&(bodies, _)| bodies == old.bodies)
                && self.space.get_mut(old.id).is_some_and(|joint| drive(joint, old.def, def))
            {
                return Ok(Some(JointRecord { def, ..old }));
            }
            self.remove_from_space(old.id);
        }
        let Some((bodies @ [a, b], mut def)) = wanted else { return Ok(None) };
        let id = self.space.add_constraint(a, b, def.user_data(key.to_user_data()))?;
        // A point of the world would be the wrong one when the joint is next made.
        def.joint = self.space[id].joint();
        Ok(Some(JointRecord { def, bodies, id, unsolvable_for: None }))
    }

    fn freedom(&self, bodies: [BodyId; 2]) -> [Freedom; 2] {
        let of = |body: &chipmunk::Body| (body.body_type(), body.moment().is_finite());
        bodies.map(|id| self.space.get(id).map(of).unwrap_or_default())
    }

    /// Takes out a constraint that keeps the space from stepping.
    pub(crate) fn set_aside_unsolvable(&mut self, id: ConstraintId) {
        let key = PhysicsKey::from_user_data(self.space[id].user_data());
        let entity = self.ledger.holder(key);
        self.errors.report(entity, "neither body of its Joint can yield to it");
        self.watch.waiting.extend(entity);
        let freedom = self.ledger.joint(key).map(|joint| self.freedom(joint.bodies));
        if let Some(joint) = self.ledger.get_mut(key).and_then(|record| record.joint.as_mut()) {
            Arc::make_mut(joint).unsolvable_for = freedom;
        }
        self.remove_from_space(id);
    }
}
