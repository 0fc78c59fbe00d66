//! The blog program without a window: a ball falls, then rolls right until the pillar stops it.
#![cfg_attr(rustfmt, rustfmt::skip)]

use chipmunk::{Bb, BodyDef, ShapeDef, Space, vect};

#[derive(Clone, Default)]
struct Keys { x: f64, float: bool }

fn main() -> Result<(), chipmunk::Error> {
    let mut space = Space::with_state(Keys::default()); // Space::new() has the state ()
    space.set_gravity([0.0, 100.0]);

    let ball = space.add_body(BodyDef::dynamic(1.0, 200.0).position([120.0, 120.0]))?;
    space.add_shape(ball, ShapeDef::circle(20.0).elasticity(1.0).friction(1.0))?;
    for wall in [Bb::new(40.0, 400.0, 599.0, 479.0), Bb::new(300.0, 300.0, 340.0, 399.0)] {
        space.add_shape(space.static_body(), ShapeDef::rect(wall).elasticity(0.2).friction(1.0))?;
    }

    space.set_velocity_func(ball, |body, gravity, damping, dt, cx| {
        body.set_velocity(vect(cx.state.x * 120.0, body.velocity().y) + gravity * dt);
        body.set_angular_velocity(body.angular_velocity() * damping);
        if cx.state.float {
            body.set_velocity([0.0, -100.0]);
        }
    })?;

    for frame in 0..600 {
        space.state_mut().x = if frame < 300 { 0.0 } else { 1.0 };
        space.step(1.0 / 60.0)?;
    }
    let position = space[ball].position();
    println!("{} {}", position.x, position.y); // 280.10000000707913 380.07229435348347
    Ok(())
}
