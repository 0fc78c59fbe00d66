//! Moving the leaves of shapes that have left their padded boxes.

use crate::math::{Bb, Vect, abs, max, min};
use crate::raw::bounds;
use crate::raw::tree::{NodePtr, TreePtr};

/// The share of its size, and the seconds of its travel, by which a leaf's box is padded. C
/// writes it as a `float`.
const PADDING: f64 = 0.1_f32 as f64;

/// Whether a leaf must move, now that its shape has this box.
#[inline]
pub fn has_escaped(leaf: NodePtr, bounds: Bb) -> bool {
    !leaf.bounds().contains_bb(Bb::from_c(bounds::tame_box(bounds.to_c())))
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
pub fn relocate(tree: TreePtr, mut leaf: NodePtr) {
    let shape = leaf.leaf_shape();
    let velocity = Vect::from_c(bounds::tame_velocity(shape.body().v));
    let bounds = padded(Bb::from_c(bounds::tame_box(shape.bb)), velocity);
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
        if bounds.contains_bb(fork.bounds()) {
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
        let (a, b) = (left.bounds(), right.bounds());
        node.bb = node.bounds().merge(bounds).to_c();
        let mut costs = [b.area() + a.merged_area(bounds), a.area() + b.merged_area(bounds)];
        if costs[0] == costs[1] {
            costs = [distance(a), distance(b)];
        }
        node = if costs[1] < costs[0] { right } else { left };
    }
    node
}
