//! Reads the definitions of bodies, shapes and joints.

use anyhow::{Result, bail};
use chipmunk::{BodyDef, BodyType, ConstraintDef, Geometry, ShapeDef};

use crate::Words;

pub fn body_type(words: &mut Words<'_>) -> Result<BodyType> {
    use BodyType::{Dynamic, Kinematic, Static};
    let types = [("dynamic", Dynamic), ("kinematic", Kinematic), ("static", Static)];
    words.choice("a type of body", &types)
}

pub fn body(words: &mut Words<'_>) -> Result<BodyDef> {
    Ok(match body_type(words)? {
        BodyType::Dynamic => {
            BodyDef::dynamic(words.number("the mass")?, words.number("the moment")?)
        }
        BodyType::Kinematic => BodyDef::kinematic(),
        BodyType::Static => BodyDef::fixed(),
    })
}

pub fn shape(words: &mut Words<'_>) -> Result<ShapeDef> {
    const RADIUS: &str = "the radius";
    Ok(match words.word("a kind of shape")? {
        "circle" => {
            Geometry::Circle { radius: words.number(RADIUS)?, offset: words.vect("the offset")? }
                .into()
        }
        "segment" => ShapeDef::segment(words.vect("the start")?, words.vect("the end")?)
            .radius(words.number(RADIUS)?),
        "box" => ShapeDef::centered_rect(words.number("the width")?, words.number("the height")?)
            .radius(words.number(RADIUS)?),
        "rect" => ShapeDef::rect(words.bb()?).radius(words.number(RADIUS)?),
        "poly" => {
            let (radius, mut points) = (words.number(RADIUS)?, Vec::new());
            while !words.is_empty() {
                points.push(words.vect("a vertex's coordinate")?);
            }
            ShapeDef::convex_hull(points).radius(radius)
        }
        other => {
            bail!("{other:?} is not a kind of shape: expected circle, segment, box, rect or poly")
        }
    })
}

pub fn joint(words: &mut Words<'_>) -> Result<ConstraintDef> {
    const A: &str = "the first anchor";
    const B: &str = "the second anchor";
    const MIN: &str = "the minimum";
    const MAX: &str = "the maximum";
    const STIFFNESS: &str = "the stiffness";
    const DAMPING: &str = "the damping";
    const PHASE: &str = "the phase";
    Ok(match words.word("a kind of joint")? {
        "pin" => ConstraintDef::pin(words.vect(A)?, words.vect(B)?),
        "slide" => ConstraintDef::slide(
            words.vect(A)?,
            words.vect(B)?,
            words.number(MIN)?,
            words.number(MAX)?,
        ),
        "pivot" => ConstraintDef::pivot(words.vect(A)?, words.vect(B)?),
        "pivot_at" => ConstraintDef::pivot_at(words.vect("the pivot")?),
        "groove" => ConstraintDef::groove(
            words.vect("the groove's start")?,
            words.vect("the groove's end")?,
            words.vect(B)?,
        ),
        "spring" => ConstraintDef::damped_spring(
            words.vect(A)?,
            words.vect(B)?,
            words.number("the rest length")?,
            words.number(STIFFNESS)?,
            words.number(DAMPING)?,
        ),
        "rotary_spring" => ConstraintDef::damped_rotary_spring(
            words.number("the rest angle")?,
            words.number(STIFFNESS)?,
            words.number(DAMPING)?,
        ),
        "rotary_limit" => ConstraintDef::rotary_limit(words.number(MIN)?, words.number(MAX)?),
        "ratchet" => ConstraintDef::ratchet(words.number(PHASE)?, words.number("the ratchet")?),
        "gear" => ConstraintDef::gear(words.number(PHASE)?, words.number("the ratio")?),
        "motor" => ConstraintDef::simple_motor(words.number("the rate")?),
        other => bail!("{other:?} is not a kind of joint"),
    })
}
