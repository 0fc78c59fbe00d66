//! A hinge with a drive.

use super::{Model, Totals};
use crate::data::{ConstraintDef, Joint, JointSpring};
use crate::dynamics::drive::{Drive, DriveSettings};
use crate::dynamics::lanewise::lanewise;
use crate::dynamics::point::Point;
use crate::dynamics::row::Coordinate;
use crate::dynamics::{Ends, Equation, Inverses, Lanes, Pair, Tuning};
use crate::math::Vect;

#[derive(Clone, Copy)]
pub struct Revolute {
    pub anchor_a: Vect,
    pub anchor_b: Vect,
    pub reference_angle: f64,
    pub drive: DriveSettings,
}

lanewise! {
    pub struct RevoluteEquation<L> {
        point: Point<L>,
        drive: Drive<L>,
    }
}

impl Revolute {
    pub fn motor_impulse([_, _, _, motor, _]: Totals<Self>) -> f64 {
        motor
    }
}

impl Model for Revolute {
    type Equation<L: Lanes> = RevoluteEquation<L>;

    fn new(def: &ConstraintDef, bodies: &Pair) -> Self {
        let ([anchor_a, anchor_b], angle) = match def.joint {
            Joint::Revolute { anchor_a, anchor_b, reference_angle } => {
                ([anchor_a, anchor_b], reference_angle)
            }
            Joint::RevoluteAt { point } => (bodies.anchors_at(point), None),
            _ => unreachable!(),
        };
        let drive = DriveSettings::new(def, JointSpring::OFF);
        Self { anchor_a, anchor_b, reference_angle: angle.unwrap_or(bodies.angle()), drive }
    }

    fn joint(&self) -> Joint {
        let Self { anchor_a, anchor_b, reference_angle, .. } = *self;
        Joint::Revolute { anchor_a, anchor_b, reference_angle: Some(reference_angle) }
    }

    fn describe(&self, def: &mut ConstraintDef) {
        self.drive.describe(def);
    }

    fn anchor_b(&self) -> Vect {
        self.anchor_b
    }

    #[inline]
    fn prepare(&self, bodies: &Pair, tuning: &Tuning) -> (RevoluteEquation<f64>, bool) {
        let (anchors, inverses) = (bodies.anchors(self.anchor_a, self.anchor_b), &bodies.inverses);
        let (mass, angle) = (anchors.mass_rows(inverses), bodies.angle() - self.reference_angle);
        let turn = [Coordinate::angle(angle), anchors.turn(angle, mass, inverses)];
        let (drive, is_running) = Drive::new(&self.drive, turn, inverses, tuning);
        let point = Point::new(&anchors, mass, tuning.rigid(anchors.gap.length()), tuning);
        (RevoluteEquation { point, drive }, is_running)
    }
}

impl<L: Lanes> Equation<L> for RevoluteEquation<L> {
    /// The point's, and the drive's.
    type Impulses = [L; 5];

    #[inline(always)]
    fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        totals: &mut [L; 5],
        scale: L,
    ) {
        let [x, y, drive @ ..] = totals;
        self.drive.warm_start(ends, inverses, drive, scale);
        self.point.warm_start(ends, inverses, [x, y], scale);
    }

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, totals: &mut [L; 5]) {
        let [x, y, drive @ ..] = totals;
        self.drive.iterate(ends, inverses, drive);
        self.point.iterate(ends, inverses, [x, y]);
    }
}
