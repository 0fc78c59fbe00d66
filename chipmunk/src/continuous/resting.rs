//! Tracing a body's move among static and sleeping shapes.
//!
//! A move is cut into short turns and straight shifts. A shift slides along what the body touches
//! already, round the gentle bends of that, and along what it only grazes. Anything else is an
//! impact, which ends the move.

use super::collider::{Collider, Role};
use super::encounter::{
    self, Figures, IMPACT_SHARE, SAFE_SHARE, SAME_SURFACE, effective_normal, goes_into,
};
use super::path::{Brush, Path, Place};
use crate::engine::{LastContact, MidStep, RawShape, SearchRoom};
use crate::geometry::swept_box::SweptBox;
use crate::geometry::time_of_impact::Sweep;
use crate::id::ShapeId;
use crate::math::{Transform, Vect};

/// The parts into which a turn is cut at most. The rest of a faster one is dropped.
const MAX_TURNS: f64 = 64.0;
/// The surfaces along which a move may slide before the rest of it is dropped.
const MAX_SLIDES: u32 = 256;
/// After so many slides in a row that get nowhere, the body is wedged.
const MAX_STALLS: u32 = 4;
/// The share of its inner radius up to which a shape's depth in one piece is allowed in the next.
const MAX_SUNK_SHARE: f64 = 0.9;
/// A piece is in the way only if the body would lie this many times as deep in it as in the last.
const SEAM_MARGIN: f64 = 1.0 + 1.0 / 64.0;
/// The cosine up to which two normals are those of one flat face.
const SAME_FACE: f64 = 1.0 - 1e-6;
/// The cosine up to which a contact turns a body as another would have: about 2.5°.
const SAME_PUSH: f64 = 0.999;

#[derive(Default)]
pub(super) struct TracerRoom {
    pub figures: Figures,
    pub search: SearchRoom,
    /// The parts and obstacles that a turn leaves deep in each other, and how deep.
    dipped: Vec<(ShapeId, ShapeId, f64)>,
    normals: Vec<Vect>,
}

/// A part of the body, and a shape near it that would stop it.
struct Encounter<'a> {
    part: &'a Collider,
    own: &'a RawShape,
    transform: Transform,
    obstacle: &'a RawShape,
    figures: &'a Figures,
    /// Whether the last step had them in contact.
    is_known: bool,
    max_depth: f64,
}

/// What ends a straight shift.
#[derive(Clone, Copy)]
struct Barrier {
    /// The share of the shift that it allows, if the body slides on.
    fraction: f64,
    /// The same, if it is an impact.
    impact_fraction: f64,
    normal: Vect,
    is_known: bool,
    shapes: [ShapeId; 2],
    inner_radius: f64,
    max_depth: f64,
    elasticity: f64,
}

/// How far a move has come.
struct Progress {
    place: Place,
    /// Where the body met a surface softly. It goes back there if it would leave that unseen.
    landing: Option<(f64, Place)>,
    is_hindered: bool,
}

pub(super) struct Tracer<'a> {
    step: &'a MidStep<'a>,
    parts: &'a [Collider],
    room: &'a mut TracerRoom,
    slop: f64,
}

impl<'a> Tracer<'a> {
    pub fn new(step: &'a MidStep<'a>, parts: &'a [Collider], room: &'a mut TracerRoom) -> Self {
        Self { step, parts, room, slop: step.slop() }
    }

    /// Traces the move that integration has made.
    pub fn trace(&mut self, path: &mut Path) {
        let (start, end) = (path.start(), path.end);
        let [solid, sensing] = self.look_along(start, end);
        path.is_clear = !solid && !sensing;
        if solid && path.is_held_back() && start != end {
            self.retrace(path, (0.0, start), end);
        }
    }

    /// Has a path make for another end from some time on.
    pub fn redirect(&mut self, path: &mut Path, time: f64, end: Place) {
        let start = path.leg(time).place;
        path.stop(time, start);
        path.end = end;
        if start != end && self.look_along(start, end)[0] {
            self.retrace(path, (time, start), end);
        }
    }

    /// Whether a straight move comes near a solid shape, and else near one to be sensed.
    fn look_along(&mut self, start: Place, end: Place) -> [bool; 2] {
        let (mut solid, mut sensing) = (false, false);
        for part in self.parts {
            let swept = SweptBox::new(part.bounds.offset(start.center), end.center - start.center);
            if !self.step.may_have_resting_in(swept.cover(), &mut self.room.search) {
                continue;
            }
            self.step.search_resting(swept, &mut self.room.search, |other| {
                let role = Role::of(other);
                sensing |= role.senses() || part.role.senses();
                solid |= is_obstacle(self.step, part, other);
                if solid { -1.0 } else { 1.0 }
            });
        }
        [solid, sensing]
    }

    fn retrace(&mut self, path: &mut Path, (time, start): (f64, Place), end: Place) {
        let Place { center: shift, angle: turn } = end.since(start);
        let strides = self.solid_parts().map(|part| turn.abs() * part.lever / self.stride(part));
        let needed = strides.fold(1.0, f64::max).ceil();
        let count = needed.min(MAX_TURNS);
        let (span, known_waypoints) = ((1.0 - time) / count, path.waypoints.len());

        let mut progress = Progress { place: start, landing: None, is_hindered: needed > count };
        for index in 0..count as u32 {
            let time = time + f64::from(index) * span;
            if index > 0 {
                path.waypoints.push((time, progress.place));
            }
            let turned = Place { angle: progress.place.angle + turn / needed, ..progress.place };
            if self.may_turn(path, progress.place, turned) {
                progress.place = turned;
            } else {
                progress.is_hindered = true;
            }
            let slides = MAX_SLIDES / count as u32;
            let stretch = (shift * (1.0 / count), [time, time + span]);
            if let Some(time) = self.shift(path, &mut progress, stretch, slides) {
                return path.stop(time, progress.place);
            }
        }

        if !progress.is_hindered {
            return path.waypoints.truncate(known_waypoints);
        }
        (path.end, path.changes) = (progress.place, path.changes + 1);
        if let Some((time, place)) = progress.landing
            && self.contact_normals(path, path.end).is_empty()
        {
            path.stop(time, place);
        }
    }

    /// Shifts the body between two times. Returns the time of an impact.
    fn shift(
        &mut self,
        path: &mut Path,
        progress: &mut Progress,
        (mut rest, [mut time, until]): (Vect, [f64; 2]),
        slides: u32,
    ) -> Option<f64> {
        let mut velocity = rest * (1.0 / (until - time));
        let mut stalls = 0;
        for _ in 0..slides {
            let Some(barrier) = self.barrier(path, progress.place, rest) else {
                progress.place.center += rest;
                return None;
            };
            let Barrier { normal, shapes, inner_radius, .. } = barrier;
            let own = self.step.shape(shapes[0]);
            let follows = barrier.is_known
                || path.followed.is_some_and(|last| encounter::is_gentle_bend(last, normal))
                || encounter::leads_on_to(own, inner_radius, velocity, normal);
            let fraction = if follows { barrier.fraction } else { barrier.impact_fraction };
            progress.place.center += rest * fraction;
            time = (time + (until - time) * fraction).min(until);

            // Where the step would make no contact, a stop would be for ever.
            let placed = [(shapes[0], Some(path.transform(progress.place))), (shapes[1], None)];
            if !follows && self.step.contact_normal(placed).is_some() {
                if -velocity.dot(normal) > inner_radius.max(barrier.max_depth) {
                    return Some(time);
                }
                progress.landing.get_or_insert((time, progress.place));
            }
            if !barrier.is_known {
                path.brushes.push(Brush { time, normal, elasticity: barrier.elasticity });
            }
            path.waypoints.push((time, progress.place));
            (path.followed, progress.is_hindered) = (Some(normal), true);

            let gets_on = rest.length() * fraction > barrier.max_depth / 8.0;
            stalls = if gets_on { 0 } else { stalls + 1 };
            if stalls == MAX_STALLS {
                break;
            }
            rest = (rest - normal * rest.dot(normal)) * (1.0 - fraction);
            velocity -= normal * velocity.dot(normal);
        }
        None
    }

    fn solid_parts(&self) -> impl Iterator<Item = &'a Collider> + use<'a> {
        self.parts.iter().filter(|part| part.role == Role::Solid)
    }

    /// How far a part's outline may move in one turn.
    fn stride(&self, part: &Collider) -> f64 {
        (SAFE_SHARE * part.inner_radius).max(self.slop)
    }

    /// Shows `visit` what a shift comes near. It returns the share past which nothing matters.
    fn encounters(
        &mut self,
        transform: Transform,
        shift: Vect,
        mut visit: impl FnMut(Encounter<'_>) -> f64,
    ) {
        let (step, slop, mut exit) = (self.step, self.slop, 1.0);
        for part in self.solid_parts() {
            let (own, TracerRoom { figures, search, .. }) =
                (step.shape(part.shape), &mut *self.room);
            if figures.own.load(own, Some(transform)).is_none() {
                continue;
            }
            let size = (figures.own.inner_radius(), part.lever);
            step.search_resting(SweptBox::new(figures.own.bb(), shift), search, |obstacle| {
                let last = own.last_contact_with(obstacle);
                if last != LastContact::Rejected
                    && is_obstacle(step, part, obstacle)
                    && figures.other.load(obstacle, None).is_some()
                {
                    let max_depth = encounter::max_depth(slop, size, figures.other.inner_radius());
                    if max_depth > 0.0 {
                        figures.pair_up();
                        let is_known = last != LastContact::None;
                        let figures = &*figures;
                        let found = Encounter {
                            part,
                            own,
                            transform,
                            obstacle,
                            figures,
                            is_known,
                            max_depth,
                        };
                        exit = visit(found);
                    }
                }
                exit
            });
        }
    }

    /// It may not turn deep into a shape, but may lie as deep as it did.
    fn may_turn(&mut self, path: &Path, from: Place, to: Place) -> bool {
        if from == to || self.solid_parts().all(|part| part.lever == 0.0) {
            return true;
        }
        let (step, slop) = (self.step, self.slop);
        let mut dipped = std::mem::take(&mut self.room.dipped);
        self.encounters(path.transform(to), Vect::ZERO, |it| {
            let (depth, touch) = it.sweep().overlap();
            if depth > 2.0 * (SAFE_SHARE * it.part.inner_radius).max(slop)
                && it.normal(step, Vect::ZERO, touch.normal).is_some()
            {
                dipped.push((it.part.shape, it.obstacle.id(), depth - it.sweep().noise()));
            }
            1.0
        });
        let figures = &mut self.room.figures;
        let may_turn = dipped.drain(..).all(|(part, obstacle, depth)| {
            figures.own.load(step.shape(part), Some(path.transform(from)));
            figures.other.load(step.shape(obstacle), None);
            figures.pair_up();
            depth <= figures.sweep.overlap().0
        });
        self.room.dipped = dipped;
        may_turn
    }

    fn barrier(&mut self, path: &Path, place: Place, shift: Vect) -> Option<Barrier> {
        let transform = path.transform(place);
        let first = self.first_barrier(transform, shift, None)?;
        let is_supported =
            |part: &Collider| self.step.shape(part.shape).supports().next().is_some();
        if first.is_known || (path.followed.is_none() && !self.solid_parts().any(is_supported)) {
            return Some(first);
        }
        // It may go as deep into the next piece of a surface as it lies in the last.
        let mut sunk = 0.0_f64;
        self.encounters(transform, Vect::ZERO, |it| {
            sunk = sunk.max(it.sweep().overlap().0);
            1.0
        });
        self.first_barrier(transform, shift, Some(sunk))
    }

    fn first_barrier(
        &mut self,
        from: Transform,
        shift: Vect,
        sunk: Option<f64>,
    ) -> Option<Barrier> {
        let step = self.step;
        let mut first: Option<(_, Barrier)> = None;
        self.encounters(from, shift, |it| {
            let depth = sunk.filter(|_| !it.is_known).map_or(it.max_depth, |sunk| {
                let cap = MAX_SUNK_SHARE * it.figures.own.inner_radius();
                it.max_depth.max(sunk.min(cap)) * SEAM_MARGIN
            });
            if let Some((fraction, touch)) = it.sweep().entry(shift, depth) {
                let rank = (fraction, !it.is_known, [it.obstacle.id(), it.part.shape]);
                if first.is_none_or(|(best, _)| rank < best)
                    && let Some(normal) = it.normal(step, shift * fraction, touch.normal)
                    && (normal == touch.normal || goes_into(shift, normal))
                {
                    first = Some((rank, it.barrier(shift, (fraction, normal), sunk.is_some())));
                }
            }
            first.map_or(1.0, |((fraction, ..), _)| fraction)
        });
        first.map(|(_, barrier)| barrier)
    }

    /// Those of the contacts with resting shapes that the step would find at a place.
    fn contact_normals(&mut self, path: &Path, place: Place) -> &[Vect] {
        let (step, mut normals) = (self.step, std::mem::take(&mut self.room.normals));
        normals.clear();
        self.encounters(path.transform(place), Vect::ZERO, |it| {
            let placed = [(it.part.shape, Some(it.transform)), (it.obstacle.id(), None)];
            normals.extend(step.contact_normal(placed));
            1.0
        });
        self.room.normals = normals;
        &self.room.normals
    }

    /// The body's velocity, turned by the surfaces that it slid along and that the solver will not
    /// see. Without this, it would meet the end of a long curve head on.
    pub fn steer(&mut self, path: &Path, velocity: Vect) -> Vect {
        if path.brushes.is_empty() || !path.is_guarded {
            return velocity;
        }
        let seen = self.contact_normals(path, path.end);
        let is_unseen = |it: &&Brush| seen.iter().all(|seen| seen.dot(it.normal) < SAME_PUSH);
        path.brushes.iter().filter(is_unseen).fold(velocity, |velocity, brush| {
            let into = velocity.dot(brush.normal).min(0.0);
            velocity - brush.normal * (into * (1.0 + brush.elasticity.min(1.0)))
        })
    }
}

/// A sleeper is in the way only where it would be if it were awake.
fn is_obstacle(step: &MidStep<'_>, part: &Collider, other: &RawShape) -> bool {
    part.role == Role::Solid
        && !other.is_sensor()
        && (other.is_static() || part.travel > part.inner_radius / 2.0)
        && step.shape(part.shape).may_collide_with(other)
}

impl Encounter<'_> {
    fn sweep(&self) -> &Sweep {
        &self.figures.sweep
    }

    /// The [effective normal](effective_normal) after a shift.
    fn normal(&self, step: &MidStep<'_>, shift: Vect, normal: Vect) -> Option<Vect> {
        let pair =
            [(self.own, Some(encounter::shifted(self.transform, shift))), (self.obstacle, None)];
        effective_normal(step, pair, normal, self.figures.own.center() + shift)
    }

    /// A body that lies in a floor meets the hidden side of the next piece before its top, so it
    /// stops short of `fraction` only against the same surface.
    fn barrier(&self, shift: Vect, (fraction, normal): (f64, Vect), is_sunk: bool) -> Barrier {
        let earlier = |depth, likeness: f64| {
            let (fraction, touch) = self.sweep().entry(shift, depth)?;
            (!is_sunk || touch.normal.dot(normal) > likeness).then_some(fraction)
        };
        let sliding = is_sunk.then(|| earlier(self.max_depth, SAME_FACE)).flatten();
        let impact = (!self.is_known).then(|| earlier(self.max_depth * IMPACT_SHARE, SAME_SURFACE));
        Barrier {
            fraction: sliding.unwrap_or(fraction),
            impact_fraction: impact.flatten().unwrap_or(fraction),
            normal,
            is_known: self.is_known,
            shapes: [self.part.shape, self.obstacle.id()],
            inner_radius: self.figures.own.inner_radius(),
            max_depth: self.max_depth,
            elasticity: self.own.elasticity() * self.obstacle.elasticity(),
        }
    }
}
