//! A struct that gains fields in two later releases, with its mark before each kind of tag.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::*;
use crate::released::{AFTER, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Kind {
    Plain,
    Wrapped(u64),
    Listed(u8, f64),
    Named { x: f64, on: bool },
}

/// serde buffers what is in a tagged enum, and then passes it off as text.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
enum Tagged<T> {
    Entity { value: T },
}

fn reread<F: Format, T: DeserializeOwned>(value: &impl Serialize) -> Result<T, String> {
    let read: Stored<T> = F::read(&F::write(&Stored { value, after: AFTER }))?;
    assert_eq!(read.after, AFTER);
    Ok(read.value)
}

/// With `arbitrary_precision`, JSON cannot buffer a plain `f64`, such as those of these structs.
fn holds_tagged_enums<F: Format>() -> bool {
    let kinds = [Kind::Wrapped(1), Kind::Listed(1, 1.5)];
    kinds.into_iter().all(|value| reread::<F, Tagged<Kind>>(&Tagged::Entity { value }).is_ok())
}

#[test]
fn tagged_enums_are_tried_in_cbor_and_messagepack() {
    assert!(holds_tagged_enums::<Cbor>());
    assert!(holds_tagged_enums::<MessagePack>() && holds_tagged_enums::<StreamedMessagePack>());
}

#[track_caller]
fn opens_as<F: Format, T: DeserializeOwned + Debug + PartialEq>(old: impl Serialize, new: T) {
    assert_eq!(reread::<F, T>(&old).as_ref(), Ok(&new));
    if holds_tagged_enums::<F>() {
        let Tagged::<T>::Entity { value } = reread::<F, _>(&Tagged::Entity { value: old }).unwrap();
        assert_eq!(value, new);
    }
}

macro_rules! releases {
    ($($module:ident: $tag:ident, $type:ty, $samples:expr;)*) => {
        pub fn a_struct_grows_twice<F: Format>() {
            $($samples.into_iter().for_each($module::check::<F>);)*
        }

        $(mod $module {
            use super::*;
            use crate::serial::stored::stored;

            #[derive(Serialize)]
            struct First {
                before: f64,
                tagged: $type,
                last: u32,
            }

            stored! {
                first_fields: 3, serde(deny_unknown_fields);

                #[derive(Clone, Copy, Debug, PartialEq)]
                pub struct Second {
                    before: f64,
                    #[mark($tag)]
                    tagged: $type,
                    last: u32,
                    #[cfg_attr(feature = "serde", serde(default = "one"))]
                    scale: f64,
                }
            }

            stored! {
                first_fields: 3, serde(deny_unknown_fields);

                #[derive(Clone, Copy, Debug, PartialEq)]
                pub struct Third {
                    before: f64,
                    #[mark($tag)]
                    tagged: $type,
                    last: u32,
                    #[cfg_attr(feature = "serde", serde(default = "one"))]
                    scale: f64,
                    #[cfg_attr(feature = "serde", serde(default))]
                    limit: Option<u32>,
                    #[cfg_attr(feature = "serde", serde(default))]
                    on: bool,
                }
            }

            pub fn check<F: Format>(tagged: $type) {
                let (before, last) = (0.5, 127);
                let first = First { before, tagged, last };
                let second = Second { before, tagged, last, scale: 2.5 };
                let third = Third { before, tagged, last, scale: 2.5, limit: Some(9), on: true };
                opens_as::<F, _>(&first, Second { scale: 1.0, ..second });
                opens_as::<F, _>(&first, Third { scale: 1.0, limit: None, on: false, ..third });
                opens_as::<F, _>(second, second);
                opens_as::<F, _>(second, Third { limit: None, on: false, ..third });
                opens_as::<F, _>(third, third);

                let complaint = reread::<F, Second>(&third).unwrap_err();
                let cause = if F::IS_TEXT { "`limit`" } else { "6 fields, so a later release" };
                let has_no_text = complaint == postcard::Error::SerdeDeCustom.to_string();
                assert!(complaint.contains(cause) || has_no_text, "{complaint}");
            }
        })*
    };
}

fn one() -> f64 {
    1.0
}

releases! {
    at_a_bool: Bool, bool, [false, true];
    at_an_option: Option, Option<u64>, [None, Some(0), Some(1), Some(127), Some(1 << 40)];
    at_an_id: Id, u64, [0, 1, 127, 1 << 20 | 1, 1 << 40 | 1];
    at_a_variant: Variant, Kind,
        [Kind::Plain, Kind::Wrapped(127), Kind::Listed(127, 1.5), Kind::Named { x: 2.5, on: true }];
}

#[test]
fn the_mark_keeps_its_bytes() {
    let input = chipmunk::PlatformerInput::IDLE.run(2.0).jump(true);
    let marked = [0, 0, 0, 0, 0, 0, 0, 64, 127, 4, 1, 0, 0];
    assert_eq!(Postcard::read(&marked), Ok(input));
    assert_eq!(Postcard::write(&input)[..9], marked[..9]);
}

#[test]
fn a_damaged_mark_is_refused() {
    for (tag, count, cause) in [(127, 3, "is damaged"), (127, 255, "later release"), (2, 4, "`2`")]
    {
        let bytes = [0, 0, 0, 0, 0, 0, 0, 64, tag, count, 1, 0, 0];
        let complaint = Bincode::read::<chipmunk::PlatformerInput>(&bytes).unwrap_err();
        assert!(complaint.contains(cause), "{complaint}");
    }
}
