//! The broad phase: C's own tree, grown the same way, since its shape sets the solver's order.

mod moves;
mod pairs;

pub use self::pairs::Offer;
use self::pairs::PairFinder;
use super::shapes;
use crate::math::Bb;
use crate::raw::tree::{NodePtr, TreePtr};
use crate::space::step::cache::{look_ahead, looking_ahead, prefetch};

/// How many leaves go to the narrow phase at a time: enough to fill lanes, and to stay in cache.
const LEAVES_AT_ONCE: usize = 64;

#[derive(Default)]
pub struct Sweep {
    leaves: Vec<NodePtr>,
    pending: Vec<NodePtr>,
    pairs: PairFinder,
}

/// As [`Bb::intersects`], but without branches to mispredict.
#[inline]
pub fn overlap(a: Bb, b: Bb) -> bool {
    (a.l <= b.r) & (a.b <= b.t) & (b.l <= a.r) & (b.b <= a.t)
}

impl Sweep {
    /// Updates every shape, and moves the leaves of those that have left their padded boxes.
    pub fn refresh(&mut self, tree: TreePtr) {
        let leaves = &mut self.leaves;
        leaves.clear();
        tree.leaves().iter().for_each(|leaf| {
            prefetch(&*leaf);
            leaves.push(leaf);
        });

        let mut escaped = 0;
        for index in 0..leaves.len() {
            look_ahead(
                leaves,
                index,
                |leaf| shapes::prefetch_outline(leaf.leaf_shape()),
                |leaf| shapes::prefetch_placement(leaf.leaf_shape()),
            );
            let leaf = leaves[index];
            leaves[escaped] = leaf;
            escaped +=
                usize::from(moves::has_escaped(leaf, shapes::follow_body(leaf.leaf_shape())));
        }
        let near = |leaf: NodePtr| leaf.parent().into_iter().for_each(|parent| prefetch(&*parent));
        for leaf in looking_ahead(&leaves[..escaped], |leaf| prefetch(&*leaf), near) {
            moves::relocate(tree, leaf);
        }
    }

    /// Hands over the pairs to be tested, in C's order. No callback can change a tree, so the
    /// walk may run ahead of them.
    pub fn offer_pairs(
        &mut self,
        mut tree: TreePtr,
        resting: TreePtr,
        mut take: impl FnMut(&mut [Offer]),
    ) {
        let Some(root) = tree.root() else { return };
        self.leaves.clear();
        visit(root, &mut self.pending, |_| true, |leaf| self.leaves.push(leaf));
        for leaves in self.leaves.chunks(LEAVES_AT_ONCE) {
            take(self.pairs.offers_of(leaves, tree, resting));
        }
        tree.stamp = tree.stamp.wrapping_add(1);
    }
}

/// Goes through the leaves under `node` from left to right, entering only nodes that are `wanted`.
#[inline]
fn visit(
    mut node: NodePtr,
    pending: &mut Vec<NodePtr>,
    wanted: impl Fn(NodePtr) -> bool,
    mut found: impl FnMut(NodePtr),
) {
    loop {
        if wanted(node) {
            if let Some([left, right]) = node.children() {
                prefetch(&*right);
                pending.push(right);
                node = left;
                continue;
            }
            found(node);
        }
        let Some(next) = pending.pop() else { return };
        node = next;
    }
}
