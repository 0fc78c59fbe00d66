//! Advancing time.

mod contacts;
mod health;
mod recent;
mod tuned;

use chipmunk_sys as sys;

pub(super) use self::contacts::HOOKS;
pub(super) use self::recent::Recent;
pub(super) use self::tuned::Scratch;
use super::{CorePtr, Space, SpaceView};
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::limits::MAX_TIME_STEP;

/// Which code carries out a step. Both give the same bits and the same callbacks.
///
/// ```
/// let mut space = chipmunk::Space::new();
/// space.set_stepper(chipmunk::Stepper::Tuned);
/// space.step(1.0 / 60.0)?;
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Stepper {
    /// Chipmunk's own step.
    #[default]
    Stock,
    /// A faster step, which solves independent contacts side by side in vector lanes.
    /// It is Rust, and so is only fast when this crate is compiled with optimisations.
    Tuned,
}

impl SpaceView {
    /// Which code carries out its steps.
    #[must_use]
    pub fn stepper(&self) -> Stepper {
        self.c().stepper
    }
}

impl CorePtr {
    fn step(mut self, dt: f64) {
        let mut world = self.world();
        let moving = world.moving_bodies();
        world.moved.clear();
        world.moved.extend(moving.as_slice().iter().map(|body| body.id()));
        self.events.start_step();

        world.with_stack(|| match self.stepper {
            Stepper::Stock => {
                self.recent.start(world, |_, _| {});
                // SAFETY: LIVE, CHECKED, GRAPH, STACK and NO UNWIND.
                unsafe { sys::private::cprs_step(world.space().raw(), dt) }
            }
            Stepper::Tuned => tuned::step(self, dt),
        });

        self.events.solved();
    }
}

impl<S> Space<S> {
    /// Picks the code that carries out its steps. It can be switched between any two.
    pub fn set_stepper(&mut self, stepper: Stepper) {
        self.core().stepper = stepper;
    }

    /// Advances time by `dt` seconds, then runs the work that callbacks deferred. Zero does nothing.
    ///
    /// Keep `dt` the same from step to step: the solver starts from its last answer.
    ///
    /// # Errors
    ///
    /// The step is refused, and has changed nothing:
    /// - if `dt` is negative, subnormal, NaN or past [`MAX_TIME_STEP`];
    /// - if a body is [`Massless`](Error::Massless) or has [`Diverged`](Error::Diverged), or a
    ///   constraint is [`Unsolvable`](Error::Unsolvable);
    /// - if a loaded space has a [`MissingCallback`](Error::MissingCallback);
    /// - [in deferred work](Error::StepInDeferredWork).
    ///
    /// The step has been taken if the error is that a body diverged in it, or is the first error
    /// of the deferred work.
    ///
    /// # Panics
    ///
    /// If a callback or deferred work does. The step is completed first, with default behaviour
    /// in place of the remaining callbacks. Queued additions and removals still happen, other
    /// deferred work is dropped, and the space stays usable.
    #[doc(alias = "cpSpaceStep")]
    pub fn step(&mut self, dt: f64) -> Result<(), Error> {
        if self.inner.queue.is_running() {
            return Err(Error::StepInDeferredWork);
        }
        if dt == 0.0 {
            return Ok(());
        }
        Subject::SPACE.number("dt", dt, Rule::Positive)?;
        Subject::SPACE.at_most("dt", dt, MAX_TIME_STEP)?;
        self.inner.closures.refuse_missing()?;
        self.world().refuse_unfit()?;

        self.lending_state(|core| core.step(dt));

        let verdict = self.world().contain_divergence();
        self.core().events.publish();
        let result = self.settle(verdict);
        self.core().events.publish();
        result
    }
}
