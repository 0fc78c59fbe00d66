//! Snapshots of a twin, each held to a full clone of the plain run.

use chipmunk::{Snapshot, Space, SpaceDef};

use crate::dice::Dice;
use crate::program::{empty_space, follow, set_scene};
use crate::state::State;

const MOST_MOMENTS: usize = 12;

pub struct History {
    /// The calls between two snapshots. Each call alone, and long runs of them, hide other faults.
    period: usize,
    moments: Vec<(Snapshot<State>, Space<State>)>,
    /// It only ever gets snapshots, so it has nothing but what they carry.
    follower: Space<State>,
}

#[track_caller]
pub fn assert_same(space: &Space<State>, clone: &Space<State>, what: &str) {
    if space.checksum() != clone.checksum() {
        panic!("{what}: {}", space.first_difference(clone).expect("the checksums differ"));
    }
}

impl History {
    pub fn new(program: &[u8]) -> Self {
        let period = [1, 2, 5, 17][usize::from(program.first().copied().unwrap_or(0)) % 4];
        let follower = Space::from_def(SpaceDef::default(), State::default());
        Self { period, moments: Vec::new(), follower: follower.expect("the defaults are valid") }
    }

    pub fn record(&mut self, twin: &mut Space<State>, plain: &Space<State>, call: usize) {
        if !call.is_multiple_of(self.period) {
            return;
        }
        let (snapshot, mut clone) = (twin.snapshot(), plain.clone());
        self.follower.restore(&snapshot);
        assert_same(&self.follower, &clone, &format!("the snapshot after call {call}"));
        assert_eq!(snapshot.digest(), clone.snapshot().digest(), "the digest after call {call}");
        if self.moments.len() == MOST_MOMENTS {
            self.moments.swap_remove(call * 7 / self.period % MOST_MOMENTS);
        }
        self.moments.push((snapshot, clone));
    }

    /// Takes the twin somewhere by a snapshot, and the plain run by a clone. Tells how.
    pub fn travel(
        &mut self,
        twin: &mut Space<State>,
        plain: &mut Space<State>,
        dice: &mut Dice,
    ) -> &'static str {
        match dice.below(8) {
            0..3 if !self.moments.is_empty() => {
                let (snapshot, clone) = &self.moments[dice.below(self.moments.len())];
                twin.restore(snapshot);
                *plain = clone.clone();
                assert_same(twin, plain, "an earlier snapshot");
                assert_eq!(twin.snapshot().digest(), snapshot.digest());
                "an earlier snapshot"
            }
            3 => {
                let mut other = empty_space(dice.space_def(), dice.dialect);
                set_scene(&mut other, dice);
                drop(dice.one_in(2).then(|| other.snapshot()));
                (0..dice.below(8)).for_each(|_| follow(&mut other, dice));
                other.restore(&twin.snapshot());
                *twin = other;
                "a snapshot in another space"
            }
            4 => {
                self.follower.restore(&twin.snapshot());
                std::mem::swap(twin, &mut self.follower);
                "a snapshot in a space that has had others"
            }
            _ => {
                let snapshot = twin.snapshot();
                for _ in 0..=dice.below(2) {
                    for _ in 0..dice.below(8) {
                        follow(twin, dice);
                        drop(dice.one_in(3).then(|| twin.snapshot()));
                    }
                    twin.restore(&snapshot);
                    assert_same(twin, plain, "a future that was undone");
                }
                "a future that was undone"
            }
        }
    }
}
