//! Dragging bodies with the mouse.

use chipmunk::{BodyType, ConstraintDef, ConstraintId, Error, ShapeFilter, Space};

use crate::input::Input;

#[derive(Clone, Copy, PartialEq)]
pub enum Hand {
    Open,
    Holding(ConstraintId),
    /// The button went down where there was no body.
    Empty,
}

impl Hand {
    pub fn follow<S>(&mut self, space: &mut Space<S>, input: &Input) -> Result<(), Error> {
        // A joint goes with its body, which the scene may have removed.
        match (*self, input.grab) {
            (Self::Open, true) => *self = Self::grab(space, input)?,
            (Self::Empty, true) => {}
            (Self::Holding(joint), true) => {
                if let Some(pivot) = space.get_mut(joint).and_then(|joint| joint.as_pivot_mut()) {
                    pivot.set_anchor_a(input.mouse);
                }
            }
            (Self::Holding(joint), false) if space.contains(joint) => {
                *self = Self::Open;
                space.remove(joint)?;
            }
            (_, false) => *self = Self::Open,
        }
        Ok(())
    }

    /// Pins the nearest dynamic body to the mouse, with a limited force and speed.
    fn grab<S>(space: &mut Space<S>, &Input { mouse, finger, .. }: &Input) -> Result<Self, Error> {
        let reach = if finger { 20.0 } else { 4.0 };
        let nearest = (space.point_query(mouse, reach, ShapeFilter::ALL))
            .map(|(shape, hit)| (&space[space[shape].body()], hit.distance))
            .filter(|(body, _)| body.body_type() == BodyType::Dynamic)
            .min_by(|(_, a), (_, b)| a.total_cmp(b));
        let Some((body, _)) = nearest else { return Ok(Self::Empty) };
        let joint = ConstraintDef::pivot_at(mouse).max_force(3e4 * body.mass()).max_bias(900.0);
        space.add_constraint(space.static_body(), body.id(), joint).map(Self::Holding)
    }
}
