//! The two bodies of a joint, as they are at one moment.

use super::point::Anchors;
use super::{Ends, Inverses, Vects};
use crate::math::{Transform, Vect};

#[derive(Clone, Copy)]
pub struct Placement {
    pub transform: Transform,
    /// The centre of gravity, in the body's coordinates and in the world's.
    pub local_center: Vect,
    pub center: Vect,
    pub angle: f64,
}

impl Placement {
    /// From the centre of gravity to an anchor, in the world.
    #[inline]
    pub fn arm(&self, anchor: Vect) -> Vect {
        self.transform.vect(anchor - self.local_center)
    }
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub placements: [Placement; 2],
    pub ends: Ends<f64>,
    pub inverses: Inverses<f64>,
}

impl Pair {
    /// The second body's, less the first's.
    #[inline]
    pub fn angle(&self) -> f64 {
        self.placements[1].angle - self.placements[0].angle
    }

    pub fn angular_speed(&self) -> f64 {
        self.ends.angular[1] - self.ends.angular[0]
    }

    #[inline]
    pub fn anchors(&self, anchor_a: Vect, anchor_b: Vect) -> Anchors {
        let [a, b] = &self.placements;
        let (arm_a, arm_b) = (a.arm(anchor_a), b.arm(anchor_b));
        Anchors {
            arms: [arm_a.into(), arm_b.into()],
            gap: ((b.center + arm_b) - (a.center + arm_a)).into(),
        }
    }

    /// Of the second anchor along an axis of the first body, and its speed.
    pub fn translation(&self, anchor_a: Vect, anchor_b: Vect, axis: Vect) -> (f64, f64) {
        let along = self.anchors(anchor_a, anchor_b).along(self.world_axis(axis));
        (along.position, along.axis.speed(&self.ends))
    }

    /// A point of the world, in each body's coordinates.
    pub fn anchors_at(&self, point: Vect) -> [Vect; 2] {
        self.placements.map(|body| body.transform.rigid_inverse().point(point))
    }

    /// A direction of the world, in the first body's coordinates.
    pub fn local_axis(&self, axis: Vect) -> Vect {
        self.placements[0].transform.rigid_inverse().vect(axis)
    }

    /// The reverse, with a length of one.
    #[inline]
    pub fn world_axis(&self, axis: Vect) -> Vects<f64> {
        self.placements[0].transform.vect(axis).normalize().into()
    }
}

/// What a joint does to its second body: a push at that body's anchor, and a turn besides.
#[derive(Clone, Copy, Default)]
pub struct Reaction {
    pub linear: Vect,
    pub angular: f64,
}

impl Reaction {
    pub fn push(linear: Vect) -> Self {
        Self { linear, angular: 0.0 }
    }

    pub fn turn(angular: f64) -> Self {
        Self { linear: Vect::ZERO, angular }
    }

    /// Of an impulse that drives two anchors apart.
    pub fn apart(anchors: &Anchors, impulse: f64) -> Self {
        Self::push(anchors.gap.to_vect().normalize() * impulse)
    }
}
