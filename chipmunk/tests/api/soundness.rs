//! Attempts to break the invariants from safe code that compile. Those that must not are in the
//! folder `conformance/compile-fail`. The sanitizers judge these as much as the assertions do.

use std::cell::Cell;
use std::mem;
use std::rc::Rc;
use std::sync::MutexGuard;
use std::thread;

use chipmunk::{
    Bb, Body, BodyDef, BodyId, Context, Error, Probe, ShapeDef, ShapeFilter, Space, Stepper,
    Transform, Vect,
};

use crate::fixtures::{DT, STEPPERS, ball, bits, catch, level, pin, run, run_until_asleep, stack};

/// `[is Send, is Sync]` for the type of a value. An inherent method wins where its bound holds.
macro_rules! threading {
    ($value:expr) => {{
        let subject = Subject(&$value);
        [subject.is_send(), subject.is_sync()]
    }};
}

struct Subject<'a, T: ?Sized>(&'a T);

trait Otherwise {
    fn is_send(&self) -> bool {
        false
    }

    fn is_sync(&self) -> bool {
        false
    }
}

impl<T: ?Sized> Otherwise for Subject<'_, T> {}

impl<T: ?Sized + Send> Subject<'_, T> {
    fn is_send(&self) -> bool {
        true
    }
}

impl<T: ?Sized + Sync> Subject<'_, T> {
    fn is_sync(&self) -> bool {
        true
    }
}

fn probe() -> Probe {
    ShapeDef::circle(1.0).to_probe(Transform::IDENTITY).unwrap()
}

#[test]
fn a_space_crosses_threads_just_as_its_state_does() {
    assert_eq!(threading!(Space::new()), [true, true]);
    assert_eq!(threading!(Space::with_state(Cell::new(0))), [true, false]);
    assert_eq!(threading!(Space::with_state(None::<MutexGuard<()>>)), [false, true]);
    assert_eq!(threading!(Space::with_state(Rc::new(0))), [false, false]);
    assert_eq!([threading!(probe()), threading!(Error::StepInDeferredWork)], [[true; 2]; 2]);
}

#[test]
fn no_view_or_iterator_crosses_threads() {
    let (mut space, probe) = (level::<()>(Stepper::Stock), probe());
    let (body, shape) = ball(&mut space, 0.0, 0.95);
    let joint = space.add_constraint(space.static_body(), body, pin()).unwrap();
    let (zero, all) = (Vect::ZERO, ShapeFilter::ALL);
    let answers = [
        threading!(*space),
        threading!(space[body]),
        threading!(space[shape]),
        threading!(space[joint]),
        threading!(*space[joint].as_pin().unwrap()),
        threading!(space[body].shapes()),
        threading!(space[body].constraints()),
        threading!(space[body].contacts()),
        threading!(space.bodies()),
        threading!(space.shapes()),
        threading!(space.constraints()),
        threading!(space.moved_bodies()),
        threading!(space.contacts()),
        threading!(space.contact_events()),
        threading!(space.point_query(zero, 1.0, all)),
        threading!(space.segment_query(zero, zero, 1.0, all)),
        threading!(space.bb_query(Bb::new(0.0, 0.0, 1.0, 1.0), all)),
        threading!(space.shape_query(&probe)),
    ];
    assert_eq!(answers, [[false; 2]; 18]);
    assert_eq!(threading!(space.bodies_mut()), [false; 2]);
    assert_eq!(threading!(space.shapes_mut()), [false; 2]);
    assert_eq!(threading!(space.constraints_mut()), [false; 2]);

    space.add_default_collision_handler().begin(|arbiter, cx| {
        let answers =
            [threading!(*arbiter), threading!(**arbiter), threading!(*cx), threading!(cx.space)];
        answers == [[false; 2]; 4]
    });
    run(&mut space, 1);
    assert_eq!(space.contacts().count(), 1);
}

#[test]
fn two_views_of_one_body_see_each_others_writes() {
    // Optimised, this would be folded if a `&mut Body` promised to be the only one.
    #[inline(never)]
    fn write_both(first: &mut Body, second: &mut Body) -> f64 {
        first.set_torque(1.0);
        second.set_torque(2.0);
        first.torque()
    }
    let mut space = Space::with_state(0.0);
    let (id, _) = ball(&mut space, 0.0, 0.0);
    let both = move |body: &mut Body, _, cx: &mut Context<f64>| {
        cx.state = write_both(body, &mut cx.space[id])
    };
    space.set_position_func(id, both).unwrap();
    run(&mut space, 1);
    assert_eq!(*space.state(), 2.0);
}

#[test]
fn a_body_can_be_woken_through_one_view_while_another_is_being_read() {
    struct Waker<'a>(&'a mut Body);
    impl From<Waker<'_>> for Vect {
        fn from(Waker(body): Waker<'_>) -> Self {
            body.activate();
            Self::ZERO
        }
    }
    let mut space = level::<()>(Stepper::Stock);
    let [(low, _), _] = stack(&mut space, 0.0);
    run_until_asleep(&mut space);

    let (mut reader, mut others): (Vec<_>, Vec<_>) =
        space.bodies_mut().partition(|body| body.id() == low);
    let mut contacts = reader[0].contacts();
    contacts.next().unwrap();
    // Waking frees the contacts that a sleeper keeps.
    others[0].activate();
    assert_eq!(contacts.map(|contact| contact.points().len()).collect::<Vec<_>>(), [1]);
    reader[0].set_force(Waker(others[0]));
    run_until_asleep(&mut space);
}

#[test]
fn forgotten_borrows_leave_the_space_as_it_was() {
    let [plain, forgetful] = [false, true].map(|forgetful| {
        let mut space = level::<()>(Stepper::Stock);
        stack::<_, 2>(&mut space, 0.0);
        run(&mut space, 2);
        if forgetful {
            // `ManuallyDrop` runs no destructor either. These own no memory that could leak.
            let _ = mem::ManuallyDrop::new(space.add_default_collision_handler());
            let _ = mem::ManuallyDrop::new(space.contacts());
            let _ = mem::ManuallyDrop::new(space.moved_bodies());
        }
        ball(&mut space, 0.5, 9.0);
        run(&mut space, 100);
        bits(&space)
    });
    assert_eq!(plain, forgetful);
}

#[test]
fn callbacks_find_the_state_after_the_space_has_moved() {
    #[derive(Default)]
    #[repr(align(128))]
    struct Aligned(u8);

    let counting = || {
        let mut space = Space::<Aligned>::default();
        let (body, _) = ball(&mut space, 0.0, 0.0);
        let count = |_: &mut Body, _, cx: &mut Context<Aligned>| {
            assert!((&raw const cx.state).is_aligned() && size_of_val(cx) == size_of::<Aligned>());
            cx.state = Aligned(cx.state.0 + 1);
        };
        space.set_position_func(body, count).unwrap();
        run(&mut space, 1);
        space
    };
    let (mut boxed, mut local) = (Box::new(counting()), counting());
    run(&mut boxed, 1);
    mem::swap(&mut *boxed, &mut local);
    drop(boxed);
    run(&mut local, 1);
    assert_eq!(local.state().0, 3);
}

#[test]
fn deferred_work_can_replace_the_space_that_runs_it() {
    for stepper in STEPPERS {
        let mut space = level::<u32>(stepper);
        let (body, _) = ball(&mut space, 0.0, 0.95);
        space.add_default_collision_handler().begin(move |_, cx| {
            cx.defer_once(1_u64, move |space| {
                space.with_context(|cx| cx.defer(|_| panic!("it went with the old space")))?;
                *space = level(stepper);
                ball(space, 0.0, 9.0);
                Ok(())
            });
            cx.space.remove(body);
            cx.defer(|space| {
                *space.state_mut() += 1;
                space.step(DT)
            });
            true
        });
        assert_eq!(space.step(DT), Err(Error::StepInDeferredWork));
        assert_eq!((*space.state(), space.bodies().len()), (1, 2));
        run(&mut space, 1);
    }
}

#[test]
fn a_space_that_deferred_work_swaps_out_stays_usable() {
    #[derive(Default)]
    struct Shelf(Option<Box<Space<Shelf>>>);

    let mut space = level::<Shelf>(Stepper::Stock);
    let (body, _) = ball(&mut space, 0.0, 0.95);
    let swap = move |space: &mut Space<Shelf>| {
        space.with_context(|cx| cx.space.remove(body))?;
        let old = mem::take(space);
        space.state_mut().0 = Some(Box::new(old));
        Ok(())
    };
    space.with_context(|cx| cx.defer(swap)).unwrap();

    let mut old = space.state_mut().0.take().unwrap();
    run(&mut old, 1);
    assert!(!old.contains(body));
}

#[test]
fn one_space_can_be_stepped_and_dropped_inside_a_callback_of_another() {
    for stepper in STEPPERS {
        let scene = move || {
            let mut space = level::<()>(stepper);
            stack::<_, 3>(&mut space, 0.0);
            space.add_default_collision_handler().pre_solve(|_, cx| cx.call_wildcard_a());
            space
        };
        let mut outer = level::<Option<Space>>(stepper);
        ball(&mut outer, 0.0, 0.95);
        outer.add_default_collision_handler().pre_solve(move |arbiter, cx| {
            let inner = cx.state.insert(scene());
            run(inner, 5);
            assert!(!inner.contains(arbiter.bodies()[0]));
            cx.call_wildcard_b()
        });
        run(&mut outer, 3);

        let mut plain = scene();
        run(&mut plain, 5);
        assert_eq!(bits(outer.state().as_ref().unwrap()), bits(&plain));
    }
}

#[test]
fn a_callback_can_lend_its_state_to_a_scoped_thread_while_it_uses_the_space() {
    let mut space = Space::<Vec<BodyId>>::default();
    let lift = space.add_body(BodyDef::kinematic()).unwrap();
    let share = move |body: &mut Body, _, cx: &mut Context<Vec<BodyId>>| {
        thread::scope(|scope| {
            let state = &mut cx.state;
            scope.spawn(move || state.push(lift));
            cx.space[lift].set_user_data(body.user_data() + 1);
        });
    };
    space.set_position_func(lift, share).unwrap();
    run(&mut space, 3);
    assert_eq!((space.state().len(), space[lift].user_data()), (3, 3));
}

#[test]
fn a_state_that_panics_as_it_is_cloned_leaves_both_spaces_whole() {
    #[derive(Default)]
    struct Unique;
    impl Clone for Unique {
        fn clone(&self) -> Self {
            panic!("there is only one");
        }
    }
    let [mut source, mut target] = [1, 2].map(|steps| {
        let mut space = level::<Unique>(Stepper::Stock);
        stack::<_, 2>(&mut space, 0.0);
        run(&mut space, steps);
        space
    });
    let before = target.checksum();
    catch(|| source.clone());
    catch(|| target.clone_from(&source));
    assert_eq!(target.checksum(), before);

    run(&mut source, 101);
    run(&mut target, 100);
    assert_eq!(source.checksum(), target.checksum());
}

#[test]
fn a_rewind_is_completed_before_the_panic_of_an_old_closures_destructor() {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("dropped");
        }
    }
    let mut saved = level::<()>(Stepper::Tuned);
    let [(low, _), (high, _)] = stack(&mut saved, 0.0);
    saved.add_default_collision_handler().begin(|_, _| true);
    let mut space = saved.clone();
    for (body, bomb) in [(low, Bomb), (high, Bomb)] {
        space.set_position_func(body, move |_, _, _| _ = std::hint::black_box(&bomb)).unwrap();
    }
    run(&mut space, 2);

    assert_eq!(catch(|| space.clone_from(&saved)).message(), "dropped");
    run(&mut space, 100);
    run(&mut saved, 100);
    assert_eq!(space.checksum(), saved.checksum());
}

#[test]
fn deferred_work_can_rewind_the_space_under_the_jobs_that_follow() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let [(low, _), (high, _)] = stack(&mut space, 0.0);
        let saved = space.clone();
        let mut expected = saved.clone();
        let (later, _) = ball(&mut space, 5.0, 0.95);
        run(&mut space, 5);
        let rewind = move |_: &mut Body, _, cx: &mut Context| {
            let saved = saved.clone();
            cx.defer(move |space| {
                space.clone_from(&saved);
                Ok(())
            });
            cx.space.add_shape(low, ShapeDef::circle(9.0)).unwrap();
            cx.space.remove(later);
            cx.space.remove(high);
        };
        space.set_position_func(later, rewind).unwrap();
        run(&mut space, 101);

        expected.remove(high).unwrap();
        run(&mut expected, 100);
        assert_eq!(space.checksum(), expected.checksum());
    }
}
