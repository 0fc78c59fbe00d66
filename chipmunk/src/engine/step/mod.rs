//! Advancing time. `docs/architecture.md` sets the phases of the two steppers side by side.

mod contacts;
mod continuous;
mod divergence;
mod hooks;
mod recent;
mod tuned;
pub mod velocity;

use chipmunk_sys as sys;

pub use self::hooks::HOOKS;
use self::recent::Recent;
use super::broad_phase::Tier;
use super::memory::{ArbiterPtr, WorldPtr};
use crate::data::Stepper;
use crate::id::BodyId;

/// Memory that steps reuse, so that they allocate nothing. It can be thrown away between any two.
#[derive(Default)]
pub struct Scratch {
    /// The pairs that part in a step.
    apart: Vec<ArbiterPtr>,
    /// The bodies that the hooks want.
    pub steered: Vec<BodyId>,
    continuous: continuous::Scratch,
    /// How many of the awake constraints the last step solved.
    pub joints_solved: usize,
    /// Apart from the world, which is written to while this is borrowed.
    recent: Box<Recent>,
    pub seams: Option<Box<super::corrections::seams::Scratch>>,
    tuned: Option<Box<tuned::Scratch>>,
}

impl WorldPtr {
    /// The space must be unlocked and validated, and have lent its state.
    pub fn step(mut self, dt: f64) {
        self.start_reports();
        self.mark_what_is_pushed_on();
        Tier::BOTH
            .into_iter()
            .filter_map(|tier| self.hash(tier))
            .for_each(|it| it.make_stamps_last_a_step());
        if self.space().stamp == u32::MAX {
            self.laps = self.laps.wrapping_add(1);
        }
        if self.stepper == Stepper::Tuned || self.stepper == Stepper::Auto && tuned::pays(self) {
            tuned::step(self, dt);
        } else {
            self.recent().start(self, |_, _| {});
            // SAFETY: LIVE, CHECKED, GRAPH and NO UNWIND.
            unsafe { sys::private::cprs_step(self.space().raw(), dt) }
        }
        self.report_impulses();
    }

    /// Besides what is awake, a step writes to the ground that it meets or hangs on, and to the
    /// dormant arbiters next to its own in the ground's list. What joins the simulation from
    /// now on marks those itself, so this is needed once after each snapshot or restore.
    #[inline]
    fn mark_what_is_pushed_on(mut self) {
        if std::mem::take(&mut self.has_only_hot_marks) {
            self.listed_arbiters().iter().for_each(|arbiter| _ = arbiter.edit_with_neighbors());
            let ends = self.awake_constraints().iter().flat_map(|joint| joint.bodies());
            ends.for_each(|body| _ = body.edit());
        }
    }
}
