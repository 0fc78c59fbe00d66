//! The two spatial indexes of a space, whichever kind they are.

use std::iter::successors;
use std::marker::PhantomData;

use chipmunk_sys as sys;
use sys::private::{cpHashSet, cpHashSetBin};

use super::hash::{HashPtr, HashWalk};
use super::links::links;
use super::tree::{TreePtr, TreeWalk};
use super::{BodyPtr, Ptr, ShapePtr, WorldPtr, bounds};
use crate::math::{Bb, Vect};

pub type BinPtr = Ptr<cpHashSetBin>;

links!(BinPtr {
    next_in_chain: next => BinPtr;
});

/// One of C's hash sets, of pointers to `T`.
pub struct SetPtr<T>(pub Ptr<cpHashSet>, PhantomData<T>);

impl<T> SetPtr<T> {
    /// # Safety
    ///
    /// As for [`Ptr::new`], and the set holds pointers to `T`.
    pub unsafe fn new(set: *mut cpHashSet) -> Self {
        // SAFETY: the caller's.
        Self(unsafe { Ptr::new(set) }, PhantomData)
    }

    /// In C's order. The set must not change meanwhile.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Ptr<T>> {
        (0..self.0.size as usize).flat_map(move |index| self.chain(index)).map(Self::item)
    }

    /// The items that were entered with this hash.
    #[inline]
    pub fn filed_under(self, hash: u64) -> impl Iterator<Item = Ptr<T>> {
        let chain = self.chain((hash % u64::from(self.0.size)) as usize);
        chain.filter(move |bin| bin.hash == hash).map(Self::item)
    }

    #[inline]
    fn chain(&self, index: usize) -> impl Iterator<Item = BinPtr> + use<T> {
        // SAFETY: LIVE; the table has that many chains.
        let table =
            unsafe { std::slice::from_raw_parts(self.0.table.cast(), self.0.size as usize) };
        successors(table[index], |bin: &BinPtr| bin.next_in_chain())
    }

    #[inline]
    fn item(bin: BinPtr) -> Ptr<T> {
        // SAFETY: LIVE, and `new` vouches for the type.
        unsafe { Ptr::new(bin.elt.cast()) }
    }
}

#[derive(Clone, Copy)]
pub enum Index {
    Tree(TreePtr),
    Hash(HashPtr),
}

/// What a query covers.
#[derive(Clone, Copy)]
pub enum Region {
    Box(Bb),
    Segment(Vect, Vect),
}

/// The shapes that an index offers for a region, in C's order. Unlike C's own queries, a walk
/// writes nothing and does not recurse.
pub enum Walk {
    Tree(TreeWalk),
    Hash(HashWalk),
    Scan(std::vec::IntoIter<ShapePtr>),
}

impl Walk {
    /// Along a segment, it skips what starts at or past the fraction `exit`.
    #[inline]
    pub fn next_before(&mut self, exit: f64) -> Option<ShapePtr> {
        loop {
            let shape = match self {
                Self::Tree(walk) => walk.next_before(exit),
                Self::Hash(walk) => walk.next_before(exit),
                Self::Scan(shapes) => shapes.next(),
            }?;
            if !shape.extra().leaving {
                return Some(shape);
            }
        }
    }
}

impl Iterator for Walk {
    type Item = ShapePtr;

    #[inline]
    fn next(&mut self) -> Option<ShapePtr> {
        self.next_before(1.0)
    }
}

impl Index {
    pub fn base(self) -> Ptr<sys::cpSpatialIndex> {
        // SAFETY: both structs start with C's base struct.
        unsafe {
            match self {
                Self::Tree(tree) => tree.cast(),
                Self::Hash(hash) => hash.cast(),
            }
        }
    }

    /// How deep a search of it may recurse.
    pub fn max_depth(self) -> usize {
        match self {
            Self::Tree(tree) => tree.leaves().0.entries as usize,
            Self::Hash(_) => 0,
        }
    }

    /// In C's order.
    pub fn shapes(self) -> Vec<ShapePtr> {
        match self {
            Self::Tree(tree) => tree.leaves().iter().filter_map(|leaf| leaf.shape()).collect(),
            Self::Hash(hash) => hash.handles().iter().filter_map(|handle| handle.shape()).collect(),
        }
    }

    /// A tree recurses to find the shape's pairs, so it needs [`Ptr::with_stack`].
    pub fn insert(self, shape: ShapePtr) {
        let (base, id, shape) = (self.base(), shape.hashid, shape.raw().cast());
        // SAFETY: LIVE, CHECKED and STACK; the shape is in no index, and a class has every function.
        unsafe {
            match self {
                Self::Tree(tree) => sys::private::cprs_tree_insert(tree.raw(), shape, id),
                Self::Hash(_) => (*base.klass).insert.unwrap_unchecked()(base.raw(), shape, id),
            }
        }
    }

    pub fn remove(self, shape: ShapePtr) {
        let base = self.base();
        // SAFETY: LIVE; the shape is in this index, whose class has every function.
        unsafe {
            (*base.klass).remove.unwrap_unchecked()(base.raw(), shape.raw().cast(), shape.hashid)
        }
    }

    fn walk(self, region: Region, reliable: bool) -> Walk {
        match self {
            Self::Tree(tree) => Walk::Tree(TreeWalk::new(tree, region)),
            Self::Hash(hash) => match HashWalk::new(hash, region).filter(|_| reliable) {
                Some(walk) => Walk::Hash(walk),
                None => Walk::Scan(self.shapes().into_iter()),
            },
        }
    }
}

impl WorldPtr {
    #[inline]
    fn index(self, index: *mut sys::cpSpatialIndex) -> Index {
        // SAFETY: LIVE; `uses_hash` tells the kind of both indexes.
        unsafe {
            if self.uses_hash {
                Index::Hash(Ptr::new(index.cast()))
            } else {
                Index::Tree(Ptr::new(index.cast()))
            }
        }
    }

    /// The index of static and sleeping shapes.
    #[inline]
    pub fn static_index(self) -> Index {
        self.index(self.space().staticShapes)
    }

    #[inline]
    pub fn moving_index(self) -> Index {
        self.index(self.space().dynamicShapes)
    }

    /// The index for the shapes of a body that is awake.
    pub fn index_for(self, body: BodyPtr) -> Index {
        if body.is_static() { self.static_index() } else { self.moving_index() }
    }

    pub fn walk_static(self, region: Region) -> Walk {
        self.static_index().walk(region, true)
    }

    pub fn walk_moving(self, region: Region) -> Walk {
        self.moving_index().walk(region, !self.colliding)
    }

    /// Has the two trees read shapes through [`bounds`].
    pub fn guard_trees(self) {
        if let (Index::Tree(mut resting), Index::Tree(mut moving)) =
            (self.static_index(), self.moving_index())
        {
            resting.spatialIndex.bbfunc = Some(bounds::for_tree);
            moving.spatialIndex.bbfunc = Some(bounds::for_tree);
            moving.velocityFunc = Some(bounds::velocity);
        }
    }

    /// Replaces both indexes with empty ones: hashes of this cell size and count, or trees.
    pub fn replace_indexes(mut self, hash: Option<(f64, u32)>) {
        // SAFETY: LIVE and CHECKED; nothing points into an index but its twin.
        unsafe {
            let make = |twin| match hash {
                Some((size, count)) => {
                    sys::cpSpaceHashNew(size, count as i32, Some(bounds::for_hash), twin)
                }
                None => sys::cpBBTreeNew(None, twin),
            };
            let mut space = self.space();
            sys::cpSpatialIndexFree(space.staticShapes);
            sys::cpSpatialIndexFree(space.dynamicShapes);
            space.staticShapes = make(std::ptr::null_mut());
            space.dynamicShapes = make(space.staticShapes);
        }
        self.uses_hash = hash.is_some();
        self.guard_trees();
    }

    /// C's switch to the spatial hash, but with [`bounds`] in place before any shape is hashed.
    pub fn use_spatial_hash(self, cell_size: f64, cells: u32) {
        let shapes = [self.static_index().shapes(), self.moving_index().shapes()];
        self.replace_indexes(Some((cell_size, cells)));
        for (index, shapes) in [self.static_index(), self.moving_index()].into_iter().zip(shapes) {
            shapes.into_iter().for_each(|shape| index.insert(shape));
        }
    }
}
