//! What `page/module.js` calls. Keys, scenes and steppers go by their positions in the catalogue.

use std::cell::RefCell;
use std::{mem, panic};

use chipmunk::{Vect, vect};
use chipmunk_examples::Key;
use serde_json::{Value, json};

use super::legend::{self, Control};
use super::sketch::Sketch;
use crate::controls::{Gallery, STEPPERS};
use crate::input::Input;
use crate::scenes::{Entry, SCENES};

struct Page {
    gallery: Gallery,
    input: Input,
    /// The pointer as it went down, until a step has seen it. A quick drag would miss its body.
    press: Option<Input>,
    sketch: Sketch,
}

thread_local! {
    static PAGE: RefCell<Page> = RefCell::new(Page {
        gallery: Gallery::new(&SCENES[0]).unwrap(),
        input: Input::pointing(vect(400.0, 300.0), false),
        press: None,
        sketch: Sketch::default(),
    });
    /// The JSON of the last answer, or the message of a panic.
    static ANSWER: RefCell<String> = const { RefCell::new(String::new()) };
}

fn with_gallery(work: impl FnOnce(&mut Gallery)) {
    PAGE.with_borrow_mut(|page| work(&mut page.gallery));
}

#[unsafe(no_mangle)]
extern "C" fn answer_start() -> *const u8 {
    ANSWER.with_borrow(|text| text.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn answer_length() -> usize {
    ANSWER.with_borrow(String::len)
}

#[unsafe(no_mangle)]
extern "C" fn sketch_start() -> *const f64 {
    PAGE.with_borrow(|page| page.sketch.numbers.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn sketch_length() -> usize {
    PAGE.with_borrow(|page| page.sketch.numbers.len())
}

/// Answers with the catalogue.
#[unsafe(no_mangle)]
extern "C" fn start() {
    panic::set_hook(Box::new(|panic| ANSWER.set(panic.to_string())));
    let scenes: Value = SCENES.iter().map(describe).collect();
    let catalogue = json!({"keys": names(Key::ALL), "steppers": names(STEPPERS), "scenes": scenes});
    ANSWER.set(catalogue.to_string());
}

fn names(values: &[impl std::fmt::Debug]) -> Value {
    values.iter().map(|value| format!("{value:?}")).collect()
}

fn describe(Entry { key, name, about, keys, .. }: &Entry) -> Value {
    let control = |Control { keys, action }| json!({"keys": names(&keys), "action": action});
    let controls: Value = legend::controls(keys).map(control).collect();
    json!({"key": format!("{key:?}"), "name": name, "about": about, "controls": controls})
}

#[unsafe(no_mangle)]
extern "C" fn open_scene(scene: usize) {
    with_gallery(|gallery| {
        gallery.paused = false;
        gallery.start(&SCENES[scene]).unwrap();
    });
}

#[unsafe(no_mangle)]
extern "C" fn set_stepper(stepper: usize) {
    with_gallery(|gallery| gallery.stepper = STEPPERS[stepper]);
}

#[unsafe(no_mangle)]
extern "C" fn seek(moment: usize) {
    with_gallery(|gallery| {
        gallery.paused = true;
        gallery.show.seek(moment);
    });
}

#[unsafe(no_mangle)]
extern "C" fn set_key(key: usize, down: bool) {
    PAGE.with_borrow_mut(|Page { input, .. }| {
        let key = Key::ALL[key];
        input.held.retain(|&held| held != key);
        if down {
            input.held.push(key);
            input.pressed.push(key);
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn set_pointer(x: f64, y: f64, grab: bool, tool: bool, finger: bool) {
    PAGE.with_borrow_mut(|Page { input, press, .. }| {
        let went_down = (grab || tool) && !(input.grab || input.tool);
        *input = Input { mouse: Vect { x, y }, grab, tool, finger, ..mem::take(input) };
        if went_down {
            *press = Some(input.clone());
        }
    });
}

/// Lets time pass.
#[unsafe(no_mangle)]
extern "C" fn advance(seconds: f64) {
    PAGE.with_borrow_mut(|Page { gallery, input, press, .. }| {
        let (held, pressed) = (input.held.clone(), mem::take(&mut input.pressed));
        let pointer = press.as_ref().unwrap_or(input);
        let steps = gallery.show.steps();
        gallery.frame(Input { held, pressed, ..*pointer }, seconds).unwrap();
        if gallery.paused || gallery.show.steps() != steps {
            *press = None;
        }
    });
}

/// Makes the sketch, and answers with how things stand.
#[unsafe(no_mangle)]
extern "C" fn draw() {
    PAGE.with_borrow_mut(|Page { gallery, sketch, .. }| {
        let Gallery { entry, show, paused, contacts, .. } = &*gallery;
        sketch.numbers.clear();
        show.draw(sketch, *contacts);
        let state = json!({
            "scene": entry.name,
            "status": show.status(),
            "paused": paused,
            "contacts": contacts,
            "corrections": show.space().corrections(),
            "steps": show.steps(),
            "moment": show.place().moment,
            "lastMoment": show.place().last,
            "shapes": show.space().shapes().len(),
            "stepSeconds": show.step_time().as_secs_f64(),
            // It costs about as much as a step, and could not be read while it changes.
            "checksum": paused.then(|| format!("{:016x}", show.checksum())),
        });
        ANSWER.set(state.to_string());
    });
}
