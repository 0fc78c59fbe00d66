//! Solving contacts, an arbiter to a lane.

use std::ops::Range;

use chipmunk_sys as sys;

use super::ends::{Arms, Bodies, Ends, Inverses};
use super::make_room;
use super::schedule::{Item, Schedule};
use crate::engine::memory::prefetch::{look_ahead, prefetch};
use crate::engine::memory::{ArbiterPtr, BodyPtr, Ptr};
use crate::engine::step::tuned::lanes::{Lanes, Vects};

type Place = super::schedule::Place<sys::cpArbiter>;

/// The most batches that go through the stages of an iteration together.
const MAX_RUN: usize = 8;

/// Those with two points come first on their level, so that few batches are mixed.
impl Item for sys::cpArbiter {
    const KINDS: usize = 2;
    const KINDS_PER_BATCH: usize = 2;

    #[inline]
    fn bodies(arbiter: ArbiterPtr) -> [BodyPtr; 2] {
        arbiter.bodies()
    }

    #[inline]
    fn kind(arbiter: ArbiterPtr) -> usize {
        usize::from(arbiter.count < 2)
    }

    #[inline]
    fn prefetch(arbiter: ArbiterPtr) {
        prefetch(&arbiter.body_a);
        prefetch(&arbiter.count);
    }
}

/// How overlap is undone in this step.
#[derive(Clone, Copy)]
pub struct Overlap {
    pub slop: f64,
    /// The share of the rest that goes.
    pub share: f64,
    pub dt: f64,
}

struct Point<L> {
    arms: Arms<L>,
    normal_mass: L,
    tangent_mass: L,
    /// The speeds along the normal that restitution and overlap call for.
    bounce: L,
    parting: L,
    normal_impulse: L,
    tangent_impulse: L,
    bias_impulse: L,
}

/// What the points of an arbiter have in common.
struct Surface<L> {
    inverses: Inverses<L>,
    normal: Vects<L>,
    velocity: Vects<L>,
    friction: L,
}

struct Batch<L> {
    surface: Surface<L>,
    first: Point<L>,
}

#[derive(Clone, Copy)]
struct Traits {
    /// A bit for each lane that starts from the last step's impulses.
    warm: u8,
    /// Where its second points are, if it has any.
    second: Option<u32>,
}

/// A batch's bodies, with impulses that they have yet to get.
#[derive(Clone, Copy)]
struct Pending<L> {
    bodies: Bodies<L>,
    impulse: Vects<L>,
    /// What the bias velocity gets.
    bias_impulse: Vects<L>,
}

impl<L: Lanes> Pending<L> {
    #[inline(always)]
    fn apply(&self, Surface { inverses, .. }: &Surface<L>, arms: Arms<L>) -> Bodies<L> {
        let mut bodies = self.bodies;
        bodies.velocity.push(inverses, arms, self.impulse);
        bodies.bias.push(inverses, arms, self.bias_impulse);
        bodies
    }
}

pub struct Contacts<L: Lanes> {
    batches: Vec<Batch<L>>,
    traits: Vec<Traits>,
    /// For each batch that has second points, the lanes that have one.
    seconds: Vec<(L::Mask, Point<L>)>,
    run: [Pending<L>; MAX_RUN],
}

impl<L: Lanes> Default for Contacts<L> {
    fn default() -> Self {
        let (batches, traits, seconds) = Default::default();
        let still = Ends { linear: [Vects::zero(); 2], angular: [L::zero(); 2] };
        let bodies = Bodies { velocity: still, bias: still };
        let pending = Pending { bodies, impulse: Vects::zero(), bias_impulse: Vects::zero() };
        Self { batches, traits, seconds, run: [pending; MAX_RUN] }
    }
}

#[inline(always)]
fn prefetch_around(Place { item: arbiter, .. }: Place) {
    prefetch(&*arbiter.first_contact());
    prefetch(&arbiter.last_contact().hash);
    for body in arbiter.bodies() {
        prefetch(&body.m_inv);
        prefetch(&body.v);
        prefetch(&body.w);
    }
}

/// What C's pre-step reads of a batch's bodies and arbiters.
struct Approach<L> {
    ends: Ends<L>,
    offset: Vects<L>,
    elasticity: L,
}

impl<L: Lanes> Point<L> {
    /// Leaves its results in C's contacts too, for callbacks and for C's own solver.
    #[inline(always)]
    fn prepare(
        contact: impl Fn(usize) -> Ptr<sys::cpContact>,
        Surface { inverses, normal, .. }: &Surface<L>,
        approach: &Approach<L>,
        Overlap { slop, share, dt }: Overlap,
    ) -> Self {
        let arms = [Vects::gather(|lane| contact(lane).r1), Vects::gather(|lane| contact(lane).r2)];
        let [normal_impulse, tangent_impulse] =
            L::gather_pairs(|lane| [contact(lane).jnAcc, contact(lane).jtAcc]);
        let gap = (arms[1] - arms[0] + approach.offset).dot(*normal);
        let point = Self {
            arms,
            normal_mass: inverses.effective_mass(arms, *normal),
            tangent_mass: inverses.effective_mass(arms, normal.perp()),
            bounce: approach.ends.relative_velocity(arms).dot(*normal) * approach.elasticity,
            parting: L::splat(-share) * L::zero().min(gap + L::splat(slop)) / L::splat(dt),
            normal_impulse,
            tangent_impulse,
            bias_impulse: L::zero(),
        };
        L::scatter_pairs([point.normal_mass, point.tangent_mass], |lane, masses| {
            let mut contact = contact(lane);
            [contact.nMass, contact.tMass] = masses;
        });
        L::scatter_pairs([point.bounce, point.parting], |lane, [bounce, parting]| {
            let mut contact = contact(lane);
            (contact.bounce, contact.bias, contact.jBias) = (bounce, parting, 0.0);
        });
        point
    }

    #[inline(always)]
    fn warm_start(&self, surface: &Surface<L>, ends: &mut Ends<L>, lanes: L::Mask, scale: L) {
        let before = *ends;
        let impulse = surface.normal.combine(self.normal_impulse, self.tangent_impulse);
        ends.push(&surface.inverses, self.arms, impulse * scale);
        ends.keep(lanes, &before);
    }

    #[inline(always)]
    fn iterate(&mut self, surface: &Surface<L>, bodies: Bodies<L>, pending: &mut Pending<L>) {
        pending.bodies = bodies;
        let normal = surface.normal;
        let slip = bodies.velocity.relative_velocity(self.arms) + surface.velocity;
        let shortfall = self.parting - bodies.bias.relative_velocity(self.arms).dot(normal);

        let excess = (self.bounce + slip.dot(normal)) * self.normal_mass;
        let pressure = (self.normal_impulse - excess).max(L::zero());
        let grip = surface.friction * pressure;
        let drag =
            (self.tangent_impulse - normal.cross(slip) * self.tangent_mass).clamp(-grip, grip);
        let push = (self.bias_impulse + shortfall * self.normal_mass).max(L::zero());

        pending.impulse =
            normal.combine(pressure - self.normal_impulse, drag - self.tangent_impulse);
        pending.bias_impulse = normal * (push - self.bias_impulse);
        (self.normal_impulse, self.tangent_impulse, self.bias_impulse) = (pressure, drag, push);
    }

    #[inline(always)]
    fn store(&self, contact: impl Fn(usize) -> Ptr<sys::cpContact>) {
        L::scatter_pairs([self.normal_impulse, self.tangent_impulse], |lane, impulses| {
            let mut contact = contact(lane);
            [contact.jnAcc, contact.jtAcc] = impulses;
        });
    }
}

impl<L: Lanes> Contacts<L> {
    #[inline(always)]
    pub fn prepare(&mut self, places: &[Place], overlap: Overlap) {
        make_room(&mut self.batches, places.len() / L::WIDTH);
        self.traits.clear();
        self.seconds.clear();
        for (index, batch) in places.chunks_exact(L::WIDTH).enumerate() {
            for place in index * L::WIDTH..(index + 1) * L::WIDTH {
                look_ahead(places, place, |place| prefetch(&*place.item), prefetch_around);
            }
            let arbiter = |lane: usize| batch[lane].item;
            let (a, b) = (|lane| arbiter(lane).body_a(), |lane| arbiter(lane).body_b());
            let [elasticity, friction] = L::gather_pairs(|lane| [arbiter(lane).e, arbiter(lane).u]);
            let surface = Surface {
                inverses: Inverses {
                    mass: [L::gather(|lane| a(lane).m_inv), L::gather(|lane| b(lane).m_inv)],
                    moment: [L::gather(|lane| a(lane).i_inv), L::gather(|lane| b(lane).i_inv)],
                },
                normal: Vects::gather(|lane| arbiter(lane).n),
                velocity: Vects::gather(|lane| arbiter(lane).surface_vr),
                friction,
            };
            let approach = Approach {
                ends: Ends {
                    linear: [Vects::gather(|lane| a(lane).v), Vects::gather(|lane| b(lane).v)],
                    angular: [L::gather(|lane| a(lane).w), L::gather(|lane| b(lane).w)],
                },
                offset: Vects::gather(|lane| b(lane).p) - Vects::gather(|lane| a(lane).p),
                elasticity,
            };
            let is_warm = |lane| arbiter(lane).state != sys::CP_ARBITER_STATE_FIRST_COLLISION;
            let warm = (0..L::WIDTH).map(|lane| u8::from(is_warm(lane)) << lane).sum();
            let second = (arbiter(0).count > 1).then_some(self.seconds.len() as u32);

            let first = |lane| arbiter(lane).first_contact();
            let first = Point::prepare(first, &surface, &approach, overlap);
            if second.is_some() {
                let second = |lane| arbiter(lane).last_contact();
                let second = Point::prepare(second, &surface, &approach, overlap);
                self.seconds.push((L::mask(|lane| arbiter(lane).count > 1), second));
            }
            self.batches.push(Batch { surface, first });
            self.traits.push(Traits { warm, second });
        }
    }

    #[inline(always)]
    pub fn warm_start(
        &mut self,
        schedule: &Schedule<sys::cpArbiter>,
        motions: &mut [f64],
        scale: f64,
    ) {
        let scale = L::splat(scale);
        for cells in schedule.stagger.turns(1) {
            for index in schedule.batches_in(cells) {
                let (Batch { surface, first }, traits) =
                    (&mut self.batches[index], self.traits[index]);
                let batch = &schedule.places[index * L::WIDTH..][..L::WIDTH];
                // A callback may have changed a mass since `prepare`.
                surface.inverses = Inverses::load(motions, batch);
                let warm = L::mask(|lane| traits.warm >> lane & 1 != 0);
                let mut bodies = Bodies::load(motions, batch);
                first.warm_start(surface, &mut bodies.velocity, warm, scale);
                if let Some(second) = traits.second {
                    let (present, second) = &self.seconds[second as usize];
                    second.warm_start(surface, &mut bodies.velocity, warm & *present, scale);
                }
                bodies.store_velocities(motions, batch);
            }
        }
    }

    #[inline(always)]
    pub fn iterate(
        &mut self,
        schedule: &Schedule<sys::cpArbiter>,
        motions: &mut [f64],
        iterations: u32,
    ) {
        for cells in schedule.stagger.turns(iterations) {
            let Range { mut start, end } = schedule.batches_in(cells);
            while start < end {
                let run = start..end.min(start + MAX_RUN);
                start = run.end;
                self.iterate_run(run, &schedule.places, motions);
            }
        }
    }

    /// Takes batches that share no body through one stage after another. A processor overlaps
    /// several short chains of arithmetic far better than it does long ones.
    #[inline(always)]
    fn iterate_run(
        &mut self,
        Range { start, end }: Range<usize>,
        places: &[Place],
        motions: &mut [f64],
    ) {
        let places = places[start * L::WIDTH..end * L::WIDTH].chunks_exact(L::WIDTH);
        let (batches, run) = (&mut self.batches[start..end], &mut self.run[..end - start]);
        let traits = &self.traits[start..end];

        for ((batch, pending), places) in batches.iter_mut().zip(&mut *run).zip(places.clone()) {
            batch.first.iterate(&batch.surface, Bodies::load(motions, places), pending);
        }

        for ((batch, pending), traits) in batches.iter().zip(&mut *run).zip(traits) {
            if let Some(second) = traits.second {
                let bodies = pending.apply(&batch.surface, batch.first.arms);
                self.seconds[second as usize].1.iterate(&batch.surface, bodies, pending);
            }
        }

        for (((batch, pending), traits), places) in
            batches.iter().zip(&*run).zip(traits).zip(places)
        {
            if let Some(second) = traits.second {
                let (present, second) = &self.seconds[second as usize];
                let mut bodies = pending.apply(&batch.surface, second.arms);
                bodies.velocity.keep(*present, &pending.bodies.velocity);
                bodies.bias.keep(*present, &pending.bodies.bias);
                bodies.store(motions, places);
            } else {
                pending.apply(&batch.surface, batch.first.arms).store(motions, places);
            }
        }
    }

    #[inline(always)]
    pub fn store(&self, places: &[Place]) {
        let batches = self.batches.iter().zip(&self.traits);
        for ((Batch { first, .. }, traits), batch) in batches.zip(places.chunks_exact(L::WIDTH)) {
            // Where the last contact is also the first, the first point's result overwrites this.
            if let Some(second) = traits.second {
                self.seconds[second as usize].1.store(|lane| batch[lane].item.last_contact());
            }
            first.store(|lane| batch[lane].item.first_contact());
        }
    }
}
