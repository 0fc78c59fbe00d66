//! A space through serde: a version, its image as bytes, and the user's state.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize, Serializer};

use super::bytes::Bytes;
use super::image::Image;
use super::wire::{Sink, Wire};
use crate::error::Error;
use crate::id::{Key, MAX_GENERATION, MAX_MARK};
use crate::limits::MAX_OBJECTS;
use crate::space::Space;

const VERSION: u32 = 1;

/// What is wrong with a saved space.
pub struct Flaw(Cow<'static, str>);

impl From<&'static str> for Flaw {
    fn from(problem: &'static str) -> Self {
        Self(problem.into())
    }
}

impl From<Error> for Flaw {
    fn from(error: Error) -> Self {
        Self(error.to_string().into())
    }
}

/// Whole numbers are LEB128, and real ones their eight bytes, the lowest first.
impl Sink for Vec<u8> {
    const IS_CHECKSUM: bool = false;

    fn whole(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.push(number as u8);
    }

    fn real(&mut self, number: f64) {
        self.extend(number.to_le_bytes());
    }
}

pub struct Reader<'a> {
    bytes: &'a [u8],
    mark: u32,
}

impl Reader<'_> {
    pub fn take<T: Wire>(&mut self) -> Result<T, Flaw> {
        T::take(self)
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Flaw> {
        let (first, rest) = self.bytes.split_first_chunk().ok_or("it is cut short")?;
        self.bytes = rest;
        Ok(*first)
    }

    pub fn real(&mut self) -> Result<f64, Flaw> {
        self.bytes().map(f64::from_le_bytes)
    }

    pub fn whole(&mut self) -> Result<u64, Flaw> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.bytes()?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err("a number has no end".into())
    }

    pub fn up_to(&mut self, limit: u32) -> Result<u32, Flaw> {
        u32::try_from(self.whole()?)
            .ok()
            .filter(|&number| number <= limit)
            .ok_or("a number is out of range".into())
    }

    pub fn mark(&mut self) -> Result<u32, Flaw> {
        self.mark =
            Some(self.up_to(MAX_MARK)?).filter(|&mark| mark > 0).ok_or("its mark is zero")?;
        Ok(self.mark)
    }

    pub fn key(&mut self) -> Result<Key, Flaw> {
        Ok(Key::new(self.up_to(MAX_OBJECTS as u32 - 1)?, self.up_to(MAX_GENERATION)?, self.mark))
    }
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
        if self.version == 0 {
            return Err("its format version is 0".into());
        }
        let mut reader = Reader { bytes: &self.world.0, mark: 0 };
        let image: Image<'_> = reader.take()?;
        if !reader.bytes.is_empty() {
            return Err("bytes follow its end".into());
        }
        let mut space = Space::with_mark(self.state, Some(image.mark.0));
        image.settings.configure(space.world())?;
        image.validate()?;
        space.restore(&image)?;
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
        self.image().put(&mut world);
        SavedSpace { version: VERSION, world: Bytes(world), state: &self.state }
            .serialize(serializer)
    }
}

/// Any input gives an error or a sound space. See [`SavedSpace::load`].
impl<'de, S: Deserialize<'de>> Deserialize<'de> for Space<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedSpace::deserialize(deserializer)?.load().map_err(de::Error::custom)
    }
}
