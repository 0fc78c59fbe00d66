//! What a program keeps in its space.

use chipmunk::{BodyId, CallbackId, ConstraintId, HandlerId, ObjectId, ShapeId, SpaceView};

use crate::call::Call;
use crate::dice::Dialect;
use crate::observe::Sight;

/// How a callback behaves.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Script {
    pub seed: u8,
    /// The chance in 256 that it makes a call, and then another.
    pub zeal: u8,
    /// The chance in 256 that it rejects a contact, or leaves out the default integration.
    pub contrariness: u8,
}

/// One thing that happened during a call.
#[derive(Clone, Debug)]
pub enum Entry {
    /// A call that was not refused.
    Call(Call),
    /// The id that the last call gave.
    Made(ObjectId),
    /// What the last query gave.
    Answer(Sight),
    /// The start of a callback, or of `with_context`, with its arguments.
    Enter(Option<CallbackId>, Sight),
    /// Its end, with its result.
    Leave(f64),
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Call(a), Self::Call(b)) => {
                std::mem::discriminant(a) == std::mem::discriminant(b)
            }
            (Self::Made(a), Self::Made(b)) => a == b,
            (Self::Answer(a), Self::Answer(b)) => a == b,
            (Self::Enter(a, seen_a), Self::Enter(b, seen_b)) => a == b && seen_a == seen_b,
            (Self::Leave(a), Self::Leave(b)) => a == b || a.is_nan() && b.is_nan(),
            _ => false,
        }
    }
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct State {
    pub dialect: Dialect,
    /// Every id that the space has given, stale ones included.
    pub bodies: Vec<BodyId>,
    pub shapes: Vec<ShapeId>,
    pub constraints: Vec<ConstraintId>,
    pub scripts: Vec<(CallbackId, Script)>,
    pub hooks: Option<Script>,
    /// The callbacks so far. It seeds each, so one out of turn changes all that follow.
    pub visits: u64,
    /// The calls that callbacks may still make before the outermost call returns.
    #[serde(skip)]
    pub fuel: u32,
    #[serde(skip)]
    pub journal: Vec<Entry>,
}

/// The one name of a place that has two.
pub fn canonical(place: CallbackId) -> CallbackId {
    match place {
        CallbackId::Collision(HandlerId::Pair(a, b), phase) => {
            CallbackId::Collision(HandlerId::Pair(a.min(b), a.max(b)), phase)
        }
        _ => place,
    }
}

impl State {
    pub fn of(space: &SpaceView, dialect: Dialect) -> Self {
        Self {
            dialect,
            bodies: space.bodies().map(|body| body.id()).collect(),
            shapes: space.shapes().map(|shape| shape.id()).collect(),
            constraints: space.constraints().map(|constraint| constraint.id()).collect(),
            ..Self::default()
        }
    }

    pub fn made(&mut self, id: ObjectId) {
        match id {
            ObjectId::Body(id) => self.bodies.push(id),
            ObjectId::Shape(id) => self.shapes.push(id),
            ObjectId::Constraint(id) => self.constraints.push(id),
        }
        self.journal.push(Entry::Made(id));
    }

    pub fn script(&self, place: CallbackId) -> Script {
        let latest = self.scripts.iter().rfind(|(known, _)| canonical(*known) == place);
        latest.expect("a closure is set with its script").1
    }

    /// Notes a call before it is made, and returns its place for [`close`](Self::close).
    pub fn open(&mut self, call: &Call) -> usize {
        self.journal.push(Entry::Call(call.clone()));
        self.journal.len() - 1
    }

    /// Strikes out a call that has failed before it called anything back.
    pub fn close(&mut self, place: usize, failed: bool) {
        if failed && self.journal.len() == place + 1 {
            self.journal.pop();
        }
    }
}
