//! Reading and relinking C's bounding box tree.

use std::iter::successors;

use chipmunk_sys::private::{self, Node, Pair, cpBBTree};

use super::cache::prefetch_bytes;
use super::index::{Region, SetPtr};
use super::links::links;
use super::{Ptr, ShapePtr};
use crate::math::Bb;

pub type TreePtr = Ptr<cpBBTree>;
pub type NodePtr = Ptr<Node>;
/// Two leaves whose padded boxes overlap.
pub type PairPtr = Ptr<Pair>;

links!(TreePtr {
    root: root => NodePtr;
});

links!(NodePtr {
    shape: obj => ShapePtr;
    parent: parent => NodePtr;
});

links!(PairPtr {
    leaf_a: a.leaf -> NodePtr;
    leaf_b: b.leaf -> NodePtr;
    next_on_a: a.next => PairPtr;
    next_on_b: b.next => PairPtr;
});

impl TreePtr {
    #[inline]
    pub fn leaves(self) -> SetPtr<Node> {
        // SAFETY: LIVE; this set holds leaves.
        unsafe { SetPtr::new(self.leaves.cast()) }
    }

    /// Streams its nodes and pairs into the cache, if they fit, before a walk jumps among them.
    pub fn prefetch_blocks(self) {
        const BLOCK_BYTES: usize = 32 << 10;
        const MOST_BLOCKS: usize = 256;
        // SAFETY: LIVE and BRIEF; the array holds that many addresses.
        let blocks = unsafe {
            std::slice::from_raw_parts(
                (*self.allocatedBuffers).arr,
                (*self.allocatedBuffers).num as usize,
            )
        };
        if (4..=MOST_BLOCKS).contains(&blocks.len()) {
            blocks.iter().for_each(|&block| prefetch_bytes(block, BLOCK_BYTES));
        }
    }

    /// Hangs `new` where `old` is. The links of `old` stay as they were.
    #[inline]
    pub fn replace(mut self, old: NodePtr, mut new: NodePtr) {
        new.parent = old.parent;
        match old.parent() {
            Some(parent) => parent.branches_mut()[parent.side_of(old)] = new,
            None => self.root = new.raw(),
        }
    }

    /// Notes in the tree of moving shapes that two leaves overlap.
    #[inline]
    pub fn link_pair(self, a: NodePtr, b: NodePtr) {
        debug_assert!(a.shape().is_some() && b.shape().is_some());
        // SAFETY: LIVE; both are leaves.
        unsafe { private::cprs_tree_link_pair(self.raw(), a.raw(), b.raw()) }
    }

    /// Stamps a leaf of the tree of moving shapes, and drops its pairs.
    #[inline]
    pub fn mark_moved(self, mut leaf: NodePtr) {
        debug_assert!(leaf.shape().is_some());
        // SAFETY: LIVE; it is a leaf.
        unsafe { private::cprs_tree_clear_pairs(self.raw(), leaf.raw()) };
        leaf.node.leaf.stamp = self.stamp;
    }
}

impl NodePtr {
    #[inline]
    pub fn bounds(self) -> Bb {
        Bb::from_c(self.bb)
    }

    /// `None` for a leaf.
    #[inline]
    pub fn children(self) -> Option<[NodePtr; 2]> {
        // SAFETY: LIVE; a node without a shape has two children.
        self.obj
            .is_null()
            .then(|| unsafe { [Ptr::new(self.node.children.a), Ptr::new(self.node.children.b)] })
    }

    /// The shape of a node that is known to be a leaf.
    #[inline]
    pub fn leaf_shape(self) -> ShapePtr {
        self.shape().expect("a leaf has a shape")
    }

    #[inline]
    fn branches_mut(self) -> Ptr<[NodePtr; 2]> {
        debug_assert!(self.shape().is_none());
        // SAFETY: LIVE; a fork holds two pointers to nodes there.
        unsafe { Ptr::new((&raw mut (*self.raw()).node.children).cast()) }
    }

    /// The children of a node that is known to be a fork, as every parent is.
    #[inline]
    pub fn branches(self) -> [NodePtr; 2] {
        *self.branches_mut()
    }

    #[inline]
    pub fn side_of(self, child: NodePtr) -> usize {
        usize::from(self.branches()[0] != child)
    }

    #[inline]
    pub fn other_child(self, child: NodePtr) -> NodePtr {
        self.branches_mut()[1 - self.side_of(child)]
    }

    /// Gives a fork other children.
    #[inline]
    pub fn adopt(self, children: [NodePtr; 2]) {
        *self.branches_mut() = children;
        children.into_iter().for_each(|mut child| child.parent = self.raw());
    }

    /// When this leaf last moved in its tree.
    #[inline]
    pub fn stamp(self) -> u32 {
        // SAFETY: any bits make a number.
        unsafe { self.node.leaf.stamp }
    }

    /// The newest pair of this leaf.
    #[inline]
    pub fn first_pair(self) -> Option<PairPtr> {
        // SAFETY: LIVE; a node with a shape is a leaf.
        self.shape().and_then(|_| unsafe { Ptr::nullable(self.node.leaf.pairs) })
    }

    /// The pairs of this leaf, newest first.
    #[inline]
    pub fn pairs(self) -> impl Iterator<Item = PairPtr> {
        successors(self.first_pair(), move |pair| {
            if pair.leaf_a() == self { pair.next_on_a() } else { pair.next_on_b() }
        })
    }
}

pub struct TreeWalk {
    region: Region,
    /// Nodes yet to visit, each with the fraction at which a segment enters it.
    pending: Vec<(NodePtr, f64)>,
}

impl TreeWalk {
    pub fn new(tree: TreePtr, region: Region) -> Self {
        let mut pending = Vec::new();
        if let Some(root) = tree.root() {
            pending.reserve(32);
            pending.push((root, f64::NEG_INFINITY));
        }
        Self { region, pending }
    }

    pub fn next_before(&mut self, exit: f64) -> Option<ShapePtr> {
        loop {
            let (node, entry) = self.pending.pop()?;
            let reached = match self.region {
                Region::Box(bb) => node.bounds().intersects(bb),
                Region::Segment(..) => entry < exit,
            };
            if !reached {
                continue;
            }
            let Some(children) = node.children() else { return node.shape() };
            let [a, b] = children.map(|child| match self.region {
                Region::Box(_) => (child, 0.0),
                Region::Segment(start, end) => {
                    (child, child.bounds().segment_query(start, end).unwrap_or(f64::INFINITY))
                }
            });
            let a_first = matches!(self.region, Region::Box(_)) || a.1 < b.1;
            self.pending.extend(if a_first { [b, a] } else { [a, b] });
        }
    }
}
