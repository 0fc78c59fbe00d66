//! Callbacks and what they are given stay within the rules of threads.

use chipmunk::*;

fn sending_a_view_out_of_a_callback(space: &mut Space, id: BodyId) {
    space.set_position_func(id, |body, _, _| {
        std::thread::scope(|s| drop(s.spawn(|| body.activate())))
    });
}

fn sharing_a_locked_space_with_a_thread(space: &mut Space) {
    space.with_context(|cx| std::thread::scope(|s| drop(s.spawn(|| cx.space.gravity()))));
}

fn capturing_what_cannot_be_shared(space: &mut Space, id: BodyId) {
    let calls = std::cell::Cell::new(0);
    space.set_position_func(id, move |_, _, _| calls.set(1));
}

fn deferring_what_cannot_be_sent(space: &mut Space) {
    let local = std::rc::Rc::new(());
    space.with_context(|cx| cx.defer(move |_| Ok(drop(local))));
}

fn main() {}
