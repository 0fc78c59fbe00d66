//! Views: what users get in place of a pointer.

use std::marker::PhantomData;
use std::ptr;

use chipmunk_sys as sys;

use crate::data::ShapeFilter;
use crate::engine::memory::Ptr;
use crate::math::{Bb, Transform, Vect};

/// The inside of a view. A reference to it carries an address as its length, so it takes no
/// space, cannot be swapped, and is neither `Send` nor `Sync`.
#[repr(C)]
pub(in crate::engine) struct Address<T> {
    target: PhantomData<*mut T>,
    length: [()],
}

impl<T> Address<T> {
    /// A slice of nothing at `at`, whose length is the target's address.
    #[inline]
    pub fn of<U>(target: Ptr<T>, at: *mut U) -> *mut [()] {
        ptr::slice_from_raw_parts_mut(at.cast(), target.raw().expose_provenance())
    }

    #[inline]
    pub fn get(&self) -> Ptr<T> {
        // SAFETY: LIVE. Only `of` makes these, and it exposed the address.
        unsafe { Ptr::new(ptr::with_exposed_provenance(self.length.len())) }
    }

    /// Something else of the same space, for as long as this is borrowed.
    #[inline]
    pub fn lend<V: View + ?Sized>(&self, target: Ptr<V::Target>) -> &V {
        // SAFETY: LIVE; nothing of a space is freed while any view of it is borrowed.
        unsafe { V::at(target) }
    }

    #[inline]
    pub fn lend_mut<V: View + ?Sized>(&mut self, target: Ptr<V::Target>) -> &mut V {
        // SAFETY: as in `lend`, and ONE THREAD.
        unsafe { V::at(target) }
    }
}

pub(in crate::engine) trait View {
    type Target;

    /// # Safety
    ///
    /// The target outlives `'a`, and is written through the result only under ONE THREAD.
    unsafe fn at<'a>(target: Ptr<Self::Target>) -> &'a mut Self;
}

impl<T> Ptr<T> {
    /// For a callback's argument.
    #[inline]
    pub fn view_mut<V: View<Target = T> + ?Sized>(&mut self) -> &mut V {
        // SAFETY: LIVE for as long as the pointer is in use.
        unsafe { V::at(*self) }
    }
}

/// Declares a public view of a `$target`, whose one field is a raw handle around an [`Address`].
macro_rules! view {
    ($(#[$attribute:meta])* $name:ident($raw:ty) of $target:ty) => {
        $(#[$attribute])*
        #[repr(transparent)]
        pub struct $name {
            pub(crate) raw: $raw,
        }

        impl $crate::engine::handles::View for $name {
            type Target = $target;

            #[inline]
            unsafe fn at<'a>(target: $crate::engine::memory::Ptr<$target>) -> &'a mut Self {
                let address = $crate::engine::handles::Address::of(target, std::ptr::dangling_mut::<u8>());
                // SAFETY: the view has no size, so any aligned pointer is valid for it.
                unsafe { &mut *(address as *mut Self) }
            }
        }
    };
}

/// A type of ours that C stores as a `C`.
pub(in crate::engine) trait Convert<C> {
    fn load(stored: C) -> Self;
    fn store(self) -> C;
}

impl<T> Convert<T> for T {
    #[inline]
    fn load(stored: T) -> T {
        stored
    }

    #[inline]
    fn store(self) -> T {
        self
    }
}

macro_rules! convert {
    ($($ours:ty = $theirs:ty, $load:expr, $store:expr;)*) => {$(
        impl Convert<$theirs> for $ours {
            #[inline]
            fn load(stored: $theirs) -> Self {
                $load(stored)
            }

            #[inline]
            fn store(self) -> $theirs {
                $store(self)
            }
        }
    )*};
}

convert! {
    bool = sys::cpBool, |stored| stored != 0, sys::cpBool::from;
    Vect = sys::cpVect, Vect::from_c, Vect::to_c;
    Bb = sys::cpBB, Bb::from_c, Bb::to_c;
    Transform = sys::cpTransform, Transform::from_c, Transform::to_c;
    ShapeFilter = sys::cpShapeFilter, ShapeFilter::from_c, ShapeFilter::to_c;
}

/// Declares a getter, and perhaps a setter, for each field on whose value no invariant rests.
/// The handle needs `read` and `edit`. Setters wake nothing.
macro_rules! accessors {
    ($($get:ident $(, $set:ident)?: $type:ty = [$($field:tt)+];)*) => {$(
        #[inline]
        pub fn $get(&self) -> $type {
            $crate::engine::handles::Convert::load(self.read().$($field)+)
        }

        $crate::engine::handles::accessors!(@setter $($set)?: $type = $($field)+);
    )*};
    (@setter : $($rest:tt)*) => {};
    (@setter $set:ident: $type:ty = $($field:tt)+) => {
        #[inline]
        pub fn $set(&mut self, value: $type) {
            self.edit().$($field)+ = $crate::engine::handles::Convert::store(value);
        }
    };
}

/// Declares the raw handle of a body, shape or constraint.
macro_rules! object_handle {
    ($name:ident($target:ty), $id:ty) => {
        #[repr(transparent)]
        pub struct $name(pub(in crate::engine) $crate::engine::handles::Address<$target>);

        impl $name {
            #[inline]
            pub(in crate::engine) fn read(&self) -> $crate::engine::memory::Ptr<$target> {
                self.0.get()
            }

            #[inline]
            pub(in crate::engine) fn edit(&mut self) -> $crate::engine::memory::Ptr<$target> {
                self.0.get().edit()
            }

            #[inline]
            pub fn id(&self) -> $id {
                self.read().id()
            }

            #[inline]
            pub fn is_attached(&self) -> bool {
                self.read().is_attached()
            }

            $crate::engine::handles::accessors!(user_data, set_user_data: u64 = [header().user_data];);
        }
    };
}

pub(in crate::engine) use {accessors, object_handle, view};
