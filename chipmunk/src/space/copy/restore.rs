//! From a sound image to a space, in whatever memory the space already has.

use std::ptr::null_mut;

use chipmunk_sys as sys;

use super::image::{
    ArbiterImage, BodyImage, BufferImage, ConstraintImage, Contacts, Figure, Image, ShapeImage,
    Table,
};
use super::indexes;
use crate::body::Body;
use crate::check::OrPanic;
use crate::id::Key;
use crate::math::Vect;
use crate::raw::arena::{Arena, Slot};
use crate::raw::cell::{BodyExtra, ConstraintExtra, Object, ShapeExtra};
use crate::raw::links::ShapeKind;
use crate::raw::ring::BufferPtr;
use crate::raw::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use crate::space::CorePtr;
use crate::space::structure::Part;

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
    arena.slots.resize_with(length, || Slot { generation: 0, object: None });

    let mut live = table.live.iter().peekable();
    for (&generation, index) in table.generations.iter().zip(0..) {
        arena.prefetch_after(index);
        let slot = &mut arena.slots[index as usize];
        slot.generation = generation;
        if let Some((_, image)) = live.next_if(|&&(own, _)| own == index) {
            let object = make(slot.object, image);
            object.header().key = Key::new(index, generation, mark);
            slot.object = Some(object);
        } else if let Some(old) = slot.object.take() {
            free(old);
        }
    }
    arena.free.clone_from(&table.free);
    Arena { mark, len: table.live.len(), ..arena }
}

fn inverse(inertia: f64) -> f64 {
    if inertia == 0.0 { f64::INFINITY } else { 1.0 / inertia }
}

/// An unlinked, detached body.
fn body(world: WorldPtr, old: Option<BodyPtr>, image: &BodyImage) -> BodyPtr {
    let mut c = old.unwrap_or_else(|| {
        BodyPtr::allocate(size_of::<sys::cpBody>(), Some(world), BodyExtra::default())
    });
    (c.m, c.m_inv, c.i, c.i_inv) =
        (image.mass, inverse(image.mass), image.moment, inverse(image.moment));
    (c.cog, c.p, c.a, c.transform) =
        (image.center_of_gravity, image.position, image.angle, image.transform);
    ((c.v, c.w), (c.v_bias, c.w_bias), (c.f, c.t)) = (image.velocity, image.bias, image.force);
    (c.space, c.shapeList, c.constraintList, c.arbiterList) =
        (null_mut(), null_mut(), null_mut(), null_mut());
    (c.sleeping.root, c.sleeping.next, c.sleeping.idleTime) =
        (null_mut(), null_mut(), image.idle_time);

    let [speed_limit, spin_limit] = image.limits;
    *c.extra() = BodyExtra {
        speed_limit,
        spin_limit,
        tunneling_guard: image.tunneling_guard,
        ..BodyExtra::default()
    };
    c.header().user_data = image.user_data;
    Body::at_mut(c).choose_functions();
    c
}

/// A shape of the figure's kind, whose class only C can give it.
fn blank_shape(world: WorldPtr, figure: &Figure<'_>) -> ShapePtr {
    let allocate = |size| ShapePtr::allocate(size, Some(world), ShapeExtra::default()).raw();
    let zero = Vect::ZERO.to_c();
    // SAFETY: CELL for the size of each kind. C only stores the body.
    unsafe {
        Ptr::new(match figure {
            Figure::Circle { .. } => sys::cpCircleShapeInit(
                allocate(size_of::<sys::cpCircleShape>()).cast(),
                null_mut(),
                0.0,
                zero,
            )
            .cast(),
            Figure::Segment { .. } => sys::cpSegmentShapeInit(
                allocate(size_of::<sys::cpSegmentShape>()).cast(),
                null_mut(),
                zero,
                zero,
                0.0,
            )
            .cast(),
            Figure::Polygon { .. } => sys::cpPolyShapeInitRaw(
                allocate(size_of::<sys::cpPolyShape>()).cast(),
                null_mut(),
                1,
                &zero,
                0.0,
            )
            .cast(),
        })
    }
}

/// Returns whether the shape is of the figure's kind.
fn set_figure(shape: ShapePtr, figure: &Figure<'_>) -> bool {
    match (shape.kind(), figure) {
        (ShapeKind::Circle(mut c), Figure::Circle { radius, center }) => {
            (c.r, [c.c, c.tc]) = (*radius, *center)
        }
        (ShapeKind::Segment(mut c), Figure::Segment { radius, vectors }) => {
            (c.r, [c.a, c.b, c.n, c.ta, c.tb, c.tn, c.a_tangent, c.b_tangent]) =
                (*radius, *vectors);
        }
        (ShapeKind::Polygon(mut c), Figure::Polygon { radius, planes }) => {
            c.r = *radius;
            c.set_planes(planes);
        }
        _ => return false,
    }
    true
}

/// An unlinked, detached shape.
fn shape(world: WorldPtr, old: Option<ShapePtr>, image: &ShapeImage<'_>) -> ShapePtr {
    let mut c = old.filter(|&old| set_figure(old, &image.figure)).unwrap_or_else(|| {
        // SAFETY: LIVE; its slot gives it up.
        old.into_iter().for_each(|old| unsafe { old.destroy() });
        let new = blank_shape(world, &image.figure);
        set_figure(new, &image.figure);
        new
    });
    (c.body, c.space, c.next, c.prev) =
        (world.bodies.expect(image.body).raw(), null_mut(), null_mut(), null_mut());
    (c.bb, c.massInfo, c.hashid) = (image.bb, image.mass, image.serial);
    (c.e, c.u, c.surfaceV) = (image.elasticity, image.friction, image.surface_velocity);
    (c.sensor, c.type_, c.filter) =
        (image.sensor.into(), image.collision_type, image.filter.to_c());
    *c.extra() = ShapeExtra {
        contact_events: image.contact_events,
        fresh: image.fresh,
        ..ShapeExtra::default()
    };
    c.header().user_data = image.user_data;
    c
}

/// An unlinked, detached constraint.
fn constraint(
    world: WorldPtr,
    old: Option<ConstraintPtr>,
    image: &ConstraintImage,
) -> ConstraintPtr {
    let kind = image.def.joint.kind();
    let c = old.filter(|old| old.kind() == kind).unwrap_or_else(|| {
        // SAFETY: LIVE; its slot gives it up.
        old.into_iter().for_each(|old| unsafe { old.free() });
        ConstraintPtr::allocate(
            kind.size(),
            Some(world),
            ConstraintExtra { previous: [None; 2], kind },
        )
    });
    let [a, b] = image.bodies.map(|slot| world.bodies.expect(slot));
    image.def.initialize(c, a, b);
    c.impulses().zip(image.impulses).for_each(|(mut own, impulse)| *own = impulse);
    c
}

fn fill_buffer(mut buffer: BufferPtr, image: &BufferImage<'_>, is_blank: bool) {
    (buffer.header.stamp, buffer.header.numContacts) = (image.stamp, image.used);
    let (written, rest) = buffer.contacts.split_at_mut(image.contacts.len());
    written.copy_from_slice(&image.contacts);
    if !is_blank {
        // SAFETY: zeroes are valid for a C struct.
        rest.fill(unsafe { std::mem::zeroed() });
    }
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
                |old, image| body(world, old, image),
                |old| old.free(),
            );
            let shapes = std::mem::replace(&mut self.shapes, Arena::new(mark));
            self.shapes = refill(
                shapes,
                mark,
                &image.shapes,
                |old, image| shape(world, old, image),
                |old| old.destroy(),
            );
            let joints = std::mem::replace(&mut self.constraints, Arena::new(mark));
            self.constraints = refill(
                joints,
                mark,
                &image.constraints,
                |old, image| constraint(world, old, image),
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
        self.group_roots().refill(image.groups.iter().map(|group| {
            let root = attach(&group[0]);
            group.iter().rev().map(attach).fold(null_mut(), |next, mut body| {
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
            self.detached
                .extend(part.bodies().map(|body| (body.slot(), part.id())).into_iter().zip(places));
        }
    }

    /// Returns the buffers in the image's order.
    fn restore_ring(self, images: &[BufferImage<'_>]) -> Vec<BufferPtr> {
        let mut ring: Vec<_> = self.contact_buffers().collect();
        let reused = ring.len().min(images.len());
        // SAFETY: LIVE. With arbiters made by us, C's list of blocks to free holds just the ring.
        unsafe {
            ring.drain(reused..).for_each(|spare| sys::private::cprs_free(spare.raw().cast()));
            self.contact_blocks().refill(ring.iter().copied());
            ring.resize_with(images.len(), || {
                Ptr::new(sys::private::cprs_new_contact_buffer(self.space().raw()).cast())
            });
        }
        for (index, image) in images.iter().enumerate() {
            fill_buffer(ring[index], image, index >= reused);
            ring[index].header.next = ring[(index + 1) % ring.len()].raw().cast();
        }
        self.space().contactBuffersHead = Ptr::or_null(ring.first().copied()).cast();
        ring
    }

    fn restore_arbiter(self, image: &ArbiterImage<'_>, ring: &[BufferPtr]) -> ArbiterPtr {
        let [a, b] = image.shapes.map(|slot| self.shapes.expect(slot));
        let mut c = self.new_arbiter(a, b);
        (c.n, c.e, c.u, c.surface_vr) =
            (image.normal, image.restitution, image.friction, image.surface_velocity);
        c.handler = self.only_handler();
        (c.stamp, c.state, c.swapped) = (image.stamp, image.state as _, image.swapped.into());
        (c.extra().route, c.extra().reported, c.header().user_data) =
            (image.route, image.reported, image.user_data);
        // SAFETY: LIVE. The image is sound, so its contacts lie within their buffer.
        unsafe {
            match &image.contacts {
                Contacts::None => {}
                &Contacts::InRing { buffer, first, count } => {
                    let start =
                        (&raw mut (*ring[buffer as usize].raw()).contacts).cast::<sys::cpContact>();
                    (c.contacts, c.count) = (start.add(first as usize), count as i32);
                }
                Contacts::Own { contacts } => {
                    (c.contacts, c.count) = (
                        sys::private::cprs_allocate(size_of_val(&**contacts)).cast(),
                        contacts.len() as i32,
                    );
                    c.contacts.copy_from_nonoverlapping(contacts.as_ptr(), contacts.len());
                    return c;
                }
            }
        }
        self.cache_arbiter(c);
        c
    }

    fn restore_contacts(self, image: &Image<'_>) {
        let ring = self.restore_ring(&image.ring);
        let cache = self.cached_arbiters().0;
        // Any odd number of chains will do, and with room for all it need not grow meanwhile.
        let chains = cache.size.max(image.arbiters.len() as u32 + 1) | 1;
        // SAFETY: LIVE; it reads none of the old arbiters.
        unsafe { sys::private::cprs_set_reset(cache.raw(), chains) };

        let arbiters: Vec<_> =
            image.arbiters.iter().map(|arbiter| self.restore_arbiter(arbiter, &ring)).collect();
        self.listed_arbiters().refill(arbiters[..image.listed as usize].iter().copied());
        for end in image.arbiter_links.iter().rev() {
            let arbiter = arbiters[end.index as usize];
            arbiter.link_to(arbiter.bodies()[usize::from(end.on_b)]);
        }
    }
}

impl CorePtr {
    /// Afterwards C calls no closure, until each is wired again.
    pub(super) fn restore(mut self, image: &Image<'_>) {
        let mut world = self.world();
        image.settings.configure(world).or_panic();
        let mut space = world.space();
        (space.stamp, space.curr_dt, space.shapeIDCounter) =
            (image.stamp, image.time_step, image.next_serial);

        world.arbiters.clear();
        indexes::clear(world, image);
        world.restore_objects(image);
        world.attach_bodies(image);
        world.attach_parts(image);
        world.restore_contacts(image);
        indexes::restore(world, image);

        world.handlers.clear();
        world.handlers.extend(image.handlers.iter().map(|&[a, b]| ([a.min(b), a.max(b)], a)));
        world.suspects = image.suspects.iter().copied().collect();
        image.moved[..].clone_into(&mut world.moved);
        image.events[..].clone_into(&mut self.events.list);
        self.events.published = image.published_events as usize;
        self.listeners = Default::default();
        self.stepper = image.settings.stepper;
    }
}
