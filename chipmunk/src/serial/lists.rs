//! Reading the small structs that people type as lists, such as `[0, 50]`.

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use super::exact::{self, format_is};
use super::real::Real;
use crate::math::{Bb, Mat2x2, Transform, Vect};
use crate::{Pose, ShapeFilter};

/// Asks for whatever comes next, since RON gives `(0, 50)` to no one who asks for a struct. Other
/// formats, such as CSV, must be told of the struct.
struct Anything<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Anything<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

fn named_or_listed<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    if format_is::<D>("ron::de::") {
        exact::deserialize(Anything(from))
    } else {
        exact::deserialize(from)
    }
}

macro_rules! numbers {
    ($($type:ident { $($field:ident),* } as $expecting:literal,)*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                #[derive(Deserialize)]
                #[serde(deny_unknown_fields, expecting = $expecting)]
                struct $type { $($field: Real),* }

                named_or_listed(from).map(|$type { $($field: Real($field)),* }| Self { $($field),* })
            }
        }
    )*};
}

numbers! {
    Vect { x, y } as "a vector, [x, y]",
    Bb { l, b, r, t } as "a box, [l, b, r, t]",
    Mat2x2 { a, b, c, d } as "a matrix, [a, b, c, d]",
    Transform { a, b, c, d, tx, ty } as "a transform, [a, b, c, d, tx, ty]",
}

impl<'de> Deserialize<'de> for Pose {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Pose {
            position: Vect,
            angle: Real,
        }

        named_or_listed(from).map(|Pose { position, angle: Real(angle) }| Self { position, angle })
    }
}

impl<'de> Deserialize<'de> for ShapeFilter {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct ShapeFilter {
            #[serde(default, with = "super::whole")]
            group: u64,
            #[serde(default = "all")]
            categories: u32,
            #[serde(default = "all")]
            mask: u32,
        }

        fn all() -> u32 {
            u32::MAX
        }

        exact::deserialize(from).map(|ShapeFilter { group, categories, mask }| Self {
            group,
            categories,
            mask,
        })
    }
}
