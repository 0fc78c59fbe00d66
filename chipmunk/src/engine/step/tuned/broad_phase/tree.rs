//! The stock step's trees, whose shape sets the solver's order, with memory asked for ahead and a
//! shortcut for crowds.

use chipmunk_sys::private as c;

use super::grid::Grid;
use super::{Candidate, SHAPES_AT_ONCE, hand_over};
use crate::engine::broad_phase::Tier;
use crate::engine::broad_phase::tree::{Node, TreesPtr};
use crate::engine::memory::ShapePtr;
use crate::engine::memory::prefetch::{look_ahead, prefetch};
use crate::engine::step::tuned::shapes;

/// A grid pays once there are this many leaves, and one in `MOVED_SHARE` has moved. The small
/// scenes of the tests must reach it too.
const FEWEST_FOR_GRID: usize = if cfg!(test) { 8 } else { 4096 };
const MOVED_SHARE: usize = 12;

#[derive(Default)]
pub struct TreeSearch {
    shapes: Vec<ShapePtr>,
    /// The slots of the leaves that have left their boxes.
    escaped: Vec<u32>,
    /// Right branches yet to be listed, each with the place at which its parent starts.
    branches: Vec<(Node, u32)>,
    neighbors: Vec<u32>,
    grid: Grid,
}

/// The slots that C has last listed of the moving tree.
///
/// # Safety
///
/// It has listed them, and lists no others while the result is in use.
unsafe fn listed<'a>(trees: TreesPtr) -> &'a mut [u32] {
    // SAFETY: LIVE; C has room for a number for each slot.
    unsafe { std::slice::from_raw_parts_mut(trees.listed, trees.moving.count as usize) }
}

impl TreeSearch {
    /// Hands over the pairs to be tested, in C's order. No callback can change a tree, so the
    /// search may run ahead of them.
    pub fn run(&mut self, mut trees: TreesPtr, mut take: impl FnMut(&mut [Candidate])) {
        if trees.moving.count == 0 {
            return;
        }
        let moving = trees.tree(Tier::Moving).raw();
        // SAFETY: LIVE; each list is made before it is used, and nothing else makes one in a step.
        let slots = unsafe {
            c::cprs_trees_begin(trees.raw());
            c::cprs_tree_list_as_chained(trees.raw(), moving);
            self.follow_bodies(trees, listed(trees));
            self.escaped
                .iter()
                .for_each(|&slot| _ = c::cprs_tree_update(trees.raw(), moving, slot));
            listed(trees)
        };
        let is_crowded =
            slots.len() >= FEWEST_FOR_GRID && self.escaped.len() * MOVED_SHARE >= slots.len();
        let has_grid = is_crowded && self.build_grid(trees, slots);
        // SAFETY: as above.
        let slots: &[u32] = unsafe {
            if !is_crowded {
                c::cprs_tree_list_in_order(trees.raw(), moving);
            }
            listed(trees)
        };

        for (run, first) in slots.chunks(SHAPES_AT_ONCE).zip((0..).step_by(SHAPES_AT_ONCE)) {
            if has_grid {
                (first..first + run.len()).for_each(|place| self.search_grid(trees, slots, place));
            } else {
                // SAFETY: LIVE; they are leaves of the moving tree.
                unsafe {
                    c::cprs_tree_find_candidates(trees.raw(), run.as_ptr(), run.len() as u32)
                };
            }
            hand_over(trees, &mut take);
        }
        trees.stamp += 1;
    }

    /// Updates every shape, and notes those that have left their padded boxes.
    fn follow_bodies(&mut self, trees: TreesPtr, slots: &[u32]) {
        self.shapes.clear();
        self.shapes.extend(slots.iter().filter_map(|&slot| trees.shape(slot)));
        self.escaped.resize(slots.len(), 0);
        let mut escaped = 0;
        for (index, (&slot, &shape)) in slots.iter().zip(&self.shapes).enumerate() {
            look_ahead(&self.shapes, index, shapes::prefetch_outline, shapes::prefetch_placement);
            self.escaped[escaped] = slot;
            escaped += usize::from(
                !trees.bounds(Node::leaf(slot)).contains_bb(shapes::follow_body(shape)),
            );
        }
        self.escaped.truncate(escaped);
    }

    /// Lists the leaves from left to right, and tells whether they suit a grid.
    fn build_grid(&mut self, trees: TreesPtr, slots: &mut [u32]) -> bool {
        let Some(root) = trees.root(Tier::Moving) else { return false };
        let Grid { boxes, node_starts, .. } = &mut self.grid;
        boxes.clear();
        node_starts.clear();
        self.branches.push((root, 0));
        while let Some((mut node, start)) = self.branches.pop() {
            while let Some([left, right]) = trees.children(node) {
                prefetch(&*trees.node(right));
                self.branches.push((right, boxes.len() as u32));
                node = left;
            }
            slots[boxes.len()] = node.slot();
            boxes.push(trees.bounds(node));
            node_starts.push(start);
        }
        self.grid.build(trees.bounds(root))
    }

    fn search_grid(&mut self, trees: TreesPtr, slots: &[u32], place: usize) {
        let (slot, found) = (slots[place], &mut self.neighbors);
        let has_moved = trees.node(Node::leaf(slot)).stamp == trees.stamp;
        if !(has_moved && self.grid.neighbors(place as u32, found)) {
            // SAFETY: LIVE; it is a leaf of the moving tree.
            return unsafe { c::cprs_tree_find_candidates(trees.raw(), &raw const slot, 1) };
        }
        let earlier = found.iter().filter(|&&other| (other as usize) < place).count() as u32;
        found.iter_mut().for_each(|other| *other = slots[*other as usize]);
        let (first, count) = (found.as_ptr(), found.len() as u32);
        // SAFETY: LIVE; they are leaves of the moving tree.
        unsafe { c::cprs_tree_find_candidates_among(trees.raw(), slot, first, earlier, count) }
    }
}
