//! The gallery as a WebAssembly module, for the page in `web/page/`. `build-page` makes both.

#![expect(dead_code, reason = "only the native program plays the scenes' scripts")]

mod controls;
mod hand;
mod history;
mod input;
mod kit;
mod painter;
mod palette;
mod run;
mod scene;
mod scenes;
mod show;
mod stopwatch;

mod web {
    mod exports;
    mod legend;
    mod sketch;
}
