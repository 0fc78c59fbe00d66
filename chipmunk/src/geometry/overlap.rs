//! The area and centroid of what two convex figures share.
//!
//! The plane is cut into upright strips in which each figure has one line or arc above and one
//! below, and no two of those cross. In a strip the overlap lies between the lower top and the
//! higher bottom. Outlines that coincide, as those of flush or equal shapes do, need no care:
//! either will do.

use super::plane::{edges, rounding};
use super::time_of_impact::Convex;
use crate::data::Overlap;
use crate::math::{self, Bb, Vect};

#[derive(Clone, Copy)]
enum Curve {
    /// From left to right.
    Line(Vect, Vect),
    /// The upper half of a circle if `side` is 1, and the lower if it is -1.
    Arc { center: Vect, radius: f64, side: f64 },
}

/// The signed area between a curve and the x axis, and that area times its centroid.
#[derive(Clone, Copy, Default)]
struct Integral {
    area: f64,
    moment: Vect,
}

/// Where a line, given by a point and a direction, meets a circle. NaN if it does not.
fn meet_circle(start: Vect, along: Vect, center: Vect, radius: f64) -> [f64; 2] {
    let along = along * (1.0 / along.length());
    let aside = along.cross(start - center);
    let half_chord = ((radius - aside) * (radius + aside)).sqrt();
    [-half_chord, half_chord].map(|it| center.x - along.y * aside + along.x * it)
}

impl Curve {
    fn at(self, x: f64) -> Vect {
        let y = match self {
            Self::Line(a, b) => a.y + (b.y - a.y) * math::clamp01((x - a.x) / (b.x - a.x)),
            Self::Arc { center, radius, side } => {
                let across = x - center.x;
                center.y + side * math::max((radius - across) * (radius + across), 0.0).sqrt()
            }
        };
        Vect::new(x, y)
    }

    /// The x of each crossing, among others that do no harm.
    fn crossings(self, other: Self) -> [f64; 2] {
        match (self, other) {
            (Self::Line(a, b), Self::Line(c, d)) => {
                [a.x + (b.x - a.x) * (c - a).cross(d - c) / (b - a).cross(d - c), f64::NAN]
            }
            (Self::Line(a, b), Self::Arc { center, radius, .. })
            | (Self::Arc { center, radius, .. }, Self::Line(a, b)) => {
                meet_circle(a, b - a, center, radius)
            }
            (Self::Arc { center, radius, .. }, Self::Arc { center: far, radius: reach, .. }) => {
                let apart = far - center;
                let share = 0.5 + (radius - reach) * (radius + reach) / (2.0 * apart.length_sq());
                meet_circle(center + apart * share, apart.perp(), center, radius)
            }
        }
    }

    fn integrate(self, left: f64, right: f64) -> Integral {
        let (a, b, width) = (self.at(left), self.at(right), right - left);
        let mut area = width * (a.y + b.y) / 2.0;
        let across = a.x * (2.0 * a.y + b.y) + b.x * (a.y + 2.0 * b.y);
        let mut moment = Vect::new(across, a.y * a.y + a.y * b.y + b.y * b.y) * (width / 6.0);
        if let Self::Arc { center, radius, side } = self {
            // The circular segment between the arc and its chord.
            let (chord, apothem) = (b - a, center.dist(a.lerp(b, 0.5)));
            let half_chord = chord.length() / 2.0;
            let half_angle = Vect::new(apothem, half_chord).to_angle();
            let bulge = side * (radius * radius * half_angle - half_chord * apothem);
            area += bulge;
            moment += center * bulge + chord.perp() * (chord.length_sq() / 12.0);
        }
        Integral { area, moment }
    }
}

/// The top or bottom of a figure from left to right, each curve with the x at which it ends.
struct Chain(Vec<(f64, Curve)>);

impl Chain {
    fn new(figure: &Convex, origin: Vect, side: f64) -> Self {
        let (core, radius) = (figure.core(), figure.radius());
        let arc = |corner| Curve::Arc { center: corner - origin, radius, side };
        let facing = edges(core).filter(|(a, b)| (a.x - b.x) * side > 0.0);
        let mut sides: Vec<_> =
            facing.map(|(a, b)| if a.x < b.x { (a, b) } else { (b, a) }).collect();
        sides.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));

        let mut curves = Vec::with_capacity(2 * sides.len() + 1);
        for &(a, b) in &sides {
            let shift = (b - a).normalize().perp() * (side * radius);
            let [from, to] = [a, b].map(|end| end - origin + shift);
            curves.extend([(from.x, arc(a)), (to.x, Curve::Line(from, to))]);
        }
        let outer = |a: Vect, &b: &Vect| if b.y * side > a.y * side { b } else { a };
        let last = sides.last().map_or_else(|| core.iter().fold(core[0], outer), |side| side.1);
        curves.push((f64::INFINITY, arc(last)));
        curves.reverse();
        Self(curves)
    }

    /// The curve that goes on from `x`, which must not fall from one call to the next.
    fn after(&mut self, x: f64) -> (f64, Curve) {
        while self.0.pop_if(|curve| curve.0 <= x).is_some() {}
        *self.0.last().expect("the last curve has no end")
    }
}

/// The overlap in a strip where no curves cross. Their areas tell their order even if two touch.
fn between(curves: [Curve; 4], left: f64, right: f64) -> Integral {
    let [top_a, top_b, bottom_a, bottom_b] = curves.map(|curve| curve.integrate(left, right));
    let top = if top_a.area < top_b.area { top_a } else { top_b };
    let bottom = if bottom_a.area > bottom_b.area { bottom_a } else { bottom_b };
    if top.area > bottom.area {
        Integral { area: top.area - bottom.area, moment: top.moment - bottom.moment }
    } else {
        Integral::default()
    }
}

pub(crate) fn overlap(a: &Convex, b: &Convex) -> Option<Overlap> {
    let [p, q] = [a, b].map(Convex::bb);
    let shared = Bb::new(p.l.max(q.l), p.b.max(q.b), p.r.min(q.r), p.t.min(q.t));
    if !(shared.is_finite() && p.intersects(q)) {
        return None;
    }
    let origin = shared.center();
    let mut chains = [(a, 1.0), (b, 1.0), (a, -1.0), (b, -1.0)]
        .map(|(figure, side)| Chain::new(figure, origin, side));

    let (mut left, end, mut sum) = (shared.l - origin.x, shared.r - origin.x, Integral::default());
    while left < end {
        let next = chains.each_mut().map(|chain| chain.after(left));
        let curves = next.map(|(_, curve)| curve);
        let pairs = [(0, 1), (2, 3), (0, 3), (1, 2)];
        let crossings = pairs.into_iter().flat_map(|(i, j)| curves[i].crossings(curves[j]));
        let cuts = crossings.chain(next.map(|(end, _)| end));
        let right = cuts.filter(|&x| x > left).fold(end, f64::min);
        let strip = between(curves, left, right);
        (sum.area, sum.moment, left) = (sum.area + strip.area, sum.moment + strip.moment, right);
    }

    let corners = [Vect::new(shared.l, shared.b), Vect::new(shared.r, shared.t)];
    (sum.area > rounding(&corners) * (shared.width() + shared.height())).then(|| Overlap {
        area: sum.area,
        centroid: shared.clamp_vect(origin + sum.moment * (1.0 / sum.area)),
    })
}
