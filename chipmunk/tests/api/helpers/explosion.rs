//! Explosions.

use chipmunk::{BodyDef, ShapeDef, ShapeFilter, Space, Stepper, Vect, vect};

use crate::fixtures::{STEPPERS, ball, catch, level, run, run_until_asleep};

#[test]
fn a_body_is_pushed_once_by_the_width_that_it_shows_from_any_direction() {
    let plank = ShapeDef::centered_rect(4.0, 40.0);
    let halves = [-10.0, 10.0].map(|y| ShapeDef::centered_rect(4.0, 20.0).offset([0.0, y]));
    let cases: [(&[ShapeDef], f64); 4] = [
        (&[ShapeDef::circle(2.0)], 4.0),
        (std::slice::from_ref(&plank), 40.0),
        (&halves, 40.0),
        (&[ShapeDef::segment([-1.0, 0.0], [30.0, 0.0]).radius(1.0)], 2.0),
    ];
    for angle in (0..40).map(|turn| f64::from(turn) * 0.41) {
        for (shapes, width) in cases {
            let (mut space, center, way) =
                (Space::new(), vect(70.0, -20.0), Vect::for_angle(angle));
            let def = BodyDef::dynamic(2.0, 50.0).angle(angle).position(center + way * 27.0);
            let body = space.add_body(def).unwrap();
            shapes.iter().for_each(|shape| _ = space.add_shape(body, shape.clone()).unwrap());
            let [blast] = space.explode(center, 100.0, 8.0, ShapeFilter::ALL)[..] else { panic!() };
            assert!(
                (blast.strength - 0.75).abs() < 1e-9 && blast.point.near(center + way * 25.0, 1e-6)
            );
            assert!(space[body].velocity().near(way * 3.0 * width, 1e-6), "{blast:?}");
            assert!(space[body].angular_velocity().abs() < 1e-6);
        }
    }
}

#[test]
fn it_spares_what_is_far_filtered_weightless_a_sensor_or_not_dynamic() {
    let mut space = level::<()>(Stepper::Stock);
    let (near, disc) = (BodyDef::dynamic(1.0, 1.0).position([5.0, 5.0]), ShapeDef::circle(1.0));
    for (body, shape) in [
        (near.position([11.0, 0.0]), disc.clone()),
        (near, disc.clone().filter(ShapeFilter::ALL.categories(2))),
        (near, disc.clone().sensor(true)),
        (near.body_type(chipmunk::BodyType::Kinematic), disc.clone()),
        (near.mass(0.0), disc.clone()),
        (near.position(Vect::ZERO), disc),
    ] {
        let body = space.add_body(body).unwrap();
        space.add_shape(body, shape).unwrap();
    }
    assert_eq!(space.explode(Vect::ZERO, 10.0, 9.0, ShapeFilter::ALL.mask(1)).len(), 2);
    assert!(space.bodies().all(|body| body.velocity() == Vect::ZERO));
    let panic = catch(|| space.explode(Vect::ZERO, -1.0, 9.0, ShapeFilter::ALL));
    assert!(panic.message().contains("radius"));
}

#[test]
fn a_bomb_in_a_handler_throws_sleepers_and_itself_away() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let sleepers = [-5.0, 5.0].map(|x| ball(&mut space, x, 0.95).0);
        run_until_asleep(&mut space);
        let (bomb, shell) = ball(&mut space, 0.0, 0.95);
        space[shell].set_collision_type(1);
        space
            .add_wildcard_handler(1)
            .begin(|_, cx| cx.space.explode([0.0, 0.5], 10.0, 20.0, ShapeFilter::ALL).len() == 3);
        run(&mut space, 20);
        let [left, right] = sleepers.map(|body| space[body].position().x);
        assert!(left < -9.0 && right > 9.0 && space[bomb].position().y > 5.0, "{left} {right}");
    }
}
