//! From a space to its image. It only reads.

use std::borrow::Cow;

use chipmunk_sys as sys;

use super::image::{
    ArbiterImage, BodyImage, BufferImage, ConstraintImage, Contacts, End, Figure, Image,
    MIN_CONTACTS_IN_BUFFER, ShapeImage, Table,
};
use super::indexes;
use super::wire::Mark;
use crate::constraint::Constraint;
use crate::id::ObjectId;
use crate::raw::arena::Arena;
use crate::raw::cache::{looking_ahead, prefetch};
use crate::raw::cell::Object;
use crate::raw::links::{Array, ShapeKind};
use crate::raw::ring::BufferPtr;
use crate::raw::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use crate::shape::ShapeFilter;
use crate::space::Space;

/// Lends part of the space to its image, which spares a clone one copy of the bulkiest data.
fn lend<'a, T: Clone>(items: &[T]) -> Cow<'a, [T]> {
    // SAFETY: LIVE and ONE THREAD. The items are on the space's heap, and `Space::image` ties the
    // lifetime to a shared borrow of the space.
    Cow::Borrowed(unsafe { &*std::ptr::from_ref(items) })
}

fn table<C: Object, T>(arena: &Arena<C>, capture: impl Fn(Ptr<C>) -> T) -> Table<T> {
    let mut live = Vec::with_capacity(arena.len);
    live.extend(arena.iter().map(|object| {
        arena.prefetch_after(object.slot());
        (object.slot(), capture(object))
    }));
    Table {
        generations: arena.slots.iter().map(|slot| slot.generation).collect(),
        free: arena.free.clone(),
        live,
    }
}

fn slots<C: Object>(array: Array<C>) -> Vec<u32> {
    array.as_slice().iter().map(|object| object.slot()).collect()
}

fn body(c: BodyPtr) -> BodyImage {
    let extra = c.extra();
    BodyImage {
        mass: c.m,
        moment: c.i,
        idle_time: c.sleeping.idleTime,
        center_of_gravity: c.cog,
        position: c.p,
        angle: c.a,
        transform: c.transform,
        velocity: (c.v, c.w),
        bias: (c.v_bias, c.w_bias),
        force: (c.f, c.t),
        limits: [extra.speed_limit, extra.spin_limit],
        tunneling_guard: extra.tunneling_guard,
        user_data: c.header().user_data,
    }
}

fn place(part: impl Into<ObjectId>, attached: bool, body: BodyPtr) -> u32 {
    if attached {
        0
    } else {
        body.world().detached.get(&(body.slot(), part.into())).copied().unwrap_or(0)
    }
}

fn shape<'a>(c: ShapePtr) -> ShapeImage<'a> {
    let figure = match c.kind() {
        ShapeKind::Circle(circle) => {
            Figure::Circle { radius: circle.r, center: [circle.c, circle.tc] }
        }
        ShapeKind::Segment(s) => Figure::Segment {
            radius: s.r,
            vectors: [s.a, s.b, s.n, s.ta, s.tb, s.tn, s.a_tangent, s.b_tangent],
        },
        ShapeKind::Polygon(polygon) => {
            Figure::Polygon { radius: polygon.r, planes: lend(polygon.planes()) }
        }
    };
    ShapeImage {
        body: c.body().slot(),
        figure,
        bb: c.bb,
        mass: c.massInfo,
        elasticity: c.e,
        friction: c.u,
        surface_velocity: c.surfaceV,
        sensor: c.sensor != 0,
        collision_type: c.type_,
        filter: ShapeFilter::from_c(c.filter),
        serial: c.hashid,
        contact_events: c.extra().contact_events,
        fresh: c.extra().fresh,
        place: place(c.id(), c.is_attached(), c.body()),
        user_data: c.header().user_data,
    }
}

fn constraint(c: ConstraintPtr) -> ConstraintImage {
    let mut impulses = [0.0; 2];
    impulses.iter_mut().zip(c.impulses()).for_each(|(copy, impulse)| *copy = *impulse);
    ConstraintImage {
        bodies: c.bodies().map(|body| body.slot()),
        def: Constraint::at(c).to_def(),
        impulses,
        places: c.bodies().map(|body| place(c.id(), c.is_attached(), body)),
    }
}

fn buffer<'a>(buffer: BufferPtr) -> BufferImage<'a> {
    let is_blank = |c: &sys::cpContact| {
        c.hash == 0
            && [c.r1.x, c.r1.y, c.r2.x, c.r2.y, c.nMass, c.tMass, c.jnAcc, c.jtAcc]
                .iter()
                .all(|number| number.to_bits() == 0)
    };
    let written =
        buffer.contacts.iter().rposition(|contact| !is_blank(contact)).map_or(0, |last| last + 1);
    BufferImage {
        stamp: buffer.header.stamp,
        used: buffer.header.numContacts,
        contacts: lend(&buffer.contacts[..written.max(MIN_CONTACTS_IN_BUFFER)]),
    }
}

/// The first contact of each buffer with the buffer's place in the ring, by address.
struct RingMap(Vec<(usize, u32)>);

impl RingMap {
    fn new(world: WorldPtr) -> Self {
        let mut starts: Vec<_> = world
            .contact_buffers()
            .map(|buffer| buffer.contacts.as_ptr().addr())
            .zip(0..)
            .collect();
        starts.sort_unstable();
        Self(starts)
    }

    fn contacts<'a>(&self, c: ArbiterPtr) -> Contacts<'a> {
        if c.count == 0 {
            Contacts::None
        } else if c.is_dormant() {
            // SAFETY: LIVE; a dormant arbiter owns that many contacts.
            let own = unsafe { std::slice::from_raw_parts(c.contacts, c.count as usize) };
            Contacts::Own { contacts: lend(own) }
        } else {
            let address = c.contacts.addr();
            let (start, buffer) =
                self.0[self.0.partition_point(|&(start, _)| start <= address) - 1];
            Contacts::InRing {
                buffer,
                first: ((address - start) / size_of::<sys::cpContact>()) as u32,
                count: c.count as u32,
            }
        }
    }
}

fn arbiter<'a>(c: ArbiterPtr, ring: &RingMap) -> ArbiterImage<'a> {
    ArbiterImage {
        shapes: c.shapes().map(|shape| shape.slot()),
        contacts: ring.contacts(c),
        normal: c.n,
        restitution: c.e,
        friction: c.u,
        surface_velocity: c.surface_vr,
        stamp: c.stamp,
        state: c.state as _,
        swapped: c.swapped != 0,
        route: c.extra().route,
        reported: c.extra().reported,
        user_data: c.header().user_data,
    }
}

fn prefetch_slots(arbiter: ArbiterPtr) {
    arbiter.shapes().iter().for_each(|shape| prefetch(&shape.header().key));
}

/// All arbiters in an order that no address decides, and by each one's place in the pool its
/// index in that order.
fn order_arbiters(world: WorldPtr) -> (Vec<ArbiterPtr>, Vec<u32>) {
    let mut order = world.listed_arbiters().as_slice().to_vec();
    let listed = order.len();
    let mut index_of = vec![u32::MAX; world.arbiters.in_use().len()];
    for (arbiter, index) in order.iter().zip(0..) {
        order.get(index as usize + 8).into_iter().for_each(|soon| soon.prefetch());
        index_of[arbiter.place()] = index;
    }

    order.extend(
        world
            .arbiters
            .in_use()
            .iter()
            .zip(&index_of)
            .filter(|&(_, &index)| index == u32::MAX)
            .map(|(arbiter, _)| arbiter),
    );
    order[listed..].sort_by_cached_key(|arbiter| arbiter.rank());
    order
        .iter()
        .zip(0..)
        .skip(listed)
        .for_each(|(arbiter, index)| index_of[arbiter.place()] = index);
    (order, index_of)
}

impl<S> Space<S> {
    pub(super) fn image(&self) -> Image<'_> {
        let (core, world) = (self.core(), self.world());
        let bodies = table(&world.bodies, body);
        let shapes = table(&world.shapes, shape);
        let (ring, (arbiters, index_of)) = (RingMap::new(world), order_arbiters(world));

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
                    .map(|c| End { index: index_of[c.place()], on_b: c.body_b() == body }),
            );
        }

        let mut handlers: Vec<_> = world
            .handlers
            .iter()
            .map(|(&[a, b], &first)| if first == a { [a, b] } else { [b, a] })
            .collect();
        handlers.sort_unstable();
        let closures = &self.inner.closures;
        let mut callbacks: Vec<_> = closures.set.keys().chain(&closures.missing).copied().collect();
        callbacks.sort_unstable();

        let mut pairs = Vec::new();
        let indexes = [world.static_index(), world.moving_index()]
            .map(|index| indexes::capture(index, &mut pairs));

        Image {
            mark: Mark(world.bodies.mark),
            settings: self.to_def(),
            stamp: world.space().stamp,
            time_step: world.space().curr_dt,
            next_serial: world.space().shapeIDCounter,
            bodies,
            shapes,
            constraints: table(&world.constraints, constraint),
            moving_bodies: slots(world.moving_bodies()),
            static_bodies: slots(world.static_bodies()),
            groups: world
                .group_roots()
                .iter()
                .map(|root| root.group().map(|body| body.slot()).collect())
                .collect(),
            awake_constraints: slots(world.awake_constraints()),
            shape_links,
            constraint_links,
            arbiter_links,
            arbiters: looking_ahead(&arbiters, ArbiterPtr::prefetch, prefetch_slots)
                .map(|c| arbiter(c, &ring))
                .collect(),
            listed: world.listed_arbiters().len() as u32,
            ring: world.contact_buffers().map(buffer).collect(),
            indexes,
            pairs,
            handlers,
            callbacks,
            suspects: world.suspects.iter().copied().collect(),
            moved: lend(&world.moved),
            events: lend(&core.events.list),
            published_events: core.events.published as u32,
        }
    }
}
