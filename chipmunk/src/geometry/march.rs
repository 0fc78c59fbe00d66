//! Marching squares: the outlines of where a function is above a threshold.

use crate::check::Rule;
use crate::engine::pure::march::{Grid, SUBJECT, Style};
use crate::error::Error;
#[cfg(doc)]
use crate::limits::{MAX_SAMPLES, MAX_SAMPLES_PER_AXIS};
use crate::math::{Bb, Vect};

/// Traces smooth outlines around the places in `bb` where `sample` is above `threshold`.
///
/// `sample` is called on a grid of `x_samples` by `y_samples` points that includes the edges of `bb`. `segment` gets
/// the two ends of each piece of outline, with the solid on its left; a [`PolylineSet`](super::PolylineSet) joins
/// them up. The [module](super) has an example.
///
/// # Errors
///
/// Before any closure is called: if an axis has fewer than 2 samples or more than [`MAX_SAMPLES_PER_AXIS`], the grid
/// has more than [`MAX_SAMPLES`], an edge of `bb` is NaN or past [`MAX_EXTENT`](crate::limits::MAX_EXTENT), or
/// `threshold` is not finite.
///
/// Midway: if `sample` gives a number that is not finite. Neither closure is called after that.
///
/// # Panics
///
/// If a closure panics. Neither is called again.
#[doc(alias = "cpMarchSoft")]
pub fn march_soft(
    bb: Bb,
    x_samples: usize,
    y_samples: usize,
    threshold: f64,
    mut segment: impl FnMut(Vect, Vect),
    mut sample: impl FnMut(Vect) -> f64,
) -> Result<(), Error> {
    trace(Style::Soft, bb, [x_samples, y_samples], threshold, &mut segment, &mut sample)
}

/// As [`march_soft`], but the outlines run along the axes, halfway between samples: for tiles and pixel art.
///
/// # Errors
///
/// As [`march_soft`], except that samples may be infinite.
///
/// # Panics
///
/// If a closure panics. Neither is called again.
#[doc(alias = "cpMarchHard")]
pub fn march_hard(
    bb: Bb,
    x_samples: usize,
    y_samples: usize,
    threshold: f64,
    mut segment: impl FnMut(Vect, Vect),
    mut sample: impl FnMut(Vect) -> f64,
) -> Result<(), Error> {
    trace(Style::Hard, bb, [x_samples, y_samples], threshold, &mut segment, &mut sample)
}

fn trace(
    style: Style,
    bb: Bb,
    samples: [usize; 2],
    threshold: f64,
    segment: &mut dyn FnMut(Vect, Vect),
    sample: &mut dyn FnMut(Vect) -> f64,
) -> Result<(), Error> {
    for corner in [[bb.l, bb.b], [bb.r, bb.t]] {
        SUBJECT.point("an edge of the box", corner)?;
    }
    let grid = Grid::new(samples)?;
    SUBJECT.number("threshold", threshold, Rule::Finite)?;
    let rule = match style {
        Style::Soft => Rule::Finite,
        Style::Hard => Rule::Number,
    };
    grid.march(style, bb, threshold, segment, &mut |point| {
        SUBJECT.number("a sample", sample(point), rule)
    })
}
