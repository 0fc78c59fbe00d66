//! A segment query finds what a stroke crosses, and each such polygon becomes two bodies.

use chipmunk::geometry::{area_for_poly, centroid_for_poly};
use chipmunk::{Error, Geometry, ShapeDef, ShapeFilter, ShapeId, Space, Vect, vect};

use crate::input::Input;
use crate::kit::{FLOOR, add_room, add_thing, block, clip, regular, solid};
use crate::painter::Painter;
use crate::palette::{CHALK, rainbow};
use crate::scene::Scene;

/// No piece is made smaller than this, in square pixels.
const CRUMB: f64 = 30.0;

#[derive(Clone)]
pub struct Slice {
    stroke: Option<[Vect; 2]>,
    pieces: u32,
}

impl Slice {
    fn split(
        &mut self,
        space: &mut Space,
        id: ShapeId,
        [from, to]: [Vect; 2],
    ) -> Result<(), Error> {
        let (shape, whole) = (&space[id], space[id].body());
        let Geometry::Polygon { vertices, radius, .. } = shape.world_geometry() else {
            return Ok(());
        };
        let halves = [1.0, -1.0].map(|side| clip(&vertices, from, (to - from).perp() * side));
        if whole == space.static_body()
            || [from, to].iter().any(|&end| shape.point_query(end).distance < 0.0)
            || halves.iter().any(|half| area_for_poly(half, 0.0) < CRUMB)
        {
            return Ok(());
        }
        for half in halves {
            let center = centroid_for_poly(&half);
            let outline = ShapeDef::convex_hull(half.iter().map(|&vertex| vertex - center));
            self.pieces += 1;
            let piece =
                add_thing(space, center, solid(outline.radius(radius), rainbow(self.pieces)))?;
            let (velocity, spin) =
                (space[whole].velocity_at_world_point(center), space[whole].angular_velocity());
            space[piece].set_velocity(velocity);
            space[piece].set_angular_velocity(spin);
        }
        space.remove(whole)
    }
}

impl Scene for Slice {
    type State = ();

    const ABOUT: &str = "a stroke cuts every polygon that it crosses";
    const KEYS: &str = "Mouse: draw a stroke from an empty place, or with the right button";
    const PICTURE_STEP: u32 = 119;

    fn build(space: &mut Space) -> Result<Self, Error> {
        space.set_iterations(20);
        add_room(space)?;
        add_thing(space, [250.0, FLOOR - 160.0], solid(block(190.0, 320.0), rainbow(3)))?;
        add_thing(space, [540.0, FLOOR - 122.0], solid(regular(6, 140.0), rainbow(0)))?;
        Ok(Self { stroke: None, pieces: 0 })
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        if input.tool {
            self.stroke.get_or_insert([input.mouse; 2])[1] = input.mouse;
        } else if let Some(stroke @ [from, to]) = self.stroke.take() {
            let crossed: Vec<_> = space.segment_query(from, to, 0.0, ShapeFilter::ALL).collect();
            crossed.into_iter().try_for_each(|(shape, _)| self.split(space, shape, stroke))?;
        }
        Ok(())
    }

    /// Each stroke takes 24 steps, and the button is up in the first.
    fn script(&self, _: &Space, step: u32) -> Input {
        let strokes = [
            [(90.0, 470.0), (730.0, 430.0)],
            [(210.0, 200.0), (290.0, 580.0)],
            [(590.0, 260.0), (500.0, 580.0)],
            [(90.0, 300.0), (730.0, 520.0)],
            [(80.0, 420.0), (700.0, 250.0)],
        ];
        let Some(&[from, to]) = strokes.get(step as usize / 24) else { return Input::default() };
        let share = (f64::from(step % 24) - 1.0) / 22.0;
        Input::pointing(vect(from.0, from.1).lerp(to.into(), share), share >= 0.0)
    }

    fn draw(&self, space: &Space, painter: &mut Painter<'_>) {
        painter.space(space);
        if let Some([from, to]) = self.stroke {
            painter.stroke(from, to, 1.0, CHALK);
            painter.disc(to, 4.0, CHALK);
        }
    }

    fn status(&self, _: &Space) -> String {
        format!("{} cuts", self.pieces / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Run;

    fn areas(space: &Space) -> Vec<f64> {
        let pieces = space.shapes().filter(|shape| shape.body() != space.static_body());
        let area = |shape: &chipmunk::Shape| match shape.geometry() {
            Geometry::Polygon { vertices, .. } => area_for_poly(&vertices, 0.0),
            other => panic!("{other:?}"),
        };
        pieces.map(area).collect()
    }

    #[test]
    fn strokes_multiply_the_pieces_and_keep_their_area() {
        let mut run = Run::<Slice>::after(0);
        let whole: f64 = areas(&run.space).iter().sum();
        run.follow_script(25);
        assert_eq!(areas(&run.space).len(), 4);
        run.follow_script(100);
        assert!(areas(&run.space).len() > 12);
        assert!((areas(&run.space).iter().sum::<f64>() - whole).abs() < 1e-6);
    }

    #[test]
    fn a_stroke_that_ends_inside_cuts_nothing() {
        let mut run = Run::<Slice>::after(12);
        run.repeat(1, &Input::pointing(vect(250.0, 400.0), true));
        run.wait(1);
        assert_eq!(areas(&run.space).len(), 2);
    }
}
