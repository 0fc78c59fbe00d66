//! Makes a constraint class of each [`Model`], so that C's solver runs it in its order.

use chipmunk_sys as sys;

use super::view::RawJoint;
use super::{Class, Gather, Listed};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{
    Ends, Equation, Impulses, Inverses, Lanes, Model, Pair, Reaction, Totals, Tuning,
};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};
use crate::math;

#[repr(C)]
pub struct Own<M: Model> {
    constraint: sys::cpConstraint,
    pub(super) model: M,
    totals: Totals<M>,
    /// `None` until its first pre-step.
    equation: Option<M::Equation<f64>>,
}

impl<M: Model> Class for Own<M> {
    type Equation<L: Lanes> = M::Equation<L>;
    const IS_ANGULAR: bool = false;
    const IS_ONE_SIDED: bool = M::IS_ONE_SIDED;

    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, bodies @ [a, b]: [BodyPtr; 2]) {
        const { assert!(align_of::<Self>() <= 8, "a cell is not aligned for it") };
        let (cell, model) = (cell.raw(), M::new(def, &Pair::of(bodies)));
        // SAFETY: CELL and LIVE. It writes every field, and reads none.
        unsafe {
            sys::cpConstraintInit(cell.cast(), Self::CLASS, a.raw(), b.raw());
            (&raw mut (*cell).model).write(model);
            (&raw mut (*cell).totals).write(Impulses::zero());
            (&raw mut (*cell).equation).write(None);
        }
    }

    fn joint(&self) -> Joint {
        self.model.joint()
    }

    fn describe(&self, def: &mut ConstraintDef) {
        self.model.describe(def);
    }

    #[inline]
    fn impulses(&self) -> Totals<M> {
        self.totals
    }

    #[inline]
    fn set_impulses(&mut self, impulses: Totals<M>) {
        self.totals = impulses;
    }

    fn reaction(&self, joint: ConstraintPtr) -> Reaction {
        self.model.reaction(&joint.pair(), joint.maxForce, self.totals)
    }

    #[inline(always)]
    fn equation<L: Lanes>(joints: Gather<Self>, _: L) -> M::Equation<L> {
        joints.lanewise(|it| it.equation.as_ref().expect("the pre-step comes first"))
    }

    #[inline]
    fn pre_step(joint: ConstraintPtr, dt: f64, error_left: impl FnOnce() -> f64) {
        let tuning = Tuning {
            dt,
            iterations: joint.world().space().iterations.into(),
            correction: 1.0 - error_left(),
            max_bias: joint.maxBias,
            max_force: joint.maxForce,
        };
        // SAFETY: CELL; both steppers call this for joints of this class alone.
        let mut own = unsafe { joint.cast::<Self>() };
        let (equation, keeps_awake) = own.model.prepare(&joint.pair(), &tuning);
        own.equation = Some(equation);
        if keeps_awake {
            for mut body in joint.bodies().into_iter().filter(|body| body.is_dynamic()) {
                body.sleeping.idleTime = 0.0;
            }
        }
    }
}

/// NO UNWIND holds for these because equations only do arithmetic.
impl<M: Model> Own<M> {
    const CLASS: &sys::cpConstraintClass = &sys::cpConstraintClass {
        preStep: Some(Self::prepare),
        applyCachedImpulse: Some(Self::warm_start),
        applyImpulse: Some(Self::iterate),
        getImpulse: Some(Self::impulse),
    };

    unsafe extern "C" fn prepare(joint: *mut sys::cpConstraint, dt: f64) {
        // SAFETY: LIVE.
        let joint = unsafe { ConstraintPtr::new(joint) };
        Self::pre_step(joint, dt, || math::pow(joint.errorBias, dt));
    }

    unsafe extern "C" fn warm_start(joint: *mut sys::cpConstraint, scale: f64) {
        // SAFETY: C passes a live joint of this class.
        unsafe {
            Self::solve(joint, |it, ends, inverses, totals| {
                it.warm_start(ends, inverses, totals, scale)
            })
        }
    }

    unsafe extern "C" fn iterate(joint: *mut sys::cpConstraint, _: f64) {
        // SAFETY: C passes a live joint of this class.
        unsafe { Self::solve(joint, Equation::iterate) }
    }

    unsafe extern "C" fn impulse(joint: *mut sys::cpConstraint) -> f64 {
        // SAFETY: LIVE.
        unsafe { ConstraintPtr::new(joint) }.reaction_impulse().linear.length()
    }

    /// # Safety
    ///
    /// The joint is live, and of this class.
    #[inline]
    unsafe fn solve(
        joint: *mut sys::cpConstraint,
        work: impl FnOnce(&mut M::Equation<f64>, &mut Ends<f64>, &Inverses<f64>, &mut Totals<M>),
    ) {
        // SAFETY: the caller's.
        let (joint, mut own) =
            unsafe { (ConstraintPtr::new(joint), Ptr::<Self>::new(joint.cast())) };
        joint.change_velocities(|ends, inverses| {
            if let Self { equation: Some(equation), totals, .. } = &mut *own {
                work(equation, ends, inverses, totals);
            }
        });
    }
}

#[allow(private_bounds, reason = "the handle hides the struct")]
impl<M: Model> RawJoint<Own<M>>
where
    Own<M>: Listed,
{
    pub fn model(&self) -> M {
        self.read().model
    }

    pub fn totals(&self) -> Totals<M> {
        self.read().totals
    }

    pub fn pair(&self) -> Pair {
        self.1.get().pair()
    }

    /// Of an impulse of the last step.
    pub fn force_of(&self, impulse: f64) -> f64 {
        impulse * self.1.get().world().steps_a_second()
    }
}
