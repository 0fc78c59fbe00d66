//! Small figures, shaded by each pixel's distance from them.
//!
//! A path rasteriser spends most of its time setting up when a figure has only a few pixels, and a
//! crowded scene has a thousand such figures.

use std::ops::Range;

use chipmunk::{Bb, Vect, vect};

/// The most pixels in the box around a stamp.
const MAX_AREA: f64 = 900.0;
/// Pixels are shaded in runs of this many, which the compiler turns into vector instructions.
const RUN: usize = 4;

/// A point, a segment or a polygon, grown by a radius.
pub struct Stamp {
    /// The start, the direction and the inverse squared length of each edge, from the box's corner.
    edges: Vec<[f32; 5]>,
    radius: f32,
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Stamp {
    /// `None` if the figure is large or not finite.
    pub fn new(corners: &[Vect], radius: f64) -> Option<Self> {
        let reach = corners.iter().map(|&corner| Bb::for_circle(corner, radius.max(0.0) + 0.5));
        let bb = reach.reduce(Bb::merge)?;
        if !(bb.area() <= MAX_AREA && corners.iter().all(|corner| corner.is_finite())) {
            return None;
        }
        let span = |low: f64, high: f64| low.round() as usize..high.round() as usize;
        let (columns, rows) = (span(bb.l, bb.r), span(bb.b, bb.t));
        let origin = vect(columns.start as f64 + 0.5, rows.start as f64 + 0.5);
        let edge = |(&a, &b): (&Vect, &Vect)| {
            let (start, along) = (a - origin, b - a);
            [start.x, start.y, along.x, along.y, 1.0 / along.length_sq().max(1e-9)]
                .map(|v| v as f32)
        };
        let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(edge).collect();
        Some(Self { edges, radius: radius as f32, columns, rows })
    }

    /// Reports each pixel that the figure touches, with the share of it that is covered.
    pub fn cover(&self, mut pixel: impl FnMut(usize, usize, f32)) {
        for (y, row) in self.rows.clone().enumerate() {
            for (x, column) in self.columns.clone().enumerate().step_by(RUN) {
                let distances = self.distances(x as f32, y as f32);
                for (column, distance) in (column..self.columns.end).zip(distances) {
                    let coverage = (self.radius + 0.5 - distance).min(1.0);
                    if coverage > 0.0 {
                        pixel(column, row, coverage);
                    }
                }
            }
        }
    }

    /// How far a run of pixels is from the outline: below zero inside it.
    fn distances(&self, left: f32, y: f32) -> [f32; RUN] {
        let (mut nearest, mut inside) = ([f32::MAX; RUN], [false; RUN]);
        for &[start_x, start_y, along_x, along_y, inverse] in &self.edges {
            let dy = y - start_y;
            let spans_row = (dy >= 0.0) != (dy >= along_y);
            for i in 0..RUN {
                let dx = left + i as f32 - start_x;
                let share = ((dx * along_x + dy * along_y) * inverse).clamp(0.0, 1.0);
                let (off_x, off_y) = (dx - along_x * share, dy - along_y * share);
                nearest[i] = nearest[i].min(off_x * off_x + off_y * off_y);
                inside[i] ^= spans_row & ((dx * along_y < dy * along_x) == (along_y > 0.0));
            }
        }
        std::array::from_fn(|i| if inside[i] { -nearest[i].sqrt() } else { nearest[i].sqrt() })
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn the_coverage_adds_up_to_the_area() {
        let square = [(10.0, 10.0), (22.0, 15.0), (17.0, 27.0), (5.0, 22.0)].map(Vect::from);
        for (corners, radius, area) in [
            (&square[..1], 5.0, 25.0 * PI),
            (&square[..2], 3.0, 78.0 + 9.0 * PI),
            (&square[..], 0.0, 169.0),
            (&square[..], 2.0, 169.0 + 104.0 + 4.0 * PI),
        ] {
            let mut sum = 0.0;
            Stamp::new(corners, radius).unwrap().cover(|_, _, share| sum += f64::from(share));
            assert!((sum / area - 1.0).abs() < 0.01, "{sum} for {area}");
        }
    }
}
