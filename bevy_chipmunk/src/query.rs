//! Finding colliders by where they are.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Dir2, Isometry2d, Vec2};
use chipmunk::{Probe, ShapeFilter, ShapeId, Vect};

use crate::frame::{Affine, to_vec2, to_vect};
use crate::{Collider, Physics, PhysicsKey};

/// In metres. A ray that is much longer loses precision near its start.
const MAX_DISTANCE: f64 = 100_000.0;

/// Which colliders a [`SpatialQuery`] finds. By default, all but sensors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpatialFilter {
    layers: u32,
    finds_sensors: bool,
    excluded: Vec<Entity>,
}

impl Default for SpatialFilter {
    fn default() -> Self {
        Self { layers: u32::MAX, finds_sensors: false, excluded: Vec::new() }
    }
}

impl SpatialFilter {
    /// Finds only the members of these [layers](crate::CollisionLayers).
    #[must_use]
    pub fn in_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Finds sensors too, except with a shape cast.
    #[must_use]
    pub fn with_sensors(self) -> Self {
        Self { finds_sensors: true, ..self }
    }

    /// Leaves out a collider, or all those of a body.
    #[must_use]
    pub fn without(mut self, entity: Entity) -> Self {
        self.excluded.push(entity);
        self
    }

    fn shapes(&self) -> ShapeFilter {
        ShapeFilter::ALL.mask(self.layers)
    }
}

/// A collider that a [`SpatialQuery`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpatialHit {
    /// The collider.
    pub collider: Entity,
    /// Its body, if it has one.
    pub body: Option<Entity>,
    /// The point that was found on it, in the world.
    pub point: Vec2,
    /// Out of its surface there, of length one.
    pub normal: Vec2,
    /// How far the cast went, which is zero if it started inside. For a point: how far that is from
    /// the surface, and negative inside.
    pub distance: f32,
}

/// A system parameter for ray casts, shape casts and tests of points and areas.
///
/// It sees true poses as of the last step or [`Prepare`](crate::PreparePhysics). Results come
/// nearest first, each collider once, in an order that peers agree on. A query with NaN in it finds
/// nothing, and none reaches farther than 100 km. No query finds a collider whose
/// [filters](crate::CollisionLayers) are empty.
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    physics: Res<'w, Physics>,
}

/// A shape, with the point, normal and distance of a [`SpatialHit`].
type Found = (ShapeId, Vect, Vect, f64);

impl SpatialQuery<'_> {
    /// The first collider on a ray.
    #[must_use]
    #[doc(alias = "raycast")]
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        self.ray_hits(origin, direction, max_distance, filter).first().copied()
    }

    /// All the colliders on a ray. For one that it starts in, the normal is against the ray.
    #[must_use]
    pub fn ray_hits(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Vec<SpatialHit> {
        let Some(way) = self.way(direction, max_distance).filter(|_| origin.is_finite()) else {
            return Vec::new();
        };
        let start = to_vect(origin);
        let hits = self.physics.space.segment_query(start, start + way, 0.0, filter.shapes());
        self.sift(
            filter,
            hits.map(|(shape, hit)| match hit.started_inside {
                true => (shape, start, -to_vect(*direction), 0.0),
                false => (shape, hit.point, hit.normal, hit.fraction * way.length()),
            }),
        )
    }

    /// The first collider that `figure` meets as it moves from `start`. The figure cannot be tiles.
    #[must_use]
    pub fn cast_shape(
        &self,
        figure: &Collider,
        start: impl Into<Isometry2d>,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        let (way, probes) =
            (self.way(direction, max_distance)?, probes(figure, start.into(), filter));
        let hits = probes.iter().flat_map(|probe| self.physics.space.shape_cast(probe, way));
        let found =
            hits.map(|(shape, hit)| (shape, hit.point, hit.normal, hit.fraction * way.length()));
        self.sift(filter, found).first().copied()
    }

    /// The collider nearest to a point, if one is nearer than `max_distance`.
    #[must_use]
    pub fn nearest(
        &self,
        point: Vec2,
        max_distance: f32,
        filter: &SpatialFilter,
    ) -> Option<SpatialHit> {
        self.near(point, max_distance, filter).first().copied()
    }

    /// The colliders that contain a point.
    #[must_use]
    pub fn point_intersections(&self, point: Vec2, filter: &SpatialFilter) -> Vec<Entity> {
        // On a seam between two tiles, a point is at a distance of zero from both.
        self.near(point, f32::MIN_POSITIVE, filter).iter().map(|hit| hit.collider).collect()
    }

    /// The colliders that `figure` overlaps at `place`. The figure cannot be tiles.
    #[must_use]
    pub fn shape_intersections(
        &self,
        figure: &Collider,
        place: impl Into<Isometry2d>,
        filter: &SpatialFilter,
    ) -> Vec<Entity> {
        let probes = probes(figure, place.into(), filter);
        let hits = probes.iter().flat_map(|probe| self.physics.space.shape_query(probe));
        let found = hits.map(|(shape, _)| (shape, Vect::ZERO, Vect::ZERO, 0.0));
        self.sift(filter, found).iter().map(|hit| hit.collider).collect()
    }

    fn near(&self, point: Vec2, max_distance: f32, filter: &SpatialFilter) -> Vec<SpatialHit> {
        let Some(reach) = self.reach(max_distance).filter(|_| point.is_finite()) else {
            return Vec::new();
        };
        let hits = self.physics.space.point_query(to_vect(point), reach, filter.shapes());
        self.sift(filter, hits.map(|(shape, hit)| (shape, hit.point, hit.gradient, hit.distance)))
    }

    fn reach(&self, distance: f32) -> Option<f64> {
        let limit = (MAX_DISTANCE * self.physics.length_unit).min(f32::MAX.sqrt().into());
        (distance >= 0.0).then(|| f64::from(distance).min(limit))
    }

    fn way(&self, direction: Dir2, distance: f32) -> Option<Vect> {
        Some(to_vect(*direction) * self.reach(distance)?).filter(|way| way.is_finite())
    }

    fn sift(&self, filter: &SpatialFilter, found: impl Iterator<Item = Found>) -> Vec<SpatialHit> {
        let Physics { space, ledger, .. } = &*self.physics;
        let admit = |(shape, point, normal, distance): Found| {
            let key = PhysicsKey::from_user_data(space[shape].user_data());
            let party =
                ledger.party(key).filter(|_| filter.finds_sensors || !space[shape].is_sensor())?;
            let is_excluded =
                filter.excluded.iter().any(|&it| it == party.collider || Some(it) == party.body);
            let (point, normal, distance) = (to_vec2(point), to_vec2(normal), distance as f32);
            let hit =
                SpatialHit { collider: party.collider, body: party.body, point, normal, distance };
            (!is_excluded).then_some((key, hit))
        };
        let mut hits: Vec<_> = found.filter_map(admit).collect();
        hits.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.distance.total_cmp(&b.1.distance)));
        hits.dedup_by_key(|hit| hit.0);
        hits.sort_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
        hits.into_iter().map(|(_, hit)| hit).collect()
    }
}

fn probes(figure: &Collider, place: Isometry2d, filter: &SpatialFilter) -> Vec<Probe> {
    let (Vect { x, y }, cos, sin) =
        (to_vect(place.translation), place.rotation.cos, place.rotation.sin);
    let place = Affine::new(cos.into(), sin.into(), (-sin).into(), cos.into(), x, y);
    let pieces = figure.pieces(place).unwrap_or_default().into_iter();
    pieces
        .filter_map(|piece| piece.filter(filter.shapes()).to_probe(Affine::IDENTITY).ok())
        .collect()
}
