//! Another program, run quietly and within limits.

use std::fs;
use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

/// A running program, which is stopped when this is dropped.
pub struct Tool {
    name: String,
    process: Child,
    /// A file, since a pipe that nobody reads yet would fill up and block the program.
    complaints: NamedTempFile,
}

impl Tool {
    pub fn start(command: &mut Command) -> Result<Self> {
        let name = command.get_program().display().to_string();
        let complaints = NamedTempFile::new()?;
        command.stdin(Stdio::null()).stderr(complaints.reopen()?);
        let process = command.spawn().with_context(|| format!("cannot run {name}"))?;
        Ok(Self { name, process, complaints })
    }

    /// All that the program writes to its standard output, which must be a pipe.
    pub fn read(&mut self, max_bytes: u64) -> Result<Vec<u8>> {
        let pipe = self.process.stdout.as_mut().context("the output is not a pipe")?;
        let mut bytes = Vec::new();
        pipe.take(max_bytes + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= max_bytes, "{} gave over {max_bytes} bytes", self.name);
        Ok(bytes)
    }

    /// Waits for the program to succeed.
    pub fn finish(mut self, time_limit: Duration) -> Result<()> {
        let started = Instant::now();
        while started.elapsed() < time_limit {
            match self.process.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => bail!("{} failed ({status}){}", self.name, self.causes()?),
                None => thread::sleep(Duration::from_millis(10)),
            }
        }
        bail!("{} did not finish in {time_limit:?}{}", self.name, self.causes()?)
    }

    /// The first paragraph of the complaints, indented. What follows it is general advice.
    fn causes(&self) -> Result<String> {
        let complaints = fs::read(&self.complaints)?;
        let complaints = String::from_utf8_lossy(&complaints);
        let paragraph = complaints.trim_start().lines().take_while(|line| !line.is_empty());
        Ok(paragraph.flat_map(|line| ["\n    ", line]).collect())
    }
}

impl Drop for Tool {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
