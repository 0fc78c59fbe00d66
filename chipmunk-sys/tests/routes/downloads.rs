//! The last route, with the real `curl` and a server on the loopback interface.

use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use crate::machine::{Machine, release};
use crate::server::Upstream;
use crate::{CACHED, VENDORED};

#[test]
fn a_wrong_debian_package_moves_on_to_the_download() {
    require!("curl");
    let mut machine = Machine::new(Upstream::Serves);
    let debian = machine.install_apt(b"another version");
    machine.write("apt/sources.list", format!("deb {debian}"));
    machine.assert_finds_the_release();
    assert_eq!(machine.requests(), 1);
}

#[test]
fn a_second_build_downloads_nothing() {
    require!("curl");
    let machine = Machine::new(Upstream::Serves);
    machine.assert_finds_the_release();
    machine.assert_finds_the_release();
    assert_eq!(machine.requests(), 1);
}

#[test]
fn a_cache_that_cannot_be_written_is_no_obstacle() {
    require!("curl");
    let machine = Machine::new(Upstream::Serves);
    machine.write("cache", "a file where the folder should be");
    machine.assert_finds_the_release();
}

#[test]
fn a_failed_download_says_why_and_leaves_nothing() {
    require!("curl");
    for (upstream, cause) in [
        (Upstream::ServesAnotherFile, "wrong SHA-256"),
        (Upstream::CutsOff, "curl: (18)"),
        (Upstream::NotFound, "404"),
        (Upstream::Refuses, "curl: (7)"),
        (Upstream::Floods, "over 8388608 bytes"),
    ] {
        let machine = Machine::new(upstream);
        machine.assert_fails_saying(&[cause, "cannot run", "no-apt-get", VENDORED]);
        assert!(!machine.path(CACHED).exists(), "{upstream:?}");
    }
}

#[test]
fn a_stalled_download_is_given_up() {
    require!("curl");
    for upstream in [Upstream::Stalls, Upstream::Trickles] {
        let mut machine = Machine::new(upstream);
        machine.routes.download_time_limit = Duration::from_millis(500);
        machine.assert_fails_saying(&["curl: (28)", VENDORED]);
    }
}

#[test]
fn the_users_curlrc_is_ignored() {
    require!("curl");
    let machine = Machine::new(Upstream::Serves);
    machine.write("home/.curlrc", "include\n");
    // In a process of its own, since the other tests share this one's environment.
    let download = Command::new(env::current_exe().unwrap())
        .args(["--exact", "downloads::a_second_build_downloads_nothing"])
        .env("CURL_HOME", machine.path("home"))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&download.stdout);
    assert!(report.contains(" 1 passed"), "{report}");
}

#[test]
fn builds_at_once_share_the_cache() {
    require!("curl");
    let machine = Machine::new(Upstream::Serves);
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| machine.assert_finds_the_release());
        }
    });
    assert_eq!(fs::read(machine.path(CACHED)).unwrap(), release());
    assert_eq!(fs::read_dir(machine.path("cache")).unwrap().count(), 1);
}
