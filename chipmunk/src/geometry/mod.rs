//! Measuring, tracing and simplifying figures before they become shapes.
//!
//! "Counter-clockwise" means with the y axis up: the winding to which [`area_for_poly`] gives a positive area.
//!
//! From a picture, or any function of position, to convex polygons:
//!
//! ```
//! use chipmunk::geometry::{PolylineSet, march_soft};
//! use chipmunk::{Bb, ShapeDef, Space, Vect};
//!
//! // A disc with a bite taken out: solid where this is above zero.
//! let density = |p: Vect| (8.0 - p.length()).min(p.dist(Vect::X * 7.0) - 5.0);
//!
//! let mut outlines = PolylineSet::new();
//! march_soft(Bb::new(-10.0, -10.0, 10.0, 10.0), 64, 64, 0.0, |a, b| outlines.collect_segment(a, b), density)?;
//! assert_eq!(outlines.len(), 1);
//!
//! let mut space = Space::new();
//! for piece in outlines.simplify(0.1)?.convex_decomposition(0.0)? {
//!     space.add_shape(space.static_body(), ShapeDef::polygon(piece.vertices()))?;
//! }
//! assert!(space.shapes().count() > 1);
//! # Ok::<(), chipmunk::Error>(())
//! ```

pub(crate) mod box_grid;
mod decomposition;
mod douglas_peucker;
pub(crate) mod figure;
mod hull;
pub(crate) mod manifold;
mod march;
mod measure;
pub(crate) mod one_way;
pub(crate) mod overlap;
pub(crate) mod plane;
mod polyline;
mod polyline_set;
pub(crate) mod seams;
mod simplify;
pub(crate) mod swept_box;
pub(crate) mod time_of_impact;

pub use hull::convex_hull;
pub use march::{march_hard, march_soft};
pub use measure::{
    area_for_circle, area_for_poly, area_for_segment, centroid_for_poly, moment_for_bb,
    moment_for_box, moment_for_circle, moment_for_poly, moment_for_segment,
};
pub use polyline::Polyline;
pub use polyline_set::PolylineSet;

use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::math::Vect;

/// Refuses too few or too many points, and any that C's arithmetic could overflow on.
fn check_points(subject: Subject, points: &[Vect], least: usize, most: usize) -> Result<(), Error> {
    let count = points.len();
    if count < least {
        return Err(subject.bad_geometry(format!(
            "the number of points is {count}, but must be at least {least}"
        )));
    }
    subject.at_most("the number of points", count as f64, most as f64)?;
    points.iter().try_for_each(|&point| subject.point("a coordinate", point).map(drop))
}

/// Refuses a bad tolerance, and checks the points of all the lines together.
fn check_lines(
    subject: Subject,
    lines: &[Polyline],
    tolerance: f64,
    most: usize,
) -> Result<(), Error> {
    subject.number("tolerance", tolerance, Rule::NonNegative)?;
    let count: usize = lines.iter().map(|line| line.len()).sum();
    subject.at_most("the number of points", count as f64, most as f64)?;
    lines.iter().try_for_each(|line| check_points(subject, line, 2, most))
}
