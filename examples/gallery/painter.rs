//! Draws a space on a surface. A shape's user data is its colour.

use chipmunk::{Body, BodyType, DebugDraw, Drawn, FixedStep, SpaceView, Transform, Vect};
use chipmunk_examples::Rgb;

use crate::palette::{CHALK, MIST, NIGHT, SLATE, darker, glass};

/// Bodies are drawn this much smaller than they are, so that neighbours stay apart.
const GAP: f64 = 0.5;
const CONTACT: Rgb = 0xff4f6d;

/// The window's canvas or the web page's, in the stage's coordinates.
pub trait Surface {
    fn capsule(&mut self, a: Vect, b: Vect, radius: f64, colour: Rgb);
    fn circle(&mut self, center: Vect, radius: f64, colour: Rgb);
    fn polygon(&mut self, vertices: &[Vect], radius: f64, colour: Rgb);
    fn region(&mut self, outlines: &[Vec<Vect>], colour: Rgb);
    fn centered_text(&mut self, center: Vect, text: &str, colour: Rgb);
}

/// A surface that takes world coordinates.
pub struct Painter<'a> {
    pub surface: &'a mut dyn Surface,
    pub clock: &'a FixedStep,
    pub camera: Vect,
    pub contacts: bool,
}

impl Painter<'_> {
    pub fn space(&mut self, space: &SpaceView) {
        self.draw_space(space);
    }

    pub fn disc(&mut self, center: Vect, radius: f64, colour: Rgb) {
        self.surface.circle(center - self.camera, radius, colour);
    }

    pub fn stroke(&mut self, a: Vect, b: Vect, radius: f64, colour: Rgb) {
        self.surface.capsule(a - self.camera, b - self.camera, radius, colour);
    }

    /// Fills a polygon, convex or not, and what lies within `radius` of it.
    pub fn fill(&mut self, vertices: &[Vect], radius: f64, colour: Rgb) {
        self.surface.polygon(&self.on_screen(vertices), radius, colour);
    }

    /// Fills closed outlines, of which those inside others are holes.
    pub fn region(&mut self, outlines: &[impl AsRef<[Vect]>], colour: Rgb) {
        let outlines: Vec<_> = outlines.iter().map(|line| self.on_screen(line.as_ref())).collect();
        self.surface.region(&outlines, colour);
    }

    /// Writes a line of text, centred on a point.
    pub fn label(&mut self, center: Vect, text: &str) {
        self.surface.centered_text(center - self.camera, text, MIST);
    }

    fn on_screen(&self, points: &[Vect]) -> Vec<Vect> {
        points.iter().map(|&point| point - self.camera).collect()
    }
}

/// The colour of a figure, and how much to shrink it.
fn style(drawn: Drawn<'_>) -> (Rgb, f64) {
    let Drawn::Shape(shape, body) = drawn else { return (glass(CHALK, 90), 0.0) };
    let colour = if shape.user_data() == 0 { SLATE } else { shape.user_data() as Rgb };
    let gap = if body.body_type() == BodyType::Dynamic { GAP } else { 0.0 };
    (if body.is_sleeping() { darker(colour, 62) } else { colour }, gap)
}

impl DebugDraw for Painter<'_> {
    fn circle(&mut self, center: Vect, radius: f64, rotation: Vect, drawn: Drawn<'_>) {
        let (colour, gap) = style(drawn);
        self.disc(center, radius - gap, colour);
        if radius >= 8.0 {
            self.disc(center + rotation * (0.6 * radius), 0.16 * radius, glass(NIGHT, 150));
        }
    }

    fn segment(&mut self, a: Vect, b: Vect, radius: f64, drawn: Drawn<'_>) {
        if matches!(drawn, Drawn::Constraint(joint) if joint.as_simple_motor().is_some()) {
            return;
        }
        let (colour, gap) = style(drawn);
        self.stroke(a, b, (radius - gap).max(0.75), colour);
    }

    fn polygon(&mut self, vertices: &[Vect], radius: f64, drawn: Drawn<'_>) {
        let (colour, gap) = style(drawn);
        self.fill(vertices, radius - gap, colour);
    }

    fn dot(&mut self, point: Vect, drawn: Drawn<'_>) {
        match drawn {
            Drawn::Contact(_) if self.contacts => self.disc(point, 2.0, CONTACT),
            Drawn::Contact(_) => {}
            _ => self.disc(point, 2.5, CHALK),
        }
    }

    fn body_transform(&self, body: &Body) -> Transform {
        self.clock.pose(body).transform()
    }
}
