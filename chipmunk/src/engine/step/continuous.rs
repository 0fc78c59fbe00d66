//! Continuous collision: it retraces a body's move, and ends it just inside the first static shape
//! in the way. The step then finds an ordinary contact there, for the handlers and the solver.

use chipmunk_sys as sys;

use crate::engine::broad_phase::{Region, Tier};
use crate::engine::memory::links::ShapeKind;
use crate::engine::memory::{BodyPtr, ShapePtr};
use crate::engine::validation;
use crate::geometry::time_of_impact::{Convex, Sweep};
use crate::math::{Bb, Transform, Vect};

/// The parts into which a turn is cut at most. The rest of a faster one is dropped.
const MAX_TURNS: f64 = 64.0;
/// The surfaces along which one straight move may slide before the rest of it is dropped.
const MAX_SLIDES: usize = 4;
/// The deepest overlap from a straight move, in collision slops. A resting body is one slop deep.
const MAX_SLOPS: f64 = 1.5;
/// The share of a shape's inner radius by which it can sink with no doubt about the way out.
const SAFE_SHARE: f64 = 0.25;
/// The share that stands in for the slop where that is next to nothing.
const LEAST_SHARE: f64 = 1e-3;

/// A body's centre of gravity and angle.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    center: Vect,
    angle: f64,
}

impl Place {
    pub fn of(body: BodyPtr) -> Self {
        Self { center: Vect::from_c(body.p), angle: body.a }
    }
}

/// A solid shape of the guarded body.
struct Part {
    shape: ShapePtr,
    /// About the centre of gravity.
    figure: Convex,
    inner_radius: f64,
    lever: f64,
    /// How far its outline may move in one part of a turn.
    stride: f64,
}

/// A part and a static shape near it.
struct Encounter<'a> {
    part: &'a Part,
    obstacle: ShapePtr,
    sweep: Sweep,
    /// Whether the last step had them in contact.
    known: bool,
    max_depth: f64,
}

/// What ends a straight move.
struct Barrier {
    fraction: f64,
    /// The normal of a known contact, along which the move goes on. A new one ends the step's move.
    slide: Option<Vect>,
}

struct Mover {
    body: BodyPtr,
    parts: Vec<Part>,
    slop: f64,
}

/// Takes back as much of a body's move from `start` as it must. A free move keeps its bits.
pub fn restrain(mut body: BodyPtr, start: Place) {
    let end = Place::of(body);
    let sane = validation::is_finite(body) && (end.center - start.center).length().is_finite();
    if !body.is_dynamic() || !sane || end == start {
        return;
    }
    if let Some(place) = Mover::new(body).retrace(start, end) {
        (body.p, body.a) = (place.center.to_c(), place.angle);
        // SAFETY: LIVE. Moving for no time only renews the transform, and wakes nothing.
        unsafe { sys::cpBodyUpdatePosition(body.raw(), 0.0) };
    }
}

impl Mover {
    fn new(body: BodyPtr) -> Self {
        let slop = body.world().space().collisionSlop;
        let to_center = Transform::translate(-Vect::from_c(body.cog));
        let parts = body.shapes().filter(|shape| shape.sensor == 0).filter_map(|shape| {
            let figure = shape.geometry(false).into_convex()?.placed(to_center);
            let (inner_radius, lever) = (figure.inner_radius(), figure.lever(Vect::ZERO));
            let stride = (SAFE_SHARE * inner_radius).max(slop);
            Some(Part { shape, figure, inner_radius, lever, stride })
        });
        Self { body, parts: parts.collect(), slop }
    }

    /// Where the body gets to, or `None` if nothing hinders it.
    fn retrace(&self, start: Place, end: Place) -> Option<Place> {
        let (shift, turn) = (end.center - start.center, end.angle - start.angle);
        self.parts.iter().find_map(|part| {
            let around = Bb::for_circle(start.center, part.lever + part.figure.radius());
            self.obstacles(part, around.merge(around.offset(shift))).next()
        })?;

        let strides = self.parts.iter().map(|part| turn.abs() * part.lever / part.stride);
        let needed = strides.fold(1.0, f64::max).ceil();
        let count = needed.min(MAX_TURNS);
        let (mut place, mut hindered) = (start, needed > count);
        for _ in 0..count as u32 {
            let turned = Place { angle: place.angle + turn / needed, ..place };
            if self.may_turn(place, turned) {
                place = turned
            } else {
                hindered = true
            }

            let mut rest = shift * (1.0 / count);
            for _ in 0..MAX_SLIDES {
                let Some(Barrier { fraction, slide }) = self.barrier(place, rest) else {
                    place.center += rest;
                    break;
                };
                place.center += rest * fraction;
                let Some(normal) = slide else { return Some(place) };
                rest = (rest - normal * rest.dot(normal)) * (1.0 - fraction);
                hindered = true;
            }
        }
        hindered.then_some(place)
    }

    /// The static shapes in a box with which the step would have the part collide.
    fn obstacles(&self, part: &Part, bb: Bb) -> impl Iterator<Item = ShapePtr> {
        let own = part.shape;
        self.body.world().walk(Tier::Resting, Region::Box(bb)).filter(move |&shape| {
            shape.sensor == 0 && shape.body().is_static() && own.may_collide_with(shape)
        })
    }

    fn encounters(&self, place: Place, shift: Vect) -> impl Iterator<Item = Encounter<'_>> {
        let to_world = Transform::rigid(place.center, place.angle);
        self.parts.iter().flat_map(move |part| {
            let figure = part.figure.placed(to_world);
            self.obstacles(part, figure.swept_bb(shift))
                .filter_map(move |obstacle| self.encounter(part, &figure, obstacle))
        })
    }

    fn encounter<'a>(
        &self,
        part: &'a Part,
        placed: &Convex,
        obstacle: ShapePtr,
    ) -> Option<Encounter<'a>> {
        let last = part
            .shape
            .arbiters()
            .find(|arbiter| arbiter.shapes().contains(&obstacle) && !arbiter.has_parted());
        // C drops the points of a contact that a handler has rejected.
        if last.is_some_and(|arbiter| arbiter.count == 0) {
            return None;
        }
        let figure = obstacle.geometry(true).into_convex()?;
        let thickness = part.inner_radius + figure.inner_radius();
        let least = LEAST_SHARE * part.inner_radius.max(thickness.min(part.lever));
        let max_depth = (MAX_SLOPS * self.slop).max(least).min(SAFE_SHARE * thickness);
        let (sweep, known) = (Sweep::new(placed, &figure), last.is_some());
        (max_depth > 0.0).then_some(Encounter { part, obstacle, sweep, known, max_depth })
    }

    fn may_turn(&self, from: Place, to: Place) -> bool {
        let turns = from != to && self.parts.iter().any(|part| part.lever > 0.0);
        !turns
            || self.encounters(to, Vect::ZERO).all(|Encounter { part, obstacle, sweep, .. }| {
                let (depth, _) = sweep.overlap();
                let before = || {
                    let placed = part.figure.placed(Transform::rigid(from.center, from.angle));
                    self.encounter(part, &placed, obstacle)
                };
                depth <= 2.0 * part.stride
                    || before()
                        .is_none_or(|before| depth <= before.sweep.overlap().0 + sweep.noise())
            })
    }

    fn barrier(&self, place: Place, shift: Vect) -> Option<Barrier> {
        let entries = self.encounters(place, shift).filter_map(|encounter| {
            let (fraction, touch) = encounter.sweep.entry(shift, encounter.max_depth)?;
            let solid = !is_inner_end(encounter.obstacle, touch.normal);
            solid.then_some((fraction, touch.normal, encounter))
        });
        // Ties go by id, since the order of the broad phase is no part of a space's state.
        let rank = |encounter: &Encounter| (!encounter.known, encounter.obstacle.id());
        let (fraction, normal, first) =
            entries.min_by(|a, b| a.0.total_cmp(&b.0).then(rank(&a.2).cmp(&rank(&b.2))))?;
        if first.known {
            return Some(Barrier { fraction, slide: Some(normal) });
        }
        // Within the slop, the solver has no overlap to push apart.
        let shallow = first.sweep.entry(shift, first.max_depth / 3.0);
        Some(Barrier { fraction: shallow.map_or(fraction, |entry| entry.0), slide: None })
    }
}

/// Whether a normal leaves a segment by an end at which its neighbor takes over, so that C would
/// make no contact.
fn is_inner_end(shape: ShapePtr, normal: Vect) -> bool {
    const SQUARE: f64 = 1e-9;
    let ShapeKind::Segment(segment) = shape.kind() else { return false };
    let along = (Vect::from_c(segment.tb) - Vect::from_c(segment.ta)).normalize().dot(normal);
    let tangent = Vect::from_c(if along < 0.0 { segment.a_tangent } else { segment.b_tangent });
    along.abs() > SQUARE
        && Transform::from_c(shape.body().transform).vect(tangent).dot(normal) > 0.0
}
