//! Copying a space through its [`Image`]: the values and orders that make it up, with no pointer.
//! Restoring one rebuilds every link, so few bad states can be written down at all.

mod capture;
mod globals;
pub mod indexes;
pub mod records;
mod restore;
#[cfg(all(test, feature = "serde"))]
mod tests;
#[cfg(feature = "serde")]
mod validate;

use self::records::Loan;
use super::handles::{Engine, Inner};
use crate::check::OrPanic;
use crate::data::Rewind;
use crate::error::Error;
use crate::image::Image;

impl<S> Engine<S> {
    pub fn image(&self) -> Image<'_> {
        let globals =
            self.world().capture_globals(self.inner.closures.ids(), self.inner.queue.changes());
        // SAFETY: ONE THREAD; nothing changes while this is borrowed.
        self.world().capture(unsafe { Loan::new() }, globals)
    }

    /// Becomes the space of a sound image, and has C call the closures that it names.
    ///
    /// Returns an error if it names one that none of its objects can have.
    fn restore_image(&mut self, image: &Image<'_>) -> Result<(), Error> {
        self.world().restore(image);
        self.inner.queue.inherit(&image.pending);
        image.callbacks.iter().try_for_each(|&id| self.world().connect(id, false, true))
    }

    /// Checks an image from outside, and makes its space, with every closure missing.
    #[cfg(feature = "serde")]
    pub fn load(image: &Image<'_>, state: S) -> Result<Self, crate::image::Flaw> {
        validate::validate(image)?;
        let mut engine = Self::new(state, Some(image.mark.0));
        engine.restore_image(image)?;
        engine.inner.closures.missing =
            std::sync::Arc::new(image.callbacks.iter().copied().collect());
        engine.world().restore_moves(&image.moved, &image.placed, std::iter::empty());
        Ok(engine)
    }

    /// For a space that was loaded from version 1.
    #[cfg(feature = "serde")]
    pub fn infer_masses_set_by_hand(&mut self) {
        self.world().bodies.iter().for_each(|body| body.infer_what_was_set());
    }

    pub fn copy_with(&self, state: S) -> Self {
        let (mut copy, image) = (Self::new(state, Some(self.world().bodies.mark)), self.image());
        copy.restore_image(&image).or_panic();
        copy.inner.closures = self.inner.closures.clone();
        copy.world().restore_moves(&image.moved, &image.placed, std::iter::empty());
        copy
    }

    /// Copies all but the state. A panic of the old closures' destructors is parked.
    pub fn copy_from(&mut self, source: &Self) {
        let (world, image) = (self.world(), source.image());
        let slots = [
            world.bodies.slots.len().max(image.bodies.generations.len()),
            world.shapes.slots.len().max(image.shapes.generations.len()),
            world.constraints.slots.len().max(image.constraints.generations.len()),
        ];
        let before = world.begin_rewind(slots.map(|count| 0..count as u32));
        self.restore_image(&image).or_panic();
        world.restore_moves(&image.moved, &image.placed, world.end_rewind(before).into_iter());
        let old = std::mem::replace(&mut self.inner.closures, source.inner.closures.clone());
        self.drop_safely(old);
    }

    /// Moves into fresh memory that just fits, without the contacts that no arbiter points at.
    pub fn shrink_to_fit(&mut self) {
        let (mut image, mut old) = (self.image(), self.inner);
        image.drop_unread_contacts();
        let mut fresh = Inner::<S>::allocate(Some(image.mark.0));
        fresh.world().restore(&image);
        image
            .callbacks
            .iter()
            .try_for_each(|&id| fresh.world().connect(id, false, true))
            .or_panic();
        drop(image);
        std::mem::swap(&mut fresh.closures, &mut old.closures);
        std::mem::swap(&mut fresh.queue, &mut old.queue);
        fresh.world().panic = old.world().panic.take();
        fresh.world().adopt_reports(std::mem::take(&mut old.world().reports));
        self.inner = fresh;
        // SAFETY: it came from a `Box`, and nothing uses it again.
        drop(unsafe { Box::from_raw(old.raw()) });
    }

    pub fn last_rewind(&self) -> &Rewind {
        // SAFETY: LIVE and ONE THREAD; nothing changes while this is borrowed.
        unsafe { &(*self.world().raw()).reports.rewind }
    }
}
