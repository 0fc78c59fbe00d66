//! How mass is spread over a rounded figure: a polygon, a strip on each side and a sector at each
//! corner.

use std::f64::consts::PI;

use chipmunk_sys::cpShapeMassInfo;

use crate::geometry::plane::edges;
use crate::math::Vect;

/// The area of all within `radius` of a hull, its centre, and the moment of a unit mass about that.
/// The hull has one corner or more, and the radius is above zero.
pub(crate) fn mass_of_rounded(hull: &[Vect], radius: f64, mass: f64) -> cpShapeMassInfo {
    let (origin, radius_sq) = (hull[0], radius * radius);
    let (mut area, mut first_moment, mut second_moment) = (0.0, Vect::ZERO, 0.0);
    // A part comes with its own moments about a point of its own.
    let mut add = |part: f64, about: Vect, first: Vect, second: f64| {
        area += part;
        first_moment += about * part + first;
        second_moment += about.length_sq() * part + 2.0 * about.dot(first) + second;
    };

    let outward = |from: Vect, to: Vect| (to - from).rperp().normalize();
    let mut last_normal = outward(hull[hull.len() - 1], origin);
    for (from, to) in edges(hull).map(|(from, to)| (from - origin, to - origin)) {
        let (normal, length) = (outward(from, to), from.dist(to));
        let triangle = from.cross(to) / 2.0;
        let spread = (from.length_sq() + from.dot(to) + to.length_sq()) / 6.0;
        add(triangle, Vect::ZERO, (from + to) * (triangle / 3.0), triangle * spread);

        let (strip, middle) = (length * radius, (from + to + normal * radius) * 0.5);
        add(strip, middle, Vect::ZERO, strip * (length * length + radius_sq) / 12.0);

        let turn =
            if hull.len() == 1 { 2.0 * PI } else { normal.unrotate(last_normal).to_angle().abs() };
        let (sector, lean) = (turn * radius_sq / 2.0, (normal - last_normal).rperp());
        add(sector, from, lean * (radius_sq * radius / 3.0), sector * radius_sq / 2.0);
        last_normal = normal;
    }
    let center = first_moment * (1.0 / area);
    let i = second_moment / area - center.length_sq();
    cpShapeMassInfo { m: mass, i, cog: (origin + center).to_c(), area }
}
