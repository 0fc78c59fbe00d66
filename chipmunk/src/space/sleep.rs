//! Putting bodies to sleep by hand.

use chipmunk_sys as sys;
use rustc_hash::FxHashSet;

use super::Space;
use crate::error::Error;
use crate::id::BodyId;
use crate::raw::{BodyPtr, Ptr};

/// Upholds GRAPH for a body that is to sleep with the others in `group`.
fn check_sleeper(body: BodyPtr, group: &FxHashSet<BodyId>) -> Result<(), Error> {
    let refuse = |problem: String| Err(Error::not_allowed(body.id(), problem));
    if !body.is_dynamic() || !body.is_attached() {
        return refuse("only an attached, dynamic body can sleep".into());
    }
    if body.world().space().sleepTimeThreshold == f64::INFINITY {
        return refuse("sleeping is off: call `set_sleep_time_threshold` first".into());
    }
    let touched =
        body.arbiters().map(|arbiter| arbiter.other(body)).filter(|other| !other.is_static());
    let joined =
        body.constraints().map(|joint| joint.other(body)).filter(|other| other.is_dynamic());
    match touched.chain(joined).find(|other| !group.contains(&other.id())) {
        Some(other) => refuse(format!(
            "it touches or is joined to {}, which would stay awake: part them, or give both to `sleep_together`",
            other.id()
        )),
        None => Ok(()),
    }
}

impl<S> Space<S> {
    /// Puts a body to sleep at once, even in mid-air. It does nothing to a sleeper.
    ///
    /// # Errors
    ///
    /// As for [`sleep_together`](Self::sleep_together).
    #[doc(alias = "cpBodySleep")]
    pub fn sleep(&mut self, body: BodyId) -> Result<(), Error> {
        self.sleep_together(&[body])
    }

    /// Puts bodies to sleep as one group, in which all wake when one does. If some sleep already,
    /// the rest join their group.
    ///
    /// # Errors
    ///
    /// If sleeping is off; if a body is not an attached, dynamic body of this space; if one
    /// touches a moving body, or is joined to a dynamic one, that is not among them; or if some
    /// sleep in different groups.
    #[doc(alias = "cpBodySleepWithGroup", alias = "sleep_with_group")]
    pub fn sleep_together(&mut self, bodies: &[BodyId]) -> Result<(), Error> {
        let world = self.world();
        let members = bodies.iter().copied().collect();
        let bodies = bodies.iter().map(|&id| world.body(id)).collect::<Result<Vec<_>, _>>()?;
        let mut group = None;
        for &body in &bodies {
            match body.group_root() {
                None => check_sleeper(body, &members)?,
                Some(root) if *group.get_or_insert(root) == root => {}
                Some(_) => {
                    return Err(Error::not_allowed(
                        body.id(),
                        "it sleeps in another group: wake it first",
                    ));
                }
            }
        }
        world.with_stack(|| {
            for body in bodies.into_iter().filter(|body| !body.is_sleeping()) {
                // SAFETY: LIVE, STACK and CHECKED; GRAPH holds again once all are asleep.
                unsafe { sys::private::cprs_sleep_with_group(body.raw(), Ptr::or_null(group)) };
                group.get_or_insert(body);
            }
        });
        Ok(())
    }
}
