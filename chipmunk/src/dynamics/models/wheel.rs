//! A driven axle on a sprung slider.

use super::{Model, Totals};
use crate::data::{ConstraintDef, Joint, JointMotor, JointSpring};
use crate::dynamics::drive::{Drive, DriveSettings};
use crate::dynamics::lanewise::lanewise;
use crate::dynamics::row::{Coordinate, Law, Row};
use crate::dynamics::{Ends, Equation, Inverses, Lanes, Pair, Tuning};
use crate::math::Vect;

#[derive(Clone, Copy)]
pub struct Wheel {
    pub anchor_a: Vect,
    pub anchor_b: Vect,
    pub axis: Vect,
    /// Its motor turns the wheel. The rest act along the axis.
    pub drive: DriveSettings,
}

lanewise! {
    pub struct WheelEquation<L> {
        motor: Row<L>,
        across: Row<L>,
        suspension: Drive<L>,
    }
}

impl Wheel {
    pub fn motor_impulse([motor, ..]: Totals<Self>) -> f64 {
        motor
    }
}

impl Model for Wheel {
    type Equation<L: Lanes> = WheelEquation<L>;

    fn new(def: &ConstraintDef, bodies: &Pair) -> Self {
        let ([anchor_a, anchor_b], axis) = match def.joint {
            Joint::Wheel { anchor_a, anchor_b, axis } => ([anchor_a, anchor_b], axis),
            Joint::WheelAt { point, axis } => (bodies.anchors_at(point), bodies.local_axis(axis)),
            _ => unreachable!(),
        };
        Self { anchor_a, anchor_b, axis, drive: DriveSettings::new(def, JointSpring::FIRM) }
    }

    fn joint(&self) -> Joint {
        Joint::Wheel { anchor_a: self.anchor_a, anchor_b: self.anchor_b, axis: self.axis }
    }

    fn describe(&self, def: &mut ConstraintDef) {
        self.drive.describe(def);
    }

    fn anchor_b(&self) -> Vect {
        self.anchor_b
    }

    #[inline]
    fn prepare(&self, bodies: &Pair, tuning: &Tuning) -> (WheelEquation<f64>, bool) {
        let (anchors, inverses) = (bodies.anchors(self.anchor_a, self.anchor_b), &bodies.inverses);
        let (axis, turn, motor) =
            (bodies.world_axis(self.axis), Coordinate::angle(0.0), self.drive.motor);
        let (along, across) = (anchors.along(axis), anchors.along(axis.perp()));
        let unpowered = DriveSettings { motor: JointMotor::OFF, ..self.drive };
        let (suspension, _) =
            Drive::new(&unpowered, [along, along.holding(&across, inverses)], inverses, tuning);
        let law = Law::motor(turn.mass(inverses), motor.speed, motor.max_force, tuning);
        let across = Row::rigid(across, inverses, tuning);
        (
            WheelEquation { motor: Row { axis: turn.axis, law }, across, suspension },
            motor.is_running(),
        )
    }
}

impl<L: Lanes> Equation<L> for WheelEquation<L> {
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
        let [motor, across, suspension @ ..] = totals;
        self.motor.warm_start(ends, inverses, motor, scale);
        self.suspension.warm_start(ends, inverses, suspension, scale);
        self.across.warm_start(ends, inverses, across, scale);
    }

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>, inverses: &Inverses<L>, totals: &mut [L; 5]) {
        let [motor, across, suspension @ ..] = totals;
        self.motor.iterate(ends, inverses, motor);
        self.suspension.iterate(ends, inverses, suspension);
        self.across.iterate(ends, inverses, across);
    }
}
