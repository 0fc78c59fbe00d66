//! A save that is damaged on its way is refused.

use chipmunk::{Error, SavedSpace, Space};

use crate::fixtures::{ball, every_engine, floor_def, pin, run, seeds};

fn small_spaces() -> impl Iterator<Item = Space> {
    every_engine(9.0).take(2).map(|mut space| {
        space
            .add_shape(space.static_body(), floor_def().user_data(7).contact_events(true))
            .unwrap();
        let (body, _) = ball(&mut space, 0.0, 0.95);
        space.add_constraint(space.static_body(), body, pin()).unwrap();
        run(&mut space, 1);
        space
    })
}

#[test]
fn no_flipped_bit_gets_through() {
    // Each seed flips another bit of every byte, so eight flip them all.
    let larger = small_spaces().map(|space| (space, seeds(1)));
    for (space, seeds) in larger.chain([(Space::new(), 0..8)]) {
        let mut bytes = postcard::to_allocvec(&space).unwrap();
        for seed in seeds {
            for place in 0..bytes.len() {
                let bit = 1 << ((place as u64 + seed) % 8);
                bytes[place] ^= bit;
                assert!(postcard::from_bytes::<Space>(&bytes).is_err(), "{bit:#x} of byte {place}");
                bytes[place] ^= bit;
            }
        }
        assert_eq!(postcard::from_bytes::<Space>(&bytes).unwrap().checksum(), space.checksum());
    }
}

#[test]
fn a_mistyped_letter_of_the_world_is_named_as_damage() {
    for space in small_spaces() {
        let mut json = serde_json::to_value(&space).unwrap();
        let world = json["world"].as_str().unwrap().to_owned();
        for place in (0..world.len() - 4).step_by(13) {
            let letter = if &world[place..=place] == "A" { "B" } else { "A" };
            json["world"] = [&world[..place], letter, &world[place + 1..]].concat().into();
            let error =
                serde_json::from_value::<SavedSpace>(json.clone()).unwrap().load().unwrap_err();
            assert!(matches!(error, Error::DamagedSave { .. }), "{error}");
            assert!(error.to_string().contains("checksum"), "{error}");
        }
    }
}

#[test]
fn a_save_that_claims_the_version_without_a_checksum_is_refused() {
    for space in small_spaces() {
        let mut bytes = postcard::to_allocvec(&space).unwrap();
        bytes[0] = 1;
        assert!(postcard::from_bytes::<Space>(&bytes).is_err());
    }
}
