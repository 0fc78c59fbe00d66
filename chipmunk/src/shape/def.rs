//! Reading a shape back as its definition.

use crate::data::{ShapeDef, ShapeMass};
use crate::engine::Shape;

impl Shape {
    /// The definition of a shape like this one is now.
    #[must_use]
    pub fn to_def(&self) -> ShapeDef {
        ShapeDef {
            geometry: self.geometry(),
            neighbors: self.raw.neighbors(),
            mass: ShapeMass::Total(self.mass()),
            elasticity: self.elasticity(),
            friction: self.friction(),
            surface_velocity: self.surface_velocity(),
            sensor: self.is_sensor(),
            collision_type: self.collision_type(),
            filter: self.filter(),
            contact_events: self.has_contact_events(),
            seamless: self.is_seamless(),
            senses_tunneling: self.senses_tunneling(),
            user_data: self.user_data(),
            one_way: self.one_way(),
            hit_threshold: self.hit_threshold(),
        }
    }
}
