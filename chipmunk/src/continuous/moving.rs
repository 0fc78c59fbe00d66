//! The meetings of guarded bodies with other moving ones, in the order of time.
//!
//! The step looks for contacts only where the paths end. So after an impact one body of the pair
//! rides along with the other for the rest of the step, or both stay where they met.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Movers;
use super::collider::{Collider, Role};
use super::encounter::{self, Figures, IMPACT_SHARE, effective_normal, shifted};
use super::path::Path;
use super::resting::{Tracer, TracerRoom};
use super::stretch::{self, Stretch, Traveller};
use crate::data::ShapeFilter;
use crate::engine::{LastContact, MidStep, RawShape};
use crate::geometry::box_grid::BoxGrid;
use crate::geometry::swept_box::grown;
use crate::id::ShapeId;
use crate::math::{Bb, Vect, min};

/// After so many changes of its path, a body slides no more, and rides along instead.
const MAX_CHANGES: u32 = 32;
const NO_PAIR: u32 = u32::MAX;

/// Two colliders that may meet. The first is guarded.
#[derive(Clone, Copy)]
struct Pair {
    colliders: [u32; 2],
    /// The next pair of each one's body.
    next: [u32; 2],
}

#[derive(Clone, Copy)]
struct Meeting {
    time: f64,
    pair: Pair,
    /// It has lapsed if either path has changed since.
    changes: [u32; 2],
    /// Out of the second shape.
    normal: Vect,
    /// How fast they close along it.
    closing: f64,
    /// On the second shape.
    point: Vect,
    /// The overlap with which an impact is to end.
    depth: f64,
}

#[derive(Default)]
pub(super) struct Meetings {
    /// All that each collider may pass over.
    covers: Vec<Bb>,
    grid: BoxGrid,
    pairs: Vec<Pair>,
    /// For each path.
    first_pairs: Vec<u32>,
    sensor_pairs: Vec<[u32; 2]>,
    found: Vec<Meeting>,
    /// The bits of each one's time, its shapes, and its place among those found.
    queue: BinaryHeap<Reverse<(u64, [ShapeId; 2], usize)>>,
}

impl Meetings {
    /// The moving colliders of which one may cross the other, which senses that.
    pub fn sensor_pairs(&self) -> &[[u32; 2]] {
        &self.sensor_pairs
    }

    pub fn play(&mut self, step: &MidStep<'_>, movers: &mut Movers, room: &mut TracerRoom) {
        self.find_pairs(step, movers);
        self.found.clear();
        for index in 0..self.pairs.len() {
            self.schedule(step, movers, self.pairs[index], 0.0, &mut room.figures);
        }
        while let Some(Reverse((.., index))) = self.queue.pop() {
            let meeting = self.found[index];
            let paths = movers.of(meeting.pair).map(|it| it.path as usize);
            if paths.map(|path| movers.paths[path].changes) != meeting.changes {
                continue;
            }
            meeting.resolve(step, movers, room);
            for (path, changes) in paths.into_iter().zip(meeting.changes) {
                if movers.paths[path].changes != changes {
                    self.reschedule(step, movers, path, meeting.time, &mut room.figures);
                }
            }
        }
    }

    /// Each pair that matters has a guarded shape and a fast one, which may be the same. So the
    /// grid need only hold the rarer kind.
    fn find_pairs(&mut self, step: &MidStep<'_>, Movers { paths, colliders }: &Movers) {
        let Self { covers, grid, pairs, first_pairs, sensor_pairs, .. } = self;
        pairs.clear();
        sensor_pairs.clear();
        let (thinnest, guarded) =
            colliders.iter().fold((f64::INFINITY, 0), |(thinnest, count), it| {
                (min(it.inner_radius, thinnest), count + usize::from(it.is_guarded))
            });
        let is_fast = |it: &Collider| it.travel > thinnest / 4.0;
        let fast = colliders.iter().filter(|it| is_fast(it)).count();
        if fast == 0 {
            return;
        }
        let by_guard = guarded < fast;
        let is_in_grid = |it: &Collider| if by_guard { it.is_guarded } else { is_fast(it) };

        covers.clear();
        covers.extend(colliders.iter().map(|it| {
            let path = &paths[it.path as usize];
            let cover = path.cover(it.bounds);
            // A slide along a moving body may take it anywhere within its reach.
            let may_slide = it.is_guarded && step.shape(it.shape).supports().next().is_some();
            let reach = || grown(it.bounds.offset(path.start().center), it.travel);
            if may_slide { cover.merge(reach()) } else { cover }
        }));
        grid.reset(covers, guarded.min(fast));
        first_pairs.clear();
        first_pairs.resize(paths.len(), NO_PAIR);

        let numbered = || colliders.iter().zip(&*covers).zip(0_u32..);
        let [held, others] =
            [true, false].map(|side| numbered().filter(move |it| is_in_grid(it.0.0) == side));
        // Whatever this rejects, all in the grid do. Bullets seldom hit each other.
        let loosest = held.clone().map(|it| it.0.0.filter).reduce(|a, b| {
            let group = if a.group == b.group { a.group } else { 0 };
            ShapeFilter::new(group, a.categories | b.categories, a.mask | b.mask)
        });
        let mut pair_up = |grid: &BoxGrid, ((own, &cover), index): ((&Collider, &Bb), u32)| {
            if loosest.is_none_or(|filter| filter.rejects(own.filter)) {
                return;
            }
            grid.search(cover, |other_index| {
                let other = &colliders[other_index as usize];
                if own.path == other.path
                    || !(own.is_guarded || other.is_guarded)
                    || !(is_fast(own) || is_fast(other))
                    || own.filter.rejects(other.filter)
                {
                    return;
                }
                let rank = |it: &Collider| (!paths[it.path as usize].is_held_back(), it.shape);
                let (indexes, bodies) = match rank(own) < rank(other) {
                    true => ([index, other_index], [own.path as usize, other.path as usize]),
                    false => ([other_index, index], [other.path as usize, own.path as usize]),
                };
                if own.role.senses() || other.role.senses() {
                    sensor_pairs.push(indexes);
                } else if [own.role, other.role] == [Role::Solid; 2]
                    && paths[bodies[0]].is_held_back()
                {
                    let number = pairs.len() as u32;
                    let mut link = |body| std::mem::replace(&mut first_pairs[body], number);
                    let next = [link(bodies[0]), link(bodies[1])];
                    pairs.push(Pair { colliders: indexes, next });
                }
            });
        };
        for item @ ((_, &cover), index) in held {
            pair_up(grid, item);
            grid.insert(cover, index);
        }
        others.for_each(|item| pair_up(grid, item));
    }

    fn reschedule(
        &mut self,
        step: &MidStep<'_>,
        movers: &Movers,
        path: usize,
        time: f64,
        figures: &mut Figures,
    ) {
        let mut next = self.first_pairs[path];
        while let Some(&pair) = self.pairs.get(next as usize) {
            self.schedule(step, movers, pair, time, figures);
            next = pair.next[usize::from(movers.of(pair)[0].path as usize != path)];
        }
    }

    #[inline]
    fn schedule(
        &mut self,
        step: &MidStep<'_>,
        movers: &Movers,
        pair: Pair,
        time: f64,
        figures: &mut Figures,
    ) {
        let colliders = movers.of(pair);
        let paths = movers.paths_of(pair);
        if !(paths[0].is_settled && paths[1].is_settled)
            && stretch::may_touch(colliders, paths, time)
            && let Some(meeting) = Meeting::first(step, movers, pair, time, figures)
        {
            let shapes = colliders.map(|it| it.shape);
            self.queue.push(Reverse((meeting.time.abs().to_bits(), shapes, self.found.len())));
            self.found.push(meeting);
        }
    }
}

impl Movers {
    fn of(&self, pair: Pair) -> [&Collider; 2] {
        let [a, b] = pair.colliders;
        [&self.colliders[a as usize], &self.colliders[b as usize]]
    }

    fn paths_of(&self, pair: Pair) -> [&Path; 2] {
        let [a, b] = self.of(pair);
        [&self.paths[a.path as usize], &self.paths[b.path as usize]]
    }
}

impl Meeting {
    /// The first time from `time` on at which the pair needs the guard.
    fn first(
        step: &MidStep<'_>,
        movers: &Movers,
        pair: Pair,
        time: f64,
        figures: &mut Figures,
    ) -> Option<Self> {
        let (colliders @ [a, b], paths) = (movers.of(pair), movers.paths_of(pair));
        let travellers = colliders.map(|it| Traveller::moving(step, it, &movers.paths));
        let [own, other] = travellers.map(|it| it.shape);
        let thinner = if b.inner_radius < a.inner_radius { b } else { a };
        let (slop, size) = (step.slop(), (thinner.inner_radius, thinner.lever));
        let placed = |time| travellers.map(|it| (it.shape, it.transform(time)));
        let makes_contact = |pair: [(&RawShape, _); 2]| {
            step.contact_normal(pair.map(|(shape, at)| (shape.id(), at))).is_some()
        };

        let test = |stretch: &Stretch, figures: &mut Figures| {
            let thickness = figures.own.inner_radius() + figures.other.inner_radius();
            let max_depth = encounter::max_depth(slop, size, thickness - size.0);
            // A step of this length leaves the solver in no doubt about the way out.
            let harmless = size.0.max(max_depth).min(thickness / 2.0);
            if stretch.speed <= harmless
                || max_depth <= 0.0
                || !own.may_collide_with(other)
                || own.last_contact_with(other) == LastContact::Rejected
            {
                return None;
            }
            // What lies on one piece must not catch on the next.
            let is_supported = step.shape(thinner.shape).supports().next().is_some();
            let allowed = if is_supported { max_depth.max(harmless / 2.0) } else { max_depth };
            let time = stretch.entry(figures, allowed)?;

            stretch::pose(travellers, time, figures)?;
            let (depth, touch) = figures.sweep.overlap();
            // They have turned a little since the stretch began, which may have parted them.
            let mut touching = placed(time);
            touching[0].1 =
                touching[0].1.map(|at| shifted(at, touch.normal * (depth - allowed).min(0.0)));
            let normal = effective_normal(step, touching, touch.normal, figures.own.center())?;
            let [own_velocity, other_velocity] =
                paths.map(|it| it.leg(time).velocity_at(touch.point));
            let closing = (other_velocity - own_velocity).dot(normal);
            let is_left_to_the_step = closing <= 1e-9 * stretch.speed
                || (closing <= harmless && makes_contact(placed(1.0)))
                || !makes_contact(touching);
            let depth = if time == 0.0 { depth } else { max_depth * IMPACT_SHARE };
            let (changes, point) = (paths.map(|path| path.changes), touch.point);
            (!is_left_to_the_step).then_some(Self {
                time,
                pair,
                changes,
                normal,
                closing,
                point,
                depth,
            })
        };
        let paces = (size.0 / 2.0, (size.0 / 2.0).max(slop));
        stretch::find_in_stretches(travellers, time, paces, figures, test)
    }

    /// Which of the two gives way, and whether the other keeps its path. `None` if neither can.
    fn follower(&self, movers: &Movers) -> Option<(usize, bool)> {
        let (colliders, paths) = (movers.of(self.pair), movers.paths_of(self.pair));
        let speeds = [0, 1].map(|it| paths[it].leg(self.time).speed.travel(colliders[it].lever));
        // A fast guarded body must stay free to stop at something else, so it carries nothing.
        let may_lead = |it: usize| speeds[it] <= colliders[it].inner_radius;
        let (fast, slow) = if speeds[0] >= speeds[1] { (0, 1) } else { (1, 0) };
        match paths.map(|path| path.is_settled) {
            [true, true] => None,
            [true, false] => Some((1, true)),
            [false, true] => Some((0, true)),
            _ if paths[fast].mass > paths[slow].mass && may_lead(fast) => Some((slow, true)),
            _ => Some((fast, may_lead(slow))),
        }
    }

    fn resolve(&self, step: &MidStep<'_>, movers: &mut Movers, room: &mut TracerRoom) {
        let Some((side, is_led)) = self.follower(movers) else { return };
        let order = [side, 1 - side];
        let indexes = order.map(|side| self.pair.colliders[side] as usize);
        let Movers { paths, colliders } = movers;
        let [own, other] = indexes.map(|index| &colliders[index]);
        let Ok([path, leader]) = paths.get_disjoint_mut([own.path as usize, other.path as usize])
        else {
            return;
        };
        let normal = if side == 0 { self.normal } else { -self.normal };
        let [leg, leader_leg] = [&*path, &*leader].map(|it| it.leg(self.time));
        let [shape, other_shape] = [own, other].map(|it| step.shape(it.shape));

        let velocity = leg.velocity_at(self.point) - leader_leg.velocity_at(self.point);
        let is_bend = |last| encounter::is_gentle_bend(last, normal);
        let follows = matches!(shape.last_contact_with(other_shape), LastContact::Solved(it) if is_bend(it))
            || path.followed.is_some_and(is_bend)
            || own.is_guarded && encounter::leads_on_to(shape, own.inner_radius, velocity, normal);

        let end = if follows && path.changes < MAX_CHANGES {
            path.followed = Some(normal);
            let left = 1.0 - self.time;
            leg.place.advanced(leg.speed, left).shifted(normal * (self.closing * left))
        } else {
            if !is_led {
                leader.stop(self.time, leader_leg.place);
            }
            (path.is_settled, leader.is_settled) = (true, true);
            let turn = Vect::for_angle(leader.end.angle - leader_leg.place.angle);
            let point = leader.end.center + (self.point - leader_leg.place.center).rotate(turn);
            let carried = leg.place.shifted(point - self.point);

            // It does not turn with its leader, so it is put back against it.
            let figures = &mut room.figures;
            figures.own.load(shape, Some(path.transform(carried)));
            figures.other.load(other_shape, Some(leader.transform(leader.end)));
            figures.pair_up();
            let (depth, touch) = figures.sweep.overlap();
            carried.shifted(touch.normal * (depth - self.depth))
        };
        if end.travel(1.0).is_finite() {
            Tracer::new(step, &colliders[path.colliders.clone()], room)
                .redirect(path, self.time, end);
        }
    }
}
