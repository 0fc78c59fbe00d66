//! Reading a space, whether it is at rest or in a callback.

use std::fmt;

use super::Core;
use crate::body::Body;
use crate::constraint::Constraint;
use crate::error::Error;
use crate::id::{BodyId, ConstraintId, ObjectId, ShapeId};
use crate::raw::ptr::view;
use crate::raw::{BodyPtr, ConstraintPtr, ShapePtr, WorldPtr};
use crate::shape::Shape;

view! {
    /// A space's objects, settings and queries, to be read.
    ///
    /// Both [`Space`](crate::Space) and a callback's [`LockedSpace`](crate::LockedSpace)
    /// dereference to it, so a function that takes one works in both places, whatever the state.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Space, SpaceView};
    ///
    /// fn awake(space: &SpaceView) -> usize {
    ///     space.bodies().filter(|body| body.mass().is_finite() && !body.is_sleeping()).count()
    /// }
    ///
    /// let mut space = Space::new();
    /// space.add_body(BodyDef::dynamic(1.0, 1.0))?;
    /// assert_eq!(awake(&space), 1);
    /// assert_eq!(space.with_context(|cx| awake(&cx.space))?, 1);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    SpaceView(Core)
}

/// The id of a body, a shape or a constraint. No other type can implement it.
pub trait Id: Copy + Into<ObjectId> + sealed::Sealed {
    /// What it names.
    type Object: ?Sized + 'static + sealed::Find<Self>;
}

pub(super) mod sealed {
    use super::SpaceView;

    pub trait Sealed {}

    /// Only this crate can make one, so only it can call [`Find::find`].
    #[derive(Debug)]
    pub struct Permit(pub(in crate::space) ());

    pub trait Find<I> {
        /// The caller must tie the lifetime, and the right to write, to a borrow of the space.
        fn find<'a>(space: &SpaceView, id: I, permit: Permit) -> Option<&'a mut Self>;
    }
}

macro_rules! lookup {
    ($id:ident names $view:ident, $ptr:ident in $arena:ident by $find:ident) => {
        impl sealed::Sealed for $id {}

        impl Id for $id {
            type Object = $view;
        }

        impl sealed::Find<$id> for $view {
            #[inline]
            fn find<'a>(space: &SpaceView, id: $id, _: sealed::Permit) -> Option<&'a mut Self> {
                space.world().$arena.get(id.0).map(Self::at_mut)
            }
        }

        impl WorldPtr {
            pub(crate) fn $find(self, id: $id) -> Result<$ptr, Error> {
                self.$arena.get(id.0).ok_or(Error::NotFound(id.into()))
            }
        }
    };
}

lookup!(BodyId names Body, BodyPtr in bodies by body);
lookup!(ShapeId names Shape, ShapePtr in shapes by shape);
lookup!(ConstraintId names Constraint, ConstraintPtr in constraints by constraint);

impl WorldPtr {
    pub(super) fn ordered_bodies(self) -> Vec<BodyPtr> {
        let sleepers = self.group_roots().iter().flat_map(BodyPtr::group);
        self.bodies.complete(
            self.moving_bodies()
                .iter()
                .chain(self.static_bodies().iter())
                .chain(sleepers)
                .collect(),
        )
    }

    pub(super) fn ordered_shapes(self) -> Vec<ShapePtr> {
        self.shapes.complete([self.moving_index().shapes(), self.static_index().shapes()].concat())
    }

    pub(super) fn ordered_constraints(self) -> Vec<ConstraintPtr> {
        self.constraints.complete(self.awake_constraints().iter().collect())
    }
}

impl SpaceView {
    #[inline]
    pub(crate) fn world(&self) -> WorldPtr {
        self.c().world()
    }

    #[inline]
    pub(super) fn find<'a, I: Id>(&self, id: I) -> Option<&'a mut I::Object> {
        sealed::Find::find(self, id, sealed::Permit(()))
    }

    /// The object, unless it has been removed or is another space's.
    #[inline]
    #[must_use]
    pub fn get<I: Id>(&self, id: I) -> Option<&I::Object> {
        self.find(id).map(|object| &*object)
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
        self.world().static_body().id()
    }

    /// Every body, in C's order (moving, static, asleep), and then those that C leaves out: the
    /// space's static body, and detached ones.
    #[doc(alias = "cpSpaceEachBody")]
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = &Body> {
        self.world().ordered_bodies().into_iter().map(Body::at)
    }

    /// Every shape, in C's order, and then the detached ones.
    #[doc(alias = "cpSpaceEachShape")]
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = &Shape> {
        self.world().ordered_shapes().into_iter().map(Shape::at)
    }

    /// Every constraint, in C's order, and then those that C leaves out: sleeping and detached ones.
    #[doc(alias = "cpSpaceEachConstraint")]
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = &Constraint> {
        self.world().ordered_constraints().into_iter().map(Constraint::at)
    }

    /// The bodies that the last step moved: kinematic ones, and dynamic ones that were awake when
    /// it began. Only their poses need copying to a renderer.
    pub fn moved_bodies(&self) -> impl Iterator<Item = &Body> {
        let world = self.world();
        (0..).map_while(move |index| world.moved.get(index).copied()).filter_map(|id| self.get(id))
    }

    pub(super) fn debug_fields<'f, 'a, 'b>(
        &self,
        f: &'f mut fmt::DebugStruct<'a, 'b>,
    ) -> &'f mut fmt::DebugStruct<'a, 'b> {
        let world = self.world();
        let [bodies, shapes, constraints] =
            [world.bodies.len, world.shapes.len, world.constraints.len];
        f.field("gravity", &self.gravity())
            .field("bodies", &bodies)
            .field("shapes", &shapes)
            .field("constraints", &constraints)
    }
}

impl fmt::Debug for SpaceView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.debug_fields(&mut f.debug_struct("SpaceView")).finish_non_exhaustive()
    }
}
