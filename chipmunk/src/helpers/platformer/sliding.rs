//! How what a character touches and is about to meet bends its velocity.

use super::Footing;
use super::surroundings::{NOISE, Surface, Surroundings};
use crate::Vect;

/// The surfaces that may bend one move before the character counts as wedged.
const MAX_BENDS: usize = 8;
/// The sine below which a surface runs along the floor, and does not stand across it.
const ALONG_FLOOR: f64 = 0.1;

impl Surroundings<'_> {
    /// Whether the solver will hold it up on this ground, if it has this velocity.
    pub fn bears(&self, ground: &Surface, velocity: Vect) -> bool {
        let parting = (velocity - ground.footing.velocity).dot(ground.footing.normal);
        ground.touches && (ground.yields || parting <= self.least_speed(velocity))
    }

    /// The speed below which a part of this velocity is rounding noise.
    fn least_speed(&self, velocity: Vect) -> f64 {
        NOISE * (velocity.length() + self.skin() / self.dt)
    }

    /// The velocity, less what would press into a firm contact.
    pub fn slide(&self, velocity: Vect, ground: Option<Footing>) -> Vect {
        self.bend(velocity, ground, |_| None)
    }

    /// The velocity, less what would take it deep into anything that it `minds` in the next step.
    pub fn approach(
        &self,
        velocity: Vect,
        ground: Option<Footing>,
        minds: impl Fn(&Surface) -> bool,
    ) -> Vect {
        let velocity =
            self.snags.iter().fold(velocity, |velocity, snag| self.evade(velocity, snag));
        self.bend(velocity, ground, |velocity| {
            let ahead = self.along(self.lift, velocity * self.dt).map(|(_, surface)| {
                let room = surface.room - self.lift.dot(surface.footing.normal);
                Surface { room: room.max(0.0), ..surface }
            });
            let overrun =
                ahead.filter(|it| !it.touches && minds(it) && self.excess(velocity, it).is_some());
            let time_left =
                |it: &Surface| it.room / (it.footing.velocity - velocity).dot(it.footing.normal);
            overrun.min_by(|a, b| time_left(a).total_cmp(&time_left(b)))
        })
    }

    /// If the solver would stop it at a snag, it spends this step on getting past that.
    fn evade(&self, velocity: Vect, snag: &Surface) -> Vect {
        let Some(excess) = self.excess(velocity, snag) else { return velocity };
        let Footing { normal, .. } = snag.footing;
        let away = normal.perp() * normal.perp().dot(self.figure.center - snag.point).signum();
        let leaving = (velocity - snag.motion).dot(away);
        let is_mounting = self.is_ground(snag) && leaving < -self.least_speed(velocity);
        let dodge = if is_mounting { 0.0 } else { 3.0 * self.skin() / self.dt - leaving };
        // In a tight spot there is no room to dodge, but from just outside it can leap past.
        let retreat = if self.is_ground(snag) { 0.0 } else { 2.0 * self.skin() / self.dt };
        velocity + normal * (excess + retreat) + away * dodge.max(0.0)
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
            velocity = self.deflect(velocity, &surface, excess, ground);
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
    fn deflect(
        &self,
        velocity: Vect,
        surface: &Surface,
        excess: f64,
        ground: Option<Footing>,
    ) -> Vect {
        let normal = surface.footing.normal;
        let along = |axis: Vect| velocity + axis * (excess / axis.dot(normal));
        if self.is_ground(surface) {
            return along(self.up);
        }
        if let Some(floor) = ground
            .map(|ground| ground.normal.perp())
            .filter(|floor| floor.dot(normal).abs() > ALONG_FLOOR)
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
