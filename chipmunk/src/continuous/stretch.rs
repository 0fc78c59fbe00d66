//! Following two shapes through a step, in stretches over which neither turns much.

use super::collider::Collider;
use super::encounter::Figures;
use super::path::{Leg, Path, Place};
use crate::engine::{MidStep, RawShape};
use crate::geometry::swept_box::SweptBox;
use crate::math::{Bb, Transform, Vect};

/// The stretches into which a straight leg is cut at most.
const MAX_STRETCHES: f64 = 256.0;

/// A shape and its path. One that rests has none.
#[derive(Clone, Copy)]
pub(super) struct Traveller<'a> {
    pub shape: &'a RawShape,
    path: Option<&'a Path>,
    bounds: Bb,
    lever: f64,
}

impl<'a> Traveller<'a> {
    pub fn moving(step: &'a MidStep<'_>, collider: &Collider, paths: &'a [Path]) -> Self {
        let Collider { shape, path, bounds, lever, .. } = *collider;
        Self { shape: step.shape(shape), path: Some(&paths[path as usize]), bounds, lever }
    }

    pub fn resting(shape: &'a RawShape) -> Self {
        Self { shape, path: None, bounds: shape.bb(), lever: 0.0 }
    }

    fn leg(&self, time: f64) -> Leg {
        self.path.map_or(Leg::still(Place::default()), |path| path.leg(time))
    }

    pub fn transform(&self, time: f64) -> Option<Transform> {
        self.path.map(|path| path.transform(path.leg(time).place))
    }
}

/// A time over which the first shape moves straight, as the second sees it.
pub(super) struct Stretch {
    pub time: f64,
    pub span: f64,
    /// The first shape's velocity, as the second sees it.
    pub velocity: Vect,
    /// The most that a point of one moves past the other, in a whole step at this pace.
    pub speed: f64,
}

impl Stretch {
    /// When the two figures first overlap by `depth`.
    pub fn entry(&self, Figures { sweep, .. }: &Figures, depth: f64) -> Option<f64> {
        if sweep.overlap().0 >= depth - sweep.noise() {
            return Some(self.time);
        }
        let (fraction, _) = sweep.entry_from_outside(self.velocity * self.span, depth)?;
        Some(self.time + self.span * fraction)
    }
}

/// Makes the figures those of the two at a time.
pub fn pose(pair: [Traveller<'_>; 2], time: f64, figures: &mut Figures) -> Option<()> {
    figures.own.load(pair[0].shape, pair[0].transform(time))?;
    figures.other.load(pair[1].shape, pair[1].transform(time))?;
    figures.pair_up();
    Some(())
}

/// The first result of `test` for the stretches from `time` on in which the two are near, and
/// faster than `least_speed`. A turn moves their outlines by `stride` at most in each.
pub fn find_in_stretches<T>(
    pair @ [a, b]: [Traveller<'_>; 2],
    mut time: f64,
    (least_speed, stride): (f64, f64),
    figures: &mut Figures,
    mut test: impl FnMut(&Stretch, &mut Figures) -> Option<T>,
) -> Option<T> {
    while time < 1.0 {
        let [own, other] = [a.leg(time), b.leg(time)];
        let (until, velocity) = (own.until.min(other.until), own.speed.center - other.speed.center);
        let swept = SweptBox::new(a.bounds.offset(own.place.center), velocity * (until - time));
        if let Some([enter, leave]) = swept.window(b.bounds.offset(other.place.center)) {
            let spin = own.speed.angle.abs() * a.lever + other.speed.angle.abs() * b.lever;
            let (speed, near) = (velocity.length() + spin, (until - time) * (leave - enter));
            let count = (spin * near / stride).ceil();
            let count = if count > 1.0 { count.min(MAX_STRETCHES) } else { 1.0 };
            let (first, span) = (time + (until - time) * enter, near / count);
            for index in (0..count as u32).take_while(|_| speed > least_speed) {
                let time = first + f64::from(index) * span;
                pose(pair, time, figures)?;
                if let found @ Some(_) = test(&Stretch { time, span, velocity, speed }, figures) {
                    return found;
                }
            }
        }
        time = until;
    }
    None
}

/// Whether two colliders' boxes touch from a time on. Unlike the stretches, it reads no shape.
#[inline]
pub fn may_touch([a, b]: [&Collider; 2], paths: [&Path; 2], mut time: f64) -> bool {
    while time < 1.0 {
        let (own, other) = (paths[0].leg(time), paths[1].leg(time));
        let until = own.until.min(other.until);
        let shift = (own.speed.center - other.speed.center) * (until - time);
        let swept = SweptBox::new(a.bounds.offset(own.place.center), shift);
        if swept.reaches(b.bounds.offset(other.place.center), 1.0) {
            return true;
        }
        time = until;
    }
    false
}
