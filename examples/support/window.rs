//! A window that shows a canvas.

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Result, anyhow};
use chipmunk::Vect;
use minifb::{InputCallback, Key, MouseButton, MouseMode, WindowOptions};

use crate::{Canvas, Rgb};

/// A window that runs at 60 frames a second.
#[derive(Debug)]
pub struct Window {
    window: minifb::Window,
    pixels: Vec<Rgb>,
    presses: Receiver<Key>,
}

/// Passes on each press once. Polling would miss those that last a frame or less.
struct Listener {
    presses: Sender<Key>,
    held: HashSet<Key>,
}

impl InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        if !down {
            self.held.remove(&key);
        } else if self.held.insert(key) {
            _ = self.presses.send(key);
        }
    }
}

impl Window {
    /// Opens a window as large as `canvas`.
    ///
    /// # Errors
    ///
    /// If there is no display.
    pub fn open(title: &str, canvas: &Canvas) -> Result<Self> {
        let [width, height] = canvas.size();
        let mut window = minifb::Window::new(title, width, height, WindowOptions::default())
            .map_err(|error| anyhow!("{error}"))?;
        let (sender, presses) = mpsc::channel();
        window.set_input_callback(Box::new(Listener { presses: sender, held: HashSet::new() }));
        window.set_target_fps(60);
        Ok(Self { window, pixels: Vec::new(), presses })
    }

    /// False once the user has closed the window or pressed Escape.
    #[must_use]
    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.window.is_key_down(Key::Escape)
    }

    /// The keys that are down.
    #[must_use]
    pub fn held_keys(&self) -> Vec<Key> {
        self.window.get_keys()
    }

    /// The keys that went down since the last frame, without the keyboard's repeats.
    pub fn pressed_keys(&mut self) -> Vec<Key> {
        self.presses.try_iter().collect()
    }

    /// Where the mouse is, in pixels, held to the window's edges.
    #[must_use]
    pub fn mouse(&self) -> Vect {
        self.window.get_mouse_pos(MouseMode::Clamp).map(Vect::from).unwrap_or_default()
    }

    /// Whether a button of the mouse is down.
    #[must_use]
    pub fn is_button_down(&self, button: MouseButton) -> bool {
        self.window.get_mouse_down(button)
    }

    /// Shows `canvas`, waits for the next frame, and reads the keyboard and the mouse.
    ///
    /// # Errors
    ///
    /// If the display refuses the picture.
    pub fn show(&mut self, canvas: &Canvas) -> Result<()> {
        let [width, height] = canvas.size();
        canvas.copy_to(&mut self.pixels);
        self.window
            .update_with_buffer(&self.pixels, width, height)
            .map_err(|error| anyhow!("cannot show the picture: {error}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_press_counts_once_however_short_or_long() {
        let (sender, presses) = mpsc::channel();
        let mut listener = Listener { presses: sender, held: HashSet::new() };
        for down in [true, false, true, true, true, false] {
            listener.set_key_state(Key::J, down);
        }
        assert_eq!(Vec::from_iter(presses.try_iter()), [Key::J, Key::J]);
    }
}
