//! The formats.

use std::fmt::Display;

use bincode::config::{legacy, standard};
use bincode::serde as bin;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use crate::released::{Json, Postcard, Release};

pub trait Format: Release {
    fn write<T: Serialize>(value: &T) -> Vec<u8>;

    fn round_trip<T: Serialize + DeserializeOwned>(value: &T) -> T {
        Self::read(&Self::write(value)).unwrap()
    }
}

fn plain<T>(result: Result<T, impl Display>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

macro_rules! readers {
    ($($name:ident: $file:literal, text: $is_text:literal, |$bytes:ident| $read:expr;)*) => {$(
        pub struct $name;

        impl Release for $name {
            const ENTRIES: &str = include_str!(concat!("version-1/", $file, ".txt"));
            const IS_TEXT: bool = $is_text;

            fn read<T: DeserializeOwned>($bytes: &[u8]) -> Result<T, String> {
                plain($read)
            }
        }
    )*};
}

readers! {
    Bincode: "bincode-standard", text: false,
        |bytes| bin::decode_from_slice(bytes, standard()).map(|read| read.0);
    StreamedBincode: "bincode-standard", text: false,
        |bytes| bin::decode_from_std_read(&mut &*bytes, standard());
    LegacyBincode: "bincode-legacy", text: false,
        |bytes| bin::decode_from_std_read(&mut &*bytes, legacy());
    Cbor: "cbor", text: false, |bytes| ciborium::from_reader(bytes);
    MessagePack: "messagepack", text: false, |bytes| rmp_serde::from_slice(bytes);
    StreamedMessagePack: "messagepack", text: false, |bytes| rmp_serde::from_read(bytes);
    Ron: "ron", text: true, |bytes| ron::de::from_bytes(bytes);
    Toml: "toml", text: true, |bytes| toml::from_slice(bytes);
}

macro_rules! writers {
    ($($name:ident: |$value:ident| $write:expr;)*) => {$(
        impl Format for $name {
            fn write<T: Serialize>($value: &T) -> Vec<u8> {
                $write.unwrap().into()
            }
        }
    )*};
}

writers! {
    Postcard: |value| postcard::to_allocvec(value);
    Bincode: |value| bin::encode_to_vec(value, standard());
    StreamedBincode: |value| bin::encode_to_vec(value, standard());
    LegacyBincode: |value| bin::encode_to_vec(value, legacy());
    Cbor: |value| {
        let mut bytes = Vec::new();
        ciborium::into_writer(value, &mut bytes).map(|()| bytes)
    };
    MessagePack: |value| rmp_serde::to_vec(value);
    StreamedMessagePack: |value| rmp_serde::to_vec_named(value);
    Json: |value| serde_json::to_vec(value);
    Ron: |value| ron::to_string(value);
    Toml: |value| toml::to_string(value);
}
