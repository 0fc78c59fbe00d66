//! A small space that uses everything that a copy must carry.
//!
//! It gives the same bits with any maths library: a step takes one second, so `pow` is exact;
//! springs are undamped, so `exp` is; and no body ends a step at an angle.

use chipmunk::{
    Bb, BodyDef, BodyId, CallbackId, CollisionPhase, ConstraintDef, HandlerId, ShapeDef,
    ShapeFilter, Space, SpaceDef, vect,
};

/// A digest of every callback, in order.
pub type Trace = u64;

fn note(trace: &mut Trace, number: f64) {
    *trace = (*trace ^ number.to_bits()).wrapping_mul(0x100_0000_01B3).rotate_left(17);
}

pub fn set_callback(space: &mut Space<Trace>, id: CallbackId) {
    match id {
        CallbackId::Velocity(body) => {
            space.set_velocity_func(body, |body, gravity, damping, dt, cx| {
                note(&mut cx.state, body.contacts().count() as f64);
                body.update_velocity(gravity + vect(0.004, 0.0), damping, dt);
            })
        }
        CallbackId::Position(body) => space.set_position_func(body, |body, dt, _| {
            body.update_position(dt);
            body.set_angle(0.0);
        }),
        CallbackId::PreSolve(joint) => {
            space.set_pre_solve_func(joint, |joint, cx| note(&mut cx.state, joint.max_force()))
        }
        CallbackId::PostSolve(joint) => {
            space.set_post_solve_func(joint, |joint, cx| note(&mut cx.state, joint.impulse()))
        }
        CallbackId::SpringForce(spring) => {
            space.set_spring_force_func(spring, |_, length, _| (12.0 - length) * 0.02)
        }
        CallbackId::SpringTorque(spring) => {
            space.set_spring_torque_func(spring, |_, angle, _| angle + 0.01)
        }
        CallbackId::Collision(handler, phase) => {
            set_handler(space, handler, phase);
            Ok(())
        }
        other => panic!("the showcase has no {other}"),
    }
    .unwrap();
}

fn set_handler(space: &mut Space<Trace>, handler: HandlerId, phase: CollisionPhase) {
    let handler = match handler {
        HandlerId::Pair(a, b) => space.add_collision_handler(a, b),
        HandlerId::Wildcard(a) => space.add_wildcard_handler(a),
        HandlerId::Default => space.add_default_collision_handler(),
    };
    match phase {
        CollisionPhase::Begin => handler.begin(|arbiter, cx| {
            arbiter.set_user_data(cx.state | 1);
            true
        }),
        CollisionPhase::PreSolve => {
            handler.pre_solve(|arbiter, _| arbiter.normal().x < 0.9 || arbiter.ignore())
        }
        CollisionPhase::PostSolve => {
            handler.post_solve(|arbiter, cx| note(&mut cx.state, arbiter.total_impulse().y))
        }
        CollisionPhase::Separate => {
            handler.separate(|arbiter, cx| note(&mut cx.state, arbiter.user_data() as f64))
        }
    };
}

fn upright(space: &mut Space<Trace>, def: BodyDef) -> BodyId {
    let body = space.add_body(def).unwrap();
    set_callback(space, CallbackId::Position(body));
    body
}

fn add_joints(space: &mut Space<Trace>) {
    let (origin, aside) = (vect(0.0, 0.0), vect(1.0, 2.0));
    let joints = [
        ConstraintDef::pin(origin, aside),
        ConstraintDef::slide(origin, aside, 2.0, f64::INFINITY),
        ConstraintDef::pivot_at([0.0, 95.0]).max_force(0.3),
        ConstraintDef::groove([-9.0, 0.0], [9.0, -3.0], aside).max_bias(0.5),
        ConstraintDef::damped_spring(origin, aside, 12.0, 0.02, 0.0),
        ConstraintDef::damped_rotary_spring(0.1, 0.5, 0.0),
        ConstraintDef::rotary_limit(0.1, 0.2).collide_bodies(false),
        ConstraintDef::ratchet(0.05, -0.3),
        ConstraintDef::gear(0.1, 2.0).user_data(7),
        ConstraintDef::simple_motor(-0.0),
    ];
    let hook = space.add_body(BodyDef::kinematic().position([0.0, 100.0])).unwrap();
    space.detach(hook).unwrap();
    for (def, index) in joints.into_iter().zip(0..) {
        let bob = upright(
            space,
            BodyDef::dynamic(1.0, 20.0).position([f64::from(index), 90.0]).spin_limit(0.5),
        );
        let joint = space.add_constraint(hook, bob, def.error_bias(0.75)).unwrap();
        let places = [
            CallbackId::PreSolve,
            CallbackId::PostSolve,
            CallbackId::SpringForce,
            CallbackId::SpringTorque,
        ];
        if let Some(place) = (index as usize).checked_sub(2).and_then(|index| places.get(index)) {
            set_callback(space, place(joint));
        }
    }
}

fn add_crowd(space: &mut Space<Trace>) {
    let octagon = [(4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2), (-2, -4), (2, -4), (4, -2)];
    let shapes = [
        ShapeDef::circle(4.0).collision_type(1).contact_events(true),
        ShapeDef::centered_rect(8.0, 6.0).radius(0.5).collision_type(2),
        ShapeDef::segment([-3.0, 0.0], [3.0, 1.0]).radius(2.0).filter(ShapeFilter::new(
            5,
            3,
            u32::MAX,
        )),
        ShapeDef::polygon(octagon.map(|(x, y)| vect(x.into(), y.into())))
            .collision_type(3)
            .user_data(u64::MAX),
    ];
    for (shape, index) in shapes.iter().cycle().zip(0..12) {
        let place = vect(f64::from(index % 3 * 7 - 20), f64::from(index * 6 + 6));
        let body =
            upright(space, BodyDef::from_shapes().position(place).speed_limit(2.5).user_data(9));
        space.add_shape(body, shape.clone().density(0.02).friction(0.7).elasticity(0.9)).unwrap();
        if index % 4 == 0 {
            set_callback(space, CallbackId::Velocity(body));
        }
    }
}

/// A stack that falls asleep, one body that is detached, and ids that have been used before.
fn add_bystanders(space: &mut Space<Trace>) {
    let mut block = |x, y| {
        let body = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([x, y])).unwrap();
        space.add_shape(body, ShapeDef::centered_rect(6.0, 6.0).friction(1.0)).unwrap();
        body
    };
    let [lower, upper, spare, gone] =
        [block(80.0, 3.0), block(81.0, 9.0), block(70.0, 30.0), block(0.0, 50.0)];
    space
        .add_constraint(
            lower,
            upper,
            ConstraintDef::slide([0.0, 0.0], [0.0, 0.0], 0.0, 9.0).error_bias(0.75),
        )
        .unwrap();
    space
        .add_constraint(
            spare,
            upper,
            ConstraintDef::slide([0.0, 0.0], [0.0, 0.0], 0.0, 99.0).error_bias(0.75),
        )
        .unwrap();
    space.detach(spare).unwrap();
    space.remove(gone).unwrap();
    space.add_body(BodyDef::fixed().velocity([-0.0, 0.0]).tunneling_guard(true)).unwrap();
}

pub fn showcase(spatial_hash: bool) -> Space<Trace> {
    let settings = SpaceDef::default()
        .gravity([0.0, -0.1])
        .collision_bias(0.75)
        .damping(0.999)
        .sleep_time_threshold(8.0);
    let mut space = Space::from_def(settings.collision_persistence(2), 1).unwrap();
    let ground = space.static_body();
    let floor = ShapeDef::segment([-99.0, -1.0], [99.0, -1.0])
        .radius(1.0)
        .neighbors([-120.0, 9.0], [120.0, 9.0]);
    space.add_shape(ground, floor.friction(1.0).elasticity(0.8)).unwrap();
    space
        .add_shape(
            ground,
            ShapeDef::rect(Bb::new(-30.0, 0.0, 90.0, 8.0)).sensor(true).contact_events(true),
        )
        .unwrap();
    space
        .add_shape(
            ground,
            ShapeDef::rect(Bb::new(20.0, 0.0, 30.0, 90.0)).surface_velocity([0.0, 1.0]),
        )
        .unwrap();
    if spatial_hash {
        space.use_spatial_hash(9.0, 40).unwrap();
    }
    add_joints(&mut space);
    add_crowd(&mut space);
    add_bystanders(&mut space);
    set_handler(&mut space, HandlerId::Pair(2, 1), CollisionPhase::PreSolve);
    set_handler(&mut space, HandlerId::Wildcard(1), CollisionPhase::Begin);
    set_handler(&mut space, HandlerId::Wildcard(1), CollisionPhase::Separate);
    set_handler(&mut space, HandlerId::Default, CollisionPhase::PostSolve);
    space
}

pub fn run(space: &mut Space<Trace>, steps: u32) {
    (0..steps).for_each(|_| space.step(1.0).unwrap());
}

/// Runs on, and half way brings back what was detached, which wakes the sleepers.
pub fn finish(space: &mut Space<Trace>) -> (u64, Trace) {
    run(space, 20);
    let detached: Vec<_> =
        space.bodies().filter(|body| !body.is_attached()).map(|body| body.id()).collect();
    detached.into_iter().for_each(|body| space.attach(body).unwrap());
    let newcomer =
        space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([-10.0, 40.0])).unwrap();
    space.add_shape(newcomer, ShapeDef::circle(3.0)).unwrap();
    run(space, 60);
    (space.checksum(), *space.state())
}
