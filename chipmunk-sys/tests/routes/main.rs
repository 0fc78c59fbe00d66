//! How the build script comes by its archive. `.ci/build-script` tests it through Cargo.

#![cfg(unix)]

#[path = "../../build"]
#[expect(dead_code, reason = "the real machine's routes are not for tests")]
mod build {
    pub mod apt;
    pub mod archive;
    pub mod download;
    pub mod environment;
    pub mod source;
    pub mod tool;
}

/// Ends a test whose tool is missing: the crate builds without it, so `cargo test` must pass too.
macro_rules! require {
    ($tool:literal) => {
        if std::process::Command::new($tool).arg("--version").output().is_err() {
            assert!(std::env::var_os("CI").is_none(), "install {}", $tool);
            return eprintln!("skipped: {} is not installed", $tool);
        }
    };
}

mod downloads;
mod machine;
#[cfg(target_os = "linux")]
mod mirrors;
mod server;

use std::fs;

use machine::{Machine, release};
use server::Upstream;

const VENDORED: &str = "vendor/pinned.tar.gz";
const CACHED: &str = "cache/pinned.tar.gz";

#[test]
fn the_named_archive_comes_first() {
    let mut machine = Machine::new(Upstream::NotFound);
    machine.routes.named = Some(machine.write("my copy.tgz", release()));
    machine.write(VENDORED, "damaged");
    machine.assert_finds_the_release();
}

#[test]
fn a_missing_or_wrong_named_archive_is_an_error() {
    let mut machine = Machine::new(Upstream::Serves);
    machine.write(VENDORED, release());
    machine.routes.named = Some(machine.path("my copy.tgz"));
    machine.assert_fails_saying(&["cannot read", "my copy.tgz", "CHIPMUNK_SOURCE"]);
    machine.write("my copy.tgz", "damaged");
    machine.assert_fails_saying(&["my copy.tgz has the wrong SHA-256", "CHIPMUNK_SOURCE"]);
}

#[test]
fn an_endless_file_is_refused() {
    let mut machine = Machine::new(Upstream::NotFound);
    machine.routes.named = Some("/dev/zero".into());
    machine.assert_fails_saying(&["wrong SHA-256"]);
}

#[test]
fn the_vendored_archive_needs_no_network() {
    let machine = Machine::new(Upstream::Serves);
    machine.write(VENDORED, release());
    machine.assert_finds_the_release();
    assert_eq!(machine.requests(), 0);
}

#[test]
fn a_wrong_vendored_archive_is_an_error() {
    let machine = Machine::new(Upstream::Serves);
    machine.write(VENDORED, "damaged");
    machine.write(CACHED, release());
    machine.assert_fails_saying(&["vendor/pinned.tar.gz has the wrong SHA-256", "delete"]);
}

#[test]
fn offline_reaches_the_cache_and_no_further() {
    let mut machine = Machine::new(Upstream::Serves);
    let debian = machine.install_apt(&release());
    machine.write("apt/sources.list", format!("deb {debian}"));
    machine.routes.offline = true;
    let vendored = machine.path(VENDORED).display().to_string();
    machine.assert_fails_saying(&["CARGO_NET_OFFLINE", &vendored, "CHIPMUNK_SOURCE"]);
    machine.write(CACHED, release());
    machine.assert_finds_the_release();
    assert_eq!(machine.requests(), 0);
}

#[test]
fn apt_comes_before_the_download_in_either_format() {
    for (list, start) in
        [("sources.list", "deb\t"), ("sources.list.d/debian.sources", "Types: deb\nURIs: ")]
    {
        let mut machine = Machine::new(Upstream::Serves);
        let debian = machine.install_apt(&release());
        machine.write(&format!("apt/{list}"), format!("{start}{debian}"));
        machine.assert_finds_the_release();
        assert_eq!(machine.requests(), 0, "{list}");
        assert_eq!(fs::read(machine.path(CACHED)).unwrap(), release());
    }
}

#[test]
fn a_broken_repository_does_not_hide_a_working_one() {
    let mut machine = Machine::new(Upstream::NotFound);
    let debian = machine.install_apt(&release());
    machine.write("apt/sources.list.d/other.list", format!("deb {debian}-gone"));
    machine.assert_fails_saying(&["Debian's source package", "Failed to fetch"]);
    machine.write("apt/sources.list", format!("deb {debian}"));
    machine.assert_finds_the_release();
}

#[test]
fn a_broken_repository_does_not_hide_why_another_failed() {
    let mut machine = Machine::new(Upstream::NotFound);
    let debian = machine.install_apt(&release());
    machine.write("apt/sources.list", format!("deb {debian}-gone"));
    machine.assert_fails_saying(&["Failed to fetch", "Unable to find a source package"]);
}

#[test]
fn a_damaged_cache_is_replaced() {
    let mut machine = Machine::new(Upstream::NotFound);
    let debian = machine.install_apt(&release());
    machine.write("apt/sources.list", format!("deb {debian}"));
    let cached = machine.write(CACHED, "damaged");
    machine.assert_finds_the_release();
    assert_eq!(fs::read(cached).unwrap(), release());
}

#[test]
fn only_headers_and_sources_are_unpacked_and_nothing_old_stays() {
    let machine = Machine::new(Upstream::NotFound);
    machine.write(VENDORED, release());
    let stale = machine.write("out/src/stale.c", "");
    machine.routes.find(&machine.pin).unwrap().unpack(&machine.path("out")).unwrap();
    for name in ["include/chipmunk/a.h", "src/a.c"] {
        assert_eq!(fs::read_to_string(machine.path("out").join(name)).unwrap(), name);
    }
    assert!(!stale.exists() && !machine.path("out/demo").exists());
}
