//! The pin, and an archive that is known to match it.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use sha2::{Digest, Sha256};

/// No more than this is read or downloaded. The real archive has half a megabyte.
pub const MAX_BYTES: u64 = 8 << 20;

/// Which archive the build wants.
pub struct Pin {
    pub file: String,
    pub url: String,
    pub sha256: String,
}

impl Pin {
    /// The contents of `vendor/pin`.
    pub fn upstream() -> Self {
        let value = |key: &str| {
            let mut lines = include_str!("../../vendor/pin").lines();
            let value = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
            value.unwrap_or_else(|| panic!("vendor/pin has no {key}")).to_owned()
        };
        Self { file: value("FILE"), url: value("URL"), sha256: value("SHA256") }
    }
}

/// Bytes that have the pinned sum. They stay in memory, so what was checked is what is unpacked.
pub struct Archive(Vec<u8>);

impl Archive {
    pub fn read(path: &Path, pin: &Pin) -> Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Self::check(bytes, path.display(), pin)
    }

    pub fn check(bytes: Vec<u8>, origin: impl Display, pin: &Pin) -> Result<Self> {
        let sum = sha256(&bytes);
        ensure!(sum == pin.sha256, "{origin} has the wrong SHA-256, {sum}");
        Ok(Self(bytes))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Makes `folder` hold the archive's `include/` and `src/`, and nothing else.
    pub fn unpack(&self, folder: &Path) -> Result<()> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        for entry in tar::Archive::new(GzDecoder::new(self.bytes())).entries()? {
            let mut entry = entry?;
            let path: PathBuf = entry.path()?.components().skip(1).collect();
            let wanted = path.starts_with("include") || path.starts_with("src");
            let inside = path.components().all(|part| matches!(part, Component::Normal(_)));
            if wanted && inside && entry.header().entry_type().is_file() {
                let file = folder.join(path);
                fs::create_dir_all(file.parent().unwrap_or(folder))?;
                entry.unpack(&file)?;
            }
        }
        Ok(())
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
