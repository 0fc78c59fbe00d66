//! Images as a stream of whole and real numbers: to a checksum, or to and from bytes.

use std::borrow::Cow;

#[cfg(feature = "serde")]
use super::bytes::{Flaw, Reader};
use crate::id::{BodyId, ConstraintId, ShapeId};

pub trait Sink: Sized {
    /// Whether it takes only what decides the future.
    const IS_CHECKSUM: bool;
    /// Whether it leaves out the fields that came after format 1 while they have their defaults.
    const SKIPS_DEFAULTS: bool = true;

    fn whole(&mut self, number: u64);
    fn real(&mut self, number: f64);

    /// For a sink that wants to know where it is.
    #[inline(always)]
    fn put_part(&mut self, _: Part, value: &impl Wire) {
        value.put(self);
    }
}

/// A step on the path from an image to one of its numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Field(&'static str),
    Item(usize),
}

/// For a hash. The sign and payload of a NaN differ between processors, and decide nothing.
#[inline]
pub fn bits_of(number: f64) -> u64 {
    if number.is_nan() { u64::MAX } else { number.to_bits() }
}

pub trait Wire: Sized {
    fn put<K: Sink>(&self, sink: &mut K);

    /// Every value takes at least a byte, so no input yields more values than it has bytes.
    #[cfg(feature = "serde")]
    fn take(reader: &mut Reader<'_>) -> Result<Self, Flaw>;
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

#[cfg(feature = "serde")]
impl Reader<'_> {
    pub fn take<T: Wire>(&mut self) -> Result<T, Flaw> {
        T::take(self)
    }
}

/// Implements [`Wire`] with these bodies for `put` and `take`.
macro_rules! wire_with {
    ($({ $($generics:tt)* })? for $type:ty, |$self:ident, $sink:ident: $k:ident| $put:expr, |$reader:ident| $take:expr) => {
        impl$(<$($generics)*>)? $crate::image::wire::Wire for $type {
            #[inline]
            fn put<$k: $crate::image::wire::Sink>(&$self, $sink: &mut $k) {
                $put
            }

            #[cfg(feature = "serde")]
            fn take($reader: &mut $crate::image::Reader<'_>) -> Result<Self, $crate::image::Flaw> {
                $take
            }
        }
    };
}

/// Implements [`Wire`] for a struct or enum from the order of its fields.
///
/// - Fields after a semicolon are saved, but not in a checksum.
/// - Those under `added` came after format 1. Each has a tag of its own, and is left out while it
///   has its default, so that old saves load and old checksums stay.
/// - Those under `unsaved` are read as their type's default.
macro_rules! wire {
    (struct $(<$t:ident>)? $name:ident $(<$argument:tt>)? {
        $($field:ident),* $(; $($aside:ident),*)?
    } $(added {
        $($tag:literal: $new:ident = $default:expr),* $(; $($aside_tag:literal: $new_aside:ident = $aside_default:expr),*)?
    })? $(unsaved { $($unsaved:ident),* })?) => {
        $crate::image::wire::wire_with!(
            $({ $t: $crate::image::wire::Wire })? for $name $(<$argument>)?,
            |self, sink: K| {
                $(sink.put_part($crate::image::wire::Part::Field(stringify!($field)), &self.$field);)*
                $(if !K::IS_CHECKSUM {
                    $($crate::image::wire::Wire::put(&self.$aside, sink);)*
                })?
                $(
                    $($crate::image::wire::put_added($tag, stringify!($new), &self.$new, &$default, sink);)*
                    if !K::IS_CHECKSUM {
                        $($($crate::image::wire::put_added($aside_tag, stringify!($new_aside), &self.$new_aside, &$aside_default, sink);)*)?
                        sink.whole(0);
                    }
                )?
            },
            |reader| {
                #[allow(unused_mut, reason = "most have no added fields")]
                let mut value = Self {
                    $($field: reader.take()?,)*
                    $($($aside: reader.take()?,)*)?
                    $($($new: $default,)* $($($new_aside: $aside_default,)*)?)?
                    $($($unsaved: Default::default(),)*)?
                };
                $(
                    #[allow(clippy::never_loop, reason = "some have no added fields yet")]
                    loop {
                        match if reader.version > 1 { reader.whole()? } else { 0 } {
                            0 => break,
                            $($tag => value.$new = reader.take()?,)*
                            $($($aside_tag => value.$new_aside = reader.take()?,)*)?
                            _ => return Err("it has a field that this release does not know".into()),
                        }
                    }
                )?
                Ok(value)
            }
        );
    };

    (enum $type:ty {
        $($tag:literal => $variant:ident $({ $($field:ident),* })? $(($($item:ident),*))?),*
    }) => {
        $crate::image::wire::wire_with!(
            for $type,
            |self, sink: K| match self {$(
                Self::$variant $({ $($field),* })? $(($($item),*))? => {
                    sink.whole($tag);
                    $($(sink.put_part($crate::image::wire::Part::Field(stringify!($field)), $field);)*)?
                    $($($crate::image::wire::Wire::put($item, sink);)*)?
                }
            )*},
            |reader| match reader.whole()? {
                $($tag => {
                    $($(let $field = reader.take()?;)*)?
                    $($(let $item = reader.take()?;)*)?
                    Ok(Self::$variant $({ $($field),* })? $(($($item),*))?)
                })*
                _ => Err("it names an unknown kind of thing".into()),
            }
        );
    };
}

pub(crate) use {wire, wire_with};

#[inline]
pub fn put_added<T: Wire + PartialEq, K: Sink>(
    tag: u64,
    name: &'static str,
    value: &T,
    default: &T,
    sink: &mut K,
) {
    if value != default || !K::SKIPS_DEFAULTS {
        sink.whole(tag);
        sink.put_part(Part::Field(name), value);
    }
}

wire_with!(for f64, |self, sink: K| sink.real(*self), |reader| reader.real());
wire_with!(for u64, |self, sink: K| sink.whole(*self), |reader| reader.whole());
wire_with!(for u32, |self, sink: K| sink.whole((*self).into()), |reader| reader.up_to(u32::MAX));
wire_with!(for u8, |self, sink: K| sink.whole((*self).into()), |reader| reader.up_to(u8::MAX.into()).map(|n| n as u8));
wire_with!(for bool, |self, sink: K| sink.whole((*self).into()), |reader| reader.up_to(1).map(|n| n == 1));

#[inline]
fn put_each<T: Wire>(items: &[T], sink: &mut impl Sink) {
    items.iter().enumerate().for_each(|(index, item)| sink.put_part(Part::Item(index), item));
}

fn put_all<T: Wire>(items: &[T], sink: &mut impl Sink) {
    sink.put_part(Part::Field("len"), &(items.len() as u64));
    put_each(items, sink);
}

// The length that a list claims reserves nothing: the list grows as its items arrive.
wire_with!({ T: Wire } for Vec<T>, |self, sink: K| put_all(self, sink), |reader| {
    (0..reader.whole()?).map(|_| reader.take()).collect()
});

wire_with!({ T: Wire + Clone } for Cow<'_, [T]>, |self, sink: K| put_all(self, sink), |reader| reader.take().map(Cow::Owned));

wire_with!({ T: Wire } for Option<T>, |self, sink: K| put_all(self.as_slice(), sink), |reader| {
    reader.take::<bool>()?.then(|| reader.take()).transpose()
});

wire_with!({ T: Wire, const N: usize } for [T; N], |self, sink: K| put_each(self, sink), |reader| {
    let items = (0..N).map(|_| reader.take()).collect::<Result<Vec<T>, _>>()?;
    items.try_into().map_err(|_| "a list is too short".into())
});

wire_with!(
    { A: Wire, B: Wire } for (A, B),
    |self, sink: K| {
        sink.put_part(Part::Item(0), &self.0);
        sink.put_part(Part::Item(1), &self.1);
    },
    |reader| Ok((reader.take()?, reader.take()?))
);

/// The space's mark. It comes first, and the ids that follow leave it out.
#[derive(Clone, Copy, Default)]
pub struct Mark(pub u32);

wire_with!(for Mark, |self, sink: K| if !K::IS_CHECKSUM { self.0.put(sink) }, |reader| reader.mark().map(Mark));

macro_rules! wire_ids {
    ($($id:ident),*) => {$(
        wire_with!(for $id, |self, sink: K| [self.0.slot(), self.0.generation()].put(sink), |reader| reader.key().map($id));
    )*};
}

wire_ids!(BodyId, ShapeId, ConstraintId);
