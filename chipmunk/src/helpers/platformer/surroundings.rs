//! What a character touches, and what it is about to meet.

use super::figure::Figure;
use super::{Footing, Platformer};
use crate::geometry::one_way::{STEEPEST_CORNER, STEEPEST_TOP};
use crate::{Body, BodyId, BodyType, Contact, Shape, ShapeId, SpaceView, Vect};

/// The sine of the most that a wall leans, either way.
const WALL_LEAN: f64 = 0.3;
/// Two sides that close in by less than this sine are a shaft, and not a notch.
const LEAST_NOTCH: f64 = 0.05;
/// The share of its height that a character steps up, unless it is told otherwise.
const USUAL_STEP: f64 = 0.2;
/// Shares and sines below this are rounding noise.
pub const NOISE: f64 = 1e-9;

/// A surface as the plane that it lies behind.
#[derive(Clone, Copy)]
pub struct Surface {
    pub footing: Footing,
    pub body: BodyId,
    pub point: Vect,
    /// The velocity of its body there, without a conveyor's.
    pub motion: Vect,
    /// How far the character may still move into it. It is negative if it is in too deep.
    pub room: f64,
    /// Whether it is on a dynamic body, and so gives way.
    pub yields: bool,
    /// Whether the solver has a contact with it in this step.
    pub touches: bool,
}

/// The world around a character in one step.
pub struct Surroundings<'a> {
    pub space: &'a SpaceView,
    pub figure: Figure<'a>,
    pub dt: f64,
    pub up: Vect,
    pub right: Vect,
    /// The cosine of the steepest ground.
    level: f64,
    pub step_height: f64,
    one_way_type: Option<u64>,
    pub dropping: bool,
    pub contacts: Vec<Surface>,
    /// Contacts that the solver will honour although nothing is in the way, as at a seam.
    pub snags: Vec<Surface>,
    /// The move that would leave it only a skin deep in what does not give way.
    pub lift: Vect,
}

impl<'a> Surroundings<'a> {
    /// As casts alone find them, which needs no step.
    pub fn seen(character: &Platformer, body: &'a Body, dt: f64, space: &'a SpaceView) -> Self {
        let figure = Figure::new(body, character.up, space);
        Self {
            space,
            dt,
            up: character.up,
            right: character.right,
            level: character.level(),
            step_height: character.def.step_height.unwrap_or(USUAL_STEP * figure.height),
            one_way_type: character.def.one_way_type,
            dropping: body.drops_through(),
            contacts: Vec::new(),
            snags: Vec::new(),
            lift: Vect::ZERO,
            figure,
        }
    }

    /// With the contacts of the step that is running.
    pub fn felt(character: &Platformer, body: &'a Body, dt: f64, space: &'a SpaceView) -> Self {
        let mut around = Self::seen(character, body, dt, space);
        for contact in body.contacts() {
            let Some((surface, depth)) = around.touch(&contact) else { continue };
            let normal = surface.footing.normal;
            if !surface.yields {
                around.lift += normal * (depth - around.skin() - around.lift.dot(normal)).max(0.0);
            }
        }
        around
    }

    /// Files a contact. Unless it is a snag, returns its surface and depth.
    fn touch(&mut self, contact: &Contact) -> Option<(Surface, f64)> {
        let deepest = contact.points().iter().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        let (other, normal) = (contact.shapes[1], -contact.normal());
        let surface =
            Surface { touches: true, ..self.surface(other, deepest.point_b, normal, 0.0) };
        let hits = self.figure.core.cast(Vect::ZERO, normal * (-4.0 * self.skin()));
        let Some((_, hit)) = hits.into_iter().find(|hit| hit.0 == other) else {
            self.snags.push(surface);
            return None;
        };
        self.contacts.push(surface);
        // C misjudges some depths, such as a circle's in a rounded polygon.
        let gap = 4.0 * self.skin() * hit.fraction - hit.overlap;
        Some((surface, 2.0 * self.skin() - gap))
    }

    pub fn skin(&self) -> f64 {
        self.figure.skin
    }

    fn surface(&self, shape: ShapeId, point: Vect, normal: Vect, room: f64) -> Surface {
        let body = &self.space[self.space[shape].body()];
        let (motion, belt) =
            (body.velocity_at_world_point(point), self.space[shape].surface_velocity());
        let footing =
            Footing { shape, normal, velocity: motion + belt - normal * belt.dot(normal) };
        let yields = body.body_type() == BodyType::Dynamic;
        Surface { footing, body: body.id(), point, motion, room, yields, touches: false }
    }

    pub fn is_ground(&self, surface: &Surface) -> bool {
        surface.footing.normal.dot(self.up) >= self.level
    }

    /// Whether an earlier footing is on the same body as a surface, and no other conveyor.
    pub fn is_one_piece(&self, earlier: &Footing, now: &Surface) -> bool {
        let belt = self.space[now.footing.shape].surface_velocity();
        let earlier = self.space.get(earlier.shape);
        earlier.is_some_and(|shape| shape.body() == now.body && shape.surface_velocity() == belt)
    }

    /// The tangent of the steepest ground.
    pub fn steepest(&self) -> f64 {
        (1.0 - self.level * self.level).sqrt() / self.level
    }

    fn is_one_way(&self, shape: &Shape) -> bool {
        shape.one_way().is_some() || Some(shape.collision_type()) == self.one_way_type
    }

    fn is_solid(&self, surface: &Surface) -> bool {
        let shape = &self.space[surface.footing.shape];
        if !surface.touches && self.figure.is_let_through(shape) {
            return false;
        }
        if !self.is_one_way(shape) {
            return true;
        }
        let is_top = shape.one_way().map_or(self.is_ground(surface), |direction| {
            let direction = self.space[surface.body].transform().vect(direction.normalize());
            let steepest = if self.is_ground(surface) { STEEPEST_TOP } else { STEEPEST_CORNER };
            surface.footing.normal.dot(direction) >= steepest
        });
        is_top && !self.dropping
    }

    /// The surfaces that a path leads into, each with the share of the path at which it is met.
    pub fn along(&self, from: Vect, path: Vect) -> impl Iterator<Item = (f64, Surface)> {
        self.figure.core.cast(from, path).into_iter().filter_map(move |(shape, hit)| {
            let closing = -path.dot(hit.normal);
            let room = closing * hit.fraction - hit.overlap - self.skin();
            let touches = self.contacts.iter().any(|contact| contact.footing.shape == shape);
            let surface = Surface { touches, ..self.surface(shape, hit.point, hit.normal, room) };
            let is_within = hit.started_inside && !touches && self.is_one_way(&self.space[shape]);
            let is_open = is_within || !self.is_solid(&surface);
            (!is_open && closing > NOISE * path.length()).then_some((hit.fraction, surface))
        })
    }

    /// What it would come down on within `reach`, ground or not.
    pub fn below(&self, from: Vect, reach: f64) -> Option<Surface> {
        let hits = self.along(from, -self.up * (reach + 3.0 * self.skin()));
        // A crate that it leans into is not under it.
        let hits = hits.filter(|(share, surface)| *share > 0.0 || self.is_ground(surface));
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, surface)| surface)
    }

    /// How far it drops to stay on the ground after going this far.
    pub fn snap_distance(&self, travel: f64) -> f64 {
        self.step_height + travel * self.steepest().max(1.0)
    }

    /// The ground within `reach` under it.
    pub fn ground_below(&self, reach: f64) -> Option<Surface> {
        let ground = self.below(self.lift, reach).filter(|surface| self.is_ground(surface));
        ground.map(|ground| Surface { touches: false, ..ground })
    }

    /// The ground that has fallen away since its `last` footing, as behind a crest.
    pub fn ground_after(&self, last: &Footing, velocity: Vect) -> Option<Surface> {
        let walked = (velocity - last.velocity).length() * self.dt;
        // Its own platform may have turned back, while other ground has to be as near as a stair.
        let turned = 2.0 * last.velocity.length() * self.dt;
        self.ground_below(self.snap_distance(walked + turned)).filter(|ground| {
            let drop = ground.room / ground.footing.normal.dot(self.up);
            self.is_one_piece(last, ground)
                || drop <= self.snap_distance(walked) + 4.0 * self.skin()
        })
    }

    /// The ground that it touches and `holds` it: what rises most along `run`, or else the flattest.
    pub fn ground(&self, run: f64, holds: impl Fn(&Footing) -> bool) -> Option<Surface> {
        let touched = || self.contacts.iter().copied().filter(|surface| holds(&surface.footing));
        let lean = |surface: &Surface| surface.footing.normal.dot(self.right);
        let rank =
            |surface: &Surface| if run == 0.0 { lean(surface).abs() } else { lean(surface) * run };
        let grounds = touched().filter(|surface| self.is_ground(surface));
        grounds.min_by(|a, b| rank(a).total_cmp(&rank(b))).or_else(|| {
            // Wedged between two sides that are too steep, it stands as on a floor.
            let rise = |surface: &Surface| surface.footing.normal.dot(self.up);
            let flatter = |a: &Surface, b: &Surface| rise(a).total_cmp(&rise(b));
            let side = |way: f64| touched().filter(|it| lean(it) * way > 0.0).max_by(flatter);
            let (left, right) = (side(1.0)?, side(-1.0)?);
            let slope = std::cmp::max_by(left, right, flatter);
            let floor = Surface { footing: Footing { normal: self.up, ..slope.footing }, ..slope };
            (rise(&left) + rise(&right) > LEAST_NOTCH).then_some(floor)
        })
    }

    /// A wall that it touches and that does not give way, by preference one along `run`.
    pub fn wall(&self, run: f64) -> Option<Footing> {
        let firm = self.contacts.iter().filter(|surface| !surface.yields);
        let walls = firm
            .map(|wall| wall.footing)
            .filter(|wall| wall.normal.dot(self.up).abs() <= WALL_LEAN);
        let rank = |wall: &Footing| wall.normal.dot(self.right) * run;
        walls.min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    /// Whether it is sinking into a one-way platform, but so little that this would catch it again.
    pub fn is_starting_to_drop(&self) -> bool {
        let is_one_way = |shape: ShapeId| self.is_one_way(&self.space[shape]);
        let is_held =
            |surface: &Surface| self.is_ground(surface) && !is_one_way(surface.footing.shape);
        let depth = (self.figure.size / 8.0).max(8.0 * self.skin());
        let hits = self.figure.outline.cast(self.up * depth, -self.up * (depth + self.skin()));
        !self.contacts.iter().any(is_held)
            && hits.iter().any(|&(shape, hit)| is_one_way(shape) && !hit.started_inside)
    }
}
