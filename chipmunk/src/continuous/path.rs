//! The way that a body takes through a step.

use std::ops::Range;

use crate::engine::Body;
use crate::id::BodyId;
use crate::math::{Bb, Transform, Vect};

/// A body's centre of gravity and angle, or a change of them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Place {
    pub center: Vect,
    pub angle: f64,
}

impl Place {
    #[inline]
    pub(super) fn advanced(self, speed: Self, time: f64) -> Self {
        Self { center: self.center + speed.center * time, angle: self.angle + speed.angle * time }
    }

    #[inline]
    pub(super) fn since(self, earlier: Self) -> Self {
        Self { center: self.center - earlier.center, angle: self.angle - earlier.angle }
    }

    pub(super) fn shifted(self, shift: Vect) -> Self {
        Self { center: self.center + shift, ..self }
    }

    /// Of a change: the farthest that it takes a point within `lever` of the centre.
    #[inline]
    pub(super) fn travel(self, lever: f64) -> f64 {
        self.center.length() + self.angle.abs() * lever
    }
}

/// A path from some time on, for as long as it goes straight.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub place: Place,
    /// In a whole step.
    pub speed: Place,
    pub until: f64,
}

impl Leg {
    pub fn still(place: Place) -> Self {
        Self { place, speed: Place::default(), until: 1.0 }
    }

    pub fn velocity_at(self, point: Vect) -> Vect {
        self.speed.center + (point - self.place.center).perp() * self.speed.angle
    }
}

/// A surface along which a body slid before the solver had met it.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub time: f64,
    pub normal: Vect,
    pub elasticity: f64,
}

#[derive(Default)]
pub(super) struct Path {
    pub body: BodyId,
    pub colliders: Range<usize>,
    pub mass: f64,
    center_of_gravity: Vect,
    /// A kinematic body is never held back, so its guard serves sensors alone.
    pub is_guarded: bool,

    start: Place,
    /// Where it is at times in between, in their order.
    pub waypoints: Vec<(f64, Place)>,
    pub end: Place,
    pub brushes: Vec<Brush>,
    /// The normal of the last surface along which it slid.
    pub followed: Option<Vect>,

    /// How often it has been changed.
    pub changes: u32,
    /// It changes no more: its body is not dynamic, or a contact depends on where it ends.
    pub is_settled: bool,
    /// It is known to pass no resting shape that matters.
    pub is_clear: bool,
}

impl Path {
    /// Becomes a body's straight path, in the memory that it has.
    #[inline]
    pub fn renew(&mut self, body: &Body, start: Place, end: Place) {
        self.waypoints.clear();
        self.brushes.clear();
        *self = Self {
            body: body.id(),
            colliders: 0..0,
            mass: body.mass(),
            center_of_gravity: body.center_of_gravity(),
            is_guarded: body.tunneling_guard(),
            start,
            waypoints: std::mem::take(&mut self.waypoints),
            end,
            brushes: std::mem::take(&mut self.brushes),
            followed: None,
            changes: 0,
            is_settled: body.mass().is_infinite(),
            is_clear: false,
        };
    }

    /// Whether the guard keeps its body from passing through things.
    pub fn is_held_back(&self) -> bool {
        self.is_guarded && self.mass.is_finite()
    }

    /// The body's transform at a place.
    pub fn transform(&self, Place { center, angle }: Place) -> Transform {
        let facing = Vect::for_angle(angle);
        let origin = center - self.center_of_gravity.rotate(facing);
        Transform::new(facing.x, facing.y, -facing.y, facing.x, origin.x, origin.y)
    }

    pub fn start(&self) -> Place {
        self.start
    }

    /// From its start straight to its end.
    pub fn travel(&self, lever: f64) -> f64 {
        self.end.since(self.start).travel(lever)
    }

    /// All that a box about the centre of gravity passes over.
    #[inline]
    pub fn cover(&self, bounds: Bb) -> Bb {
        let ends = bounds.offset(self.start.center).merge(bounds.offset(self.end.center));
        self.waypoints.iter().fold(ends, |bb, (_, place)| bb.merge(bounds.offset(place.center)))
    }

    #[inline]
    pub fn leg(&self, time: f64) -> Leg {
        if self.waypoints.is_empty() {
            let speed = self.end.since(self.start);
            return Leg { place: self.start.advanced(speed, time), speed, until: 1.0 };
        }
        let passed = self.waypoints.partition_point(|&(at, _)| at <= time);
        let (since, from) = self.waypoints[..passed].last().copied().unwrap_or((0.0, self.start));
        let (until, to) = self.waypoints.get(passed).copied().unwrap_or((1.0, self.end));
        if until <= since {
            return Leg::still(self.end);
        }
        let speed = Place::default().advanced(to.since(from), 1.0 / (until - since));
        Leg { place: from.advanced(speed, time - since), speed, until }
    }

    /// Has it stay where it is at a time.
    pub fn stop(&mut self, time: f64, place: Place) {
        self.waypoints.retain(|&(at, _)| at < time);
        self.brushes.retain(|brush| brush.time < time);
        self.waypoints.push((time, place));
        self.end = place;
        self.changes += 1;
        self.is_clear = false;
    }
}
