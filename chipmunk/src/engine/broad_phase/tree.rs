//! The two bounding box trees, whose code is in `chipmunk-sys/c/tree.c`.

use std::iter::successors;

use chipmunk_sys::private::{
    self as c, CPRS_NONE, cprsLeaf, cprsNode, cprsPair, cprsTree, cprsTrees,
};

use super::region::{Region, Tier};
use crate::engine::memory::{Ptr, ShapePtr, bits};
use crate::math::Bb;

pub type TreesPtr = Ptr<cprsTrees>;

/// A node or a slot, where C has a number for none.
#[inline]
pub fn some(index: u32) -> Option<u32> {
    (index != CPRS_NONE).then_some(index)
}

/// The leaf of a shape's slot, or the internal node whose left subtree ends with that leaf.
#[derive(Clone, Copy, PartialEq)]
pub struct Node(pub u32);

impl Node {
    #[inline]
    pub fn leaf(slot: u32) -> Self {
        Self(2 * slot)
    }

    #[inline]
    pub fn after(slot: u32) -> Self {
        Self(2 * slot + 1)
    }

    #[inline]
    pub fn slot(self) -> u32 {
        self.0 / 2
    }

    #[inline]
    pub fn is_leaf(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl TreesPtr {
    #[inline]
    pub fn tree(self, tier: Tier) -> Ptr<cprsTree> {
        // SAFETY: LIVE; a field of the trees.
        unsafe {
            Ptr::new(match tier {
                Tier::Resting => &raw mut (*self.raw()).resting,
                Tier::Moving => &raw mut (*self.raw()).moving,
            })
        }
    }

    #[inline]
    pub fn root(self, tier: Tier) -> Option<Node> {
        some(self.tree(tier).root).map(Node)
    }

    #[inline]
    pub fn node(self, node: Node) -> Ptr<cprsNode> {
        assert!(node.slot() < self.slots);
        // SAFETY: LIVE; there are two nodes for each slot.
        unsafe { Ptr::new(self.nodes.add(node.0 as usize)) }
    }

    #[inline]
    pub fn leaf(self, slot: u32) -> Ptr<cprsLeaf> {
        assert!(slot < self.slots);
        // SAFETY: LIVE; there is one for each slot.
        unsafe { Ptr::new(self.leaves.add(slot as usize)) }
    }

    #[inline]
    pub fn bounds(self, node: Node) -> Bb {
        Bb::from_c(self.node(node).bb)
    }

    /// `None` for a leaf, and for an internal node that is not in use.
    #[inline]
    pub fn children(self, node: Node) -> Option<[Node; 2]> {
        // SAFETY: an internal node holds two numbers.
        let children = (!node.is_leaf()).then(|| unsafe { self.node(node).link.children })?;
        some(children[0]).map(|_| children.map(Node))
    }

    /// `None` unless the slot is in a tree.
    #[inline]
    pub fn shape(self, slot: u32) -> Option<ShapePtr> {
        // SAFETY: LIVE; a leaf holds a shape, or null.
        unsafe { Ptr::nullable(self.node(Node::leaf(slot)).link.shape) }
    }

    /// The slots of a tree's shapes, in C's order.
    pub fn chained(self, tier: Tier) -> impl Iterator<Item = u32> {
        let tree = self.tree(tier);
        // SAFETY: LIVE; the tree has a bit for each chain.
        let words = (0..tree.chain_count.div_ceil(64))
            .map(move |word| unsafe { *tree.occupied.add(word as usize) });
        bits::ones(words).flat_map(move |chain| {
            successors(self.first_in_chain(tier, chain), move |&slot| {
                some(self.leaf(slot).next_in_chain)
            })
        })
    }

    /// Shows each leaf's shape whose padded box meets a region. `pending` is spare memory.
    pub fn visit_near(
        self,
        tier: Tier,
        region: Bb,
        pending: &mut Vec<Node>,
        mut visit: impl FnMut(ShapePtr),
    ) {
        pending.extend(self.root(tier));
        while let Some(node) = pending.pop() {
            if self.bounds(node).intersects(region) {
                match self.children(node) {
                    Some(children) => pending.extend(children),
                    None => self.shape(node.slot()).into_iter().for_each(&mut visit),
                }
            }
        }
    }

    pub fn chain_of(self, tier: Tier, shape: ShapePtr) -> u32 {
        (shape.hashid % u64::from(self.tree(tier).chain_count)) as u32
    }

    pub fn first_in_chain(self, tier: Tier, chain: u32) -> Option<u32> {
        let tree = self.tree(tier);
        assert!(chain < tree.chain_count);
        // SAFETY: LIVE; it has that many chains.
        some(unsafe { *tree.chains.add(chain as usize) })
    }

    pub fn set_first_in_chain(self, tier: Tier, chain: u32, slot: Option<u32>) {
        assert!(chain < self.tree(tier).chain_count);
        // SAFETY: LIVE; it has that many chains.
        unsafe { c::cprs_tree_set_chain(self.tree(tier).raw(), chain, slot.unwrap_or(CPRS_NONE)) }
    }

    /// Leaves them all empty.
    pub fn set_chain_count(self, tier: Tier, chains: u32) {
        assert!(chains > 0);
        // SAFETY: LIVE.
        unsafe { c::cprs_tree_set_chain_count(self.tree(tier).raw(), chains) }
    }

    /// The pairs that a leaf offers, the oldest first.
    pub fn pairs(self, slot: u32) -> impl DoubleEndedIterator<Item = cprsPair> {
        let leaf = self.leaf(slot);
        // SAFETY: LIVE; it has that many.
        let all = (0..leaf.pair_count as usize).map(move |index| unsafe { *leaf.pairs.add(index) });
        all.filter(move |pair| self.node(Node::leaf(pair.other)).stamp == pair.stamp)
    }

    /// Both leaves must have their stamps.
    pub fn link_pair(self, owner: u32, other: u32, gjk_cache: u32) {
        assert!(owner.max(other) < self.slots);
        // SAFETY: LIVE; both slots exist.
        unsafe { c::cprs_tree_link_pair(self.raw(), owner, other, gjk_cache) }
    }

    /// For a copy: gives an internal node its box and its children.
    pub fn adopt(self, node: Node, bounds: Bb, children: [Node; 2]) {
        let mut own = self.node(node);
        (own.bb, own.link.children) = (bounds.to_c(), children.map(|child| child.0));
        children.into_iter().for_each(|child| self.node(child).parent = node.0);
    }

    pub fn set_root(self, tier: Tier, root: Option<Node>, leaves: u32) {
        let mut tree = self.tree(tier);
        (tree.root, tree.count) = (root.map_or(CPRS_NONE, |root| root.0), leaves);
        root.into_iter().for_each(|root| self.node(root).parent = CPRS_NONE);
    }

    /// For a copy: forgets what a slot held, without mending the tree.
    pub fn vacate(self, slot: u32) {
        self.node(Node::leaf(slot)).link.shape = std::ptr::null_mut();
        self.node(Node::after(slot)).link.children = [CPRS_NONE; 2];
        self.leaf(slot).pair_count = 0;
    }

    /// For a snapshot: replaces a leaf's pairs with ones whose slots all exist.
    pub fn set_pairs(self, slot: u32, pairs: &[cprsPair]) {
        let mut leaf = self.leaf(slot);
        leaf.pair_count = pairs.len() as u32;
        // SAFETY: LIVE; C's allocator made the leaf's memory, which is then long enough.
        unsafe {
            if leaf.pair_count > leaf.pair_room {
                leaf.pairs =
                    c::cprs_resize(leaf.pairs.cast(), pairs.len(), size_of::<cprsPair>()).cast();
                leaf.pair_room = leaf.pair_count;
            }
            pairs.iter().enumerate().for_each(|(index, &pair)| leaf.pairs.add(index).write(pair));
        }
    }

    pub fn mark(self, slot: u32) {
        assert!(slot < self.slots);
        // SAFETY: LIVE; the slot exists.
        unsafe { c::cprs_trees_mark(self.raw(), slot) }
    }

    /// Unmarks the slots that are marked, and returns them.
    pub fn take_marks(mut self) -> Vec<u32> {
        let count = std::mem::take(&mut self.marked_count) as usize;
        // SAFETY: LIVE; C has listed that many.
        let slots: Vec<_> = (0..count).map(|index| unsafe { *self.marked.add(index) }).collect();
        slots.iter().for_each(|&slot| self.leaf(slot).is_marked = false);
        slots
    }

    pub fn reserve(self, slots: usize) {
        // SAFETY: LIVE.
        unsafe { c::cprs_trees_reserve(self.raw(), slots as u32) }
    }

    /// Sorts the leaves of both into balanced trees.
    pub fn rebuild(self) {
        // SAFETY: LIVE.
        Tier::BOTH
            .into_iter()
            .for_each(|tier| unsafe { c::cprs_tree_rebuild(self.raw(), self.tree(tier).raw()) });
    }

    /// Frees all their memory, and leaves them empty.
    pub fn reset(mut self) {
        let stay_balanced = self.stay_balanced;
        // SAFETY: LIVE; nothing points into them.
        unsafe {
            c::cprs_trees_free(self.raw());
            c::cprs_trees_init(self.raw());
        }
        self.stay_balanced = stay_balanced;
    }
}

pub struct TreeWalk {
    trees: TreesPtr,
    region: Region,
    /// Nodes yet to visit, each with the fraction at which a segment or a sweep enters it.
    pub pending: Vec<(Node, f64)>,
}

impl TreeWalk {
    pub fn new(trees: TreesPtr, tier: Tier, region: Region, mut pending: Vec<(Node, f64)>) -> Self {
        pending.clear();
        if let Some(root) = trees.root(tier) {
            pending.reserve(32);
            pending.push((root, f64::NEG_INFINITY));
        }
        Self { trees, region, pending }
    }

    pub fn next_before(&mut self, exit: f64) -> Option<ShapePtr> {
        let trees = self.trees;
        loop {
            let (node, entry) = self.pending.pop()?;
            let reached = match self.region {
                Region::Box(bb) => trees.bounds(node).intersects(bb),
                Region::Segment(..) | Region::Swath(_) => entry < exit,
                Region::Sweep(_) => entry <= exit,
            };
            if !reached {
                continue;
            }
            let Some(children) = trees.children(node) else { return trees.shape(node.slot()) };
            let [a, b] = children.map(|child| match self.region {
                Region::Box(_) => (child, 0.0),
                Region::Swath(ray) => (child, ray.entry_into(trees.bounds(child))),
                Region::Segment(start, end) => {
                    (child, trees.bounds(child).segment_query(start, end).unwrap_or(f64::INFINITY))
                }
                Region::Sweep(swept) => {
                    (child, swept.window(trees.bounds(child)).map_or(f64::INFINITY, |it| it[0]))
                }
            });
            let a_first = matches!(self.region, Region::Box(_)) || a.1 < b.1;
            self.pending.extend(if a_first { [b, a] } else { [a, b] });
        }
    }
}
