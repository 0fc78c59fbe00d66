//! Loads any bytes as a space, and uses it if they load.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    chipmunk_programs::load_and_use(bytes);
});
