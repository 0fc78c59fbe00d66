//! What users stored with each release still opens, whole.
//!
//! The files in `version-1` and `version-2` were written by 0.1 and 0.2, and are never written again.
//! These tests only read them, so they hold as types gain fields. `conformance/formats` runs those
//! of the first on more formats.

mod played;
pub mod samples;
mod second;

use std::fmt::Debug;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A format, and what a release wrote in it.
pub trait Release {
    /// Entries of a line `## name`, and then the text, or the bytes in hexadecimal.
    const ENTRIES: &str;
    const IS_TEXT: bool;

    fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String>;
}

/// A user's own struct. A reader that takes too few bytes or too many spoils the last field.
#[derive(Serialize, Deserialize)]
pub struct Stored<T> {
    pub value: T,
    pub after: u32,
}

pub const AFTER: u32 = 0x0BAD_CAFE;

pub fn open<R: Release, T: DeserializeOwned>(name: &str) -> T {
    let heading = format!("{name}\n");
    let entry = R::ENTRIES.split("## ").find_map(|entry| entry.strip_prefix(&heading));
    let entry = entry.unwrap_or_else(|| panic!("no entry for {name}")).trim_end();
    let byte = |at| u8::from_str_radix(&entry[at..at + 2], 16).unwrap();
    let bytes: Vec<u8> =
        if R::IS_TEXT { entry.into() } else { (0..entry.len()).step_by(2).map(byte).collect() };
    let stored: Stored<T> = R::read(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(stored.after, AFTER, "the field after {name}");
    stored.value
}

/// Unlike `==`, this tells the zeros apart and takes a NaN for a NaN. Only `==` sees the mark of
/// an id, which `played` checks.
#[track_caller]
pub fn assert_same<T: Debug>(found: &T, expected: &T) {
    assert_eq!(format!("{found:?}"), format!("{expected:?}"));
}

struct Opens<R>(PhantomData<R>);

impl<R: Release> samples::Check for Opens<R> {
    fn sample<T: DeserializeOwned + Debug>(&mut self, name: &str, expected: T) {
        assert_same(&open::<R, T>(name), &expected);
    }
}

pub fn everything_opens<R: Release>() {
    samples::each(&mut Opens::<R>(PhantomData));
    played::ids_keep_every_bit::<R>();
    played::an_event_is_whole::<R>();
    played::heroes_are_where_they_were::<R>();
    played::a_game_carries_on::<R>();
}

pub struct Postcard;

impl Release for Postcard {
    const ENTRIES: &str = include_str!("version-1/postcard.txt");
    const IS_TEXT: bool = false;

    fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
        postcard::from_bytes(bytes).map_err(|error| error.to_string())
    }
}

pub struct Json;

impl Release for Json {
    const ENTRIES: &str = include_str!("version-1/json.txt");
    const IS_TEXT: bool = true;

    fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
        serde_json::from_slice(bytes).map_err(|error| error.to_string())
    }
}

#[test]
fn what_the_first_release_wrote_in_postcard_opens() {
    everything_opens::<Postcard>();
}

#[test]
fn what_the_first_release_wrote_in_json_opens() {
    everything_opens::<Json>();
}
