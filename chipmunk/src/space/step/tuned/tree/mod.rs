//! The broad phase: C's own tree, grown the same way, since its shape sets the solver's order.

mod grid;
mod moves;
mod pairs;

use self::grid::Grid;
pub use self::pairs::Offer;
use self::pairs::{PairFinder, Run};
use super::shapes;
use crate::raw::cache::{look_ahead, looking_ahead, prefetch};
use crate::raw::tree::{NodePtr, TreePtr};

/// How many leaves go to the narrow phase at a time: enough to fill lanes, and to stay in cache.
const LEAVES_AT_ONCE: usize = 64;

/// A grid pays once there are this many leaves, and one in `MOVED_SHARE` has moved. The small
/// scenes of the tests must reach it too.
const FEWEST_FOR_GRID: usize = if cfg!(test) { 8 } else { 4096 };
const MOVED_SHARE: usize = 12;

#[derive(Default)]
pub struct Sweep {
    leaves: Vec<NodePtr>,
    pending: Vec<NodePtr>,
    /// Right branches yet to be listed, each with the place at which its fork starts.
    branches: Vec<(NodePtr, u32)>,
    moved: usize,
    grid: Grid,
    pairs: PairFinder,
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
        self.moved = escaped;
    }

    /// Lists the leaves from left to right, with what the grid needs to know of each.
    fn list_for_grid(&mut self, root: NodePtr) {
        let Grid { boxes, fork_starts, .. } = &mut self.grid;
        boxes.clear();
        fork_starts.clear();
        self.branches.push((root, 0));
        while let Some((mut node, fork_start)) = self.branches.pop() {
            while let Some([left, right]) = node.children() {
                prefetch(&*right);
                self.branches.push((right, boxes.len() as u32));
                node = left;
            }
            self.leaves.push(node);
            boxes.push(node.bounds());
            fork_starts.push(fork_start);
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
        let count = self.leaves.len();
        self.leaves.clear();
        let grid = if count >= FEWEST_FOR_GRID && self.moved * MOVED_SHARE >= count {
            self.list_for_grid(root);
            self.grid.build(root.bounds()).then_some(&self.grid)
        } else {
            visit(root, &mut self.pending, |_| true, |leaf| self.leaves.push(leaf));
            None
        };
        for first in (0..self.leaves.len()).step_by(LEAVES_AT_ONCE) {
            take(self.pairs.offers_of(Run { all: &self.leaves, first, tree, resting, grid }));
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
