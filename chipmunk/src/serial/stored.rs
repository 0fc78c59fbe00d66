//! Structs that users store, and that gain fields from one release to the next.
//!
//! To add a field to a definition, or to anything else in [`stored!`]:
//!
//! 1. Put it last. Never remove, reorder or retype a field, and add an enum's variants last too.
//! 2. Give it the value that old data is to have: in `Default` if the header says `serde(default)`,
//!    and otherwise with `serde(default)` or `serde(default = "function")` on the field.
//! 3. Leave `first_fields` and `#[mark]` as they are.

/// Declares a struct, and with the feature `serde` writes and reads it as `layout` describes.
///
/// The header has the number of fields that the first release wrote, and serde's attributes for the
/// struct. A field has its docs, then `#[mark(Tag)]` if the mark goes before it, then a `cfg_attr`
/// for serde.
///
/// serde's derives go on private twins of the same name, which is the one that RON and the messages
/// show. `remote = "Self"` would need no twins, but makes public functions that bypass the mark.
macro_rules! stored {
    (
        first_fields: $first_fields:literal, serde $options:tt;
        $(#[$attribute:meta])*
        pub struct $name:ident {$(
            $(#[doc $($doc:tt)*])*
            $(#[mark($tag:ident)])?
            $(#[cfg_attr $serde:tt])*
            $visibility:vis $field:ident: $type:ty,
        )*}
    ) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[doc $($doc)*])* $visibility $field: $type,)*
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use $crate::serial::layout::{Layout, Mark, Tag};

            const LAYOUT: Layout = Layout::new(
                stringify!($name),
                $first_fields,
                &[$([$(Some(Tag::$tag),)? None][0]),*],
            );

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    #[derive(serde::Serialize)]
                    struct $name<'a> {$(
                        $(
                            #[doc = stringify!($tag)]
                            #[serde(skip_serializing_if = "Mark::is_left_out")]
                            _layout: Mark,
                        )?
                        $(#[cfg_attr $serde])*
                        $field: &'a $type,
                    )*}

                    $name { _layout: LAYOUT.mark(&to), $($field: &self.$field),* }.serialize(to)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    #[derive(serde::Deserialize)]
                    #[serde $options]
                    struct $name {
                        $($(#[cfg_attr $serde])* $field: $type,)*
                    }

                    // Without the lifetime, a bound that does not hold is an error.
                    impl Default for $name
                    where
                        for<'a> self::$name: Default,
                    {
                        fn default() -> Self {
                            let self::$name { $($field),* } = Default::default();
                            Self { $($field),* }
                        }
                    }

                    LAYOUT.read(from).map(|$name { $($field),* }| Self { $($field),* })
                }
            }
        };
    };
}

pub(crate) use stored;
