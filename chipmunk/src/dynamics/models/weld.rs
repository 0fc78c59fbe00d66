//! Two bodies that move as one.

use super::Model;
use crate::data::{ConstraintDef, Joint, JointSpring};
use crate::dynamics::lanewise::lanewise;
use crate::dynamics::point::Point;
use crate::dynamics::row::{Coordinate, Row};
use crate::dynamics::{Ends, Equation, Inverses, Lanes, Pair, Tuning};
use crate::math::Vect;

#[derive(Clone, Copy)]
pub struct Weld {
    pub anchor_a: Vect,
    pub anchor_b: Vect,
    pub reference_angle: f64,
    pub spring: JointSpring,
}

lanewise! {
    pub struct WeldEquation<L> {
        point: Point<L>,
        turn: Row<L>,
    }
}

impl Model for Weld {
    type Equation<L: Lanes> = WeldEquation<L>;

    fn new(def: &ConstraintDef, bodies: &Pair) -> Self {
        let ([anchor_a, anchor_b], angle) = match def.joint {
            Joint::Weld { anchor_a, anchor_b, reference_angle } => {
                ([anchor_a, anchor_b], reference_angle)
            }
            Joint::WeldAt { point } => (bodies.anchors_at(point), None),
            _ => unreachable!(),
        };
        let spring = def.spring.unwrap_or(JointSpring::OFF);
        Self { anchor_a, anchor_b, reference_angle: angle.unwrap_or(bodies.angle()), spring }
    }

    fn joint(&self) -> Joint {
        let Self { anchor_a, anchor_b, reference_angle, .. } = *self;
        Joint::Weld { anchor_a, anchor_b, reference_angle: Some(reference_angle) }
    }

    fn describe(&self, def: &mut ConstraintDef) {
        def.spring = Some(self.spring);
    }

    fn anchor_b(&self) -> Vect {
        self.anchor_b
    }

    #[inline]
    fn prepare(&self, bodies: &Pair, tuning: &Tuning) -> (WeldEquation<f64>, bool) {
        let (anchors, inverses) = (bodies.anchors(self.anchor_a, self.anchor_b), &bodies.inverses);
        let (mass, angle) = (anchors.mass_rows(inverses), bodies.angle() - self.reference_angle);
        let turn = anchors.turn(angle, mass, inverses).or_plain(Coordinate::angle(angle), tuning);
        let softness = |error| {
            if self.spring.frequency > 0.0 {
                tuning.spring(self.spring)
            } else {
                tuning.rigid(error)
            }
        };
        let point = Point::new(&anchors, mass, softness(anchors.gap.length()), tuning);
        (
            WeldEquation { point, turn: Row::new(turn, softness(turn.position), inverses, tuning) },
            false,
        )
    }
}

impl<L: Lanes> Equation<L> for WeldEquation<L> {
    /// The point's, and the turn's.
    type Impulses = [L; 3];

    #[inline(always)]
    fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        totals: &mut [L; 3],
        scale: L,
    ) {
        let [x, y, turn] = totals;
        self.turn.warm_start(ends, inverses, turn, scale);
        self.point.warm_start(ends, inverses, [x, y], scale);
    }

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, totals: &mut [L; 3]) {
        let [x, y, turn] = totals;
        self.turn.iterate(ends, inverses, turn);
        self.point.iterate(ends, inverses, [x, y]);
    }
}
