//! How values are written to text formats, and read as people type them. Binary formats get
//! serde's plain layout.

pub(crate) mod exact;
mod lists;
pub(crate) mod real;
pub(crate) mod whole;

use serde::de::{Error, Expected, MapAccess, Unexpected};

/// The digits of a number that arrives as a map of one entry with a reserved key. JSON's do when any
/// crate turns on `serde_json/arbitrary_precision`, and so does the text of an XML element.
fn digits_in<'de, A: MapAccess<'de>>(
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
