//! What the pass knows of a moving shape before it looks closely.

use super::path::Path;
use crate::data::ShapeFilter;
use crate::engine::{Body, RawShape};
use crate::geometry::swept_box::grown;
use crate::geometry::time_of_impact::Convex;
use crate::id::ShapeId;
use crate::math::{Bb, Transform, max, min};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Solid,
    /// A sensor that senses tunneling, or one that such a sensor may notice.
    Sensor {
        senses_tunneling: bool,
    },
}

impl Role {
    pub fn of(shape: &RawShape) -> Self {
        match shape.is_sensor() {
            true => Self::Sensor { senses_tunneling: shape.senses_tunneling() },
            false => Self::Solid,
        }
    }

    pub fn senses(self) -> bool {
        self == Self::Sensor { senses_tunneling: true }
    }
}

pub(super) struct Collider {
    pub shape: ShapeId,
    pub path: u32,
    pub role: Role,
    pub filter: ShapeFilter,
    pub is_guarded: bool,
    /// About the centre of gravity, at any angle that the body has in this step.
    pub bounds: Bb,
    /// How far its outline can move for each radian that the body turns.
    pub lever: f64,
    /// Only a guarded shape has its own here. That of another is infinite.
    pub inner_radius: f64,
    /// How far its outline would move if nothing hindered it.
    pub travel: f64,
}

impl Collider {
    /// `None` if it has overflowed. It overwrites `figure`.
    #[inline]
    pub fn new(
        shape: &RawShape,
        body: &Body,
        (index, path): (u32, &Path),
        figure: &mut Convex,
    ) -> Option<Self> {
        let (transform, pivot) = (body.raw.transform(), body.center_of_gravity());
        let mut core = Bb::new(f64::INFINITY, f64::INFINITY, -f64::INFINITY, -f64::INFINITY);
        let (mut lever_sq, mut corners) = (0.0, 0);
        shape.each_corner(false, |corner| {
            let arm = transform.vect(corner - pivot);
            (core, lever_sq) = (core.expand(arm), max(lever_sq, arm.length_sq()));
            corners += 1;
        });
        let lever = lever_sq.sqrt();
        let Bb { l, b, r, t } = grown(core, (path.end.angle - path.start().angle).abs() * lever);
        let turning = Bb::new(max(l, -lever), max(b, -lever), min(r, lever), min(t, lever));

        let inner_radius = match (path.is_guarded, corners) {
            (false, _) => f64::INFINITY,
            (true, ..3) => shape.radius(),
            _ => figure.load(shape, Some(Transform::IDENTITY)).map(|()| figure.inner_radius())?,
        };
        let collider = Self {
            shape: shape.id(),
            path: index,
            role: Role::of(shape),
            filter: shape.filter(),
            is_guarded: path.is_guarded,
            bounds: grown(turning, shape.radius()),
            lever,
            inner_radius,
            travel: path.travel(lever),
        };
        collider.travel.is_finite().then_some(collider)
    }
}
