//! The bodies whose sprites need moving.

use crate::data::Pose;
use crate::engine::memory::{BodyPtr, WorldPtr};
use crate::id::BodyId;
use crate::math::{Transform, Vect};

#[derive(Default)]
pub struct Moves {
    /// Those that the last step integrated, or that had been moved by hand before it.
    pub stepped: Vec<BodyId>,
    /// Those that have been moved by hand since. Each has its flag set.
    pub placed: Vec<BodyId>,
    /// In a frame: where the last step found those that it integrated.
    pub starts: Vec<(BodyId, Pose)>,
    /// Those that rewinds have moved since the last step, in ascending order.
    rewound: Vec<BodyId>,
    /// Others on show, in ascending order. Copies leave these behind.
    others: Vec<BodyId>,
    /// Those of the frame's earlier steps that the last may lack.
    pub(super) earlier: Vec<BodyId>,
}

fn merge(ascending: &mut Vec<BodyId>, more: impl Iterator<Item = BodyId>) {
    ascending.extend(more);
    ascending.sort();
    ascending.dedup();
}

impl Moves {
    pub(super) fn withdraw(&mut self, keep: bool) {
        if keep {
            self.earlier.extend(self.stepped.iter().chain(&self.others));
        }
        self.stepped.clear();
        self.starts.clear();
        self.others.clone_from(&self.rewound);
    }

    pub(super) fn show_earlier(&mut self) {
        merge(&mut self.others, self.earlier.drain(..));
    }
}

impl BodyPtr {
    pub fn pose(self) -> Pose {
        Pose { position: Transform::from_c(self.transform).point(Vect::ZERO), angle: self.a }
    }

    #[inline]
    pub fn note_placed(self) {
        if std::mem::replace(&mut self.extra().placed, true) {
            return;
        }
        let (id, mut world) = (self.id(), self.world());
        let world = &mut *world;
        let placed = &mut world.reports.moves.placed;
        if placed.len() > 2 * world.bodies.len {
            placed.retain(|id| world.bodies.get(id.0).is_some());
        }
        placed.push(id);
    }

    #[inline]
    fn forget_placing(self) {
        (self.extra().placed, self.extra().jumped) = Default::default();
    }

    /// Where to draw it from, if the last step found it at `start`.
    pub fn drawn_from(self, start: Pose) -> Pose {
        match self.extra().jumped {
            [true, _] => self.pose(),
            [false, true] => Pose { angle: self.a, ..start },
            [false, false] => start,
        }
    }
}

impl WorldPtr {
    /// Lists the bodies of the step that is about to start.
    #[inline]
    pub(super) fn list_moves(mut self, keep: bool, with_starts: bool) {
        let moving = self.moving_bodies();
        let world = &mut *self;
        let Moves { stepped, placed, starts, rewound, others, earlier } = &mut world.reports.moves;
        let ids = moving.as_slice().iter().map(|body| body.id());
        if keep {
            let next = ids.clone().map(Some).chain(std::iter::repeat(None));
            earlier.extend(
                stepped.iter().zip(next).filter(|&(&id, next)| next != Some(id)).map(|it| it.0),
            );
            earlier.append(others);
        }
        stepped.clear();
        stepped.extend(ids);
        for body in placed.iter().filter_map(|id| world.bodies.get(id.0)) {
            body.forget_placing();
            stepped.extend(moving.place(body).is_none().then(|| body.id()));
        }
        placed.clear();
        others.clear();
        // Even an empty `append` calls `memcpy`, which shows in a tiny space's step.
        if !rewound.is_empty() {
            others.append(rewound);
        }
        starts.clear();
        if with_starts {
            starts.extend(moving.as_slice().iter().map(|body| (body.id(), body.pose())));
        }
    }

    /// Each once. It reads afresh for each, since a callback may move another meanwhile.
    pub fn moved_bodies(self) -> impl Iterator<Item = BodyPtr> {
        let read = move |list: fn(&Moves) -> &[BodyId]| {
            let ids = (0..list(&self.reports.moves).len())
                .map_while(move |index| list(&self.reports.moves).get(index).copied());
            ids.filter_map(move |id| self.bodies.get(id.0))
        };
        let is_other =
            move |body: &BodyPtr| self.reports.moves.others.binary_search(&body.id()).is_ok();
        let unplaced = read(|moves| &moves.stepped)
            .filter(move |body| !is_other(body))
            .chain(read(|moves| &moves.others));
        unplaced.filter(|body| !body.extra().placed).chain(read(|moves| &moves.placed))
    }

    /// Before a rewind, which may free any body.
    pub fn forget_placed(mut self) {
        let world = &mut *self;
        let Moves { placed, rewound, .. } = &mut world.reports.moves;
        placed.iter().filter_map(|id| world.bodies.get(id.0)).for_each(BodyPtr::forget_placing);
        rewound.append(placed);
    }

    /// After a rewind, with the lists of the space that was copied, and the bodies that it moved.
    pub fn restore_moves(
        mut self,
        stepped: &[BodyId],
        placed: &[BodyId],
        rewound: impl Iterator<Item = BodyId>,
    ) {
        let moves = &mut self.reports.moves;
        stepped.clone_into(&mut moves.stepped);
        merge(&mut moves.rewound, rewound);
        moves.others.clone_from(&moves.rewound);
        placed.iter().filter_map(|id| self.bodies.get(id.0)).for_each(BodyPtr::note_placed);
    }
}
