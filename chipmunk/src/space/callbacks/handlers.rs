//! Collision handlers.

use std::fmt;

use crate::check::OrPanic;
use crate::engine::{Arbiter, Closure, Context, EditableArbiter, Space};
use crate::error::Subject;
use crate::id::{CallbackId, CollisionPhase, HandlerId};

const OUTSIDE_HANDLER: &str =
    "a wildcard was called from outside a pair or default handler: call it only from one of those";

impl<S> Context<S> {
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
        self.call_wildcard(0).expect(OUTSIDE_HANDLER)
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
        self.call_wildcard(1).expect(OUTSIDE_HANDLER)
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
        self.space
            .engine
            .replace_closure(CallbackId::Collision(self.id, phase), Some(closure))
            .or_panic();
        self
    }

    /// Sets what is called when two shapes meet. If it returns `false`, they pass through each
    /// other until they part, with no further calls but `separate`.
    pub fn begin(
        self,
        function: impl Fn(&mut EditableArbiter, &mut Context<S>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.with(CollisionPhase::Begin, Closure::Decide(Box::new(function)))
    }

    /// Sets what is called in each step in which they touch, before it is solved. If it returns
    /// `false`, they do not collide in that step.
    pub fn pre_solve(
        self,
        function: impl Fn(&mut EditableArbiter, &mut Context<S>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.with(CollisionPhase::PreSolve, Closure::Decide(Box::new(function)))
    }

    /// Sets what is called in each step in which they collide, once the impulse is known. Sensors
    /// never get here.
    pub fn post_solve(
        self,
        function: impl Fn(&mut Arbiter, &mut Context<S>) + Send + Sync + 'static,
    ) -> Self {
        self.with(CollisionPhase::PostSolve, Closure::Observe(Box::new(function)))
    }

    /// Sets what is called when they part, or one is removed or detached; but not when the space
    /// is dropped. Pairs that part in one step come in the order in which their shapes were attached.
    pub fn separate(
        self,
        function: impl Fn(&mut Arbiter, &mut Context<S>) + Send + Sync + 'static,
    ) -> Self {
        self.with(CollisionPhase::Separate, Closure::Observe(Box::new(function)))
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
        self.handler(HandlerId::Pair(a, b))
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
        self.handler(HandlerId::Wildcard(collision_type))
    }

    /// The handler for every pair that has none of its own.
    #[doc(alias = "cpSpaceAddDefaultCollisionHandler")]
    pub fn add_default_collision_handler(&mut self) -> CollisionHandler<'_, S> {
        self.handler(HandlerId::Default)
    }

    fn handler(&mut self, id: HandlerId) -> CollisionHandler<'_, S> {
        self.engine.add_handler(id);
        CollisionHandler { space: self, id }
    }

    /// Removes a handler with its closures, if there is one. Pairs that it saw begin do not get
    /// its `separate`.
    pub fn remove_collision_handler(&mut self, handler: HandlerId) {
        self.engine.remove_handler(handler);
        self.engine.resume_panic();
    }
}
