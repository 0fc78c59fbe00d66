//! `set_corrections(true)`, held to brute-force geometry and to spaces that never sleep.

mod chains;
mod contacts;
mod mass;
mod queries;
mod sleep;
mod springs;
mod tree;

use chipmunk::{Geometry, Probe, ShapeDef, Space, SpaceDef, Transform, Vect, vect};
use fastrand::Rng;

fn corrected() -> Space {
    Space::from_def(SpaceDef::default().corrections(true), ()).unwrap()
}

/// Makes figures on a small grid of whole numbers, where much is exactly in line, or anywhere.
struct Maker {
    random: Rng,
    is_whole: bool,
}

impl Maker {
    fn new(mut random: Rng) -> Self {
        Self { is_whole: random.bool(), random }
    }

    fn length(&mut self, most: i32) -> f64 {
        if self.is_whole {
            self.random.i32(0..=most).into()
        } else {
            self.random.f64() * f64::from(most)
        }
    }

    fn point(&mut self, most: i32) -> Vect {
        vect(self.length(2 * most), self.length(2 * most)) - vect(1.0, 1.0) * f64::from(most)
    }

    fn radius(&mut self) -> f64 {
        if self.random.bool() { self.length(3) } else { 0.0 }
    }

    fn figure(&mut self) -> ShapeDef {
        let (at, size) = (self.point(4), vect(self.length(5) + 1.0, self.length(5) + 1.0));
        let def = match self.random.u8(0..8) {
            0 => return ShapeDef::circle(self.length(4)).offset(at),
            1 => ShapeDef::segment(at, self.point(4)),
            2 => ShapeDef::segment(at, at + Vect::X * self.length(2)),
            3 | 4 => ShapeDef::centered_rect(2.0 * size.x, 2.0 * size.y).offset(at),
            5 => {
                let (x, y) = (size.x, size.y);
                let corners = [
                    [0.0, 0.0],
                    [x, 0.0],
                    [x, 0.0],
                    [2.0 * x, 0.0],
                    [2.0 * x, y],
                    [x, y],
                    [0.0, y],
                ];
                ShapeDef::polygon_raw(corners.map(|corner| at + Vect::from(corner)))
            }
            6 if !self.is_whole => {
                let corners = (0..40).map(|it| Vect::for_angle(f64::from(it) * 0.157));
                ShapeDef::convex_hull(corners.map(|it| at + vect(it.x * size.x, it.y * size.y)))
            }
            _ => ShapeDef::convex_hull((0..self.random.u8(1..8)).map(|_| at + self.point(4))),
        };
        def.radius(self.radius())
    }

    /// What is exactly in line on the grid is so only up to rounding once both are moved by this.
    fn placement(&mut self) -> Transform {
        match self.random.bool() {
            true => Transform::IDENTITY,
            false => Transform::rigid(self.point(900), self.random.f64() * 7.0),
        }
    }
}

fn probe(def: &ShapeDef, placement: Transform) -> Probe {
    let mut probe = def.to_probe(placement).unwrap();
    probe.set_corrections(true);
    probe
}

/// All within a radius of the hull of some points.
#[derive(Debug)]
struct Blob(Vec<Vect>, f64);

impl Blob {
    fn of(geometry: Geometry) -> Self {
        match geometry {
            Geometry::Circle { offset, radius } => Self(vec![offset], radius),
            Geometry::Segment { a, b, radius } => Self(vec![a, b], radius),
            Geometry::Polygon { vertices, radius, .. } => Self(vertices, radius),
        }
    }

    fn gap_along(&self, other: &Self, normal: Vect) -> f64 {
        let reach =
            |it: &Self, to: Vect| it.0.iter().map(|it| it.dot(to)).fold(f64::MIN, f64::max) + it.1;
        -reach(other, -normal) - reach(self, normal)
    }

    /// Their distance, or minus their depth: the best of every direction that could give it.
    fn gap(&self, other: &Self) -> f64 {
        let sides = [self, other].into_iter().flat_map(|it| {
            it.0.iter().zip(it.0.iter().cycle().skip(1)).map(|(&from, &to)| (to - from).perp())
        });
        let corners = self.0.iter().flat_map(|&from| other.0.iter().map(move |&to| to - from));
        let directions = sides.chain(corners).filter(|it| it.length() > 1e-11).chain([Vect::X]);
        let both_ways = directions.flat_map(|it| [it.normalize(), -it.normalize()]);
        both_ways.map(|normal| self.gap_along(other, normal)).fold(f64::MIN, f64::max)
    }

    fn distance(&self, point: Vect) -> f64 {
        self.gap(&Self(vec![point], 0.0))
    }
}
