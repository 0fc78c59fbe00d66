//! Safe ways along the pointers in C's structures.

use std::iter::successors;

use chipmunk_sys as sys;

use super::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr};

/// Declares methods that follow a pointer field: to `T` if never null, else to `Option<T>`.
macro_rules! links {
    ($owner:ty { $($name:ident: $($field:ident).+ $(-> $always:ty)? $(=> $maybe:ty)?;)* }) => {
        impl $owner {$(
            #[inline]
            pub fn $name(self) -> $($always)? $(Option<$maybe>)? {
                // SAFETY: LIVE.
                unsafe { $(<$always>::new)? $(<$maybe>::nullable)? (self.$($field).+.cast()) }
            }
        )*}
    };
}

pub(in crate::engine) use links;

links!(BodyPtr {
    first_shape: shapeList => ShapePtr;
    first_constraint: constraintList => ConstraintPtr;
    first_arbiter: arbiterList => ArbiterPtr;
    island_root: sleeping.root => BodyPtr;
    next_in_island: sleeping.next => BodyPtr;
});

links!(ShapePtr {
    body: body -> BodyPtr;
    class: klass -> Ptr<sys::cpShapeClass>;
    next_on_body: next => ShapePtr;
    previous_on_body: prev => ShapePtr;
});

links!(ConstraintPtr {
    class: klass -> Ptr<sys::cpConstraintClass>;
    body_a: a -> BodyPtr;
    body_b: b -> BodyPtr;
    next_on_a: next_a => ConstraintPtr;
    next_on_b: next_b => ConstraintPtr;
});

links!(ArbiterPtr {
    shape_a: a -> ShapePtr;
    shape_b: b -> ShapePtr;
    body_a: body_a -> BodyPtr;
    body_b: body_b -> BodyPtr;
    next_on_a: thread_a.next => ArbiterPtr;
    next_on_b: thread_b.next => ArbiterPtr;
    previous_on_a: thread_a.prev => ArbiterPtr;
    previous_on_b: thread_b.prev => ArbiterPtr;
});

impl BodyPtr {
    #[inline]
    pub fn is_static(self) -> bool {
        self.sleeping.idleTime == f64::INFINITY
    }

    #[inline]
    pub fn is_dynamic(self) -> bool {
        self.m != f64::INFINITY
    }

    #[inline]
    pub fn is_sleeping(self) -> bool {
        !self.sleeping.root.is_null()
    }

    /// Whether no step moves it.
    #[inline]
    pub fn is_at_rest(self) -> bool {
        self.is_static() || self.is_sleeping()
    }

    pub fn is_attached(self) -> bool {
        !self.space.is_null()
    }

    /// Its attached shapes, last attached first.
    pub fn shapes(self) -> impl Iterator<Item = ShapePtr> {
        successors(self.first_shape(), |shape| shape.next_on_body())
    }

    /// Its attached constraints, last attached first.
    pub fn constraints(self) -> impl Iterator<Item = ConstraintPtr> {
        successors(self.first_constraint(), move |joint| joint.next_on(self))
    }

    /// Whether a joint keeps the two from colliding.
    #[inline]
    pub fn is_kept_from(self, other: Self) -> bool {
        if self.constraintList.is_null() || other.constraintList.is_null() {
            return false;
        }
        // The ground may carry any number of joints.
        let (own, other) = if self.is_dynamic() { (self, other) } else { (other, self) };
        own.constraints().any(|joint| joint.collideBodies == 0 && joint.other(own) == other)
    }

    /// Its edges of the contact graph.
    pub fn arbiters(self) -> impl Iterator<Item = ArbiterPtr> {
        successors(self.first_arbiter(), move |arbiter| {
            if arbiter.body_a() == self { arbiter.next_on_a() } else { arbiter.next_on_b() }
        })
    }

    /// The sleeping island of which it is the root.
    pub fn island(self) -> impl Iterator<Item = BodyPtr> {
        successors(Some(self), |body| body.next_in_island())
    }
}

/// A shape as the C struct of its kind.
#[derive(Clone, Copy)]
pub enum ShapeKind {
    Circle(Ptr<sys::cpCircleShape>),
    Segment(Ptr<sys::cpSegmentShape>),
    Polygon(Ptr<sys::cpPolyShape>),
}

impl ShapePtr {
    #[inline]
    pub fn kind(self) -> ShapeKind {
        // SAFETY: CELL; the class tells which struct the shape starts.
        unsafe {
            match self.class().type_ {
                sys::CP_CIRCLE_SHAPE => ShapeKind::Circle(self.cast()),
                sys::CP_SEGMENT_SHAPE => ShapeKind::Segment(self.cast()),
                _ => ShapeKind::Polygon(self.cast()),
            }
        }
    }

    pub fn is_attached(self) -> bool {
        !self.space.is_null()
    }
}

impl ConstraintPtr {
    pub fn wake(self) {
        self.bodies().into_iter().for_each(BodyPtr::wake);
    }

    #[inline]
    pub fn bodies(self) -> [BodyPtr; 2] {
        [self.body_a(), self.body_b()]
    }

    pub fn other(self, body: BodyPtr) -> BodyPtr {
        if self.body_a() == body { self.body_b() } else { self.body_a() }
    }

    pub fn is_attached(self) -> bool {
        !self.space.is_null()
    }

    #[inline]
    fn next_on(self, body: BodyPtr) -> Option<Self> {
        if self.body_a() == body { self.next_on_a() } else { self.next_on_b() }
    }

    fn set_next_on(mut self, body: BodyPtr, next: Option<Self>) {
        self.edit();
        if self.body_a() == body {
            self.next_a = Ptr::or_null(next);
        } else {
            self.next_b = Ptr::or_null(next);
        }
    }

    pub fn set_previous_on(self, body: BodyPtr, previous: Option<Self>) {
        self.extra().previous[usize::from(self.body_a() != body)] = previous;
    }

    /// Puts it first in the list of one of its bodies.
    pub fn link_to(self, body: BodyPtr) {
        let next = body.first_constraint();
        self.set_next_on(body, next);
        self.set_previous_on(body, None);
        if let Some(next) = next {
            next.set_previous_on(body, Some(self));
        }
        body.edit().constraintList = self.raw();
    }

    /// Takes it out of its bodies' lists, where C would search them by recursion.
    pub fn unlink(self) {
        for (body, previous) in self.bodies().into_iter().zip(self.extra().previous) {
            let next = self.next_on(body);
            match previous {
                Some(previous) => previous.set_next_on(body, next),
                None => body.edit().constraintList = Ptr::or_null(next),
            }
            if let Some(next) = next {
                next.set_previous_on(body, previous);
            }
        }
    }
}

impl ArbiterPtr {
    #[inline]
    pub fn bodies(self) -> [BodyPtr; 2] {
        [self.body_a(), self.body_b()]
    }

    #[inline]
    pub fn shapes(self) -> [ShapePtr; 2] {
        [self.shape_a(), self.shape_b()]
    }

    pub fn other(self, body: BodyPtr) -> BodyPtr {
        if self.body_a() == body { self.body_b() } else { self.body_a() }
    }

    /// Whether it is the arbiter of these shapes, in either order.
    #[inline]
    pub fn joins(self, [a, b]: [ShapePtr; 2]) -> bool {
        let [own_a, own_b] = self.shapes();
        (own_a == a) & (own_b == b) | (own_a == b) & (own_b == a)
    }

    /// Panics unless it has one, as every listed arbiter does.
    #[inline]
    pub fn first_contact(self) -> Ptr<sys::cpContact> {
        // SAFETY: LIVE; an arbiter without contacts points to none.
        unsafe { Ptr::nullable(self.contacts) }.expect("a listed arbiter has a contact")
    }

    /// As [`first_contact`](Self::first_contact), which it may be too.
    #[inline]
    pub fn last_contact(self) -> Ptr<sys::cpContact> {
        // SAFETY: LIVE; it has that many.
        unsafe { Ptr::new(self.first_contact().raw().add(usize::from(self.count > 1))) }
    }

    /// Its contacts. Those of a pair that has parted may since have been overwritten.
    #[inline]
    pub fn contacts(self) -> impl Iterator<Item = Ptr<sys::cpContact>> {
        let first = self.contacts;
        // SAFETY: LIVE; a buffer of the ring moves only with the pointers into it.
        (0..self.count as usize).map(move |index| unsafe { Ptr::new(first.add(index)) })
    }
}
