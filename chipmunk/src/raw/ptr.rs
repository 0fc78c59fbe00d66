//! The pointer that the crate works through, and the views that users get in its place.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};

/// A pointer into a space. It dereferences without `unsafe` on the strength of LIVE and BRIEF,
/// which is why it must never leave the crate.
#[repr(transparent)]
pub struct Ptr<T>(NonNull<T>);

impl<T> Ptr<T> {
    /// # Safety
    ///
    /// `raw` points to a `T`, and the result is used in keeping with LIVE and BRIEF.
    #[inline]
    pub unsafe fn new(raw: *const T) -> Self {
        debug_assert!(!raw.is_null());
        // SAFETY: a pointer to a `T` is not null.
        Self(unsafe { NonNull::new_unchecked(raw.cast_mut()) })
    }

    /// # Safety
    ///
    /// As for [`Ptr::new`], unless `raw` is null.
    #[inline]
    pub unsafe fn nullable(raw: *const T) -> Option<Self> {
        NonNull::new(raw.cast_mut()).map(Self)
    }

    /// # Safety
    ///
    /// The target is the start of a `U`.
    #[inline]
    pub unsafe fn cast<U>(self) -> Ptr<U> {
        Ptr(self.0.cast())
    }

    #[inline]
    pub fn raw(self) -> *mut T {
        self.0.as_ptr()
    }

    #[inline]
    pub fn or_null(ptr: Option<Self>) -> *mut T {
        ptr.map_or(ptr::null_mut(), Self::raw)
    }

    /// A slice of nothing whose length is this address: the form that every view takes.
    #[inline]
    pub fn as_view<U>(self, at: *mut U) -> *mut [()] {
        ptr::slice_from_raw_parts_mut(at.cast(), self.raw().expose_provenance())
    }
}

impl<T> Clone for Ptr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ptr<T> {}

impl<T> PartialEq for Ptr<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Deref for Ptr<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: LIVE and BRIEF.
        unsafe { self.0.as_ref() }
    }
}

impl<T> DerefMut for Ptr<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: LIVE, BRIEF and ONE THREAD.
        unsafe { self.0.as_mut() }
    }
}

/// The inside of a view. A reference to it carries an address as its length, so it takes no
/// space, cannot be swapped, and is neither `Send` nor `Sync`.
#[repr(C)]
pub struct Address<T> {
    target: PhantomData<*mut T>,
    length: [()],
}

impl<T> Address<T> {
    #[inline]
    pub fn get(&self) -> Ptr<T> {
        // SAFETY: LIVE. Only `Ptr::as_view` makes these, and it exposed the address.
        unsafe { Ptr::new(ptr::with_exposed_provenance(self.length.len())) }
    }
}

/// Declares a public view of a `$target`.
///
/// Whoever calls `at` or `at_mut` picks the lifetime, and must tie it to a borrow of the space.
macro_rules! view {
    ($(#[$attribute:meta])* $name:ident($target:ty)) => {
        $(#[$attribute])*
        #[repr(transparent)]
        pub struct $name($crate::raw::ptr::Address<$target>);

        #[allow(dead_code, reason = "not every view is lent both ways")]
        impl $name {
            #[inline]
            pub(crate) fn at<'a>(target: $crate::raw::Ptr<$target>) -> &'a Self {
                Self::at_mut(target)
            }

            #[inline]
            pub(crate) fn at_mut<'a>(target: $crate::raw::Ptr<$target>) -> &'a mut Self {
                // SAFETY: BRIEF. The view has no size, so any aligned pointer is valid for it.
                unsafe { &mut *(target.as_view(std::ptr::dangling_mut::<u8>()) as *mut Self) }
            }

            #[inline]
            pub(crate) fn c(&self) -> $crate::raw::Ptr<$target> {
                self.0.get()
            }
        }
    };
}

pub(crate) use view;
