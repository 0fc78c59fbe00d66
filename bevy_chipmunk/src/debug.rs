//! Showing the space with gizmos.

use std::f32::consts::TAU;

use bevy_app::prelude::*;
use bevy_color::Srgba;
use bevy_color::palettes::css;
use bevy_ecs::prelude::*;
use bevy_gizmos::gizmos::Gizmos;
use bevy_math::Vec2;
use bevy_transform::TransformSystems;
use chipmunk::{Body, BodyType, DebugDraw, Drawn, Vect};

use crate::Physics;
use crate::frame::{Affine, Frame, to_vec2};

/// Draws every collider, joint and contact as an outline, where its body is drawn.
///
/// Dynamic bodies are orange, or grey while they sleep. Kinematic ones are blue, static colliders
/// white, sensors yellow, one-way platforms violet, joints green and contacts red. It needs Bevy's
/// gizmos and a 2D camera.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsDebugPlugin;

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, draw.after(TransformSystems::Propagate));
    }
}

fn draw(world: &World, gizmos: Gizmos) {
    if let Some(physics) = world.get_resource::<Physics>() {
        Painter { world, physics, gizmos }.draw_space(physics.space());
    }
}

struct Painter<'a, 'w, 's> {
    world: &'a World,
    physics: &'a Physics,
    gizmos: Gizmos<'w, 's>,
}

fn color(drawn: Drawn) -> Srgba {
    match drawn {
        Drawn::Shape(shape, _) if shape.is_sensor() => css::YELLOW,
        Drawn::Shape(shape, _) if shape.one_way().is_some() => css::VIOLET,
        Drawn::Shape(_, body) => match body.body_type() {
            BodyType::Dynamic if body.is_sleeping() => css::GRAY,
            BodyType::Dynamic => css::ORANGE,
            BodyType::Kinematic => css::DEEP_SKY_BLUE,
            BodyType::Static => css::WHITE,
        },
        Drawn::Constraint(_) => css::LIME,
        _ => css::RED,
    }
}

impl Painter<'_, '_, '_> {
    /// The outline of all that is within `radius` of these counter-clockwise corners.
    fn outline(&mut self, corners: &[Vect], radius: f64, drawn: Drawn) {
        const ARC_STEPS: u8 = 8;
        let corner = |index: usize| to_vec2(corners[index % corners.len()]);
        let mut points = Vec::new();
        for index in 0..corners.len() {
            let [before, at, after] = [index, index + 1, index + 2].map(corner);
            let [from, to] = [at - before, after - at].map(|side| (-side.perp()).to_angle());
            let steps = if radius > 0.0 { ARC_STEPS } else { 0 };
            let step = (to - from).rem_euclid(TAU) / f32::from(ARC_STEPS);
            let arc = (0..=steps).map(|it| Vec2::from_angle(from + step * f32::from(it)));
            points.extend(arc.map(|outward| at + outward * radius as f32));
        }
        self.gizmos.linestrip_2d(points.iter().chain(points.first()).copied(), color(drawn));
    }
}

impl DebugDraw for Painter<'_, '_, '_> {
    fn circle(&mut self, center: Vect, radius: f64, rotation: Vect, drawn: Drawn<'_>) {
        self.gizmos.circle_2d(to_vec2(center), radius as f32, color(drawn));
        self.gizmos.line_2d(to_vec2(center), to_vec2(center + rotation * radius), color(drawn));
    }

    fn segment(&mut self, a: Vect, b: Vect, radius: f64, drawn: Drawn<'_>) {
        if a == b {
            // It has no sides from which to turn.
            self.gizmos.circle_2d(to_vec2(a), radius as f32, color(drawn));
        } else {
            self.outline(&[a, b], radius, drawn);
        }
    }

    fn polygon(&mut self, vertices: &[Vect], radius: f64, drawn: Drawn<'_>) {
        self.outline(vertices, radius, drawn);
    }

    fn dot(&mut self, point: Vect, drawn: Drawn<'_>) {
        let radius = self.physics.length_unit as f32 / 50.0;
        self.gizmos.circle_2d(to_vec2(point), radius, color(drawn)).resolution(6);
    }

    fn body_transform(&self, body: &Body) -> Affine {
        let entity = self.physics.entity_of_body(body.id());
        let frame = entity.map(|entity| Frame::of(self.world, entity, None));
        frame.map_or(body.transform(), |frame| Affine::rigid(frame.origin(), frame.angle))
    }
}
