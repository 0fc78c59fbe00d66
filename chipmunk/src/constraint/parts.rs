//! What several of the kinds that we add to C have in common: anchors, limits, a motor, a spring.

use crate::data::{ConstraintDef, Joint};
use crate::error::{Error, Subject};

#[derive(PartialEq, PartialOrd)]
enum Parts {
    None,
    /// One that has no target.
    Spring,
    All,
}

impl Joint {
    fn parts(&self) -> Parts {
        use Joint::*;
        match self {
            Pin { .. } | Slide { .. } | Pivot { .. } | PivotAt { .. } | Groove { .. } => {
                Parts::None
            }
            DampedSpring { .. } | DampedRotarySpring { .. } => Parts::None,
            RotaryLimit { .. } | Ratchet { .. } | Gear { .. } | SimpleMotor { .. } => Parts::None,
            Weld { .. } | WeldAt { .. } | Mouse { .. } | MouseAt { .. } => Parts::Spring,
            Revolute { .. } | RevoluteAt { .. } => Parts::All,
            Prismatic { .. } | PrismaticAt { .. } | Wheel { .. } | WheelAt { .. } => Parts::All,
        }
    }
}

impl ConstraintDef {
    pub(crate) fn check_parts(&self, def: Subject) -> Result<(), Error> {
        const DRIVEN: &str = "left out: only revolute, prismatic and wheel joints have that";
        const SPRUNG: &str =
            "left out: only weld, revolute, prismatic, wheel and mouse joints have that";
        let parts = self.joint.parts();
        let need = |needed, field, value, expected| {
            if parts >= needed { Ok(()) } else { Err(def.invalid(field, value, expected)) }
        };
        if let Some(limits) = self.limits {
            need(Parts::All, "limits.min", limits.check(def)?.min, DRIVEN)?;
        }
        if let Some(motor) = self.motor {
            need(Parts::All, "motor.speed", motor.check(def)?.speed, DRIVEN)?;
        }
        if let Some(spring) = self.spring {
            need(Parts::Spring, "spring.frequency", spring.check(def)?.frequency, SPRUNG)?;
            if spring.target != 0.0 {
                need(Parts::All, "spring.target", spring.target, DRIVEN)?;
            }
        }
        Ok(())
    }
}

/// Gives the view of a kind the methods of the parts that are named.
macro_rules! parts {
    ($name:ident: $($part:ident),*) => {
        impl $name { $($crate::constraint::parts::parts!(@$part);)* }
    };

    (@anchors) => {
        $crate::property::properties! {
            /// The anchor on the first body, in its coordinates.
            anchor_a, set_anchor_a: Vect;

            /// The anchor on the second body, in its coordinates.
            anchor_b, set_anchor_b: Vect;
        }
    };

    (@reference_angle) => {
        $crate::property::properties! {
            /// The second body's angle less the first's, at which the joint's own angle is zero.
            reference_angle, set_reference_angle: f64, Finite;
        }
    };

    (@angle) => {
        /// How far the second body has turned against the first, in radians, from the
        /// [`reference_angle`](Self::reference_angle). It counts whole turns too.
        #[must_use]
        pub fn angle(&self) -> f64 {
            self.raw.pair().angle() - self.reference_angle()
        }

        /// How fast [`angle`](Self::angle) grows, in radians a second.
        #[must_use]
        pub fn angular_speed(&self) -> f64 {
            self.raw.pair().angular_speed()
        }
    };

    (@translation) => {
        /// The direction of sliding, in the first body's coordinates. Its length does not matter.
        #[must_use]
        pub fn axis(&self) -> $crate::Vect {
            self.raw.axis()
        }

        /// Sets [`axis`](Self::axis), and wakes both bodies.
        ///
        /// # Panics
        ///
        /// Unless it is finite, and not zero.
        #[track_caller]
        pub fn set_axis(&mut self, axis: impl Into<$crate::Vect>) {
            let axis = axis.into();
            $crate::check::OrPanic::or_panic(self.subject().axis(axis));
            self.raw.wake();
            self.raw.set_axis(axis);
        }

        /// How far the second anchor is from the first, along the [`axis`](Self::axis).
        #[must_use]
        pub fn translation(&self) -> f64 {
            self.raw.pair().translation(self.anchor_a(), self.anchor_b(), self.axis()).0
        }

        /// How fast [`translation`](Self::translation) grows.
        #[must_use]
        pub fn speed(&self) -> f64 {
            self.raw.pair().translation(self.anchor_a(), self.anchor_b(), self.axis()).1
        }
    };

    (@spring) => {
        $crate::property::properties! {
            /// How often a second its [spring](crate::JointSpring) swings. Zero turns that off.
            frequency, set_frequency: f64, NonNegative;

            /// At zero its spring swings on and on. At one it just does not overshoot.
            damping_ratio, set_damping_ratio: f64, NonNegative;
        }
    };

    (@drive) => {
        $crate::property::properties! {
            /// The angle or translation at which its spring rests.
            spring_target, set_spring_target: f64, Finite;

            /// How fast its motor moves or turns the second body, relative to the first.
            motor_speed, set_motor_speed: f64, Finite;
        }

        /// The range of its angle or translation. By default both ends are infinite.
        #[must_use]
        pub fn limits(&self) -> $crate::JointLimits {
            self.raw.limits()
        }

        /// Sets [`limits`](Self::limits), and wakes both bodies.
        ///
        /// # Panics
        ///
        /// If `min` is plus infinity, `max` is minus infinity or below `min`, or either is NaN.
        #[track_caller]
        pub fn set_limits(&mut self, min: f64, max: f64) {
            let limits = $crate::JointLimits { min, max }.check(self.subject());
            let limits = $crate::check::OrPanic::or_panic(limits);
            self.raw.wake();
            self.raw.set_limits(limits);
        }
    };
}

pub(super) use parts;
