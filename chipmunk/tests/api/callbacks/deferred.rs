use chipmunk::{BodyDef, Error, ShapeDef, ShapeFilter, ShapeId, Space, Stepper};

use super::Busy;
use crate::fixtures::{DT, Log, STEPPERS, ball, level, pin, run, stack};

fn note(text: &'static str) -> impl FnOnce(&mut Space<Log>) -> Result<(), Error> {
    move |space| {
        space.state_mut().push(text.into());
        Ok(())
    }
}

#[test]
fn every_kind_of_callback_can_remove_its_own_body_and_add_another() {
    for (stepper, index) in STEPPERS.into_iter().flat_map(|it| (0..10).map(move |n| (it, n))) {
        let mut busy = Busy::<Option<ShapeId>>::new(stepper);
        let (place, old) = (busy.places()[index], busy.body);
        busy.set(place, move |cx| {
            if cx.state.is_none() {
                cx.space.remove(old);
                cx.space.remove(old);
                let new = cx.space.add_body(BodyDef::from_shapes().position([0.0, 9.0])).unwrap();
                let shape = cx.space.add_shape(new, ShapeDef::circle(1.0)).unwrap();
                cx.space[shape].set_mass(3.0).unwrap();
                assert!(cx.space[old].is_attached() && !cx.space[shape].is_attached());
                cx.state = Some(shape);
            }
        });
        run(&mut busy.space, 1);

        let (space, shape) = (&busy.space, busy.space.state().unwrap());
        assert!(!space.contains(old) && space[shape].is_attached(), "{place}");
        assert_eq!(space[space[shape].body()].mass(), 3.0);
        run(&mut busy.space, 10);
    }
}

#[test]
fn jobs_run_in_order_and_then_those_that_they_defer() {
    let mut space = Space::<Log>::default();
    let outcome = space.with_context(|cx| {
        cx.defer(|space| {
            space.with_context(|cx| cx.defer(note("third")))?;
            note("first")(space)
        });
        cx.defer(note("second"));
        cx.state.len()
    });
    assert_eq!(outcome, Ok(0));
    assert_eq!(space.state(), &["first", "second", "third"]);
}

#[test]
fn all_jobs_run_and_the_first_error_is_returned() {
    let mut space = Space::<Log>::default();
    let [first, second] = [1, 2].map(ShapeId::from);
    let outcome = space.with_context(|cx| {
        cx.defer(move |space| space.remove(first));
        cx.defer(move |space| space.remove(second));
        cx.defer(note("last"));
    });
    assert_eq!(outcome, Err(Error::NotFound(first.into())));
    assert_eq!(space.state(), &["last"]);
}

#[test]
fn the_first_job_with_a_key_wins_until_it_has_run() {
    let mut space = Space::<Log>::default();
    let ground = space.static_body();
    for _ in 0..2 {
        let taken = space.with_context(|cx| {
            [
                cx.defer_once(ground, note("body")),
                cx.defer_once(ground, note("lost")),
                cx.defer_once(u64::from(ground), note("number")),
            ]
        });
        assert_eq!(taken, Ok([true, false, true]));
    }
    assert_eq!(space.state(), &["body", "number", "body", "number"]);
}

#[test]
fn deferred_work_cannot_step() {
    let mut busy = Busy::<u32>::new(Stepper::Stock);
    busy.set(busy.places()[0], |cx| {
        cx.state += 1;
        cx.defer(|space| space.step(DT));
    });
    for steps in [1, 2] {
        assert_eq!(busy.space.step(DT), Err(Error::StepInDeferredWork));
        assert_eq!(*busy.space.state(), steps);
    }
}

#[test]
fn a_chain_of_removals_through_separate_runs_out_before_the_call_returns() {
    let mut space = level::<Log>(Stepper::Stock);
    let balls = stack::<_, 4>(&mut space, 0.0);
    for (row, (_, shape)) in (1..).zip(balls) {
        space[shape].set_user_data(row);
    }
    run(&mut space, 1);
    space.add_default_collision_handler().separate(|arbiter, cx| {
        let mut rows = arbiter.shapes().map(|shape| cx.space[shape].user_data());
        rows.sort_unstable();
        cx.state.push(format!("{rows:?}"));
        if rows[0] > 0 {
            arbiter.bodies().into_iter().for_each(|body| cx.space.remove(body));
        } else {
            cx.space.add_body(BodyDef::kinematic().user_data(9)).unwrap();
        }
    });

    space.remove(balls[3].0).unwrap();
    assert_eq!(space.state(), &["[3, 4]", "[2, 3]", "[1, 2]", "[0, 1]"]);
    let left: Vec<_> = space.bodies().map(|body| (body.user_data(), body.is_attached())).collect();
    assert_eq!(left, [(9, true), (0, true)]);
}

#[test]
fn parts_added_to_a_body_that_is_on_its_way_out_go_with_it() {
    let mut space = level::<()>(Stepper::Stock);
    let (body, _) = ball(&mut space, 0.0, 0.95);
    run(&mut space, 1);
    space.add_default_collision_handler().separate(move |_, cx| {
        cx.space.add_shape(body, ShapeDef::circle(1.0)).unwrap();
        cx.space.add_constraint(cx.space.static_body(), body, pin()).unwrap();
    });
    space.remove(body).unwrap();
    assert_eq!((space.shapes().len(), space.constraints().len()), (1, 0));
    run(&mut space, 1);
}

#[test]
fn detaching_and_attaching_wait_for_the_unlock_and_keep_their_order() {
    let mut space = Space::new();
    let [(a, _), (b, _)] = stack(&mut space, 0.0);
    let found = space.with_context(|cx| {
        cx.space.detach(a);
        cx.space.attach(a);
        cx.space.attach(b);
        cx.space.detach(b);
        cx.space.point_query([0.0, 0.0], 9.0, ShapeFilter::ALL).count()
    });
    assert_eq!((found, space[a].is_attached(), space[b].is_attached()), (Ok(2), true, false));
}
