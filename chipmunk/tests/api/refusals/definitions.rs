use chipmunk::limits::{MAX_COLLISION_PERSISTENCE, MAX_HASH_CELLS, MAX_ITERATIONS, MAX_VERTICES};
use chipmunk::{BroadPhase, ConstraintDef, Joint, Outline, SpaceDef, Transform, Vect, vect};

use super::*;
use crate::fixtures::{assert_refused, pin};

const O: Vect = Vect::ZERO;

/// Each field, the values that it refuses, and a definition with such a value.
type Table<'a, Def> = &'a [(&'a str, &'a [f64], fn(f64) -> Def)];

#[test]
fn every_field_of_a_body_is_checked() {
    const DEF: BodyDef = BodyDef::dynamic(1.0, 1.0);
    let table: Table<BodyDef> = &[
        ("mass", NOT_AN_AMOUNT, |x| DEF.mass(x)),
        ("mass", NEGATIVE, |x| BodyDef::kinematic().mass(x)),
        ("moment", NEGATIVE, |x| DEF.moment(x)),
        ("center_of_gravity", NOT_FINITE, |x| DEF.center_of_gravity([x, 0.0])),
        ("angle", NOT_FINITE, |x| DEF.angle(x)),
        ("position", NOT_FINITE, |x| DEF.position([0.0, x])),
        ("velocity", NOT_FINITE, |x| DEF.velocity([x, 0.0])),
        ("angular_velocity", NOT_FINITE, |x| DEF.angular_velocity(x)),
        ("force", NOT_FINITE, |x| DEF.force([0.0, x])),
        ("torque", NOT_FINITE, |x| DEF.torque(x)),
        ("speed_limit", NEGATIVE, |x| DEF.speed_limit(x)),
        ("spin_limit", NEGATIVE, |x| DEF.spin_limit(x)),
    ];
    for &(field, values, def) in table {
        fails("body definition", field, values, |s, x| {
            s.space.add_body(def(x)).or(s.space.with_context(|cx| cx.space.add_body(def(x)))?)
        });
    }
}

#[test]
fn every_field_of_a_shape_is_checked() {
    // With so many vertices C keeps them on its heap, where a refusal could leak them.
    fn octagon() -> ShapeDef {
        ShapeDef::polygon((0..8).map(|corner| Vect::for_angle(f64::from(corner) * 0.78)))
    }
    let table: Table<ShapeDef> = &[
        ("radius", NOT_A_LENGTH, ShapeDef::circle),
        ("radius", NOT_A_LENGTH, |x| ShapeDef::segment(O, O).radius(x)),
        ("radius", NOT_A_LENGTH, |x| octagon().radius(x)),
        ("offset", NOT_A_COORDINATE, |x| ShapeDef::circle(1.0).offset([x, 0.0])),
        ("a", NOT_A_COORDINATE, |x| ShapeDef::segment([x, 0.0], O)),
        ("b", NOT_A_COORDINATE, |x| ShapeDef::segment(O, [0.0, x])),
        ("previous", NOT_A_COORDINATE, |x| ShapeDef::segment(O, O).neighbors([x, 0.0], O)),
        ("next", NOT_A_COORDINATE, |x| ShapeDef::segment(O, O).neighbors(O, [x, 0.0])),
        ("a vertex", NOT_A_COORDINATE, |x| ShapeDef::polygon([O, vect(x, 0.0)])),
        ("a vertex", NOT_A_COORDINATE, |x| ShapeDef::polygon_raw([O, vect(x, 0.0)])),
        ("a vertex", NOT_A_COORDINATE, |x| ShapeDef::convex_hull([O, vect(x, 0.0)])),
        ("a vertex", NOT_A_FLOOR, |x| ShapeDef::centered_rect(x, 1.0)),
        ("mass", &[NAN, -1.0, INFINITY, 2e100], |x| octagon().mass(x)),
        ("density", NOT_AN_AMOUNT, |x| octagon().density(x)),
        ("elasticity", NOT_AN_AMOUNT, |x| octagon().elasticity(x)),
        ("friction", NOT_AN_AMOUNT, |x| octagon().friction(x)),
        ("surface_velocity", NOT_FINITE, |x| octagon().surface_velocity([x, 0.0])),
    ];
    for &(field, values, def) in table {
        fails("shape definition", field, values, |s, x| {
            let later = s.space.with_context(|cx| cx.space.add_shape(s.body, def(x)))?;
            let probe = def(x).to_probe(Transform::IDENTITY);
            s.space.add_shape(s.body, def(x)).or(later).map(drop).or(probe.map(drop))
        });
    }
}

#[test]
fn every_field_of_a_constraint_is_checked() {
    use ConstraintDef as Def;
    const X: Vect = vect(1.0, 0.0);
    let table: Table<Def> = &[
        ("max_force", NEGATIVE, |x| pin().max_force(x)),
        ("max_bias", NEGATIVE, |x| pin().max_bias(x)),
        ("error_bias", NOT_AN_AMOUNT, |x| pin().error_bias(x)),
        ("anchor_a", NOT_FINITE, |x| Def::pin([x, x], O)),
        ("anchor_b", NOT_FINITE, |x| Def::pin(O, [x, x])),
        ("dist", NOT_FINITE, |x| Joint::Pin { anchor_a: O, anchor_b: O, dist: Some(x) }.into()),
        ("anchor_a", NOT_FINITE, |x| Def::slide([x, x], O, 0.0, 1.0)),
        ("anchor_b", NOT_FINITE, |x| Def::slide(O, [x, x], 0.0, 1.0)),
        ("min", NOT_A_FLOOR, |x| Def::slide(O, O, x, 1.0)),
        ("max", NOT_A_CEILING, |x| Def::slide(O, O, 0.0, x)),
        ("anchor_a", NOT_FINITE, |x| Def::pivot([x, x], O)),
        ("anchor_b", NOT_FINITE, |x| Def::pivot(O, [x, x])),
        ("point", NOT_FINITE, |x| Def::pivot_at([x, x])),
        ("groove_a", NOT_FINITE, |x| Def::groove([x, x], X, O)),
        ("groove_b", NOT_FINITE, |x| Def::groove(X, [x, x], O)),
        ("anchor_b", NOT_FINITE, |x| Def::groove(O, X, [x, x])),
        ("the length of the groove", &[0.0], |_| Def::groove(X, X, O)),
        ("anchor_a", NOT_FINITE, |x| Def::damped_spring([x, x], O, 1.0, 1.0, 1.0)),
        ("anchor_b", NOT_FINITE, |x| Def::damped_spring(O, [x, x], 1.0, 1.0, 1.0)),
        ("rest_length", NOT_FINITE, |x| Def::damped_spring(O, O, x, 1.0, 1.0)),
        ("stiffness", NOT_FINITE, |x| Def::damped_spring(O, O, 1.0, x, 1.0)),
        ("damping", NOT_A_CEILING, |x| Def::damped_spring(O, O, 1.0, 1.0, x)),
        ("rest_angle", NOT_FINITE, |x| Def::damped_rotary_spring(x, 1.0, 1.0)),
        ("stiffness", NOT_FINITE, |x| Def::damped_rotary_spring(1.0, x, 1.0)),
        ("damping", NOT_A_CEILING, |x| Def::damped_rotary_spring(1.0, 1.0, x)),
        ("min", NOT_A_FLOOR, |x| Def::rotary_limit(x, 1.0)),
        ("max", NOT_A_CEILING, |x| Def::rotary_limit(0.0, x)),
        ("phase", NOT_FINITE, |x| Def::ratchet(x, 1.0)),
        ("ratchet", NOT_A_DIVISOR, |x| Def::ratchet(0.0, x)),
        ("angle", NOT_FINITE, |x| {
            Joint::Ratchet { phase: 0.0, ratchet: 1.0, angle: Some(x) }.into()
        }),
        ("phase", NOT_FINITE, |x| Def::gear(x, 1.0)),
        ("ratio", NOT_A_DIVISOR, |x| Def::gear(0.0, x)),
        ("rate", NOT_A_NUMBER, Def::simple_motor),
    ];
    for &(field, values, def) in table {
        fails("constraint definition", field, values, |s, x| {
            let (a, b) = (s.body, s.partner);
            let later = s.space.with_context(|cx| cx.space.add_constraint(a, b, def(x)))?;
            s.space.add_constraint(a, b, def(x)).or(later)
        });
    }
}

#[test]
fn every_field_of_a_space_is_checked() {
    fn hash(cell_size: f64, cells: u32) -> SpaceDef {
        SpaceDef::default().broad_phase(BroadPhase::SpatialHash { cell_size, cells })
    }
    let past = |limit: u32| [0.0, f64::from(limit + 1)];
    let table: Table<SpaceDef> = &[
        ("gravity", NOT_FINITE, |x| SpaceDef::default().gravity([x, 0.0])),
        ("iterations", &past(MAX_ITERATIONS), |x| SpaceDef::default().iterations(x as u32)),
        ("damping", NOT_AN_AMOUNT, |x| SpaceDef::default().damping(x)),
        ("idle_speed_threshold", NOT_A_NUMBER, |x| SpaceDef::default().idle_speed_threshold(x)),
        ("sleep_time_threshold", &[NAN, 0.0], |x| SpaceDef::default().sleep_time_threshold(x)),
        ("collision_slop", NOT_A_CEILING, |x| SpaceDef::default().collision_slop(x)),
        ("collision_bias", NOT_AN_AMOUNT, |x| SpaceDef::default().collision_bias(x)),
        ("collision_persistence", &past(MAX_COLLISION_PERSISTENCE), |x| {
            SpaceDef::default().collision_persistence(x as u32)
        }),
        ("cell_size", &[NAN, 0.0, -1.0, INFINITY], |x| hash(x, 99)),
        ("cells", &past(MAX_HASH_CELLS)[1..], |x| hash(1.0, x as u32)),
    ];
    for &(field, values, def) in table {
        fails("space definition", field, values, |_, x| Space::from_def(def(x), ()));
    }
}

#[test]
fn figures_that_c_cannot_collide_are_refused_with_the_cure() {
    let arrow = [[0.0, 0.0], [2.0, 1.0], [4.0, 0.0], [2.0, 4.0]];
    let clockwise = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]];
    let star = (0..5).map(|corner| Vect::for_angle(f64::from(corner) * 0.8 * std::f64::consts::PI));
    let cases: [(ShapeDef, &[&str]); 12] = [
        (ShapeDef::polygon(arrow), &["concave at vertex 1", "convex_hull", "convex_decomposition"]),
        (ShapeDef::polygon_raw(arrow), &["concave at vertex 1"]),
        (ShapeDef::polygon_raw(clockwise), &["counter-clockwise", "`ShapeDef::polygon`"]),
        (ShapeDef::polygon_raw(star), &["once round"]),
        (ShapeDef::centered_rect(-2.0, 2.0), &["rectangle", "negative"]),
        (ShapeDef::polygon([O; 0]), &["no vertices"]),
        (ShapeDef::polygon_raw([O; 0]), &["no vertices"]),
        (ShapeDef::convex_hull([O; 0]), &["no vertices"]),
        (ShapeDef::centered_rect(2.0, 0.0).mass(1.0), &["flat", "use a segment"]),
        (ShapeDef::polygon([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]).mass(1.0), &["flat"]),
        (ShapeDef::polygon([O]).radius(1.0).density(1.0), &["flat"]),
        (ShapeDef::circle(1.0).neighbors(O, O), &["only a segment"]),
    ];
    let mut scene = Scene::new();
    for (def, phrases) in cases {
        assert_refused(scene.space.add_shape(scene.body, def), phrases);
    }
    assert_eq!(scene.future(), Scene::new().future());
}

#[test]
fn a_polygon_cannot_be_both_flat_and_heavy() {
    let mut space = Space::new();
    let body = space.add_body(BodyDef::from_shapes()).unwrap();
    let heavy = space.add_shape(body, ShapeDef::centered_rect(2.0, 2.0).mass(1.0)).unwrap();
    let flat = space.add_shape(body, ShapeDef::centered_rect(2.0, 0.0)).unwrap();
    let before = space[body].to_def();

    assert_refused(space[flat].set_mass(1.0), &[&flat.to_string(), "flat"]);
    let line = [O, vect(1.0, 0.0)];
    assert_refused(space.set_polygon_vertices(heavy, line, Outline::Hull), &["flat"]);
    assert_eq!(space[body].to_def(), before);
}

#[test]
fn an_endless_outline_is_refused() {
    fails("shape definition", "the number of vertices", &[MAX_VERTICES as f64 + 1.0], |s, _| {
        s.space.add_shape(s.body, ShapeDef::convex_hull(std::iter::repeat(O)))
    });
}
