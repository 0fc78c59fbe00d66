//! The values of one object, without its links. Images and snapshots both hold these.

use std::borrow::Cow;

use chipmunk_sys::{cpBB, cpContact, cpShapeMassInfo, cpSplittingPlane, cpTransform, cpVect};

use super::wire::wire;
use crate::data::{ConstraintDef, ShapeFilter};
use crate::math::Vect;

pub struct BodyImage {
    /// An infinite mass makes it kinematic, and an infinite idle time static.
    pub mass: f64,
    pub moment: f64,
    pub idle_time: f64,
    pub center_of_gravity: cpVect,
    /// Of the centre of gravity.
    pub position: cpVect,
    pub angle: f64,
    pub transform: cpTransform,
    pub velocity: (cpVect, f64),
    pub bias: (cpVect, f64),
    pub force: (cpVect, f64),
    pub limits: [f64; 2],
    pub linear_damping: f64,
    pub angular_damping: f64,
    pub gravity_scale: f64,
    pub tunneling_guard: bool,
    pub user_data: u64,
    pub by_hand: ByHand,
    pub shapes_counted: u32,
    pub drops_through: bool,
    pub birth: u64,
}

/// What has been set on a body since its shapes were last to be summed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ByHand {
    pub mass: bool,
    pub moment: bool,
    pub center: bool,
}

wire!(struct ByHand { mass, moment, center });

wire!(struct BodyImage {
    mass, moment, idle_time, center_of_gravity, position, angle, transform, velocity, bias, force,
    limits, tunneling_guard; user_data
} added {
    30: drops_through = false,
    60: linear_damping = 0.0, 61: angular_damping = 0.0, 62: gravity_scale = 1.0;
    1: by_hand = ByHand::default(), 2: shapes_counted = 0
} unsaved { birth });

/// Each has its geometry in the body's coordinates, and as last cached in the world's.
pub enum GeometryImage<'a> {
    Circle {
        radius: f64,
        center: [cpVect; 2],
    },
    /// Both ends and the normal, twice, and then the tangents to its neighbours.
    Segment {
        radius: f64,
        vectors: [cpVect; 8],
    },
    Polygon {
        radius: f64,
        planes: Cow<'a, [cpSplittingPlane]>,
    },
}

wire!(enum GeometryImage<'_> {
    0 => Circle { radius, center }, 1 => Segment { radius, vectors }, 2 => Polygon { radius, planes }
});

pub struct ShapeImage<'a> {
    pub body: u32,
    pub geometry: GeometryImage<'a>,
    pub bb: cpBB,
    pub mass: cpShapeMassInfo,
    pub elasticity: f64,
    pub friction: f64,
    pub surface_velocity: cpVect,
    pub sensor: bool,
    pub collision_type: u64,
    pub filter: ShapeFilter,
    pub serial: u64,
    pub contact_events: bool,
    pub senses_tunneling: bool,
    pub fresh: bool,
    /// If it is detached: its place among what returns with its body, or zero.
    pub place: u32,
    pub user_data: u64,
    pub counted_as: u32,
    pub one_way: Option<Vect>,
    pub seamless: bool,
    pub hit_threshold: f64,
    pub birth: u64,
}

wire!(struct ShapeImage<'_> {
    body, geometry, bb, mass, elasticity, friction, surface_velocity, sensor, collision_type, filter,
    serial, contact_events, fresh, place; user_data
} added {
    20: seamless = false, 30: one_way = None, 40: senses_tunneling = false, 60: hit_threshold = f64::INFINITY;
    1: counted_as = 0
} unsaved { birth });

/// The most that any kind of joint carries from step to step.
pub const MAX_IMPULSES: usize = 5;

pub struct ConstraintImage {
    pub bodies: [u32; 2],
    pub def: ConstraintDef,
    pub impulses: [f64; 2],
    /// For the kinds that have more.
    pub more_impulses: Option<[f64; MAX_IMPULSES - 2]>,
    pub spring_push: f64,
    /// As for a shape, with each of its bodies.
    pub places: [u32; 2],
    pub birth: u64,
}

wire!(struct ConstraintImage { bodies, def, impulses, places } added {
    50: more_impulses = None; 51: spring_push = 0.0
} unsaved { birth });

pub enum Contacts<'a> {
    None,
    /// They may have been overwritten since. C reads them again all the same.
    InRing {
        buffer: u32,
        first: u32,
        count: u32,
    },
    /// The arbiter is dormant.
    Own {
        contacts: Cow<'a, [cpContact]>,
    },
}

wire!(enum Contacts<'_> { 0 => None, 1 => InRing { buffer, first, count }, 2 => Own { contacts } });

/// The handlers that an arbiter found when it last touched.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Route {
    /// The collision types, in the order in which callbacks see the shapes.
    pub types: [u64; 2],
    pub pair: bool,
    pub wildcards: [bool; 2],
}

wire!(struct Route { types, pair, wildcards });

/// The last contact event of an arbiter, if it matters.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Report {
    #[default]
    None,
    Began,
    /// It was moved apart while at rest, which C has yet to notice.
    Ended,
}

wire!(enum Report { 0 => None, 1 => Began, 2 => Ended });

pub struct ArbiterImage<'a> {
    pub shapes: [u32; 2],
    pub contacts: Contacts<'a>,
    pub normal: cpVect,
    pub restitution: f64,
    pub friction: f64,
    pub surface_velocity: cpVect,
    pub stamp: u32,
    pub state: u32,
    pub swapped: bool,
    pub route: Route,
    pub report: Report,
    pub user_data: u64,
}

wire!(struct ArbiterImage<'_> {
    shapes, contacts, normal, restitution, friction, surface_velocity, stamp, state, swapped, route,
    report; user_data
} added {});
