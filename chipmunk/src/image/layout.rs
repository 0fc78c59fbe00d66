//! The order in which an image holds the fields of types that are defined elsewhere.

use chipmunk_sys::{cpBB, cpContact, cpShapeMassInfo, cpSplittingPlane, cpTransform, cpVect};

use super::wire::wire;
use crate::data::{
    BreakEvent, BroadPhase, ConstraintDef, Contact, ContactEvent, ContactEventKind, ContactPoint,
    ContactPointSet, HitEvent, Joint, JointLimits, JointMotor, JointSpring, ShapeFilter,
    SleepEvent, SleepEventKind, SpaceDef, Stepper,
};
use crate::id::{CallbackId, CollisionPhase, HandlerId, ObjectId};
use crate::math::Vect;

wire!(struct cpVect { x, y });
wire!(struct Vect { x, y });
wire!(struct cpBB { l, b, r, t });
wire!(struct cpTransform { a, b, c, d, tx, ty });
wire!(struct cpShapeMassInfo { m, i, cog, area });
wire!(struct cpSplittingPlane { v0, n });
// The solver sets the other three before it reads them.
wire!(struct cpContact { r1, r2, nMass, tMass, jnAcc, jtAcc, hash } unsaved { bounce, jBias, bias });
wire!(struct ShapeFilter { group, categories, mask });
wire!(struct ConstraintDef { joint, max_force, error_bias, max_bias, collide_bodies; user_data } added {
    50: limits = None, 51: motor = None, 52: spring = None, 53: break_force = f64::INFINITY,
    54: break_torque = f64::INFINITY
});
wire!(struct JointLimits { min, max });
wire!(struct JointMotor { speed, max_force });
wire!(struct JointSpring { frequency, damping_ratio, target });
wire!(struct BreakEvent { constraint, bodies, user_data, force, torque } added {});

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
    10 => SimpleMotor { rate },
    11 => Weld { anchor_a, anchor_b, reference_angle },
    12 => WeldAt { point },
    13 => Revolute { anchor_a, anchor_b, reference_angle },
    14 => RevoluteAt { point },
    15 => Prismatic { anchor_a, anchor_b, axis, reference_angle },
    16 => PrismaticAt { point, axis },
    17 => Wheel { anchor_a, anchor_b, axis },
    18 => WheelAt { point, axis },
    19 => Mouse { anchor_b, target },
    20 => MouseAt { point }
});

wire!(struct SpaceDef {
    gravity, iterations, damping, idle_speed_threshold, sleep_time_threshold, collision_slop,
    collision_bias, collision_persistence, broad_phase; stepper
} added { 10: corrections = false });
wire!(enum BroadPhase { 0 => Tree, 1 => SpatialHash { cell_size, cells } });
wire!(enum Stepper { 0 => Stock, 1 => Tuned, 2 => Auto });

wire!(enum ObjectId { 0 => Body(id), 1 => Shape(id), 2 => Constraint(id) });
wire!(enum HandlerId { 0 => Pair(a, b), 1 => Wildcard(a), 2 => Default });
wire!(enum CollisionPhase { 0 => Begin, 1 => PreSolve, 2 => PostSolve, 3 => Separate });
wire!(enum CallbackId {
    0 => Velocity(id), 1 => Position(id), 2 => PreSolve(id), 3 => PostSolve(id),
    4 => SpringForce(id), 5 => SpringTorque(id), 6 => Collision(handler, phase)
});

wire!(struct ContactEvent { kind, contact, shape_user_data } added {});
wire!(enum ContactEventKind { 0 => Began, 1 => Ended, 2 => Removed });
wire!(struct Contact {
    shapes, bodies, point_set, total_impulse, total_ke, restitution, friction, surface_velocity,
    is_first_contact, user_data
} added {});
wire!(struct ContactPointSet { normal, points, count });
wire!(struct ContactPoint { point_a, point_b, distance });
wire!(struct HitEvent { shapes, bodies, point, normal, speed, shape_user_data } added {});
wire!(struct SleepEvent { kind, body, user_data } added {});
wire!(enum SleepEventKind { 0 => FellAsleep, 1 => Woke });
