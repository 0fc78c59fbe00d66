//! The pointer that the engine works through.

use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};

/// A pointer into a space. It dereferences without `unsafe` on the strength of LIVE and BRIEF,
/// which is why it cannot leave the engine.
#[repr(transparent)]
pub(in crate::engine) struct Ptr<T>(NonNull<T>);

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
