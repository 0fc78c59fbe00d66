//! Closures: when they are called, what they may do, and what happens when they fail.

mod deferred;
mod events;
mod handlers;
mod hits;
mod hooks;
mod lifetimes;
mod mirrors;
mod panics;

use chipmunk::{
    BodyId, CallbackId, CollisionPhase, ConstraintId, Context, HandlerId, ShapeId, Space, Stepper,
};

use crate::fixtures::{ball, every_joint, level, run};

/// A space whose next step calls a closure in each of its [`places`](Self::places).
struct Busy<S> {
    space: Space<S>,
    body: BodyId,
    shape: ShapeId,
    springs: [ConstraintId; 2],
}

impl<S: Default> Busy<S> {
    fn new(stepper: Stepper) -> Self {
        let mut space = level(stepper);
        let (jumper, _) = ball(&mut space, 20.0, 0.95);
        run(&mut space, 1);
        space[jumper].set_position([20.0, 5.0]);

        let (body, shape) = ball(&mut space, 0.0, 0.95);
        let ground = space.static_body();
        let springs = [4, 5].map(|kind| space.add_constraint(body, ground, every_joint()[kind]));
        Self { space, body, shape, springs: springs.map(Result::unwrap) }
    }

    /// In the order in which a step calls them.
    fn places(&self) -> [CallbackId; 10] {
        let [spring, rotary] = self.springs;
        let collision = |phase| CallbackId::Collision(HandlerId::Default, phase);
        [
            CallbackId::Position(self.body),
            collision(CollisionPhase::Begin),
            collision(CollisionPhase::PreSolve),
            collision(CollisionPhase::Separate),
            CallbackId::PreSolve(spring),
            CallbackId::SpringForce(spring),
            CallbackId::SpringTorque(rotary),
            CallbackId::Velocity(self.body),
            CallbackId::PostSolve(spring),
            collision(CollisionPhase::PostSolve),
        ]
    }

    /// Sets a closure that does what the default does, and then calls `extra`.
    fn set(&mut self, place: CallbackId, extra: impl Fn(&mut Context<S>) + Send + Sync + 'static) {
        let space = &mut self.space;
        let result = match place {
            CallbackId::Position(id) => space.set_position_func(id, move |body, dt, cx| {
                body.update_position(dt);
                extra(cx);
            }),
            CallbackId::Velocity(id) => {
                space.set_velocity_func(id, move |body, g, damping, dt, cx| {
                    body.update_velocity(g, damping, dt);
                    extra(cx);
                })
            }
            CallbackId::PreSolve(id) => space.set_pre_solve_func(id, move |_, cx| extra(cx)),
            CallbackId::PostSolve(id) => space.set_post_solve_func(id, move |_, cx| extra(cx)),
            CallbackId::SpringForce(id) => {
                space.set_spring_force_func(id, move |spring, length, cx| {
                    extra(cx);
                    (spring.rest_length() - length) * spring.stiffness()
                })
            }
            CallbackId::SpringTorque(id) => {
                space.set_spring_torque_func(id, move |spring, angle, cx| {
                    extra(cx);
                    (angle - spring.rest_angle()) * spring.stiffness()
                })
            }
            CallbackId::Collision(_, phase) => {
                let handler = space.add_default_collision_handler();
                let accept = move |cx: &mut Context<S>| {
                    extra(cx);
                    true
                };
                match phase {
                    CollisionPhase::Begin => handler.begin(move |_, cx| accept(cx)),
                    CollisionPhase::PreSolve => handler.pre_solve(move |_, cx| accept(cx)),
                    CollisionPhase::PostSolve => handler.post_solve(move |_, cx| _ = accept(cx)),
                    CollisionPhase::Separate => handler.separate(move |_, cx| _ = accept(cx)),
                };
                Ok(())
            }
            _ => unreachable!("{place} is not among the places"),
        };
        result.unwrap();
    }
}
