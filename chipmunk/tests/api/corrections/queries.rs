//! Queries agree with the geometry, and the tree with the spatial hash.

use chipmunk::{Bb, Error, ShapeDef, ShapeFilter, Transform, vect};

use super::{Blob, Maker, corrected, probe};
use crate::fixtures::seeded;

const ALL: ShapeFilter = ShapeFilter::ALL;
const CLOSE: f64 = 1e-6;

#[test]
fn a_point_is_as_far_from_a_figure_as_it_is_told() {
    for (seed, random) in seeded(1500) {
        let mut maker = Maker::new(random);
        let placement = maker.placement();
        let (shape, point) = (probe(&maker.figure(), placement), placement.point(maker.point(7)));
        let (blob, hit) = (Blob::of(shape.world_geometry()), shape.point_query(point));
        let case = || format!("seed {seed}: {point} and {blob:?}: {hit:?}");
        assert!((hit.distance - blob.distance(point)).abs() < CLOSE, "{}", case());
        assert!(blob.distance(hit.point).abs() < CLOSE, "{}", case());
        assert!((blob.distance(hit.point + hit.gradient) - 1.0).abs() < CLOSE, "{}", case());
    }
}

#[test]
fn a_ray_meets_a_figure_where_it_first_touches() {
    let mut counts = [0; 3];
    for (seed, random) in seeded(3000) {
        let mut maker = Maker::new(random);
        let placement = maker.placement();
        let shape = probe(&maker.figure(), placement);
        let ([start, end], radius) =
            ([(); 2].map(|()| placement.point(maker.point(10))), maker.radius());
        let (blob, found) =
            (Blob::of(shape.world_geometry()), shape.segment_query(start, end, radius));
        let gap_until = |fraction| blob.gap(&Blob(vec![start, start.lerp(end, fraction)], radius));
        let case =
            || format!("seed {seed}: {start} to {end}, {radius} thick, and {blob:?}: {found:?}");
        counts[found.map_or(0, |hit| 1 + usize::from(hit.started_inside))] += 1;
        let Some(hit) = found else {
            // A start that is on the surface but for rounding may count as outside.
            let only_leaves = gap_until(0.0) < 1e-12
                && gap_until(1.0) > -1e-12
                && placement != Transform::IDENTITY;
            assert!(gap_until(1.0) > 1e-14 || only_leaves, "{}", case());
            continue;
        };
        assert!(blob.distance(hit.point).abs() < CLOSE, "{}", case());
        assert!((blob.distance(hit.point + hit.normal) - 1.0).abs() < CLOSE, "{}", case());
        if hit.started_inside {
            assert!(hit.fraction == 0.0 && gap_until(0.0) < CLOSE, "{}", case());
        } else {
            assert!(gap_until(hit.fraction).abs() < CLOSE, "{}", case());
            assert!(hit.fraction < 0.01 || gap_until(hit.fraction - 0.01) > 0.0, "{}", case());
            assert!(
                (hit.point + hit.normal * radius).near(start.lerp(end, hit.fraction), CLOSE),
                "{}",
                case()
            );
        }
    }
    assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
}

#[test]
fn the_tree_and_the_hash_find_what_a_test_of_every_shape_finds() -> Result<(), Error> {
    for (seed, random) in seeded(30) {
        let mut maker = Maker::new(random);
        let mut tree = corrected();
        for _ in 0..25 {
            tree.add_shape(tree.static_body(), maker.figure().offset(maker.point(30)))?;
        }
        let mut hash = tree.clone();
        hash.use_spatial_hash(maker.length(7) + 1.0, 1000)?;
        for _ in 0..40 {
            let (start, radius) = (maker.point(40), 2.0 * maker.radius());
            let ways =
                [maker.point(40), vect(1.0, 1.0), vect(1.0, -1.0), vect(1.0, 0.0), vect(0.0, 1.0)];
            let way = maker.random.usize(0..5);
            let end = start + ways[way] * if way == 0 { 1.0 } else { maker.point(40).x };
            let case = format!("seed {seed}: {start} to {end}, {radius} thick");
            let hits = tree
                .shapes()
                .filter_map(|it| Some((it.id(), it.segment_query(start, end, radius)?)));
            let mut hits: Vec<_> = hits.collect();
            hits.sort_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction).then(a.0.cmp(&b.0)));
            let distances = tree.shapes().map(|it| (it.point_query(start).distance, it.id()));
            let nearest =
                distances.filter(|it| it.0 < 9.0).min_by(|a, b| a.partial_cmp(b).unwrap());
            for space in [&tree, &hash] {
                assert_eq!(
                    space.segment_query_first(start, end, radius, ALL).as_ref(),
                    hits.first(),
                    "{case}"
                );
                let all: Vec<_> = space.segment_query(start, end, radius, ALL).collect();
                assert!(
                    all.len() == hits.len() && hits.iter().all(|it| all.contains(it)),
                    "{case}"
                );
                let found = space.point_query_nearest(start, 9.0, ALL);
                assert_eq!(found.map(|(id, hit)| (hit.distance, id)), nearest, "{case}");
            }
        }
    }
    Ok(())
}

#[test]
fn no_line_of_sight_passes_between_tiles_that_touch_at_a_corner() -> Result<(), Error> {
    let mut space = corrected();
    for corner in (-9..9).map(|it| f64::from(it) * 32.0) {
        space.add_shape(
            space.static_body(),
            ShapeDef::rect(Bb::new(corner, corner, corner + 32.0, corner + 32.0)),
        )?;
    }
    let center = |x: i32, y: i32| vect(x.into(), y.into()) * 32.0 + vect(16.0, 16.0);
    for (x, reach) in (-4..4).flat_map(|x| (1..5).map(move |reach| (x, reach))) {
        let (from, to) = (center(x + reach, x + 1 - reach), center(x, x + 1));
        let from = from + vect(32.0, -32.0);
        assert!(space.segment_query_first(from, to, 0.0, ALL).is_some());
        assert!(space.segment_query_first(to, from, 0.0, ALL).is_some());
    }
    Ok(())
}

#[test]
fn a_probe_is_corrected_by_the_space_that_it_is_copied_from_or_used_on() -> Result<(), Error> {
    let mut space = corrected();
    let ball = space.add_shape(space.static_body(), ShapeDef::circle(5.0).offset([12.0, 0.0]))?;
    let block = ShapeDef::centered_rect(20.0, 20.0).to_probe(Transform::IDENTITY)?;
    let (_, set) = space.shape_query(&block).next().unwrap();
    assert_eq!(set.points()[0].distance, -3.0);
    assert_eq!(block.collide(&space[ball].to_probe().clone()), Some(set));
    space.set_corrections(false);
    assert_eq!(block.collide(&space[ball].to_probe()).unwrap().points()[0].distance, 3.0);
    Ok(())
}
