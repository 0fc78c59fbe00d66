//! The real `apt-get` and `curl`, with faulty mirrors on the loopback interface.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::build::archive::sha256;
use crate::machine::{Machine, release};
use crate::server::{Server, Upstream};

/// A machine with the real apt, which knows only the mirror at `url`.
fn machine_with_mirror(url: &str) -> Machine {
    let mut machine = Machine::new(Upstream::NotFound);
    machine.routes.apt.program = "apt-get".into();
    machine.write("apt/sources.list", format!("deb {url}/debian stable main"));
    machine
}

#[test]
fn a_working_mirror_serves_beside_a_faulty_one() {
    require!("apt-get");
    let faulty = Server::start(Upstream::NotFound);
    let machine = machine_with_mirror(&faulty.url);
    let (name, archive) = ("chipmunk_7.0.3.orig.tar.gz", release());
    let file = format!("{} {} {name}", sha256(&archive), archive.len());
    let index = format!("Package: chipmunk\nVersion: 7.0.3-1\nChecksums-Sha256:\n {file}\n");
    machine.write("debian/Sources", index);
    machine.write(&format!("debian/{name}"), archive);
    let source = format!("deb [trusted=yes] \"copy:{}\" ./", machine.path("debian").display());
    machine.write("apt/sources.list.d/local.list", source);
    machine.assert_finds_the_release();
}

#[test]
fn a_faulty_mirror_is_named() {
    require!("apt-get");
    for fault in [Upstream::Refuses, Upstream::NotFound, Upstream::Floods] {
        let mirror = Server::start(fault);
        let machine = machine_with_mirror(&mirror.url);
        let error = machine.assert_fails_saying(&[&format!("{}/debian", mirror.url)]);
        assert!(!error.contains("deb-src"), "{error}");
    }
}

#[test]
fn a_mirror_that_stalls_is_given_up() {
    require!("apt-get");
    for fault in [Upstream::Stalls, Upstream::Trickles] {
        let mirror = Server::start(fault);
        let mut machine = machine_with_mirror(&mirror.url);
        machine.routes.download_time_limit = Duration::from_secs(2);
        machine.assert_fails_saying(&["apt-get did not finish in 1s"]);
    }
}

#[test]
fn a_bad_certificate_is_named() {
    require!("apt-get");
    require!("curl");
    require!("openssl");
    let folder = tempfile::tempdir().unwrap();
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.current_dir(&folder).args(arguments.split(' ')).stderr(Stdio::null());
        command
    };
    let self_signed = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes \
        -subj /CN=127.0.0.1 -keyout key -out certificate";
    assert!(openssl(self_signed).status().unwrap().success());
    let serve = "s_server -accept 127.0.0.1:0 -www -key key -cert certificate";
    let mut server = openssl(serve).stdout(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(server.stdout.take().unwrap()).lines().map_while(Result::ok);
    let url = log.find_map(|line| Some(format!("https://{}", line.strip_prefix("ACCEPT ")?)));
    let url = url.unwrap();

    let mut machine = machine_with_mirror(&url);
    machine.pin.url = url;
    let found = machine.routes.find(&machine.pin);
    server.kill().unwrap();
    server.wait().unwrap();

    let error = found.err().expect("an archive was found").to_string();
    let (apt, curl) = error.split_once("- the download").unwrap();
    assert!(apt.to_lowercase().contains("certificate"), "{error}");
    assert!(curl.contains("curl: (60)"), "{error}");
}
