//! Pairs of shapes that touch.

mod contact;

use std::fmt;
use std::ops::{Deref, DerefMut};

use chipmunk_sys as sys;

pub use self::contact::{Contact, ContactEvent, ContactEventKind, ContactPoint, ContactPointSet};
use crate::check::{OrPanic, Rule};
use crate::error::Subject;
use crate::id::{BodyId, ShapeId};
use crate::math::Vect;
use crate::raw::ShapePtr;
use crate::raw::ptr::view;

view! {
    /// Two shapes that touch, as a collision handler sees them.
    ///
    /// The shapes come in the order of the handler's types. It is lent for one call only; what
    /// must outlast that goes into the space's state, or the arbiter's user data.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, Space};
    ///
    /// const EGG: u64 = 1;
    ///
    /// let mut space = Space::with_state(0.0);
    /// space.add_shape(space.static_body(), ShapeDef::segment([-9.0, 0.0], [9.0, 0.0]))?;
    /// let egg = space.add_body(BodyDef::dynamic(1.0, 1.0).position([0.0, 2.0]).velocity([0.0, -30.0]))?;
    /// space.add_shape(egg, ShapeDef::circle(1.0).collision_type(EGG))?;
    ///
    /// space.add_wildcard_handler(EGG).post_solve(|arbiter, cx| {
    ///     cx.state = arbiter.total_impulse().length().max(cx.state);
    /// });
    /// for _ in 0..10 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert_eq!(*space.state(), 30.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "cpArbiter")]
    Arbiter(sys::cpArbiter)
}

impl Arbiter {
    fn ordered_shapes(&self) -> [ShapePtr; 2] {
        let [a, b] = self.c().shapes();
        if self.c().swapped == 0 { [a, b] } else { [b, a] }
    }

    /// The two shapes. Both can still be looked up while one is being removed.
    #[doc(alias = "cpArbiterGetShapes")]
    #[must_use]
    pub fn shapes(&self) -> [ShapeId; 2] {
        self.ordered_shapes().map(|shape| shape.id())
    }

    /// The bodies of the two shapes.
    #[doc(alias = "cpArbiterGetBodies")]
    #[must_use]
    pub fn bodies(&self) -> [BodyId; 2] {
        self.ordered_shapes().map(|shape| shape.body().id())
    }

    /// Whether this is the first step in which they touch.
    #[doc(alias = "cpArbiterIsFirstContact")]
    #[must_use]
    pub fn is_first_contact(&self) -> bool {
        self.c().state == sys::CP_ARBITER_STATE_FIRST_COLLISION
    }

    /// In `separate`: whether they part because one is being removed or detached.
    #[doc(alias = "cpArbiterIsRemoval")]
    #[must_use]
    pub fn is_removal(&self) -> bool {
        self.c().state == sys::CP_ARBITER_STATE_INVALIDATED
    }

    /// The number of contact points: one or two, and none in `separate`.
    #[doc(alias = "cpArbiterGetCount")]
    #[must_use]
    pub fn count(&self) -> usize {
        // SAFETY: LIVE.
        unsafe { sys::cpArbiterGetCount(self.c().raw()) as usize }
    }

    /// From the first shape towards the second, of length one.
    #[doc(alias = "cpArbiterGetNormal")]
    #[must_use]
    pub fn normal(&self) -> Vect {
        // SAFETY: LIVE.
        Vect::from_c(unsafe { sys::cpArbiterGetNormal(self.c().raw()) })
    }

    /// The normal and the contact points, in the order of [`shapes`](Self::shapes).
    #[doc(alias = "cpArbiterGetContactPointSet")]
    #[must_use]
    pub fn contact_point_set(&self) -> ContactPointSet {
        // SAFETY: LIVE.
        ContactPointSet::filled_by(|set| unsafe {
            sys::private::cprs_arbiter_points(self.c().raw(), set)
        })
    }

    fn read_point<T>(
        &self,
        index: usize,
        read: unsafe extern "C" fn(*const sys::cpArbiter, i32) -> T,
    ) -> Option<T> {
        // SAFETY: LIVE, and CHECKED for the index.
        (index < self.count()).then(|| unsafe { read(self.c().raw(), index as i32) })
    }

    /// A contact point on the surface of one shape, if there are that many.
    ///
    /// As in C, it ignores the order of [`shapes`](Self::shapes), so it may lie on either.
    /// [`contact_point_set`](Self::contact_point_set) follows that order.
    #[doc(alias = "cpArbiterGetPointA")]
    #[must_use]
    pub fn point_a(&self, index: usize) -> Option<Vect> {
        self.read_point(index, sys::cpArbiterGetPointA).map(Vect::from_c)
    }

    /// The twin of [`point_a`](Self::point_a) on the other shape.
    #[doc(alias = "cpArbiterGetPointB")]
    #[must_use]
    pub fn point_b(&self, index: usize) -> Option<Vect> {
        self.read_point(index, sys::cpArbiterGetPointB).map(Vect::from_c)
    }

    /// The overlap at a contact point, as a negative length, if there are that many.
    #[doc(alias = "cpArbiterGetDepth")]
    #[must_use]
    pub fn depth(&self, index: usize) -> Option<f64> {
        self.read_point(index, sys::cpArbiterGetDepth)
    }

    /// In `post_solve`: this step's impulse on the first body, friction included.
    #[doc(alias = "cpArbiterTotalImpulse")]
    #[must_use]
    pub fn total_impulse(&self) -> Vect {
        // SAFETY: LIVE.
        Vect::from_c(unsafe { sys::cpArbiterTotalImpulse(self.c().raw()) })
    }

    /// In `post_solve`: an estimate of the energy lost in this step's collision, friction included.
    /// Earlier it means nothing.
    ///
    /// As in C, it is twice the usual energy: `m·v²` rather than `½·m·v²`, like
    /// [`Body::kinetic_energy`](crate::Body::kinetic_energy).
    #[doc(alias = "cpArbiterTotalKE")]
    #[must_use]
    pub fn total_ke(&self) -> f64 {
        // SAFETY: LIVE.
        unsafe { sys::cpArbiterTotalKE(self.c().raw()) }
    }

    /// The product of the shapes' elasticities, unless a handler has changed it.
    #[doc(alias = "cpArbiterGetRestitution")]
    #[must_use]
    pub fn restitution(&self) -> f64 {
        self.c().e
    }

    /// The product of the shapes' frictions, unless a handler has changed it.
    #[doc(alias = "cpArbiterGetFriction")]
    #[must_use]
    pub fn friction(&self) -> f64 {
        self.c().u
    }

    /// How fast the second surface slides along the first, as of a conveyor belt.
    #[doc(alias = "cpArbiterGetSurfaceVelocity")]
    #[must_use]
    pub fn surface_velocity(&self) -> Vect {
        // SAFETY: LIVE.
        Vect::from_c(unsafe { sys::cpArbiterGetSurfaceVelocity(self.c().raw()) })
    }

    /// A number of yours, zero at first. As in C, it outlasts `separate` by the space's
    /// [collision persistence](crate::SpaceView::collision_persistence), so clear it there.
    #[doc(alias = "cpArbiterGetUserData")]
    #[must_use]
    pub fn user_data(&self) -> u64 {
        self.c().header().user_data
    }

    /// Sets [`user_data`](Self::user_data).
    #[doc(alias = "cpArbiterSetUserData")]
    pub fn set_user_data(&mut self, user_data: u64) {
        self.c().header().user_data = user_data;
    }

    /// A copy that can be kept.
    #[must_use]
    pub fn to_contact(&self) -> Contact {
        Contact::of(self.c(), self.c().swapped != 0)
    }
}

view! {
    /// An [`Arbiter`] in `begin` or `pre_solve`, when the collision can still be changed.
    ///
    /// Changes last for this step.
    EditableArbiter(sys::cpArbiter)
}

const SUBJECT: Subject = Subject::Named("arbiter");

impl EditableArbiter {
    /// Lets the shapes pass through each other until they part. It returns `false`, so that a
    /// callback can end with it.
    #[doc(alias = "cpArbiterIgnore")]
    pub fn ignore(&mut self) -> bool {
        self.c().state = sys::CP_ARBITER_STATE_IGNORE;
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
        self.c().e = SUBJECT.number("restitution", restitution, Rule::NonNegative).or_panic();
    }

    /// Sets [`friction`](Arbiter::friction).
    ///
    /// # Panics
    ///
    /// Unless it is finite, and zero or more.
    #[doc(alias = "cpArbiterSetFriction")]
    #[track_caller]
    pub fn set_friction(&mut self, friction: f64) {
        self.c().u = SUBJECT.number("friction", friction, Rule::NonNegative).or_panic();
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
        // SAFETY: LIVE.
        unsafe { sys::cpArbiterSetSurfaceVelocity(self.c().raw(), velocity.to_c()) };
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
        // SAFETY: zeroes are valid for a C struct.
        let mut c: sys::cpContactPointSet = unsafe { std::mem::zeroed() };
        c.count = set.count.into();
        c.normal = SUBJECT.vect("normal", set.normal).or_panic().to_c();
        for (c, point) in c.points.iter_mut().zip(set.points()) {
            c.pointA = SUBJECT.vect("point_a", point.point_a).or_panic().to_c();
            c.pointB = SUBJECT.vect("point_b", point.point_b).or_panic().to_c();
        }
        // SAFETY: LIVE, and CHECKED for the count.
        unsafe { sys::cpArbiterSetContactPointSet(self.c().raw(), &raw mut c) };
    }

    /// Sets [`user_data`](Arbiter::user_data). It is here as well so that one line can read and
    /// write, which a call through `DerefMut` cannot.
    pub fn set_user_data(&mut self, user_data: u64) {
        Arbiter::set_user_data(self, user_data);
    }
}

impl Deref for EditableArbiter {
    type Target = Arbiter;

    fn deref(&self) -> &Arbiter {
        Arbiter::at(self.c())
    }
}

impl DerefMut for EditableArbiter {
    fn deref_mut(&mut self) -> &mut Arbiter {
        Arbiter::at_mut(self.c())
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
