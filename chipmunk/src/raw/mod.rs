//! C's memory, and the bookkeeping that we keep beside it.
//!
//! # Invariants
//!
//! Each `unsafe` block in the crate cites those of these that it needs, or gives a local reason.
//!
//! - **LIVE.** A [`Ptr`] is used only while its target is allocated. Objects are freed only
//!   through `&mut Space`, which no view outlives and no callback can reach, and are unlinked
//!   first, so every link in C's structures is null or live.
//! - **CELL.** Every body, shape, constraint and arbiter is allocated by [`cell`], with our
//!   header in front of it and the size of its kind.
//! - **BRIEF.** A reference that a `Ptr` lends ends before anything else can write to its target:
//!   it is never held across a call into C or user code, and never reaches the user. Views hold
//!   an address and cover no memory, so they may alias.
//! - **ONE THREAD.** Writes need a `&mut` that stems from `&mut Space`, and no view is `Send` or
//!   `Sync`. Nothing that `&Space` reaches writes.
//! - **LOCKED.** User code runs inside C only while the space is locked, and a locked space
//!   changes no list, index or closure: such work is queued.
//! - **CHECKED.** Arguments meet C's assertions before C sees them, and the broad phase sees only
//!   bounded boxes (see [`bounds`]). NaN in a body is wrong, but it is memory-safe.
//! - **GRAPH.** The partners of a sleeping body, by contact or by joint, are in its group or not
//!   dynamic, and by contact only static. A detached dynamic body has nothing attached.
//! - **STACK.** C recurses only inside [`Ptr::with_stack`] or its twin, or to a fixed depth.
//! - **NO UNWIND.** No panic crosses C: every call of user code from a trampoline is caught.

pub mod arbiters;
pub mod arena;
pub mod bounds;
pub mod cache;
pub mod cell;
pub mod hash;
pub mod index;
pub mod joint;
pub mod links;
pub mod ptr;
pub mod ring;
pub mod sleep;
pub mod tree;
pub mod world;

pub use ptr::Ptr;
pub use world::World;

pub type BodyPtr = Ptr<chipmunk_sys::cpBody>;
pub type ShapePtr = Ptr<chipmunk_sys::cpShape>;
pub type ConstraintPtr = Ptr<chipmunk_sys::cpConstraint>;
pub type ArbiterPtr = Ptr<chipmunk_sys::cpArbiter>;
pub type WorldPtr = Ptr<World>;
