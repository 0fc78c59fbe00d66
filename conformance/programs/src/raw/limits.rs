//! The calls that C lacks, does not survive, or answers by address.

use chipmunk::{
    BodyId, BroadPhase, CallbackId, CollisionPhase, Geometry, HandlerId, Shape, ShapeMass,
    SpaceView,
};

use crate::call::Call;
use crate::choose::{is_attached, partners};

fn is_small_polygon(shape: &Shape) -> bool {
    matches!(shape.geometry(), Geometry::Polygon { vertices, .. } if (3..=6).contains(&vertices.len()))
}

/// Whether C can follow a call that is made in the callback at `place`, or else between steps.
pub fn is_defined_in_c(space: &SpaceView, call: &Call, place: Option<CallbackId>) -> bool {
    use CollisionPhase::{Begin, PreSolve, Separate};

    // C calls `separate` in the order of addresses, so only queued work can be compared.
    if matches!(place, Some(CallbackId::Collision(_, Separate))) {
        return matches!(call, Call::Defer(..) | Call::Remove(_) | Call::Detach(_));
    }
    // C hangs if a sleeper is woken this early in a step, and its hash cannot be queried then.
    let early =
        matches!(place, Some(CallbackId::Position(_) | CallbackId::Collision(_, Begin | PreSolve)));
    let is_awake = |id: BodyId| space.get(id).is_some_and(|body| !body.is_sleeping());
    let may_wake = |id: BodyId| !early || is_awake(id);

    // In C a shape lends its mass only while it is attached, and overrules what was set meanwhile.
    let is_owed_mass = |id: BodyId| {
        space.shapes().any(|shape| shape.body() == id && !shape.is_attached() && shape.mass() > 0.0)
    };
    let is_on_standby =
        |id: BodyId| space.get(id).is_some_and(|it| !it.is_attached() && it.mass().is_finite());

    match *call {
        Call::Body(id, _) | Call::SetInertia(id, ..) | Call::SetType(id, _) if is_owed_mass(id) => {
            false
        }
        Call::AddShape(id, ref def) if is_on_standby(id) => def.mass == ShapeMass::default(),
        Call::Body(id, _) => may_wake(id),
        // C shows leftovers of earlier outlines when a large polygon becomes a small one.
        Call::SetVertices(id, ..) if !space.get(id).is_some_and(is_small_polygon) => false,
        // On C's side, settings wait until the object is first attached.
        Call::Shape(id, _)
        | Call::SetRadius(id, _)
        | Call::SetOffset(id, _)
        | Call::SetEndpoints(id, ..)
        | Call::SetVertices(id, ..) => {
            is_attached(space, id.into()) == Some(true) && may_wake(space[id].body())
        }
        Call::Constraint(id, _) => {
            is_attached(space, id.into()) == Some(true)
                && [space[id].body_a(), space[id].body_b()].into_iter().all(may_wake)
        }
        Call::ActivateStatic(..) | Call::LockedSetting(_) => !early,
        Call::Query(_) => !early || space.broad_phase() == BroadPhase::Tree,
        // C misfiles the contacts and joints of sleepers.
        Call::SetType(id, _) => space.contains(id) && partners(space, id).all(is_awake),
        Call::Wildcard { .. } => matches!(
            place,
            Some(CallbackId::Collision(handler, _)) if !matches!(handler, HandlerId::Wildcard(_))
        ),
        Call::ActivateAll
        | Call::SetHooks(_)
        | Call::Explode(..)
        | Call::SetShapeBody(..)
        | Call::Teleport(..)
        | Call::Reset(..)
        | Call::ClearCallback(_)
        | Call::RemoveHandler(_)
        | Call::Panic => false,
        _ => true,
    }
}
