//! The state of the keys, kept from a window's events. Polling would miss a press that lasts a
//! frame or less.

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;

use minifb::{InputCallback, Key};

/// Clones share their state, so that minifb can own one and the window read another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Keyboard(Rc<RefCell<State>>);

#[derive(Debug, Default)]
struct State {
    held: Vec<Key>,
    presses: Vec<Key>,
    escaped: bool,
    focused: bool,
}

impl Keyboard {
    pub fn held(&self) -> Vec<Key> {
        self.0.borrow().held.clone()
    }

    pub fn take_presses(&self) -> Vec<Key> {
        mem::take(&mut self.0.borrow_mut().presses)
    }

    pub fn has_escaped(&self) -> bool {
        self.0.borrow().escaped
    }

    /// Releases every key when the focus leaves, since the real releases will go to another window.
    /// Only the change counts: with no window manager, X11 sends keys and never gives the focus.
    pub fn set_focus(&self, focused: bool) {
        let mut state = self.0.borrow_mut();
        if mem::replace(&mut state.focused, focused) && !focused {
            state.held.clear();
        }
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        let mut state = self.0.borrow_mut();
        if !down {
            state.held.retain(|&held| held != key);
        } else if !state.held.contains(&key) {
            state.held.push(key);
            state.presses.push(key);
            state.escaped |= key == Key::Escape;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_press_counts_once_however_short_or_long() {
        let mut keyboard = Keyboard::default();
        for down in [true, false, true, true, true, false] {
            keyboard.set_key_state(Key::J, down);
        }
        assert_eq!(keyboard.take_presses(), [Key::J, Key::J]);
        assert!(keyboard.held().is_empty() && !keyboard.has_escaped());
    }

    #[test]
    fn a_tap_of_escape_between_frames_is_seen() {
        let mut keyboard = Keyboard::default();
        keyboard.set_key_state(Key::Escape, true);
        keyboard.set_key_state(Key::Escape, false);
        keyboard.take_presses();
        assert!(keyboard.has_escaped());
    }

    #[test]
    fn losing_the_focus_releases_keys_and_they_can_be_pressed_again() {
        let mut keyboard = Keyboard::default();
        keyboard.set_key_state(Key::Right, true);
        for (focused, held) in [(false, 1), (true, 1), (false, 0), (true, 0)] {
            keyboard.set_focus(focused);
            assert_eq!(keyboard.held().len(), held);
        }
        keyboard.set_key_state(Key::Right, true);
        assert_eq!(keyboard.take_presses(), [Key::Right, Key::Right]);
    }
}
