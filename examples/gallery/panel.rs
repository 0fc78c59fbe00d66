//! The window's picture: the stage, and the text around it.

use chipmunk::{Bb, Vect, vect};
use chipmunk_examples::{Canvas, Rgb};

use crate::controls::Gallery;
use crate::painter::Surface;
use crate::palette::{AMBER, CHALK, MIST, NIGHT, PANEL, SHADOW};
use crate::scenes::SCENES;

const HELP: &str = "\
Mouse      drag
Enter      pause
.          one step
Backspace  rewind
Delete     reset
Tab        stepper
,          correct
/          contacts
Escape     quit";

pub fn draw(gallery: &Gallery, canvas: &mut Canvas) {
    let shown = gallery.entry;
    canvas.clear(NIGHT);
    gallery.show.draw(canvas, gallery.contacts);
    canvas.text([20, 12], &format!("{}: {}", shown.name, shown.about), CHALK);
    canvas.text([20, 32], shown.keys, MIST);
    canvas.text([20, 574], &gallery.show.status(), CHALK);

    canvas.rect(Bb::new(800.0, 0.0, 959.0, 599.0), PANEL);
    for (entry, top) in SCENES.iter().zip((12..).step_by(18)) {
        let chosen = entry.key == shown.key;
        if chosen {
            let y = f64::from(top + 8);
            canvas.capsule(vect(818.0, y), vect(942.0, y), 9.0, SHADOW);
        }
        let colour = if chosen { AMBER } else { MIST };
        canvas.text([816, top], &format!("{:?}  {}", entry.key, entry.name), colour);
    }
    canvas.text([816, 344], HELP, MIST);
    canvas.text([816, 494], &figures(gallery), CHALK);
}

fn figures(Gallery { show, paused, stepper, .. }: &Gallery) -> String {
    format!(
        "{}\nstep {}\n{} shapes\n{stepper:?} stepper\ncorrections {}\n{:.2} ms a step",
        if *paused { "paused" } else { "" },
        show.steps(),
        show.space().shapes().len(),
        if show.space().corrections() { "on" } else { "off" },
        show.step_time().as_secs_f64() * 1e3,
    )
}

impl Surface for Canvas {
    fn capsule(&mut self, a: Vect, b: Vect, radius: f64, colour: Rgb) {
        self.capsule(a, b, radius, colour);
    }

    fn circle(&mut self, center: Vect, radius: f64, colour: Rgb) {
        self.circle(center, radius, colour);
    }

    fn polygon(&mut self, vertices: &[Vect], radius: f64, colour: Rgb) {
        self.polygon(vertices, radius, colour);
    }

    fn region(&mut self, outlines: &[Vec<Vect>], colour: Rgb) {
        self.region(outlines, colour);
    }

    fn centered_text(&mut self, center: Vect, text: &str, colour: Rgb) {
        self.centered_text(center, text, colour);
    }
}
