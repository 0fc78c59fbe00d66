//! Cloning, rewinding, summing, saving and loading a space.
//!
//! All five go through an [`Image`]: the values and orders that make up a space, with no
//! pointer. Restoring one rebuilds every link, so few bad states can be written down at all.

#[cfg(feature = "serde")]
mod bytes;
mod capture;
mod checksum;
#[cfg(feature = "serde")]
mod envelope;
mod image;
mod indexes;
mod restore;
#[cfg(feature = "serde")]
mod save;
#[cfg(feature = "serde")]
mod state;
#[cfg(feature = "serde")]
mod validate;
mod wire;

use self::image::Image;
#[cfg(feature = "serde")]
pub use self::save::SavedSpace;
use super::Space;
use crate::check::OrPanic;
use crate::error::Error;

impl<S> Space<S> {
    /// Becomes the space of a sound image, with every closure missing.
    ///
    /// Returns an error if the image names a closure that none of its objects can have.
    fn restore(&mut self, image: &Image<'_>) -> Result<(), Error> {
        let old_closures = std::mem::take(&mut self.inner.closures);
        self.core().restore(image);
        let wired = image.callbacks.iter().try_for_each(|&id| {
            self.wire(id, true)?;
            self.inner.closures.missing.insert(id);
            Ok(())
        });
        old_closures.discard(self.core());
        wired
    }

    fn copy_from(&mut self, source: &Self) {
        self.restore(&source.image()).or_panic();
        self.inner.closures.set.clone_from(&source.inner.closures.set);
        self.inner.closures.missing.clone_from(&source.inner.closures.missing);
        self.resume_panic();
    }
}

/// A clone carries on exactly as the original would, to the bit.
///
/// Ids work in both, and neither can affect the other. Closures are shared. Work that is still
/// deferred stays behind.
///
/// ```
/// use chipmunk::{BodyDef, Space};
///
/// let mut space = Space::new();
/// let ball = space.add_body(BodyDef::dynamic(1.0, 1.0).velocity([10.0, 0.0]))?;
/// let saved = space.clone();
///
/// space.step(1.0)?;
/// assert_ne!(space.checksum(), saved.checksum());
///
/// space.clone_from(&saved);
/// assert_eq!(space[ball].position().x, 0.0);
/// # Ok::<(), chipmunk::Error>(())
/// ```
impl<S: Clone> Clone for Space<S> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_mark(self.state.clone(), Some(self.world().bodies.mark));
        copy.copy_from(self);
        copy
    }

    /// Rewinds in place, reusing this space's memory.
    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.copy_from(source);
    }
}
