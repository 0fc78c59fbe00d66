//! Environment variables, read so that Cargo builds again when one changes.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

/// A variable's value. An empty one counts as not set.
pub fn var(name: &str) -> Option<OsString> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty())
}

/// Whether a variable is set to anything but `0` or `false`.
pub fn is_on(name: &str) -> bool {
    var(name).is_some_and(|value| value != "0" && value != "false")
}

/// A path that Cargo gives to every build script.
pub fn cargo_path(name: &str) -> PathBuf {
    env::var_os(name).unwrap_or_else(|| panic!("Cargo sets {name}")).into()
}
