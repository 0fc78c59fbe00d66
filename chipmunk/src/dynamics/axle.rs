//! Limit, ratchet, gear and motor: two bodies turn at related rates.

use super::{Ends, Equation, Inverses, Lanes};

pub struct Axle<L: Lanes> {
    pub moment: L,
    pub target: L,
    pub range: [L; 2],
    pub engaged: L::Mask,
    /// A gear's ratio and its inverse.
    pub gear: Option<[L; 2]>,
    /// A ratchet's step, in units of which its range is given.
    pub ratchet: Option<L>,
}

impl<L: Lanes> Axle<L> {
    /// One that is always engaged, and turns either way.
    #[inline(always)]
    pub fn new(moment: L, target: L, max_impulse: L) -> Self {
        let (range, engaged) = ([-max_impulse, max_impulse], L::mask(|_| true));
        Self { moment, target, range, engaged, gear: None, ratchet: None }
    }

    #[inline(always)]
    fn turn(&self, ends: &mut Ends<L>, Inverses { moment, .. }: &Inverses<L>, impulse: L) {
        let on_a = impulse * moment[0];
        let on_a = if let Some([_, inverse]) = self.gear { on_a * inverse } else { on_a };
        ends.angular = [ends.angular[0] - on_a, ends.angular[1] + impulse * moment[1]];
    }

    #[inline(always)]
    fn total(&self, [a, b]: [L; 2], so_far: L) -> L {
        let wanted = match self.gear {
            Some([ratio, _]) => so_far + (self.target - (b * ratio - a)) * self.moment,
            None => so_far - (self.target + (b - a)) * self.moment,
        };
        let [low, high] = self.range;
        match self.ratchet {
            Some(step) => (wanted * step).clamp(low, high) / step,
            None => wanted.clamp(low, high),
        }
    }
}

impl<L: Lanes> Equation<L> for Axle<L> {
    type Impulses = [L; 1];

    #[inline(always)]
    fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        [total]: &mut [L; 1],
        scale: L,
    ) {
        self.turn(ends, inverses, *total * scale);
    }

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, [total]: &mut [L; 1]) {
        let (before, wanted) = (*ends, self.total(ends.angular, *total));
        self.turn(ends, inverses, wanted - *total);
        ends.keep(self.engaged, &before);
        *total = L::select(self.engaged, wanted, *total);
    }
}
