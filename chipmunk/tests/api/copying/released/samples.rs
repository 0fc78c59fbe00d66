//! The values that the files of the first release hold, as far as a user can build them.
//!
//! Each is one entry in those files, so none may change. A new one needs a new set of files.

use std::collections::BTreeMap;
use std::fmt::Debug;

use chipmunk::geometry::Polyline;
use chipmunk::math::Mat2x2;
use chipmunk::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

const INF: f64 = f64::INFINITY;
/// Slot 8,192, generation 3, mark 1: odd, and above 2⁵³.
pub const HIGH_ID: u64 = 8192 << 40 | 3 << 20 | 1;
pub const LOW_ID: u64 = 1 << 40 | 1;

pub trait Check {
    fn sample<T: Serialize + DeserializeOwned + Debug>(&mut self, name: &str, value: T);
}

pub fn each(check: &mut impl Check) {
    maths(check);
    ids(check);
    check.sample("bodies", bodies());
    check.sample("shapes", shapes());
    check.sample("constraints", constraints());
    check.sample("spaces", spaces());
    check.sample("platformer-defs", vec![PlatformerDef::default(), handling()]);
    let all_held = PlatformerInput::IDLE.run(-0.75).jump(true).cling(true).drop(true);
    let odd = PlatformerInput::IDLE.run(f64::NAN).cling(true);
    check.sample("inputs", vec![PlatformerInput::IDLE, all_held, odd]);
    check.sample("fresh-platformer", Platformer::new(handling()).unwrap());
    check.sample("filters", vec![ShapeFilter::ALL, ShapeFilter::NONE, ShapeFilter::new(9, 2, 5)]);
    use ContactEventKind::*;
    check.sample("event-kinds", vec![Began, Ended, Removed]);
}

fn maths(check: &mut impl Check) {
    check.sample("vects", vec![vect(0.1, -0.0), vect(INF, -INF), vect(f64::NAN, 5e-324)]);
    check.sample("bb", Bb::new(-INF, -2.5, 3.0, f64::MAX));
    check.sample("transform", Transform::new(1.5, 2.0, -3.0, 4.0, 5e30, INF));
    check.sample("mat", Mat2x2 { a: 1.0, b: -2.0, c: 0.3, d: -INF });
    check.sample("pose", Pose { position: vect(3.0, -4.0), angle: 0.7 });
    let corners = [vect(0.0, 0.0), vect(4.0, 0.5), vect(2.0, 3.0)];
    check.sample("polyline", corners.into_iter().collect::<Polyline>());
}

fn ids(check: &mut impl Check) {
    use {CallbackId::*, CollisionPhase as Phase};
    let (body, shape, joint) = (HIGH_ID.into(), LOW_ID.into(), (HIGH_ID + 2).into());
    check.sample::<(BodyId, ShapeId, ConstraintId)>("ids", (body, shape, joint));
    check.sample("zero-id", BodyId::default());
    check.sample("highest-id", ShapeId::from(u64::MAX));
    check.sample("id-keys", BTreeMap::from([(body, 1_u8), (LOW_ID.into(), 2)]));
    check.sample("objects", vec![ObjectId::from(body), shape.into(), joint.into()]);
    let callbacks = vec![
        Velocity(body),
        Position(body),
        PreSolve(joint),
        PostSolve(joint),
        SpringForce(joint),
        SpringTorque(joint),
        Collision(HandlerId::Pair(3, HIGH_ID), Phase::Begin),
        Collision(HandlerId::Wildcard(HIGH_ID), Phase::PreSolve),
        Collision(HandlerId::Default, Phase::PostSolve),
        Collision(HandlerId::Wildcard(0), Phase::Separate),
    ];
    check.sample("callbacks", callbacks);
}

fn bodies() -> Vec<BodyDef> {
    let full = BodyDef::dynamic(2.5, INF)
        .center_of_gravity([0.25, -0.5])
        .angle(0.1)
        .position([10.0, 20.0])
        .velocity([-3.0, 4.0])
        .angular_velocity(-1.5)
        .force([5.0, 6.0])
        .torque(7.0)
        .speed_limit(800.0)
        .spin_limit(9.0)
        .tunneling_guard(true)
        .user_data(HIGH_ID);
    let unchecked = BodyDef::dynamic(f64::NAN, -INF);
    vec![full, unchecked, BodyDef::from_shapes(), BodyDef::kinematic(), BodyDef::fixed()]
}

fn shapes() -> Vec<ShapeDef> {
    let corners = [[0.0, 0.0], [4.0, 0.0], [2.0, 3.5]];
    let full = ShapeDef::circle(5.0)
        .offset([1.0, -2.0])
        .mass(3.0)
        .elasticity(0.4)
        .friction(0.7)
        .surface_velocity([8.0, 9.0])
        .sensor(true)
        .collision_type(HIGH_ID + 4)
        .filter(ShapeFilter::new(HIGH_ID + 6, 0b101, 0xFFFF_0000))
        .contact_events(true)
        .user_data(HIGH_ID);
    vec![
        full,
        ShapeDef::segment([0.0, 1.0], [2.0, 3.0]).radius(0.5).neighbors([-1.0, 0.0], [4.0, 5.0]),
        ShapeDef::polygon(corners).radius(0.25).density(0.01).sensor(true),
        ShapeDef::convex_hull(corners).friction(INF).contact_events(true),
        ShapeDef::polygon_raw(corners),
        ShapeDef::centered_rect(20.0, 30.0),
    ]
}

fn constraints() -> Vec<ConstraintDef> {
    let (a, b) = (vect(1.0, 2.0), vect(-3.0, 4.5));
    let (mut measured_pin, mut wound_ratchet) =
        (ConstraintDef::pin(a, b), ConstraintDef::ratchet(0.1, 0.2));
    if let Joint::Pin { dist, .. } = &mut measured_pin.joint {
        *dist = Some(12.5);
    }
    if let Joint::Ratchet { angle, .. } = &mut wound_ratchet.joint {
        *angle = Some(-0.6);
    }
    let limited = ConstraintDef::pin(a, b).max_force(100.0).error_bias(0.5).max_bias(30.0);
    vec![
        limited.collide_bodies(false).user_data(HIGH_ID),
        measured_pin,
        ConstraintDef::slide(a, b, 1.0, INF),
        ConstraintDef::pivot(a, b),
        ConstraintDef::pivot_at(a),
        ConstraintDef::groove(a, b, [7.0, 8.0]),
        ConstraintDef::damped_spring(a, b, 10.0, 20.0, 0.3),
        ConstraintDef::damped_rotary_spring(0.5, 60.0, 7.0),
        ConstraintDef::rotary_limit(-INF, 1.57),
        ConstraintDef::ratchet(0.3, -0.4),
        wound_ratchet,
        ConstraintDef::gear(0.25, -2.0),
        ConstraintDef::simple_motor(3.0),
    ]
    .into_iter()
    // The default is a power, whose last bit depends on the maths library.
    .map(|def| if def.collide_bodies { def.error_bias(0.002) } else { def })
    .collect()
}

fn spaces() -> Vec<SpaceDef> {
    let plain = SpaceDef::default().collision_bias(0.002).stepper(Stepper::Stock);
    let full = plain
        .gravity([0.5, -900.0])
        .iterations(25)
        .damping(0.9)
        .idle_speed_threshold(2.0)
        .sleep_time_threshold(0.5)
        .collision_slop(0.25)
        .collision_persistence(7)
        .broad_phase(BroadPhase::SpatialHash { cell_size: 32.0, cells: 1000 })
        .stepper(Stepper::Tuned);
    vec![plain, full, plain.gravity([f64::NAN, f64::NAN]).damping(f64::NAN)]
}

pub fn handling() -> PlatformerDef {
    PlatformerDef::default()
        .run_speed(300.0)
        .ground_acceleration(INF)
        .air_acceleration(1000.0)
        .max_fall_speed(700.0)
        .max_slope(0.75)
        .jump_height(64.0)
        .jump_cut(0.5)
        .grace_time(0.2)
        .jump_buffer(0.125)
        .wall_slide_speed(50.0)
        .wall_jump_height(48.0)
        .wall_jump_speed(200.0)
        .wall_jump_time(0.25)
        .one_way_type(HIGH_ID)
}
