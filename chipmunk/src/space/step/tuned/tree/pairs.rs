//! Finding the pairs that a run of leaves offers to the narrow phase.

use std::hint::select_unpredictable;

use super::grid::Grid;
use super::{LEAVES_AT_ONCE, visit};
use crate::raw::ShapePtr;
use crate::raw::cache::prefetch;
use crate::raw::tree::{NodePtr, PairPtr, TreePtr};

/// Two shapes whose padded boxes overlap.
#[derive(Clone, Copy)]
pub struct Offer {
    pub shapes: [ShapePtr; 2],
    /// Where the narrow phase keeps its notes. There is none if the leaf has just moved.
    pub pair: Option<PairPtr>,
}

/// A leaf and a pair that concern the leaf at the place `of` in the run.
#[derive(Clone, Copy)]
struct Partner {
    leaf: NodePtr,
    pair: Option<PairPtr>,
    of: u8,
}

/// The next [`LEAVES_AT_ONCE`] leaves, and where to look for their neighbours.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// The leaves of `tree` from left to right, among which the run starts at `first`.
    pub all: &'a [NodePtr],
    pub first: usize,
    pub tree: TreePtr,
    pub resting: TreePtr,
    pub grid: Option<&'a Grid>,
}

#[derive(Default)]
pub struct PairFinder {
    neighbors: Vec<u32>,
    pending: Vec<NodePtr>,
    /// Leaves that have not moved, each with the next pair in its list.
    cursors: Vec<Partner>,
    /// Those of any one leaf are in order.
    partners: Vec<Partner>,
    offers: Vec<Offer>,
}

impl PairFinder {
    pub fn offers_of(&mut self, run: Run<'_>) -> &mut [Offer] {
        let leaves = &run.all[run.first..run.all.len().min(run.first + LEAVES_AT_ONCE)];
        self.partners.clear();
        self.cursors.clear();
        // A search adds pairs that later leaves offer, but none that earlier ones do.
        for (&leaf, of) in leaves.iter().zip(0..) {
            if leaf.stamp() == run.tree.stamp {
                self.search(of, run);
            } else if let Some(pair) = leaf.first_pair() {
                prefetch(&*pair);
                self.cursors.push(Partner { leaf, pair: Some(pair), of });
            }
        }
        self.follow_lists();
        self.sort(leaves)
    }

    /// Finds the neighbours of a leaf that has moved. Of two leaves, the later offers the pair.
    fn search(&mut self, of: u8, Run { all, first, tree, resting, grid }: Run<'_>) {
        let place = first + usize::from(of);
        let (leaf, bounds) = (all[place], all[place].bounds());
        let near = |node: NodePtr| bounds.intersects(node.bounds());
        let mut meet = |other: NodePtr, is_later: bool| {
            if is_later {
                return tree.link_pair(leaf, other);
            }
            if other.stamp() < leaf.stamp() {
                tree.link_pair(other, leaf);
            }
            self.partners.push(Partner { leaf: other, pair: None, of });
        };
        if let Some(root) = resting.root() {
            visit(root, &mut self.pending, near, |other| meet(other, false));
        }
        if grid.is_some_and(|grid| grid.neighbors(place as u32, &mut self.neighbors)) {
            let others = self.neighbors.iter().map(|&other| other as usize);
            return others.for_each(|other| meet(all[other], other > place));
        }
        let mut node = leaf;
        while let Some(parent) = node.parent() {
            let sibling = parent.other_child(node);
            if near(sibling) {
                let is_later = parent.side_of(node) == 0;
                visit(sibling, &mut self.pending, near, |other| meet(other, is_later));
            }
            node = parent;
        }
    }

    /// Takes from each list the pairs in which its leaf comes second. All lists advance together,
    /// so that the processor waits for their links at the same time.
    fn follow_lists(&mut self) {
        let mut cursors = &mut self.cursors[..];
        while !cursors.is_empty() {
            let (start, mut taken, mut unfinished) = (self.partners.len(), 0, 0);
            self.partners.extend_from_slice(cursors);
            let partners = &mut self.partners[start..];
            for index in 0..cursors.len() {
                let Partner { leaf, pair: Some(pair), of } = cursors[index] else { continue };
                let is_second = pair.leaf_b() == leaf;
                let next = select_unpredictable(is_second, pair.next_on_b(), pair.next_on_a());
                prefetch(&*next.unwrap_or(pair));

                partners[taken] = Partner { leaf: pair.leaf_a(), pair: Some(pair), of };
                taken += usize::from(is_second);
                cursors[unfinished] = Partner { leaf, pair: next, of };
                unfinished += usize::from(next.is_some());
            }
            self.partners.truncate(start + taken);
            cursors = &mut cursors[..unfinished];
        }
    }

    fn sort(&mut self, leaves: &[NodePtr]) -> &mut [Offer] {
        let Some(any) = self.partners.first() else { return &mut [] };
        let count = self.partners.len();
        if self.offers.len() < count {
            self.offers.resize(count, Offer { shapes: [any.leaf.leaf_shape(); 2], pair: None });
        }

        let mut places = [0_u32; LEAVES_AT_ONCE];
        self.partners.iter().for_each(|partner| places[usize::from(partner.of)] += 1);
        places[..leaves.len()]
            .iter_mut()
            .fold(0, |start, place| start + std::mem::replace(place, start));
        for &Partner { leaf, pair, of } in &self.partners {
            let (own, other) = (leaves[usize::from(of)].leaf_shape(), leaf.leaf_shape());
            prefetch(&own.bb);
            prefetch(&other.bb);
            let shapes = if pair.is_some() { [other, own] } else { [own, other] };
            let place = &mut places[usize::from(of)];
            self.offers[*place as usize] = Offer { shapes, pair };
            *place += 1;
        }
        &mut self.offers[..count]
    }
}
