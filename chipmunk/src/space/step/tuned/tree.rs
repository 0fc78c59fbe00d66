//! The broad phase: C's own tree, grown the same way, since its shape sets the solver's order.

use super::shapes;
use crate::math::{Bb, Vect, abs, max, min};
use crate::raw::tree::{NodePtr, PairPtr, TreePtr};
use crate::raw::{ShapePtr, bounds};

/// How many pairs go to the narrow phase at a time: enough to fill lanes, and to stay in cache.
const OFFERS_AT_ONCE: usize = 256;

/// The share of its size, and the seconds of its travel, by which a leaf's box is padded. C
/// writes it as a `float`.
const PADDING: f64 = 0.1_f32 as f64;

/// Two shapes whose padded boxes overlap.
#[derive(Clone, Copy)]
pub struct Offer {
    pub shapes: [ShapePtr; 2],
    /// Where the narrow phase keeps its notes. There is none if the second leaf has just moved.
    pub pair: Option<PairPtr>,
}

#[derive(Default)]
pub struct Sweep {
    leaves: Vec<NodePtr>,
    pending: Vec<NodePtr>,
    offers: Vec<Offer>,
}

/// As [`Bb::intersects`], but without branches to mispredict.
#[inline]
pub fn overlap(a: Bb, b: Bb) -> bool {
    (a.l <= b.r) & (a.b <= b.t) & (b.l <= a.r) & (b.b <= a.t)
}

#[inline]
fn encloses(outer: Bb, inner: Bb) -> bool {
    (outer.l <= inner.l) & (outer.b <= inner.b) & (inner.r <= outer.r) & (inner.t <= outer.t)
}

impl Sweep {
    /// Updates every shape, and moves the leaves of those that have left their padded boxes.
    pub fn refresh(&mut self, tree: TreePtr) {
        self.leaves.clear();
        tree.leaves().iter().for_each(|leaf| {
            let bounds = bounds::tame_box(shapes::follow_body(leaf.leaf_shape()).to_c());
            if !encloses(leaf.bounds(), Bb::from_c(bounds)) {
                self.leaves.push(leaf);
            }
        });
        for &leaf in &self.leaves {
            let shape = leaf.leaf_shape();
            let bounds = Bb::from_c(bounds::tame_box(shape.bb));
            let velocity = Vect::from_c(bounds::tame_velocity(shape.body().v));
            relocate(tree, leaf, padded(bounds, velocity));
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
        self.list_leaves(root);
        for index in 0..self.leaves.len() {
            let leaf = self.leaves[index];
            if leaf.stamp() == tree.stamp {
                self.pair_afresh(tree, resting, leaf);
            } else {
                let shape = leaf.leaf_shape();
                for pair in leaf.pairs().filter(|pair| pair.leaf_b() == leaf) {
                    let shapes = [pair.leaf_a().leaf_shape(), shape];
                    self.offers.push(Offer { shapes, pair: Some(pair) });
                }
            }
            if self.offers.len() >= OFFERS_AT_ONCE {
                take(&mut self.offers);
                self.offers.clear();
            }
        }
        take(&mut self.offers);
        self.offers.clear();
        tree.stamp = tree.stamp.wrapping_add(1);
    }

    fn list_leaves(&mut self, root: NodePtr) {
        self.leaves.clear();
        visit(root, &mut self.pending, |_| true, |leaf| self.leaves.push(leaf));
    }

    /// Finds the neighbours of a leaf that has moved. Of two leaves, the later one offers the pair.
    fn pair_afresh(&mut self, tree: TreePtr, resting: TreePtr, leaf: NodePtr) {
        let bounds = leaf.bounds();
        let mut search = |subtree: NodePtr, is_later: bool| {
            let near = |node: NodePtr| overlap(bounds, node.bounds());
            visit(subtree, &mut self.pending, near, |other| {
                if is_later {
                    return tree.link_pair(leaf, other);
                }
                if other.stamp() < leaf.stamp() {
                    tree.link_pair(other, leaf);
                }
                self.offers
                    .push(Offer { shapes: [leaf.leaf_shape(), other.leaf_shape()], pair: None });
            });
        };
        if let Some(root) = resting.root() {
            search(root, false);
        }
        let mut node = leaf;
        while let Some(parent) = node.parent() {
            let sibling = parent.other_child(node);
            if overlap(bounds, sibling.bounds()) {
                search(sibling, parent.side_of(node) == 0);
            }
            node = parent;
        }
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

fn padded(bounds: Bb, velocity: Vect) -> Bb {
    let (x, y) = (bounds.width() * PADDING, bounds.height() * PADDING);
    let travel = velocity * PADDING;
    Bb {
        l: bounds.l + min(-x, travel.x),
        b: bounds.b + min(-y, travel.y),
        r: bounds.r + max(x, travel.x),
        t: bounds.t + max(y, travel.y),
    }
}

/// Gives a leaf a new box, and the place in the tree that goes with it. Its parent moves along.
fn relocate(tree: TreePtr, mut leaf: NodePtr, bounds: Bb) {
    leaf.bb = bounds.to_c();
    if let Some(mut fork) = leaf.parent() {
        tree.replace(fork, fork.other_child(leaf));
        shrink(fork.parent());

        let neighbor = make_way(tree.root().expect("the other child is left"), bounds);
        tree.replace(neighbor, fork);
        fork.adopt([leaf, neighbor]);
        fork.bb = bounds.merge(neighbor.bounds()).to_c();
    }
    tree.mark_moved(leaf);
}

/// Every fork's box is just that of its children, so above one that stays, all do.
fn shrink(mut next: Option<NodePtr>) {
    while let Some(mut fork) = next {
        let [left, right] = fork.branches();
        let bounds = left.bounds().merge(right.bounds());
        if encloses(bounds, fork.bounds()) {
            return;
        }
        fork.bb = bounds.to_c();
        next = fork.parent();
    }
}

/// Finds the leaf beside which a box adds the least area, and widens the forks on the way there.
fn make_way(mut node: NodePtr, bounds: Bb) -> NodePtr {
    let distance =
        |to: Bb| abs(to.l + to.r - bounds.l - bounds.r) + abs(to.b + to.t - bounds.b - bounds.t);
    while let Some([left, right]) = node.children() {
        node.bb = node.bounds().merge(bounds).to_c();
        let (a, b) = (left.bounds(), right.bounds());
        let mut costs = [b.area() + a.merged_area(bounds), a.area() + b.merged_area(bounds)];
        if costs[0] == costs[1] {
            costs = [distance(a), distance(b)];
        }
        node = if costs[1] < costs[0] { right } else { left };
    }
    node
}
