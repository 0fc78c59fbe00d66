//! A joint's bodies as equations see them, the load that it bears, and breaking under that.

use super::{Class, dispatch};
use crate::data::BreakEvent;
use crate::dynamics::{Ends, Inverses, Pair, Placement, Reaction};
use crate::engine::memory::{BodyPtr, ConstraintPtr, WorldPtr};
use crate::id::ConstraintId;
use crate::math::{Transform, Vect};

impl Pair {
    #[inline]
    pub(in crate::engine) fn of([a, b]: [BodyPtr; 2]) -> Self {
        let placement = |body: BodyPtr| Placement {
            transform: Transform::from_c(body.transform),
            local_center: Vect::from_c(body.cog),
            center: Vect::from_c(body.p),
            angle: body.a,
        };
        Self {
            placements: [placement(a), placement(b)],
            ends: Ends {
                linear: [Vect::from_c(a.v).into(), Vect::from_c(b.v).into()],
                angular: [a.w, b.w],
            },
            inverses: Inverses { mass: [a.m_inv, b.m_inv], moment: [a.i_inv, b.i_inv] },
        }
    }
}

impl ConstraintPtr {
    #[inline]
    pub fn pair(self) -> Pair {
        Pair::of(self.bodies())
    }

    #[inline]
    pub fn change_velocities(self, change: impl FnOnce(&mut Ends<f64>, &Inverses<f64>)) {
        let Pair { mut ends, inverses, .. } = self.pair();
        change(&mut ends, &inverses);
        for (side, mut body) in self.bodies().into_iter().enumerate() {
            (body.v, body.w) = (ends.linear[side].lane(0), ends.angular[side]);
        }
    }

    pub fn reaction_impulse(self) -> Reaction {
        // Bodies that have yet to get a mass give no directions.
        if self.impulses().iter().all(|&impulse| impulse == 0.0) && self.extra().spring_push == 0.0
        {
            return Reaction::default();
        }
        dispatch!(self.kind(), C => self.fields::<C>().reaction(self))
    }

    /// As a force and a torque.
    pub fn reaction(self) -> Reaction {
        let (Reaction { linear, angular }, rate) =
            (self.reaction_impulse(), self.world().steps_a_second());
        Reaction { linear: linear * rate, angular: angular * rate }
    }

    pub fn forget_impulses(self) {
        self.set_impulses(Default::default());
        self.extra().spring_push = 0.0;
    }

    /// The force and the torque at which it breaks.
    pub fn set_strength(self, strength: [f64; 2]) {
        self.extra().strength = strength;
        if strength != [f64::INFINITY; 2] {
            self.world().has_had_breakables = true;
        }
    }

    fn overload(self) -> Option<BreakEvent> {
        let [max_force, max_torque] =
            Some(self.extra().strength).filter(|&it| it != [f64::INFINITY; 2])?;
        let Reaction { linear: force, angular: torque } = self.reaction();
        (force.length() > max_force || torque.abs() > max_torque).then(|| BreakEvent {
            constraint: self.id(),
            bodies: self.bodies().map(|body| body.id()),
            user_data: self.header().user_data,
            force,
            torque,
        })
    }
}

impl WorldPtr {
    /// Zero before the first step.
    pub fn steps_a_second(self) -> f64 {
        let dt = self.space().curr_dt;
        if dt == 0.0 { 0.0 } else { 1.0 / dt }
    }

    /// Reports the joints that the step has just overloaded. The caller removes them.
    pub fn report_breaks(mut self) -> Vec<ConstraintId> {
        // Those that woke after the solver had started come last, and bear an older step's load.
        let solved = self.awake_constraints().iter().take(self.scratch.joints_solved);
        let broken: Vec<_> = solved.filter_map(ConstraintPtr::overload).collect();
        self.reports.breaks.list.extend(&broken);
        broken.iter().map(|event| event.constraint).collect()
    }
}
