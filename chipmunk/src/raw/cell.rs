//! C's objects, allocated with a header of ours in front.

use std::alloc::{self, Layout};

use chipmunk_sys as sys;

use super::cache::prefetch_bytes;
use super::joint::JointKind;
use super::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use crate::id::{BodyId, ConstraintId, Key, ShapeId};

/// One of C's four kinds of object.
pub trait Object: Sized {
    /// What we know of it that C does not.
    type Extra: Copy;
    /// How much of it is worth prefetching.
    const MOST_BYTES: usize = size_of::<Self>();
}

#[repr(C)]
pub struct Header<T: Object> {
    pub key: Key,
    pub user_data: u64,
    /// `None` only for a probe.
    pub world: Option<WorldPtr>,
    pub extra: T::Extra,
    tail: Tail,
}

#[repr(C, align(8))]
struct Tail {
    size: u32,
    /// Belongs to `cprs_array_delete`, which expects it right before the object.
    hint: u32,
}

#[derive(Clone, Copy)]
pub struct BodyExtra {
    pub speed_limit: f64,
    pub spin_limit: f64,
    pub tunneling_guard: bool,
    pub has_velocity_func: bool,
    pub has_position_func: bool,
}

impl Default for BodyExtra {
    fn default() -> Self {
        Self {
            speed_limit: f64::INFINITY,
            spin_limit: f64::INFINITY,
            tunneling_guard: false,
            has_velocity_func: false,
            has_position_func: false,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct ShapeExtra {
    /// The head of the list of all its arbiters, touching or not.
    pub arbiters: Option<ArbiterPtr>,
    pub contact_events: bool,
    /// It has never been attached, so its mass has yet to reach its body.
    pub fresh: bool,
    /// It is on its way out, and queries skip it.
    pub leaving: bool,
}

#[derive(Clone, Copy)]
pub struct ConstraintExtra {
    /// Its predecessors in the lists of bodies A and B, which C links forwards only.
    pub previous: [Option<ConstraintPtr>; 2],
    pub kind: JointKind,
}

#[derive(Clone, Copy, Default)]
pub struct ArbiterExtra {
    /// Its neighbours in the lists of its two shapes, the one at the lower address first.
    pub previous: [Option<ArbiterPtr>; 2],
    pub next: [Option<ArbiterPtr>; 2],
    pub route: Route,
    /// A contact event told of its beginning, so one will tell of its end.
    pub reported: bool,
    /// A guess at the place after its own in the last list of arbiters.
    pub follower: u32,
}

/// The handlers that an arbiter found when it last touched.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Route {
    /// The collision types, in the order in which callbacks see the shapes.
    pub types: [u64; 2],
    pub pair: bool,
    pub wildcards: [bool; 2],
}

impl Object for sys::cpBody {
    type Extra = BodyExtra;
}

impl Object for sys::cpShape {
    type Extra = ShapeExtra;
    const MOST_BYTES: usize = size_of::<sys::cpPolyShape>();
}

impl Object for sys::cpConstraint {
    type Extra = ConstraintExtra;
}

impl Object for sys::cpArbiter {
    type Extra = ArbiterExtra;
}

fn layout<T: Object>(size: usize) -> Layout {
    Layout::from_size_align(size_of::<Header<T>>() + size, 8).expect("objects are small")
}

impl<T: Object> Ptr<T> {
    /// Makes a zeroed object of `size` bytes: that of `T`, or of a C struct that starts with one.
    pub fn allocate(size: usize, world: Option<WorldPtr>, extra: T::Extra) -> Self {
        assert!(size >= size_of::<T>());
        let layout = layout::<T>(size);
        let tail = Tail { size: size as u32, hint: 0 };
        // SAFETY: this establishes CELL. The layout holds a header and then the object, for which
        // zeroes are valid, as for any C struct.
        unsafe {
            let header = alloc::alloc(layout).cast::<Header<T>>();
            if header.is_null() {
                alloc::handle_alloc_error(layout);
            }
            header.write(Header { key: Key(0), user_data: 0, world, extra, tail });
            header.add(1).cast::<u8>().write_bytes(0, size);
            Self::new(header.add(1).cast())
        }
    }

    /// Makes `count` zeroed objects in one block. Freeing the first frees them all.
    pub fn allocate_block(
        count: usize,
        world: WorldPtr,
        extra: T::Extra,
    ) -> impl Iterator<Item = Self> {
        let stride = layout::<T>(size_of::<T>()).pad_to_align().size();
        let first = Self::allocate(count * stride - size_of::<Header<T>>(), Some(world), extra);
        // SAFETY: this establishes CELL. The first object's room holds the others with their headers.
        let rest = (1..count).map(move |index| unsafe {
            let object = Self::new(first.raw().byte_add(index * stride));
            object.header().raw().copy_from_nonoverlapping(first.header().raw(), 1);
            object
        });
        std::iter::once(first).chain(rest)
    }

    /// # Safety
    ///
    /// Nothing uses the object again.
    pub unsafe fn free(self) {
        // SAFETY: CELL; this is the layout that `allocate` used.
        unsafe { alloc::dealloc(self.header().raw().cast(), layout::<T>(self.size())) }
    }

    /// Prefetches the header and the object. For a shape, that is as much as the largest takes.
    #[inline]
    pub fn prefetch(self) {
        let bytes = size_of::<Header<T>>() + T::MOST_BYTES;
        prefetch_bytes(self.header().raw(), bytes);
    }

    pub fn size(self) -> usize {
        self.header().tail.size as usize
    }

    #[inline]
    pub fn header(self) -> Ptr<Header<T>> {
        // SAFETY: CELL.
        unsafe { Ptr::new(self.raw().cast::<Header<T>>().sub(1)) }
    }

    #[inline]
    pub fn extra(self) -> Ptr<T::Extra> {
        // SAFETY: CELL; a field of a live header.
        unsafe { Ptr::new(&raw mut (*self.header().raw()).extra) }
    }

    #[inline]
    pub fn slot(self) -> u32 {
        self.header().key.slot()
    }

    #[inline]
    pub fn world(self) -> WorldPtr {
        self.header().world.expect("only probes lie outside a space")
    }
}

impl BodyPtr {
    #[inline]
    pub fn id(self) -> BodyId {
        BodyId(self.header().key)
    }
}

impl ShapePtr {
    #[inline]
    pub fn id(self) -> ShapeId {
        ShapeId(self.header().key)
    }

    /// Frees the shape, and the vertices of a large polygon.
    ///
    /// # Safety
    ///
    /// Nothing uses the shape again.
    pub unsafe fn destroy(self) {
        // SAFETY: LIVE until here, and the caller gives it up.
        unsafe {
            sys::cpShapeDestroy(self.raw());
            self.free();
        }
    }
}

impl ConstraintPtr {
    #[inline]
    pub fn id(self) -> ConstraintId {
        ConstraintId(self.header().key)
    }
}
