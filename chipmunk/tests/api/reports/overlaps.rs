//! A reader who adds up the events of every frame knows just which shapes overlap.

use std::collections::{BTreeMap, BTreeSet};

use chipmunk::{
    BodyDef, BodyId, BodyType, ContactEventKind, FixedStep, Pose, Shape, ShapeId, Space, vect,
};
use fastrand::Rng;

use crate::fixtures::{DT, any_shape, between, every_engine, floor_def, point_within, seeds};

type Pair = [ShapeId; 2];

fn pair([a, b]: Pair) -> Pair {
    [a.min(b), a.max(b)]
}

/// What a game would keep from the reports alone.
#[derive(Default)]
struct Reader {
    touching: BTreeSet<Pair>,
    sprites: BTreeMap<BodyId, Pose>,
    events: usize,
}

impl Reader {
    fn read(&mut self, space: &Space, when: &str) {
        for event in space.contact_events() {
            let pair = pair(event.contact.shapes);
            let alternates = match event.kind {
                ContactEventKind::Began => self.touching.insert(pair),
                _ => self.touching.remove(&pair),
            };
            assert!(alternates, "{when}: {:?} again for {pair:?}", event.kind);
            self.events += 1;
        }
        let moved: BTreeMap<_, Pose> =
            space.moved_bodies().map(|it| (it.id(), it.into())).collect();
        assert_eq!(moved.len(), space.moved_bodies().count(), "{when}: a body is listed twice");
        self.sprites.extend(moved);
        for body in space.bodies() {
            let drawn = *self.sprites.entry(body.id()).or_insert(body.into());
            assert_eq!(drawn, body.into(), "{when}: {} has moved unannounced", body.id());
        }
    }

    /// Only right after a step, which is when shapes are tested.
    fn compare(&self, space: &Space, when: &str) {
        let shapes: Vec<_> = space.shapes().filter(|shape| shape.is_attached()).collect();
        let is_static = |shape: &Shape| space[shape.body()].body_type() == BodyType::Static;
        let mut overlapping = BTreeSet::new();
        for (index, &a) in shapes.iter().enumerate() {
            for &b in shapes[..index].iter().filter(|b| b.bb().intersects(a.bb())) {
                let is_heard = a.has_contact_events() || b.has_contact_events();
                let is_tested = a.body() != b.body() && !(is_static(a) && is_static(b));
                if is_heard && is_tested && a.collide(b).is_some() {
                    overlapping.insert(pair([a.id(), b.id()]));
                }
            }
        }
        let missed: Vec<_> = overlapping.difference(&self.touching).collect();
        let stale: Vec<_> = self.touching.difference(&overlapping).collect();
        assert!(
            missed.is_empty() && stale.is_empty(),
            "{when}: missed {missed:?}, stale {stale:?}"
        );
    }
}

fn add_something(space: &mut Space, random: &mut Rng) -> BodyId {
    let (def, is_sensor) = match random.u8(..8) {
        0..3 => (BodyDef::fixed(), random.u8(..4) > 0),
        3 => (BodyDef::kinematic().velocity([between(random, -9.0, 9.0), 0.0]), true),
        _ => (BodyDef::dynamic(1.0, f64::INFINITY), false),
    };
    let body = space.add_body(def.position([0.0, -99.0])).unwrap();
    let shape = any_shape(random, if is_sensor { 9.0 } else { 3.0 }).friction(1.0);
    space
        .add_shape(body, shape.sensor(is_sensor).contact_events(is_sensor || random.bool()))
        .unwrap();
    if random.u8(..4) == 0 {
        space.add_shape(body, any_shape(random, 7.0).sensor(true).contact_events(true)).unwrap();
    }
    put_somewhere(space, body, random);
    body
}

fn put_somewhere(space: &mut Space, body: BodyId, random: &mut Rng) {
    let place = vect(between(random, -25.0, 25.0), between(random, 1.0, 8.0));
    if random.bool() {
        space.teleport(body, place, random.f64())
    } else {
        space.reset_body(body, place, 0.0)
    }
    .unwrap();
}

fn meddle(space: &mut Space, bodies: &mut [BodyId], random: &mut Rng) {
    let slot = &mut bodies[random.usize(..bodies.len())];
    let body = *slot;
    match random.u8(..9) {
        0..3 => put_somewhere(space, body, random),
        3 => {
            let nearby = space[body].position() + point_within(random, 1.0);
            space.teleport(body, nearby, space[body].angle()).unwrap();
        }
        4 => {
            space.remove(body).unwrap();
            *slot = add_something(space, random);
        }
        5 if space[body].is_attached() => space.detach(body).unwrap(),
        5 | 6 => {
            space.attach(body).unwrap();
            put_somewhere(space, body, random);
        }
        7 => space[body].apply_impulse(point_within(random, 30.0)),
        _ => space[body].activate(),
    }
}

#[test]
fn events_alternate_and_agree_with_the_geometry_and_sprites_stay_in_place() {
    let (mut events, mut sleepers) = (0, 0);
    for seed in seeds(4) {
        for (engine, mut space) in every_engine(10.0).enumerate() {
            let random = &mut Rng::with_seed(4 * seed + engine as u64);
            space.set_gravity([0.0, -100.0]);
            space.set_sleep_time_threshold(between(random, 0.0, 0.2));
            space.set_idle_speed_threshold(between(random, 1.0, 9.0));
            space.set_collision_persistence(random.u32(1..5));
            space.add_shape(space.static_body(), floor_def().radius(1.0)).unwrap();
            let mut bodies: Vec<_> = (0..16).map(|_| add_something(&mut space, random)).collect();
            let (mut clock, mut reader) = (FixedStep::default(), Reader::default());

            for frame in 0..150 {
                let when = format!("seed {seed}, engine {engine}, frame {frame}");
                if random.u8(..4) == 0 {
                    meddle(&mut space, &mut bodies, random);
                }
                match random.u8(..40) {
                    0 => space = space.clone(),
                    1 => {
                        let snapshot = space.snapshot();
                        (0..9).for_each(|_| space.step(DT).unwrap());
                        space.restore(&snapshot);
                    }
                    _ => {}
                }
                let time = DT * [0.3, 1.0, 2.0, 5.5][random.usize(..4)];
                let steps = clock.advance_with(&mut space, time, |space, dt| {
                    if random.u8(..20) == 0 {
                        meddle(space, &mut bodies, random);
                    }
                    space.step(dt)
                });
                reader.read(&space, &when);
                if steps.unwrap() > 0 {
                    reader.compare(&space, &when);
                }
                sleepers += space.bodies().filter(|body| body.is_sleeping()).count();
            }
            events += reader.events;
        }
    }
    assert!(events > 1000 && sleepers > 1000, "{events} events, {sleepers} sleepers");
}
