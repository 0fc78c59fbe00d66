//! Hooks that are borrowed for a step.

use std::sync::{Arc, Mutex};

use chipmunk::{
    Arbiter, Body, BodyDef, BodyId, CollisionPhase, Context, EditableArbiter, Error, FixedStep,
    Platformer, PlatformerInput, Shape, ShapeId, Space, StepHooks, Stepper, Vect, vect,
};

use crate::fixtures::{DT, STEPPERS, ball, bits, catch, level, run, run_until_asleep, stack};

/// The calls that closures saw, each with the first shape's user data or the body's.
type Calls = Vec<(&'static str, u64)>;

#[derive(Default)]
struct Spy {
    calls: Calls,
    only_phase: Option<CollisionPhase>,
    only_shape: Option<ShapeId>,
    only_bodies: Option<Vec<BodyId>>,
    refuses: &'static str,
    panics_in: &'static str,
}

impl Spy {
    fn note(&mut self, call: &'static str, who: u64) -> bool {
        self.calls.push((call, who));
        assert!(call != self.panics_in, "the hook panicked");
        call != self.refuses
    }

    fn count(&self, call: &str) -> usize {
        self.calls.iter().filter(|it| it.0 == call).count()
    }
}

fn first(arbiter: &Arbiter, cx: &Context<Calls>) -> u64 {
    cx.space[arbiter.shapes()[0]].user_data()
}

impl StepHooks<Calls> for Spy {
    fn wants_phase(&self, phase: CollisionPhase) -> bool {
        self.only_phase.is_none_or(|it| it == phase)
    }

    fn wants_shape(&self, shape: &Shape) -> bool {
        self.only_shape.is_none_or(|it| it == shape.id())
    }

    fn wanted_bodies(&self) -> Option<&[BodyId]> {
        self.only_bodies.as_deref()
    }

    fn begin(&mut self, arbiter: &mut EditableArbiter, cx: &mut Context<Calls>) -> bool {
        self.note("begin", first(arbiter, cx))
    }

    fn pre_solve(&mut self, arbiter: &mut EditableArbiter, cx: &mut Context<Calls>) -> bool {
        self.note("pre_solve", first(arbiter, cx))
    }

    fn post_solve(&mut self, arbiter: &mut Arbiter, cx: &mut Context<Calls>) {
        self.note("post_solve", first(arbiter, cx));
    }

    fn separate(&mut self, arbiter: &mut Arbiter, cx: &mut Context<Calls>) {
        self.note("separate", first(arbiter, cx));
    }

    fn velocity(
        &mut self,
        body: &mut Body,
        _: Vect,
        _: f64,
        _: f64,
        _: &mut Context<Calls>,
    ) -> bool {
        self.note("velocity", body.user_data())
    }
}

fn listen(space: &mut Space<Calls>) {
    fn note(call: &'static str, arbiter: &Arbiter, cx: &mut Context<Calls>) -> bool {
        let who = first(arbiter, cx);
        cx.state.push((call, who));
        true
    }
    space
        .add_default_collision_handler()
        .begin(|arbiter, cx| note("begin", arbiter, cx))
        .pre_solve(|arbiter, cx| note("pre_solve", arbiter, cx))
        .post_solve(|arbiter, cx| _ = note("post_solve", arbiter, cx))
        .separate(|arbiter, cx| _ = note("separate", arbiter, cx));
}

/// Balls that fall on each other, numbered from 1.
fn shower(stepper: Stepper) -> (Space<Calls>, Vec<(BodyId, ShapeId)>) {
    let mut space = level(stepper);
    let balls = (1..=12_u32).map(|n| {
        let (body, shape) = ball(&mut space, f64::from(n % 3) * 0.7, f64::from(n) * 2.5);
        space[body].set_user_data(n.into());
        space[shape].set_user_data(n.into());
        (body, shape)
    });
    let balls = balls.collect();
    (space, balls)
}

#[test]
fn hooks_get_the_calls_that_closures_get_and_change_no_bit() {
    for stepper in STEPPERS {
        let (mut hooked, balls) = shower(stepper);
        let (mut plain, mut listening, mut spy) = (hooked.clone(), hooked.clone(), Spy::default());
        listen(&mut listening);
        for (body, _) in balls {
            let update = |body: &mut Body, gravity, damping, dt, cx: &mut Context<Calls>| {
                cx.state.push(("velocity", body.user_data()));
                body.update_velocity(gravity, damping, dt);
            };
            listening.set_velocity_func(body, update).unwrap();
        }
        let mut clock = FixedStep::new(DT).with_max_steps(100);
        let hooks: &mut dyn StepHooks<Calls> = &mut spy;
        clock.advance_with(&mut hooked, 9.0, |space, dt| space.step_with(dt, hooks)).unwrap();
        run(&mut plain, 100);
        run(&mut listening, 100);
        assert!(spy.count("separate") > 5);
        assert_eq!(spy.calls, *listening.state());
        assert_eq!(hooked.checksum(), plain.checksum());
    }
}

#[test]
fn hooks_get_only_what_they_want() {
    for (stepper, index) in STEPPERS.into_iter().flat_map(|it| [(it, 0), (it, 4)]) {
        let (mut space, balls) = shower(stepper);
        let (mut other, (body, shape), gone) = (space.clone(), balls[index], balls[11].0);
        space.remove(gone).unwrap();
        other.remove(gone).unwrap();
        let mut spy = Spy {
            only_phase: Some(CollisionPhase::PostSolve),
            only_shape: Some(shape),
            only_bodies: Some(vec![gone, space.static_body(), body]),
            ..Spy::default()
        };
        let mut contacts = 0;
        for _ in 0..50 {
            space.step_with(DT, &mut spy).unwrap();
            run(&mut other, 1);
            contacts += other[body].contacts().count();
        }
        assert!(contacts > 0 && spy.calls.iter().all(|call| call.1 == index as u64 + 1));
        let counts = [spy.count("post_solve"), spy.count("velocity"), spy.calls.len()];
        assert_eq!(counts, [contacts, 50, contacts + 50]);
    }
}

#[test]
fn a_pair_collides_only_if_the_hook_and_the_closure_agree() {
    for stepper in STEPPERS {
        for (refuses, closure_agrees) in [("begin", true), ("pre_solve", true), ("", false)] {
            let mut space = level::<Calls>(stepper);
            let (body, _) = ball(&mut space, 0.0, 0.95);
            space.add_default_collision_handler().begin(move |_, cx| {
                cx.state.push(("begin", 0));
                closure_agrees
            });
            let mut spy = Spy { refuses, ..Spy::default() };
            (0..30).for_each(|_| space.step_with(DT, &mut spy).unwrap());
            assert!(space[body].position().y < -5.0);
            assert_eq!([space.state().len(), spy.count("begin"), spy.count("separate")], [1; 3]);
        }
    }
}

#[test]
fn the_velocity_hook_precedes_or_replaces_the_usual_update_for_one_step() {
    struct Steer(bool);
    impl StepHooks for Steer {
        fn velocity(&mut self, body: &mut Body, _: Vect, _: f64, _: f64, _: &mut Context) -> bool {
            body.set_velocity([8.0, 0.0]);
            // It must not undo what the hook has arranged for other bodies.
            body.set_spin_limit(f64::INFINITY);
            self.0
        }
    }
    for (stepper, goes_on) in STEPPERS.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut space = level::<()>(stepper);
        let free = BodyDef::dynamic(1.0, 1.0);
        let defs = [free, free, BodyDef::kinematic(), free.speed_limit(2.0).gravity_scale(0.0)];
        let bodies = defs.map(|def| space.add_body(def).unwrap());
        space
            .set_velocity_func(bodies[1], |it, g, k, dt, _| it.update_velocity(-g, k, dt))
            .unwrap();
        let velocities = |space: &Space| bodies.map(|body| space[body].velocity());
        let after = |fall: f64| [vect(8.0, -fall), vect(8.0, fall), vect(8.0, 0.0), vect(2.0, 0.0)];

        let fall = if goes_on { 25.0 } else { 0.0 };
        space.step_with(0.25, &mut Steer(goes_on)).unwrap();
        assert_eq!(velocities(&space), after(fall));
        space.step(0.25).unwrap();
        assert_eq!(velocities(&space), after(fall + 25.0));
    }
}

#[test]
fn sleepers_are_not_steered() {
    for stepper in STEPPERS {
        let mut space = level::<Calls>(stepper);
        let [(sleeper, _), _] = stack(&mut space, 0.0);
        run_until_asleep(&mut space);
        ball(&mut space, 50.0, 50.0);
        let mut spy = Spy { only_bodies: Some(vec![sleeper]), ..Spy::default() };
        space.step_with(DT, &mut spy).unwrap();
        assert_eq!(spy.calls, []);
        space[sleeper].activate();
        space.step_with(DT, &mut spy).unwrap();
        assert_eq!(spy.count("velocity"), 1);
    }
}

#[test]
fn a_hook_that_panics_is_called_no_more_and_the_step_is_completed() {
    for stepper in STEPPERS {
        for panics_in in ["begin", "pre_solve", "post_solve", "separate", "velocity"] {
            let (mut space, balls) = shower(stepper);
            let (mut plain, mut spy) = (space.clone(), Spy { panics_in, ..Spy::default() });
            let panic = catch(|| (0..100).try_for_each(|_| space.step_with(DT, &mut spy)));
            assert_eq!(panic.message(), "the hook panicked");
            run(&mut plain, space.step_count() as usize + 20);
            run(&mut space, 20);
            assert_eq!(bits(&space), bits(&plain));
            balls.iter().for_each(|ball| space.remove(ball.0).unwrap());
            assert_eq!((spy.count(panics_in), spy.calls.last().unwrap().0), (1, panics_in));
        }
    }
}

/// Counts the partings that hooks hear of in a step which defers `work`, with a ball on the floor.
fn partings_in(
    work: impl FnOnce(&mut Space<Calls>, BodyId) + Send + 'static,
    afterwards: impl FnOnce(BodyId),
) -> usize {
    let mut space = level::<Calls>(Stepper::Tuned);
    let ((body, _), work) = (ball(&mut space, 0.0, 0.95), Mutex::new(Some(work)));
    space.add_default_collision_handler().begin(move |_, cx| {
        let work = work.lock().unwrap().take().unwrap();
        cx.defer(move |space| {
            work(space, body);
            Ok(())
        });
        true
    });
    let mut spy = Spy::default();
    space.step_with(DT, &mut spy).unwrap();
    afterwards(body);
    _ = space.remove(body);
    spy.count("separate")
}

#[test]
fn hooks_hear_of_removals_in_deferred_work_and_of_none_after_it() {
    let count = |work: fn(&mut Space<Calls>, BodyId)| partings_in(work, |_| {});
    assert_eq!(count(|_, _| {}), 0);
    assert_eq!(count(|space, body| space.remove(body).unwrap()), 1);
    assert_eq!(count(|space, body| space.with_context(|cx| cx.space.remove(body)).unwrap()), 1);
    assert_eq!(count(|space, body| space.clone().remove(body).unwrap()), 0);
    let after_other_steps = count(|space, body| {
        assert_eq!(space.step_with(DT, &mut Spy::default()), Err(Error::StepInDeferredWork));
        level(Stepper::Stock).step_with(DT, &mut Spy::default()).unwrap();
        space.clone_from(&space.clone());
        space.remove(body).unwrap();
    });
    assert_eq!(after_other_steps, 1);
}

#[test]
fn a_space_that_is_carried_off_takes_no_hooks_along() {
    let hideout = Arc::new(Mutex::new(Space::default()));
    let door = hideout.clone();
    let later = partings_in(
        move |space, _| std::mem::swap(space, &mut door.lock().unwrap()),
        |body| hideout.lock().unwrap().remove(body).unwrap(),
    );
    assert_eq!(later, 0);

    #[cfg(not(target_family = "wasm"))]
    {
        let on_another_thread = |space: &mut Space<Calls>, body| {
            std::thread::scope(|scope| _ = scope.spawn(|| space.remove(body).unwrap()));
        };
        assert_eq!(partings_in(on_another_thread, |_| {}), 0);
    }
}

#[test]
fn a_platformer_in_a_hook_moves_as_it_does_in_a_closure() {
    struct Hero([BodyId; 1], Platformer, PlatformerInput);
    impl StepHooks<Platformer> for Hero {
        fn wanted_bodies(&self) -> Option<&[BodyId]> {
            Some(&self.0)
        }

        fn velocity(
            &mut self,
            body: &mut Body,
            gravity: Vect,
            _: f64,
            dt: f64,
            cx: &mut Context<Platformer>,
        ) -> bool {
            self.1.update(body, self.2, gravity, dt, &cx.space);
            false
        }
    }
    for stepper in STEPPERS {
        let (mut hooked, input) =
            (level::<Platformer>(stepper), PlatformerInput::default().run(0.5).jump(true));
        ball(&mut hooked, 9.0, 5.0);
        let (body, _) = ball(&mut hooked, 0.0, 0.95);
        let (mut closed, mut hero) = (hooked.clone(), Hero([body], Platformer::default(), input));
        closed
            .set_velocity_func(body, move |it, g, _, dt, cx| {
                cx.state.update(it, input, g, dt, &cx.space)
            })
            .unwrap();
        (0..60).for_each(|_| hooked.step_with(DT, &mut hero).unwrap());
        run(&mut closed, 60);
        assert!(hooked[body].position().y > 20.0);
        assert_eq!(bits(&hooked), bits(&closed));
    }
}
