use chipmunk::geometry::area_for_poly;
use chipmunk::{
    Bb, BodyDef, Error, Geometry, ShapeDef, ShapeFilter, Space, TileMap, Transform, Vect, vect,
};

fn map(rows: &[&str]) -> Result<TileMap, Error> {
    TileMap::from_fn(rows[0].len(), rows.len(), |column, row| rows[row].as_bytes()[column] == b'#')
}

/// Where a box that is pushed along the floor at y = 0 ends up.
fn slide_box(mut space: Space) -> Result<Vect, Error> {
    space.set_gravity([0.0, 500.0]);
    let body = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([16.0, -10.0]))?;
    space.add_shape(body, ShapeDef::centered_rect(20.0, 20.0))?;
    (0..30).try_for_each(|_| space.step(1.0 / 60.0))?;
    space[body].set_velocity([120.0, 0.0]);
    (0..300).try_for_each(|_| space.step(1.0 / 60.0))?;
    Ok(space[body].position())
}

#[test]
fn a_box_slides_over_a_floor_on_whose_squares_it_would_catch() -> Result<(), Error> {
    let (mut squares, mut outlined) = (Space::new(), Space::new());
    for left in (0..25).map(|column| f64::from(column) * 32.0) {
        squares.add_shape(
            squares.static_body(),
            ShapeDef::rect(Bb::new(left, 0.0, left + 32.0, 32.0)),
        )?;
    }
    let floor = TileMap::from_fn(25, 1, |_, _| true)?.with_transform(Transform::scale(32.0, 32.0));
    let ground = outlined.static_body();
    floor.add_to(&mut outlined, ground, |segment| segment)?;

    assert!(slide_box(squares)?.x < 600.0);
    assert!((slide_box(outlined)?.x - 616.0).abs() < 1e-9);
    Ok(())
}

#[test]
fn holes_and_diagonal_touches_have_outlines_of_their_own() -> Result<(), Error> {
    let areas = |rows| {
        map(rows).map(|map| {
            map.outlines().iter().map(|ring| area_for_poly(ring, 0.0)).collect::<Vec<_>>()
        })
    };
    assert_eq!(areas(&["###", "#.#", "###"])?, [9.0, -1.0]);
    assert_eq!(areas(&["#.", ".#"])?, [1.0, 1.0]);
    assert_eq!(areas(&["..", ".."])?, [0.0; 0]);
    assert_eq!(TileMap::from_fn(0, 7, |_, _| true)?.segments(), []);
    Ok(())
}

#[test]
fn segments_lie_once_between_each_solid_and_empty_tile_and_nowhere_else() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..30 {
        let density = random.f64();
        let tiles = TileMap::from_fn(12, 9, |_, _| random.f64() < density)?;
        let mut space = Space::new();
        let ground = space.static_body();
        tiles.add_to(&mut space, ground, |segment| segment)?;

        let solid =
            |at: Vect| at.x > 0.0 && at.y > 0.0 && tiles.is_solid(at.x as usize, at.y as usize);
        for (column, row) in (-1..13).flat_map(|column| (-1..10).map(move |row| (column, row))) {
            let from = vect(f64::from(column) + 0.5, f64::from(row) + 0.5);
            for to in [from + vect(1.0, 0.0), from + vect(0.0, 1.0)] {
                let crossings = space.segment_query(from, to, 0.0, ShapeFilter::ALL).count();
                assert_eq!(crossings, usize::from(solid(from) != solid(to)));
            }
        }
    }
    Ok(())
}

#[test]
fn outer_corners_know_their_neighbors() -> Result<(), Error> {
    let segments = map(&["##"])?.segments();
    assert_eq!(segments.len(), 4);
    for segment in segments {
        let Geometry::Segment { a, b, .. } = segment.geometry else { panic!("not a segment") };
        let opposite = |corner| vect(2.0, 1.0) - corner;
        assert_eq!(segment.neighbors, Some([opposite(b), opposite(a)]));
    }
    Ok(())
}

#[test]
fn a_row_of_tiles_is_not_added_in_a_row() -> Result<(), Error> {
    let comb = TileMap::from_fn(2000, 1, |column, _| column % 2 == 0)?;
    let left = |def: &ShapeDef| def.to_probe(Transform::IDENTITY).unwrap().bb().l;
    let segments = comb.segments();
    let close = segments.windows(2).filter(|pair| (left(&pair[0]) - left(&pair[1])).abs() < 20.0);
    assert!(close.count() < segments.len() / 20);
    assert_eq!(segments, comb.segments());
    Ok(())
}

#[test]
fn a_refused_map_adds_nothing() -> Result<(), Error> {
    for (columns, rows) in [(5000, 5000), (usize::MAX, 2), (0, usize::MAX)] {
        let refused = TileMap::from_fn(columns, rows, |_, _| unreachable!());
        assert!(matches!(refused, Err(Error::LimitExceeded { .. })));
    }
    let (mut space, mut friction) = (Space::new(), 3.0);
    let ground = space.static_body();
    let result = map(&["#"])?.add_to(&mut space, ground, |segment| {
        friction -= 1.0;
        segment.friction(friction)
    });
    assert!(matches!(result, Err(Error::InvalidValue { field: "friction", .. })));
    assert_eq!(space.shapes().len(), 0);
    Ok(())
}
