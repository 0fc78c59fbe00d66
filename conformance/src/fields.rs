//! The fields that `set` and `get` name.

use anyhow::{Context, Result, bail};
use chipmunk::{Body, BodyId, Constraint, ObjectId, Shape, ShapeFilter, Space, Vect};

use crate::output::Line;
use crate::{State, Words, building};

pub fn set_space(space: &mut Space<State>, field: &str, words: &mut Words<'_>) -> Result<()> {
    match field {
        "gravity" => space.set_gravity(words.vect(field)?),
        "iterations" => space.set_iterations(words.integer(field)?),
        "damping" => space.set_damping(words.number(field)?),
        "idle_speed_threshold" => space.set_idle_speed_threshold(words.number(field)?),
        "sleep_time_threshold" => space.set_sleep_time_threshold(words.number(field)?),
        "collision_slop" => space.set_collision_slop(words.number(field)?),
        "collision_bias" => space.set_collision_bias(words.number(field)?),
        "collision_persistence" => space.set_collision_persistence(words.integer(field)?),
        _ => bail!("the space has no field {field:?} to set"),
    }
    Ok(())
}

pub fn set(
    space: &mut Space<State>,
    id: ObjectId,
    field: &str,
    words: &mut Words<'_>,
) -> Result<()> {
    match id {
        ObjectId::Body(body) => set_body(space, body, field, words),
        ObjectId::Shape(shape) => set_shape(&mut space[shape], field, words),
        ObjectId::Constraint(joint) => set_joint(&mut space[joint], field, words),
    }
}

/// Adds the value of a field to `line`.
pub fn get(space: &Space<State>, id: ObjectId, field: &str, line: Line) -> Result<Line> {
    let (kind, value) = match id {
        ObjectId::Body(body) => ("a body", get_body(&space[body], field)),
        ObjectId::Shape(shape) => ("a shape", get_shape(&space[shape], field)),
        ObjectId::Constraint(joint) => ("this joint", get_joint(&space[joint], field)),
    };
    Ok(match value.with_context(|| format!("{kind} has no field {field:?} to get"))? {
        Value::Number(number) => line.number(number),
        Value::Vect(vect) if field == "center_of_gravity" => line.vect(vect),
        // The oracle reads every other field as one number, which for a vector is its first.
        Value::Vect(vect) => line.number(vect.x),
    })
}

enum Value {
    Number(f64),
    Vect(Vect),
}

fn set_body(
    space: &mut Space<State>,
    id: BodyId,
    field: &str,
    words: &mut Words<'_>,
) -> Result<()> {
    let body = &mut space[id];
    match field {
        "type" => space.set_body_type(id, building::body_type(words)?)?,
        "mass" => body.set_mass(words.number(field)?)?,
        "moment" => body.set_moment(words.number(field)?)?,
        "position" => body.set_position(words.vect(field)?),
        "center_of_gravity" => body.set_center_of_gravity(words.vect(field)?),
        "velocity" => body.set_velocity(words.vect(field)?),
        "force" => body.set_force(words.vect(field)?),
        "angle" => body.set_angle(words.number(field)?),
        "angular_velocity" => body.set_angular_velocity(words.number(field)?),
        "torque" => body.set_torque(words.number(field)?),
        _ => bail!("a body has no field {field:?} to set"),
    }
    Ok(())
}

fn get_body(body: &Body, field: &str) -> Option<Value> {
    Some(match field {
        "mass" => Value::Number(body.mass()),
        "moment" => Value::Number(body.moment()),
        "position" => Value::Vect(body.position()),
        "center_of_gravity" => Value::Vect(body.center_of_gravity()),
        "velocity" => Value::Vect(body.velocity()),
        "force" => Value::Vect(body.force()),
        "angle" => Value::Number(body.angle()),
        "angular_velocity" => Value::Number(body.angular_velocity()),
        "torque" => Value::Number(body.torque()),
        "rotation" => Value::Vect(body.rotation()),
        _ => return None,
    })
}

fn set_shape(shape: &mut Shape, field: &str, words: &mut Words<'_>) -> Result<()> {
    match field {
        "mass" => shape.set_mass(words.number(field)?)?,
        "density" => shape.set_density(words.number(field)?)?,
        "sensor" => shape.set_sensor(words.flag(field)?),
        "elasticity" => shape.set_elasticity(words.number(field)?),
        "friction" => shape.set_friction(words.number(field)?),
        "surface_velocity" => shape.set_surface_velocity(words.vect(field)?),
        "collision_type" => shape.set_collision_type(words.integer(field)?),
        "filter" => shape.set_filter(ShapeFilter::new(
            words.integer("the group")?,
            words.bits("the categories")?,
            words.bits("the mask")?,
        )),
        "neighbors" => {
            shape
                .set_neighbors(words.vect("the previous point")?, words.vect("the next point")?)?;
        }
        _ => bail!("a shape has no field {field:?} to set"),
    }
    Ok(())
}

fn get_shape(shape: &Shape, field: &str) -> Option<Value> {
    Some(match field {
        "mass" => Value::Number(shape.mass()),
        "density" => Value::Number(shape.density()),
        "moment" => Value::Number(shape.moment()),
        "area" => Value::Number(shape.area()),
        "center_of_gravity" => Value::Vect(shape.center_of_gravity()),
        "elasticity" => Value::Number(shape.elasticity()),
        "friction" => Value::Number(shape.friction()),
        "surface_velocity" => Value::Vect(shape.surface_velocity()),
        _ => return None,
    })
}

fn set_joint(joint: &mut Constraint, field: &str, words: &mut Words<'_>) -> Result<()> {
    match (field, joint.as_groove_mut()) {
        ("groove_a", Some(groove)) => groove.set_groove(words.vect(field)?, groove.groove_b()),
        ("groove_b", Some(groove)) => groove.set_groove(groove.groove_a(), words.vect(field)?),
        ("max_force", _) => joint.set_max_force(words.number(field)?),
        ("max_bias", _) => joint.set_max_bias(words.number(field)?),
        ("error_bias", _) => joint.set_error_bias(words.number(field)?),
        ("collide_bodies", _) => joint.set_collide_bodies(words.flag(field)?),
        _ => set_typed(joint, field, words)?,
    }
    Ok(())
}

fn get_joint(joint: &Constraint, field: &str) -> Option<Value> {
    match field {
        "groove_a" => Some(Value::Vect(joint.as_groove()?.groove_a())),
        "groove_b" => Some(Value::Vect(joint.as_groove()?.groove_b())),
        "impulse" => Some(Value::Number(joint.impulse())),
        _ => get_typed(joint, field),
    }
}

/// Defines `set_typed` and `get_typed` from each kind's casts and its getters and setters.
macro_rules! typed_fields {
    ($($as:ident, $as_mut:ident { $($get:ident, $set:ident: $type:ident;)* })*) => {
        fn set_typed(joint: &mut Constraint, field: &str, words: &mut Words<'_>) -> Result<()> {
            $($(if let (stringify!($get), Some(typed)) = (field, joint.$as_mut()) {
                typed.$set(typed_fields!(@read $type words field));
                return Ok(());
            })*)*
            bail!("this joint has no field {field:?} to set")
        }

        fn get_typed(joint: &Constraint, field: &str) -> Option<Value> {
            $($(if let (stringify!($get), Some(typed)) = (field, joint.$as()) {
                return Some(Value::$type(typed.$get()));
            })*)*
            None
        }
    };
    (@read Number $words:ident $field:ident) => { $words.number($field)? };
    (@read Vect $words:ident $field:ident) => { $words.vect($field)? };
}

typed_fields! {
    as_pin, as_pin_mut {
        anchor_a, set_anchor_a: Vect;
        anchor_b, set_anchor_b: Vect;
        dist, set_dist: Number;
    }
    as_slide, as_slide_mut {
        anchor_a, set_anchor_a: Vect;
        anchor_b, set_anchor_b: Vect;
        min, set_min: Number;
        max, set_max: Number;
    }
    as_pivot, as_pivot_mut {
        anchor_a, set_anchor_a: Vect;
        anchor_b, set_anchor_b: Vect;
    }
    as_groove, as_groove_mut {
        anchor_b, set_anchor_b: Vect;
    }
    as_damped_spring, as_damped_spring_mut {
        anchor_a, set_anchor_a: Vect;
        anchor_b, set_anchor_b: Vect;
        rest_length, set_rest_length: Number;
        stiffness, set_stiffness: Number;
        damping, set_damping: Number;
    }
    as_damped_rotary_spring, as_damped_rotary_spring_mut {
        rest_angle, set_rest_angle: Number;
        stiffness, set_stiffness: Number;
        damping, set_damping: Number;
    }
    as_rotary_limit, as_rotary_limit_mut {
        min, set_min: Number;
        max, set_max: Number;
    }
    as_ratchet, as_ratchet_mut {
        angle, set_angle: Number;
        phase, set_phase: Number;
        ratchet, set_ratchet: Number;
    }
    as_gear, as_gear_mut {
        phase, set_phase: Number;
        ratio, set_ratio: Number;
    }
    as_simple_motor, as_simple_motor_mut {
        rate, set_rate: Number;
    }
}
