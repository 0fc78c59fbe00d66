//! A game that follows the events knows who sleeps, and what is in each sensor.

use std::collections::BTreeSet;

use chipmunk::{
    BodyId, BodyType, ContactEventKind, ShapeDef, ShapeFilter, ShapeId, SleepEventKind, Space, vect,
};
use fastrand::Rng;

use crate::fixtures::{STEPPERS, ball, level, run, run_until_asleep, stack};

fn meddle(space: &mut Space, balls: &mut [(BodyId, ShapeId)], rng: &mut Rng) {
    let (index, x) = (rng.usize(..balls.len()), rng.f64() * 24.0 - 12.0);
    let (body, _) = balls[index];
    match rng.u32(..120) {
        0 => space[body].activate(),
        1 => space[body].apply_impulse([x, 9.0]),
        // It is refused for a body that touches another.
        2..5 => _ = space.sleep(body),
        5 => space.teleport(body, [x, 4.0], 0.0).unwrap(),
        6 => space.remove(body).unwrap(),
        7 => space.detach(body).unwrap(),
        8..16 => space.attach(body).unwrap(),
        16 => _ = space.explode([x, 0.0], 3.0, 2.0, ShapeFilter::ALL),
        17 => *space = space.clone(),
        18 => {
            let snapshot = space.snapshot();
            space[body].activate();
            run(space, 3);
            space.restore(&snapshot);
        }
        #[cfg(feature = "serde")]
        19 => *space = postcard::from_bytes(&postcard::to_allocvec(space).unwrap()).unwrap(),
        _ => {}
    }
    if !space.contains(body) {
        balls[index] = ball(space, x, 6.0);
    }
}

#[test]
fn events_keep_a_mirror_of_sleepers_and_of_sensors_exact() {
    let (mut naps, mut sleeping_guests) = (0, 0);
    for seed in 0..12 {
        let (mut rng, mut space) = (Rng::with_seed(seed), level(STEPPERS[seed as usize % 2]));
        space.set_sleep_time_threshold(0.1);
        space.set_collision_persistence(1 + seed as u32 % 3);
        if seed % 4 == 3 {
            space.use_spatial_hash(3.0, 200).unwrap();
        }
        let zone = ShapeDef::centered_rect(11.0, 5.0).sensor(true);
        let [heard, silent] = [true, false].map(|events| {
            space.add_shape(space.static_body(), zone.clone().contact_events(events)).unwrap()
        });
        let mut balls: Vec<_> =
            (-4..4).map(|x| ball(&mut space, f64::from(x) * 2.5, 1.0)).collect();
        let (mut asleep, mut inside) = (BTreeSet::new(), BTreeSet::new());
        for frame in 0..300 {
            meddle(&mut space, &mut balls, &mut rng);
            space.with_frame(|space| run(space, rng.usize(1..3)));
            for event in space.sleep_events() {
                let falls = event.kind == SleepEventKind::FellAsleep;
                assert!(if falls { asleep.insert(event.body) } else { asleep.remove(&event.body) });
                naps += usize::from(falls);
            }
            for event in space.contact_events() {
                let (comes, guest) =
                    (event.kind == ContactEventKind::Began, event.contact.shapes[1]);
                assert!(if comes { inside.insert(guest) } else { inside.remove(&guest) });
            }
            let sleepers = space.bodies().filter(|body| body.is_sleeping()).map(|body| body.id());
            assert_eq!(asleep, sleepers.collect(), "seed {seed}, frame {frame}");
            assert!(space[heard].sensor_overlaps().eq(inside.iter().copied()), "{seed}, {frame}");

            let is_guest = |id: &ShapeId| space[space[*id].body()].body_type() == BodyType::Dynamic;
            let probe = space[silent].to_probe();
            let found: BTreeSet<_> =
                space.shape_query(&probe).map(|hit| hit.0).filter(is_guest).collect();
            assert!(space[silent].sensor_overlaps().eq(found), "seed {seed}, frame {frame}");
            sleeping_guests +=
                inside.iter().filter(|&&id| asleep.contains(&space[id].body())).count();
        }
    }
    assert!(naps > 300 && sleeping_guests > 1000, "{naps} {sleeping_guests}");
}

#[test]
fn a_sleeper_that_is_bumped_stays_in_its_sensor_and_its_island_wakes_once() {
    for (stepper, events) in STEPPERS.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut space = level::<()>(stepper);
        let zone = ShapeDef::circle(2.0).sensor(true).contact_events(events);
        let zone = space.add_shape(space.static_body(), zone).unwrap();
        let [low, high] = stack(&mut space, 0.0);
        space[high.0].set_user_data(9);
        run_until_asleep(&mut space);
        ball(&mut space, 0.0, 6.0);
        let mut woken = Vec::new();
        for _ in 0..20 {
            run(&mut space, 1);
            assert!(space[zone].sensor_overlaps().eq([low.1, high.1]));
            woken.extend(space.sleep_events().map(|it| (it.body, it.kind, it.user_data)));
        }
        woken.sort_by_key(|event| event.0);
        assert_eq!(woken, [(low.0, SleepEventKind::Woke, 0), (high.0, SleepEventKind::Woke, 9)]);

        space.teleport(high.0, vect(50.0, 9.0), 0.0).unwrap();
        run(&mut space, 1);
        assert!(space[zone].sensor_overlaps().eq([low.1]));
        space.detach(zone).unwrap();
        assert_eq!(space[zone].sensor_overlaps().len(), 0);
    }
}
