//! A slider with a drive.

use super::{Model, Totals};
use crate::data::{ConstraintDef, Joint, JointSpring};
use crate::dynamics::drive::{Drive, DriveSettings};
use crate::dynamics::lanewise::lanewise;
use crate::dynamics::row::{Coordinate, Row};
use crate::dynamics::{Ends, Equation, Inverses, Lanes, Pair, Tuning};
use crate::math::Vect;

#[derive(Clone, Copy)]
pub struct Prismatic {
    pub anchor_a: Vect,
    pub anchor_b: Vect,
    pub axis: Vect,
    pub reference_angle: f64,
    pub drive: DriveSettings,
}

lanewise! {
    pub struct PrismaticEquation<L> {
        turn: Row<L>,
        across: Row<L>,
        drive: Drive<L>,
    }
}

impl Prismatic {
    pub fn motor_impulse([_, _, _, motor, _]: Totals<Self>) -> f64 {
        motor
    }
}

impl Model for Prismatic {
    type Equation<L: Lanes> = PrismaticEquation<L>;

    fn new(def: &ConstraintDef, bodies: &Pair) -> Self {
        let ([anchor_a, anchor_b], axis, angle) = match def.joint {
            Joint::Prismatic { anchor_a, anchor_b, axis, reference_angle } => {
                ([anchor_a, anchor_b], axis, reference_angle)
            }
            Joint::PrismaticAt { point, axis } => {
                (bodies.anchors_at(point), bodies.local_axis(axis), None)
            }
            _ => unreachable!(),
        };
        let drive = DriveSettings::new(def, JointSpring::OFF);
        Self { anchor_a, anchor_b, axis, reference_angle: angle.unwrap_or(bodies.angle()), drive }
    }

    fn joint(&self) -> Joint {
        let Self { anchor_a, anchor_b, axis, reference_angle, .. } = *self;
        Joint::Prismatic { anchor_a, anchor_b, axis, reference_angle: Some(reference_angle) }
    }

    fn describe(&self, def: &mut ConstraintDef) {
        self.drive.describe(def);
    }

    fn anchor_b(&self) -> Vect {
        self.anchor_b
    }

    #[inline]
    fn prepare(&self, bodies: &Pair, tuning: &Tuning) -> (PrismaticEquation<f64>, bool) {
        let (anchors, inverses) = (bodies.anchors(self.anchor_a, self.anchor_b), &bodies.inverses);
        let (axis, turn) = (
            bodies.world_axis(self.axis),
            Coordinate::angle(bodies.angle() - self.reference_angle),
        );
        let (along, across) = (anchors.along(axis), anchors.along(axis.perp()));
        let sideways = across.holding(&turn, inverses);
        let free = along.holding(&turn, inverses).holding(&sideways, inverses);
        let (drive, is_running) = Drive::new(&self.drive, [along, free], inverses, tuning);
        let across = Row::rigid(sideways.or_plain(across, tuning), inverses, tuning);
        (PrismaticEquation { turn: Row::rigid(turn, inverses, tuning), across, drive }, is_running)
    }
}

impl<L: Lanes> Equation<L> for PrismaticEquation<L> {
    /// In the order of its fields.
    type Impulses = [L; 5];

    #[inline(always)]
    fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        totals: &mut [L; 5],
        scale: L,
    ) {
        let [turn, across, drive @ ..] = totals;
        self.drive.warm_start(ends, inverses, drive, scale);
        self.across.warm_start(ends, inverses, across, scale);
        self.turn.warm_start(ends, inverses, turn, scale);
    }

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, totals: &mut [L; 5]) {
        let [turn, across, drive @ ..] = totals;
        self.drive.iterate(ends, inverses, drive);
        self.across.iterate(ends, inverses, across);
        self.turn.iterate(ends, inverses, turn);
    }
}
