//! The user's state in a saved space.

use std::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::ser::{Impossible, Serializer};
use serde::{Deserialize, Serialize, forward_to_deserialize_any};

/// In text formats a unit, such as the `()` of a plain `Space`, is written as `None`. TOML has no
/// unit, and JSON has `null` for both.
pub struct State<S>(pub S);

impl<S: Serialize> Serialize for State<S> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        if serializer.is_human_readable() && self.0.serialize(UnitOnly).is_ok() {
            serializer.serialize_none()
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de, S: Deserialize<'de>> Deserialize<'de> for State<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable()
            && let Ok(unit) = S::deserialize(UnitOnly)
        {
            return deserializer.deserialize_any(UnitOrNone).map(|()| Self(unit));
        }
        S::deserialize(deserializer).map(Self)
    }
}

struct UnitOrNone;

impl Visitor<'_> for UnitOrNone {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a space without a state")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }
}

/// A format that holds a unit and nothing else, to tell whether a type is one.
struct UnitOnly;

impl<'de> Deserializer<'de> for UnitOnly {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("not a unit"))
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

macro_rules! refuse {
    ($output:ty: $($method:ident $(<$value:ident>)? ($($argument:ty),*))*) => {$(
        fn $method$(<$value: ?Sized>)?(self, $(_: $argument),*) -> Result<$output, fmt::Error> {
            Err(fmt::Error)
        }
    )*};
}

type Never = Impossible<(), fmt::Error>;

impl Serializer for UnitOnly {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStruct = Never;
    type SerializeStructVariant = Never;

    fn serialize_unit(self) -> fmt::Result {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &str) -> fmt::Result {
        Ok(())
    }

    refuse! { ():
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_f32(f32) serialize_f64(f64) serialize_none() serialize_some<T>(&T)
        serialize_newtype_struct<T>(&str, &T) serialize_unit_variant(&str, u32, &str)
        serialize_newtype_variant<T>(&str, u32, &str, &T)
    }

    refuse! { Never:
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(&str, usize) serialize_tuple_variant(&str, u32, &str, usize)
        serialize_struct(&str, usize) serialize_struct_variant(&str, u32, &str, usize)
    }
}
