//! Upstream's URL, through `curl`.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::Result;

use super::archive::{Archive, MAX_BYTES, Pin};
use super::tool::Tool;

pub fn fetch(pin: &Pin, time_limit: Duration) -> Result<Archive> {
    let mut curl = Tool::start(
        Command::new("curl")
            // Only as the first argument does this keep the user's `.curlrc` from being read.
            .arg("--disable")
            .args(["--fail", "--location", "--silent", "--show-error"])
            .args(["--max-time", &time_limit.as_secs_f64().to_string()])
            .arg(&pin.url)
            .stdout(Stdio::piped()),
    )?;
    // Before curl 8.4, `--max-filesize` does not hold for a reply that states no length.
    let bytes = curl.read(MAX_BYTES)?;
    curl.finish(time_limit)?;
    Archive::check(bytes, &pin.url, pin)
}
