//! The table of a space's closures.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Context;
use crate::arbiter::{Arbiter, EditableArbiter};
use crate::body::Body;
use crate::constraint::{Constraint, DampedRotarySpring, DampedSpring};
use crate::error::Error;
use crate::id::{CallbackId, ObjectId};
use crate::math::Vect;
use crate::space::CorePtr;

macro_rules! closures {
    ($($kind:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(clippy::type_complexity, reason = "each type is written once, here")]
        pub enum Closure<S> {
            $($kind(Arc<dyn Fn($($argument,)* &mut Context<S>) $(-> $result)? + Send + Sync>),)*
        }

        impl<S> Clone for Closure<S> {
            fn clone(&self) -> Self {
                match self { $(Self::$kind(function) => Self::$kind(Arc::clone(function)),)* }
            }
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

/// By LOCKED, it does not change while one of its closures runs.
pub struct Closures<S> {
    pub set: FxHashMap<CallbackId, Closure<S>>,
    /// Those that the space had when it was saved, and has not been given again.
    pub missing: BTreeSet<CallbackId>,
}

impl<S> Default for Closures<S> {
    fn default() -> Self {
        Self { set: FxHashMap::default(), missing: BTreeSet::new() }
    }
}

impl<S> Closures<S> {
    /// Whether the place is taken, if only by a closure that is missing.
    pub fn holds(&self, id: CallbackId) -> bool {
        self.set.contains_key(&id) || self.missing.contains(&id)
    }

    pub fn take(&mut self, id: CallbackId) -> Option<Closure<S>> {
        self.missing.remove(&id);
        self.set.remove(&id)
    }

    pub fn take_all_of(&mut self, object: ObjectId) -> Vec<Closure<S>> {
        use CallbackId::{Position, PostSolve, PreSolve, SpringForce, SpringTorque, Velocity};
        let places: &[_] = match object {
            ObjectId::Body(id) => &[Velocity(id), Position(id)],
            ObjectId::Constraint(id) => {
                &[PreSolve(id), PostSolve(id), SpringForce(id), SpringTorque(id)]
            }
            ObjectId::Shape(_) => &[],
        };
        places.iter().filter_map(|&id| self.take(id)).collect()
    }

    pub fn refuse_missing(&self) -> Result<(), Error> {
        self.missing.first().map_or(Ok(()), |&id| Err(Error::MissingCallback(id)))
    }

    pub fn discard(self, core: CorePtr) {
        self.set.into_values().for_each(|closure| core.drop_safely(closure));
    }
}
