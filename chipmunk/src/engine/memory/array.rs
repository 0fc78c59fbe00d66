//! The space's arrays. They keep C's order, but every item knows its place, so none is searched.

use std::marker::PhantomData;

use chipmunk_sys as sys;

use super::cell::Object;
use super::{BodyPtr, Ptr, WorldPtr};

pub struct Array<T> {
    items: Ptr<sys::cpArray>,
    /// Where an item keeps its place. That is stale once it has left, so it is always compared.
    place_of: fn(Ptr<T>) -> Ptr<u32>,
    item: PhantomData<T>,
}

impl<T: Object> Array<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.items.num as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn as_slice(&self) -> &[Ptr<T>] {
        // SAFETY: LIVE and BRIEF; the array holds that many pointers to `T`.
        unsafe { std::slice::from_raw_parts(self.items.arr.cast(), self.len()) }
    }

    /// Reads the array afresh for each item, so it may change meanwhile.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Ptr<T>> {
        (0..).map_while(move |index| self.as_slice().get(index).copied())
    }

    #[inline]
    pub fn place(&self, object: Ptr<T>) -> Option<u32> {
        let place = *(self.place_of)(object);
        (self.as_slice().get(place as usize) == Some(&object)).then_some(place)
    }

    /// The object must be marked.
    #[inline]
    pub fn push(&mut self, object: Ptr<T>) {
        let end = self.len();
        if self.items.num == self.items.max {
            // SAFETY: LIVE.
            unsafe { sys::cpArrayPush(self.items.raw(), object.raw().cast()) };
        } else {
            self.items.num += 1;
        }
        self.put(end as u32, object);
    }

    /// Overwrites an item.
    #[inline]
    pub fn put(&mut self, place: u32, object: Ptr<T>) {
        assert!((place as usize) < self.len());
        // SAFETY: LIVE; the array has that many items.
        unsafe { self.items.arr.add(place as usize).write(object.raw().cast()) };
        *(self.place_of)(object) = place;
    }

    /// Fills the hole with the last item, as C does. It does nothing if the object is not there.
    pub fn delete(&mut self, object: Ptr<T>) {
        if let Some(hole) = self.place(object) {
            let last = self.as_slice()[self.len() - 1];
            self.put(hole, last.edit());
            self.items.num -= 1;
        }
    }

    pub fn refill(&mut self, objects: impl Iterator<Item = Ptr<T>>) {
        self.clear();
        objects.for_each(|object| self.push(object));
    }

    pub fn clear(&mut self) {
        self.items.num = 0;
    }

    /// # Safety
    ///
    /// Every place is [put](Self::put) before it is read, unless it holds a live object already.
    pub unsafe fn set_len(&mut self, len: usize) {
        if len > self.items.max as usize {
            let (capacity, size) = (len + len / 2, size_of::<Ptr<T>>());
            // SAFETY: LIVE; C's allocator made the items' memory.
            let items = unsafe { sys::private::cprs_resize(self.items.arr.cast(), capacity, size) };
            (self.items.arr, self.items.max) = (items.cast(), capacity as i32);
        }
        self.items.num = len as i32;
    }
}

fn place_as_root(root: BodyPtr) -> Ptr<u32> {
    // SAFETY: CELL; a field of a live header.
    unsafe { Ptr::new(&raw mut (*root.extra().raw()).place_as_root) }
}

macro_rules! arrays {
    ($($(#[$doc:meta])* $name:ident: $field:ident of $item:ty, $place_of:expr;)*) => {
        impl WorldPtr {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(self) -> Array<$item> {
                // SAFETY: LIVE; a space keeps its arrays for life.
                let items = unsafe { Ptr::new(self.space().$field) };
                Array { items, place_of: $place_of, item: PhantomData }
            }
        )*}
    };
}

arrays! {
    /// Kinematic bodies, and dynamic ones that are awake.
    moving_bodies: dynamicBodies of sys::cpBody, Ptr::place;
    static_bodies: staticBodies of sys::cpBody, Ptr::place;
    /// Bodies that woke while the space was locked, and are in neither of those.
    roused_bodies: rousedBodies of sys::cpBody, Ptr::place;
    /// The first body of each sleeping island.
    island_roots: sleepingComponents of sys::cpBody, place_as_root;
    awake_constraints: constraints of sys::cpConstraint, Ptr::place;
    /// The arbiters that the solver takes.
    listed_arbiters: arbiters of sys::cpArbiter, Ptr::place;
}

impl WorldPtr {
    /// The array for a body that is attached and awake.
    pub fn array_for(self, body: BodyPtr) -> Array<sys::cpBody> {
        if body.is_static() { self.static_bodies() } else { self.moving_bodies() }
    }
}
