//! The only module in which `unsafe` or a pointer can be written: C's memory, both steppers,
//! trampolines and closures, capture and restore.
//!
//! What it exports is sound: whatever the rest of the crate calls, in whatever order, memory stays
//! safe. That interface is in [`handles`], and deals in ids, values and borrowed views. Inside,
//! objects are reached through a [`Ptr`](memory::Ptr), which dereferences on the strength of the
//! invariants below. `docs/architecture.md` has the layers, the phases of a step, and the state.
//!
//! It trusts some safe code outside it: the checks of definitions and outlines in `data`, the
//! comparison of tables in `trie` and `image::table`, and that `geometry` and `dynamics` never
//! panic, since C calls them through hooks. A fault there is a fault of memory safety.
//!
//! # Invariants
//!
//! Each `unsafe` block cites those of these that it needs, or gives a local reason.
//!
//! - **LIVE.** A `Ptr` is used only while its target is allocated. Objects are freed only
//!   through `&mut Engine`, which no view outlives and no callback can reach, and are unlinked
//!   first, so every link in C's structures is null or live.
//! - **CELL.** Every body, shape, constraint and arbiter is allocated by [`memory::cell`], with
//!   our header in front of it and the size of its kind.
//! - **BRIEF.** A reference that a `Ptr` lends ends before anything else can write to its target:
//!   it is never held across a call into C or user code, and never leaves this module. Views hold
//!   an address and cover no memory, so they may alias.
//! - **ONE THREAD.** Writes need a `&mut` that stems from `&mut Engine`, and no view is `Send` or
//!   `Sync`. Nothing that `&Engine` reaches writes.
//! - **LOCKED.** User code runs inside C only while the space is locked, and a locked space
//!   changes no list, index or closure: such work is queued.
//! - **CHECKED.** Arguments meet C's assertions before C sees them, and the broad phase sees only
//!   bounded boxes. NaN in a body is wrong, but it is memory-safe.
//! - **GRAPH.** The partners of a sleeping body, by contact or by joint, are in its island or not
//!   dynamic, and by contact only static. A detached dynamic body has nothing attached.
//! - **MARKED.** An object that may differ from the last snapshot is marked. Writes go through
//!   [`edit`](memory::Ptr::edit), but for those of a step to what is awake, which stays marked.
//! - **LENT.** The hooks of `step_with` are called only on its thread and before it returns. The loan
//!   is checked whenever the state is lent, since deferred work can carry a space off.
//! - **NO UNWIND.** No panic crosses C: every call of user code from a trampoline is caught.

mod broad_phase;
mod callbacks;
mod contacts;
mod copy;
mod corrections;
mod creation;
mod handles;
mod islands;
mod joints;
mod mass;
mod memory;
mod placement;
pub(crate) mod pure;
mod reports;
mod snapshot;
mod step;
mod structure;
mod transfer;
mod validation;
mod world;

pub(crate) use self::broad_phase::{Region, Tier};
pub(crate) use self::callbacks::{Closure, Job, lend_hooks};
pub use self::handles::{
    Arbiter, Body, Constraint, Context, EditableArbiter, LockedSpace, Probe, Shape, Space,
    SpaceView, StepHooks,
};
pub(crate) use self::handles::{
    Engine, LastContact, MidStep, RawShape, RawWorld, Reshape, SearchRoom,
};
pub use self::joints::{
    DampedRotarySpring, DampedSpring, GearJoint, GrooveJoint, MouseJoint, PinJoint, PivotJoint,
    PrismaticJoint, RatchetJoint, RevoluteJoint, RotaryLimitJoint, SimpleMotor, SlideJoint,
    WeldJoint, WheelJoint,
};

pub(crate) use self::snapshot::Frozen;
