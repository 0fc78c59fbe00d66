//! From the vertices that a user gives to those that C gets.

use crate::error::{Error, Subject};
use crate::geometry::{area_for_poly, convex_hull};
use crate::limits::{CONCAVITY_TOLERANCE, MAX_VERTICES};
use crate::math::{Bb, Transform, Vect};

fn check_points(subject: Subject, points: &[Vect]) -> Result<(), Error> {
    subject.at_most("the number of vertices", points.len() as f64, MAX_VERTICES as f64)?;
    if points.is_empty() {
        return Err(subject.bad_geometry("a polygon has no vertices: give it at least one"));
    }
    points.iter().try_for_each(|&point| subject.point("a vertex", point).map(drop))
}

/// The hull, as C's constructor makes it: its transform turns negative zeros positive.
pub fn hull(subject: Subject, points: &[Vect]) -> Result<Vec<Vect>, Error> {
    check_points(subject, points)?;
    let points: Vec<_> = points.iter().map(|&point| Transform::IDENTITY.point(point)).collect();
    convex_hull(&points, 0.0)
}

fn tolerance(hull: &[Vect]) -> f64 {
    let bb = hull.iter().fold(Bb::for_circle(hull[0], 0.0), |bb, &point| bb.expand(point));
    CONCAVITY_TOLERANCE * (bb.r - bb.l).max(bb.t - bb.b)
}

fn edges(outline: &[Vect]) -> impl Iterator<Item = (Vect, Vect)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// The first point that lies deeper inside the hull than the tolerance.
fn first_dent(points: &[Vect], hull: &[Vect]) -> Option<usize> {
    if hull.len() == points.len() || hull.len() < 3 {
        return None;
    }
    let centre = hull.iter().copied().sum::<Vect>() * (1.0 / hull.len() as f64);
    let bearing = |point: Vect| (point - centre).to_angle();
    let mut sides: Vec<_> =
        edges(hull).map(|(a, b)| (bearing(a), a, (b - a).normalize())).collect();
    sides.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (count, tolerance) = (sides.len(), tolerance(hull));
    points.iter().position(|&point| {
        // The nearest side is almost always the one on the same bearing, so start there.
        let own = bearing(point);
        let start = sides.partition_point(|side| side.0 <= own) + count - 1;
        let mut outwards = (0..=count / 2).flat_map(|away| [start + away, start + count - away]);
        outwards.all(|index| {
            let (_, corner, along) = sides[index % count];
            along.cross(point - corner) > tolerance
        })
    })
}

/// The hull of an outline that must already be convex, in either winding.
pub fn convex(subject: Subject, vertices: &[Vect]) -> Result<Vec<Vect>, Error> {
    let hull = hull(subject, vertices)?;
    match first_dent(vertices, &hull) {
        None => Ok(hull),
        Some(index) => Err(subject.bad_geometry(format!(
            "the polygon is concave at vertex {index}, ({}, {}): use `ShapeDef::convex_hull` to fill \
             the dent, or `Polyline::convex_decomposition` to split it into convex pieces",
            vertices[index].x, vertices[index].y
        ))),
    }
}

/// Checks that the vertices go once round a convex figure, counter-clockwise.
pub fn check_raw(subject: Subject, vertices: &[Vect]) -> Result<(), Error> {
    let hull = convex(subject, vertices)?;
    let perimeter: f64 = edges(&hull).map(|(a, b)| a.dist(b)).sum();
    let area = |outline: &[Vect]| {
        area_for_poly(&outline.iter().map(|&point| point - hull[0]).collect::<Vec<_>>(), 0.0)
    };
    let (given, whole) = (area(vertices), area(&hull));
    let backwards = hull.len() > 2 && given < -whole / 2.0;
    if backwards || (given - whole).abs() > tolerance(&hull) * perimeter {
        let problem = "raw vertices must go once round, counter-clockwise: reverse or sort \
                       them, or use `ShapeDef::polygon`; for a rectangle, make no side negative";
        return Err(subject.bad_geometry(problem));
    }
    Ok(())
}
