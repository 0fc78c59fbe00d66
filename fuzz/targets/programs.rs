//! Runs any bytes as a program, beside a twin that skips refused calls, takes the tuned step, and
//! is copied. With `TAME` set, its numbers are of a size that games use.

#![no_main]

use chipmunk_programs::{Dialect, Liberties, Program};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let tame = std::env::var_os("TAME").is_some();
    let dialect = if tame { Dialect::Tame } else { Dialect::Wild };
    Program::new(bytes, dialect).compare_with_twin(Liberties::ALL);
});
