//! From a sound image to a space, in whatever memory the space already has.

use std::ptr::null_mut;

use super::indexes;
use super::records::{write_arbiter, write_body, write_constraint, write_shape};
use crate::engine::contacts::ring::Ring;
use crate::engine::memory::arena::{Arena, Slot};
use crate::engine::memory::cell::Object;
use crate::engine::memory::{Ptr, WorldPtr};
use crate::engine::structure::Part;
use crate::id::Key;
use crate::image::{ArbiterImage, BufferImage, Image, Table};

/// Refills an arena. `make` is offered each slot's old object, and must use or free it; `free`
/// gets those of slots that are now empty.
fn refill<C: Object, T>(
    mut arena: Arena<C>,
    mark: u32,
    table: &Table<T>,
    make: impl Fn(Option<Ptr<C>>, &T) -> Ptr<C>,
    free: impl Fn(Ptr<C>),
) -> Arena<C> {
    let length = table.generations.len();
    arena
        .slots
        .drain(length.min(arena.slots.len())..)
        .filter_map(|slot| slot.object)
        .for_each(&free);
    arena.slots.resize_with(length, Slot::default);

    let mut live = table.live.iter().peekable();
    for (&generation, index) in table.generations.iter().zip(0..) {
        arena.prefetch_after(index);
        let slot = &mut arena.slots[index as usize];
        (slot.generation, slot.next_free) = (generation, None);
        if let Some((_, image)) = live.next_if(|&&(own, _)| own == index) {
            let object = make(slot.object, image);
            object.header().key = Key::new(index, generation, mark);
            slot.object = Some(object);
        } else if let Some(old) = slot.object.take() {
            free(old);
        }
    }
    let first_free = table.free.iter().fold(None, |next, &slot| {
        arena.slots[slot as usize].next_free = next;
        Some(slot)
    });
    Arena { mark, first_free, len: table.live.len(), ..arena }
}

impl WorldPtr {
    fn restore_objects(mut self, image: &Image<'_>) {
        let (world, mark) = (self, image.mark.0);
        // SAFETY: LIVE. Whatever pointed to an object that goes is rewritten before it is followed.
        unsafe {
            let bodies = std::mem::replace(&mut self.bodies, Arena::new(mark));
            self.bodies = refill(
                bodies,
                mark,
                &image.bodies,
                |old, image| {
                    let mut c = write_body(world, old, image);
                    (c.shapeList, c.constraintList, c.arbiterList) =
                        (null_mut(), null_mut(), null_mut());
                    (c.space, c.sleeping.root, c.sleeping.next) =
                        (null_mut(), null_mut(), null_mut());
                    c
                },
                |old| old.free(),
            );
            let shapes = std::mem::replace(&mut self.shapes, Arena::new(mark));
            self.shapes = refill(
                shapes,
                mark,
                &image.shapes,
                |old, image| {
                    // The pool has given up their arbiters.
                    old.into_iter().for_each(|old| old.extra().arbiters = None);
                    let mut c = write_shape(world, old, image);
                    (c.space, c.next, c.prev) = (null_mut(), null_mut(), null_mut());
                    c
                },
                |old| old.destroy(),
            );
            let joints = std::mem::replace(&mut self.constraints, Arena::new(mark));
            self.constraints = refill(
                joints,
                mark,
                &image.constraints,
                |old, image| write_constraint(world, old, image),
                |old| old.free(),
            );
        }
    }

    fn attach_bodies(self, image: &Image<'_>) {
        let attach = |&slot: &u32| {
            let mut body = self.bodies.expect(slot);
            body.space = self.space().raw();
            body
        };
        attach(&0);
        self.moving_bodies().refill(image.moving_bodies.iter().map(attach));
        self.static_bodies().refill(image.static_bodies.iter().map(attach));
        self.island_roots().refill(image.islands.iter().map(|island| {
            let root = attach(&island[0]);
            island.iter().rev().map(attach).fold(null_mut(), |next, mut body| {
                (body.sleeping.root, body.sleeping.next) = (root.raw(), next);
                body.raw()
            });
            root
        }));
    }

    fn attach_parts(mut self, image: &Image<'_>) {
        for &slot in image.shape_links.iter().rev() {
            let mut shape = self.shapes.expect(slot);
            let mut body = shape.body();
            if let Some(mut next) = body.first_shape() {
                (next.prev, shape.next) = (shape.raw(), next.raw());
            }
            (body.shapeList, shape.space) = (shape.raw(), self.space().raw());
        }
        for end in image.constraint_links.iter().rev() {
            let mut constraint = self.constraints.expect(end.index);
            constraint.link_to(constraint.bodies()[usize::from(end.on_b)]);
            constraint.space = self.space().raw();
        }
        self.awake_constraints()
            .refill(image.awake_constraints.iter().map(|&slot| self.constraints.expect(slot)));

        self.detached.clear();
        let world = self;
        let shapes = image
            .shapes
            .live
            .iter()
            .map(|(slot, image)| (Part::Shape(world.shapes.expect(*slot)), [image.place; 2]));
        let joints =
            image.constraints.live.iter().map(|(slot, image)| {
                (Part::Constraint(world.constraints.expect(*slot)), image.places)
            });
        for (part, places) in shapes.chain(joints).filter(|(part, _)| !part.is_attached()) {
            part.file(places);
        }
    }

    /// Each buffer gets its position in the image as its index.
    fn restore_ring(mut self, images: &[BufferImage<'_>]) {
        let Ring { buffers, order } = &mut self.ring;
        buffers.resize_with(images.len(), Default::default);
        for (buffer, image) in buffers.iter_mut().zip(images) {
            (buffer.stamp, buffer.used, buffer.is_unchanged) = (image.stamp, image.used, false);
            buffer.fill(std::iter::once(&*image.contacts));
        }
        order.clear();
        order.extend((1..images.len() as u32).chain(images.first().map(|_| 0)));
    }

    fn restore_contacts(self, image: &Image<'_>) {
        self.restore_ring(&image.ring);
        let restore = |image: &ArbiterImage<'_>| {
            let arbiter = self.new_arbiter(image.shapes.map(|slot| self.shapes.expect(slot)));
            write_arbiter(arbiter, image);
            arbiter
        };
        let arbiters: Vec<_> = image.arbiters.iter().map(restore).collect();
        self.open_newest_buffer();
        self.listed_arbiters().refill(arbiters[..image.listed as usize].iter().copied());
        for end in image.arbiter_links.iter().rev() {
            let arbiter = arbiters[end.index as usize];
            let body = arbiter.bodies()[usize::from(end.on_b)];
            arbiter.link_to(body);
            if body.is_static() {
                self.number_link(arbiter);
            }
        }
    }

    /// Afterwards C calls no closure, until each is connected again.
    pub(super) fn restore(mut self, image: &Image<'_>) {
        self.forget_marks();
        self.arbiters.clear(image.arbiters.len());
        indexes::clear(self, image.settings.broad_phase, &image.indexes);
        self.restore_objects(image);
        self.attach_bodies(image);
        self.attach_parts(image);
        self.restore_contacts(image);
        indexes::restore(self, &image.indexes, &image.pairs);

        self.restore_globals(image);
    }
}
