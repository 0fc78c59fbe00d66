//! Reading what is marked into records, each with its hash.
//!
//! A hash covers what decides the future and no more. So it names an arbiter by its shapes and a
//! buffer by its age, not by their slots, and it leaves out the stamps of the trees.

use chipmunk_sys as sys;

use super::records::{
    ArbiterRecord, BodyRecord, ConstraintRecord, InSlot, Leaf, LeafRecord, Link, ShapeRecord,
    Standing,
};
use super::{ArenaSize, FrozenWorld, Indexes};
use crate::engine::broad_phase::Tier;
use crate::engine::broad_phase::tree::Node;
use crate::engine::contacts::arbiters::pair_key;
use crate::engine::copy::indexes;
use crate::engine::copy::records::{self, Loan};
use crate::engine::memory::arena::Arena;
use crate::engine::memory::cell::Object;
use crate::engine::memory::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use crate::image::digest::Digest;
use crate::image::table::{Reading, TieredTable};
use crate::image::{Contacts, Image, Layout};

/// The tables after those of C's four kinds of object.
const LEAVES: u32 = 4;
const GLOBALS: u32 = 5;

fn link<T: Object>(object: Option<Ptr<T>>) -> Link {
    object.map(Ptr::slot)
}

/// One word, which is zero for none.
fn word(link: Link) -> u64 {
    link.map_or(0, |slot| u64::from(slot) + 1)
}

/// No pair has the key zero, since no shape touches itself.
fn name(arbiter: Option<ArbiterPtr>) -> u64 {
    arbiter.map_or(0, |arbiter| pair_key(arbiter.shapes()))
}

/// `read` adds to the hash, and tells whether the object is hot.
#[inline]
fn in_slot<C: Object, R>(
    arena: &Arena<C>,
    index: u32,
    read: impl Fn(Ptr<C>, &mut Digest) -> (R, bool),
) -> Option<Reading<InSlot<R>>> {
    arena.prefetch_after(index);
    let slot = arena.slots.get(index as usize)?;
    let mut digest = Digest::new(C::TABLE as u32, index);
    digest.add(&(word(slot.next_free) << 32 | u64::from(slot.generation)));
    let (object, is_hot) = slot.object.map(|object| read(object, &mut digest)).unzip();
    let record = InSlot { generation: slot.generation, next_free: slot.next_free, object };
    Some(Reading { record, hash: digest.finish(), is_hot: is_hot == Some(true) })
}

fn body(c: BodyPtr, digest: &mut Digest) -> (BodyRecord, bool) {
    let (world, values) = (c.world(), records::read_body(c));
    let closures = [c.extra().has_velocity_func, c.extra().has_position_func];
    let (first_shape, first_constraint) = (link(c.first_shape()), link(c.first_constraint()));
    digest.add(&values).add(&closures).add(&[
        word(first_shape),
        word(first_constraint),
        name(c.first_arbiter()),
    ]);
    let standing = if let Some(root) = link(c.island_root()) {
        let (next, place_as_root) = (link(c.next_in_island()), world.island_roots().place(c));
        digest.add(&[word(Some(root)), word(next), word(place_as_root)]);
        Standing::Asleep { root, next, place_as_root }
    } else if c.is_attached() {
        let place = world.array_for(c).place(c);
        digest.add(&word(place));
        Standing::Awake { place }
    } else {
        digest.add(&values.by_hand).add(&u64::MAX);
        Standing::Detached
    };
    // The ground is marked in nearly every step, so sharing its record would only cost.
    let is_hot = c.is_attached() && !c.is_at_rest() || c == world.static_body();
    let first_arbiter = link(c.first_arbiter());
    (
        BodyRecord { values, closures, standing, first_shape, first_constraint, first_arbiter },
        is_hot,
    )
}

fn shape(c: ShapePtr, digest: &mut Digest) -> (ShapeRecord, bool) {
    let values = records::read_shape(c, Loan::NONE);
    let (tier, next) = (c.is_attached().then(|| c.extra().tier), link(c.next_on_body()));
    digest
        .add(&values)
        .add(&[word(next), u64::from(values.counted_as) << 1 | u64::from(tier.is_some())]);
    (ShapeRecord { values, tier, next }, tier == Some(Tier::Moving))
}

fn constraint(c: ConstraintPtr, digest: &mut Digest) -> (ConstraintRecord, bool) {
    let (values, closures) = (records::read_constraint(c), c.extra().closures);
    let next = c.is_attached().then(|| [link(c.next_on_a()), link(c.next_on_b())]);
    let place = c.world().awake_constraints().place(c);
    digest.add(&values).add(&closures).add(&next.map(|next| next.map(word))).add(&word(place));
    (ConstraintRecord { values, closures, next, place }, place.is_some())
}

fn arbiter(c: ArbiterPtr, age_of: &[u32]) -> Reading<ArbiterRecord> {
    let mut values = records::read_arbiter(c, Loan::NONE, |buffer| age_of[buffer as usize]);
    let (next, place) = ([c.next_on_a(), c.next_on_b()], c.world().listed_arbiters().place(c));
    let mut digest = Digest::new(sys::cpArbiter::TABLE as u32, 0);
    digest.add(&values).add(&next.map(name)).add(&word(place));
    if let Contacts::InRing { buffer, .. } = &mut values.contacts {
        *buffer = c.extra().buffer;
        c.contacts().for_each(|contact| _ = digest.add(&*contact));
    }
    // Even at rest, it reads whatever later steps leave in its slots of the ring.
    let is_hot = !c.is_at_rest() || c.buffer().is_some();
    let record =
        ArbiterRecord { values, next: next.map(link), place, link_order: c.extra().link_order };
    Reading { record, hash: digest.finish(), is_hot }
}

fn leaf(world: WorldPtr, slot: u32) -> Reading<LeafRecord> {
    let trees = world.trees();
    let (node, stamp) = (trees.node(Node::leaf(slot)), trees.node(Node::leaf(slot)).stamp);
    let Some(shape) = trees.shape(slot) else {
        return Reading { record: LeafRecord { stamp, leaf: None }, hash: 0, is_hot: false };
    };
    let (tier, children) = (shape.extra().tier, trees.children(Node::after(slot)));
    let leaf = Leaf {
        bb: node.bb,
        after: children.map(|children| (trees.node(Node::after(slot)).bb, children.map(|it| it.0))),
        next_in_chain: trees.leaf(slot).next_in_chain,
        is_first_in_chain: trees.first_in_chain(tier, trees.chain_of(tier, shape)) == Some(slot),
        pairs: trees.pairs(slot).collect(),
    };
    let mut digest = Digest::new(LEAVES, slot);
    digest.add(&leaf.bb).add(&leaf.next_in_chain).add(&leaf.after.map(|(_, children)| children));
    // Only moving leaves offer their pairs.
    for pair in leaf.pairs.iter().filter(|_| tier == Tier::Moving) {
        digest.add(&(u64::from(pair.other) << 32 | u64::from(pair.gjk_cache)));
    }
    Reading {
        record: LeafRecord { stamp, leaf: Some(leaf) },
        hash: digest.finish(),
        is_hot: tier == Tier::Moving,
    }
}

fn size<T>(arena: &Arena<T>) -> ArenaSize {
    ArenaSize {
        slots: arena.slots.len() as u32,
        len: arena.len as u32,
        first_free: arena.first_free,
    }
}

impl WorldPtr {
    fn freeze_indexes(self, digest: &mut Digest) -> Indexes {
        let trees = self.trees();
        if !self.shared.uses_hash {
            digest.add(&[trees.resting.chain_count, trees.moving.chain_count]);
            let sizes = [trees.resting.into(), trees.moving.into()];
            return Indexes::Trees { sizes, stamp: trees.stamp, last_stamp: trees.last_stamp };
        }
        let images = Tier::BOTH.map(|tier| indexes::capture(self, tier, &mut Vec::new()));
        for image in &images {
            if let Layout::Hash { lengths, entries, .. } = &image.layout {
                digest.add(&image.chains).add(&image.order).add(lengths).add(entries);
            }
        }
        Indexes::Hashes(Box::new(images))
    }

    /// Returns the digest too.
    pub(super) fn freeze(mut self, globals: Image<'static>) -> (FrozenWorld, u64) {
        let mut digest = Digest::new(GLOBALS, 0);
        let arenas = [size(&self.bodies), size(&self.shapes), size(&self.constraints)];
        digest.add(&globals).add(&globals.pending).add(&arenas.map(|arena| word(arena.first_free)));
        let mut age_of = vec![0; self.ring.order.len()];
        for (&buffer, age) in self.ring.order.iter().rev().zip(0..) {
            age_of[buffer as usize] = age;
            digest.add(&self.ring.buffers[buffer as usize].stamp);
        }
        digest.add(&self.shared.contacts_used);

        let [bodies, shapes, constraints, arbiters, leaves] = self.take_marks();
        let mut base = std::mem::take(&mut self.base);
        base.ring.update(self);
        let (world, moving) = (self, self.moving_bodies().len() + 1);
        let moving_shapes = world.trees().moving.count as usize;
        let frozen = FrozenWorld {
            globals,
            arenas,
            array_lengths: [
                world.moving_bodies().len(),
                world.static_bodies().len(),
                world.island_roots().len(),
                world.awake_constraints().len(),
                world.listed_arbiters().len(),
            ]
            .map(|len| len as u32),
            indexes: world.freeze_indexes(&mut digest),
            links_made: world.links_made,
            bodies: TieredTable::new(&mut base.bodies, &bodies, moving, |slot| {
                in_slot(&world.bodies, slot, body)
            }),
            shapes: TieredTable::new(&mut base.shapes, &shapes, moving_shapes, |slot| {
                in_slot(&world.shapes, slot, shape)
            }),
            constraints: TieredTable::new(
                &mut base.constraints,
                &constraints,
                world.awake_constraints().len(),
                |slot| in_slot(&world.constraints, slot, constraint),
            ),
            arbiters: TieredTable::new(
                &mut base.arbiters,
                &arbiters,
                world.arbiters.live().len(),
                |slot| {
                    world.arbiters.get(slot + 4).into_iter().for_each(ArbiterPtr::prefetch);
                    world.arbiters.get(slot).map(|it| arbiter(it, &age_of))
                },
            ),
            leaves: TieredTable::new(&mut base.leaves, &leaves, moving_shapes, |slot| {
                ((slot as usize) < world.shapes.slots.len()).then(|| leaf(world, slot))
            }),
            ring: base.ring.clone(),
        };
        self.base = base;
        self.mark_hot(&frozen);
        digest.add(&[
            frozen.bodies.sum,
            frozen.shapes.sum,
            frozen.constraints.sum,
            frozen.arbiters.sum,
            frozen.leaves.sum,
        ]);
        (frozen, digest.finish())
    }
}
