//! When one convex figure, moving in a straight line, meets another.
//!
//! The moves that make two figures overlap form a rounded polygon themselves: their Minkowski
//! difference. A ray against that gives the answer in one pass, with no iteration to converge.

use super::hull::hull;
use super::plane::bounds;
use super::swept_box::grown;
use crate::math::{Bb, Transform, Vect};

/// Lengths below this share of the coordinates are rounding noise.
const NOISE: f64 = 1e-13;

/// Each item with the next, round the ring.
fn pairs<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Everything within `radius` of a point, a line or a convex polygon.
pub(crate) struct Convex {
    /// Counter-clockwise, and never empty.
    core: Vec<Vect>,
    radius: f64,
}

impl Default for Convex {
    fn default() -> Self {
        Self { core: vec![Vect::ZERO], radius: 0.0 }
    }
}

impl Convex {
    /// The core must be convex, counter-clockwise and not empty. `None` if it is not finite.
    pub fn new(core: Vec<Vect>, radius: f64) -> Option<Self> {
        core.iter().all(|point| point.is_finite()).then_some(Self { core, radius })
    }

    /// Becomes the hull of the corners, in the memory that it has. `None` unless they are finite.
    #[inline]
    pub fn set(&mut self, radius: f64, add_corners: impl FnOnce(&mut Vec<Vect>)) -> Option<()> {
        self.core.clear();
        add_corners(&mut self.core);
        self.radius = radius;
        if self.core.is_empty() || !self.core.iter().all(|point| point.is_finite()) {
            *self = Self::default();
            return None;
        }
        // A raw polygon may have slight dents, and a probe may be mirrored.
        let count = self.core.len();
        let corner = |index: usize| self.core[if index < count { index } else { index - count }];
        let bends_left =
            |at| (corner(at + 1) - corner(at)).cross(corner(at + 2) - corner(at + 1)) > 0.0;
        if count > 2 && !(0..count).all(bends_left) {
            self.core = hull(&self.core, 0.0);
        }
        Some(())
    }

    pub fn placed(&self, rigid: Transform) -> Self {
        Self { core: self.core.iter().map(|&point| rigid.point(point)).collect(), ..*self }
    }

    pub fn core(&self) -> &[Vect] {
        &self.core
    }

    pub fn radius(&self) -> f64 {
        self.radius
    }

    pub fn bb(&self) -> Bb {
        grown(bounds(&self.core), self.radius)
    }

    /// A point well inside it.
    pub fn center(&self) -> Vect {
        self.core.iter().copied().sum::<Vect>() * (1.0 / self.core.len() as f64)
    }

    /// The radius of a large disc that fits inside it.
    #[inline]
    pub fn inner_radius(&self) -> f64 {
        if self.core.len() < 3 {
            return self.radius;
        }
        let center = self.center();
        let sides = pairs(&self.core).map(|(a, b)| (b - a).normalize().cross(center - a));
        self.radius + sides.fold(f64::INFINITY, f64::min)
    }

    /// The corners of its core times `sign`, from the leftmost round to the leftmost again.
    fn tour(&self, sign: f64) -> impl Fn(usize) -> Vect {
        let place = |index: usize| (self.core[index].x * sign, self.core[index].y * sign);
        let lesser = |best, next| if place(next) < place(best) { next } else { best };
        let start = (1..self.core.len()).fold(0, lesser);
        move |step| self.core[(start + step) % self.core.len()] * sign
    }
}

/// Grows with the angle of a side, counter-clockwise from just past straight down.
fn heading(side: Vect) -> f64 {
    let slope = side.y / (side.x.abs() + side.y.abs()).max(f64::MIN_POSITIVE);
    if side.x > 0.0 { slope } else { 2.0 - slope }
}

#[derive(Clone, Copy)]
struct Corner {
    /// The move that brings a corner of the mover's core onto `on_obstacle`.
    at: Vect,
    on_obstacle: Vect,
}

/// A place on the obstacle's surface.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub point: Vect,
    /// Out of the obstacle.
    pub normal: Vect,
}

/// A figure that is about to move, and one in its way.
#[derive(Default)]
pub(crate) struct Sweep {
    /// Counter-clockwise, and empty only until it has figures.
    corners: Vec<Corner>,
    radius: f64,
    obstacle_radius: f64,
    noise: f64,
}

impl Sweep {
    pub fn new(mover: &Convex, obstacle: &Convex) -> Self {
        let mut sweep = Self::default();
        sweep.renew(mover, obstacle);
        sweep
    }

    /// Becomes that of two other figures, in the memory that it has.
    pub fn renew(&mut self, mover: &Convex, obstacle: &Convex) {
        let (own, other) = (mover.tour(-1.0), obstacle.tour(1.0));
        let (own_count, other_count) = (mover.core.len(), obstacle.core.len());
        let mut corners = std::mem::take(&mut self.corners);
        corners.clear();
        corners.reserve(own_count + other_count);
        let (mut i, mut j, mut size) = (0, 0, 0.0_f64);
        // A circle adds no sides, so it only moves the obstacle's corners.
        if own_count == 1 {
            i = 1;
        }
        while i < own_count || j < other_count {
            let (mine, theirs) = (own(i), other(j));
            corners.push(Corner { at: mine + theirs, on_obstacle: theirs });
            size = size.max(mine.length_sq()).max(theirs.length_sq());
            let own_first = || heading(own(i + 1) - mine) < heading(other(j + 1) - theirs);
            if j == other_count || (i < own_count && own_first()) { i += 1 } else { j += 1 }
        }
        let radius = mover.radius + obstacle.radius;
        let noise = NOISE * (size.sqrt() + radius);
        *self = Self { corners, radius, obstacle_radius: obstacle.radius, noise };
    }

    /// The depth below which an overlap is only touching.
    pub fn noise(&self) -> f64 {
        self.noise
    }

    /// Each side that has a length, with its outward normal.
    fn sides(&self) -> impl Iterator<Item = (Corner, Corner, Vect)> {
        (pairs(&self.corners).filter(|(a, b)| !a.at.near(b.at, self.noise) && a.at != b.at))
            .map(|(a, b)| (a, b, (b.at - a.at).rperp().normalize()))
    }

    fn touch(&self, on_core: Vect, normal: Vect) -> Touch {
        Touch { point: on_core + normal * self.obstacle_radius, normal }
    }

    /// How deep the two overlap before the move, or minus their distance, and where.
    pub fn overlap(&self) -> (f64, Touch) {
        // Of the places on the core's outline, the nearest faces the origin if that is outside.
        let Corner { at, on_obstacle } = self.corners[0];
        let away = |at: Vect, or: Vect| if at.length() > self.noise { -at.normalize() } else { or };
        let mut nearest = (f64::INFINITY, self.touch(on_obstacle, away(at, Vect::new(1.0, 0.0))));
        let mut shallowest = (f64::INFINITY, nearest.1);
        let mut bb = Bb::for_circle(at, 0.0);
        for (a, b, normal) in self.sides() {
            let share = -a.at.dot(b.at - a.at) / a.at.dist_sq(b.at);
            let on_side = share.clamp(0.0, 1.0);
            let (closest, inward) = (a.at.lerp(b.at, on_side), a.at.dot(normal));
            let on_core = a.on_obstacle.lerp(b.on_obstacle, on_side);
            if inward < shallowest.0 + self.noise
                && (inward < shallowest.0 - self.noise || on_side == share)
            {
                shallowest = (inward, self.touch(on_core, normal));
            }
            if closest.length() < nearest.0 {
                let facing = if inward > self.noise { -normal } else { normal };
                let normal = if on_side == share { facing } else { away(closest, facing) };
                nearest = (closest.length(), self.touch(on_core, normal));
            }
            bb = bb.expand(b.at);
        }
        if nearest.0 == f64::INFINITY {
            (self.radius - at.length(), nearest.1)
        } else if shallowest.0 > -self.noise && bb.clamp_vect(Vect::ZERO).length() <= self.noise {
            (self.radius + shallowest.0, shallowest.1)
        } else {
            (self.radius - nearest.0, nearest.1)
        }
    }

    /// The share of `translation` after which the two overlap by `depth` and it is about to grow.
    pub fn entry(&self, translation: Vect, depth: f64) -> Option<(f64, Touch)> {
        let (length, direction) = (translation.length(), translation.normalize());
        let margin = self.radius - depth;
        let (overlap, touch) = self.overlap();
        if overlap >= depth - self.noise {
            let deepens = translation.dot(touch.normal) < -(self.noise + NOISE * length);
            return (deepens && !self.grazes(direction, margin.max(0.0))).then_some((0.0, touch));
        }
        self.entry_from_outside(translation, depth)
    }

    /// As [`entry`](Self::entry), for two that overlap by less than `depth` before the move.
    pub fn entry_from_outside(&self, translation: Vect, depth: f64) -> Option<(f64, Touch)> {
        let (length, direction) = (translation.length(), translation.normalize());
        let margin = self.radius - depth;
        if length == 0.0 || self.grazes(direction, margin) {
            return None;
        }
        let (distance, touch) = if margin < 0.0 {
            self.enter_shrunk(direction, margin)
        } else {
            self.enter_grown(direction, margin)
        }?;
        (0.0..=length).contains(&distance).then(|| (distance / length, touch))
    }

    /// Whether the line of the move passes the core, grown by `margin`, or only brushes it.
    fn grazes(&self, direction: Vect, margin: f64) -> bool {
        let beside = |side: f64| {
            self.corners
                .iter()
                .all(|corner| side * direction.cross(corner.at) >= margin - self.noise)
        };
        beside(1.0) || beside(-1.0)
    }

    /// Where the line of the move enters the core, grown by `margin`.
    fn enter_grown(&self, direction: Vect, margin: f64) -> Option<(f64, Touch)> {
        let facing = self.sides().filter(|(_, _, normal)| normal.dot(direction) < 0.0);
        let on_sides = facing.filter_map(|(a, b, normal)| {
            let [from, to] = [a.at, b.at].map(|at| direction.cross(at + normal * margin));
            (from >= -self.noise && to <= self.noise && from > to).then(|| {
                let share = (from / (from - to)).clamp(0.0, 1.0);
                let distance = (a.at + (b.at - a.at) * share + normal * margin).dot(direction);
                (distance, self.touch(a.on_obstacle.lerp(b.on_obstacle, share), normal))
            })
        });
        let on_corners = self.corners.iter().filter_map(|corner| {
            let aside = direction.cross(corner.at);
            (aside.abs() < margin).then(|| {
                let before = ((margin - aside) * (margin + aside)).sqrt();
                let normal = -(direction * before + direction.perp() * aside).normalize();
                (corner.at.dot(direction) - before, self.touch(corner.on_obstacle, normal))
            })
        });
        on_sides.chain(on_corners).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Where the line of the move enters the core, with each side moved in by minus `margin`.
    fn enter_shrunk(&self, direction: Vect, margin: f64) -> Option<(f64, Touch)> {
        let (mut entry, mut exit) = (None::<(f64, Touch)>, f64::INFINITY);
        for (a, _, normal) in self.sides() {
            let (room, outward) = (a.at.dot(normal) + margin, direction.dot(normal));
            if outward > 0.0 {
                exit = exit.min(room / outward);
            } else if outward == 0.0 && room < 0.0 {
                return None;
            } else if outward < 0.0 && entry.is_none_or(|(distance, _)| room / outward > distance) {
                entry = Some((room / outward, self.touch(a.on_obstacle, normal)));
            }
        }
        entry.filter(|&(distance, _)| distance < exit)
    }
}
