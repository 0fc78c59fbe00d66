//! A spring from a point of the world to an anchor of the second body.

use super::Model;
use crate::data::{ConstraintDef, Joint, JointSpring};
use crate::dynamics::lanewise::lanewise;
use crate::dynamics::point::{Anchors, Point};
use crate::dynamics::{Ends, Equation, Inverses, Lanes, Pair, Tuning, Vects};
use crate::math::Vect;

#[derive(Clone, Copy)]
pub struct Mouse {
    pub anchor_b: Vect,
    pub target: Vect,
    pub spring: JointSpring,
}

lanewise! {
    pub struct MouseEquation<L> {
        point: Point<L>,
    }
}

impl Mouse {
    /// The target stands for the first anchor.
    #[inline]
    pub fn anchors(&self, Pair { placements: [_, body], .. }: &Pair) -> Anchors {
        let arm = body.arm(self.anchor_b);
        Anchors { arms: [Vects::zero(), arm.into()], gap: (body.center + arm - self.target).into() }
    }

    pub fn speed(&self, bodies: &Pair) -> f64 {
        alone(&bodies.ends).relative_velocity(self.anchors(bodies).arms).length()
    }
}

impl Model for Mouse {
    type Equation<L: Lanes> = MouseEquation<L>;
    const IS_ONE_SIDED: bool = true;

    fn new(def: &ConstraintDef, bodies: &Pair) -> Self {
        let (anchor_b, target) = match def.joint {
            Joint::Mouse { anchor_b, target } => (anchor_b, target),
            Joint::MouseAt { point } => (bodies.anchors_at(point)[1], point),
            _ => unreachable!(),
        };
        Self { anchor_b, target, spring: def.spring.unwrap_or(JointSpring::FIRM) }
    }

    fn joint(&self) -> Joint {
        Joint::Mouse { anchor_b: self.anchor_b, target: self.target }
    }

    fn describe(&self, def: &mut ConstraintDef) {
        def.spring = Some(self.spring);
    }

    fn anchor_b(&self) -> Vect {
        self.anchor_b
    }

    #[inline]
    fn prepare(&self, bodies: &Pair, tuning: &Tuning) -> (MouseEquation<f64>, bool) {
        let (anchors, Inverses { mass, moment }) = (self.anchors(bodies), bodies.inverses);
        let mass = anchors.mass_rows(&Inverses { mass: [0.0, mass[1]], moment: [0.0, moment[1]] });
        (
            MouseEquation { point: Point::new(&anchors, mass, tuning.spring(self.spring), tuning) },
            false,
        )
    }
}

/// With the world in place of the first body.
#[inline(always)]
fn alone<L: Lanes>(ends: &Ends<L>) -> Ends<L> {
    Ends { linear: [Vects::zero(), ends.linear[1]], angular: [L::zero(), ends.angular[1]] }
}

impl<L: Lanes> Equation<L> for MouseEquation<L> {
    /// The point's.
    type Impulses = [L; 2];

    #[inline(always)]
    fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        totals: &mut [L; 2],
        scale: L,
    ) {
        let mut pulled = alone(ends);
        self.point.warm_start(&mut pulled, inverses, totals.each_mut(), scale);
        (ends.linear[1], ends.angular[1]) = (pulled.linear[1], pulled.angular[1]);
    }

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, totals: &mut [L; 2]) {
        let mut pulled = alone(ends);
        self.point.iterate(&mut pulled, inverses, totals.each_mut());
        (ends.linear[1], ends.angular[1]) = (pulled.linear[1], pulled.angular[1]);
    }
}
