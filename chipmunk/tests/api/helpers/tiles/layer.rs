//! Changing the tiles of a map that is in a space.

use std::collections::BTreeSet;

use chipmunk::{BodyId, ShapeId, TileLayer};

use super::*;
use crate::fixtures::seeded;
use crate::seams::play;

/// Its floor is at y = 320, and y points down.
fn plain(columns: usize, rows: usize) -> Result<(Space, TileLayer), Error> {
    let map = TileMap::from_fn(columns, rows, |_, row| row >= 10)?;
    let map = map.with_transform(Transform::scale(32.0, 32.0));
    let mut space = Space::new();
    space.set_gravity([0.0, 900.0]);
    space.set_sleep_time_threshold(0.5);
    let ground = space.static_body();
    let layer = TileLayer::new(&mut space, ground, map.with_material(0, |it| it.friction(1.0)))?;
    Ok((space, layer))
}

fn add_crate(space: &mut Space, column: usize) -> Result<BodyId, Error> {
    let body =
        space.add_body(BodyDef::from_shapes().position([32.0 * column as f64 + 16.0, 310.0]))?;
    let figure = ShapeDef::centered_rect(20.0, 20.0).mass(1.0).friction(1.0).contact_events(true);
    space.add_shape(body, figure).map(|_| body)
}

fn ids(space: &Space) -> BTreeSet<ShapeId> {
    space.shapes().map(|shape| shape.id()).collect()
}

#[test]
fn digging_disturbs_only_what_rests_on_that_tile() -> Result<(), Error> {
    let (mut space, mut layer) = plain(128, 64)?;
    let [above, beside, far] = [15, 16, 100].map(|column| add_crate(&mut space, column).unwrap());
    play(&mut space, 60)?;
    assert!([above, beside, far].iter().all(|&it| space[it].is_sleeping()));

    let before = ids(&space);
    layer.set_tile(&mut space, 15, 10, Tile::EMPTY)?;
    assert!(ids(&space).symmetric_difference(&before).count() < 16);
    space.step(1.0 / 60.0)?;
    assert_eq!(space.contact_events().len(), 1);
    assert!(!space[above].is_sleeping() && space[beside].is_sleeping() && space[far].is_sleeping());
    play(&mut space, 90)?;
    assert!(space[above].is_sleeping() && (space[above].position().y - 342.0).abs() < 0.5);

    layer.set_tile(&mut space, 15, 10, Tile::SOLID)?;
    assert_eq!(ids(&space).len(), before.len());
    assert!(!space[above].is_sleeping() && space[beside].is_sleeping());

    space.set_corrections(true);
    play(&mut space, 60)?;
    layer.set_tile(&mut space, 50, 9, Tile::SOLID)?;
    space[layer.body()].activate();
    assert!(space[far].is_sleeping());
    Ok(())
}

#[test]
fn a_changed_layer_has_the_shapes_of_a_new_one() -> Result<(), Error> {
    let defs = |space: &Space, layer: &TileLayer| -> Vec<_> {
        layer.shapes().map(|shape| space[shape].to_def()).collect()
    };
    for (_, mut random) in seeded(4) {
        let (columns, rows) = (random.usize(1..40), random.usize(11..40));
        let (mut space, mut layer) = plain(columns, rows)?;
        for _ in 0..100 {
            let (column, row) = (random.usize(..columns), random.usize(..rows));
            let odd = any_tile(&mut random);
            let tiles =
                [Tile::EMPTY, Tile::SOLID, Tile::SOLID.with_material(1), odd, odd.one_way()];
            let tile = tiles[random.usize(..tiles.len())];
            layer.set_tile(&mut space, column, row, tile)?;
            assert_eq!(layer.map().tile(column, row), tile);
            assert_eq!(layer.shape_at(column, row).is_none(), tile.is_empty());
        }
        assert_eq!(ids(&space), layer.shapes().collect());
        for shape in space.shapes() {
            let (column, row) = layer.cell_of(shape).unwrap();
            assert_eq!(layer.shape_at(column, row), Some(shape.id()));
        }
        let mut other = Space::new();
        let ground = other.static_body();
        let fresh = TileLayer::new(&mut other, ground, layer.map().clone())?;
        assert_eq!(defs(&space, &layer), defs(&other, &fresh));
    }
    Ok(())
}

#[test]
fn a_refused_change_changes_nothing() -> Result<(), Error> {
    let (mut space, map) =
        (Space::new(), map(&["###"; 3])?.with_material(1, |it| it.friction(-1.0)));
    let ground = space.static_body();
    let mut layer = TileLayer::new(&mut space, ground, map)?;
    let before = (layer.clone(), ids(&space));
    let outside = layer.set_tile(&mut space, 3, 0, Tile::EMPTY);
    assert!(matches!(outside, Err(Error::LimitExceeded { field: "the column", .. })));
    let slippery = layer.set_tile(&mut space, 0, 0, Tile::SOLID.with_material(1));
    assert!(matches!(slippery, Err(Error::InvalidValue { field: "friction", .. })));
    assert!(matches!(
        layer.set_tile(&mut Space::new(), 0, 0, Tile::EMPTY),
        Err(Error::NotFound(_))
    ));
    assert_eq!((layer, ids(&space)), before);
    Ok(())
}

/// Digs under the crates, and returns the checksum.
fn dig(space: &mut Space, layer: &mut TileLayer, row: usize) -> Result<u64, Error> {
    for column in 14..18 {
        layer.set_tile(space, column, row, Tile::EMPTY)?;
        play(space, 5)?;
    }
    Ok(space.checksum())
}

#[test]
fn it_is_rewound_and_saved_with_its_space() -> Result<(), Error> {
    let (mut space, mut layer) = plain(40, 30)?;
    (13..19).try_for_each(|column| add_crate(&mut space, column).map(drop))?;
    dig(&mut space, &mut layer, 10)?;
    let (snapshot, earlier) = (space.snapshot(), layer.clone());
    #[cfg(feature = "serde")]
    let (bytes, text) = (postcard::to_allocvec(&(&space, &layer)), serde_json::to_string(&layer));
    let checksum = dig(&mut space, &mut layer, 11)?;
    assert_ne!(layer, earlier);

    space.restore(&snapshot);
    let mut again = earlier.clone();
    assert_eq!((dig(&mut space, &mut again, 11)?, &again), (checksum, &layer));

    #[cfg(feature = "serde")]
    {
        let (mut space, mut loaded): (Space, _) = postcard::from_bytes(&bytes.unwrap()).unwrap();
        assert_eq!((dig(&mut space, &mut loaded, 11)?, loaded), (checksum, layer));
        let text = text.unwrap();
        assert_eq!(serde_json::from_str::<TileLayer>(&text).unwrap(), earlier);
        let damage = [
            ("\"rows\":30", "\"rows\":31", "has 1200 tiles"),
            (",1]", ",7]", "not the number of a tile"),
            (",1]", ",2]", "more or fewer shapes"),
        ];
        for (whole, damaged, problem) in damage {
            let error =
                serde_json::from_str::<TileLayer>(&text.replace(whole, damaged)).unwrap_err();
            assert!(error.to_string().contains(problem), "{error}");
        }
    }
    Ok(())
}
