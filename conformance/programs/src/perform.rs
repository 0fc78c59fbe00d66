//! Making calls on the safe crate.

use chipmunk::{Body, CallbackId, Context, Error, Id, ObjectId, Space, SpaceView};

use crate::call::Call;
use crate::choose::{Chooser, is_attached};
use crate::dice::{Dialect, Dice};
use crate::panics::{attempt, panic_deliberately};
use crate::raw::is_defined_in_c;
use crate::scripts;
use crate::state::{Entry, State};

const FUEL: u32 = 24;

/// How an outermost call went.
#[derive(Debug)]
pub struct Outcome {
    /// The outer error is the message of a panic.
    pub result: Result<Result<(), Error>, String>,
    pub journal: Vec<Entry>,
}

impl Outcome {
    pub fn of(space: &mut Space<State>, call: &Call) -> Self {
        space.state_mut().fuel = FUEL;
        let result = attempt(|| at_rest(space, call));
        space.state_mut().close(0, result.is_err());
        Self { result, journal: std::mem::take(&mut space.state_mut().journal) }
    }

    /// Whether the API promises that nothing has changed.
    pub fn is_refusal(&self) -> bool {
        self.journal.is_empty() && !matches!(self.result, Ok(Err(Error::Diverged(_))))
    }
}

/// Whether a call may be made in the callback at `place`, or else between steps.
pub fn is_in_dialect(
    space: &SpaceView,
    dialect: Dialect,
    call: &Call,
    place: Option<CallbackId>,
) -> bool {
    // The least impulse would give it an infinite velocity.
    let is_massless = |body: &Body| !(body.inverse_mass() + body.inverse_moment()).is_finite();
    match (dialect, call) {
        (Dialect::Tame, &Call::Body(id, _)) => !space.get(id).is_some_and(is_massless),
        (Dialect::C, _) => is_defined_in_c(space, call, place),
        _ => true,
    }
}

fn found<T>(object: Option<T>, id: impl Id) -> Result<T, Error> {
    object.ok_or(Error::NotFound(id.into()))
}

fn can_leave(space: &SpaceView, id: ObjectId) -> bool {
    space.contains(id) && id != space.static_body().into()
}

/// The calls that a space at rest and a locked one share. Gives the id that the call has made.
macro_rules! anywhere {
    ($space:expr, $state:expr, $call:expr) => {{
        let mut made: Option<ObjectId> = None;
        match *$call {
            Call::AddBody(def) => made = Some($space.add_body(def)?.into()),
            Call::AddShape(body, ref def) => {
                made = Some($space.add_shape(body, def.clone())?.into())
            }
            Call::AddConstraint(a, b, def) => made = Some($space.add_constraint(a, b, def)?.into()),
            Call::Body(id, ref edit) => edit.apply(found($space.get_mut(id), id)?)?,
            Call::Shape(id, ref edit) => edit.apply(found($space.get_mut(id), id)?)?,
            Call::Constraint(id, ref edit) => edit.apply(found($space.get_mut(id), id)?)?,
            Call::ActivateStatic(id, shape) => {
                found($space.get_mut(id), id)?.activate_static(shape)?
            }
            Call::ActivateAll => $space.bodies_mut().for_each(|body| body.activate()),
            Call::Explode(center, radius, impulse) => {
                _ = $space.explode(center, radius, impulse, chipmunk::ShapeFilter::ALL)
            }
            Call::Query(ref query) => {
                let answer = query.ask(&$space)?;
                $state.journal.push(Entry::Answer(answer));
            }
            ref other => unreachable!("{other:?} is out of place"),
        }
        made.inspect(|&id| $state.made(id))
    }};
}

pub fn at_rest(space: &mut Space<State>, call: &Call) -> Result<(), Error> {
    if !is_in_dialect(space, space.state().dialect, call, None) {
        return Ok(());
    }
    let place = space.state_mut().open(call);
    let result = apply_at_rest(space, call);
    space.state_mut().close(place, result.is_err());
    result
}

fn apply_at_rest(space: &mut Space<State>, call: &Call) -> Result<(), Error> {
    match *call {
        Call::Remove(id) | Call::Detach(id) => {
            if can_leave(space, id) {
                space.state_mut().journal.push(Entry::Call(Call::Detached(id)));
            }
            if matches!(call, Call::Remove(_)) { space.remove(id)? } else { space.detach(id)? }
        }
        Call::Attach(id) => space.attach(id).map(|()| note_attached(space, id))?,
        Call::Step(dt) => match space.state().hooks {
            Some(script) => space.step_with(dt, &mut scripts::Hooks::new(script, space.state()))?,
            None => space.step(dt)?,
        },
        Call::SetHooks(script) => space.state_mut().hooks = script,
        Call::Setting(ref edit) => edit.apply(space)?,
        Call::UseSpatialHash(size, cells) => space.use_spatial_hash(size, cells)?,
        Call::SetInertia(id, mass, moment) => {
            space[id].set_mass(mass).and_then(|()| space[id].set_moment(moment))?;
        }
        Call::SetType(id, body_type) => space.set_body_type(id, body_type)?,
        Call::Sleep(ref group) => space.sleep_together(group)?,
        Call::Teleport(id, position, angle) => space.teleport(id, position, angle)?,
        Call::Reset(id, position, angle) => space.reset_body(id, position, angle)?,
        Call::SetShapeBody(shape, body, true) => space.transfer_shape(shape, body)?,
        Call::SetShapeBody(shape, body, false) => space.set_shape_body(shape, body)?,
        Call::ReindexShape(id) => space.reindex_shape(id)?,
        Call::ReindexBody(id) => space.reindex_shapes_for_body(id)?,
        Call::ReindexStatic => space.reindex_static(),
        Call::SetRadius(id, radius) => space.set_shape_radius(id, radius)?,
        Call::SetOffset(id, offset) => space.set_circle_offset(id, offset)?,
        Call::SetEndpoints(id, a, b) => space.set_segment_endpoints(id, a, b)?,
        Call::SetVertices(id, ref points, outline) => {
            space.set_polygon_vertices(id, points, outline)?;
        }
        Call::SetCallback(place, script) => {
            scripts::install(space, place)?;
            space.state_mut().scripts.push((place, script));
        }
        Call::ClearCallback(place) => space.clear_callback(place)?,
        Call::RemoveHandler(handler) => space.remove_collision_handler(handler),
        Call::WithContext(script) => space.with_context(|cx| scripts::improvise(cx, script))?,
        Call::BecomeClone => *space = space.clone(),
        _ => {
            if let Some(id) = anywhere!(space, space.state_mut(), call) {
                note_attached(space, id);
            }
        }
    }
    Ok(())
}

/// Notes what has come into the simulation with an object, in the order in which it came.
fn note_attached(space: &mut Space<State>, id: ObjectId) {
    if is_attached(space, id) != Some(true) {
        return;
    }
    let mut last_first = Vec::new();
    if let ObjectId::Body(body) = id {
        last_first.extend(space[body].constraints().map(ObjectId::from));
        last_first.extend(space[body].shapes().map(ObjectId::from));
    }
    let all = [id].into_iter().chain(last_first.into_iter().rev());
    space.state_mut().journal.extend(all.map(|id| Entry::Call(Call::Attached(id))));
}

pub fn in_callback(cx: &mut Context<State>, call: &Call) {
    let place = cx.state.open(call);
    let failed = apply_in_callback(cx, call).is_err();
    cx.state.close(place, failed);
}

fn apply_in_callback(cx: &mut Context<State>, call: &Call) -> Result<(), Error> {
    let (mut comes, mut goes) = (None, None);
    match *call {
        Call::Remove(id) => cx.space.remove(*goes.insert(id)),
        Call::Detach(id) => cx.space.detach(*goes.insert(id)),
        Call::Attach(id) => cx.space.attach(*comes.insert(id)),
        Call::LockedSetting(ref edit) => edit.apply(&mut cx.space)?,
        Call::Defer(seed, None) => cx.defer(move |space| deferred(space, seed)),
        Call::Defer(seed, Some(key)) => _ = cx.defer_once(key, move |space| deferred(space, seed)),
        Call::Wildcard { second: false } => _ = cx.call_wildcard_a(),
        Call::Wildcard { second: true } => _ = cx.call_wildcard_b(),
        Call::Panic => panic_deliberately(),
        _ => comes = anywhere!(cx.space, cx.state, call),
    }
    goes = goes.filter(|&id| can_leave(&cx.space, id));
    // The job behind the queued one tells C's side when that has run.
    if cx.state.dialect == Dialect::C && comes.or(goes).is_some() {
        cx.defer(move |space| {
            comes.into_iter().for_each(|id| note_attached(space, id));
            space.state_mut().journal.extend(goes.map(|id| Entry::Call(Call::Detached(id))));
            Ok(())
        });
    }
    Ok(())
}

fn deferred(space: &mut Space<State>, seed: u64) -> Result<(), Error> {
    let dice = &mut Dice::seeded(seed, space.state().dialect);
    if dice.one_in(32) && dice.dialect != Dialect::C {
        panic_deliberately();
    }
    let call = Chooser { space, state: space.state(), dice, focus: &[] }.at_rest();
    at_rest(space, &call)
}
