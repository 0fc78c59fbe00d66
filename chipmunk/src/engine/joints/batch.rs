//! Joints of one kind, one to a lane.

use chipmunk_sys as sys;

use super::{ImpulsesOf, Listed};
use crate::dynamics::{
    Arms, Ends, Equation, Impulses, Inverses, Lanes, Lanewise, MAX_WIDTH, Vects,
};
use crate::engine::memory::{ConstraintPtr, Ptr};

/// Reads a field of each joint of a batch into lanes.
pub(in crate::engine) struct Gather<C>([Ptr<C>; MAX_WIDTH]);

impl<C> Gather<C> {
    #[inline(always)]
    pub fn lanewise<One: 'static, T: Lanewise<One>>(&self, field: impl Fn(&C) -> &One) -> T {
        let ones = self.0.each_ref().map(|joint| field(joint));
        T::from_lanes(|lane| ones[lane])
    }

    #[inline(always)]
    pub fn number<L: Lanes>(&self, field: impl Fn(&C) -> f64) -> L {
        L::gather(|lane| field(&self.0[lane]))
    }

    #[inline(always)]
    pub fn vect<L: Lanes>(&self, field: impl Fn(&C) -> sys::cpVect) -> Vects<L> {
        Vects::gather(|lane| field(&self.0[lane]))
    }

    #[inline(always)]
    pub fn arms<L: Lanes>(&self, fields: impl Fn(&C) -> [sys::cpVect; 2]) -> Arms<L> {
        [self.vect(|it| fields(it)[0]), self.vect(|it| fields(it)[1])]
    }

    #[inline(always)]
    pub fn rows<L: Lanes>(&self, field: impl Fn(&C) -> sys::cpMat2x2) -> [Vects<L>; 2] {
        [
            self.vect(|it| sys::cpVect { x: field(it).a, y: field(it).b }),
            self.vect(|it| sys::cpVect { x: field(it).c, y: field(it).d }),
        ]
    }
}

pub(in crate::engine) struct Batch<C: Listed, L: Lanes> {
    inverses: Inverses<L>,
    totals: <C::Equation<L> as Equation<L>>::Impulses,
    equation: C::Equation<L>,
}

impl<C: Listed, L: Lanes> Batch<C, L> {
    /// Reads what the pre-step has left in the joint of each lane.
    #[inline(always)]
    pub fn load(joint: impl Fn(usize) -> ConstraintPtr, inverses: Inverses<L>, dt: f64) -> Self {
        let mut cells = [joint(0).fields::<C>(); MAX_WIDTH];
        (1..L::WIDTH).for_each(|lane| cells[lane] = joint(lane).fields());
        let mut totals = <C::Equation<L> as Equation<L>>::Impulses::zero();
        for (index, total) in totals.as_mut().iter_mut().enumerate() {
            *total = L::gather(|lane| cells[lane].impulses().as_ref()[index]);
        }
        let max_impulse = L::gather(|lane| joint(lane).maxForce) * L::splat(dt);
        Self { inverses, totals, equation: C::equation(Gather(cells), max_impulse) }
    }

    #[inline(always)]
    pub fn warm_start(&mut self, ends: &mut Ends<L>, scale: L) {
        self.equation.warm_start(ends, &self.inverses, &mut self.totals, scale);
    }

    #[inline(always)]
    pub fn iterate(&mut self, ends: &mut Ends<L>) {
        self.equation.iterate(ends, &self.inverses, &mut self.totals);
    }

    #[inline(always)]
    pub fn store(&self, joint: impl Fn(usize) -> ConstraintPtr) {
        for lane in 0..L::WIDTH {
            let mut impulses = ImpulsesOf::<C>::zero();
            for (impulse, total) in impulses.as_mut().iter_mut().zip(self.totals.as_ref()) {
                *impulse = total.lane(lane);
            }
            joint(lane).fields::<C>().set_impulses(impulses);
        }
    }
}
