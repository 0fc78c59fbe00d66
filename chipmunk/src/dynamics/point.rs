//! Two anchors that are held together, softly.

use super::lanewise::lanewise;
use super::row::{Axis, Coordinate};
use super::softness::{Softness, Tuning};
use super::{Arms, Ends, Inverses, Lanes, Vects};

/// Two anchors as they lie.
pub struct Anchors {
    pub arms: Arms<f64>,
    /// From the first to the second.
    pub gap: Vects<f64>,
}

impl Anchors {
    /// Of the second anchor, along a line through the first that turns with the first body.
    #[inline]
    pub fn along(&self, direction: Vects<f64>) -> Coordinate {
        let levers = [(self.arms[0] + self.gap).cross(direction), self.arms[1].cross(direction)];
        Coordinate { axis: Axis { direction, levers }, position: self.gap.dot(direction) }
    }

    /// The matrix that gives the impulse for a change of their relative velocity.
    #[inline]
    pub fn mass_rows(&self, Inverses { mass, moment }: &Inverses<f64>) -> [Vects<f64>; 2] {
        let ([a, b], linear) = (self.arms, mass[0] + mass[1]);
        let xx = moment[0] * a.y * a.y + moment[1] * b.y * b.y;
        let xy = moment[0] * a.x * a.y + moment[1] * b.x * b.y;
        let yy = moment[0] * a.x * a.x + moment[1] * b.x * b.x;
        // As a sum of terms that are not negative, the determinant cannot cancel to nothing.
        let skew = a.cross(b);
        let scale = 1.0 / (linear * (linear + xx + yy) + moment[0] * moment[1] * skew * skew);
        [Vects { x: linear + yy, y: xy } * scale, Vects { x: xy, y: linear + xx } * scale]
    }

    /// As [`Coordinate::holding`]: an angle, while they are held together.
    #[inline]
    pub fn turn(
        &self,
        angle: f64,
        [upper, lower]: [Vects<f64>; 2],
        inverses: &Inverses<f64>,
    ) -> Coordinate {
        let ([a, b], moment) = (self.arms, inverses.moment);
        let parting = (a * moment[0] + b * moment[1]).perp();
        let direction = -Vects { x: upper.dot(parting), y: lower.dot(parting) };
        let levers = [1.0 + a.cross(direction), 1.0 + b.cross(direction)];
        Coordinate { axis: Axis { direction, levers }, position: angle + direction.dot(self.gap) }
    }
}

lanewise! {
    /// A [`Row`](super::row::Row) in two dimensions.
    pub struct Point<L> {
        arms: Arms<L>,
        mass_rows: [Vects<L>; 2],
        push: Vects<L>,
        leak: L,
        max_impulse: L,
    }
}

impl Point<f64> {
    #[inline]
    pub fn new(
        anchors: &Anchors,
        [upper, lower]: [Vects<f64>; 2],
        softness: Softness,
        tuning: &Tuning,
    ) -> Self {
        let wanted = anchors.gap * -softness.rate;
        Self {
            arms: anchors.arms,
            mass_rows: [upper * softness.share(), lower * softness.share()],
            push: Vects { x: upper.dot(wanted), y: lower.dot(wanted) },
            leak: softness.leak,
            max_impulse: tuning.max_impulse(),
        }
    }
}

impl<L: Lanes> Point<L> {
    #[inline(always)]
    pub fn warm_start(
        &self,
        ends: &mut Ends<L>,
        inverses: &Inverses<L>,
        [x, y]: [&mut L; 2],
        scale: L,
    ) {
        (*x, *y) = (*x * scale, *y * scale);
        ends.push(inverses, self.arms, Vects { x: *x, y: *y });
    }

    #[inline(always)]
    pub fn iterate(&self, ends: &mut Ends<L>, inverses: &Inverses<L>, [x, y]: [&mut L; 2]) {
        let (so_far, velocity) = (Vects { x: *x, y: *y }, ends.relative_velocity(self.arms));
        let stop = Vects { x: self.mass_rows[0].dot(velocity), y: self.mass_rows[1].dot(velocity) };
        let total = (so_far - so_far * self.leak + self.push - stop).clamp(self.max_impulse);
        ends.push(inverses, self.arms, total - so_far);
        (*x, *y) = (total.x, total.y);
    }
}
