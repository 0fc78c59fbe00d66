//! A picture as a list of numbers, which `page/stage.js` paints at the screen's own resolution.

use chipmunk::Vect;
use chipmunk_examples::Rgb;

use crate::painter::Surface;

/// Each figure is its kind, its colour, and then what is listed here. An outline is its number of
/// points, and then the x and y of each.
enum Kind {
    /// The radius, x and y.
    Circle,
    /// The radius, and an outline. A capsule has two points.
    Polygon,
    /// The number of outlines, and each.
    Region,
    /// The centre's x and y, the number of characters, and the code point of each.
    Text,
}

#[derive(Default)]
pub struct Sketch {
    pub numbers: Vec<f64>,
}

impl Sketch {
    fn begin(&mut self, kind: Kind, colour: Rgb, first: &[f64]) {
        self.numbers.extend([f64::from(kind as u8), colour.into()].iter().chain(first));
    }

    fn outline(&mut self, points: &[Vect]) {
        self.numbers.push(points.len() as f64);
        self.numbers.extend(points.iter().flat_map(|point| [point.x, point.y]));
    }
}

impl Surface for Sketch {
    fn capsule(&mut self, a: Vect, b: Vect, radius: f64, colour: Rgb) {
        self.polygon(&[a, b], radius, colour);
    }

    fn circle(&mut self, center: Vect, radius: f64, colour: Rgb) {
        self.begin(Kind::Circle, colour, &[radius.max(0.0), center.x, center.y]);
    }

    fn polygon(&mut self, vertices: &[Vect], radius: f64, colour: Rgb) {
        self.begin(Kind::Polygon, colour, &[radius]);
        self.outline(vertices);
    }

    fn region(&mut self, outlines: &[Vec<Vect>], colour: Rgb) {
        self.begin(Kind::Region, colour, &[outlines.len() as f64]);
        outlines.iter().for_each(|points| self.outline(points));
    }

    fn centered_text(&mut self, center: Vect, text: &str, colour: Rgb) {
        self.begin(Kind::Text, colour, &[center.x, center.y, text.chars().count() as f64]);
        self.numbers.extend(text.chars().map(|letter| f64::from(u32::from(letter))));
    }
}
