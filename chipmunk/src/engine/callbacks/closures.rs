//! The table of a space's closures. Copies of the space share it.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::panic::drop_payload;
use crate::engine::handles::{Arbiter, Body, Constraint, Context, EditableArbiter};
use crate::engine::joints::{DampedRotarySpring, DampedSpring};
use crate::id::{CallbackId, ObjectId};
use crate::math::Vect;
use crate::trie::Trie;

macro_rules! closures {
    ($($kind:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(clippy::type_complexity, reason = "each type is written once, here")]
        pub enum Closure<S> {
            $($kind(Box<dyn Fn($($argument,)* &mut Context<S>) $(-> $result)? + Send + Sync>),)*
        }
    };
}

closures! {
    Velocity(&mut Body, Vect, f64, f64);
    Position(&mut Body, f64);
    Solve(&mut Constraint);
    Force(&mut DampedSpring, f64) -> f64;
    Torque(&mut DampedRotarySpring, f64) -> f64;
    Decide(&mut EditableArbiter) -> bool;
    Observe(&mut Arbiter);
}

pub struct Stored<S> {
    id: CallbackId,
    closure: Option<Closure<S>>,
}

impl<S> Drop for Stored<S> {
    fn drop(&mut self) {
        // A second destructor that panicked in one unwinding would abort the process.
        if std::thread::panicking() {
            catch_unwind(AssertUnwindSafe(|| self.closure = None)).unwrap_or_else(drop_payload);
        }
    }
}

/// By LOCKED, it does not change while one of its closures runs.
pub struct Closures<S> {
    /// For each kind of closure that an object can have, by the object's slot.
    of_objects: [Trie<Arc<Stored<S>>>; 6],
    of_handlers: Arc<FxHashMap<CallbackId, Arc<Stored<S>>>>,
    /// Those that the space had when it was saved, and has not been given again.
    pub missing: Arc<BTreeSet<CallbackId>>,
}

impl<S> Default for Closures<S> {
    fn default() -> Self {
        Self {
            of_objects: Default::default(),
            of_handlers: Arc::default(),
            missing: Arc::default(),
        }
    }
}

impl<S> Clone for Closures<S> {
    fn clone(&self) -> Self {
        let Self { of_objects, of_handlers, missing } = self;
        Self {
            of_objects: of_objects.clone(),
            of_handlers: of_handlers.clone(),
            missing: missing.clone(),
        }
    }
}

/// The table and the slot for an object's closure.
#[inline]
fn shelf(id: CallbackId) -> Option<(usize, u32)> {
    let (kind, key) = match id {
        CallbackId::Velocity(id) => (0, id.0),
        CallbackId::Position(id) => (1, id.0),
        CallbackId::PreSolve(id) => (2, id.0),
        CallbackId::PostSolve(id) => (3, id.0),
        CallbackId::SpringForce(id) => (4, id.0),
        CallbackId::SpringTorque(id) => (5, id.0),
        CallbackId::Collision(..) => return None,
    };
    Some((kind, key.slot()))
}

impl<S> Closures<S> {
    #[inline(always)]
    fn stored(&self, id: CallbackId) -> Option<&Arc<Stored<S>>> {
        match shelf(id) {
            Some((kind, slot)) => self.of_objects[kind].get(slot).filter(|stored| stored.id == id),
            None => self.of_handlers.get(&id),
        }
    }

    #[inline(always)]
    pub fn get(&self, id: CallbackId) -> Option<&Closure<S>> {
        self.stored(id)?.closure.as_ref()
    }

    /// Whether the place is taken, if only by a closure that is missing.
    pub fn holds(&self, id: CallbackId) -> bool {
        self.stored(id).is_some() || self.missing.contains(&id)
    }

    /// Returns what was there, whose destructor may panic.
    pub fn replace(
        &mut self,
        id: CallbackId,
        closure: Option<Closure<S>>,
    ) -> Option<Arc<Stored<S>>> {
        if self.missing.contains(&id) {
            Arc::make_mut(&mut self.missing).remove(&id);
        }
        let old = self.stored(id).cloned();
        let new = closure.is_some().then(|| Arc::new(Stored { id, closure }));
        match (shelf(id), new) {
            (_, None) if old.is_none() => {}
            (Some((kind, slot)), new) => self.of_objects[kind].set(slot, new),
            (None, Some(new)) => _ = Arc::make_mut(&mut self.of_handlers).insert(id, new),
            (None, None) => _ = Arc::make_mut(&mut self.of_handlers).remove(&id),
        }
        old
    }

    pub fn take_all_of(&mut self, object: ObjectId) -> Vec<Arc<Stored<S>>> {
        use CallbackId::{Position, PostSolve, PreSolve, SpringForce, SpringTorque, Velocity};
        let places: &[_] = match object {
            ObjectId::Body(id) => &[Velocity(id), Position(id)],
            ObjectId::Constraint(id) => {
                &[PreSolve(id), PostSolve(id), SpringForce(id), SpringTorque(id)]
            }
            ObjectId::Shape(_) => &[],
        };
        places.iter().filter_map(|&id| self.replace(id, None)).collect()
    }

    /// As [`ids`](Self::ids), for collision handlers alone.
    pub fn handler_ids(&self) -> Vec<CallbackId> {
        let missing = self.missing.iter().rev().take_while(|&&id| shelf(id).is_none());
        let mut ids: Vec<_> = self.of_handlers.keys().chain(missing).copied().collect();
        ids.sort_unstable();
        ids
    }

    /// Every place that is taken, in ascending order.
    pub fn ids(&self) -> Vec<CallbackId> {
        let mut ids: Vec<_> = self.of_handlers.keys().chain(&*self.missing).copied().collect();
        self.of_objects.iter().for_each(|table| table.for_each(|stored| ids.push(stored.id)));
        ids.sort_unstable();
        ids
    }
}
