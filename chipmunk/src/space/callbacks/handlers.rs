//! Collision handlers, and which of them a pair of shapes gets.

use std::fmt;
use std::sync::Arc;

use super::Context;
use super::closures::Closure;
use crate::arbiter::{Arbiter, EditableArbiter};
use crate::check::OrPanic;
use crate::error::Subject;
use crate::id::{CallbackId, CollisionPhase, HandlerId};
use crate::raw::cell::Route;
use crate::raw::{ArbiterPtr, WorldPtr};
use crate::space::Space;

const ANY: u64 = u64::MAX;
const PHASES: [CollisionPhase; 4] = [
    CollisionPhase::Begin,
    CollisionPhase::PreSolve,
    CollisionPhase::PostSolve,
    CollisionPhase::Separate,
];

fn ascending(a: u64, b: u64) -> [u64; 2] {
    [a.min(b), a.max(b)]
}

/// How many closures wait for each phase, so that most pairs need no search for one.
#[derive(Clone, Copy, Default)]
pub struct Listeners {
    default: [bool; 4],
    others: [usize; 4],
}

impl Listeners {
    pub fn count(&mut self, handler: HandlerId, phase: CollisionPhase, added: bool) {
        match handler {
            HandlerId::Default => self.default[phase as usize] = added,
            _ if added => self.others[phase as usize] += 1,
            _ => self.others[phase as usize] -= 1,
        }
    }

    /// Whether any pair might have a closure for the phase.
    #[inline]
    pub fn hear_any(&self, phase: CollisionPhase) -> bool {
        self.default[phase as usize] || self.others[phase as usize] > 0
    }

    /// Whether this pair might.
    #[inline]
    pub fn hear(&self, arbiter: ArbiterPtr, phase: CollisionPhase) -> bool {
        self.default[phase as usize]
            || self.others[phase as usize] > 0 && arbiter.extra().route != Route::default()
    }
}

impl WorldPtr {
    /// Finds the handlers of a pair that touches, and turns it to match their order.
    #[inline]
    pub(in crate::space) fn route(self, mut arbiter: ArbiterPtr) {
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

    /// The id with a pair's types in the order in which its handler was first added.
    pub(in crate::space) fn as_filed(self, id: CallbackId) -> CallbackId {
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
        arbiter: ArbiterPtr,
        phase: CollisionPhase,
    ) -> Option<bool> {
        self.run(CallbackId::Collision(handler, phase), true, |closure, cx| {
            match closure {
                Closure::Decide(function) => return function(EditableArbiter::at_mut(arbiter), cx),
                Closure::Observe(function) => function(Arbiter::at_mut(arbiter), cx),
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
        let (mut core, route) = (self.space.c(), arbiter.extra().route);
        let handler = if route.pair {
            HandlerId::Pair(route.types[0], route.types[1])
        } else {
            HandlerId::Default
        };
        core.handling = Some((arbiter, phase));
        let verdict = self.run_handler(handler, arbiter, phase);
        core.handling = None;
        verdict.unwrap_or_else(|| {
            self.run_wildcard(0, arbiter, phase) & self.run_wildcard(1, arbiter, phase)
        })
    }

    #[track_caller]
    fn call_wildcard(&mut self, side: usize) -> bool {
        let mut core = self.space.c();
        let Some((arbiter, phase)) = core.handling.take() else {
            panic!(
                "a wildcard was called from outside a pair or default handler: call it only from one of those"
            );
        };
        let verdict = self.run_wildcard(side, arbiter, phase);
        core.handling = Some((arbiter, phase));
        verdict
    }

    /// From a pair or default handler, calls the same function of the wildcard handler for the
    /// first shape's type. Returns its verdict, or `true` if it gives none.
    ///
    /// # Panics
    ///
    /// In any other callback, a wildcard handler included.
    #[doc(alias = "cpArbiterCallWildcardBeginA", alias = "cpArbiterCallWildcardPreSolveA")]
    #[doc(alias = "cpArbiterCallWildcardPostSolveA", alias = "cpArbiterCallWildcardSeparateA")]
    #[track_caller]
    pub fn call_wildcard_a(&mut self) -> bool {
        self.call_wildcard(0)
    }

    /// As [`call_wildcard_a`](Self::call_wildcard_a), for the second shape, which that handler
    /// sees first.
    ///
    /// # Panics
    ///
    /// In any other callback than a pair or default handler.
    #[doc(alias = "cpArbiterCallWildcardBeginB", alias = "cpArbiterCallWildcardPreSolveB")]
    #[doc(alias = "cpArbiterCallWildcardPostSolveB", alias = "cpArbiterCallWildcardSeparateB")]
    #[track_caller]
    pub fn call_wildcard_b(&mut self) -> bool {
        self.call_wildcard(1)
    }
}

/// A collision handler, borrowed from its space so that its four functions can be set.
///
/// Each function holds one closure, so setting it again replaces the last.
///
/// A pair of shapes goes to the handler for their two types, or else to the default handler.
/// Where that has no closure for a phase, both types' wildcard handlers are called, and the shapes
/// collide if both agree. Where it has one, it calls them itself, [if it wishes](Context::call_wildcard_a).
///
/// ```
/// use chipmunk::Space;
///
/// const HERO: u64 = 1;
/// const LEDGE: u64 = 2;
///
/// let mut space = Space::with_state(0_i32);
/// space
///     .add_collision_handler(HERO, LEDGE)
///     .begin(|_, cx| { cx.state += 1; true })
///     .pre_solve(|arbiter, _| arbiter.normal().y < 0.0 || arbiter.ignore())
///     .separate(|_, cx| cx.state -= 1);
/// ```
#[doc(alias = "cpCollisionHandler")]
pub struct CollisionHandler<'a, S = ()> {
    space: &'a mut Space<S>,
    id: HandlerId,
}

#[allow(clippy::return_self_not_must_use, reason = "each call takes effect at once")]
impl<S> CollisionHandler<'_, S> {
    fn with(self, phase: CollisionPhase, closure: Closure<S>) -> Self {
        let id = self.space.world().as_filed(CallbackId::Collision(self.id, phase));
        self.space.replace_closure(id, Some(closure)).or_panic();
        self
    }

    /// Sets what is called when two shapes meet. If it returns `false`, they pass through each
    /// other until they part, with no further calls but `separate`.
    pub fn begin(
        self,
        function: impl Fn(&mut EditableArbiter, &mut Context<S>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.with(CollisionPhase::Begin, Closure::Decide(Arc::new(function)))
    }

    /// Sets what is called in each step in which they touch, before it is solved. If it returns
    /// `false`, they do not collide in that step.
    pub fn pre_solve(
        self,
        function: impl Fn(&mut EditableArbiter, &mut Context<S>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.with(CollisionPhase::PreSolve, Closure::Decide(Arc::new(function)))
    }

    /// Sets what is called in each step in which they collide, once the impulse is known. Sensors
    /// never get here.
    pub fn post_solve(
        self,
        function: impl Fn(&mut Arbiter, &mut Context<S>) + Send + Sync + 'static,
    ) -> Self {
        self.with(CollisionPhase::PostSolve, Closure::Observe(Arc::new(function)))
    }

    /// Sets what is called when they part, or one is removed or detached; but not when the space
    /// is dropped. Pairs that part in one step come in the order in which their shapes were attached.
    pub fn separate(
        self,
        function: impl Fn(&mut Arbiter, &mut Context<S>) + Send + Sync + 'static,
    ) -> Self {
        self.with(CollisionPhase::Separate, Closure::Observe(Arc::new(function)))
    }
}

impl<S> fmt::Debug for CollisionHandler<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CollisionHandler").field(&self.id).finish()
    }
}

impl<S> Space<S> {
    /// The handler for shapes of two collision types, which is added if there is none.
    ///
    /// Its closures see the shape of type `a` first. As in C, a handler that exists already keeps
    /// its own order, even if that is `b` then `a`.
    ///
    /// # Panics
    ///
    /// If a type is `u64::MAX`, which C keeps for wildcards.
    #[doc(alias = "cpSpaceAddCollisionHandler")]
    #[track_caller]
    pub fn add_collision_handler(&mut self, a: u64, b: u64) -> CollisionHandler<'_, S> {
        Subject::SPACE.collision_type(a.max(b)).or_panic();
        self.world().handlers.entry(ascending(a, b)).or_insert(a);
        CollisionHandler { space: self, id: HandlerId::Pair(a, b) }
    }

    /// The handler for shapes of one collision type, whatever they meet, which is added if there
    /// is none. Its closures see that shape first.
    ///
    /// # Panics
    ///
    /// If the type is `u64::MAX`, which C keeps for itself.
    #[doc(alias = "cpSpaceAddWildcardHandler")]
    #[track_caller]
    pub fn add_wildcard_handler(&mut self, collision_type: u64) -> CollisionHandler<'_, S> {
        Subject::SPACE.collision_type(collision_type).or_panic();
        self.world().handlers.insert([collision_type, ANY], collision_type);
        CollisionHandler { space: self, id: HandlerId::Wildcard(collision_type) }
    }

    /// The handler for every pair that has none of its own.
    #[doc(alias = "cpSpaceAddDefaultCollisionHandler")]
    pub fn add_default_collision_handler(&mut self) -> CollisionHandler<'_, S> {
        CollisionHandler { space: self, id: HandlerId::Default }
    }

    /// Removes a handler with its closures, if there is one. Pairs that it saw begin do not get
    /// its `separate`.
    pub fn remove_collision_handler(&mut self, handler: HandlerId) {
        let (core, mut world) = (self.core(), self.world());
        for phase in PHASES {
            let id = world.as_filed(CallbackId::Collision(handler, phase));
            core.catch(|| self.replace_closure(id, None));
        }
        match handler {
            HandlerId::Pair(a, b) if a.max(b) != ANY => _ = world.handlers.remove(&ascending(a, b)),
            HandlerId::Wildcard(a) => _ = world.handlers.remove(&[a, ANY]),
            _ => {}
        }
        self.resume_panic();
    }
}
