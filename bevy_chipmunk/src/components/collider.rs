//! The figures of colliders.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use bevy_transform::components::Transform;
use chipmunk::geometry::Polyline;
use chipmunk::{Error, ShapeDef, TileMap, Vect, vect};

use super::PhysicsKey;
use crate::frame::{Affine, to_vect};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", serde(rename_all = "snake_case"))]
enum Figure {
    Circle { radius: f64 },
    Segment { a: Vect, b: Vect, radius: f64 },
    Polygon(Vec<Vect>),
    Tiles(TileMap),
}

/// A solid figure about its entity's origin.
///
/// It belongs to the nearest [`RigidBody`](crate::RigidBody) on its entity or above it, and is
/// static if there is none. It is moved, turned, scaled and mirrored by the `Transform`s on the
/// way. A radius takes the larger of the two scales.
#[derive(Component, Clone, Debug)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect, serde::Serialize, serde::Deserialize)
)]
#[cfg_attr(feature = "reflect", reflect(opaque, Component, Clone, Debug, PartialEq))]
#[cfg_attr(feature = "reflect", reflect(Serialize, Deserialize))]
#[component(summary_tick)]
#[require(Transform, PhysicsKey)]
pub struct Collider(Arc<Figure>);

impl Collider {
    /// A disc.
    #[must_use]
    pub fn circle(radius: f32) -> Self {
        Self(Arc::new(Figure::Circle { radius: radius.into() }))
    }

    /// A rectangle of this full width and height.
    #[must_use]
    pub fn rectangle(width: f32, height: f32) -> Self {
        let corners = [(0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)];
        Self::polygon(corners.map(|(x, y)| Vec2::new(x * width, y * height)))
    }

    /// An upright capsule. As in Bevy's `Capsule2d`, `length` leaves out the two round ends.
    #[must_use]
    pub fn capsule(radius: f32, length: f32) -> Self {
        let top = vect(0.0, f64::from(length) / 2.0);
        Self(Arc::new(Figure::Segment { a: -top, b: top, radius: radius.into() }))
    }

    /// A line without thickness.
    #[must_use]
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Self(Arc::new(Figure::Segment { a: to_vect(a), b: to_vect(b), radius: 0.0 }))
    }

    /// A polygon, convex or not, in either winding.
    #[must_use]
    pub fn polygon(vertices: impl IntoIterator<Item = Vec2>) -> Self {
        let vertices = vertices.into_iter().take(chipmunk::limits::MAX_VERTICES + 1);
        Self(Arc::new(Figure::Polygon(vertices.map(to_vect).collect())))
    }

    /// A level of tiles, without seams. The first row is on top, and the top left corner is at the
    /// entity's origin. `tile_size` replaces the map's own transform.
    ///
    /// Tiles have the entity's friction and restitution, unless the map defines their
    /// [material](TileMap::with_material).
    #[must_use]
    pub fn tiles(map: TileMap, tile_size: Vec2) -> Self {
        let grid = Affine::scale(tile_size.x.into(), (-tile_size.y).into());
        Self(Arc::new(Figure::Tiles(map.with_transform(grid))))
    }

    /// Its map, if it is made of [`tiles`](Self::tiles).
    #[must_use]
    pub fn as_tiles(&self) -> Option<&TileMap> {
        if let Figure::Tiles(map) = &*self.0 { Some(map) } else { None }
    }

    /// Its map, to dig or build in. What rests on other tiles is not disturbed.
    pub fn as_tiles_mut(&mut self) -> Option<&mut TileMap> {
        if let Figure::Tiles(map) = Arc::make_mut(&mut self.0) { Some(map) } else { None }
    }

    /// Its convex pieces, put in place. A map has none: it makes its own shapes.
    pub(crate) fn pieces(&self, place: Affine) -> Result<Vec<ShapeDef>, Error> {
        let stretch = vect(place.a, place.b).length().max(vect(place.c, place.d).length());
        Ok(match *self.0 {
            Figure::Circle { radius } => {
                vec![ShapeDef::circle(radius * stretch).offset(place.point(Vect::ZERO))]
            }
            Figure::Segment { a, b, radius } => {
                vec![ShapeDef::segment(place.point(a), place.point(b)).radius(radius * stretch)]
            }
            Figure::Polygon(ref vertices) => {
                cut_up(vertices.iter().map(|&vertex| place.point(vertex)).collect())?
            }
            Figure::Tiles(_) => Vec::new(),
        })
    }
}

fn cut_up(vertices: Vec<Vect>) -> Result<Vec<ShapeDef>, Error> {
    let whole = ShapeDef::polygon(vertices.iter().copied());
    match whole.to_probe(Affine::IDENTITY) {
        Ok(_) => Ok(vec![whole]),
        Err(refusal @ Error::InvalidGeometry { .. }) => {
            let pieces = Polyline::closed(vertices).convex_decomposition(0.0)?;
            let define = |piece: &Polyline| {
                ShapeDef::convex_hull(piece.vertices().iter().copied()).seamless(true)
            };
            if pieces.is_empty() { Err(refusal) } else { Ok(pieces.iter().map(define).collect()) }
        }
        Err(refusal) => Err(refusal),
    }
}

/// A clone equals its original at once, whatever its size.
impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}
