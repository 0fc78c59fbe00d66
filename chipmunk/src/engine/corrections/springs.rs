//! Springs that keep to their `max_force`, and count their impulse rightly.
//!
//! Every spring has a class whose pre-step is ours. That runs C's, and then picks the class for the
//! rest of the step: C's own solver, or one with a limit. So no copy needs to know the class.

use std::sync::LazyLock;

use chipmunk_sys as sys;

use crate::dynamics::{Damper, Equation, Lanes, LinearDamper, Vects};
use crate::engine::memory::{ConstraintPtr, Ptr};

type Linear = sys::cpDampedSpring;
type Rotary = sys::cpDampedRotarySpring;

struct Classes {
    upstream: sys::cpConstraintClass,
    free: sys::cpConstraintClass,
    limited: sys::cpConstraintClass,
}

/// For linear springs, and for rotary ones. C does not export its own by name.
static CLASSES: LazyLock<[Classes; 2]> = LazyLock::new(|| {
    let (none, zero) = (std::ptr::null_mut(), sys::cpVect { x: 0.0, y: 0.0 });
    // SAFETY: zeroes are valid for a C struct, C only stores the bodies, and its classes are static.
    let upstream = unsafe {
        let (mut linear, mut rotary) = (std::mem::zeroed(), std::mem::zeroed());
        sys::cpDampedSpringInit(&raw mut linear, none, none, zero, zero, 0.0, 0.0, 0.0);
        sys::cpDampedRotarySpringInit(&raw mut rotary, none, none, 0.0, 0.0, 0.0);
        [*linear.constraint.klass, *rotary.constraint.klass]
    };
    upstream.map(|upstream| {
        let free = sys::cpConstraintClass { preStep: Some(pre_step), ..upstream };
        Classes {
            upstream,
            free,
            limited: sys::cpConstraintClass { applyImpulse: Some(iterate), ..free },
        }
    })
});

unsafe extern "C" fn pre_step(spring: *mut sys::cpConstraint, dt: f64) {
    // SAFETY: LIVE, LOCKED and NO UNWIND; only springs have this, and C's classes are complete.
    unsafe {
        let spring = ConstraintPtr::new(spring);
        spring.spring_classes().upstream.preStep.unwrap_unchecked()(spring.raw(), dt);
        spring.correct_spring(dt);
    }
}

unsafe extern "C" fn iterate(spring: *mut sys::cpConstraint, dt: f64) {
    // SAFETY: LIVE.
    unsafe { ConstraintPtr::new(spring) }.damp_within_limit(dt);
}

/// The most impulse that each spring of a batch may give in this step, if any has a limit.
#[inline(always)]
pub fn spring_limit<L: Lanes>(is_limited: L, max_impulse: L) -> Option<L> {
    let mask = L::zero().lt(is_limited);
    L::any(mask).then(|| L::select(mask, max_impulse, L::splat(f64::INFINITY)))
}

/// One if this step limits the spring, or else zero.
#[inline(always)]
pub fn is_limited(spring: &sys::cpConstraint) -> f64 {
    let limited = CLASSES.iter().any(|classes| std::ptr::eq(spring.klass, &classes.limited));
    f64::from(u8::from(limited))
}

fn one(vect: sys::cpVect) -> Vects<f64> {
    Vects { x: vect.x, y: vect.y }
}

impl Ptr<Linear> {
    fn line(self) -> ([Vects<f64>; 2], Vects<f64>) {
        ([one(self.r1), one(self.r2)], one(self.n))
    }
}

impl ConstraintPtr {
    fn spring_classes(self) -> &'static Classes {
        &CLASSES[usize::from(self.is::<Rotary>())]
    }

    /// For a spring that C has just set up.
    pub fn adopt_spring(mut self) {
        self.klass = &raw const self.spring_classes().free;
    }

    /// Follows C's pre-step, which has given the spring's own push.
    fn correct_spring(mut self, dt: f64) {
        let (classes, corrections) = (self.spring_classes(), self.world().has_corrections());
        let is_limited = corrections && self.maxForce.is_finite();
        self.klass = if is_limited { &classes.limited } else { &classes.free };
        if !corrections {
            if self.is::<Rotary>() {
                self.extra().spring_push = self.fields::<Rotary>().jAcc;
            }
            return;
        }
        // C counts a rotary spring's push as what B gets, and its damping as what A gets.
        self.extra().spring_push = 0.0;
        let mut impulses = self.impulses();
        let given = if self.is::<Rotary>() { -impulses[0] } else { impulses[0] };
        let limit = self.maxForce * dt;
        impulses[0] = Lanes::clamp(given, -limit, limit);
        self.set_impulses(impulses);
        if given.abs() > limit {
            let back = impulses[0] - given;
            self.change_velocities(|ends, inverses| {
                if self.is::<Rotary>() {
                    ends.angular[0] += back * inverses.moment[0];
                    ends.angular[1] -= back * inverses.moment[1];
                } else {
                    let (arms, axis) = self.fields::<Linear>().line();
                    ends.push(inverses, arms, axis * back);
                }
            });
        }
    }

    fn damp_within_limit(self, dt: f64) {
        let limit = Some(self.maxForce * dt);
        self.change_velocities(|ends, inverses| {
            if self.is::<Rotary>() {
                let mut spring = self.fields::<Rotary>();
                let (mut damper, mut total) =
                    (Damper::new(spring.iSum, spring.w_coef, limit), [spring.jAcc]);
                damper.target = spring.target_wrn;
                damper.iterate(ends, inverses, &mut total);
                (spring.target_wrn, [spring.jAcc]) = (damper.target, total);
            } else {
                let mut spring = self.fields::<Linear>();
                let (mut damper, mut total) =
                    (Damper::new(spring.nMass, spring.v_coef, limit), [spring.jAcc]);
                damper.target = spring.target_vrn;
                let (arms, axis) = spring.line();
                let mut linear = LinearDamper { damper, arms, axis };
                linear.iterate(ends, inverses, &mut total);
                (spring.target_vrn, [spring.jAcc]) = (linear.damper.target, total);
            }
        });
    }
}
