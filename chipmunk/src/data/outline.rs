//! From the vertices that a user gives to those that C gets.

use std::iter;

use crate::error::{Error, Subject};
use crate::geometry::convex_hull;
use crate::geometry::plane::{area, bounds, edges};
use crate::limits::{CONCAVITY_TOLERANCE, MAX_VERTICES};
use crate::math::{Transform, Vect, vect};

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

/// The hull of an outline that must already be convex, in either winding.
pub fn convex(subject: Subject, vertices: &[Vect]) -> Result<Vec<Vect>, Error> {
    let hull = hull(subject, vertices)?;
    check_convex(subject, vertices, &hull)?;
    Ok(hull)
}

/// Checks that the vertices go once round a convex figure, counter-clockwise.
pub fn check_raw(subject: Subject, vertices: &[Vect]) -> Result<(), Error> {
    let hull = convex(subject, vertices)?;
    if hull.len() > 2 && area(vertices) < -area(&hull) / 2.0 {
        let problem = "raw vertices must go once round, counter-clockwise: reverse them, or use \
                       `ShapeDef::polygon`; for a rectangle, make no side negative";
        return Err(subject.bad_geometry(problem));
    }
    Ok(())
}

/// An outline is convex if it makes one lap of its hull, neither leaving the rim nor turning back.
/// Nearness to the rim alone would pass a bow-tie, a star, or a dent that reaches the far side.
fn check_convex(subject: Subject, vertices: &[Vect], hull: &[Vect]) -> Result<(), Error> {
    if hull.len() < 3 {
        return Ok(());
    }
    let count = vertices.len();
    let winding = area(vertices).signum();
    let stride = if winding < 0.0 { count - 1 } else { 1 };
    let next = |index: usize| (index + stride) % count;
    let start = vertices.iter().position(|&vertex| vertex == hull[0]);
    let mut lap = iter::successors(start, |&index| Some(next(index))).take(count);

    let slack = Slack::of(vertices, hull);
    let mut sides = edges(hull).filter_map(|(from, to)| Side::new(from, to, &slack)).peekable();
    let stray = lap.find(|&index| {
        while sides.peek_mut().is_some_and(|side| !side.advance_to(vertices[index])) {
            sides.next();
        }
        sides.peek().is_none()
    });
    let Some(stray) = stray else { return Ok(()) };

    // A dent that reaches a side further on is noticed only at the vertex after it.
    let before = |index: usize| (index + count - stride) % count;
    let is_dent = |&index: &usize| {
        area(&[before(index), index, next(index)].map(|index| vertices[index])) < 0.0
    };
    let index = [stray, before(stray)].into_iter().find(is_dent).unwrap_or(stray);
    Err(subject.bad_geometry(format!(
        "the polygon is concave at vertex {index}, {}, or crosses itself: its vertices must go \
         once round a convex figure; use `ShapeDef::convex_hull` to wrap them, or \
         `Polyline::convex_decomposition` to split it into convex pieces",
        vertices[index]
    )))
}

/// How far a vertex may be from its place on the hull. See [`CONCAVITY_TOLERANCE`].
struct Slack {
    least: f64,
    most: f64,
    /// What rounding may have done to each coordinate.
    rounding: Vect,
}

impl Slack {
    fn of(vertices: &[Vect], hull: &[Vect]) -> Self {
        let bb = bounds(hull);
        let perimeter: f64 = edges(hull).map(|(a, b)| a.dist(b)).sum();
        let is_single =
            vertices.iter().all(|&vertex| Vect::from(<[f32; 2]>::from(vertex)) == vertex);
        let precision = if is_single { 2.0 * f64::from(f32::EPSILON) } else { 16.0 * f64::EPSILON };
        Self {
            least: CONCAVITY_TOLERANCE * 4.0 * area(hull) / perimeter,
            most: CONCAVITY_TOLERANCE * bb.width().max(bb.height()),
            rounding: vect(bb.r.max(-bb.l), bb.t.max(-bb.b)) * precision,
        }
    }

    fn towards(&self, direction: Vect) -> f64 {
        let rounding = self.rounding.dot(vect(direction.x.abs(), direction.y.abs()));
        rounding.max(self.least).min(self.most)
    }
}

/// A side of the hull, and how far along it the outline has come.
struct Side {
    from: Vect,
    direction: Vect,
    length: f64,
    /// Along the side, and across it.
    slack: Vect,
    reached: f64,
}

impl Side {
    /// `None` if it is too short to have a direction.
    fn new(from: Vect, to: Vect, slack: &Slack) -> Option<Self> {
        let direction = (to - from).normalize();
        let slack = vect(slack.towards(direction), slack.towards(direction.perp()));
        let length = from.dist(to);
        (length > 0.0).then_some(Self { from, direction, length, slack, reached: 0.0 })
    }

    /// Goes on no further than it must to be near `vertex`, and tells whether it is.
    fn advance_to(&mut self, vertex: Vect) -> bool {
        let offset = vertex - self.from;
        let (along, across) = (self.direction.dot(offset), self.direction.cross(offset));
        self.reached = self.reached.max(along - self.slack.x);
        across.abs() <= self.slack.y && self.reached <= self.length.min(along + self.slack.x)
    }
}
