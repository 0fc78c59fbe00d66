//! Rollback netcode: two peers play at once, although each hears of the other's input late.
//!
//! A peer guesses that the other player keeps doing the same. When the truth arrives and differs,
//! it rewinds its space to that frame and plays the frames since then again. It carries on to
//! the bit, so both peers end up with the very same history, as their digests show.

use std::collections::VecDeque;

use anyhow::ensure;
use chipmunk::{BodyDef, Error, ShapeDef, Snapshot, Space};

const FRAMES: usize = 600;
/// No input is later than this many frames.
const MAX_DELAY: usize = 8;

/// Left, nothing or right: -1, 0 or 1.
type Input = i8;
/// The state holds both players' inputs for the frame, where the velocity functions read them.
type Game = Space<[Input; 2]>;

/// Two balls in a pit, with a stack of crates between them.
fn new_game() -> Result<Game, Error> {
    let mut space = Game::default();
    space.set_gravity([0.0, -500.0]);
    let pit = [[-200.0, 400.0], [-200.0, 0.0], [200.0, 0.0], [200.0, 400.0]];
    for ends in pit.windows(2) {
        let wall = ShapeDef::segment(ends[0], ends[1]).radius(10.0);
        space.add_shape(space.static_body(), wall.friction(0.6))?;
    }
    for i in 0..12 {
        let place = [22.0 * f64::from(i % 3 - 1), 20.0 + 20.0 * f64::from(i / 3)];
        let body = space.add_body(BodyDef::from_shapes().position(place))?;
        space.add_shape(body, ShapeDef::centered_rect(20.0, 20.0).mass(1.0).friction(0.6))?;
    }
    for (player, x) in [-120.0, 120.0].into_iter().enumerate() {
        let ball = space.add_body(BodyDef::from_shapes().position([x, 30.0]))?;
        space.add_shape(ball, ShapeDef::circle(20.0).mass(5.0).friction(0.6))?;
        space.set_velocity_func(ball, move |body, mut gravity, damping, dt, cx| {
            gravity.x += 900.0 * f64::from(cx.state[player]);
            body.update_velocity(gravity, damping, dt);
        })?;
    }
    Ok(space)
}

struct Peer {
    game: Game,
    /// The game before each recent frame, at the frame's number modulo the length.
    snapshots: Vec<Snapshot<[Input; 2]>>,
    /// What each player is known to have done, frame by frame.
    inputs: [Vec<Input>; 2],
    /// The inputs with which each frame was last played, and the digest after it.
    played: Vec<([Input; 2], u64)>,
    rewinds: usize,
    replayed: usize,
}

impl Peer {
    fn new() -> Result<Self, Error> {
        let mut game = new_game()?;
        let snapshots = vec![game.snapshot(); MAX_DELAY + 1];
        Ok(Self {
            game,
            snapshots,
            inputs: [vec![], vec![]],
            played: vec![],
            rewinds: 0,
            replayed: 0,
        })
    }

    /// The inputs of a frame, where the latest known one stands in for any that is missing.
    fn best_guess(&self, frame: usize) -> [Input; 2] {
        self.inputs.each_ref().map(|known| *known.get(frame).or(known.last()).unwrap_or(&0))
    }

    /// Undoes whatever was played on a wrong guess, and then plays until `frames` are done.
    fn play_until(&mut self, frames: usize) -> Result<(), Error> {
        let mut recent = self.played.len().saturating_sub(MAX_DELAY)..self.played.len();
        if let Some(wrong) = recent.find(|&frame| self.played[frame].0 != self.best_guess(frame)) {
            self.game.restore(&self.snapshots[wrong % (MAX_DELAY + 1)]);
            self.rewinds += 1;
            self.replayed += self.played.drain(wrong..).len();
        }
        for frame in self.played.len()..frames {
            *self.game.state_mut() = self.best_guess(frame);
            self.game.step(1.0 / 60.0)?;
            let after = self.game.snapshot();
            self.played.push((*after.state(), after.digest()));
            self.snapshots[(frame + 1) % (MAX_DELAY + 1)] = after;
        }
        Ok(())
    }
}

/// Stands in for a player, who changes their mind every half second or so.
fn input_of(player: usize, frame: usize) -> Input {
    [1, 1, -1, 0, -1, 1, 0, -1][(frame / (23 + 8 * player) + 2 * player) % 8]
}

fn main() -> anyhow::Result<()> {
    let mut peers = [Peer::new()?, Peer::new()?];
    // Each player's inputs on their way to the other, in order, with the frame at which they arrive.
    let mut wires = [VecDeque::new(), VecDeque::new()];

    for frame in 0..FRAMES + MAX_DELAY {
        for (me, peer) in peers.iter_mut().enumerate() {
            if frame < FRAMES {
                let delay = 2 + (frame / 7 + 3 * me) % (MAX_DELAY - 1);
                peer.inputs[me].push(input_of(me, frame));
                wires[me].push_back((frame + delay, input_of(me, frame)));
            }
            let arrived =
                wires[1 - me].iter().take_while(|&&(arrival, _)| arrival <= frame).count();
            peer.inputs[1 - me].extend(wires[1 - me].drain(..arrived).map(|(_, input)| input));
            peer.play_until(FRAMES.min(frame + 1))?;
        }
    }

    // A referee who knows all inputs in time never guesses, and so never rewinds.
    let mut referee = Peer::new()?;
    referee.inputs =
        [0, 1].map(|player| (0..FRAMES).map(|frame| input_of(player, frame)).collect());
    referee.play_until(FRAMES)?;
    for (me, Peer { played, rewinds, replayed, .. }) in peers.iter().enumerate() {
        println!("peer {me} rewound {rewinds} times, and played {replayed} frames again");
        ensure!(*played == referee.played, "peer {me} is out of step with the referee");
    }
    let (count, last) = (referee.played.len(), referee.game.snapshot().digest());
    println!("both peers and the referee agree on all {count} digests; the last is {last:016x}");
    Ok(())
}
