use chipmunk::limits::{MAX_COLLISION_PERSISTENCE, MAX_HASH_CELLS, MAX_ITERATIONS};
use chipmunk::{Bb, ContactPointSet, EditableArbiter, Outline, ShapeFilter, Transform, Vect, vect};

use super::*;
use crate::fixtures::{DT, assert_refused};

const O: Vect = Vect::ZERO;
const ALL: ShapeFilter = ShapeFilter::ALL;

#[test]
fn a_body_refuses_bad_motion() {
    let id = NAMES.body;
    panics(id, "position", NOT_FINITE, |s, x| s.space[s.body].set_position([x, 0.0]));
    panics(id, "position", NOT_FINITE, |s, y| s.space[s.body].set_position([0.0, y]));
    panics(id, "angle", NOT_FINITE, |s, x| s.space[s.body].set_angle(x));
    panics(id, "velocity", NOT_FINITE, |s, x| s.space[s.body].set_velocity([0.0, x]));
    panics(id, "angular_velocity", NOT_FINITE, |s, x| s.space[s.body].set_angular_velocity(x));
    panics(id, "center_of_gravity", NOT_FINITE, |s, x| {
        s.space[s.body].set_center_of_gravity([x, 0.0]);
    });
    panics(id, "velocity", NOT_FINITE, |s, x| {
        s.space[s.body].set_velocity_without_waking([x, 0.0])
    });
    panics(id, "angular_velocity", NOT_FINITE, |s, x| {
        s.space[s.body].set_angular_velocity_without_waking(x);
    });
    panics(id, "speed_limit", NEGATIVE, |s, x| s.space[s.body].set_speed_limit(x));
    panics(id, "spin_limit", NEGATIVE, |s, x| s.space[s.body].set_spin_limit(x));
    panics(id, "gravity", NOT_FINITE, |s, x| s.space[s.body].update_velocity([x, 0.0], 1.0, DT));
    panics(id, "damping", NOT_FINITE, |s, x| s.space[s.body].update_velocity(O, x, DT));
    panics(id, "dt", NOT_FINITE, |s, x| s.space[s.body].update_velocity(O, 1.0, x));
    panics(id, "dt", NOT_FINITE, |s, x| s.space[s.body].update_position(x));
    for place in [Space::teleport, Space::reset_body] {
        fails(id, "position", NOT_FINITE, |s, x| place(&mut s.space, s.body, [x, 0.0], 1.0));
        fails(id, "angle", NOT_FINITE, |s, x| place(&mut s.space, s.body, [1.0, 0.0], x));
    }
}

#[test]
fn a_body_refuses_bad_forces() {
    let id = NAMES.body;
    panics(id, "force", NOT_FINITE, |s, x| s.space[s.body].set_force([x, 0.0]));
    panics(id, "force", NOT_FINITE, |s, x| s.space[s.body].apply_force([x, 0.0]));
    panics(id, "impulse", NOT_FINITE, |s, x| s.space[s.body].apply_impulse([x, 0.0]));
    panics(id, "torque", NOT_FINITE, |s, x| s.space[s.body].set_torque(x));
    panics(id, "force", NOT_FINITE, |s, x| s.space[s.body].apply_force_at_world_point([x, x], O));
    panics(id, "point", NOT_FINITE, |s, x| s.space[s.body].apply_force_at_world_point(O, [x, x]));
    panics(id, "force", NOT_FINITE, |s, x| s.space[s.body].apply_force_at_local_point([x, x], O));
    panics(id, "point", NOT_FINITE, |s, x| s.space[s.body].apply_force_at_local_point(O, [x, x]));
    panics(id, "point", NOT_FINITE, |s, x| s.space[s.body].apply_impulse_at_world_point(O, [x, x]));
    panics(id, "point", NOT_FINITE, |s, x| s.space[s.body].apply_impulse_at_local_point(O, [x, x]));
    panics(id, "impulse", NOT_FINITE, |s, x| {
        s.space[s.body].apply_impulse_at_world_point([x, 0.0], O);
    });
    panics(id, "impulse", NOT_FINITE, |s, x| {
        s.space[s.body].apply_impulse_at_local_point([x, 0.0], O);
    });
}

#[test]
fn bodies_and_shapes_refuse_bad_masses() {
    fails(NAMES.body, "mass", NOT_AN_AMOUNT, |s, x| s.space[s.body].set_mass(x));
    fails(NAMES.body, "moment", NEGATIVE, |s, x| s.space[s.body].set_moment(x));
    fails(NAMES.circle, "mass", NOT_AN_AMOUNT, |s, x| s.space[s.circle].set_mass(x));
    fails(NAMES.circle, "mass", &[2e100], |s, x| s.space[s.circle].set_mass(x));
    fails(NAMES.circle, "density", NOT_AN_AMOUNT, |s, x| s.space[s.circle].set_density(x));
}

#[test]
fn only_a_dynamic_body_takes_a_mass_or_moment() {
    let mut space = Space::new();
    for def in [BodyDef::fixed(), BodyDef::kinematic()] {
        let id = space.add_body(def).unwrap();
        assert_refused(space[id].set_mass(1.0), &[&id.to_string(), "change its type"]);
        assert_refused(space[id].set_moment(1.0), &[&id.to_string(), "change its type"]);
        assert_eq!([space[id].inverse_mass(), space[id].inverse_moment()], [0.0; 2]);
    }
}

#[test]
fn a_shape_refuses_a_bad_surface() {
    let id = NAMES.circle;
    panics(id, "elasticity", NOT_AN_AMOUNT, |s, x| s.space[s.circle].set_elasticity(x));
    panics(id, "friction", NOT_AN_AMOUNT, |s, x| s.space[s.circle].set_friction(x));
    panics(id, "surface_velocity", NOT_FINITE, |s, x| {
        s.space[s.circle].set_surface_velocity([x, 0.0]);
    });
}

#[test]
fn the_wildcard_type_is_reserved() {
    let (field, last) = ("collision_type", &[u64::MAX as f64]);
    panics(NAMES.circle, field, last, |s, _| s.space[s.circle].set_collision_type(u64::MAX));
    panics("the space", field, last, |s, _| _ = s.space.add_collision_handler(1, u64::MAX));
    panics("the space", field, last, |s, _| _ = s.space.add_collision_handler(u64::MAX, 1));
    panics("the space", field, last, |s, _| _ = s.space.add_wildcard_handler(u64::MAX));
    fails("shape definition", field, last, |s, _| {
        s.space.add_shape(s.body, ShapeDef::circle(1.0).collision_type(u64::MAX))
    });
}

#[test]
fn a_shape_refuses_bad_geometry() {
    let Scene { circle, segment, polygon, .. } = *NAMES;
    let radius = |s: &mut Scene, kind: usize, x| {
        s.space.set_shape_radius([s.circle, s.segment, s.polygon][kind], x)
    };
    for (kind, id) in [circle, segment, polygon].into_iter().enumerate() {
        fails(id, "radius", NOT_A_LENGTH, |s, x| radius(s, kind, x));
    }
    let bad = NOT_A_COORDINATE;
    fails(circle, "offset", bad, |s, x| s.space.set_circle_offset(s.circle, [x, 0.0]));
    fails(segment, "a", bad, |s, x| s.space.set_segment_endpoints(s.segment, [x, 0.0], O));
    fails(segment, "b", bad, |s, x| s.space.set_segment_endpoints(s.segment, O, [x, 0.0]));
    fails(segment, "previous", bad, |s, x| s.space[s.segment].set_neighbors([x, 0.0], O));
    fails(segment, "next", bad, |s, x| s.space[s.segment].set_neighbors(O, [x, 0.0]));
    for outline in [Outline::Convex, Outline::Hull, Outline::Raw] {
        fails(polygon, "a vertex", bad, |s, x| {
            s.space.set_polygon_vertices(s.polygon, [O, vect(x, 0.0), vect(0.0, 1.0)], outline)
        });
    }
}

#[test]
fn what_belongs_to_another_kind_is_refused() {
    let mut s = Scene::new();
    let space = &mut s.space;
    assert_refused(space.set_circle_offset(s.polygon, O), &["cannot change its kind"]);
    assert_refused(space.set_segment_endpoints(s.circle, O, O), &["cannot change its kind"]);
    assert_refused(space.set_polygon_vertices(s.segment, [O], Outline::Hull), &["its kind"]);
    assert_refused(space[s.circle].set_neighbors(O, O), &["only a segment"]);
    assert_refused(space[s.body].activate_static(None), &["not static", "`activate`"]);
    assert_refused(space.set_spring_force_func(s.joints[5], |_, _, _| 0.0), &["damped spring"]);
    assert_refused(space.set_spring_torque_func(s.joints[4], |_, _, _| 0.0), &["rotary spring"]);
    assert_eq!(space[s.circle].segment_normal(), None);
    assert_eq!(s.future(), Scene::new().future());
}

#[test]
fn a_constraint_has_only_the_view_of_its_own_kind() {
    for (index, &id) in NAMES.joints.iter().enumerate() {
        let joint = &NAMES.space[id];
        let views = [
            joint.as_pin().is_some(),
            joint.as_slide().is_some(),
            joint.as_pivot().is_some(),
            joint.as_groove().is_some(),
            joint.as_damped_spring().is_some(),
            joint.as_damped_rotary_spring().is_some(),
            joint.as_rotary_limit().is_some(),
            joint.as_ratchet().is_some(),
            joint.as_gear().is_some(),
            joint.as_simple_motor().is_some(),
        ];
        assert_eq!(views, std::array::from_fn(|kind| kind == index));
    }
}

#[test]
fn joints_that_pull_refuse_bad_settings() {
    use Constraint as C;
    let [pin, slide, pivot, groove, spring, ..] = NAMES.joints;
    panics(pin, "max_force", NEGATIVE, |s, x| s.joint(C::as_pin_mut).set_max_force(x));
    panics(pin, "max_bias", NEGATIVE, |s, x| s.joint(C::as_pin_mut).set_max_bias(x));
    panics(pin, "error_bias", NOT_AN_AMOUNT, |s, x| s.joint(C::as_pin_mut).set_error_bias(x));

    let bad = NOT_FINITE;
    panics(pin, "anchor_a", bad, |s, x| s.joint(C::as_pin_mut).set_anchor_a([x, x]));
    panics(pin, "anchor_b", bad, |s, x| s.joint(C::as_pin_mut).set_anchor_b([x, x]));
    panics(pin, "dist", bad, |s, x| s.joint(C::as_pin_mut).set_dist(x));
    panics(slide, "anchor_a", bad, |s, x| s.joint(C::as_slide_mut).set_anchor_a([x, x]));
    panics(slide, "anchor_b", bad, |s, x| s.joint(C::as_slide_mut).set_anchor_b([x, x]));
    panics(slide, "min", NOT_A_FLOOR, |s, x| s.joint(C::as_slide_mut).set_min(x));
    panics(slide, "max", NOT_A_CEILING, |s, x| s.joint(C::as_slide_mut).set_max(x));
    panics(pivot, "anchor_a", bad, |s, x| s.joint(C::as_pivot_mut).set_anchor_a([x, x]));
    panics(pivot, "anchor_b", bad, |s, x| s.joint(C::as_pivot_mut).set_anchor_b([x, x]));
    panics(groove, "anchor_b", bad, |s, x| s.joint(C::as_groove_mut).set_anchor_b([x, x]));
    panics(groove, "groove_a", bad, |s, x| s.joint(C::as_groove_mut).set_groove([x, x], O));
    panics(groove, "groove_b", bad, |s, x| s.joint(C::as_groove_mut).set_groove(O, [x, x]));
    panics(groove, "the length of the groove", &[0.0], |s, _| {
        s.joint(C::as_groove_mut).set_groove(O, O);
    });
    panics(spring, "anchor_a", bad, |s, x| s.joint(C::as_damped_spring_mut).set_anchor_a([x, x]));
    panics(spring, "anchor_b", bad, |s, x| s.joint(C::as_damped_spring_mut).set_anchor_b([x, x]));
    panics(spring, "rest_length", bad, |s, x| s.joint(C::as_damped_spring_mut).set_rest_length(x));
    panics(spring, "stiffness", bad, |s, x| s.joint(C::as_damped_spring_mut).set_stiffness(x));
    panics(spring, "damping", NOT_A_CEILING, |s, x| {
        s.joint(C::as_damped_spring_mut).set_damping(x)
    });
}

#[test]
fn joints_that_turn_refuse_bad_settings() {
    use Constraint as C;
    let [.., spring, limit, ratchet, gear, motor] = NAMES.joints;
    panics(spring, "rest_angle", NOT_FINITE, |s, x| {
        s.joint(C::as_damped_rotary_spring_mut).set_rest_angle(x);
    });
    panics(spring, "stiffness", NOT_FINITE, |s, x| {
        s.joint(C::as_damped_rotary_spring_mut).set_stiffness(x);
    });
    panics(spring, "damping", NOT_A_CEILING, |s, x| {
        s.joint(C::as_damped_rotary_spring_mut).set_damping(x);
    });
    panics(limit, "min", NOT_A_FLOOR, |s, x| s.joint(C::as_rotary_limit_mut).set_min(x));
    panics(limit, "max", NOT_A_CEILING, |s, x| s.joint(C::as_rotary_limit_mut).set_max(x));
    panics(ratchet, "angle", NOT_FINITE, |s, x| s.joint(C::as_ratchet_mut).set_angle(x));
    panics(ratchet, "phase", NOT_FINITE, |s, x| s.joint(C::as_ratchet_mut).set_phase(x));
    panics(ratchet, "ratchet", NOT_A_DIVISOR, |s, x| s.joint(C::as_ratchet_mut).set_ratchet(x));
    panics(gear, "phase", NOT_FINITE, |s, x| s.joint(C::as_gear_mut).set_phase(x));
    panics(gear, "ratio", NOT_A_DIVISOR, |s, x| s.joint(C::as_gear_mut).set_ratio(x));
    panics(motor, "rate", NOT_A_NUMBER, |s, x| s.joint(C::as_simple_motor_mut).set_rate(x));
}

#[test]
fn a_space_refuses_bad_settings() {
    let it = "the space";
    panics(it, "gravity", NOT_FINITE, |s, x| s.space.set_gravity([0.0, x]));
    panics(it, "damping", NOT_AN_AMOUNT, |s, x| s.space.set_damping(x));
    panics(it, "idle_speed_threshold", NOT_A_NUMBER, |s, x| s.space.set_idle_speed_threshold(x));
    panics(it, "sleep_time_threshold", &[NAN, 0.0, -1.0], |s, x| {
        s.space.set_sleep_time_threshold(x)
    });
    panics(it, "collision_slop", NOT_A_CEILING, |s, x| s.space.set_collision_slop(x));
    panics(it, "collision_bias", NOT_AN_AMOUNT, |s, x| s.space.set_collision_bias(x));
    panics(it, "damping", NOT_AN_AMOUNT, |s, x| {
        _ = s.space.with_context(|cx| cx.space.set_damping(x))
    });

    let past = |limit: u32| [0.0, f64::from(limit + 1), f64::from(u32::MAX)];
    panics(it, "iterations", &past(MAX_ITERATIONS), |s, x| s.space.set_iterations(x as u32));
    panics(it, "collision_persistence", &past(MAX_COLLISION_PERSISTENCE), |s, x| {
        s.space.set_collision_persistence(x as u32);
    });
    fails(it, "cells", &past(MAX_HASH_CELLS)[1..], |s, x| s.space.use_spatial_hash(1.0, x as u32));
    fails(it, "cell_size", &[NAN, 0.0, -1.0, 1e-310, 2e30], |s, x| s.space.use_spatial_hash(x, 99));
    fails(it, "dt", &[NAN, -DT, 1e-310, 2e9, INFINITY], |s, x| s.space.step(x));
}

#[test]
fn a_space_takes_settings_at_their_limits() {
    let mut s = Scene::new();
    s.space.set_iterations(MAX_ITERATIONS);
    s.space.set_collision_persistence(MAX_COLLISION_PERSISTENCE);
    s.space.use_spatial_hash(1.0, MAX_HASH_CELLS).unwrap();
    s.space.step(DT).unwrap();
    assert_eq!(s.space.contacts().count(), 2);
}

#[test]
fn a_step_of_no_time_does_nothing() {
    let mut scene = Scene::new();
    assert_eq!([scene.space.step(0.0), scene.space.step(-0.0)], [Ok(()), Ok(())]);
    assert_eq!(scene.future(), Scene::new().future());
}

#[test]
fn queries_refuse_bad_numbers() {
    let (it, bad) = ("query", NOT_FINITE);
    panics(it, "point", bad, |s, x| _ = s.space.point_query([x, 0.0], 1.0, ALL));
    panics(it, "point", bad, |s, x| _ = s.space.point_query_nearest([x, 0.0], 1.0, ALL));
    panics(it, "point", bad, |s, x| _ = s.space[s.circle].point_query([x, 0.0]));
    panics(it, "max_distance", NOT_A_NUMBER, |s, x| _ = s.space.point_query(O, x, ALL));
    panics(it, "start", bad, |s, x| _ = s.space.segment_query([x, 0.0], O, 0.0, ALL));
    panics(it, "end", bad, |s, x| _ = s.space.segment_query_first(O, [x, 0.0], 0.0, ALL));
    panics(it, "radius", NOT_AN_AMOUNT, |s, x| _ = s.space[s.circle].segment_query(O, O, x));
    panics(it, "a side of the box", NOT_A_NUMBER, |s, x| {
        _ = s.space.bb_query(Bb::new(0.0, 0.0, 1.0, x), ALL);
    });
    fails(it, "transform", bad, |_, x| {
        ShapeDef::circle(1.0).to_probe(Transform::translate(vect(x, x)))
    });
}

/// Makes an edit in `pre_solve` for each value, and catches its panic there, so that the step
/// goes on with what the edit has left.
#[track_caller]
fn edit_panics(field: &str, values: &[f64], edit: fn(&mut EditableArbiter, f64)) {
    let scene = |value: Option<f64>| {
        let mut space = level::<Option<Panic>>(Stepper::Stock);
        stack::<_, 2>(&mut space, 0.0);
        space.add_default_collision_handler().pre_solve(move |arbiter, cx| {
            cx.state = value.map(|value| catch(|| edit(arbiter, value)));
            true
        });
        run(&mut space, 100);
        (bits(&space), space.state_mut().take())
    };
    for &value in values {
        let (motion, panic) = scene(Some(value));
        let panic = panic.unwrap();
        assert_mentions(panic.message(), &[&format!("arbiter: {field} is {value:?}, but must be")]);
        assert_began_at_caller(&panic);
        assert_eq!(motion, scene(None).0);
    }
}

#[test]
fn an_arbiter_refuses_bad_edits() {
    edit_panics("restitution", NOT_AN_AMOUNT, |arbiter, x| arbiter.set_restitution(x));
    edit_panics("friction", NOT_AN_AMOUNT, |arbiter, x| arbiter.set_friction(x));
    edit_panics("surface_velocity", NOT_FINITE, |arbiter, x| arbiter.set_surface_velocity([x, x]));
    edit_panics("the number of points", &[0.0], |arbiter, _| {
        arbiter.set_contact_point_set(&ContactPointSet::default());
    });
    edit_panics("normal", NOT_FINITE, |arbiter, x| {
        let mut set = arbiter.contact_point_set();
        set.normal.x = x;
        arbiter.set_contact_point_set(&set);
    });
    edit_panics("point_a", NOT_FINITE, |arbiter, x| {
        let mut set = arbiter.contact_point_set();
        (set.normal, set.points_mut()[0].point_a.x) = (vect(1.0, 0.0), x);
        arbiter.set_contact_point_set(&set);
    });
    edit_panics("point_b", NOT_FINITE, |arbiter, x| {
        let mut set = arbiter.contact_point_set();
        set.points_mut()[0].point_b.y = x;
        arbiter.set_contact_point_set(&set);
    });
}
