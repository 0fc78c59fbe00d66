//! The formats, and the tests that each must pass.

use std::fmt::Display;

use bincode::config;
use serde::de::DeserializeOwned;

use crate::released::{self, Release};

fn plain<T>(result: Result<T, impl Display>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

macro_rules! formats {
    ($($module:ident: $name:ident, $file:literal, text: $is_text:literal, |$bytes:ident| $read:expr;)*) => {$(
        pub struct $name;

        impl Release for $name {
            const ENTRIES: &str = include_str!(concat!("version-1/", $file, ".txt"));
            const IS_TEXT: bool = $is_text;

            fn read<T: DeserializeOwned>($bytes: &[u8]) -> Result<T, String> {
                plain($read)
            }
        }

        #[test]
        fn $module() {
            released::everything_opens::<$name>();
        }
    )*};
}

formats! {
    bincode_standard: Bincode, "bincode-standard", text: false,
        |bytes| bincode::serde::decode_from_slice(bytes, config::standard()).map(|read| read.0);
    bincode_legacy: LegacyBincode, "bincode-legacy", text: false,
        |bytes| bincode::serde::decode_from_std_read(&mut &*bytes, config::legacy());
    cbor: Cbor, "cbor", text: false, |bytes| ciborium::from_reader(bytes);
    messagepack: MessagePack, "messagepack", text: false, |bytes| rmp_serde::from_read(bytes);
    in_ron: Ron, "ron", text: true, |bytes| ron::de::from_bytes(bytes);
    in_toml: Toml, "toml", text: true, |bytes| toml::from_slice(bytes);
}
