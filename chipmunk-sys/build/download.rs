//! Upstream's URL, through `curl`.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::archive::{Archive, MAX_BYTES, Pin};

pub fn fetch(pin: &Pin, time_limit: Duration) -> Result<Archive> {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join(&pin.file);
    run(Command::new("curl")
        .args(["--fail", "--location", "--silent", "--show-error"])
        .args(["--max-time", &time_limit.as_secs_f64().to_string()])
        .args(["--max-filesize", &MAX_BYTES.to_string()])
        .arg("--output")
        .arg(&file)
        .arg(&pin.url))?;
    Archive::read(&file, pin)
}

/// Runs a tool quietly. If it fails, the error holds the last thing it said.
pub fn run(command: &mut Command) -> Result<()> {
    let tool = command.get_program().display().to_string();
    let output =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {tool}"))?;
    let complaints = String::from_utf8_lossy(&output.stderr);
    let last = complaints.lines().last().unwrap_or_default();
    ensure!(output.status.success(), "{tool} failed ({}): {last}", output.status);
    Ok(())
}
