//! Each closure is dropped once, and at a moment when that can do no harm.

use std::sync::Arc;

use chipmunk::{CallbackId, HandlerId, Space, Stepper};

use super::Busy;
use crate::fixtures::{bits, catch, run};

/// Counts as an owner of its token, and may panic as it is dropped.
struct Capture {
    _token: Arc<()>,
    panics: bool,
}

impl Drop for Capture {
    fn drop(&mut self) {
        assert!(!self.panics, "dropped");
    }
}

fn capture(token: &Arc<()>, panics: bool) -> Capture {
    Capture { _token: Arc::clone(token), panics }
}

fn alive(token: &Arc<()>) -> usize {
    Arc::strong_count(token) - 1
}

fn fill(busy: &mut Busy<()>, token: &Arc<()>, panics: bool) {
    for place in busy.places() {
        let capture = capture(token, panics);
        busy.set(place, move |_| _ = std::hint::black_box(&capture));
    }
}

#[test]
fn a_closure_is_dropped_when_it_is_replaced_or_cleared() {
    let (mut busy, mut plain) = (Busy::new(Stepper::Stock), Busy::<()>::new(Stepper::Stock));
    let [old, new] = [Arc::new(()), Arc::new(())];
    fill(&mut busy, &old, false);
    fill(&mut busy, &new, false);
    assert_eq!([alive(&old), alive(&new)], [0, 10]);

    for (done, place) in busy.places().into_iter().enumerate() {
        assert!(busy.space.has_callback(place));
        for _ in 0..2 {
            busy.space.clear_callback(place).unwrap();
        }
        assert_eq!((busy.space.has_callback(place), alive(&new)), (false, 9 - done));
    }
    run(&mut busy.space, 100);
    run(&mut plain.space, 100);
    assert_eq!(bits(&busy.space), bits(&plain.space));
}

#[test]
fn a_closure_is_dropped_with_its_owner_but_outlasts_detaching() {
    let (mut busy, token) = (Busy::new(Stepper::Stock), Arc::new(()));
    fill(&mut busy, &token, false);
    busy.space.detach(busy.body).unwrap();
    assert_eq!(alive(&token), 10);
    busy.space.remove(busy.body).unwrap();
    assert_eq!(alive(&token), 4);
    drop(busy);
    assert_eq!(alive(&token), 0);
}

#[test]
fn a_closure_that_is_refused_or_loses_its_key_is_dropped() {
    let (mut busy, token) = (Busy::<()>::new(Stepper::Stock), Arc::new(()));
    let held = capture(&token, false);
    let wrong_kind = busy.space.set_spring_force_func(busy.springs[1], move |_, _, _| {
        f64::from(u8::from(std::hint::black_box(&held).panics))
    });
    assert!(wrong_kind.is_err());
    let deferred = busy.space.with_context(|cx| {
        for held in [capture(&token, false), capture(&token, false)] {
            cx.defer_once(1_u64, move |_| {
                drop(held);
                Ok(())
            });
        }
        alive(&token)
    });
    assert_eq!((deferred, alive(&token)), (Ok(1), 0));
}

#[test]
fn destructors_that_panic_are_all_run_and_one_panic_comes_out() {
    let (mut busy, token) = (Busy::new(Stepper::Stock), Arc::new(()));
    fill(&mut busy, &token, true);
    let velocity = CallbackId::Velocity(busy.body);
    let dropped =
        |panic: crate::fixtures::Panic| (panic.message() == "dropped").then(|| alive(&token));

    assert_eq!(dropped(catch(|| busy.set(velocity, |_| {}))), Some(9));
    assert!(busy.space.has_callback(velocity));
    assert_eq!(dropped(catch(|| busy.space.remove_collision_handler(HandlerId::Default))), Some(5));
    assert_eq!(dropped(catch(|| busy.space.remove(busy.springs[0]))), Some(2));
    run(&mut busy.space, 1);
    assert_eq!(dropped(catch(|| drop(busy))), Some(0));
}

#[test]
fn destructors_that_panic_during_another_panic_do_not_abort() {
    let (mut busy, token) = (Busy::new(Stepper::Stock), Arc::new(()));
    fill(&mut busy, &token, true);
    let held = [capture(&token, true), capture(&token, true)];
    let panic = catch(move || {
        let mut space = busy.space;
        space.with_context(|cx| {
            for held in held {
                cx.defer(move |_| {
                    drop(held);
                    Ok(())
                });
            }
            panic!("first");
        })
    });
    assert_eq!((panic.message(), alive(&token)), ("first", 0));
}

#[test]
fn a_closure_can_have_itself_replaced() {
    let mut space = Space::with_state(Vec::new());
    let body = space.add_body(chipmunk::BodyDef::kinematic()).unwrap();
    let name = String::from("old");
    let replace = move |space: &mut Space<Vec<String>>| {
        space.set_position_func(body, |_, _, cx| cx.state.push("new".into()))
    };
    space
        .set_position_func(body, move |_, _, cx| {
            cx.defer(replace);
            cx.state.push(name.clone());
        })
        .unwrap();
    run(&mut space, 2);
    assert_eq!(space.state(), &["old", "new"]);
}
