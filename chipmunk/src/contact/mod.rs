//! Pairs of shapes that touch.

use std::fmt;
use std::ops::DerefMut;

use crate::check::{OrPanic, Rule};
use crate::data::{Contact, ContactPointSet};
use crate::engine::{Arbiter, EditableArbiter};
use crate::error::Subject;
use crate::id::{BodyId, ShapeId};
use crate::math::Vect;

impl Arbiter {
    /// The two shapes. Both can still be looked up while one is being removed.
    #[doc(alias = "cpArbiterGetShapes")]
    #[must_use]
    pub fn shapes(&self) -> [ShapeId; 2] {
        self.raw.shapes()
    }

    /// The bodies of the two shapes.
    #[doc(alias = "cpArbiterGetBodies")]
    #[must_use]
    pub fn bodies(&self) -> [BodyId; 2] {
        self.raw.bodies()
    }

    /// Whether this is the first step in which they touch.
    #[doc(alias = "cpArbiterIsFirstContact")]
    #[must_use]
    pub fn is_first_contact(&self) -> bool {
        self.raw.is_first_contact()
    }

    /// In `separate`: whether they part because one is being removed or detached.
    #[doc(alias = "cpArbiterIsRemoval")]
    #[must_use]
    pub fn is_removal(&self) -> bool {
        self.raw.is_removal()
    }

    /// The number of contact points: one or two, and none in `separate`.
    #[doc(alias = "cpArbiterGetCount")]
    #[must_use]
    pub fn count(&self) -> usize {
        self.raw.count()
    }

    /// From the first shape towards the second, of length one.
    #[doc(alias = "cpArbiterGetNormal")]
    #[must_use]
    pub fn normal(&self) -> Vect {
        self.raw.normal()
    }

    /// The normal and the contact points, in the order of [`shapes`](Self::shapes).
    #[doc(alias = "cpArbiterGetContactPointSet")]
    #[must_use]
    pub fn contact_point_set(&self) -> ContactPointSet {
        self.raw.point_set()
    }

    /// A contact point on the surface of one shape, if there are that many.
    ///
    /// As in C, it ignores the order of [`shapes`](Self::shapes), so it may lie on either.
    /// [`contact_point_set`](Self::contact_point_set) follows that order.
    #[doc(alias = "cpArbiterGetPointA")]
    #[must_use]
    pub fn point_a(&self, index: usize) -> Option<Vect> {
        self.raw.point_a(index)
    }

    /// The twin of [`point_a`](Self::point_a) on the other shape.
    #[doc(alias = "cpArbiterGetPointB")]
    #[must_use]
    pub fn point_b(&self, index: usize) -> Option<Vect> {
        self.raw.point_b(index)
    }

    /// The overlap at a contact point, as a negative length, if there are that many.
    #[doc(alias = "cpArbiterGetDepth")]
    #[must_use]
    pub fn depth(&self, index: usize) -> Option<f64> {
        self.raw.depth(index)
    }

    /// In `post_solve`: this step's impulse on the first body, friction included.
    #[doc(alias = "cpArbiterTotalImpulse")]
    #[must_use]
    pub fn total_impulse(&self) -> Vect {
        self.raw.total_impulse()
    }

    /// In `post_solve`: an estimate of the energy lost in this step's collision, friction included.
    /// Earlier it means nothing.
    ///
    /// As in C, it is twice the usual energy: `m·v²` rather than `½·m·v²`, like
    /// [`Body::kinetic_energy`](crate::Body::kinetic_energy).
    #[doc(alias = "cpArbiterTotalKE")]
    #[must_use]
    pub fn total_ke(&self) -> f64 {
        self.raw.total_ke()
    }

    /// The product of the shapes' elasticities, unless a handler has changed it.
    #[doc(alias = "cpArbiterGetRestitution")]
    #[must_use]
    pub fn restitution(&self) -> f64 {
        self.raw.restitution()
    }

    /// The product of the shapes' frictions, unless a handler has changed it.
    #[doc(alias = "cpArbiterGetFriction")]
    #[must_use]
    pub fn friction(&self) -> f64 {
        self.raw.friction()
    }

    /// How fast the second surface slides along the first, as of a conveyor belt.
    #[doc(alias = "cpArbiterGetSurfaceVelocity")]
    #[must_use]
    pub fn surface_velocity(&self) -> Vect {
        self.raw.surface_velocity()
    }

    /// A number of yours, zero at first. As in C, it outlasts `separate` by the space's
    /// [collision persistence](crate::SpaceView::collision_persistence), so clear it there.
    #[doc(alias = "cpArbiterGetUserData")]
    #[must_use]
    pub fn user_data(&self) -> u64 {
        self.raw.user_data()
    }

    /// Sets [`user_data`](Self::user_data).
    #[doc(alias = "cpArbiterSetUserData")]
    pub fn set_user_data(&mut self, user_data: u64) {
        self.raw.set_user_data(user_data);
    }

    /// A copy that can be kept.
    #[must_use]
    pub fn to_contact(&self) -> Contact {
        self.raw.to_contact()
    }
}

const SUBJECT: Subject = Subject::Named("arbiter");

impl EditableArbiter {
    /// Lets the shapes pass through each other until they part. It returns `false`, so that a
    /// callback can end with it.
    #[doc(alias = "cpArbiterIgnore")]
    pub fn ignore(&mut self) -> bool {
        self.raw.ignore();
        false
    }

    /// Sets [`restitution`](Arbiter::restitution).
    ///
    /// # Panics
    ///
    /// Unless it is finite, and zero or more.
    #[doc(alias = "cpArbiterSetRestitution")]
    #[track_caller]
    pub fn set_restitution(&mut self, restitution: f64) {
        SUBJECT.number("restitution", restitution, Rule::NonNegative).or_panic();
        self.deref_mut().raw.set_restitution(restitution);
    }

    /// Sets [`friction`](Arbiter::friction).
    ///
    /// # Panics
    ///
    /// Unless it is finite, and zero or more.
    #[doc(alias = "cpArbiterSetFriction")]
    #[track_caller]
    pub fn set_friction(&mut self, friction: f64) {
        SUBJECT.number("friction", friction, Rule::NonNegative).or_panic();
        self.deref_mut().raw.set_friction(friction);
    }

    /// Sets [`surface_velocity`](Arbiter::surface_velocity).
    ///
    /// # Panics
    ///
    /// Unless it is finite.
    #[doc(alias = "cpArbiterSetSurfaceVelocity")]
    #[track_caller]
    pub fn set_surface_velocity(&mut self, surface_velocity: impl Into<Vect>) {
        let velocity = SUBJECT.vect("surface_velocity", surface_velocity).or_panic();
        self.deref_mut().raw.set_surface_velocity(velocity);
    }

    /// Replaces the normal and the points with an edited copy of
    /// [`contact_point_set`](Arbiter::contact_point_set). The distances follow from the points.
    ///
    /// # Panics
    ///
    /// If the set has another number of points, or a coordinate is not finite.
    #[doc(alias = "cpArbiterSetContactPointSet")]
    #[track_caller]
    pub fn set_contact_point_set(&mut self, set: &ContactPointSet) {
        if set.points().len() != self.count() {
            let expected = "that of the arbiter's own `contact_point_set`";
            panic!("{}", SUBJECT.invalid("the number of points", f64::from(set.count), expected));
        }
        SUBJECT.vect("normal", set.normal).or_panic();
        for point in set.points() {
            SUBJECT.vect("point_a", point.point_a).or_panic();
            SUBJECT.vect("point_b", point.point_b).or_panic();
        }
        self.raw.set_point_set(set);
    }

    /// Sets [`user_data`](Arbiter::user_data). It is here as well so that one line can read and
    /// write, which a call through `DerefMut` cannot.
    pub fn set_user_data(&mut self, user_data: u64) {
        Arbiter::set_user_data(self, user_data);
    }
}

impl fmt::Debug for Arbiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arbiter")
            .field("shapes", &self.shapes())
            .field("contact_point_set", &self.contact_point_set())
            .field("is_first_contact", &self.is_first_contact())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for EditableArbiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Arbiter::fmt(self, f)
    }
}
