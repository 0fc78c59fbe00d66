//! Compiles upstream's C and ours, with flags that neither the profile nor `CFLAGS` can undo.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};

use super::{environment, freestanding};

/// The folder of our own C files, from the package's root.
pub const OUR_C: &str = "chipmunk-sys/c";

/// Upstream's switches that decide the layout of its types. Its integers would otherwise be as
/// wide as a pointer, and results would differ between 32 and 64 bits.
pub const DEFINES: [&str; 4] = [
    "CP_USE_CGTYPES=0",
    "CP_HASH_VALUE_TYPE=uint64_t",
    "CP_COLLISION_TYPE_TYPE=uint64_t",
    "CP_GROUP_TYPE=uint64_t",
];

/// Files of ours include the first two. The threaded step is not deterministic, and does not
/// compile on today's glibc.
const LEFT_OUT: [&str; 3] = ["cpHashSet.c", "cpSpaceHash.c", "cpHastySpace.c"];

/// GCC's vectorisers can fuse a multiplication with an addition even when contraction is off.
const GNU_FLAGS: &str =
    "-O2 -fno-fast-math -ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize -fno-lto";
const MSVC_FLAGS: &str = "-O2 -fp:strict";

pub fn library(upstream: &Path) -> Result<()> {
    let msvc = cc::Build::new().try_get_compiler()?.is_like_msvc();
    have_the_last_word(if msvc { MSVC_FLAGS } else { GNU_FLAGS })?;

    let mut build = cc::Build::new();
    build.include(upstream.join("include")).include(upstream.join("src"));
    if freestanding::is_the_target() {
        // A function that our headers lack would become an import of the module.
        build.flag("-Werror=implicit-function-declaration");
    } else {
        build.warnings(false);
    }
    build.files(c_files(&upstream.join("src"))?).files(c_files(Path::new(OUR_C))?);
    if cfg!(feature = "portable-math") {
        let header = environment::cargo_path("CARGO_MANIFEST_DIR").join(OUR_C);
        build.flag(if msvc { "-FI" } else { "-include" }).flag(header.join("portable_math.h"));
    }
    build.try_compile("chipmunk").context("cannot compile Chipmunk")
}

/// `cc` puts the environment's flags after all others, and this variable's last among those.
fn have_the_last_word(exact_maths: &str) -> Result<()> {
    let name = format!("CFLAGS_{}", env::var("TARGET")?);
    let assertions = environment::is_on("CHIPMUNK_C_ASSERTIONS");
    let mut flags = environment::var(&name).unwrap_or_default();
    flags.push(format!(" {exact_maths} -D{}", DEFINES.join(" -D")));
    flags.push(if assertions { " -UNDEBUG" } else { " -DNDEBUG" });
    // SAFETY: the build script has not started another thread.
    unsafe { env::set_var(name, flags) };
    Ok(())
}

/// Sorted, so that the library is the same on every file system.
fn c_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files = paths.collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "c"));
    files.retain(|file| !LEFT_OUT.iter().any(|name| file.ends_with(name)));
    files.sort();
    Ok(files)
}
