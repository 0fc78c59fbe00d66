//! Compiles the C side of the comparison against the headers that `chipmunk-sys` unpacked.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const FUNCTION_MAP: &str = "../../docs/c-api.md";

/// Writes each Rust item of the function map as a link, which rustdoc then has to resolve.
fn link_mapped_items() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FUNCTION_MAP}");
    let map = fs::read_to_string(FUNCTION_MAP)?;
    let items = map.split('`').skip(1).step_by(2).filter(|code| code.contains("::"));
    let link = |item: &str| format!("- [`chipmunk::{}`]\n", item.trim_start_matches("chipmunk::"));
    let links: String = items.map(link).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("mapped_items.md"), links)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    link_mapped_items()?;
    let include = env::var("DEP_CHIPMUNK_INCLUDE")?;
    println!("cargo::rerun-if-changed=src/inline.c");
    println!("cargo::rustc-env=CHIPMUNK_INCLUDE={include}");

    // Unoptimised and unfused, the C does its arithmetic as written. `cc` puts this variable's flags last.
    let msvc = cc::Build::new().try_get_compiler()?.is_like_msvc();
    let exact =
        if msvc { "-Od -fp:strict" } else { "-O0 -fno-fast-math -ffp-contract=off -fno-lto" };
    let name = format!("CFLAGS_{}", env::var("TARGET")?);
    let flags = format!("{} {exact}", env::var(&name).unwrap_or_default());
    // SAFETY: the build script has not started another thread.
    unsafe { env::set_var(name, flags) };

    let mut build = cc::Build::new();
    for define in env::var("DEP_CHIPMUNK_DEFINES")?.split(' ') {
        build.flag(format!("-D{define}"));
    }
    Ok(build.include(include).file("src/inline.c").warnings(false).try_compile("inline_maths")?)
}
