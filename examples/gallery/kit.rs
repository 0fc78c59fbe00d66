//! The parts that most scenes are built from.

use chipmunk::{Bb, BodyDef, BodyId, Error, ShapeDef, ShapeId, Space, Vect};
use chipmunk_examples::Rgb;

/// The top of the floor.
pub const FLOOR: f64 = 560.0;
/// A square of 20 pixels has a mass of 1.
pub const DENSITY: f64 = 1.0 / 400.0;

/// A box with slightly round corners.
pub fn block(width: f64, height: f64) -> ShapeDef {
    ShapeDef::centered_rect(width - 3.0, height - 3.0).radius(1.5)
}

/// A polygon whose corners lie on a circle.
pub fn regular(corners: u32, radius: f64) -> ShapeDef {
    ShapeDef::polygon(ring(corners, radius)).radius(1.0)
}

/// Points spread evenly around the origin.
pub fn ring(count: u32, radius: f64) -> impl Iterator<Item = Vect> {
    let angle = std::f64::consts::TAU / f64::from(count);
    (0..count).map(move |i| Vect::for_angle(angle * f64::from(i)) * radius)
}

/// Gives a shape the usual density and friction, and a colour.
pub fn solid(shape: ShapeDef, colour: Rgb) -> ShapeDef {
    shape.density(DENSITY).friction(0.7).user_data(colour.into())
}

/// Adds a dynamic body with one shape.
pub fn add_thing<S>(
    space: &mut Space<S>,
    position: impl Into<Vect>,
    shape: ShapeDef,
) -> Result<BodyId, Error> {
    let body = space.add_body(BodyDef::from_shapes().position(position.into()))?;
    space.add_shape(body, shape).map(|_| body)
}

/// Adds a static shape that leaves friction and elasticity to whatever touches it.
pub fn add_wall<S>(space: &mut Space<S>, shape: ShapeDef) -> Result<ShapeId, Error> {
    space.add_shape(space.static_body(), shape.friction(1.0).elasticity(1.0))
}

/// Adds a floor, and tall walls just off the stage.
pub fn add_room<S>(space: &mut Space<S>) -> Result<(), Error> {
    let floor = Bb::new(-200.0, FLOOR, 1000.0, 800.0);
    let sides = [-200.0, 800.0].map(|left| Bb::new(left, -2000.0, left + 200.0, FLOOR));
    [floor]
        .into_iter()
        .chain(sides)
        .try_for_each(|bb| add_wall(space, ShapeDef::rect(bb)).map(drop))
}

/// Adds a static line. Each segment knows its neighbours, so that nothing catches on the seams.
pub fn add_line<S>(
    space: &mut Space<S>,
    body: BodyId,
    points: &[Vect],
    colour: Rgb,
) -> Result<(), Error> {
    for (i, ends) in points.windows(2).enumerate() {
        let (previous, next) =
            (points[i.saturating_sub(1)], *points.get(i + 2).unwrap_or(&ends[1]));
        let segment = ShapeDef::segment(ends[0], ends[1]).radius(2.0).neighbors(previous, next);
        space.add_shape(body, segment.friction(1.0).user_data(colour.into()))?;
    }
    Ok(())
}

/// The part of a convex polygon on the side of `point` to which `normal` points.
pub fn clip(vertices: &[Vect], point: Vect, normal: Vect) -> Vec<Vect> {
    let mut kept = Vec::new();
    for (&a, &b) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
        let [height_a, height_b] = [a, b].map(|vertex| (vertex - point).dot(normal));
        if height_a >= 0.0 {
            kept.push(a);
        }
        if height_a * height_b < 0.0 {
            kept.push(a.lerp(b, height_a / (height_a - height_b)));
        }
    }
    kept
}
