//! Borrowing objects from a space, whether it is at rest or in a callback.

use std::ops::{Index, IndexMut};

use super::Id;
use super::view::sealed::Find;
use crate::check::OrPanic;
use crate::engine::{Body, Constraint, LockedSpace, Shape, Space, SpaceView};
use crate::error::Error;

impl<I: Id> Index<I> for SpaceView {
    type Output = I::Object;

    /// Panics if the object has been removed, or is another space's.
    #[inline]
    #[track_caller]
    fn index(&self, id: I) -> &I::Object {
        self.get(id).ok_or_else(|| Error::NotFound(id.into())).or_panic()
    }
}

/// These are not on `SpaceView`, since a call through `DerefMut` cannot read in its arguments.
macro_rules! access {
    ($space:ident) => {
        impl<S> $space<S> {
            /// The object, to change, unless it has been removed or is another space's.
            #[inline]
            pub fn get_mut<I: Id>(&mut self, id: I) -> Option<&mut I::Object> {
                Find::find_mut(self.view_mut(), id)
            }

            /// Every body, to change, in the order of [`bodies`](SpaceView::bodies).
            pub fn bodies_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Body> {
                self.view_mut().raw.bodies_mut()
            }

            /// Every shape, to change, in the order of [`shapes`](SpaceView::shapes).
            pub fn shapes_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Shape> {
                self.view_mut().raw.shapes_mut()
            }

            /// Every constraint, to change, in the order of [`constraints`](SpaceView::constraints).
            pub fn constraints_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Constraint> {
                self.view_mut().raw.constraints_mut()
            }
        }

        impl<S, I: Id> Index<I> for $space<S> {
            type Output = I::Object;

            /// Panics if the object has been removed, or is another space's.
            #[inline]
            #[track_caller]
            fn index(&self, id: I) -> &I::Object {
                &(**self)[id]
            }
        }

        impl<S, I: Id> IndexMut<I> for $space<S> {
            #[inline]
            #[track_caller]
            fn index_mut(&mut self, id: I) -> &mut I::Object {
                self.get_mut(id).ok_or_else(|| Error::NotFound(id.into())).or_panic()
            }
        }
    };
}

access!(Space);
access!(LockedSpace);
