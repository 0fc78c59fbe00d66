//! The last route, with the real `curl` and a server on the loopback interface.

use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use crate::machine::{Machine, Upstream, release};
use crate::{CACHED, VENDORED};

/// A machine that has only apt can build the crate, so it must pass `cargo test` too. CI has curl.
macro_rules! require_curl {
    () => {
        if Command::new("curl").arg("--version").output().is_err() {
            assert!(std::env::var_os("CI").is_none(), "install curl");
            return eprintln!("skipped: curl is not installed");
        }
    };
}

#[test]
fn a_wrong_debian_package_moves_on_to_the_download() {
    require_curl!();
    let mut machine = Machine::new(Upstream::Serves);
    let debian = machine.install_apt(b"another version");
    machine.write("apt/sources.list", format!("deb {debian}"));
    machine.assert_finds_the_release();
    assert_eq!(machine.requests(), 1);
}

#[test]
fn a_second_build_downloads_nothing() {
    require_curl!();
    let machine = Machine::new(Upstream::Serves);
    machine.assert_finds_the_release();
    machine.assert_finds_the_release();
    assert_eq!(machine.requests(), 1);
}

#[test]
fn a_cache_that_cannot_be_written_is_no_obstacle() {
    require_curl!();
    let machine = Machine::new(Upstream::Serves);
    machine.write("cache", "a file where the folder should be");
    machine.assert_finds_the_release();
}

#[test]
fn a_failed_download_says_why_and_leaves_nothing() {
    require_curl!();
    for (upstream, cause) in [
        (Upstream::ServesAnotherFile, "wrong SHA-256"),
        (Upstream::CutsOff, "curl: (18)"),
        (Upstream::NotFound, "404"),
    ] {
        let machine = Machine::new(upstream);
        machine.assert_fails_saying(&[cause, "cannot run", "no-apt-get", VENDORED]);
        assert!(!machine.path(CACHED).exists(), "{upstream:?}");
    }
}

#[test]
fn a_stalled_download_is_given_up() {
    require_curl!();
    let mut machine = Machine::new(Upstream::Stalls);
    machine.routes.download_time_limit = Duration::from_millis(200);
    machine.assert_fails_saying(&["curl: (28)", VENDORED]);
}

#[test]
fn builds_at_once_share_the_cache() {
    require_curl!();
    let machine = Machine::new(Upstream::Serves);
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| machine.assert_finds_the_release());
        }
    });
    assert_eq!(fs::read(machine.path(CACHED)).unwrap(), release());
    assert_eq!(fs::read_dir(machine.path("cache")).unwrap().count(), 1);
}
