//! The spatial indexes, to and from their images. Their shapes decide the order of collisions.

use std::ptr::null_mut;

use chipmunk_sys::private::{self as c, CPRS_NONE};

use crate::data::BroadPhase;
use crate::engine::broad_phase::Tier;
use crate::engine::broad_phase::hash::HashPtr;
use crate::engine::broad_phase::tree::{Node, TreesPtr};
use crate::engine::memory::WorldPtr;
use crate::image::{IndexImage, Layout, LeafImage, PairImage};

fn capture_tree(trees: TreesPtr, tier: Tier, pairs: &mut Vec<PairImage>) -> Layout {
    let mut leaves = Vec::with_capacity(trees.tree(tier).count as usize);
    // Each with the number of subtrees that end where it does.
    let mut pending = Vec::from_iter(trees.root(tier).map(|root| (root, 0)));
    while let Some((mut node, mut joins)) = pending.pop() {
        while let Some([left, right]) = trees.children(node) {
            pending.push((right, joins + 1));
            (node, joins) = (left, 0);
        }
        let (shape, leaf) = (node.slot(), trees.node(node));
        leaves.push(LeafImage { shape, bb: leaf.bb, stamp: leaf.stamp, joins });
        let own = trees.pairs(shape).rev();
        pairs.extend(
            own.map(|pair| PairImage { shapes: [pair.other, shape], gjk_cache: pair.gjk_cache }),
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

pub fn capture(world: WorldPtr, tier: Tier, pairs: &mut Vec<PairImage>) -> IndexImage {
    let trees = world.trees();
    match world.hash(tier) {
        Some(hash) => IndexImage {
            stamp: hash.stamp,
            chains: hash.handles().0.size,
            order: hash.shapes().map(|shape| shape.slot()).collect(),
            layout: capture_hash(hash),
        },
        None => IndexImage {
            // As in C, the moving tree stamps the leaves of both.
            stamp: if tier == Tier::Moving { trees.stamp } else { 0 },
            chains: trees.tree(tier).chain_count,
            order: trees.chained(tier).collect(),
            layout: capture_tree(trees, tier, pairs),
        },
    }
}

/// Leaves the world with empty indexes of the images' kind and size.
pub fn clear(world: WorldPtr, kind: BroadPhase, images: &[IndexImage; 2]) {
    if world.broad_phase() != kind {
        world.replace_indexes(kind);
    }
    let trees = world.trees();
    (0..trees.slots).for_each(|slot| trees.vacate(slot));
    for (tier, image) in Tier::BOTH.into_iter().zip(images) {
        match world.hash(tier) {
            // SAFETY: LIVE; the set is emptied with the table.
            Some(hash) => unsafe {
                c::cprs_hash_clear(hash.raw());
                c::cprs_set_reset(hash.handles().0.raw(), image.chains);
            },
            None => trees.set_chain_count(tier, image.chains),
        }
    }
}

fn restore_tree(world: WorldPtr, tier: Tier, order: &[u32], leaves: &[LeafImage]) {
    let mut trees = world.trees();
    // Each with the slot of its last leaf.
    let mut subtrees: Vec<(Node, u32)> = Vec::new();
    for &LeafImage { shape, bb, stamp, joins } in leaves {
        let mut leaf = trees.node(Node::leaf(shape));
        (leaf.bb, leaf.stamp, leaf.link.shape) = (bb, stamp, world.shapes.expect(shape).raw());
        if stamp > trees.stamp {
            trees.last_stamp = 0;
        }
        let lefts = subtrees.drain(subtrees.len() - joins as usize..).rev();
        let joined = lefts.fold(Node::leaf(shape), |right, (left, last)| {
            let bounds = trees.bounds(left).merge(trees.bounds(right));
            trees.adopt(Node::after(last), bounds, [left, right]);
            Node::after(last)
        });
        subtrees.push((joined, shape));
    }
    trees.set_root(tier, subtrees.pop().map(|(root, _)| root), order.len() as u32);
    for &slot in order.iter().rev() {
        let shape = world.shapes.expect(slot);
        let chain = trees.chain_of(tier, shape);
        shape.extra().tier = tier;
        trees.leaf(slot).next_in_chain = trees.first_in_chain(tier, chain).unwrap_or(CPRS_NONE);
        trees.set_first_in_chain(tier, chain, Some(slot));
    }
}

fn restore_hash(world: WorldPtr, tier: Tier, mut hash: HashPtr, image: &IndexImage) {
    let Layout::Hash { stamps, lengths, entries } = &image.layout else { return };
    let (mut handles, mut entries) = (vec![null_mut(); world.shapes.slots.len()], &entries[..]);
    hash.stamp = image.stamp;
    // SAFETY: LIVE. The image is sound, so its table is no longer than C's, and holds only shapes
    // that have a handle here.
    unsafe {
        for (&slot, &stamp) in image.order.iter().zip(stamps).rev() {
            let shape = world.shapes.expect(slot);
            let handle = c::cprs_hash_new_handle(hash.raw(), shape.raw().cast());
            ((*handle).stamp, handles[slot as usize], shape.extra().tier) = (stamp, handle, tier);
            c::cprs_set_prepend(hash.handles().0.raw(), shape.hashid, handle.cast());
        }
        for (place, &length) in lengths.iter().enumerate() {
            let own;
            (own, entries) = entries.split_at(length as usize);
            own.iter()
                .rev()
                .for_each(|&slot| c::cprs_hash_prepend(hash.raw(), place, handles[slot as usize]));
        }
    }
}

/// Fills the indexes that [`clear`] left, once the shapes are in place.
pub fn restore(world: WorldPtr, images: &[IndexImage; 2], pairs: &[PairImage]) {
    let mut trees = world.trees();
    if !world.shared.uses_hash {
        trees.reserve(world.shapes.slots.len());
        (trees.stamp, trees.last_stamp) = (images[1].stamp, u32::MAX);
    }
    for (tier, image) in Tier::BOTH.into_iter().zip(images) {
        match (world.hash(tier), &image.layout) {
            (Some(hash), _) => restore_hash(world, tier, hash, image),
            (None, Layout::Tree { leaves }) => restore_tree(world, tier, &image.order, leaves),
            (None, Layout::Hash { .. }) => {
                unreachable!("a sound image has indexes of its own kind")
            }
        }
    }
    for &PairImage { shapes: [other, owner], gjk_cache } in pairs.iter().rev() {
        trees.link_pair(owner, other, gjk_cache);
    }
}
