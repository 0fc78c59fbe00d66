mod layer;
mod solid;

use chipmunk::geometry::area_for_poly;
use chipmunk::{
    Bb, BodyDef, Error, Geometry, ShapeDef, ShapeFilter, Space, Tile, TileMap, Transform, Vect,
    vect,
};

fn map(rows: &[&str]) -> Result<TileMap, Error> {
    TileMap::from_fn(rows[0].len(), rows.len(), |column, row| rows[row].as_bytes()[column] == b'#')
}

/// Any figure, turned any way.
fn any_tile(random: &mut fastrand::Rng) -> Tile {
    let figures = [Tile::SOLID, Tile::SLOPE, Tile::LOW_SLOPE, Tile::HIGH_SLOPE, Tile::HALF];
    let turns = [Tile::flip_x, Tile::flip_y, Tile::transpose];
    (0..4).fold(figures[random.usize(..5)], |tile, _| turns[random.usize(..3)](tile))
}

fn space_of(map: &TileMap) -> Result<Space, Error> {
    let mut space = Space::new();
    let ground = space.static_body();
    map.add_to(&mut space, ground, |shape| shape).map(|_| space)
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
    let (mut squares, mut mapped) = (Space::new(), Space::new());
    for left in (0..25).map(|column| f64::from(column) * 32.0) {
        squares.add_shape(
            squares.static_body(),
            ShapeDef::rect(Bb::new(left, 0.0, left + 32.0, 32.0)),
        )?;
    }
    let floor = TileMap::from_fn(25, 1, |_, _| true)?.with_transform(Transform::scale(32.0, 32.0));
    let ground = mapped.static_body();
    floor.add_to(&mut mapped, ground, |shape| shape)?;

    assert!(slide_box(squares)?.x < 600.0);
    assert!((slide_box(mapped)?.x - 616.0).abs() < 1e-9);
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
        tiles.segments().into_iter().try_for_each(|it| space.add_shape(ground, it).map(drop))?;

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
    let result = map(&["####"])?.add_to(&mut space, ground, |shape| {
        friction -= 1.0;
        shape.friction(friction)
    });
    assert!(matches!(result, Err(Error::InvalidValue { field: "friction", .. })));
    assert_eq!(space.shapes().len(), 0);
    Ok(())
}

#[test]
fn a_map_of_too_many_shapes_is_refused_before_any_is_made() -> Result<(), Error> {
    let (slopes, mut space) = (TileMap::from_tiles(2049, 2048, |_, _| Tile::SLOPE)?, Space::new());
    let ground = space.static_body();
    let refused = slopes.add_to(&mut space, ground, |_| unreachable!());
    assert!(matches!(refused, Err(Error::LimitExceeded { value: 4_196_352.0, .. })));
    Ok(())
}

#[test]
fn figures_look_as_they_are_named() -> Result<(), Error> {
    let corners = |tile| -> Result<Vec<[f64; 2]>, Error> {
        let outline = TileMap::from_tiles(1, 1, |_, _| tile)?.outlines().remove(0);
        let mut corners: Vec<_> = outline[1..].iter().map(|at| [at.x, at.y]).collect();
        corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
        Ok(corners)
    };
    assert_eq!(corners(Tile::SLOPE)?, [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
    assert_eq!(corners(Tile::LOW_SLOPE.flip_x())?, [[0.0, 0.5], [0.0, 1.0], [1.0, 1.0]]);
    assert_eq!(corners(Tile::LOW_SLOPE.flip_y())?, [[0.0, 0.0], [1.0, 0.0], [1.0, 0.5]]);
    assert_eq!(
        corners(Tile::LOW_SLOPE.flip_x().transpose())?,
        [[0.5, 0.0], [1.0, 0.0], [1.0, 1.0]]
    );
    assert_eq!(corners(Tile::HIGH_SLOPE)?, [[0.0, 0.5], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
    assert_eq!(corners(Tile::HALF)?, [[0.0, 0.5], [0.0, 1.0], [1.0, 0.5], [1.0, 1.0]]);
    Ok(())
}

#[test]
fn shapes_and_outlines_cover_the_same_ground() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..20 {
        let oddness = random.f64() * random.f64();
        let tiles = TileMap::from_tiles(19, 18, |_, _| match random.f64() / oddness {
            ..0.5 => Tile::EMPTY,
            ..1.0 => any_tile(&mut random),
            _ => Tile::SOLID,
        })?;
        let (space, outlines) = (space_of(&tiles)?, tiles.outlines());
        let area: f64 = outlines.iter().map(|ring| area_for_poly(ring, 0.0)).sum();
        assert_eq!(area, space.shapes().map(|shape| shape.area()).sum::<f64>());

        for _ in 0..100 {
            let at = vect(19.0 * random.f64(), 18.0 * random.f64());
            let crosses = |side: &&[Vect]| {
                let (a, b) = (side[0] - at, side[1] - at);
                (a.y < 0.0) != (b.y < 0.0) && a.cross(b) * (b.y - a.y) > 0.0
            };
            let crossings =
                outlines.iter().flat_map(|ring| ring.windows(2)).filter(crosses).count();
            assert_eq!(space.point_query(at, 0.0, ShapeFilter::ALL).count(), crossings % 2);
        }
    }
    Ok(())
}
