//! Putting bodies to sleep by hand.

use crate::engine::Space;
use crate::error::Error;
use crate::id::BodyId;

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
        self.engine.sleep_together(bodies)
    }
}
