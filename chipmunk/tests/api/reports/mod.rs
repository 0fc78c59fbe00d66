//! What a space tells its readers after a step or a frame.

mod frames;
mod overlaps;
mod sleepers;
mod step_count;

use chipmunk::{BodyId, ContactEventKind, Space};

fn kinds<S>(space: &Space<S>) -> Vec<ContactEventKind> {
    space.contact_events().map(|event| event.kind).collect()
}

/// In ascending order, with any that is listed twice.
fn moved<S>(space: &Space<S>) -> Vec<BodyId> {
    let mut bodies: Vec<_> = space.moved_bodies().map(|body| body.id()).collect();
    bodies.sort();
    bodies
}
