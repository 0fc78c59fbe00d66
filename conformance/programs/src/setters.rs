//! The setters of every view, each beside the C function that it stands for.

use std::fmt;

use chipmunk::{Body, Constraint, EditableArbiter, Error, Joint, LockedSpace, Shape, Space};
use chipmunk_sys as sys;

use crate::dice::{Dialect, Dice};
use crate::raw::ToC;
use crate::state::State;

/// Each function draws the same arguments from the same dice.
pub struct Setter<T: ?Sized, C> {
    name: &'static str,
    safe: fn(&mut T, &mut Dice) -> Result<(), Error>,
    raw: Option<unsafe fn(*mut C, &mut Dice)>,
    describe: fn(&mut Dice) -> String,
}

/// A setter with its arguments.
pub struct Edit<T: ?Sized + 'static, C: 'static>(&'static Setter<T, C>, Dice);

impl<T: ?Sized, C> Edit<T, C> {
    pub fn draw(setters: &'static [Setter<T, C>], dice: &mut Dice) -> Self {
        let from_any = setters.iter().cycle().skip(dice.below(setters.len()));
        let mut allowed = from_any.filter(|it| it.raw.is_some() || dice.dialect != Dialect::C);
        Self(allowed.next().expect("the cycle is endless"), dice.clone())
    }

    pub fn name(&self) -> &'static str {
        self.0.name
    }

    pub fn apply(&self, target: &mut T) -> Result<(), Error> {
        (self.0.safe)(target, &mut self.1.clone())
    }

    /// # Safety
    ///
    /// `target` is live, and the safe crate has accepted this edit of its twin.
    pub unsafe fn apply_raw(&self, target: *mut C) {
        // SAFETY: the caller's.
        unsafe { self.0.raw.expect("C has this setter")(target, &mut self.1.clone()) }
    }
}

impl<T: ?Sized, C> Clone for Edit<T, C> {
    fn clone(&self) -> Self {
        Self(self.0, self.1.clone())
    }
}

impl<T: ?Sized, C> fmt::Debug for Edit<T, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&(self.0.describe)(&mut self.1.clone()))
    }
}

trait Returned: Sized {
    fn into_result(self) -> Result<(), Error> {
        Ok(())
    }
}

impl Returned for () {}
impl Returned for bool {}
impl Returned for Result<(), Error> {
    fn into_result(self) -> Self {
        self
    }
}

macro_rules! setters {
    ($dice:ident; $($([$cast:ident])? $method:ident $arguments:tt $(=> $c:ident)?;)*) => {
        &[$(setters!(@one $dice [$($cast)?] $method $arguments [$($c)?])),*]
    };
    (@one $dice:ident [$($cast:ident)?] $method:ident ($($argument:expr),*) $c:tt) => {
        #[allow(unused_variables, reason = "some setters take no argument")]
        Setter {
            name: stringify!($method),
            safe: |it, $dice| it$(.$cast().expect("its kind"))?.$method($($argument),*).into_result(),
            raw: setters!(@raw $dice $c $($argument),*),
            describe: |$dice| format!("{}{:?}", stringify!($method), ($($argument,)*)),
        }
    };
    (@raw $dice:ident [] $($argument:expr),*) => { None };
    (@raw $dice:ident [$c:ident] $($argument:expr),*) => {
        // SAFETY: that of `apply_raw`.
        Some(|it, $dice| unsafe { sys::$c(it, $($argument.to_c() as _),*); })
    };
}

pub const BODY: &[Setter<Body, sys::cpBody>] = setters! { dice;
    activate() => cpBodyActivate;
    set_position(dice.place()) => cpBodySetPosition;
    set_angle(dice.signed(4.0)) => cpBodySetAngle;
    set_velocity(dice.vect(60.0)) => cpBodySetVelocity;
    set_angular_velocity(dice.signed(4.0)) => cpBodySetAngularVelocity;
    set_force(dice.vect(500.0)) => cpBodySetForce;
    set_torque(dice.signed(500.0)) => cpBodySetTorque;
    set_mass(dice.number(0.0, 10.0)) => cpBodySetMass;
    set_moment(dice.number(0.0, 400.0)) => cpBodySetMoment;
    set_moment(f64::INFINITY) => cpBodySetMoment;
    set_center_of_gravity(dice.vect(3.0)) => cpBodySetCenterOfGravity;
    apply_force_at_world_point(dice.vect(200.0), dice.place()) => cpBodyApplyForceAtWorldPoint;
    apply_force_at_local_point(dice.vect(200.0), dice.vect(5.0)) => cpBodyApplyForceAtLocalPoint;
    apply_impulse_at_world_point(dice.vect(9.0), dice.place()) => cpBodyApplyImpulseAtWorldPoint;
    apply_impulse_at_local_point(dice.vect(60.0), dice.vect(5.0)) => cpBodyApplyImpulseAtLocalPoint;
    update_position(dice.number(0.0, 0.1)) => cpBodyUpdatePosition;
    apply_force(dice.vect(200.0));
    apply_impulse(dice.vect(60.0));
    set_velocity_without_waking(dice.vect(60.0));
    set_angular_velocity_without_waking(dice.signed(4.0));
    set_speed_limit(dice.number(0.0, 100.0));
    set_spin_limit(dice.number(0.0, 4.0));
    set_linear_damping(dice.number(0.0, 8.0));
    set_angular_damping(dice.number(0.0, 8.0));
    set_gravity_scale(dice.number(-0.5, 3.0));
    set_drops_through(dice.one_in(2));
    set_tunneling_guard(dice.one_in(2));
    set_user_data(u64::from(dice.byte()));
};

pub const SHAPE: &[Setter<Shape, sys::cpShape>] = setters! { dice;
    set_mass(dice.number(0.0, 4.0)) => cpShapeSetMass;
    set_density(dice.number(0.0, 0.04)) => cpShapeSetDensity;
    set_elasticity(dice.number(0.0, 1.0)) => cpShapeSetElasticity;
    set_friction(dice.number(0.0, 2.0)) => cpShapeSetFriction;
    set_surface_velocity(dice.vect(20.0)) => cpShapeSetSurfaceVelocity;
    set_sensor(dice.one_in(2)) => cpShapeSetSensor;
    set_collision_type(dice.collision_type()) => cpShapeSetCollisionType;
    set_filter(dice.filter()) => cpShapeSetFilter;
    set_neighbors(dice.vect(30.0), dice.vect(30.0)) => cpSegmentShapeSetNeighbors;
    set_one_way(Some(dice.vect(1.0)).filter(|_| !dice.one_in(4)));
    set_seamless(dice.one_in(2));
    set_hit_threshold(dice.number(0.0, 20.0));
    set_contact_events(dice.one_in(2));
    set_senses_tunneling(dice.one_in(2));
    set_user_data(u64::from(dice.byte()));
};

pub const ARBITER: &[Setter<EditableArbiter, sys::cpArbiter>] = setters! { dice;
    ignore() => cpArbiterIgnore;
    set_restitution(dice.number(0.0, 1.0)) => cpArbiterSetRestitution;
    set_friction(dice.number(0.0, 2.0)) => cpArbiterSetFriction;
    set_surface_velocity(dice.vect(20.0)) => cpArbiterSetSurfaceVelocity;
    set_user_data(u64::from(dice.byte()));
};

macro_rules! settings {
    ($dice:ident; $($more:tt)*) => {
        setters! { $dice;
            set_gravity($dice.vect(100.0) - chipmunk::vect(0.0, 150.0)) => cpSpaceSetGravity;
            set_iterations($dice.count(12)) => cpSpaceSetIterations;
            set_damping($dice.number(0.0, 1.0)) => cpSpaceSetDamping;
            set_idle_speed_threshold($dice.number(0.0, 200.0)) => cpSpaceSetIdleSpeedThreshold;
            set_sleep_time_threshold($dice.number(0.01, 0.2)) => cpSpaceSetSleepTimeThreshold;
            set_collision_slop($dice.number(0.0, 2.0)) => cpSpaceSetCollisionSlop;
            set_collision_bias($dice.number(0.0, 1.0)) => cpSpaceSetCollisionBias;
            set_collision_persistence($dice.count(6)) => cpSpaceSetCollisionPersistence;
            // C hangs if a sleeper is touched after this.
            set_sleep_time_threshold(f64::INFINITY);
            $($more)*
        }
    };
}

pub const SPACE: &[Setter<Space<State>, sys::cpSpace>] =
    settings!(dice; set_corrections(!dice.one_in(3)););
pub const LOCKED_SPACE: &[Setter<LockedSpace<State>, sys::cpSpace>] = settings!(dice;);

pub const CONSTRAINT: &[Setter<Constraint, sys::cpConstraint>] = setters! { dice;
    set_max_force(dice.number(0.0, 2000.0)) => cpConstraintSetMaxForce;
    set_error_bias(dice.number(0.0, 1.0)) => cpConstraintSetErrorBias;
    set_max_bias(dice.number(0.0, 40.0)) => cpConstraintSetMaxBias;
    set_collide_bodies(dice.one_in(2)) => cpConstraintSetCollideBodies;
    set_break_force(dice.number(0.0, 8000.0));
    set_break_torque(dice.number(0.0, 8000.0));
    set_user_data(u64::from(dice.byte()));
};

/// For a kind that has limits, a motor and a spring.
macro_rules! driven {
    ($dice:ident, $cast:ident; $($method:ident $arguments:tt;)*) => {
        setters! { $dice;
            [$cast] set_anchor_a($dice.vect(10.0));
            [$cast] set_limits($dice.number(-2.0, 0.0), $dice.number(0.0, 2.0));
            [$cast] set_motor_speed($dice.signed(4.0));
            [$cast] set_frequency($dice.number(0.0, 20.0));
            [$cast] set_damping_ratio($dice.number(0.0, 2.0));
            [$cast] set_spring_target($dice.signed(2.0));
            $([$cast] $method $arguments;)*
        }
    };
}

pub fn of_joint(joint: Joint) -> &'static [Setter<Constraint, sys::cpConstraint>] {
    match joint {
        Joint::Pin { .. } => setters! { dice;
            [as_pin_mut] set_anchor_a(dice.vect(5.0)) => cpPinJointSetAnchorA;
            [as_pin_mut] set_anchor_b(dice.vect(5.0)) => cpPinJointSetAnchorB;
            [as_pin_mut] set_dist(dice.number(0.0, 40.0)) => cpPinJointSetDist;
        },
        Joint::Slide { .. } => setters! { dice;
            [as_slide_mut] set_anchor_a(dice.vect(5.0)) => cpSlideJointSetAnchorA;
            [as_slide_mut] set_anchor_b(dice.vect(5.0)) => cpSlideJointSetAnchorB;
            [as_slide_mut] set_min(dice.number(0.0, 40.0)) => cpSlideJointSetMin;
            [as_slide_mut] set_max(dice.number(0.0, 40.0)) => cpSlideJointSetMax;
        },
        Joint::Pivot { .. } => setters! { dice;
            [as_pivot_mut] set_anchor_a(dice.vect(10.0)) => cpPivotJointSetAnchorA;
            [as_pivot_mut] set_anchor_b(dice.vect(10.0)) => cpPivotJointSetAnchorB;
        },
        Joint::Groove { .. } => setters! { dice;
            [as_groove_mut] set_anchor_b(dice.vect(5.0)) => cpGrooveJointSetAnchorB;
            [as_groove_mut] set_groove(dice.vect(30.0), dice.vect(30.0));
        },
        Joint::DampedSpring { .. } => setters! { dice;
            [as_damped_spring_mut] set_anchor_a(dice.vect(5.0)) => cpDampedSpringSetAnchorA;
            [as_damped_spring_mut] set_anchor_b(dice.vect(5.0)) => cpDampedSpringSetAnchorB;
            [as_damped_spring_mut] set_rest_length(dice.number(0.0, 40.0)) => cpDampedSpringSetRestLength;
            [as_damped_spring_mut] set_stiffness(dice.number(0.0, 40.0)) => cpDampedSpringSetStiffness;
            [as_damped_spring_mut] set_damping(dice.number(0.0, 4.0)) => cpDampedSpringSetDamping;
        },
        Joint::DampedRotarySpring { .. } => setters! { dice;
            [as_damped_rotary_spring_mut] set_rest_angle(dice.signed(2.0)) => cpDampedRotarySpringSetRestAngle;
            [as_damped_rotary_spring_mut] set_stiffness(dice.number(0.0, 200.0)) => cpDampedRotarySpringSetStiffness;
            [as_damped_rotary_spring_mut] set_damping(dice.number(0.0, 40.0)) => cpDampedRotarySpringSetDamping;
        },
        Joint::RotaryLimit { .. } => setters! { dice;
            [as_rotary_limit_mut] set_min(dice.signed(1.0)) => cpRotaryLimitJointSetMin;
            [as_rotary_limit_mut] set_max(dice.signed(1.0)) => cpRotaryLimitJointSetMax;
        },
        Joint::Ratchet { .. } => setters! { dice;
            [as_ratchet_mut] set_angle(dice.signed(2.0)) => cpRatchetJointSetAngle;
            [as_ratchet_mut] set_phase(dice.signed(1.0)) => cpRatchetJointSetPhase;
            [as_ratchet_mut] set_ratchet(dice.ratio()) => cpRatchetJointSetRatchet;
        },
        Joint::Gear { .. } => setters! { dice;
            [as_gear_mut] set_phase(dice.signed(1.0)) => cpGearJointSetPhase;
            [as_gear_mut] set_ratio(dice.ratio()) => cpGearJointSetRatio;
        },
        Joint::SimpleMotor { .. } => setters! { dice;
            [as_simple_motor_mut] set_rate(dice.signed(4.0)) => cpSimpleMotorSetRate;
        },
        Joint::Weld { .. } => setters! { dice;
            [as_weld_mut] set_anchor_b(dice.vect(10.0));
            [as_weld_mut] set_reference_angle(dice.signed(2.0));
            [as_weld_mut] set_frequency(dice.number(0.0, 20.0));
        },
        Joint::Revolute { .. } => driven! { dice, as_revolute_mut;
            set_reference_angle(dice.signed(2.0));
            set_max_motor_torque(dice.number(0.0, 2000.0));
        },
        Joint::Prismatic { .. } => driven! { dice, as_prismatic_mut;
            set_axis(dice.vect(1.0));
            set_max_motor_force(dice.number(0.0, 2000.0));
        },
        Joint::Wheel { .. } => driven! { dice, as_wheel_mut;
            set_axis(dice.vect(1.0));
            set_max_motor_torque(dice.number(0.0, 2000.0));
        },
        Joint::Mouse { .. } => setters! { dice;
            [as_mouse_mut] set_target(dice.place());
            [as_mouse_mut] set_damping_ratio(dice.number(0.0, 2.0));
        },
        _ => unreachable!("no setters are listed for {joint:?}"),
    }
}
