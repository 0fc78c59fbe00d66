//! Random pictures to trace, and brute-force questions about outlines.

use chipmunk::geometry::{Polyline, PolylineSet, march_hard, march_soft};
use chipmunk::{Bb, Vect, vect};
use fastrand::Rng;

pub fn outline(corners: &[[i8; 2]]) -> Polyline {
    Polyline::closed(corners.iter().map(|corner| corner.map(f64::from)))
}

/// Traces the rows, with an empty margin. Sample (0, 0) lies at `origin`, and solid is above 0.5.
pub fn trace(rows: &[Vec<f64>], is_hard: bool, origin: Vect, cell: f64) -> PolylineSet {
    let [width, height] = [rows[0].len(), rows.len()];
    let [low, high] =
        [vect(-1.0, -1.0), vect(width as f64, height as f64)].map(|at| origin + at * cell);
    let sample = |point: Vect| {
        let [x, y] =
            <[f64; 2]>::from((point - origin) * (1.0 / cell)).map(|v| v.round() as isize as usize);
        rows.get(y).and_then(|row| row.get(x)).copied().unwrap_or(0.0)
    };
    let mut set = PolylineSet::new();
    let (bb, collect) = (Bb::new(low.x, low.y, high.x, high.y), |a, b| set.collect_segment(a, b));
    let march = if is_hard { march_hard } else { march_soft };
    march(bb, width + 2, height + 2, 0.5, collect, sample).unwrap();
    set
}

/// Black and white, grey, or with samples at the threshold and within rounding of it.
pub fn picture(rng: &mut Rng) -> Vec<Vec<f64>> {
    let (kind, fill, width) = (rng.u8(..4), 0.3 + 0.6 * rng.f64(), rng.usize(1..12));
    let height = rng.usize(1..12);
    let mut sample = || match kind {
        0 => f64::from(rng.f64() < fill),
        1 => rng.f64() + fill - 0.5,
        2 => rng.choice([0.0, 0.5, 0.5, 1.0, 1.0]).unwrap(),
        _ => {
            0.5 + rng
                .choice([-0.5, 0.5, 0.5, 0.0, 2e-16, -2e-16, 1e-15, 1e-13, -1e-13, 1e-9])
                .unwrap()
        }
    };
    (0..height).map(|_| (0..width).map(|_| sample()).collect()).collect()
}

/// A random picture, traced either way, on a grid of whole numbers or of awkward ones. With the size of a cell.
pub fn traced_picture(rng: &mut Rng) -> (PolylineSet, f64) {
    let (origin, cell) =
        if rng.bool() { (Vect::ZERO, 1.0) } else { (super::point(rng), 0.1 + rng.f64()) };
    (trace(&picture(rng), rng.u8(..3) == 0, origin, cell), cell)
}

pub fn segments(lines: &[Polyline]) -> impl Iterator<Item = (Vect, Vect)> {
    lines.iter().flat_map(Polyline::segments)
}

pub fn winding(lines: &[Polyline], point: Vect) -> i32 {
    let passes = segments(lines).filter(|(from, to)| (from.y > point.y) != (to.y > point.y));
    passes
        .map(|(from, to)| {
            i32::from((to - from).cross(point - from) > 0.0) - i32::from(from.y > point.y)
        })
        .sum()
}

pub fn distance(lines: &[Polyline], point: Vect) -> f64 {
    let to_segment = |(a, b): (Vect, Vect)| {
        point.dist(if a == b { a } else { point.closest_point_on_segment(a, b) })
    };
    segments(lines).map(to_segment).fold(f64::INFINITY, f64::min)
}

/// The pairs of segments that cross by more than rounding.
pub fn crossings(lines: &[Polyline]) -> usize {
    let straddles = |(a, b): (Vect, Vect), (c, d): (Vect, Vect)| {
        let [c, d] = [c, d].map(|end| (b - a).cross(end - a));
        c.min(d) < -1e-12 && c.max(d) > 1e-12
    };
    let all: Vec<_> = segments(lines).collect();
    let crossed = |i: usize| {
        all[..i]
            .iter()
            .filter(|&&other| straddles(all[i], other) && straddles(other, all[i]))
            .count()
    };
    (0..all.len()).map(crossed).sum()
}

/// Random places in and around the lines.
pub fn probes(lines: &[Polyline], count: usize) -> Vec<Vect> {
    let points = || lines.iter().flatten();
    let Some(bb) = points().map(|&point| Bb::for_circle(point, 0.1)).reduce(Bb::merge) else {
        return Vec::new();
    };
    let mut rng = Rng::with_seed(points().count() as u64);
    (0..count)
        .map(|_| vect(bb.l + rng.f64() * bb.width(), bb.b + rng.f64() * bb.height()))
        .collect()
}
