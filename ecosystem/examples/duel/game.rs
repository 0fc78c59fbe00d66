//! Two balls in a pit shoot at each other through a wall of crates. Crates sleep, and shots come
//! and go.

use chipmunk::{Bb, BodyDef, BodyId, Error, ShapeDef, ShapeFilter, Space, vect};

pub const LEFT: u8 = 1;
pub const RIGHT: u8 = 2;
pub const FIRE: u8 = 4;

const PLAYER: u64 = 1;
const SHOT: u64 = 2;
const RELOAD_STEPS: u64 = 20;

/// All that the rules remember. It is the space's state, so a snapshot holds it too.
#[derive(Clone, Debug, Default, Hash)]
pub struct Score {
    pub hits: [u32; 2],
    pub shots: u32,
    players: [BodyId; 2],
    inputs: [u8; 2],
    next_shot: [u64; 2],
}

pub fn new_game() -> Result<Space<Score>, Error> {
    let mut space = Space::with_state(Score::default());
    space.set_gravity([0.0, -500.0]);
    space.set_sleep_time_threshold(0.3);
    for side in [
        Bb::new(-240.0, -40.0, 240.0, 0.0),
        Bb::new(-240.0, 0.0, -200.0, 900.0),
        Bb::new(200.0, 0.0, 240.0, 900.0),
    ] {
        space.add_shape(space.static_body(), ShapeDef::rect(side).friction(0.6))?;
    }
    for i in 0..6 {
        let place = [22.0 * f64::from(i % 3 - 1), 10.0 + 20.0 * f64::from(i / 3)];
        let body = space.add_body(BodyDef::from_shapes().position(place))?;
        space.add_shape(body, ShapeDef::centered_rect(20.0, 20.0).mass(1.0).friction(0.6))?;
    }
    for (player, x) in [-120.0, 120.0].into_iter().enumerate() {
        let ball = space.add_body(BodyDef::from_shapes().position([x, 20.0]))?;
        let skin = ShapeDef::circle(20.0).mass(5.0).friction(0.6).collision_type(PLAYER);
        space.add_shape(ball, skin.filter(team(player)).user_data(player as u64))?;
        space.state_mut().players[player] = ball;
        space.set_velocity_func(ball, move |body, mut gravity, damping, dt, cx| {
            let held = |key| f64::from(u8::from(cx.state.inputs[player] & key != 0));
            gravity.x += 600.0 * (held(RIGHT) - held(LEFT));
            body.update_velocity(gravity, damping, dt);
        })?;
    }
    space.add_wildcard_handler(SHOT).post_solve(|arbiter, cx| {
        let ([shot, _], [_, target]) = (arbiter.bodies(), arbiter.shapes());
        if cx.space[target].collision_type() == PLAYER {
            cx.state.hits[cx.space[target].user_data() as usize] += 1;
        }
        cx.space.remove(shot);
    });
    Ok(space)
}

/// A player's shots pass through that player.
fn team(player: usize) -> ShapeFilter {
    ShapeFilter::ALL.group(player as u64 + 1)
}

pub fn play_frame(space: &mut Space<Score>, inputs: [u8; 2]) -> Result<(), Error> {
    space.state_mut().inputs = inputs;
    for player in [0, 1] {
        if inputs[player] & FIRE == 0 || space.step_count() < space.state().next_shot[player] {
            continue;
        }
        let [from, to] = [player, 1 - player].map(|it| space[space.state().players[it]].position());
        // A lob that takes four fifths of a second.
        let velocity = (to - from) * 1.25 + vect(0.0, 200.0);
        let shot = space.add_body(BodyDef::from_shapes().position(from).velocity(velocity))?;
        space.add_shape(
            shot,
            ShapeDef::circle(4.0).mass(0.5).collision_type(SHOT).filter(team(player)),
        )?;
        space.state_mut().next_shot[player] = space.step_count() + RELOAD_STEPS;
        space.state_mut().shots += 1;
    }
    space.step(1.0 / 60.0)
}
