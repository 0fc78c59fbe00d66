//! Reading whole and real numbers from the bytes of a save.

use std::borrow::Cow;

use crate::error::Error;
use crate::id::{Key, MAX_GENERATION, MAX_MARK};
use crate::limits::MAX_OBJECTS;

/// What is wrong with a saved space.
pub struct Flaw(pub Cow<'static, str>);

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

pub struct Reader<'a> {
    pub bytes: &'a [u8],
    pub version: u32,
    mark: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], version: u32) -> Self {
        Self { bytes, version, mark: 0 }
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
