//! The first lesson: steer a character *inside* the step, by replacing its velocity function.
//!
//! A step moves the bodies, finds their contacts, updates their velocities, and then lets the
//! solver take away whatever velocity leads into a wall. A velocity set between steps moves the
//! body before the solver has seen it, so the body sinks. One set in the velocity function does not.
//!
//! Left and Right steer, Space floats, Escape quits.

use chipmunk::{Bb, BodyDef, ShapeDef, Space, vect};
use chipmunk_examples::{Keys, play};

const FLOOR: Bb = Bb::new(40.0, 400.0, 599.0, 479.0);
const PILLAR: Bb = Bb::new(300.0, 300.0, 340.0, 399.0);
const RADIUS: f64 = 20.0;
const BLACK: u32 = 0x000000;
const WHITE: u32 = 0xffffff;

fn main() -> anyhow::Result<()> {
    // The space owns the keys, so that its callbacks can read them. Here y points down.
    let mut space = Space::with_state(Keys::default());
    space.set_gravity([0.0, 100.0]);

    let ball = space.add_body(BodyDef::dynamic(1.0, 200.0).position([120.0, 120.0]))?;
    space.add_shape(ball, ShapeDef::circle(RADIUS).elasticity(1.0).friction(1.0))?;
    for wall in [FLOOR, PILLAR] {
        space.add_shape(space.static_body(), ShapeDef::rect(wall).elasticity(0.2).friction(1.0))?;
    }

    // This runs in the middle of every step, in place of `Body::update_velocity`.
    space.set_velocity_func(ball, |body, gravity, damping, dt, cx| {
        body.set_velocity(vect(cx.state.x * 120.0, body.velocity().y) + gravity * dt);
        body.set_angular_velocity(body.angular_velocity() * damping);
        if cx.state.float {
            body.set_velocity([0.0, -100.0]);
        }
    })?;

    play("The essence of Chipmunk", |keys, canvas| {
        *space.state_mut() = keys;
        space.step(1.0 / 60.0)?;

        let ball = &space[ball];
        canvas.clear(BLACK);
        canvas.rect(FLOOR, WHITE);
        canvas.rect(PILLAR, WHITE);
        canvas.circle(ball.position(), RADIUS, WHITE);
        canvas.line(ball.local_to_world([-RADIUS, 0.0]), ball.position(), BLACK);
        Ok((ball.position(), ball.angle()))
    })
}
