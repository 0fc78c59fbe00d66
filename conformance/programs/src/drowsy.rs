//! Programs in a space that is kept asleep. What is awake is marked for the next snapshot in any
//! case, so only here does a call that forgets to mark its object show.

use chipmunk::{Body, BodyId, BodyType, Space};

use crate::call::Call;
use crate::history::assert_same;
use crate::observe::Sight;
use crate::perform::Outcome;
use crate::program::{Player, Program};
use crate::state::State;

struct Drowsy {
    space: Space<State>,
    /// It only ever gets snapshots, so it has nothing but what they carry.
    follower: Space<State>,
    calls: usize,
}

impl Drowsy {
    fn moving(&self, body_type: BodyType) -> Vec<BodyId> {
        let is_moving = |it: &&Body| it.is_attached() && !it.is_sleeping();
        let bodies = self.space.bodies().filter(is_moving);
        bodies.filter(|it| it.body_type() == body_type).map(|it| it.id()).collect()
    }

    fn put_all_to_sleep(&mut self) {
        self.space.set_sleep_time_threshold(0.5);
        if self.space.play(&Call::Sleep(self.moving(BodyType::Dynamic))).is_refusal() {
            for body in self.moving(BodyType::Kinematic) {
                self.space.play(&Call::Detach(body.into()));
            }
            self.space.play(&Call::Sleep(self.moving(BodyType::Dynamic)));
        }
    }
}

impl Player for Drowsy {
    fn space(&self) -> &Space<State> {
        &self.space
    }

    fn play(&mut self, call: &Call) -> Outcome {
        self.calls += 1;
        if !self.calls.is_multiple_of(4) {
            self.put_all_to_sleep();
        }
        self.follower.restore(&self.space.snapshot());
        let outcome = self.space.play(call);
        self.follower.restore(&self.space.snapshot());

        let what = format!("the snapshot after call {}, {call:?}", self.calls);
        assert_same(&self.follower, &self.space, &what);
        Sight::of(&self.follower).assert_same(&Sight::of(&self.space), format_args!("{what}"));
        outcome
    }
}

impl Program {
    /// Runs it with everything put to sleep, and a snapshot taken, before most calls.
    ///
    /// # Panics
    ///
    /// If a snapshot lacks something that a call did.
    pub fn compare_with_snapshots_asleep(&self) {
        self.run(|space| Drowsy { follower: space.clone(), space, calls: 0 });
    }
}
