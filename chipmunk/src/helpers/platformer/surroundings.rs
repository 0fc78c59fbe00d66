//! What a character touches and is about to meet, and how that bends its velocity.

use super::{Footing, Platformer};
use crate::limits::MAX_EXTENT;
use crate::{Body, BodyType, CastHit, Contact, Probe, ShapeId, SpaceView, Transform, Vect};

/// The sine of the most that a wall leans, either way.
const WALL_LEAN: f64 = 0.3;
/// The surfaces that may bend one move before the character counts as wedged.
const MAX_BENDS: usize = 8;
/// Shares and sines below this are rounding noise.
const NOISE: f64 = 1e-9;

/// Whether a shape can be cast along a path.
pub fn is_in_reach(path: Vect) -> bool {
    path.x.abs() <= MAX_EXTENT && path.y.abs() <= MAX_EXTENT
}

/// A surface as the plane that it lies behind.
#[derive(Clone, Copy)]
pub struct Surface {
    pub footing: Footing,
    /// How far the character may still move into it.
    pub room: f64,
    /// Whether it is on a dynamic body, and so gives way.
    pub yields: bool,
}

/// The world around a character in one step.
pub struct Surroundings<'a> {
    space: &'a SpaceView,
    body: &'a Body,
    dt: f64,
    up: Vect,
    right: Vect,
    /// The cosine of the steepest ground.
    level: f64,
    one_way_type: Option<u64>,
    dropping: bool,
    contacts: Vec<Surface>,
    /// A contact that the solver will honour although nothing is in the way, as at a seam.
    snag: Option<Surface>,
    /// Its solid shapes, lifted out of what they touch so that casts glide over seams.
    probes: Vec<Probe>,
    lift: Vect,
}

impl<'a> Surroundings<'a> {
    pub fn new(character: &Platformer, body: &'a Body, dt: f64, space: &'a SpaceView) -> Self {
        let mut around = Self {
            space,
            body,
            dt,
            up: character.up,
            right: character.right,
            level: character.level(),
            one_way_type: character.def.one_way_type,
            dropping: character.dropping.is_some(),
            contacts: Vec::new(),
            snag: None,
            probes: Vec::new(),
            lift: Vect::ZERO,
        };
        body.contacts().for_each(|contact| around.touch(&contact));
        let lifted = Transform::translate(around.lift) * body.transform();
        for shape in body.shapes().map(|shape| &space[shape]).filter(|shape| !shape.is_sensor()) {
            let mut probe = shape.to_probe();
            around.probes.extend(probe.set_transform(lifted).is_ok().then_some(probe));
        }
        around
    }

    fn touch(&mut self, contact: &Contact) {
        let ([own, other], Some(first)) = (contact.shapes, contact.points().first()) else {
            return;
        };
        let mut depth = contact.points().iter().map(|point| -point.distance).fold(0.0, f64::max);
        let mut surface = self.surface(other, first.point_b, -contact.normal(), 0.0);
        if depth > self.max_depth() {
            // C takes a round shape that is exactly in line with a side or an end to be deep
            // inside it, so get a second opinion.
            let probe = self.space[own].to_probe();
            let found = self.cast(&probe, Vect::ZERO).find(|hit| hit.0 == other);
            if let Some((_, hit)) = found.filter(|(_, hit)| hit.overlap < depth / 2.0) {
                (depth, self.snag) = (hit.overlap, Some(surface));
                surface = self.surface(other, hit.point, hit.normal, NOISE * self.skin());
            }
        }
        let normal = surface.footing.normal;
        if !surface.yields && !self.is_ground(normal) && self.clears(own, &surface.footing) {
            self.snag = Some(surface);
            return;
        }
        self.lift += normal * (depth + self.skin() / 8.0 - self.lift.dot(normal)).max(0.0);
        self.contacts.push(surface);
    }

    /// Whether a shape of its own would pass over what it touches, if it were not sunk in at all.
    fn clears(&self, own: ShapeId, Footing { shape, normal, .. }: &Footing) -> bool {
        let mut probe = self.space[own].to_probe();
        let raised = Transform::translate(self.up * self.max_depth()) * probe.transform();
        probe.set_transform(raised).is_ok()
            && self.cast(&probe, -*normal * self.max_depth()).all(|hit| hit.0 != *shape)
    }

    /// What a probe meets on a path: nothing, if that has overflowed.
    fn cast(&self, probe: &Probe, path: Vect) -> impl Iterator<Item = (ShapeId, CastHit)> {
        is_in_reach(path).then(|| self.space.shape_cast(probe, path)).into_iter().flatten()
    }

    /// The deepest that it should ever be.
    fn max_depth(&self) -> f64 {
        4.0 * self.skin()
    }

    /// How deep it enters a surface: enough for a contact, too little to be pushed out.
    fn skin(&self) -> f64 {
        (self.space.collision_slop() / 2.0).max(1e-6)
    }

    fn surface(&self, shape: ShapeId, point: Vect, normal: Vect, room: f64) -> Surface {
        let body = &self.space[self.space[shape].body()];
        let belt = self.space[shape].surface_velocity();
        let velocity = body.velocity_at_world_point(point) + belt - normal * belt.dot(normal);
        let yields = body.body_type() == BodyType::Dynamic;
        Surface { footing: Footing { shape, normal, velocity }, room, yields }
    }

    fn is_ground(&self, normal: Vect) -> bool {
        normal.dot(self.up) >= self.level
    }

    /// The ground that it touches and `holds` it: what rises most along `run`, or else the flattest.
    pub fn ground(&self, run: f64, holds: impl Fn(&Footing) -> bool) -> Option<Surface> {
        let touched = || self.contacts.iter().copied().filter(|surface| holds(&surface.footing));
        let lean = |surface: &Surface| surface.footing.normal.dot(self.right);
        let rank =
            |surface: &Surface| if run == 0.0 { lean(surface).abs() } else { lean(surface) * run };
        let grounds = touched().filter(|surface| self.is_ground(surface.footing.normal));
        grounds.min_by(|a, b| rank(a).total_cmp(&rank(b))).or_else(|| {
            // Between two slopes that are too steep, it stands as on a floor.
            let slopes =
                || touched().filter(|surface| surface.footing.normal.dot(self.up) > WALL_LEAN);
            slopes().find(|slope| lean(slope) < 0.0)?;
            let slope = slopes().find(|slope| lean(slope) > 0.0)?;
            Some(Surface { footing: Footing { normal: self.up, ..slope.footing }, ..slope })
        })
    }

    /// The ground that has fallen away in a step at this speed, as behind a crest.
    pub fn ground_below(&self, speed: f64) -> Option<Surface> {
        let steepest = (1.0 - self.level * self.level).sqrt() / self.level;
        let reach = 2.0 * (speed * self.dt * steepest.max(1.0) + self.skin());
        let drop = |surface: &Surface| surface.room / surface.footing.normal.dot(self.up);
        let nearest = self.ahead(-self.up * reach).min_by(|a, b| drop(a).total_cmp(&drop(b)));
        nearest.filter(|surface| self.is_ground(surface.footing.normal))
    }

    /// Whether the solver will hold it up on this ground, if it has this velocity.
    pub fn bears(&self, ground: &Surface, velocity: Vect) -> bool {
        let parting = (velocity - ground.footing.velocity).dot(ground.footing.normal);
        ground.room == 0.0 && (ground.yields || parting <= self.least_speed(velocity))
    }

    /// The speed below which a part of this velocity is rounding noise.
    fn least_speed(&self, velocity: Vect) -> f64 {
        NOISE * (velocity.length() + self.skin() / self.dt)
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

    /// The surfaces on a path that it has no contact with yet.
    fn ahead(&self, path: Vect) -> impl Iterator<Item = Surface> {
        let hits = self.probes.iter().flat_map(move |probe| self.cast(probe, path));
        hits.filter_map(move |(id, hit)| {
            let shape = &self.space[id];
            let gap = -(path * hit.fraction + self.lift).dot(hit.normal) - hit.overlap;
            let known = self.contacts.iter().any(|contact| contact.footing.shape == id);
            // An overlap without a contact is one that a handler has rejected.
            let rejected = hit.started_inside && gap < 0.0;
            let one_way = Some(shape.collision_type()) == self.one_way_type;
            let open = one_way && (self.dropping || !self.is_ground(hit.normal));
            (!known && !rejected && !open && shape.body() != self.body.id())
                .then(|| self.surface(id, hit.point, hit.normal, (gap + self.skin()).max(0.0)))
        })
    }

    /// The velocity, less what would press into a firm contact.
    pub fn slide(&self, velocity: Vect, ground: Option<Footing>) -> Vect {
        self.bend(velocity, ground, |_| None)
    }

    /// The velocity, less what would take it deep into anything in the next step.
    pub fn approach(&self, mut velocity: Vect, ground: Option<Footing>) -> Vect {
        if let Some(snag) = self.snag
            && let Some(excess) = self.excess(velocity, &snag)
        {
            // The solver would stop it here, so it spends this step on getting over.
            let stopped = self.deflect(velocity, snag.footing.normal, excess, ground);
            velocity = stopped + self.up * (self.max_depth() / self.dt);
        }
        self.bend(velocity, ground, |velocity| {
            let overrun =
                self.ahead(velocity * self.dt).filter(|it| self.excess(velocity, it).is_some());
            let time_left =
                |it: &Surface| it.room / (it.footing.velocity - velocity).dot(it.footing.normal);
            overrun.min_by(|a, b| time_left(a).total_cmp(&time_left(b)))
        })
    }

    /// By how much a velocity is too fast towards a surface.
    fn excess(&self, velocity: Vect, Surface { footing, room, .. }: &Surface) -> Option<f64> {
        let excess = (footing.velocity - velocity).dot(footing.normal) - room / self.dt;
        (excess > self.least_speed(velocity)).then_some(excess)
    }

    fn bend(
        &self,
        mut velocity: Vect,
        ground: Option<Footing>,
        first_ahead: impl Fn(Vect) -> Option<Surface>,
    ) -> Vect {
        let mut last = None;
        for _ in 0..MAX_BENDS {
            let mut firm = self.contacts.iter().copied().filter(|contact| !contact.yields);
            let pressed = firm.find(|contact| self.excess(velocity, contact).is_some());
            let Some(surface) = pressed.or_else(|| first_ahead(velocity)) else { return velocity };
            let excess = self.excess(velocity, &surface).unwrap_or(0.0);
            velocity = self.deflect(velocity, surface.footing.normal, excess, ground);
            if let Some(last) = last.replace(surface) {
                velocity = self.wedge(velocity, &surface, &last).unwrap_or(velocity);
            }
        }
        Vect::ZERO
    }

    /// If sliding along one surface runs into the other: the velocity that ends in their crease.
    fn wedge(&self, velocity: Vect, along: &Surface, other: &Surface) -> Option<Vect> {
        let tangent = along.footing.normal.perp();
        let change = self.excess(velocity, other)? / tangent.dot(other.footing.normal);
        let wedged = velocity + tangent * change;
        (wedged.length_sq() <= velocity.length_sq()).then_some(wedged)
    }

    /// Adds `excess` along a normal, without sliding down ground or running up what is too steep.
    fn deflect(&self, velocity: Vect, normal: Vect, excess: f64, ground: Option<Footing>) -> Vect {
        let along = |axis: Vect| velocity + axis * (excess / axis.dot(normal));
        if self.is_ground(normal) {
            return along(self.up);
        }
        if let Some(floor) = ground
            .map(|ground| ground.normal.perp())
            .filter(|floor| floor.dot(normal).abs() > NOISE.sqrt())
        {
            return along(floor);
        }
        let slid = along(normal);
        let climb = slid.dot(self.up) - velocity.dot(self.up).max(0.0);
        if climb > 0.0 && normal.dot(self.up) > 0.0 {
            return slid - normal.perp() * (climb / normal.perp().dot(self.up));
        }
        slid
    }
}
