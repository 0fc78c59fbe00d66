//! For `#[serde(with)]` on a `u64`: in text formats a large one is a string, since JavaScript
//! rounds numbers past 2⁵³ and TOML has none past 2⁶³.

use std::fmt;

use serde::de::{Error, Expected, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// JavaScript's `Number.MAX_SAFE_INTEGER`.
const MAX_SAFE: u64 = (1 << 53) - 1;

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Whole(#[serde(with = "self")] u64);

pub(crate) fn serialize<S: Serializer>(value: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    if *value <= MAX_SAFE { value.serialize(serializer) } else { as_string(value, serializer) }
}

/// For an id: a string whatever its size, so that a script meets one type from the first id on.
pub(crate) fn as_string<S: Serializer>(value: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        serializer.collect_str(value)
    } else {
        value.serialize(serializer)
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(NumberOrDigits)
    } else {
        u64::deserialize(deserializer)
    }
}

/// The same for an `Option<u64>`.
pub(crate) mod optional {
    use super::{Deserialize, Deserializer, Serialize, Serializer, Whole};

    pub fn serialize<S: Serializer>(value: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
        value.map(Whole).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
        Ok(Option::deserialize(from)?.map(|Whole(value)| value))
    }
}

/// The same for a `[u64; 2]`.
pub(crate) mod pair {
    use super::{Deserializer, Serialize, Serializer, Whole};
    use crate::serial::exact;

    pub fn serialize<S: Serializer>(values: &[u64; 2], serializer: S) -> Result<S::Ok, S::Error> {
        values.map(Whole).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<[u64; 2], D::Error> {
        exact::deserialize(from).map(|[Whole(a), Whole(b)]: [Whole; 2]| [a, b])
    }
}

struct NumberOrDigits;

impl<'de> Visitor<'de> for NumberOrDigits {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number from 0 to 2^64 - 1, or a string of its digits")
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<u64, E> {
        Ok(value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<u64, E> {
        value.try_into().map_err(|_| E::invalid_value(Unexpected::Signed(value), &self))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<u64, E> {
        text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<u64, A::Error> {
        let digits = digits_in(map, &self)?;
        self.visit_str(&digits)
    }
}

/// The digits of a number that arrives as a map of one entry with a reserved key. JSON's do when any
/// crate turns on `serde_json/arbitrary_precision`, and so does the text of an XML element.
pub(super) fn digits_in<'de, A: MapAccess<'de>>(
    mut map: A,
    expected: &dyn Expected,
) -> Result<String, A::Error> {
    if map.next_key::<String>()?.is_some_and(|key| key.starts_with('$')) {
        let digits = map.next_value()?;
        if map.next_key::<String>()?.is_none() {
            return Ok(digits);
        }
    }
    Err(Error::invalid_type(Unexpected::Map, expected))
}
