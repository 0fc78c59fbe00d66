//! Queries where C gives NaN, never returns, or surprises.

use chipmunk::{
    Bb, BodyDef, BodyId, Probe, ShapeDef, ShapeFilter, ShapeId, Space, Stepper, Transform, Vect,
    vect,
};

use crate::fixtures::{STEPPERS, ball, bits, level, run, stack};

const ALL: ShapeFilter = ShapeFilter::ALL;

fn lone(def: ShapeDef) -> (Space, ShapeId) {
    let mut space = Space::new();
    let shape = space.add_shape(space.static_body(), def).unwrap();
    (space, shape)
}

fn probe(def: ShapeDef) -> Probe {
    def.to_probe(Transform::IDENTITY).unwrap()
}

#[test]
fn a_point_on_the_edge_of_a_polygon_is_its_own_nearest() {
    let (space, shape) = lone(ShapeDef::centered_rect(2.0, 2.0));
    for point in [vect(1.0, 0.5), vect(1.0, 1.0)] {
        let (_, hit) = space.point_query_nearest(point, 1.0, ALL).unwrap();
        assert_eq!((hit.point, hit.distance, hit.gradient.length()), (point, 0.0, 1.0));
        let ray = space[shape].segment_query(point, [9.0, 0.0], 0.0).unwrap();
        assert!(ray.normal.is_finite() && ray.started_inside);
    }
}

#[test]
fn a_ray_from_inside_gives_its_end_as_in_c_and_says_so() {
    let (space, _) = lone(ShapeDef::circle(2.0));
    let hit = |from: f64| space.segment_query_first([from, 0.0], [9.0, 0.0], 0.0, ALL).unwrap().1;
    let (inside, outside) = (hit(1.0), hit(-7.0));
    assert_eq!((inside.point, inside.fraction, inside.started_inside), (vect(9.0, 0.0), 0.0, true));
    assert_eq!((outside.point, outside.started_inside), (vect(-2.0, 0.0), false));
}

#[test]
fn a_thick_ray_misses_a_shape_off_its_centre_line_as_in_c() {
    let (mut space, shape) = lone(ShapeDef::circle(1.0));
    space.add_shape(space.static_body(), ShapeDef::circle(1.0).offset([0.0, -50.0])).unwrap();
    let (start, end) = ([-9.0, 2.0], [9.0, 2.0]);
    assert!(space[shape].segment_query(start, end, 1.5).is_some());
    assert_eq!(space.segment_query(start, end, 1.5, ALL).count(), 0);
}

#[test]
fn queries_for_one_shape_skip_sensors_and_the_others_find_them() {
    let (space, _) = lone(ShapeDef::circle(1.0).sensor(true));
    let (start, end) = ([-9.0, 0.0], [9.0, 0.0]);
    let found = [
        space.point_query(Vect::ZERO, 0.0, ALL).count(),
        space.segment_query(start, end, 0.0, ALL).count(),
        space.bb_query(Bb::new(0.0, 0.0, 1.0, 1.0), ALL).count(),
        space.shape_query(&probe(ShapeDef::circle(1.0))).count(),
    ];
    assert_eq!(found, [1; 4]);
    assert_eq!(space.point_query_nearest(Vect::ZERO, 0.0, ALL), None);
    assert_eq!(space.segment_query_first(start, end, 0.0, ALL), None);
}

#[test]
fn probes_of_every_kind_meet_shapes_of_every_kind() {
    let defs = [
        ShapeDef::circle(1.0).offset([0.25, 0.0]),
        ShapeDef::segment([-1.0, 0.25], [1.0, 0.5]).radius(0.5),
        ShapeDef::polygon((0..8).map(|corner| Vect::for_angle(f64::from(corner) * 0.78))),
    ];
    for (own, other) in defs.iter().flat_map(|own| defs.iter().map(move |other| (own, other))) {
        let (space, shape) = lone(own.clone());
        let other = probe(other.clone());
        assert_eq!(space.shape_query(&other).count(), 1);

        let copy = space[shape].to_probe();
        assert_eq!(space.shape_query(&copy).count(), 0);
        drop(space);
        let last = copy.clone();
        drop(copy);
        assert!(last.collide(&other).is_some());
    }
}

#[test]
fn a_spatial_hash_answers_huge_and_distant_queries() {
    for cell_size in [1e-300, 1e-3, 2.0, 1e6] {
        let mut space = Space::new();
        space.use_spatial_hash(cell_size, 100).unwrap();
        for x in [-5.0, 0.0, 5.0] {
            ball(&mut space, x, 0.5);
        }
        for far in [1e6, 1e12, 1e300, f64::INFINITY] {
            assert_eq!(space.point_query(Vect::ZERO, far, ALL).count(), 3);
            assert_eq!(space.bb_query(Bb::new(-far, -far, far, far), ALL).count(), 3);
            assert_eq!(space.bb_query(Bb::new(far, far, far, far), ALL).count(), 0);
            assert_eq!(space.bb_query(Bb::new(-far, 1.0, far, -1.0), ALL).count(), 0);
        }
        for far in [1e6, 1e12] {
            assert_eq!(space.segment_query([-9.0, 0.5], [far, 0.5], 0.0, ALL).count(), 3);
            assert_eq!(space.segment_query_first([far, far], [far, -far], 0.0, ALL), None);
        }
        assert_eq!(space.shape_query(&probe(ShapeDef::circle(1e12))).count(), 3);
    }
}

#[test]
fn a_query_over_a_million_cells_of_a_crowded_hash_ends_once_it_has_found_all() {
    let mut space = Space::new();
    space.use_spatial_hash(2.0, 5).unwrap();
    for n in 0..2000 {
        ball(&mut space, f64::from(n % 50) * 3.0, f64::from(n / 50) * 3.0);
    }
    assert_eq!(space.point_query(Vect::ZERO, 1000.0, ALL).count(), 2000);
}

#[test]
fn a_spatial_hash_collides_huge_and_distant_shapes() {
    for (stepper, cell_size) in STEPPERS.into_iter().flat_map(|it| [(it, 2.0), (it, 1e-9)]) {
        let mut space = level::<()>(stepper);
        space.use_spatial_hash(cell_size, 100).unwrap();
        let slab = space.add_body(BodyDef::kinematic()).unwrap();
        space.add_shape(slab, ShapeDef::rect(Bb::new(-2e12, -2e12, 2e12, -1e12))).unwrap();
        let (far, shape) = ball(&mut space, 1e12, -1e12 + 0.95);
        let (rocket, _) = ball(&mut space, 0.0, 9.0);
        space[rocket].set_velocity([1e200, 1e200]);

        run(&mut space, 20);
        assert_eq!(space[far].contacts().count(), 1);
        let above = space[far].position() + vect(0.0, 0.5);
        assert!(space.point_query(above, 0.0, ALL).map(|(id, _)| id).eq([shape]));
    }
}

#[test]
fn queries_inside_a_step_find_everything_and_change_nothing() {
    for (stepper, hashed) in STEPPERS.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let [plain, curious] = [false, true].map(|curious| {
            let mut space = level::<()>(stepper);
            if hashed {
                space.use_spatial_hash(2.0, 100).unwrap();
            }
            stack::<_, 10>(&mut space, 0.0);
            space.add_default_collision_handler().pre_solve(move |_, cx| {
                let near = || cx.space.bb_query(Bb::new(-3.0, -3.0, 3.0, 30.0), ALL).count();
                assert!(!curious || near() == 11);
                true
            });
            run(&mut space, 5);
            assert_eq!(space.contacts().count(), 10);
            run(&mut space, 95);
            bits(&space)
        });
        assert_eq!(plain, curious);
    }
}

#[test]
fn a_body_sees_its_contacts_from_its_own_side() {
    let mut space = level::<()>(Stepper::Stock);
    let [(low, _), (high, _)] = stack(&mut space, 0.0);
    run(&mut space, 2);
    let normal = |body: BodyId, other| {
        let contact = space[body].contacts().find(|contact| contact.bodies == [body, other]);
        contact.map(|contact| contact.normal().y.round())
    };
    assert_eq!([normal(low, high), normal(high, low)], [Some(1.0), Some(-1.0)]);
}

#[test]
fn the_nearest_shape_can_be_a_sensor_or_one_of_your_choice() {
    let (mut space, all) = (chipmunk::Space::new(), ShapeFilter::ALL);
    let [far, sensor, solid] =
        [(30.0, false), (10.0, true), (20.0, false)].map(|(x, is_sensor)| {
            let def = ShapeDef::circle(1.0).offset([x, 0.0]).sensor(is_sensor);
            space.add_shape(space.static_body(), def).unwrap()
        });
    let nearest = |reach, except: &[_]| {
        let accept = |shape: &chipmunk::Shape| !except.contains(&shape.id());
        space.point_query_nearest_where([0.0, 0.0], reach, all, accept).map(|hit| hit.0)
    };
    assert_eq!([nearest(99.0, &[]), nearest(99.0, &[sensor, solid])], [Some(sensor), Some(far)]);
    assert_eq!(nearest(9.0, &[]), None);
    assert_eq!(space.point_query_nearest([0.0, 0.0], 99.0, all).map(|hit| hit.0), Some(solid));
}
