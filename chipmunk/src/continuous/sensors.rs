//! Finding the sensors that are crossed within a step.

use super::Movers;
use super::collider::{Collider, Role};
use super::encounter::{self, Figures, IMPACT_SHARE};
use super::resting::TracerRoom;
use super::stretch::{self, Traveller};
use crate::engine::{LastContact, MidStep};
use crate::geometry::swept_box::SweptBox;
use crate::id::ShapeId;
use crate::math::Transform;

/// Two shapes that overlapped within the step, of which one senses that.
pub(crate) struct Crossing {
    time: f64,
    /// Each with its body's transform then, unless it rests.
    pub shapes: [(ShapeId, Option<Transform>); 2],
}

pub(super) fn find(
    step: &MidStep<'_>,
    Movers { paths, colliders }: &Movers,
    moving_pairs: &[[u32; 2]],
    TracerRoom { figures, search, .. }: &mut TracerRoom,
    crossings: &mut Vec<Crossing>,
) {
    for pair in moving_pairs {
        let mut pair = pair.map(|index| &colliders[index as usize]);
        pair.sort_unstable_by_key(|it| (!it.is_guarded, it.shape));
        let travellers = pair.map(|it| Traveller::moving(step, it, paths));
        crossings.extend(crossing(step, pair[0], travellers, figures));
    }
    for path in paths.iter().filter(|path| path.is_guarded && !path.is_clear) {
        for collider in &colliders[path.colliders.clone()] {
            let (own, mut time) = (Traveller::moving(step, collider, paths), 0.0);
            while time < 1.0 {
                let leg = path.leg(time);
                let shift = leg.speed.center * (leg.until - time);
                let swept = SweptBox::new(collider.bounds.offset(leg.place.center), shift);
                step.search_resting(swept, search, |other| {
                    if collider.role.senses() || Role::of(other).senses() {
                        let pair = [own, Traveller::resting(other)];
                        crossings.extend(crossing(step, collider, pair, figures));
                    }
                    1.0
                });
                time = leg.until;
            }
        }
    }
    let rank = |it: &Crossing| (it.time.abs().to_bits(), it.shapes.map(|(id, _)| id));
    crossings.sort_unstable_by_key(rank);
    crossings.dedup_by_key(|it| rank(it));
}

/// When the two first overlap, unless they are only leaving an overlap that is known.
fn crossing(
    step: &MidStep<'_>,
    guarded: &Collider,
    pair: [Traveller<'_>; 2],
    figures: &mut Figures,
) -> Option<Crossing> {
    let [own, other] = pair.map(|it| it.shape);
    let placed = |time| pair.map(|it| (it.shape.id(), it.transform(time)));
    if !own.may_collide_with(other) {
        return None;
    }
    if own.last_contact_with(other) != LastContact::None {
        stretch::pose(pair, 0.0, figures)?;
        // It ended the last step inside, or else it has crossed once and is coming back.
        if figures.sweep.overlap().0 > -step.slop() {
            return None;
        }
    }
    let (slop, size) = (step.slop(), (guarded.inner_radius, guarded.lever));
    let paces = (0.0, (size.0 / 2.0).max(slop));
    let time = stretch::find_in_stretches(pair, 0.0, paces, figures, |stretch, figures| {
        let depth = IMPACT_SHARE * encounter::max_depth(slop, size, figures.other.inner_radius());
        let time = stretch.entry(figures, depth)?;
        step.contact_normal(placed(time)).map(|_| time)
    })?;
    Some(Crossing { time, shapes: placed(time) })
}
