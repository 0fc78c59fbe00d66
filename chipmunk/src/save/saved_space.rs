//! A space through serde: a version, its image as bytes, and the user's state.

use std::fmt;

use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize, Serializer};

use super::bytes::Bytes;
use crate::engine::{Engine, Space};
use crate::error::Error;
use crate::image::wire::Wire;
use crate::image::{Flaw, Image, Reader};

/// Since version 2, the bytes of the world end with their CRC-32, the lowest byte first.
const VERSION: u32 = 2;

fn without_crc(world: &[u8]) -> Result<&[u8], Flaw> {
    let (image, &crc) = world.split_last_chunk().ok_or("it is cut short")?;
    let is_whole = crc32fast::hash(image) == u32::from_le_bytes(crc);
    is_whole.then_some(image).ok_or("its bytes do not match their checksum".into())
}

/// A saved space that has been read, but not yet checked.
///
/// [`Space`] can be deserialised directly. Go through this type to get the reason for a refusal
/// as an [`Error`], as you must with formats that drop custom messages, such as postcard.
///
/// ```
/// use chipmunk::{SavedSpace, Space};
///
/// let bytes = postcard::to_allocvec(&Space::with_state(7_u8))?;
/// let space = postcard::from_bytes::<SavedSpace<u8>>(&bytes)?.load()?;
/// assert_eq!(*space.state(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct SavedSpace<S = ()> {
    pub(super) version: u32,
    pub(super) world: Bytes,
    pub(super) state: S,
}

impl<S> SavedSpace<S> {
    /// Checks it, and makes the space. That carries on to the bit, once it has its
    /// [missing callbacks](Space::missing_callbacks).
    ///
    /// # Errors
    ///
    /// If it has a [`NewerFormat`](Error::NewerFormat), or is a [`DamagedSave`](Error::DamagedSave).
    pub fn load(self) -> Result<Space<S>, Error> {
        if self.version > VERSION {
            return Err(Error::NewerFormat { version: self.version, newest: VERSION });
        }
        self.restore().map_err(|Flaw(problem)| Error::DamagedSave { problem: problem.into() })
    }

    fn restore(self) -> Result<Space<S>, Flaw> {
        let bytes = match self.version {
            0 => return Err("its format version is 0".into()),
            1 => &self.world.0,
            _ => without_crc(&self.world.0)?,
        };
        let mut reader = Reader::new(bytes, self.version);
        let image: Image<'_> = reader.take()?;
        if !reader.bytes.is_empty() {
            return Err("bytes follow its end".into());
        }
        let mut space = Space { engine: Engine::load(&image, self.state)? };
        if self.version == 1 {
            space.engine.infer_masses_set_by_hand();
        }
        space.settle_copy();
        Ok(space)
    }
}

impl<S: fmt::Debug> fmt::Debug for SavedSpace<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedSpace")
            .field("version", &self.version)
            .field("state", &self.state)
            .finish_non_exhaustive()
    }
}

/// Saves all but the closures, of which it saves a list.
impl<S: Serialize> Serialize for Space<S> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        let mut world = Vec::new();
        self.engine.image().put(&mut world);
        world.extend(crc32fast::hash(&world).to_le_bytes());
        SavedSpace { version: VERSION, world: Bytes(world), state: self.state() }
            .serialize(serializer)
    }
}

/// Any input gives an error or a sound space. See [`SavedSpace::load`].
impl<'de, S: Deserialize<'de>> Deserialize<'de> for Space<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedSpace::deserialize(deserializer)?.load().map_err(de::Error::custom)
    }
}
