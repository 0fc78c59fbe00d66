//! A space as values and orders. Objects are named by their slots.
//!
//! The order of the fields in `wire!` is the saved format, and feeds the checksum. Fields after a
//! semicolon are saved but not summed. Any change needs a new format version.

use std::borrow::Cow;

use chipmunk_sys::{cpBB, cpContact, cpShapeMassInfo, cpSplittingPlane, cpTransform, cpVect};

use super::wire::{Mark, wire};
use crate::arbiter::{Contact, ContactEvent, ContactEventKind, ContactPoint, ContactPointSet};
use crate::constraint::{ConstraintDef, Joint};
use crate::id::{BodyId, CallbackId, CollisionPhase, HandlerId, ObjectId};
use crate::math::Vect;
use crate::raw::cell::Route;
use crate::shape::ShapeFilter;
use crate::space::{BroadPhase, SpaceDef, Stepper};

pub struct Image<'a> {
    pub mark: Mark,
    pub settings: SpaceDef,
    pub stamp: u32,
    pub time_step: f64,
    /// The number that C gives the next shape to be attached.
    pub next_serial: u64,

    pub bodies: Table<BodyImage>,
    pub shapes: Table<ShapeImage<'a>>,
    pub constraints: Table<ConstraintImage>,

    /// C's arrays. A body that is in none of the first three is detached, unless it is the first.
    pub moving_bodies: Vec<u32>,
    pub static_bodies: Vec<u32>,
    pub groups: Vec<Vec<u32>>,
    pub awake_constraints: Vec<u32>,

    /// The lists of all bodies, end to end. What is in none is detached, or out of the graph.
    pub shape_links: Vec<u32>,
    pub constraint_links: Vec<End>,
    pub arbiter_links: Vec<End>,

    /// First the `listed` ones in the solver's order, then the rest by the ranks of their shapes.
    pub arbiters: Vec<ArbiterImage<'a>>,
    pub listed: u32,
    /// The newest buffer, then the others from the oldest on.
    pub ring: Vec<BufferImage<'a>>,

    /// The static index, then the moving one.
    pub indexes: [IndexImage; 2],
    pub pairs: Vec<PairImage>,

    /// Each with its first type first, in ascending order.
    pub handlers: Vec<[u64; 2]>,
    pub callbacks: Vec<CallbackId>,

    pub suspects: Vec<ObjectId>,
    pub moved: Cow<'a, [BodyId]>,
    pub events: Cow<'a, [ContactEvent]>,
    pub published_events: u32,
}

wire!(struct Image<'_> {
    mark, settings, stamp, time_step, next_serial, bodies, shapes, constraints, moving_bodies,
    static_bodies, groups, awake_constraints, shape_links, constraint_links, arbiter_links,
    arbiters, listed, ring, indexes, pairs, handlers, callbacks;
    suspects, moved, events, published_events
});

/// The objects of one kind.
pub struct Table<T> {
    pub generations: Vec<u32>,
    pub free: Vec<u32>,
    /// In ascending order of their slots.
    pub live: Vec<(u32, T)>,
}

wire!(struct<T> Table<T> { generations, free, live });

/// A constraint or arbiter in the list of one of its two bodies.
#[derive(Clone, Copy)]
pub struct End {
    pub index: u32,
    pub on_b: bool,
}

wire!(struct End { index, on_b });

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
    pub tunneling_guard: bool,
    pub user_data: u64,
}

wire!(struct BodyImage {
    mass, moment, idle_time, center_of_gravity, position, angle, transform, velocity, bias, force,
    limits, tunneling_guard; user_data
});

/// Each has its figure in the body's coordinates, and as last cached in the world's.
pub enum Figure<'a> {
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

wire!(enum Figure<'_> {
    0 => Circle { radius, center }, 1 => Segment { radius, vectors }, 2 => Polygon { radius, planes }
});

pub struct ShapeImage<'a> {
    pub body: u32,
    pub figure: Figure<'a>,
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
    pub fresh: bool,
    /// If it is detached: its place among what returns with its body, or zero.
    pub place: u32,
    pub user_data: u64,
}

wire!(struct ShapeImage<'_> {
    body, figure, bb, mass, elasticity, friction, surface_velocity, sensor, collision_type, filter,
    serial, contact_events, fresh, place; user_data
});

pub struct ConstraintImage {
    pub bodies: [u32; 2],
    pub def: ConstraintDef,
    pub impulses: [f64; 2],
    /// As for a shape, with each of its bodies.
    pub places: [u32; 2],
}

wire!(struct ConstraintImage { bodies, def, impulses, places });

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
    pub reported: bool,
    pub user_data: u64,
}

wire!(struct ArbiterImage<'_> {
    shapes, contacts, normal, restitution, friction, surface_velocity, stamp, state, swapped, route,
    reported; user_data
});

/// However blank, a buffer has this many contacts, so that its 32 KiB stay in proportion to a save.
pub const MIN_CONTACTS_IN_BUFFER: usize = 8;

pub struct BufferImage<'a> {
    pub stamp: u32,
    pub used: u32,
    /// The rest are blank.
    pub contacts: Cow<'a, [cpContact]>,
}

wire!(struct BufferImage<'_> { stamp, used, contacts });

pub struct IndexImage {
    pub stamp: u32,
    /// The number of chains in its set of shapes, and the shapes along them.
    pub chains: u32,
    pub order: Vec<u32>,
    pub layout: Layout,
}

wire!(struct IndexImage { stamp, chains, order, layout });

pub enum Layout {
    /// From left to right. The boxes of inner nodes follow from these.
    Tree { leaves: Vec<LeafImage> },
    /// A stamp for each shape of `order`, a length for each slot of the table, and the shapes in
    /// those slots, end to end.
    Hash { stamps: Vec<u32>, lengths: Vec<u32>, entries: Vec<u32> },
}

wire!(enum Layout { 0 => Tree { leaves }, 1 => Hash { stamps, lengths, entries } });

pub struct LeafImage {
    pub shape: u32,
    pub bb: cpBB,
    pub stamp: u32,
    /// The number of subtrees of which it is the last leaf.
    pub joins: u32,
}

wire!(struct LeafImage { shape, bb, stamp, joins });

/// Listed by the second shape, since only the order in that one's list decides anything.
pub struct PairImage {
    pub shapes: [u32; 2],
    /// Where the search for their closest points last ended.
    pub hint: u32,
}

wire!(struct PairImage { shapes, hint });

wire!(struct cpVect { x, y });
wire!(struct Vect { x, y });
wire!(struct cpBB { l, b, r, t });
wire!(struct cpTransform { a, b, c, d, tx, ty });
wire!(struct cpShapeMassInfo { m, i, cog, area });
wire!(struct cpSplittingPlane { v0, n });
// The solver sets the other three before it reads them.
wire!(struct cpContact { r1, r2, nMass, tMass, jnAcc, jtAcc, hash } zero { bounce, jBias, bias });
wire!(struct Route { types, pair, wildcards });
wire!(struct ShapeFilter { group, categories, mask });
wire!(struct ConstraintDef { joint, max_force, error_bias, max_bias, collide_bodies; user_data });

wire!(enum Joint {
    0 => Pin { anchor_a, anchor_b, dist },
    1 => Slide { anchor_a, anchor_b, min, max },
    2 => Pivot { anchor_a, anchor_b },
    3 => PivotAt { point },
    4 => Groove { groove_a, groove_b, anchor_b },
    5 => DampedSpring { anchor_a, anchor_b, rest_length, stiffness, damping },
    6 => DampedRotarySpring { rest_angle, stiffness, damping },
    7 => RotaryLimit { min, max },
    8 => Ratchet { phase, ratchet, angle },
    9 => Gear { phase, ratio },
    10 => SimpleMotor { rate }
});

wire!(struct SpaceDef {
    gravity, iterations, damping, idle_speed_threshold, sleep_time_threshold, collision_slop,
    collision_bias, collision_persistence, broad_phase; stepper
});
wire!(enum BroadPhase { 0 => Tree, 1 => SpatialHash { cell_size, cells } });
wire!(enum Stepper { 0 => Stock, 1 => Tuned });

wire!(enum ObjectId { 0 => Body(id), 1 => Shape(id), 2 => Constraint(id) });
wire!(enum HandlerId { 0 => Pair(a, b), 1 => Wildcard(a), 2 => Default });
wire!(enum CollisionPhase { 0 => Begin, 1 => PreSolve, 2 => PostSolve, 3 => Separate });
wire!(enum CallbackId {
    0 => Velocity(id), 1 => Position(id), 2 => PreSolve(id), 3 => PostSolve(id),
    4 => SpringForce(id), 5 => SpringTorque(id), 6 => Collision(handler, phase)
});

wire!(struct ContactEvent { kind, contact, shape_user_data });
wire!(enum ContactEventKind { 0 => Began, 1 => Ended, 2 => Removed });
wire!(struct Contact {
    shapes, bodies, point_set, total_impulse, total_ke, restitution, friction, surface_velocity,
    is_first_contact, user_data
});
wire!(struct ContactPointSet { normal, points, count });
wire!(struct ContactPoint { point_a, point_b, distance });
