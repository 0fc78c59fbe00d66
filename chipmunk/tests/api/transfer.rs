//! Moving a shape to another body.

use chipmunk::{BodyDef, ContactEventKind, Error, ShapeDef, Space, Stepper, Vect, vect};

use crate::fixtures::{STEPPERS, assert_refused, ball, bits, level, run, run_until_asleep};

#[test]
fn a_shape_keeps_its_place_in_the_world_and_takes_its_mass_along() {
    let shapes = [
        ShapeDef::circle(2.0).offset([3.0, 1.0]),
        ShapeDef::segment([0.0, 1.0], [5.0, 2.0]).radius(1.0).neighbors([-3.0, 0.0], [9.0, 0.0]),
        ShapeDef::centered_rect(4.0, 2.0).offset([1.0, 5.0]).radius(0.5),
        ShapeDef::polygon((0..9).map(|i| Vect::for_angle(f64::from(i) * 0.6) * 4.0)),
    ];
    for (turn, def) in (0..40).map(f64::from).zip(shapes.iter().cycle()) {
        let mut space = Space::new();
        let [old, new] =
            [(vect(20.0, 7.0), turn * 0.3), (vect(-9.0, turn), -turn * 0.7)].map(|pose| {
                let body =
                    space.add_body(BodyDef::from_shapes().position(pose.0).angle(pose.1)).unwrap();
                space.add_shape(body, ShapeDef::circle(1.0).mass(1.0)).unwrap();
                body
            });
        let shape = space.add_shape(old, def.clone().mass(3.0).one_way([0.0, 1.0])).unwrap();
        let look = |space: &Space| {
            let (shape, body) = (&space[shape], &space[space[shape].body()]);
            let ray = shape.segment_query([60.0, 50.0], shape.bb().center(), 0.0).unwrap();
            let [before, after] =
                shape.to_def().neighbors.unwrap_or([shape.center_of_gravity(); 2]);
            let [before, after, middle] =
                [before, after, shape.center_of_gravity()].map(|it| body.local_to_world(it));
            let up = body.transform().vect(shape.one_way().unwrap());
            [ray.point, ray.normal, before, after, middle, up]
        };
        let before = look(&space);
        space.transfer_shape(shape, new).unwrap();
        assert!(look(&space).iter().zip(before).all(|(now, was)| now.near(was, 1e-9)), "{turn}");
        assert_eq!((space[old].mass(), space[new].mass(), space[shape].body()), (1.0, 4.0, new));
        let center = space[new].local_to_world(space[new].center_of_gravity());
        assert!(center.near(vect(-9.0, turn).lerp(before[4], 0.75), 1e-9));
    }
}

#[test]
fn its_contacts_end_what_lay_on_it_wakes_and_a_rewind_brings_it_back() {
    for stepper in STEPPERS {
        let mut space = level::<u32>(stepper);
        space.add_default_collision_handler().separate(|_, cx| cx.state += 1);
        let shelf = ShapeDef::centered_rect(8.0, 2.0).offset([0.0, 20.0]).contact_events(true);
        let shelf = space.add_shape(space.static_body(), shelf).unwrap();
        let (vase, _) = ball(&mut space, 0.0, 21.95);
        run_until_asleep(&mut space);
        let (snapshot, mut untouched) = (space.snapshot(), space.clone());

        let loose = space.add_body(BodyDef::dynamic(1.0, 9.0).position([0.0, 20.0])).unwrap();
        space.transfer_shape(shelf, loose).unwrap();
        run(&mut space, 1);
        let kinds: Vec<_> = space.contact_events().map(|event| event.kind).collect();
        assert_eq!(kinds, [ContactEventKind::Removed, ContactEventKind::Began]);
        assert_eq!(*space.state(), 1);
        let mut copy = space.clone();
        run(&mut space, 100);
        run(&mut copy, 100);
        assert!(space[vase].position().y < 3.1 && bits(&space) == bits(&copy));

        space.restore(&snapshot);
        for it in [&mut space, &mut untouched] {
            it[vase].activate();
            run(it, 9);
        }
        assert_eq!(space.checksum(), untouched.checksum());
    }
}

#[test]
fn it_keeps_its_geometry_if_asked_and_waits_or_stays_detached() {
    let mut space = level::<()>(Stepper::Stock);
    let [(home, shape), (away, _)] = [0.0, 50.0].map(|x| ball(&mut space, x, 5.0));
    space.set_shape_body(shape, away).unwrap();
    assert_eq!(space[shape].bb().center(), vect(50.0, 5.0));

    space.detach(home).unwrap();
    space.set_shape_body(shape, home).unwrap();
    assert!(!space[shape].is_attached());
    space.attach(home).unwrap();
    assert!(space[home].shapes().eq([shape]));

    space.detach(shape).unwrap();
    space.set_shape_body(shape, away).unwrap();
    space.remove(home).unwrap();
    assert!(!space[shape].is_attached());
    assert_eq!(space.transfer_shape(shape, home), Err(Error::NotFound(home.into())));
    let far = space.add_body(BodyDef::fixed().position([1e300, 0.0])).unwrap();
    assert_refused(space.transfer_shape(shape, far), &["its place on that body"]);
    space.remove(away).unwrap();
    assert!(!space.contains(shape));
}
