//! A two-player game on `ggrs`: first its sync test, then two peers over a bad network.
//!
//! All that `ggrs` needs of the physics is in [`Peer::serve`].

mod game;
mod link;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use chipmunk::{Snapshot, Space};
use ggrs::{
    DesyncDetection, Frame, GgrsError, GgrsEvent, GgrsRequest, PlayerType, SessionBuilder,
    SessionState,
};

use self::game::{FIRE, LEFT, RIGHT, Score};

const FRAMES: Frame = 600;

#[derive(Debug)]
struct Duel;

impl ggrs::Config for Duel {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Snapshot<Score>;
    type Address = usize;
}

struct Peer {
    space: Space<Score>,
    /// Of each frame, as it was last played.
    checksums: BTreeMap<Frame, u128>,
    rewinds: u32,
}

impl Peer {
    fn new() -> Result<Self> {
        Ok(Self { space: game::new_game()?, checksums: BTreeMap::new(), rewinds: 0 })
    }

    fn serve(&mut self, requests: Vec<GgrsRequest<Duel>>) -> Result<()> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let snapshot = self.space.snapshot();
                    // The digest leaves out the state. Ids hash alike in both peers' spaces.
                    let state =
                        BuildHasherDefault::<DefaultHasher>::new().hash_one(snapshot.state());
                    let checksum = u128::from(snapshot.digest()) << 64 | u128::from(state);
                    self.checksums.insert(frame, checksum);
                    cell.save(frame, Some(snapshot), Some(checksum));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.space.restore(&cell.load().context("no snapshot was saved")?);
                    self.rewinds += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    game::play_frame(&mut self.space, [inputs[0].0, inputs[1].0])?;
                }
            }
        }
        Ok(())
    }
}

/// Stands in for a player, who waits for the crates to sleep, and then changes keys now and again.
fn input_of(player: usize, frame: Frame) -> u8 {
    let keys = [0, 0, 0, FIRE, RIGHT | FIRE, LEFT, FIRE, LEFT | FIRE, RIGHT];
    keys[frame as usize / (17 + 6 * player) % keys.len()]
}

/// Plays every frame seven times over. `tamper` may disturb the space before each.
fn sync_test(mut tamper: impl FnMut(&mut Space<Score>)) -> Result<Peer> {
    let mut session =
        SessionBuilder::<Duel>::new().with_check_distance(7).start_synctest_session()?;
    let mut peer = Peer::new()?;
    for frame in 0..FRAMES {
        (0..2).try_for_each(|player| session.add_local_input(player, input_of(player, frame)))?;
        for request in session.advance_frame()? {
            tamper(&mut peer.space);
            peer.serve(vec![request])?;
        }
    }
    Ok(peer)
}

fn play_over_a_bad_network(seed: u64) -> Result<[Peer; 2]> {
    let mut sessions = Vec::new();
    for (own, socket) in link::pair(seed).into_iter().enumerate() {
        let builder = SessionBuilder::<Duel>::new()
            .with_disconnect_timeout(Duration::from_secs(60))
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            .add_player(PlayerType::Local, own)?
            .add_player(PlayerType::Remote(1 - own), 1 - own)?;
        sessions.push(builder.start_p2p_session(socket)?);
    }
    let mut peers = [Peer::new()?, Peer::new()?];
    // They play a little longer, so that no guess is left in the frames that count.
    while sessions.iter().any(|session| session.current_frame() < FRAMES + 20) {
        for (own, (session, peer)) in sessions.iter_mut().zip(&mut peers).enumerate() {
            session.poll_remote_clients();
            for event in session.events() {
                if let GgrsEvent::DesyncDetected { .. } | GgrsEvent::Disconnected { .. } = event {
                    bail!("peer {own}: {event:?}");
                }
            }
            if session.current_state() == SessionState::Running {
                session.add_local_input(own, input_of(own, session.current_frame()))?;
                match session.advance_frame() {
                    Err(GgrsError::PredictionThreshold) => {}
                    requests => peer.serve(requests?)?,
                }
            }
        }
    }
    Ok(peers)
}

fn main() -> Result<()> {
    let alone = sync_test(|_| {})?;
    let Score { shots, hits, .. } = alone.space.state();
    println!("the sync test passed, with {shots} shots and {hits:?} hits");
    ensure!(hits.iter().all(|&hits| hits > 0), "a player was never hit");

    let peers = play_over_a_bad_network(0)?;
    // Whichever finishes the handshake first runs ahead, and does most of the guessing.
    ensure!(peers.iter().any(|peer| peer.rewinds >= 10), "the peers hardly ever guessed wrong");
    for (own, peer) in peers.iter().enumerate() {
        println!("peer {own} rewound {} times", peer.rewinds);
        let agrees = peer.checksums.range(..FRAMES).eq(alone.checksums.range(..FRAMES));
        ensure!(agrees, "peer {own} is out of step");
    }
    println!("both peers agree with it on all {FRAMES} frames");
    Ok(())
}

#[test]
fn the_sync_test_notices_a_change_that_replays_lack() {
    let mut calls = 0;
    let outcome = sync_test(|space| {
        calls += 1;
        if calls == 500 {
            space.bodies_mut().for_each(|body| body.apply_impulse([1e-6, 0.0]));
        }
    });
    let error = outcome.err().expect("the desync went unnoticed");
    assert!(matches!(error.downcast_ref(), Some(GgrsError::MismatchedChecksum { .. })), "{error}");
}
