//! The three fields of a saved space. They are the same in every version, so that a newer one can
//! be named.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserializer, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

use super::bytes::ReadBytes;
use super::saved_space::SavedSpace;
use super::state::State;

impl<S: Serialize> Serialize for SavedSpace<S> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        let mut fields = serializer.serialize_struct("Space", 3)?;
        fields.serialize_field("version", &self.version)?;
        fields.serialize_field("world", &self.world)?;
        fields.serialize_field("state", &State(&self.state))?;
        fields.end()
    }
}

impl<'de, S: Deserialize<'de>> Deserialize<'de> for SavedSpace<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let names = &["version", "world", "state"];
        deserializer.deserialize_struct("Space", names, Fields(PhantomData))
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Field {
    Version,
    World,
    State,
}

struct Fields<S>(PhantomData<S>);

impl<'de, S: Deserialize<'de>> Visitor<'de> for Fields<S> {
    type Value = SavedSpace<S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved space: its version, world and state")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let wrong_count = |count| A::Error::invalid_length(count, &self);
        let version = fields.next_element()?.ok_or_else(|| wrong_count(0))?;
        let world = fields.next_element_seed(ReadBytes::OneByOne)?.ok_or_else(|| wrong_count(1))?;
        let State(state) = fields.next_element()?.ok_or_else(|| wrong_count(2))?;
        Ok(SavedSpace { version, world, state })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut version, mut world, mut state) = (None, None, None);
        while let Some(field) = fields.next_key()? {
            let repeated = match field {
                Field::Version => version.replace(fields.next_value()?).map(|_| "version"),
                Field::World => {
                    world.replace(fields.next_value_seed(ReadBytes::AsString)?).map(|_| "world")
                }
                Field::State => state.replace(fields.next_value::<State<S>>()?.0).map(|_| "state"),
            };
            if let Some(name) = repeated {
                return Err(Error::duplicate_field(name));
            }
        }
        // TOML writes nothing for a `None`.
        let nothing = || S::deserialize(IntoDeserializer::<A::Error>::into_deserializer(())).ok();
        Ok(SavedSpace {
            version: version.ok_or_else(|| Error::missing_field("version"))?,
            world: world.ok_or_else(|| Error::missing_field("world"))?,
            state: state.or_else(nothing).ok_or_else(|| Error::missing_field("state"))?,
        })
    }
}
