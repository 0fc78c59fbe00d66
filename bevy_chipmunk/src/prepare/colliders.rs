//! Giving colliders their shapes.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use chipmunk::{Error, ShapeDef, ShapeFilter, ShapeMass, TileLayer, TileMap};

use super::Agenda;
use crate::Physics;
use crate::components::*;
use crate::error::{non_negative, require};
use crate::frame::{Frame, lineage, to_vect};
use crate::ledger::{ColliderRecord, ColliderSettings, Material};

const DEFAULT_FRICTION: f32 = 0.7;

fn asks_for_events(entity: EntityRef) -> bool {
    entity.contains::<CollisionEventsEnabled>() || entity.contains::<CollidingEntities>()
}

fn read_material(entity: EntityRef, body: Option<EntityRef>) -> Result<Material, String> {
    let is_character = body.is_some_and(|body| body.contains::<Character>());
    let friction = if is_character { 0.0 } else { DEFAULT_FRICTION };
    let density = entity.get::<ColliderDensity>().map_or(1.0, |it| it.0);
    Ok(Material {
        friction: non_negative("Friction", entity.get::<Friction>().map_or(friction, |it| it.0))?,
        restitution: non_negative(
            "Restitution",
            entity.get::<Restitution>().map_or(0.0, |it| it.0),
        )?,
        density: non_negative("ColliderDensity", density)?,
    })
}

impl ColliderRecord {
    fn inputs(&self) -> (ColliderSettings, Material, &Collider) {
        (self.settings, self.material, &self.collider)
    }

    /// Styles every material, since a tile of any may be set later. One that the game has defined
    /// keeps what is its own.
    fn style_map(&self, key: PhysicsKey, map: &TileMap) -> TileMap {
        let style = |own: Option<&ShapeDef>, plain| {
            let Some(own) = own else { return self.style(key, plain) };
            let mut def =
                self.style(key, own.clone()).friction(own.friction).elasticity(own.elasticity);
            def.mass = ShapeMass::default();
            def.sensor |= own.sensor;
            if own.filter == ShapeFilter::ALL { def } else { def.filter(own.filter) }
        };
        let placed = map.clone().with_transform(self.settings.place * map.transform());
        (0..=u8::MAX).fold(placed, |placed, it| {
            placed.with_material(it, |plain| style(map.material(it), plain))
        })
    }

    /// Gives a shape all the collider's properties. It has no mass: the plugin weighs the body.
    fn style(&self, key: PhysicsKey, mut def: ShapeDef) -> ShapeDef {
        let ColliderSettings { place, is_sensor, layers, one_way, listens, .. } = self.settings;
        if let Some(up) = one_way.map(to_vect) {
            // A stretch does not keep the top square to the way up.
            let normal = place.vect(up.perp()).rperp();
            def.one_way = Some(normal.normalize() * normal.dot(place.vect(up)).signum());
        }
        def.friction(self.material.friction.into())
            .elasticity(self.material.restitution.into())
            .filter(ShapeFilter::new(0, layers.memberships, layers.filters))
            .sensor(is_sensor)
            .senses_tunneling(true)
            .contact_events(listens.contains(&true))
            .user_data(key.to_user_data())
    }
}

impl Physics {
    pub(super) fn prepare_collider(&mut self, world: &World, key: PhysicsKey, agenda: &mut Agenda) {
        let entity = self.ledger.holder(key);
        let wanted =
            entity.map_or(Ok(None), |entity| self.read_collider(world, world.entity(entity)));
        let mut new = wanted.unwrap_or_else(|problem| {
            self.errors.report(entity, problem);
            None
        });
        let old = self.ledger.get(key).and_then(|record| record.collider.clone());
        if old.as_deref().map(ColliderRecord::inputs) == new.as_ref().map(ColliderRecord::inputs) {
            return;
        }

        let edited =
            old.as_deref().zip(new.as_mut()).and_then(|(old, new)| self.edit_shapes(key, old, new));
        let outcome = edited.unwrap_or_else(|| {
            if let Some(old) = &old {
                self.note_departure(key);
                old.shapes().for_each(|shape| self.remove_from_space(shape));
            }
            new.as_mut().map_or(Ok(()), |new| self.add_shapes(key, new))
        });
        if let Err(error) = outcome {
            self.errors.report(entity, format_args!("its Collider is refused: {error}"));
        }
        let both = old.as_deref().into_iter().chain(&new);
        agenda.to_weigh.extend(both.filter_map(|record| record.settings.body_key));
        if let Some(record) = self.ledger.get_mut(key) {
            record.collider = new.map(Arc::new);
        }
    }

    /// The collider as its components describe it, without shapes. It has none while its body is
    /// out of the simulation.
    fn read_collider(
        &self,
        world: &World,
        entity: EntityRef,
    ) -> Result<Option<ColliderRecord>, String> {
        let Some(collider) = entity.get::<Collider>() else { return Ok(None) };
        let mut lineage = lineage(world, entity.id()).filter_map(|it| world.get_entity(it).ok());
        let body = lineage.find(EntityRef::contains::<RigidBody>);

        let mut place = Frame::of(world, entity.id(), body.map(|body| body.id())).matrix;
        let (mut body_id, mut body_key) = (self.space.static_body(), None);
        if let Some(body) = body {
            body_key = self.ledger.key(body.id());
            let Some(record) = body_key.and_then(|key| self.ledger.body(key)) else {
                return Ok(None);
            };
            let is_static = record.settings.kind == RigidBody::Static;
            (body_id, place) =
                (record.id, Frame::of(world, body.id(), None).stretch(is_static) * place);
        }
        if !place.is_finite() {
            return Err("its Transform, or an ancestor's, is not finite".into());
        }

        let one_way = entity.get().map(|&OneWay { up }| {
            require(up.try_normalize().is_some(), "OneWay::up", up, "finite and not zero")
        });
        let is_sensor = entity.contains::<Sensor>();
        let settings = ColliderSettings {
            body: body_id,
            body_key,
            place,
            is_sensor,
            layers: entity.get().copied().unwrap_or_default(),
            one_way: one_way.transpose()?,
            listens: [
                is_sensor || asks_for_events(entity),
                body.is_some_and(|body| body.id() != entity.id() && asks_for_events(body)),
            ],
        };
        let (collider, material) = (collider.clone(), read_material(entity, body)?);
        Ok(Some(ColliderRecord { collider, settings, material, pieces: Vec::new(), tiles: None }))
    }

    /// Hands the old shapes on, if they can be changed where they are and so keep their contacts.
    fn edit_shapes(
        &mut self,
        key: PhysicsKey,
        old: &ColliderRecord,
        new: &mut ColliderRecord,
    ) -> Option<Result<(), Error>> {
        if old.settings != new.settings {
            return None;
        }
        if let Some(layer) = old.tiles.as_ref().filter(|_| old.material == new.material) {
            let map = new.collider.as_tiles()?;
            let cells = map.changed_tiles(old.collider.as_tiles()?)?;
            self.note_departure(key);
            let layer = new.tiles.insert(layer.clone());
            let set =
                |(column, row)| layer.set_tile(&mut self.space, column, row, map.tile(column, row));
            return Some(cells.into_iter().map(set).fold(Ok(()), Result::and));
        }
        if old.pieces.is_empty() || old.collider != new.collider {
            return None;
        }
        new.pieces.clone_from(&old.pieces);
        for &id in &new.pieces {
            let shape = self.space.get_mut(id)?;
            shape.set_friction(new.material.friction.into());
            shape.set_elasticity(new.material.restitution.into());
        }
        Some(Ok(()))
    }

    /// Adds all its shapes, or none.
    fn add_shapes(&mut self, key: PhysicsKey, record: &mut ColliderRecord) -> Result<(), Error> {
        let ColliderSettings { body, place, .. } = record.settings;
        record.pieces.clear();
        if let Some(map) = record.collider.as_tiles() {
            let map = record.style_map(key, map);
            record.tiles = Some(TileLayer::new(&mut self.space, body, map)?);
        }
        for piece in record.collider.pieces(place)? {
            match self.space.add_shape(body, record.style(key, piece)) {
                Ok(shape) => record.pieces.push(shape),
                Err(error) => {
                    record.pieces.drain(..).for_each(|shape| self.remove_from_space(shape));
                    return Err(error);
                }
            }
        }
        Ok(())
    }
}
