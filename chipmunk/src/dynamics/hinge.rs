//! Pivot and groove: two points move as one.

use super::{Arms, Ends, Equation, Inverses, Lanes, Vects};

pub struct Hinge<L> {
    pub arms: Arms<L>,
    pub mass_rows: [Vects<L>; 2],
    pub target: Vects<L>,
    pub max_impulse: L,
    /// The normal of a groove, and the end at which the point is: 1, -1, or 0 for neither.
    pub groove: Option<(Vects<L>, L)>,
}

impl<L: Lanes> Equation<L> for Hinge<L> {
    type Impulses = [L; 2];

    #[inline(always)]
    fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        [x, y]: &mut [L; 2],
        scale: L,
    ) {
        ends.push(inverses, self.arms, Vects { x: *x, y: *y } * scale);
    }

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, [x, y]: &mut [L; 2]) {
        let so_far = Vects { x: *x, y: *y };
        let error = self.target - ends.relative_velocity(self.arms);
        let [upper, lower] = self.mass_rows;
        let mut wanted = so_far + Vects { x: error.dot(upper), y: error.dot(lower) };
        if let Some((normal, end)) = self.groove {
            let held_by_end = L::zero().lt(end * wanted.cross(normal));
            let sideways = normal * (wanted.dot(normal) / normal.dot(normal));
            wanted = Vects::select(held_by_end, wanted, sideways);
        }
        let total = wanted.clamp(self.max_impulse);
        ends.push(inverses, self.arms, total - so_far);
        (*x, *y) = (total.x, total.y);
    }
}
