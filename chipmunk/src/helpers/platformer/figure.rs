//! A character's shapes, as probes to cast.

use std::cell::RefCell;

use crate::geometry::plane::edges;
use crate::limits::MAX_EXTENT;
use crate::{Body, CastHit, Geometry, Probe, Shape, ShapeDef, ShapeId, SpaceView, Transform, Vect};

/// Whether a shape can be cast along a path.
pub fn is_in_reach(path: Vect) -> bool {
    path.x.abs() <= MAX_EXTENT && path.y.abs() <= MAX_EXTENT
}

/// Shapes that are cast together.
pub struct Probes<'a> {
    space: &'a SpaceView,
    body: &'a Body,
    probes: RefCell<Vec<Probe>>,
}

impl Probes<'_> {
    /// What they meet on a path that starts at an offset from the body: nothing, if that has overflowed.
    pub fn cast(&self, from: Vect, path: Vect) -> Vec<(ShapeId, CastHit)> {
        let mut hits = Vec::new();
        for probe in self.probes.borrow_mut().iter_mut().filter(|_| is_in_reach(path)) {
            if probe.set_transform(Transform::translate(from) * self.body.transform()).is_ok() {
                hits.extend(self.space.shape_cast(probe, path));
            }
        }
        hits.retain(|&(shape, _)| self.space[shape].body() != self.body.id());
        // Ties must not be settled by the order of the broad phase.
        hits.sort_by_key(|&(shape, _)| shape);
        hits
    }
}

/// The solid shapes of a character.
pub struct Figure<'a> {
    pub outline: Probes<'a>,
    /// The outline, shrunk by two skins. It stays a skin clear of all that the outline rests in, so
    /// it glides over seams and fits into gaps of just the character's size.
    pub core: Probes<'a>,
    /// How deep it enters a surface: enough for a contact, too little to be pushed out.
    pub skin: f64,
    pub center: Vect,
    pub height: f64,
    /// The lesser of its height and its width.
    pub size: f64,
}

impl<'a> Figure<'a> {
    pub fn new(body: &'a Body, up: Vect, space: &'a SpaceView) -> Self {
        let solid = || body.shapes().map(|shape| &space[shape]).filter(|shape| !shape.is_sensor());
        let outline: Vec<_> = solid().map(|shape| shape.to_probe()).collect();
        let placed: Vec<_> = outline.iter().map(Probe::world_geometry).collect();
        let [(level, height), (across, width)] = [up, up.perp()].map(|axis| {
            let reach =
                |way| placed.iter().map(|it| reach(it, way)).reduce(f64::max).unwrap_or(0.0);
            ((reach(axis) - reach(-axis)) / 2.0, reach(axis) + reach(-axis))
        });
        let size = height.min(width);
        let skin = (space.collision_slop() / 2.0).min(size / 16.0).max(1e-6);
        let core = solid().filter_map(|shape| {
            let core = shrunk(shape.geometry(), 2.0 * skin).filter(shape.filter());
            core.to_probe(Transform::IDENTITY).ok()
        });
        let [outline, core] =
            [outline, core.collect()].map(|probes| Probes { space, body, probes: probes.into() });
        Self { outline, core, skin, center: up * level + up.perp() * across, height, size }
    }

    /// Whether a handler or a joint lets it into a shape.
    pub fn is_let_through(&self, shape: &Shape) -> bool {
        let Probes { space, body, .. } = self.core;
        let mut solid = body.shapes().map(|own| &space[own]).filter(|own| !own.is_sensor());
        solid.any(|own| own.raw.is_let_through(&shape.raw))
    }
}

fn reach(geometry: &Geometry, way: Vect) -> f64 {
    let farthest = match geometry {
        Geometry::Circle { offset, .. } => offset.dot(way),
        Geometry::Segment { a, b, .. } => a.dot(way).max(b.dot(way)),
        Geometry::Polygon { vertices, .. } => {
            vertices.iter().map(|vertex| vertex.dot(way)).fold(f64::MIN, f64::max)
        }
    };
    farthest + geometry.radius()
}

fn shrunk(geometry: Geometry, by: f64) -> ShapeDef {
    let left = geometry.radius() - by;
    match geometry {
        Geometry::Polygon { vertices, .. } if left < 0.0 && vertices.len() > 2 => {
            let sides: Vec<_> =
                edges(&vertices).map(|(a, b)| (b, (b - a).rperp().normalize())).collect();
            let corners = sides.iter().zip(sides.iter().cycle().skip(1));
            ShapeDef::convex_hull(corners.map(|(&(corner, before), &(_, after))| {
                // The bound keeps the tip of a needle from moving out past its other end.
                corner + (before + after) * (left / (1.0 + before.dot(after)).max(0.25))
            }))
        }
        _ => ShapeDef::from(geometry).radius(left.max(0.0)),
    }
}
