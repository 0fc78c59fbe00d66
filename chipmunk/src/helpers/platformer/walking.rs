//! A character's way over the ground in one step: along slopes, and up and down stairs.
//!
//! The way may turn several corners. Only its end counts, since a step moves the body straight there.

use super::surroundings::{Surface, Surroundings};
use crate::{ShapeId, Vect};

/// The slopes and stairs that it may take in one step.
const MAX_LEGS: usize = 8;
/// The places at which it looks for ground beyond an edge that is too steep to stand on.
const FOOTHOLDS: u8 = 8;

/// A way that is being found. Places are offsets from the body, and the ground counts as still.
pub struct Walk<'a> {
    around: &'a Surroundings<'a>,
    /// Level, and of length one.
    heading: Vect,
    /// The crates that it pushes, which the solver deals with.
    pushed: Vec<ShapeId>,
    /// The height of the ground that it has last stood on, from which a stair is measured.
    floor: f64,
    pub end: Vect,
    pub has_stepped_up: bool,
}

impl<'a> Walk<'a> {
    /// Goes `distance` to the right, measured level, or until something is in the way.
    pub fn new(around: &'a Surroundings<'a>, ground: &Surface, distance: f64) -> Self {
        let heading = around.right * distance.signum();
        let (pushed, floor) = (Vec::new(), ground.point.dot(around.up));
        let mut walk =
            Self { around, heading, pushed, floor, end: Vect::ZERO, has_stepped_up: false };
        walk.end = walk.advance(Vect::ZERO, around.lift).0;
        walk.end = walk.down_onto(walk.end, ground);
        let start = walk.end;
        walk.go(ground, distance.abs());
        let risen = (walk.end - start).dot(around.up).max(0.0);
        walk.come_down(risen + around.snap_distance(distance.abs()), distance != 0.0);
        walk
    }

    /// Whether it gets past the side of something that the solver would stop it at.
    pub fn leads_past(&self, contact: &Surface) -> bool {
        let inward = -self.end.dot(contact.footing.normal);
        let is_past = if self.has_stepped_up {
            inward > 0.0
        } else {
            inward > 2.0 * self.around.skin() && !contact.yields
        };
        is_past && !self.around.is_ground(contact)
    }

    fn go(&mut self, ground: &Surface, distance: f64) {
        let (up, goal) = (self.around.up, self.end.dot(self.heading) + distance);
        // It sets out level unless the ground falls, since a slope that it is on may end just here.
        let mut rise = self.rise_of(ground).min(0.0);
        for _ in 0..MAX_LEGS {
            let left = goal - self.end.dot(self.heading);
            if left <= 0.0 {
                return;
            }
            let met;
            (self.end, met) = self.advance(self.end, (self.heading + up * rise) * left);
            let Some(met) = met else { return };
            if self.around.is_ground(&met) {
                (rise, self.floor) = (self.rise_of(&met), met.point.dot(up));
            } else if self.step_up() {
                rise = 0.0;
            } else if met.yields && met.touches {
                self.pushed.push(met.footing.shape);
            } else {
                return;
            }
        }
    }

    fn rise_of(&self, ground: &Surface) -> f64 {
        -ground.footing.normal.dot(self.heading) / ground.footing.normal.dot(self.around.up)
    }

    fn down_onto(&self, from: Vect, ground: &Surface) -> Vect {
        from - self.around.up * (ground.room / ground.footing.normal.dot(self.around.up))
    }

    /// Where a straight move ends, and at what.
    fn advance(&self, from: Vect, path: Vect) -> (Vect, Option<Surface>) {
        if path == Vect::ZERO {
            return (from, None);
        }
        let beyond = path.normalize() * (2.0 * self.around.skin());
        let met = self.around.along(from, path + beyond).map(|(_, surface)| surface);
        let met = met.filter(|surface| !self.pushed.contains(&surface.footing.shape));
        let stops = met.map(|it| ((it.room / -path.dot(it.footing.normal)).max(0.0), it));
        match stops.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((share, surface)) if share < 1.0 => (from + path * share, Some(surface)),
            _ => (from + path, None),
        }
    }

    /// Gets on top of what is in the way, if that is low enough.
    fn step_up(&mut self) -> bool {
        let Surroundings { up, step_height, .. } = *self.around;
        let reach = step_height + 2.0 * self.around.skin();
        let under = self.around.below(self.end, reach).filter(|it| self.around.is_ground(it));
        let highest = under.map_or(self.floor, |it| it.point.dot(up).max(self.floor)) + reach;
        let raised = self.advance(self.end, up * reach).0;
        let top = self.footholds(raised, 2.0 * reach).find(|(_, it)| it.point.dot(up) <= highest);
        let Some((place, top)) = top else { return false };
        (self.end, self.floor, self.has_stepped_up) = (place, top.point.dot(up), true);
        true
    }

    /// The ground a little further on, nearest first. A stair's edge is often too steep to stand
    /// on, because it is rounded or the character is, and is crossed in one stride.
    fn footholds(&self, from: Vect, reach: f64) -> impl Iterator<Item = (Vect, Surface)> {
        let least = 3.0 * self.around.skin();
        let span = self.around.step_height / self.around.steepest().max(0.5);
        let free = (self.advance(from, self.heading * (least + span)).0 - from).dot(self.heading);
        let spacing = span / f64::from(FOOTHOLDS);
        let strides = (0..=FOOTHOLDS).map(move |index| least + spacing * f64::from(index));
        let strides = strides.take_while(move |stride| free >= least && stride - spacing < free);
        strides.filter_map(move |stride| {
            let above = from + self.heading * stride.min(free);
            let ground = self.around.below(above, reach).filter(|it| self.around.is_ground(it))?;
            Some((self.down_onto(above, &ground), ground))
        })
    }

    fn come_down(&mut self, reach: f64, is_moving: bool) {
        let Some(under) = self.around.below(self.end, reach) else { return };
        if self.around.is_ground(&under) {
            self.end = self.down_onto(self.end, &under);
        } else if is_moving {
            let foothold = self.footholds(self.end, reach).next();
            match foothold {
                Some((place, _)) => self.end = place,
                // Going on along the slope of one edge, it has come over the next.
                None if under.footing.normal.dot(self.heading) < 0.0 => _ = self.step_up(),
                None => {}
            }
        }
    }
}
