//! A window that shows a canvas.

use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::{Result, anyhow};
use chipmunk::Vect;
use minifb::{InputCallback, Key, KeyRepeat, MouseButton, MouseMode, WindowOptions};

use crate::{Canvas, Rgb};

/// A window that runs at 60 frames a second.
#[derive(Debug)]
pub struct Window {
    window: minifb::Window,
    pixels: Vec<Rgb>,
    taps: Receiver<Key>,
}

/// Hears of presses that begin and end between two frames, which polling would miss.
struct Listener(Sender<Key>);

impl InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        if down {
            _ = self.0.send(key);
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
        let (sender, taps) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        window.set_target_fps(60);
        Ok(Self { window, pixels: Vec::new(), taps })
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
        let mut keys = self.window.get_keys_pressed(KeyRepeat::No);
        keys.extend(self.taps.try_iter().filter(|&key| !self.window.is_key_down(key)));
        keys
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
