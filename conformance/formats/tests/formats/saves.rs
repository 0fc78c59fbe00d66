//! Saved spaces, whole and damaged.

use std::fmt::Debug;

use chipmunk::geometry::Polyline;
use chipmunk::{BodyDef, Geometry, SavedSpace, ShapeDef, Space};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::*;

fn falling<S>(state: S) -> Space<S> {
    let mut space = Space::with_state(state);
    space.set_gravity([0.0, -10.0]);
    let ball = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([0.0, 1.5])).unwrap();
    for body in [space.static_body(), ball] {
        space.add_shape(body, ShapeDef::circle(1.0)).unwrap();
    }
    space.step(0.1).unwrap();
    space
}

pub fn any_state_is_saved<F: Format>() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Unit;
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Empty {}

    fn check<F: Format, S: Serialize + DeserializeOwned + Debug + PartialEq>(state: S) {
        let mut space = falling(state);
        let mut loaded = F::round_trip(&space);
        assert_eq!(loaded.state(), space.state());
        space.step(0.1).and(loaded.step(0.1)).unwrap();
        assert_eq!(loaded.checksum(), space.checksum());
    }
    check::<F, _>(());
    check::<F, _>(Unit);
    check::<F, _>(Empty {});
    check::<F, _>(None::<u8>);
    check::<F, _>(Some(7_u8));
}

pub fn a_save_that_is_cut_short_is_refused<F: Format>() {
    let bytes = F::write(&falling(true)).trim_ascii_end().to_vec();
    for length in (0..bytes.len()).step_by(37) {
        assert!(F::read::<Space<bool>>(&bytes[..length]).is_err(), "at {length}");
    }
}

#[test]
fn a_state_is_neither_dropped_nor_made_up() {
    let complaint = Json::read::<Space>(&Json::write(&falling(7))).unwrap_err();
    assert!(complaint.contains("expected a space without a state"), "{complaint}");
    let complaint = Toml::read::<Space<u8>>(&Toml::write(&falling(()))).unwrap_err();
    assert!(complaint.contains("missing field `state`"), "{complaint}");
}

#[test]
fn a_unit_state_is_read_as_the_first_release_wrote_it() {
    assert!(Json::write(&falling(())).ends_with(br#""state":null}"#));
    let ron = ron::to_string(&falling(())).unwrap();
    let old = format!("{}())", ron.strip_suffix("None)").unwrap());
    assert_eq!(ron::from_str::<Space>(&old).unwrap().checksum(), falling(()).checksum());
}

#[test]
fn a_stray_or_repeated_field_is_named() {
    let json = serde_json::to_string(&falling(7)).unwrap();
    for (field, named) in [("stat", "unknown field `stat`"), ("state", "duplicate field `state`")] {
        let altered = format!(r#"{{"{field}": 8, {}"#, &json[1..]);
        let complaint = Json::read::<Space<u8>>(altered.as_bytes()).unwrap_err();
        assert!(complaint.contains(named), "{complaint}");
    }
}

/// Allocating such a length would abort the tests.
#[test]
fn a_length_that_the_file_does_not_have_is_an_error() {
    fn check<F: Format>(length: u64) {
        const POLYGON: u32 = 2;
        assert!(F::read::<SavedSpace>(&F::write(&(1_u32, length))).is_err());
        assert!(F::read::<Space>(&F::write(&(2_u32, length, [0_u8; 32]))).is_err());
        assert!(F::read::<Polyline>(&F::write(&length)).is_err());
        assert!(F::read::<Geometry>(&F::write(&(POLYGON, length, [0.5; 9]))).is_err());
    }
    assert_eq!(Bincode::write(&(1_u32, 1_u64 << 46)).len(), 10);
    for length in [1 << 31, 1 << 46, u64::MAX >> 1, u64::MAX] {
        check::<Postcard>(length);
        check::<Bincode>(length);
        check::<StreamedBincode>(length);
        check::<LegacyBincode>(length);

        let cbor = [b"\xA3\x67version\x01\x65world\x5B", &length.to_be_bytes()[..]].concat();
        assert!(Cbor::read::<Space>(&cbor).is_err());
    }
    let messagepack = b"\x93\x01\xC6\xFF\xFF\xFF\xFF";
    assert!(MessagePack::read::<Space>(messagepack).is_err());
    assert!(StreamedMessagePack::read::<Space>(messagepack).is_err());
}
