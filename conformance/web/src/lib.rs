//! The scene runner as a WebAssembly module. Text and saves pass both ways through one buffer.
//!
//! Any failure is a panic, whose message the buffer then holds.

use std::cell::RefCell;
use std::num::NonZeroU64;
use std::panic;

use conformance::workloads::PLAIN;
use conformance::{Options, Runner, Stepping};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static RUNNER: RefCell<Runner> = RefCell::new(Runner::new(Options::default()));
}

fn take_text() -> String {
    String::from_utf8(BUFFER.take()).unwrap()
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn resize_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Starts over with an empty space. Unless `fork` is zero, a clone takes over after so many steps.
#[unsafe(no_mangle)]
extern "C" fn start(tuned: bool, fork: u32) {
    panic::set_hook(Box::new(|panic| BUFFER.set(panic.to_string().into())));
    let stepping = if tuned { Stepping::Tuned } else { Stepping::Stock };
    let fork = NonZeroU64::new(fork.into());
    RUNNER.set(Runner::new(Options { stepping, fork, ..Options::default() }));
}

/// Replaces lines of a scene with what they print.
#[unsafe(no_mangle)]
extern "C" fn run() {
    let (scene, mut output) = (take_text(), Vec::new());
    RUNNER.with_borrow_mut(|runner| runner.run(&scene, &mut output)).unwrap();
    BUFFER.set(output);
}

#[unsafe(no_mangle)]
extern "C" fn save() {
    BUFFER.set(RUNNER.with_borrow(Runner::save).unwrap());
}

#[unsafe(no_mangle)]
extern "C" fn load() {
    RUNNER.with_borrow_mut(|runner| runner.load(&BUFFER.take())).unwrap();
}

/// Replaces the name of one of the benchmarks' workloads with its scene.
#[unsafe(no_mangle)]
extern "C" fn workload() {
    let name = take_text();
    let (_, make) = PLAIN.iter().find(|(known, _)| *known == name).expect("a workload's name");
    BUFFER.set(make().to_string().into());
}
