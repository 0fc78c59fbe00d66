//! Smooth drawing into memory.

use std::path::Path;

use anyhow::{Context, Result};
use chipmunk::{Bb, Vect, vect};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::stamp::Stamp;
use crate::Rgb;

const TEXT_HEIGHT: RasterHeight = RasterHeight::Size16;

/// A picture measured in pixels, with the origin at the top left. Whatever is not finite is left undrawn.
#[derive(Debug)]
pub struct Canvas {
    pixmap: Pixmap,
}

impl Canvas {
    /// A black picture.
    ///
    /// # Panics
    ///
    /// If a side is zero or enormous.
    #[must_use]
    pub fn new(width: u32, height: u32) -> Self {
        let mut canvas =
            Self { pixmap: Pixmap::new(width, height).expect("a canvas needs a sensible size") };
        canvas.clear(0);
        canvas
    }

    /// Paints over everything.
    pub fn clear(&mut self, colour: Rgb) {
        self.pixmap.fill(skia_colour(colour));
    }

    /// The width and the height.
    #[must_use]
    pub fn size(&self) -> [usize; 2] {
        [self.pixmap.width() as usize, self.pixmap.height() as usize]
    }

    /// Fills a rectangle of pixels, those at both ends included.
    pub fn rect(&mut self, Bb { l, b, r, t }: Bb, colour: Rgb) {
        let rect = Rect::from_ltrb(l as f32, b as f32, r as f32 + 1.0, t as f32 + 1.0);
        self.fill(rect.map(PathBuilder::from_rect).as_ref(), colour);
    }

    /// Fills a disc.
    pub fn circle(&mut self, center: Vect, radius: f64, colour: Rgb) {
        if !self.stamp(&[center], radius, colour) {
            let disc = PathBuilder::from_circle(center.x as f32, center.y as f32, radius as f32);
            self.fill(disc.as_ref(), colour);
        }
    }

    /// Fills what lies within `radius` of the segment from `a` to `b`.
    pub fn capsule(&mut self, a: Vect, b: Vect, radius: f64, colour: Rgb) {
        if !self.stamp(&[a, b], radius, colour) {
            self.stroke(through(PathBuilder::new(), &[a, b]).finish().as_ref(), radius, colour);
        }
    }

    /// Draws a line one pixel wide.
    pub fn line(&mut self, a: Vect, b: Vect, colour: Rgb) {
        self.capsule(a, b, 0.5, colour);
    }

    /// Fills a polygon, and what lies within `radius` of it.
    pub fn polygon(&mut self, vertices: &[Vect], radius: f64, colour: Rgb) {
        if !self.stamp(vertices, radius, colour) {
            let outline = closed(&[vertices]);
            self.fill(outline.as_ref(), colour);
            if radius > 0.0 {
                self.stroke(outline.as_ref(), radius, colour);
            }
        }
    }

    /// Fills outlines, of which those inside others are holes.
    pub fn region(&mut self, outlines: &[impl AsRef<[Vect]>], colour: Rgb) {
        self.fill(closed(outlines).as_ref(), colour);
    }

    /// Writes a line of ASCII, centred on a point.
    pub fn centered_text(&mut self, center: Vect, text: &str, colour: Rgb) {
        let width = text.len() * get_raster_width(FontWeight::Regular, TEXT_HEIGHT);
        let corner = center - vect(width as f64, TEXT_HEIGHT.val() as f64) / 2.0;
        if corner.x >= 0.0 && corner.y >= 0.0 {
            self.text([corner.x as u32, corner.y as u32], text, colour);
        }
    }

    /// Writes lines of ASCII, each 16 pixels high, from a top left corner. Other characters are left out.
    pub fn text(&mut self, [left, top]: [u32; 2], text: &str, colour: Rgb) {
        for (row, line) in text.lines().enumerate() {
            let glyphs = line
                .chars()
                .filter_map(|letter| get_raster(letter, FontWeight::Regular, TEXT_HEIGHT));
            for (column, glyph) in glyphs.enumerate() {
                let start = left as usize + column * glyph.width();
                for (y, coverages) in (top as usize + row * TEXT_HEIGHT.val()..).zip(glyph.rows()) {
                    (start..)
                        .zip(coverages.iter())
                        .for_each(|(x, &coverage)| self.blend(x, y, colour, coverage));
                }
            }
        }
    }

    /// Replaces the contents of `buffer` with the pixels, as minifb takes them.
    pub fn copy_to(&self, buffer: &mut Vec<Rgb>) {
        buffer.clear();
        buffer.extend(
            self.pixmap
                .pixels()
                .iter()
                .map(|p| Rgb::from_be_bytes([0, p.red(), p.green(), p.blue()])),
        );
    }

    /// Saves the picture as a PNG file.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.pixmap.save_png(path).with_context(|| format!("cannot save {}", path.display()))
    }

    /// Draws a figure if it is small, and says whether it was.
    fn stamp(&mut self, corners: &[Vect], radius: f64, colour: Rgb) -> bool {
        let Some(stamp) = Stamp::new(corners, radius) else { return false };
        let opacity = f32::from(255 - colour.to_be_bytes()[0]);
        stamp.cover(|x, y, coverage| self.blend(x, y, colour, (coverage * opacity) as u8));
        true
    }

    fn fill(&mut self, path: Option<&tiny_skia::Path>, colour: Rgb) {
        let Some(path) = path else { return };
        self.pixmap.fill_path(path, &paint(colour), FillRule::EvenOdd, Transform::identity(), None);
    }

    fn stroke(&mut self, path: Option<&tiny_skia::Path>, radius: f64, colour: Rgb) {
        let Some(path) = path else { return };
        let width = 2.0 * radius as f32;
        let pen = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.pixmap.stroke_path(path, &paint(colour), &pen, Transform::identity(), None);
    }

    fn blend(&mut self, x: usize, y: usize, colour: Rgb, coverage: u8) {
        let [width, height] = self.size();
        if x >= width || y >= height {
            return;
        }
        let pixel = &mut self.pixmap.data_mut()[4 * (y * width + x)..];
        for (old, &new) in pixel.iter_mut().zip(&colour.to_be_bytes()[1..]) {
            *old = ((u16::from(*old) * u16::from(255 - coverage)
                + u16::from(new) * u16::from(coverage))
                / 255) as u8;
        }
    }
}

fn skia_colour(colour: Rgb) -> Color {
    let [clearness, red, green, blue] = colour.to_be_bytes();
    Color::from_rgba8(red, green, blue, 255 - clearness)
}

fn paint(colour: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(skia_colour(colour));
    paint
}

fn through(mut path: PathBuilder, points: &[Vect]) -> PathBuilder {
    for (i, point) in points.iter().enumerate() {
        let extend = if i == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
        extend(&mut path, point.x as f32, point.y as f32);
    }
    path
}

fn closed(outlines: &[impl AsRef<[Vect]>]) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for outline in outlines {
        path = through(path, outline.as_ref());
        path.close();
    }
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_cover_their_insides_and_nothing_else() {
        let mut canvas = Canvas::new(100, 100);
        canvas.circle(vect(20.0, 20.0), 10.0, 0xff0000);
        canvas.capsule(vect(50.0, 20.0), vect(70.0, 20.0), 8.0, 0x00ff00);
        canvas.polygon(&[vect(20.0, 50.0), vect(40.0, 50.0), vect(30.0, 70.0)], 5.0, 0x0000ff);
        canvas.circle(vect(f64::NAN, 0.0), 500.0, 0xffffff);
        canvas.text([60, 88], "Off the edge", 0xffffff);
        let mut pixels = Vec::new();
        canvas.copy_to(&mut pixels);
        let seen = [(20, 20), (29, 29), (75, 20), (30, 47), (30, 57), (30, 42)]
            .map(|(x, y)| pixels[y * 100 + x]);
        assert_eq!(seen, [0xff0000, 0, 0x00ff00, 0x0000ff, 0x0000ff, 0]);
        assert!(pixels[88 * 100..].iter().any(|&pixel| pixel > 0x808080));
    }
}
