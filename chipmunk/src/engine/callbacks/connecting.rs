//! Pointing C's function pointers at our trampolines, or back at its own functions.

use chipmunk_sys as sys;

use crate::engine::joints::{JointKind, default_spring_force, default_spring_torque};
use crate::engine::memory::cell::BodyExtra;
use crate::engine::memory::{BodyPtr, ConstraintPtr, WorldPtr};
use crate::engine::step::velocity;
use crate::error::Error;
use crate::id::CallbackId;

impl BodyPtr {
    /// Points C at its own functions where they suffice, so that a plain body costs nothing.
    pub fn choose_functions(mut self) {
        let (extra, world) = (*self.extra(), self.world());
        self.velocity_func = if extra.has_velocity_func || extra.detour.is_some() {
            world.trampolines.velocity
        } else if self.has_velocity_properties() {
            Some(velocity::with_properties)
        } else {
            Some(sys::cpBodyUpdateVelocity)
        };
        self.position_func = if extra.has_position_func || extra.tunneling_guard {
            world.trampolines.position
        } else {
            Some(sys::cpBodyUpdatePosition)
        };
    }
}

impl ConstraintPtr {
    /// Points C at the trampolines for the closures that it has, and at its defaults otherwise.
    pub fn choose_functions(mut self) {
        let ours = self.world().trampolines;
        let [before, after, law] = self.extra().closures;
        (self.preSolve, self.postSolve) =
            (ours.solve[0].filter(|_| before), ours.solve[1].filter(|_| after));
        if self.kind() == JointKind::DampedSpring {
            self.fields::<sys::cpDampedSpring>().springForceFunc =
                ours.spring[0].filter(|_| law).or_else(default_spring_force);
        } else if self.kind() == JointKind::DampedRotarySpring {
            self.fields::<sys::cpDampedRotarySpring>().springTorqueFunc =
                ours.spring[1].filter(|_| law).or_else(default_spring_torque);
        }
    }
}

impl WorldPtr {
    /// Has C call the trampoline of a place, or its default again. It wakes nothing.
    pub fn connect(mut self, id: CallbackId, was_on: bool, on: bool) -> Result<(), Error> {
        let on_body = |id, flag: fn(&mut BodyExtra) -> &mut bool| {
            let body = self.body(id)?.edit();
            *flag(&mut body.extra()) = on;
            body.choose_functions();
            Ok(())
        };
        let on_constraint = |id, index: usize, needed: Option<(JointKind, &str)>| {
            let constraint = self.constraint(id)?;
            if let Some((_, name)) = needed.filter(|&(kind, _)| kind != constraint.kind()) {
                return Err(Error::not_allowed(id, format!("only a {name} has that function")));
            }
            constraint.edit().extra().closures[index] = on;
            constraint.choose_functions();
            Ok(())
        };
        match id {
            CallbackId::Velocity(id) => on_body(id, |extra| &mut extra.has_velocity_func),
            CallbackId::Position(id) => on_body(id, |extra| &mut extra.has_position_func),
            CallbackId::PreSolve(id) => on_constraint(id, 0, None),
            CallbackId::PostSolve(id) => on_constraint(id, 1, None),
            CallbackId::SpringForce(id) => {
                on_constraint(id, 2, Some((JointKind::DampedSpring, "damped spring")))
            }
            CallbackId::SpringTorque(id) => {
                on_constraint(id, 2, Some((JointKind::DampedRotarySpring, "damped rotary spring")))
            }
            CallbackId::Collision(handler, phase) => {
                if on != was_on {
                    self.listeners.count(handler, phase, on);
                }
                Ok(())
            }
        }
    }
}
