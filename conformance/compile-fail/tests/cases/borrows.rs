//! Nothing that is borrowed from a space outlives a change of it.

use chipmunk::*;

fn keeping_a_view_past_its_removal(space: &mut Space, id: BodyId) {
    let body = &space[id];
    space.remove(id);
    body.position();
}

fn keeping_a_view_past_its_space(space: Space) {
    let body = space.bodies().next();
    drop(space);
    body.map(Body::position);
}

fn keeping_a_query_past_a_step(space: &mut Space) {
    let found = space.point_query(Vect::ZERO, 1.0, ShapeFilter::ALL);
    space.step(1.0);
    found.count();
}

fn keeping_contacts_past_a_step(space: &mut Space, id: BodyId) {
    let contacts = space[id].contacts();
    space.step(1.0);
    contacts.count();
}

fn keeping_a_query_past_its_probe(space: &mut Space) {
    let probe = ShapeDef::circle(1.0).to_probe(Transform::IDENTITY).unwrap();
    let found = space.shape_query(&probe);
    drop(probe);
    found.count();
}

fn keeping_an_arbiter(space: &mut Space) {
    thread_local!(static KEPT: std::cell::Cell<Option<&'static Arbiter>> = None.into());
    space.add_default_collision_handler().separate(|arbiter, _| KEPT.set(Some(arbiter)));
}

fn keeping_a_context(space: &mut Space) {
    let mut kept = None;
    space.with_context(|cx| kept = Some(cx));
}

fn borrowing_in_a_callback(space: &mut Space, id: BodyId) {
    let torque = 1.0;
    space.set_position_func(id, |body, _, _| body.set_torque(torque));
}

fn shortening_the_life_of_the_state() {
    let space = Space::<&'static str>::with_state("");
    let brief = String::new();
    let mut space: Space<&str> = space;
    *space.state_mut() = &brief;
}

fn main() {}
