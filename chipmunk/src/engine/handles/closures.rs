//! Setting and clearing a space's closures and collision handlers.

use super::Engine;
use crate::engine::callbacks::{ANY, Closure, ascending};
use crate::engine::memory::WorldPtr;
use crate::error::Error;
use crate::id::{CallbackId, CollisionPhase, HandlerId};

/// The key of a handler, and the type that it sees first. The default handler is always there.
fn filed_as(handler: HandlerId) -> Option<([u64; 2], u64)> {
    match handler {
        HandlerId::Pair(a, b) if a.max(b) != ANY => Some((ascending(a, b), a)),
        HandlerId::Wildcard(a) if a != ANY => Some(([a, ANY], a)),
        _ => None,
    }
}

impl WorldPtr {
    /// C wakes only for a spring's law. With corrections, all that the closure may move wakes.
    fn wake_for_closure(self, id: CallbackId) -> Result<(), Error> {
        match id {
            CallbackId::SpringForce(id) | CallbackId::SpringTorque(id) => {
                self.constraint(id)?.wake()
            }
            _ if !self.has_corrections() => {}
            CallbackId::Velocity(id) | CallbackId::Position(id) => self.body(id)?.disturb(),
            CallbackId::PreSolve(id) => self.constraint(id)?.wake(),
            CallbackId::Collision(_, CollisionPhase::PreSolve) => self.disturb_all(),
            CallbackId::Collision(..) | CallbackId::PostSolve(_) => {}
        }
        Ok(())
    }
}

impl<S> Engine<S> {
    pub fn has_closure(&self, id: CallbackId) -> bool {
        self.inner.closures.get(self.world().as_filed(id)).is_some()
    }

    #[inline]
    pub fn missing_closures(&self) -> impl Iterator<Item = CallbackId> {
        self.inner.closures.missing.iter().copied()
    }

    /// Puts a closure, or none, in a place. What was there is dropped last, as that may panic.
    pub fn replace_closure(
        &mut self,
        id: CallbackId,
        closure: Option<Closure<S>>,
    ) -> Result<(), Error> {
        let (world, id) = (self.world(), self.world().as_filed(id));
        world.connect(id, self.inner.closures.holds(id), closure.is_some())?;
        if !self.inner.closures.missing.contains(&id) {
            world.wake_for_closure(id)?;
        }
        let old = self.inner.closures.replace(id, closure);
        drop(old);
        Ok(())
    }

    /// A handler that exists already keeps its own order of types.
    pub fn add_handler(&mut self, handler: HandlerId) {
        if let Some((key, first)) = filed_as(handler) {
            self.world().handlers.entry(key).or_insert(first);
        }
    }

    /// A panic of its closures' destructors is parked.
    pub fn remove_handler(&mut self, handler: HandlerId) {
        let mut world = self.world();
        for phase in CollisionPhase::ALL {
            world.catch(|| self.replace_closure(CallbackId::Collision(handler, phase), None));
        }
        if let Some((key, _)) = filed_as(handler) {
            world.handlers.remove(&key);
        }
    }
}
