//! The joints that we add to C. Each is written once: the stock step solves its equation for one
//! `f64`, and the tuned step for several lanes.

mod mouse;
mod prismatic;
mod revolute;
mod weld;
mod wheel;

pub use self::mouse::Mouse;
pub use self::prismatic::Prismatic;
pub use self::revolute::Revolute;
pub use self::weld::Weld;
pub use self::wheel::Wheel;
use super::{Ends, Equation, Inverses, Lanes, Lanewise, Pair, Reaction, Tuning, Vects};
use crate::data::{ConstraintDef, Joint};
use crate::math::Vect;

pub type Totals<M> = <<M as Model>::Equation<f64> as Equation<f64>>::Impulses;

/// The settings of a joint.
pub trait Model: Copy + 'static {
    type Equation<L: Lanes>: Equation<L> + Lanewise<Self::Equation<f64>> + Copy + 'static;
    /// Whether it leaves its first body alone.
    const IS_ONE_SIDED: bool = false;

    /// From a definition of its kind.
    fn new(def: &ConstraintDef, bodies: &Pair) -> Self;

    /// With [`describe`](Self::describe), the definition from which `new` makes it again.
    fn joint(&self) -> Joint;

    /// Fills in those of the limits, the motor and the spring that it has.
    fn describe(&self, def: &mut ConstraintDef);

    fn anchor_b(&self) -> Vect;

    /// Its equation for a step, and whether it keeps its bodies awake.
    fn prepare(&self, bodies: &Pair, tuning: &Tuning) -> (Self::Equation<f64>, bool);

    /// Replays the totals on a body of unit mass. A step moves bodies first and solves last, so they
    /// still lie as they did when the totals were found.
    fn reaction(&self, bodies: &Pair, max_force: f64, mut totals: Totals<Self>) -> Reaction {
        let (equation, _) = self.prepare(bodies, &Tuning::nominal(max_force));
        let mut ends = Ends { linear: [Vects::zero(); 2], angular: [0.0; 2] };
        equation.warm_start(
            &mut ends,
            &Inverses { mass: [1.0; 2], moment: [1.0; 2] },
            &mut totals,
            1.0,
        );
        let linear = ends.linear[1].to_vect();
        let angular = ends.angular[1] - bodies.placements[1].arm(self.anchor_b()).cross(linear);
        Reaction { linear, angular }
    }
}
