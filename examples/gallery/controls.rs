//! The keys that work in every scene, and the text around the stage.

use std::mem;

use chipmunk::{Bb, Error, Stepper, vect};
use chipmunk_examples::Canvas;
use minifb::Key;

use crate::input::Input;
use crate::palette::{AMBER, CHALK, MIST, NIGHT, PANEL, SHADOW};
use crate::scene::DT;
use crate::scenes::{Entry, SCENES};
use crate::show::Show;

const HELP: &str = "\
Mouse      drag
Enter      pause
.          one step
Backspace  rewind
Delete     reset
Tab        stepper
/          contacts
Escape     quit";

pub struct Gallery {
    entry: &'static Entry,
    show: Box<dyn Show>,
    paused: bool,
    contacts: bool,
    stepper: Stepper,
    /// Presses that no step has seen yet, since some frames take none.
    unseen: Vec<Key>,
}

impl Gallery {
    pub fn new(entry: &'static Entry) -> Result<Self, Error> {
        let (show, stepper) = ((entry.start)()?, Stepper::Tuned);
        Ok(Self { entry, show, paused: false, contacts: false, stepper, unseen: Vec::new() })
    }

    /// Plays the scene's script, and says how things stand afterwards.
    pub fn autoplay(&mut self, steps: Option<u32>) -> Result<String, Error> {
        self.show.autoplay(steps)?;
        Ok(format!("{} after {} steps: {}", self.entry.name, self.show.steps(), self.show.status()))
    }

    pub fn frame(&mut self, mut input: Input, seconds: f64) -> Result<(), Error> {
        input.pressed.iter().try_for_each(|&key| self.press(key))?;
        if input.held.contains(&Key::Backspace) {
            self.show.rewind();
            return Ok(());
        }
        let seconds = match self.paused {
            true if input.pressed(Key::Period) => DT,
            true => 0.0,
            false => seconds,
        };
        input.pressed = mem::take(&mut self.unseen);
        self.show.set_stepper(self.stepper);
        self.show.advance(&mut input, seconds)?;
        self.unseen = input.pressed;
        Ok(())
    }

    fn press(&mut self, key: Key) -> Result<(), Error> {
        match key {
            Key::Enter => self.paused = !self.paused,
            Key::Period => self.paused = true,
            Key::Slash => self.contacts = !self.contacts,
            Key::Tab if self.stepper == Stepper::Tuned => self.stepper = Stepper::Stock,
            Key::Tab => self.stepper = Stepper::Tuned,
            Key::Delete => self.start(self.entry)?,
            _ => match SCENES.iter().find(|entry| entry.key == key) {
                Some(entry) => self.start(entry)?,
                None => self.unseen.push(key),
            },
        }
        Ok(())
    }

    fn start(&mut self, entry: &'static Entry) -> Result<(), Error> {
        (self.entry, self.show) = (entry, (entry.start)()?);
        self.unseen.clear();
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(NIGHT);
        self.show.draw(canvas, self.contacts);
        canvas.text([20, 12], &format!("{}: {}", self.entry.name, self.entry.about), CHALK);
        canvas.text([20, 32], self.entry.keys, MIST);
        canvas.text([20, 574], &self.show.status(), CHALK);

        canvas.rect(Bb::new(800.0, 0.0, 959.0, 599.0), PANEL);
        for (entry, top) in SCENES.iter().zip((12..).step_by(20)) {
            let chosen = entry.key == self.entry.key;
            if chosen {
                let y = f64::from(top + 8);
                canvas.capsule(vect(818.0, y), vect(942.0, y), 10.0, SHADOW);
            }
            let colour = if chosen { AMBER } else { MIST };
            canvas.text([816, top], &format!("{:?}  {}", entry.key, entry.name), colour);
        }
        canvas.text([816, 340], HELP, MIST);
        canvas.text([816, 510], &self.figures(), CHALK);
    }

    fn figures(&self) -> String {
        let space = self.show.space();
        format!(
            "{}\nstep {}\n{} shapes\n{:?} stepper\n{:.2} ms a step",
            if self.paused { "paused" } else { "" },
            self.show.steps(),
            space.shapes().len(),
            space.stepper(),
            self.show.step_time().as_secs_f64() * 1e3,
        )
    }
}

#[cfg(test)]
mod tests {
    use chipmunk::Vect;

    use super::*;
    use crate::scenes::find;

    impl Gallery {
        fn of(name: &str) -> Self {
            Self::new(find(name).unwrap()).unwrap()
        }

        fn frames(&mut self, count: u32, input: &Input) {
            (0..count).for_each(|_| self.frame(input.clone(), DT).unwrap());
        }

        fn tap(&mut self, key: Key) {
            self.frames(1, &Input::press_if(true, key));
        }

        fn positions(&self) -> Vec<Vect> {
            self.show.space().bodies().map(|body| body.position()).collect()
        }

        fn pixels(&self) -> Vec<u32> {
            let (mut stage, mut pixels) = (Canvas::new(800, 600), Vec::new());
            self.draw(&mut stage);
            stage.copy_to(&mut pixels);
            pixels
        }
    }

    #[test]
    fn each_letter_picks_its_scene() {
        let mut gallery = Gallery::of("car");
        for entry in SCENES {
            gallery.tap(entry.key);
            assert_eq!((gallery.entry.name, gallery.show.steps()), (entry.name, 1));
        }
    }

    #[test]
    fn pause_single_step_and_reset() {
        let mut gallery = Gallery::of("joints");
        gallery.frames(5, &Input::default());
        let steps =
            [Key::Enter, Key::Up, Key::Period, Key::Up, Key::Enter, Key::Delete].map(|key| {
                gallery.tap(key);
                gallery.show.steps()
            });
        assert_eq!(steps, [5, 5, 6, 6, 7, 1]);
    }

    #[test]
    fn a_press_waits_for_the_next_step_and_counts_once() {
        let mut gallery = Gallery::of("pyramid");
        let before = gallery.positions().len();
        gallery.frame(Input::press_if(true, Key::Space), 0.0).unwrap();
        gallery.frame(Input::default(), 3.0 * DT).unwrap();
        assert_eq!(gallery.positions().len(), before + 1);
    }

    #[test]
    fn every_scene_replays_to_the_bit_after_a_rewind_and_with_the_other_stepper() {
        let busy = Input { held: vec![Key::Right], ..Input::pointing(vect(400.0, 250.0), true) };
        for entry in SCENES {
            let mut gallery = Gallery::new(entry).unwrap();
            gallery.frames(6, &busy);
            let first_time = gallery.positions();
            gallery.frames(2, &Input::holding(&[Key::Backspace]));
            assert_eq!(gallery.show.steps(), 2);
            gallery.press(Key::Tab).unwrap();
            gallery.frames(4, &busy);
            assert_eq!(gallery.show.space().stepper(), Stepper::Stock);
            assert_eq!(gallery.positions(), first_time, "{}", entry.name);
        }
    }

    #[test]
    fn the_mouse_drags_a_body_and_lets_it_go() {
        let mut gallery = Gallery::of("blog");
        let camera = vect(-80.0, -70.0);
        let grab_at = |point: Vect| Input { grab: true, ..Input::pointing(point - camera, false) };
        gallery.frames(1, &grab_at(vect(120.0, 120.0)));
        gallery.frames(120, &grab_at(vect(500.0, 100.0)));
        let near =
            |gallery: &Gallery| gallery.positions().iter().any(|p| p.near(vect(500.0, 100.0), 5.0));
        assert!(near(&gallery));
        gallery.frames(60, &Input::default());
        assert!(!near(&gallery));
    }

    #[test]
    fn no_scene_fails_under_random_keys_and_wild_mouse_moves() {
        use Key::{Down, Key1, Key2, Key4, Left, Right, Space, Up};
        let mut random = fastrand::Rng::with_seed(7);
        for entry in SCENES {
            let mut gallery = Gallery::new(entry).unwrap();
            gallery.press(Key::Tab).unwrap();
            for _ in 0..30 {
                let keys =
                    random.choose_multiple([Left, Right, Up, Down, Space, Key1, Key2, Key4], 2);
                let mouse = vect(random.u32(..960).into(), random.u32(..600).into());
                let (grab, tool) = (random.bool(), random.bool());
                let input = Input { held: keys.clone(), pressed: keys, mouse, grab, tool };
                gallery.frame(input, 3.0 * DT).unwrap();
            }
            assert!(gallery.positions().iter().all(|place| place.is_finite()), "{}", entry.name);
        }
    }

    #[test]
    fn contacts_show_on_request() {
        let mut gallery = Gallery::of("sleep");
        gallery.frames(10, &Input::default());
        gallery.tap(Key::Enter);
        let plain = gallery.pixels();
        gallery.tap(Key::Slash);
        assert!(gallery.pixels() != plain);
        gallery.tap(Key::Slash);
        assert!(gallery.pixels() == plain);
    }
}
