//! The kinds of constraint. Each has a file that implements [`Class`], and a line in the table below.

mod batch;
mod damped_rotary_spring;
mod damped_spring;
mod gear;
mod groove;
mod load;
mod mouse;
mod own;
mod pin;
mod pivot;
mod prismatic;
mod ratchet;
mod revolute;
mod rotary_limit;
mod simple_motor;
mod slide;
mod view;
mod weld;
mod wheel;

pub(in crate::engine) use self::batch::Batch;
use self::batch::Gather;
pub use self::damped_rotary_spring::default_spring_torque;
pub use self::damped_spring::default_spring_force;
pub(in crate::engine) use self::own::Own;
use super::memory::cell::ConstraintExtra;
use super::memory::{BodyPtr, ConstraintPtr, Ptr, WorldPtr};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Equation, Impulses, Lanes, Reaction};
use crate::image::MAX_IMPULSES;

type ImpulsesOf<C> = <<C as Class>::Equation<f64> as Equation<f64>>::Impulses;

/// The struct of one kind of constraint, which starts with a `cpConstraint`.
pub(in crate::engine) trait Class: Sized {
    /// What the tuned step solves in its place.
    type Equation<L: Lanes>: Equation<L>;
    /// Whether it only turns its bodies.
    const IS_ANGULAR: bool;
    /// Whether it leaves its first body alone.
    const IS_ONE_SIDED: bool = false;

    /// Sets up a cell from a definition of this kind. It wakes nothing.
    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, bodies: [BodyPtr; 2]);

    /// The settings from which `initialize` would make it again.
    fn joint(&self) -> Joint;

    /// Fills in those of the limits, the motor and the spring that it has.
    fn describe(&self, _: &mut ConstraintDef) {}

    /// Besides its settings, only these outlast a step. The pre-step computes the rest afresh.
    fn impulses(&self) -> ImpulsesOf<Self>;

    fn set_impulses(&mut self, impulses: ImpulsesOf<Self>);

    /// The impulse that B got in the last step. A copy has only the settings and the impulses to go by.
    fn reaction(&self, joint: ConstraintPtr) -> Reaction;

    /// Reads what the pre-step has left in a batch.
    fn equation<L: Lanes>(joints: Gather<Self>, max_impulse: L) -> Self::Equation<L>;

    /// Whether it drives its bodies on. With corrections, they then stay awake.
    fn has_running_motor(&self) -> bool {
        false
    }

    /// A setting that steps change.
    fn memory(&mut self) -> Option<&mut f64> {
        None
    }

    /// The tuned step's pre-step, which can tell the share of the error that this step leaves.
    #[inline]
    fn pre_step(joint: ConstraintPtr, dt: f64, _error_left: impl FnOnce() -> f64) {
        // SAFETY: LIVE, LOCKED and NO UNWIND; every class has this function.
        unsafe { joint.class().preStep.unwrap_unchecked()(joint.raw(), dt) };
    }
}

/// A class that is in the table.
pub(in crate::engine) trait Listed: Class {
    const KIND: JointKind;

    fn list<L: Lanes>(batches: &mut Batches<L>) -> &mut Vec<Batch<Self, L>>;
}

macro_rules! kinds {
    ($($kind:ident $(| $other:ident)*: $file:ident::$view:ident of $class:ty;)*) => {
        $(pub use self::$file::$view;)*

        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum JointKind { $($kind),* }

        impl JointKind {
            pub const COUNT: usize = [$(Self::$kind),*].len();

            pub fn of(joint: &Joint) -> Self {
                match joint { $(Joint::$kind { .. } $(| Joint::$other { .. })* => Self::$kind),* }
            }
        }

        /// The tuned step's batches, kind by kind, so that none takes the room of a larger one.
        pub(in crate::engine) struct Batches<L: Lanes> { $($file: Vec<Batch<$class, L>>),* }

        impl<L: Lanes> Default for Batches<L> {
            fn default() -> Self {
                Self { $($file: Vec::new()),* }
            }
        }

        impl<L: Lanes> Batches<L> {
            pub fn clear(&mut self) {
                $(self.$file.clear();)*
            }
        }

        $(
            const _: () = assert!(ImpulsesOf::<$class>::COUNT <= MAX_IMPULSES, "its record is too small");

            impl Listed for $class {
                const KIND: JointKind = JointKind::$kind;

                #[inline(always)]
                fn list<L: Lanes>(batches: &mut Batches<L>) -> &mut Vec<Batch<Self, L>> {
                    &mut batches.$file
                }
            }
        )*

        /// Evaluates an expression with the struct of a kind under the given name.
        macro_rules! dispatch {
            ($of:expr, $name:ident => $work:expr) => {
                match $of {$(
                    $crate::engine::joints::JointKind::$kind => {
                        type $name = $class;
                        $work
                    }
                )*}
            };
        }
    };
}

// Each has the variants of `Joint` that make it, its public view, and its struct.
kinds! {
    Pin: pin::PinJoint of chipmunk_sys::cpPinJoint;
    Slide: slide::SlideJoint of chipmunk_sys::cpSlideJoint;
    Pivot | PivotAt: pivot::PivotJoint of chipmunk_sys::cpPivotJoint;
    Groove: groove::GrooveJoint of chipmunk_sys::cpGrooveJoint;
    DampedSpring: damped_spring::DampedSpring of chipmunk_sys::cpDampedSpring;
    DampedRotarySpring: damped_rotary_spring::DampedRotarySpring of chipmunk_sys::cpDampedRotarySpring;
    RotaryLimit: rotary_limit::RotaryLimitJoint of chipmunk_sys::cpRotaryLimitJoint;
    Ratchet: ratchet::RatchetJoint of chipmunk_sys::cpRatchetJoint;
    Gear: gear::GearJoint of chipmunk_sys::cpGearJoint;
    SimpleMotor: simple_motor::SimpleMotor of chipmunk_sys::cpSimpleMotor;
    Weld | WeldAt: weld::WeldJoint of crate::engine::joints::Own<crate::dynamics::models::Weld>;
    Revolute | RevoluteAt: revolute::RevoluteJoint of crate::engine::joints::Own<crate::dynamics::models::Revolute>;
    Prismatic | PrismaticAt: prismatic::PrismaticJoint of crate::engine::joints::Own<crate::dynamics::models::Prismatic>;
    Wheel | WheelAt: wheel::WheelJoint of crate::engine::joints::Own<crate::dynamics::models::Wheel>;
    Mouse | MouseAt: mouse::MouseJoint of crate::engine::joints::Own<crate::dynamics::models::Mouse>;
}

#[allow(
    clippy::single_component_path_imports,
    reason = "it is how other modules reach the macro"
)]
pub(in crate::engine) use dispatch;

impl JointKind {
    /// A zeroed constraint of this kind.
    pub(in crate::engine) fn allocate(self, world: WorldPtr) -> ConstraintPtr {
        let extra = ConstraintExtra {
            previous: [None; 2],
            kind: self,
            closures: [false; 3],
            strength: [f64::INFINITY; 2],
            spring_push: 0.0,
        };
        ConstraintPtr::allocate(dispatch!(self, C => size_of::<C>()), Some(world), extra)
    }

    pub fn is_angular(self) -> bool {
        dispatch!(self, C => C::IS_ANGULAR)
    }

    pub fn is_one_sided(self) -> bool {
        dispatch!(self, C => C::IS_ONE_SIDED)
    }

    pub fn impulse_count(self) -> usize {
        dispatch!(self, C => ImpulsesOf::<C>::COUNT)
    }
}

impl ConstraintPtr {
    #[inline]
    pub fn kind(self) -> JointKind {
        self.extra().kind
    }

    #[inline]
    pub fn is<C: Listed>(self) -> bool {
        self.kind() == C::KIND
    }

    /// The struct of its kind, which must be `C`.
    #[inline]
    pub fn fields<C: Listed>(self) -> Ptr<C> {
        assert!(self.is::<C>());
        // SAFETY: CELL.
        unsafe { self.cast() }
    }

    /// Sets up a cell of the right kind, unlinked.
    pub fn initialize(mut self, def: &ConstraintDef, bodies: [BodyPtr; 2]) {
        dispatch!(JointKind::of(&def.joint), C => C::initialize(self.fields(), def, bodies));
        (self.maxForce, self.errorBias, self.maxBias) =
            (def.max_force, def.error_bias, def.max_bias);
        self.collideBodies = def.collide_bodies.into();
        self.header().user_data = def.user_data;
        self.set_strength([def.break_force, def.break_torque]);
    }

    pub fn to_def(self) -> ConstraintDef {
        let [break_force, break_torque] = self.extra().strength;
        let mut def = ConstraintDef {
            joint: dispatch!(self.kind(), C => self.fields::<C>().joint()),
            max_force: self.maxForce,
            error_bias: self.errorBias,
            max_bias: self.maxBias,
            collide_bodies: self.collideBodies != 0,
            user_data: self.header().user_data,
            limits: None,
            motor: None,
            spring: None,
            break_force,
            break_torque,
        };
        dispatch!(self.kind(), C => self.fields::<C>().describe(&mut def));
        def
    }

    /// The impulses that it carries from one step to the next, and then zeroes.
    pub fn impulses(self) -> [f64; MAX_IMPULSES] {
        let mut all = [0.0; MAX_IMPULSES];
        dispatch!(self.kind(), C => {
            all[..ImpulsesOf::<C>::COUNT].copy_from_slice(&self.fields::<C>().impulses());
        });
        all
    }

    pub fn set_impulses(self, all: [f64; MAX_IMPULSES]) {
        dispatch!(self.kind(), C => self.fields::<C>().set_impulses(std::array::from_fn(|i| all[i])));
    }

    /// Visits each number that a step leaves in it for the next.
    pub fn for_each_carried(self, visit: fn(&mut f64)) {
        let mut impulses = self.impulses();
        impulses.iter_mut().for_each(visit);
        self.set_impulses(impulses);
        dispatch!(self.kind(), C => self.fields::<C>().memory().into_iter().for_each(visit));
    }
}
