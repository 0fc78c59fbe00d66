//! Safe ways along the pointers in C's structures.

use std::iter::successors;
use std::marker::PhantomData;

use chipmunk_sys as sys;

use super::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};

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

pub(crate) use links;

links!(BodyPtr {
    first_shape: shapeList => ShapePtr;
    first_constraint: constraintList => ConstraintPtr;
    first_arbiter: arbiterList => ArbiterPtr;
    group_root: sleeping.root => BodyPtr;
    next_in_group: sleeping.next => BodyPtr;
});

links!(ShapePtr {
    body: body -> BodyPtr;
    class: klass -> Ptr<sys::cpShapeClass>;
    next_on_body: next => ShapePtr;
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

    /// Whether its shapes are in the static index.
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

    /// Its edges of the contact graph.
    pub fn arbiters(self) -> impl Iterator<Item = ArbiterPtr> {
        successors(self.first_arbiter(), move |arbiter| {
            if arbiter.body_a() == self { arbiter.next_on_a() } else { arbiter.next_on_b() }
        })
    }

    /// The sleeping group of which it is the root.
    pub fn group(self) -> impl Iterator<Item = BodyPtr> {
        successors(Some(self), |body| body.next_in_group())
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

impl Ptr<sys::cpPolyShape> {
    /// Its vertices and normals in world coordinates, and then the same in the body's.
    #[inline]
    pub fn planes(&self) -> &[sys::cpSplittingPlane] {
        // SAFETY: LIVE and BRIEF; C keeps two planes for each vertex.
        unsafe { std::slice::from_raw_parts(self.planes, 2 * self.count as usize) }
    }

    #[inline]
    pub fn planes_mut(&mut self) -> &mut [sys::cpSplittingPlane] {
        // SAFETY: LIVE and BRIEF; C keeps two planes for each vertex.
        unsafe { std::slice::from_raw_parts_mut(self.planes, 2 * self.count as usize) }
    }

    #[inline]
    pub fn world_planes(&self) -> &[sys::cpSplittingPlane] {
        &self.planes()[..self.count as usize]
    }

    #[inline]
    pub fn local_planes(&self) -> &[sys::cpSplittingPlane] {
        &self.planes()[self.count as usize..]
    }

    /// Until it is next placed, a polygon with new vertices shows whatever its memory held. A copy
    /// carries only the planes in use, so the others must be the same everywhere.
    pub fn clear_spare_planes(mut self) {
        let used = Some(self.planes().len()).filter(|&used| used <= self._planes.len());
        let zero = sys::cpVect { x: 0.0, y: 0.0 };
        self._planes[used.unwrap_or(0)..].fill(sys::cpSplittingPlane { v0: zero, n: zero });
    }

    /// Replaces [`planes`](Self::planes), in the place where C would keep that many.
    pub fn set_planes(mut self, planes: &[sys::cpSplittingPlane]) {
        assert!(planes.len().is_multiple_of(2));
        let inline = self._planes.len();
        // SAFETY: LIVE. The polygon owns its planes, which are on C's heap if they do not fit in it.
        unsafe {
            if 2 * self.count as usize != planes.len() {
                sys::cpShapeDestroy(self.raw().cast());
                self.count = (planes.len() / 2) as i32;
                self.planes = match planes.len() <= inline {
                    true => (&raw mut (*self.raw())._planes).cast(),
                    false => sys::private::cprs_allocate(size_of_val(planes)).cast(),
                };
            }
            self.planes.copy_from_nonoverlapping(planes.as_ptr(), planes.len());
        }
    }
}

impl ConstraintPtr {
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
        if self.body_a() == body {
            self.next_a = Ptr::or_null(next);
        } else {
            self.next_b = Ptr::or_null(next);
        }
    }

    fn set_previous_on(self, body: BodyPtr, previous: Option<Self>) {
        self.extra().previous[usize::from(self.body_a() != body)] = previous;
    }

    /// Puts it first in the list of one of its bodies.
    pub fn link_to(self, mut body: BodyPtr) {
        let next = body.first_constraint();
        self.set_next_on(body, next);
        self.set_previous_on(body, None);
        if let Some(next) = next {
            next.set_previous_on(body, Some(self));
        }
        body.constraintList = self.raw();
    }

    /// Takes it out of its bodies' lists, where C would search them by recursion.
    pub fn unlink(self) {
        for (mut body, previous) in self.bodies().into_iter().zip(self.extra().previous) {
            let next = self.next_on(body);
            match previous {
                Some(previous) => previous.set_next_on(body, next),
                None => body.constraintList = Ptr::or_null(next),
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

    /// Of an arbiter that is listed, and so has one.
    #[inline]
    pub fn first_contact(self) -> Ptr<sys::cpContact> {
        debug_assert!(self.count > 0);
        // SAFETY: LIVE; an arbiter leaves the list before it loses its contacts.
        unsafe { Ptr::new(self.contacts) }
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
        // SAFETY: LIVE; contact buffers last as long as the space.
        (0..self.count as usize).map(move |index| unsafe { Ptr::new(first.add(index)) })
    }
}

/// One of the space's arrays.
pub struct Array<T>(Ptr<sys::cpArray>, PhantomData<T>);

impl<T> Array<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.num as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn as_slice(&self) -> &[Ptr<T>] {
        // SAFETY: LIVE and BRIEF; the array holds that many pointers to `T`.
        unsafe { std::slice::from_raw_parts(self.0.arr.cast(), self.len()) }
    }

    /// Reads the array afresh for each item, so C may change it meanwhile.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Ptr<T>> {
        (0..).map_while(move |index| self.as_slice().get(index).copied())
    }

    #[inline]
    pub fn push(&mut self, object: Ptr<T>) {
        // SAFETY: LIVE; the array has room for `max` pointers.
        unsafe {
            if self.0.num == self.0.max {
                return sys::cpArrayPush(self.0.raw(), object.raw().cast());
            }
            self.0.arr.add(self.len()).write(object.raw().cast());
        }
        self.0.num += 1;
    }

    /// Fills the hole with the last item, as C does, but without a search.
    pub fn delete(&mut self, object: Ptr<T>) {
        // SAFETY: LIVE, and CELL for everything in the array.
        unsafe { sys::private::cprs_array_delete(self.0.raw(), object.raw().cast()) }
    }

    pub fn refill(&mut self, objects: impl Iterator<Item = Ptr<T>>) {
        self.clear();
        objects.for_each(|object| self.push(object));
    }

    pub fn clear(&mut self) {
        self.0.num = 0;
    }
}

macro_rules! arrays {
    ($($(#[$doc:meta])* $name:ident: $field:ident of $item:ty;)*) => {
        impl WorldPtr {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(self) -> Array<$item> {
                // SAFETY: LIVE; a space keeps its arrays for life.
                Array(unsafe { Ptr::new(self.space().$field) }, PhantomData)
            }
        )*}
    };
}

arrays! {
    /// Kinematic bodies, and dynamic ones that are awake.
    moving_bodies: dynamicBodies of sys::cpBody;
    static_bodies: staticBodies of sys::cpBody;
    /// Bodies that woke while the space was locked.
    roused_bodies: rousedBodies of sys::cpBody;
    group_roots: sleepingComponents of sys::cpBody;
    awake_constraints: constraints of sys::cpConstraint;
    /// The blocks that C frees with the space.
    contact_blocks: allocatedBuffers of sys::private::cpContactBuffer;
    /// The arbiters that the solver takes.
    listed_arbiters: arbiters of sys::cpArbiter;
}
