//! Pin and slide: two points keep their distance.

use super::{Arms, Ends, Equation, Inverses, Lanes, Vects};

pub struct Rod<L: Lanes> {
    pub arms: Arms<L>,
    pub axis: Vects<L>,
    pub mass: L,
    pub target: L,
    pub range: [L; 2],
    pub taut: L::Mask,
}

impl<L: Lanes> Equation<L> for Rod<L> {
    type Impulses = [L; 1];

    #[inline(always)]
    fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        [total]: &mut [L; 1],
        scale: L,
    ) {
        ends.push(inverses, self.arms, self.axis * (*total * scale));
    }

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, [total]: &mut [L; 1]) {
        let (before, [low, high]) = (*ends, self.range);
        let error = self.target - ends.relative_velocity(self.arms).dot(self.axis);
        let wanted = (*total + error * self.mass).clamp(low, high);
        ends.push(inverses, self.arms, self.axis * (wanted - *total));
        ends.keep(self.taut, &before);
        *total = L::select(self.taut, wanted, *total);
    }
}
