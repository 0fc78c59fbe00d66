use anyhow::{Result, bail};
use chipmunk::{PointHit, SegmentHit, ShapeFilter, ShapeId, SpaceView};

use crate::names::Names;
use crate::output::Line;
use crate::{Words, building};

/// Runs the query that `words` spell, and gives a line for each hit.
pub fn run(
    space: &SpaceView,
    names: &Names,
    decimal: bool,
    words: &mut Words<'_>,
) -> Result<Vec<Line>> {
    const ALL: ShapeFilter = ShapeFilter::ALL;
    let kind = words.word("a kind of query")?;
    let line = |shape: ShapeId| Line::new(kind, decimal).word(names.of(shape));
    let near = |(shape, hit): (ShapeId, PointHit)| {
        line(shape).vect(hit.point).number(hit.distance).vect(hit.gradient)
    };
    let crossed = |(shape, hit): (ShapeId, SegmentHit)| {
        line(shape).vect(hit.point).vect(hit.normal).number(hit.fraction)
    };
    Ok(match kind {
        "point" | "nearest" => {
            let (point, reach) = (words.vect("the point")?, words.number("the greatest distance")?);
            if kind == "point" {
                space.point_query(point, reach, ALL).map(near).collect()
            } else {
                space.point_query_nearest(point, reach, ALL).into_iter().map(near).collect()
            }
        }
        "segment" | "first" => {
            let (start, end) = (words.vect("the start")?, words.vect("the end")?);
            let radius = words.number("the radius")?;
            if kind == "segment" {
                space.segment_query(start, end, radius, ALL).map(crossed).collect()
            } else {
                space
                    .segment_query_first(start, end, radius, ALL)
                    .into_iter()
                    .map(crossed)
                    .collect()
            }
        }
        "bb" => space.bb_query(words.bb()?, ALL).map(line).collect(),
        "shape" => {
            let probe = building::shape(words)?.to_probe(space[space.static_body()].transform())?;
            let hits = space.shape_query(&probe).map(|(shape, set)| {
                line(shape)
                    .word(set.points().len())
                    .vect(set.normal)
                    .number(set.points()[0].distance)
            });
            hits.collect()
        }
        _ => bail!("{kind:?} is not a query: expected point, nearest, segment, first, bb or shape"),
    })
}
