//! A made-up machine in a temporary folder, with an upstream on the loopback interface.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use flate2::{Compression, write::GzEncoder};
use tempfile::TempDir;

use crate::build::apt::Apt;
use crate::build::archive::{Pin, sha256};
use crate::build::source::Routes;

/// How upstream answers.
#[derive(Clone, Copy, Debug)]
pub enum Upstream {
    Serves,
    ServesAnotherFile,
    CutsOff,
    Stalls,
    NotFound,
}

pub struct Machine {
    pub pin: Pin,
    pub routes: Routes,
    requests: Arc<AtomicUsize>,
    root: TempDir,
}

impl Machine {
    /// A machine with no archive and no apt, whose every path has a space in it.
    pub fn new(upstream: Upstream) -> Self {
        let root = TempDir::with_prefix("a machine ").unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/release.tar.gz", listener.local_addr().unwrap());
        let requests = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&requests);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                counter.fetch_add(1, Ordering::SeqCst);
                let _ = answer(&stream, upstream);
            }
        });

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
        Self { pin, routes, requests, root }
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
        self.requests.load(Ordering::SeqCst)
    }

    #[track_caller]
    pub fn assert_finds_the_release(&self) {
        assert_eq!(self.routes.find(&self.pin).unwrap().bytes(), release());
    }

    /// Every failure must also name the URL and the sum.
    #[track_caller]
    pub fn assert_fails_saying(&self, phrases: &[&str]) {
        let error = self.routes.find(&self.pin).err().expect("an archive was found").to_string();
        for phrase in phrases.iter().chain(&[self.pin.url.as_str(), self.pin.sha256.as_str()]) {
            assert!(error.contains(phrase), "{phrase:?} is not in:\n{error}");
        }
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

fn answer(mut stream: &TcpStream, upstream: Upstream) -> io::Result<()> {
    BufReader::new(stream).lines().map_while(Result::ok).find(String::is_empty);
    let release = release();
    let (status, length, body) = match upstream {
        Upstream::Serves => (200, release.len(), &release[..]),
        Upstream::ServesAnotherFile => (200, 5, &b"hello"[..]),
        Upstream::CutsOff | Upstream::Stalls => (200, release.len(), &release[..20]),
        Upstream::NotFound => (404, 0, &[][..]),
    };
    write!(stream, "HTTP/1.1 {status} \r\nContent-Length: {length}\r\n\r\n")?;
    stream.write_all(body)?;
    if let Upstream::Stalls = upstream {
        io::copy(&mut stream, &mut io::sink())?;
    }
    Ok(())
}
