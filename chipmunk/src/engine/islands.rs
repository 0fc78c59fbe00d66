//! Waking islands and putting them to sleep, with C's order in every array.

use std::cmp::Reverse;
use std::ptr::null_mut;

use chipmunk_sys as sys;
use rustc_hash::FxHashSet;

use super::broad_phase::Tier;
use super::memory::{ArbiterPtr, BodyPtr, ConstraintPtr, ShapePtr, WorldPtr};
use crate::data::SleepEventKind;
use crate::error::Error;
use crate::id::BodyId;

impl BodyPtr {
    /// What nearly every setter of C's starts with. Calling it first leaves C's nothing to do.
    #[inline]
    pub fn wake(self) {
        if !self.is_dynamic() {
            return;
        }
        let version = self.world().graph_version;
        if self.is_sleeping() || self.extra().woken_in != version {
            self.activate();
            self.extra().woken_in = version;
        }
    }

    /// Wakes its island, and restarts the time at rest of all that it touches.
    pub fn activate(self) {
        if !self.is_dynamic() {
            return;
        }
        self.edit().sleeping.idleTime = 0.0;
        if let Some(root) = self.island_root() {
            self.world().wake_island(root);
        }
        for other in self.arbiters().map(|it| it.other(self)).filter(|other| other.is_dynamic()) {
            other.edit().sleeping.idleTime = 0.0;
        }
    }

    /// Wakes what touches this static body, or only its shape `through`, in the order of its list.
    pub fn wake_touching(self, through: Option<ShapePtr>) {
        let Some(shape) = through.filter(|shape| shape.body() == self) else {
            let all = self.arbiters();
            let wanted = all.filter(|it| through.is_none_or(|shape| it.shapes().contains(&shape)));
            return wanted.for_each(|arbiter| arbiter.other(self).wake());
        };
        // The body may carry a whole level, so its list is too long to walk for each shape.
        let mut touching: Vec<_> = shape.arbiters().filter(|it| it.is_in_graph()).collect();
        touching.sort_unstable_by_key(|arbiter| Reverse(arbiter.extra().link_order));
        touching.into_iter().for_each(|arbiter| arbiter.other(self).wake());
    }

    /// The arbiters and constraints that C files with it as it sleeps or wakes: those of which it
    /// is the first body, or the first that is not static.
    fn own_arbiters(self) -> impl Iterator<Item = ArbiterPtr> {
        self.arbiters().filter(move |it| it.body_a() == self || it.body_a().is_static())
    }

    fn own_constraints(self) -> impl Iterator<Item = ConstraintPtr> {
        self.constraints().filter(move |it| it.body_a() == self || it.body_a().is_static())
    }

    /// Upholds GRAPH for a body that is to sleep with the others in `island`.
    fn check_sleeper(self, island: &FxHashSet<BodyId>) -> Result<(), Error> {
        let refuse = |problem: String| Err(Error::not_allowed(self.id(), problem));
        if !self.is_dynamic() || !self.is_attached() {
            return refuse("only an attached, dynamic body can sleep".into());
        }
        if self.world().space().sleepTimeThreshold == f64::INFINITY {
            return refuse("sleeping is off: call `set_sleep_time_threshold` first".into());
        }
        let touched = self.arbiters().map(|it| it.other(self)).filter(|other| !other.is_static());
        let joined = self.constraints().map(|it| it.other(self)).filter(|other| other.is_dynamic());
        match touched.chain(joined).find(|other| !island.contains(&other.id())) {
            Some(other) => refuse(format!(
                "it touches or is joined to {}, which would stay awake: part them, or give both to `sleep_together`",
                other.id()
            )),
            None => Ok(()),
        }
    }
}

impl WorldPtr {
    fn wake_island(mut self, root: BodyPtr) {
        let mut next = Some(root);
        while let Some(mut body) = next.map(BodyPtr::edit) {
            next = body.next_in_island();
            (body.sleeping.root, body.sleeping.next) = (null_mut(), null_mut());
            body.sleeping.idleTime = 0.0;
            self.report_sleep(body, SleepEventKind::Woke);
            if self.is_locked() {
                self.roused_bodies().push(body);
                // Its arbiters will be listed again, still linked into the graph.
                self.relink = true;
            } else {
                self.rejoin(body);
            }
        }
        self.island_roots().delete(root);
    }

    /// Brings a body that has left its island back into the simulation.
    pub fn rejoin(self, body: BodyPtr) {
        self.moving_bodies().push(body);
        body.shapes().for_each(|shape| self.set_in_motion(shape));
        for mut arbiter in body.own_arbiters().filter(|arbiter| arbiter.extra().dormant) {
            self.return_to_ring(arbiter.edit_with_neighbors());
            arbiter.stamp = self.space().stamp;
            self.listed_arbiters().push(arbiter);
        }
        for joint in body.own_constraints() {
            joint.other(body).edit();
            self.awake_constraints().push(joint.edit());
        }
    }

    /// Moves a shape from the resting index to the moving one.
    pub fn set_in_motion(self, shape: ShapePtr) {
        for arbiter in shape.arbiters() {
            self.make_live(arbiter);
            if arbiter.other_shape(shape).extra().tier == Tier::Resting {
                arbiter.extra().untested_in = Some(self.space().stamp);
            }
        }
        self.transfer(shape, Tier::Moving);
    }

    /// For an island whose bodies have been chained to their root.
    pub fn sleep_island(self, root: BodyPtr) {
        self.island_roots().push(root);
        for body in root.island() {
            self.retire(body);
            body.shapes().for_each(|shape| self.report_partings_on_falling_asleep(shape));
        }
    }

    /// Takes a body that falls asleep out of the simulation.
    fn retire(self, body: BodyPtr) {
        self.report_sleep(body, SleepEventKind::FellAsleep);
        self.moving_bodies().delete(body);
        body.shapes().for_each(|shape| self.transfer(shape, Tier::Resting));
        for arbiter in body.own_arbiters() {
            let (contacts, count) = arbiter.copy_contacts();
            arbiter.edit_with_neighbors().make_dormant(&contacts[..count]);
            self.listed_arbiters().delete(arbiter);
        }
        body.own_constraints().for_each(|joint| self.awake_constraints().delete(joint));
    }

    /// Puts bodies to sleep as one island, which is that of any that sleep already.
    pub fn sleep_together(self, ids: &[BodyId]) -> Result<(), Error> {
        let members = ids.iter().copied().collect();
        let bodies = ids.iter().map(|&id| self.body(id)).collect::<Result<Vec<_>, _>>()?;
        let mut island = None;
        for &body in &bodies {
            match body.island_root() {
                None => body.check_sleeper(&members)?,
                Some(root) if *island.get_or_insert(root) == root => {}
                Some(_) => {
                    let problem = "it sleeps in another group: wake it first";
                    return Err(Error::not_allowed(body.id(), problem));
                }
            }
        }
        for mut body in bodies.into_iter().filter(|body| !body.is_sleeping()) {
            // SAFETY: LIVE.
            body.shapes().for_each(|shape| _ = unsafe { sys::cpShapeCacheBB(shape.raw()) });
            self.retire(body);
            let mut root = island.get_or_insert(body).edit();
            (body.sleeping.root, body.sleeping.idleTime) = (root.raw(), 0.0);
            if root == body {
                self.island_roots().push(root);
            } else {
                body.sleeping.next = std::mem::replace(&mut root.sleeping.next, body.raw());
            }
            body.shapes().for_each(|shape| self.report_partings_at_rest(shape));
        }
        Ok(())
    }
}
