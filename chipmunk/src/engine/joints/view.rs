//! The handle of a constraint whose kind is known.

use std::marker::PhantomData;

use chipmunk_sys as sys;

use super::Listed;
use crate::engine::handles::Address;
use crate::engine::memory::Ptr;

/// A constraint whose struct is a `C`.
#[repr(transparent)]
pub struct RawJoint<C>(PhantomData<C>, pub(super) Address<sys::cpConstraint>);

#[allow(private_bounds, reason = "the handle hides the struct")]
impl<C: Listed> RawJoint<C> {
    pub(super) fn read(&self) -> Ptr<C> {
        self.1.get().fields()
    }

    pub(super) fn edit(&mut self) -> Ptr<C> {
        self.1.get().edit().fields()
    }

    pub fn wake(&mut self) {
        self.1.get().wake();
    }
}

/// Declares the public view of a kind, whose handle has these [`accessors`](crate::engine::handles::accessors).
macro_rules! joint_view {
    ($(#[$doc:meta])* $name:ident($c:ty); $($accessors:tt)*) => {
        $crate::engine::handles::view! {
            $(#[$doc])* $name(super::view::RawJoint<$c>) of chipmunk_sys::cpConstraint
        }

        impl super::view::RawJoint<$c> {
            $crate::engine::handles::accessors! { $($accessors)* }
        }

        impl $name {
            pub(crate) fn of(constraint: &$crate::Constraint) -> Option<&Self> {
                let joint = constraint.raw.read();
                joint.is::<$c>().then(|| constraint.raw.0.lend(joint))
            }

            pub(crate) fn of_mut(constraint: &mut $crate::Constraint) -> Option<&mut Self> {
                let joint = constraint.raw.read();
                joint.is::<$c>().then(|| constraint.raw.0.lend_mut(joint))
            }
        }

        impl std::ops::Deref for $name {
            type Target = $crate::Constraint;

            fn deref(&self) -> &Self::Target {
                self.raw.1.lend(self.raw.1.get())
            }
        }

        impl std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Self::Target {
                self.raw.1.lend_mut(self.raw.1.get())
            }
        }
    };
}

pub(super) use joint_view;
