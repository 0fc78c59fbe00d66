//! Writing back the records in which a space differs from a snapshot.
//!
//! All that is to change is first taken apart, while its old links can still be followed. Then the
//! objects get their values, and last their links.

use std::ptr::null_mut;

use super::records::{
    ArbiterRecord, BodyRecord, ConstraintRecord, InSlot, LeafRecord, Link, ShapeRecord, Standing,
};
use super::{ArenaSize, FrozenWorld, Indexes};
use crate::check::OrPanic;
use crate::engine::broad_phase::Tier;
use crate::engine::broad_phase::tree::{Node, some};
use crate::engine::copy::{indexes, records};
use crate::engine::memory::arena::{Arena, Slot};
use crate::engine::memory::cell::Object;
use crate::engine::memory::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use crate::engine::structure::Part;
use crate::engine::world::World;
use crate::id::Key;
use crate::image::table::{Cold, TieredTable};
use crate::math::Bb;

/// Slots in ascending order, with what the snapshot has for each.
type Changed<'a, R> = [(u32, Option<&'a R>)];

/// Adds the slots in which the table differs from the base, which then becomes the table's.
fn widen<R>(slots: &mut Vec<u32>, table: &TieredTable<R>, base: &mut Cold<R>) {
    table.compare(base, |slot| slots.push(slot));
    slots.sort();
    slots.dedup();
    base.clone_from(&table.cold);
}

/// The objects that are to be in an arena, with their records.
fn objects<'a, C: Object, R>(
    in_slot: impl Fn(u32) -> Ptr<C>,
    changed: &Changed<'a, InSlot<R>>,
) -> impl Iterator<Item = (Ptr<C>, &'a R)> {
    changed.iter().filter_map(move |&(slot, record)| {
        let record = record?.object.as_ref()?;
        Some((in_slot(slot), record))
    })
}

fn follow<C: Object>(arena: &Arena<C>, link: Link) -> Option<Ptr<C>> {
    link.map(|slot| arena.expect(slot))
}

impl WorldPtr {
    /// `write` is offered a slot's old object, and must use or free it. `free` gets the others.
    fn rewrite<C: Object, R>(
        mut self,
        arena: fn(&mut World) -> &mut Arena<C>,
        (mark, size): (u32, ArenaSize),
        changed: &Changed<'_, InSlot<R>>,
        write: impl Fn(Option<Ptr<C>>, &R) -> Ptr<C>,
        free: impl Fn(Ptr<C>),
    ) {
        let longest = arena(&mut self).slots.len().max(size.slots as usize);
        arena(&mut self).slots.resize_with(longest, Slot::default);
        for &(index, record) in changed {
            arena(&mut self).prefetch_after(index);
            let old = arena(&mut self).slots[index as usize].object.take();
            let object = match record.and_then(|record| record.object.as_ref()) {
                Some(record) => Some(write(old, record)),
                None => old.and_then(|old| (free(old), None).1),
            };
            if let Some(&InSlot { generation, next_free, .. }) = record {
                object
                    .into_iter()
                    .for_each(|it| it.header().key = Key::new(index, generation, mark));
                arena(&mut self).slots[index as usize] = Slot { generation, next_free, object };
            }
        }
        let arena = arena(&mut self);
        arena.slots.truncate(size.slots as usize);
        (arena.mark, arena.len, arena.first_free) = (mark, size.len as usize, size.first_free);
    }

    /// Takes them out of the graph and the ring, and frees those that are to join other shapes or
    /// none. Returns the arbiters that stay as they are, but came just before one of them in a list.
    fn loosen_arbiters(self, changed: &Changed<'_, ArbiterRecord>) -> Vec<ArbiterPtr> {
        let (mut before, has_dormant) = (Vec::new(), !self.island_roots().is_empty());
        let stays =
            |it: &ArbiterPtr| changed.binary_search_by_key(&it.slot(), |&(slot, _)| slot).is_err();
        for &(slot, record) in changed {
            self.arbiters.get(slot + 4).into_iter().for_each(ArbiterPtr::prefetch);
            let Some(mut arbiter) = self.arbiters.get(slot) else { continue };
            if has_dormant {
                let previous =
                    [arbiter.previous_on_a(), arbiter.previous_on_b()].into_iter().flatten();
                before.extend(previous.filter(|it| it.extra().dormant).filter(stays));
            }
            let [a, b] = arbiter.shapes().map(ShapePtr::slot);
            if record.is_some_and(|record| [[a, b], [b, a]].contains(&record.values.shapes)) {
                arbiter.drop_contacts();
                (arbiter.thread_a.prev, arbiter.thread_b.prev) = (null_mut(), null_mut());
            } else {
                self.free_arbiter(arbiter);
            }
        }
        before
    }

    fn vacate_leaves(self, slots: &[u32]) {
        let trees = self.trees();
        for &slot in slots.iter().filter(|&&slot| slot < trees.slots) {
            if let Some(shape) = trees.shape(slot) {
                let (tier, chain) = (shape.extra().tier, trees.chain_of(shape.extra().tier, shape));
                if trees.first_in_chain(tier, chain) == Some(slot) {
                    trees.set_first_in_chain(tier, chain, None);
                }
            }
            trees.vacate(slot);
        }
    }

    fn unfile_detached(self, shapes: &[u32], constraints: &[u32]) {
        if !self.detached.is_empty() {
            let shapes = shapes.iter().filter_map(|&slot| self.shapes.at(slot)).map(Part::Shape);
            let joints = constraints
                .iter()
                .filter_map(|&slot| self.constraints.at(slot))
                .map(Part::Constraint);
            shapes.chain(joints).filter(|part| !part.is_attached()).for_each(Part::unfile);
        }
    }

    fn make_arbiters(self, changed: &Changed<'_, ArbiterRecord>) {
        for (slot, record) in changed.iter().filter_map(|&(slot, record)| Some((slot, record?))) {
            self.arbiters.get(slot + 4).into_iter().for_each(ArbiterPtr::prefetch);
            let shapes = || record.values.shapes.map(|it| self.shapes.expect(it));
            let arbiter =
                self.arbiters.get(slot).unwrap_or_else(|| self.new_arbiter_in(slot, shapes()));
            records::write_arbiter(arbiter, &record.values);
            arbiter.extra().link_order = record.link_order;
            record.place.into_iter().for_each(|place| self.listed_arbiters().put(place, arbiter));
        }
    }

    fn arbiter_at(self, link: Link) -> Option<ArbiterPtr> {
        link.map(|slot| self.arbiters.get(slot).expect("the slot is in use"))
    }

    fn link_arbiter(self, arbiter: ArbiterPtr, next: [Option<ArbiterPtr>; 2]) {
        for (body, next) in arbiter.bodies().into_iter().zip(next) {
            arbiter.thread_on(body).next = Ptr::or_null(next);
            next.into_iter().for_each(|next| next.thread_on(body).prev = arbiter.raw());
        }
        if arbiter.is_at_rest() { self.put_to_rest(arbiter) } else { self.make_live(arbiter) }
    }

    fn link_body(self, mut body: BodyPtr, record: &BodyRecord) {
        [body.extra().has_velocity_func, body.extra().has_position_func] = record.closures;
        body.choose_functions();
        body.space =
            if record.standing == Standing::Detached { null_mut() } else { self.space().raw() };
        let (root, next) = match record.standing {
            Standing::Asleep { root, next, place_as_root } => {
                place_as_root.into_iter().for_each(|place| self.island_roots().put(place, body));
                (Some(root), next)
            }
            Standing::Awake { place: Some(place) } => {
                self.array_for(body).put(place, body);
                (None, None)
            }
            Standing::Awake { place: None } | Standing::Detached => (None, None),
        };
        [body.sleeping.root, body.sleeping.next] =
            [root, next].map(|it| Ptr::or_null(follow(&self.bodies, it)));

        let (shape, joint) = (
            follow(&self.shapes, record.first_shape),
            follow(&self.constraints, record.first_constraint),
        );
        let arbiter = self.arbiter_at(record.first_arbiter);
        (body.shapeList, body.constraintList, body.arbiterList) =
            (Ptr::or_null(shape), Ptr::or_null(joint), Ptr::or_null(arbiter));
        shape.into_iter().for_each(|mut first| first.prev = null_mut());
        joint.into_iter().for_each(|first| first.set_previous_on(body, None));
        arbiter.into_iter().for_each(|first| first.thread_on(body).prev = null_mut());
    }

    fn link_shape(self, mut shape: ShapePtr, record: &ShapeRecord) {
        let next = follow(&self.shapes, record.next);
        shape.next = Ptr::or_null(next);
        next.into_iter().for_each(|mut next| next.prev = shape.raw());
        if let Some(tier) = record.tier {
            (shape.space, shape.extra().tier) = (self.space().raw(), tier);
        } else {
            (shape.space, shape.prev) = (null_mut(), null_mut());
            Part::Shape(shape).file([record.values.place; 2]);
        }
    }

    fn link_constraint(self, mut joint: ConstraintPtr, record: &ConstraintRecord) {
        joint.extra().closures = record.closures;
        if record.closures != [false; 3] {
            joint.choose_functions();
        }
        let Some(next) = record.next else {
            return Part::Constraint(joint).file(record.values.places);
        };
        let next = next.map(|link| follow(&self.constraints, link));
        [joint.next_a, joint.next_b] = next.map(Ptr::or_null);
        for (body, next) in joint.bodies().into_iter().zip(next) {
            next.into_iter().for_each(|next| next.set_previous_on(body, Some(joint)));
        }
        joint.space = self.space().raw();
        record.place.into_iter().for_each(|place| self.awake_constraints().put(place, joint));
    }

    fn write_indexes(self, wanted: &Indexes, changed: &Changed<'_, LeafRecord>) {
        let mut trees = self.trees();
        let (sizes, stamps) = match wanted {
            Indexes::Trees { sizes, stamp, last_stamp } => (sizes, (*stamp, *last_stamp)),
            Indexes::Hashes(images) => return indexes::restore(self, images, &[]),
        };
        (trees.stamp, trees.last_stamp) = stamps;
        trees.reserve(self.shapes.slots.len());
        // A new number of chains reorders them all, and so has marked every leaf.
        for (tier, size) in Tier::BOTH.into_iter().zip(sizes) {
            if trees.tree(tier).chain_count != size.chain_count {
                trees.set_chain_count(tier, size.chain_count);
            }
        }
        for (slot, record) in changed.iter().filter_map(|&(slot, record)| Some((slot, record?))) {
            let mut node = trees.node(Node::leaf(slot));
            node.stamp = record.stamp;
            let Some(leaf) = &record.leaf else { continue };
            let shape = self.shapes.expect(slot);
            (node.bb, node.link.shape) = (leaf.bb, shape.raw());
            if let Some((bounds, children)) = leaf.after {
                trees.adopt(Node::after(slot), Bb::from_c(bounds), children.map(Node));
            }
            trees.leaf(slot).next_in_chain = leaf.next_in_chain;
            if leaf.is_first_in_chain {
                let tier = shape.extra().tier;
                trees.set_first_in_chain(tier, trees.chain_of(tier, shape), Some(slot));
            }
            trees.set_pairs(slot, &leaf.pairs);
        }
        for (tier, size) in Tier::BOTH.into_iter().zip(sizes) {
            trees.set_root(tier, some(size.root).map(Node), size.count);
        }
    }

    fn write_objects(
        self,
        frozen: &FrozenWorld,
        bodies: &Changed<'_, InSlot<BodyRecord>>,
        shapes: &Changed<'_, InSlot<ShapeRecord>>,
        joints: &Changed<'_, InSlot<ConstraintRecord>>,
    ) {
        let sizes = frozen.arenas.map(|size| (frozen.globals.mark.0, size));
        // SAFETY: LIVE. Whatever points to an object that goes has changed too, and is rewritten
        // before it is followed. So is each place of an array whose item has changed.
        unsafe {
            let write = |old, record: &BodyRecord| records::write_body(self, old, &record.values);
            self.rewrite(|world| &mut world.bodies, sizes[0], bodies, write, |old| old.free());
            let write = |old, record: &ShapeRecord| records::write_shape(self, old, &record.values);
            self.rewrite(
                |world| &mut world.shapes,
                sizes[1],
                shapes,
                write,
                |old| records::discard_shape(old),
            );
            let write = |old, record: &ConstraintRecord| {
                records::write_constraint(self, old, &record.values)
            };
            self.rewrite(|world| &mut world.constraints, sizes[2], joints, write, |old| old.free());

            let [moving, fixed, islands, awake, listed] =
                frozen.array_lengths.map(|len| len as usize);
            self.moving_bodies().set_len(moving);
            self.static_bodies().set_len(fixed);
            self.island_roots().set_len(islands);
            self.awake_constraints().set_len(awake);
            self.listed_arbiters().set_len(listed);
        }
    }

    pub(super) fn thaw(mut self, frozen: &FrozenWorld) {
        let globals = &frozen.globals;
        match &frozen.indexes {
            Indexes::Hashes(images) => indexes::clear(self, globals.settings.broad_phase, images),
            Indexes::Trees { .. } if self.shared.uses_hash => {
                self.replace_indexes(globals.settings.broad_phase)
            }
            Indexes::Trees { .. } => {}
        }
        let [mut bodies, mut shapes, mut joints, mut arbiters, mut leaves] = self.take_marks();
        let (marks, mut base) = (self.marks.take(), std::mem::take(&mut self.base));
        widen(&mut bodies, &frozen.bodies, &mut base.bodies);
        widen(&mut shapes, &frozen.shapes, &mut base.shapes);
        widen(&mut joints, &frozen.constraints, &mut base.constraints);
        widen(&mut arbiters, &frozen.arbiters, &mut base.arbiters);
        widen(&mut leaves, &frozen.leaves, &mut base.leaves);

        let before =
            self.begin_rewind([&bodies, &shapes, &joints].map(|slots| slots.iter().copied()));
        let arbiters = frozen.arbiters.look_up(&arbiters);
        let predecessors = self.loosen_arbiters(&arbiters);
        self.vacate_leaves(&leaves);
        self.unfile_detached(&shapes, &joints);

        let (bodies, shapes) = (frozen.bodies.look_up(&bodies), frozen.shapes.look_up(&shapes));
        let joints = frozen.constraints.look_up(&joints);
        self.write_objects(frozen, &bodies, &shapes, &joints);
        base.ring.restore(self, &frozen.ring);
        self.make_arbiters(&arbiters);
        self.open_newest_buffer();

        objects(move |slot| self.bodies.expect(slot), &bodies)
            .for_each(|(body, record)| self.link_body(body, record));
        objects(move |slot| self.shapes.expect(slot), &shapes)
            .for_each(|(shape, record)| self.link_shape(shape, record));
        objects(move |slot| self.constraints.expect(slot), &joints)
            .for_each(|(joint, record)| self.link_constraint(joint, record));
        for (arbiter, record) in
            arbiters.iter().filter_map(|&(slot, record)| self.arbiters.get(slot).zip(record))
        {
            self.link_arbiter(arbiter, record.next.map(|link| self.arbiter_at(link)));
        }
        predecessors
            .into_iter()
            .for_each(|it| self.link_arbiter(it, [it.next_on_a(), it.next_on_b()]));
        self.write_indexes(&frozen.indexes, &frozen.leaves.look_up(&leaves));

        self.restore_globals(globals);
        globals.callbacks.iter().try_for_each(|&id| self.connect(id, false, true)).or_panic();
        self.restore_moves(&globals.moved, &globals.placed, self.end_rewind(before).into_iter());
        self.links_made = self.links_made.max(frozen.links_made);
        (self.marks, self.base) = (marks, base);
        self.mark_hot(frozen);
    }
}
