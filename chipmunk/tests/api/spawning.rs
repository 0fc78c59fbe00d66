//! A body that is spawned in a callback, or taken from a pool, behaves as one made between steps.

use chipmunk::{BodyDef, BodyId, ConstraintDef, ShapeDef, ShapeId, Space, SpaceView, Vect, vect};
use fastrand::Rng;

use crate::fixtures::{STEPPERS, any_shape, ball, between, bits, level, point_within, run, seeds};

#[derive(Clone, Debug)]
enum Call {
    AddShape(ShapeDef),
    WeighShape(usize, f64),
    RemoveShape(usize),
    DetachShape(usize),
    AttachShape(usize),
    Mass(f64),
    Moment(f64),
    Center(Vect),
    Place(Vect, f64),
    Turn(f64),
    Kick(Vect, Vect),
    Tie(Vect),
    Detach,
    Attach,
}

fn heavy_shape(random: &mut Rng) -> ShapeDef {
    let def = any_shape(random, 3.0).offset(point_within(random, 4.0));
    if random.bool() { def.mass(between(random, 0.1, 9.0)) } else { def.density(0.3) }
}

/// A call that decides the body's mass.
fn weighing(random: &mut Rng) -> Call {
    match random.u8(..8) {
        0 | 1 => Call::AddShape(heavy_shape(random)),
        2 => Call::AddShape(any_shape(random, 3.0)),
        3 => Call::WeighShape(random.usize(..9), between(random, 0.1, 9.0)),
        4 => Call::Mass(between(random, 0.5, 90.0)),
        5 => Call::Moment(between(random, 0.5, 90.0)),
        6 => Call::Moment(f64::INFINITY),
        _ => Call::Center(point_within(random, 2.0)),
    }
}

fn use_of_body(random: &mut Rng) -> Call {
    match random.u8(..8) {
        0 | 1 => Call::Kick(point_within(random, 100.0), point_within(random, 3.0)),
        2 => Call::Place(point_within(random, 9.0) + vect(0.0, 900.0), between(random, -4.0, 4.0)),
        3 => Call::Tie(point_within(random, 3.0)),
        _ => weighing(random),
    }
}

#[derive(Clone, Default)]
struct Subject {
    body: BodyId,
    shapes: Vec<ShapeId>,
    /// Its [`numbers`] after each call.
    seen: Vec<[f64; 10]>,
}

fn numbers(space: &SpaceView, body: BodyId) -> [f64; 10] {
    let body = &space[body];
    let (center, p, v) = (body.center_of_gravity(), body.position(), body.velocity());
    let (mass, spin) = (body.mass(), body.angular_velocity());
    [mass, body.inverse_moment(), center.x, center.y, p.x, p.y, body.angle(), v.x, v.y, spin]
}

/// Makes the calls on a `Space` or a `LockedSpace`.
macro_rules! perform {
    ($space:expr, $subject:expr, $calls:expr) => {
        for call in $calls.iter().cloned() {
            let (body, count) = ($subject.body, $subject.shapes.len());
            // The first shape stays, so that the body always has a mass.
            let spare = |index: usize| $subject.shapes[1..].get(index % count).copied();
            match call {
                Call::AddShape(def) => $subject.shapes.push($space.add_shape(body, def).unwrap()),
                Call::WeighShape(index, mass) => {
                    $space[$subject.shapes[index % count]].set_mass(mass).unwrap()
                }
                Call::RemoveShape(index) => {
                    if let Some(shape) = spare(index) {
                        $subject.shapes.retain(|&other| other != shape);
                        _ = $space.remove(shape);
                    }
                }
                Call::DetachShape(index) => _ = spare(index).map(|shape| $space.detach(shape)),
                Call::AttachShape(index) => _ = spare(index).map(|shape| $space.attach(shape)),
                Call::Mass(mass) => $space[body].set_mass(mass).unwrap(),
                Call::Moment(moment) => $space[body].set_moment(moment).unwrap(),
                Call::Center(center) => $space[body].set_center_of_gravity(center),
                Call::Place(position, angle) => {
                    $space[body].set_angle(angle);
                    $space[body].set_position(position);
                }
                Call::Turn(angle) => $space[body].set_angle(angle),
                Call::Kick(impulse, at) => $space[body].apply_impulse_at_local_point(impulse, at),
                Call::Tie(anchor) => {
                    let (ground, rope) =
                        ($space.static_body(), ConstraintDef::pin([0.0, 930.0], anchor));
                    $space.add_constraint(ground, body, rope).unwrap();
                }
                Call::Detach => _ = $space.detach(body),
                Call::Attach => _ = $space.attach(body),
            }
            $subject.seen.push(numbers(&$space, body));
        }
    };
}

fn start(random: &mut Rng) -> BodyDef {
    let def = if random.bool() { BodyDef::from_shapes() } else { BodyDef::dynamic(7.0, 11.0) };
    def.position(point_within(random, 9.0) + vect(0.0, 900.0)).angle(between(random, -4.0, 4.0))
}

fn spawn<S>(space: &mut Space<S>, def: BodyDef, calls: &[Call]) -> Subject {
    let mut subject = Subject { body: space.add_body(def).unwrap(), ..Subject::default() };
    perform!(space, subject, calls);
    subject
}

/// A heavy shape, and then up to `most` calls.
fn script(random: &mut Rng, most: usize, call: fn(&mut Rng) -> Call) -> Vec<Call> {
    let first = Call::AddShape(heavy_shape(random));
    std::iter::once(first).chain((0..random.usize(..=most)).map(|_| call(random))).collect()
}

#[track_caller]
fn assert_near(got: &[f64], right: &[f64], story: &dyn std::fmt::Debug) {
    let is_near = got.iter().zip(right).all(|(a, b)| (a - b).abs() <= 1e-9 * (1.0 + b.abs()));
    assert!(is_near, "{got:?}\nshould be\n{right:?}\nafter {story:?}");
}

#[test]
fn a_shot_that_is_spawned_in_a_callback_answers_an_impulse_and_keeps_its_moment() {
    for stepper in STEPPERS {
        let mut space = level::<Option<BodyId>>(stepper);
        ball(&mut space, 0.0, 0.95);
        space.add_default_collision_handler().begin(|_, cx| {
            let shot = cx.space.add_body(BodyDef::from_shapes().position([0.0, 50.0])).unwrap();
            cx.space.add_shape(shot, ShapeDef::circle(2.0).mass(1.0)).unwrap();
            cx.space[shot].apply_impulse([100.0, 0.0]);
            cx.space[shot].set_moment(f64::INFINITY).unwrap();
            cx.state = Some(shot);
            true
        });
        run(&mut space, 1);
        let shot = &space[space.state().unwrap()];
        assert_eq!((shot.velocity(), shot.mass()), (vect(100.0, 0.0), 1.0));
        assert_eq!(shot.moment(), f64::INFINITY);
    }
}

#[test]
fn a_body_that_is_built_in_a_callback_has_the_bits_of_one_built_after_the_step() {
    for seed in seeds(300) {
        let random = &mut Rng::with_seed(seed);
        let def = start(random);
        let calls = script(random, 9, |random| match random.u8(..9) {
            0 => Call::Turn(between(random, -4.0, 4.0)),
            _ => use_of_body(random),
        });
        let mut plain = level::<Subject>(STEPPERS[seed as usize % 2]);
        let (trigger, _) = ball(&mut plain, 500.0, 0.95);
        let mut called = plain.clone();

        run(&mut plain, 1);
        let right = spawn(&mut plain, def, &calls);
        let script = calls.clone();
        called
            .set_velocity_func(trigger, move |trigger, gravity, damping, dt, cx| {
                trigger.update_velocity(gravity, damping, dt);
                if cx.state.seen.is_empty() {
                    cx.state.body = cx.space.add_body(def).unwrap();
                    perform!(cx.space, cx.state, script);
                }
            })
            .unwrap();
        run(&mut called, 1);
        assert_eq!(called.state().seen, right.seen, "seed {seed}: {calls:?}");

        for space in [&mut plain, &mut called] {
            run(space, 20);
        }
        assert_eq!(bits(&called), bits(&plain), "seed {seed}: {calls:?}");
    }
}

#[test]
fn a_body_in_a_pool_answers_as_one_that_never_left() {
    for seed in seeds(400) {
        let random = &mut Rng::with_seed(seed);
        let (def, before) = (start(random), script(random, 5, use_of_body));
        let calls: Vec<_> = (0..random.usize(..6)).map(|_| use_of_body(random)).collect();
        let mut plain = Space::new();
        let mut right = spawn(&mut plain, def, &before);
        let (mut pooled, mut subject, body) = (plain.clone(), right.clone(), right.body);
        let story = (seed, &before, &calls);

        pooled.detach(body).unwrap();
        assert_near(&numbers(&pooled, body)[..4], &numbers(&plain, body)[..4], &story);
        if random.bool() {
            pooled = pooled.clone();
        }
        perform!(plain, right, calls);
        if random.bool() {
            perform!(pooled, subject, calls);
            pooled.attach(body).unwrap();
        } else {
            let take = |cx: &mut chipmunk::Context| {
                cx.space.attach(body);
                perform!(cx.space, subject, calls);
            };
            pooled.with_context(take).unwrap();
        }
        assert_near(subject.seen.as_flattened(), right.seen.as_flattened(), &story);
        assert_near(&numbers(&pooled, body), &numbers(&plain, body), &story);
    }
}

#[test]
fn what_was_set_by_hand_survives_a_hundred_rounds_of_a_pool() {
    let mut space = level::<()>(STEPPERS[0]);
    let body = space.add_body(BodyDef::from_shapes()).unwrap();
    space.add_shape(body, ShapeDef::centered_rect(20.0, 30.0).mass(1.0)).unwrap();
    space[body].set_mass(50.0).unwrap();
    space[body].set_moment(f64::INFINITY).unwrap();
    for _ in 0..100 {
        space.detach(body).unwrap();
        assert_eq!((space[body].mass(), space[body].moment()), (50.0, f64::INFINITY));
        space.reset_body(body, [0.0, 99.0], 0.0).unwrap();
        space.attach(body).unwrap();
        run(&mut space, 1);
        assert_eq!((space[body].mass(), space[body].moment()), (50.0, f64::INFINITY));
    }
}

#[test]
fn a_pooled_body_that_its_shapes_weigh_has_the_bits_of_cs_calls_one_by_one() {
    for seed in seeds(200) {
        let random = &mut Rng::with_seed(seed);
        let mut whole = Space::new();
        let shapes = script(random, 4, |random| Call::AddShape(heavy_shape(random)));
        let Subject { body, shapes, .. } = spawn(&mut whole, start(random), &shapes);
        let mut apart = whole.clone();

        whole.detach(body).unwrap();
        shapes.iter().rev().for_each(|&shape| apart.detach(shape).unwrap());
        apart.detach(body).unwrap();
        let (position, angle, how) = (point_within(random, 99.0), random.f64(), random.u8(..4));
        for space in [&mut whole, &mut apart] {
            match how {
                0 => space.reset_body(body, position, angle).unwrap(),
                1 => space[body].set_position(position),
                2 => space[body].set_angle(angle),
                _ => {}
            }
            space.attach(body).unwrap();
        }
        shapes.iter().for_each(|&shape| apart.attach(shape).unwrap());
        assert_eq!(numbers(&whole, body), numbers(&apart, body), "seed {seed}");
    }
}

#[test]
fn queued_changes_leave_the_mass_that_they_would_have_left_at_once() {
    for seed in seeds(1500) {
        let random = &mut Rng::with_seed(seed);
        let (def, before) = (start(random), script(random, 4, weighing));
        let change = |random: &mut Rng| match random.u8(..9) {
            0 | 1 => Call::Detach,
            2 => Call::Attach,
            3 => Call::RemoveShape(random.usize(..9)),
            4 => Call::DetachShape(random.usize(..9)),
            5 => Call::AttachShape(random.usize(..9)),
            _ => weighing(random),
        };
        let calls: Vec<_> = (0..random.usize(1..6)).map(|_| change(random)).collect();
        let mut plain = Space::new();
        let mut right = spawn(&mut plain, def, &before);
        let (mut called, mut subject, body) = (plain.clone(), right.clone(), right.body);

        perform!(plain, right, calls);
        called.with_context(|cx| perform!(cx.space, subject, calls)).unwrap();
        let story = (seed, &before, &calls);
        assert_near(&numbers(&called, body)[..4], &numbers(&plain, body)[..4], &story);
    }
}
