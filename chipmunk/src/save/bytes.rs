//! The bytes of a saved world, in any format.

use std::fmt;
use std::marker::PhantomData;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

/// Text formats get Base64, since few of them keep every bit of a float.
#[derive(Clone)]
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&BASE64.encode(&self.0))
        } else {
            serializer.serialize_bytes(&self.0)
        }
    }
}

/// How to ask a binary format for [`Bytes`].
#[derive(Clone, Copy)]
pub enum ReadBytes {
    /// For formats that name their fields. They may tell a string of bytes from a list.
    AsString,
    /// For those that do not, and lay both out alike. Asked for a string, bincode allocates the
    /// length that the file claims before it reads a byte.
    OneByOne,
}

impl<'de> DeserializeSeed<'de> for ReadBytes {
    type Value = Bytes;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Bytes, D::Error> {
        match self {
            _ if deserializer.is_human_readable() => deserializer.deserialize_str(self),
            Self::AsString => deserializer.deserialize_byte_buf(self),
            Self::OneByOne => deserializer.deserialize_seq(self),
        }
        .map(Bytes)
    }
}

impl<'de> Visitor<'de> for ReadBytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a saved space")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<u8>, E> {
        BASE64
            .decode(text)
            .map_err(|error| E::custom(format_args!("the saved space is damaged: {error}")))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Vec<u8>, A::Error> {
        // A plain loop: an unoptimised build pays for each layer of an iterator, at each byte.
        let mut all = Vec::new();
        loop {
            match bytes.next_element_seed(PhantomData) {
                Ok(Some(byte)) => all.push(byte),
                Ok(None) => return Ok(all),
                Err(error) => return Err(error),
            }
        }
    }
}
