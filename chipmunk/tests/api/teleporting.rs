//! A body that is moved by hand keeps only the contacts that it still has.

use chipmunk::{BodyDef, Contact, Space, vect};
use fastrand::Rng;

use crate::fixtures::{any_shape, between, every_engine, floor_def, point_within, run, seeds};

fn assert_true_to_the_shapes(space: &Space, contact: Contact, seed: u64) {
    let [a, b] = contact.shapes.map(|shape| &space[shape]);
    assert!(a.collide(b).is_some(), "seed {seed}: {contact:?} is between shapes that are apart");
    for point in contact.points() {
        let off = [a.point_query(point.point_a), b.point_query(point.point_b)];
        let is_on_both = off.iter().all(|hit| hit.distance < 0.5);
        assert!(point.distance <= 1e-9 && is_on_both, "seed {seed}: {contact:?} is out of place");
    }
}

#[test]
fn no_contact_is_left_behind_whichever_side_is_moved() {
    let (mut dropped, mut kept) = (0, 0);
    for seed in seeds(4) {
        for mut space in every_engine(8.0) {
            let random = &mut Rng::with_seed(seed);
            space.set_gravity([0.0, -100.0]);
            space.set_sleep_time_threshold(if seed % 2 == 0 { 0.1 } else { f64::INFINITY });
            let floor = if seed % 4 < 3 { BodyDef::fixed() } else { BodyDef::kinematic() };
            let mut bodies = vec![space.add_body(floor).unwrap()];
            space.add_shape(bodies[0], floor_def().radius(1.0)).unwrap();
            for place in 0..6 {
                let def = BodyDef::dynamic(1.0, 9.0).position([3.0 * f64::from(place), 4.0]);
                bodies.push(space.add_body(def).unwrap());
                space
                    .add_shape(bodies[bodies.len() - 1], any_shape(random, 3.0).friction(1.0))
                    .unwrap();
            }
            run(&mut space, 70);

            for &body in &bodies {
                let shifts = [
                    vect(0.0, 400.0),
                    point_within(random, 2.0),
                    vect(between(random, 40.0, 90.0), 0.0),
                ];
                for (shift, resets) in shifts.into_iter().flat_map(|it| [(it, false), (it, true)]) {
                    let mut space = space.clone();
                    let (to, angle) = (space[body].position() + shift, space[body].angle());
                    let before = space[body].contacts().count();
                    if resets {
                        space.reset_body(body, to, angle)
                    } else {
                        space.teleport(body, to, angle)
                    }
                    .unwrap();
                    let after = space[body].contacts().count();
                    (dropped, kept) = (dropped + before - after, kept + after);
                    let of_bodies = space.bodies().flat_map(|body| body.contacts());
                    let all = of_bodies.chain(space.contacts());
                    all.filter(|contact| contact.bodies.contains(&body))
                        .for_each(|contact| assert_true_to_the_shapes(&space, contact, seed));

                    let mut copy = space.clone();
                    [&mut space, &mut copy].into_iter().for_each(|space| run(space, 2));
                    assert_eq!(copy.checksum(), space.checksum());
                }
            }
        }
    }
    assert!(dropped > 100 && kept > 100, "{dropped} dropped, {kept} kept");
}
