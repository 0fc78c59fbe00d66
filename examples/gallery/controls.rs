//! The keys that work in every scene, in the window and on the web page.

use std::mem;

use chipmunk::{Error, Stepper};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::scene::DT;
use crate::scenes::{Entry, SCENES};
use crate::show::Show;

/// Those to choose from, the usual one first.
pub const STEPPERS: &[Stepper] = &[Stepper::Tuned, Stepper::Stock];

pub struct Gallery {
    pub entry: &'static Entry,
    pub show: Box<dyn Show>,
    pub paused: bool,
    pub contacts: bool,
    pub stepper: Stepper,
    /// The player's choice for each scene that starts. Until there is one, scenes choose.
    corrections: Option<bool>,
    /// Presses that no step has seen yet, since some frames take none.
    unseen: Vec<Key>,
}

impl Gallery {
    pub fn new(entry: &'static Entry) -> Result<Self, Error> {
        let (show, stepper) = ((entry.start)()?, STEPPERS[0]);
        Ok(Self {
            entry,
            show,
            paused: false,
            contacts: false,
            stepper,
            corrections: None,
            unseen: Vec::new(),
        })
    }

    /// Plays the scene's script, and says how things stand afterwards.
    pub fn autoplay(&mut self, steps: Option<u32>) -> Result<String, Error> {
        self.show.autoplay(steps)?;
        Ok(format!("{} after {} steps: {}", self.entry.name, self.show.steps(), self.show.status()))
    }

    pub fn frame(&mut self, mut input: Input, seconds: f64) -> Result<(), Error> {
        input.pressed.iter().try_for_each(|&key| self.press(key))?;
        if input.held.contains(&Key::Backspace) {
            self.show.seek(self.show.place().moment.saturating_sub(1));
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
            Key::Tab => {
                let mut later = STEPPERS.iter().skip_while(|&&other| other != self.stepper);
                self.stepper = *later.nth(1).unwrap_or(&STEPPERS[0]);
            }
            Key::Comma => {
                let corrections = !self.show.space().corrections();
                self.corrections = Some(corrections);
                self.show.set_corrections(corrections);
            }
            Key::Delete => self.start(self.entry)?,
            _ => match SCENES.iter().find(|entry| entry.key == key) {
                Some(entry) => self.start(entry)?,
                None => self.unseen.push(key),
            },
        }
        Ok(())
    }

    pub fn start(&mut self, entry: &'static Entry) -> Result<(), Error> {
        (self.entry, self.show) = (entry, (entry.start)()?);
        if let Some(corrections) = self.corrections {
            self.show.set_corrections(corrections);
        }
        self.unseen.clear();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use chipmunk::{Vect, vect};
    use chipmunk_examples::Canvas;

    use super::*;
    use crate::history::Place;
    use crate::panel;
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
            panel::draw(self, &mut stage);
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
            let is_crowd = gallery.show.steps() == 0 && first_time.len() > 500;
            assert!(is_crowd || gallery.show.steps() == 2, "{}", entry.name);
            gallery.press(Key::Tab).unwrap();
            gallery.frames(if is_crowd { 6 } else { 4 }, &busy);
            assert_eq!(gallery.show.space().stepper(), Stepper::Stock);
            assert_eq!(gallery.positions(), first_time, "{}", entry.name);
        }
    }

    #[test]
    fn the_history_goes_both_ways_until_a_step_makes_a_new_future() {
        let mut gallery = Gallery::of("joints");
        let mut checksums = vec![gallery.show.checksum()];
        for _ in 0..7 {
            gallery.frames(1, &Input::default());
            checksums.push(gallery.show.checksum());
        }
        for (moment, step) in [(1, 2), (4, 7), (0, 0), (99, 7), (2, 4)] {
            gallery.show.seek(moment);
            assert_eq!(gallery.show.checksum(), checksums[step], "moment {moment}");
            assert_eq!(gallery.show.place(), Place { moment: moment.min(4), last: 4 });
        }
        gallery.frames(1, &Input::default());
        assert_eq!(gallery.show.checksum(), checksums[5]);
        assert_eq!(gallery.show.place(), Place { moment: 3, last: 3 });
    }

    #[test]
    fn corrections_outlast_the_scene_but_leave_the_past_as_it_was() {
        let mut gallery = Gallery::of("joints");
        gallery.frames(4, &Input::default());
        gallery.tap(Key::Comma);
        assert!(!gallery.show.space().corrections());
        gallery.show.seek(0);
        assert!(gallery.show.space().corrections());
        gallery.tap(Key::E);
        assert!(!gallery.show.space().corrections());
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
                let [grab, tool, finger] = [(); 3].map(|()| random.bool());
                let input = Input { held: keys.clone(), pressed: keys, mouse, grab, tool, finger };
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
