//! Saves, ids and definitions in every format that we know games to use.

mod formats;
mod growth;
#[path = "../../../../chipmunk/tests/api/copying/released/mod.rs"]
mod released;
mod saves;
mod typed;
mod values;

#[path = "../../../../chipmunk/src/serial"]
mod serial {
    pub mod layout;
    pub mod stored;
}

macro_rules! in_each_format {
    ($($module:ident: $format:ident,)*) => {$(
        mod $module {
            use crate::formats::$format;

            #[test]
            fn what_the_first_release_wrote_opens() {
                crate::released::everything_opens::<$format>();
            }

            #[test]
            fn every_value_comes_back() {
                crate::values::every_value_comes_back::<$format>();
            }

            #[test]
            fn a_struct_grows_twice() {
                crate::growth::a_struct_grows_twice::<$format>();
            }

            #[test]
            fn any_state_is_saved() {
                crate::saves::any_state_is_saved::<$format>();
            }

            #[test]
            fn a_save_that_is_cut_short_is_refused() {
                crate::saves::a_save_that_is_cut_short_is_refused::<$format>();
            }
        }
    )*};
}

in_each_format! {
    in_postcard: Postcard,
    in_bincode: Bincode,
    in_streamed_bincode: StreamedBincode,
    in_legacy_bincode: LegacyBincode,
    in_cbor: Cbor,
    in_messagepack: MessagePack,
    in_streamed_messagepack: StreamedMessagePack,
    in_json: Json,
    in_ron: Ron,
    in_toml: Toml,
}
