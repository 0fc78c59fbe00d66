//! One object, to and from its record. A new stored field is read and written here, once.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::ptr::null_mut;

use chipmunk_sys as sys;

use crate::data::ShapeFilter;
use crate::engine::corrections::Request;
use crate::engine::joints::JointKind;
use crate::engine::memory::cell::{BodyExtra, ShapeExtra};
use crate::engine::memory::links::ShapeKind;
use crate::engine::memory::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use crate::engine::structure::Part;
use crate::image::{ArbiterImage, BodyImage, ConstraintImage, Contacts, GeometryImage, ShapeImage};
use crate::math::Vect;

/// Whether records may borrow from their space, which spares a clone one copy of the bulkiest data.
#[derive(Clone, Copy)]
pub struct Loan<'a>(Option<PhantomData<&'a ()>>);

impl<'a> Loan<'a> {
    pub const NONE: Loan<'static> = Loan(None);

    /// # Safety
    ///
    /// It is used only with one space, which does not change during `'a`.
    pub unsafe fn new() -> Self {
        Self(Some(PhantomData))
    }

    /// # Safety
    ///
    /// The items belong to that space.
    #[inline]
    pub unsafe fn take<T: Clone>(self, items: &[T]) -> Cow<'a, [T]> {
        match self.0 {
            // SAFETY: the caller's, and that of `new`.
            Some(_) => Cow::Borrowed(unsafe { &*std::ptr::from_ref(items) }),
            None => Cow::Owned(items.to_vec()),
        }
    }
}

pub fn read_body(c: BodyPtr) -> BodyImage {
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
        linear_damping: extra.linear_damping,
        angular_damping: extra.angular_damping,
        gravity_scale: extra.gravity_scale,
        tunneling_guard: extra.tunneling_guard,
        user_data: c.header().user_data,
        by_hand: extra.by_hand,
        shapes_counted: extra.shapes_counted,
        drops_through: extra.drops_through,
        birth: c.header().birth,
    }
}

fn inverse(inertia: f64) -> f64 {
    if inertia == 0.0 { f64::INFINITY } else { 1.0 / inertia }
}

/// Like the other three, it reuses `old`, and leaves its links alone. It connects no closure.
pub fn write_body(world: WorldPtr, old: Option<BodyPtr>, image: &BodyImage) -> BodyPtr {
    let mut c = old.unwrap_or_else(|| {
        BodyPtr::allocate(size_of::<sys::cpBody>(), Some(world), BodyExtra::default())
    });
    (c.m, c.m_inv, c.i, c.i_inv) =
        (image.mass, inverse(image.mass), image.moment, inverse(image.moment));
    (c.cog, c.p, c.a, c.transform) =
        (image.center_of_gravity, image.position, image.angle, image.transform);
    ((c.v, c.w), (c.v_bias, c.w_bias), (c.f, c.t)) = (image.velocity, image.bias, image.force);
    c.sleeping.idleTime = image.idle_time;

    let [speed_limit, spin_limit] = image.limits;
    *c.extra() = BodyExtra {
        speed_limit,
        spin_limit,
        linear_damping: image.linear_damping,
        angular_damping: image.angular_damping,
        gravity_scale: image.gravity_scale,
        tunneling_guard: image.tunneling_guard,
        by_hand: image.by_hand,
        shapes_counted: image.shapes_counted,
        drops_through: image.drops_through,
        ..BodyExtra::default()
    };
    (c.header().user_data, c.header().birth) = (image.user_data, image.birth);
    c.choose_functions();
    c
}

pub fn read_shape<'a>(c: ShapePtr, loan: Loan<'a>) -> ShapeImage<'a> {
    let geometry = match c.kind() {
        ShapeKind::Circle(circle) => {
            GeometryImage::Circle { radius: circle.r, center: [circle.c, circle.tc] }
        }
        ShapeKind::Segment(s) => GeometryImage::Segment {
            radius: s.r,
            vectors: [s.a, s.b, s.n, s.ta, s.tb, s.tn, s.a_tangent, s.b_tangent],
        },
        ShapeKind::Polygon(polygon) => {
            // SAFETY: they are the space's.
            let planes = unsafe { loan.take(polygon.planes()) };
            GeometryImage::Polygon { radius: polygon.r, planes }
        }
    };
    ShapeImage {
        body: c.body().slot(),
        geometry,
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
        seamless: c.requests(Request::Seamless),
        senses_tunneling: c.extra().senses_tunneling,
        fresh: c.extra().fresh,
        place: Part::Shape(c).place(c.body()),
        user_data: c.header().user_data,
        counted_as: c.extra().counted_as,
        one_way: c.extra().one_way,
        hit_threshold: c.extra().hit_threshold,
        birth: c.header().birth,
    }
}

/// A shape of the geometry's kind, whose class only C can give it.
fn blank_shape(world: WorldPtr, geometry: &GeometryImage<'_>) -> ShapePtr {
    let allocate = |size| ShapePtr::allocate(size, Some(world), ShapeExtra::default()).raw();
    let zero = Vect::ZERO.to_c();
    // SAFETY: CELL for the size of each kind. C only stores the body.
    unsafe {
        Ptr::new(match geometry {
            GeometryImage::Circle { .. } => sys::cpCircleShapeInit(
                allocate(size_of::<sys::cpCircleShape>()).cast(),
                null_mut(),
                0.0,
                zero,
            )
            .cast(),
            GeometryImage::Segment { .. } => sys::cpSegmentShapeInit(
                allocate(size_of::<sys::cpSegmentShape>()).cast(),
                null_mut(),
                zero,
                zero,
                0.0,
            )
            .cast(),
            GeometryImage::Polygon { .. } => sys::cpPolyShapeInitRaw(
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

/// Returns whether the shape is of the geometry's kind.
fn set_geometry(shape: ShapePtr, geometry: &GeometryImage<'_>) -> bool {
    match (shape.kind(), geometry) {
        (ShapeKind::Circle(mut c), GeometryImage::Circle { radius, center }) => {
            (c.r, [c.c, c.tc]) = (*radius, *center)
        }
        (ShapeKind::Segment(mut c), GeometryImage::Segment { radius, vectors }) => {
            (c.r, [c.a, c.b, c.n, c.ta, c.tb, c.tn, c.a_tangent, c.b_tangent]) =
                (*radius, *vectors);
        }
        (ShapeKind::Polygon(mut c), GeometryImage::Polygon { radius, planes }) => {
            c.r = *radius;
            c.set_planes(planes);
        }
        _ => return false,
    }
    true
}

/// # Safety
///
/// Its slot gives it up, and its arbiters, if it still has any, are in neither graph nor list.
pub unsafe fn discard_shape(shape: ShapePtr) {
    while let Some(arbiter) = shape.extra().arbiters {
        shape.world().free_arbiter(arbiter);
    }
    // SAFETY: the caller's.
    unsafe { shape.destroy() }
}

/// It frees an `old` of another kind.
pub fn write_shape(world: WorldPtr, old: Option<ShapePtr>, image: &ShapeImage<'_>) -> ShapePtr {
    let mut c = old.filter(|&old| set_geometry(old, &image.geometry)).unwrap_or_else(|| {
        // SAFETY: LIVE; its slot gives it up.
        old.into_iter().for_each(|old| unsafe { discard_shape(old) });
        let new = blank_shape(world, &image.geometry);
        set_geometry(new, &image.geometry);
        new
    });
    c.body = world.bodies.expect(image.body).raw();
    (c.bb, c.massInfo, c.hashid) = (image.bb, image.mass, image.serial);
    (c.e, c.u, c.surfaceV) = (image.elasticity, image.friction, image.surface_velocity);
    (c.sensor, c.type_, c.filter) =
        (image.sensor.into(), image.collision_type, image.filter.to_c());
    *c.extra() = ShapeExtra {
        contact_events: image.contact_events,
        senses_tunneling: image.senses_tunneling,
        fresh: image.fresh,
        counted_as: image.counted_as,
        ..*c.extra()
    };
    c.set_one_way(image.one_way);
    c.set_request(Request::Seamless, image.seamless);
    c.set_hit_threshold(image.hit_threshold);
    (c.header().user_data, c.header().birth) = (image.user_data, image.birth);
    c
}

pub fn read_constraint(c: ConstraintPtr) -> ConstraintImage {
    let [first, second, more @ ..] = c.impulses();
    ConstraintImage {
        bodies: c.bodies().map(|body| body.slot()),
        def: c.to_def(),
        impulses: [first, second],
        more_impulses: (c.kind().impulse_count() > 2).then_some(more),
        spring_push: c.extra().spring_push,
        places: c.bodies().map(|body| Part::Constraint(c).place(body)),
        birth: c.header().birth,
    }
}

/// It frees an `old` of another kind. C leaves it detached, with no links forwards.
pub fn write_constraint(
    world: WorldPtr,
    old: Option<ConstraintPtr>,
    image: &ConstraintImage,
) -> ConstraintPtr {
    let kind = JointKind::of(&image.def.joint);
    let c = old.filter(|old| old.kind() == kind).unwrap_or_else(|| {
        // SAFETY: LIVE; its slot gives it up.
        old.into_iter().for_each(|old| unsafe { old.free() });
        kind.allocate(world)
    });
    c.initialize(&image.def, image.bodies.map(|slot| world.bodies.expect(slot)));
    (c.extra().closures, c.header().birth) = ([false; 3], image.birth);
    let ([first, second], [third, fourth, fifth]) =
        (image.impulses, image.more_impulses.unwrap_or_default());
    c.set_impulses([first, second, third, fourth, fifth]);
    c.extra().spring_push = image.spring_push;
    c
}

/// Buffers of the ring get the numbers that `name` gives them.
pub fn read_arbiter<'a>(
    c: ArbiterPtr,
    loan: Loan<'a>,
    name: impl Fn(u32) -> u32,
) -> ArbiterImage<'a> {
    let contacts = match c.place_in_ring() {
        Some((buffer, first)) => {
            Contacts::InRing { buffer: name(buffer), first, count: c.count as u32 }
        }
        None if c.count == 0 => Contacts::None,
        None => Contacts::Own {
            // SAFETY: a dormant arbiter owns that many contacts.
            contacts: unsafe {
                loan.take(std::slice::from_raw_parts(c.contacts, c.count as usize))
            },
        },
    };
    ArbiterImage {
        shapes: c.shapes().map(|shape| shape.slot()),
        contacts,
        normal: c.n,
        restitution: c.e,
        friction: c.u,
        surface_velocity: c.surface_vr,
        stamp: c.stamp,
        state: c.state as _,
        swapped: c.swapped != 0,
        route: c.extra().route,
        report: c.extra().report,
        user_data: c.header().user_data,
    }
}

/// It must join the image's shapes, have no contacts, and find its buffer filled.
pub fn write_arbiter(mut c: ArbiterPtr, image: &ArbiterImage<'_>) {
    let [a, b] = image.shapes.map(|slot| c.world().shapes.expect(slot));
    (c.a, c.b, c.body_a, c.body_b) = (a.raw(), b.raw(), a.body, b.body);
    (c.n, c.e, c.u, c.surface_vr) =
        (image.normal, image.restitution, image.friction, image.surface_velocity);
    (c.stamp, c.state, c.swapped) = (image.stamp, image.state as _, image.swapped.into());
    (c.extra().route, c.extra().report, c.extra().untested_in) = (image.route, image.report, None);
    c.header().user_data = image.user_data;
    match &image.contacts {
        Contacts::None => {}
        &Contacts::InRing { buffer, first, count } => {
            c.world().point_into_ring(c, buffer, first, count)
        }
        Contacts::Own { contacts } => c.make_dormant(contacts),
    }
}
