//! The arbiters of a space. We allocate them in C's place, and list them by shape, so that
//! removing a shape need not search them all.

use std::iter::successors;

use chipmunk_sys as sys;

use super::cell::ArbiterExtra;
use super::index::SetPtr;
use super::{ArbiterPtr, Ptr, ShapePtr, WorldPtr};
use crate::id::Key;

/// How C makes one hash of two.
#[inline]
pub fn hash_pair(a: u64, b: u64) -> u64 {
    const FACTOR: u64 = 3_344_921_057;
    a.wrapping_mul(FACTOR) ^ b.wrapping_mul(FACTOR)
}

/// Where C's cache files the arbiter of two shapes.
#[inline]
fn cache_hash([a, b]: [ShapePtr; 2]) -> u64 {
    if usize::BITS == u64::BITS {
        return hash_pair(a.raw().addr() as u64, b.raw().addr() as u64);
    }
    // SAFETY: it only multiplies the addresses, which C compilers widen in different ways.
    unsafe { sys::private::cprs_pair_hash(a.raw(), b.raw()) }
}

#[derive(Default)]
pub struct ArbiterPool {
    /// Each arbiter's key is its place here. Those in use come first.
    cells: Vec<ArbiterPtr>,
    used: usize,
    /// The first arbiter of each allocation.
    blocks: Vec<ArbiterPtr>,
}

impl ArbiterPool {
    /// In an order that depends on history, and so must decide nothing.
    #[inline]
    pub fn in_use(&self) -> &[ArbiterPtr] {
        &self.cells[..self.used]
    }

    /// Small spaces stay small, and in large ones a few more contacts allocate nothing.
    #[cold]
    fn grow(&mut self, world: WorldPtr) {
        let known = self.cells.len();
        self.cells.extend(ArbiterPtr::allocate_block(
            known.clamp(4, 256),
            world,
            ArbiterExtra::default(),
        ));
        self.blocks.push(self.cells[known]);
        for (place, cell) in self.cells.iter().enumerate().skip(known) {
            cell.header().key = Key(place as u64);
        }
    }

    /// Gives up every arbiter, for a space that is about to be emptied or freed.
    pub fn clear(&mut self) {
        for arbiter in self.in_use().iter().filter(|arbiter| arbiter.is_dormant()) {
            // SAFETY: LIVE; C gave a sleeping arbiter its own contacts from this allocator.
            unsafe { sys::private::cprs_free(arbiter.contacts.cast()) }
        }
        self.used = 0;
    }
}

impl Drop for ArbiterPool {
    fn drop(&mut self) {
        // SAFETY: the pool is dropped with its world, so nothing uses them again.
        self.blocks.iter().for_each(|block| unsafe { block.free() });
    }
}

impl WorldPtr {
    /// An arbiter for two shapes that have none. It is in neither C's cache nor its list.
    pub fn new_arbiter(mut self, a: ShapePtr, b: ShapePtr) -> ArbiterPtr {
        let place = self.arbiters.used;
        if place == self.arbiters.cells.len() {
            let world = self;
            self.arbiters.grow(world);
        }
        self.arbiters.used += 1;
        self.arbiters.cells.get(place + 4).into_iter().for_each(|soon| soon.prefetch());

        let arbiter = self.arbiters.cells[place];
        arbiter.header().user_data = 0;
        *arbiter.extra() = ArbiterExtra::default();
        // SAFETY: LIVE.
        unsafe { sys::cpArbiterInit(arbiter.raw(), a.raw(), b.raw()) };
        for shape in [a, b] {
            let next = shape.extra().arbiters.replace(arbiter);
            arbiter.extra().next[arbiter.side(shape)] = next;
            if let Some(next) = next {
                next.extra().previous[next.side(shape)] = Some(arbiter);
            }
        }
        arbiter
    }

    /// Takes an arbiter that is cached, but in neither the graph nor the list, out of use.
    pub fn free_arbiter(mut self, arbiter: ArbiterPtr) {
        let shapes = arbiter.shapes();
        // SAFETY: LIVE; the key is a pair of shapes, as the set's comparison expects.
        unsafe {
            sys::cpHashSetRemove(
                self.space().cachedArbiters,
                cache_hash(shapes),
                shapes.as_ptr().cast(),
            )
        };
        for shape in shapes {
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
        pool.used -= 1;
        let (place, last) = (arbiter.place(), pool.used);
        pool.cells.swap(place, last);
        pool.cells[place].header().key = Key(place as u64);
        pool.cells[last].header().key = Key(last as u64);
    }

    /// Enters a new arbiter in C's cache, where the stock step looks for it.
    pub fn cache_arbiter(self, arbiter: ArbiterPtr) {
        let (set, hash) = (self.cached_arbiters().0, cache_hash(arbiter.shapes()));
        // SAFETY: LIVE.
        unsafe { sys::private::cprs_set_prepend(set.raw(), hash, arbiter.raw().cast()) };
    }

    /// What C's cache holds for two shapes, which is made if there is none. Unlike C, it compares
    /// hashes first, and so seldom touches another arbiter.
    #[inline]
    pub fn arbiter_of(self, shapes: [ShapePtr; 2]) -> ArbiterPtr {
        let mut filed = self.cached_arbiters().filed_under(cache_hash(shapes));
        filed.find(|arbiter| arbiter.joins(shapes)).unwrap_or_else(|| {
            let arbiter = self.new_arbiter(shapes[0], shapes[1]);
            self.cache_arbiter(arbiter);
            arbiter
        })
    }

    /// The handler that C gives every arbiter. Which closures it has is decided on our side.
    #[inline]
    pub fn only_handler(self) -> *mut sys::cpCollisionHandler {
        // SAFETY: LIVE; a field of the space.
        unsafe { &raw mut (*self.space().raw()).defaultHandler }
    }

    /// All arbiters but the dormant ones, in an order that depends on addresses.
    pub fn cached_arbiters(self) -> SetPtr<sys::cpArbiter> {
        // SAFETY: LIVE; this set holds arbiters.
        unsafe { SetPtr::new(self.space().cachedArbiters.cast()) }
    }
}

impl ShapePtr {
    #[inline]
    pub fn arbiters(self) -> impl Iterator<Item = ArbiterPtr> {
        successors(self.extra().arbiters, move |arbiter| arbiter.extra().next[arbiter.side(self)])
    }
}

impl ArbiterPtr {
    /// Its index in [`ArbiterPool::in_use`].
    #[inline]
    pub fn place(self) -> usize {
        self.header().key.0 as usize
    }

    /// Which of its two pairs of links belongs to `shape`. C swaps its own A and B at will.
    #[inline]
    fn side(self, shape: ShapePtr) -> usize {
        usize::from(shape.raw().cast_const() != self.a.min(self.b))
    }

    /// The order in which pairs that part together are reported.
    pub fn rank(self) -> (u64, u64) {
        let [a, b] = self.shapes().map(|shape| shape.hashid);
        (a.min(b), a.max(b))
    }

    #[inline]
    pub fn is_in_graph(self) -> bool {
        !self.thread_a.prev.is_null() || self.body_a().first_arbiter() == Some(self)
    }

    /// Whether it sleeps with its bodies: out of the cache, with contacts of its own.
    #[inline]
    pub fn is_dormant(self) -> bool {
        self.bodies().iter().any(|body| body.is_sleeping()) && self.is_in_graph()
    }

    #[inline]
    pub fn leave_graph(self) {
        // SAFETY: LIVE; it does nothing to an arbiter that is not in the graph.
        unsafe { sys::cpArbiterUnthread(self.raw()) }
    }

    /// Puts it first in the contact list of one of its bodies.
    #[inline]
    pub fn link_to(self, mut body: super::BodyPtr) {
        let next = body.first_arbiter();
        *self.thread_on(body) =
            sys::cpArbiterThread { next: Ptr::or_null(next), prev: std::ptr::null_mut() };
        if let Some(next) = next {
            next.thread_on(body).prev = self.raw();
        }
        body.arbiterList = self.raw();
    }

    #[inline]
    fn thread_on(self, body: super::BodyPtr) -> Ptr<sys::cpArbiterThread> {
        let arbiter = self.raw();
        // SAFETY: LIVE; a field of the arbiter.
        unsafe {
            Ptr::new(if self.body_a() == body {
                &raw mut (*arbiter).thread_a
            } else {
                &raw mut (*arbiter).thread_b
            })
        }
    }
}
