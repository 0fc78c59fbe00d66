//! The arbiters of a space. We keep them in C's place: by pair, for the step to find; by shape, so
//! that a removal searches nothing; and those at rest apart, so that a step never visits them.

use std::iter::successors;

use chipmunk_sys as sys;
use rustc_hash::FxHashMap;

use crate::engine::memory::bits::BitSet;
use crate::engine::memory::cell::ArbiterExtra;
use crate::engine::memory::{ArbiterPtr, ShapePtr, WorldPtr};
use crate::id::Key;
use crate::image::BLANK;

/// The same for two shapes in either order, and in every copy of their space.
#[inline]
pub fn pair_key([a, b]: [ShapePtr; 2]) -> u64 {
    let (a, b) = (a.slot(), b.slot());
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

/// Slots and orders in here depend on history, and so must decide nothing.
#[derive(Default)]
pub struct ArbiterPool {
    /// By slot.
    cells: Vec<ArbiterPtr>,
    used: BitSet,
    /// All slots below it are in use.
    first_free: u32,
    by_pair: FxHashMap<u64, ArbiterPtr>,
    /// All that a step must look at: those with a body that is not at rest, and perhaps more.
    live: Vec<ArbiterPtr>,
    /// The first arbiter of each allocation.
    blocks: Vec<ArbiterPtr>,
}

impl ArbiterPool {
    pub fn len(&self) -> usize {
        self.by_pair.len()
    }

    pub fn slots(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn get(&self, slot: u32) -> Option<ArbiterPtr> {
        self.used.contains(slot).then(|| self.cells[slot as usize])
    }

    pub fn in_use(&self) -> impl Iterator<Item = ArbiterPtr> {
        self.used.iter().map(|slot| self.cells[slot as usize])
    }

    #[inline]
    pub fn live(&self) -> &[ArbiterPtr] {
        &self.live
    }

    /// Small spaces stay small, and in large ones a few more contacts allocate nothing.
    #[cold]
    fn grow(&mut self, world: WorldPtr) {
        let known = self.cells.len();
        let block = ArbiterPtr::allocate_block(known.clamp(4, 256), world, ArbiterExtra::default());
        self.cells.extend(block);
        self.blocks.push(self.cells[known]);
        for (slot, cell) in self.cells.iter().enumerate().skip(known) {
            cell.header().key = Key(slot as u64);
        }
    }

    /// Gives up every arbiter, for a space that is about to be emptied or freed.
    pub fn clear(&mut self, room_for: usize) {
        self.in_use().for_each(ArbiterPtr::drop_contacts);
        self.used.clear();
        self.first_free = 0;
        self.live.clear();
        self.by_pair.clear();
        self.by_pair.reserve(room_for);
    }
}

impl Drop for ArbiterPool {
    fn drop(&mut self) {
        self.clear(0);
        // SAFETY: nothing points to them once the world has given up its pool.
        self.blocks.iter().for_each(|block| unsafe { block.free() });
    }
}

impl WorldPtr {
    /// The arbiter of two shapes, which is made if they have none.
    #[inline]
    pub fn arbiter_of(self, shapes: [ShapePtr; 2]) -> ArbiterPtr {
        self.known_arbiter(shapes).unwrap_or_else(|| self.new_arbiter(shapes))
    }

    #[inline]
    pub fn known_arbiter(self, shapes: [ShapePtr; 2]) -> Option<ArbiterPtr> {
        self.arbiters.by_pair.get(&pair_key(shapes)).copied()
    }

    /// An arbiter for two shapes that have none. It is live, but not listed.
    pub fn new_arbiter(mut self, shapes: [ShapePtr; 2]) -> ArbiterPtr {
        let slot = self.arbiters.used.first_absent(self.arbiters.first_free);
        self.arbiters.first_free = slot;
        self.new_arbiter_in(slot, shapes)
    }

    /// As [`new_arbiter`](Self::new_arbiter), in a slot that is free.
    pub fn new_arbiter_in(mut self, slot: u32, [a, b]: [ShapePtr; 2]) -> ArbiterPtr {
        let world = self;
        while slot as usize >= self.arbiters.cells.len() {
            self.arbiters.grow(world);
        }
        let is_free = self.arbiters.used.insert(slot);
        assert!(is_free);
        self.arbiters.cells.get(slot as usize + 4).into_iter().for_each(|soon| soon.prefetch());

        let mut arbiter = self.arbiters.cells[slot as usize];
        self.arbiters.by_pair.insert(pair_key([a, b]), arbiter);
        arbiter.header().user_data = 0;
        *arbiter.extra() = ArbiterExtra::default();
        // SAFETY: LIVE.
        unsafe { sys::cpArbiterInit(arbiter.raw(), a.raw(), b.raw()) };
        arbiter.handler = self.only_handler();
        for shape in [a, b] {
            let next = shape.extra().arbiters.replace(arbiter);
            arbiter.extra().next[arbiter.side(shape)] = next;
            if let Some(next) = next {
                next.extra().previous[next.side(shape)] = Some(arbiter);
            }
        }
        self.make_live(arbiter);
        arbiter
    }

    /// Takes an arbiter that is in neither the graph nor the list out of use.
    pub fn free_arbiter(mut self, arbiter: ArbiterPtr) {
        arbiter.edit().drop_contacts();
        self.put_to_rest(arbiter);
        for shape in arbiter.shapes() {
            let side = arbiter.side(shape);
            let (previous, next) = (arbiter.extra().previous[side], arbiter.extra().next[side]);
            match previous {
                Some(previous) => previous.extra().next[previous.side(shape)] = next,
                None => shape.extra().arbiters = next,
            }
            if let Some(next) = next {
                next.extra().previous[next.side(shape)] = previous;
            }
        }
        let pool = &mut self.arbiters;
        pool.by_pair.remove(&pair_key(arbiter.shapes()));
        pool.used.remove(arbiter.slot());
        pool.first_free = pool.first_free.min(arbiter.slot());
    }

    #[inline]
    pub fn make_live(mut self, arbiter: ArbiterPtr) {
        if arbiter.edit().extra().live_place.is_none() {
            arbiter.extra().live_place = Some(self.arbiters.live.len() as u32);
            self.arbiters.live.push(arbiter);
        }
    }

    /// For an arbiter whose bodies are both at rest. Whatever ends that must make it live again.
    pub fn put_to_rest(mut self, arbiter: ArbiterPtr) {
        if let Some(place) = arbiter.extra().live_place.take() {
            self.arbiters.live.swap_remove(place as usize);
            if let Some(moved) = self.arbiters.live.get(place as usize) {
                moved.extra().live_place = Some(place);
            }
        }
    }

    /// The handler that C gives every arbiter. Which closures it has is decided on our side.
    #[inline]
    fn only_handler(self) -> *mut sys::cpCollisionHandler {
        // SAFETY: LIVE; a field of the space.
        unsafe { &raw mut (*self.space().raw()).defaultHandler }
    }
}

impl ShapePtr {
    /// All that it has, touching or not, in an order that must decide nothing.
    #[inline]
    pub fn arbiters(self) -> impl Iterator<Item = ArbiterPtr> {
        successors(self.extra().arbiters, move |arbiter| arbiter.extra().next[arbiter.side(self)])
    }
}

impl ArbiterPtr {
    /// Which of its two pairs of links belongs to `shape`. C swaps its own A and B at will.
    #[inline]
    fn side(self, shape: ShapePtr) -> usize {
        usize::from(shape.raw().cast_const() != self.a.min(self.b))
    }

    pub fn other_shape(self, shape: ShapePtr) -> ShapePtr {
        if self.shape_a() == shape { self.shape_b() } else { self.shape_a() }
    }

    /// The order in which pairs that part together are reported.
    pub fn rank(self) -> (u64, u64) {
        let [a, b] = self.shapes().map(|shape| shape.hashid);
        (a.min(b), a.max(b))
    }

    #[inline]
    pub fn is_at_rest(self) -> bool {
        self.bodies().iter().all(|body| body.is_at_rest())
    }

    /// Whether C has called `separate` for it.
    #[inline]
    pub fn has_parted(self) -> bool {
        self.state == sys::CP_ARBITER_STATE_CACHED
    }

    /// A copy of its contacts, and their number.
    pub fn copy_contacts(self) -> ([sys::cpContact; 2], usize) {
        let mut copy = [BLANK; 2];
        copy.iter_mut().zip(self.contacts()).for_each(|(copy, contact)| *copy = *contact);
        (copy, self.count as usize)
    }

    /// Gives it one or two contacts of its own, which no later step overwrites.
    pub fn make_dormant(mut self, contacts: &[sys::cpContact]) {
        let mut own = Box::new([BLANK; 2]);
        own[..contacts.len()].copy_from_slice(contacts);
        self.drop_contacts();
        (self.contacts, self.count) = (Box::into_raw(own).cast(), contacts.len() as i32);
        self.extra().dormant = true;
    }

    pub fn drop_contacts(mut self) {
        if std::mem::take(&mut self.extra().dormant) {
            // SAFETY: `make_dormant` made the box, and only this arbiter points to it.
            drop(unsafe { Box::from_raw(self.contacts.cast::<[sys::cpContact; 2]>()) });
        }
        (self.contacts, self.count) = (std::ptr::null_mut(), 0);
    }
}
