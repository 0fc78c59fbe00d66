use chipmunk::{BodyDef, Context, Space, Stepper};

use super::Busy;
use crate::fixtures::{DT, Log, STEPPERS, ball, bits, catch, level, run};

#[test]
fn a_panic_in_any_callback_comes_out_of_a_step_that_is_completed_without_the_rest() {
    for (stepper, failing) in STEPPERS.into_iter().flat_map(|it| (0..10).map(move |n| (it, n))) {
        let (mut busy, mut plain) = (Busy::<Vec<usize>>::new(stepper), Busy::<()>::new(stepper));
        let places = busy.places();
        for (index, place) in places.into_iter().enumerate() {
            busy.set(place, move |cx| {
                cx.state.push(index);
                assert!(index != failing || cx.state.len() > failing + 1, "{place}");
            });
        }

        assert_eq!(catch(|| busy.space.step(DT)).message(), places[failing].to_string());
        assert!(busy.space.state().iter().copied().eq(0..=failing), "{:?}", busy.space.state());

        run(&mut busy.space, 100);
        run(&mut plain.space, 101);
        assert!(busy.space.state().len() > 100);
        assert_eq!(bits(&busy.space), bits(&plain.space), "{}", places[failing]);
    }
}

#[test]
fn after_a_panic_additions_and_removals_happen_and_other_work_is_dropped() {
    let mut space = level::<Log>(Stepper::Stock);
    let (doomed, _) = ball(&mut space, 0.0, 5.0);
    let mut added = None;
    let panic = catch(|| {
        space.with_context(|cx| {
            cx.defer_once(1_u64, |_| panic!("it ran"));
            cx.space.remove(doomed);
            added = cx.space.add_body(BodyDef::kinematic()).ok();
            panic!("first");
        })
    });
    assert_eq!(panic.message(), "first");
    assert!(!space.contains(doomed) && space[added.unwrap()].is_attached());
    assert_eq!(space.with_context(|cx| cx.defer_once(1_u64, |_| Ok(()))), Ok(true));
}

#[test]
fn a_panic_in_deferred_work_comes_out_and_leaves_the_space_usable() {
    let mut space = level::<Log>(Stepper::Stock);
    let (doomed, _) = ball(&mut space, 0.0, 5.0);
    let panic = catch(|| {
        space.with_context(|cx| {
            cx.defer(|space| space.with_context(|_| panic!("nested")));
            cx.defer(|_| panic!("it ran"));
            cx.space.remove(doomed);
        })
    });
    assert_eq!(panic.message(), "nested");
    assert!(!space.contains(doomed));
    run(&mut space, 1);
}

#[test]
fn a_removal_is_completed_before_a_panic_in_separate_comes_out() {
    let mut busy = Busy::<()>::new(Stepper::Stock);
    run(&mut busy.space, 1);
    busy.space.add_default_collision_handler().separate(|_, _| panic!("parted"));

    assert_eq!(catch(|| busy.space.remove(busy.body)).message(), "parted");
    assert!(!busy.space.contains(busy.body) && !busy.space.contains(busy.shape));
    assert_eq!(busy.space.contacts().count(), 0);
    run(&mut busy.space, 1);
}

#[test]
fn the_first_panic_wins_even_if_a_later_one_panics_as_it_is_dropped() {
    struct Bomb(u8);
    impl Drop for Bomb {
        fn drop(&mut self) {
            if self.0 > 0 {
                std::panic::panic_any(Bomb(self.0 - 1));
            }
        }
    }
    let mut space = level::<()>(Stepper::Stock);
    ball(&mut space, 0.0, 0.95);
    space.add_wildcard_handler(0).begin(|_, _| panic!("first"));
    space.add_default_collision_handler().begin(|_, cx| {
        cx.call_wildcard_a();
        std::panic::panic_any(Bomb(3));
    });
    assert_eq!(catch(|| space.step(DT)).message(), "first");
}

#[test]
fn a_wildcard_cannot_be_called_from_itself_or_from_outside_a_handler() {
    let mut space = level::<()>(Stepper::Stock);
    ball(&mut space, 0.0, 0.95);
    space.add_wildcard_handler(0).pre_solve(|_, cx| cx.call_wildcard_a());
    let direct = catch(|| space.step(DT));
    space.add_default_collision_handler().pre_solve(|_, cx| cx.call_wildcard_b());
    let nested = catch(|| space.step(DT));
    let outside = catch(|| Space::new().with_context(|cx: &mut Context| cx.call_wildcard_b()));

    for panic in [direct, nested, outside] {
        assert!(panic.message().contains("pair or default handler"));
        assert_eq!(panic.place.0, file!());
    }
}
