//! What a damped spring does besides the push of its pre-step.

use super::{Arms, Ends, Equation, Inverses, Lanes, Vects};

/// On its own it damps turning.
pub struct Damper<L> {
    mass: L,
    share: L,
    /// The most that the spring may give in all.
    limit: Option<L>,
    /// The speed that the last iteration left.
    pub target: L,
}

pub struct LinearDamper<L> {
    pub damper: Damper<L>,
    pub arms: Arms<L>,
    pub axis: Vects<L>,
}

impl<L: Lanes> Damper<L> {
    /// It takes away `share` of the speed in a step.
    #[inline(always)]
    pub fn new(mass: L, share: L, limit: Option<L>) -> Self {
        Self { mass, share, limit, target: L::zero() }
    }

    #[inline(always)]
    fn impulse(&mut self, speed: L, total: L) -> L {
        let mut change = (self.target - speed) * self.share;
        let mut impulse = change * self.mass;
        if let Some(limit) = self.limit {
            let wanted = total + impulse;
            let is_over = limit.lt(wanted) | wanted.lt(-limit);
            impulse = L::select(is_over, wanted.clamp(-limit, limit) - total, impulse);
            change = L::select(is_over, impulse / self.mass, change);
        }
        self.target = speed + change;
        impulse
    }
}

impl<L: Lanes> Equation<L> for Damper<L> {
    type Impulses = [L; 1];

    #[inline(always)]
    fn warm_start(&self, _: &mut Ends<L>, _: &Inverses<L>, _: &mut [L; 1], _: L) {}

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, [total]: &mut [L; 1]) {
        let [a, b] = ends.angular;
        let impulse = self.impulse(a - b, *total);
        ends.angular = [a + impulse * inverses.moment[0], b - impulse * inverses.moment[1]];
        *total = *total + impulse;
    }
}

impl<L: Lanes> Equation<L> for LinearDamper<L> {
    type Impulses = [L; 1];

    #[inline(always)]
    fn warm_start(&self, _: &mut Ends<L>, _: &Inverses<L>, _: &mut [L; 1], _: L) {}

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, [total]: &mut [L; 1]) {
        let impulse = self.damper.impulse(ends.relative_velocity(self.arms).dot(self.axis), *total);
        ends.push(inverses, self.arms, self.axis * impulse);
        *total = *total + impulse;
    }
}
