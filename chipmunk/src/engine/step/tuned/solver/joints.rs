//! Solving joints, one to a lane. The ten kinds come down to five sorts of equation.

use chipmunk_sys as sys;

use super::ends::{Arms, Bodies, Ends, Inverses};
use super::make_room;
use super::schedule::Item;
use crate::engine::joints::JointKind;
use crate::engine::memory::prefetch::prefetch;
use crate::engine::memory::{BodyPtr, ConstraintPtr};
use crate::engine::step::tuned::lanes::{Lanes, Vects};
use crate::math;

type Place = super::schedule::Place<sys::cpConstraint>;

impl Item for sys::cpConstraint {
    const KINDS: usize = JointKind::SimpleMotor as usize + 1;
    const KINDS_PER_BATCH: usize = 1;

    #[inline]
    fn bodies(joint: ConstraintPtr) -> [BodyPtr; 2] {
        joint.bodies()
    }

    #[inline]
    fn kind(joint: ConstraintPtr) -> usize {
        joint.kind() as usize
    }

    #[inline]
    fn prefetch(joint: ConstraintPtr) {
        prefetch(&joint.extra().kind);
        prefetch(&joint.b);
    }
}

/// Pivot and groove: two points move as one.
struct Hinge<L> {
    arms: Arms<L>,
    mass_rows: [Vects<L>; 2],
    target: Vects<L>,
    max_impulse: L,
    /// The normal of a groove, and the end at which the point is: 1, -1, or 0 for neither.
    groove: Option<(Vects<L>, L)>,
}

/// Pin and slide: two points keep their distance.
struct Rod<L: Lanes> {
    arms: Arms<L>,
    axis: Vects<L>,
    mass: L,
    target: L,
    range: [L; 2],
    taut: L::Mask,
}

/// Limit, ratchet, gear and motor: two bodies turn at related rates.
struct Axle<L: Lanes> {
    moment: L,
    target: L,
    range: [L; 2],
    engaged: L::Mask,
    /// A gear's ratio and its inverse.
    gear: Option<[L; 2]>,
    /// A ratchet's step, in units of which its range is given.
    ratchet: Option<L>,
}

/// What a spring does besides the push of its pre-step.
struct Damper<L> {
    mass: L,
    share: L,
    target: L,
}

impl<L: Lanes> Damper<L> {
    #[inline(always)]
    fn impulse(&mut self, speed: L) -> L {
        let change = (self.target - speed) * self.share;
        self.target = speed + change;
        change * self.mass
    }
}

enum Equation<L: Lanes> {
    Hinge(Hinge<L>),
    Rod(Rod<L>),
    Axle(Axle<L>),
    Spring(Damper<L>, Arms<L>, Vects<L>),
    RotarySpring(Damper<L>),
}

struct Batch<L: Lanes> {
    inverses: Inverses<L>,
    /// The total so far. Only a hinge uses `y`.
    impulse: Vects<L>,
    equation: Equation<L>,
}

impl<L: Lanes> Axle<L> {
    #[inline(always)]
    fn turn(&self, ends: &mut Ends<L>, Inverses { moment, .. }: &Inverses<L>, impulse: L) {
        let on_a = impulse * moment[0];
        let on_a = if let Some([_, inverse]) = self.gear { on_a * inverse } else { on_a };
        ends.angular = [ends.angular[0] - on_a, ends.angular[1] + impulse * moment[1]];
    }

    #[inline(always)]
    fn total(&self, [a, b]: [L; 2], so_far: L) -> L {
        let wanted = match self.gear {
            Some([ratio, _]) => so_far + (self.target - (b * ratio - a)) * self.moment,
            None => so_far - (self.target + (b - a)) * self.moment,
        };
        let [low, high] = self.range;
        match self.ratchet {
            Some(step) => (wanted * step).clamp(low, high) / step,
            None => wanted.clamp(low, high),
        }
    }
}

impl<L: Lanes> Hinge<L> {
    #[inline(always)]
    fn total(&self, ends: &Ends<L>, so_far: Vects<L>) -> Vects<L> {
        let error = self.target - ends.relative_velocity(self.arms);
        let [upper, lower] = self.mass_rows;
        let mut wanted = so_far + Vects { x: error.dot(upper), y: error.dot(lower) };
        if let Some((normal, end)) = self.groove {
            let held_by_end = L::zero().lt(end * wanted.cross(normal));
            let sideways = normal * (wanted.dot(normal) / normal.dot(normal));
            wanted = Vects::select(held_by_end, wanted, sideways);
        }
        wanted.clamp(self.max_impulse)
    }
}

impl<L: Lanes> Batch<L> {
    /// Reads what the pre-step has left in a batch of joints of one kind.
    #[inline(always)]
    fn load(batch: &[Place], motions: &[f64], dt: f64) -> Self {
        macro_rules! numbers {
            ($c:ident.$field:ident) => {
                L::gather(|lane| batch[lane].item.fields::<sys::$c>().$field)
            };
        }
        macro_rules! vects {
            ($c:ident.$field:ident) => {
                Vects::gather(|lane| batch[lane].item.fields::<sys::$c>().$field)
            };
        }
        let (zero, all) = (L::zero(), L::mask(|_| true));
        let most = L::gather(|lane| batch[lane].item.maxForce) * L::splat(dt);
        let either_way = [-most, most];

        macro_rules! hinge {
            ($c:ident, $groove:expr) => {{
                let mass = |lane: usize| batch[lane].item.fields::<sys::$c>().k;
                let hinge = Hinge {
                    arms: [vects!($c.r1), vects!($c.r2)],
                    mass_rows: [
                        Vects::gather(|lane| sys::cpVect { x: mass(lane).a, y: mass(lane).b }),
                        Vects::gather(|lane| sys::cpVect { x: mass(lane).c, y: mass(lane).d }),
                    ],
                    target: vects!($c.bias),
                    max_impulse: most,
                    groove: $groove,
                };
                (Equation::Hinge(hinge), vects!($c.jAcc))
            }};
        }
        macro_rules! rod {
            ($c:ident, $range:expr, $taut:expr) => {{
                let rod = Rod {
                    arms: [vects!($c.r1), vects!($c.r2)],
                    axis: vects!($c.n),
                    mass: numbers!($c.nMass),
                    target: numbers!($c.bias),
                    range: $range,
                    taut: $taut,
                };
                (Equation::Rod(rod), Vects { x: numbers!($c.jnAcc), y: zero })
            }};
        }
        macro_rules! axle {
            ($c:ident.$target:ident $(, $field:ident: $value:expr)*) => {{
                #[allow(unused_mut, reason = "a motor is the plain case")]
                let mut axle = Axle {
                    moment: numbers!($c.iSum),
                    target: numbers!($c.$target),
                    range: either_way,
                    engaged: all,
                    gear: None,
                    ratchet: None,
                };
                $(axle.$field = $value;)*
                (Equation::Axle(axle), Vects { x: numbers!($c.jAcc), y: zero })
            }};
        }

        let (equation, impulse) = match batch[0].item.kind() {
            JointKind::Pivot => hinge!(cpPivotJoint, None),
            JointKind::Groove => {
                hinge!(
                    cpGrooveJoint,
                    Some((vects!(cpGrooveJoint.grv_tn), numbers!(cpGrooveJoint.clamp)))
                )
            }
            JointKind::Pin => rod!(cpPinJoint, either_way, all),
            JointKind::Slide => {
                let axis: Vects<L> = vects!(cpSlideJoint.n);
                rod!(cpSlideJoint, [-most, zero], !(axis.x.eq(zero) & axis.y.eq(zero)))
            }
            JointKind::SimpleMotor => axle!(cpSimpleMotor.rate),
            JointKind::Gear => {
                let gear = [numbers!(cpGearJoint.ratio), numbers!(cpGearJoint.ratio_inv)];
                axle!(cpGearJoint.bias, gear: Some(gear))
            }
            JointKind::RotaryLimit => {
                let error = numbers!(cpRotaryLimitJoint.bias);
                let below = error.lt(zero);
                let range = [L::select(below, zero, -most), L::select(below, most, zero)];
                axle!(cpRotaryLimitJoint.bias, range: range, engaged: !error.eq(zero))
            }
            JointKind::Ratchet => {
                let step = |lane: usize| batch[lane].item.fields::<sys::cpRatchetJoint>().ratchet;
                let range = [zero, most * L::gather(|lane| math::abs(step(lane)))];
                let engaged = !numbers!(cpRatchetJoint.bias).eq(zero);
                axle!(cpRatchetJoint.bias, range: range, engaged: engaged, ratchet: Some(L::gather(step)))
            }
            JointKind::DampedSpring => {
                let (mass, share) =
                    (numbers!(cpDampedSpring.nMass), numbers!(cpDampedSpring.v_coef));
                let arms = [vects!(cpDampedSpring.r1), vects!(cpDampedSpring.r2)];
                (
                    Equation::Spring(
                        Damper { mass, share, target: zero },
                        arms,
                        vects!(cpDampedSpring.n),
                    ),
                    Vects { x: numbers!(cpDampedSpring.jAcc), y: zero },
                )
            }
            JointKind::DampedRotarySpring => {
                let mass = numbers!(cpDampedRotarySpring.iSum);
                let share = numbers!(cpDampedRotarySpring.w_coef);
                (
                    Equation::RotarySpring(Damper { mass, share, target: zero }),
                    Vects { x: numbers!(cpDampedRotarySpring.jAcc), y: zero },
                )
            }
        };
        Self { inverses: Inverses::load(motions, batch), impulse, equation }
    }

    #[inline(always)]
    fn warm_start(&self, ends: &mut Ends<L>, scale: L) {
        let (inverses, impulse) = (&self.inverses, self.impulse * scale);
        match &self.equation {
            Equation::Hinge(hinge) => ends.push(inverses, hinge.arms, impulse),
            Equation::Rod(rod) => ends.push(inverses, rod.arms, rod.axis * impulse.x),
            Equation::Axle(axle) => axle.turn(ends, inverses, impulse.x),
            Equation::Spring(..) | Equation::RotarySpring(_) => {}
        }
    }

    #[inline(always)]
    fn iterate(&mut self, ends: &mut Ends<L>) {
        let (inverses, so_far, before) = (&self.inverses, self.impulse, *ends);
        match &mut self.equation {
            Equation::Hinge(hinge) => {
                self.impulse = hinge.total(ends, so_far);
                ends.push(inverses, hinge.arms, self.impulse - so_far);
            }
            Equation::Rod(rod) => {
                let error = rod.target - ends.relative_velocity(rod.arms).dot(rod.axis);
                let total = (so_far.x + error * rod.mass).clamp(rod.range[0], rod.range[1]);
                ends.push(inverses, rod.arms, rod.axis * (total - so_far.x));
                ends.keep(rod.taut, &before);
                self.impulse.x = L::select(rod.taut, total, so_far.x);
            }
            Equation::Axle(axle) => {
                let total = axle.total(ends.angular, so_far.x);
                axle.turn(ends, inverses, total - so_far.x);
                ends.keep(axle.engaged, &before);
                self.impulse.x = L::select(axle.engaged, total, so_far.x);
            }
            Equation::Spring(damper, arms, axis) => {
                let impulse = damper.impulse(ends.relative_velocity(*arms).dot(*axis));
                ends.push(inverses, *arms, *axis * impulse);
                self.impulse.x = so_far.x + impulse;
            }
            Equation::RotarySpring(damper) => {
                let [a, b] = ends.angular;
                let impulse = damper.impulse(a - b);
                ends.angular = [a + impulse * inverses.moment[0], b - impulse * inverses.moment[1]];
                self.impulse.x = so_far.x + impulse;
            }
        }
    }
}

pub struct Joints<L: Lanes>(Vec<Batch<L>>);

impl<L: Lanes> Default for Joints<L> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<L: Lanes> Joints<L> {
    #[inline(always)]
    pub fn warm_start(&mut self, places: &[Place], motions: &mut [f64], scale: f64, dt: f64) {
        make_room(&mut self.0, places.len() / L::WIDTH);
        for batch in places.chunks_exact(L::WIDTH) {
            let joints = Batch::load(batch, motions, dt);
            let mut bodies = Bodies::load(motions, batch);
            joints.warm_start(&mut bodies.velocity, L::splat(scale));
            bodies.store_velocities(motions, batch);
            self.0.push(joints);
        }
    }

    #[inline(always)]
    pub fn iterate(&mut self, places: &[Place], motions: &mut [f64]) {
        for (joints, batch) in self.0.iter_mut().zip(places.chunks_exact(L::WIDTH)) {
            let mut bodies = Bodies::load(motions, batch);
            joints.iterate(&mut bodies.velocity);
            bodies.store_velocities(motions, batch);
        }
    }

    #[inline(always)]
    pub fn store(&self, places: &[Place]) {
        for (Batch { impulse, .. }, batch) in self.0.iter().zip(places.chunks_exact(L::WIDTH)) {
            L::scatter_pairs([impulse.x, impulse.y], |lane, totals| {
                batch[lane].item.impulses().zip(totals).for_each(|(mut kept, total)| *kept = total);
            });
        }
    }
}
