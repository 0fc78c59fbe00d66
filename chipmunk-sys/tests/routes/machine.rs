//! A made-up machine in a temporary folder, with an upstream on the loopback interface.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::{Compression, write::GzEncoder};
use tempfile::TempDir;

use crate::build::apt::Apt;
use crate::build::archive::{Pin, sha256};
use crate::build::source::Routes;
use crate::server::{Server, Upstream};

pub struct Machine {
    pub pin: Pin,
    pub routes: Routes,
    server: Server,
    root: TempDir,
}

impl Machine {
    /// A machine with no archive and no apt, whose every path has a space in it.
    pub fn new(upstream: Upstream) -> Self {
        let root = TempDir::with_prefix("a machine ").unwrap();
        let server = Server::start(upstream);
        let url = format!("{}/release.tar.gz", server.url);
        let path = |name| root.path().join(name);
        let routes = Routes {
            named: None,
            vendor: path("vendor"),
            cache: Some(path("cache")),
            offline: false,
            apt: Apt { program: path("no-apt-get"), configuration: path("apt") },
            download_time_limit: Duration::from_secs(30),
        };
        let pin = Pin { file: "pinned.tar.gz".into(), url, sha256: sha256(&release()) };
        Self { pin, routes, server, root }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Installs apt and a repository with `package`, and returns the repository's address.
    pub fn install_apt(&mut self, package: &[u8]) -> String {
        self.routes.apt.program =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("chipmunk-sys/tests/routes/fake-apt-get");
        self.write("debian/chipmunk_7.0.3.orig.tar.gz", package);
        self.path("debian").display().to_string()
    }

    pub fn requests(&self) -> usize {
        self.server.requests()
    }

    #[track_caller]
    pub fn assert_finds_the_release(&self) {
        assert_eq!(self.routes.find(&self.pin).unwrap().bytes(), release());
    }

    /// Every failure must also name the URL and the sum. Returns the whole message.
    #[track_caller]
    pub fn assert_fails_saying(&self, phrases: &[&str]) -> String {
        let error = self.routes.find(&self.pin).err().expect("an archive was found").to_string();
        for phrase in phrases.iter().chain(&[self.pin.url.as_str(), self.pin.sha256.as_str()]) {
            assert!(error.contains(phrase), "{phrase:?} is not in:\n{error}");
        }
        error
    }
}

/// An archive that is laid out like upstream's.
pub fn release() -> Vec<u8> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for name in ["include/chipmunk/a.h", "src/a.c", "demo/a.c"] {
        let mut header = tar::Header::new_gnu();
        header.set_size(name.len() as u64);
        header.set_mode(0o644);
        archive.append_data(&mut header, format!("Release-1.0/{name}"), name.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}
