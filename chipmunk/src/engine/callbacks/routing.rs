//! Which collision handlers a pair of shapes gets.

use super::closures::Closure;
use crate::engine::handles::Context;
use crate::engine::memory::{ArbiterPtr, WorldPtr};
use crate::id::{CallbackId, CollisionPhase, HandlerId};
use crate::image::Route;

/// What a wildcard handler is filed with.
pub const ANY: u64 = u64::MAX;

pub fn ascending(a: u64, b: u64) -> [u64; 2] {
    [a.min(b), a.max(b)]
}

/// How many closures wait for each phase, so that most pairs need no search for one.
#[derive(Clone, Copy, Default)]
pub struct Listeners {
    default: [bool; 4],
    others: [usize; 4],
    /// The phases that the hooks of the current loan want.
    pub(super) hooks: [bool; 4],
}

impl Listeners {
    pub fn count(&mut self, handler: HandlerId, phase: CollisionPhase, added: bool) {
        match handler {
            HandlerId::Default => self.default[phase as usize] = added,
            _ if added => self.others[phase as usize] += 1,
            _ => self.others[phase as usize] -= 1,
        }
    }

    /// Whether any pair might have a closure or a hook for the phase.
    #[inline]
    pub fn hear_any(&self, phase: CollisionPhase) -> bool {
        self.default[phase as usize]
            || self.hooks[phase as usize]
            || self.others[phase as usize] > 0
    }

    /// Whether this pair might have a closure.
    #[inline]
    pub fn hear(&self, arbiter: ArbiterPtr, phase: CollisionPhase) -> bool {
        self.default[phase as usize]
            || self.others[phase as usize] > 0 && arbiter.extra().route != Route::default()
    }
}

impl WorldPtr {
    /// Finds the handlers of a pair that touches, and turns it to match their order.
    #[inline]
    pub fn route(self, mut arbiter: ArbiterPtr) {
        let mut route = Route::default();
        if !self.handlers.is_empty() {
            let [a, b] = arbiter.shapes().map(|shape| shape.type_);
            let first = self.handlers.get(&ascending(a, b)).copied();
            let swapped = first.is_some_and(|first| first != a);
            let types = if swapped { [b, a] } else { [a, b] };
            let wildcards = types.map(|own| self.handlers.contains_key(&[own, ANY]));
            if first.is_some() || wildcards != [false; 2] {
                route = Route { types, pair: first.is_some(), wildcards };
            }
            arbiter.swapped = swapped.into();
        }
        arbiter.extra().route = route;
    }

    /// Runs the pair's hook and closures for a phase, and returns whether they let it collide. The space
    /// must be locked, and have lent its state.
    #[inline]
    pub fn call_handler(self, arbiter: ArbiterPtr, phase: CollisionPhase) -> bool {
        let hook_agrees = !self.listeners.hooks[phase as usize] || self.call_hook(arbiter, phase);
        // SAFETY: LIVE, LOCKED and NO UNWIND; it is the trampoline for this space's state.
        let closures_agree = !self.listeners.hear(arbiter, phase)
            || unsafe { (self.trampolines.collide)(self, arbiter, phase) };
        hook_agrees && closures_agree
    }

    /// The id with a pair's types in the order in which its handler was first added.
    pub fn as_filed(self, id: CallbackId) -> CallbackId {
        match id {
            CallbackId::Collision(HandlerId::Pair(a, b), phase)
                if self.handlers.get(&ascending(a, b)) == Some(&b) =>
            {
                CallbackId::Collision(HandlerId::Pair(b, a), phase)
            }
            _ => id,
        }
    }
}

impl<S> Context<S> {
    fn run_handler(
        &mut self,
        handler: HandlerId,
        mut arbiter: ArbiterPtr,
        phase: CollisionPhase,
    ) -> Option<bool> {
        self.run(CallbackId::Collision(handler, phase), true, |closure, cx| {
            match closure {
                Closure::Decide(function) => return function(arbiter.view_mut(), cx),
                Closure::Observe(function) => function(arbiter.view_mut(), cx),
                _ => {}
            }
            true
        })
    }

    fn run_wildcard(
        &mut self,
        side: usize,
        mut arbiter: ArbiterPtr,
        phase: CollisionPhase,
    ) -> bool {
        let route = arbiter.extra().route;
        if !route.wildcards[side] {
            return true;
        }
        arbiter.swapped ^= side as u8;
        let verdict = self.run_handler(HandlerId::Wildcard(route.types[side]), arbiter, phase);
        arbiter.swapped ^= side as u8;
        verdict.unwrap_or(true)
    }

    pub(super) fn handle(&mut self, arbiter: ArbiterPtr, phase: CollisionPhase) -> bool {
        let (mut world, route) = (self.space.world(), arbiter.extra().route);
        let handler = if route.pair {
            HandlerId::Pair(route.types[0], route.types[1])
        } else {
            HandlerId::Default
        };
        world.handling = Some((arbiter, phase));
        let verdict = self.run_handler(handler, arbiter, phase);
        world.handling = None;
        verdict.unwrap_or_else(|| {
            self.run_wildcard(0, arbiter, phase) & self.run_wildcard(1, arbiter, phase)
        })
    }

    /// `None` unless a pair or default handler is running.
    pub(crate) fn call_wildcard(&mut self, side: usize) -> Option<bool> {
        let mut world = self.space.world();
        let (arbiter, phase) = world.handling.take()?;
        let verdict = self.run_wildcard(side, arbiter, phase);
        world.handling = Some((arbiter, phase));
        Some(verdict)
    }
}
