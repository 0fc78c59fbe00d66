//! A callback cannot do what needs an unlocked space, or another phase.

use chipmunk::*;

fn stepping_in_a_callback(space: &mut Space) {
    space.with_context(|cx| cx.space.step(1.0));
}

fn changing_the_broad_phase_in_a_callback(space: &mut Space) {
    space.with_context(|cx| cx.space.use_spatial_hash(1.0, 99));
}

fn changing_a_type_in_a_callback(space: &mut Space, id: BodyId) {
    space.with_context(|cx| cx.space.set_body_type(id, BodyType::Static));
}

fn sleeping_in_a_callback(space: &mut Space, id: BodyId) {
    space.with_context(|cx| cx.space.sleep(id));
}

fn reindexing_in_a_callback(space: &mut Space) {
    space.with_context(|cx| cx.space.reindex_static());
}

fn replacing_a_closure_in_a_callback(space: &mut Space, id: BodyId) {
    space.with_context(|cx| cx.space.clear_callback(CallbackId::Position(id)));
}

fn editing_in_post_solve(space: &mut Space) {
    space
        .add_default_collision_handler()
        .post_solve(|arbiter, _| arbiter.set_contact_point_set(&arbiter.contact_point_set()));
}

fn ignoring_in_separate(space: &mut Space) {
    space.add_default_collision_handler().separate(|arbiter, _| _ = arbiter.ignore());
}

fn main() {}
