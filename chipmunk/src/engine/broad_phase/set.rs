//! Reading C's hash sets.

use std::iter::successors;
use std::marker::PhantomData;

use chipmunk_sys::private::{cpHashSet, cpHashSetBin};

use crate::engine::memory::Ptr;
use crate::engine::memory::links::links;

pub type BinPtr = Ptr<cpHashSetBin>;

links!(BinPtr {
    next_in_chain: next => BinPtr;
});

/// One of C's hash sets, of pointers to `T`.
pub struct SetPtr<T>(pub Ptr<cpHashSet>, PhantomData<T>);

impl<T> SetPtr<T> {
    /// # Safety
    ///
    /// As for [`Ptr::new`], and the set holds pointers to `T`.
    pub unsafe fn new(set: *mut cpHashSet) -> Self {
        // SAFETY: the caller's.
        Self(unsafe { Ptr::new(set) }, PhantomData)
    }

    /// In C's order. The set must not change meanwhile.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Ptr<T>> {
        (0..self.0.size as usize).flat_map(move |index| self.chain(index)).map(Self::item)
    }

    #[inline]
    fn chain(&self, index: usize) -> impl Iterator<Item = BinPtr> + use<T> {
        // SAFETY: LIVE; the table has that many chains.
        let table =
            unsafe { std::slice::from_raw_parts(self.0.table.cast(), self.0.size as usize) };
        successors(table[index], |bin: &BinPtr| bin.next_in_chain())
    }

    #[inline]
    fn item(bin: BinPtr) -> Ptr<T> {
        // SAFETY: LIVE, and `new` vouches for the type.
        unsafe { Ptr::new(bin.elt.cast()) }
    }
}
