//! Running a program on two spaces, of which one takes liberties that must not show.

use chipmunk::{Bb, SavedSpace, ShapeFilter, ShapeId, Space, SpaceView, Stepper, Vect};

use crate::call::Call;
use crate::dice::Dice;
use crate::history::History;
use crate::observe::Sight;
use crate::perform::Outcome;
use crate::program::{Player, Program, empty_space, follow, set_scene};
use crate::scripts;
use crate::state::State;

/// How the twin of a plain run differs from it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Liberties {
    /// It never sees the calls that the plain run refuses.
    pub skips_refused: bool,
    /// It takes the tuned step, and now and then the stock one.
    pub tuned: bool,
    /// It is cloned, rewound, and saved and loaded, wherever the program says.
    pub copies: bool,
    /// It takes snapshots as it goes, and both go back to any of them wherever the program says.
    pub snapshots: bool,
}

impl Liberties {
    /// All at once.
    pub const ALL: Self = Self { skips_refused: true, tuned: true, copies: true, snapshots: true };
}

struct Twins {
    plain: Space<State>,
    twin: Space<State>,
    liberties: Liberties,
    calls: usize,
    /// The step in which the twin was last rewound, which adds to its moved bodies for a while.
    rewound_in: Option<u64>,
    history: History,
}

/// The broad phase has lost no shape, and has none twice, whatever has overflowed around it.
fn assert_finds_every_shape(space: &SpaceView) {
    let is_ordinary = |id: &ShapeId| {
        let Bb { l, b, r, t } = space[*id].bb();
        [l, b, r, t].iter().all(|side| side.abs() < 1e6)
            && !ShapeFilter::ALL.rejects(space[*id].filter())
    };
    let everywhere = Bb::for_circle(Vect::ZERO, f64::INFINITY);
    let mut found: Vec<_> =
        space.bb_query(everywhere, ShapeFilter::ALL).filter(is_ordinary).collect();
    let attached = space.shapes().filter(|shape| shape.is_attached());
    let mut wanted: Vec<_> = attached.map(|shape| shape.id()).filter(is_ordinary).collect();
    found.sort();
    wanted.sort();
    assert_eq!(found, wanted);
}

impl Twins {
    fn reload(&mut self) {
        let saved = postcard::to_allocvec(&self.twin).expect("every space can be saved");
        self.twin = load(postcard::from_bytes(&saved).expect("it is postcard"));
    }

    fn assert_alike(&self, after: &dyn std::fmt::Debug, thoroughly: bool) {
        let what = format_args!("after call {}, {after:?}, the twin", self.calls);
        let same_sum = self.plain.checksum() == self.twin.checksum();
        if thoroughly || !same_sum {
            Sight::of(&self.plain).assert_same(&Sight::of(&self.twin), what);
            assert_finds_every_shape(&self.twin);
            let [plain, twin] = [&self.plain, &self.twin]
                .map(|space| space.moved_bodies().map(|body| body.id()).collect::<Vec<_>>());
            if self.rewound_in.is_some_and(|step| self.twin.step_count() <= step + 1) {
                assert!(plain.iter().all(|body| twin.contains(body)), "{what} has moved less");
            } else {
                assert_eq!(plain, twin, "{what} has moved others");
            }
        }
        assert!(same_sum, "{what} has another checksum");
    }
}

fn load(saved: SavedSpace<State>) -> Space<State> {
    let mut loaded = saved.load().expect("every saved space loads");
    for place in loaded.missing_callbacks() {
        scripts::install(&mut loaded, place).expect("a missing closure can be set again");
    }
    loaded
}

impl Player for Twins {
    fn space(&self) -> &Space<State> {
        &self.plain
    }

    fn play(&mut self, call: &Call) -> Outcome {
        self.calls += 1;
        let outcome = self.plain.play(call);
        if !(self.liberties.skips_refused && outcome.is_refusal()) {
            self.twin.set_stepper(match self.calls % 23 {
                1..=4 if self.liberties.tuned => Stepper::Auto,
                5.. if self.liberties.tuned => Stepper::Tuned,
                _ => Stepper::Stock,
            });
            let twin = self.twin.play(call);
            let what = format_args!("in call {}, {call:?}", self.calls);
            for (ours, theirs) in outcome.journal.iter().zip(&twin.journal) {
                assert_eq!(ours, theirs, "{what}");
            }
            assert_eq!(outcome.journal.len(), twin.journal.len(), "{what}");
            assert_eq!(format!("{:?}", outcome.result), format!("{:?}", twin.result), "{what}");
        }
        if self.liberties.snapshots {
            self.history.record(&mut self.twin, &self.plain, self.calls);
        }
        self.assert_alike(call, matches!(call, Call::Step(_)));
        outcome
    }

    fn copy(&mut self, dice: &mut Dice) {
        if self.liberties.snapshots && !(self.liberties.copies && dice.one_in(2)) {
            let how = self.history.travel(&mut self.twin, &mut self.plain, dice);
            self.rewound_in = Some(self.twin.step_count());
            return self.assert_alike(&how, true);
        }
        if !self.liberties.copies {
            return;
        }
        let how = match dice.below(12) {
            0..2 => {
                self.twin = self.twin.clone();
                "a clone"
            }
            2..5 => {
                let saved = self.twin.clone();
                (0..dice.below(8)).for_each(|_| follow(&mut self.twin, dice));
                self.twin.clone_from(&saved);
                self.rewound_in = Some(self.twin.step_count());
                "a rewind"
            }
            5..7 => {
                let mut other = empty_space(dice.space_def(), dice.dialect);
                set_scene(&mut other, dice);
                (0..dice.below(8)).for_each(|_| follow(&mut other, dice));
                other.clone_from(&self.twin);
                self.twin = other;
                self.rewound_in = Some(self.twin.step_count());
                "a copy over another space"
            }
            7..11 => {
                self.reload();
                "a reload"
            }
            _ => {
                let saved = serde_json::to_vec(&self.twin).expect("every space can be saved");
                self.twin = load(serde_json::from_slice(&saved).expect("it is JSON"));
                "a reload from JSON"
            }
        };
        self.assert_alike(&how, true);
    }
}

impl Program {
    /// Runs it twice, side by side.
    ///
    /// # Panics
    ///
    /// If the runs differ in a result, a callback, a checksum or anything that can be read, or the
    /// crate panics where it does not promise to.
    pub fn compare_with_twin(&self, liberties: Liberties) {
        let mut twins = self.run(|mut plain| {
            plain.set_stepper(Stepper::Stock);
            Twins {
                twin: plain.clone(),
                plain,
                liberties,
                calls: 0,
                rewound_in: None,
                history: History::new(self.bytes()),
            }
        });
        if liberties.copies {
            twins.reload();
            twins.assert_alike(&"the last reload", true);
        }
    }
}
