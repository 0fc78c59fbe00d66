//! Functions of bodies and joints. Their arithmetic is the oracle's, in the oracle's order.

use anyhow::{Result, bail};
use chipmunk::{Body, BodyId, CallbackId, ConstraintId, Context, Space, Vect, vect};

use super::State;
use crate::Words;

#[derive(Clone, Copy, Debug)]
pub enum Function {
    Velocity(BodyId, Motion),
    Wrap { body: BodyId, edge: f64 },
    Clamp { spring: ConstraintId, most: f64 },
    Breakable { joint: ConstraintId, force: f64 },
}

impl Function {
    pub fn id(self) -> CallbackId {
        match self {
            Self::Velocity(body, _) => CallbackId::Velocity(body),
            Self::Wrap { body, .. } => CallbackId::Position(body),
            Self::Clamp { spring, .. } => CallbackId::SpringForce(spring),
            Self::Breakable { joint, .. } => CallbackId::PostSolve(joint),
        }
    }

    pub fn attach(self, space: &mut Space<State>) -> Result<()> {
        Ok(match self {
            Self::Velocity(body, motion) => motion.attach(space, body),
            Self::Wrap { body, edge } => space.set_position_func(body, move |body, dt, _| {
                body.update_position(dt);
                let p = body.position();
                if p.x.abs() > edge {
                    body.set_position([-edge.copysign(p.x), p.y]);
                }
            }),
            Self::Clamp { spring, most } => {
                space.set_spring_force_func(spring, move |spring, distance, _| {
                    // Not `min` and `max`, which may give either zero.
                    let stretch = spring.rest_length() - distance;
                    let capped = if stretch < most { stretch } else { most };
                    spring.stiffness() * if capped > -most { capped } else { -most }
                })
            }
            Self::Breakable { joint, force } => {
                space.set_post_solve_func(joint, move |joint, cx| {
                    if joint.impulse() / cx.space.current_time_step() > force {
                        cx.state.doomed.push(joint.id().into());
                    }
                })
            }
        }?)
    }
}

/// How a body's velocity is updated.
#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Blog,
    Planet { pull: f64 },
    Jumper { speed: f64 },
    Limited { speed: f64, spin: f64 },
}

impl Motion {
    pub fn read(words: &mut Words<'_>) -> Result<Self> {
        Ok(match words.word("a velocity function")? {
            "blog" => Self::Blog,
            "planet" => Self::Planet { pull: words.number("the pull")? },
            "jumper" => Self::Jumper { speed: words.number("the speed")? },
            "limit" => {
                Self::Limited { speed: words.number("the speed")?, spin: words.number("the spin")? }
            }
            "default" => Self::Limited { speed: f64::INFINITY, spin: f64::INFINITY },
            other => bail!(
                "{other:?} is not a velocity function: expected blog, limit, planet, jumper or default"
            ),
        })
    }

    fn attach(self, space: &mut Space<State>, body: BodyId) -> Result<(), chipmunk::Error> {
        let (speed_limit, spin_limit) = match self {
            Self::Limited { speed, spin } => (speed, spin),
            _ => (f64::INFINITY, f64::INFINITY),
        };
        space[body].set_speed_limit(speed_limit);
        space[body].set_spin_limit(spin_limit);

        match self {
            Self::Limited { .. } => space.clear_callback(CallbackId::Velocity(body)),
            Self::Blog => space.set_velocity_func(body, blog),
            Self::Planet { pull } => {
                space.set_velocity_func(body, move |body, _, damping, dt, _| {
                    let p = body.position();
                    let square = p.length_sq();
                    body.update_velocity(p * (-pull / (square * square.sqrt())), damping, dt);
                })
            }
            Self::Jumper { speed } => {
                space.set_velocity_func(body, move |body, gravity, damping, dt, cx| {
                    let grounded = body.contacts().any(|contact| contact.normal().y < -0.7);
                    body.update_velocity(gravity, damping, dt);
                    let y = if cx.state.jump && grounded { speed } else { body.velocity().y };
                    body.set_velocity([cx.state.steering * speed, y]);
                })
            }
        }
    }
}

fn blog(body: &mut Body, gravity: Vect, damping: f64, dt: f64, cx: &mut Context<State>) {
    body.set_velocity(vect(cx.state.steering * 120.0, body.velocity().y) + gravity * dt);
    body.set_angular_velocity(body.angular_velocity() * damping);
    if cx.state.jump {
        body.set_velocity([0.0, -100.0]);
    }
}
