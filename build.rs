//! Finds Chipmunk's pinned source and compiles it. `docs/building.md` lists the switches.

#[path = "chipmunk-sys/build"]
mod build {
    pub mod apt;
    pub mod archive;
    #[cfg(feature = "bindgen")]
    pub mod bindings;
    pub mod compile;
    pub mod download;
    pub mod environment;
    pub mod freestanding;
    pub mod source;
    pub mod tool;
}

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result};
use build::{archive::Pin, compile, environment, freestanding, source::Routes};

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result<()> {
    println!("cargo::rerun-if-changed={}", compile::OUR_C);
    println!("cargo::rustc-check-cfg=cfg(fresh_bindings, freestanding)");
    if freestanding::is_the_target() {
        println!("cargo::rustc-cfg=freestanding");
    }
    if environment::var("DOCS_RS").is_some() {
        return Ok(());
    }

    let out_dir = environment::cargo_path("OUT_DIR");
    let pin = Pin::upstream();
    let archive = Routes::from_environment().find(&pin)?;
    let upstream = out_dir.join("upstream");
    archive.unpack(&upstream)?;

    // `vendor/fetch` takes this copy, whichever route it came by.
    let copy = out_dir.join(&pin.file);
    fs::write(&copy, archive.bytes())?;
    println!("cargo::rustc-env=CHIPMUNK_BUILT_FROM={}", copy.display());

    if freestanding::is_the_target() {
        freestanding::add_headers(&upstream.join("include"))?;
        compile::library(&upstream).context(freestanding::TOOLS)?;
    } else {
        compile::library(&upstream)?;
    }
    println!("cargo::metadata=include={}", upstream.join("include").display());
    println!("cargo::metadata=defines={}", compile::DEFINES.join(" "));

    #[cfg(feature = "bindgen")]
    {
        build::bindings::generate(&upstream, &out_dir.join("generated"))?;
        println!("cargo::rustc-cfg=fresh_bindings");
    }
    Ok(())
}
