//! Reading a body back as its definition.

use crate::data::BodyDef;
use crate::engine::Body;

impl Body {
    /// The definition of a body like this one is now.
    #[must_use]
    pub fn to_def(&self) -> BodyDef {
        let (mass, moment) =
            if self.raw.is_dynamic() { (self.mass(), self.moment()) } else { (0.0, 0.0) };
        BodyDef {
            body_type: self.body_type(),
            mass,
            moment,
            center_of_gravity: self.center_of_gravity(),
            angle: self.angle(),
            position: self.position(),
            velocity: self.velocity(),
            angular_velocity: self.angular_velocity(),
            force: self.force(),
            torque: self.torque(),
            speed_limit: self.speed_limit(),
            spin_limit: self.spin_limit(),
            tunneling_guard: self.tunneling_guard(),
            user_data: self.user_data(),
            drops_through: self.drops_through(),
            linear_damping: self.linear_damping(),
            angular_damping: self.angular_damping(),
            gravity_scale: self.gravity_scale(),
        }
    }
}
