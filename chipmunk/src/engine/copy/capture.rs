//! From a space to its image. It only reads.

use super::indexes;
use super::records::{Loan, read_arbiter, read_body, read_constraint, read_shape};
use crate::engine::broad_phase::Tier;
use crate::engine::memory::arena::Arena;
use crate::engine::memory::array::Array;
use crate::engine::memory::cell::Object;
use crate::engine::memory::prefetch::{looking_ahead, prefetch};
use crate::engine::memory::{ArbiterPtr, Ptr, WorldPtr};
use crate::image::{BufferImage, End, Image, Table};

fn table<C: Object, T>(arena: &Arena<C>, capture: impl Fn(Ptr<C>) -> T) -> Table<T> {
    let mut live = Vec::with_capacity(arena.len);
    live.extend(arena.iter().map(|object| {
        arena.prefetch_after(object.slot());
        (object.slot(), capture(object))
    }));
    let mut free: Vec<_> = arena.free_slots().collect();
    free.reverse();
    Table { generations: arena.slots.iter().map(|slot| slot.generation).collect(), free, live }
}

fn slots<C: Object>(array: Array<C>) -> Vec<u32> {
    array.as_slice().iter().map(|object| object.slot()).collect()
}

fn prefetch_slots(arbiter: ArbiterPtr) {
    arbiter.shapes().iter().for_each(|shape| prefetch(&shape.header().key));
}

/// All arbiters in an order that no address decides, and by each one's slot its
/// index in that order.
fn order_arbiters(world: WorldPtr) -> (Vec<ArbiterPtr>, Vec<u32>) {
    let mut order = world.listed_arbiters().as_slice().to_vec();
    let listed = order.len();
    let mut index_of = vec![u32::MAX; world.arbiters.slots()];
    for (arbiter, index) in order.iter().zip(0..) {
        order.get(index as usize + 8).into_iter().for_each(|soon| soon.prefetch());
        index_of[arbiter.slot() as usize] = index;
    }

    if listed < world.arbiters.len() {
        order.extend(world.arbiters.in_use().filter(|it| index_of[it.slot() as usize] == u32::MAX));
    }
    order[listed..].sort_by_cached_key(|arbiter| arbiter.rank());
    order
        .iter()
        .zip(0..)
        .skip(listed)
        .for_each(|(arbiter, index)| index_of[arbiter.slot() as usize] = index);
    (order, index_of)
}

impl WorldPtr {
    pub(super) fn capture<'a>(self, loan: Loan<'a>, globals: Image<'static>) -> Image<'a> {
        let world = self;
        let bodies = table(&world.bodies, read_body);
        let shapes = table(&world.shapes, |shape| read_shape(shape, loan));
        let (arbiters, index_of) = order_arbiters(world);

        let mut ring = Vec::from(world.ring.order.clone());
        let newest = usize::from(!ring.is_empty());
        ring.rotate_right(newest);
        let mut position_of = vec![0; ring.len()];
        ring.iter()
            .zip(0..)
            .for_each(|(&buffer, position)| position_of[buffer as usize] = position);
        let buffer = |index: u32| BufferImage {
            stamp: world.ring.buffers[index as usize].stamp,
            used: world.contacts_used(index),
            // SAFETY: the ring is the space's.
            contacts: unsafe { loan.take(world.ring.buffers[index as usize].written()) },
        };

        let mut shape_links = Vec::with_capacity(world.shapes.len);
        let mut constraint_links = Vec::with_capacity(2 * world.constraints.len);
        let mut arbiter_links = Vec::with_capacity(2 * arbiters.len());
        for body in world.bodies.iter() {
            world.bodies.prefetch_after(body.slot());
            shape_links.extend(body.shapes().map(|shape| shape.slot()));
            constraint_links.extend(
                body.constraints().map(|c| End { index: c.slot(), on_b: c.body_b() == body }),
            );
            arbiter_links.extend(
                body.arbiters()
                    .map(|c| End { index: index_of[c.slot() as usize], on_b: c.body_b() == body }),
            );
        }

        let mut pairs = Vec::new();
        let indexes = Tier::BOTH.map(|tier| indexes::capture(world, tier, &mut pairs));

        Image {
            bodies,
            shapes,
            constraints: table(&world.constraints, read_constraint),
            moving_bodies: slots(world.moving_bodies()),
            static_bodies: slots(world.static_bodies()),
            islands: world
                .island_roots()
                .iter()
                .map(|root| root.island().map(|body| body.slot()).collect())
                .collect(),
            awake_constraints: slots(world.awake_constraints()),
            shape_links,
            constraint_links,
            arbiter_links,
            arbiters: looking_ahead(&arbiters, ArbiterPtr::prefetch, prefetch_slots)
                .map(|c| read_arbiter(c, loan, |buffer| position_of[buffer as usize]))
                .collect(),
            listed: world.listed_arbiters().len() as u32,
            ring: ring.into_iter().map(buffer).collect(),
            indexes,
            pairs,
            ..globals
        }
    }
}
