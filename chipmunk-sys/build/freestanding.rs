//! `wasm32-unknown-unknown` has no C library, so headers of ours stand in for the little that is used.

use std::path::Path;
use std::{env, fs, io};

use super::compile::OUR_C;

pub const TOOLS: &str = "\
for WebAssembly, Chipmunk needs clang and LLVM's tools on the PATH, but no C library
  Debian, Ubuntu  sudo apt-get install clang llvm
  macOS           brew install llvm, and put its bin folder first, since Apple's clang lacks WebAssembly
  Windows         winget install LLVM.LLVM
The cause";

pub fn is_the_target() -> bool {
    let is = |name, value| env::var(name).is_ok_and(|found| found == value);
    is("CARGO_CFG_TARGET_ARCH", "wasm32") && is("CARGO_CFG_TARGET_OS", "unknown")
}

/// Puts the headers beside Chipmunk's, where bindgen and our dependants' C find them too.
pub fn add_headers(include: &Path) -> io::Result<()> {
    let ours = Path::new(OUR_C);
    for header in fs::read_dir(ours.join("freestanding"))? {
        let header = header?;
        fs::write(include.join(header.file_name()), fs::read(header.path())?)?;
    }
    fs::write(include.join("portable_math.h"), fs::read(ours.join("portable_math.h"))?)
}
