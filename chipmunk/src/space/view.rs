//! Reading a space, whether it is at rest or in a callback.

use std::fmt;

use crate::engine::{Body, Constraint, Shape, SpaceView};
use crate::id::{BodyId, ConstraintId, ObjectId, ShapeId};

/// The id of a body, a shape or a constraint. No other type can implement it.
pub trait Id: Copy + Into<ObjectId> + sealed::Sealed {
    /// What it names.
    type Object: ?Sized + 'static + sealed::Find<Self>;
}

pub(super) mod sealed {
    use super::SpaceView;

    pub trait Sealed {}

    pub trait Find<I> {
        fn find(space: &SpaceView, id: I) -> Option<&Self>;
        fn find_mut(space: &mut SpaceView, id: I) -> Option<&mut Self>;
    }
}

macro_rules! lookup {
    ($id:ident names $view:ident by $find:ident, $find_mut:ident) => {
        impl sealed::Sealed for $id {}

        impl Id for $id {
            type Object = $view;
        }

        impl sealed::Find<$id> for $view {
            #[inline]
            fn find(space: &SpaceView, id: $id) -> Option<&Self> {
                space.raw.$find(id)
            }

            #[inline]
            fn find_mut(space: &mut SpaceView, id: $id) -> Option<&mut Self> {
                space.raw.$find_mut(id)
            }
        }
    };
}

lookup!(BodyId names Body by body, body_mut);
lookup!(ShapeId names Shape by shape, shape_mut);
lookup!(ConstraintId names Constraint by constraint, constraint_mut);

impl SpaceView {
    /// The object, unless it has been removed or is another space's.
    #[inline]
    #[must_use]
    pub fn get<I: Id>(&self, id: I) -> Option<&I::Object> {
        sealed::Find::find(self, id)
    }

    /// Whether the id names an object of this space, attached or not.
    #[must_use]
    pub fn contains(&self, id: impl Into<ObjectId>) -> bool {
        match id.into() {
            ObjectId::Body(id) => self.get(id).is_some(),
            ObjectId::Shape(id) => self.get(id).is_some(),
            ObjectId::Constraint(id) => self.get(id).is_some(),
        }
    }

    /// The static body that every space has, for the ground and for joints to hang on.
    #[doc(alias = "cpSpaceGetStaticBody")]
    #[must_use]
    pub fn static_body(&self) -> BodyId {
        self.raw.static_body()
    }

    /// Every body, in C's order (moving, static, asleep), and then those that C leaves out: the
    /// space's static body, and detached ones.
    #[doc(alias = "cpSpaceEachBody")]
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = &Body> {
        self.raw.bodies()
    }

    /// Every shape, in C's order, and then the detached ones.
    #[doc(alias = "cpSpaceEachShape")]
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = &Shape> {
        self.raw.shapes()
    }

    /// Every constraint, in C's order, and then those that C leaves out: sleeping and detached ones.
    #[doc(alias = "cpSpaceEachConstraint")]
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = &Constraint> {
        self.raw.constraints()
    }

    pub(super) fn debug_fields<'f, 'a, 'b>(
        &self,
        f: &'f mut fmt::DebugStruct<'a, 'b>,
    ) -> &'f mut fmt::DebugStruct<'a, 'b> {
        f.field("gravity", &self.gravity())
            .field("bodies", &self.bodies().len())
            .field("shapes", &self.shapes().len())
            .field("constraints", &self.constraints().len())
    }
}

impl fmt::Debug for SpaceView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.debug_fields(&mut f.debug_struct("SpaceView")).finish_non_exhaustive()
    }
}
