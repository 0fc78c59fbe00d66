//! Programs that would break an invariant, and so must not compile. The tests of the auto traits
//! are in `tests/api/soundness.rs`.
//!
//! Rustdoc compares the error codes only under `RUSTC_BOOTSTRAP=1`, as `.ci/sanitizers` runs it.

macro_rules! refused {
    ($($name:ident: $code:literal { $($program:tt)* })*) => {$(
        #[doc = concat!("```compile_fail,", $code)]
        /// use chipmunk::*;
        /// let mut space = Space::new();
        /// let id = space.static_body();
        #[doc = stringify!($($program)*)]
        /// ```
        mod $name {}
    )*};
}

refused! {
    swapping_views: "E0277" {
        std::mem::swap(&mut space[id], &mut Space::new()[id]);
    }
    swapping_contexts: "E0277" {
        space.with_context(|a| Space::new().with_context(|b| std::mem::swap(a, b)));
    }
    swapping_locked_spaces: "E0277" {
        space.with_context(|a| Space::new().with_context(|b| std::mem::swap(&mut a.space, &mut b.space)));
    }
    keeping_a_view_past_its_removal: "E0502" {
        let body = &space[id];
        space.remove(id);
        body.position();
    }
    keeping_a_view_past_its_space: "E0505" {
        let body = space.bodies().next();
        drop(space);
        body.map(Body::position);
    }
    keeping_a_query_past_a_step: "E0502" {
        let found = space.point_query(Vect::ZERO, 1.0, ShapeFilter::ALL);
        space.step(1.0);
        found.count();
    }
    keeping_contacts_past_a_step: "E0502" {
        let contacts = space[id].contacts();
        space.step(1.0);
        contacts.count();
    }
    keeping_a_query_past_its_probe: "E0505" {
        let probe = ShapeDef::circle(1.0).to_probe(Transform::IDENTITY).unwrap();
        let found = space.shape_query(&probe);
        drop(probe);
        found.count();
    }
    keeping_an_arbiter: "E0521" {
        thread_local!(static KEPT: std::cell::Cell<Option<&'static Arbiter>> = None.into());
        space.add_default_collision_handler().separate(|arbiter, _| KEPT.set(Some(arbiter)));
    }
    keeping_a_context: "E0521" {
        let mut kept = None;
        space.with_context(|cx| kept = Some(cx));
    }
    writing_through_a_shared_space: "E0596" {
        space.get(id).unwrap().set_torque(1.0);
    }
    sending_a_view_out_of_a_callback: "E0277" {
        space.set_position_func(id, |body, _, _| std::thread::scope(|s| drop(s.spawn(|| body.activate()))));
    }
    sharing_a_locked_space_with_a_thread: "E0277" {
        space.with_context(|cx| std::thread::scope(|s| drop(s.spawn(|| cx.space.gravity()))));
    }
    stepping_in_a_callback: "E0599" {
        space.with_context(|cx| cx.space.step(1.0));
    }
    changing_the_broad_phase_in_a_callback: "E0599" {
        space.with_context(|cx| cx.space.use_spatial_hash(1.0, 99));
    }
    changing_a_type_in_a_callback: "E0599" {
        space.with_context(|cx| cx.space.set_body_type(id, BodyType::Static));
    }
    sleeping_in_a_callback: "E0599" {
        space.with_context(|cx| cx.space.sleep(id));
    }
    reindexing_in_a_callback: "E0599" {
        space.with_context(|cx| cx.space.reindex_static());
    }
    replacing_a_closure_in_a_callback: "E0599" {
        space.with_context(|cx| cx.space.clear_callback(CallbackId::Position(id)));
    }
    editing_in_post_solve: "E0599" {
        space.add_default_collision_handler().post_solve(|arbiter, _| arbiter.set_contact_point_set(&arbiter.contact_point_set()));
    }
    ignoring_in_separate: "E0599" {
        space.add_default_collision_handler().separate(|arbiter, _| _ = arbiter.ignore());
    }
    borrowing_in_a_callback: "E0373" {
        let torque = 1.0;
        space.set_position_func(id, |body, _, _| body.set_torque(torque));
    }
    capturing_what_cannot_be_shared: "E0277" {
        let calls = std::cell::Cell::new(0);
        space.set_position_func(id, move |_, _, _| calls.set(1));
    }
    deferring_what_cannot_be_sent: "E0277" {
        let local = std::rc::Rc::new(());
        space.with_context(|cx| cx.defer(move |_| Ok(drop(local))));
    }
    shortening_the_life_of_the_state: "E0597" {
        let space = Space::<&'static str>::with_state("");
        let brief = String::new();
        let mut space: Space<&str> = space;
        *space.state_mut() = &brief;
    }
    implementing_the_id_trait: "E0277" {
        #[derive(Clone, Copy)]
        struct Mine(BodyId);
        impl From<Mine> for ObjectId {
            fn from(mine: Mine) -> Self { mine.0.into() }
        }
        impl Id for Mine { type Object = Body; }
    }
    calling_the_sealed_lookup: "E0599" {
        fn steal<I: Id>(space: &SpaceView, id: I) -> Option<&'static mut I::Object> {
            <I::Object>::find(space, id, Default::default())
        }
    }
}
