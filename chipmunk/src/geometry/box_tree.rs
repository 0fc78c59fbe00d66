//! A tree of boxes that is built at once, for searches until it is next built.

use crate::math::Bb;

/// Testing this many boxes in a row is no slower than going down to them.
const LEAF_SIZE: usize = 8;

/// It is implicit: the children of node `n` are `2n + 1` and `2n + 2`, with half its items each.
#[derive(Default)]
pub(crate) struct BoxTree {
    items: Vec<(Bb, u32)>,
    nodes: Vec<Bb>,
}

impl BoxTree {
    pub fn rebuild(&mut self, items: impl Iterator<Item = (Bb, u32)>) {
        self.items.clear();
        self.items.extend(items);
        let leaves = self.items.len().div_ceil(LEAF_SIZE).next_power_of_two();
        self.nodes.resize(2 * leaves, Bb::new(0.0, 0.0, 0.0, 0.0));
        split(&mut self.nodes, 0, &mut self.items);
    }

    /// Shows `visit` the number of each item whose box touches `bb`.
    pub fn search(&self, bb: Bb, mut visit: impl FnMut(u32)) {
        self.search_under(0, &self.items, bb, &mut visit);
    }

    fn search_under(&self, node: usize, items: &[(Bb, u32)], bb: Bb, visit: &mut impl FnMut(u32)) {
        if items.len() <= LEAF_SIZE {
            return items
                .iter()
                .filter(|item| item.0.intersects(bb))
                .for_each(|item| visit(item.1));
        }
        let (low, high) = items.split_at(items.len() / 2);
        for (child, half) in [(2 * node + 1, low), (2 * node + 2, high)] {
            if self.nodes[child].intersects(bb) {
                self.search_under(child, half, bb, visit);
            }
        }
    }
}

fn split(nodes: &mut [Bb], node: usize, items: &mut [(Bb, u32)]) {
    let Some(bounds) = items.iter().map(|item| item.0).reduce(Bb::merge) else { return };
    nodes[node] = bounds;
    if items.len() > LEAF_SIZE {
        let is_wide = bounds.width() > bounds.height();
        let place = |bb: Bb| if is_wide { bb.l + bb.r } else { bb.b + bb.t };
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| place(a.0).total_cmp(&place(b.0)));
        let (low, high) = items.split_at_mut(middle);
        split(nodes, 2 * node + 1, low);
        split(nodes, 2 * node + 2, high);
    }
}
