//! The spatial indexes, to and from their images. Their shapes decide the order of collisions.

use std::ptr::null_mut;

use chipmunk_sys::private as c;

use super::image::{Image, IndexImage, Layout, LeafImage, PairImage};
use crate::raw::hash::HashPtr;
use crate::raw::index::Index;
use crate::raw::tree::{NodePtr, TreePtr};
use crate::raw::{Ptr, ShapePtr, WorldPtr};
use crate::space::{BroadPhase, CorePtr, SpaceView};

/// Children come after their parent, and the left subtree before the right.
fn nodes(tree: TreePtr) -> impl Iterator<Item = NodePtr> {
    let mut pending = Vec::from_iter(tree.root());
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        if let Some([left, right]) = node.children() {
            pending.extend([right, left]);
        }
        Some(node)
    })
}

fn slot_of(leaf: NodePtr) -> u32 {
    leaf.shape().map_or(0, |shape| shape.slot())
}

fn capture_tree(tree: TreePtr, pairs: &mut Vec<PairImage>) -> Layout {
    let right_parent = |node: &NodePtr| {
        node.parent().filter(|parent| parent.children().is_some_and(|[_, right]| right == *node))
    };
    tree.prefetch_blocks();
    let mut leaves = Vec::with_capacity(tree.leaves().0.entries as usize);
    for leaf in nodes(tree).filter(|node| node.shape().is_some()) {
        let (shape, joins) =
            (slot_of(leaf), std::iter::successors(Some(leaf), right_parent).count() as u32 - 1);
        leaves.push(LeafImage { shape, bb: leaf.bb, stamp: leaf.stamp(), joins });
        let own = leaf.pairs().filter(|pair| pair.leaf_b() == leaf);
        pairs.extend(
            own.map(|pair| PairImage { shapes: [slot_of(pair.leaf_a()), shape], hint: pair.id }),
        );
    }
    Layout::Tree { leaves }
}

fn capture_hash(hash: HashPtr) -> Layout {
    let mut entries = Vec::new();
    let lengths = (0..hash.numcells as usize).map(|slot| {
        let before = entries.len();
        entries.extend(
            hash.entries(slot).filter_map(|entry| entry.handle().shape()).map(|shape| shape.slot()),
        );
        (entries.len() - before) as u32
    });
    let lengths = lengths.collect();
    Layout::Hash {
        stamps: hash.handles().iter().map(|handle| handle.stamp).collect(),
        lengths,
        entries,
    }
}

pub fn capture(index: Index, pairs: &mut Vec<PairImage>) -> IndexImage {
    let order = index.shapes().into_iter().map(|shape| shape.slot()).collect();
    let (stamp, chains, layout) = match index {
        Index::Tree(tree) => (tree.stamp, tree.leaves().0.size, capture_tree(tree, pairs)),
        Index::Hash(hash) => (hash.stamp, hash.handles().0.size, capture_hash(hash)),
    };
    IndexImage { stamp, chains, order, layout }
}

/// Leaves the world with empty indexes of the image's kind and size.
pub fn clear(world: WorldPtr, image: &Image<'_>) {
    let wanted = image.settings.broad_phase;
    if SpaceView::at(CorePtr::of(world)).broad_phase() != wanted {
        world.replace_indexes(match wanted {
            BroadPhase::Tree => None,
            BroadPhase::SpatialHash { cell_size, cells } => Some((cell_size, cells)),
        });
    }
    for (index, image) in
        [world.static_index(), world.moving_index()].into_iter().zip(&image.indexes)
    {
        // SAFETY: LIVE. Both indexes are emptied, so no pair outlasts its leaves.
        unsafe {
            let set = match index {
                Index::Tree(tree) => {
                    c::cprs_tree_reset(tree.raw(), 2 * image.order.len());
                    tree.leaves().0
                }
                Index::Hash(hash) => {
                    c::cprs_hash_clear(hash.raw());
                    hash.handles().0
                }
            };
            c::cprs_set_reset(set.raw(), image.chains);
        }
    }
}

struct Builder {
    world: WorldPtr,
    /// The leaf or handle of each shape, by its slot.
    entries: Vec<*mut std::ffi::c_void>,
}

impl Builder {
    fn shape(&self, slot: u32) -> ShapePtr {
        self.world.shapes.expect(slot)
    }

    fn tree(&mut self, mut tree: TreePtr, leaves: &[LeafImage]) {
        let mut subtrees = Vec::new();
        for image in leaves {
            // SAFETY: LIVE. The image is sound, so each join finds a subtree, and one is left.
            unsafe {
                let mut leaf = Ptr::new(c::cprs_tree_new_node(tree.raw()));
                (leaf.obj, leaf.bb, leaf.parent) =
                    (self.shape(image.shape).raw().cast(), image.bb, null_mut());
                (leaf.node.leaf.stamp, leaf.node.leaf.pairs) = (image.stamp, null_mut());
                self.entries[image.shape as usize] = leaf.raw().cast();

                let lefts = subtrees.drain(subtrees.len() - image.joins as usize..).rev();
                let joined = lefts
                    .fold(leaf.raw(), |right, left| c::cprs_tree_join(tree.raw(), left, right));
                subtrees.push(joined);
            }
        }
        tree.root = subtrees.pop().unwrap_or(null_mut());
    }

    fn hash(
        &mut self,
        hash: HashPtr,
        order: &[u32],
        stamps: &[u32],
        lengths: &[u32],
        mut entries: &[u32],
    ) {
        // SAFETY: LIVE. The image is sound, so its table is no longer than C's, and holds only
        // shapes that have a handle here.
        unsafe {
            for (&slot, &stamp) in order.iter().zip(stamps) {
                let handle = c::cprs_hash_new_handle(hash.raw(), self.shape(slot).raw().cast());
                (*handle).stamp = stamp;
                self.entries[slot as usize] = handle.cast();
            }
            for (place, &length) in lengths.iter().enumerate() {
                let own;
                (own, entries) = entries.split_at(length as usize);
                own.iter().rev().for_each(|&slot| {
                    c::cprs_hash_prepend(hash.raw(), place, self.entries[slot as usize].cast())
                });
            }
        }
    }

    fn index(&mut self, index: Index, image: &IndexImage) {
        let set = match (index, &image.layout) {
            (Index::Tree(mut tree), Layout::Tree { leaves }) => {
                tree.stamp = image.stamp;
                self.tree(tree, leaves);
                tree.leaves().0
            }
            (Index::Hash(mut hash), Layout::Hash { stamps, lengths, entries }) => {
                hash.stamp = image.stamp;
                self.hash(hash, &image.order, stamps, lengths, entries);
                hash.handles().0
            }
            _ => unreachable!("the indexes of a sound image are of the kind in its settings"),
        };
        for &slot in image.order.iter().rev() {
            // SAFETY: LIVE; the shape has just been given its entry.
            unsafe {
                c::cprs_set_prepend(set.raw(), self.shape(slot).hashid, self.entries[slot as usize])
            };
        }
    }
}

/// Fills the indexes that [`clear`] left, once the shapes are in place.
pub fn restore(world: WorldPtr, image: &Image<'_>) {
    let mut builder = Builder { world, entries: vec![null_mut(); world.shapes.slots.len()] };
    builder.index(world.static_index(), &image.indexes[0]);
    builder.index(world.moving_index(), &image.indexes[1]);

    let Index::Tree(tree) = world.moving_index() else { return };
    for pair in image.pairs.iter().rev() {
        let [a, b] = pair.shapes.map(|slot| builder.entries[slot as usize].cast::<c::Node>());
        // SAFETY: LIVE; they are two leaves, and the new pair is the first of both.
        unsafe {
            c::cprs_tree_link_pair(tree.raw(), a, b);
            (*(*b).node.leaf.pairs).id = pair.hint;
        }
    }
}
