//! The two bodies of a contact or a joint, as the solver sees them.

use super::{Lanes, Vects};

/// From the centres of gravity of A and B to where an impulse acts.
pub type Arms<L> = [Vects<L>; 2];

/// The inverse masses and moments of A and B.
#[derive(Clone, Copy)]
pub struct Inverses<L> {
    pub mass: [L; 2],
    pub moment: [L; 2],
}

impl<L: Lanes> Inverses<L> {
    /// The impulse along `axis` that changes the relative velocity along it by one.
    #[inline(always)]
    pub fn effective_mass(&self, arms: Arms<L>, axis: Vects<L>) -> L {
        let (a, b) = (arms[0].cross(axis), arms[1].cross(axis));
        let Self { mass, moment } = *self;
        L::one() / ((mass[0] + moment[0] * a * a) + (mass[1] + moment[1] * b * b))
    }
}

/// The velocities of A and B.
#[derive(Clone, Copy)]
pub struct Ends<L> {
    pub linear: [Vects<L>; 2],
    pub angular: [L; 2],
}

impl<L: Lanes> Ends<L> {
    #[inline(always)]
    fn velocity_at(&self, side: usize, arm: Vects<L>) -> Vects<L> {
        let (linear, angular) = (self.linear[side], self.angular[side]);
        Vects { x: linear.x - arm.y * angular, y: linear.y + arm.x * angular }
    }

    /// Of B's point, seen from A's.
    #[inline(always)]
    pub fn relative_velocity(&self, arms: Arms<L>) -> Vects<L> {
        self.velocity_at(1, arms[1]) - self.velocity_at(0, arms[0])
    }

    /// Gives B the impulse, and A its opposite.
    #[inline(always)]
    pub fn push(&mut self, inverses: &Inverses<L>, arms: Arms<L>, impulse: Vects<L>) {
        let (Self { linear, angular }, Inverses { mass, moment }) = (*self, *inverses);
        self.linear = [linear[0] - impulse * mass[0], linear[1] + impulse * mass[1]];
        // Subtracting A's torque instead would give some zeroes the other sign.
        self.angular = [
            angular[0] + moment[0] * impulse.cross(arms[0]),
            angular[1] + moment[1] * arms[1].cross(impulse),
        ];
    }

    /// Goes back to `before` in the lanes that are not `kept`.
    #[inline(always)]
    pub fn keep(&mut self, kept: L::Mask, before: &Self) {
        for side in 0..2 {
            self.linear[side] = Vects::select(kept, self.linear[side], before.linear[side]);
            self.angular[side] = L::select(kept, self.angular[side], before.angular[side]);
        }
    }
}
