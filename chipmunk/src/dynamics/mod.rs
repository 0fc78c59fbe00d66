//! The solver's arithmetic, for one joint or for several side by side. It knows nothing of C's memory.

mod axle;
mod damper;
mod drive;
mod ends;
mod hinge;
mod lanes;
mod lanewise;
pub mod models;
mod pair;
mod point;
mod rod;
mod row;
mod softness;
mod vects;

pub use self::axle::Axle;
pub use self::damper::{Damper, LinearDamper};
pub use self::ends::{Arms, Ends, Inverses};
pub use self::hinge::Hinge;
pub use self::lanes::{Lanes, MAX_WIDTH};
pub use self::lanewise::Lanewise;
pub use self::models::{Model, Totals};
pub use self::pair::{Pair, Placement, Reaction};
pub use self::rod::Rod;
pub use self::softness::Tuning;
pub use self::vects::Vects;

/// What a joint asks of its bodies' velocities in one step.
pub trait Equation<L: Lanes> {
    /// The totals that it has applied, which it carries from one step to the next.
    type Impulses: Impulses<L>;

    /// Applies the last step's totals, times `scale`.
    fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        totals: &mut Self::Impulses,
        scale: L,
    );

    /// Corrects the velocities once.
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, totals: &mut Self::Impulses);
}

/// An array of impulses.
pub trait Impulses<L>: Copy + AsRef<[L]> + AsMut<[L]> {
    const COUNT: usize;

    fn zero() -> Self;
}

impl<L: Lanes, const N: usize> Impulses<L> for [L; N] {
    const COUNT: usize = N;

    #[inline(always)]
    fn zero() -> Self {
        [L::zero(); N]
    }
}
