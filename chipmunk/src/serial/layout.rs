//! How a struct says, in a binary format, how many fields it was written with.
//!
//! postcard and bincode hold neither names nor a count, and the first release added none. So a
//! *mark* now goes before one field that starts with a tag: a value which that tag never has, and
//! then the count. Whoever finds an ordinary tag there is reading the first release's fields.
//!
//! serde does not tell a writer which binary formats need the mark, so CBOR and MessagePack get it
//! too, as one more field. Text formats do not.

use std::fmt;

use serde::de::value::{BytesDeserializer, StrDeserializer, U64Deserializer};
use serde::de::{
    DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected,
    VariantAccess, Visitor,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, forward_to_deserialize_any};

/// What the field after the mark starts with.
#[derive(Clone, Copy)]
pub(crate) enum Tag {
    Bool,
    Option,
    Variant,
    Id,
}

/// No `bool` or `Option` has this tag, and no enum of ours has as many variants.
const UNUSED_TAG: u8 = 127;
/// No space gives out this id, since none has the number 0 in its low bits.
const UNUSED_ID: u64 = 1 << 20;
/// The mark's name, where fields have names.
const MARK_KEY: &str = "_layout";
/// What a binary format is asked for. One that holds no count takes this length for the count,
/// which gives it away, and leaves room for the mark.
const PLENTY: &[&str] = &[""; 256];

/// The fields of one struct.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    name: &'static str,
    first_fields: usize,
    fields: u8,
    marked_field: usize,
    tag: Tag,
}

impl Layout {
    /// `tags` has an entry for each field, and a tag for the one that the mark goes before.
    pub const fn new(name: &'static str, first_fields: usize, tags: &[Option<Tag>]) -> Self {
        assert!(first_fields <= tags.len() && tags.len() < PLENTY.len() / 2);
        let mut marked_field = 0;
        while marked_field < first_fields {
            if let Some(tag) = tags[marked_field] {
                return Self { name, first_fields, fields: tags.len() as u8, marked_field, tag };
            }
            marked_field += 1;
        }
        panic!("one of the first release's fields needs a `#[mark]`")
    }

    pub fn mark(self, to: &impl Serializer) -> Mark {
        Mark { layout: self, is_left_out: to.is_human_readable() }
    }

    /// Reads a struct whose derived `Deserialize` knows nothing of the mark.
    pub fn read<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        self,
        from: D,
    ) -> Result<T, D::Error> {
        T::deserialize(Marked { is_text: from.is_human_readable(), inner: from, layout: self })
    }

    fn check_count<E: Error>(self, count: u8) -> Result<usize, E> {
        let Self { name, fields, .. } = self;
        if count > fields {
            return Err(E::custom(format_args!(
                "this {name} has {count} fields, so a later release of chipmunk wrote it: \
                 this one knows {fields}"
            )));
        }
        if usize::from(count) < self.first_fields {
            return Err(E::custom(format_args!("this {name} is damaged: it has {count} fields")));
        }
        Ok(count.into())
    }
}

pub(crate) struct Mark {
    layout: Layout,
    is_left_out: bool,
}

impl Mark {
    pub fn is_left_out(&self) -> bool {
        self.is_left_out
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Layout { tag, fields, .. } = self.layout;
        match tag {
            Tag::Bool | Tag::Option => (UNUSED_TAG, fields).serialize(to),
            Tag::Variant => (u32::from(UNUSED_TAG), fields).serialize(to),
            Tag::Id => (UNUSED_ID, fields).serialize(to),
        }
    }
}

/// A mark in a format that says where it is.
type PlainMark = (IgnoredAny, u8);

/// Wraps a deserializer, a visitor or a map, to take the mark out.
///
/// It looks for one in text too: inside a user's tagged or untagged enum, serde passes every format
/// off as text.
struct Marked<T> {
    inner: T,
    layout: Layout,
    is_text: bool,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Marked<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        let Self { inner, layout, is_text } = self;
        let fields = if is_text { fields } else { PLENTY };
        inner.deserialize_struct(name, fields, Marked { inner: visitor, layout, is_text })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Marked<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(Marked { inner: map, layout: self.layout, is_text: self.is_text })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        let Self { inner: visitor, layout, is_text } = self;
        let is_counted = match items.size_hint().filter(|&length| length < PLENTY.len()) {
            Some(length) if length > layout.first_fields => true,
            None if !is_text => false,
            _ => return visitor.visit_seq(items),
        };
        visitor.visit_seq(Row { items, layout, is_counted, given: 0, count: layout.first_fields })
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Marked<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        mut seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        loop {
            seed = match self.inner.next_key_seed(KeySeed(seed))? {
                None => return Ok(None),
                Some(Key::Field(field)) => return Ok(Some(field)),
                Some(Key::Mark(unused_seed)) => unused_seed,
            };
            self.layout.check_count::<A::Error>(self.inner.next_value::<PlainMark>()?.1)?;
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}

enum Key<F, S> {
    Field(F),
    Mark(S),
}

struct KeySeed<S>(S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for KeySeed<S> {
    type Value = Key<S::Value, S>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for KeySeed<S> {
    type Value = Key<S::Value, S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("field identifier")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        if name == MARK_KEY {
            return Ok(Key::Mark(self.0));
        }
        self.0.deserialize(StrDeserializer::new(name)).map(Key::Field)
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        self.0.deserialize(BytesDeserializer::new(name)).map(Key::Field)
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<Self::Value, E> {
        self.0.deserialize(U64Deserializer::new(index)).map(Key::Field)
    }
}

/// Fields without names. It ends after those that were written, and the rest get their defaults.
struct Row<A> {
    items: A,
    layout: Layout,
    /// Whether the format holds a length, which has shown that there is a mark.
    is_counted: bool,
    given: usize,
    count: usize,
}

impl<'de, A: SeqAccess<'de>> Row<A> {
    fn next<T: Deserialize<'de>>(&mut self) -> Result<T, A::Error> {
        present(self.items.next_element()?)
    }

    /// Takes the mark, or else returns the tag that stood in its place.
    fn take_mark(&mut self) -> Result<Option<u64>, A::Error> {
        let count = if self.is_counted {
            self.next::<PlainMark>()?.1
        } else {
            let (found, unused) = match self.layout.tag {
                Tag::Bool | Tag::Option => (self.next::<u8>()?.into(), UNUSED_TAG.into()),
                Tag::Variant => (self.next::<u32>()?.into(), UNUSED_TAG.into()),
                Tag::Id => (self.next::<u64>()?, UNUSED_ID),
            };
            if found != unused {
                return Ok(Some(found));
            }
            self.next()?
        };
        self.count = self.layout.check_count(count)?;
        Ok(None)
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Row<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        if self.given == self.count {
            return Ok(None);
        }
        let is_at_mark = self.given == self.layout.marked_field;
        self.given += 1;
        if is_at_mark && let Some(found) = self.take_mark()? {
            let field = Begun { tag: self.layout.tag, found, rest: &mut self.items };
            return seed.deserialize(field).map(Some);
        }
        present(self.items.next_element_seed(seed)?).map(Some)
    }
}

fn present<T, E: Error>(item: Option<T>) -> Result<T, E> {
    item.ok_or_else(|| E::custom("the fields end too soon"))
}

/// A field of the first release, whose tag has been read in search of the mark.
struct Begun<A> {
    tag: Tag,
    found: u64,
    rest: A,
}

impl<'de, A: SeqAccess<'de>> Deserializer<'de> for Begun<A> {
    type Error = A::Error;

    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, A::Error> {
        match (self.tag, self.found) {
            (Tag::Bool, found @ (0 | 1)) => visitor.visit_bool(found == 1),
            (Tag::Option, 0) => visitor.visit_none(),
            (Tag::Option, 1) => present(self.rest.next_element_seed(SomeSeed(visitor))?),
            (Tag::Variant, _) => visitor.visit_enum(self),
            (Tag::Id, id) => visitor.visit_u64(id),
            (_, found) => Err(Error::invalid_value(Unexpected::Unsigned(found), &visitor)),
        }
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de, A: SeqAccess<'de>> EnumAccess<'de> for Begun<A> {
    type Error = A::Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), A::Error> {
        seed.deserialize(U64Deserializer::new(self.found)).map(|variant| (variant, self))
    }
}

impl<'de, A: SeqAccess<'de>> VariantAccess<'de> for Begun<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        mut self,
        seed: S,
    ) -> Result<S::Value, A::Error> {
        present(self.rest.next_element_seed(seed)?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_seq(self.rest)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_seq(self.rest)
    }
}

struct SomeSeed<V>(V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for SomeSeed<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<V::Value, D::Error> {
        self.0.visit_some(from)
    }
}
