//! C's objects, allocated with a header of ours in front.

use std::alloc::{self, Layout};
use std::sync::atomic::{AtomicU64, Ordering};

use chipmunk_sys as sys;

use super::prefetch::prefetch_bytes;
use super::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use crate::engine::broad_phase::Tier;
use crate::engine::callbacks::Detour;
use crate::engine::joints::JointKind;
use crate::id::{BodyId, ConstraintId, Key, ShapeId};
use crate::image::{ByHand, Report, Route};
use crate::math::Vect;

/// One of C's four kinds of object.
pub(in crate::engine) trait Object: Sized {
    /// What we know of it that C does not.
    type Extra: Copy;
    /// Which of the world's marks are for its kind.
    const TABLE: usize;
    /// How much of it is worth prefetching.
    const MOST_BYTES: usize = size_of::<Self>();

    #[inline]
    fn slot(key: Key) -> u32 {
        key.slot()
    }
}

#[repr(C)]
pub(in crate::engine) struct Header<T: Object> {
    /// Tells it from whatever another future gave its id. Zero if it was loaded.
    pub birth: u64,
    pub user_data: u64,
    /// `None` only for a probe.
    pub world: Option<WorldPtr>,
    pub extra: T::Extra,
    pub key: Key,
    tail: Tail,
}

#[repr(C, align(8))]
struct Tail {
    size: u32,
    /// Where it was last put in an array. C's step expects this right before the object.
    place: u32,
}

/// A number that no other object of this process has had.
pub fn next_birth() -> u64 {
    static BIRTHS: AtomicU64 = AtomicU64::new(1);
    BIRTHS.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone, Copy)]
pub(in crate::engine) struct BodyExtra {
    pub speed_limit: f64,
    pub spin_limit: f64,
    pub linear_damping: f64,
    pub angular_damping: f64,
    pub gravity_scale: f64,
    pub detour: Option<Detour>,
    pub tunneling_guard: bool,
    pub drops_through: bool,
    pub has_velocity_func: bool,
    pub has_position_func: bool,
    pub by_hand: ByHand,
    /// The last [rank](ShapeExtra::counted_as) given to one of its shapes.
    pub shapes_counted: u32,
    /// It has been moved by hand since the last step.
    pub placed: bool,
    /// Whether that changed its position outside a callback, and its angle. Neither is interpolated.
    pub jumped: [bool; 2],
    /// Its place among the roots of islands, if it is one.
    pub place_as_root: u32,
    /// The version of the contact graph in which it last restarted its partners' time at rest.
    pub woken_in: u64,
}

impl Default for BodyExtra {
    fn default() -> Self {
        Self {
            speed_limit: f64::INFINITY,
            spin_limit: f64::INFINITY,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            detour: None,
            tunneling_guard: false,
            drops_through: false,
            has_velocity_func: false,
            has_position_func: false,
            by_hand: ByHand::default(),
            shapes_counted: 0,
            placed: false,
            jumped: [false; 2],
            place_as_root: 0,
            woken_in: 0,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct ShapeExtra {
    /// The head of the list of all its arbiters, touching or not.
    pub arbiters: Option<ArbiterPtr>,
    pub contact_events: bool,
    /// The way that its only solid side faces, in its body's coordinates.
    pub one_way: Option<Vect>,
    pub hit_threshold: f64,
    pub senses_tunneling: bool,
    /// It has never been attached.
    pub fresh: bool,
    /// If it is fresh and its mass counts already: its rank among such shapes of its body, from 1.
    pub counted_as: u32,
    /// The index that it is in, if it is attached.
    pub tier: Tier,
    /// It is on its way out, and queries skip it.
    pub leaving: bool,
}

#[derive(Clone, Copy)]
pub(in crate::engine) struct ConstraintExtra {
    /// Its predecessors in the lists of bodies A and B, which C links forwards only.
    pub previous: [Option<ConstraintPtr>; 2],
    pub kind: JointKind,
    /// Whether it has a closure for before solving, for after, and for a spring's law.
    pub closures: [bool; 3],
    /// The force and the torque at which it breaks.
    pub strength: [f64; 2],
    /// The part of a rotary spring's impulse that is counted as what B got. The rest is what A got.
    pub spring_push: f64,
}

#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct ArbiterExtra {
    /// Its neighbours in the lists of its two shapes, the one at the lower address first.
    pub previous: [Option<ArbiterPtr>; 2],
    pub next: [Option<ArbiterPtr>; 2],
    pub route: Route,
    /// A guess at the place after its own in the last list of arbiters.
    pub follower: u32,
    /// The buffer of the ring that holds its contacts, unless it is dormant.
    pub buffer: u32,
    /// Its place among those that a step looks at. It has none while both bodies are at rest.
    pub live_place: Option<u32>,
    /// A step in which a body of the pair woke too late for the shapes to be tested.
    pub untested_in: Option<u32>,
    /// It falls along the contact list of a static body.
    pub link_order: u64,
    pub report: Report,
    /// It sleeps with its bodies: in the graph but not listed, with contacts of its own.
    pub dormant: bool,
}

impl Object for sys::cpBody {
    type Extra = BodyExtra;
    const TABLE: usize = 0;
}

impl Object for sys::cpShape {
    type Extra = ShapeExtra;
    const TABLE: usize = 1;
    const MOST_BYTES: usize = size_of::<sys::cpPolyShape>();
}

impl Object for sys::cpConstraint {
    type Extra = ConstraintExtra;
    const TABLE: usize = 2;
}

impl Object for sys::cpArbiter {
    type Extra = ArbiterExtra;
    const TABLE: usize = 3;

    /// Arbiters have no ids, and there may be more of them than those could name.
    #[inline]
    fn slot(key: Key) -> u32 {
        key.0 as u32
    }
}

fn layout<T: Object>(size: usize) -> Layout {
    Layout::from_size_align(size_of::<Header<T>>() + size, 8).expect("objects are small")
}

impl<T: Object> Ptr<T> {
    /// Makes a zeroed object of `size` bytes: that of `T`, or of a C struct that starts with one.
    pub fn allocate(size: usize, world: Option<WorldPtr>, extra: T::Extra) -> Self {
        assert!(size >= size_of::<T>());
        let layout = layout::<T>(size);
        let tail = Tail { size: size as u32, place: 0 };
        // SAFETY: this establishes CELL. The layout holds a header and then the object, for which
        // zeroes are valid, as for any C struct.
        unsafe {
            let header = alloc::alloc(layout).cast::<Header<T>>();
            if header.is_null() {
                alloc::handle_alloc_error(layout);
            }
            header.write(Header { key: Key(0), birth: 0, user_data: 0, world, extra, tail });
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
        T::slot(self.header().key)
    }

    #[inline]
    pub fn place(self) -> Ptr<u32> {
        // SAFETY: CELL; a field of a live header.
        unsafe { Ptr::new(&raw mut (*self.header().raw()).tail.place) }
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
