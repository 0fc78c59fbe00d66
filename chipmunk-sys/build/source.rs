//! The routes by which the archive arrives, in the order in which they are tried.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Error, Result, anyhow};
use tempfile::NamedTempFile;

use super::apt::Apt;
use super::archive::{Archive, Pin};
use super::{download, environment};

pub struct Routes {
    /// The archive that `CHIPMUNK_SOURCE` names.
    pub named: Option<PathBuf>,
    pub vendor: PathBuf,
    pub cache: Option<PathBuf>,
    pub offline: bool,
    pub apt: Apt,
    /// For each of the two routes that download.
    pub download_time_limit: Duration,
}

impl Routes {
    pub fn from_environment() -> Self {
        Self {
            named: environment::var("CHIPMUNK_SOURCE").map(PathBuf::from),
            vendor: environment::cargo_path("CARGO_MANIFEST_DIR").join("vendor"),
            cache: user_cache().map(|cache| cache.join("chipmunk-sys")),
            // Not watched: going offline is no reason to compile again.
            offline: env::var("CARGO_NET_OFFLINE").is_ok_and(|value| value == "true"),
            apt: Apt::system(),
            download_time_limit: Duration::from_secs(120),
        }
    }

    pub fn find(&self, pin: &Pin) -> Result<Archive> {
        // What the user put in place is never passed over in silence.
        if let Some(named) = &self.named {
            return Archive::read(named, pin).map_err(|error| {
                advice(pin, error, "Set CHIPMUNK_SOURCE to its absolute path, or unset that.")
            });
        }
        let vendored = self.vendor.join(&pin.file);
        if vendored.exists() {
            return Archive::read(&vendored, pin).map_err(|error| {
                advice(pin, error, "Put it in place of that file, or delete that file.")
            });
        }

        self.cached_or_fetched(pin).map_err(|failures| {
            let error = anyhow!("Chipmunk's source was not found:\n- {}", failures.join("\n- "));
            let path = vendored.display();
            advice(pin, error, &format!("Save it as {path}, or set CHIPMUNK_SOURCE to its path."))
        })
    }

    /// The archive, or why each route failed.
    fn cached_or_fetched(&self, pin: &Pin) -> Result<Archive, Vec<String>> {
        let mut failures = Vec::new();
        if let Some(cache) = &self.cache {
            match Archive::read(&cache.join(&pin.file), pin) {
                Ok(archive) => return Ok(archive),
                Err(error) => failures.push(format!("the cache: {error:#}")),
            }
        }
        if self.offline {
            failures.push("nothing was downloaded, since CARGO_NET_OFFLINE is true".to_owned());
            return Err(failures);
        }

        let fetched = self.apt.fetch(pin, self.download_time_limit).or_else(|error| {
            failures.push(format!("Debian's source package: {error:#}"));
            download::fetch(pin, self.download_time_limit)
        });
        let archive = fetched.map_err(|error| {
            failures.push(format!("the download: {error:#}"));
            failures
        })?;
        if let Some(cache) = &self.cache {
            // A cache that cannot be written only costs the next build a download.
            let _ = store(&archive, cache, &pin.file);
        }
        Ok(archive)
    }
}

fn advice(pin: &Pin, error: Error, cure: &str) -> Error {
    let Pin { url, sha256, .. } = pin;
    anyhow!("{error:#}\nThe build needs the archive {url}\nwith the SHA-256 {sha256}.\n{cure}")
}

/// Renames the file into place, so that another build sees all of it or nothing.
fn store(archive: &Archive, cache: &Path, name: &str) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    let mut file = NamedTempFile::new_in(cache)?;
    file.write_all(archive.bytes())?;
    file.persist(cache.join(name))?;
    Ok(())
}

fn user_cache() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    folder("XDG_CACHE_HOME").or_else(|| match env::consts::OS {
        "windows" => folder("LOCALAPPDATA"),
        "macos" => Some(folder("HOME")?.join("Library/Caches")),
        _ => Some(folder("HOME")?.join(".cache")),
    })
}
